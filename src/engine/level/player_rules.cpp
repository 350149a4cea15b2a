#include "engine/level/player_rules.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/hook_table.hpp"
#include "engine/level/spawn.hpp"
#include "gentity/hooks.hpp"
#include "gentity/logging.hpp"
#include "gentity/player.hpp"

namespace gentity {
namespace {

struct PlayerRulesTable {
  std::shared_ptr<const PlayerRules> rules;
};

[[noreturn]] void refuse_in_this_game(std::string_view what) {
  throw CallError(fmt::format("this game's players have no {}", what));
}

void raise_player_spawn(Level& level, Entity player) {
  if (level.get<Client>(player).team != Team::spectator) raise(level, hook::PlayerSpawn{player});
}

}  // namespace

const GearCatalog& PlayerRules::catalog() const {
  static const GearCatalog empty{.teams = {"free", "red", "blue", "spectator"}};
  return empty;
}

void PlayerRules::set_team(Level& /*level*/, Entity /*player*/, Team /*team*/) const { refuse_in_this_game("teams"); }
void PlayerRules::slay(Level& /*level*/, Entity /*player*/) const { refuse_in_this_game("suicide"); }
bool PlayerRules::revive(Level& /*level*/, Entity /*player*/) const { refuse_in_this_game("way to be revived"); }
void PlayerRules::respawn(Level& /*level*/, Entity /*player*/) const { refuse_in_this_game("respawns"); }

void PlayerRules::set_protection(Level& /*level*/, Entity /*player*/, Time /*duration*/) const {
  refuse_in_this_game("spawn protection");
}

void PlayerRules::set_model(Level& /*level*/, Entity /*player*/, std::string_view /*model*/) const {
  refuse_in_this_game("model of their own; their looks follow from team and class");
}

void PlayerRules::take_weapon(Level& level, Entity player, int weapon) const {
  PlayerState& state = player_state_of(level, player);
  state.weapons &= ~(std::uint64_t{1} << weapon);
  if (state.weapon == weapon) state.weapon = 0;
}

void declare_player_rules(Registry& registry, std::shared_ptr<const PlayerRules> rules) {
  registry.definitions().table<PlayerRulesTable>().rules = std::move(rules);
}

const PlayerRules& player_rules_of(const Level& level) {
  static const PlayerRules none{};
  const auto* table = definitions_of(level).find_table<PlayerRulesTable>();
  return table != nullptr ? *table->rules : none;
}

void PlayerOverrides::declare(Fields& fields) {
  fields.state("speed", speed, "In place of g_speed.");
  fields.state("gravity", gravity, "In place of g_gravity.");
  fields.state("hidden", hidden, "Others do not see the player.");
  fields.state("has_max_health", has_max_health, "The maximum health is a mod's.");
  fields.state("protected_until", protected_until, "The end of the spawn protection that a mod has given, in ms.");
  fields.state("model", model, "In place of the player's own choice.");
}

void begin_life(Level& level, Entity player) {
  if (auto* overrides = level.find<PlayerOverrides>(player)) *overrides = {.model = std::move(overrides->model)};
  if (is_hooked<hook::PlayerSpawn>(level)) run_when_set_up(level, player, raise_player_spawn);
}

void hold_back(PlayerState& player) {
  player.move_flags |= move_flag::respawned;
  if (player.move_type == MoveType::freeze) player.velocity = {};
}

const Client& require_player(const Level& level, Entity entity) {
  if (!is_player(level, entity)) throw CallError(fmt::format("{} is not a player", entity_label(level, entity)));
  return level.get<Client>(entity);
}

Client& require_team_player(Level& level, Entity entity) {
  if (require_player(level, entity).team == Team::spectator) {
    throw CallError(fmt::format("{} is a spectator; give them a team first", entity_label(level, entity)));
  }
  return level.get<Client>(entity);
}

Client& require_living(Level& level, Entity entity) {
  Client& client = require_team_player(level, entity);
  if (level.health(entity) <= 0) {
    throw CallError(fmt::format("{} is dead; revive or respawn them first", entity_label(level, entity)));
  }
  return client;
}

int missile_weapon(const GearCatalog& catalog, std::string_view name) {
  if (name.empty()) name = catalog.usual_missile;
  std::vector<std::string> names;
  for (const GearCatalog::Gear& weapon : catalog.weapons) {
    if (weapon.flies && weapon.name == name) return weapon.number;
    if (weapon.flies) names.emplace_back(weapon.name);
  }
  throw CallError(unknown_name("weapon with a missile", name, names));
}

}  // namespace gentity
