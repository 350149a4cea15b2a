// Decides when a client's command reaches the game, and whether it does.
#pragma once

#include <deque>

#include "server/clients.hpp"

namespace gentity::server::legacy {

/// The client sends bursts of commands by itself, and waits for their answers. So only chat, votes and changes of team
/// are ever dropped. The rest wait their turn.
class CommandGate {
 public:
  CommandGate(Context& context, Game& game, Clients& clients) : context_(context), game_(game), clients_(clients) {}

  void reset(int client) { states_.at(client) = {}; }
  void take(ClientSlot& slot, const std::string& verb, Words words);
  /// Passes on those of the client's waiting commands that are due.
  void release(ClientSlot& slot);

 private:
  enum class Limited : std::uint8_t { chat, vote, team, count };

  struct ClientState {
    std::array<LeakyBucket, static_cast<std::size_t>(Limited::count)> limited;
    LeakyBucket all;
    LeakyBucket refusals;
    std::deque<std::string> waiting;
  };

  static std::optional<Limited> limited_kind(std::string_view verb);
  /// Returns false if the command is a referee's order, which goes on to the game.
  bool take_referee_password(ClientSlot& slot, Words words);
  void refuse_command(ClientSlot& slot, std::string_view text);

  Context& context_;
  Game& game_;
  Clients& clients_;
  std::array<ClientState, max_clients> states_;
  LeakyBucketTable wrong_passwords_;
};

}  // namespace gentity::server::legacy
