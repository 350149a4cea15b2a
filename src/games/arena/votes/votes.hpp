// Votes among all who play, and each team's votes for its leader.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

// What the game and its server agree on. The lists are read with `server_list`.

/// For each custom vote, its name and then its question.
inline constexpr std::string_view custom_votes_list = "custom votes";
/// Empty if nothing would follow this map.
inline constexpr std::string_view has_next_map_list = "has next map";
/// The server's command that takes a custom vote's name. What that runs never enters the level.
inline constexpr std::string_view custom_vote_command = "customvote";

/// Whether a list such as "/map/kick/", or "*", has this word.
bool allows_vote(std::string_view list, std::string_view word);
/// The bits by which the client's menu knows what `g_voteNames` allows.
int vote_flags(std::string_view vote_names);

void declare_votes(Registry& registry);

// The commands `callvote`, `vote`, `callteamvote` and `teamvote`.

void call_vote(Level& level, Entity player, std::string_view rest);
void answer_vote(Level& level, Entity player, std::string_view rest);
void call_team_vote(Level& level, Entity player, std::string_view rest);
void answer_team_vote(Level& level, Entity player, std::string_view rest);

/// Call this for a player who is leaving the level.
void forget_voter(Level& level, Entity player);
/// For a restart within the level.
void forget_votes(Level& level);
/// Last in each frame: decides the votes, and carries out one that has passed.
void advance_votes(Level& level);

}  // namespace gentity::arena
