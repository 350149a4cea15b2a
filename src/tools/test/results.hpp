// The results of map tests, and their output as text, JSON and JUnit XML.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gentity/diagnostic.hpp"
#include "gentity/game_kind.hpp"
#include "plan/failure.hpp"
#include "tools/test/coverage.hpp"

namespace gentity::map_test {

using plan::in_seconds;

struct TestFailure {
  Diagnostic diagnostic;  ///< What happened, with its line in the test file and that line's text.
  std::string expected;   ///< What should have happened. Empty if the test file itself has an error.
};

enum class TestStatus : std::uint8_t {
  passed,
  failed,
  unusable,  ///< The file, its map or a mod does not load.
};

struct TestResult {
  std::string file;
  std::string name;  ///< Empty if the file does not load.
  int line = 0;      ///< Where the test begins.
  TestStatus status = TestStatus::passed;
  std::optional<TestFailure> failure;
  Time level_time{};
  double seconds = 0;     ///< The real time that the test took.
  std::string recording;  ///< The recording's path; empty if none was written.
  std::vector<std::string> printed;
  std::vector<Diagnostic> warnings;
  GameKind game = GameKind::arena;  ///< The game and edition of the test's level.
  Edition edition = Edition::legacy;
};

/// Describes a failure for a terminal: its place, what was expected, what happened, and the recording's path.
std::string explain(const TestResult& result);

/// There must be at least one result.
std::string as_json(std::span<const TestResult> results, const Coverage& coverage);
std::string as_junit(std::span<const TestResult> results);

}  // namespace gentity::map_test
