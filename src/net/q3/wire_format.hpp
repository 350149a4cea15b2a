// The figures in which one of Quake 3's protocols differs from another. Each protocol has one such table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace gentity {
struct Command;
}

namespace gentity::net::q3 {

/// A usercmd as a protocol's list of fields.
struct MoveFields {
  std::int32_t time = 0;
  std::array<std::uint16_t, 12> values{};

  friend bool operator==(const MoveFields&, const MoveFields&) = default;
};

struct WireFormat {
  int protocol = 0;
  std::size_t longest_message = 0;  ///< In bytes, before it is cut into fragments.
  int commands_kept = 0;            ///< By each side, counting the last one acknowledged.
  /// Changed configstrings wait while commands of so many bytes are unacknowledged.
  std::size_t configstring_bytes_at_once = 0;
  std::size_t snapshot_entities = 0;
  std::size_t entities_kept = 0;     ///< In a base, the snapshots since, and the new one together.
  bool keeps_high_bytes = false;     ///< Whether the client reads bytes above 127 in the server's text as they are.
  bool restart_comes_first = false;  ///< `map_restart` goes ahead of the configstrings that the restart changed.
  std::span<const int> configstrings_sent_late;  ///< The client acts on a change of these, but not on the gamestate.

  std::span<const int> move_widths;
  Command (*command_from)(const MoveFields& fields) = nullptr;
  MoveFields (*fields_of)(const Command& command) = nullptr;
};

}  // namespace gentity::net::q3
