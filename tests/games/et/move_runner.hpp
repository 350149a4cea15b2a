// Plays commands on a W:ET player who is in no level.
#pragma once

#include "../../engine/level/movement/course.hpp"
#include "games/et/movement/player_move.hpp"

namespace gentity::et {

using test::Block;
using test::floor_block;
using test::on_the_floor;

/// A player on a course, who starts at the origin facing along x.
class Runner {
 public:
  explicit Runner(const std::vector<Block>& blocks = {floor_block()}, Edition edition = Edition::v2_60)
      : options{.edition = edition}, geometry_(test::geometry_of(blocks)) {
    state.origin = on_the_floor;
    state.gravity = 800;
    state.speed = 320;
    state.health = 100;
    state.view_height = standing_view_height;
    hold({}, 50ms);
  }

  void hold(Command command, Time span) {
    for (const Time end = state.command_time + span; state.command_time < end;) {
      command.time = state.command_time + command_length;
      const EtMoveResult result = move_player(space_, state, stance, held, command, options);
      box = result.shared.box;
      fall_damage += result.fall_damage;
      highest = std::max(highest, state.origin.z);
    }
  }

  [[nodiscard]] float speed() const { return length(state.velocity); }

  PlayerState state;
  Stance stance;
  HeldWeapon held;
  EtMoveOptions options;
  Time command_length = 50ms;
  Bounds box;
  int fall_damage = 0;
  float highest = 0;

 private:
  Geometry geometry_;
  CollisionWorld world_{geometry_, GameKind::et};
  CollisionSpace space_{world_};
};

inline constexpr Command run_key{.forward = 127};
inline constexpr Command sprint_keys{.buttons = button::sprint, .forward = 127};
inline constexpr Command prone_key{.buttons = button::prone};

inline Block wall_from(float x, SurfaceFlags surface_flags = 0) {
  return {.bounds = {{x, -512, 0}, {x + 512, 512, 300}}, .surface_flags = surface_flags};
}

}  // namespace gentity::et
