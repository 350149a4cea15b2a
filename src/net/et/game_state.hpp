// What ET: Legacy's clients are shown.
#pragma once

#include "net/et/messages.hpp"
#include "net/et/shown_player.hpp"
#include "net/q3/wire_game_state.hpp"

namespace gentity::net::et {

class GameState final : public q3::WireGameState<WireSnapshot> {
 public:
  GameState() : WireGameState(et::format) {}

  /// After each frame, for each client that has a player in the scene.
  void set_player(int client, const ShownPlayer& player) { players_.at(client) = player; }

  std::unique_ptr<q3::SnapshotWriter> make_writer(int client) override;

  // For the writer.

  static ClientView make_view(int client);
  static WireEntity typical_player(int client);
  /// With the entity's first private part, since its appearance depends on those.
  void prefetch_translation(const SnapshotEntity& shown) const override;
  [[nodiscard]] WirePlayer translate_player(int client, const ClientView& view) const;

 private:
  [[nodiscard]] std::optional<WireEntity> translate_shared(const SnapshotEntity& shown) const override;

  std::vector<ShownPlayer> players_ = std::vector<ShownPlayer>(max_clients);
};

}  // namespace gentity::net::et
