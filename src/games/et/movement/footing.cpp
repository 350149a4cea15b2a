// Leaving the ground and coming down on it.
#include <array>

#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/locomotion.hpp"
#include "games/et/movement/steps.hpp"
#include "games/et/player.hpp"

namespace gentity::et {
namespace {

constexpr float short_fall = 7;

struct FallDamage {
  float severity;  ///< The `landing_severity` that must be exceeded.
  Event event;
  int damage;
  int skid_ms;
};
constexpr auto falls = std::to_array<FallDamage>({{fatal_severity, Event::fall_deadly, fatal_fall, 0},
                                                  {67, Event::fall_damage_50, 50, 1000},
                                                  {58, Event::fall_damage_25, 25, 250},
                                                  {48, Event::fall_damage_15, 15, 1000},
                                                  {38.75F, Event::fall_damage_10, 10, 1000}});

void land_hard(EtMove& move, const FallDamage& fall, int surface_number) {
  PlayerState& player = move.player;
  const bool alive = player.health > 0;
  if (!alive && fall.damage != fatal_fall) return;
  player.events.raise(fall.event, surface_number);
  move.fall_damage += fall.damage;
  if (fall.skid_ms == 0) return;
  player.move_time = fall.skid_ms;
  move.set_flag(move_flag::knockback, true);
  move.act(Action::hurt_legs);
}

void land(EtMove& move) {
  PlayerState& player = move.player;
  const float severity = landing_severity(move);
  if (severity < 1) return;
  restart_bob(move);
  const SurfaceFlags underfoot = move.slice.footing.surface_flags;
  const bool cushioned = (underfoot & surface::no_damage) != 0;
  const auto* fall = std::ranges::find_if(falls, [&](const FallDamage& kind) { return severity > kind.severity; });
  if (fall != falls.end() && (!cushioned || !move.rules.predicts_hard_landing)) player.velocity = {};
  if (cushioned) return;
  if (fall != falls.end()) return land_hard(move, *fall, footstep_surface(underfoot));
  player.events.raise(severity > short_fall ? Event::fall_short : Event::footstep, footstep_surface(underfoot));
}

void animate_take_off(EtMove& move) {
  const Command& command = move.command;
  const bool sideways = command.forward == 0 && command.right != 0;
  const bool ahead = command.forward > 0 && !move.pressed(button::walking);
  move.set_flag(move_flag::backward_jump, !sideways && !ahead);
  move.stance.activity = ahead ? Activity::jump_forward : Activity::jump;
  move.act(sideways || ahead ? Action::jump : Action::jump_back);
}

void animate_being_thrown(EtMove& move) {
  constexpr float steepest_run = 0.335F;
  const float rise = normalized(move.player.velocity).z;
  if (move.result.water_level >= submerged || move.stance.on_ladder) return;
  if (rise <= 0 || rise >= steepest_run) animate_take_off(move);
  move.set_flag(move_flag::backward_jump, move.command.forward < 0);
}

/// A scope is lowered after some time in the air.
void time_scoped_flight(EtMove& move) {
  std::optional<Time>& since = move.stance.scoped_in_air_since;
  if (move.slice.footing.walking) return since.reset();
  if (since || !move.grip().scoped || move.result.water_level != 0 || move.stance.on_ladder) return;
  if (move.probe_ground().fraction == 1) since = move.player.command_time;
}

}  // namespace

int footstep_surface(SurfaceFlags flags) {
  struct Sound {
    SurfaceFlags flag;
    int number;
  };
  constexpr auto sounds = std::to_array<Sound>({{surface::no_steps, 9},
                                                {surface::metal_steps, 1},
                                                {et_surface::wood, 2},
                                                {et_surface::grass, 3},
                                                {et_surface::gravel, 4},
                                                {et_surface::roof, 6},
                                                {et_surface::snow, 7},
                                                {et_surface::carpet, 8},
                                                {et_surface::splash, 5}});
  const auto* found = std::ranges::find_if(sounds, [&](const Sound& sound) { return (flags & sound.flag) != 0; });
  return found != sounds.end() ? found->number : 0;
}

void find_footing(EtMove& move) {
  switch (test_ground(move)) {
    case GroundTransition::landed: land(move); break;
    case GroundTransition::airborne: animate_take_off(move); break;
    case GroundTransition::thrown_off: animate_being_thrown(move); break;
    case GroundTransition::none: break;
  }
  time_scoped_flight(move);
}

bool jump(EtMove& move) {
  Stance& stance = move.stance;
  if (stance.prone || move.player.command_time < stance.next_jump || !try_jump(move)) return false;
  stance.next_jump = move.player.command_time + between_jumps;
  animate_take_off(move);
  return true;
}

}  // namespace gentity::et
