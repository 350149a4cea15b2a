// Shows a level to OpenArena's clients.
#pragma once

#include "net/oa/game_state.hpp"
#include "server/snapshot_source.hpp"

namespace gentity::server::openarena {

class SnapshotSource final : public server::SnapshotSource {
 public:
  SnapshotSource();

  [[nodiscard]] std::vector<KeyValue> server_info(const Level& level) const override;
  [[nodiscard]] net::q3::GameState& state() override { return game_state; }

  net::oa::GameState game_state;

 private:
  [[nodiscard]] std::vector<KeyValue> system_info(const Level& level) const override;
  [[nodiscard]] std::pair<int, std::string> own_configstring(const Level& level) override;
  void update_scene(const Level& level, bool is_new_frame) override;
};

}  // namespace gentity::server::openarena
