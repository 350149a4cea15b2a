#include "arena/rules.hpp"
#include "et/rules.hpp"
#include "game/level_state.hpp"
#include "gentity/gentity.hpp"

namespace gentity {

Level open_level(const Map& map, const LevelOptions& options) {
  return make_level(map, map.game() == GameKind::et ? et::make_rules(map) : arena::make_rules(), options);
}

}  // namespace gentity
