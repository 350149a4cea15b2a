#include "games/arena/catalog.hpp"

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/items.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

bool fires_missiles(int which_weapon) {
  return which_weapon == weapon::grenade || which_weapon == weapon::rocket || which_weapon == weapon::plasma ||
         which_weapon == weapon::bfg || which_weapon == weapon::nailgun || which_weapon == weapon::prox;
}

int rounds_of(const Level& level, Entity player, int which_weapon) {
  return player_state_of(level, player).ammo.at(which_weapon);
}

/// A client reads the list of items only as it enters the level, and draws the rest as coloured axes.
void register_all_items(Level& level) {
  for (int index = 1; index < std::ssize(item_types()); ++index) register_item(level, index);
}

std::string_view obstacle_to_setting(std::string_view name) {
  constexpr std::string_view disable = "disable_";
  const std::string lower = lowercase(name);
  static constexpr auto read_at_start = std::to_array<std::string_view>(
      {"g_gametype", "g_motd", "g_preloaditems", "g_instantgib", "g_rockets", "g_elimination"});
  if (std::ranges::count(read_at_start, lower) != 0 || lower.starts_with("replace_")) {
    return "the game reads it only as a level starts; use mod.set";
  }
  if (!lower.starts_with(disable)) return {};
  const auto is_named = [&](const ItemType& type) {
    return equal_ignoring_case(type.classname, name.substr(disable.size()));
  };
  return std::ranges::any_of(item_types(), is_named) ? "" : "there is no such item";
}

}  // namespace

GearCatalog catalog() {
  GearCatalog all{.game = GameKind::arena,
                  .teams = {"free", "red", "blue", "spectator"},
                  .last_means = Means::grapple,
                  .usual_missile = "rocket",
                  .rounds_of = rounds_of,
                  .prepare_clients = register_all_items,
                  .has_ammo_in_player_state = true,
                  .obstacle_to_setting = obstacle_to_setting};
  for (int which = weapon::gauntlet; which < weapon::count; ++which) {
    all.weapons.push_back({weapon_name(which), which, fires_missiles(which)});
  }
  return all;
}

}  // namespace gentity::arena
