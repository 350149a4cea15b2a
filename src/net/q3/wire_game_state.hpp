// A `GameState` that holds one protocol's translations of the scene.
#pragma once

#include <functional>
#include <optional>

#include "net/q3/game_state.hpp"

namespace gentity::net::q3 {

template <class WireSnapshotType>
class WireGameState : public GameState {
 public:
  using Snapshot = WireSnapshotType;
  using GameState::GameState;

  /// Sees each snapshot as it is sent.
  std::function<void(int client, const Snapshot& snapshot)> on_snapshot;

  /// The entity or event as all clients share it, worked out once per frame. Null if the client cannot be shown it.
  const Snapshot::Entity* translated(const SnapshotEntity& shown) {
    std::uint32_t& index = shown.sendable != nullptr ? grown_to(entity_indices_, shown.sendable->entity.slot)
                                                     : event_indices_[shown.queued_event->number - scene.first_event()];
    if (index == 0) {
      translations_.push_back(translate_shared(shown));
      index = translations_.size();
      if (shown.sendable != nullptr) translated_slots_.push_back(shown.sendable->entity.slot);
    }
    const auto& translation = translations_[index - 1];
    return translation ? &*translation : nullptr;
  }

  virtual void prefetch_translation(const SnapshotEntity& shown) const {
    if (shown.sendable == nullptr || shown.sendable->entity.slot >= entity_indices_.size()) return;
    __builtin_prefetch(&entity_indices_[shown.sendable->entity.slot]);
  }

  void forget_translations() final {
    translations_.clear();
    for (const std::uint32_t slot : translated_slots_) entity_indices_[slot] = 0;
    translated_slots_.clear();
    event_indices_.assign(scene.end_of_events() - scene.first_event(), 0);
  }

 private:
  [[nodiscard]] virtual std::optional<typename Snapshot::Entity> translate_shared(
      const SnapshotEntity& shown) const = 0;

  std::vector<std::optional<typename Snapshot::Entity>> translations_;
  // In `translations_`, from 1: by slot, and in the order of the scene's events.
  std::vector<std::uint32_t> entity_indices_;
  std::vector<std::uint32_t> event_indices_;
  std::vector<std::uint32_t> translated_slots_;
};

}  // namespace gentity::net::q3
