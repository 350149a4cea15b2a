// Classes, extensions and handles.
#include "core/keys.hpp"
#include "lua/modded.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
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

  const Definitions& definitions = scene.level.state().definitions;
  const Class& lamp = definitions.class_at(definitions.find_class("lamp"));
  Lines keys;
  for (const KeyDescription& key : describe_keys(lamp.parts.at(0)))
    keys.push_back(key.name + '=' + key.default_value + key.help);
  EXPECT_THAT(keys, ElementsAre("cost=3", "label=none", "lit=0", "power=60In watts.", "tint=1 1 1"));
  EXPECT_EQ(lamp.help, "Shines.");
  EXPECT_EQ(lamp.spawnflags.at(1).help, "Now and then.");
  EXPECT_EQ(lamp.use, nullptr);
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

TEST(Handle, StaysDeadWhenItsSlotIsTakenAgain) {
  EXPECT_EQ(
      outcome_of("local old = level.spawn('info_notnull') old:free() local new = level.spawn('info_notnull') "
                 "old:free() old:hurt(5) old:use() print(old.number == new.number, old == new, old.alive, new.alive) "
                 "print(select(2, pcall(function() return old.origin end)):match('cannot.*: entity'))"),
      "true false false true|cannot read 'origin': entity");
}

TEST(Handle, ReadsAndSetsWhatPlayersHave) {
  EXPECT_EQ(outcome_of(R"(local p = level.player(0)
    print(p.name, p.team, p.weapon, p.is_player, p.eye.z - p.origin.z, p:ammo("machinegun"), p:ammo("bfg"), level.world().name)
    p.health, p.armor, p.origin, p.angles, p.velocity = 7, 8, vec(1, 2, 30), {0, 90, 0}, vec(0, 0, 5)
    p:give("bfg", 3) p.weapon = "bfg" p:take("machinegun")
    local own = p.parts.client.state
    print(own.health, own.armor, own.origin, own.view_angles, own.velocity, own.weapon, own.ammo[10], p:ammo("machinegun")))"),
            "p0 free machinegun true 26.0 100 nil nil|7 8 (1 2 30) (0 90 0) (0 0 5) 9 3 nil");
  EXPECT_EQ(outcome_of(
                "local p = level.player(0) p:give('sten', 40) print(p.team, p:ammo('sten'), p:ammo('knife'), mod.game)",
                "", {}, GameKind::et),
            "allies 40 -1 et");
}

TEST(Handle, ReachesEveryPartButSetsOnlyWhatIsSafe) {
  const MapText map =
      MapText().add("func_door", {{"targetname", "d"}, {"wait", "3"}}, slab).add("item_quad", {{"origin", "0 0 50"}});
  const auto with_door = [&](const std::string& code) {
    return outcome_of("local d = level.named('D')[1] " + code, "", map);
  };
  EXPECT_EQ(with_door("print(d.wait, d.parts.mover.wait, d.parts.missile, d.light, #d.parts.net.recent_events.events) "
                      "d.light = 50 d.parts.mover.wait = 10 print(d.parts.mover.light, d.parts.mover.wait) "
                      "for name in pairs(d.parts.mover.sounds) do print(name) end"),
            "3 3000 nil nil 4|50 10|arrived|going|returning");
  EXPECT_EQ(with_door("print((pcall(function() d.light = 'bright' end)), d.light)"), "false nil");
  EXPECT_THAT(with_door("print(d.sped)"), HasSubstr("no func_door field 'sped'; did you mean speed"));
  EXPECT_THAT(with_door("print(d.parts.mover.stat)"), HasSubstr("did you mean"));
  EXPECT_THAT(with_door("d.parts.mover.damage = -1"), HasSubstr("from 0 to"));
  EXPECT_THAT(with_door("d.origin = vec()"), HasSubstr("cannot be moved"));
  EXPECT_THAT(with_door("d.think(100)"), HasSubstr("with a colon"));
  EXPECT_THAT(with_door("level.find('item_quad')[1].model = 'a.md3'"), HasSubstr("a mod's own classes"));
  for (const char* field : {"net.type", "net.model_index", "net.event.event", "net.pos.type", "net.weapon",
                            "mover.duration", "shared.brush_model"}) {
    EXPECT_THAT(with_door(std::string("d.parts.") + field + " = 99"), HasSubstr("read-only")) << field;
  }
}

TEST(LevelFunctions, SearchAndTrace) {
  const MapText map = MapText().block(slab).add("info_notnull", {{"targetname", "a"}});
  EXPECT_EQ(outcome_of(R"(local p = level.player(0)
    local wall, body = level.trace(p.eye, p.eye + vec(500, 0, 0)), level.trace(vec(-99, 0, 30), vec(0, 0, 30), { hits = "shot" })
    print(wall.point.x, wall.normal, wall.entity == level.world(), wall.sky, body.entity, level.trace(p.eye, p.center))
    print(level.contents({110, 0, 50}), level.contents(p.eye), #level.named("A"), #level.named(nil), #level.find("player"), #level.players())
    print(level.near(vec(50, 0, 24), 40)[1], #level.near(vec(50, 50, 24), 40), level.now(), level.map(), level.setting("G_Speed")))",
                       "", map),
            "99.875 (-1 0 0) true false player 0 nil|solid air 1 0 1 1|player 0 0 1000 test 320");
  EXPECT_THAT(outcome_of("level.spawn('thing', { sise = 1 })", "mod.class('thing', { keys = { size = 0 } })"),
              HasSubstr("did you mean size?"));
  EXPECT_THAT(outcome_of("level.spawn('player')"), HasSubstr("only the game"));
}

TEST(LevelFunctions, KeepTextAndFilesWithinWhatAClientTakes) {
  Scene scene(MapText(), with_mod(R"(mod.on("frame", function() level.announce('a"; quit\r', "console") end))"));
  scene.step();
  EXPECT_THAT(sent(scene.level), Contains("print \"a'; quit\n\""));
  EXPECT_THAT(outcome_of("for i = 1, 300 do level.sound(i .. '.wav') end"), HasSubstr("no room for another sound"));
  EXPECT_THAT(outcome_of("level.sound('*nothing.wav')"), HasSubstr("the path of one of the game's files"));
  EXPECT_THAT(outcome_of("level.effect('explosion', vec(), { weapon = 'gauntlet' })"),
              HasSubstr("no weapon with a missile"));
  EXPECT_THAT(outcome_of("level.player(0):hurt(1, { means = 'landmine' })"), HasSubstr("no means of death"));
}

}  // namespace
}  // namespace gentity::test
