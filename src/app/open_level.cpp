#include "arena/rules.hpp"
#include "et/rules.hpp"
#include "game/level_state.hpp"
#include "gentity/gentity.hpp"

namespace gentity {

Level open_level(const Map& map, const LevelOptions& options) {
#ifdef GENTITY_HAS_ET
  if (map.game() == GameKind::et) return make_level(map, et::make_rules(map), options);
#endif
  if (map.game() == GameKind::et) throw InputError("this build has no rules for W:ET");
  return make_level(map, arena::make_rules(), options);
}

}  // namespace gentity
