// Where the movement of W:ET's editions differs, and the settings that clients are told so that they predict it.
#pragma once

#include <string_view>

#include "games/et/edition.hpp"

namespace gentity::et {

/// The defaults are 2.60's.
struct MoveRules {
  bool has_fixed_physics = false;
  bool works_weapon_last = false;  ///< After the footsteps, so that its events come later.
  bool respawn_waits_for_weapon =
      false;  ///< No shot until the reload key is up too, and the client names the weapon in hand.
  bool activate_may_strafe = false;   ///< Unless the player prefers to lean with it.
  bool traces_lean_back = false;      ///< A wall limits a lean on its way back too.
  bool locked_view_discards = false;  ///< The mouse's movement during a lock is lost, and not caught up afterwards.
  bool keeps_fractions = false;       ///< Of stamina within a slice, and of the bob cycle.
  bool rests_scoped = false;          ///< Sprinting with a scope costs nothing, and stamina stands still in deep water.
  bool predicts_hard_landing = false;  ///< It keeps a longer timer, and a surface that does no damage does not stop it.
  bool has_head = false;               ///< A lying player has a head too, and is pushed clear of walls.
  bool drags_wounded_by_time = false;  ///< Otherwise by the slice.
  bool mortar_ducks = false;
  bool spectators_pass_doors = false;  ///< They also sprint by a different factor.
  bool silent_jump = false;
  bool slows_busy_crawl = false;    ///< A player who reloads, or fits an attachment, crawls more slowly.
  bool slime_may_be_mixed = false;  ///< Any liquid with slime in it counts as slime.
};

inline constexpr PerEdition<MoveRules> move_rules{.v2_60 = {},
                                                  .legacy = {.has_fixed_physics = true,
                                                             .works_weapon_last = true,
                                                             .respawn_waits_for_weapon = true,
                                                             .activate_may_strafe = true,
                                                             .traces_lean_back = true,
                                                             .locked_view_discards = true,
                                                             .keeps_fractions = true,
                                                             .rests_scoped = true,
                                                             .predicts_hard_landing = true,
                                                             .has_head = true,
                                                             .drags_wounded_by_time = true,
                                                             .mortar_ducks = true,
                                                             .spectators_pass_doors = true,
                                                             .silent_jump = true,
                                                             .slows_busy_crawl = true,
                                                             .slime_may_be_mixed = true}};

/// A part of the world. Only `legacy` obeys these settings.
struct MoveSettings {
  static constexpr std::string_view part_name = "move_settings";

  /// The bits of `prone_delay`.
  static constexpr int slow_prone = 1;
  static constexpr int no_prone_after_jump = 2;

  bool fixed_physics = true;
  int fixed_physics_fps = 125;
  int prone_delay = 0;
  int shove = 60;
  bool anti_warp = true;

  void declare(Fields& fields);
  friend bool operator==(const MoveSettings&, const MoveSettings&) = default;
};

inline const MoveSettings& move_settings(const Level& level) { return level.get<MoveSettings>(world_entity); }

}  // namespace gentity::et
