// Runs `gentity test` on Lua that a test writes.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/outside.hpp"

namespace gentity::test {

using Arguments = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class MapTests : public testing::Test {
 protected:
  [[nodiscard]] Finished run_file(const std::string& file, const Arguments& more = {}) const {
    Arguments arguments{"test", file, "--recordings", scratch.file("out")};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_gentity(arguments);
  }

  [[nodiscard]] Finished run(const std::string& source, const Arguments& more = {}) const {
    return run_file(scratch.write("t.lua", source), more);
  }

  static void expect_pass(const Finished& finished) {
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    EXPECT_THAT(finished.out, HasSubstr(" passed, 0 failed"));
  }

  /// Each body, which is line 2 of its own test, must fail with these words.
  void expect_failures(const std::vector<std::pair<std::string, std::string>>& cases,
                       const Arguments& more = {}) const {
    std::string source;
    for (int number = 0; const auto& [body, words] : cases) {
      source += fmt::format("test('{}', function()\n{}\nend)\n", number++, body);
    }
    Arguments arguments = more;
    arguments.emplace_back("--json");
    const Finished finished = run(source, arguments);
    ASSERT_EQ(finished.status, 1) << finished.err;
    const auto results = nlohmann::json::parse(finished.out);
    EXPECT_EQ(results["passed"], 0);
    ASSERT_EQ(results["failed"], cases.size());
    for (std::size_t index = 0; index < cases.size(); ++index) {
      EXPECT_THAT(results["tests"][index].value("message", ""), HasSubstr(cases[index].second)) << cases[index].first;
      EXPECT_EQ(results["tests"][index]["line"], 3 * index + 2) << cases[index].first;
    }
  }

  ScratchFolder scratch;
};

}  // namespace gentity::test
