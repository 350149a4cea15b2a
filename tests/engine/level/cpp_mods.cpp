// Hooks, wrappers, commands, settings and fields, as a C++ mod uses them.
#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using Notes = std::vector<std::string>;

constexpr Bounds slab{{500, -50, 0}, {520, 50, 100}};

Map map_for(GameKind game) {
  const MapText source = MapText()
                             .add("func_door", {{"targetname", "door"}, {"toll", "50"}}, slab)
                             .add("item_health", {{"origin", "0 400 20"}});
  return Map::from_source(source.text(), "test.map", game);
}

struct Toll {
  static constexpr std::string_view part_name = "toll";
  int health = 0;
  void declare(Fields& fields) { fields.key("toll", health, "The health that a player needs."); }
};

class CppMod : public testing::TestWithParam<GameKind> {
 protected:
  Scene& open(const Mod& mod, std::vector<LuaMod> lua_mods = {}) {
    Scene& scene = scene_.emplace(map_for(GetParam()), LevelOptions{.mods = {mod}, .lua_mods = std::move(lua_mods)});
    player = scene.place(0, {});
    scene.play(1s);
    return scene;
  }
  [[nodiscard]] static bool is_et() { return GetParam() == GameKind::et; }

  Notes notes;
  Entity player;

 private:
  std::optional<Scene> scene_;
};

TEST_P(CppMod, HearsEachLifeAndDeathOnce) {
  Scene& scene = open([&](Registry& registry) {
    registry.on<hook::Start>([&](Level& /*level*/, hook::Start& /*event*/) { notes.emplace_back("start"); });
    registry.on<hook::Join>([&](Level& /*level*/, hook::Join& /*event*/) { notes.emplace_back("join"); });
    registry.on<hook::PlayerSpawn>(
        [&](Level& /*level*/, hook::PlayerSpawn& /*event*/) { notes.emplace_back("spawn"); });
    registry.on<hook::Death>([&](Level& level, hook::Death& event) {
      notes.emplace_back(to_string(event.hit.means));
      respawn(level, event.player);
    });
  });
  scene.level.damage(player, {.amount = 150, .means = Means::lava});
  EXPECT_THAT(notes, ElementsAre("start", "join", "spawn", "lava", "spawn"));
  scene.play(1s);
  EXPECT_TRUE(is_living(scene.level, player));
  EXPECT_EQ(notes.size(), 5);
}

TEST_P(CppMod, ThatRespawnsAtEachSpawnIsStopped) {
  const Scene& scene = open([](Registry& registry) {
    registry.on<hook::PlayerSpawn>([](Level& level, hook::PlayerSpawn& event) { respawn(level, event.player); });
  });
  EXPECT_EQ(scene.warnings("spawn-loop").size(), 1);
}

TEST_P(CppMod, SeesLethalDamageAfterArmorAndCanStopIt) {
  Scene& scene = open([&](Registry& registry) {
    registry.on<hook::LethalDamage>([&](Level& /*level*/, hook::LethalDamage& event) {
      notes.push_back(std::to_string(event.hit.amount));
      event.vetoed = notes.size() == 1;
    });
  });
  Level& level = scene.level;
  level.set_health(player, 50);
  is_et() ? set_powerup(level, player, "adrenaline", 9s) : set_armor(level, player, 40);
  level.damage(player, {.amount = 80});
  EXPECT_EQ(level.health(player), 10);
  level.damage(player, {.amount = is_et() ? 60 : 30});
  EXPECT_EQ(level.health(player), 10);
  level.damage(player, {.amount = is_et() ? 24 : 12});
  EXPECT_THAT(notes, ElementsAre("30", "12"));
  EXPECT_FALSE(is_living(level, player));
}

TEST_P(CppMod, IsAskedOnlyForPickupsThatWouldHappen) {
  Scene& scene = open([&](Registry& registry) {
    registry.on<hook::Pickup>([&](Level& level, hook::Pickup& event) {
      notes.emplace_back(level.classname(event.item));
      event.vetoed = notes.size() == 1;
    });
  });
  scene.place(0, {0, 400, 0});
  scene.step();
  EXPECT_THAT(notes, IsEmpty());
  scene.level.set_health(player, 10);
  scene.step();
  EXPECT_EQ(scene.level.health(player), 10);
  scene.play(200ms);
  EXPECT_GT(scene.level.health(player), 10);
  EXPECT_THAT(notes, ElementsAre("item_health", "item_health"));
}

TEST_P(CppMod, HasTheLastWordOnAMissile) {
  const std::string classname = is_et() ? "grenade" : "rocket";
  Scene& scene = open([&](Registry& registry) {
    extend(registry, classname, {.spawn = [](Level& level, Entity self, Original original) {
             original();
             level.get<Missile>(self).splash_damage = 1;
           }});
    registry.on<hook::Launch>([&](Level& level, hook::Launch& event) {
      notes.push_back(std::to_string(level.get<Missile>(event.missile).splash_damage));
      EXPECT_EQ(event.shooter, player);
      set_velocity(level, event.missile, {0, 0, 900});
    });
  });
  shoot(scene.level, player, is_et() ? "hand_grenade" : "rocket", {0, 0, 100}, {1, 0, 0});
  scene.play(500ms);
  EXPECT_THAT(notes, ElementsAre("1"));
  const Vec3 origin = scene.level.shared(entities_of_class(scene.level, classname).at(0)).origin;
  EXPECT_EQ(origin.x, 0);
  EXPECT_GT(origin.z, 400);
}

TEST_P(CppMod, WrapsADoorAndAddsAKeyToIt) {
  Scene& scene = open([](Registry& registry) {
    extend(registry, "func_door",
           {.parts = {part<Toll>},
            .spawn =
                [](Level& level, Entity self, Original original) {
                  set_field_of(level, self, "speed", 10'000.0F);
                  original();
                },
            .use =
                [](Level& level, Entity self, Entity /*other*/, Entity activator, Original original) {
                  if (level.health(activator) >= level.get<Toll>(self).health) original();
                }});
  });
  Level& level = scene.level;
  const Entity door = scene.named("door");
  level.set_health(player, 49);
  level.use(door, player, player);
  scene.play(200ms);
  EXPECT_THAT(scene.times("reached", "func_door"), IsEmpty());
  level.restore(level.save());
  level.set_health(player, 50);
  level.use(door, player, player);
  scene.play(200ms);
  EXPECT_EQ(scene.times("reached", "func_door").size(), 1);

  EXPECT_EQ(field_of(level, door, "speed"), FieldValue(10'000.0F));
  EXPECT_EQ(field_of(level, door, "missile.damage"), std::nullopt);
  set_field_of(level, door, "mover.damage", 7.0F);
  EXPECT_EQ(field_of(level, door, "mover.damage"), FieldValue(std::int64_t{7}));
  EXPECT_THAT([&] { set_field_of(level, door, "speed", 1.0F); }, ThrowsMessage<CallError>(HasSubstr("does not read")));
  EXPECT_THAT([&] { field_of(level, door, "sped"); }, ThrowsMessage<CallError>(HasSubstr("speed")));
  EXPECT_THAT([&] { field_of(level, door, "mover.wat"); }, ThrowsMessage<CallError>(HasSubstr("wait")));
}

TEST_P(CppMod, HasWrappersInsideLuasAndAFailedOneLeavesTheClassWorking) {
  const auto wrap = [&](Registry& registry) {
    extend(registry, "func_door", {.use = [&](Level& level, Entity self, Entity, Entity, Original /*original*/) {
             notes.push_back(std::string(level.target(self)));
             slay(level, self);
           }});
  };
  Scene& scene = open(wrap);
  scene.level.apply(input::LoadMod{{"a.lua", R"(
      mod.on("start", function() print("started") end)
      mod.extend("func_door", { use = function(self, _, _, original) self.target = "lua" original() end }))"}});
  scene.level.apply(input::Use{scene.named("door"), player});
  scene.play(2s);
  EXPECT_THAT(notes, ElementsAre("lua"));
  EXPECT_EQ(scene.times("print", "").size(), 1);
  EXPECT_THAT(scene.warnings("refused-call"), ElementsAre(HasSubstr("is not a player")));
  EXPECT_EQ(scene.times("reached", "func_door").size(), 1);
}

TEST_P(CppMod, HasCommandsAndSettings) {
  Scene& scene = open([&](Registry& registry) {
    preset_setting(registry, "g_speed", "111");
    add_command(registry, "Echo",
                [](Level& level, Entity self, Words words) { tell(level, self, words[1], MessagePlace::console); });
    add_console_command(registry, "moon", [](Level& level, Words words) { set_setting(level, "g_gravity", words[0]); });
    registry.on<hook::Connect>([](Level& /*level*/, hook::Connect& event) {
      event.vetoed = event.request.client == 5;
      event.reason = "not five";
    });
    EXPECT_THROW(add_command(registry, "echo", [](Level&, Entity, Words) {}), CallError);
    EXPECT_THAT([&] { extend(registry, "func_dor", {}); }, ThrowsMessage<CallError>(HasSubstr("func_door")));
  });
  Level& level = scene.level;
  level.apply(input::ClientCommand{0, R"(echo one "two words")"});
  level.apply(input::ConsoleCommand{"moon 130"});
  level.apply(input::ConsoleCommand{"moon high"});
  scene.step();
  EXPECT_THAT(outbox_of(level).commands(), Contains(testing::Field(&ServerCommand::text, "print \"two words\n\"")));
  EXPECT_EQ(setting_of(level, "g_gravity"), FieldValue(130.0F));
  EXPECT_EQ(level.player_state(player)->speed, 111);
  EXPECT_THAT(scene.warnings("refused-call"), ElementsAre(HasSubstr("needs a number")));
  EXPECT_THAT([&] { level.apply(input::Join{.client = 5}); }, ThrowsMessage<InputError>("not five"));
}

INSTANTIATE_TEST_SUITE_P(BothGames, CppMod, testing::Values(GameKind::arena, GameKind::et));

}  // namespace
}  // namespace gentity::test
