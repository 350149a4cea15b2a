// The animations of a player's legs and torso. Their numbers are ET: Legacy's, in both editions.
#pragma once

#include <cstdint>

#include "games/et/movement/stance.hpp"
#include "gentity/et/weapon.hpp"
#include "gentity/player_state.hpp"

namespace gentity::et {

inline constexpr int animation_count = 209;
/// This bit flips whenever an animation starts, so that clients notice a repeat.
inline constexpr int animation_toggle = 512;

/// What is played once, and holds its part of the body for a time.
enum class Action : std::uint8_t {
  fire,
  fire_second,  ///< The other hand of twin pistols.
  reload,
  raise,
  alt_on,
  alt_off,
  prone_fire,
  prone_fire_second,
  prone_reload,
  prone_raise,
  prone_alt_on,
  prone_alt_off,
  no_charge,
  jump,
  jump_back,
  ladder_off,
  hurt_legs,
  use,
  revive,
  death,
};

/// The form of a weapon's action for a player who may be prone.
constexpr Action in_posture(Action action, bool prone) {
  constexpr int to_prone = static_cast<int>(Action::prone_fire) - static_cast<int>(Action::fire);
  return prone && action <= Action::alt_off ? static_cast<Action>(static_cast<int>(action) + to_prone) : action;
}

/// A continued animation is left alone if it is already showing.
enum class Playing : std::uint8_t { started, continued };

/// What the choice of an animation depends on, besides `Stance::activity`.
struct AnimationCues {
  Weapon weapon = Weapon::none;
  bool on_machine_gun = false;
  bool zooming = false;
  bool attacking = false;
  bool looks_down = false;
  bool reloads_fast = false;
  bool cooking = false;
  bool at_ladder_top = false;
  bool blasted = false;  ///< Struck down by an explosive.
};

/// Shows what the legs are doing. It does nothing if the weapon has no animation for that.
void play_activity(PlayerState& player, Stance& stance, const AnimationCues& cues, Activity activity);

/// Returns how long the action lasts in ms; 0 if it has no animation, or gave way to the present one.
int play_action(PlayerState& player, const Stance& stance, const AnimationCues& cues, Action action,
                Playing playing = Playing::started);

}  // namespace gentity::et
