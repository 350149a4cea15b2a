// One player's view as a run of server messages, in any protocol. A connection sends these, and a demo stores them.
#pragma once

#include "net/q3/download.hpp"
#include "net/q3/messages.hpp"
#include "net/q3/reliable_commands.hpp"
#include "net/snapshot/client_view.hpp"

namespace gentity::net::q3 {

struct SnapshotRequest {
  std::uint32_t sequence = 0;  ///< It rises with each message.
  std::int32_t command_ack = 0;
  Time now{};                   ///< By any steady clock.
  std::size_t unconfirmed = 0;  ///< See `SnapshotLimits`.
  bool rate_delayed = false;
  bool frozen = false;  ///< The client is leaving. It is shown nothing new, but runs commands only with a snapshot.
};

class SnapshotWriter {
 public:
  explicit SnapshotWriter(const WireFormat& format) : commands(format) {}
  SnapshotWriter(const SnapshotWriter&) = delete;
  SnapshotWriter& operator=(const SnapshotWriter&) = delete;
  virtual ~SnapshotWriter() = default;

  ReliableCommandQueue commands;

  // Each of these returns a whole message, which lasts until the next.

  virtual std::string_view gamestate(std::int32_t command_ack) = 0;
  virtual std::string_view snapshot(const SnapshotRequest& request) = 0;
  std::string_view download(std::int32_t command_ack, const DownloadMessage& message) {
    write_download(begin(command_ack), message);
    return finish();
  }

  /// The client has this message. If it could use a snapshot in it, later ones are coded against that.
  virtual void acknowledge(std::uint32_t sequence, bool has_base) = 0;
  [[nodiscard]] virtual const OverflowCounts& left_out() const = 0;

 protected:
  /// A new message, with the commands that are on their way.
  BitWriter& begin(std::int32_t command_ack) {
    out_.rewind(0);
    out_.integer(command_ack);
    commands.write_unacknowledged(out_);
    return out_;
  }

  std::string_view finish() {
    write_end(out_);
    return out_.bytes();
  }

 private:
  BitWriter out_;
};

}  // namespace gentity::net::q3
