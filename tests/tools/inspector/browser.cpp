// Runs the tests in web/tests, which drive the page in Chromium.
#include <gtest/gtest.h>

#include "gentity/gentity.hpp"
#include "replay/recorder.hpp"
#include "support/et/walkthrough.hpp"
#include "support/outside.hpp"
#include "tools/inspector/page.hpp"

namespace gentity::test {
namespace {

bool has_browser() {
  return !inspector::page_files().empty() &&
         run_program({"sh", "-c", R"(command -v node && command -v "${CHROMIUM:-chromium}")"}).status == 0;
}

#define NEEDS_BROWSER() GENTITY_NEEDS(has_browser(), "Node.js, npm and chromium")

void expect_to_pass(const std::string& name, const std::vector<std::string>& arguments = {}) {
  std::vector<std::string> command{"node", source_file("web/tests/" + name + ".js"), GENTITY_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Finished node = run_program(command);
  EXPECT_EQ(node.status, 0) << node.out << node.err;
}

TEST(Browser, TheBuiltInLevel) {
  NEEDS_BROWSER();
  expect_to_pass("built_in_level");
}

TEST(Browser, AMappersFiles) {
  NEEDS_BROWSER();
  expect_to_pass("files");
}

TEST(Browser, PokesAndTime) {
  NEEDS_BROWSER();
  expect_to_pass("pokes");
}

TEST(Browser, PanelsAndKeys) {
  NEEDS_BROWSER();
  expect_to_pass("panels");
}

TEST(Browser, APlaytestsReportAndItsBots) {
  NEEDS_BROWSER();
  expect_to_pass("bots");
}

TEST(Browser, RoutesAndExploring) {
  NEEDS_BROWSER();
  expect_to_pass("exploring");
}

TEST(Browser, ALiveServer) {
  NEEDS_BROWSER();
  expect_to_pass("live");
}

TEST(Browser, AHundredThousandEntities) {
  NEEDS_BROWSER();
  expect_to_pass("crowd");
}

TEST(Browser, ARoundOfSupply) {
  NEEDS_BROWSER();
  NEEDS_REFERENCE_DATA();
  const ScratchFolder folder;
  const std::string map = reference_file("data/et/pk3/supply.pk3");
  replay::Recorder recorder(folder.file("supply.rec"), {.origin = {map}, .hash_interval = 100});
  Level level = open_level(Map::load(map), recorder.attach({}));
  recorder.begin(level);
  const Walkthrough walkthrough = read_walkthrough("supply");
  for (WalkthroughPlayer player(walkthrough); !player.finished(level); recorder.end_frame()) player.play_frame(level);
  recorder.finish();
  expect_to_pass("supply", {folder.file("supply.rec")});
}

}  // namespace
}  // namespace gentity::test
