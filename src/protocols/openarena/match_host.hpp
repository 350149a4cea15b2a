// What OpenArena's server sends and keeps beside the game: the message of the day, sprees, and sessions.
#pragma once

#include "games/arena/sprees.hpp"
#include "protocols/openarena/map_choices.hpp"

namespace gentity::server::openarena {

class MatchHost final : public server::MatchHost {
 public:
  explicit MatchHost(const ServerParts& parts);

  void end_level() override;
  Map prepare_level(const Map& map, std::vector<KeyValue>& settings, bool is_restart) override;
  void begin_level(std::string_view server_info) override;
  [[nodiscard]] bool is_over() const override;
  [[nodiscard]] std::vector<Statement> next_steps() const override { return map_choices_.next_steps(); }

  void before_frames() override;
  void after_frame() override;

  void admitted(const ClientSlot& slot) override;
  void dropped(const ClientSlot& slot, std::string_view reason) override;
  void prepare_join(const ClientSlot& slot, input::Join& join) override;
  void entered(ClientSlot& slot) override;
  void take_command(ClientSlot& slot, const std::string& verb, Words words) override;
  [[nodiscard]] std::string_view reserved_user_key() const override;

  void add_server_info(std::vector<KeyValue>& info) override;
  [[nodiscard]] int score_of(int client) const override;
  [[nodiscard]] std::vector<KeyValue> info_keys(PublicSlots slots) const override;
  [[nodiscard]] std::vector<std::string> maps() const override { return map_choices_.maps(); }
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const override;

 private:
  struct ClientState {
    std::string session;  ///< From the last level that it played in.
    LeakyBucket commands;
    LeakyBucket scoreboards;
    bool wants_scores = false;
    std::optional<Team> motd_team;  ///< The team that it was on when it last got the message of the day.
  };

  void pass_on_score_request(const ClientSlot& slot);
  [[nodiscard]] std::vector<std::string> loading_players() const;
  void send_motd(ClientSlot& slot) const;

  Context& context_;
  Game& game_;
  Clients& clients_;
  MapChoices map_choices_;
  std::array<ClientState, max_clients> states_;
  std::vector<KeyValue> carried_settings_;
  std::vector<arena::Spree> sprees_;
};

}  // namespace gentity::server::openarena
