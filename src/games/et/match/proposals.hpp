// What players can vote for, and what a referee can order: one table.
#pragma once

#include <optional>
#include <span>

#include "engine/level/match/vote.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// The settings that allow each kind of vote. Their order is that of the bits of the serverinfo's `voteFlags`.
inline constexpr auto vote_switches = std::to_array<std::string_view>({"vote_allow_config",
                                                                       "vote_allow_gametype",
                                                                       "vote_allow_kick",
                                                                       "vote_allow_map",
                                                                       "vote_allow_matchreset",
                                                                       "vote_allow_mutespecs",
                                                                       "vote_allow_nextmap",
                                                                       "vote_allow_referee",
                                                                       "vote_allow_shuffleteams",
                                                                       "vote_allow_shuffleteams_norestart",
                                                                       "vote_allow_swapteams",
                                                                       "vote_allow_friendlyfire",
                                                                       "vote_allow_timelimit",
                                                                       "vote_allow_warmupdamage",
                                                                       "vote_allow_antilag",
                                                                       "vote_allow_balancedteams",
                                                                       "vote_allow_muting",
                                                                       "vote_allow_surrender",
                                                                       "vote_allow_restartcampaign",
                                                                       "vote_allow_nextcampaign",
                                                                       "vote_allow_poll",
                                                                       "vote_allow_maprestart",
                                                                       "vote_allow_cointoss"});

/// The place in `vote_switches` of the setting whose name ends with this, such as "kick".
constexpr std::size_t vote_switch(std::string_view ending) {
  constexpr std::string_view prefix = "vote_allow_";
  std::size_t index = 0;
  while (vote_switches.at(index).substr(prefix.size()) != ending) ++index;
  return index;
}

/// Who asks, and with what words after the kind's name. The caller is null for the server's console.
struct ProposalRequest {
  Entity caller;
  std::string argument;
};

struct ProposalKind {
  enum Flag : std::uint8_t {
    needs_server = 1,
    own_team_votes = 2,  ///< Only the caller's team is asked.
    referee_only = 4,
  };

  std::string_view name;
  std::string_view argument;              ///< For the usage line; empty if it takes none.
  std::string_view title;                 ///< What the voters read, before the argument.
  std::optional<std::size_t> allowed_by;  ///< Its place in `vote_switches`.
  unsigned flags = 0;
  /// Fills in the proposal's data and adds to its text. Returns why it is refused, or an empty text. May be null.
  std::string (*check)(Level&, const ProposalRequest&, Proposal&) = nullptr;
  void (*carry_out)(Level&, const Proposal&) = nullptr;
};

std::span<const ProposalKind> proposal_kinds();
/// In any letter case. Null if there is none.
const ProposalKind* find_proposal_kind(std::string_view name);

/// Makes a proposal from a player's or an operator's words. Returns why it is refused, or an empty text.
std::string make_proposal(Level& level, const ProposalKind& kind, const ProposalRequest& request, Proposal& proposal);

}  // namespace gentity::et
