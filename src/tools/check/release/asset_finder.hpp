// Finds what a map names as a client would, follows what that names in turn, and reports what is absent.
#pragma once

#include <deque>

#include "engine/content/asset_names.hpp"
#include "tools/check/passes/finding_collector.hpp"
#include "tools/check/release/player_files.hpp"

namespace gentity::check {

/// An asset's name, and where it is written: at an entity's key, or else in a file.
struct AssetReference {
  AssetName asset;
  std::string file;
  const MapEntityInfo* entity = nullptr;
  std::string key;
  std::string user;       ///< What needs it, such as "the shader 'textures/a/b'", where the place does not say.
  std::string role;       ///< Such as "level shot", for a file that the game finds by the map's name.
  bool has_skin = false;  ///< A skin replaces the model's own shaders.
};

/// Throws `InputError` when the files that it reads are past `limits::asset_bytes` or `limits::asset_names` together.
class AssetFinder {
 public:
  AssetFinder(const MapIndex& index, const PlayerFiles& files, FindingCollector& findings);

  void follow(AssetReference reference);
  /// `values_of_key` for a file; nothing if the file is absent or damaged.
  std::vector<AssetName> values_in(const std::string& path, std::string_view key, AssetKind kind);
  /// Reports what is absent. Call it once, after the last `follow`.
  void finish();

  /// Whether something needs the file with this `game_path`.
  [[nodiscard]] bool is_needed(const std::string& path) const { return needed_.contains(path); }

 private:
  struct Definition {
    std::vector<AssetName> uses;
    std::string file;
    bool is_in_archive = false;
    bool is_followed = false;
  };
  using Definitions = std::map<std::string, Definition>;
  using ScriptReader = AssetScript (*)(std::string_view text, std::string_view file);

  /// Calls `use` with a file, and reports an `InputError` of the reading or of `use` as a finding.
  void read(const std::string& path, const std::function<void(const GameFile&)>& use);
  void read_definitions(const std::string& path, ScriptReader reader, Definitions& definitions);
  void read_sound_scripts();

  void resolve(const AssetReference& reference);
  bool follow_definition(const AssetReference& reference);
  void follow_file(const AssetReference& reference, const std::string& path);
  [[nodiscard]] std::vector<std::string> paths_for(const AssetName& asset) const;
  [[nodiscard]] bool may_be_stock(const AssetReference& reference) const;
  [[nodiscard]] std::string_view noun_for(const AssetName& asset) const;
  [[nodiscard]] std::string why_absent(const AssetReference& reference) const;
  void count_unjudged();
  void report(const AssetReference& reference, Diagnostic finding);

  const MapIndex& index_;
  const PlayerFiles& files_;
  FindingCollector& findings_;
  Definitions shaders_;
  Definitions sound_scripts_;
  std::deque<AssetReference> queue_;
  std::set<std::tuple<AssetKind, std::string, bool>> seen_;
  std::set<std::string> needed_;
  std::set<std::string> absent_names_;
  std::vector<AssetReference> absent_;
  std::map<std::string, std::size_t> reported_;  ///< By rule.
  std::size_t found_in_stock_ = 0;
  std::size_t bytes_read_ = 0;
  std::size_t names_read_ = 0;
};

}  // namespace gentity::check
