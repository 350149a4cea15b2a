// The warm-up, the tournament, restarts within a level, joining and leaving, and how the game treats a bot.
#include <gmock/gmock.h>

#include <set>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/carry_over.hpp"
#include "games/arena/cheats.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "gentity/arena/match.hpp"
#include "support/outside.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class MatchFlow : public testing::Test {
 protected:
  void open(std::vector<KeyValue> settings, MapText map = {}, std::vector<LuaMod> mods = {}) {
    for (int i = 1; i <= 6; ++i) map.add("info_player_deathmatch", {{"origin", std::to_string(100 * i) + " 300 24"}});
    scene_.emplace(map, LevelOptions{.settings = std::move(settings), .lua_mods = std::move(mods)});
    play(500ms);
  }

  /// A remote human, whose id is `id` 32 times.
  Entity join(int client, char id = 0, std::optional<Team> team = {}) {
    const std::string guid(32, id != 0 ? id : static_cast<char>('A' + client));
    apply(input::Join{.client = client, .team = team, .user_info = {{"cl_guid", guid}}});
    return player(client);
  }
  Entity join_bot(int client, std::optional<Team> team = {}) {
    apply(input::Join{.client = client,
                      .team = team,
                      .user_info = {{"name", "Sarge"}, {"color1", "4"}, {"color2", "5"}, {"handicap", "70"}},
                      .bot_skill = 2});
    return player(client);
  }

  void play(Time span) {
    for (const Time end = level().now() + span; level().now() < end;) {
      scene_->step();
      std::ranges::copy(outbox_of(level()).lines(), std::back_inserter(log_));
      for (const ServerCommand& command : outbox_of(level()).commands()) {
        for (int client = 0; client < std::ssize(heard_); ++client) {
          if (command.client == client || command.client == ServerCommand::everyone)
            heard_.at(client).push_back(command.text);
        }
      }
    }
  }
  void apply(const Input& input) {
    level().apply(input);
    play(50ms);
  }
  void type(int client, const std::string& text) { apply(input::ClientCommand{client, text}); }
  void frag(int killer, int victim) {
    if (!is_living(level(), player(victim))) respawn(level(), player(victim));
    apply(input::Damage{player(victim), 1000, player(killer), Means::railgun});
  }
  void press_ready(int client) {
    scene_->keys.at(client).buttons = button::use_holdable;
    play(50ms);
    scene_->keys.at(client).buttons = 0;
  }

  Level& level() { return scene_->level; }
  Entity player(int client) { return level().player(client); }
  Team team(int client) { return player_team(level(), player(client)); }
  int score(int client) { return player_score(level(), player(client)); }
  MatchPhase phase() { return match_phase(level()); }
  std::string shown(int index) { return std::string(outbox_of(level()).configstring(index)); }
  std::pair<int, int> record(int client) {
    return {arena::duel_wins(level(), player(client)), arena::duel_losses(level(), player(client))};
  }

  std::optional<Scene> scene_;
  std::vector<std::string> log_;
  std::array<std::vector<std::string>, 6> heard_;
};

TEST_F(MatchFlow, AWarmUpWaitsCountsDownAndRestartsWithinTheLevel) {
  open({{"g_doWarmup", "1"}, {"g_warmup", "3"}}, MapText().add("item_armor_body", {{"origin", "0 -300 24"}}));
  join(0);
  EXPECT_EQ(phase(), MatchPhase::warm_up);
  EXPECT_EQ(shown(5), "-1");
  join(1);
  EXPECT_EQ(phase(), MatchPhase::countdown);
  EXPECT_EQ(shown(5), "2600");
  scene_->place(0, {0, -300, 0});
  frag(0, 1);
  EXPECT_EQ(armor_of(level(), player(0)), 100);
  EXPECT_EQ(score(0), 0);
  EXPECT_THAT(log_, Not(Contains(StartsWith("Challenge:"))));

  play(2600ms - level().now());
  EXPECT_EQ(phase(), MatchPhase::countdown);
  play(50ms);
  EXPECT_EQ(phase(), MatchPhase::playing);
  EXPECT_EQ(shown(5), "");
  EXPECT_EQ(match_start(level()), 2650ms);
  EXPECT_EQ(armor_of(level(), player(0)), 0);
  EXPECT_TRUE(is_living(level(), player(1)));
  EXPECT_EQ(level().player_state(player(1))->standing.deaths, 0);
  play(500ms);
  scene_->place(1, {0, -300, 0});
  frag(1, 0);
  EXPECT_EQ(armor_of(level(), player(1)), 100) << "the item is back";
  EXPECT_EQ(score(1), 1);
}

TEST_F(MatchFlow, TheTimeLimitCountsFromTheEndOfTheWarmUp) {
  open({{"g_doWarmup", "1"}, {"g_warmup", "2"}, {"timelimit", "1"}});
  join(0);
  play(61s);
  EXPECT_EQ(phase(), MatchPhase::warm_up);
  join(1);
  play(2s);
  frag(0, 1);
  play(match_start(level()) + 59s - level().now());
  EXPECT_EQ(phase(), MatchPhase::playing);
  play(1s);
  EXPECT_EQ(match_outcome(level()).value().reason, "Timelimit hit.");
}

TEST_F(MatchFlow, AFlagMatchNeedsBothTeamsAndCannotBeWonInItsWarmUp) {
  open({{"g_gametype", "4"}, {"g_doWarmup", "1"}, {"capturelimit", "1"}});
  join(0, 0, Team::red);
  join(1, 0, Team::red);
  set_team_score(level(), Team::red, 1);
  play(1s);
  EXPECT_EQ(phase(), MatchPhase::warm_up);
  join(2, 0, Team::blue);
  EXPECT_EQ(phase(), MatchPhase::countdown);
  play(20s);
  EXPECT_EQ(phase(), MatchPhase::playing);
  EXPECT_EQ(team_score(level(), Team::red), 0);
}

TEST(RestartWithinALevel, LeavesEachGameTypeAsANewLevelHasIt) {
  NEEDS_OPENARENA();
  const Map flags = Map::load("oasago2");
  const Map points = Map::load("aggressor");
  for (const int type : {0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}) {
    const auto contents_of_match = [&](bool warms_up) {
      Scene scene(type == 12 ? points : flags, {.settings = {{"g_gametype", std::to_string(type)},
                                                             {"g_teamAutoJoin", "1"},
                                                             {"g_doWarmup", warms_up ? "1" : "0"},
                                                             {"g_warmup", "3"}}});
      Level& level = scene.level;
      for (const int client : {0, 1}) level.apply(input::Join{.client = client});
      if (warms_up) {
        // Whatever can be taken is, so that the warm-up leaves its marks.
        scene.play(500ms);
        for (const Entity entity : level.entities()) {
          const std::string_view name = level.alive(entity) ? level.classname(entity) : "";
          if (!name.ends_with("flag") && name != "domination_point") continue;
          level.apply(input::Place{0, level.shared(entity).origin});
          scene.step();
        }
        slay(level, level.player(1));
        scene.play(2s);
        EXPECT_EQ(match_phase(level), MatchPhase::playing) << type;
      }
      scene.play(match_start(level) + 2500ms - level.now());
      std::multiset<std::string> found;
      for (const Entity entity : level.entities()) {
        if (!level.has(entity, Trait::free_after_event)) found.emplace(level.classname(entity));
      }
      for (const int index : {6, 7, 23}) found.emplace(outbox_of(level).configstring(index));
      for (const Entity player : players(level)) found.insert(is_living(level, player) ? "living" : "dead");
      const std::optional<Time> round = arena::match_of(level).round_starts_at;
      found.insert(round ? std::to_string((*round - match_start(level)).count()) : "no round");
      return found;
    };
    EXPECT_THAT(contents_of_match(true), testing::ContainerEq(contents_of_match(false))) << type;
  }
}

TEST_F(MatchFlow, ALevelSavedInACountdownGoesOnAlike) {
  open({{"g_gametype", "1"}, {"g_warmup", "2"}});
  join(0);
  join(1);
  join(2);
  const std::string saved = level().save();
  play(2s);
  const std::uint64_t hash = level().hash();
  ASSERT_EQ(phase(), MatchPhase::playing);
  level().restore(saved);
  ASSERT_EQ(phase(), MatchPhase::countdown);
  play(2s);
  EXPECT_EQ(level().hash(), hash);
}

TEST_F(MatchFlow, TheWinnerOfATournamentStaysOnAndTheQueueMovesUp) {
  open({{"g_gametype", "1"}, {"g_warmup", "2"}, {"fraglimit", "1"}});
  for (const int client : {0, 1, 4, 3, 2}) join(client);
  type(4, "team follow1");
  EXPECT_THAT(arena::waiting_spectators(level()), ElementsAre(player(3), player(2)));
  play(2s);
  frag(1, 0);
  play(1s);
  EXPECT_EQ(record(1), std::pair(1, 0));
  EXPECT_EQ(record(0), std::pair(0, 1));
  play(20s);
  EXPECT_EQ(phase(), MatchPhase::intermission) << "nobody is ready";

  for (int client = 0; client < 5; ++client) press_ready(client);
  play(100ms);
  EXPECT_FALSE(arena::match_of(level()).over);
  EXPECT_EQ(phase(), MatchPhase::countdown);
  play(2s);
  EXPECT_EQ(phase(), MatchPhase::playing);
  EXPECT_THAT(ranked_players(level()), ElementsAre(player(1), player(3)));
  EXPECT_THAT(arena::waiting_spectators(level()), ElementsAre(player(2), player(0)));
  EXPECT_EQ(score(1), 0);
  EXPECT_THAT(shown(arena::configstring::players + 1), HasSubstr(R"(\w\1\l\0)"));
  EXPECT_EQ(level().player_state(player(4))->client, 1) << "who chose to follow goes on following";
  frag(3, 1);
  play(1s);
  EXPECT_EQ(record(1), std::pair(1, 1));
}

TEST_F(MatchFlow, ADuellistWhoLeavesBehindForfeitsAndOneWhoLeavesAtTheEndRestartsIt) {
  open({{"g_gametype", "1"}, {"g_warmup", "0"}, {"fraglimit", "2"}});
  join(0);
  join(1);
  frag(0, 1);
  apply(input::Leave{1});
  EXPECT_EQ(record(0), std::pair(1, 0));
  EXPECT_EQ(phase(), MatchPhase::warm_up);

  join(2);
  frag(0, 2);
  ASSERT_EQ(phase(), MatchPhase::intermission);
  apply(input::Leave{2});
  EXPECT_EQ(record(0), std::pair(2, 0)) << "the result counts, though the intermission had not begun";
  EXPECT_FALSE(match_outcome(level()));
}

TEST_F(MatchFlow, DuellistsHearNoSpectator) {
  open({{"g_gametype", "1"}});
  for (int client = 0; client < 4; ++client) join(client);
  for (const char* command : {"say psst", "say_team psst", "tell 0 psst", "vsay psst"}) type(2, command);
  type(2, "gc 0 3");
  EXPECT_THAT(heard_[0], Not(Contains(HasSubstr("chat"))));
  EXPECT_THAT(heard_[3], Contains(HasSubstr("psst")).Times(2));
  EXPECT_THAT(heard_[3], Not(Contains(HasSubstr("entered the game"))));
}

TEST_F(MatchFlow, AModCanWriteATournamentInLua) {
  open({{"g_gametype", "20"}, {"g_warmup", "2"}}, {}, {{"trio.lua", R"(
mod.game_type {
  number = 20, name = "trio",
  choose_team = function(_, wish) return #match.ranked_players() < 3 and wish or "spectator" end,
  has_players = function()
    local next = arena.waiting_spectators()[1]
    if next and #match.ranked_players() < 3 then next.team = "free" end
    return #match.ranked_players() == 3
  end,
})"}});
  for (int client = 0; client < 4; ++client) join(client);
  play(2s);
  EXPECT_EQ(phase(), MatchPhase::playing);
  apply(input::Leave{0});
  EXPECT_EQ(team(3), Team::free);
  EXPECT_EQ(phase(), MatchPhase::countdown);
}

TEST_F(MatchFlow, ADelayedRestartIsCountedDownWhilePlayGoesOn) {
  open({});
  join(0);
  join(1);
  apply(input::ConsoleCommand{"map_restart"});
  EXPECT_EQ(shown(5), "5600");
  EXPECT_FALSE(arena::restart_match_in(level(), 1s));
  frag(0, 1);
  play(4s);
  EXPECT_EQ(score(0), 1);
  play(1s);
  EXPECT_EQ(score(0), 0);
  EXPECT_EQ(shown(5), "");
  EXPECT_THROW(arena::restart_match_in(level(), -1ms), CallError);
}

TEST_F(MatchFlow, OnlyANewPressOfAHumanCountsAsReady) {
  open({{"fraglimit", "1"}});
  join(0);
  join_bot(1);
  scene_->keys[0].buttons = button::use_holdable;
  frag(0, 1);
  play(2s);
  scene_->keys[0].buttons = 0;
  scene_->keys[1].buttons = button::attack;
  play(20s);
  EXPECT_FALSE(arena::match_of(level()).over);
  EXPECT_EQ(level().player_state(player(0))->clients_ready, 0);
  press_ready(0);
  EXPECT_TRUE(arena::match_of(level()).over) << "the bot is not waited for";
}

TEST_F(MatchFlow, AnIntermissionThatEveryoneLeavesEnds) {
  open({{"fraglimit", "1"}});
  join(0);
  join(1);
  frag(0, 1);
  apply(input::Leave{0});
  apply(input::Leave{1});
  play(17s);
  EXPECT_TRUE(arena::match_of(level()).over);
}

TEST_F(MatchFlow, AScoreComesBackOnceToItsOwnerWithTheirAccuracyAndTime) {
  open({{"g_gametype", "3"}, {"g_teamAutoJoin", "1"}});
  for (int client = 0; client < 4; ++client) join(client);
  frag(3, 0);
  frag(3, 2);
  level().get<arena::ClientPersistent>(player(3)).shots = 8;
  play(60s);
  apply(input::Leave{3});
  join(3, 'F');
  EXPECT_EQ(score(3), 0);
  join(4, 'D');
  EXPECT_EQ(score(4), 1) << "leaving cost a point";
  EXPECT_EQ(team_score(level(), Team::red), 2) << "but not the team";
  EXPECT_EQ(level().get<arena::ClientPersistent>(player(4)).shots, 8);
  EXPECT_EQ(level().get<arena::ClientPersistent>(player(0)).shots, 0);
  EXPECT_GE(level().now() - level().get<arena::ClientPersistent>(player(4)).entered_at, 60s);
  join(5, 'D');
  EXPECT_EQ(score(5), 0);
}

TEST_F(MatchFlow, ThirtyTwoScoresAreStoredAndNoneBelowZero) {
  open({});
  for (int visitor = 0; visitor < 33; ++visitor) {
    set_score(level(), join(0, static_cast<char>(visitor < 26 ? 'A' + visitor : '0' + visitor - 26)), visitor - 2);
    apply(input::Leave{0});
  }
  join(0, 'A');
  EXPECT_THAT(log_.at(log_.size() - 2), StartsWith("Playerstore: Nothing to restore"));
  join(1, 'B');
  EXPECT_THAT(log_.at(log_.size() - 2), StartsWith("Restored"));
  EXPECT_EQ(score(1), 0);
  join(2, 'Z');
  EXPECT_EQ(score(2), 23);
}

TEST_F(MatchFlow, ThePlayerLimitHoldsForAutomaticJoinsAndSparesWhoChangesSides) {
  open({{"g_gametype", "3"}, {"g_teamAutoJoin", "1"}, {"g_maxGameClients", "2"}});
  for (int client = 0; client < 3; ++client) join(client);
  EXPECT_EQ(team(2), Team::spectator);
  type(0, "team red");
  EXPECT_EQ(team(0), Team::red);
  type(2, "team blue");
  EXPECT_EQ(team(2), Team::spectator);
  EXPECT_THAT(heard_[2], Contains(HasSubstr("The game is full")));
}

TEST_F(MatchFlow, WhoIsRefusedALargerTeamMayAtOnceJoinTheOther) {
  open({{"g_gametype", "3"}, {"g_teamForceBalance", "1"}});
  for (int client = 0; client < 3; ++client) {
    join(client);
    type(client, "team red");
  }
  EXPECT_EQ(team(1), Team::red);
  EXPECT_EQ(team(2), Team::spectator);
  type(2, "team blue");
  EXPECT_EQ(team(2), Team::blue);
}

TEST_F(MatchFlow, AHumanLeadsInPlaceOfABotAndTheSuccessorIsShown) {
  open({{"g_gametype", "3"}});
  join_bot(0, Team::red);
  EXPECT_FALSE(arena::team_leader(level(), Team::red));
  arena::set_team_leader(level(), player(0));
  for (const int client : {1, 2}) {
    join(client);
    type(client, "team red");
  }
  EXPECT_EQ(arena::team_leader(level(), Team::red), player(1));
  EXPECT_THAT(shown(arena::configstring::players), HasSubstr(R"(\tl\0)"));
  set_team(level(), player(1), Team::spectator);
  EXPECT_EQ(arena::team_leader(level(), Team::red), player(2));
  EXPECT_THAT(shown(arena::configstring::players + 2), HasSubstr(R"(\tl\1)"));
  EXPECT_THROW(arena::set_team_leader(level(), player(1)), CallError);
}

TEST_F(MatchFlow, AShuffleDealsHumansByRankAndLeavesBots) {
  open({{"g_gametype", "3"}});
  for (int client = 0; client < 5; ++client) set_score(level(), join(client, 0, Team::blue), client);
  set_score(level(), join_bot(5, Team::blue), 9);
  apply(input::ConsoleCommand{"shuffle"});
  EXPECT_THAT((std::array{team(4), team(3), team(2), team(1), team(0), team(5)}),
              ElementsAre(Team::red, Team::blue, Team::blue, Team::red, Team::red, Team::blue));
  EXPECT_EQ(score(5), 0);
}

TEST_F(MatchFlow, WithNoServerToDropThemTheInactiveSpectate) {
  open({{"g_inactivity", "12"}});
  join(0);
  join(1);
  join_bot(2);
  apply(input::Join{.client = 3});
  scene_->keys[1].up = -127;
  play(3s);
  EXPECT_THAT(heard_[0], Contains(HasSubstr("inactivity")).Times(1));
  play(10s);
  EXPECT_THAT((std::array{team(0), team(1), team(2), team(3)}),
              ElementsAre(Team::spectator, Team::free, Team::free, Team::free));
}

TEST_F(MatchFlow, ABotIsShownWithItsSkillAndEndsChallenges) {
  open({});
  join(0);
  join(1);
  join_bot(2);
  join_bot(3);
  EXPECT_EQ(shown(arena::configstring::players + 3),
            R"(n\Sarge\t\0\model\sarge\hmodel\sarge\c1\4\c2\5\hc\70\w\0\l\0\skill\ 2.00\tt\0\tl\0)");
  EXPECT_THAT(log_, Contains(testing::EndsWith(R"(\skill\ 2.00\tt\0\tl\0\id\)")));
  EXPECT_THAT(log_, Contains(StartsWith("Info:")).Times(1));
  frag(0, 2);
  frag(3, 1);
  EXPECT_THAT(log_, Not(Contains(StartsWith("Challenge:"))));
  log_.clear();
  frag(0, 1);
  EXPECT_THAT(log_, Contains(StartsWith("Award: 0 1")));
  EXPECT_THAT(log_, Contains(StartsWith("Challenge: 0 208")));
  EXPECT_THAT(log_, Not(Contains(StartsWith("Challenge: 0 302"))));
  EXPECT_THROW(level().apply(input::Join{.client = 4, .bot_skill = 6}), InputError);
}

TEST_F(MatchFlow, BotClipStopsOnlyBots) {
  open({}, MapText().block({{100, -200, 0}, {120, 200, 200}}, "common/botclip"));
  join(0);
  join_bot(1);
  scene_->place(0, {0, -100, 0});
  scene_->place(1, {0, 100, 0});
  scene_->keys[0].forward = scene_->keys[1].forward = 127;
  play(1s);
  EXPECT_GT(level().player_state(player(0))->origin.x, 200);
  EXPECT_NEAR(level().player_state(player(1))->origin.x, 85, 1);
}

TEST(BotSpawns, AvoidPointsThatBarBotsAndUseThoseThatBarHumans) {
  MapText map;
  map.add("info_player_deathmatch", {{"origin", "500 500 24"}, {"nobots", "1"}});
  map.add("info_player_deathmatch", {{"origin", "-500 500 24"}, {"nohumans", "1"}});
  for (const bool bot : {false, true}) {
    std::set<float> places;
    for (std::uint32_t seed = 1; seed <= 12; ++seed) {
      Scene scene(map, {.seed = seed});
      scene.level.apply(input::Join{.user_info = {{"name", "A"}}, .bot_skill = bot ? 3.0F : 0.0F});
      places.insert(scene.level.player_state(scene.level.player(0))->origin.x);
    }
    EXPECT_THAT(places, Contains(bot ? -500 : 500));
    EXPECT_THAT(places, Not(Contains(bot ? 500 : -500)));
  }
}

TEST_F(MatchFlow, OrdersAndVoiceChatsTakeOnlyWhatTheyKnow) {
  open({{"sv_cheats", "1"}});
  join(0);
  join(1);
  log_.clear();
  heard_ = {};
  for (const char* command :
       {"gc 1 7", "gc 1 -1", "gc 9 0", "gc -1 0", "gc", "vsay a\nb", "vsay \"a\"", "vtell 1 a\nKill:", "vtell 64 a"})
    type(0, command);
  EXPECT_THAT(heard_[1], IsEmpty());
  EXPECT_THAT(log_, IsEmpty());
  type(0, "notarget");
  EXPECT_TRUE(arena::is_no_target(level(), player(0)));
  respawn(level(), player(0));
  EXPECT_FALSE(arena::is_no_target(level(), player(0)));
}

TEST_F(MatchFlow, AnUnsoundSessionIsPassedOver) {
  open({{"g_gametype", "3"}});
  const std::string sound = "3 1 0 -1 5 2 1 1 0";
  EXPECT_EQ(arena::read_session(level(), sound).value().wins, 2);
  for (const char* text : {"", "3 1", "4 1 0 -1 5 2 1 1 0", "3 0 0 -1 5 2 1 1 0", "3 4 0 -1 5 2 1 1 0",
                           "3 3 9 -1 5 2 1 1 0", "3 3 0 64 5 2 1 1 0", "3 1 0 -1 2147483647 2 1 1 0"})
    EXPECT_FALSE(arena::read_session(level(), text)) << text;
}

}  // namespace
}  // namespace gentity::test
