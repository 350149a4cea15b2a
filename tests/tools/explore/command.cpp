// `gentity explore` as users call it.
#include <nlohmann/json.hpp>

#include "../../cli/calls.hpp"
#include "depot.hpp"

namespace gentity::test {
namespace {

class ExploreCommand : public testing::Test {
 protected:
  Arguments explore(std::string_view script, const Arguments& more) {
    Arguments arguments{"explore",  folder.write("depot.map", depot().text()), "--game", "et",
                        "--script", folder.write("my.script", script)};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  ScratchFolder folder;
};

TEST_F(ExploreCommand, WritesTestsThatPassOnFootAndKeepTheMapsTextAsText) {
  std::string script = changed(depot_script, "globalaccum 1 set 0", "globalaccum 0 set 5");
  script = changed(script, "The gate is down", "]] error(1) -- \\ \xE9");
  const Finished run = run_gentity(explore(script, {"--json", "--write-tests", folder.file("tests")}));
  EXPECT_EQ(run.status, 1) << run.err;
  const auto result = nlohmann::json::parse(run.out);
  EXPECT_EQ(result["wins"][0]["team"], "allies");
  EXPECT_EQ(result["wins"][0]["on_foot"], true);
  EXPECT_EQ(result["wins"][0]["deeds"].size(), 4U);
  EXPECT_EQ(result["findings"][0]["rule"], "dead-end");
  EXPECT_EQ(result["findings"][0]["line"], line_of(script, "0 set 5"));
  EXPECT_EQ(result["handlers"]["reached"], result["handlers"]["total"]);
  EXPECT_EQ(result["complete"], true);

  const Finished tests =
      run_gentity({"test", "--walk", folder.file("tests/depot-allies-win.lua"),
                   folder.file("tests/depot-dead-end-1.lua"), "--recordings", folder.file("failed")});
  EXPECT_THAT(tests.out, testing::HasSubstr("2 passed, 0 failed")) << tests.err;
  EXPECT_EQ(run_gentity({"replay", folder.file("tests/depot-dead-end-1.rec")}).status, 0);
}

TEST_F(ExploreCommand, ReplacesItsOwnTestsAndNoOthers) {
  const Arguments arguments = explore(depot_script, {"--write-tests", folder.file("tests")});
  EXPECT_EQ(run_gentity(arguments).status, 0);
  EXPECT_EQ(run_gentity(arguments).status, 0);
  folder.write("tests/depot-allies-win.lua", "-- mine\n");
  const Finished refused = run_gentity(arguments);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("is not a map test that gentity wrote"));
  EXPECT_EQ(folder.read("tests/depot-allies-win.lua"), "-- mine\n");
}

TEST_F(ExploreCommand, RefusesOptionsThatCannotBeMet) {
  expect_refusal(explore(depot_script, {"--write-tests", folder.file("my.script")}), "is no folder");
  expect_refusal(explore(depot_script, {"--write-tests", folder.file("tests"), "--no-replays"}), "cannot go with");
  expect_refusal(explore(depot_script, {"--threads", "0"}), "--threads needs");
}

}  // namespace
}  // namespace gentity::test
