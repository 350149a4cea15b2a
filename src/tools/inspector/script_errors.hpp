#pragma once

#include "gentity/level.hpp"

namespace gentity::inspector {

/// The braces that the level's script lacks, and then the faults in it that would have stopped the real game while it
/// loaded. A level only warns of these, and goes on with what it could read. `options` are those that the level was
/// opened with.
std::vector<Diagnostic> script_errors(const Level& level, const LevelOptions& options);

/// "file:line: message"
std::string describe(const Diagnostic& error);

}  // namespace gentity::inspector
