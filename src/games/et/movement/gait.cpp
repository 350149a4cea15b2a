// What a player's legs are seen and heard to do, and their breath.
#include "engine/level/movement/footsteps.hpp"
#include "games/et/movement/steps.hpp"
#include "games/et/player.hpp"
#include "gentity/net_state.hpp"

namespace gentity::et {
namespace {

constexpr int flailing_ms = 750;
constexpr float crawling_bob_rate = 0.2F;
/// Above this speed, a player with no keys down keeps the animation that they had.
constexpr float coasting_speed = 120;

void lie_wounded(EtMove& move) {
  Stance& stance = move.stance;
  if (move.player.move_time != 0) return;
  if (stance.flailing) {
    stance.flailing = false;
  } else if (!move.own_options.in_limbo) {
    stance.flailing = !move.player.ground;
    if (!stance.flailing) move.show_activity(Activity::wounded);
  }
}

void show_flight(EtMove& move) {
  constexpr float clearance = 25;
  if (!move.own_options.animated) return;
  if (move.stance.on_ladder) {
    move.cues.at_ladder_top = is_at_ladder_top(move);
    if (move.cues.at_ladder_top) move.show_activity(Activity::idle);
    return move.show_activity(move.player.velocity.z >= 0 ? Activity::climb_up : Activity::climb_down);
  }
  const Vec3 origin = move.player.origin;
  if (move.sweep(origin, origin - move.view().up * clearance).fraction != 1) return;
  if (move.command.forward > 0 && !move.pressed(button::walking)) move.stance.activity = Activity::jump_forward;
  move.show_activity(Activity::airborne);
}

void stand_still(EtMove& move) {
  PlayerState& player = move.player;
  const float speed = length({player.velocity.x, player.velocity.y, 0});
  if (speed < idle_speed) restart_bob(move);
  if (speed > coasting_speed) return;
  const Grip& grip = move.grip();
  const bool talks =
      (player.flags & entity_flag::talk) != 0 && !grip.scoped && !grip.set_mortar && !grip.set_machine_gun;
  if (lies_flat(move)) return move.show_activity(talks ? Activity::prone_talk : Activity::prone_idle);
  if (move.flagged(move_flag::ducked)) return move.show_activity(talks ? Activity::crouch_talk : Activity::crouch_idle);
  move.show_activity(talks ? Activity::talk : Activity::idle);
}

/// Returns whether a foot has come down.
bool advance_bob(EtMove& move, float rate) {
  int& cycle = move.player.bob_cycle;
  const int before = cycle & 255;
  float& bob = move.stance.bob;
  if (!move.rules.keeps_fractions) bob = static_cast<float>(before);
  bob += rate * static_cast<float>(move.slice.ms);
  cycle = to_int(bob) & 255;
  if (bob >= 256) bob = static_cast<float>(cycle);  // The fraction is lost as the cycle wraps.
  return has_footfall(before, cycle);
}

void stride(EtMove& move) {
  const bool backward = move.flagged(move_flag::backward_run);
  const Gait upright = move.pressed(button::walking) ? Gait::walking : Gait::running;
  const Gait gait = move.flagged(move_flag::ducked) ? Gait::crouching : upright;
  const bool crawls = lies_flat(move);
  if (crawls) {
    move.show_activity(backward ? Activity::crawl_back : Activity::crawl);
  } else if (gait == Gait::crouching) {
    move.show_activity(backward ? Activity::crouch_back : Activity::crouch_walk);
  } else if (gait == Gait::walking) {
    move.show_activity(backward ? Activity::walk_back : Activity::walk);
  } else {
    move.show_activity(backward ? Activity::run_back : Activity::run);
  }

  if (!advance_bob(move, crawls ? crawling_bob_rate : bob_rate(gait))) return;
  EventRing& events = move.player.events;
  const int water_level = move.result.water_level;
  if (water_level == 0 && gait == Gait::running) {
    events.raise(Event::footstep, footstep_surface(move.slice.footing.surface_flags));
  } else if (water_level > 0 && water_level < submerged) {
    events.raise(water_level == 1 ? Event::foot_splash : Event::swim);
  }
}

}  // namespace

void update_gait(EtMove& move) {
  const int water_level = move.result.water_level;
  if (move.is_wounded()) return lie_wounded(move);
  if (move.on_emplaced_gun()) return move.show_activity(Activity::idle);
  if (water_level >= submerged || (water_level == 2 && !move.player.ground)) {
    return move.show_activity(move.flagged(move_flag::backward_run) ? Activity::swim_back : Activity::swim);
  }
  if (!move.player.ground) return show_flight(move);
  if (!move.pushes()) return stand_still(move);
  stride(move);
}

void restart_bob(EtMove& move) {
  move.player.bob_cycle = 0;
  move.stance.bob = 0;
}

void time_flailing(EtMove& move) {
  Stance& stance = move.stance;
  if (!stance.flailing) return;
  const bool airborne = !move.player.ground;
  if (airborne || stance.flailed_in_air) move.player.move_time = flailing_ms;
  stance.flailed_in_air = airborne;
}

void breathe(EtMove& move, int water_level_before) {
  int& air = move.stance.air_ms;
  raise_water_events(move, water_level_before, air < full_air_ms / 2 ? 1 : 0);
  if (water_level_before < submerged) return;
  air = move.result.water_level >= submerged ? std::max(air - move.slice.ms, 0) : full_air_ms;
}

}  // namespace gentity::et
