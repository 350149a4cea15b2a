// A map made of boxes, in code.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/key_value.hpp"
#include "gentity/map.hpp"

namespace gentity {

/// Collects boxes and entities as the text of a Radiant `.map`. Its functions throw `InputError` for a box with no
/// volume, and for text that a map cannot hold.
class MapBuilder {
 public:
  /// Adds a box to the world. The shader decides its contents: `common/caulk` is solid, and `common/clip` stops only
  /// players and walkers.
  MapBuilder& box(const Bounds& bounds, std::string_view shader = "common/caulk");
  /// Adds an entity. A brush entity, such as a door or a trigger, needs `bounds`.
  MapBuilder& entity(std::string_view classname, const std::vector<KeyValue>& keys = {},
                     const std::optional<Bounds>& bounds = {});

  /// Radiant and every command of gentity can open this text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Map build(std::string_view name = "built", GameKind game = GameKind::arena) const;

 private:
  std::string world_;
  std::string entities_;
};

}  // namespace gentity
