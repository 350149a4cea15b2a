// The definitions in `scripts/*.shader`, as far as they bear on collision.
#pragma once

#include <map>
#include <string>

#include "engine/content/material.hpp"
#include "engine/content/report.hpp"
#include "engine/content/search_path.hpp"

namespace gentity {

/// A shader's name as the compiler compares it: a `game_path` with no file extension.
std::string shader_key(std::string_view name);

class ShaderLibrary {
 public:
  explicit ShaderLibrary(GameKind game) : game_(game) {}

  /// Reads one shader script. Of two definitions of one name, the first that was added wins.
  void add_script(std::string_view text, std::string_view file, WarningList& warnings);
  /// Reads all shader scripts, from the store of highest priority down, so that a map's own scripts beat the game's.
  /// Throws `InputError`.
  void add_scripts(const SearchPath& search_path, WarningList& warnings);

  /// What a script says of this `shader_key`, or else the built-in table.
  [[nodiscard]] std::optional<Material> find(const std::string& shader) const;

 private:
  GameKind game_;
  std::map<std::string, Material> definitions_;
};

}  // namespace gentity
