#include "tools/load/strict/check_paks.hpp"

#include <algorithm>
#include <array>

#include "engine/content/store.hpp"
#include "engine/core/text.hpp"
#include "net/et/limits.hpp"
#include "net/q3/text.hpp"
#include "tools/load/client_fault.hpp"

namespace gentity::load {
namespace {

/// They are inside `pak0`.
constexpr std::array<std::string_view, 6> stock_maps{"battery", "fueldump", "goldrush", "oasis", "radar", "railgun"};
/// The retail game has no more.
constexpr char last_retail_pak = '2';

bool is_of_the_mod(const ListedPak& pak) {
  return game_path(pak.name).starts_with(std::string(net::et::mod_name) + '/');
}

bool is_first_retail_pak(const ListedPak& pak) { return is_retail_pak(pak.name) && pak.name.back() == '0'; }

}  // namespace

void check_system_info(std::string_view system_info, const ClientFiles* files) {
  const std::vector<KeyValue> pairs = net::q3::read_info(system_info);
  const std::string_view folder = net::q3::info_value(pairs, "fs_game");
  require(folder == net::et::mod_name, Check::mod_folder, "fs_game is {}", in_quotes(folder));

  const std::vector<ListedPak> allowed = listed_paks(system_info, PakList::pure);
  const auto lacks_name = [](const ListedPak& pak) { return pak.name.empty(); };
  require(std::ranges::none_of(allowed, lacks_name), Check::pak_names, "there are fewer sv_pakNames than sv_paks");
  require(std::ranges::none_of(listed_paks(system_info, PakList::referenced), lacks_name), Check::pak_names,
          "there are fewer sv_referencedPakNames than sv_referencedPaks");
  const std::string_view referenced = net::q3::info_value(pairs, "sv_referencedPakNames");
  require(std::ranges::all_of(referenced, [](char letter) { return letter >= ' ' && letter <= '~'; }),
          Check::download_contents, "sv_referencedPakNames has a byte outside 32 to 126");
  if (allowed.empty()) return;

  require(std::ranges::any_of(allowed, is_of_the_mod), Check::needed_paks, "sv_paks lacks the mod's pak");
  require(std::ranges::any_of(allowed, is_first_retail_pak), Check::needed_paks, "sv_paks lacks etmain/pak0");
  if (leading_int(net::q3::info_value(pairs, "sv_pure")) == 0) return;
  // A client that was given no retail files counts as having those that were sold.
  const bool knows_its_paks = files != nullptr && files->has_retail_paks();
  for (const ListedPak& pak : allowed) {
    if (!is_retail_pak(pak.name)) continue;
    require(knows_its_paks ? files->find(pak.checksum) != nullptr : pak.name.back() <= last_retail_pak,
            Check::retail_paks, "the pure server lists {}, which the client lacks", pak.name);
  }
}

void check_map_is_allowed(std::string_view system_info, const std::string& map, const ClientFiles* files) {
  const std::vector<ListedPak> allowed = listed_paks(system_info, PakList::pure);
  const std::string file = game_path("maps/" + map + ".bsp");
  const bool knows_its_paks = files != nullptr && files->contains(file);
  const auto may_hold_it = [&](const ListedPak& pak) {
    if (knows_its_paks) {
      const FileStore* owned = files->find(pak.checksum);
      return owned != nullptr && owned->contains(file);
    }
    if (is_retail_pak(pak.name)) return std::ranges::count(stock_maps, game_path(map)) != 0;
    return !game_path(pak.name).starts_with(fmt::format("{0}/{0}_", net::et::mod_name));
  };
  require(allowed.empty() || std::ranges::any_of(allowed, may_hold_it), Check::needed_paks,
          "sv_paks lacks the pak that holds the map {}", in_quotes(map));
}

}  // namespace gentity::load
