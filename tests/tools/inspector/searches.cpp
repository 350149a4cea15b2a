// Where a team can go, routes, and the exploration with its paths.
#include <gmock/gmock.h>

#include <future>

#include "support/inspector/replies.hpp"
#include "support/outside.hpp"
#include "support/process.hpp"
#include "tools/inspector/background_job.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

inspector::LevelSource crossing() {
  const std::string file = source_file("assets/maps/crossing.map");
  return {.map = Map::load(file), .origin = {file}};
}

Json when_ready(const std::function<Json()>& ask) {
  Json reply;
  wait_until("the search", [&] { return (reply = ask()).value("state", "") != "working"; });
  EXPECT_EQ(reply.value("state", ""), "ready") << reply;
  return reply;
}

TEST(Navigation, TheGroundAndTheRouteFollowTheGate) {
  ServedViewer page(crossing);
  page.post("seek", {{"t", 1000}});
  const auto ground = [&](const std::string& more) {
    return when_ready([&] { return page.head_of("ground?team=allies" + more); });
  };
  const auto route = [&](const std::string& team) {
    return when_ready([&] { return page.get("route?from=1400,-300,24&to=2000,-300,24&team=" + team); });
  };
  const Json shut = ground("");
  const std::string known = "&known=" + shut.at("version").get<std::string>();
  EXPECT_FALSE(ground(known).contains("nodes"));
  EXPECT_EQ(shut.at("pits"), Json::array());
  EXPECT_EQ(route("allies").at("found"), false);
  EXPECT_EQ(route("allies").at("obstacles").size(), 1U);
  const double by_the_door = route("axis").at("seconds");

  page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "func_explosive")}});
  page.post("step", {{"frames", 10}});
  // The fort is 736 by 1024 units, with a node in each square of 32.
  EXPECT_NEAR(ground(known).at("nodes").get<int>() - shut.at("nodes").get<int>(), 23 * 32, 120);
  // By the gate's corner it is 720 units, at 256 a second.
  EXPECT_NEAR(route("allies").at("seconds").get<double>(), 2.8, 0.5);
  EXPECT_LT(route("axis").at("seconds").get<double>(), by_the_door);

  page.post("seek", {{"t", 1000}});
  EXPECT_FALSE(ground(known).contains("nodes"));
}

TEST(Navigation, BadArgumentsAreRefused) {
  ServedViewer page(demo);
  EXPECT_THAT(refusal(page.get("route?from=0,0,0")), StartsWith("400 to is missing"));
  EXPECT_THAT(refusal(page.get("route?from=0,0,nan&to=0,0,0")), StartsWith("400 from needs three numbers"));
  EXPECT_THAT(refusal(page.get("ground?team=green")), StartsWith("400 team needs one of"));
  EXPECT_THAT(refusal(page.post("path", {{"name", "allies-win"}})), HasSubstr("409 the map has not been explored"));
}

TEST(Exploration, APathIsShownInPlaceOfTheTimelineWhichComesBackWithItsPokes) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 2000}});
  page.post("poke", {{"kind", "remove"}, {"entity", slot_of(page, "hut_door")}});
  const Json own_hash = page.get("hash");

  const Json result = when_ready([&] { return page.get("exploration"); }).at("result");
  const Json win = with(result.at("wins"), "team", "allies");
  EXPECT_THAT(refusal(page.post("path", {{"name", "other"}})), StartsWith("404"));
  const Json shown = page.post("path", {{"name", win.at("name")}});
  EXPECT_EQ(shown.at("path"), win.at("name"));
  EXPECT_EQ(shown.at("undo"), 0);
  EXPECT_FALSE(shown.contains("outcome"));
  EXPECT_EQ(page.post("seek", {{"t", win.at("moment")}}).at("outcome").at("winner"), "allies");
  EXPECT_EQ(page.get("exploration").at("state"), "ready");

  const Json back = page.post("path");
  EXPECT_FALSE(back.contains("path"));
  EXPECT_EQ(back.at("undo"), 1);
  EXPECT_EQ(page.get("hash"), own_hash);
}

TEST(BackgroundJob, AnswersWhileItWorksAndStopsATaskThatIsNoLongerWanted) {
  using Job = inspector::BackgroundJob<int>;
  std::promise<void> stopped;
  Job job;
  const Job::Task endless = [&](const std::stop_token& stop, const Job::Progress& progress) {
    progress("counting", 0.5);
    while (!stop.stop_requested()) std::this_thread::sleep_for(1ms);
    stopped.set_value();
    return std::make_shared<const int>(1);
  };
  wait_until("its progress", [&] { return job.poll("first", endless).step == "counting"; });
  EXPECT_EQ(job.poll("first", endless).done, 0.5);

  const Job::Task quick = [](const auto&, const auto&) { return std::make_shared<const int>(2); };
  wait_until("the second result", [&] { return job.poll("second", quick).result != nullptr; });
  EXPECT_EQ(*job.poll("second", quick).result, 2);
  EXPECT_EQ(stopped.get_future().wait_for(0s), std::future_status::ready);

  const Job::Task failing = [](const auto&, const auto&) -> std::shared_ptr<const int> {
    throw InputError("no level");
  };
  wait_until("the failure", [&] { return job.poll("third", failing).error == "no level"; });
}

}  // namespace
}  // namespace gentity::test
