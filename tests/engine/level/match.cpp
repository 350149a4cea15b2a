// The match API and the seam of game types, in both games, through the public headers.
#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/et/script.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

LevelOptions playing(GameType type) {
  type.number = 20;
  type.name = "own";
  return {.settings = {{"g_gametype", "20"}}, .mods = {[type](Registry& registry) { add_game_type(registry, type); }}};
}

std::string winner_of(const Level& level) { return match_outcome(level).value_or(GameOutcome{"none yet"}).winner; }

void finish_off(Level& level, Entity victim, Entity attacker = {}) {
  level.damage(victim, {.amount = 1000, .attacker = attacker, .flags = damage_flag::no_protection});
}

/// How many entities of each class there are, without those that only carry an event.
std::map<std::string, int> census_of(const Level& level) {
  std::map<std::string, int> counts;
  for (const Entity entity : level.entities()) {
    if (!level.has(entity, Trait::free_after_event)) ++counts[std::string(level.classname(entity))];
  }
  return counts;
}

TEST(MatchApi, ATeamScoreReachesClientsAndTheLimitByTheEndOfTheFrame) {
  Scene scene(MapText(), {.settings = {{"g_gametype", "3"}, {"fraglimit", "10"}}});
  scene.place(0, {}, Team::red);
  scene.place(1, {100, 0, 0}, Team::blue);
  set_team_score(scene.level, Team::blue, 7);
  scene.step();
  EXPECT_EQ(outbox_of(scene.level).configstring(7), "7");
  EXPECT_FALSE(match_outcome(scene.level));

  add_team_score(scene.level, Team::blue, 3);
  scene.step();
  EXPECT_EQ(winner_of(scene.level), "blue");
  EXPECT_THAT(outbox_of(scene.level).commands(),
              Contains(Field(&ServerCommand::text, "print \"Blue hit the fraglimit.\n\"")));
  EXPECT_THROW(team_score(scene.level, Team::spectator), CallError);
}

TEST(MatchApi, AChosenWinnerNeedNotLead) {
  Scene scene{MapText()};
  const Entity leader = scene.place(0, {});
  const Entity last = scene.place(1, {100, 0, 0});
  scene.level.apply(input::Join{.client = 2, .team = Team::spectator});
  finish_off(scene.level, last, leader);
  EXPECT_THAT(ranked_players(scene.level), ElementsAre(leader, last));
  EXPECT_THROW(end_match(scene.level, {.team = Team::red}), CallError);
  EXPECT_THROW(end_match(scene.level, {.player = scene.level.player(2)}), CallError);
  EXPECT_THROW(set_team_score(scene.level, Team::red, 1), CallError);

  EXPECT_TRUE(end_match(scene.level, {.player = last, .reason = "a bet\nKill: 0 0 0"}));
  EXPECT_FALSE(end_match(scene.level, {.player = leader}));
  EXPECT_FALSE(restart_round(scene.level));
  scene.play(2s);
  EXPECT_EQ(winner_of(scene.level), "p1");
  EXPECT_THAT(match_outcome(scene.level).value_or(GameOutcome{}).reason, Not(HasSubstr("\n")));
  EXPECT_EQ(scene.level.player_state(leader)->move_type, MoveType::intermission);
}

TEST(MatchApi, AWetRoundCanBeEndedForEitherSideOrNeither) {
  for (const auto& [team, name] : {std::pair(Team::blue, "allies"), {Team::red, "axis"}, {Team::free, "nobody"}}) {
    std::vector<std::string> finishes;
    const Mod listener = [&](Registry& registry) {
      registry.on<hook::Finish>([&](Level& /*level*/, hook::Finish& event) { finishes.emplace_back(event.winner); });
    };
    Scene scene(demo_map(), {.mods = {listener}});
    scene.play(1s);
    add_team_score(scene.level, Team::red, 4);
    EXPECT_TRUE(end_match(scene.level, {.team = team}));
    scene.play(1s);
    EXPECT_EQ(winner_of(scene.level), name);
    EXPECT_THAT(finishes, ElementsAre(name));
    EXPECT_EQ(team_score(scene.level, Team::red), 4);
  }
}

TEST(MatchApi, ANewArenaRoundHasNewEntitiesAndLivesButTheOldScores) {
  Scene scene(MapText()
                  .add("team_CTF_redflag", {{"origin", "0 0 24"}})
                  .add("team_CTF_blueflag", {{"origin", "-600 0 24"}})
                  .add("item_armor_body", {{"origin", "0 0 24"}})
                  .add("func_door", {{"targetname", "door"}, {"wait", "-1"}}, Bounds{{500, 0, 0}, {508, 64, 64}}),
              {.settings = {{"g_gametype", "4"}}});
  Level& level = scene.level;
  const Entity thief = scene.place(0, {}, Team::blue);
  const Entity guard = scene.place(1, {300, 0, 0}, Team::red);
  const std::map<std::string, int> at_first = census_of(level);
  const Vec3 shut = level.shared(scene.named("door")).origin;
  level.use(scene.named("door"), {}, {});
  scene.play(1s);
  finish_off(level, guard, thief);
  level.apply(input::Fire{.client = 0, .missile = "grenade", .from = {900, 0, 50}, .direction = {1, 0, 0}});
  ASSERT_EQ(outbox_of(level).configstring(23), "10");
  ASSERT_NE(level.shared(scene.named("door")).origin, shut);
  const int score = level.player_state(thief)->standing.score;

  EXPECT_TRUE(restart_round(level, 500ms));
  EXPECT_FALSE(restart_round(level));
  const std::string saved = level.save();
  scene.play(450ms);
  EXPECT_TRUE(is_restarting(level));
  scene.play(550ms);
  EXPECT_EQ(std::pair(round_number(level), round_start(level)), std::pair(2, Time(1500)));
  EXPECT_EQ(census_of(level), at_first);
  EXPECT_EQ(level.shared(scene.named("door")).origin, shut);
  EXPECT_EQ(outbox_of(level).configstring(23), "00");
  EXPECT_FALSE(arena::carried_flag(level, thief));
  EXPECT_EQ(level.player_state(thief)->armor, 0);
  EXPECT_GT(level.health(guard), 0);
  EXPECT_GT(score, 0);
  EXPECT_EQ(level.player_state(thief)->standing.score, score);
  EXPECT_THAT(level.diagnostics(), IsEmpty());

  const std::uint64_t hash = level.hash();
  level.restore(saved);
  scene.play(1s);
  EXPECT_EQ(level.hash(), hash);
}

TEST(MatchApi, ANewWetRoundRunsTheScriptAndTheClockFromTheStart) {
  Scene scene(demo_map(), {.settings = {{"g_userTimeLimit", "0.25"}}});
  Level& level = scene.level;
  level.apply(input::Join{.client = 0, .team = Team::blue});
  scene.play(5s);
  const std::map<std::string, int> at_first = census_of(level);
  level.free(et::script_named(level, "gate").at(0));
  et::set_global_accumulator(level, 7, 99);
  scene.play(5s);
  ASSERT_NE(census_of(level), at_first);

  restart_round(level);
  scene.play(5s);
  EXPECT_EQ(census_of(level), at_first);
  EXPECT_EQ(et::global_accumulator(level, 7), 0);
  EXPECT_GT(level.health(level.player(0)), 0);
  EXPECT_EQ(level.player_state(level.player(0))->standing.deaths, 0);
  scene.play(15s);
  EXPECT_EQ(match_outcome(level).value_or(GameOutcome{}).time, round_start(level) + 15s);
  EXPECT_THAT(level.diagnostics(), IsEmpty());
}

TEST(GameTypes, ADeclarationThatCannotBePlayedIsRefused) {
  const auto declaring = [](GameType type, GameKind game = GameKind::arena) {
    return [=] {
      open_level(Map::from_source(MapText().text(), "test.map", game),
                 {.mods = {[&](Registry& registry) { add_game_type(registry, type); }}});
    };
  };
  EXPECT_THAT(declaring({.number = 4, .name = "own"}), ThrowsMessage<CallError>(HasSubstr("'ctf' has the number 4")));
  EXPECT_THAT(declaring({.number = 20, .name = "ffa"}), ThrowsMessage<CallError>(HasSubstr("exists already")));
  EXPECT_THAT(declaring({.number = 20, .name = "own", .shown_as = 4}), ThrowsMessage<CallError>(HasSubstr("'teams'")));
  EXPECT_THAT(declaring({.number = 20, .name = "own"}, GameKind::et), ThrowsMessage<CallError>(HasSubstr("'teams'")));
  EXPECT_THAT([] { const Scene scene(MapText(), playing({.limit = "fraglimt"})); },
              ThrowsMessage<InputError>(HasSubstr("'fraglimt'")));
}

TEST(GameTypes, ATypeThatNoModDeclaresIsRefusedInASettingAndInASave) {
  const Scene with_mod(MapText(), playing({}));
  Scene without{MapText()};
  EXPECT_THAT([&] { without.level.restore(with_mod.level.save()); }, ThrowsMessage<InputError>(HasSubstr("type 20")));
  EXPECT_THAT([] { const Scene scene(demo_map(), {.settings = {{"g_gametype", "20"}}}); },
              ThrowsMessage<InputError>(HasSubstr("choose 2 (objective), 3 (stopwatch)")));
  const Scene single_player(demo_map(), {.settings = {{"g_gametype", "0"}}});
  EXPECT_THAT(single_player.warnings("unknown-setting"), ElementsAre(HasSubstr("the objective round is played")));
}

TEST(GameTypes, TheMapKeyAndTeamsDecideWhichEntitiesSpawn) {
  const MapText map = MapText()
                          .add("info_notnull", {{"gametype", "dom"}, {"targetname", "dom"}})
                          .add("info_notnull", {{"gametype", "team"}, {"targetname", "team"}})
                          .add("info_notnull", {{"notteam", "1"}, {"targetname", "free"}});
  const auto spawned = [&](const GameType& type) {
    const Scene scene(map, playing(type));
    std::vector<std::string> names{"dom", "team", "free"};
    std::erase_if(names, [&](const std::string& name) { return scene.level.named(name).empty(); });
    return names;
  };
  EXPECT_THAT(spawned({}), ElementsAre("free"));
  EXPECT_THAT(spawned({.teams = true}), ElementsAre("team"));
  EXPECT_THAT(spawned({.map_key = "dom", .teams = true}), ElementsAre("dom"));
}

TEST(GameTypes, ARefusedCallEndsOnlyItsHook) {
  const auto fail = [](Level& level, auto... /*arguments*/) { set_team_score(level, Team::red, 1); };
  Scene scene(MapText(), playing({.start = fail, .kill = fail}));
  const Entity player = scene.place(0, {});
  finish_off(scene.level, player);
  EXPECT_NE(scene.level.shared(player).contents, contents::body) << "the death was carried through";
  EXPECT_THAT(scene.warnings("refused-call"), Contains(HasSubstr("has no teams")));
}

TEST(GameTypes, HooksChooseTeamsSpawnPointsAndRespawnsInBothGames) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    bool may_return = false;
    LevelOptions options =
        playing({.teams = true,
                 .choose_team = [](Level& /*level*/, Entity /*player*/, Team /*wish*/) { return Team::red; },
                 .spawn_point = [](Level& level, Entity /*player*/,
                                   bool first) { return level.named(first ? "a" : "b").at(0); },
                 .respawn = [&](Level& /*level*/, Entity /*player*/) { return may_return; }});
    options.settings.push_back({game == GameKind::et ? "g_userAxisRespawnTime" : "g_forcerespawn", "1"});
    const MapText map = MapText()
                            .add("info_notnull", {{"origin", "300 0 24"}, {"targetname", "a"}})
                            .add("info_notnull", {{"origin", "600 0 24"}, {"targetname", "b"}});
    Scene scene(Map::from_source(map.text(), "test.map", game), options);
    scene.level.apply(input::Join{.client = 0, .team = Team::blue});
    const PlayerState& state = *scene.level.player_state(scene.level.player(0));
    scene.play(1s);
    EXPECT_EQ(std::pair(state.standing.team, state.origin.x), std::pair(Team::red, 300.0F));

    scene.level.apply(input::ClientCommand{0, "kill"});
    scene.play(5s);
    EXPECT_LE(state.health, 0);
    may_return = true;
    scene.play(1500ms);
    EXPECT_GT(state.health, 0);
    EXPECT_EQ(state.origin.x, 600);
  }
}

TEST(GameTypes, ARoundsLastPointEndsTheMatchInsteadOfRestartingIt) {
  const auto score_round = [](Level& level, Entity /*victim*/, const Hit& /*hit*/) {
    add_team_score(level, Team::red);
    restart_round(level);
  };
  LevelOptions options = playing({.teams = true, .limit = "capturelimit", .scores_kills = false, .kill = score_round});
  options.settings.push_back({"capturelimit", "2"});
  Scene scene(MapText(), options);
  const Entity red = scene.place(0, {}, Team::red);
  const Entity blue = scene.place(1, {100, 0, 0}, Team::blue);
  for (int round = 0; round < 2; ++round) {
    finish_off(scene.level, blue, red);
    scene.play(500ms);
  }
  EXPECT_EQ(winner_of(scene.level), "red");
  EXPECT_EQ(round_number(scene.level), 2);
  EXPECT_FALSE(is_restarting(scene.level));
  EXPECT_EQ(scene.level.player_state(red)->standing.score, 0);
}

TEST(GameTypes, ALevelWithNoGameHasRoundsAndAWinnerToo) {
  const auto score_round = [](Level& level) {
    add_team_score(level, Team::red);
    restart_round(level);
  };
  const auto after_three = [](Level& level) {
    return team_score(level, Team::red) == 3 ? std::optional(Decision{.team = Team::red}) : std::nullopt;
  };
  const MapText map = MapText().add("info_notnull", {{"targetname", "mark"}});
  Level level = open_bare_level(Map::from_source(map.text(), "test.map", GameKind::arena),
                                playing({.teams = true, .frame = score_round, .outcome = after_three}));
  const Entity first = level.named("mark").at(0);
  level.run(1s);
  EXPECT_EQ(winner_of(level), "red");
  EXPECT_EQ(round_number(level), 3);
  EXPECT_FALSE(level.alive(first));
  EXPECT_EQ(level.named("mark").size(), 1);
}

}  // namespace
}  // namespace gentity::test
