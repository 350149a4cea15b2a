// The weapon's part in a move. Clients predict both together, so each slice of a command runs both.
#pragma once

#include <optional>

#include "gentity/et/weapon.hpp"
#include "gentity/math.hpp"

namespace gentity::et {

class EtMove;

/// The kind of gun that a player mans.
enum class Mount : std::uint8_t { none, mg42, anti_aircraft, vehicle };

/// How far and how fast the view may turn, in degrees.
struct AimLimits {
  Vec3 centre;                    ///< A gun's resting angles, a vehicle's angles, or a mortar's as it was set up.
  std::optional<float> sideways;  ///< Nothing if it turns right round.
  float up = 0;
  float down = 0;
  std::optional<float> yaw_speed;  ///< These two are per second.
  std::optional<float> pitch_speed;
};

/// What the weapon in hand, or the gun that is manned, means for movement and animations.
struct Grip {
  Weapon weapon = Weapon::none;
  float speed_scale = 1;  ///< The share of the speed that it leaves.
  bool scoped = false;
  bool set_mortar = false;
  bool set_machine_gun = false;
  bool zooming = false;
  bool cooking = false;       ///< A lit grenade is kept in the hand.
  bool reloads_fast = false;  ///< By the player's skill.
  bool slows_crawl = false;   ///< It is being reloaded, or changed to or from its other form.
  bool bars_prone = false;    ///< A rocket is about to leave.
  bool bars_lean = false;     ///< Dynamite is being thrown.
  Vec3 set_up_angles;         ///< The centre of a prone player's view.
  Mount mount = Mount::none;
  AimLimits limits;  ///< Read only with a `mount` or a `set_mortar`.
};

/// The steps are listed in their order within a slice. Each must leave `grip` up to date. The defaults do nothing, as
/// for a spectator or a route's trial moves.
class HeldWeapon {
 public:
  HeldWeapon() = default;
  virtual ~HeldWeapon() = default;
  HeldWeapon(const HeldWeapon&) = delete;
  HeldWeapon& operator=(const HeldWeapon&) = delete;

  /// First of all, while the stance is still the last slice's.
  virtual void spread_aim(EtMove& /*move*/) {}
  /// Decides on zooming and on `entity_flag::firing`. The talk button has not yet cancelled the others.
  virtual void read_trigger(EtMove& /*move*/) {}
  /// After the first ground test, for a living player.
  virtual void force_changes(EtMove& /*move*/) {}
  /// Runs timers, changes, reloads and shots, once the body has moved. It is called for the wounded too.
  virtual void work(EtMove& /*move*/) {}

  Grip grip;
};

}  // namespace gentity::et
