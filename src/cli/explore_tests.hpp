// Writes an exploration's walkthroughs as map tests and recordings.
#pragma once

#include "cli/map_arguments.hpp"
#include "tools/explore/explore.hpp"

namespace gentity::cli {

/// The call of `map` with which a test in `folder` finds the map, its script and its mods.
std::string test_heading(const MapArguments& map, std::span<const std::string> mod_files,
                         std::span<const KeyValue> settings, const std::filesystem::path& folder);

/// Writes each test that passed, and each recording. Throws `InputError`, before writing anything, if a file would
/// replace one of another kind. Returns lines that say how to run and view them.
std::string write_tests(const explore::Exploration& exploration, const std::filesystem::path& folder);

}  // namespace gentity::cli
