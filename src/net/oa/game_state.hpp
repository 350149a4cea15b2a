// What all of a server's clients are shown: the scene, the configstrings, and which level it is. One of these lasts
// through map changes; connections and demos notice those by themselves.
#pragma once

#include <functional>
#include <span>

#include "gentity/key_value.hpp"
#include "net/oa/limits.hpp"
#include "net/oa/translate.hpp"
#include "net/q3/configstrings.hpp"

namespace gentity::net::oa {

class GameState {
 public:
  /// Sees each snapshot as it is sent.
  using SnapshotObserver = std::function<void(int client, const WireSnapshot& snapshot)>;

  /// Every client will be sent a gamestate, and load the map. The wire's time starts over from the epoch.
  void change_map(Time epoch);
  /// A new level on the same map, whose clock goes on from the old one's. Clients stay in the game.
  void restart();
  /// Configstring 1, apart from `sv_serverid` and `sv_pure`.
  void set_system_info(std::vector<KeyValue> pairs);

  SnapshotScene scene;
  q3::Configstrings configstrings;
  SnapshotObserver on_snapshot;

  [[nodiscard]] std::int32_t server_id() const { return id_of(level_count_); }
  /// Whether a client with this id has the present map loaded, though it may not yet know of a restart.
  [[nodiscard]] bool is_of_this_map(std::int32_t server_id) const;
  [[nodiscard]] std::uint64_t map_count() const { return map_count_; }
  [[nodiscard]] std::uint64_t level_count() const { return level_count_; }
  [[nodiscard]] std::int32_t checksum_feed() const { return static_cast<std::int32_t>(map_count_ * 0x9E3779B9); }
  [[nodiscard]] q3::WireClock clock() const { return {epoch_, scene.now()}; }

  /// The entity or event as all clients share it, worked out once per frame. Null if the client cannot be shown it.
  const WireEntity* translated(const SnapshotEntity& shown);
  /// Call it when the scene has been filled anew.
  void forget_translations();

 private:
  static std::int32_t id_of(std::uint64_t level) { return static_cast<std::int32_t>(level % 65'535) + 1; }
  void begin_level();

  std::uint64_t map_count_ = 0;
  std::uint64_t level_count_ = 0;
  std::uint64_t first_level_of_map_ = 0;
  Time epoch_{};
  std::vector<KeyValue> system_info_;

  std::vector<std::optional<WireEntity>> translations_;
  std::vector<std::uint32_t> indices_;  ///< In `translations_`, from 1: the scene's entities, then its happenings.
};

}  // namespace gentity::net::oa
