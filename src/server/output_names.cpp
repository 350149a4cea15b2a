#include "server/output_names.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/content/store.hpp"
#include "engine/core/text.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view recording_extension = ".rec";

bool is_taken(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

/// Of the files named PREFIX, a number, a dash and anything; 0 if there are none.
int highest_number(const fs::path& folder, std::string_view prefix, const fs::path& extension) {
  constexpr std::size_t most_digits = 9;
  int highest = 0;
  for (const fs::path& entry : folder_entries(folder)) {
    const std::string name = entry.filename().string();
    if (!name.starts_with(prefix) || (!extension.empty() && entry.extension() != extension)) continue;
    const std::string_view rest = std::string_view(name).substr(prefix.size());
    const std::size_t digits = rest.find_first_not_of("0123456789");
    if (digits <= most_digits && rest[digits] == '-') highest = std::max(highest, leading_int(rest));
  }
  return highest;
}

}  // namespace

fs::path recording_folder(const fs::path& requested) {
  std::error_code error;
  if (!requested.has_filename()) fs::create_directories(requested, error);
  return fs::is_directory(requested, error) ? requested : requested.parent_path();
}

fs::path next_recording(const fs::path& requested, std::string_view map, bool is_first_level) {
  std::error_code error;
  const fs::path folder = recording_folder(requested);
  const bool is_folder = fs::is_directory(requested, error);
  const bool holds_data = fs::is_regular_file(requested, error) && !fs::is_empty(requested, error);
  if (is_first_level && !is_folder && !holds_data) return requested;

  const std::string prefix = is_folder ? "" : requested.stem().string() + '-';
  const fs::path extension = is_folder ? fs::path(recording_extension) : requested.extension();
  // The wish itself counts as number 1.
  for (int number = std::max(highest_number(folder, prefix, extension), is_folder ? 0 : 1) + 1;; ++number) {
    fs::path path = folder / fmt::format("{}{:04}-{}{}", prefix, number, map, extension.string());
    if (!is_taken(path)) return path;
  }
}

fs::path rename_without_replacing(const fs::path& file, const fs::path& requested) {
  const FolderLock lock(requested.parent_path());
  fs::path name = requested;
  for (int number = 2; is_taken(name); ++number) {
    name.replace_filename(fmt::format("{}-{}{}", requested.stem().string(), number, requested.extension().string()));
  }
  std::error_code error;
  fs::rename(file, name, error);
  if (error) refuse(file.string(), fmt::format("cannot be renamed to {}: {}", name.string(), error.message()));
  return name;
}

}  // namespace gentity::server
