// Shows a level to ET: Legacy's clients.
#pragma once

#include "net/et/game_state.hpp"
#include "server/snapshot_source.hpp"

namespace gentity::server::legacy {

/// The game writes times into its texts, so the level's time must be the wire's: below half of `latest_time` when a
/// map begins, and never above it.
class SnapshotSource final : public server::SnapshotSource {
 public:
  SnapshotSource();

  [[nodiscard]] std::vector<KeyValue> server_info(const Level& level) const override;
  [[nodiscard]] net::q3::GameState& state() override { return game_state; }

  net::et::GameState game_state;

 private:
  void begin_update(const Level& level, bool is_new_level) override;
  [[nodiscard]] std::vector<KeyValue> system_info(const Level& level) const override;
  [[nodiscard]] std::pair<int, std::string> own_configstring(const Level& level) override;
  void update_scene(const Level& level, bool is_new_frame) override;

  std::string game_info_;  ///< The game's own part of configstring 0, as it was last shown.
  Time round_start_{};
};

}  // namespace gentity::server::legacy
