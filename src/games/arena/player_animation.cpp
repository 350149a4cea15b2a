#include "games/arena/player_animation.hpp"

#include <array>

#include "games/arena/animation.hpp"
#include "games/arena/gear.hpp"

namespace gentity::arena {
namespace {

constexpr int landing_ms = 130;
constexpr int taunt_ms = 2294;
constexpr int order_ms = 600;

struct TeamOrder {
  std::uint16_t button;
  int animation;
};

/// If several orders' buttons are held, the first in this table is played.
constexpr std::array<TeamOrder, 6> orders{{{button::get_flag, animation::get_flag},
                                           {button::guard_base, animation::guard_base},
                                           {button::patrol, animation::patrol},
                                           {button::follow_me, animation::follow_me},
                                           {button::affirmative, animation::affirmative},
                                           {button::negative, animation::negative}}};

bool is_animated(const PlayerState& player) { return player.move_type < MoveType::dead; }
bool is_playing(int current, int wanted) { return (current & ~animation::toggle_bit) == wanted; }

void force_legs(PlayerState& player, int next) {
  player.legs_timer = 0;
  if (is_animated(player)) player.legs_animation = animation::started(player.legs_animation, next);
}

void continue_legs(PlayerState& player, int next) {
  if (player.legs_timer <= 0 && !is_playing(player.legs_animation, next)) force_legs(player, next);
}

int sign(int value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }

}  // namespace

void start_torso(PlayerState& player, int next) {
  if (is_animated(player)) player.torso_animation = animation::started(player.torso_animation, next);
}

void animate_jump(Move& move) {
  const bool backward = move.command.forward < 0;
  force_legs(move.player, backward ? animation::jump_back : animation::jump);
  move.set_flag(move_flag::backward_jump, backward);
}

void animate_landing(Move& move) {
  force_legs(move.player, move.flagged(move_flag::backward_jump) ? animation::land_back : animation::land);
  move.player.legs_timer = landing_ms;
}

void animate_gait(Move& move, Gait gait) {
  PlayerState& player = move.player;
  const bool backward = move.flagged(move_flag::backward_run);
  switch (gait) {
    case Gait::airborne:
      if (move.result.water_level >= 2) continue_legs(player, animation::swim);
      break;
    case Gait::coasting: break;
    case Gait::idle:
      continue_legs(player, move.flagged(move_flag::ducked) ? animation::crouch_idle : animation::idle);
      break;
    case Gait::crouching: continue_legs(player, backward ? animation::crouch_back : animation::crouch_walk); break;
    case Gait::walking: continue_legs(player, backward ? animation::walk_back : animation::walk); break;
    case Gait::running: continue_legs(player, backward ? animation::run_back : animation::run); break;
  }
}

void turn_legs(Move& move) {
  constexpr int left = 2;
  constexpr int right = 6;
  // Rows run from backward to forward, columns from left to right.
  constexpr std::array<std::array<int, 3>, 3> by_keys{{{3, 4, 5}, {left, 0, right}, {1, 0, 7}}};
  int& direction = move.player.movement_direction;
  if (move.command.forward != 0 || move.command.right != 0) {
    direction = by_keys[sign(move.command.forward) + 1][sign(move.command.right) + 1];
  } else if (direction == left) {
    --direction;  // Do not come to rest with the hips turned right across.
  } else if (direction == right) {
    ++direction;
  }
}

void start_gesture(Move& move) {
  PlayerState& player = move.player;
  if (player.torso_timer != 0) return;
  if (move.pressed(button::gesture)) {
    start_torso(player, animation::gesture);
    player.torso_timer = taunt_ms;
    player.events.raise(Event::taunt);
    return;
  }
  for (const TeamOrder& order : orders) {
    if (!move.pressed(order.button)) continue;
    start_torso(player, order.animation);
    player.torso_timer = order_ms;
    return;
  }
}

int holding_animation(const PlayerState& player) {
  return player.weapon == weapon::gauntlet ? animation::gauntlet_stand : animation::stand;
}

void rest_torso(PlayerState& player) {
  if (player.weapon_state != WeaponState::ready || player.torso_timer > 0) return;
  const int holding = holding_animation(player);
  if (!is_playing(player.torso_animation, holding)) start_torso(player, holding);
}

}  // namespace gentity::arena
