// Reading input scripts, and playing them.
#include "app/input_script.hpp"

#include <gmock/gmock.h>

#include "app/demo.hpp"
#include "app/input_script_player.hpp"
#include "app/room.hpp"
#include "engine/level/client.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

InputScript read(std::string_view text) { return read_input_script(text, "in.jsonl"); }

template <class Kind>
std::vector<Kind> all(const InputScript& script) {
  std::vector<Kind> found;
  for (const InputScript::Step& step : script.steps) {
    if (const auto* input = std::get_if<Kind>(&step.input)) found.push_back(*input);
  }
  return found;
}

Level played(const InputScript& script, const Map& map = room()) {
  Level level = open_level(map, script);
  InputScriptPlayer(script).play_to_end(level);
  return level;
}

std::string error_of(std::string_view text) {
  try {
    played(read(text));
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

constexpr std::string_view walk = R"({"settings":{"seconds":3,"cvars":{"g_speed":300}}}
{"t":500,"name":"Zoë","place":[0,0,25],"give":{"grenade":5}}
{"t":600,"cmd":{"forward":127,"weapon":"grenade","buttons":1}}
)";

TEST(InputScript, HasTheStockRecordersDefaults) {
  const InputScript script = read(R"({"t":700})");
  EXPECT_EQ(script.frame_length, 50ms);
  EXPECT_EQ(script.command_interval(), 50ms);
  EXPECT_EQ(script.seed, 1U);
  EXPECT_EQ(script.end(), 1700ms);
  EXPECT_EQ(all<input::Join>(script).at(0).client, 0);
  EXPECT_FALSE(all<input::Join>(script).at(0).in_transit);
  EXPECT_EQ(all<input::Move>(script).at(0).command.weapon, 2);
}

TEST(InputScript, LaterSettingsReplaceEarlierOnes) {
  const InputScript script = read(R"({"settings":{"frame_ms":25,"seed":7,"cvars":{"g_speed":1,"g_gravity":"400"}}}
    {"settings":{"seconds":2.5,"cvars":{"G_Speed":2.5}}})");
  EXPECT_EQ(script.command_interval(), 25ms);
  EXPECT_EQ(script.seed, 7U);
  EXPECT_EQ(script.end(), 2500ms);
  const auto settings = script.final_settings();
  ASSERT_EQ(settings.size(), 2U);
  EXPECT_EQ(settings[0].pair.value, "400");
  EXPECT_EQ(settings[1].pair.value, "2.5");
}

TEST(InputScript, CommandFieldsStayUntilChangedAndPlaceSetsTheView) {
  const auto moves = all<input::Move>(read(R"({"cmd":{"forward":127,"yaw":-90,"pitch":0.004,"weapon":"Rocket"}}
    {"cmd":{"up":-128}}
    {"place":[0,0,0],"angles":[0,180,0]})"));
  ASSERT_EQ(moves.size(), 4U);
  EXPECT_THAT(moves[2].command.angles, ElementsAre(1, 49152, 0));
  EXPECT_EQ(moves[2].command.up, -128);
  EXPECT_THAT(moves[3].command.angles, ElementsAre(0, 32768, 0));
  EXPECT_EQ(moves[3].command.forward, 127);
  EXPECT_EQ(moves[3].command.weapon, 5);
}

TEST(InputScript, TeamAndClassJoinFirstAndAreCommandsLater) {
  const InputScript script = read(R"({"client":3,"team":"Axis","class":"medic","name":"Otto"}
    {"client":3,"team":"allies"}
    {"client":3,"class":"engineer","command":"kill"})");
  const input::Join join = all<input::Join>(script).at(0);
  EXPECT_EQ(join.team, Team::red);
  EXPECT_EQ(join.player_class, "medic");
  EXPECT_EQ(join.name, "Otto");
  std::vector<std::string> texts;
  for (const auto& command : all<input::ClientCommand>(script)) texts.push_back(command.text);
  EXPECT_THAT(texts, ElementsAre("team allies", "team allies engineer", "kill"));
}

TEST(InputScript, FireTakesAVelocityAndAFuse) {
  const auto shot =
      all<input::Fire>(read(R"({"fire":{"missile":"hand_grenade","from":[1,2,3],"velocity":[4,5,6.5],"fuse":900}})"))
          .at(0);
  EXPECT_EQ(shot.from, (Vec3{1, 2, 3}));
  EXPECT_EQ(shot.velocity, (Vec3{4, 5, 6.5F}));
  EXPECT_EQ(shot.fuse, 900ms);
}

TEST(InputScript, EachMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {R"({"t":5,})", "not valid JSON at column 8: unexpected '}'"},
      {R"({"t":5} {"t":6})", "expected end of input"},
      {"{\"name\":\"Zo\xEB\"}", "UTF-8"},
      {std::string("{\"t\":5}\0x", 9), "zero byte"},
      {"[1]", "expected a JSON object"},
      {R"({"t":1e999})", "a number is too large"},
      {R"({"t":)" + std::string(300, '['), "more than 256 brackets"},
      {R"({"name":")" + std::string(70'000, 'x'), "longer than 65536 bytes"},
      {R"({"plcae":[0,0,0]})", "unknown key 'plcae'; did you mean place?"},
      {R"({"t":50})", "'t' goes back from 100 to 50"},
      {R"({"t":100.5})", "'t' must be a whole number from 0 to 86400000, not 100.5"},
      {R"({"t":"200"})", R"(not "200")"},
      {R"({"client":64})", "from 0 to 63, not 64"},
      {R"({"place":[0,0]})", "'place' must be three numbers"},
      {R"({"place":[0,0,1e9]})", "'place' must be three numbers"},
      {R"({"angles":[0,0,0]})", "need 'place'"},
      {R"({"cmd":3})", "'cmd' must be an object"},
      {R"({"cmd":{"foward":1}})", "did you mean forward?"},
      {R"({"cmd":{"up":128}})", "from -128 to 127"},
      {R"({"cmd":{"yaw":null}})", "'yaw' must be a number"},
      {R"({"cmd":{"weapon":"rockit"}})", "unknown weapon 'rockit'"},
      {R"({"give":{"rocket":-2}})", "from -1 to 32767"},
      {R"({"give":{"spoon":1}})", "unknown weapon 'spoon'"},
      {R"({"health":0})", "from 1 to 1000000"},
      {R"({"god":"yes"})", "true or false"},
      {R"({"fire":{"missile":"rocket","dir":[1,0,0]}})", "'fire' needs 'from'"},
      {R"({"fire":{"missile":"rocket","from":[0,0,64]}})", "either 'dir' or 'velocity'"},
      {R"({"fire":{"missile":"brick","from":[0,0,64],"dir":[1,0,0]}})", "brick"},
      {R"({"team":"alies"})", "did you mean allies"},
      {R"({"team":"axis","class":"cook"})", "the choices are soldier, medic"},
      {R"({"class":"medic"})", "needs 'team'"},
      {R"({"name":"Late"})", "belongs on its first line"},
      {R"({"command":7})", "must be a text"},
      {R"({"set":{"g_gravity":"high"}})", "g_gravity needs a number"},
      {R"({"settings":{"cvars":{"g_gravity":"high"}}})", "g_gravity needs a number"},
      {R"({"settings":{"cvars":{"g_gravity":[1]}}})", "a number or a text"},
      {R"({"settings":{"frame_ms":201}})", "from 1 to 200"},
      {R"({"settings":{"seconds":-1}})", "from 0 to 86400"},
      {R"({"settings":{"secnds":1}})", "did you mean seconds"},
      {R"({"settings":{},"t":200})", "a line of its own"},
      {R"({"add_entity":{},"t":200})", "a line of its own"},
      {R"({"edit_entity":1})", "needs 'set'"},
      {R"({"edit_entity":4,"set":{}})", "room has no entity 4: its last is 3"},
  };
  for (const auto& [line, cause] : mistakes) {
    const std::string error = error_of("# A comment counts as a line.\r\n{\"t\":100}\r\n" + line);
    EXPECT_THAT(error, testing::StartsWith("in.jsonl:3: ")) << cause;
    EXPECT_THAT(error, HasSubstr(cause));
  }
  EXPECT_EQ(error_of("\xFF\xFE{"), "in.jsonl: is UTF-16 text: save it as UTF-8");
}

TEST(InputScript, PlaysTheSameHoweverItWasSaved) {
  const std::uint64_t clean = played(read(walk)).hash();
  ASSERT_NE(clean, played(read(R"({"settings":{"seconds":3}})")).hash());
  for (const std::string_view line_end : {"\r\n", "\r", " \t\n\n  # Remark\n\t"}) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : walk) text += c == '\n' ? line_end : std::string_view(&c, 1);
    EXPECT_EQ(played(read(text)).hash(), clean);
  }
  const ScratchFolder scratch;
  OutputFile packed(scratch.file("in.jsonl.gz"));
  packed.write(walk);
  packed.commit();
  EXPECT_EQ(played(load_input_script(scratch.file("in.jsonl.gz"))).hash(), clean);
}

TEST(InputScript, EditsChangeTheMapBeforeItLoads) {
  const Level level = played(read(R"({"edit_entity":3,"set":{"targetname":null}}
    {"add_entity":{"classname":"target_relay","targetname":"first"}}
    {"edit_entity":4,"set":{"targetname":"second","spawnflags":4}})"));
  EXPECT_TRUE(level.named("gate").empty());
  EXPECT_TRUE(level.named("first").empty());
  EXPECT_EQ(level.spawnflags(level.named("second").at(0)), 4U);
}

TEST(InputScriptPlayer, ALineAppliesBeforeTheFirstLaterCommand) {
  const InputScript script = read(R"({"settings":{"cmd_ms":20,"seconds":0.149}}
    {"t":0,"client":5}
    {"t":40,"client":5,"cmd":{"forward":9}}
    {"t":79,"client":2})");
  Level level = open_level(room(), script);
  std::vector<std::string> seen;
  const auto note = [&](const Level& now, const input::Move& move) {
    seen.push_back(fmt::format("{} {} {} {}", now.now().count(), move.command.time.count(), move.client,
                               int{move.command.forward}));
  };
  for (InputScriptPlayer player(script); !player.finished(level);) player.play_frame(level, note);
  EXPECT_THAT(seen,
              ElementsAre("0 20 5 0", "0 40 5 0", "50 60 5 9", "50 80 2 0", "50 80 5 9", "50 100 2 0", "50 100 5 9"));
  EXPECT_EQ(level.now(), 100ms);
}

TEST(InputScriptPlayer, SendsEveryCommandOnceThroughIrregularFrames) {
  const InputScript script = read(R"({"t":0,"team":"axis"})");
  Level level = open_level(demo_map(), script);
  Time expected = 0ms;
  const auto check = [&](const Level& /*now*/, const input::Move& move) {
    EXPECT_EQ(move.command.time, expected += 50ms);
  };
  for (InputScriptPlayer player(script); !player.finished(level);) player.play_frame(level, check);
  EXPECT_EQ(expected, 1000ms);
}

TEST(InputScriptPlayer, AClientMayLeaveAndComeBackAndASettingNeedsNone) {
  const Level level = played(read(R"({"t":100,"set":{"g_gravity":123}}
    {"t":100,"client":1,"name":"First"}
    {"t":100,"client":2}
    {"t":200,"client":1,"leave":true}
    {"t":200,"client":2,"leave":true}
    {"t":400,"client":1,"name":"Second"})"));
  EXPECT_FALSE(level.player(0));
  EXPECT_FALSE(level.player(2));
  EXPECT_EQ(level.get<Client>(level.player(1)).name, "Second");
  EXPECT_EQ(level.player_state(level.player(1))->gravity, 123);
}

TEST(InputScriptPlayer, UserInfoAddsUpAndTheConsoleNeedsNoClient) {
  const InputScript console = read(R"({"t":300,"console":"shuffle"})");
  ASSERT_EQ(console.steps.size(), 1U);
  EXPECT_EQ(std::get<input::ConsoleCommand>(console.steps[0].input).text, "shuffle");

  const Level level = played(read(R"({"t":100,"client":1,"name":"First","user_info":{"handicap":50}}
    {"t":200,"client":1,"user_info":{"model":"major"}})"));
  const auto& client = level.get<Client>(level.player(1));
  EXPECT_EQ(client.name, "First");
  EXPECT_EQ(client.state.max_health, 50);
  EXPECT_EQ(client.user_info.back().value, "major");
}

TEST(InputScriptPlayer, ACopyGoesOnFromASave) {
  for (const auto& [map, script] : {std::pair(room(), read(walk)), std::pair(demo_map(), demo_script())}) {
    Level first = open_level(map, script);
    InputScriptPlayer player(script);
    while (first.now() < 1700ms) player.play_frame(first);

    Level second = open_level(map, script);
    second.restore(first.save());
    InputScriptPlayer(player).play_to_end(second);
    EXPECT_EQ(second.hash(), played(script, map).hash());
  }
}

TEST(InputScriptPlayer, ANewOneSkipsToWhereASaveWasMade) {
  const InputScript script = read_input_script(R"({"t":500,"client":0,"place":[0,0,24.125],"cmd":{"forward":127}}
{"t":1000,"client":0,"cmd":{"yaw":90}})",
                                               "in.jsonl");
  Level first = open_level(room(), script);
  InputScriptPlayer player(script);
  while (first.now() < 1000ms) player.play_frame(first);
  Level second = open_level(room(), script);
  second.restore(first.save());
  InputScriptPlayer follower(script);
  follower.skip_to(second);
  EXPECT_TRUE(follower.plays(0));
  player.play_to_end(first);
  follower.play_to_end(second);
  EXPECT_EQ(first.hash(), second.hash());
}

TEST(InputScriptPlayer, TimesCountFromTheLevelsStart) {
  const InputScript script = read(walk);
  Level late = open_level(room(), script, {.start_time = 1'000'025ms});
  InputScriptPlayer(script).play_to_end(late);
  const Level usual = played(script);
  EXPECT_EQ(late.now(), 1'003'025ms);
  EXPECT_EQ(late.shared(late.player(0)).origin, usual.shared(usual.player(0)).origin);
}

}  // namespace
}  // namespace gentity::test
