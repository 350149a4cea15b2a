#include "cli/output.hpp"

#include <fmt/core.h>

#include "cli/interruption.hpp"
#include "content/report.hpp"

namespace gentity::cli {

void require_distinct(const std::optional<std::string>& output, const std::optional<std::string>& other) {
  namespace fs = std::filesystem;
  if (!output || !other || *output == "-" || *other == "-") return;
  std::error_code error;
  if (fs::is_other(*output, error)) return;
  const fs::path target = fs::weakly_canonical(fs::absolute(*output, error), error);
  if (!target.empty() && target == fs::weakly_canonical(fs::absolute(*other, error), error)) {
    refuse(*output, "is named twice in this command, and would be overwritten");
  }
}

void require_distinct(const std::optional<std::string>& output, std::span<const std::string> others) {
  for (const std::string& other : others) require_distinct(output, other);
}

void require_file(std::string_view option, const std::optional<std::string>& path) {
  if (path == "-")
    throw InputError(fmt::format("{} needs the name of a file, and cannot go to standard output", option));
}

void deliver(std::string_view text, const std::optional<std::string>& out, std::span<const std::string> inputs) {
  require_distinct(out, inputs);
  const Interruption interruption;
  Output output(out.value_or("-"));
  output.write(text);
  output.commit();
}

}  // namespace gentity::cli
