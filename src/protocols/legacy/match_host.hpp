// What ET: Legacy's server does beside the game: it carries players and the match from level to level, follows
// campaigns, and answers browsers.
#pragma once

#include "protocols/legacy/campaign_tour.hpp"
#include "protocols/legacy/command_gate.hpp"

namespace gentity::server::legacy {

/// The lines of the loading screen.
inline constexpr auto motd_settings = std::to_array<std::string_view>(
    {"server_motd0", "server_motd1", "server_motd2", "server_motd3", "server_motd4", "server_motd5"});

class MatchHost final : public server::MatchHost {
 public:
  explicit MatchHost(const ServerParts& parts);

  void end_level() override;
  Map prepare_level(const Map& map, std::vector<KeyValue>& settings, bool is_restart) override;
  void begin_level(std::string_view server_info) override;
  [[nodiscard]] std::vector<std::string> files_in_use() const override;
  [[nodiscard]] bool needs_reload() const override;
  [[nodiscard]] std::vector<Statement> next_steps() const override { return tour_.next_steps(); }

  void before_frames() override;

  [[nodiscard]] std::string why_unfit(std::span<const KeyValue> user_info) const override;
  void admitted(const ClientSlot& slot) override;
  void dropped(const ClientSlot& slot, std::string_view reason) override;
  void prepare_join(const ClientSlot& slot, input::Join& join) override;
  void entered(ClientSlot& slot) override;
  void take_command(ClientSlot& slot, const std::string& verb, Words words) override { gate_.take(slot, verb, words); }
  [[nodiscard]] std::string_view reserved_user_key() const override;

  void add_server_info(std::vector<KeyValue>& info) override;
  [[nodiscard]] int score_of(int client) const override;
  [[nodiscard]] std::vector<KeyValue> info_keys(PublicSlots slots) const override;
  [[nodiscard]] std::vector<KeyValue> status_keys() const override;
  [[nodiscard]] std::vector<std::string> maps() const override { return files_.maps(); }
  [[nodiscard]] std::vector<std::string> campaigns() const override;

 private:
  /// What a client brings from the last level that it was in.
  struct Session {
    std::string text;
    std::string player_info;  ///< Its last configstring. Clients announce any rise in rank or skills from that.
    Team team = Team::spectator;
  };

  Context& context_;
  Game& game_;
  Clients& clients_;
  InstalledFiles files_{context_};
  CampaignTour tour_;
  CommandGate gate_{context_, game_, clients_};
  std::array<Session, max_clients> sessions_;
  std::vector<KeyValue> carried_settings_;
  std::optional<Time> pause_tick_at_;
};

}  // namespace gentity::server::legacy
