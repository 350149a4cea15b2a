// Demos of the real servers, in the inspector.
#include <gmock/gmock.h>

#include "platform/file.hpp"
#include "support/inspector/replies.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"
#include "tools/inspector/demo_viewer.hpp"

namespace gentity::test {
namespace {

struct HasDemoViewer {
  inspector::DemoViewer viewer;
};

class ServedDemo : HasDemoViewer, public Visitor {
 public:
  ServedDemo(std::unique_ptr<net::Demo> demo, const Map& map)
      : HasDemoViewer{{std::move(demo), map, 0}}, Visitor(viewer.url()) {}

 private:
  std::jthread worker_{[this](const std::stop_token& stop) {
    while (!stop.stop_requested()) viewer.work();
  }};
};

std::string legacy_demo() { return read_file(reference_file("data/legacy/capture/round.dm_84")); }

std::string why_demo_is_refused(const std::string& bytes, GameKind game) {
  try {
    net::Demo::open(bytes, game, "a");
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(DemoViewer, ShowsARoundOfLegacyOnItsMap) {
  NEEDS_REFERENCE_DATA();
  auto opened = net::Demo::open(legacy_demo(), GameKind::et, "round.dm_84");
  EXPECT_EQ(opened->summary().map, "karsiah_te2");
  ServedDemo page(std::move(opened), Map::load("karsiah_te2", {.data_folders = {reference_file("data/et/pk3")}}));
  Json status = page.get("status");
  EXPECT_EQ(status["first"], 19'100);
  EXPECT_EQ(status["last"], 69'800);
  EXPECT_EQ(status["players"], Json::parse(R"([{"client":0,"name":"Player","team":"spectator"}])"));

  const Json announcements = page.get("events?kind=announce&direction=future")["events"];
  const Json delivery = with(announcements, "text", "Allies have transmitted the North Documents!");
  status = page.post("seek", {{"t", delivery["t"]}});
  EXPECT_EQ(status["players"][0]["team"], "allies");
  const Json scene = page.head_of("scene");
  const Json player = with(scene["bodies"], "look", "player");
  EXPECT_EQ(player["name"], "Player");
  EXPECT_EQ(player["team"], "allies");
  EXPECT_NEAR(player["pivot"][0].get<double>(), 1388, 1);  // where `setviewpos` put them
  EXPECT_NEAR(player["pivot"][1].get<double>(), -200, 1);

  // The door is the map's own entity, with what the server sent of it.
  const Json door = page.get("entity?entity=" + with(scene["bodies"], "classname", "func_explosive")["entity"].dump());
  EXPECT_TRUE(door.contains("source"));
  EXPECT_THAT(page.get("entity?entity=" + player["entity"].dump()).dump(), testing::HasSubstr("commandTime"));

  // A frame is the same however it is reached.
  page.post("seek", {{"t", 69'800}});
  page.post("seek", {{"t", delivery["t"]}});
  EXPECT_EQ(page.head_of("scene"), scene);

  page.post("break", {{"kind", "round_end"}});
  page.post("speed", {{"speed", 1000}});
  page.post("play");
  EXPECT_EQ(page.await([](const Json& each) { return each.contains("stopped_by"); })["stopped_by"]["kind"],
            "round_end");
  EXPECT_EQ(page.post("poke", {{"kind", "grenade"}, {"origin", {0, 0, 0}}})["status"], 409);
  for (const char* route : {"progress", "census", "entities", "timeline", "script", "causes?event=1"}) {
    EXPECT_FALSE(page.get(route).contains("status")) << route;
  }
}

TEST(DemoViewer, ShowsTheStockOpenArenaServersGrenades) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  auto opened = net::Demo::open(read_file(reference_file("data/protocol/sample.dm_71")), GameKind::arena, "a");
  const Map map = Map::load(opened->summary().map);
  ServedDemo page(std::move(opened), map);
  EXPECT_EQ(page.get("status")["players"].size(), 2);
  bool has_missile = false;
  for (int frame = 0; frame < 121 && !has_missile; frame += 4) {
    page.post("seek", {{"frame", frame}});
    has_missile = !page.head_of("scene")["trails"].empty();
  }
  EXPECT_TRUE(has_missile);
  EXPECT_EQ(page.post("seek", {{"frame", 9999}})["t"], 14'050);
}

TEST(Demos, ThatRunWritesOfEitherGameOpen) {
  const ScratchFolder folder;
  const std::string inputs = folder.write("in.jsonl", R"({"t":0,"client":2,"cmd":{"forward":127}})");
  const std::string floor =
      folder.write("floor.map", MapText().add("info_player_deathmatch", {{"origin", "0 0 30"}}).text());
  // The first is the built-in level.
  for (const auto& [map, name] : {std::pair("--game=et", "a.dm_84"), std::pair(floor.c_str(), "a.dm_71")}) {
    const Finished run = run_gentity(
        {"run", map, "--inputs", inputs, "--seconds", "2", "--demo", folder.file(name), "--demo-client", "2"});
    ASSERT_EQ(run.status, 0) << run.err;
    const auto opened = net::Demo::open(folder.read(name), net::Demo::game_of(name).value(), name);
    EXPECT_EQ(opened->summary().left_out, "");
    EXPECT_EQ(opened->summary().times.back(), 2s);
    const net::DemoEntity last = opened->frame(39).entities.at(0);
    EXPECT_EQ(last.number, 2);
    EXPECT_GT(length(last.pos.base - opened->frame(0).entities.at(0).pos.base), 50);
  }
}

TEST(Demos, ThatAreCutOffShowTheirStartAndOthersAreRefused) {
  NEEDS_REFERENCE_DATA();
  const auto cut = net::Demo::open(legacy_demo().substr(0, 20'000), GameKind::et, "a");
  EXPECT_THAT(cut->summary().times.size(), testing::AllOf(testing::Gt(100), testing::Lt(994)));
  EXPECT_THAT(cut->summary().left_out, testing::HasSubstr("cut off"));
  EXPECT_EQ(net::Demo::open(legacy_demo(), GameKind::et, "a")->summary().left_out, "");
  EXPECT_THAT(why_demo_is_refused("", GameKind::et), testing::HasSubstr("no demo of protocol 84"));
  EXPECT_THAT(why_demo_is_refused(legacy_demo(), GameKind::arena), testing::HasSubstr("no demo of protocol 71"));
  EXPECT_EQ(net::Demo::game_of("a/B.DM_84.gz"), GameKind::et);
  EXPECT_EQ(net::Demo::game_of("dm_71.map"), std::nullopt);
}

}  // namespace
}  // namespace gentity::test
