// What can affect what, among a map's entities, handlers and accumulators. A slice is all that can affect some goal, so
// a search for that goal may leave out every deed outside it.
#pragma once

#include "plan/search/deed.hpp"
#include "plan/search/script_index.hpp"

namespace gentity::plan {

/// A flag for each handler, accumulator and entity, in the numbering of `Dependencies`.
using Slice = std::vector<bool>;

/// Adds `more` to `slice`.
void merge_slices(Slice& slice, const Slice& more);

class Dependencies {
 public:
  /// The level must have run for long enough that triggers have found their targets.
  Dependencies(const Level& level, const ScriptIndex& index, std::span<const Deed> deeds);

  /// All that can affect whether and when these handlers run, or the state of these entities.
  [[nodiscard]] Slice slice(std::span<const int> handlers, std::span<const Entity> entities = {}) const;
  /// As `slice`, without what matters only because its wait can discard a handler.
  [[nodiscard]] Slice slice_without_discards(std::span<const int> handlers) const;
  [[nodiscard]] Slice slice(Entity entity) const { return slice({}, {&entity, 1}); }

  [[nodiscard]] static bool has_handler(const Slice& slice, int handler) { return slice[handler]; }
  /// An entity that was made after the start counts as part of every slice.
  [[nodiscard]] bool has_entity(const Slice& slice, Entity entity) const {
    return !is_original(entity) || slice[vertex_of(entity)];
  }
  /// Whether the entity existed at the start.
  [[nodiscard]] bool is_original(Entity entity) const {
    return entity.slot < originals_.size() && originals_[entity.slot] == entity;
  }

  /// The entities that had this block at the start.
  [[nodiscard]] const std::vector<Entity>& owners_of(int block) const { return owners_.at(block); }

 private:
  [[nodiscard]] int vertex_of(Entity entity) const { return first_entity_ + static_cast<int>(entity.slot); }
  [[nodiscard]] Slice causes_of(std::vector<int> open, bool with_discards) const;
  void depend(int vertex, Entity on);
  void add_handler(const Level& level, const ScriptIndex& index, int number, std::span<const Deed> deeds);
  void add_action(const Level& level, const ScriptIndex& index, const IndexedScriptAction& action);
  void add_entity(const Level& level, Entity entity);

  int first_accumulator_;
  int first_entity_;
  std::vector<Entity> originals_;  ///< By slot.
  std::vector<std::vector<Entity>> owners_;
  std::vector<std::vector<int>> causes_;      ///< By vertex: those that it depends on.
  std::vector<std::vector<int>> discarders_;  ///< By vertex: the handlers that can discard it.
};

}  // namespace gentity::plan
