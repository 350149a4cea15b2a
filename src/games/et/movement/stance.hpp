// What W:ET's movement keeps beyond the `PlayerState`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "gentity/fields.hpp"

namespace gentity::et {

inline constexpr int full_stamina = 20'000;
inline constexpr int full_air_ms = 12'000;
/// How long lying down passes through the crouched animations.
inline constexpr int lying_down_ms = 400;

/// What a player's legs are doing. It chooses their animations.
enum class Activity : std::uint8_t {
  none,
  idle,
  crouch_idle,
  prone_idle,
  talk,
  crouch_talk,
  prone_talk,
  walk,
  walk_back,
  run,
  run_back,
  crouch_walk,
  crouch_back,
  crawl,
  crawl_back,
  swim,
  swim_back,
  climb_up,
  climb_down,
  airborne,
  jump,
  jump_forward,
  wounded,
};

/// The bits of `Stance::lean_sides`.
inline constexpr std::uint8_t leans_left = 1;
inline constexpr std::uint8_t leans_right = 2;

/// Each spawn and each revive resets it. Its times are command times.
struct Stance {
  static constexpr std::string_view part_name = "stance";

  bool prone = false;
  bool crawling = false;
  bool crouching = false;  ///< The view was at a crouch's height as the latest slice began.
  bool on_ladder = false;
  bool flailing = false;  ///< Wounded, and falling or just landed.
  bool flailed_in_air = false;
  bool on_snow = false;  ///< The breath shows.
  float lean = 0;        ///< How far the eye is moved to the right.
  std::uint8_t lean_sides = 0;
  int stamina = full_stamina;
  int air_ms = full_air_ms;  ///< What clients show. `PlayerLife::air_until` decides on drowning.
  Time next_jump{};
  Time next_prone_change{};
  float bob = 0;  ///< `PlayerState::bob_cycle`, with its fraction.
  int lying_down_left_ms = lying_down_ms;
  bool limbs_stuck = false;  ///< The head or legs of a wounded player began in solid, so both are ignored.
  std::optional<Time> scoped_in_air_since;
  Activity activity = Activity::none;  ///< The latest one that had an animation.

  void declare(Fields& fields);
};

}  // namespace gentity::et
