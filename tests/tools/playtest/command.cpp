// `gentity playtest` and `run --bots`, with real bots on small maps.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/calls.hpp"
#include "gentity/map_builder.hpp"
#include "platform/file.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

/// A walled room with four spawn points, two items on the floor, and one that nobody can reach.
MapBuilder small_arena() {
  MapBuilder map;
  map.box({{-512, -512, -32}, {512, 512, 0}}, "floor");
  for (const float side : {-544.0F, 512.0F}) {
    map.box({{side, -544, 0}, {side + 32, 544, 512}}, "wall").box({{-544, side, 0}, {544, side + 32, 512}}, "wall");
  }
  for (const char* origin : {"-400 -400 24", "400 400 24", "-400 400 24", "400 -400 24"}) {
    map.entity("info_player_deathmatch", {{"origin", origin}});
  }
  map.entity("weapon_shotgun", {{"origin", "0 0 16"}}).entity("item_armor_body", {{"origin", "0 300 16"}});
  map.entity("item_health_mega", {{"origin", "0 -300 480"}, {"spawnflags", "1"}});
  return map;
}

class Playtest : public testing::Test {
 protected:
  static Json json_of(Arguments arguments) {
    arguments.emplace_back("--json");
    const Finished finished = run_gentity(arguments);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return Json::parse(finished.out);
  }

  [[nodiscard]] Arguments on_arena(const std::string& command, const Arguments& more) const {
    Arguments arguments{command, arena, "--game", "arena"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  ScratchFolder scratch;
  std::string arena = scratch.write("room.map", small_arena().text());
};

TEST_F(Playtest, ItsCountsAgreeWithTheEventsOfTheSameRun) {
  const Json results =
      json_of(on_arena("playtest", {"--bots", "4", "--matches", "2", "--seed", "6", "--seconds", "40"}));
  const Json& match = results["matches"][1];
  EXPECT_EQ(match["seed"], 7);
  EXPECT_EQ(results["bot_seconds"], 2 * 4 * 40);
  EXPECT_NE(match["hash"], results["matches"][0]["hash"]);

  const std::string recording = scratch.file("match.rec");
  const Json run = json_of(on_arena("run", {"--bots", "4", "--seed", "7", "--seconds", "40", "--record", recording,
                                            "--events", scratch.file("events")}));
  EXPECT_EQ(run["hash"], match["hash"]);
  EXPECT_EQ(run_gentity({"replay", recording}).status, 0);
  EXPECT_GT(match["pickups"], 0);
  EXPECT_EQ(match["pickups"], count_of(scratch.read("events"), R"("kind":"pickup")"));

  // A kill is a point, and any other death costs one.
  int scores = 0;
  for (const Json& player : match["players"]) scores += player["score"].get<int>();
  EXPECT_GT(match["kills"], 0);
  EXPECT_EQ(scores, match["kills"].get<int>() - match["suicides"].get<int>() - match["world_deaths"].get<int>());
  for (const Json& item : results["items"])
    EXPECT_EQ(item["pickups"] == 0, item["classname"] == "item_health_mega") << item;
  EXPECT_EQ(results["items"].size(), 3U);
}

TEST_F(Playtest, ThreadsAndPartsGiveTheSameFilesAsOneRun) {
  GENTITY_NEEDS(run_program({"sh", "-c", "parallel --version | grep -q GNU"}).status == 0, "GNU parallel");
  const std::string script = R"(set -e
play='playtest room.map --game arena --bots 3 --seconds 15 --quiet'
"$0" $play --matches 6 --threads 1 --results one.json --report one.html
"$0" $play --matches 6 --threads 4 --results four.json
seq 1 2 6 | parallel --quote "$0" $play --seed {} --matches 2 --threads 1 --results part{}.json.gz
"$0" playtest --merge part5.json.gz part1.json.gz part3.json.gz --results merged.json --report merged.html)";
  const Finished finished = run_program(
      {"env", "-C", scratch.path(), "PARALLEL_HOME=" + scratch.path().string(), "sh", "-c", script, gentity_program()});
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(Json::parse(scratch.read("one.json"))["matches"].size(), 6U);
  EXPECT_TRUE(scratch.read("four.json") == scratch.read("one.json"));
  EXPECT_TRUE(scratch.read("merged.json") == scratch.read("one.json"));
  EXPECT_TRUE(scratch.read("merged.html") == scratch.read("one.html"));
  expect_refusal({"playtest", "--merge", scratch.file("one.json"), scratch.file("part3.json.gz")}, "seed 3 again");
}

TEST_F(Playtest, ABotInACellIsStuckThere) {
  MapBuilder cell;
  cell.box({{-64, -64, -32}, {64, 64, 0}}, "floor").entity("info_player_deathmatch", {{"origin", "0 0 24"}});
  for (const float side : {-56.0F, 24.0F}) {
    cell.box({{side, -64, 0}, {side + 32, 64, 256}}, "wall").box({{-64, side, 0}, {64, side + 32, 256}}, "wall");
  }
  arena = scratch.write("cell.map", cell.text());
  const Json results = json_of(on_arena("playtest", {"--bots", "1", "--matches", "2", "--seconds", "20"}));
  EXPECT_NEAR(results["stuck_seconds"].get<double>(), 40, 1);
  EXPECT_EQ(results["stuck_places"][0]["seed"], 1);
  EXPECT_LE(std::abs(results["stuck_places"][0]["origin"][0].get<int>()), 24);
}

TEST_F(Playtest, TellsWhereABotFellOutOfTheMapUnlessATriggerWaitsBelow) {
  MapBuilder map;
  map.box({{-64, -64, -32}, {64, 64, 0}}, "floor").entity("info_player_deathmatch", {{"origin", "500 -260 24"}});
  const auto play = [&] {
    arena = scratch.write("hole.map", map.text());
    return json_of(on_arena("playtest", {"--bots", "1", "--matches", "2", "--seconds", "4"}));
  };
  const Json faults = play()["faults"];
  ASSERT_EQ(faults.size(), 1U) << faults;
  EXPECT_EQ(faults[0]["message"], "a bot fell out of the map from near (512 -256 0), and nothing killed it");
  EXPECT_EQ(faults[0]["matches"], 2);

  map.entity("trigger_hurt", {{"dmg", "1000"}}, Bounds{{-4096, -4096, -1300}, {4096, 4096, -800}});
  const Json results = play();
  EXPECT_EQ(results["faults"], Json::array());
  EXPECT_EQ(results["world_deaths"], 2);
}

TEST_F(Playtest, CountsDeathsByTheWorldAndSpawnKills) {
  const std::string mod = scratch.write("harsh.lua", R"(
mod.on("frame", function()
  local a, b = level.player(0), level.player(1)
  if level.now() == 1000 then b:hurt(999, { attacker = a, means = "railgun" }) end
  if level.now() == 1100 then a:hurt(999, { means = "lava" }) end
end))");
  const Json results =
      json_of(on_arena("playtest", {"--bots", "2", "--matches", "1", "--seconds", "1.5", "--mod", mod}));
  EXPECT_EQ(results["faults"], Json::array());
  EXPECT_EQ(results["kills"], 1);
  EXPECT_EQ(results["spawn_kills"], 1);
  EXPECT_EQ(results["world_deaths"], 1);
  EXPECT_EQ(results["suicides"], 0);
  EXPECT_EQ(results["deaths_by_means"][0], (Json{{"means", "lava"}, {"deaths", 1}}));
  EXPECT_NEAR(results["left_out_seconds"]["dead"].get<double>(), 1, 0.15);
}

TEST_F(Playtest, EveryMatchEndsEvenATiedOne) {
  const std::string peace = scratch.write("peace.lua", "mod.on('damage', function() return false end)");
  const Json tied = json_of(
      on_arena("playtest", {"--bots", "2", "--matches", "1", "--mod", peace, "--set", "timelimit=1"}))["matches"][0];
  EXPECT_EQ(tied["winner"], "nobody");
  EXPECT_EQ(tied["won_by"], "tie");
  EXPECT_EQ(tied["seconds"], 11 * 60);

  const Json won =
      json_of(on_arena("playtest", {"--bots", "2", "--matches", "1", "--set", "fraglimit=1"}))["matches"][0];
  EXPECT_EQ(won["won_by"], "Fraglimit hit.");
  EXPECT_THAT(won["winner"].get<std::string>(), testing::AnyOf(won["players"][0]["name"], won["players"][1]["name"]));
}

TEST_F(Playtest, TimesFlagsAndCountsCapturesButNotAsPickups) {
  MapBuilder map = small_arena();
  map.entity("team_CTF_redflag", {{"origin", "-400 0 24"}}).entity("team_CTF_blueflag", {{"origin", "400 0 24"}});
  arena = scratch.write("flags.map", map.text());
  EXPECT_THAT(run_gentity(on_arena("playtest", {"--bots", "1", "--seconds", "1"})).err, HasSubstr("g_gametype=4"));
  const Json results =
      json_of(on_arena("playtest", {"--team", "red:1", "--matches", "1", "--seconds", "40", "--set", "g_gametype=4"}));
  const Json& match = results["matches"][0];
  ASSERT_GE(results["captures"], 1);
  EXPECT_EQ(results["captures"], match["team_scores"][0]);
  EXPECT_EQ(match["winner"], "red");
  EXPECT_EQ(match["won_by"], "lead");
  EXPECT_EQ(match["objectives"][0]["name"], "blue flag: taken by red");
  EXPECT_EQ(match["objectives"][1]["name"], "red reaches a score of 1");
  int pickups = 0;
  for (const Json& item : results["items"]) pickups += item["pickups"].get<int>();
  EXPECT_EQ(results["items"].size(), 3U);
  EXPECT_EQ(results["pickups"], pickups);
}

TEST_F(Playtest, EachSideGetsItsBotsAndSkill) {
  const auto players_of = [&](Arguments more) {
    more.insert(more.end(), {"--matches", "1", "--seconds", "2"});
    std::string text;
    const Json results = json_of(more);
    for (const Json& player : results["matches"][0]["players"])
      text += fmt::format("{}{} ", player["team"].get<std::string>(), player["skill"].get<int>());
    return text;
  };
  EXPECT_EQ(players_of(on_arena("playtest", {"--bots", "4", "--skill", "5,1", "--set", "g_gametype=3"})),
            "red5 blue1 red5 blue1 ");
  EXPECT_EQ(players_of(on_arena("playtest", {"--team", "blue:2:3", "--bots", "1", "--set", "g_gametype=3"})),
            "blue3 blue3 red4 ");
  EXPECT_EQ(players_of({"playtest", "--team", "attackers:2", "--team", "defenders:1:2"}), "allies4 allies4 axis2 ");
}

TEST_F(Playtest, TellsOfObjectivesAndScriptFaultsAndComparesTwoScripts) {
  const std::string script = scratch.write("quick.script", R"(game_manager {
  spawn { wm_set_round_timelimit 1
    wm_setwinner 0
    wait 3000
    wm_announce "^1Go!"
    alertentity gate
    setstate nothing default
    wm_setwinner 1
    wm_endround } })");
  const std::string older = source_file("assets/demo.script");
  const Json results = json_of({"playtest", "--script", script, "--against", older, "--bots", "2", "--matches", "2",
                                "--seconds", "5", "--report", scratch.file("page.html")});
  EXPECT_EQ(results["matches"][0]["winner"], "allies");
  EXPECT_EQ(results["matches"][0]["won_by"], "script");
  EXPECT_EQ(results["against"]["matches"][0]["won_by"], "unfinished");
  std::map<std::string, double> times;
  for (const Json& objective : results["objectives"]) times[objective["name"]] = objective["median_seconds"];
  EXPECT_NEAR(times["Go!"], 3, 0.2);
  EXPECT_NEAR(times["the depot gate: destroyed"], 3, 0.2) << results["objectives"];
  EXPECT_THAT(scratch.read("page.html"), HasSubstr("quick.script:7"));
  EXPECT_THAT(scratch.read("page.html"), HasSubstr("--script " + older + " --bots 2 --seed 2</code>"));
}

TEST_F(Playtest, BotsLeaveAScriptsClientsFreeAndGoOnAfterAResume) {
  const std::string inputs = scratch.write("in.jsonl", R"({"t":2000,"client":0,"name":"Late"})");
  const std::string save = scratch.file("a.sav");
  json_of(on_arena("run", {"--bots", "2", "--inputs", inputs, "--seconds", "3", "--save", save, "--frames",
                           scratch.file("frames")}));
  const std::string frames = scratch.read("frames");
  const Json last = Json::parse(frames.substr(frames.rfind("\n{")));
  EXPECT_EQ(last["players"].size(), 3U);
  EXPECT_EQ(last["cmds"].size(), 3U);
  json_of({"run", "--resume", save, "--seconds", "20", "--events", scratch.file("events")});
  EXPECT_GT(count_of(scratch.read("events"), R"("kind":"pain")"), 0U);
}

TEST_F(Playtest, RefusesWhatItCannotPlay) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{}, "playtest needs bots"},
      {{"--bots", "65"}, "--bots needs a whole number from 0 to 64"},
      {{"--bots", "2", "--skill", "4,"}, "--skill needs a whole number from 1 to 5"},
      {{"--skill", "4"}, "--skill needs bots"},
      {{"--team", "red"}, "--team needs SIDE:N"},
      {{"--team", "green:2"}, "a side is red"},
      {{"--team", "red:2"}, "has no teams"},
      {{"--team", "attackers:2", "--set", "g_gametype=3"}, "only W:ET has attackers"},
      {{"--team", "red:40", "--bots", "40"}, "at most 64 players"},
      {{"--bots", "2", "--matches", "0"}, "--matches needs"},
      {{"--bots", "2", "--seconds", "0"}, "--seconds must be above 0"},
      {{"--bots", "2", "--seed", "2147483647"}, "the last match's seed"},
      {{"--bots", "2", "--merge"}, "takes no options of play"},
      {{"--bots", "2", "other.map"}, "takes one map"},
      {{"--bots", "2", "--against", "missing.json"}, "missing.json"},
      {{"--bots", "2", "--json", "--report", "-"}, "only one of"},
      {{"--bots", "2", "--report", scratch.file("no/page.html")}, "cannot be written"}};
  for (const auto& [more, words] : cases) expect_refusal(on_arena("playtest", more), words);
}

}  // namespace
}  // namespace gentity::test
