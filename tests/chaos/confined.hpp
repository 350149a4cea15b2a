#pragma once

#include "support/outside.hpp"

namespace gentity::test {

/// Runs this build's `gentity` after these shell commands, which set its limits.
inline Finished run_confined(const std::string& limits, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"bash", "-c", limits + R"(; exec "$@")", "bash", GENTITY_PROGRAM});
  return run_program(arguments);
}

}  // namespace gentity::test
