// A vote among the players, in either game. Each game has its own kinds of vote, and its own rule for the result.
#pragma once

#include <bit>
#include <string>

#include "gentity/fields.hpp"
#include "gentity/player_state.hpp"

namespace gentity {

/// What a vote would do. It is data that the game has checked, and is never run as a command.
struct Proposal {
  std::string kind;
  int number = 0;
  std::string name;  ///< Of a map or the like, as the server spells it.
  Entity subject;    ///< The player who would be kicked or the like.
  std::string text;  ///< What the voters read.

  void declare(Fields& fields) {
    fields.state("kind", kind);
    fields.state("number", number);
    fields.state("name", name);
    fields.state("subject", subject);
    fields.state("text", text);
  }
};

/// A set of players, with a bit for each client.
using ClientSet = std::uint64_t;

constexpr ClientSet client_bit(Entity player) { return ClientSet{1} << (player.slot % 64); }

struct VoteCount {
  int yes = 0;
  int no = 0;
  int voters = 0;
};

struct Vote {
  static constexpr Time length = 30s;

  Proposal proposal;
  Entity caller;
  Team team = Team::free;  ///< If it is a side, only that side votes.
  Time called_at{};
  ClientSet yes = 0;
  ClientSet no = 0;

  [[nodiscard]] bool has_voted(Entity player) const { return ((yes | no) & client_bit(player)) != 0; }
  /// Replaces the player's earlier answer, if there is one.
  void cast(Entity player, bool in_favour) {
    forget(player);
    (in_favour ? yes : no) |= client_bit(player);
  }
  /// Call this when a player leaves, or the next client in that slot would inherit their answer.
  void forget(Entity player) {
    yes &= ~client_bit(player);
    no &= ~client_bit(player);
  }
  /// Counts only the answers of those who may vote now.
  [[nodiscard]] VoteCount count(ClientSet voters) const {
    return {std::popcount(yes & voters), std::popcount(no & voters), std::popcount(voters)};
  }

  void declare(Fields& fields) {
    fields.state("proposal", proposal);
    fields.state("caller", caller);
    fields.state("team", team, "Who votes; 0 for all.");
    fields.state("called_at", called_at, "In ms.");
    fields.state("yes", yes, "A bit for each client.");
    fields.state("no", no);
  }
};

/// Whether a client's answer to a vote means yes.
constexpr bool means_yes(std::string_view answer) {
  return answer.starts_with('y') || answer.starts_with('Y') || answer.starts_with('1');
}

}  // namespace gentity
