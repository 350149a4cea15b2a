// Bots in `view`: the same match as a playtest's, however it is scrubbed, and what each bot is doing.
#include <gtest/gtest.h>

#include "support/inspector/replies.hpp"
#include "tools/playtest/playtest.hpp"

namespace gentity::test {
namespace {

inspector::LevelSource with_bots(const Map& map) {
  return {.map = map, .script = {.seed = 5}, .bots = playtest::Lineup(4)};
}

TEST(ViewedBots, PlayThePlaytestsMatchHoweverItIsScrubbed) {
  for (const GameKind game : {GameKind::et, GameKind::arena}) {
    const Map map = demo_map(game);
    const playtest::Results results =
        playtest::play_matches(map, {.lineup = playtest::Lineup(4), .first_seed = 5, .seconds = 20s});
    ServedViewer page([&] { return with_bots(map); });
    for (const int t : {500, 0, 6000, 1000, 12'000, 11'950, 0, 20'000}) {
      for (int tries = 0; tries < 100 && page.post("seek", {{"t", t}})["t"] < t;) ++tries;
    }
    EXPECT_EQ(page.get("hash")["hash"], results.matches.at(0).hash);
  }
}

TEST(ViewedBots, TellWhatTheyWereDoingAtEachFrame) {
  ServedViewer page([] { return with_bots(demo_map()); });
  EXPECT_EQ(page.get("bots")["bots"], Json::array());
  EXPECT_EQ(page.post("seek", {{"t", 4500}})["bots"], true);
  const Json early = page.get("bots");
  ASSERT_EQ(early["bots"].size(), 4U);
  EXPECT_EQ(each(early["bots"], "team"), (std::vector<std::string>{"axis", "allies", "axis", "allies"}));
  EXPECT_TRUE(std::ranges::any_of(early["bots"], [](const Json& bot) { return !bot["route"].empty(); })) << early;

  page.post("seek", {{"t", 8000}});
  const Json late = page.get("bots");
  EXPECT_NE(late, early);
  page.post("seek", {{"t", 4500}});
  EXPECT_EQ(page.get("bots"), early);

  // The bots play on from a poke, and an undo brings back what they did without it.
  page.post("poke", {{"kind", "damage"}, {"entity", 1}, {"amount", 999}, {"means", "lava"}});
  page.post("step", {{"frames", 2}});
  EXPECT_EQ(page.get("bots")["bots"][1]["activity"], "out");
  page.post("undo");
  page.post("seek", {{"t", 8000}});
  EXPECT_EQ(page.get("bots"), late);
}

}  // namespace
}  // namespace gentity::test
