// A map, read once and shared by any number of levels.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gentity/diagnostic.hpp"
#include "gentity/game_kind.hpp"
#include "gentity/trace.hpp"

namespace gentity {

struct MapOptions {
  std::vector<std::filesystem::path> data_folders;  ///< Searched for a map's name before an installed OpenArena.
  std::optional<GameKind> game;                     ///< Overrides the choice made from the map.
  std::filesystem::path script;                     ///< A file that replaces a W:ET map's own script.
  std::optional<Edition> edition;                   ///< Of a W:ET map. By default `legacy`.
};

/// A change to a map's entity text.
struct EntityEdit {
  std::optional<int> index;  ///< The entity to change, where the world is 0. With none, a new one is added at the end.
  std::vector<std::pair<std::string, std::optional<std::string>>> keys;  ///< A key with no value is removed.
};

struct MapData;

/// Immutable, cheap to copy, and safe to share between threads.
class Map {
 public:
  /// Reads a `.bsp`, `.map` or `.pk3` file, or finds a map by name. Throws `InputError`.
  static Map load(std::string_view map, const MapOptions& options = {});
  /// Reads the text of a Radiant `.map`. Throws `InputError`.
  static Map from_source(std::string_view text, std::string_view file_name, std::optional<GameKind> game = {});

  /// The same geometry with other entities. Throws `InputError` for an index that does not exist.
  [[nodiscard]] Map edited(std::span<const EntityEdit> edits) const;
  /// The same map with this text as its script, and with the `.tag` files that it names. Only W:ET runs scripts.
  [[nodiscard]] Map with_script(std::string_view text, std::string_view file_name) const;
  /// The same map under another edition of W:ET. An arena map stays as it is.
  [[nodiscard]] Map with_edition(Edition edition) const;

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] GameKind game() const;
  /// Means nothing for an arena map.
  [[nodiscard]] Edition edition() const;
  /// What was odd about the files.
  [[nodiscard]] std::span<const Diagnostic> warnings() const;
  /// Against the fixed geometry alone; `Level::trace` also meets entities.
  [[nodiscard]] Trace trace(const Sweep& sweep) const;

  /// For gentity's own layers.
  [[nodiscard]] const MapData& data() const { return *data_; }

 private:
  explicit Map(std::shared_ptr<const MapData> data) : data_(std::move(data)) {}

  std::shared_ptr<const MapData> data_;
};

}  // namespace gentity
