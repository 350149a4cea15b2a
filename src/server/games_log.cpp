#include "server/games_log.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "engine/content/report.hpp"

namespace gentity::server {
namespace {

/// As in "  0:00 ", or as in "     750 " for a log that counts milliseconds.
bool starts_with_clock(std::string_view text) {
  constexpr std::size_t millisecond_columns = 8;
  const std::size_t digits_end = text.find_first_not_of("0123456789", text.find_first_not_of(' '));
  if (digits_end == millisecond_columns && text[digits_end] == ' ') return true;
  const std::size_t colon = text.find_first_not_of(" 0123456789");
  return colon != std::string_view::npos && colon >= 3 && text[colon] == ':' &&
         text.find_first_not_of("0123456789", colon + 1) == colon + 3 && text[colon + 3] == ' ';
}

}  // namespace

void GamesLog::add(std::string_view stamp, std::string_view line) {
  pending_ += stamp;
  std::ranges::copy_if(line, std::back_inserter(pending_), [](unsigned char c) { return c >= ' ' && c != 127; });
  pending_ += '\n';
}

void require_log_file(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_regular_file(path, error) || fs::canonical(path, error).extension() == ".log") return;
  // Standard output may be redirected to a file that holds other lines too.
  if (path == "/dev/stdout" || path == "/dev/stderr") return;
  std::array<char, 16> start{};
  std::ifstream file(path, std::ios::binary);
  const auto count = static_cast<std::size_t>(file.read(start.data(), start.size()).gcount());
  if (count != 0 && !starts_with_clock({start.data(), count})) {
    refuse(path.string(), "is not a games log, and g_log would add lines to it");
  }
}

void append_to_file(const std::filesystem::path& path, std::string_view lines) {
  require_log_file(path);
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary | std::ios::app);
  file << lines << std::flush;
  if (!file) refuse(path.string(), "cannot be written: " + std::generic_category().message(errno));
}

}  // namespace gentity::server
