// The `gentity` program as a function, so that a mod written in C++ gets every tool.
#pragma once

#include <vector>

#include "gentity/level.hpp"

namespace gentity {

/// Runs one command of `gentity`. Call it from `main` and return its result: 0 done, 1 a fault was found, 2 the call or
/// an input is unusable. Every level that it opens has these mods. It writes to the standard streams and sets the
/// process's signal handling.
int run_command_line(int argc, const char* const* argv, const std::vector<Mod>& mods = {});

}  // namespace gentity
