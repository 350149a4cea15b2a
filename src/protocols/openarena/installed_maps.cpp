#include "protocols/openarena/installed_maps.hpp"

#include <fmt/core.h>

#include "engine/content/lexer.hpp"
#include "engine/content/report.hpp"

namespace gentity::server::openarena {
namespace {

bool is_safe_map_name(std::string_view name) {
  constexpr std::size_t longest = 54;  // With its folder and ending it fills a client's 64 bytes.
  return name.size() <= longest && is_plain_word(name);
}

}  // namespace

bool is_plain_word(std::string_view text) {
  return !text.empty() && text.find_first_of("\";%\\/") == std::string_view::npos &&
         std::ranges::all_of(text, [](unsigned char c) { return c > ' ' && c < 127; });
}

const SearchPath& InstalledMaps::search_path() const {
  if (search_path_) return *search_path_;
  SearchPath found;
  add_game_files(context_, found);
  maps_.clear();
  std::ranges::copy_if(found.stems("maps/", ".bsp"), std::back_inserter(maps_), is_safe_map_name);
  return search_path_.emplace(std::move(found));
}

const std::vector<std::string>& InstalledMaps::all() const {
  search_path();
  return maps_;
}

std::optional<GameFile> InstalledMaps::read(std::string_view name) const {
  if (name.empty()) return std::nullopt;
  std::optional<GameFile> file = read_home_file(context_, name);
  if (!file) file = search_path().read(name, GameKind::arena, longest_config);
  if (file && is_wide_text(file->bytes)) refuse(file->name, wide_text_fault);
  return file;
}

std::vector<std::string> InstalledMaps::listed_in(const GameFile& file) const {
  std::vector<std::string> maps;
  std::vector<std::string> absent;
  std::set<std::string> seen;
  Lexer lexer(file.bytes, LexerDialect::game);
  while (const std::optional<LexerToken> word = lexer.next()) {
    std::string name = lowercase(word->text);
    if (seen.insert(name).second) (std::ranges::binary_search(all(), name) ? maps : absent).push_back(std::move(name));
  }
  constexpr std::size_t most_named = 5;
  if (!absent.empty()) {
    std::ranges::transform(absent, absent.begin(), in_quotes);
    warn_once(fmt::format("{} lists maps that are not installed: {}", file.name, listed(absent, most_named)));
  }
  return maps;
}

void InstalledMaps::warn_once(const std::string& line) const {
  if (warned_.insert(line).second) context_.warn(line);
}

}  // namespace gentity::server::openarena
