// The program, called as a user calls it.
#include <gmock/gmock.h>

#include <csignal>

#include "app/room.hpp"
#include "cli/calls.hpp"
#include "gentity/cli.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"
#include "support/trace_agreement.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

Json json_of(Arguments arguments) {
  arguments.emplace_back("--json");
  const Finished run = run_gentity(arguments);
  EXPECT_EQ(run.status, 0) << run.err;
  return Json::parse(run.out);
}

class Program : public testing::Test {
 protected:
  /// `run` on the room, with this script.
  [[nodiscard]] Arguments play(std::string_view script, const Arguments& more = {}) const {
    Arguments arguments = {"run", map, "--inputs", scratch.write("in.jsonl", script)};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  /// In the shell's command, $1 is the program and $2 the scratch folder.
  [[nodiscard]] Finished shell(const std::string& command) const {
    return run_program({"bash", "-c", command, "bash", GENTITY_PROGRAM, scratch.path()});
  }

  ScratchFolder scratch;
  std::string map = scratch.write("room.map", room_source());
};

TEST_F(Program, PlaysTheManualsScriptToAWin) {
  const std::string manual = read_file(source_file("docs/scripts.md"));
  const std::size_t begin = manual.find("game_manager");
  const std::string script = scratch.write("quick.script", manual.substr(begin, manual.find("```", begin) - begin));
  EXPECT_THAT(run_gentity({"run", "--script", script, "--seconds", "2"}).out,
              ContainsRegex("announces \"The Allies need not.*round ends.*Winner    allies, at 1.05 s \\(script\\)"));
  EXPECT_EQ(json_of({"run", "--script", script, "--seconds", "2"})["winner"], "allies");
  EXPECT_FALSE(json_of({"run", "--script", script, "--seconds", "1"}).contains("winner"));
  expect_refusal({"run", map, "--script", script}, "only W:ET runs scripts");
  expect_refusal({"run", "--script", scratch.file("absent.script")}, "absent.script");
}

TEST_F(Program, TellsTheBuiltInLevelsStory) {
  const Finished run = run_gentity({"run"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(
      run.out,
      ContainsRegex("is built.*is armed.*fires allied_grenade.*bounces.*comes to rest.*explodes.*"
                    "takes [0-9]+ damage.*air strike: accepted.*air strike: called.*is used by trigger.*Aborting.*"
                    "blown the depot gate.*the round ends: won by allies.*Hash"));
  EXPECT_THAT(run.out, Not(ContainsRegex("tempEntity|think")));
  EXPECT_LT(count_of(run.out, "\n"), 120);
}

TEST_F(Program, TheTimelineTellsALongTouchOnceAndShowsRepliesAsText) {
  const Finished run = run_gentity(play(R"({"t":1000,"name":"Zoë","place":[256,0,25]}
    {"t":9000,"command":"kil\u001b[2J"})"));
  EXPECT_THAT(run.out, ContainsRegex(R"(1\.000  func_door [0-9]+ 'gate' +is used by trigger_multiple)"));
  EXPECT_EQ(count_of(run.out, "is touched by player 0"), 1);
  EXPECT_EQ(count_of(run.out, "is used by"), 1);
  EXPECT_THAT(run.out, ContainsRegex(R"('Zoë' +is told "unknown command kil)"));
  EXPECT_THAT(run.out, Not(HasSubstr("\x1b")));
}

TEST_F(Program, TheTimelineOfAHugeRunIsShort) {
  std::string script = "{\"t\":0,\"place\":[-1000,0,25]}\n";
  for (int i = 0; i < 4000; ++i) {
    script += fmt::format(R"({{"t":{},"fire":{{"missile":"rocket","from":[1000,0,64],"dir":[0,0,-1]}}}})"
                          "\n",
                          i / 20 * 50);
  }
  const Finished run = run_gentity(play(script));
  EXPECT_THAT(run.out, HasSubstr("and 17 more like it"));
  EXPECT_THAT(run.out, HasSubstr("more events are left out"));
  EXPECT_LT(count_of(run.out, "\n"), 300);
}

TEST_F(Program, JsonHasEveryKey) {
  const Json result = json_of(play(R"({"add_entity":{"classname":"func_dor"}})", {"--seconds", "2"}));
  EXPECT_EQ(result.at("map"), "room");
  EXPECT_EQ(result.at("game"), "arena");
  EXPECT_TRUE(result.at("edition").is_null());
  EXPECT_EQ(result.at("frames"), 40);
  EXPECT_THAT(result.at("hash").get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_GE(result.at("entities"), 3);
  EXPECT_GE(result.at("peak_entities"), result.at("entities"));
  EXPECT_EQ(result.at("unknown_classes"), Json({{"func_dor", 1}}));
  EXPECT_EQ(result.at("classes").size(), 5U);
  EXPECT_EQ(result.at("classes").at("func_door"), 1);
  EXPECT_EQ(result.at("warnings"), 1);
  EXPECT_TRUE(result.at("mean_us").is_number());
  EXPECT_TRUE(result.at("p99_us").is_number());
}

TEST_F(Program, TheEditionIsLegacyButForTheBuiltInLevelAndTravelsWithRecordingsAndSaves) {
  const std::string yard = source_file("assets/demo.map");
  EXPECT_EQ(json_of({"run", "--seconds", "1"}).at("edition"), "2.60");
  EXPECT_EQ(json_of({"run", "--seconds", "1", "--edition", "Legacy"}).at("edition"), "legacy");
  EXPECT_EQ(json_of({"run", yard, "--seconds", "1"}).at("edition"), "legacy");
  for (const std::string edition : {"2.60", "legacy"}) {
    const std::string recording = scratch.file("a.rec");
    const std::string save = scratch.file("a.sav");
    json_of({"run", yard, "--seconds", "1", "--edition", edition, "--record", recording, "--save", save});
    EXPECT_EQ(json_of({"replay", recording}).at("edition"), edition);
    EXPECT_EQ(json_of({"why", recording, "--id", "1"}).at("edition"), edition);
    EXPECT_EQ(json_of({"run", "--resume", save, "--seconds", "1"}).at("edition"), edition);
    expect_refusal({"run", "--resume", save, "--edition", edition}, "--edition cannot go with --resume");
  }
  expect_refusal({"run", "--edition", "2.6"}, "--edition needs legacy or 2.60");
}

TEST_F(Program, ClosedStandardStreamsHarmNoFile) {
  scratch.write("warns.script", "game_manager\n{\nspawn\n{\nwait 50\nalertentity nobody\n}\n}\n");
  for (const std::string closed : {"2>&-", ">&-", "<&- >&- 2>&-"}) {
    const Finished run =
        shell(R"(cd "$2" && "$1" run --script warns.script --seconds 2 --record c.rec --events c.jsonl )" + closed);
    EXPECT_EQ(run.status, 0) << closed;
    EXPECT_EQ(json_of({"replay", scratch.file("c.rec")}).at("status"), "verified") << closed;
    EXPECT_GT(parse_lines(scratch.read("c.jsonl")).size(), 1U);
  }
}

TEST_F(Program, APlayersNameStaysText) {
  const std::string recording = scratch.file("a.rec");
  const Finished run = run_gentity(play(R"({"t":500,"name":"a\u009b2J\u202eb\u00e9"})", {"--record", recording}));
  for (const std::string& text : {run.out, run_gentity({"why", recording, "--kind", "join"}).out}) {
    EXPECT_THAT(text, HasSubstr(R"('a\u009b2J\u202ebé')"));
  }
}

TEST_F(Program, ADemoNamesTheFirstSoundThatItLeavesOut) {
  std::string script;
  for (int i = 0; i < 300; ++i) {
    script += fmt::format(R"({{"add_entity":{{"classname":"target_speaker","noise":"noise_{:03}.wav"}}}})", i) + '\n';
  }
  const Finished run = run_gentity(play(script + R"({"t":100})", {"--demo", scratch.file("a.dm_71")}));
  EXPECT_THAT(run.err, ContainsRegex("a.dm_71: warning: the sound .?noise_[0-9]+.wav.? is left out"));
  EXPECT_EQ(count_of(run.err, "left out"), 1);
}

TEST_F(Program, WarningsGoToStandardError) {
  const Finished run = run_gentity({"run", map, "--quiet", "--set", "g_gravty=1"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("did you mean g_gravity"));
  EXPECT_THAT(run.out, testing::StartsWith("Played    60 s in 1,200 frames"));
}

TEST_F(Program, OptionsOverrideTheScript) {
  const std::string frames = scratch.file("frames.jsonl.gz");
  json_of(play(R"({"settings":{"seconds":9,"frame_ms":100,"seed":2,"cvars":{"g_speed":1,"g_gravity":2}}})",
               {"--seconds", "0.5", "--frame-ms", "025", "--cmd-ms=5", "--seed", "3", "--set", "g_speed=4", "--frames",
                frames}));
  const std::vector<Json> lines = parse_lines(read_file(frames));
  EXPECT_EQ(lines.size(), 22U);
  EXPECT_EQ(lines.at(0).at("cmd_ms"), 5);
  EXPECT_EQ(lines.at(0).at("seed"), 3);
  EXPECT_EQ(lines.at(0).at("cvars"), Json({{"g_speed", 4}, {"g_gravity", 2}}));
}

TEST_F(Program, RepeatedOptionsDoNotSwallowTheMap) {
  EXPECT_EQ(json_of({"run", "--set", "g_speed=1", "--data", scratch.path(), map}).at("map"), "room");
}

TEST_F(Program, TheCapOnEntitiesHolds) {
  const int usual = json_of({"run"}).at("peak_entities");
  EXPECT_EQ(json_of({"run", "--max-entities", std::to_string(usual - 3)}).at("peak_entities"), usual - 3);
}

TEST_F(Program, TheSameCallWritesTheSameBytesAndObserversChangeNothing) {
  const auto observed = [&](const std::string& name) {
    return json_of({"run", "--frames", scratch.file(name + ".frames"), "--events", scratch.file(name + ".events")})
        .at("hash");
  };
  const Json hash = json_of({"run"}).at("hash");
  EXPECT_EQ(observed("a"), hash);
  EXPECT_EQ(observed("b"), hash);
  EXPECT_EQ(json_of({"run", "--no-sleep"}).at("hash"), hash);
  EXPECT_NE(json_of({"run", "--seed", "2"}).at("hash"), hash);
  EXPECT_TRUE(scratch.read("a.frames") == scratch.read("b.frames"));
  EXPECT_TRUE(scratch.read("a.events") == scratch.read("b.events"));
  EXPECT_THAT(scratch.read("a.events"), HasSubstr(R"("kind":"explode")"));
}

TEST_F(Program, ARecordingOnStandardOutputIsAloneThereWithOneLineForEachTime) {
  const Finished run = run_gentity({"run", "--seconds", "0.3", "--frames", "-"});
  std::vector<int> times;
  for (const Json& line : parse_lines(run.out)) times.push_back(line.value("t", -1));
  EXPECT_THAT(times, testing::ElementsAre(-1, 0, 100, 200, 300));
  EXPECT_THAT(run.err, HasSubstr("Hash"));
}

TEST_F(Program, WarnsOfAnEmptyInputScriptOrMod) {
  const Finished run = run_gentity(play("", {"--mod", scratch.write("mod.lua", "")}));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("in.jsonl: warning: the file is empty"));
  EXPECT_THAT(run.err, HasSubstr("mod.lua: warning: the file is empty"));
}

TEST_F(Program, RefusesUnusableMaps) {
  using std::string_literals::operator""s;
  expect_refusal({"run", scratch.write("cut.bsp", "IBSP\x2E\0\0\0\x90\0\0\0"s)}, "cut.bsp: is cut short");
  expect_refusal({"run", scratch.write("hl2.bsp", "VBSP\x14\0\0\0"s + std::string(2000, '\0'))}, "Source");
  expect_refusal({"run", scratch.write("notes.pk3", "These are my notes.\n")}, "notes.pk3: is not a");
  expect_refusal({"run", scratch.file("none.bsp")}, "none.bsp");
  scratch.write("maps/courtyard.map", room_source());
  expect_refusal({"run", "cortyard", "--data", scratch.path()}, "did you mean courtyard");
}

TEST_F(Program, RefusesUnusableCalls) {
  expect_refusal({}, "Usage:");
  expect_refusal({"rnu"}, "unknown command 'rnu'; did you mean run?");
  expect_refusal({"run", "--second", "1"}, "unknown option '--second'; did you mean --seconds");
  expect_refusal({"run", map, "again"}, "unexpected argument 'again'");
  expect_refusal({"run", "--seconds"}, "--seconds");
  expect_refusal({"run", "--seconds", "nan"}, "--seconds needs a number from 0 to 86400, not 'nan'");
  expect_refusal({"run", "--frame-ms", "0"}, "--frame-ms needs a whole number from 1 to 200");
  expect_refusal({"run", "--max-entities", "-1"}, "--max-entities needs a whole number");
  expect_refusal({"run", "--game", "doom"}, "--game needs arena or et");
  expect_refusal({"run", "--set", "g_gravity"}, "--set needs NAME=VALUE");
  expect_refusal({"run", "--set", "g_gravity=low"}, "g_gravity needs a number");
  expect_refusal({"run", "--warmup", "100"}, "leaves no frame to time");
  expect_refusal({"run", "--inputs", scratch.file("none.jsonl")}, "none.jsonl: cannot be read");
  expect_refusal({"run", "--frames", scratch.file("no/folder")}, "no/folder: cannot be written");
  expect_refusal({"run", "--frames", "-", "--events", "-"}, "cannot both");
  expect_refusal({"run", "--hash-every", "1"}, "--hash-every needs --record");
  expect_refusal({"run", "--demo-client", "1"}, "--demo-client needs --demo");
  for (const char* command : {"run", "view", "serve"}) {
    expect_refusal({command, "--record", "-"}, "--record needs the name of a file");
  }
  expect_refusal({"trace", map}, "--queries is required");
  expect_refusal({"trace", map, "--querys", "q"}, "did you mean --queries");
}

TEST_F(Program, AFailedRunLeavesFilesAsTheyWere) {
  const std::string earlier = R"({"format":"peer-record-1"})";
  const std::string old = scratch.write("old", earlier);
  expect_refusal(play(R"({"t":900,"give":{"spoon":1}})", {"--json", "--frames", old, "--events", scratch.file("new")}),
                 "in.jsonl:1: unknown weapon");
  expect_refusal(play("{}", {"--frames", scratch.file("./in.jsonl")}), "would be overwritten");
  expect_refusal(play("{}", {"--events", map}), "would be overwritten");
  expect_refusal(play("{}", {"--frames", old, "--events", old}), "would be overwritten");
  EXPECT_EQ(scratch.read("old"), earlier);
  EXPECT_THAT(files_in(scratch), testing::ElementsAre("in.jsonl", "old", "room.map"));
}

TEST_F(Program, ATerminatedRunLeavesNoFile) {
  // The recording is far larger than a pipe, so the run is under way after the first byte and cannot end.
  const Finished run = shell(R"(exec 3< <(exec "$1" run --seconds 86400 --frames - --events "$2/events")
    program=$!; read -r -n 1 <&3; kill $program; cat <&3 >/dev/null; wait $program)");
  EXPECT_EQ(run.status, 128 + SIGTERM);
  EXPECT_THAT(files_in(scratch), testing::ElementsAre("room.map"));
}

TEST_F(Program, AClosedPipeIsNoFailureButAFullDiskIs) {
  const std::string closed = "exec > >(:); wait $!; ";
  for (const char* options : {"", "--frames -", "--events -", R"(--events "$2/events")"}) {
    const Finished run = shell(closed + R"("$1" run )" + options);
    EXPECT_EQ(run.status, 0) << options;
    EXPECT_THAT(run.err, Not(HasSubstr("error"))) << options;
  }
  EXPECT_THAT(scratch.read("events"), HasSubstr("Aborting"));

  const Finished full = shell(R"("$1" run >/dev/full)");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("standard output: cannot be written"));
}

TEST_F(Program, PrintsItsVersionHelpAndMaps) {
  EXPECT_THAT(run_gentity({"--version"}).out, testing::MatchesRegex("gentity [0-9.]+\n"));
  const Finished help = run_gentity({"run", "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("--frame-ms"));
  scratch.write("maps/Courtyard.map", room_source());
  EXPECT_THAT(run_gentity({"maps", "--data", scratch.path()}).out, HasSubstr("courtyard"));
  EXPECT_THAT(json_of({"maps", "--data", scratch.path()}).at("maps").dump(), HasSubstr("courtyard"));
}

TEST_F(Program, TraceAnswersQueries) {
  const std::string queries = scratch.write("q.tsv", "down 0 0 100 0 0 -100 0 0 0 0 0 0 1\n");
  const Finished run = run_gentity({"trace", map, "--queries", queries});
  EXPECT_THAT(run.out, HasSubstr("\t0.499375\t"));
  EXPECT_THAT(run.err, HasSubstr("room: 1 query"));
  EXPECT_GT(json_of({"trace", map, "--queries", queries, "--out", scratch.file("a.tsv")}).at("ns"), 0);
  EXPECT_EQ(scratch.read("a.tsv"), run.out);
  expect_refusal({"trace", map, "--queries", scratch.write("bad.tsv", "\ndown 0 0\n")}, "bad.tsv:2: ");
}

TEST_F(Program, TraceAgreesWithTheStockEngine) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  const std::string stock = reference_file("data/reference/traces/oa_dm1.tsv.gz");
  json_of({"trace", "oa_dm1", "--queries", stock, "--out", scratch.file("ours.tsv"), "--passes", "1"});
  EXPECT_GE(compare_trace_tables(read_file(stock), scratch.read("ours.tsv")).traces, required_trace_agreement);
}

void ring(Level& level, Entity self) { level.log("bell_rings", self, "ding"); }
void hang_bell(Level& level, Entity self) { level.think(self, 2s); }

TEST_F(Program, AUsersOwnMainGetsItsClassesIntoTheLevel) {
  const Arguments arguments = play(R"({"add_entity":{"classname":"misc_bell"}})", {"--seconds", "3"});
  std::vector<const char*> argv = {"mine"};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  const Mod bells = [](Registry& registry) { registry.add({.name = "misc_bell", .spawn = hang_bell, .think = ring}); };

  testing::internal::CaptureStdout();
  const int status = run_command_line(static_cast<int>(argv.size()), argv.data(), {bells});
  EXPECT_THAT(testing::internal::GetCapturedStdout(), ContainsRegex("2.000  misc_bell [0-9]+ +bell rings: ding"));
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace gentity::test
