#include "arena/rules.hpp"
#include "et/rules.hpp"
#include "game/level_state.hpp"
#include "gentity/gentity.hpp"

#ifdef GENTITY_LUA
#include "arena/catalog.hpp"
#include "et/catalog.hpp"
#include "lua/mods.hpp"
#endif

namespace gentity {
namespace {

#ifdef GENTITY_LUA
constexpr ModLoader load_mods = [](std::span<const LuaMod> mods, GameKind game, Registry& registry) {
  return lua::load_mods(mods, game == GameKind::et ? et::catalog() : arena::catalog(), registry);
};
#else
constexpr ModLoader load_mods = nullptr;
#endif

}  // namespace

Level open_level(const Map& map, const LevelOptions& options) {
  return make_level(map, map.game() == GameKind::et ? et::make_rules(map) : arena::make_rules(), options, load_mods);
}

}  // namespace gentity
