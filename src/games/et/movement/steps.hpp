// The steps of a slice that only W:ET has. player_move.cpp puts them in order.
#pragma once

#include <algorithm>
#include <optional>

#include "games/et/movement/et_move.hpp"

namespace gentity::et {

inline constexpr Time between_jumps = 850ms;

/// The bits of `SurfaceFlags` that only W:ET's footsteps heed.
namespace et_surface {
inline constexpr SurfaceFlags splash = 0x40;
inline constexpr SurfaceFlags wood = 0x40000;
inline constexpr SurfaceFlags grass = 0x80000;
inline constexpr SurfaceFlags gravel = 0x100000;
inline constexpr SurfaceFlags snow = 0x400000;
inline constexpr SurfaceFlags roof = 0x800000;
inline constexpr SurfaceFlags carpet = 0x2000000;
}  // namespace et_surface

/// Degrees from -180 up to 180, in the steps of a command's angles.
constexpr float wrapped(float degrees) {
  const float turned = short_to_angle(to_int(degrees * (65536 / 360.0F)) & 65535);
  return turned > 180 ? turned - 360 : turned;
}

constexpr float approach(float value, float goal, float step) {
  return value < goal ? std::min(value + step, goal) : std::max(value - step, goal);
}

// view.cpp

/// Turns the view, as far as a gun, a stand or the room for a prone body allows.
void turn_body(EtMove& move);
/// Moves the eye sideways. A leaning player does not step sideways.
void lean(EtMove& move);

// posture.cpp

/// Lies down, gets up, ducks or stands, and takes that posture's box and view height.
void choose_et_posture(EtMove& move);
/// Whether a prone player has had the time to get down.
bool lies_flat(const EtMove& move);

// footing.cpp

/// The ground test, with the effects of landing and of taking off.
void find_footing(EtMove& move);
bool jump(EtMove& move);
/// The parameter of a footstep or a landing, from which clients choose the sound.
int footstep_surface(SurfaceFlags flags);

// ladder.cpp

struct Ladder {
  Vec3 normal;
  bool draws_in = false;  ///< The player is in the air, and not yet against it.
};
/// The ladder that the player climbs in this slice.
std::optional<Ladder> find_ladder(EtMove& move);
void climb(EtMove& move, const Ladder& ladder, float scale);
bool is_at_ladder_top(EtMove& move);

// travel.cpp

/// Makes the slice's move, and then spends or regains stamina.
void travel(EtMove& move, const std::optional<Ladder>& ladder);
void spectate(EtMove& move);
void noclip(EtMove& move);
/// Rounds the velocity, or does what fixed physics does in place of that.
void settle_velocity(EtMove& move);

// gait.cpp

/// Shows what the legs are doing, advances the bob cycle and raises footsteps.
void update_gait(EtMove& move);
void restart_bob(EtMove& move);
/// Keeps the movement timer running while a wounded player falls.
void time_flailing(EtMove& move);
/// Counts the air that is left, and raises the events of entering and leaving liquid.
void breathe(EtMove& move, int water_level_before);

}  // namespace gentity::et
