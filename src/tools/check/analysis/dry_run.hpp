// Plays a map's first second with no players, to see what the classes, a mod's included, make of their keys.
#pragma once

#include <memory>

#include "engine/level/level_access.hpp"
#include "tools/check/analysis/map_index.hpp"

namespace gentity::check {

/// The dry run of one game type.
class DryRun {
 public:
  DryRun(const MapIndex& index, LevelOptions options, std::string_view type);
  DryRun(const DryRun&) = delete;
  DryRun& operator=(const DryRun&) = delete;

  const std::string_view game_type;    ///< Empty unless several game types are played.
  std::set<int> lines_run;             ///< Script lines whose actions ran.
  std::set<std::uint32_t> slots_used;  ///< Slots of the entities whose `use` was called.
  Level level;

  [[nodiscard]] bool admits(const MapEntityInfo& info) const;
  /// The live entity. Null if it has been freed, or if the script creates it.
  [[nodiscard]] Entity entity_of(const MapEntityInfo& info) const;

 private:
  LevelOptions with_event_log(LevelOptions options);

  const MapIndex& index_;
  std::vector<Entity> entities_;  ///< Indexed by `MapEntityInfo::number`.
};

class DryRunSet {
 public:
  /// Throws `InputError` for unusable settings. A script without a map gets no runs.
  DryRunSet(const MapIndex& index, const LevelOptions& options);

  std::vector<std::unique_ptr<DryRun>> runs;

  // `survives` and `can_be_used` are true for an entity that no run spawns, so that it causes no finding.

  /// Whether the entity is still there when play begins.
  [[nodiscard]] bool survives(const MapEntityInfo& info) const;
  [[nodiscard]] bool can_be_used(const MapEntityInfo& info) const;
  [[nodiscard]] bool ran(int script_line) const;

 private:
  /// Whether `test` holds for the entity in any run. Also true if no run spawns it from the map.
  [[nodiscard]] bool holds_in_any_run(const MapEntityInfo& info,
                                      const std::function<bool(const Level&, Entity)>& test) const;
};

}  // namespace gentity::check
