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
    const std::vector<SendableEntity>& entities = scene.entities();
    std::uint32_t& index =
        indices_[shown.sendable != nullptr ? shown.sendable - entities.data()
                                           : entities.size() + shown.queued_event->number - scene.first_event()];
    if (index == 0) {
      translations_.push_back(translate_shared(shown));
      index = translations_.size();
    }
    const auto& translation = translations_[index - 1];
    return translation ? &*translation : nullptr;
  }

  void forget_translations() final {
    translations_.clear();
    indices_.assign(scene.entities().size() + scene.end_of_events() - scene.first_event(), 0);
  }

 private:
  [[nodiscard]] virtual std::optional<typename Snapshot::Entity> translate_shared(
      const SnapshotEntity& shown) const = 0;

  std::vector<std::optional<typename Snapshot::Entity>> translations_;
  std::vector<std::uint32_t> indices_;  ///< In `translations_`, from 1: the scene's entities, then its events.
};

}  // namespace gentity::net::q3
