// What acts on what in a map, by its keys and by its script.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::check {

struct Node {
  enum class Kind : std::uint8_t {
    entity,   ///< Of the map.
    created,  ///< By the script's `create`.
    block,    ///< Of the script, where no entity is known to have it.
    name,     ///< That no entity is known to have; or, with links onward, that stands for many.
  };

  Kind kind = Kind::entity;
  std::optional<int> entity;  ///< `MapEntity::index`, for an entity of the map.
  std::string classname;
  std::string targetname;
  std::string scriptname;
  Vec3 position;  ///< Of a brush entity, the middle of its brushes.
  std::string file;
  int line = 0;
};

struct Link {
  enum class Kind : std::uint8_t {
    target,   ///< The `target` key.
    key,      ///< Another key that names an entity, such as `damageparent`.
    trigger,  ///< A script raises `trigger` on the other's script.
    action,   ///< Any other action that names it, such as `setstate`.
  };

  std::size_t from = 0;  ///< Both are positions in `Wiring::nodes`.
  std::size_t to = 0;
  Kind kind = Kind::target;
  std::string label;  ///< The key, the trigger's name or the action.
  int line = 0;       ///< For a script's link, the first line there that makes it; otherwise 0.
};

struct Wiring {
  std::vector<Node> nodes;  ///< First every entity of the map, in its order.
  std::vector<Link> links;  ///< Each only once, and no script's trigger of its own entity.
};

/// Of the options, the mods count. Throws `InputError` if a level cannot be opened with them.
Wiring wiring_of(const Map& map, const LevelOptions& options = {});
Wiring wiring_of_script(std::string_view text, std::string_view file_name, const LevelOptions& options = {});

}  // namespace gentity::check
