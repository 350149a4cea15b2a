// What engineers build, stage by stage, and the enemy knocks down again.
#pragma once

#include "games/et/objectives/constructible_stats.hpp"
#include "gentity/et/objectives.hpp"

namespace gentity::et {

struct Constructible {
  static constexpr std::string_view part_name = "constructible";
  static constexpr std::uint32_t starts_built = 1;
  static constexpr std::uint32_t invulnerable = 2;
  static constexpr std::uint32_t of_the_axis = 4;
  static constexpr std::uint32_t allied = 8;

  std::vector<int> stage_models;  ///< The last stage is the entity's own model. Empty for the first 200 ms.
  std::vector<int> ruin_models;   ///< The models shown after falling back to stage 1 and stage 2.
  Entity trigger;                 ///< The `trigger_objective_info` that owns it, from 300 ms on.
  Entity first_trigger;           ///< The first objective trigger in the map that targets it.

  int stages_built = 0;
  float progress = 0;      ///< Toward the next stage, from 0 to 255.
  bool beginning = false;  ///< Its `buildstart` handler is running. That never outlasts a frame, so it is not saved.
  bool was_destroyed = false;
  Time begun_at{};                 ///< When work on the next stage began.
  std::optional<Time> worked_at;   ///< The time of the latest stroke or decay.
  Time next_warning{};             ///< When players who stand in the way may be warned again.
  std::vector<Entity> companions;  ///< The entities that share its `track` and belong to the next stage.

  [[nodiscard]] int stage_count() const { return static_cast<int>(stage_models.size()); }
  [[nodiscard]] bool complete() const { return stages_built > 0 && stages_built >= stage_count(); }
  [[nodiscard]] bool started() const { return stages_built > 0 || progress > 0; }
  /// The stage's name in a handler, such as "stage1" or "final". Stages count from 1.
  [[nodiscard]] std::string stage_name(int stage) const;
  void declare(Fields& fields);
};

void declare_constructibles(Registry& registry);

inline bool is_constructible(const Level& level, Entity entity) { return level.find<Constructible>(entity) != nullptr; }

/// Whether the entity is a constructible that has a finished stage and is not invulnerable.
bool is_vulnerable_construction(const Level& level, Entity entity);

/// Whether the entity is a constructible with `desstages`, which raises its own `death` and `destroyed` events.
bool has_ruin_stages(const Level& level, Entity entity);

/// Removes a constructible's progress and stages, and unlinks it. No event is raised.
void reset_construction(Level& level, Entity self);

/// Gives the constructible this brush model, and links it.
void show_stage(Level& level, Entity self, int model);

/// Destroys a constructible, or its latest stage if it has `desstages`. Only in that case is an event raised.
void demolish(Level& level, Entity self, Entity attacker);

/// Finishes a constructible's only stage, or the latest that has been begun, with no builder and at full health, and
/// raises `built`. It never begins one of several stages.
void construct(Level& level, Entity self);

}  // namespace gentity::et
