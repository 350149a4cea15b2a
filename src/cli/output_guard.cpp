#include "cli/output_guard.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "platform/draft_file.hpp"

namespace gentity::cli {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& path) {
  std::error_code error;
  return weakly_canonical(fs::absolute(path, error), error);
}

/// Whether writing would replace a file. Standard output, a device and a pipe are written to as they are, and a folder
/// is not written at all.
bool is_replaced(const std::string& path) {
  std::error_code error;
  return path != "-" && !fs::is_other(path, error) && !fs::is_directory(path, error) && !names_a_descriptor(path);
}

void guard(const OutputArgument& output, std::span<const OutputArgument> earlier,
           std::span<const std::string> arguments) {
  const auto is_the_output = [&](const std::string& other) {
    std::error_code error;
    return fs::equivalent(output.path, other, error);
  };
  const auto has_its_name = [&](const OutputArgument& other) {
    const fs::path path = resolved(other.path);
    return !path.empty() && path == resolved(output.path);
  };
  if (std::ranges::any_of(arguments, is_the_output) || std::ranges::any_of(earlier, has_its_name)) {
    refuse(output.path, fmt::format("is named twice in this command, and would be overwritten by {}", output.option));
  }
  if (std::error_code error; fs::exists(output.path, error) && !is_of_kind(output.path, output.kind)) {
    refuse(output.path,
           fmt::format("is not {} that gentity wrote, and would be overwritten by {}; give {} a name of its own",
                       to_string(output.kind), output.option, output.option));
  }
}

}  // namespace

void guard_outputs(std::span<const OutputArgument> outputs, std::span<const std::string> other_arguments) {
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const OutputArgument& output = outputs[index];
    if (output.path == "-" && is_binary(output.kind)) {
      throw InputError(output.option + " needs the name of a file, and cannot go to standard output");
    }
    if (is_replaced(output.path)) guard(output, outputs.first(index), other_arguments);
  }
}

}  // namespace gentity::cli
