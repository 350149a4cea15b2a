// What a server sends: reliable commands, and then a gamestate or a snapshot.
#pragma once

#include <map>
#include <optional>

#include "net/oa/client_message.hpp"
#include "net/oa/delta.hpp"
#include "net/oa/limits.hpp"

namespace gentity::net::oa {

/// All that a client needs to load a level.
struct GamestateMessage {
  std::int32_t last_command = 0;
  std::map<int, std::string> configstrings;
  Baselines baselines;
  std::int32_t client = 0;
  std::int32_t checksum_feed = 0;
};

// A message is the number of the last client command taken, then any of these, then `q3::write_end`.

void write_gamestate(q3::BitWriter& out, const GamestateMessage& gamestate);
void write_snapshot(q3::BitWriter& out, const WireSnapshot* base, const WireSnapshot& snapshot,
                    const Baselines& baselines);

struct ServerMessage {
  std::int32_t command_ack = 0;
  std::vector<q3::NumberedCommand> commands;  ///< With repeats.
  bool has_gamestate = false;
  const WireSnapshot* snapshot = nullptr;  ///< Null also if its base is not at hand.
  const WireSnapshot* base = nullptr;
};

/// A client's memory of the gamestate and of the latest snapshots.
class ServerMessageReader {
 public:
  /// A malformed message leaves `in` failed. The snapshots last until the next call.
  ServerMessage read(q3::BitReader& in, std::uint32_t sequence);

  [[nodiscard]] GamestateMessage& gamestate() { return gamestate_; }
  [[nodiscard]] const GamestateMessage& gamestate() const { return gamestate_; }

 private:
  void read_gamestate(q3::BitReader& in);
  void read_snapshot(q3::BitReader& in, std::uint32_t sequence, ServerMessage& message);

  GamestateMessage gamestate_;
  std::array<WireSnapshot, q3::snapshots_kept> snapshots_;
  WireSnapshot arriving_;
};

}  // namespace gentity::net::oa
