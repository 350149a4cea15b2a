#include "engine/level/bare_rules.hpp"
#include "engine/level/make_level.hpp"
#include "games/arena/rules.hpp"
#include "games/et/rules.hpp"
#include "gentity/gentity.hpp"

#ifdef GENTITY_LUA
#include "games/arena/catalog.hpp"
#include "lua/mods/mods.hpp"
#endif

namespace gentity {
namespace {

#ifdef GENTITY_LUA
constexpr ModLoader load_mods = [](std::span<const LuaMod> mods, const Map& map, Registry& registry) {
  return lua::load_mods(mods, map, map.game() == GameKind::et ? et::catalog() : arena::catalog(), registry);
};
#else
constexpr ModLoader load_mods = nullptr;
#endif

}  // namespace

Level open_level(const Map& map, const LevelOptions& options) {
  return make_level(map, map.game() == GameKind::et ? et::make_rules(map) : arena::make_rules(), options, load_mods);
}

Level open_bare_level(const Map& map, const LevelOptions& options) {
  return make_level(map, make_bare_rules(), options, [](auto, auto&, auto&) -> std::shared_ptr<ModHost> {
    throw InputError("Lua mods need one of the two games, and this level has none");
  });
}

}  // namespace gentity
