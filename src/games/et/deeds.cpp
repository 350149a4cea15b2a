#include "gentity/et/deeds.hpp"

#include "gentity/missile.hpp"

namespace gentity::et {

void raise_deed(Level& level, DeedKind kind, Entity doer, Entity subject) {
  if (const auto* missile = level.find<Missile>(doer)) doer = missile->parent;
  raise(level, hook::Deed{kind, level.player_state(doer) != nullptr ? doer : Entity{}, subject});
}

}  // namespace gentity::et
