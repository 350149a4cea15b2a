// `run --record`, `--save` and `--resume`, `replay` and `why` as a user calls them; and the samples of every version.
#include <fmt/core.h>

#include "replay/recordings.hpp"

namespace gentity::test {
namespace {

namespace fs = std::filesystem;

using replay::Recording;
using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string output_of(const Arguments& arguments) {
  const Finished run = run_gentity(arguments);
  EXPECT_EQ(run.status, 0) << run.err;
  return run.out;
}

/// A member of the command's JSON, as text.
std::string member_of(Arguments arguments, const std::string& name) {
  arguments.emplace_back("--json");
  const std::string json = output_of(arguments);
  const std::size_t start = json.find('"' + name + "\":");
  if (start == std::string::npos) throw std::runtime_error("no " + name + " in " + json);
  return json.substr(start, json.find_first_of(",}", start) - start);
}

fs::path sample(const std::string& name) { return source_file("tests/replay/samples/" + name); }

class Commands : public testing::Test {
 protected:
  /// In the shell's command, $1 is the program and $2 the recording.
  [[nodiscard]] Finished shell(const std::string& command) const {
    return run_program(
        {"bash", "-c", command, "bash", fs::canonical("/proc/self/exe").replace_filename("gentity"), path});
  }

  ScratchFolder scratch;
  std::string path = scratch.file("game.rec");
};

TEST_F(Commands, ReplayAgreesWithRunFromTheStartAndFromASave) {
  const std::string hash = member_of({"run", "--record", path, "--events", scratch.file("run.jsonl")}, "hash");
  EXPECT_EQ(hash, member_of({"run"}, "hash")) << "recording changes nothing";
  EXPECT_EQ(member_of({"replay", path, "--events", scratch.file("replay.jsonl")}, "hash"), hash);
  EXPECT_EQ(scratch.read("replay.jsonl"), scratch.read("run.jsonl"));
  EXPECT_EQ(member_of({"replay", path}, "frames"), member_of({"run"}, "frames"));
  EXPECT_EQ(member_of({"replay", path, "--from", "32"}, "hash"), hash);
  EXPECT_THAT(output_of({"replay", path, "--from", "32"}), AllOf(HasSubstr("280 frames"), HasSubstr("Verified")));
  EXPECT_THAT(shell(R"(gzip <"$2" | "$1" replay -)").out, HasSubstr("Verified"));
  expect_refusal({"replay", path, "--from", "99"}, "ends at 44 s");
}

TEST_F(Commands, ASavedLevelGoesOnToTheSameEnd) {
  const std::string hash = member_of({"run", "--record", path}, "hash");
  const std::string earlier = scratch.file("earlier.sav");
  const std::string save = scratch.file("level.sav");
  output_of({"run", "--seconds", "10", "--save", earlier});
  output_of({"run", "--resume", earlier, "--seconds", "7.35", "--save", save});
  EXPECT_EQ(member_of({"run", "--resume", save, "--record", scratch.file("rest.rec")}, "hash"), hash);
  EXPECT_EQ(member_of({"replay", scratch.file("rest.rec")}, "hash"), hash);
  EXPECT_THAT(output_of({"why", scratch.file("rest.rec"), "--text", "blown"}), HasSubstr("before the recording began"));

  EXPECT_EQ(member_of({"run", "--resume", path, "--from", "23.1"}, "hash"), hash);
  output_of({"replay", path, "--to", "12", "--save", save});
  EXPECT_EQ(member_of({"run", "--resume", save}, "hash"), hash);
  EXPECT_NE(member_of({"run", "--resume", save, "--set", "g_gravity=100"}, "hash"), hash);

  expect_refusal({"run", "--resume", scratch.file("new\nline")}, "new\\x0aline: cannot be read");
  expect_refusal({"run", "--resume", save, "--seed", "2"}, "--seed cannot go with --resume");
  expect_refusal({"run", "--resume", path, "--from", "99"}, "ends at 44 s, before --from");
  expect_refusal({"run", "--resume", save, "--seconds", "2", "--warmup", "3"}, "leaves no frame to time");
  expect_refusal({"run", "--resume", path, "--record", path}, "is named twice");
  const std::string bytes = read_file(save);
  expect_refusal({"run", "--resume", scratch.write("cut.sav", bytes.substr(0, bytes.size() - 70))},
                 "cut.sav: is cut short");
}

TEST_F(Commands, ARecordingNeedsNothingButItsMap) {
  const std::string source = read_file(sample("yard.map"));
  const std::string map = scratch.write("one/maps/yard.map", source);
  const Arguments others{scratch.write("a.script", read_file(sample("yard.script"))),
                         scratch.write("bell.lua", read_file(sample("bell.lua"))),
                         scratch.write("in.jsonl", R"({"add_entity":{"classname":"sample_bell"}})")};
  const std::string hash = member_of({"run", map, "--script", others[0], "--mod", others[1], "--inputs", others[2],
                                      "--seconds", "3", "--seed", "5", "--set", "g_speed=200", "--record", path},
                                     "hash");
  for (const std::string& file : others) fs::remove(file);
  EXPECT_EQ(member_of({"replay", path}, "hash"), hash);

  fs::rename(scratch.file("one"), scratch.file("two"));
  expect_refusal({"replay", path}, "game.rec: needs the map");
  EXPECT_EQ(member_of({"replay", path, "--data", scratch.file("two")}, "hash"), hash);
  EXPECT_EQ(member_of({"replay", path, "--map", scratch.file("two/maps/yard.map")}, "hash"), hash);
  EXPECT_THAT(output_of({"why", path, "--entity", "sample_bell"}), HasSubstr("the map is loaded"));

  expect_refusal({"replay", path, "--map", scratch.write("other.map", source + "\n")}, "was made on the map yard");
  scratch.write("yard.map", source + "{\n\"classname\" \"light\"\n}\n");
  expect_refusal({"replay", path}, "another version of the map yard");
  scratch.write("yard.map", source);
  EXPECT_EQ(member_of({"replay", path}, "hash"), hash);
}

TEST_F(Commands, ReplayReportsADifferenceButNotAnotherVersion) {
  record_demo(path, 12s);
  const auto rename_a_player = [](replay::Chunk& chunk) {
    if (chunk.kind != replay::ChunkKind::block || chunk.end.time != 2s) return;
    std::string bytes = replay::unpack(chunk.packed, chunk.size);
    bytes.replace(bytes.find("Anton"), 5, "Bruno");
    chunk = replay::pack(chunk.kind, chunk.end, bytes);
  };
  const std::string differing = scratch.write("differs.rec", rewritten(path, rename_a_player));
  const Finished run = run_gentity({"replay", differing});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, ContainsRegex("Frame [0-9]+ differs, at 1.05 s"));

  const std::string older = scratch.write(
      "older.rec", with_heading(differing, [](replay::RecordingHeader& header) { header.simulation = 0; }));
  const Finished unverified = run_gentity({"replay", older});
  EXPECT_EQ(unverified.status, 3);
  EXPECT_THAT(unverified.out, AllOf(HasSubstr("cannot be verified"), HasSubstr("the save at 10 s")));
  EXPECT_THAT(output_of({"why", older, "--kind", "armed"}), HasSubstr("is armed"));
  EXPECT_THAT(output_of({"run", "--resume", older, "--seconds", "1", "-q"}), HasSubstr("11 s in 20 frames"));
}

TEST_F(Commands, NoRecordingOrSaveHoldsAnAbsolutePathAndEachFindsItsMapAfterAMove) {
  const std::string map = scratch.write("alice/maps/yard.map", read_file(source_file("assets/demo.map")));
  const std::string script = scratch.write("alice/own.script", "game_manager\n{\nspawn\n{\nalertentity nobody\n}\n}\n");
  const std::string mod = scratch.write("alice/mod.lua", "print('loaded')");
  const std::string test = scratch.write("alice/tests/t.lua", "test('a', function() expect(false) end)");
  const Arguments files{"--script", script, "--mod", mod, "--data", scratch.file("alice")};
  const auto call = [&](Arguments arguments) {
    arguments.insert(arguments.end(), files.begin(), files.end());
    return run_gentity(arguments).status;
  };
  EXPECT_EQ(call({"test", test, "--map", map, "--recordings", scratch.file("out")}), 1);
  EXPECT_EQ(
      call({"run", map, "--seconds=1", "--record", scratch.file("out/a.rec"), "--save", scratch.file("out/a.sav")}), 0);
  fs::create_directories(scratch.file("else/where"));
  output_of({"replay", scratch.file("out/a.rec"), "--save", scratch.file("out/b.sav")});
  Recording::open(scratch.file("out/a.rec")).write(scratch.file("out/b.rec"));
  for (const std::string name : {"t.a.rec", "a.rec", "a.sav", "b.sav", "b.rec"}) {
    const std::string file = scratch.file("out/" + name);
    rewritten(file, [&](const replay::Chunk& chunk) {
      EXPECT_EQ(replay::unpack(chunk.packed, chunk.size).find(scratch.path()), std::string::npos) << name;
    });
    EXPECT_THAT(Recording::open(file).header().map.paths, ElementsAre("../alice/maps/yard.map"));
    EXPECT_THAT(output_of({"replay", file}), HasSubstr("Verified"));
    fs::rename(file, scratch.file("else/where/" + name));
    EXPECT_THAT(output_of({"replay", scratch.file("else/where/" + name)}), HasSubstr("Verified"));
  }
}

TEST_F(Commands, AKilledRunLeavesARecordingThatVerifies) {
  scratch.write("game.rec", "gentityR, earlier");
  std::ignore = shell(R"sh("$1" run --seconds 86400 -q --record "$2" &
            until [ "$(stat -c %s "$2")" -gt 40000 ] || ! kill -0 $!; do sleep 0.01; done 2>/dev/null; kill -9 $!; wait)sh");
  EXPECT_THAT(output_of({"replay", path, "--to", "20"}), AllOf(HasSubstr("cut off"), HasSubstr("Verified")));
  EXPECT_EQ(scratch.read("game.rec.earlier"), "gentityR, earlier");
}

TEST_F(Commands, AFailedRunLeavesAnEarlierFileAsItWas) {
  scratch.write("game.rec", "gentityR, earlier");
  const ScratchFolder inputs;
  expect_refusal({"run", "no_such_map", "--record", path}, "no such map");
  expect_refusal(
      {"run", "-q", "--record", path, "--inputs", inputs.write("in.jsonl", R"({"t":3000,"give":{"spoon":1}})")},
      "in.jsonl:1");
  EXPECT_THAT(files_in(scratch), ElementsAre("game.rec"));

  // A limit on the size of files stands for a disk that fills up.
  const Finished full = shell(R"(trap '' XFSZ; ulimit -f 20; "$1" run -q --record "$2")");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("game.rec: cannot be written"));
  EXPECT_EQ(scratch.read("game.rec"), "gentityR, earlier");
  EXPECT_THAT(output_of({"replay", path + ".partial"}), HasSubstr("Verified"));
}

TEST_F(Commands, WhyTellsTheSameOfARunAndOfItsRecording) {
  output_of({"run", "--record", path});
  const std::string ending = output_of({"why"});
  EXPECT_EQ(output_of({"why", path}), ending);
  EXPECT_THAT(ending, AllOf(HasSubstr("input: client 0"), HasSubstr("demo.script:21: wm_endround"),
                            HasSubstr("the round ends")));

  EXPECT_THAT(output_of({"why", path, "--text", "BLOWN", "--kind", "announce"}), HasSubstr("is armed by player 1"));
  EXPECT_THAT(output_of({"why", path, "--entity", "anton", "--kind", "pain", "--first"}), HasSubstr("'Charlie'"));
  EXPECT_THAT(output_of({"why", path, "--kind", "announce", "--at", "5"}), HasSubstr("built the gun nest"));
  EXPECT_THAT(output_of({"why", path, "--list", "--kind", "join"}), AllOf(HasSubstr("'Dog'"), Not(HasSubstr("input"))));
  EXPECT_THAT(output_of({"why", path, "--json"}), ContainsRegex(R"("line":21,[^}]*"file":"demo.script")"));
  EXPECT_EQ(member_of({"why", path, "--id", "1"}, "root"), R"("root":"map")");

  expect_refusal({"why", path, "--kind", "explod"}, "did you mean explode");
  expect_refusal({"why", path, "--id", "999999"}, "there is no event 999999");
  expect_refusal({"why", path, "--seconds", "3"}, "has been played already");
  expect_refusal({"why", "--seconds", "3"}, "the round does not end");
}

TEST(Samples, OfThisSimulationVersionStillVerify) {
  for (const char* name : {"round.{}.rec", "fight.{}.rec", "round.{}.sav"}) {
    const fs::path file = sample(fmt::format(fmt::runtime(name), simulation_version));
    ASSERT_TRUE(fs::exists(file)) << "a new simulation version needs its samples: run tools/make-samples";
    const replay::Playback playback = replayed(Recording::open(file));
    EXPECT_FALSE(playback.difference())
        << file << " differs from frame " << playback.difference()->frame << ", and so would users' recordings. "
        << "Raise simulation_version in src/engine/level/version.hpp, build, and run tools/make-samples.";
  }
}

/// Every save restores and plays on, and the event log leads from the round's end back to an input.
void expect_to_open(const fs::path& file) {
  SCOPED_TRACE(file);
  const Recording recording = Recording::open(file);
  EXPECT_THAT(recording.header().map.paths, ElementsAre("yard.map"));
  replay::Playback playback(recording);
  for (const replay::RecordingPosition& save : recording.saves()) {
    playback.seek(save.frame);
    EXPECT_EQ(playback.level().now(), save.time);
    playback.step();
  }
  EXPECT_TRUE(playback.level().player(1));
  if (file.extension() == ".sav") {
    EXPECT_THAT(output_of({"run", "--resume", file, "--inputs", sample("round.jsonl")}),
                HasSubstr("blown the depot gate"));
    return;
  }
  EXPECT_EQ(run_gentity({"replay", file}).status, recording.verifiable() ? 0 : 3);
  EXPECT_THAT(output_of({"why", file}), AllOf(HasSubstr("input: client 0"), HasSubstr("the round ends")));
}

TEST(Samples, OfEveryVersionOpen) {
  for (int version = 1; version <= simulation_version; ++version) {
    for (const char* name : {"round.{}.rec", "fight.{}.rec", "round.{}.sav"}) {
      expect_to_open(sample(fmt::format(fmt::runtime(name), version)));
    }
  }
}

TEST(Samples, OfFormat1GetTheirScriptLinesFromTheirTexts) {
  const ScratchFolder scratch;
  const Recording old = Recording::open(sample("round.1.rec"));
  // A copy has the present format's preamble, and the old file's blocks.
  old.write(scratch.file("copy.rec"));
  for (const Recording& recording : {old, Recording::open(scratch.file("copy.rec"))}) {
    std::map<int, std::string> actions;
    recording.for_each_event([&](const replay::RecordedEvent& event) {
      if (event.kind == "action") actions[event.line] = event.text;
      return true;
    });
    EXPECT_EQ(actions[8], "wm_set_round_timelimit 5");
    EXPECT_EQ(actions[21], "wm_endround");
    EXPECT_FALSE(actions.contains(0));
  }
  EXPECT_THAT(output_of({"why", sample("round.1.rec"), "--text", "line 21: wm_end", "--json"}),
              HasSubstr(R"("text":"line 21: wm_endround","line":21,)"));
}

}  // namespace
}  // namespace gentity::test
