// What the operator allows players to vote on.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct VoteSettings {
  static constexpr std::string_view part_name = "arena_vote_settings";

  bool allowed = true;
  int most_calls = 3;
  int ban_minutes = 0;
  std::string names = "/map_restart/nextmap/map/g_gametype/kick/clientkick/g_doWarmup/timelimit/fraglimit/shuffle/";
  std::string game_types = "/0/1/3/4/5/6/7/8/9/10/11/12/";
  int min_time_limit = 0, max_time_limit = 1000;
  int min_frag_limit = 0, max_frag_limit = 0;

  void declare(Fields& fields) {
    constexpr SettingRules shown{SettingRules::server_info, 0};
    fields.setting("g_allowVote", allowed, "Players may call votes.", shown);
    fields.setting("g_maxVotes", most_calls, "The votes that each player may call in a level.", {0, 0});
    fields.setting("g_voteBan", ban_minutes, "Minutes for which a player who is kicked by a vote is banned.", {0, 0});
    fields.key("g_voteNames", names, "The kinds of vote that may be called, between slashes; `*` for all.");
    fields.setting("g_voteGametypes", game_types, "The game types that may be voted for, likewise.", shown);
    fields.setting("g_voteMinTimelimit", min_time_limit, "The least `timelimit` that may be voted for.", shown);
    fields.setting("g_voteMaxTimelimit", max_time_limit, "The greatest; 0 for any, and for none.", shown);
    fields.setting("g_voteMinFraglimit", min_frag_limit, "The least `fraglimit` that may be voted for.", shown);
    fields.setting("g_voteMaxFraglimit", max_frag_limit, "The greatest; 0 for any, and for none.", shown);
  }
};

inline const VoteSettings& vote_settings(const Level& level) { return level.get<VoteSettings>(world_entity); }

}  // namespace gentity::arena
