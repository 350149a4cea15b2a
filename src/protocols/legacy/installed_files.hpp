// The maps, campaigns and replacement scripts that a server has.
#pragma once

#include "protocols/legacy/campaign_file.hpp"
#include "server/game_files.hpp"

namespace gentity::server::legacy {

/// Where `Map::load` looks for a script that replaces a map's own.
inline constexpr std::string_view usual_script_folder = "mapscripts";

/// It is read as a map loads, so that no vote has to wait for a disk.
class InstalledFiles {
 public:
  explicit InstalledFiles(const Context& context) : context_(context) {}

  /// Throws `InputError` if a data folder has gone.
  void scan();

  /// Those that clients can load, sorted.
  [[nodiscard]] const std::vector<std::string>& maps() const { return maps_; }
  /// Sorted by name.
  [[nodiscard]] const std::vector<Campaign>& campaigns() const { return campaigns_; }
  /// The map with the script that the game type and `g_mapScriptDirectory` choose. Throws `InputError`.
  [[nodiscard]] Map with_chosen_script(const Map& map, std::span<const KeyValue> settings) const;

 private:
  void read_campaign_files();

  const Context& context_;
  SearchPath search_path_;
  std::vector<std::string> maps_;
  std::vector<Campaign> campaigns_;
  std::set<std::string> warned_;
};

}  // namespace gentity::server::legacy
