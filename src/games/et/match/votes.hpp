// Calling a vote, answering it, and its result.
#pragma once

#include "engine/level/match/vote.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// `callvote`, and the settings of votes.
void declare_votes(Registry& registry);

/// The client's `vote` command, when no other question is open.
void answer_vote(Level& level, Entity player, std::string_view answer);
/// Call this at the end of each frame.
void advance_vote(Level& level);

/// These two end the open vote, if there is one, whatever its count.
void pass_vote(Level& level);
void cancel_vote(Level& level);

VoteCount count_vote(const Level& level, const Vote& vote);
/// The serverinfo's `voteFlags`: a bit for each of the `vote_switches` that is off.
std::uint32_t forbidden_votes(const Level& level);
/// The names that the operator offers for `callvote config`, in lower case.
std::vector<std::string> votable_configs(const Level& level);

}  // namespace gentity::et
