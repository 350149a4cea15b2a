// A W:ET map's objectives: the entities that are fought over, and the list that players are shown.
// A call with a wrong number or team throws `CallError`.
#pragma once

#include "gentity/et/team.hpp"

namespace gentity::et {

enum class ObjectiveKind : std::uint8_t {
  construction,  ///< A `func_constructible`.
  demolition,    ///< A `func_explosive` that a `trigger_objective_info` targets.
  carried,       ///< The stand of something to steal: a `team_CTF_redflag` or `team_CTF_blueflag`.
  checkpoint,    ///< A `team_WOLF_checkpoint`.
};

/// An objective as it stands at one moment.
struct Objective {
  Entity entity;
  ObjectiveKind kind = ObjectiveKind::construction;
  std::string name;        ///< As players see it. If they see none, it is the script name.
  Team team = Team::free;  ///< Who builds, defends or holds it.
  Entity trigger;          ///< The `trigger_objective_info` of a construction or demolition.
  int stages = 0;          ///< Of a construction.
  int stages_built = 0;
  bool on_stand = false;  ///< There is something to steal.
  Entity carrier;         ///< The first player who carries it; null if nobody does.
};

/// The objectives in slot order. Triggers find their targets 300 ms into the level, so the list is whole from then on.
/// A demolition leaves it once it is destroyed.
std::vector<Objective> objectives(const Level& level);

/// Finishes a construction's next stage, with its `built` event and no builder. Returns false if there is none to
/// build: it is complete, the other team has begun theirs at the same trigger, or the entity is no construction.
bool build_objective(Level& level, Entity construction);

/// Brings a stolen objective back to its stand from every carrier and from the ground, with its `returned` triggers.
/// Returns false if none was away.
bool return_objective(Level& level, Entity stand);

bool carries_objective(const Level& level, Entity player);

/// Drops the player's objective, if any, where they stand.
void drop_objective(Level& level, Entity player);

/// Has a standing player take a checkpoint from wherever they are. Returns false if they cannot, or it is theirs.
bool take_checkpoint(Level& level, Entity checkpoint, Entity player);

/// Adds to a player's tally for objectives, which is no part of the score. It does nothing for any other entity.
void add_objective_points(Level& level, Entity player, int points);

// The list that players are shown, as `wm_number_of_objectives` and `wm_objective_status` set it.

enum class ObjectiveStatus : std::uint8_t { open, done, failed };
inline constexpr auto objective_status_names = std::to_array<std::string_view>({"open", "done", "failed"});

inline constexpr int most_objectives = 8;

/// 0 until the script or a mod has set it, to a number from 1 to `most_objectives`.
int objective_count(const Level& level);
void set_objective_count(Level& level, int count);

/// `number` counts from 1, and `team` is `axis` or `allies`.
ObjectiveStatus objective_status(const Level& level, int number, Team team);
void set_objective_status(Level& level, int number, Team team, ObjectiveStatus status);

/// The `track` and `partofstage` keys, which any entity may have. An entity that shares a constructible's `track` is
/// built with it.
struct TrackKeys {
  static constexpr std::string_view part_name = "track";

  std::string name;
  int stage = 0;

  void declare(Fields& fields);
};

}  // namespace gentity::et
