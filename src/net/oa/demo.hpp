// A `.dm_71` demo: the server's side of a conversation, without the channel and the scrambling.
#pragma once

#include "net/oa/feed.hpp"

namespace gentity::net::oa {

/// Makes the bytes of a demo of one player's view.
class DemoWriter {
 public:
  explicit DemoWriter(int client) : client_(client), feed_(client) {}

  void send_command(std::string_view text) { feed_.commands.add(text); }
  /// What the stage's latest frame adds to the file. Nothing while the client has no player.
  std::string frame(Stage& stage);
  /// The last bytes of the file.
  static std::string end();

  [[nodiscard]] bool empty() const { return sequence_ == 0; }

 private:
  int client_;
  Feed feed_;
  std::uint32_t sequence_ = 0;
  std::uint64_t map_count_ = 0;
  Time played_{};  ///< Goes on through changes of map.
  std::optional<Time> last_frame_;
};

struct DemoRecord {
  std::uint32_t sequence = 0;
  std::string_view message;
};

/// The records before the end mark. Nothing if there is none, or a record is cut off or too long.
std::optional<std::vector<DemoRecord>> read_demo(std::string_view file);

}  // namespace gentity::net::oa
