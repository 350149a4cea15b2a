// Records one player's view into a demo, which the stock client plays.
#pragma once

#include "net/q3/demo_writer.hpp"
#include "platform/file.hpp"
#include "server/snapshot_source.hpp"

namespace gentity::server {

/// The file appears whole, on `finish`. Each of these throws `InputError` if it cannot be written.
class DemoRecorder {
 public:
  DemoRecorder(const std::filesystem::path& path, SnapshotSource& snapshot_source, int client)
      : client_(client), writer_(snapshot_source.state(), client), file_(path) {}

  /// After `SnapshotSource::update`. It takes the game's commands for the client from the level.
  void frame(const Level& level);
  /// A command that is not the game's.
  void send_command(std::string_view text) { writer_.send_command(text); }
  /// Also throws if the client never had a player.
  void finish();

 private:
  int client_;
  net::q3::DemoWriter writer_;
  OutputFile file_;
};

}  // namespace gentity::server
