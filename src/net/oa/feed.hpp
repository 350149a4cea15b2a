// One player's view as a run of server messages. A connection sends these, and a demo stores them.
#pragma once

#include "net/oa/commands.hpp"
#include "net/oa/server_message.hpp"

namespace gentity::net::oa {

class Feed {
 public:
  explicit Feed(int client) : client_(client), viewer_(client, world_number) {}

  CommandQueue commands;

  // Each of these returns a whole message, which lasts until the next. `sequence` rises with each.

  std::string_view gamestate(Stage& stage, std::int32_t command_ack);

  struct Request {
    std::uint32_t sequence = 0;
    std::int32_t command_ack = 0;
    Time now{};                   ///< By any steady clock.
    std::size_t unconfirmed = 0;  ///< See `SnapshotRoom`.
    bool rate_delayed = false;
    bool frozen = false;  ///< The client is leaving. It is shown nothing new, but runs commands only with a snapshot.
  };
  std::string_view snapshot(Stage& stage, const Request& request);

  /// The client has this message. If it could use a snapshot in it, later ones are coded against that.
  void acknowledge(std::uint32_t sequence, bool has_base);

  [[nodiscard]] const LeftOut& left_out() const { return viewer_.left_out(); }

 private:
  void choose_baselines(Stage& stage, std::size_t most_bits);
  void fill(WireSnapshot& snapshot, Stage& stage, std::span<const Shown> shown);
  void take_spare_memory(WireSnapshot& snapshot);
  void begin(std::int32_t command_ack);
  std::string_view finish();

  int client_;
  Viewer viewer_;
  Baselines baselines_;
  std::array<WireSnapshot, snapshots_kept> sent_;
  // Sequence numbers; 0 for none.
  std::uint32_t base_ = 0;
  std::uint32_t acknowledged_ = 0;
  std::uint32_t oldest_ = 0;  ///< Those before it have given up their memory.
  std::uint32_t latest_ = 0;
  std::uint64_t level_count_ = 0;  ///< The stage's, as far as the client has been told.
  Time epoch_{};
  BitWriter out_;
  std::array<std::uint8_t, no_number> places_{};  ///< By number: where in the list of the shown it is.
};

}  // namespace gentity::net::oa
