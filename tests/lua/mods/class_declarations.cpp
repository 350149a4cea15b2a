// `mod.class` and `mod.extend`.
#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/level/level_access.hpp"
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Bounds slab{{100, -50, 0}, {120, 50, 100}};

TEST(LuaClass, ReadsItsKeysFromTheMapAndDescribesThem) {
  const Scene scene(MapText().add("lamp", {{"Power", "2.5"}, {"tint", "1 0 0"}, {"lit", "1"}, {"spawnflags", "4"}}),
                    with_mod(R"(
    mod.class("lamp", { help = "Shines.",
      keys = { power = { default = 60, help = "In watts." }, tint = vec(1, 1, 1), lit = false, label = "none", cost = 3 },
      spawnflags = { dim = 1, flickers = { bit = 4, help = "Now and then." } },
      spawn = function(self)
        print(self.power, self.tint, self.lit, self.label, self.cost, self:has_spawnflag("dim"), self:has_spawnflag("flickers"))
      end }))"));
  EXPECT_THAT(printed(scene), ElementsAre("2.5 (1 0 0) true none 3 false true"));

  const Definitions& definitions = definitions_of(scene.level);
  const Class& lamp = definitions.class_at(definitions.find_class("lamp"));
  Lines keys;
  for (const KeyDescription& key : describe_keys(lamp.parts.at(0)))
    keys.push_back(key.name + '=' + key.default_value + key.help);
  EXPECT_THAT(keys, ElementsAre("cost=3", "label=none", "lit=0", "power=60In watts.", "tint=1 1 1"));
  EXPECT_EQ(lamp.help, "Shines.");
  EXPECT_EQ(lamp.spawnflags.at(1).help, "Now and then.");
  EXPECT_EQ(lamp.use, nullptr);
}

TEST(LuaClass, DeclaresOnlyIdentifiersThoughAMapKeyMayHaveAnyName) {
  EXPECT_THAT(load_error("mod.class('lamp', { keys = { 60 } })"), HasSubstr("each of the keys needs a name"));
  EXPECT_THAT(load_error("mod.class('lamp', { keys = { ['a b'] = 1 } })"), HasSubstr("underscores, unlike 'a b'"));
  EXPECT_THAT(outcome_of("level.spawn('target_relay', { 60 })"), HasSubstr("each entry of the keys needs a name"));
  EXPECT_EQ(outcome_of("print(level.spawn('target_relay', { ['a b'] = 1, targetname = 'x' }).targetname)"), "x");
}

TEST(LuaClass, HasAllEightCallbacks) {
  Scene scene(
      MapText().block({{-60, -50, 0}, {-40, 50, 100}}).add("ram", {{"targetname", "ram"}, {"health", "10"}}, slab),
      with_mod(R"(
    mod.class("ram", { shape = "brush", fields = { touched = false },
      spawn = function(self) self.damageable = true self:think(100) end,
      think = function(self) print("think", level.now()) self:move_to(vec(-10, 0, 0), 150) end,
      reached = function(self) print("reached", self.origin, level.now()) end,
      use = function(self, other, activator) print("use", other, activator) self:move_to(vec(-200, 0, 0), 1000) end,
      blocked = function(self, other) print("blocked", other) self.origin = self.origin end,
      touch = function(self, other) if not self.touched then print("touch", other) end self.touched = true end,
      pain = function(self, hit) print("pain", hit.amount, hit.attacker, hit.means, self.health) end,
      die = function(self, hit) print("die", hit.amount) self:free() end,
      free = function(self) print("free", self.alive) end }))"));
  const Entity player = scene.place(0, {});
  const Entity ram = scene.named("ram");
  scene.play(500ms);
  scene.level.apply(input::Use{ram, player});
  scene.play(1s);
  EXPECT_LT(scene.level.player_state(player)->origin.x, -10);
  scene.keys[0].forward = 127;
  scene.play(500ms);
  scene.level.apply(input::Damage{ram, 4, player, Means::railgun});
  scene.level.apply(input::Damage{ram, 7});
  EXPECT_THAT(printed(scene),
              ElementsAre("think 100", "reached (-10 0 0) 250", "use player 0 player 0", "blocked player 0",
                          "touch player 0", "pain 4 player 0 railgun 6", "die 7", "free true"));
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(LuaClass, CanBeATriggerWithNamedThinks) {
  Scene scene(MapText().add("zone", {}, slab), with_mod(R"(
    mod.class("zone", { shape = "trigger",
      touch = function(self) self.solid = "none" self:think(100, "later") end,
      thinks = { later = function(self) print("later") self:think(100) end },
      think = function(self) print("plain") self:think(0, "latter") end }))"));
  scene.place(0, {110, 0, 0});
  scene.play(500ms);
  EXPECT_THAT(printed(scene), ElementsAre("later", "plain"));
  EXPECT_THAT(mod_errors(scene),
              ElementsAre(HasSubstr("test.lua:5: warning: there is no think 'latter'; did you mean later?")));
  EXPECT_EQ(scene.level.find_net(scene.first("zone")), nullptr);
}

TEST(LuaClass, PassesCausesOnToTheEventLog) {
  std::map<std::uint64_t, std::pair<std::uint64_t, std::string>> events;
  std::uint64_t wound = 0;
  LevelOptions options = with_mod(R"(
    mod.class("fuse", { thinks = { bang = function() level.player(0):hurt(5) end } })
    mod.on("damage", function() print("aside") end)
    mod.console("light", function() level.announce("aside") level.spawn("fuse"):think(100, "bang") end))");
  options.event_log = [&](const LogEvent& event) {
    events[event.id] = {event.cause, std::string(event.kind) + ' ' + std::string(event.text)};
    if (event.kind == "pain") wound = event.id;
  };
  Level level = open_level(map_of({}), options);
  level.apply(input::Join{});
  level.apply(input::ConsoleCommand{"light now"});
  level.run(200ms);
  Lines chain;
  for (std::uint64_t id = events.at(wound).first; id != 0; id = events.at(id).first)
    chain.push_back(events.at(id).second);
  EXPECT_THAT(chain, ElementsAre("think fuse.bang", "console light now"));
}

TEST(Extension, WrapsOverridesAndSurvivesItsOwnFault) {
  const auto opens = [](const std::string& wrapper) {
    Scene scene(MapText().add("func_door", {{"targetname", "door"}, {"toll", "7"}}, slab),
                with_mod("mod.extend('func_door', { keys = { toll = 0 }, use = function(self, _, _, original) " +
                         wrapper + " end })"));
    scene.play(200ms);
    scene.level.apply(input::Use{scene.named("door")});
    scene.play(500ms);
    return scene.level.shared(scene.named("door")).origin != Vec3{};
  };
  EXPECT_TRUE(opens("if self.toll == 7 then original() end"));
  EXPECT_FALSE(opens("if self.toll == 0 then original() end"));
  EXPECT_TRUE(opens("error('broken')"));
  EXPECT_TRUE(opens("original() original()"));
}

TEST(Extension, NestsInOrderOfLoadingAndCatchesCallbacksSetInPlay) {
  const auto wrapper = [](const std::string& name) {
    return LuaMod{name, "mod.extend('item_armor_shard', { touch = function(self, player, original) print('" + name +
                            "', player.armor) original() print(player.armor) end })"};
  };
  Scene scene(MapText().add("item_armor_shard", {{"origin", "0 0 20"}}),
              {.lua_mods = {wrapper("inner"), wrapper("outer")}});
  scene.play(500ms);
  scene.place(0, {});
  scene.play(200ms);
  EXPECT_THAT(printed(scene), ElementsAre("outer 0", "inner 0", "5", "5"));
}

TEST(Extension, CanSetTheGamesKeysBeforeItSpawnsAndAddACallback) {
  Scene scene(MapText().add("func_door", {{"targetname", "door"}}, slab).add("info_notnull", {{"targetname", "spot"}}),
              with_mod(R"(
    mod.extend("func_door", { spawn = function(self, original) self.speed = 12 original() print(self.parts.mover.duration) end })
    mod.extend("info_notnull", { use = function(_, _, _, original) original() print("used") end }))"));
  scene.level.apply(input::Use{scene.named("spot")});
  // The door is 22 thick, less a lip of 8.
  EXPECT_THAT(printed(scene), ElementsAre("1166", "used"));
}

}  // namespace
}  // namespace gentity::test
