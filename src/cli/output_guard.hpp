// Keeps a command's outputs from replacing its inputs, each other, or anybody's work.
#pragma once

#include <span>
#include <string>

#include "cli/output_kind.hpp"

namespace gentity::cli {

struct OutputArgument {
  std::string option;
  std::string path;
  OutputKind kind = OutputKind::recording;
};

/// Throws `InputError` if an output is also among the `other_arguments` or the outputs, or is an existing file of
/// another kind. The inputs that a command finds by itself are all of other kinds, so they need no listing.
void guard_outputs(std::span<const OutputArgument> outputs, std::span<const std::string> other_arguments);

}  // namespace gentity::cli
