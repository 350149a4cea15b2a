// The state of a mounted gun and of whoever mans it. Heat and the weapon timer belong to the gun, and are lent to the
// gunner, whose commands run them.
#pragma once

#include "et/guns/guns.hpp"

namespace gentity::et {

enum class GunKind : std::uint8_t { mg42, anti_aircraft, vehicle };

/// How far a gun turns from its resting direction, in degrees.
struct Arcs {
  std::optional<float> sideways;  ///< Nothing if it turns right round.
  float up = 0;
  float down = 0;

  void declare(Fields& fields);
};

struct Gun {
  static constexpr std::string_view part_name = "gun";
  static constexpr int overheated = 1500;
  static constexpr Time overheat_lock = 2000ms;

  GunKind kind = GunKind::mg42;
  Arcs arcs;
  Vec3 rest_angles;
  float muzzle_lift = 0;

  Entity gunner;
  int heat = 0;
  int backup_weapon_time = 0;  ///< Milliseconds until it can fire, kept for the next gunner.
  Time left_at{};

  /// What one step of standing idle takes off the heat and the timer.
  void cool(int steps, Time step_length);
  void declare(Fields& fields);
};

/// On a player who has ever taken a gun.
struct Gunner {
  static constexpr std::string_view part_name = "gunner";

  Entity gun;
  bool seated = false;  ///< A standing gun seats its gunner in its next think.
  int heat = 0;
  int backup_weapon_time = 0;  ///< The player's own timer, parked until they leave.
  float yaw = 0;               ///< After the latest command.
  Vec3 mounted_from;

  void declare(Fields& fields);
};

/// Swaps the player's weapon timer for the gun's, and lends them its heat.
void take_over(Level& level, Entity gun, Entity player);

/// The reverse. It does not move the player, and the gun may be gone.
void hand_back(Level& level, Entity player);

void move_gunner(Level& level, Entity player, Vec3 origin);
bool fits_at(const Level& level, Entity player, Vec3 origin);

// Guns that stand in the map.
void declare_standing_guns(Registry& registry);
bool mount_standing_gun(Level& level, Entity self, Entity player);
void leave_standing_gun(Level& level, Entity self, Entity player);

// Guns on vehicles.
bool mount_vehicle(Level& level, Entity self, Entity player);
/// Returns false, and does nothing, if there is no room beside the vehicle.
bool climb_down(Level& level, Entity self, Entity player);

}  // namespace gentity::et
