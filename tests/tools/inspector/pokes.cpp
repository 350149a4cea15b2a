// Who pokes, what a poke says, and undoing one.
#include <gmock/gmock.h>

#include "platform/file.hpp"
#include "support/inspector/replies.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using inspector::LevelSource;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

LevelSource empty_demo() { return {.map = demo_map()}; }

Json damage(int slot, const std::string& means, const Json& more = Json::object()) {
  Json poke{{"kind", "damage"}, {"entity", slot}, {"amount", 400}, {"means", means}};
  poke.update(more);
  return poke;
}

std::vector<std::string> announcements(Visitor& page) {
  return each(page.get("events?kind=announce")["events"], "text");
}

std::vector<std::string> poke_marks(Visitor& page) {
  std::vector<std::string> kinds;
  const Json timeline = page.get("timeline?columns=1");
  for (const Json& mark : timeline["marks"]) {
    if (mark.contains("poke") && mark["importance"] == "headline") kinds.push_back(mark["kind"]);
  }
  return kinds;
}

TEST(Poke, DynamiteDestroysAnObjectiveWithNobodyInTheGame) {
  ServedViewer page(empty_demo);
  page.post("seek", {{"t", 1000}});
  const Json status = page.post("poke", damage(slot_of(page, "gate"), "dynamite"));
  EXPECT_FALSE(status.contains("notice"));
  EXPECT_THAT(each(status["players"], "team"), ElementsAre("allies"));
  EXPECT_THAT(announcements(page), ElementsAre("The Allies have blown the depot gate!"));
}

TEST(Poke, DynamiteDestroysAConstructionByTheHandOfItsEnemy) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 15'000}});
  ASSERT_THAT(announcements(page), Contains("The Allies have built the gun nest!"));
  EXPECT_EQ(page.post("poke", damage(slot_of(page, "nest"), "dynamite"))["players"].size(), 5U);
  EXPECT_THAT(announcements(page), Contains("The Axis have destroyed the gun nest!"));
}

TEST(Poke, DynamiteDestroysTheObjectivesOfRealMaps) {
  NEEDS_REFERENCE_DATA();
  for (const std::string name : {"supply", "braundorf_b4", "tc_base"}) {
    ServedViewer page(
        [&] { return LevelSource{.map = Map::load(reference_file("data/et/pk3/" + name + ".pk3").string())}; });
    page.post("seek", {{"t", 2000}});
    int destroyed = 0;
    const Json explosives = page.get("entities?search=func_explosive&limit=1000");
    for (const Json& listed : explosives["entities"]) {
      const Json target = page.get("entity?entity=" + listed["entity"].dump());
      const Json breakable = with(target["private"], "name", "breakable")["fields"];
      if (!with(breakable, "name", "trigger").contains("handle") || target["state"] != "default") continue;
      EXPECT_EQ(page.post("poke", damage(listed["entity"], "dynamite")).value("notice", ""), "") << name;
      destroyed += page.get("events?kind=destroyed&entity=" + listed["entity"].dump())["events"].empty() ? 0 : 1;
      page.post("undo");
    }
    EXPECT_GE(destroyed, 2) << name;
  }
}

TEST(Poke, SaysWhyItHadNoEffect) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 3000}});
  const int gate = slot_of(page, "gate");
  const auto notice = [&](const Json& poke) { return page.post("poke", poke).value("notice", ""); };
  EXPECT_EQ(notice(damage(gate, "satchel")),
            "Damage to gate " + std::to_string(gate) + " had no effect: only dynamite harms it.");
  EXPECT_THAT(notice(damage(gate, "dynamite", {{"client", 4}})), HasSubstr("an objective of the other team"));
  EXPECT_THAT(notice(damage(slot_of(page, "path_corner"), "knife")), HasSubstr("cannot be damaged now"));
  EXPECT_THAT(notice({{"kind", "use"}, {"entity", slot_of(page, "path_corner")}}), HasSubstr("no use callback"));
  EXPECT_EQ(notice(damage(4, "knife")), "");
}

TEST(Poke, ANewPlayerOfTheChosenTeamUsesAndDamages) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 3000}});
  const Json used = page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "func_door")}, {"team", "axis"}});
  EXPECT_EQ(with(used["players"], "client", 63)["team"], "axis");
  EXPECT_THAT(each(page.get("events?kind=use")["events"], "text"), Contains("by player 63"));
  const Json hurt = page.post("poke", damage(0, "knife", {{"team", "axis"}, {"amount", 10}}));
  EXPECT_EQ(with(hurt["players"], "client", 62)["team"], "axis");
  EXPECT_THAT(each(page.get("events?kind=pain")["events"], "text"), Contains(HasSubstr("from player 62")));
}

TEST(Poke, EachHasAMarkEvenInOneColumn) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 3000}});
  for (const char* kind : {"place", "grenade", "airstrike"})
    page.post("poke", {{"kind", kind}, {"origin", {0, 300, 0}}});
  page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "func_door")}});
  EXPECT_THAT(poke_marks(page), ElementsAre("place", "fire", "fire", "poke"));
}

TEST(Undo, BringsBackThePokesThatAnEarlierOneReplaced) {
  ServedViewer page(demo);
  EXPECT_EQ(refusal(page.post("undo")), "409 there is no poke to undo");
  page.post("seek", {{"t", 5000}});
  page.post("poke", {{"kind", "remove"}, {"entity", slot_of(page, "cart")}});
  EXPECT_FALSE(page.post("poke", {{"kind", "grenade"}, {"origin", {0, 300, 0}}}).contains("notice"));
  const auto ending = [&] {
    page.post("seek", {{"t", 46'000}});
    return Json{page.get("hash"), page.get("events?limit=1000")["events"], poke_marks(page)};
  };
  const Json before = ending();

  page.post("seek", {{"t", 2000}});
  const Json poked = page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "func_door")}});
  EXPECT_EQ(poked["notice"], "This poke replaced 2 later pokes.");
  EXPECT_EQ(poked["undo"], 3);
  EXPECT_THAT(poke_marks(page), ElementsAre("poke"));

  const Json undone = page.post("undo");
  EXPECT_EQ(undone["t"], 2000);
  EXPECT_EQ(undone["last"], 46'000);
  EXPECT_FALSE(undone.contains("notice"));
  EXPECT_EQ(ending(), before);

  page.post("seek", {{"t", 48'000}});
  const ScratchFolder folder;
  const Finished replayed = run_gentity({"replay", folder.write("undone.rec", page.http.Get("/api/recording")->body)});
  EXPECT_EQ(replayed.status, 0) << replayed.err;

  page.post("undo");
  page.post("undo");
  EXPECT_THAT(poke_marks(page), IsEmpty());
  EXPECT_EQ(page.post("seek", {{"t", 44'000}})["outcome"]["winner"], "allies");
}

TEST(Undo, BringsBackTheRestOfARecording) {
  const ScratchFolder folder;
  ServedViewer page(folder.write("round.rec", ServedViewer(demo).http.Get("/api/recording")->body));
  page.post("seek", {{"t", 44'000}});
  const Json hash = page.get("hash");
  page.post("seek", {{"t", 4000}});
  EXPECT_EQ(page.post("poke", {{"kind", "remove"}, {"entity", slot_of(page, "cart")}})["notice"],
            "This poke replaced the remaining 40 s of the timeline.");
  EXPECT_EQ(page.post("undo")["mode"], "recording");
  page.post("seek", {{"t", 44'000}});
  EXPECT_EQ(page.get("hash"), hash);
}

/// The built-in level, from files that a test can save anew.
class Reloading : public testing::Test {
 protected:
  Json save_script(const std::string& text) {
    const Json before = page_.get("status");
    folder_.write("depot.script", text);
    return page_.await([&](const Json& status) {
      return status["level"] != before["level"] || status.value("error", "") != before.value("error", "");
    });
  }

  ScratchFolder folder_;
  std::string script_ = read_file(source_file("assets/demo.script"));
  std::string file_ = folder_.write("depot.script", script_);
  ServedViewer page_{
      [this] { return LevelSource{.map = demo_map().with_script(read_file(file_), file_), .files = {file_}}; }};
};

TEST_F(Reloading, AScriptThatTheGameCannotReadLeavesTheOldLevel) {
  const Json before = page_.post("seek", {{"t", 1000}});
  const auto without = [&](std::size_t position) { return std::string(script_).erase(position, 1); };
  std::string misspelt = script_;
  misspelt.replace(misspelt.find("wm_endround"), 2, "vm");
  for (const std::string& text : {without(script_.find('}')), without(script_.find("\n}") + 1), misspelt,
                                  without(script_.rfind('}')), without(script_.find('}', script_.find("\ncart")))}) {
    const Json level = page_.get("status")["level"];
    const Json broken = save_script(text);
    EXPECT_THAT(broken.value("error", ""), testing::ContainsRegex("depot.script:[0-9]+: "));
    EXPECT_EQ(broken["level"], level);
    EXPECT_TRUE(page_.get("script")["source"] == script_);
    const Json mended = save_script(script_);
    EXPECT_FALSE(mended.contains("error"));
    EXPECT_EQ(mended["t"], before["t"]);
  }
}

TEST_F(Reloading, UndoOutlastsIt) {
  page_.post("seek", {{"t", 3000}});
  page_.post("poke", {{"kind", "grenade"}, {"origin", {0, 300, 0}}});
  page_.post("seek", {{"t", 1000}});
  page_.post("poke", {{"kind", "remove"}, {"entity", slot_of(page_, "cart")}});
  save_script(script_ + "// saved\n");
  EXPECT_THAT(poke_marks(page_), ElementsAre("poke"));
  EXPECT_EQ(page_.post("undo")["t"], 1000);
  EXPECT_THAT(poke_marks(page_), ElementsAre("fire"));
}

TEST_F(Reloading, TellsOfPokesThatNoLongerFit) {
  page_.post("seek", {{"t", 3000}});
  page_.post("poke", {{"kind", "use"}, {"entity", slot_of(page_, "gate")}});
  const std::string action = "constructible_class 3";
  EXPECT_EQ(save_script(script_.replace(script_.find(action), action.size(), "remove"))["notice"],
            "1 poke could not be made again in the new level.");
}

}  // namespace
}  // namespace gentity::test
