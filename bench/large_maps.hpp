// Maps with very many entities of one kind, on a grid over one floor.
#pragma once

#include <string>
#include <vector>

#include "support/outside.hpp"

namespace gentity::large_maps {

/// Each writes its files into the folder, and returns the arguments that name them to `gentity run` or `check`.
using Writer = std::vector<std::string> (*)(const test::ScratchFolder& folder, int count);

std::vector<std::string> bobbing_movers(const test::ScratchFolder& folder, int count);
/// Each turns for a minute, in a `faceangles` of its script.
std::vector<std::string> script_movers(const test::ScratchFolder& folder, int count);
/// Each adds 1 to a field in every frame.
std::vector<std::string> lua_counters(const test::ScratchFolder& folder, int count);
/// Each is a solid box that steps in a direction of its own in every frame.
std::vector<std::string> lua_bodies(const test::ScratchFolder& folder, int count);

}  // namespace gentity::large_maps
