// Searches, links, names and figures.
#include <gmock/gmock.h>

#include "support/inspector/replies.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using inspector::LevelSource;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::StartsWith;

constexpr Bounds block{{0, 0, 0}, {64, 64, 64}};

LevelSource outpost() {
  MapText text;
  text.add("script_multiplayer", {{"scriptname", "game_manager"}, {"origin", "0 0 200"}, {"target", "nothing"}});
  text.add("func_static", {{"targetname", "wall_rubble"}}, block);
  text.add("func_static", {{"targetname", "wall"}}, block);
  text.add("func_static", {{"targetname", "a"}, {"track", "the Command Post"}}, block);
  text.add("trigger_objective_info", {{"targetname", "b"}, {"shortname", "Command Post"}}, block);
  text.add("target_print", {{"targetname", "c"}, {"message", "The command post is lost"}, {"origin", "0 0 99"}});
  text.add("team_WOLF_objective", {{"targetname", "d"}, {"description", "Command post spawn"}, {"origin", "0 0 99"}});
  const std::string script =
      "game_manager\n{\nspawn\n{\nwait 100\nsetstate wall invisible\nsetstate wall default\n"
      "setstate wall underconstruction\nsetstate wall default\n}\n}\n";
  return {.map = Map::from_source(text.text(), "outpost.map", GameKind::et).with_script(script, "outpost.script"),
          .origin = {.source = text.text()}};
}

TEST(Status, NamesTheEdition) {
  EXPECT_EQ(ServedViewer(demo).get("status")["edition"], "2.60");
  EXPECT_EQ(ServedViewer(outpost).get("status")["edition"], "legacy");
  ServedViewer arena([] { return LevelSource{.map = Map::from_source(MapText().text(), "a.map", GameKind::arena)}; });
  EXPECT_TRUE(arena.get("status").at("edition").is_null());
}

TEST(SearchTerms, FindsEntitiesByTheirLabelsAndPutsExactOnesFirst) {
  ServedViewer page(outpost);
  const auto names = [&](const std::string& search) {
    return each(page.get("entities?search=" + search)["entities"], "name");
  };
  EXPECT_THAT(names("command%20post"), ElementsAre("b", "a", "c", "d"));
  EXPECT_THAT(names("Wall"), ElementsAre("wall", "wall_rubble"));
  EXPECT_THAT(names("wall&offset=1"), ElementsAre("wall_rubble"));
}

TEST(SearchTerms, FindsEventsByAllThatTheirRowShows) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 11'000}});
  const int grenade = slot_of(page, "grenade");
  page.post("seek", {{"t", 44'000}});
  const Json found = page.get("events?search=grenade%20" + std::to_string(grenade))["events"];
  EXPECT_EQ(with(found, "kind", "explode")["entity"], grenade);
  EXPECT_THAT(each(page.get("events?search=0:01.000%20join")["events"], "name"), Contains("Anton"));
  EXPECT_THAT(page.get("events?search=0:02.000%20join")["events"], testing::IsEmpty());
}

TEST(Wiring, HasEveryLineWithItsArguments) {
  ServedViewer page(outpost);
  const Json links = entity(page, "wall")["targeted_by"]["links"];
  EXPECT_THAT(each(links, "arguments"),
              ElementsAre("wall invisible", "wall default", "wall underconstruction", "wall default"));
  EXPECT_EQ(links.at(3)["line"], 9);
}

TEST(Names, AreTheSameInTheListChainsFindingsAndRecordings) {
  ServedViewer page(outpost);
  page.post("seek", {{"t", 1000}});
  const Json listed = page.get("entities?search=script_multiplayer")["entities"].at(0);
  ASSERT_EQ(listed["name"], "game_manager");
  const std::string slot = listed["entity"].dump();

  const Json finding = with(page.get("findings")["findings"], "map_entity", listed["map_entity"]);
  EXPECT_EQ(finding["entity"], listed["entity"]);
  EXPECT_EQ(finding["name"], "game_manager");
  EXPECT_THAT(finding.value("message", ""), StartsWith("script_multiplayer " + slot + " 'game_manager'"));

  const Json action = page.get("events?kind=action&entity=" + slot)["events"].at(0);
  EXPECT_THAT(each(page.get("causes?event=" + action["id"].dump())["causes"], "name"), Each("game_manager"));
  const ScratchFolder folder;
  const std::string file = folder.write("outpost.rec", page.http.Get("/api/recording")->body);
  EXPECT_EQ(replay::Recording::open(file).event(action["id"]).value().name, "game_manager");
}

TEST(Names, AnOlderRecordingGetsItsScriptNames) {
  ServedViewer page(source_file("tests/replay/samples/round.1.rec"));
  const std::string slot = std::to_string(slot_of(page, "script_multiplayer"));
  // A poke reads the events so far, which otherwise come in the background.
  page.post("poke", {{"kind", "grenade"}, {"origin", {0, 300, 0}}});
  const Json action = page.get("events?kind=action&entity=" + slot)["events"].at(0);
  EXPECT_EQ(action["name"], "game_manager");
  EXPECT_THAT(each(page.get("causes?event=" + action["id"].dump())["causes"], "name"), Each("game_manager"));
}

TEST(GameConstants, AreThoseOfThePresentFrame) {
  const ScratchFolder folder;
  ServedViewer page(folder.write("round.rec", ServedViewer(demo).http.Get("/api/recording")->body));
  EXPECT_FALSE(page.get("timeline?columns=1").contains("present"));
  for (const int time : {11'000, 500, 30'000}) {
    const Json status = page.post("seek", {{"t", time}});
    const Json present = page.get("timeline?columns=1").at("present");
    EXPECT_EQ(present["t"], time);
    EXPECT_EQ(present["entities"], status["entities"]);
    EXPECT_GT(present["cost_us"], 0);
  }
}

}  // namespace
}  // namespace gentity::test
