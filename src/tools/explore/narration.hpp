// Plays a path once more, to learn what people and real players need to know of it: who does each deed, where, and
// what the map answers.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

/// One of a test's players.
struct Role {
  Team team = Team::free;
  std::string job;  ///< A class, or "carrier".
  int number = 1;

  friend auto operator<=>(const Role&, const Role&) = default;
};

struct NarratedDeed {
  plan::Deed deed;
  std::string subject;  ///< A Lua expression for the entity that the test's call takes.
  Vec3 place;
  Role role;
  std::optional<Role> other;  ///< The planter whose dynamite is defused, or the carrier who dies.
  /// The spawn area where the player must appear to have a way; empty for the default one.
  std::optional<std::string> respawn_at;
  std::optional<Vec3> waiting_place;  ///< A few steps short of the deed's place.
  bool has_way = true;
  Time walk{};  ///< From the place of the deed before, or from a spawn if that is quicker.
  Time least_duration{};
};

struct NarratedStep {
  plan::Step step;
  NarratedDeed first;
  std::optional<NarratedDeed> racing;
  bool can_prepare = false;    ///< The racing deed was possible before the step.
  bool window_is_new = false;  ///< The line of the race's window has not run in an earlier step.
  std::vector<std::string> announced_before_race;
  plan::StepTrace trace;  ///< Of a race, from its window on.
  Time duration{};        ///< Work and waiting, without walking.
  std::string vehicle;    ///< A Lua expression for what is escorted, if that still exists at the end.
  Vec3 vehicle_end;
  bool stays_touchable = false;  ///< A player who stayed where the first deed was done would do it again.
  bool ends_round = false;
};

std::vector<NarratedStep> narrate(Context& context, const plan::Path& path);

/// The deeds of these steps as people read them.
std::vector<DeedText> deed_texts(const plan::Model& model, std::span<const NarratedStep> steps);

/// A Lua expression that a map test resolves to this entity as the level stands.
std::string lua_reference(const Level& level, Entity entity);
std::string lua_vector(Vec3 point);

}  // namespace gentity::explore
