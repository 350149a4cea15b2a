// Something that a W:ET team wants done, who can do it, and where they stand to do it.
#pragma once

#include <string>

#include "bots/et/situation.hpp"
#include "bots/et/team_ground.hpp"

namespace gentity::bots {

enum class JobKind : std::uint8_t {
  plant,
  defuse,
  build,
  repair,  ///< A broken gun.
  shoot,
  bomb,  ///< With hand grenades.
  satchel,
  touch,
  stand,  ///< In a trigger, for as long as that is of use.
  activate,
  escort,
  take,  ///< From the stand, or from the ground. That also returns the team's own objective.
  deliver,
  accompany,  ///< A team mate who carries an objective.
};

struct Job {
  JobKind kind = JobKind::touch;
  Entity subject;
  Entity trigger;        ///< The `trigger_objective_info` of what is built or dynamited, if it has one.
  Entity stand;          ///< If set, the job is for whoever carries its objective.
  Entity vehicle;        ///< Of an escort.
  int priority = 0;      ///< As a `BotGoal`'s.
  int hands = 1;         ///< How many bots it can use.
  bool is_main = false;  ///< It brings the team's win nearer, or puts off the enemy's.
  Time reaction{};       ///< For how long the map may go on changing after it.

  [[nodiscard]] bool is_same(const Job& other) const {
    return kind == other.kind && subject == other.subject && stand == other.stand;
  }
  /// The entity that the job's place moves with.
  [[nodiscard]] Entity place() const { return trigger ? trigger : subject; }
};

bool needs_engineer(JobKind kind);
/// Whether the player has the class, the tools and the load that the job asks for. Their charge does not count.
bool is_fit_for(const Level& level, const Job& job, Entity player);
/// An objective's name, or else what the mapper calls the entity or what it fires.
std::string name_for_people(const Level& level, Entity entity);
/// For people, as in "dynamite the Main Gate".
std::string describe(const Level& level, const Job& job);

/// Whether dynamite that lies at this origin would do the job of planting.
bool serves(const Level& level, const Job& job, Vec3 dynamite);
/// Whether the team has such dynamite, and has armed it.
bool is_dynamited(const Level& level, const Situation& situation, const Job& job, Team team);

struct Site {
  nav::Goal goal;
  Vec3 point;  ///< An origin in the goal, or near it.
  bool has_way = false;
};

/// Where a player of the team does the job, as the level stands. `player` may be null. It keeps away from the origins
/// at which the job has failed, while there are others.
Site site_of(const Level& level, const Job& job, Entity player, const TeamGround& ground, std::span<const Vec3> failed);

/// The origins within this flat distance of a point on the floor, or of a player's origin.
nav::Goal goal_near(Vec3 point, float distance);

}  // namespace gentity::bots
