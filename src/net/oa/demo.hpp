// A `.dm_71` demo: the server's side of a conversation, without the channel and the scrambling.
#pragma once

#include "net/oa/snapshot_writer.hpp"
#include "net/q3/demo_file.hpp"

namespace gentity::net::oa {

/// Makes the bytes of a demo of one player's view.
class DemoWriter {
 public:
  explicit DemoWriter(int client) : client_(client), writer_(client) {}

  void send_command(std::string_view text) { writer_.commands.add(text); }
  /// What the latest frame of `game_state` adds to the file. Nothing while the client has no player.
  std::string frame(GameState& game_state);

  [[nodiscard]] bool empty() const { return sequence_ == 0; }

 private:
  int client_;
  SnapshotWriter writer_;
  std::uint32_t sequence_ = 0;
  std::uint64_t map_count_ = 0;
  Time played_{};  ///< Goes on through changes of map.
  std::optional<Time> last_frame_;
};

}  // namespace gentity::net::oa
