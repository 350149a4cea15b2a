// The archives that a server has, which of them a level uses, and what clients are told of them.
#pragma once

#include <functional>

#include "engine/content/search_path.hpp"
#include "gentity/key_value.hpp"

namespace gentity::server {

struct Pak {
  std::string name;  ///< As clients are told, without `.pk3`: "etmain/supply". It is safe as a word and as a path.
  std::int32_t checksum = 0;
  /// Null for an archive that the server knows only by its checksum.
  std::shared_ptr<const ArchiveFacts> archive;

  [[nodiscard]] std::string_view stem() const { return std::string_view(name).substr(name.find('/') + 1); }
};

/// Whether its file is pak0.pk3 to pak8.pk3, as those of the retail games are.
bool has_retail_name(const Pak& pak);

/// An archive of the server's search path.
struct FoundPak : Pak {
  const FileStore* files = nullptr;
  bool holds_map = false;
  /// It holds the level's map, or a file that the level names and the map's archive lacks; or `sv_extraPaks` names it.
  bool is_used = false;

  /// Whether this is its file's name, with or without `.pk3`.
  [[nodiscard]] bool is_called(std::string_view file_name) const;
};

struct LevelPaks {
  enum class MapForm : std::uint8_t {
    packed,
    loose,
    source,  ///< A `.map`, or the built-in level. No client can load it.
  };

  std::string map_name;
  MapForm map_form = MapForm::source;
  std::vector<FoundPak> all;  ///< Highest priority first.

  /// The first that holds this game path, or null.
  [[nodiscard]] const FoundPak* holder_of(const std::string& file) const;
};

struct PakQuery {
  GameKind game{};
  std::string_view base_folder;
  std::string_view mod_folder;
  std::string map_name;
  bool is_compiled = true;         ///< The map is a `.bsp`...
  bool is_searched = true;         ///< ...and the search path's own.
  std::vector<std::string> files;  ///< The other game paths that the level names.
  std::vector<std::string> extra;  ///< Archives by their file names, with or without `.pk3`.
};

/// The result points into the search path.
LevelPaks find_level_paks(const SearchPath& search_path, const PakQuery& query);

/// What a pure server expects of a client's `cp`.
struct PureRules {
  Pak game_code;
  Pak menus;
  /// Each archive that the client has read must be among the allowed ones. That takes having them all.
  bool checks_all = true;
};

/// It is fixed when a map loads.
struct PakOffer {
  std::vector<Pak> allowed;     ///< Clients read only these, unless there are none.
  std::vector<Pak> referenced;  ///< Clients fetch those that they lack. Nothing else is ever served.
  bool is_pure = false;         ///< What clients are told as `sv_pure`.
  bool names_allowed_by_stem = false;
  std::optional<PureRules> pure_rules;
  std::vector<std::string> notes;  ///< For the operator.
  std::vector<std::string> warnings;

  /// `sv_pure` and the lists, for configstring 1.
  [[nodiscard]] std::vector<KeyValue> system_info() const;
  /// The referenced archive that a client asks for by this name, or null.
  [[nodiscard]] const Pak* find_download(std::string_view requested) const;
};

/// The archives that a client may read, in their order: all that are `needed`, and as many of the others as the
/// gamestate has room for. Those with other maps are the first to be left out.
std::vector<Pak> allowed_paks(std::span<const FoundPak> paks, const std::function<bool(const FoundPak&)>& needed);

}  // namespace gentity::server
