// Sends loading clients the archives that they lack, or sends them to a web server for those.
#pragma once

#include "server/block_sender.hpp"
#include "server/client_slot.hpp"
#include "server/file_window.hpp"
#include "server/game.hpp"

namespace gentity::server {

class Downloads {
 public:
  /// Disconnects a client, for a reason that follows its name.
  using Drop = std::function<void(ClientSlot& slot, std::string_view reason)>;

  Downloads(Context& context, Game& game, Drop drop) : context_(context), game_(game), drop_(std::move(drop)) {}

  /// Returns false for a command that is not about downloads. `verb` is its first word in lower case.
  bool take_command(ClientSlot& slot, std::string_view verb, Words arguments);
  /// Sends what is due, as far as `sv_dlRate` allows. The clients share that evenly.
  void transmit();
  [[nodiscard]] bool is_busy_with(const ClientSlot& slot) const { return transfers_.contains(slot.number); }
  /// Call it before the slot goes.
  void forget(const ClientSlot& slot);

 private:
  /// A refusal or a redirect, which is repeated until the client acts on it.
  struct Notice {
    net::q3::DownloadMessage message;
    Time repeat_at{};
    Time give_up_at{};
  };
  struct Blocks {
    std::size_t file_size = 0;
    std::size_t block_size = 0;
    FileWindow file;
    BlockSender sender;
  };
  struct Transfer {
    ClientSlot* slot = nullptr;
    std::uint64_t map_count = 0;
    std::string name;
    std::optional<Notice> notice;
    std::optional<Blocks> blocks;
  };

  struct History {
    bool redirect_failed = false;  ///< The client is served over UDP from now on.
    LeakyBucket starts;
  };

  void begin(ClientSlot& slot, const std::string& requested);
  void refuse_transfer(Transfer& transfer, std::string_view reason) const;
  void acknowledge(ClientSlot& slot, int block);
  void take_redirect_report(ClientSlot& slot, std::string_view report);
  void send_notice(Transfer& transfer);
  /// Returns the bytes sent.
  std::size_t send_block(Transfer& transfer);
  std::size_t send(ClientSlot& slot, const net::q3::DownloadMessage& message);
  void end_stale_transfers();

  Context& context_;
  Game& game_;
  Drop drop_;
  std::map<int, Transfer> transfers_;  ///< By client.
  std::array<History, max_clients> histories_;
  std::string last_failure_;
  std::int64_t credit_ = 0;  ///< Bytes that the rate allows.
  Time credited_at_{};
  int last_served_ = 0;
};

}  // namespace gentity::server
