#include "et/weapons/air_strike.hpp"

#include <utility>

#include "et/player.hpp"
#include "et/settings.hpp"
#include "et/team.hpp"
#include "et/weapons/bombardment.hpp"
#include "et/weapons/bombing_run.hpp"
#include "et/weapons/chance.hpp"
#include "et/weapons/fire_support.hpp"
#include "game/lookup.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

/// With this level of Signals, two planes come.
constexpr int signals_for_two_passes = 3;

constexpr Time check_to_call = 1500ms;
/// With two planes the check comes this much later, and the first of them is heard this long before the call.
constexpr Time second_plane_lag = 1000ms;
constexpr Time refusal_to_pop = 1000ms;
constexpr Time call_to_pop = 1950ms;
constexpr Time pop_spread = 50ms;

struct AirStrike {
  static constexpr std::string_view part_name = "air_strike";

  int passes = 1;
  bool under_way = false;  ///< It holds one of the team's planes.
  Vec3 thrown_from;        ///< Stands in for a thrower who has left.

  void declare(Fields& fields) {
    fields.state("passes", passes);
    fields.state("under_way", under_way);
    fields.state("thrown_from", thrown_from);
  }
};

Entity thrower_of(const Level& level, Entity canister) { return level.get<Missile>(canister).parent; }

void tell_thrower(Level& level, Entity canister, std::string_view message) {
  radio(level, canister, thrower_of(level, canister), message);
}

void play_aircraft_sound(Level& level, Entity canister) {
  const int sound = level.sound_index("sound/weapons/airstrike/airstrike_plane.wav");
  if (const Entity aircraft = level.temp_entity(level.shared(canister).origin, Event::global_sound, sound)) {
    level.shared(aircraft).server_flags |= server_flag::broadcast;
  }
}

/// Also the canister's `free`, so that one lost in the sky does not keep its plane for ever.
void release_plane(Level& level, Entity canister) {
  if (std::exchange(level.get<AirStrike>(canister).under_way, false)) {
    --budget_of(level, team_of(level, canister)).strikes_under_way;
  }
}

void end_air_strike(Level& level, Entity canister) {
  release_plane(level, canister);
  explode(level, canister);
}

void call_air_strike(Level& level, Entity canister) {
  const auto& strike = level.get<AirStrike>(canister);
  const Team team = team_of(level, canister);
  level.log("air_strike", canister, "called");
  level.think(canister, end_air_strike, give_or_take(level, call_to_pop, pop_spread));
  charge_for_support(level, team);
  play_aircraft_sound(level, canister);

  // Where it lies; if it is still in the air, where it last bounced or was thrown from.
  const Vec3 mark = net_of(level, canister).pos.base;
  const std::optional<Vec3> sky = sky_above(level, mark, canister);
  if (!sky) {
    tell_thrower(level, canister, "Pilot: Aborting, your smoke is under cover.");
    return release_plane(level, canister);
  }

  tell_thrower(level, canister, "Pilot: Target in sight, starting my run.");
  const Entity thrower = thrower_of(level, canister);
  drop_bombs(level, {.caller = thrower,
                     .team = team,
                     .called_from = level.alive(thrower) ? level.shared(thrower).origin : strike.thrown_from,
                     .mark = mark,
                     .sky = *sky,
                     .passes = strike.passes});
}

void hear_second_plane(Level& level, Entity canister) {
  play_aircraft_sound(level, canister);
  level.think(canister, call_air_strike, second_plane_lag);
}

void check_air_strike(Level& level, Entity canister) {
  // Otherwise a thrower could bomb their own side by leaving it.
  if (!et_settings(level).friendly_fire && team_of(level, thrower_of(level, canister)) == Team::spectator) {
    level.get<Missile>(canister).splash_damage = 0;
    return level.think(canister, explode, refusal_to_pop);
  }
  const Team team = team_of(level, canister);
  if (!planes_available(level, team)) {
    tell_thrower(level, canister, "HQ: All our planes are busy.");
    return level.think(canister, explode, refusal_to_pop);
  }

  level.log("air_strike", canister, "accepted");
  auto& strike = level.get<AirStrike>(canister);
  strike.under_way = true;
  ++budget_of(level, team).strikes_under_way;
  if (strike.passes > 1) return level.think(canister, hear_second_plane, check_to_call - second_plane_lag);
  level.think(canister, call_air_strike, check_to_call);
}

}  // namespace

void declare_air_strikes(Registry& registry) {
  registry.add(part<AirStrike>);
  registry.add("air_strike.check", check_air_strike);
  registry.add("air_strike.second_plane", hear_second_plane);
  registry.add("air_strike.call", call_air_strike);
  registry.add("air_strike.end", end_air_strike);
  registry.add("air_strike.release_plane", release_plane);
  declare_bombs(registry);
}

void request_air_strike(Level& level, Entity canister, Time delay) {
  const auto* thrower = level.find<Combatant>(thrower_of(level, canister));
  const bool two_planes = thrower != nullptr && thrower->level_of(Skill::signals) >= signals_for_two_passes;
  level.add<AirStrike>(canister) = {.passes = two_planes ? 2 : 1, .thrown_from = level.shared(canister).origin};
  level.on_free(canister, release_plane);
  level.think(canister, check_air_strike, delay);
  if (two_planes) level.think_at(canister, level.next_think(canister) + second_plane_lag);
}

}  // namespace gentity::et
