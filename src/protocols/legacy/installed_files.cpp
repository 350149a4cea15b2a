#include "protocols/legacy/installed_files.hpp"

#include <fmt/core.h>

#include "engine/content/limits.hpp"
#include "engine/core/text.hpp"
#include "games/et/match/format.hpp"
#include "games/et/rules.hpp"

namespace gentity::server::legacy {

void InstalledFiles::scan() {
  SearchPath search_path;
  add_game_files(context_, search_path);
  search_path_ = std::move(search_path);
  const std::set<std::string> maps = search_path_.stems("maps/", ".bsp");
  maps_.assign(maps.begin(), maps.end());
  read_campaign_files();
}

void InstalledFiles::read_campaign_files() {
  constexpr std::size_t longest_file = std::size_t{1} << 20;
  std::map<std::string, Campaign> by_name;
  std::vector<Diagnostic> warnings;
  for (const std::string& stem : search_path_.stems("scripts/", ".campaign")) {
    const std::string path = fmt::format("scripts/{}.campaign", stem);
    try {
      const std::optional<GameFile> file = search_path_.read(path, GameKind::et, longest_file);
      for (Campaign& campaign : read_campaigns(file.value_or(GameFile()), warnings)) {
        campaign.file = path;
        by_name.emplace(campaign.name, campaign);
      }
    } catch (const InputError& error) {
      warnings.push_back({.rule = "bad-campaign", .message = fmt::format("skipped {}", error.what())});
    }
  }
  campaigns_.clear();
  for (auto& [name, campaign] : by_name) campaigns_.push_back(std::move(campaign));
  for (const Diagnostic& warning : warnings) {
    if (warned_.insert(to_string(warning)).second) context_.warn(warning);
  }
}

Map InstalledFiles::with_chosen_script(const Map& map, std::span<const KeyValue> settings) const {
  const std::string& folder = context_.cvars.text("g_mapscriptdirectory");
  if (equal_ignoring_case(folder, usual_script_folder)) return et::map_for_game_type(map, settings);
  const bool is_last_man = context_.cvars.number("g_gametype") == et::stock_type::last_man_standing;
  for (const std::string& place : {folder, std::string("maps")}) {
    if (place.empty()) continue;
    const std::string path = fmt::format("{}/{}{}.script", place, map.name(), is_last_man ? "_lms" : "");
    const std::optional<GameFile> script = search_path_.read(path, GameKind::et, limits::script_bytes);
    if (script && !script->bytes.empty()) return map.with_script(script->bytes, script->name);
  }
  return et::map_for_game_type(map, settings);
}

}  // namespace gentity::server::legacy
