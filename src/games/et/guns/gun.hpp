// The state of a mounted gun and of whoever mans it. Heat and the weapon timer belong to the gun, and are lent to the
// gunner, whose commands run them.
#pragma once

#include "games/et/guns/guns.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {

enum class GunKind : std::uint8_t { mg42, anti_aircraft, vehicle };
/// The names under which mods tune them.
inline constexpr auto gun_names = std::to_array<std::string_view>({"mounted_mg42", "aa_gun", "vehicle_mg42"});

/// The figures of one kind of gun.
struct GunFigures {
  int refire_ms = 66;
  int damage = 20;
  float spread = 100;
  float range = 8192;
  int heat = 66;
  int heat_limit = 1500;
  int overheat_ms = 2000;
  int cooling = 300;
  int idle_cooling = 30;
  float turn_speed = 300;
};

const GunFigures& gun_figures(const Level& level, GunKind kind);

/// How far a gun turns from its resting direction, in degrees.
struct GunArcs {
  std::optional<float> sideways;  ///< Nothing if it turns right round.
  float up = 0;
  float down = 0;

  void declare(Fields& fields);
};

struct Gun {
  static constexpr std::string_view part_name = "gun";

  GunKind kind = GunKind::mg42;
  GunArcs arcs;
  Vec3 rest_angles;
  float muzzle_lift = 0;

  Entity gunner;
  int heat = 0;
  int backup_weapon_time = 0;  ///< Milliseconds until it can fire, kept for the next gunner.
  Time left_at{};

  /// Reduces the heat and the weapon timer for `steps` steps without a gunner.
  void cool(const Level& level, int steps, Time step_length);
  void declare(Fields& fields);
};

/// A part of a player, added when they first mount a gun.
struct Gunner {
  static constexpr std::string_view part_name = "gunner";

  Entity gun;
  bool seated = false;  ///< A standing gun seats its gunner in its next think.
  int heat = 0;
  int backup_weapon_time = 0;  ///< The player's own timer, parked until they leave.
  Vec3 mounted_from;           ///< Where a gunner goes who would be stuck on leaving.

  void declare(Fields& fields);
};

/// Swaps the player's weapon timer for the gun's, and lends them its heat.
void take_over(Level& level, Entity gun, Entity player);

/// Undoes `take_over`. It does not move the player, and the gun may be gone.
void hand_back(Level& level, Entity player);

bool fits_at(const Level& level, Entity player, Vec3 origin);

// Guns that stand in the map.
void declare_standing_guns(Registry& registry, Edition edition);
bool mount_standing_gun(Level& level, Entity self, Entity player);
void show_standing_gun_firing(Level& level, Entity self);
void leave_standing_gun(Level& level, Entity self, Entity player);

// Guns on vehicles.
/// Returns false for an entity that is no vehicle with a gun.
bool mount_vehicle(Level& level, Entity self, Entity player);
/// As `climb_down`, unless the script forbids it.
void step_off_vehicle(Level& level, Entity self, Entity player);
/// Puts the gunner down beside the vehicle. Returns false, and does nothing, if there is no room.
bool climb_down(Level& level, Entity self, Entity player);

}  // namespace gentity::et
