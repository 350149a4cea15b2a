// What one command does to its player: the move, the weapon, triggers, the activate key, and the passing of time.
#include "et/classes/activation.hpp"
#include "et/classes/carried.hpp"
#include "et/entity_state.hpp"
#include "et/guns/guns.hpp"
#include "et/movement/player_move.hpp"
#include "et/players/body.hpp"
#include "et/players/life.hpp"
#include "et/round.hpp"
#include "et/weapons/handling.hpp"
#include "et/weapons/throw.hpp"
#include "game/callbacks.hpp"
#include "game/movement/controls.hpp"
#include "game/settings.hpp"

namespace gentity::et {
namespace {

constexpr float activate_reach = 96;
constexpr int spectator_speed = 800;
constexpr int spectator_sprint = 3;
constexpr int seasoned_stamina_gain = 800;
/// Health per second.
constexpr int medic_gain = 3;
constexpr int medic_gain_above_maximum = 2;
constexpr Time before_giving_up = 800ms;
/// A client cannot move faster by claiming that more time has passed.
constexpr Time most_behind = 1000ms;
constexpr Time most_ahead = 200ms;

bool try_to_use(Level& level, Entity entity, Entity player) {
  if (!level.alive(entity) || entity == world_entity || !is_in_play(level, entity)) return false;
  const bool hands_free = !is_scoped(level, player) && !holds_lit_grenade(level, player);
  return (hands_free && try_mount(level, entity, player)) || take_uniform(level, entity, player) ||
         activate(level, entity, player);
}

void press_activate(Level& level, Entity player) {
  const Nested press(level.state());
  if (is_mounted(level, player)) return step_off_gun(level, player);
  const Vec3 eye = aiming_eye_of(level, player);
  const Vec3 end = eye + facing_of(level, player) * activate_reach;
  // Solids come first, so that a trigger around a door does not hide it.
  for (const Contents wanted : {mask::shot, mask::shot | contents::trigger}) {
    if (try_to_use(level, level.trace({.start = eye, .end = end, .mask = wanted}, player).entity, player)) return;
  }
}

/// One command of a player with a body, standing or wounded.
class Turn {
 public:
  Turn(Level& level, Entity player, Client& client, const Command& command)
      : level_(level),
        player_(player),
        client_(client),
        state_(client.state),
        life_(level.get<Life>(player)),
        command_(command),
        span_(std::min(command.time - client.state.command_time, most_behind)) {}

  void play(std::uint16_t pressed) {
    const Vec3 view_before = state_.view_angles;
    const int events_before = state_.events.sequence;
    const bool mounted = is_mounted(level_, player_);
    const EtMoveResult moved = mounted ? stay_at_gun() : move();
    place_body(moved.shared);
    if (moved.fall_damage != 0) level_.damage(player_, {.amount = moved.fall_damage, .means = Means::falling});
    if (standing() && mounted) work_gun(level_, player_, (command_.buttons & button::attack) != 0, span_);
    if (standing() && !mounted) handle_weapon(level_, player_, command_, span_, view_before);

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

  EtMoveResult move() {
    const Settings& settings = settings_of(level_);
    state_.gravity = to_int(settings.gravity);
    state_.speed = to_int(settings.speed * carrier_speed_scale(level_, player_));
    const Weapon held = weapon_in_hand(level_, player_);
    EtMoveOptions options{.shared = {.pass = {player_}, .mask = standing() ? mask::player_solid : mask::dead_solid},
                          .burden = burden_of(level_, player_, command_),
                          .tireless = life_.adrenaline_until > level_.now(),
                          .rooted = held == Weapon::set_mortar,
                          .must_stay_up = held == Weapon::panzerfaust && is_about_to_fire(level_, player_)};
    if (skill_level(level_, player_, Skill::battle_sense) >= 2) options.stamina_gain = seasoned_stamina_gain;
    return move_player(level_.state().space, state_, level_.get<Stance>(player_), command_, options);
  }

  /// The gun says where its gunner is, so the command only turns the view.
  EtMoveResult stay_at_gun() {
    auto& stance = level_.get<Stance>(player_);
    stance = {.stamina = stance.stamina};
    state_.command_time = command_.time;
    state_.move_flags &= ~move_flag::ducked;
    state_.view_height = standing_view_height;
    turn_view(state_, command_);
    return {.shared = {.box = standing_box}};
  }

  void place_body(const MoveResult& moved) {
    SharedState& shared = level_.shared(player_);
    shared.origin = state_.origin;
    shared.box = moved.box;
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
      level_.set_health(player_, state_.health = health - 1);
    }
  }

  Level& level_;
  Entity player_;
  Client& client_;
  PlayerState& state_;
  Life& life_;
  const Command& command_;
  Time span_;
};

void fly_as_spectator(Level& level, Entity spectator, Client& client, const Command& command) {
  client.state.speed = spectator_speed * ((command.buttons & button::sprint) != 0 ? spectator_sprint : 1);
  move_player(level.state().space, client.state, level.get<Stance>(spectator), command,
              {.shared = {.pass = {spectator}, .mask = mask::dead_solid}});
  level.shared(spectator).origin = client.state.origin;
  touch_triggers(level, spectator, client);
}

/// Fire watches the next player. Jump lets a spectator fly again.
void watch(Level& level, Entity watcher, Client& client, const Command& command, std::uint16_t pressed) {
  int& followed = level.get<Combatant>(watcher).followed;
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

void run_player_command(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  Command command = client.command;
  command.time = std::clamp(command.time, level.now() - most_behind, level.now() + most_ahead);
  if (command.time <= client.state.command_time) return;
  const std::uint16_t held_before = std::exchange(level.get<Combatant>(player).buttons, command.buttons);
  const auto pressed = static_cast<std::uint16_t>(command.buttons & ~held_before);

  if (round_of(level).intermission) {
    client.state.command_time = command.time;
  } else if (client.team == Team::spectator || is_in_limbo(level, player)) {
    watch(level, player, client, command, pressed);
  } else {
    Turn(level, player, client, command).play(pressed);
  }
}

}  // namespace gentity::et
