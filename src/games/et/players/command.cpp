// What one command does to its player: the move, the weapon, triggers, the activate key, and the passing of time.
#include <utility>

#include "engine/collision/space.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movement/controls.hpp"
#include "engine/level/player_rules.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/movement/et_move.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/round.hpp"
#include "games/et/weapons/handling.hpp"
#include "games/et/weapons/throw.hpp"
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {
namespace {

constexpr float activate_reach = 96;
constexpr int spectator_speed = 800;
/// Under `legacy` the move itself speeds a sprinting spectator up, so that clients predict it.
constexpr PerEdition<int> spectator_sprint{.v2_60 = 3, .legacy = 1};
/// The health that a medic regains in a second.
constexpr int medic_gain = 3;
constexpr int medic_gain_above_maximum = 2;
constexpr Time before_giving_up = 800ms;
/// A client cannot move faster by claiming that more time has passed.
constexpr Time most_behind = 1000ms;
constexpr Time most_ahead = 200ms;

bool try_to_use(Level& level, Entity entity, Entity player) {
  if (!level.alive(entity) || entity == world_entity || !is_in_play(level, entity)) return false;
  return try_mount(level, entity, player) || take_uniform(level, entity, player) || activate(level, entity, player);
}

void press_activate(Level& level, Entity player) {
  const CallScope press(level);
  if (is_mounted(level, player)) return step_off_gun(level, player);
  if (is_set_up(weapon_in_hand(level, player))) return;
  const Vec3 eye = aiming_eye_of(level, player);
  const Vec3 end = eye + facing_of(level, player) * activate_reach;
  // Solids come first, so that a trigger around a door does not hide it.
  for (const Contents wanted : {mask::shot, mask::shot | contents::trigger}) {
    if (try_to_use(level, level.trace({.start = eye, .end = end, .mask = wanted}, player).entity, player)) return;
  }
}

/// What the weapon in hand means for the move. `handle_weapon` plays it afterwards.
class CarriedWeapon final : public HeldWeapon {
 public:
  CarriedWeapon(const Level& level, Entity player, const Command& command) {
    const Weapon held = weapon_in_hand(level, player);
    grip = {
        .weapon = held,
        .speed_scale = weapon_speed_scale(level, player, command),
        .bars_prone = held == Weapon::set_mortar || (held == Weapon::panzerfaust && is_about_to_fire(level, player))};
    if (held == Weapon::set_mortar) grip.speed_scale = 0;
  }

  void read_trigger(EtMove& move) override {
    const bool fires = move.pressed(button::attack) && !move.flagged(move_flag::respawned) &&
                       move.player.move_type != MoveType::noclip;
    move.player.flags = fires ? move.player.flags | entity_flag::firing : move.player.flags & ~entity_flag::firing;
  }
};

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
    const Vec3 view_before = state_.view_angles;
    const int events_before = state_.events.sequence;
    const bool mounted = is_mounted(level_, player_);
    const EtMoveResult moved = mounted ? stay_at_gun() : move();
    link_body(moved.shared);
    if (moved.fall_damage != 0) hurt_by_fall(level_, player_, moved.fall_damage);
    if (standing() && mounted) work_gun(level_, player_, (command_.buttons & button::attack) != 0, span_);
    if (standing() && !mounted && !is_held_back(state_)) handle_weapon(level_, player_, command_, span_, view_before);

    show(level_, player_, client_);
    if (state_.events.sequence != events_before) level_.net(player_).event_time = level_.now();
    touch_triggers(level_, player_, client_);
    for (std::size_t i = 0; i < moved.shared.touched_count && standing(); ++i) {
      const Entity bumped = moved.shared.touched.at(i);
      if (is_in_play(level_, bumped)) call(level_, Callback::touch, bumped, player_);
    }
    if (standing() && (pressed & button::activate) != 0) press_activate(level_, player_);

    if (standing()) return pass_time();
    if (command_.up > 0 && level_.now() > life_.fell_at + before_giving_up) enter_limbo(level_, player_);
  }

 private:
  [[nodiscard]] bool standing() const { return life_.stage == LifeStage::standing; }

  /// The whole command of a player whom a mod has frozen or made to spectate.
  void look_around() {
    hold_back(state_);
    move();
    place_body(level_, player_, client_, state_.origin);
    show(level_, player_, client_);
    if (state_.move_type == MoveType::freeze) return level_.link(player_);
    touch_triggers(level_, player_, client_);
    if (state_.move_type == MoveType::spectator) level_.unlink(player_);
  }

  EtMoveResult move() {
    state_.gravity = to_int(player_gravity(level_, player_));
    state_.speed = to_int(player_speed(level_, player_) * carrier_speed_scale(level_, player_));
    CarriedWeapon held(level_, player_, command_);
    return move_player(space_of(level_), state_, level_.get<Stance>(player_), held, command_,
                       move_options(level_, player_));
  }

  /// A mounted player's move. The gun sets their position, so the command only turns the view.
  EtMoveResult stay_at_gun() {
    auto& stance = level_.get<Stance>(player_);
    stance = {.stamina = stance.stamina};
    state_.command_time = command_.time;
    state_.move_flags &= ~move_flag::ducked;
    state_.view_height = standing_view_height;
    turn_view(state_, command_);
    return {.shared = {.box = standing_box}};
  }

  void link_body(const MoveResult& moved) {
    place_body(level_, player_, client_, state_.origin);
    level_.shared(player_).box = moved.box;
    if (!standing()) level_.shared(player_).box.maxs.z = wounded_height(level_);
    client_.water_level = moved.water_level;
    client_.water_type = moved.water_type;
    level_.link(player_);
  }

  void pass_time() {
    life_.second_ms += static_cast<int>(std::min(span_, most_ahead).count());
    for (; life_.second_ms >= 1000; life_.second_ms -= 1000) pass_second();
  }

  void pass_second() {
    const int health = level_.health(player_);
    if (is_class(level_, player_, PlayerClass::medic)) {
      heal(level_, player_, health < state_.max_health ? medic_gain : medic_gain_above_maximum);
    } else if (health > state_.max_health) {
      level_.set_health(player_, health - 1);
    }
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

/// Runs the command of a spectator or a player in limbo. Fire follows the next player, and jump lets a spectator fly
/// again.
void watch(Level& level, Entity watcher, Client& client, const Command& command, std::uint16_t pressed) {
  int& followed = level.get<ClientPersistent>(watcher).followed;
  const bool is_spectator = client.team == Team::spectator;
  if (is_spectator && followed >= 0 && command.up > 0) {
    followed = -1;
    set_view(level, watcher, client.state.view_angles);
  }
  if (is_spectator && followed < 0) fly_as_spectator(level, watcher, client, command);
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

void run_player_command(Level& level, Entity player) {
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
