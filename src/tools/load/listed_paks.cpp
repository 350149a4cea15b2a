#include "tools/load/listed_paks.hpp"

#include <algorithm>

#include "engine/content/store.hpp"
#include "engine/core/text.hpp"
#include "net/et/limits.hpp"
#include "net/oa/limits.hpp"
#include "net/q3/text.hpp"

namespace gentity::load {

std::vector<ListedPak> listed_paks(std::string_view system_info, PakList list) {
  const std::vector<KeyValue> pairs = net::q3::read_info(system_info);
  const auto words = [&](std::string_view key) { return net::q3::split_command(net::q3::info_value(pairs, key)); };
  const std::vector<std::string> checksums = words(list == PakList::pure ? "sv_paks" : "sv_referencedPaks");
  std::vector<std::string> names = words(list == PakList::pure ? "sv_pakNames" : "sv_referencedPakNames");
  names.resize(checksums.size());
  std::vector<ListedPak> paks(checksums.size());
  for (std::size_t i = 0; i < paks.size(); ++i) paks[i] = {std::move(names[i]), leading_int(checksums[i])};
  return paks;
}

bool is_retail_pak(std::string_view name) {
  const std::string path = game_path(name);
  if (path.empty() || path.back() < '0' || path.back() > '8') return false;
  const auto is_in = [&](std::string_view folder) { return path == std::string(folder) + "/pak" + path.back(); };
  return is_in(net::et::base_game) || is_in(net::oa::base_game);
}

bool is_safe_pak_name(std::string_view name) {
  const std::size_t slash = name.find('/');
  if (slash == std::string_view::npos) return false;
  const auto is_plain = [](std::string_view part) {
    constexpr std::size_t longest = 200;
    const auto is_allowed = [](char c) {
      return c > ' ' && c <= '~' && std::string_view("/\\:*?\"<>|").find(c) == std::string_view::npos;
    };
    return !part.empty() && part.size() <= longest && part.front() != '.' && std::ranges::all_of(part, is_allowed);
  };
  return is_plain(name.substr(0, slash)) && is_plain(name.substr(slash + 1));
}

}  // namespace gentity::load
