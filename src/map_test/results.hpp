// What came of map tests.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gentity/diagnostic.hpp"
#include "gentity/time.hpp"

namespace gentity::map_test {

struct Failure {
  int line = 0;          ///< 0 if it is not known.
  std::string expected;  ///< Empty for a mistake in the test itself, which `instead` then tells of.
  std::string instead;
};

enum class Verdict : std::uint8_t {
  passed,
  failed,
  unusable,  ///< The file, its map or a mod does not load.
};

struct Result {
  std::string file;
  std::string name;  ///< Empty if the file does not load.
  int line = 0;      ///< Where the test begins.
  Verdict verdict = Verdict::passed;
  std::optional<Failure> failure;
  std::string source_line;  ///< The text of the failure's line.
  Time level_time{};
  double seconds = 0;     ///< That it took to play.
  std::string recording;  ///< The file; empty if none was written.
  std::vector<std::string> printed;
  std::vector<Diagnostic> warnings;
};

/// "12.35 s".
std::string in_seconds(Time time);

/// The place, what was expected, what happened and the recording, in lines that are safe for a terminal.
std::string explain(const Result& result);

std::string as_json(std::span<const Result> results);
std::string as_junit(std::span<const Result> results);

}  // namespace gentity::map_test
