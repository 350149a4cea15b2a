#include "protocols/openarena/paks.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::server::openarena {
namespace {

/// Of `sv_allowDownload`.
namespace download_bit {
constexpr int udp = 1;
constexpr int no_redirect = 2;
constexpr int no_udp = 4;
}  // namespace download_bit

/// OpenArena's own archives, which every player has in some build, and Quake 3's, which are not to be given away.
bool is_of_the_game(const Pak& pak) {
  constexpr auto own =
      std::to_array<std::string_view>({"pak1-maps", "pak2-players", "pak2-players-mature", "pak4-textures", "pak5-ta",
                                       "pak6-misc", "pak6-patch085", "pak6-patch088", "mp-pak0"});
  return has_retail_name(pak) || std::ranges::count(own, lowercase(pak.archive->path.stem().string())) != 0;
}

void make_pure(PakOffer& offer, const LevelPaks& paks) {
  const FoundPak* const game_code = paks.holder_of("vm/cgame.qvm");
  const FoundPak* const menus = paks.holder_of("vm/ui.qvm");
  if (paks.map_form != LevelPaks::MapForm::packed) {
    offer.warnings.push_back(
        fmt::format("sv_pure is off for {}, since a pure client reads a map only from an archive", paks.map_name));
  } else if (game_code == nullptr || menus == nullptr) {
    offer.warnings.emplace_back("sv_pure is off, since no archive holds vm/cgame.qvm and vm/ui.qvm; install OpenArena");
  } else {
    offer.allowed = allowed_paks(paks.all, [&](const FoundPak& pak) {
      return pak.is_used || is_of_the_game(pak) || &pak == game_code || &pak == menus;
    });
    offer.is_pure = offer.names_allowed_by_stem = true;
    offer.pure_rules = {*game_code, *menus};
  }
}

}  // namespace

bool serves_by_udp(const CvarTable& cvars) {
  return (cvars.number("sv_allowdownload") & (download_bit::udp | download_bit::no_udp)) == download_bit::udp;
}

bool offers_downloads(const CvarTable& cvars) {
  const bool redirects =
      !cvars.text("sv_dlurl").empty() && (cvars.number("sv_allowdownload") & download_bit::no_redirect) == 0;
  return redirects || serves_by_udp(cvars);
}

PakOffer pak_offer(const CvarTable& cvars, const LevelPaks& paks) {
  PakOffer offer;
  if (cvars.server().is_pure) make_pure(offer, paks);
  for (const FoundPak& pak : paks.all) {
    // A pure server's clients cannot play without its game code, which may be a patch of the operator's.
    const bool is_code = offer.pure_rules && (pak.checksum == offer.pure_rules->game_code.checksum ||
                                              pak.checksum == offer.pure_rules->menus.checksum);
    if ((pak.is_used || is_code) && !is_of_the_game(pak)) offer.referenced.push_back(static_cast<const Pak&>(pak));
  }
  if (paks.map_form != LevelPaks::MapForm::packed && offers_downloads(cvars)) {
    offer.warnings.push_back(fmt::format("{} is in no archive, so clients cannot download it", paks.map_name));
  }
  return offer;
}

}  // namespace gentity::server::openarena
