#include "server/games_log.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

#include "content/report.hpp"

namespace gentity::server {

void GamesLog::add(Time clock, std::string_view line) {
  pending_ += fmt::format("{:3}:{:02} ", clock / 60s, clock / 1s % 60);
  std::ranges::copy_if(line, std::back_inserter(pending_), [](unsigned char c) { return c >= ' ' && c != 127; });
  pending_ += '\n';
}

void append_to_file(const std::filesystem::path& path, std::string_view lines) {
  std::ofstream file(path, std::ios::binary | std::ios::app);
  file << lines << std::flush;
  if (!file) refuse(path.native(), "cannot be written: " + std::generic_category().message(errno));
}

}  // namespace gentity::server
