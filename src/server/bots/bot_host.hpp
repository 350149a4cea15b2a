// A server's bots: the commands that add them, `bot_minplayers`, and their moves. Each has a client's slot.
#pragma once

#include <random>

#include "bots/bots.hpp"
#include "server/bots/definitions.hpp"
#include "server/bots/knowledge_source.hpp"

namespace gentity::server {

class BotHost {
 public:
  /// It adds its commands to the console.
  explicit BotHost(const ServerParts& parts);

  /// Call it before each frame.
  void play();

 private:
  struct Request {
    BotDefinition definition;
    float skill = 4;
    std::optional<Team> team;
    Time delay{};
  };
  /// A bot that has its slot, and has not yet entered the game.
  struct Arrival {
    std::optional<Team> team;
    Time due{};  ///< On the server's clock.
  };

  void add_by_command(Words words);
  void list_definitions();
  /// Returns null if no slot is free.
  ClientSlot* add(const Request& request);
  void enter(ClientSlot& slot, std::optional<Team> team);
  void begin_level();

  void keep_least_players();
  /// With `Team::free`, all who play.
  void keep_players_on(Team team, int wanted);
  [[nodiscard]] std::optional<Team> team_of(const ClientSlot& slot) const;

  /// Reads them at the first need on each map.
  const std::vector<BotDefinition>& definitions();
  [[nodiscard]] BotDefinition definition_named(const std::string& name);
  [[nodiscard]] BotDefinition unused_definition();

  Context& context_;
  Console& console_;
  Game& game_;
  Clients& clients_;
  std::minstd_rand random_;

  KnowledgeSource source_{context_, game_};
  std::shared_ptr<const bots::Knowledge> learnt_;
  bots::Bots bots_;
  std::uint64_t level_count_ = 0;  ///< Of the level that `bots_` plays.
  std::array<std::optional<Arrival>, max_clients> arrivals_;
  /// For each slot, the team that its client was last seen on. Clients that load the next map still count.
  std::array<std::optional<Team>, max_clients> last_teams_;
  Time next_count_{};

  std::optional<std::uint64_t> definitions_read_on_;  ///< The game state's count of maps.
  std::vector<BotDefinition> definitions_;
  bool takes_any_name_ = false;  ///< The game defines no bots.
};

}  // namespace gentity::server
