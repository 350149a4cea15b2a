// What can be voted on: how a caller's argument is checked, and what a passed vote does.
#pragma once

#include <span>

#include "engine/level/match/vote.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

struct VoteKind {
  std::string_view name;
  std::string_view argument;  ///< As the usage shows it.
  int menu_flag = 0;
  /// Fills in the proposal from checked values alone. Returns why the vote is refused, or nothing.
  std::string (*propose)(Level& level, std::string_view argument, Proposal& proposal) = nullptr;
  void (*carry_out)(Level& level, const Proposal& proposal) = nullptr;
};

std::span<const VoteKind> vote_kinds();
/// In any letter case. Null if there is none.
const VoteKind* find_vote_kind(std::string_view name);

// These two return null if there is no such player.

Entity player_numbered(Level& level, std::string_view word);
/// The only one with the whole name as it is written, or else without colours and letter case.
Entity player_named(Level& level, std::string_view name);

}  // namespace gentity::arena
