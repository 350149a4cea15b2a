// Recording, reading, seeking and branching, and the chain of causes, through the library.
#include "replay/recordings.hpp"

#include <random>
#include <utility>

#include "app/event_lines.hpp"
#include "engine/level/map_data.hpp"
#include "replay/causes.hpp"
#include "replay/frame_block.hpp"
#include "support/et/walkthrough.hpp"
#include "support/map_text.hpp"

namespace gentity::test {
namespace {

using namespace replay;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

std::string events_of(const Recording& recording) {
  std::string lines;
  recording.for_each_event([&](const RecordedEvent& event) {
    append_event_line(lines, event.view());
    return true;
  });
  return lines;
}

std::uint64_t last_of(const Recording& recording, std::string_view kind, std::string_view text = {}) {
  std::uint64_t id = 0;
  recording.for_each_event([&](const RecordedEvent& event) {
    if (event.kind == kind && event.text.find(text) != std::string::npos) id = event.id;
    return true;
  });
  return id;
}

std::vector<std::string> kinds_of(const CauseChain& chain) {
  std::vector<std::string> kinds;
  kinds.reserve(chain.causes.size());
  for (const Cause& cause : chain.causes) kinds.push_back(cause.event.kind);
  return kinds;
}

void play(Playback& playback, int frames) {
  for (Level& level = playback.take_over(); frames > 0; --frames) {
    level.frame();
    playback.end_frame();
  }
}

class Recordings : public testing::Test {
 protected:
  ScratchFolder scratch;
  std::string path = scratch.file("game.rec");
};

TEST_F(Recordings, ReplayToTheSameHashWithTheSameEvents) {
  std::string lines;
  const auto hashes =
      record_demo(path, 44s, {}, {.event_log = [&](const LogEvent& event) { append_event_line(lines, event); }});
  const Recording recording = Recording::open(path);
  EXPECT_EQ(events_of(recording), lines);
  EXPECT_EQ(recording.last().frame + 1, std::ssize(hashes));
  EXPECT_EQ(recording.final_hash(), hashes.back());
  EXPECT_EQ(recording.saves().size(), 9);
  EXPECT_EQ(recording.memory(), 0);

  const Playback playback = replayed(recording, {.sleep = false});
  EXPECT_FALSE(playback.difference());
  EXPECT_EQ(playback.level().hash(), hashes.back());
}

TEST_F(Recordings, SeekToAnyFrameInAnyOrderAndNumberEventsAsRecorded) {
  const auto hashes = record_demo(path, 22s);
  const Recording recording = Recording::open(path);
  std::string heard;
  Playback playback(recording, {.event_log = [&](const LogEvent& event) { append_event_line(heard, event); }});
  std::mt19937 chance(1);
  for (int round = 0; round < 25; ++round) {
    const auto frame = static_cast<std::int64_t>(chance() % (hashes.size() - 20));
    playback.seek(frame);
    ASSERT_EQ(playback.level().hash(), hashes.at(frame)) << frame;
    EXPECT_EQ(recording.frame_at(playback.level().now()), playback.level().now() == 0ms ? 0 : frame);

    std::string recorded;
    const auto keep = [&](const RecordedEvent& event) {
      append_event_line(recorded, event.view());
      return true;
    };
    recording.for_each_event(keep, frame + 1, frame + 15);
    for (int step = 0; step < 15; ++step) playback.step();
    ASSERT_EQ(std::exchange(heard, {}), recorded) << frame;
  }
  playback.seek(-5);
  EXPECT_EQ(playback.level().hash(), hashes.front());
  playback.seek(1'000'000);
  EXPECT_EQ(playback.level().hash(), hashes.back());
  EXPECT_FALSE(playback.step());
}

TEST_F(Recordings, ABranchDropsTheFutureAndKeepsCauses) {
  record_demo(path, 44s);
  const std::string before = read_file(path);
  for (const Time time : {20'000ms, 21'350ms, 22'000ms}) {
    Playback playback(Recording::open(path));
    playback.seek(playback.recording().frame_at(time));
    playback.take_over().apply(input::Set{"g_gravity", "300"});
    play(playback, 500);
    const std::uint64_t hash = playback.level().hash();
    EXPECT_EQ(playback.last().time, time + 25s);
    EXPECT_EQ(last_of(playback.recording(), "round_end"), 0) << "nobody escorts the cart any more";
    const CauseChain chain = chain_of_causes(playback.recording(), last_of(playback.recording(), "announce", "blown"));
    EXPECT_THAT(kinds_of(chain), IsSupersetOf({"armed", "explode"}));
    EXPECT_EQ(chain.root, RootCause::input);

    playback.finished_recording().write(scratch.file("branch.rec"));
    const Playback again = replayed(Recording::open(scratch.file("branch.rec")));
    EXPECT_FALSE(again.difference());
    EXPECT_EQ(again.level().hash(), hash);
  }
  EXPECT_EQ(read_file(path), before);
}

TEST(History, KeepsInputsAfterItsLastFrameAndThroughAPause) {
  Playback playback(demo_map(), {});
  play(playback, 30);
  const std::uint64_t before = playback.level().hash();
  playback.take_over().apply(input::Join{});
  playback.take_over().apply(input::Pause{});
  play(playback, 100);
  const std::uint64_t after = playback.level().hash();
  EXPECT_EQ(playback.frame(), 30);
  playback.seek(3);
  playback.seek(30);
  EXPECT_EQ(playback.level().hash(), after);

  playback.take_over().apply(input::Pause{false});
  play(playback, 10);
  playback.seek(30);
  EXPECT_EQ(playback.level().hash(), before);
  EXPECT_FALSE(replayed(playback.recording()).difference());
}

TEST(History, ForgetsItsOldestPartPastItsLimit) {
  constexpr std::size_t limit = 50'000;
  Playback playback(demo_map(), {}, {.save_interval = 1s}, limit);
  play(playback, 1500);
  EXPECT_LT(playback.recording().memory(), limit * 5 / 4);
  EXPECT_GT(playback.first().frame, 0);
  EXPECT_FALSE(playback.recording().event(1));
  EXPECT_FALSE(replayed(playback.finished_recording()).difference());
}

TEST(History, ReplaysAndSeeksAcrossTheReloadOfAMod) {
  const auto counter = [](int step) {
    return LuaMod{"count.lua", fmt::format("mod.on('frame', function() state.n = (state.n or 0) + {} end)", step)};
  };
  Playback playback(demo_map(), {.lua_mods = {counter(1)}});
  play(playback, 50);
  const std::uint64_t early = playback.level().hash();
  playback.take_over().apply(input::LoadMod{counter(7)});
  play(playback, 150);
  const std::uint64_t late = playback.level().hash();
  playback.seek(50);
  EXPECT_EQ(playback.level().hash(), early);
  playback.seek(200);
  EXPECT_EQ(playback.level().hash(), late);
  EXPECT_EQ(replayed(playback.recording()).level().hash(), late);
}

TEST(InputCodec, KeepsEveryKindAndEveryMember) {
  const Command command{123'456'789'000ms, {1, 65'535, 3}, 0x8001, 200, -127, 127, -1};
  const Vec3 point{-0.0F, 2.5F, -3};
  const std::vector<Input> inputs{input::Join{3, "Zo\xEB", Team::blue, "medic", "thompson", true, {{"model", "sarge"}}},
                                  input::Leave{63},
                                  input::Place{1, point, {4, 5, 6}, {7, 8, 9}},
                                  input::Move{5, command},
                                  input::ClientCommand{2, std::string("a\0b", 3)},
                                  input::Give{1, "rocket", -1},
                                  input::Condition{1, 0, std::nullopt, false},
                                  input::Fire{1, "grenade", point, {0, 0, 1}, Vec3{}, 0ms},
                                  input::Set{"g_speed", "400"},
                                  input::Pause{false},
                                  input::UserInfo{4, {{"name", "x"}, {"name", ""}}},
                                  input::ConsoleCommand{"airstrike 1 2 3"},
                                  input::Spawn{{{"classname", "light"}}},
                                  input::Use{{70, 3}, {1, 1}},
                                  input::Damage{{70, 3}, 50, {1, 1}, Means::lava},
                                  input::Remove{{2000, 5}},
                                  input::LoadMod{{"a.lua", "return"}},
                                  input::Answer{"get a.lua best", {"12", ""}, "full"}};
  ASSERT_EQ(inputs.size(), std::variant_size_v<Input>);

  const auto round_trip = [](const std::vector<Input>& given) {
    FrameBlockWriter writer;
    for (const Input& input : given) writer.add(input);
    const Chunk chunk = writer.finish();
    std::vector<Input> taken;
    for (const FrameBlock::Step& step : read_steps(unpack(chunk.packed, chunk.size), {}, chunk.end).steps) {
      taken.push_back(std::get<Input>(step));
    }
    return std::pair(taken, chunk.packed);
  };
  const auto [taken, bytes] = round_trip(inputs);
  for (std::size_t kind = 0; kind < inputs.size(); ++kind) EXPECT_EQ(taken.at(kind).index(), kind);
  EXPECT_EQ(round_trip(taken).second, bytes);
  EXPECT_TRUE(std::signbit(std::get<input::Place>(taken[2]).origin.x));
  EXPECT_EQ(std::get<input::Move>(taken[3]).command.time, command.time);
  EXPECT_EQ(std::get<input::Move>(taken[3]).command.angles, command.angles);
  EXPECT_EQ(std::get<input::Move>(taken[3]).command.forward, command.forward);
  EXPECT_EQ(std::get<input::Condition>(taken[6]).health, 0);
  EXPECT_EQ(std::get<input::Condition>(taken[6]).armor, std::nullopt);
  EXPECT_EQ(std::get<input::Fire>(taken[7]).velocity, Vec3{});
  EXPECT_FALSE(std::get<input::Pause>(taken[9]).paused);
}

TEST(FrameBlock, KeepsAnEventsScriptLineApartFromItsText) {
  FrameBlockWriter writer;
  writer.add({.kind = "action", .text = "wait 500", .line = 300}, "");
  writer.add({.kind = "warning", .origin = Vec3{1, 2, 3}, .text = "line 7: a mod's own words"}, "");
  const Chunk chunk = writer.finish();
  const std::vector<RecordedEvent> events = read_events(unpack(chunk.packed, chunk.size), {}, chunk.end);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[0].line, 300);
  EXPECT_EQ(events[0].text, "wait 500");
  EXPECT_EQ(events[1].line, 0);
  EXPECT_EQ(events[1].text, "line 7: a mod's own words");
}

TEST(MapIdentity, RebuildsAnyEditsOfTheEntities) {
  const std::string source = MapText().add("light", {{"a", "1"}, {"b", "2"}, {"a", "3"}, {"c", "4"}}).text();
  const Map plain = Map::from_source(source, "edited.map");
  std::mt19937 chance(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<EntityEdit> edits(1 + chance() % 3);
    for (EntityEdit& edit : edits) {
      if (chance() % 4 != 0) edit.index = 2;
      for (auto left = chance() % 4; left > 0; --left) {
        edit.keys.emplace_back(std::string(1, static_cast<char>('a' + chance() % 4)),
                               chance() % 2 == 0 ? std::optional(std::to_string(chance() % 5)) : std::nullopt);
      }
    }
    const Map edited = plain.edited(edits);
    ASSERT_EQ(locate(identify(edited, {.source = source}, {}), {}, {}).map.data().hash, edited.data().hash) << round;
  }
}

// A mod in C++ is not in the recording, so one that behaves otherwise in the replay stands for a bug.
TEST_F(Recordings, NameTheFirstFrameThatDiffers) {
  const auto bomb = [](Think effect) -> std::vector<Mod> {
    return {[effect](Registry& registry) {
      registry.add(
          {.name = "bomb", .spawn = [](Level& level, Entity self) { level.think(self, 650ms); }, .think = effect});
    }};
  };
  const auto difference = [&](int hash_interval, Think effect) {
    Playback playback(demo_map(GameKind::arena), {.mods = bomb([](Level& /*level*/, Entity /*self*/) {})},
                      {.hash_interval = hash_interval});
    playback.take_over().apply(input::Spawn{{{"classname", "bomb"}}});
    play(playback, 40);
    return replayed(playback.recording(), {.mods = bomb(effect)}).difference().value();
  };
  const Think unseen = [](Level& level, Entity self) { level.set_health(self, 5); };
  const Desync exact = difference(1, unseen);
  EXPECT_EQ(exact.time, 650ms);
  EXPECT_EQ(exact.last_equal_frame, exact.frame - 1);

  const Desync by_pulse = difference(30, [](Level& level, Entity /*self*/) { level.random().next(); });
  EXPECT_EQ(by_pulse.frame, exact.frame);
  EXPECT_THAT(by_pulse.what, HasSubstr("random"));

  const Desync by_hash = difference(30, unseen);
  EXPECT_EQ(by_hash.frame, 30);
  EXPECT_EQ(by_hash.last_equal_frame, 0);
}

TEST_F(Recordings, OpenUpToTheLastWholeSecondWhileTheyGrowAndWhereverTheyAreCut) {
  Recorder recorder(path);
  Level level = open_level(demo_map(), recorder.attach({}));
  recorder.begin(level);
  while (level.now() < 7500ms) {
    ASSERT_EQ(Recording::open(path).last().time, level.now() / 1s * 1s);
    level.frame();
    recorder.end_frame();
  }
  const std::string bytes = read_file(path);
  Time reached = -1ms;
  for (std::size_t size = 0; size <= bytes.size(); size += size + 200 < bytes.size() ? 197 : 1) {
    try {
      const Recording cut = Recording::open(scratch.write("cut.rec", bytes.substr(0, size)));
      EXPECT_TRUE(cut.cut_off());
      EXPECT_GE(cut.last().time, std::exchange(reached, cut.last().time));
    } catch (const InputError& error) {
      EXPECT_EQ(reached, -1ms) << size << ": " << error.what();
    }
  }
  EXPECT_EQ(reached, 7s);
  const Playback playback = replayed(Recording::open(scratch.write("zeros.rec", bytes + std::string(5000, '\0'))));
  EXPECT_FALSE(playback.difference());
  EXPECT_EQ(playback.level().now(), 7s);
}

TEST_F(Recordings, AreRefusedByNameForAnyChangedByte) {
  record_demo(path, 3s);
  const std::string bytes = read_file(path);
  for (std::size_t at = 0; at < bytes.size(); at += at < 80 || at + 120 > bytes.size() ? 1 : 37) {
    std::string changed = bytes;
    changed[at] ^= 0x10;
    ASSERT_THAT([&] { Recording::open(scratch.write("bad.rec", changed)); }, is_refused_with("bad.rec: ")) << at;
  }
}

TEST_F(Recordings, SayWhatIsWrongWithThem) {
  record_demo(path, 2s);
  const std::string bytes = read_file(path);
  const auto expect_refusal = [&](const std::string& content, const std::string& words) {
    EXPECT_THAT([&] { replayed(Recording::open(scratch.write("bad.rec", content))); },
                is_refused_with("bad.rec: " + words));
  };
  expect_refusal("", "is empty");
  expect_refusal("{\"t\":0}\n", "is not a gentity recording");
  expect_refusal(bytes.substr(0, 300), "is cut short");
  expect_refusal(bytes + bytes, "is damaged");
  expect_refusal(std::string(bytes).erase(8, 1), "is damaged: its line ends");
  expect_refusal(std::string(bytes).replace(12, 1, "\x03"), "has the newer format 3");
  expect_refusal(rewritten(path, ChunkKind::block,
                           [](std::string& block) {
                             if (const auto at = block.find("\x05place"); at != std::string::npos)
                               block.replace(at + 1, 5, "dance");
                           }),
                 "has an input of the kind 'dance'");
  expect_refusal(with_heading(path, [](RecordingHeader& header) { header.frame_length = 0ms; }), "a frame lasts");
  expect_refusal(rewritten(path, [](Chunk& chunk) { chunk.end.frame = -4; }), "is damaged");
  expect_refusal(rewritten(path, [](Chunk& chunk) { chunk.size = UINT32_MAX; }),
                 "is damaged: the part at byte 16 claims");
  expect_refusal(rewritten(path, [](Chunk& chunk) { ++chunk.size; }), "is damaged: a part of it does not unpack");
}

TEST_F(Recordings, PassOverAKindOfChunkFromALaterVersion) {
  const auto hashes = record_demo(path, 2s);
  std::string bytes;
  ChunkFileWriter writer(FileKind::recording, [&](std::string_view more) { bytes += more; });
  ChunkFileReader(path).scan([&](const Chunk& chunk, std::uint64_t /*offset*/) {
    if (chunk.kind == ChunkKind::block) writer.write(pack(static_cast<ChunkKind>(99), {}, "news"));
    writer.write(chunk);
  });
  EXPECT_EQ(replayed(Recording::open(scratch.write("later.rec", bytes))).level().hash(), hashes.back());
}

TEST(Chunks, NeverUnpackToFarMoreThanTheirSize) {
  const std::string zeros(std::size_t{32} << 20, '\0');
  const Chunk chunk = pack(ChunkKind::block, {}, zeros);
  EXPECT_TRUE(is_within_limits(chunk.kind, chunk.size, chunk.packed.size()));
  EXPECT_TRUE(unpack(chunk.packed, chunk.size) == zeros);
  EXPECT_FALSE(is_within_limits(chunk.kind, chunk.size, 2000)) << "what zstd alone makes of it";
}

TEST_F(Recordings, WithRightChecksumsAndWildContentsPlayOrAreRefused) {
  record_demo(path, 3s);
  std::mt19937 chance(1);
  const auto spoil = [&](std::string& bytes) {
    for (int i = 0; i < 2; ++i)
      bytes[chance() % std::min<std::size_t>(bytes.size(), 1500)] = static_cast<char>(chance());
  };
  int refused = 0;
  for (int round = 0; round < 60; ++round) {
    const auto kind =
        std::array{ChunkKind::block, ChunkKind::block, ChunkKind::header, ChunkKind::checkpoint}[round % 4];
    const std::string file = scratch.write("wild.rec", rewritten(path, kind, spoil));
    try {
      Playback playback(Recording::open(file));
      playback.seek(playback.last().frame);
      chain_of_causes(playback.recording(), playback.last().events);
      events_of(playback.recording());
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr("wild.rec: "));
      ++refused;
    }
  }
  EXPECT_GT(refused, 10);
}

TEST_F(Recordings, NeverCostAnEarlierFileOfTheirName) {
  const auto begin = [&](Recorder& recorder) {
    Level level = open_level(demo_map(), recorder.attach({}));
    recorder.begin(level);
    return level;
  };
  scratch.write("game.rec", "earlier");
  {
    const Recorder never_begun(path);
  }
  EXPECT_THAT(files_in(scratch), ElementsAre("game.rec"));
  {
    Recorder unfinished(path);
    const Level level = begin(unfinished);
    EXPECT_EQ(scratch.read("game.rec.earlier"), "earlier");
    EXPECT_THAT([&] { const Recorder rival(path); }, is_refused_with("is being recorded"));
  }
  EXPECT_EQ(scratch.read("game.rec"), "earlier");
  EXPECT_TRUE(Recording::open(path + ".partial").cut_off());

  record_demo(path, 1s);
  EXPECT_THAT(files_in(scratch), ElementsAre("game.rec", "game.rec.partial"));
  EXPECT_FALSE(Recording::open(path).cut_off());
}

/// Every event but the map's own doings and the respawn waves must go back to an input or to the loading.
void expect_whole_chains(const Recording& recording) {
  recording.for_each_event([&](const RecordedEvent& event) {
    const bool is_explained = event.cause != 0 || !event.input.empty() || event.frame == 0;
    EXPECT_TRUE(is_explained || event.kind == "respawn")
        << event.kind << " of " << event.classname << ' ' << event.text << " at " << event.time.count();
    return true;
  });
}

TEST_F(Recordings, ExplainEveryEventOfTheBuiltInLevel) {
  record_demo(path, 44s);
  const Recording recording = Recording::open(path);
  expect_whole_chains(recording);

  const CauseChain ending = chain_of_causes(recording, last_of(recording, "round_end"));
  EXPECT_EQ(ending.root, RootCause::input);
  EXPECT_EQ(ending.causes.front().event.input, "client 0 sends a command, holding forward");
  EXPECT_THAT(kinds_of(ending), IsSupersetOf({"touch", "script", "blocks", "resumes", "round_end"}));
  EXPECT_EQ(ending.causes.at(ending.causes.size() - 2).event.line, 21);

  const CauseChain gate = chain_of_causes(recording, last_of(recording, "announce", "blown"));
  EXPECT_EQ(gate.causes.front().event.input, "client 1 sends a command, holding attack, crouch");
  EXPECT_THAT(kinds_of(gate), IsSupersetOf({"armed", "think", "explode", "use", "script"}));
  EXPECT_EQ(chain_of_causes(recording, 1).root, RootCause::map);
  EXPECT_TRUE(chain_of_causes(recording, recording.last().events + 1).causes.empty());
}

TEST(Causes, ExplainEveryEventOfSupplyDepot) {
  NEEDS_REFERENCE_DATA();
  const Walkthrough walkthrough = read_walkthrough("supply");
  Playback playback(Map::load(reference_file("data/et/pk3/supply.pk3").native()), {},
                    {.save_interval = 1000s, .hash_interval = 10'000});
  Level& level = playback.take_over();
  for (WalkthroughPlayer player(walkthrough); !player.finished(level); playback.end_frame()) player.play_frame(level);
  const Recording& recording = playback.recording();
  expect_whole_chains(recording);
  for (const char* announcement : {"Forward Bunker Gate!", "Truck is in position", "loaded the Gold", "escaped"}) {
    EXPECT_EQ(chain_of_causes(recording, last_of(recording, "announce", announcement)).root, RootCause::input)
        << announcement;
  }
}

TEST(Causes, FoldALoopIntoItsLastRound) {
  const std::string source =
      MapText().add("func_timer", {{"spawnflags", "1"}, {"wait", "0.1"}, {"random", "0"}}).text();
  Playback playback(Map::from_source(source, "timer.map", GameKind::arena), {}, {.origin = {.source = source}});
  play(playback, 200);
  const std::uint64_t id = last_of(playback.recording(), "think");
  const CauseChain folded = chain_of_causes(playback.recording(), id);
  const CauseChain whole = chain_of_causes(playback.recording(), id, LoopFolding::in_full);
  ASSERT_THAT(kinds_of(folded), ElementsAre("spawn", "think"));
  EXPECT_GT(whole.causes.size(), 50);
  EXPECT_EQ(folded.causes.back().left_out + 2, whole.causes.size());
}

}  // namespace
}  // namespace gentity::test
