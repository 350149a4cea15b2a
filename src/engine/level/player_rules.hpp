// The half of gentity/player.hpp that differs between the games, and what the games must ask about their players.
#pragma once

#include <memory>
#include <span>

#include "engine/level/client.hpp"
#include "engine/level/gear_catalog.hpp"
#include "gentity/messages.hpp"

namespace gentity {

/// The public functions have checked their arguments before they call these. The defaults are for a game that lacks
/// the feature, and those that would change something throw `CallError`.
class PlayerRules {
 public:
  virtual ~PlayerRules() = default;

  [[nodiscard]] virtual const GearCatalog& catalog() const;

  /// The team is not the player's present one.
  virtual void set_team(Level& level, Entity player, Team team) const;
  /// For these three the player is on a team.
  virtual void slay(Level& level, Entity player) const;
  virtual bool revive(Level& level, Entity player) const;
  virtual void respawn(Level& level, Entity player) const;

  [[nodiscard]] virtual Time protection_left(const Level& /*level*/, Entity /*player*/) const { return 0ms; }
  virtual void set_protection(Level& level, Entity player, Time duration) const;

  /// Called after a living player's move type has been set.
  virtual void move_type_changed(Level& /*level*/, Entity /*player*/) const {}
  /// The model that others see; empty if players have none.
  [[nodiscard]] virtual std::string_view model(const Level& /*level*/, Entity /*player*/) const { return {}; }
  virtual void set_model(Level& level, Entity player, std::string_view model) const;

  /// Sends a mod's text to one client, or to `ServerCommand::everyone`. Its only control characters are line feeds.
  virtual void send_message(Level& level, int client, std::string_view text, MessagePlace place) const;

  virtual void take_weapon(Level& level, Entity player, int weapon) const;

  /// A powerup or a holdable is passed as its index among these names.
  [[nodiscard]] virtual std::span<const std::string_view> powerups() const { return {}; }
  [[nodiscard]] virtual Time powerup_end(const Level& /*level*/, Entity /*player*/, int /*powerup*/) const {
    return {};
  }
  virtual void set_powerup(Level& /*level*/, Entity /*player*/, int /*powerup*/, Time /*duration*/) const {}
  [[nodiscard]] virtual std::span<const std::string_view> holdables() const { return {}; }
  [[nodiscard]] virtual std::optional<int> holdable(const PlayerState& /*player*/) const { return {}; }
  virtual void set_holdable(Level& /*level*/, Entity /*player*/, std::optional<int> /*holdable*/) const {}
};

void declare_player_rules(Registry& registry, std::shared_ptr<const PlayerRules> rules);
const PlayerRules& player_rules_of(const Level& level);
inline const GearCatalog& catalog_of(const Level& level) { return player_rules_of(level).catalog(); }

/// What mods have set for one player. A player has this part only once they have set something.
struct PlayerOverrides {
  static constexpr std::string_view part_name = "overrides";

  std::optional<float> speed;
  std::optional<float> gravity;
  bool hidden = false;
  bool has_max_health = false;  ///< `PlayerState::max_health` is a mod's.
  Time protected_until{};       ///< For a game whose own spawn protection has a fixed length.
  std::string model;            ///< Only this outlasts a life.

  void declare(Fields& fields);
};

/// Call this first when spawning a player. It ends the overrides of the last life, and queues `hook::PlayerSpawn`.
void begin_life(Level& level, Entity player);

/// Whether a mod has frozen the player or made them spectate, so that they use no weapon and activate nothing.
inline bool is_held_back(const PlayerState& player) {
  return player.move_type == MoveType::freeze || player.move_type == MoveType::spectator;
}
/// Call this before such a player's move. It keeps them from showing as firing, and a frozen one from gathering speed.
void hold_back(PlayerState& player);

/// These throw `CallError` unless the entity is a player; one who is on a team; and one who also has health left.
const Client& require_player(const Level& level, Entity entity);
Client& require_team_player(Level& level, Entity entity);
Client& require_living(Level& level, Entity entity);

/// The number of the weapon whose missile and explosion clients draw. An empty name gives the game's default.
int missile_weapon(const GearCatalog& catalog, std::string_view name);

}  // namespace gentity
