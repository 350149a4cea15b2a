// A `.dm_71` or `.dm_84` demo: the server's side of a conversation, without the channel and the scrambling.
#pragma once

#include "net/q3/demo_file.hpp"
#include "net/q3/game_state.hpp"
#include "net/q3/snapshot_writer.hpp"

namespace gentity::net::q3 {

/// Makes the bytes of a demo of one player's view.
class DemoWriter {
 public:
  /// It must not outlive `game_state`.
  DemoWriter(GameState& game_state, int client)
      : game_state_(&game_state), client_(client), writer_(game_state.make_writer(client)) {}

  void send_command(std::string_view text) { writer_->commands.add(text); }
  /// What the latest frame of `game_state` adds to the file. Nothing while the client has no player.
  std::string frame();

  [[nodiscard]] bool empty() const { return sequence_ == 0; }

 private:
  GameState* game_state_;
  int client_;
  std::unique_ptr<SnapshotWriter> writer_;
  std::uint32_t sequence_ = 0;
  std::uint64_t map_count_ = 0;
  Time played_{};  ///< Goes on through changes of map.
  std::optional<Time> last_frame_;
};

}  // namespace gentity::net::q3
