// The settings of the warm-up, of joining and leaving, and of what is announced.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct MatchSettings {
  static constexpr std::string_view part_name = "arena_match_settings";
  static constexpr std::string_view starts_in_play_name = "g_startsInPlay";

  bool warms_up = false;
  int warm_up_seconds = 20;
  bool starts_in_play = false;
  int inactivity_seconds = 0;
  bool forces_balance = false;
  int most_players = 0;
  int most_renames = 50;
  int video_flags = 7;
  std::string music;
  int spree_step = 5;
  bool announces_multikills = false;

  void declare(Fields& fields);
};

inline const MatchSettings& match_settings(const Level& level) { return level.get<MatchSettings>(world_entity); }

}  // namespace gentity::arena
