// What OpenArena's clients are shown.
#pragma once

#include "net/oa/messages.hpp"
#include "net/q3/wire_game_state.hpp"

namespace gentity::net::oa {

class GameState final : public q3::WireGameState<WireSnapshot> {
 public:
  GameState() : WireGameState(oa::format) {}

  std::unique_ptr<q3::SnapshotWriter> make_writer(int client) override;

  // For the writer.

  static ClientView make_view(int client);
  static WireEntity typical_player(int client);
  [[nodiscard]] WirePlayer translate_player(int client, const ClientView& view) const;

 private:
  [[nodiscard]] std::optional<WireEntity> translate_shared(const SnapshotEntity& shown) const override;
};

}  // namespace gentity::net::oa
