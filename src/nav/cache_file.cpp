#include "nav/cache_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "gentity/diagnostic.hpp"
#include "platform/file.hpp"

namespace gentity::nav {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_cached_bytes = std::uintmax_t{1} << 30;

fs::path cache_path(const fs::path& folder, std::uint64_t key, std::string_view extension) {
  return folder / fmt::format("{:016x}{}", key, extension);
}

std::string checksum_of(std::string_view bytes, std::uint64_t key) {
  const std::uint64_t checksum = XXH3_64bits_withSeed(bytes.data(), bytes.size(), key);
  const auto letters = std::bit_cast<std::array<char, sizeof checksum>>(checksum);
  return {letters.begin(), letters.end()};
}

void remove_oldest_files(const fs::path& folder, std::string_view extension) {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const bool is_ours = entry.path().filename().string().size() == cache_path({}, 0, extension).string().size() &&
                         entry.path().extension() == extension;
    if (is_ours && entry.is_regular_file()) files.emplace_back(entry.last_write_time(), entry.path());
  }
  std::ranges::sort(files, std::greater{});
  std::uintmax_t total = 0;
  for (const auto& [time, path] : files) {
    total += fs::file_size(path);
    if (total > most_cached_bytes) fs::remove(path);
  }
}

}  // namespace

std::optional<std::string> read_cache_file(const fs::path& folder, std::uint64_t key, std::string_view extension) {
  const fs::path path = cache_path(folder, key, extension);
  std::string file;
  try {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return std::nullopt;
    file = read_file(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const std::string header = file.substr(0, sizeof key);
  file.erase(0, header.size());
  if (header != checksum_of(file, key)) return std::nullopt;
  return file;
}

void write_cache_file(const fs::path& folder, std::uint64_t key, std::string_view extension, std::string_view bytes) {
  try {
    fs::create_directories(folder);
    const fs::path path = cache_path(folder, key, extension);
    // A link or a pipe of that name is not a file that was cached here.
    if (const fs::file_status status = fs::symlink_status(path); fs::exists(status) && !fs::is_regular_file(status))
      return;
    OutputFile file(path);
    file.write(checksum_of(bytes, key));
    file.write(bytes);
    file.commit();
    remove_oldest_files(folder, extension);
  } catch (const InputError&) {            // NOLINT(bugprone-empty-catch): it is made again next time
  } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): likewise
  }
}

}  // namespace gentity::nav
