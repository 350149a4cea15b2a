// What one command does to its player: the move, the weapon, triggers, the activate key, and the passing of time.
#include <utility>

#include "engine/collision/space.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movement/controls.hpp"
#include "engine/level/player_rules.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/movement/et_move.hpp"
#include "games/et/players/activating.hpp"
#include "games/et/players/health.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/players/wounded.hpp"
#include "games/et/round.hpp"
#include "games/et/weapons/handling.hpp"

namespace gentity::et {
namespace {

/// Under `legacy` the move itself speeds a sprinting spectator up, so that clients predict it.
constexpr PerEdition<int> spectator_sprint{.v2_60 = 3, .legacy = 1};
/// A client cannot move faster by claiming that more time has passed.
constexpr Time most_behind = 1000ms;
constexpr Time most_ahead = 200ms;

/// Runs one command of a player who is standing or wounded.
class PlayerCommandRunner {
 public:
  PlayerCommandRunner(Level& level, Entity player, Client& client, const Command& command)
      : level_(level),
        player_(player),
        client_(client),
        state_(client.state),
        life_(level.get<PlayerLife>(player)),
        command_(command),
        span_(std::min(command.time - client.state.command_time, most_behind)) {}

  void play(std::uint16_t pressed) {
    if (is_held_back(state_)) return look_around();
    if (!standing()) state_.flags |= entity_flag::dead;
    const int events_before = state_.events.sequence;
    PlayerWeapon weapon(level_, player_);
    const EtMoveResult moved = move(weapon.held(), weapon.adapt(command_));
    link_body(moved.shared);
    if (moved.fall_damage != 0) hurt_by_fall(level_, player_, moved.fall_damage);
    weapon.fire_shots();
    identify_target(level_, player_, command_);

    show(level_, player_, client_);
    if (state_.events.sequence != events_before) level_.net(player_).event_time = level_.now();
    touch_triggers(level_, player_, client_);
    for (std::size_t i = 0; i < moved.shared.touched_count && standing(); ++i) {
      const Entity bumped = moved.shared.touched.at(i);
      if (is_in_play(level_, bumped)) call(level_, Callback::touch, bumped, player_);
    }
    update_hint(level_, player_);
    if (standing() && (pressed & button::activate) != 0) press_activate(level_, player_);

    if (standing()) return pass_command_time(level_, player_, std::min(span_, most_ahead));
    wait_for_medic(level_, player_, command_);
  }

 private:
  [[nodiscard]] bool standing() const { return life_.stage == LifeStage::standing; }

  /// The whole command of a player whom a mod has frozen or made to spectate.
  void look_around() {
    hold_back(state_);
    HeldWeapon unused;
    move(unused, command_);
    place_body(level_, player_, client_, state_.origin);
    show(level_, player_, client_);
    if (state_.move_type == MoveType::freeze) return level_.link(player_);
    touch_triggers(level_, player_, client_);
    if (state_.move_type == MoveType::spectator) level_.unlink(player_);
  }

  EtMoveResult move(HeldWeapon& held, const Command& command) {
    state_.gravity = to_int(player_gravity(level_, player_));
    state_.speed = to_int(player_speed(level_, player_) * carrier_speed_scale(level_, player_));
    return move_player(space_of(level_), state_, level_.get<Stance>(player_), held, command,
                       move_options(level_, player_));
  }

  void link_body(const MoveResult& moved) {
    place_body(level_, player_, client_, state_.origin);
    level_.shared(player_).box = moved.box;
    if (!standing()) level_.shared(player_).box.maxs.z = wounded_height(level_);
    client_.water_level = moved.water_level;
    client_.water_type = moved.water_type;
    level_.link(player_);
  }

  Level& level_;
  Entity player_;
  Client& client_;
  PlayerState& state_;
  PlayerLife& life_;
  const Command& command_;
  Time span_;
};

void fly_as_spectator(Level& level, Entity spectator, Client& client, const Command& command) {
  client.state.speed = spectator_speed * ((command.buttons & button::sprint) != 0 ? spectator_sprint(level) : 1);
  HeldWeapon nothing;
  move_player(space_of(level), client.state, level.get<Stance>(spectator), nothing, command,
              move_options(level, spectator));
  place_body(level, spectator, client, client.state.origin);
  touch_triggers(level, spectator, client);
}

/// A player in limbo who has nobody to follow hangs in place as a spectator would, and their timers run out.
void hang_in_limbo(Level& level, Entity player, PlayerState& state, const Command& command) {
  state.speed = spectator_speed;
  const MoveType type = std::exchange(state.move_type, MoveType::spectator);
  HeldWeapon nothing;
  move_player(space_of(level), state, level.get<Stance>(player), nothing, command, move_options(level, player));
  state.move_type = type;
}

/// Runs the command of a spectator or a player in limbo. Fire follows the next player, and jump lets a spectator fly
/// again.
void watch(Level& level, Entity watcher, Client& client, const Command& command, std::uint16_t pressed) {
  int& followed = level.get<ClientPersistent>(watcher).followed;
  const bool is_spectator = client.team == Team::spectator;
  clear_readout(level, watcher);
  if (is_spectator && followed >= 0 && command.up > 0) {
    followed = -1;
    set_view(level, watcher, client.state.view_angles);
  }
  if (is_spectator && followed < 0) fly_as_spectator(level, watcher, client, command);
  if (!is_spectator && followed < 0) hang_in_limbo(level, watcher, client.state, command);
  client.state.command_time = command.time;
  if ((pressed & button::attack) != 0) follow_next(level, watcher);
}

}  // namespace

void play_first_move(Level& level, Entity player) {
  constexpr Time span = 100ms;
  auto& client = level.get<Client>(player);
  if (level.map().edition() != Edition::legacy || client.in_transit || !is_standing(level, player)) return;
  client.state.move_flags |= move_flag::respawned;
  client.state.command_time = level.now() - span;
  Command command = client.command;
  command.time = level.now();
  PlayerCommandRunner(level, player, client, command).play(0);
}

void play_command(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  Command command = client.command;
  command.time = std::clamp(command.time, level.now() - most_behind, level.now() + most_ahead);
  if (command.time <= client.state.command_time) return;
  const std::uint16_t held_before = std::exchange(level.get<ClientPersistent>(player).buttons, command.buttons);
  const auto pressed = static_cast<std::uint16_t>(command.buttons & ~held_before);

  if (round_of(level).intermission) {
    client.state.command_time = command.time;
  } else if (client.team == Team::spectator || is_in_limbo(level, player)) {
    watch(level, player, client, command, pressed);
  } else {
    PlayerCommandRunner(level, player, client, command).play(pressed);
  }
}

}  // namespace gentity::et
