#include "games/et/movement/move_rules.hpp"

namespace gentity::et {

void MoveSettings::declare(Fields& fields) {
  fields.key("g_fixedphysics", fixed_physics, "With 0, velocities are rounded, so jumps depend on the frame rate.");
  fields.setting("g_fixedphysicsfps", fixed_physics_fps, "The frame rate whose jumps every player gets.",
                 {.low = 30, .high = 333});
  fields.setting("g_pronedelay", prone_delay,
                 "1 makes lying down and getting up wait 1,750 ms; 2 bars lying down just after a jump; 3 does both.",
                 {.low = 0, .high = 3});
  fields.setting("g_shove", shove, "The strength of a shove; 0 for none.", {.low = 0, .high = 10'000});
  fields.key("g_antiwarp", anti_warp, "Plays the late commands of a client gradually.");
}

}  // namespace gentity::et
