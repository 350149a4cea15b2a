// W:ET's movement: the shared steps, with sprinting, ladders, lying prone and leaning.
#pragma once

#include "game/movement/movement.hpp"
#include "gentity/fields.hpp"

namespace gentity::et {

inline constexpr int standing_view_height = 40;
inline constexpr int full_stamina = 20'000;

/// The bit of `PlayerState::move_flags` that takes a player's keys away until `move_time` runs out.
inline constexpr std::uint32_t locked_flag = 32768;

/// What W:ET's movement keeps beyond the `PlayerState`. Its times are command times.
struct Stance {
  static constexpr std::string_view part_name = "stance";

  bool prone = false;
  bool crawling = false;
  bool on_ladder = false;
  float lean = 0;  ///< How far the eye is moved to the right.
  int stamina = full_stamina;
  Time next_jump{};
  Time next_prone_change{};

  void declare(Fields& fields);
};

/// What weapons, skills and guns mean for one command.
struct EtMoveOptions {
  MoveOptions shared;
  float burden = 1;           ///< The share of the speed that the weapon in hand leaves.
  int stamina_gain = 500;     ///< Per second.
  bool tireless = false;      ///< On adrenaline.
  bool rooted = false;        ///< Behind a set-up mortar: the keys do nothing.
  bool must_stay_up = false;  ///< A panzerfaust is about to fire.
};

struct EtMoveResult {
  MoveResult shared;
  int fall_damage = 0;
};

/// More than any player survives, and enough to blow one apart.
inline constexpr int fatal_fall = 500;

EtMoveResult move_player(const Space& space, PlayerState& player, Stance& stance, const Command& command,
                         const EtMoveOptions& options);

}  // namespace gentity::et
