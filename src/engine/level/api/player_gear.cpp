// What a player carries.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/forced_weapon.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/spawn.hpp"
#include "gentity/player.hpp"

namespace gentity {
namespace {

const GearCatalog::Gear& weapon_called(const Level& level, std::string_view name) {
  return *find_named("weapon", name, catalog_of(level).weapons, &GearCatalog::Gear::name);
}

bool carries(const Client& client, const GearCatalog::Gear& weapon) {
  return (client.state.weapons >> weapon.number & 1) != 0;
}

/// The weapon of this name, or its variant if the player carries only that.
const GearCatalog::Gear& own_weapon_called(const Level& level, Entity player, std::string_view name) {
  const GearCatalog::Gear& named = weapon_called(level, name);
  const Client& client = require_player(level, player);
  if (named.variant == 0 || carries(client, named)) return named;
  const std::vector<GearCatalog::Gear>& weapons = catalog_of(level).weapons;
  const auto variant = std::ranges::find(weapons, named.variant, &GearCatalog::Gear::number);
  return variant != weapons.end() && carries(client, *variant) ? *variant : named;
}

int index_among(std::span<const std::string_view> names, std::string_view what, std::string_view name) {
  if (names.empty()) throw CallError(fmt::format("this game has no {}", what));
  return static_cast<int>(find_named(what, name, names) - names.begin());
}

/// The state of a player who follows another is overwritten, or replaced when they next spawn.
Client& require_own_gear(Level& level, Entity player) {
  if ((require_player(level, player).state.move_flags & move_flag::following) != 0) {
    throw CallError("a player who follows another carries nothing of their own");
  }
  return level.get<Client>(player);
}

}  // namespace

void give_weapon(Level& level, Entity player, std::string_view weapon, int ammo) {
  require_own_gear(level, player);
  const GearCatalog::Gear& gear = weapon_called(level, weapon);
  require_within("ammunition", ammo, -1, largest_player_stat);
  if (gear.supply == GearCatalog::Supply::none && ammo > 0) {
    throw CallError(fmt::format("{} has no ammunition; give it with -1", in_quotes(weapon)));
  }
  if (gear.supply == GearCatalog::Supply::charge && ammo == 0) {
    throw CallError(fmt::format("give {} with a count, or with -1 for as many as the charge bar allows, or 'take' it",
                                in_quotes(weapon)));
  }
  rules_of(level).give(level, player, {static_cast<int>(player.slot), std::string(weapon), ammo});
}

void take_weapon(Level& level, Entity player, std::string_view weapon) {
  require_own_gear(level, player);
  player_rules_of(level).take_weapon(level, player, own_weapon_called(level, player, weapon).number);
}

std::vector<std::string_view> weapons_of(const Level& level, Entity player) {
  const Client& client = require_player(level, player);
  std::vector<std::string_view> names;
  for (const GearCatalog::Gear& weapon : catalog_of(level).weapons) {
    if (carries(client, weapon)) names.push_back(weapon.name);
  }
  return names;
}

std::optional<int> ammo_of(const Level& level, Entity player, std::string_view weapon) {
  const GearCatalog::Gear& gear = own_weapon_called(level, player, weapon);
  if (!carries(require_player(level, player), gear)) return std::nullopt;
  return catalog_of(level).rounds_of(level, player, gear.number);
}

std::optional<std::string_view> held_weapon(const Level& level, Entity player) {
  const std::vector<GearCatalog::Gear>& weapons = catalog_of(level).weapons;
  const auto found = std::ranges::find(weapons, require_player(level, player).state.weapon, &GearCatalog::Gear::number);
  return found != weapons.end() ? std::optional(found->name) : std::nullopt;
}

void hold_weapon(Level& level, Entity player, std::string_view weapon) {
  if (!is_living(level, player)) throw CallError("only a living player holds a weapon");
  const GearCatalog::Gear& gear = own_weapon_called(level, player, weapon);
  if (!carries(level.get<Client>(player), gear)) {
    throw CallError(fmt::format("the player has no {}; 'give' it first", gear.name));
  }
  force_weapon(level, player, gear.number);
}

void shoot(Level& level, Entity player, std::string_view missile, Vec3 from, Vec3 direction) {
  require_player(level, player);
  require_vector("the starting point", from);
  require_vector("the direction", direction);
  const std::size_t first_new = late_spawn_count(level);
  run_as_step(level, [&] {
    try {
      rules_of(level).fire(level, player, {static_cast<int>(player.slot), std::string(missile), from, direction});
    } catch (const InputError& error) {
      throw CallError(error.what());
    }
    run_late_spawns(level, first_new);
  });
}

int armor_of(const Level& level, Entity player) { return require_player(level, player).state.armor; }

void set_armor(Level& level, Entity player, int armor) {
  Client& client = require_own_gear(level, player);
  if (!rules_of(level).constants.players_have_armor) {
    throw CallError("this game has no armor; lessen the amount in a 'damage' hook");
  }
  require_within("armor", armor, 0, largest_player_stat);
  client.state.armor = armor;
}

Time powerup_left(const Level& level, Entity player, std::string_view powerup) {
  const PlayerRules& rules = player_rules_of(level);
  const int index = index_among(rules.powerups(), "powerup", powerup);
  return is_living(level, player) ? std::max(rules.powerup_end(level, player, index) - level.now(), 0ms) : 0ms;
}

void set_powerup(Level& level, Entity player, std::string_view powerup, Time duration) {
  // A game type's `kill` hook may take a powerup from the dying, so that they do not drop it.
  duration == 0ms ? require_team_player(level, player) : require_living(level, player);
  require_duration(duration);
  const PlayerRules& rules = player_rules_of(level);
  rules.set_powerup(level, player, index_among(rules.powerups(), "powerup", powerup), duration);
}

std::optional<std::string_view> holdable_of(const Level& level, Entity player) {
  const PlayerRules& rules = player_rules_of(level);
  const std::optional<int> index = rules.holdable(require_player(level, player).state);
  return index ? std::optional(rules.holdables()[*index]) : std::nullopt;
}

void set_holdable(Level& level, Entity player, std::optional<std::string_view> holdable) {
  require_living(level, player);
  const PlayerRules& rules = player_rules_of(level);
  rules.set_holdable(level, player,
                     holdable ? std::optional(index_among(rules.holdables(), "holdable", *holdable)) : std::nullopt);
}

}  // namespace gentity
