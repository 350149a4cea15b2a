// What is written about a run: frames, events and timings.
#include <gmock/gmock.h>

#include "app/demo.hpp"
#include "app/event_lines.hpp"
#include "app/frame_dumper.hpp"
#include "app/frame_timer.hpp"
#include "app/room.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;

std::string recording(const Map& map, const InputScript& script) {
  Level level = open_level(map, script);
  FrameDumper recorder(script);
  std::string text = recorder.header(level) + recorder.frame(level);
  for (InputScriptPlayer player(script); !player.finished(level);) {
    player.play_frame(level, recorder.observer());
    text += recorder.frame(level);
  }
  return text;
}

std::vector<Json> recorded(std::string_view script) {
  return parse_lines(recording(room(), read_input_script(script, "in")));
}

const Json& frame_at(const std::vector<Json>& lines, int time) { return lines.at(1 + time / 50); }

Json entity_in(const Json& frame, std::string_view classname) {
  for (const Json& entity : frame.at("entities")) {
    if (entity.at("classname") == classname) return entity;
  }
  return {};
}

/// Every key in order, those of nested objects included.
std::string keys_of(const nlohmann::ordered_json& value) {
  std::string keys;
  for (const auto& item : value.items()) {
    keys += item.key() + ' ' + (item.value().is_object() ? keys_of(item.value()) : "");
  }
  return keys;
}

TEST(JsonWriter, WritesTheShortestExactNumbersAndSafeText) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("v", Vec3{0.1F, -0.0F, 1078.9922F}).member("nan", std::nanf(""));
  json.member("none", std::vector<int>()).member("a\"b", "\n\x1b\xC3\xA9\xE9").end_object();
  EXPECT_EQ(text, R"({"v":[0.1,-0.0,1078.9922],"nan":null,"none":[],"a\"b":"\n\u001b\u00e9\ufffd"})");
}

TEST(FrameDumper, TheHeaderHoldsTheSettingsAndEdits) {
  Json header = recorded(R"({"settings":{"seconds":0.5,"seed":4,"cvars":{"g_gravity":400}}}
    {"edit_entity":3,"set":{"wait":null}})")
                    .at(0);
  EXPECT_EQ(header.at("map_hash").get<std::string>().size(), 16U);
  header.erase("map_hash");
  EXPECT_EQ(header, Json::parse(R"({"format":"peer-record-1","map":"room","game":"arena","edition":null,"frame_ms":50,
    "cmd_ms":50,"seed":4,"seconds":0.5,"cvars":{"g_gravity":400},"entity_edits":[{"edit_entity":3,"set":{"wait":null}}]})"));
}

TEST(FrameDumper, WritesOnlyWhatChanged) {
  const auto lines = recorded(R"({"t":1000,"place":[256,0,25]})");
  ASSERT_EQ(lines.size(), 42U);
  const Json closed = entity_in(frame_at(lines, 0), "func_door");
  EXPECT_EQ(closed.at("eType"), 4);
  EXPECT_EQ(closed.at("ownerNum"), 1023);
  EXPECT_EQ(closed.at("groundEntityNum"), 0);
  EXPECT_EQ(closed.at("contents"), -1);
  EXPECT_EQ(entity_in(frame_at(lines, 0), "info_player_deathmatch").at("pos").at("base"), Json({-256, 0, 32}));
  EXPECT_EQ(entity_in(frame_at(lines, 0), "worldspawn"), Json());
  EXPECT_EQ(frame_at(lines, 1000),
            Json::parse(R"({"t":1000,"inputs":[],"cmds":[],"players":[],"entities":[],"freed":[],"log":[]})"));

  const Json& joined = frame_at(lines, 1050);
  EXPECT_EQ(joined.at("inputs"), Json::parse(R"([{"t":1000,"place":[256,0,25]}])"));
  EXPECT_THAT(joined.at("log").get<std::vector<std::string>>(), testing::Contains("ClientBegin: 0"));
  EXPECT_EQ(entity_in(joined, "func_door").at("moverState"), 2);
  const Json flash = entity_in(joined, "tempEntity");
  EXPECT_EQ(flash.at("eType"), 13 + static_cast<int>(Event::teleport_in));
  EXPECT_EQ(frame_at(lines, 1350).at("freed"), Json::array({flash.at("number")}));
}

TEST(FrameDumper, CollectsEventsAfterEveryCommand) {
  const auto lines = recorded(R"({"settings":{"frame_ms":200,"cmd_ms":10,"seconds":2}}
    {"t":200,"place":[0,0,25]}
    {"t":1000,"cmd":{"buttons":1,"up":127}})");
  const Json& frame = lines.at(7);
  ASSERT_EQ(frame.at("t"), 1200);
  EXPECT_EQ(frame.at("inputs"), Json::array());
  EXPECT_EQ(frame.at("cmds").size(), 20U);
  EXPECT_EQ(frame.at("players").at(0).at("events"), Json::parse("[[23,0],[14,0],[23,0]]"));
  EXPECT_EQ(frame.at("players").at(0).at("groundEntityNum"), 1023);
}

TEST(FrameDumper, HasTheKeysInputsAndCommandsOfAStockRecording) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  const std::string scene = reference_file("data/reference/scenes/rocket.oa_dm1");
  std::istringstream stock_lines(read_file(scene + ".jsonl.gz"));
  std::istringstream our_lines(recording(Map::load("oa_dm1"), load_input_script(scene + ".inputs.jsonl")));
  int frames = -1;
  for (std::string stock_line, our_line; std::getline(stock_lines, stock_line) && std::getline(our_lines, our_line);) {
    if (++frames == 0) continue;
    const auto stock = nlohmann::ordered_json::parse(stock_line);
    const auto ours = nlohmann::ordered_json::parse(our_line);
    ASSERT_EQ(keys_of(ours), keys_of(stock));
    for (const char* key : {"t", "inputs", "cmds"}) ASSERT_EQ(ours.at(key), stock.at(key));
    for (const char* key : {"players", "entities"}) {
      if (!stock.at(key).empty()) {
        ASSERT_EQ(keys_of(ours.at(key).at(0)), keys_of(stock.at(key).at(0)));
      }
    }
  }
  EXPECT_EQ(frames, 181);
}

TEST(EventLines, LeaveOutWhatDoesNotApply) {
  std::string lines;
  append_event_line(lines, {.time = 5ms, .id = 1, .kind = "round_end"});
  append_event_line(lines, {6ms, 2, 1, "use", {0, 1}, "player", Vec3{1, 2, 3.5F}, "a\nb"});
  EXPECT_EQ(lines, R"({"t":5,"id":1,"cause":null,"kind":"round_end"}
{"t":6,"id":2,"cause":1,"kind":"use","entity":0,"classname":"player","origin":[1,2,3.5],"text":"a\nb"}
)");
}

TEST(EventLines, CausesLeadFromAWoundBackToTheThrow) {
  std::string lines;
  const InputScript script = demo_script();
  Level level =
      open_level(demo_map(), script, {.event_log = [&](const LogEvent& event) { append_event_line(lines, event); }});
  InputScriptPlayer(script).play_to_end(level);

  const std::vector<Json> events = parse_lines(lines);
  for (std::size_t i = 0; i < events.size(); ++i) {
    ASSERT_EQ(events[i].at("id"), i + 1);
    ASSERT_TRUE(events[i].at("cause").is_null() || events[i].at("cause") <= i) << events[i];
  }
  const auto wound = std::ranges::find_if(events, [](const Json& event) { return event.at("kind") == "pain"; });
  ASSERT_NE(wound, events.end());
  std::vector<std::string> chain;
  for (Json id = wound->at("id"); !id.is_null(); id = events.at(id.get<int>() - 1).at("cause")) {
    chain.push_back(events.at(id.get<int>() - 1).at("kind"));
  }
  EXPECT_EQ(chain.at(1), "explode");
  EXPECT_EQ(chain.back(), "fire");
}

TEST(FrameTimer, ReportsTheMeanAndThe99thPercentile) {
  FrameTimer timer;
  EXPECT_EQ(timer.mean_us(), 0);
  EXPECT_EQ(timer.p99_us(), 0);
  for (int us = 200; us > 0; --us) timer.add(std::chrono::microseconds(us));
  EXPECT_EQ(timer.mean_us(), 100.5);
  EXPECT_EQ(timer.p99_us(), 198);
}

}  // namespace
}  // namespace gentity::test
