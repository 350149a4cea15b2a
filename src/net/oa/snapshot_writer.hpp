// One player's view as a run of server messages. A connection sends these, and a demo stores them.
#pragma once

#include "net/oa/game_state.hpp"
#include "net/oa/server_message.hpp"
#include "net/q3/reliable_commands.hpp"

namespace gentity::net::oa {

class SnapshotWriter {
 public:
  explicit SnapshotWriter(int client) : client_(client), view_(client, q3::world_number) {}

  q3::ReliableCommandQueue commands{commands_kept};

  // Each of these returns a whole message, which lasts until the next. `sequence` rises with each.

  std::string_view gamestate(GameState& game_state, std::int32_t command_ack);

  struct SnapshotRequest {
    std::uint32_t sequence = 0;
    std::int32_t command_ack = 0;
    Time now{};                   ///< By any steady clock.
    std::size_t unconfirmed = 0;  ///< See `SnapshotLimits`.
    bool rate_delayed = false;
    bool frozen = false;  ///< The client is leaving. It is shown nothing new, but runs commands only with a snapshot.
  };
  std::string_view snapshot(GameState& game_state, const SnapshotRequest& request);

  /// The client has this message. If it could use a snapshot in it, later ones are coded against that.
  void acknowledge(std::uint32_t sequence, bool has_base);

  [[nodiscard]] const OverflowCounts& left_out() const { return view_.left_out(); }

 private:
  void choose_baselines(GameState& game_state, std::size_t most_bits);
  void fill(WireSnapshot& snapshot, GameState& game_state, std::span<const SnapshotEntity> shown);
  void take_spare_memory(WireSnapshot& snapshot);
  void begin(std::int32_t command_ack);
  std::string_view finish();

  int client_;
  ClientView view_;
  Baselines baselines_;
  std::array<WireSnapshot, q3::snapshots_kept> sent_;
  // Sequence numbers; 0 for none.
  std::uint32_t base_ = 0;
  std::uint32_t acknowledged_ = 0;
  std::uint32_t oldest_ = 0;  ///< Those before it have given up their memory.
  std::uint32_t latest_ = 0;
  std::uint64_t level_count_ = 0;  ///< That of the `GameState`, as far as the client has been told.
  Time epoch_{};
  q3::BitWriter out_;
  std::array<std::uint8_t, q3::no_number> indices_{};  ///< By number: where in the list of the shown it is.
};

}  // namespace gentity::net::oa
