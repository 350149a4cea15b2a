// What OpenArena's server sends and keeps beside the game: scoreboards, the message of the day, and players' teams.
#pragma once

#include "server/clients.hpp"

namespace gentity::server::openarena {

class MatchHost final : public server::MatchHost {
 public:
  explicit MatchHost(const ServerParts& parts);

  void end_level() override;
  void begin_level(std::string_view server_info) override;
  [[nodiscard]] bool is_over() const override;

  void before_frames() override;
  void after_frame() override;

  void admitted(const ClientSlot& slot) override;
  void dropped(const ClientSlot& slot, std::string_view reason) override;
  void prepare_join(const ClientSlot& slot, input::Join& join) override { join.team = states_.at(slot.number).team; }
  void entered(ClientSlot& slot) override;
  void take_command(ClientSlot& slot, const std::string& verb, Words words) override;

  void add_server_info(std::vector<KeyValue>& info) override;
  [[nodiscard]] int score_of(int client) const override;
  [[nodiscard]] std::vector<KeyValue> info_keys(PublicSlots slots) const override;

 private:
  struct ClientState {
    std::optional<Team> team;  ///< In the last level.
    LeakyBucket commands;
    LeakyBucket scoreboards;
    bool wants_scores = false;
    int deaths = 0;
    std::optional<std::int32_t> respawn_time_sent;  ///< Since it entered this level.
    std::optional<Team> motd_team;  ///< The team that it was on when it last got the message of the day.
  };

  void send_respawn_time(ClientSlot& slot, Entity player);
  void send_motd(ClientSlot& slot) const;

  Context& context_;
  Game& game_;
  Clients& clients_;
  std::array<ClientState, max_clients> states_;
  int game_type_ = 0;
  bool match_has_ended_ = false;
  std::vector<Entity> intermission_players_;  ///< Those on the latest scoreboard of the intermission.
  LeakyBucket team_reports_;
};

}  // namespace gentity::server::openarena
