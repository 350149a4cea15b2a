// The comparison itself, on recordings of a few lines.
#include <gmock/gmock.h>

#include "support/arena/match_comparison.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each side has these lines in a frame in which client 0 plays.
std::vector<std::string> differences_in_a_frame(const std::string& stock, const std::string& ours) {
  const std::string start = "{\"client\":0}\n";
  const std::string end = "\n{\"t\":50}\n";
  std::vector<std::string> texts;
  std::ranges::transform(match_differences(start + stock + end, start + ours + end), std::back_inserter(texts),
                         &MatchDifference::text);
  return texts;
}

TEST(MatchComparison, NamesEachKindOfDifference) {
  const std::vector<std::array<std::string, 3>> cases{
      {R"({"client":1,"ammo":[0,0,0,5]})", R"({"client":1,"ammo":[0,0,0,6]})", "player 1 ammo.3: stock 5, ours 6"},
      {R"({"client":1})", "", "player 1: stock a player, ours nothing"},
      {R"({"number":70,"classname":"rocket","pos":{"type":2,"time":1}})",
       R"({"number":70,"classname":"rocket","pos":{"type":2,"time":2}})", "entity 70 rocket pos.time: stock 1, ours 2"},
      {"", R"({"number":70,"classname":"rocket"})", "entity 70: stock nothing, ours a rocket"},
      {R"({"configstring":23,"text":"10"})", R"({"configstring":23,"text":"00"})",
       "configstring 23: stock 10, ours 00"},
      {R"({"configstring":544,"text":"n\\a\\tl\\1"})", R"({"configstring":544,"text":"n\\a"})",
       "configstring 544 tl: stock 1, ours nothing"},
      {R"({"configstring":0,"text":"\\elimflags\\1"})", R"({"configstring":0,"text":"\\elimflags\\2"})",
       "configstring 0 elimflags: stock 1, ours 2"},
      {"", R"({"command":"oh 1 2","to":0})", "command oh to 0: stock nothing, ours oh 1 2"},
      {R"({"command":"cp \"Go\"","to":0})", "", "announcement to 0: stock cp Go, ours nothing"},
      {R"({"log":"Item: 0 a"})", R"({"log":"Item: 0 b"})", "log Item: stock Item: 0 a, ours Item: 0 b"},
      {"{\"log\":\"a\"}\n{\"log\":\"b\"}", "{\"log\":\"b\"}\n{\"log\":\"a\"}", "log order: stock a, ours b"},
      {"{\"t\":50}\n{\"client\":0}", "", "next frame: stock 50, ours nothing"},
  };
  for (const auto& [stock, ours, text] : cases) EXPECT_THAT(differences_in_a_frame(stock, ours), ElementsAre(text));
}

TEST(MatchComparison, PassesOverWhatClientsCannotTellApart) {
  const std::vector<std::array<std::string, 2>> cases{
      {R"({"client":1,"viewangles":[0,225,0],"origin":[1,2,3]})",
       R"({"client":1,"viewangles":[0,-135,0],"origin":[1,2,3.05]})"},
      {R"({"command":"cp \"Go\"","to":0})", R"({"command":"print \"Fight\"","to":0})"},
      {R"({"configstring":544,"text":"n\\a\\tl\\0"})", R"({"configstring":544,"text":"n\\a"})"},
      {"{\"command\":\"oh 1 2\",\"to\":0}\n{\"command\":\"oh 0 2\",\"to\":0}", R"({"command":"oh 0 2","to":0})"},
  };
  for (const auto& [stock, ours] : cases) EXPECT_THAT(differences_in_a_frame(stock, ours), IsEmpty()) << stock;
}

TEST(MatchComparison, AnExceptionCoversOnlyItsTimesAndMustBeNeeded) {
  const std::vector<MatchDifference> found{{100ms, "log Kill: stock a, ours b"}, {200ms, "log Kill: stock c, ours d"}};
  EXPECT_EQ(unmeant_differences(found, {{"log Kill", "why"}}), "");
  EXPECT_EQ(unmeant_differences(found, {{"log Kill", "why", 0ms, 100ms}}), "   200  log Kill: stock c, ours d\n");
  EXPECT_EQ(unmeant_differences(found, {}), "   100  log Kill: stock a, ours b  (and 1 more, up to 200)\n");
  EXPECT_THAT(unmeant_differences(found, {{"log Kill", "why"}, {"log Item", "why"}}),
              HasSubstr("not needed: log Item"));
}

TEST(MatchComparison, LooksForWhatAScriptReachesInOrder) {
  const std::string transcript =
      match_transcript("{\"log\":\"Kill: 0\"}\n{\"t\":50}\n{\"command\":\"oh 1\",\"to\":2}\n{\"t\":100}\n");
  EXPECT_EQ(first_missing(transcript, {"^50 log Kill", "^100 command to 2 oh"}), "");
  EXPECT_EQ(first_missing(transcript, {"oh", "Kill"}), "Kill");
}

}  // namespace
}  // namespace gentity::test
