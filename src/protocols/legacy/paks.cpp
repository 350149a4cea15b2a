#include "protocols/legacy/paks.hpp"

#include <fmt/core.h>

#include <charconv>

#include "engine/core/text.hpp"
#include "net/et/limits.hpp"
#include "protocols/legacy/version.hpp"

namespace gentity::server::legacy {
namespace {

/// The checksums of pak0, pak1 and pak2. They stand in for the files, which a server need not have.
constexpr std::array<std::int32_t, 3> retail_checksums{-1721695896, 1581790464, 608521179};

std::string mod_pak_stem() { return fmt::format("{}_{}", net::et::mod_name, mod_version); }
std::string mod_pak_name() { return fmt::format("{}/{}", net::et::mod_name, mod_pak_stem()); }
std::string retail_name(std::size_t index) { return fmt::format("{}/pak{}", net::et::base_game, index); }

bool is_retail(const Pak& pak) {
  return has_retail_name(pak) || std::ranges::count(retail_checksums, pak.checksum) != 0;
}

/// Such an archive would replace the pinned version's code, or its numbering of animations.
bool is_other_version(const FoundPak& pak) {
  const auto is_code = [](const std::string& file) {
    return file.starts_with("cgame") || file.starts_with("libcgame");
  };
  const bool is_mod = lowercase(pak.stem()).starts_with(fmt::format("{}_v2.", net::et::mod_name));
  return pak.name != mod_pak_name() && !is_retail(pak) && (is_mod || std::ranges::any_of(pak.files->list(""), is_code));
}

/// With the names by which clients know them, wherever the operator keeps the mod's and whatever the retail ones are
/// called.
std::vector<FoundPak> usable_paks(const LevelPaks& paks) {
  std::vector<FoundPak> usable = paks.all;
  const auto mod = std::ranges::find_if(usable, [](const FoundPak& pak) { return pak.is_called(mod_pak_stem()); });
  if (mod != usable.end()) {
    mod->name = mod_pak_name();
    mod->is_used = true;
  }
  for (FoundPak& pak : usable) {
    const auto* const retail = std::ranges::find(retail_checksums, pak.checksum);
    if (retail != retail_checksums.end()) pak.name = retail_name(retail - retail_checksums.begin());
  }
  std::erase_if(usable, [](const FoundPak& pak) { return !(pak.is_used && pak.holds_map) && is_other_version(pak); });
  return usable;
}

std::optional<std::int32_t> given_checksum(const CvarTable& cvars, PakOffer& offer) {
  const std::string& text = cvars.text("sv_modpakchecksum");
  if (text.empty()) return std::nullopt;
  std::int32_t checksum = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), checksum);
  if (error == std::errc() && end == text.data() + text.size()) return checksum;
  offer.warnings.push_back(fmt::format("sv_modPakChecksum needs a signed 32-bit number, not {}", in_quotes(text)));
  return std::nullopt;
}

/// Each goes where a client would sort it among the base game's archives. Told `sv_pure` 1, a client must have all
/// that are listed, and may have only pak0.
void add_retail_paks(std::vector<Pak>& allowed, bool is_pure) {
  for (std::size_t index = 0; index < (is_pure ? 1 : retail_checksums.size()); ++index) {
    const Pak retail{retail_name(index), retail_checksums.at(index)};
    const auto is_it = [&](const Pak& pak) {
      return is_pure ? equal_ignoring_case(pak.name, retail.name) : pak.checksum == retail.checksum;
    };
    if (std::ranges::any_of(allowed, is_it)) continue;
    const auto comes_later = [&](const Pak& pak) {
      return pak.name.starts_with(net::et::base_game) && lowercase(pak.name) < retail.name;
    };
    allowed.insert(std::ranges::find_if(allowed, comes_later), retail);
  }
}

void pin_version(PakOffer& offer, const std::vector<FoundPak>& usable, const Pak& mod, bool wants_pure) {
  offer.allowed = allowed_paks(usable, [](const FoundPak& pak) { return pak.is_used || is_retail(pak); });
  if (!mod.archive) offer.allowed.insert(offer.allowed.begin(), mod);
  offer.is_pure = wants_pure && mod.archive;
  add_retail_paks(offer.allowed, offer.is_pure);
  if (!offer.is_pure) return;
  const auto is_here = [](const Pak& pak) { return pak.archive != nullptr; };
  offer.pure_rules = {mod, mod, std::ranges::all_of(offer.allowed, is_here)};
}

}  // namespace

PakOffer pak_offer(const CvarTable& cvars, const LevelPaks& paks) {
  PakOffer offer;
  const std::vector<FoundPak> usable = usable_paks(paks);
  for (const FoundPak& pak : usable) {
    if (pak.is_used && !is_retail(pak)) offer.referenced.push_back(static_cast<const Pak&>(pak));
  }

  std::optional<Pak> mod;
  if (const auto found = std::ranges::find(usable, mod_pak_name(), &Pak::name); found != usable.end()) {
    mod = static_cast<const Pak&>(*found);
  } else if (const std::optional<std::int32_t> checksum = given_checksum(cvars, offer)) {
    mod = Pak{mod_pak_name(), *checksum};
  }

  const bool is_packed = paks.map_form == LevelPaks::MapForm::packed;
  if (paks.map_form == LevelPaks::MapForm::source) {
    offer.notes.push_back(fmt::format("{} is not a compiled map, so only 'gentity load' can join.", paks.map_name));
  } else if (!is_packed) {
    offer.warnings.push_back(fmt::format("{} is in no archive, so only clients that have it can join", paks.map_name));
  }
  if (mod && is_packed) {
    pin_version(offer, usable, *mod, cvars.server().is_pure);
    offer.notes.push_back(fmt::format("Clients play {}.pk3, whose checksum is {}.", mod->name, mod->checksum));
  } else if (!mod) {
    offer.notes.push_back(
        fmt::format("The server lacks {}.pk3, so it admits only clients of that version.", mod_pak_name()));
  }
  if (cvars.server().is_pure && !offer.is_pure) {
    offer.warnings.push_back(
        fmt::format("sv_pure is off, since it needs {}.pk3 and a map in an archive", mod_pak_name()));
  }
  return offer;
}

}  // namespace gentity::server::legacy
