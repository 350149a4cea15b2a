// One flag, overload, harvester and the two dominations on a bare floor: their rules where they differ from the stock
// game's, bad maps and settings, and saves. tests/matches compares whole matches with the stock server's.
#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/match.hpp"
#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

constexpr Vec3 red_base{-1500, 0, 0};
constexpr Vec3 blue_base{1500, 0, 0};
constexpr Vec3 middle{};
constexpr Vec3 far_off{0, 3000, 0};

/// It suits every type.
MapText field() {
  MapText map;
  map.add("team_CTF_redflag", {{"origin", "-1500 0 24"}}).add("team_redobelisk", {{"origin", "-1500 0 0"}});
  map.add("team_CTF_blueflag", {{"origin", "1500 0 24"}}).add("team_blueobelisk", {{"origin", "1500 0 0"}});
  map.add("team_CTF_neutralflag", {{"origin", "0 0 24"}}).add("team_neutralobelisk", {{"origin", "0 0 0"}});
  map.add("domination_point", {{"origin", "0 500 24"}}).add("domination_point", {{"origin", "0 -500 24"}});
  return map.add("info_player_deathmatch", {{"origin", "2000 -2000 24"}});
}

/// A match of red's client 0 against blue's client 1, which notes what a server would send and log.
class Contest : public Scene {
 public:
  explicit Contest(int type, std::vector<KeyValue> settings = {}, const MapText& map = field())
      : Scene(map, with_type(type, std::move(settings))) {
    wait(300ms);
    red = place(0, far_off, Team::red);
    blue = place(1, far_off + Vec3{200, 0, 0}, Team::blue);
    wait(50ms);
  }

  void wait(Time span) {
    for (const Time end = level.now() + span; level.now() < end;) {
      step();
      const Outbox& outbox = outbox_of(level);
      lines.insert(lines.end(), outbox.lines().begin(), outbox.lines().end());
      for (const ServerCommand& each : outbox.commands()) sent.push_back(std::to_string(each.client) + ' ' + each.text);
    }
  }
  void visit(int client, Vec3 where) {
    place(client, where);
    wait(50ms);
  }
  /// Touches what is there, and steps aside.
  void pass(int client, Vec3 where) {
    visit(client, where);
    visit(client, where + Vec3{0, 100.0F + 50 * static_cast<float>(client), 0});
  }
  void kill(Entity victim, Entity killer) { level.damage(victim, {.amount = 1000, .attacker = killer}); }

  [[nodiscard]] Entity body(Team team) const {
    return entities_of_class(level, "obelisk_body").at(team == Team::red ? 0 : 1);
  }
  [[nodiscard]] std::string_view status() const {
    return outbox_of(level).configstring(arena::configstring::flag_status);
  }
  [[nodiscard]] std::string best_goal(Entity bot) const {
    std::vector<BotGoal> goals;
    game_type(level).bot_goals(level, bot, goals);
    std::erase_if(goals, [](const BotGoal& goal) { return goal.role == BotRole::defender; });
    return goals.empty() ? "" : std::ranges::max(goals, {}, &BotGoal::priority).name;
  }

  Entity red;
  Entity blue;
  std::vector<std::string> lines;
  std::vector<std::string> sent;

 private:
  static LevelOptions with_type(int type, std::vector<KeyValue> settings) {
    settings.push_back({"g_gametype", std::to_string(type)});
    return {.settings = std::move(settings)};
  }
};

/// Plays `rest` twice: on, and in a new level that has restored a save. Both must come to the same state and outcome.
void expect_red_to_win_after_a_save(Contest& match, int type, const std::function<void(Contest&)>& rest) {
  Contest restored(type);
  restored.level.restore(match.level.save());
  restored.keys = match.keys;
  for (Contest* each : {&match, &restored}) {
    EXPECT_FALSE(match_outcome(each->level));
    rest(*each);
    EXPECT_EQ(match_outcome(each->level).value_or(GameOutcome{}).winner, "red");
    EXPECT_THAT(each->level.diagnostics(), IsEmpty());
  }
  EXPECT_EQ(restored.level.hash(), match.level.hash());
}

TEST(OneFlag, IsWonAtTheEnemysFlagAcrossASave) {
  Contest match(5, {{"capturelimit", "1"}});
  EXPECT_EQ(match.best_goal(match.red), "get the flag");
  match.pass(0, blue_base);
  EXPECT_EQ(match.status(), "0") << "only a carrier can touch that flag";
  match.pass(1, middle);
  EXPECT_EQ(match.status(), "3");
  EXPECT_EQ(match.best_goal(match.red), "stop the carrier");
  match.kill(match.blue, match.red);
  match.wait(2s);
  EXPECT_EQ(match.status(), "4");
  EXPECT_EQ(player_score(match.level, match.red), 3);

  expect_red_to_win_after_a_save(match, 5, [](Contest& rest) {
    rest.visit(0, rest.level.shared(entities_of_class(rest.level, "team_CTF_neutralflag").back()).origin);
    EXPECT_EQ(rest.status(), "2");
    EXPECT_EQ(rest.best_goal(rest.red), "bring the flag to the enemy's");
    rest.pass(0, red_base);
    EXPECT_EQ(team_score(rest.level, Team::red), 0);
    rest.pass(0, blue_base);
    EXPECT_EQ(rest.status(), "0");
  });
}

TEST(OneFlag, ACarrierWhoLeavesSendsTheFlagHome) {
  Contest match(5);
  match.pass(1, middle);
  match.level.apply(input::Leave{1});
  match.pass(0, middle);
  EXPECT_THAT(match.lines, Contains(StartsWith("1FCTF: -1 -1 2:")));
  EXPECT_EQ(arena::carried_flag(match.level, match.red), Team::free);
}

TEST(Overload, IsWonByDestroyingTheObeliskAcrossASave) {
  Contest match(6, {{"capturelimit", "2"}, {"g_obeliskHealth", "200"}, {"g_obeliskRespawnDelay", "3"}});
  const Entity target = match.body(Team::blue);
  match.level.damage(target, {.amount = 150, .attacker = match.blue});
  EXPECT_EQ(match.level.health(target), 200) << "its own team cannot hurt it";
  match.level.damage(target, {.amount = 150, .attacker = match.red});
  match.wait(1s);
  EXPECT_EQ(match.level.health(target), 65);
  EXPECT_THAT(match.sent, Contains("-1 oh 100 25"));
  match.level.damage(target, {.amount = 150, .attacker = match.red});
  EXPECT_EQ(player_score(match.level, match.red), 20);
  EXPECT_EQ(match.best_goal(match.red), "");

  expect_red_to_win_after_a_save(match, 6, [&](Contest& rest) {
    rest.level.damage(target, {.amount = 500, .attacker = rest.red});
    rest.wait(3s);
    EXPECT_EQ(team_score(rest.level, Team::red), 1) << "a fallen obelisk cannot be hurt";
    EXPECT_EQ(rest.best_goal(rest.red), "destroy the obelisk");
    rest.level.damage(target, {.amount = 200, .attacker = rest.red});
    rest.wait(50ms);
  });
}

TEST(Overload, ANewcomerIsToldTheObelisksHealth) {
  Contest match(6);
  match.level.damage(match.body(Team::red), {.amount = 1250, .attacker = match.blue});
  match.wait(1s);
  match.level.apply(input::Join{.client = 5});
  match.wait(50ms);
  EXPECT_THAT(match.sent, Contains("5 oh 50 100"));
}

TEST(Overload, ALastBlowFromNoPlayerScoresForTheTeamAlone) {
  Contest match(6);
  match.level.damage(match.body(Team::red), {.amount = 10});
  match.level.damage(match.body(Team::red), {.amount = 5000});
  set_team(match.level, match.red, Team::spectator);
  match.level.damage(match.body(Team::blue), {.amount = 5000, .attacker = match.red});
  match.wait(50ms);
  EXPECT_EQ(team_score(match.level, Team::blue), 1);
  EXPECT_EQ(team_score(match.level, Team::red), 1) << "by a missile of someone who has left the team";
  EXPECT_THAT(match.lines, Not(Contains(StartsWith("OBELISK"))));
  EXPECT_THAT(match.level.diagnostics(), IsEmpty());
}

TEST(Overload, TakesAnySettings) {
  Contest match(6, {{"g_obeliskHealth", "0"}, {"g_obeliskRegenPeriod", "0"}, {"g_obeliskRespawnDelay", "-5"}});
  EXPECT_EQ(match.level.health(match.body(Team::red)), 1);
  match.level.damage(match.body(Team::red), {.amount = 1, .attacker = match.blue});
  match.level.apply(input::Set{"g_obeliskHealth", "1000000"});
  match.wait(200ms);
  EXPECT_EQ(match.level.health(match.body(Team::red)), 1'000'000);
  match.level.apply(input::Set{"g_obeliskHealth", "100"});
  match.level.damage(match.body(Team::red), {.amount = 1, .attacker = match.blue});
  match.wait(200ms);
  EXPECT_THAT(match.level.diagnostics(), IsEmpty());
}

TEST(Harvester, IsWonByDeliveringSkullsAcrossASave) {
  Contest match(7, {{"capturelimit", "2"}});
  const auto harvest = [](Contest& each) {
    each.kill(each.blue, each.red);
    each.wait(2s);
    each.visit(1, far_off);
    each.visit(0, each.level.shared(each.first("item_bluecube")).origin);
  };
  EXPECT_EQ(match.best_goal(match.red), "wait for skulls");
  harvest(match);
  EXPECT_EQ(arena::carried_skulls(match.level, match.red), 1) << "even the level's first death makes a skull";

  expect_red_to_win_after_a_save(match, 7, [&](Contest& rest) {
    harvest(rest);
    EXPECT_EQ(rest.best_goal(rest.red), "deliver the skulls");
    rest.pass(0, red_base);
    EXPECT_EQ(arena::carried_skulls(rest.level, rest.red), 2);
    rest.pass(0, blue_base);
    EXPECT_THAT(rest.lines, Contains(StartsWith("HARVESTER: 0 1 0 -1 2:")));
  });
}

TEST(Harvester, AFlagIsNoSkull) {
  Contest match(7);
  for (const Vec3 flag : {red_base, middle, blue_base}) match.pass(0, flag);
  EXPECT_EQ(team_score(match.level, Team::red), 0);
  EXPECT_EQ(arena::carried_skulls(match.level, match.red), 0);
  EXPECT_TRUE(match.first("team_CTF_blueflag"));
}

TEST(Harvester, SkullsLastOneLifeAndAreNoMoreThanClientsCanCount) {
  Contest match(7);
  arena::set_carried_skulls(match.level, match.red, arena::most_skulls);
  const Entity skull = arena::place_item(match.level, "item_bluecube", {0, 1000, 50});
  match.visit(0, {0, 1000, 0});
  EXPECT_TRUE(match.level.alive(skull));
  EXPECT_THROW(arena::set_carried_skulls(match.level, match.red, arena::most_skulls + 1), CallError);
  respawn(match.level, match.red);
  EXPECT_EQ(arena::carried_skulls(match.level, match.red), 0);
}

TEST(DoubleDomination, IsWonByHoldingBothPointsAcrossASave) {
  Contest match(11, {{"capturelimit", "1"}});
  match.pass(0, red_base);
  EXPECT_EQ(match.status(), "10");
  EXPECT_EQ(match.best_goal(match.red), "take point B");
  match.pass(0, blue_base);
  match.wait(8s);
  expect_red_to_win_after_a_save(match, 11, [](Contest& rest) {
    rest.wait(1800ms);
    EXPECT_EQ(rest.status(), "11");
    rest.wait(100ms);
    EXPECT_EQ(rest.status(), "33");
  });
}

TEST(DoubleDomination, EveryoneNearAPointSharesInAHoldAndANewcomerSeesItsClock) {
  Contest match(11);
  match.pass(0, red_base);
  const Time held_since = match.level.now();
  match.pass(0, blue_base);
  const Entity nearby = match.place(2, red_base + Vec3{300, 0, 0}, Team::red);
  const Entity distant = match.place(3, {0, -3000, 0}, Team::red);
  match.wait(10s);
  EXPECT_EQ(player_score(match.level, nearby), 1) << "though a client before them does not";
  EXPECT_EQ(player_score(match.level, distant), 0);
  EXPECT_THAT(match.sent, Contains("2 ddtaken " + std::to_string(held_since.count())));
}

TEST(DoubleDomination, PointsReturnInAWarmUpWhereAHoldScoresNothing) {
  Contest match(11, {{"g_doWarmup", "1"}, {"g_warmup", "60"}});
  match.pass(0, red_base);
  match.pass(0, blue_base);
  match.wait(10s);
  EXPECT_EQ(match.status(), "33");
  match.wait(10s);
  EXPECT_EQ(match.status(), "00");
  EXPECT_EQ(team_score(match.level, Team::red), 0);
}

TEST(Domination, IsWonByHoldingPointsAcrossASave) {
  Contest match(12, {{"capturelimit", "5"}});
  match.pass(1, {0, 500, 0});
  EXPECT_THAT(match.sent, Contains("-1 domStatus 2 2 3"));
  match.pass(0, {0, -500, 0});
  EXPECT_EQ(match.best_goal(match.red), "take Point 0");
  match.wait(2s);
  expect_red_to_win_after_a_save(match, 12, [](Contest& rest) {
    rest.pass(0, {0, 500, 0});
    rest.wait(4s);
    EXPECT_EQ(team_score(rest.level, Team::blue), 1);
  });
}

TEST(Domination, NamesStayTextAndASeventhPointIsReported) {
  MapText map;
  for (int point = 0; point < 7; ++point)
    map.add("domination_point", {{"origin", std::to_string(200 * point) + " 0 24"}});
  Contest match(12, {}, map);
  EXPECT_THAT(match.warnings("too-many-points"), ElementsAre(HasSubstr("at most 6")));
  EXPECT_THAT(match.sent, Contains("1 domStatus 6 3 3 3 3 3 3"));

  arena::show_point_names(match.level, std::vector<std::string>{"a\"b\nc"});
  match.wait(50ms);
  EXPECT_THAT(match.sent, Contains("-1 dompointnames 1 \"a'b c" + std::string(95, ' ') + '"'));
  EXPECT_THROW(arena::show_point_names(match.level, std::vector<std::string>(7)), CallError);
}

TEST(ObjectiveTypes, AMapWithoutTheirEntitiesIsReportedAndRuns) {
  for (const auto& [type, lacking] : {std::pair(4, "no team_CTF_redflag and no team_CTF_blueflag"),
                                      {5, "no team_CTF_neutralflag"},
                                      {6, "no team_redobelisk"},
                                      {7, "no team_neutralobelisk"},
                                      {11, "no team_CTF_redflag"},
                                      {12, "no domination_point"}}) {
    SCOPED_TRACE(type);
    Contest match(type, {}, MapText());
    match.kill(match.blue, match.red);
    match.wait(3s);
    EXPECT_EQ(player_score(match.level, match.red), 1);
    EXPECT_THAT(match.warnings("game-type-entities"), ElementsAre(HasSubstr(lacking)));
    EXPECT_EQ(match.level.diagnostics().size(), 1);
    if (type != 4) {
      EXPECT_EQ(match.best_goal(match.red), "");
    }
  }
}

TEST(ObjectiveTypes, ANewRoundBeginsAsTheFirstDid) {
  for (const int type : {5, 6, 7, 11, 12}) {
    SCOPED_TRACE(type);
    Contest match(type);
    const std::string status(match.status());
    const std::string goal = match.best_goal(match.red);
    for (const Vec3 place : {red_base + Vec3{35, 0, 0}, middle, Vec3{0, 500, 0}}) match.pass(0, place);
    if (type == 6) match.level.damage(match.body(Team::blue), {.amount = 5000, .attacker = match.red});
    if (type == 7) arena::set_carried_skulls(match.level, match.red, 2);
    EXPECT_NE(match.best_goal(match.red), goal);
    restart_round(match.level);
    match.sent.clear();
    match.wait(500ms);
    EXPECT_EQ(match.status(), status);
    EXPECT_EQ(match.best_goal(match.red), goal);
    EXPECT_THAT(match.level.diagnostics(), IsEmpty());
    if (type == 6 || type == 12) {
      EXPECT_THAT(match.sent, Contains(type == 6 ? "0 oh 100 100" : "0 domStatus 2 3 3"));
    }
  }
}

}  // namespace
}  // namespace gentity::test
