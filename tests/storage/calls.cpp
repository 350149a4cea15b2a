// What mods see of storage, in C++ and in Lua, and what recordings keep of it.
#include <fmt/core.h>

#include <csignal>

#include "gentity/hooks.hpp"
#include "gentity/storage_file.hpp"
#include "lua/mod_scene.hpp"
#include "replay/recordings.hpp"
#include "support/process.hpp"

namespace gentity::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

auto is_call_error(const std::string& words) { return testing::ThrowsMessage<CallError>(HasSubstr(words)); }

LevelOptions in_each_frame(std::function<void(Level&)> body, std::shared_ptr<Storage> storage) {
  const Mod mod = [body = std::move(body)](Registry& registry) {
    registry.on<hook::Frame>([body](Level& level, hook::Frame& /*event*/) { body(level); });
  };
  return {.mods = {mod}, .storage = std::move(storage)};
}

/// All that a recording or a saved level holds, unpacked.
std::string contents_of(const std::string& file) {
  std::string bytes;
  replay::ChunkFileReader(file).scan(
      [&](const replay::Chunk& chunk, std::uint64_t /*offset*/) { bytes += replay::unpack(chunk.packed, chunk.size); });
  return bytes;
}

TEST(Storage, AFrameSeesItsOwnWritesAndStoresThemAtItsEnd) {
  const auto storage = std::make_shared<Storage>();
  storage->commit({{{"m", "a/1"}, "old"}, {{"m", "a/3"}, "kept"}, {{"m", "b"}, ""}, {{"other", "a/0"}, ""}});
  const auto body = [&](Level& level) {
    storage_set(level, "m", "a/2", "new");
    storage_erase(level, "m", "a/1");
    EXPECT_EQ(storage_get(level, "m", "a/2"), "new");
    EXPECT_EQ(storage_get(level, "m", "a/1"), std::nullopt);
    EXPECT_EQ(storage_get(level, "other", "a/2"), std::nullopt);
    EXPECT_THAT(storage_keys(level, "m", "a/"), ElementsAre("a/2", "a/3"));
    EXPECT_THAT(storage_keys(level, "m", "", "a/2"), ElementsAre("a/3", "b"));
    EXPECT_TRUE(storage->entries("m").contains("a/1"));
  };
  open_level(map_of({}), in_each_frame(body, storage)).frame();
  EXPECT_THAT(storage->entries("m"), ElementsAre(Pair("a/2", "new"), Pair("a/3", "kept"), Pair("b", "")));
}

TEST(Storage, RefusesWhatPassesItsLimitsAndRecoversFromBeingFull) {
  Level level = open_level(map_of({}));
  const std::string longest(storage_limits::longest_value, 'x');
  EXPECT_THAT([&] { storage_set(level, "m", "k", longest + 'x'); }, is_call_error("may have 65536 bytes"));
  EXPECT_THAT([&] { storage_get(level, "m", ""); }, is_call_error("the key must have from 1 to 256"));
  EXPECT_THAT([&] { storage_erase(level, "m", std::string(257, 'k')); }, is_call_error("but has 257"));
  for (int key = 100; key < 355; ++key) storage_set(level, "m", std::to_string(key), longest);
  const std::size_t room = (16 << 20) - 255 * (64 + 3 + longest.size()) - 64 - 4;
  EXPECT_THAT([&] { storage_set(level, "m", "last", longest.substr(0, room + 1)); }, is_call_error("may keep 16 MiB"));
  storage_set(level, "m", "last", longest.substr(0, room));
  storage_set(level, "another", "k", longest);
  storage_set(level, "m", "100", "");
  storage_set(level, "m", "last", longest);
  EXPECT_EQ(storage_keys(level, "m").size(), 256);

  for (int key = 1000; key < 2100; ++key) storage_set(level, "many", std::to_string(key), "");
  EXPECT_EQ(storage_keys(level, "many").back(), "1999");
  EXPECT_EQ(storage_keys(level, "many", "", "1999").size(), 100);
}

TEST(Storage, LimitsWhatOneModDoesInAFrame) {
  int frames = 0;
  const auto body = [&](Level& level) {
    for (int call = 0; call < 4096; ++call) storage_get(level, "reader", "k");
    EXPECT_THAT([&] { storage_get(level, "reader", "k"); }, is_call_error("at most 4096 calls and 4 MiB"));
    const std::string longest(storage_limits::longest_value, 'x');
    for (int call = 0; call < 63; ++call) storage_set(level, "writer", "k", longest);
    EXPECT_THAT([&] { storage_set(level, "writer", "k", longest); }, is_call_error("4 MiB"));
    ++frames;
  };
  open_level(map_of({}), in_each_frame(body, nullptr)).run(100ms);
  EXPECT_EQ(frames, 2);
}

TEST(Storage, ACloneReadsItButWritesACopy) {
  Level level = open_level(map_of({}));
  storage_set(level, "m", "k", "1");
  Level copy = level.clone();
  EXPECT_EQ(storage_get(copy, "m", "k"), "1");
  storage_set(copy, "m", "k", "2");
  level.restore(level.save());
  EXPECT_EQ(storage_get(level, "m", "k"), "1");
}

TEST(LuaStorage, GivesBackEveryKindOfValue) {
  EXPECT_EQ(outcome_of(R"(
    local all = ""
    for code = 0, 255 do all = all .. string.char(code) .. "1" end
    for _, value in ipairs { true, false, 0, math.maxinteger, 2.0, 1e300, 0.1 + 0.2, -math.huge, "", all, vec(0.1, -2, 3) } do
      storage.set("k", value)
      local back = storage.get("k")
      assert(back == value and tostring(back) == tostring(value), tostring(value))
    end
    state.kept = { 5, list = FROZEN, [2.5] = { [false] = "no" }, empty = {} }
    storage.set("k", state.kept)
    local back = storage.get("k")
    back[1] = 6
    print(storage.get("k")[1], back.list[2], back[2.5][false], next(back.empty))
    storage.set("k", nil)
    print(storage.get("k"), #storage.keys()))",
                       "local FROZEN = { 'a', 'b' }"),
            "5 b no nil|nil 0");
}

TEST(LuaStorage, SaysWhatCannotBeStored) {
  for (const auto& [code, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"storage.set('k', level.player(0))", "a boolean, number, string, vector or table of those"},
           {"storage.set('k', { [level.player(0)] = 1 })", "what is stored"},
           {"storage.set('k', { print })", "what is stored"},
           {"storage.set('k', 0 / 0)", "NaN"},
           {"storage.set('k')", "nil to erase"},
           {"local t = {} t.t = t storage.set('k', t)", "does one hold itself"},
           {"local t = {} for _ = 1, 30 do t = { t, t } end storage.set('k', t)", "65536 bytes"},
           {"storage.set('k', setmetatable({}, {}))", "metatable"},
           {"storage.get({})", "key"}}) {
    EXPECT_THAT(outcome_of(code), HasSubstr(message)) << code;
  }
  EXPECT_THAT(load_error("storage.get('k')"), HasSubstr("test.lua:1"));
}

TEST(LuaStorage, TakesNoDamagedTextForAValue) {
  Scene scene(MapText(), with_mod("mod.console('get', function() print((pcall(storage.get, 'k'))) end)"));
  const auto is_read = [&](const std::string& text) {
    storage_set(scene.level, "test.lua", "k", text);
    scene.level.apply(input::ConsoleCommand{"get"});
    return printed(scene).back() == "true";
  };
  const std::string sound = R"({[1]="a\"\010",["b"]={[true]=vec(1,2,3)},[1.5]=-7})";
  EXPECT_TRUE(is_read(sound));
  for (std::size_t size = 0; size < sound.size(); ++size) EXPECT_FALSE(is_read(sound.substr(0, size))) << size;
  std::string deep;
  for (int depth = 0; depth < 10'000; ++depth) deep += "{[1]=";
  for (const std::string& text :
       Lines{"nan", "1 ", "{[{}]=1}", R"("\999")", "os.exit()", "99999999999999999999", deep}) {
    EXPECT_FALSE(is_read(text)) << text.substr(0, 20);
  }
}

TEST(LuaStorage, TheManualsExampleCountsVisitsAcrossLevels) {
  const std::string manual = text_of("docs/storage.md");
  const std::size_t start = manual.find("```lua\n") + 7;
  LevelOptions options = with_mod(manual.substr(start, manual.find("```", start) - start));
  options.storage = std::make_shared<Storage>();
  for (const std::string visit : {"1", "2"}) {
    Scene scene(MapText(), options);
    scene.place(0, {});
    scene.level.apply(input::ConsoleCommand{"visitors"});
    scene.step();
    EXPECT_THAT(sent(scene.level), Contains(HasSubstr("This is visit " + visit)));
    EXPECT_THAT(server_requests(scene.level), ElementsAre(testing::Field(&ServerRequest::text, "visits/p0: " + visit)));
  }
}

class Stored : public testing::Test {
 protected:
  Stored() {
    open_storage(file_)->commit({{{"mod.lua", "early"}, R"("READ_AT_START")"},
                                 {{"mod.lua", "late"}, R"("READ_IN_PLAY")"},
                                 {{"mod.lua", "NEVER_READ_KEY"}, R"("NEVER_READ_VALUE")"}});
  }

  std::string stored(const std::string& key) { return open_storage(file_)->entries("mod.lua").at(key); }

  Finished run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "run");
    Finished finished = run_gentity(std::move(arguments));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished;
  }

  ScratchFolder folder_;
  std::string file_ = folder_.file("kept.db");
  std::string mod_ = folder_.write("mod.lua", R"(
    local function count(key)
      storage.set(key, (storage.get(key) or 0) + 1)
      return storage.get(key)
    end
    mod.on("start", function() state.early, state.starts = storage.get("early"), count("starts") end)
    mod.on("frame", function() state.late, state.frames = #(storage.get("late") or ""), count("frames") end)
    mod.console("count", function() server.reply("counted " .. count("commands")) end))");
};

TEST_F(Stored, ARecordingHoldsWhatWasReadAndVerifiesWithoutTheFile) {
  const std::string recording = folder_.file("game.rec");
  const std::string save = folder_.file("game.sav");
  run({"--mod", mod_, "--seconds", "1", "--storage", file_});
  run({"--mod", mod_, "--seconds", "6", "--storage", file_, "--record", recording, "--save", save});
  EXPECT_EQ(stored("starts"), "2");
  EXPECT_THAT(contents_of(recording),
              testing::AllOf(HasSubstr("READ_AT_START"), HasSubstr("READ_IN_PLAY"), Not(HasSubstr("NEVER_READ"))));
  EXPECT_THAT(contents_of(save),
              testing::AllOf(HasSubstr("READ_AT_START"), Not(HasSubstr("READ_IN_PLAY")), Not(HasSubstr("NEVER_READ"))));

  fs::remove(file_);
  EXPECT_EQ(run_gentity({"replay", recording}).status, 0);
  EXPECT_THAT(run_gentity({"why", recording, "--list"}).out, HasSubstr("mod.lua sets 'frames'"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 3);

  replay::Playback playback = replayed(replay::Recording::open(recording));
  const std::uint64_t last = playback.level().hash();
  EXPECT_EQ(storage_get(playback.level(), "mod.lua", "frames"), std::nullopt) << "a replay writes nothing";
  playback.seek(30);
  playback.seek(playback.last().frame);
  EXPECT_EQ(playback.level().hash(), last);

  const auto forge = [](std::string& bytes) {
    if (const std::size_t at = bytes.find("READ_IN_PLAY"); at != std::string::npos) bytes.replace(at, 4, "\\065");
  };
  const std::string forged = folder_.write("forged.rec", rewritten(recording, replay::ChunkKind::block, forge));
  EXPECT_EQ(run_gentity({"replay", forged}).status, 1) << "the answers are what the replay goes by";
}

TEST_F(Stored, RunThrowsItAwayUnlessGivenAFileAndResumesWithoutStartingAgain) {
  const std::string before = folder_.read("kept.db");
  run({"--mod", mod_, "--seconds", "1", "--save", folder_.file("a.sav")});
  EXPECT_TRUE(folder_.read("kept.db") == before);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 3);
  run({"--resume", folder_.file("a.sav"), "--seconds", "1", "--storage", file_});
  EXPECT_EQ(stored("frames"), "20");
  EXPECT_FALSE(open_storage(file_)->entries("mod.lua").contains("starts"));
}

TEST_F(Stored, ARefusedClientLeavesNoAnswerAndARefusedWriteIsReplayed) {
  const auto storage = std::make_shared<Storage>();
  storage->commit({{{"a.lua", "banned"}, "true"}, {{"a.lua", "ballast"}, std::string((16 << 20) - 200, 'x')}});
  const LuaMod mod{"a.lua", R"(
    mod.on("connect", function() return not storage.get("banned") end)
    mod.on("join", function() state.fits = pcall(storage.set, "k", ("x"):rep(500)) print(state.fits) end))"};
  replay::Playback playback(demo_map(), {.lua_mods = {mod}, .storage = storage});
  Level& level = playback.take_over();
  EXPECT_THROW(level.apply(input::Join{}), InputError);
  storage_erase(level, "a.lua", "banned");
  level.apply(input::Join{});
  level.frame();
  playback.end_frame();
  EXPECT_THAT(outbox_of(level).lines(), Contains("a.lua: false"));
  const replay::Playback again = replayed(playback.finished_recording());
  EXPECT_FALSE(again.difference());
  EXPECT_EQ(again.level().hash(), level.hash());
  std::string cause;
  playback.recording().for_each_event([&](const replay::RecordedEvent& event) {
    if (event.kind == "join") cause = event.input;
    return true;
  });
  EXPECT_EQ(cause, "client 0 joins");
}

TEST_F(Stored, TheExamplesPassTheirMapTestsWhoseRecordingsVerify) {
  const Finished finished =
      run_gentity({"test", source_file("assets/tests/admin.lua"), source_file("assets/tests/race.lua"), "--record-all",
                   "--recordings", folder_.file("all")});
  EXPECT_THAT(finished.out, HasSubstr("5 passed, 0 failed")) << finished.err;
  for (const auto& file : fs::directory_iterator(folder_.file("all"))) {
    EXPECT_FALSE(replayed(replay::Recording::open(file)).difference()) << file;
  }
}

TEST_F(Stored, EachMapTestHasItsOwnUnlessGivenAFileAndKeepsItAcrossLevels) {
  const std::string tests = folder_.write("tests.lua", R"(map { mods = { "mod.lua" } }
    for _, name in ipairs { "first", "second" } do
      test(name, function()
        local medic = join { name = "Doc", team = "axis", class = "medic" }
        local health = medic.health
        set("g_speed", 200)
        console("count")
        restart()
        expect(medic.team == "axis" and medic.name == "Doc" and medic.health == health, "the medic to come along")
        expect_equal(level.setting("g_speed"), 200)
        print(console("count"))
      end)
    end
    test("third", function() pcall(change_map, "./missing.map") end))");
  const auto output = [&](Lines arguments) {
    arguments.insert(arguments.begin(), {"test", tests, "--recordings", folder_.file("all")});
    return run_gentity(arguments).out;
  };
  EXPECT_THAT(output({}), testing::ContainsRegex("counted 2.*counted 2.*missing.map.*2 passed, 1 failed"));
  EXPECT_THAT(output({"--storage", file_}), testing::ContainsRegex("counted 2.*counted 4"));
  EXPECT_EQ(stored("starts"), "5");
}

TEST_F(Stored, ItSurvivesMapRestartAQuitAndKill9OfTheServer) {
  const std::string map = folder_.write("floor.map", MapText().text());
  const auto arguments =
      Lines{map, "--game", "arena", "--mod", mod_, "--storage", file_, "--record", folder_.file("all/")};
  {
    Served first(arguments);
    EXPECT_THAT(first.type("count; map_restart 0; count"), HasSubstr("counted 2"));
    EXPECT_EQ(first.process.end(SIGTERM), 0);
  }
  {
    Served second(arguments);
    EXPECT_THAT(second.type("count"), HasSubstr("counted 3"));
    const Finished rival = run_gentity({"run", "--seconds", "1", "--storage", file_});
    EXPECT_EQ(rival.status, 2);
    EXPECT_THAT(rival.err, HasSubstr("is in use"));
    // The mod writes in every frame. These changes of the file enclose a whole transaction that began after the
    // command.
    for (int change = 0; change < 3; ++change) {
      const auto written = fs::last_write_time(file_);
      wait_until("a write", [&] { return fs::last_write_time(file_) != written && !fs::exists(file_ + "-journal"); });
    }
    EXPECT_EQ(second.process.end(SIGKILL), 128 + SIGKILL);
  }
  EXPECT_THAT(Served(arguments).type("count"), HasSubstr("counted 4"));
  fs::remove(file_);
  for (const char* recording : {"all/0001-floor.rec", "all/0002-floor.rec"}) {
    const Finished finished = run_gentity({"replay", folder_.file(recording)});
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
  }
}

}  // namespace
}  // namespace gentity::test
