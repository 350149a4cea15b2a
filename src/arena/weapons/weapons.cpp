// Which weapon or holdable does what.
#include "arena/weapons/weapons.hpp"

#include <fmt/format.h>

#include "arena/flags.hpp"
#include "arena/player.hpp"
#include "arena/spawn_points.hpp"
#include "arena/spawning.hpp"
#include "arena/weapons/grapple.hpp"
#include "arena/weapons/hitscan.hpp"
#include "arena/weapons/kamikaze.hpp"
#include "arena/weapons/mine.hpp"
#include "arena/weapons/portal.hpp"
#include "arena/weapons/projectiles.hpp"
#include "arena/weapons/rewind.hpp"
#include "arena/weapons/shooter.hpp"
#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "game/tuning.hpp"

namespace gentity::arena {
namespace {

/// From weapon 1 on.
constexpr std::array<std::string_view, weapon::count - 1> weapon_names{
    "gauntlet", "machinegun", "shotgun", "grenade", "rocket", "lightning", "railgun",
    "plasma",   "bfg",        "hook",    "nailgun", "prox",   "chaingun"};

constexpr Time invulnerability_time = 10s;

void discharge(Level& level, const Shot& shot, int which_weapon) {
  switch (which_weapon) {
    case weapon::machinegun: return fire_machinegun(level, shot);
    case weapon::shotgun: return fire_shotgun(level, shot);
    case weapon::lightning: return fire_lightning(level, shot);
    case weapon::railgun: return fire_railgun(level, shot);
    case weapon::hook: return fire_hook(level, shot);
    case weapon::nailgun: return fire_nails(level, shot);
    case weapon::prox: return fire_mine(level, shot);
    case weapon::chaingun: return fire_chaingun(level, shot);
    case weapon::grenade:
    case weapon::rocket:
    case weapon::plasma:
    case weapon::bfg: fire_missile(level, shot, which_weapon); return;
    default: return;  // A mod or a save can put any number in hand.
  }
}

void use_teleporter(Level& level, Entity player) {
  drop_carried_flag(level, player);
  const Spot spot = deathmatch_spot(level, level.get<Client>(player).state.origin);
  teleport_player(level, player, spot.origin, spot.angles);
}

}  // namespace

void declare_weapons(Registry& registry) {
  declare_projectiles(registry);
  declare_grapple(registry);
  declare_mines(registry);
  declare_shooters(registry);
  declare_kamikaze(registry);
  declare_portals(registry);
  declare_rewinding(registry);
}

int weapon_number(std::string_view name) {
  const auto* const found = std::ranges::find(weapon_names, name);
  if (found == weapon_names.end()) {
    throw InputError(
        fmt::format("unknown weapon {}; the weapons are {}", in_quotes(name), fmt::join(weapon_names, ", ")));
  }
  return weapon::gauntlet + static_cast<int>(found - weapon_names.begin());
}

std::string_view weapon_name(int which_weapon) { return weapon_names.at(which_weapon - weapon::gauntlet); }

void fire_weapon(Level& level, Entity player) {
  level.get<Life>(player).spawn_protected = false;
  const int which_weapon = level.get<Client>(player).state.weapon;
  // The gauntlet has struck already, before the move.
  if (which_weapon <= weapon::gauntlet || which_weapon >= weapon::count) return;
  const Nested nested(level.state());
  if (!may_fire(level, player, weapon_name(which_weapon))) return;
  level.log("fire", player, weapon_name(which_weapon));
  discharge(level, take_aim(level, player), which_weapon);
}

void use_holdable(Level& level, Entity player, int which_holdable) {
  const Nested nested(level.state());
  switch (which_holdable) {
    case holdable::teleporter: return use_teleporter(level, player);
    case holdable::medkit: return level.set_health(player, level.get<Client>(player).state.max_health + medkit_surplus);
    case holdable::kamikaze: return use_kamikaze(level, player);
    case holdable::portal: return use_portal(level, player);
    case holdable::invulnerability:
      level.get<Life>(player).invulnerable_until = level.now() + invulnerability_time;
      return;
    default: return;
  }
}

void disarm(Level& level, Entity player) {
  release_hook(level, player);
  shed_mine(level, player);
}

}  // namespace gentity::arena
