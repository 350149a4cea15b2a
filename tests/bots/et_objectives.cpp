// W:ET's bots at each kind of objective.
#include "bots/et_scene.hpp"
#include "gentity/et/objectives.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

/// The Axis' construction, which stands from the start if `is_built`.
MapBuilder with_axis_construction(MapBuilder map, const std::string& name, const Bounds& box, bool is_built) {
  map.entity("func_constructible", {{"targetname", name}, {"scriptname", name}, {"spawnflags", is_built ? "5" : "4"}},
             box);
  map.entity("trigger_objective_info", {{"target", name}, {"track", "the " + name}, {"spawnflags", "1"}},
             grown(box, 80));
  return map;
}

std::string construction_block(const std::string& name, int weapon_class, const std::string& on_death = "") {
  return name + " {\n spawn {\n wait 200\n constructible_class " + std::to_string(weapon_class) + "\n }\n death {\n" +
         on_death + "\n }\n}\n";
}

TEST(EtBots, DynamiteAGateAndDeliverTheDocumentsInBothEditions) {
  for (const Edition edition : {Edition::legacy, Edition::v2_60}) {
    EtBotScene scene(gated_documents().with_edition(edition));
    scene.add_team(et::allies, 4);
    EXPECT_EQ(scene.play_round(70s), "allies");
    // The second engineer helps to arm, and everyone gets clear.
    EXPECT_EQ(scene.count("fire dynamite"), 1);
    EXPECT_EQ(scene.count("die"), 0);
  }
}

TEST(EtBots, TheSameSeedGivesTheSameMatch) {
  const Map map = et_map(with_documents(compound()), radio_block);
  const auto hash_with = [&](std::uint32_t seed) {
    EtBotScene scene(map);
    for (int count = 0; count < 6; ++count) scene.bots.add(scene.level, {.seed = seed});
    scene.play(20s);
    EXPECT_GT(scene.count("die"), 0);
    return scene.level.hash();
  };
  const std::uint64_t first = hash_with(1);
  EXPECT_EQ(hash_with(1), first);
  EXPECT_NE(hash_with(2), first);
}

TEST(EtBots, RepairAndEscortAVehicleToTheEnd) {
  EtBotScene scene(Map::load(source_file("assets/maps/crossing.map").string()));
  scene.add_team(et::allies, 4);
  EXPECT_EQ(scene.play_round(300s), "allies");
}

TEST(EtBots, DestroyEachClassOfConstructionWithAToolThatHarmsIt) {
  for (const auto& [weapon_class, player_class, event] :
       {std::tuple(1, "engineer", "fire allied_grenade"), {2, "covertops", "fire satchel"}, {2, "engineer", "armed"}}) {
    EtBotScene scene(et_map(with_axis_construction(compound(), "mast", {{-500, -24, 0}, {-452, 24, 96}}, true),
                            construction_block("mast", weapon_class, "trigger game_manager win")));
    scene.add(et::allies, player_class, {-900, 0, 24});
    EXPECT_EQ(scene.play_round(45s), "allies") << event;
    EXPECT_GT(scene.count(event), 0);
    EXPECT_EQ(scene.count("die"), 1) << "only the mast dies";
  }
}

TEST(EtBots, ShootWhatIsInTheWay) {
  MapBuilder map = with_documents(compound());
  map.entity("func_explosive", {{"targetname", "planks"}, {"health", "100"}}, compound_door);
  EtBotScene scene(et_map(map, radio_block));
  scene.add_team(et::allies, 1);
  EXPECT_EQ(scene.play_round(30s), "allies");
}

TEST(EtBots, DefendersBuildABarrierWhichAttackersThenDestroy) {
  EtBotScene scene(et_map(with_axis_construction(with_documents(compound()), "barrier", compound_door, false),
                          std::string(radio_block) + construction_block("barrier", 2)));
  const Entity builder = scene.add(et::axis, "engineer", {400, 0, 24});
  ASSERT_TRUE(scene.sees("built", 10s));
  scene.bots.remove(scene.level, static_cast<int>(builder.slot));
  scene.add_team(et::allies, 2);
  EXPECT_EQ(scene.play_round(70s), "allies");
}

TEST(EtBots, WorkALeverOnceAndStandInASmallTrigger) {
  MapBuilder map = compound();
  map.entity("script_mover", {{"targetname", "door"}, {"scriptname", "door"}, {"spawnflags", "2"}, {"origin", "8 0 0"}},
             Bounds{{-8, -64, 0}, {8, 64, 256}});
  map.entity("func_invisible_user", {{"target", "lever"}}, Bounds{{-600, 376, 40}, {-584, 384, 64}});
  map.entity("target_script_trigger", {{"targetname", "lever"}, {"scriptname", "lever"}, {"target", "pull"}});
  map.entity("trigger_multiple", {{"scriptname", "pad"}, {"spawnflags", "2"}}, Bounds{{500, 376, 0}, {530, 384, 64}});
  EtBotScene scene(et_map(map, R"(
    lever {
      trigger pull {
        wm_announce "Pulled"
        accum 0 inc 1
        accum 0 trigger_if_equal 1 lever open
        setstate door default
        accum 0 set 0
      }
      trigger open {
        wait 1500
        setstate door invisible
      }
    }
    pad {
      activate {
        accum 0 inc 1
        accum 0 abort_if_less_than 60
        trigger game_manager win
      }
    })"));
  scene.add_team(et::allies, 3);
  EXPECT_EQ(scene.play_round(30s), "allies");
  EXPECT_EQ(scene.count("announce Pulled"), 1);
}

TEST(EtBots, ADefenderDefusesDynamite) {
  EtBotScene scene(gated_documents());
  const Entity planter = scene.add(et::allies, "engineer", {-300, 0, 24});
  ASSERT_TRUE(scene.sees("armed", 10s));
  scene.bots.remove(scene.level, static_cast<int>(planter.slot));
  // The Axis spawn has no way to this side of the gate.
  scene.add(et::axis, "engineer", {-900, 200, 24});
  EXPECT_TRUE(scene.sees("defused", 15s));
}

TEST(EtBots, ADefenderReturnsDroppedDocuments) {
  EtBotScene scene(et_map(with_documents(compound()), radio_block));
  const Entity thief = scene.add(et::allies, "soldier", {400, 0, 24});
  ASSERT_TRUE(scene.play_until(10s, [&] { return scene.state(thief).origin.x < -300; }));
  ASSERT_TRUE(et::carries_objective(scene.level, thief));
  scene.hurt(thief, 500);
  scene.step();
  scene.bots.remove(scene.level, static_cast<int>(thief.slot));
  scene.add_team(et::axis, 1);
  EXPECT_TRUE(scene.sees("return", 12s));
}

Map with_forward_flag() {
  MapBuilder map = with_gate(with_documents(compound()));
  map.entity("team_WOLF_checkpoint",
             {{"origin", "-500 300 0"}, {"target", "forward"}, {"scriptname", "flag"}, {"spawnflags", "1"}});
  map.entity("team_CTF_bluespawn", {{"origin", "-600 -300 24"}, {"targetname", "forward"}});
  map.entity("team_WOLF_objective", {{"origin", "-600 -300 64"}, {"description", "Forward"}, {"spawnflags", "2"}});
  return et_map(map, std::string(radio_block) + std::string(gate_block));
}

TEST(EtBots, TakeAForwardFlagAndChooseItsSpawn) {
  EtBotScene scene(with_forward_flag());
  const Entity bot = scene.add(et::allies, "soldier", {-1000, 0, 24});
  ASSERT_TRUE(scene.sees("capture allies", 6s));
  scene.play(2s);
  scene.hurt(bot, 500);
  ASSERT_TRUE(scene.sees("respawn", 15s));
  EXPECT_NEAR(scene.state(bot).origin.x, -600, 32);
}

TEST(EtBots, ATeamGetsUpOneLadder) {
  MapBuilder map = compound();
  map.box({{-700, -384, 0}, {-300, 384, 300}}).box({{-704, -24, 0}, {-700, 24, 300}}, "common/ladder");
  map.entity("team_CTF_redflag", {{"origin", "-400 0 324"}, {"scriptname", "documents"}});
  map.entity("trigger_flagonly_multiple", {{"scriptname", "radio"}, {"spawnflags", "1"}},
             Bounds{{-1100, -384, 0}, {-1040, -320, 64}});
  EtBotScene scene(et_map(map, radio_block));
  scene.add_team(et::allies, 6);
  EXPECT_EQ(scene.play_round(25s), "allies");
}

TEST(EtBots, ABotWithAModsGoalLeavesItsJobToAnother) {
  const BotGoal post{.kind = BotGoalKind::guard, .place = Vec3{-450, 100, 24}, .radius = 64, .priority = 90};
  const Mod holds_the_first = [&](Registry& registry) {
    add_bot_goals(registry, [&](const Level& /*level*/, Entity bot, std::vector<BotGoal>& goals) {
      if (bot.slot == 0) goals.push_back(post);
    });
  };
  EtBotScene scene(with_forward_flag(), {.mods = {holds_the_first}});
  scene.add(et::allies, "soldier", *post.place);
  const Entity other = scene.add(et::allies, "soldier", {-1200, 0, 24});
  ASSERT_TRUE(scene.sees("capture allies", 10s));
  EXPECT_LT(length(scene.state(other).origin - Vec3{-500, 300, 24}), 100);
}

TEST(EtBots, GiveUpALifeInWhichTheyFallOutOfTheMap) {
  EtBotScene scene(gated_documents());
  scene.add(et::allies, "soldier", {2000, 0, 24});
  EXPECT_TRUE(scene.sees("die", 4s));
}

TEST(EtBots, AModsGoalComesBeforeALesserJob) {
  const Vec3 place{-600, 300, 24};
  EtBotScene scene(gated_documents(), {.mods = {with_goals({{.place = place, .priority = 90, .name = "mine"}})}});
  const Entity bot = scene.add(et::allies, "engineer", {-300, 0, 24});
  EXPECT_TRUE(scene.play_until(4s, [&] { return length(scene.state(bot).origin - place) < 32; }));
  EXPECT_EQ(scene.status(bot).doing, "mine");
}

}  // namespace
}  // namespace gentity::test
