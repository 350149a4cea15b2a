#include "server/level_paks.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "net/q3/pak_checksum.hpp"

namespace gentity::server {
namespace {

/// Of `sv_paks` and `sv_pakNames` together, so that the gamestate has room for 64 players.
constexpr std::size_t most_pak_list_bytes = 2000;
/// A client's paths have 63 bytes, with the folder, `.pk3` and the checksum that it may add.
constexpr std::size_t longest_pak_stem = 43;

/// Clients find archives by checksum, so a name that would break a list, a command or a path can be another.
std::string listed_stem(const std::filesystem::path& file) {
  std::string stem = file.stem().string().substr(0, longest_pak_stem);
  for (std::size_t i = 0; i < stem.size(); ++i) {
    const auto c = static_cast<unsigned char>(stem[i]);
    const bool is_inner_dot = c == '.' && i != 0 && i + 1 != stem.size() && stem[i - 1] != '.';
    const bool is_mark = std::string_view("_-+~()[]!=").find(stem[i]) != std::string_view::npos;
    if ((c > 127 || std::isalnum(c) == 0) && !is_inner_dot && !is_mark) stem[i] = '_';
  }
  return stem;
}

FoundPak describe_pak(const FileStore& store, const PakQuery& query) {
  const std::shared_ptr<const ArchiveFacts> archive = store.archive();
  const bool is_mods = !query.mod_folder.empty() &&
                       equal_ignoring_case(archive->path.parent_path().filename().string(), query.mod_folder);
  FoundPak pak{
      {.name = fmt::format("{}/{}", is_mods ? query.mod_folder : query.base_folder, listed_stem(archive->path)),
       .checksum = net::q3::pak_checksum(archive->crcs),
       .archive = archive},
      &store};
  pak.holds_map =
      std::ranges::any_of(store.list("maps/"), [](const std::string& name) { return name.ends_with(".bsp"); });
  pak.is_used = std::ranges::any_of(query.extra, [&](const std::string& name) { return pak.is_called(name); });
  return pak;
}

/// Another map's archive is never taken for a stock file that it happens to hold a copy of.
void mark_holder(std::vector<FoundPak>& paks, const std::string& file) {
  const auto holds = [&](const FoundPak& pak) { return pak.files->contains(file); };
  if (std::ranges::any_of(paks, [&](const FoundPak& pak) { return pak.is_used && holds(pak); })) return;
  const auto holder = std::ranges::find_if(paks, [&](const FoundPak& pak) { return !pak.holds_map && holds(pak); });
  if (holder != paks.end()) holder->is_used = true;
}

std::size_t bytes_in_pak_lists(const Pak& pak) { return pak.name.size() + std::to_string(pak.checksum).size() + 2; }

}  // namespace

bool has_retail_name(const Pak& pak) {
  const std::string stem = lowercase(pak.archive ? pak.archive->path.stem().string() : std::string(pak.stem()));
  return stem.size() == 4 && stem >= "pak0" && stem <= "pak8";
}

bool FoundPak::is_called(std::string_view file_name) const {
  return equal_ignoring_case(file_name, archive->path.stem().string()) ||
         equal_ignoring_case(file_name, archive->path.filename().string());
}

const FoundPak* LevelPaks::holder_of(const std::string& file) const {
  const auto found = std::ranges::find_if(all, [&](const FoundPak& pak) { return pak.files->contains(file); });
  return found != all.end() ? &*found : nullptr;
}

LevelPaks find_level_paks(const SearchPath& search_path, const PakQuery& query) {
  using enum LevelPaks::MapForm;
  LevelPaks paks{.map_name = query.map_name, .map_form = query.is_compiled ? loose : source};
  const FileStore* const map_store = query.is_compiled && query.is_searched
                                         ? search_path.find("maps/" + query.map_name + ".bsp", query.game)
                                         : nullptr;
  for (const FileStore* store : search_path.stores(query.game)) {
    if (!store->archive()) continue;
    FoundPak pak = describe_pak(*store, query);
    if (store == map_store) paks.map_form = packed;
    pak.is_used = pak.is_used || store == map_store;
    if (const auto copy = std::ranges::find(paks.all, pak.checksum, &Pak::checksum); copy != paks.all.end()) {
      copy->is_used = copy->is_used || pak.is_used;
      continue;
    }
    if (std::ranges::any_of(paks.all, [&](const Pak& other) { return equal_ignoring_case(other.name, pak.name); })) {
      pak.name += fmt::format("_{:x}", static_cast<std::uint32_t>(pak.checksum));
    }
    paks.all.push_back(std::move(pak));
  }
  for (const std::string& file : query.files) mark_holder(paks.all, game_path(file));
  return paks;
}

std::vector<KeyValue> PakOffer::system_info() const {
  std::vector<KeyValue> info{{"sv_pure", is_pure ? "1" : "0"}};
  const auto add = [&](const char* checksums_key, const char* names_key, const std::vector<Pak>& paks, bool by_stem) {
    if (paks.empty()) return;
    std::vector<std::string> checksums(paks.size());
    std::vector<std::string_view> names(paks.size());
    for (std::size_t i = 0; i < paks.size(); ++i) {
      checksums[i] = std::to_string(paks[i].checksum);
      names[i] = by_stem ? paks[i].stem() : paks[i].name;
    }
    info.push_back({checksums_key, joined(checksums)});
    info.push_back({names_key, joined(names)});
  };
  add("sv_paks", "sv_pakNames", allowed, names_allowed_by_stem);
  add("sv_referencedPaks", "sv_referencedPakNames", referenced, false);
  return info;
}

const Pak* PakOffer::find_download(std::string_view requested) const {
  const auto found = std::ranges::find_if(
      referenced, [&](const Pak& pak) { return pak.archive && equal_ignoring_case(pak.name + ".pk3", requested); });
  return found != referenced.end() ? &*found : nullptr;
}

std::vector<Pak> allowed_paks(std::span<const FoundPak> paks, const std::function<bool(const FoundPak&)>& needed) {
  std::vector<bool> is_chosen(paks.size());
  std::size_t bytes = 0;
  enum class Rank : std::uint8_t { is_needed, has_no_map, has_map };
  for (const Rank rank : {Rank::is_needed, Rank::has_no_map, Rank::has_map}) {
    for (std::size_t i = 0; i < paks.size(); ++i) {
      const Rank own = needed(paks[i]) ? Rank::is_needed : paks[i].holds_map ? Rank::has_map : Rank::has_no_map;
      if (own != rank || (own != Rank::is_needed && bytes + bytes_in_pak_lists(paks[i]) > most_pak_list_bytes))
        continue;
      bytes += bytes_in_pak_lists(paks[i]);
      is_chosen[i] = true;
    }
  }
  std::vector<Pak> allowed;
  for (std::size_t i = 0; i < paks.size(); ++i) {
    if (is_chosen[i]) allowed.push_back(static_cast<const Pak&>(paks[i]));
  }
  return allowed;
}

}  // namespace gentity::server
