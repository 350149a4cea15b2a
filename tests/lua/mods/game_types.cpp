// Game types that Lua mods declare, and the tables `match` and `arena`. The first three are the cores of stock types.
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

LevelOptions with_type(const std::string& entries, const std::string& declarations = "") {
  return with_mod(declarations + " mod.set('g_gametype', 20) mod.game_type{number = 20, name = 'own', " + entries +
                  "}");
}

std::string winner_of(const Scene& scene) {
  return match_outcome(scene.level).value_or(GameOutcome{"none yet"}).winner;
}

TEST(LuaGameTypes, OneFlag) {
  Scene scene(
      MapText().add("team_CTF_neutralflag", {{"origin", "0 0 24"}}).add("team_CTF_blueflag", {{"origin", "500 0 24"}}),
      with_type(R"(teams = true, shown_as = 5, map_key = "oneflag", team_items = {
    touch = function(item, player)
      if item.classname == "team_CTF_neutralflag" then
        arena.set_carried_flag(player, "free")
        arena.show_flag_status { player.team == "red" and 2 or 3 }
        return true
      elseif arena.carried_flag(player) then
        arena.set_carried_flag(player, nil)
        match.add_team_score(player.team)
        arena.give_award(player, "capture")
        arena.respawn_item(level.find("team_CTF_neutralflag")[1])
      end
    end,
    drop = function() arena.show_flag_status { 4 } end })"));
  const Entity flag = scene.first("team_CTF_neutralflag");
  const Entity player = scene.place(0, {200, 0, 0}, Team::red);
  const auto visit = [&](float x) {
    scene.place(0, {x, 0, 0});
    scene.play(500ms);
  };
  visit(200);
  EXPECT_EQ(scene.level.net(flag).flags & entity_flag::no_draw, 0);
  visit(0);
  EXPECT_EQ(outbox_of(scene.level).configstring(23), "2");
  visit(500);
  EXPECT_EQ(team_score(scene.level, Team::red), 1);
  EXPECT_EQ(scene.level.player_state(player)->standing.captures, 1);
  visit(0);
  scene.level.damage(player, {.amount = 130});
  EXPECT_EQ(outbox_of(scene.level).configstring(23), "4");
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(LuaGameTypes, LastManStanding) {
  Scene scene(MapText(), with_type(R"(shown_as = 10, scores_kills = false,
    respawn = function() return false end,
    outcome = function()
      local left = {}
      for _, player in ipairs(match.ranked_players()) do
        if player.health > 0 then left[#left + 1] = player end
      end
      return #match.ranked_players() > 1 and #left == 1 and left[1]
    end)"));
  for (int client = 0; client < 3; ++client) scene.place(client, {100.0F * static_cast<float>(client), 0, 0});
  scene.level.apply(input::ClientCommand{0, "kill"});
  scene.keys[0].buttons = button::attack;
  scene.play(3s);
  EXPECT_EQ(winner_of(scene), "none yet");
  scene.level.apply(input::ClientCommand{1, "kill"});
  scene.step();
  EXPECT_EQ(winner_of(scene), "p2");
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(LuaGameTypes, Tournament) {
  Scene scene(MapText(), with_type(R"(shown_as = 1,
    choose_team = function() if #match.ranked_players() >= 2 then return "spectator" end end,
    on = { join = function(player) arena.show_duel_record(player, 2, 1) end })"));
  for (int client = 0; client < 3; ++client) scene.level.apply(input::Join{.client = client});
  scene.level.apply(input::ClientCommand{2, "team free"});
  EXPECT_THAT(ranked_players(scene.level), testing::UnorderedElementsAre(scene.level.player(0), scene.level.player(1)));
  EXPECT_THAT(outbox_of(scene.level).configstring(544), testing::EndsWith(R"(\w\2\l\1)"));
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(LuaGameTypes, AVariantKeepsTheRulesOfItsBase) {
  Scene scene(MapText().add("team_CTF_redflag", {{"origin", "0 0 24"}}),
              with_type("base = 'ctf', team_items = { touch = function(_, player) "
                        "if player.number == 0 then return false end end }"));
  scene.place(0, {}, Team::blue);
  scene.play(500ms);
  EXPECT_EQ(outbox_of(scene.level).configstring(23), "00");
  scene.place(0, {300, 0, 0});
  scene.place(1, {}, Team::blue);
  scene.play(500ms);
  EXPECT_EQ(outbox_of(scene.level).configstring(23), "10");
}

TEST(LuaGameTypes, ItsHooksRunOnlyWhileItIsPlayed) {
  LevelOptions options =
      with_type("start = function() print('round', match.round()) end, on = { join = function() print('join') end }",
                "mod.on('round_start', function(number) print('any', number) end) mod.console('again', function() "
                "match.restart_round() end)");
  const auto play = [&] {
    Scene scene(MapText(), options);
    scene.place(0, {});
    scene.level.apply(input::ConsoleCommand{"again"});
    scene.step();
    return printed(scene);
  };
  EXPECT_THAT(play(), ElementsAre("round 1", "join", "round 2", "any 2"));
  options.settings = {{"g_gametype", "0"}};
  EXPECT_THAT(play(), ElementsAre("any 2"));
}

TEST(LuaGameTypes, AWetTypeCanPlayTheObjectiveTwice) {
  const Map map = map_of(MapText().add("script_multiplayer", {{"scriptname", "game_manager"}}), GameKind::et)
                      .with_script("game_manager { spawn { wait 1000\nwm_setwinner 1\nwm_endround\n} }", "test.script");
  Scene scene(map, with_type(R"(objective_won = function(winner)
    match.add_team_score(winner)
    if match.round() == 2 then match.finish(winner, "two rounds") else match.restart_round() end
  end)"));
  scene.play(5s);
  EXPECT_EQ(winner_of(scene), "allies");
  EXPECT_EQ(team_score(scene.level, Team::blue), 2);
}

TEST(LuaGameTypes, AReloadKeepsTheTypeOrIsRefused) {
  Scene scene(MapText(), with_type(""));
  EXPECT_THAT(refusal_of([&] { scene.level.apply(input::LoadMod{{"test.lua", ""}}); }), HasSubstr("game type 20"));
  scene.level.apply(input::LoadMod{with_type("outcome = function() return 'nobody' end").lua_mods.at(0)});
  scene.step();
  EXPECT_EQ(winner_of(scene), "nobody");
}

TEST(LuaGameTypes, MistakesAreNamed) {
  const auto error_of = [](const std::string& entries) { return load_error(with_type(entries).lua_mods.at(0).source); };
  EXPECT_THAT(error_of("kil = print"), HasSubstr("did you mean kill"));
  EXPECT_THAT(error_of("kill = 3"), HasSubstr("'kill' must be a function"));
  EXPECT_THAT(error_of("base = 'race'"),
              HasSubstr("test.lua:1: there is no game type 'race'; the types are ffa, tournament, team, ctf"));
  EXPECT_THAT(error_of("on = { deth = print }"), HasSubstr("did you mean death"));
  EXPECT_THAT(outcome_of("match.finish(3)"),
              HasSubstr("'winner' of match.finish must be a team, a player or \"nobody\""));
  EXPECT_THAT(outcome_of("match.add_team_score('red')"), HasSubstr("'free for all' has no teams"));
  EXPECT_THAT(outcome_of("arena.show_flag_status { 0, 9 }"), HasSubstr("digits 0 to 2"));
  EXPECT_THAT(outcome_of("arena.drop_item(level.player(0), 'item_qad')"), HasSubstr("did you mean item_quad"));
  EXPECT_THAT(outcome_of("arena.cheer(level.player(0))", "", {}, GameKind::et), HasSubstr("only the arena game"));

  Scene scene(MapText(), with_type("outcome = function() return 'red' end"));
  scene.step();
  EXPECT_THAT(scene.warnings("refused-call"), ElementsAre(HasSubstr("has no teams")));
}

TEST(LuaGameTypes, TheMatchTableReadsWhatItWrote) {
  EXPECT_EQ(outcome_of("match.set_team_score('axis', 3) print(match.game_type(), match.game_types().objective, "
                       "match.has_teams(), match.team_score('axis'), match.finish('axis', 'why'), "
                       "match.finish('allies'), match.outcome().winner, match.outcome().reason)",
                       "", {}, GameKind::et),
            "objective 2 true 3 true false axis why");
}

TEST(LuaGameTypes, TheManualShowsTheExamplesAsTheyAreAndTheirTestsPass) {
  for (const char* name : {"freezetag.lua", "kills.lua"}) {
    const std::string source = example_mod(name).source;
    EXPECT_THAT(text_of("docs/game-types.md"), HasSubstr(source.substr(source.find("assert("))));
  }
  const ScratchFolder recordings;
  const Finished tested =
      run_gentity({"test", source_file("assets/tests/game_types.lua"), "--recordings", recordings.path()});
  EXPECT_EQ(tested.status, 0) << tested.out << tested.err;
  EXPECT_THAT(tested.out, HasSubstr("4 passed"));
}

}  // namespace
}  // namespace gentity::test
