// An ET: Legacy client that sends what the real one sends. It leaves over anything that would drop, hang or crash the
// real one, or make that read stray memory.
#pragma once

#include "net/et/messages.hpp"
#include "tools/load/client_connection.hpp"
#include "tools/load/strict/check_commands.hpp"
#include "tools/load/strict/check_snapshots.hpp"
#include "tools/load/strict/debriefing_requests.hpp"
#include "tools/load/strict/prediction_check.hpp"

namespace gentity::load {

/// What a player picks in the limbo menu, by ET: Legacy's numbers.
struct LimboChoice {
  Team team = Team::blue;
  int player_class = 0;
  int main_weapon = 0;  ///< With 0 the server chooses.
  int side_arm = 0;
  int spawn_area = 0;
};

class StrictClient final : public ClientConnection {
 public:
  /// `user_info` adds to the real client's, or replaces its keys. One that `predicts` needs `files` with the map.
  StrictClient(std::uint16_t qport, const std::vector<KeyValue>& user_info = {},
               std::shared_ptr<ClientFiles> files = nullptr, bool predicts = false);

  /// Returns the snapshot that the datagram completed, if any. It lasts until the next call.
  const net::et::WireSnapshot* receive(std::string_view datagram, Time now) {
    return take(datagram, now) ? snapshot_ : nullptr;
  }
  /// The latest that is usable; null before the first of a map.
  [[nodiscard]] const net::et::WireSnapshot* snapshot() const { return snapshot_; }

  /// Opens the limbo menu, and presses OK.
  void choose(const LimboChoice& choice);
  [[nodiscard]] bool is_in_intermission() const { return debriefing_.has_value(); }
  /// It is in an intermission, and has all that the debriefing shows.
  [[nodiscard]] bool is_debriefed() const { return debriefing_ && debriefing_->is_complete(); }

 private:
  Decoded decode(q3::BitReader& in, std::uint32_t sequence) override;
  bool on_info(std::span<const KeyValue> pairs) override;
  void on_message(const Decoded& message, std::size_t spare_bytes) override;
  void on_gamestate() override;
  void on_load() override;
  void on_command(std::span<const std::string> words) override;
  void on_configstring(int index) override;
  void on_snapshot(Time now) override;
  void on_move(q3::MoveFields& fields) override;
  void on_transmit(Time now) override;

  void load_map();
  void configure_prediction();

  net::et::ServerMessageReader reader_;
  const net::et::WireSnapshot* snapshot_ = nullptr;
  std::optional<std::int32_t> last_time_;  ///< Of this gamestate's snapshots.
  int commands_not_run_ = 0;               ///< The real client runs them only with an active snapshot.
  CommandChecker command_checker_;
  SnapshotChecker snapshot_checker_;
  std::optional<DebriefingRequests> debriefing_;
  bool predicts_;
  std::unique_ptr<PredictionCheck> prediction_;  ///< Null until it has loaded the map.
};

}  // namespace gentity::load
