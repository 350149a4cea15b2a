// A player on a course of blocks, and the keys they hold.
#pragma once

#include <vector>

#include "engine/level/movement/course.hpp"
#include "games/arena/animation.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/player_move.hpp"

namespace gentity::test {

struct Runner {
  explicit Runner(const std::vector<Block>& blocks = {floor_block()}) : course(blocks) {
    player.ammo[arena::weapon::gauntlet] = -1;
    player.ammo[arena::weapon::machinegun] = 100;
  }

  /// Plays one command.
  void step(Time span = 50ms) {
    const int seen = player.events.sequence;
    keys.time = player.command_time + span;
    result = arena::move_player(course.space, player, keys, options);
    for (int i = seen; i < player.events.sequence; ++i) events.push_back(player.events.event(i));
  }

  void run(Time span, Time each = 50ms) {
    for (Time done{}; done < span; done += each) step(each);
  }

  void give_weapon(int weapon, int ammo) {
    player.weapons |= 1U << weapon;
    player.ammo[weapon] = ammo;
  }

  void lift(float height) {
    player.origin.z += height;
    player.ground = {};
  }

  [[nodiscard]] int legs() const { return player.legs_animation & ~arena::animation::toggle_bit; }
  [[nodiscard]] int torso() const { return player.torso_animation & ~arena::animation::toggle_bit; }

  Course course;
  PlayerState player{.origin = on_the_floor,
                     .ground = world_entity,
                     .gravity = 800,
                     .speed = 320,
                     .view_height = arena::standing_view_height,
                     .legs_animation = arena::animation::idle,
                     .torso_animation = arena::animation::stand,
                     .weapon = arena::weapon::machinegun,
                     .weapons = 1U << arena::weapon::gauntlet | 1U << arena::weapon::machinegun,
                     .health = 100,
                     .max_health = 100};
  Command keys{.weapon = arena::weapon::machinegun};
  arena::ArenaMoveOptions options;
  MoveResult result;
  std::vector<Event> events;  ///< All that were raised.
};

}  // namespace gentity::test
