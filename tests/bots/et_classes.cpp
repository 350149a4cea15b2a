// What W:ET's bots do for their team: their choice of classes, and each class's own work.
#include "bots/et/situation.hpp"
#include "bots/et_scene.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/weapons/inventory.hpp"
#include "gentity/et/guns.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;

/// The numbers of soldiers, medics, engineers, field ops and covert ops.
std::array<int, et::class_count> classes_of(const Level& level, Team team) {
  std::array<int, et::class_count> counts{};
  for (const Entity player : players(level)) {
    if (et::team_of(level, player) == team) ++counts.at(static_cast<std::size_t>(*et::player_class_of(level, player)));
  }
  return counts;
}

TEST(EtBotClasses, EachTeamHasAMixWithinTheServersLimits) {
  EtBotScene scene(gated_documents());
  for (int count = 0; count < 14; ++count) scene.bots.add(scene.level);
  EXPECT_THAT(classes_of(scene.level, et::allies), ElementsAre(1, 2, 2, 1, 1));
  EXPECT_THAT(classes_of(scene.level, et::axis), ElementsAre(1, 2, 2, 1, 1));

  EtBotScene limited(gated_documents(), {.settings = {{"team_maxMedics", "0"}, {"team_maxEngineers", "1"}}});
  limited.add_team(et::allies, 4);
  EXPECT_THAT(classes_of(limited.level, et::allies), ElementsAre(1, 0, 1, 1, 1));
}

TEST(EtBotClasses, ABotBecomesTheEngineerThatItsTeamHasLost) {
  EtBotScene scene(gated_documents());
  scene.add_team(et::allies, 2);
  const Entity held = scene.add(et::allies, "soldier", {-1000, 0, 24});
  scene.bots.remove(scene.level, 0);
  ASSERT_THAT(classes_of(scene.level, et::allies), ElementsAre(1, 1, 0, 0, 0));
  EXPECT_TRUE(scene.sees("armed", 35s));
  EXPECT_TRUE(et::is_class(scene.level, held, et::PlayerClass::soldier));
}

TEST(EtBotClasses, AMedicRevivesAndThenHeals) {
  for (const Edition edition : {Edition::legacy, Edition::v2_60}) {
    EtBotScene scene(gated_documents().with_edition(edition));
    const Entity patient = scene.add_player({-500, 200, 24}, et::allies);
    scene.add(et::allies, "medic", {-1000, -200, 24});
    scene.play(4s);
    scene.hurt(patient, scene.level.health(patient) + 10);
    ASSERT_TRUE(scene.sees("revive", 8s));
    EXPECT_TRUE(scene.sees("fire health_pack", 4s));
  }
}

TEST(EtBotClasses, TheWoundedWaitForAMedicUntilTheWaveIsDue) {
  EtBotScene scene(gated_documents());
  const Entity bot = scene.add(et::allies, "soldier", {-500, 0, 24});
  scene.play(4s);
  scene.play_until(10s, [&] { return et::next_wave_time(scene.level, et::allies) - scene.level.now() > 8s; });
  const Time wave = et::next_wave_time(scene.level, et::allies);
  scene.hurt(bot, scene.level.health(bot) + 10);
  scene.play(5s);
  EXPECT_TRUE(et::is_wounded(scene.level, bot));
  scene.play(wave - scene.level.now() + 100ms);
  EXPECT_TRUE(et::is_standing(scene.level, bot));
}

TEST(EtBotClasses, AFieldOpsGivesAmmunitionWhichABotPicksUp) {
  EtBotScene scene(gated_documents());
  const Entity needy = scene.add(et::allies, "soldier", {-400, 100, 24});
  scene.give(needy, "thompson", 5);
  scene.add(et::allies, "fieldops", {-700, 0, 24});
  EXPECT_TRUE(scene.play_until(20s, [&] { return et::rounds_for(scene.level, needy, et::Weapon::thompson) > 30; }));
}

TEST(EtBotClasses, AFieldOpsCallsAnAirStrikeOnADistantEnemy) {
  EtBotScene scene(gated_documents());
  const Entity enemy = scene.add_player({-100, 0, 24}, et::axis);
  scene.protect(enemy);
  const Entity bot = scene.add(et::allies, "fieldops", {-1150, 0, 24});
  scene.give(bot, "thompson", 150);
  EXPECT_TRUE(scene.sees("fire smoke_canister", 5s));
}

MapBuilder with_gun(MapBuilder map) {
  map.entity("misc_mg42", {{"origin", "800 0 24"}, {"angle", "180"}});
  return map;
}

TEST(EtBotClasses, ADefenderMansAGunThatCoversTheApproachAndFiresIt) {
  EtBotScene scene(et_map(with_gun(with_documents(compound())), radio_block));
  const Entity gunner = scene.add(et::axis, "soldier", {1100, 200, 24});
  ASSERT_TRUE(scene.play_until(6s, [&] { return static_cast<bool>(et::mounted_gun(scene.level, gunner)); }));
  const Entity enemy = scene.add_player({-300, 0, 24}, et::allies);
  EXPECT_TRUE(scene.play_until(8s, [&] { return scene.level.health(enemy) <= 0; }));
  EXPECT_GT(scene.count("shot"), 0);
}

TEST(EtBotClasses, AnEngineerRepairsThatGun) {
  EtBotScene scene(et_map(with_gun(with_documents(compound())), radio_block));
  const Entity gun = entities_of_class(scene.level, "misc_mg42").front();
  scene.level.apply(input::Damage{gun, 1000, {}, Means::panzerfaust});
  ASSERT_TRUE(et::is_broken_gun(scene.level, gun));
  scene.add(et::axis, "engineer", {1100, 200, 24});
  EXPECT_TRUE(scene.sees("repaired", 15s));
}

TEST(EtBotClasses, TheStepsOfASpyAreNotHeardAsAnEnemys) {
  EtBotScene scene(gated_documents());
  const Entity spy = scene.add_player({700, 0, 24}, et::allies);
  scene.keys.at(spy.slot).forward = 127;
  scene.play(1s);
  for (const bool is_disguised : {false, true}) {
    scene.level.get<et::ClientPersistent>(spy).disguised = is_disguised;
    bots::Surroundings around;
    survey_players(scene.level, around);
    bots::Situation().update(scene.level, around);
    EXPECT_EQ(around.find(spy)->heard_within == 0, is_disguised);
  }
}

TEST(EtBotClasses, DynamiteBehindAWallIsKnownOnlyIfItWasAnnounced) {
  for (const bool is_announced : {false, true}) {
    EtBotScene scene(gated_documents());
    const Entity planter = scene.add(et::allies, "engineer", {-300, 0, 24});
    ASSERT_TRUE(scene.sees("armed", 10s));
    scene.bots.remove(scene.level, static_cast<int>(planter.slot));
    scene.level.get<et::Charge>(entities_of_class(scene.level, "dynamite").front()).marked = is_announced;
    scene.level.run(27s);
    const Entity bot = scene.add(et::axis, "soldier", {100, 0, 24});
    scene.play(200ms);
    EXPECT_EQ(scene.status(bot).doing == "get clear of dynamite", is_announced);
  }
}

TEST(EtBotClasses, ADisguiseDeceivesABotAtADistance) {
  EtBotScene scene(gated_documents());
  const Entity spy = scene.add_player({700, 0, 24}, et::allies);
  scene.level.get<et::ClientPersistent>(spy).disguised = true;
  const Entity bot = scene.add(et::axis, "soldier", {1200, 0, 24}, 180);
  const auto fights = [&] { return scene.status(bot).enemy == spy; };
  EXPECT_FALSE(scene.play_until(1s, fights));
  scene.level.get<et::ClientPersistent>(spy).disguised = false;
  scene.put(static_cast<int>(bot.slot), {1200, 0, 24}, 180);
  EXPECT_TRUE(scene.play_until(1s, fights));
}

}  // namespace
}  // namespace gentity::test
