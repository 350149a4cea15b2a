// Results as JSON: the object that `playtest --json` prints, and the file of `--results`. docs/playtest.md has both.
#pragma once

#include <filesystem>

#include "app/json_writer.hpp"
#include "tools/playtest/results.hpp"

namespace gentity::playtest {

inline constexpr int results_version = 1;
inline constexpr std::size_t most_results_bytes = std::size_t{256} << 20;

/// Writes into an open object all but the heat maps and the floor plan.
void write_summary_members(JsonWriter& json, const Results& results);

std::string results_file(const Results& results);

/// These throw `InputError`, which names the file and the place in it.
Results read_results(std::string_view text, std::string_view file);
Results load_results(const std::filesystem::path& file);

}  // namespace gentity::playtest
