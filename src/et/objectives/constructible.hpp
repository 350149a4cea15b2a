// What engineers build, stage by stage, and the enemy knocks down again.
#pragma once

#include "et/objectives/figures.hpp"

namespace gentity::et {

struct Constructible {
  static constexpr std::string_view part_name = "constructible";
  static constexpr std::uint32_t starts_built = 1;
  static constexpr std::uint32_t invulnerable = 2;
  static constexpr std::uint32_t of_the_axis = 4;
  static constexpr std::uint32_t allied = 8;

  std::vector<int> stage_models;  ///< The last is its own. Empty until it has set itself up.
  std::vector<int> ruin_models;   ///< What is left on falling back to stage 1, 2.
  Entity trigger;                 ///< The `trigger_objective_info` that owns it, from 300 ms on.
  Entity first_trigger;           ///< The first in the map that targets it.

  int stages_built = 0;
  float progress = 0;  ///< Of the next stage.
  bool was_destroyed = false;
  Time begun_at{};                 ///< When that stage was begun.
  std::optional<Time> worked_at;   ///< The latest stroke or decay.
  Time next_warning{};             ///< For players who stand in the way.
  std::vector<Entity> companions;  ///< What shares its `track` in that stage.

  [[nodiscard]] int stage_count() const { return static_cast<int>(stage_models.size()); }
  [[nodiscard]] bool complete() const { return stages_built > 0 && stages_built >= stage_count(); }
  [[nodiscard]] bool started() const { return stages_built > 0 || progress > 0; }
  /// As a script's handlers name it, counting from 1.
  [[nodiscard]] std::string stage_name(int stage) const;
  void declare(Fields& fields);
};

/// On any entity. One that shares a constructible's `track` is built with it.
struct Track {
  static constexpr std::string_view part_name = "track";

  std::string name;
  int stage = 0;

  void declare(Fields& fields);
};

void declare_constructibles(Registry& registry);

inline bool is_constructible(const Level& level, Entity entity) { return level.find<Constructible>(entity) != nullptr; }

/// Whether it has a finished stage, and is not invulnerable.
bool is_vulnerable_construction(const Level& level, Entity entity);

/// Whether it has `desstages`. Such a one raises its own `death` or `destroyed`.
bool has_ruin_stages(const Level& level, Entity entity);

/// Takes away all progress and stages, and unlinks it. No event is raised.
void reset_construction(Level& level, Entity self);

/// Gives it the brushes of the stage that stands, and links it.
void show_stage(Level& level, Entity self, int model);

/// Destroys a constructible, or its latest stage if it has `desstages`. Only in that case is an event raised.
void demolish(Level& level, Entity self, Entity attacker);

/// Finishes a constructible's next stage with no builder, at full health, and raises `built`.
void construct(Level& level, Entity self);

}  // namespace gentity::et
