// The kinds of file that commands write. An output replaces only an earlier file of its own kind.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace gentity::cli {

enum class OutputKind : std::uint8_t {
  recording,
  saved_level,
  demo,
  frames,
  events,
  junit_results,
  coverage,
  check_report,
  graph,
  class_reference,
  trace_answers,
  manual,
  map_test,
  storage,
  playtest_report,
  playtest_results,
};

/// The kind's name with its article, as in "a recording".
std::string_view to_string(OutputKind kind);

/// Whether the format is binary, and so never goes to standard output.
bool is_binary(OutputKind kind);

/// Whether an existing regular file is one that gentity writes as this kind, judged by how it begins. An empty file
/// counts; one with the name of a map, script, mod or config never does. Throws `InputError` if it cannot be read.
bool is_of_kind(const std::filesystem::path& file, OutputKind kind);

}  // namespace gentity::cli
