// What all of a server's clients are shown: the scene, the configstrings, and which level it is. One of these lasts
// through map changes; connections and demos notice those by themselves. Each protocol derives its own.
#pragma once

#include <memory>

#include "gentity/key_value.hpp"
#include "net/q3/configstrings.hpp"
#include "net/q3/wire_clock.hpp"
#include "net/q3/wire_format.hpp"
#include "net/snapshot/client_view.hpp"

namespace gentity::net::q3 {

class SnapshotWriter;

class GameState {
 public:
  explicit GameState(const WireFormat& format) : configstrings(format.longest_message), format_(&format) {}
  GameState(const GameState&) = delete;
  GameState& operator=(const GameState&) = delete;
  virtual ~GameState() = default;

  /// Every client will be sent a gamestate, and load the map. The wire's time starts over from the epoch.
  void change_map(Time epoch, std::int32_t checksum_feed);
  /// A new level on the same map, whose clock goes on from the old one's. Clients stay in the game.
  void restart();
  /// Configstring 1, apart from `sv_serverid`.
  void set_system_info(std::vector<KeyValue> pairs);

  SnapshotScene scene;
  Configstrings configstrings;

  [[nodiscard]] const WireFormat& format() const { return *format_; }
  [[nodiscard]] std::int32_t server_id() const { return id_of(level_count_); }
  /// Whether a client with this id has the present map loaded, though it may not yet know of a restart.
  [[nodiscard]] bool is_of_this_map(std::int32_t server_id) const;
  [[nodiscard]] std::uint64_t map_count() const { return map_count_; }
  [[nodiscard]] std::uint64_t level_count() const { return level_count_; }
  [[nodiscard]] std::int32_t checksum_feed() const { return checksum_feed_; }
  [[nodiscard]] WireClock clock() const { return {epoch_, scene.now()}; }

  /// Call it when the scene has been filled anew.
  virtual void forget_translations() = 0;
  /// The writer must not outlive this.
  virtual std::unique_ptr<SnapshotWriter> make_writer(int client) = 0;

 private:
  static std::int32_t id_of(std::uint64_t level) { return static_cast<std::int32_t>(level % 65'535) + 1; }
  void begin_level();

  const WireFormat* format_;
  std::uint64_t map_count_ = 0;
  std::uint64_t level_count_ = 0;
  std::uint64_t first_level_of_map_ = 0;
  std::int32_t checksum_feed_ = 0;
  Time epoch_{};
  std::vector<KeyValue> system_info_;
};

}  // namespace gentity::net::q3
