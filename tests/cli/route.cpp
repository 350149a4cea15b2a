// `gentity route`.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;

Finished route_on_the_crossing(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"route", source_file("assets/maps/crossing.map")});
  return run_gentity(arguments);
}

TEST(RouteCommand, GivesTheTimeThatAPlayerNeeds) {
  const Finished finished = run_gentity({"route", "--from", "-912 400 0", "--to", "-272 400 24", "--walk", "--json"});
  ASSERT_EQ(finished.status, 0) << finished.err;
  const auto result = nlohmann::json::parse(finished.out);
  EXPECT_EQ(result["found"], true);
  EXPECT_EQ(result["arrived"], true);
  // 640 units of open ground, at W:ET's 256 units a second.
  EXPECT_NEAR(result["seconds"].get<double>(), 2.5, 0.1);
  EXPECT_NEAR(result["walked_seconds"].get<double>(), 2.5, 0.5);
  EXPECT_NEAR(result["points"].front()[0].get<double>(), -912, 32);
  EXPECT_NEAR(result["points"].back()[0].get<double>(), -272, 32);
}

TEST(RouteCommand, DependsOnTheTeamAndSaysWhatIsInTheWay) {
  EXPECT_EQ(route_on_the_crossing({"--from", "radio", "--to", "code_book", "--team", "AXIS", "--walk"}).status, 0);
  EXPECT_EQ(route_on_the_crossing({"--from", "mill_flag", "--to", "spawn", "--walk"}).status, 0);
  const Finished allies = route_on_the_crossing({"--from", "spawn", "--to", "code_book", "--json", "--walk"});
  EXPECT_EQ(allies.status, 1);
  const auto result = nlohmann::json::parse(allies.out);
  EXPECT_EQ(result["found"], false);
  EXPECT_EQ(result["arrived"], false);
  EXPECT_TRUE(result["points"].empty());
  EXPECT_EQ(result["obstacles"].size(), 1);
  EXPECT_THAT(run_gentity({"route", "--from", "9000 0 0", "--to", "gate"}).out, HasSubstr("the start is no place"));
}

TEST(RouteCommand, RefusesWhatItCannotRead) {
  for (const auto& [arguments, words] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"--from", "spawn"}, "--to"},
           {{"--from", "spawn", "--to", "radoi"}, "did you mean radio"},
           {{"--from", "1 2", "--to", "radio"}, "--from needs \"X Y Z\""},
           {{"--from", "1 2 99999999", "--to", "radio"}, "--from needs a number"},
           {{"--from", "spawn", "--to", "radio", "--team", "red"}, "axis or allies"}}) {
    const Finished finished = route_on_the_crossing(arguments);
    EXPECT_EQ(finished.status, 2) << words;
    EXPECT_THAT(finished.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace gentity::test
