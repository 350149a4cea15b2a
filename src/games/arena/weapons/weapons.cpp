// Which weapon or holdable does what.
#include "games/arena/weapons/weapons.hpp"

#include <fmt/format.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "games/arena/player.hpp"
#include "games/arena/spawn_points.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/team_items.hpp"
#include "games/arena/weapons/grapple.hpp"
#include "games/arena/weapons/handling_figures.hpp"
#include "games/arena/weapons/hitscan.hpp"
#include "games/arena/weapons/kamikaze.hpp"
#include "games/arena/weapons/mine.hpp"
#include "games/arena/weapons/portal.hpp"
#include "games/arena/weapons/projectiles.hpp"
#include "games/arena/weapons/rewind.hpp"
#include "games/arena/weapons/shooter.hpp"
#include "gentity/hooks.hpp"

namespace gentity::arena {
namespace {

/// The weapons' names, starting with weapon 1.
constexpr std::array<std::string_view, weapon::count - 1> weapon_names{
    "gauntlet", "machinegun", "shotgun", "grenade", "rocket", "lightning", "railgun",
    "plasma",   "bfg",        "hook",    "nailgun", "prox",   "chaingun"};

struct InvulnerabilityFigures {
  static constexpr std::string_view figures_name = "invulnerability";

  Time duration = 10s;

  void declare(FigureList& list) {
    list.item("holdable_invulnerability");
    list.add("duration", duration, "How long the shield lasts, in ms.");
  }
};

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
  release_team_item(level, player, Release::drop);
  const SpawnSpot spot = deathmatch_spot(level, level.get<Client>(player).state.origin);
  teleport_player(level, player, spot.origin, spot.angles);
}

}  // namespace

void HandlingFigures::declare(FigureList& list) {
  for (int which = weapon::gauntlet; which < weapon::count; ++which) {
    Row& row = rows.at(which);
    list.weapon(weapon_name(which));
    list.add("refire", row.refire_ms, "From one shot to the next, in ms.", positive_sent_figure);
    list.add("drop_time", row.drop_ms, "To put it away, in ms.", sent_figure);
    list.add("raise_time", row.raise_ms, "To bring it up, in ms.", sent_figure);
  }
}

void declare_weapons(Registry& registry) {
  declare_figures<HandlingFigures>(registry);
  declare_figures<InvulnerabilityFigures>(registry);
  declare_hitscan(registry);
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
  level.get<PlayerLife>(player).spawn_protected = false;
  const int which_weapon = level.get<Client>(player).state.weapon;
  // The gauntlet has struck already, before the move.
  if (which_weapon <= weapon::gauntlet || which_weapon >= weapon::count) return;
  const CallScope nested(level);
  if (!raise(level, hook::Fire{player, weapon_name(which_weapon)})) return;
  level.log("fire", player, weapon_name(which_weapon));
  discharge(level, take_aim(level, player), which_weapon);
}

void use_holdable(Level& level, Entity player, int which_holdable) {
  const CallScope nested(level);
  switch (which_holdable) {
    case holdable::teleporter: return use_teleporter(level, player);
    case holdable::medkit: return level.set_health(player, level.get<Client>(player).state.max_health + medkit_surplus);
    case holdable::kamikaze: return use_kamikaze(level, player);
    case holdable::portal: return use_portal(level, player);
    case holdable::invulnerability:
      level.get<PlayerLife>(player).invulnerable_until = level.now() + figures<InvulnerabilityFigures>(level).duration;
      return;
    default: return;
  }
}

void disarm(Level& level, Entity player) {
  release_hook(level, player);
  remove_attached_mine(level, player);
}

}  // namespace gentity::arena
