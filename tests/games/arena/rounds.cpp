// The game types that are played in rounds. tests/matches holds them against the stock server.
#include "gentity/arena/rounds.hpp"

#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr Vec3 red_end{-1000, 0, 0};
constexpr Vec3 blue_end{1000, 0, 0};
constexpr Vec3 lookout{0, 500, 300};

MapText two_ends() {
  MapText map;
  for (const char* y : {"-200", "200", "400"}) {
    for (const char* kind : {"player", "spawn"}) {
      map.add(std::string("team_CTF_red") + kind, {{"origin", std::string("-1000 ") + y + " 24"}});
      map.add(std::string("team_CTF_blue") + kind, {{"origin", std::string("1000 ") + y + " 24"}});
    }
    map.add("info_player_deathmatch", {{"origin", std::string("0 ") + y + " 24"}});
  }
  map.add("team_CTF_redflag", {{"origin", "-1000 0 24"}}).add("team_CTF_blueflag", {{"origin", "1000 0 24"}});
  map.add("info_player_intermission", {{"origin", "0 500 300"}}).add("item_armor_body", {{"origin", "0 0 24"}});
  return map;
}

/// The first round begins at 3000. One that ends at T has its respawn at T + 1050, and its successor at T + 3000.
class RoundScene : public Scene {
 public:
  RoundScene(int type, const std::vector<Team>& teams, std::vector<KeyValue> settings = {}, LevelOptions options = {})
      : Scene(two_ends(), with_short_pauses(type, std::move(settings), std::move(options))) {
    for (const Team team : teams) join(team);
  }

  Entity join(Team team) {
    const int client = static_cast<int>(players(level).size());
    level.apply(input::Join{.client = client, .team = team});
    return level.player(client);
  }
  void run(Time span) {
    for (const Time end = level.now() + span; level.now() < end;) {
      step();
      std::ranges::copy(outbox_of(level).lines(), std::back_inserter(lines));
    }
  }
  void run_into_round() {
    for (int frames = 0; frames < 200 && !arena::current_round(level).live; ++frames) run(50ms);
    ASSERT_TRUE(arena::current_round(level).live);
  }
  void kill(int victim, int killer) { wound_player(level, level.player(victim), level.player(killer)); }
  void press(int client, std::uint16_t buttons) {
    keys.at(client).buttons = buttons;
    run(50ms);
    keys.at(client).buttons = 0;
    run(50ms);
  }
  const PlayerState& state(int client) { return *level.player_state(level.player(client)); }

  std::vector<std::string> lines;

 private:
  static LevelOptions with_short_pauses(int type, std::vector<KeyValue> settings, LevelOptions options) {
    options.settings = {
        {"g_gametype", std::to_string(type)}, {"elimination_warmup", "3"}, {"elimination_activewarmup", "2"}};
    options.settings.insert(options.settings.end(), settings.begin(), settings.end());
    return options;
  }
};

constexpr int elimination = 8;
constexpr int ctf_elimination = 9;
constexpr int last_man_standing = 10;
constexpr Team red = Team::red;
constexpr Team blue = Team::blue;

TEST(Elimination, WeaponsAndDecayWaitForTheRound) {
  RoundScene scene(elimination, {red, blue});
  scene.keys[0] = {.buttons = 0, .weapon = 8};
  scene.run(1500ms);
  scene.keys[0].buttons = button::attack;
  scene.run(1450ms);
  const Entity player = scene.level.player(0);
  EXPECT_TRUE(arena::weapons_are_locked(scene.level, player));
  EXPECT_EQ(ammo_of(scene.level, player, "plasma"), 200);
  EXPECT_EQ(scene.level.health(player), 200);
  scene.run(1100ms);
  EXPECT_LT(ammo_of(scene.level, player, "plasma"), 195);
  EXPECT_EQ(scene.level.health(player), 199);
}

TEST(Elimination, ALockedGauntletHurtsNobody) {
  RoundScene scene(elimination, {red, blue});
  scene.run(1500ms);
  scene.place(0, {});
  hold_weapon(scene.level, scene.level.player(0), "gauntlet");
  scene.place(1, {40, 0, 0});
  set_view(scene.level, scene.level.player(0), {});
  scene.keys[0] = {.buttons = button::attack, .weapon = 1};
  scene.run(1400ms);
  EXPECT_EQ(armor_of(scene.level, scene.level.player(1)), 150);
  scene.run(600ms);
  EXPECT_LT(armor_of(scene.level, scene.level.player(1)), 125);
}

TEST(Elimination, TheMatchMustBeWonByTwoAndTheTeamsSwapEnds) {
  RoundScene scene(elimination, {red, blue}, {{"capturelimit", "1"}});
  scene.run_into_round();
  const float first_end = scene.state(0).origin.x;
  scene.kill(1, 0);
  scene.run(50ms);
  EXPECT_EQ(team_score(scene.level, red), 1);
  EXPECT_EQ(round_number(scene.level), 2);
  scene.run_into_round();
  EXPECT_FALSE(match_outcome(scene.level));
  EXPECT_EQ(scene.state(0).origin.x, -first_end);
  scene.kill(1, 0);
  scene.run(50ms);
  EXPECT_EQ(match_outcome(scene.level).value().winner, "red");
}

TEST(Elimination, TimeIsDecidedByTheShareOfSurvivorsAndIsNotAlsoLoggedAsADraw) {
  RoundScene scene(elimination, {red, red, red, blue}, {{"elimination_roundtime", "2"}});
  scene.run_into_round();
  scene.kill(0, 3);
  scene.run(2s);
  EXPECT_EQ(team_score(scene.level, blue), 1);
  EXPECT_THAT(scene.lines, Contains(StartsWith("ELIMINATION: 1 2 2:")));
  EXPECT_THAT(scene.lines, Not(Contains(StartsWith("ELIMINATION: 1 -1 4:"))));
}

TEST(Elimination, ALateComerWatchesFromTheViewpointUntilTheNextRound) {
  RoundScene scene(elimination, {red, blue});
  scene.run_into_round();
  const Entity late = scene.join(red);
  scene.run(100ms);
  EXPECT_TRUE(arena::is_eliminated(scene.level, late));
  EXPECT_EQ(scene.state(2).origin, lookout);
  scene.kill(0, 1);
  scene.run(1200ms);
  EXPECT_EQ(team_score(scene.level, blue), 1);
  EXPECT_TRUE(is_living(scene.level, late));
}

TEST(Elimination, ADeathBeforeTheRoundIsShortAndCostsNoPoint) {
  RoundScene scene(elimination, {red, blue});
  scene.run(1100ms);
  const Entity player = scene.level.player(0);
  slay(scene.level, player);
  scene.run(900ms);
  EXPECT_TRUE(is_living(scene.level, player));
  EXPECT_EQ(player_score(scene.level, player), 0);
  scene.run_into_round();
  slay(scene.level, player);
  EXPECT_EQ(player_score(scene.level, player), -1);
}

TEST(Elimination, TheEliminatedFollowWithTheirOwnScoreAndNoFlag) {
  RoundScene scene(ctf_elimination, {red, blue, red}, {{"elimination_lockspectator", "1"}});
  scene.run_into_round();
  const Entity out = scene.level.player(0);
  set_score(scene.level, out, 7);
  scene.kill(0, 1);
  scene.place(2, blue_end);
  scene.run(2s);
  scene.press(0, button::attack);
  EXPECT_EQ(scene.state(0).client, 2);
  EXPECT_EQ(player_score(scene.level, out), 7);
  EXPECT_EQ(move_type_of(scene.level, out), MoveType::spectator);
  EXPECT_EQ(arena::carried_flag(scene.level, out), std::nullopt);

  scene.press(0, button::use_holdable);
  EXPECT_EQ(scene.state(0).client, 0);
  EXPECT_EQ(player_score(scene.level, out), 7);
  scene.press(0, button::attack);
  scene.level.apply(input::Leave{0});
  EXPECT_EQ(arena::carried_flag(scene.level, scene.level.player(2)), blue);
}

TEST(Elimination, TheScoreboardMarksOnlyThoseWhoAreOut) {
  RoundScene scene(elimination, {red, blue});
  const Entity player = scene.level.player(1);
  ASSERT_TRUE(arena::is_eliminated(scene.level, player));
  EXPECT_EQ(field_of(scene.level, player, "scoreboard_entry.lives"), FieldValue(1));
  set_team(scene.level, player, red);
  EXPECT_TRUE(is_living(scene.level, player));
  EXPECT_EQ(field_of(scene.level, player, "scoreboard_entry.lives"), FieldValue(0));
}

TEST(Elimination, EveryonePractisesInAWarmUpAndRoundOneFollowsIt) {
  RoundScene scene(elimination, {red, blue}, {{"g_doWarmup", "1"}, {"g_warmup", "6"}});
  EXPECT_TRUE(is_living(scene.level, scene.level.player(1)));
  scene.run(1s);
  scene.kill(1, 0);
  scene.run(2500ms);
  EXPECT_TRUE(is_living(scene.level, scene.level.player(1)));
  EXPECT_FALSE(arena::weapons_are_locked(scene.level, scene.level.player(1)));
  EXPECT_THAT(scene.times("eliminate", "player"), testing::IsEmpty());
  scene.run_into_round();
  EXPECT_EQ(match_phase(scene.level), MatchPhase::playing);
  EXPECT_EQ(round_number(scene.level), 1);
  EXPECT_TRUE(is_living(scene.level, scene.level.player(1)));
}

TEST(Rounds, ARestartInMidRoundBringsEveryoneBack) {
  for (const int type : {elimination, last_man_standing}) {
    RoundScene scene(type, type == elimination ? std::vector{red, blue, blue} : std::vector(3, Team::free));
    scene.run_into_round();
    scene.kill(1, 0);
    scene.run(2s);
    scene.level.apply(input::ConsoleCommand{"map_restart 0"});
    scene.run(200ms);
    EXPECT_FALSE(arena::current_round(scene.level).live) << type;
    scene.run_into_round();
    for (const Entity player : players(scene.level)) EXPECT_TRUE(is_living(scene.level, player)) << type;
    EXPECT_THAT(scene.lines, Not(Contains(StartsWith("LMS: 1 0 1:"))));
  }
}

TEST(Elimination, TheEliminatedPassAShutDoorWithoutOpeningIt) {
  Scene scene(MapText().add("func_door", {{"angle", "-1"}}, Bounds{{200, -200, 0}, {208, 200, 200}}));
  const Entity player = scene.place(0, {});
  scene.play(200ms);
  arena::eliminate(scene.level, player);
  scene.keys[0].forward = 127;
  scene.play(1s);
  EXPECT_GT(scene.level.player_state(player)->origin.x, 250);
  EXPECT_EQ(scene.level.shared(scene.first("func_door")).origin, Vec3{});
}

TEST(Elimination, ARoundsEndSetsMinesOff) {
  RoundScene scene(elimination, {red, blue}, {{"elimination_mine", "3"}});
  scene.run_into_round();
  scene.keys[0].weapon = 12;
  scene.run(500ms);
  scene.press(0, button::attack);
  ASSERT_EQ(entities_of_class(scene.level, "prox mine").size(), 1U);
  scene.kill(1, 0);
  scene.run(100ms);
  EXPECT_TRUE(entities_of_class(scene.level, "prox mine").empty());
}

TEST(CtfElimination, FlagsCountOnlyInALiveRoundAndACaptureEndsIt) {
  RoundScene scene(ctf_elimination, {red, blue});
  scene.run(1500ms);
  const Entity player = scene.place(0, blue_end);
  scene.run(1s);
  EXPECT_EQ(arena::carried_flag(scene.level, player), std::nullopt);
  scene.run(600ms);
  EXPECT_EQ(arena::carried_flag(scene.level, player), blue);
  scene.place(0, red_end);
  scene.run(50ms);
  EXPECT_EQ(team_score(scene.level, red), 1);
  EXPECT_FALSE(arena::current_round(scene.level).live);
}

TEST(CtfElimination, OneWayDefendersTouchNoFlagAndWinOnTime) {
  RoundScene scene(ctf_elimination, {red, blue}, {{"elimination_ctf_oneway", "1"}, {"elimination_roundtime", "1"}});
  std::vector<Team> attackers;
  for (int round = 0; round < 2; ++round) {
    scene.run_into_round();
    const bool red_took = (scene.place(0, blue_end), scene.place(1, red_end), scene.run(100ms),
                           arena::carried_flag(scene.level, scene.level.player(0)).has_value());
    EXPECT_NE(arena::carried_flag(scene.level, scene.level.player(1)).has_value(), red_took);
    attackers.push_back(red_took ? red : blue);
    scene.run(1s);
    EXPECT_EQ(team_score(scene.level, red_took ? blue : red), 1);
  }
  EXPECT_NE(attackers[0], attackers[1]);
}

TEST(CtfElimination, BotsStopGuardingWhenARoundDragsOn) {
  RoundScene scene(ctf_elimination, {red, blue});
  const auto guards = [&] {
    return std::ranges::count(bot_goals(scene.level, scene.level.player(0)), BotGoalKind::guard, &BotGoal::kind);
  };
  scene.run_into_round();
  EXPECT_EQ(guards(), 1);
  scene.run(30s);
  EXPECT_EQ(guards(), 0);
}

TEST(LastManStanding, LivesRunOutAndOvertimeLeavesOneSurvivor) {
  RoundScene scene(last_man_standing, {Team::free, Team::free},
                   {{"g_lms_lives", "2"}, {"elimination_roundtime", "3"}, {"elimination_startHealth", "20"}});
  scene.run_into_round();
  scene.kill(1, 0);
  scene.run(2s);
  EXPECT_TRUE(is_living(scene.level, scene.level.player(1)));
  EXPECT_FALSE(arena::weapons_are_locked(scene.level, scene.level.player(1)));
  EXPECT_EQ(player_score(scene.level, scene.level.player(0)), 0);

  scene.level.set_health(scene.level.player(1), 5);
  scene.run(4s);
  EXPECT_THAT(scene.lines, Contains(StartsWith("Kill: 1022 1 0:")));
  EXPECT_THAT(scene.lines, Contains(StartsWith("LMS: 1 1 1:")));
  EXPECT_EQ(player_score(scene.level, scene.level.player(0)), 1);
}

TEST(Rounds, ASaveInMidRoundPlaysOnAsTheLevelDoes) {
  for (const int type : {elimination, ctf_elimination, last_man_standing}) {
    const std::vector<Team> teams =
        type == last_man_standing ? std::vector(4, Team::free) : std::vector{red, blue, red, blue};
    RoundScene scene(type, teams, {{"elimination_roundtime", "4"}, {"g_lms_mode", "3"}});
    scene.run_into_round();
    scene.place(2, blue_end);
    scene.kill(0, 1);
    scene.run(2s);
    scene.press(0, button::attack);
    RoundScene restored(type, {});
    restored.level.restore(scene.level.save());
    ASSERT_TRUE(arena::is_eliminated(restored.level, restored.level.player(0)));
    restored.keys = scene.keys;
    scene.run(6s);
    restored.run(6s);
    EXPECT_EQ(round_number(restored.level), 2) << type;
    EXPECT_EQ(restored.level.hash(), scene.level.hash()) << type;
  }
}

TEST(Rounds, AModCanEliminateTheLivingAndBringThemBack) {
  RoundScene scene(4, {red, blue});
  scene.run(300ms);
  const Entity player = scene.place(0, blue_end);
  scene.run(100ms);
  ASSERT_EQ(arena::carried_flag(scene.level, player), blue);
  arena::eliminate(scene.level, player);
  scene.run(30s);
  EXPECT_FALSE(is_living(scene.level, player));
  EXPECT_EQ(outbox_of(scene.level).configstring(23), "00");
  EXPECT_FALSE(revive_player(scene.level, player));
  respawn(scene.level, player);
  EXPECT_TRUE(is_living(scene.level, player));
  EXPECT_FALSE(arena::is_eliminated(scene.level, player));
}

TEST(Rounds, CallsRefuseWhatTheyCannotDo) {
  RoundScene scene(elimination, {red, Team::spectator});
  EXPECT_THAT([&] { arena::eliminate(scene.level, scene.level.player(1)); },
              testing::ThrowsMessage<CallError>(HasSubstr("spectator")));
  EXPECT_THROW(arena::lock_weapons(scene.level, world_entity, true), CallError);
  EXPECT_THROW(arena::set_round(scene.level, {.number = 0}), CallError);
  EXPECT_THROW(arena::show_attacking_team(scene.level, Team::free), CallError);
}

}  // namespace
}  // namespace gentity::test
