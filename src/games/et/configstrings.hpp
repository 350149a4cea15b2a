// Where ET: Legacy's clients look for each configstring.
#pragma once

namespace gentity::et::configstring {

inline constexpr int music = 2;
inline constexpr int title = 3;
inline constexpr int countdown = 5;
inline constexpr int vote_time = 6;
inline constexpr int vote_text = 7;
inline constexpr int vote_yes = 8;
inline constexpr int vote_no = 9;
inline constexpr int game_version = 10;
inline constexpr int start_time = 11;
inline constexpr int intermission = 12;
inline constexpr int map_info = 13;  ///< The numbers of objectives and spawn areas, and who defends.
inline constexpr int winner = 14;
inline constexpr int objective_status = 15;
inline constexpr int screen_fade = 17;
inline constexpr int fog = 18;
inline constexpr int sky_portal = 19;
inline constexpr int effect_texture = 20;
inline constexpr int match_info = 21;
inline constexpr int first_blood = 22;
inline constexpr int axis_wins = 23;
inline constexpr int allied_wins = 24;
inline constexpr int main_axis_objective = 25;
inline constexpr int main_allied_objective = 26;
inline constexpr int next_music = 27;
inline constexpr int mover_names = 28;
inline constexpr int construction_names = 29;
inline constexpr int reinforcements = 31;
inline constexpr int server_toggles = 32;
inline constexpr int global_fog = 33;
inline constexpr int axis_experience = 34;
inline constexpr int allied_experience = 35;
inline constexpr int intermission_start = 36;
inline constexpr int awards = 37;
inline constexpr int charge_times = 38;
inline constexpr int filter_cameras = 39;
inline constexpr int mod_info = 40;
inline constexpr int forced_settings = 41;
inline constexpr int rule_set = 42;
inline constexpr int team_limits = 43;
inline constexpr int skill_levels = 44;
inline constexpr int shader_swaps = 608;

/// A run of strings: element `i`, from 0, is at `first + i`. In those that count from 1, element 0 stays empty.
struct Run {
  int first = 0;
  int count = 0;

  constexpr int operator[](int element) const { return first + element; }
  [[nodiscard]] constexpr bool has(int index) const { return index >= first && index < first + count; }
};

inline constexpr Run models{64, 256};   ///< From 1.
inline constexpr Run sounds{320, 242};  ///< From 1.
inline constexpr Run shaders{576, 32};  ///< From 1.
inline constexpr Run skins{609, 64};    ///< From 1.
inline constexpr Run characters{673, 16};
inline constexpr Run players{689, 64};
inline constexpr Run spawn_areas{753, 16};
inline constexpr Run objective_tracks{769, 18};
inline constexpr Run objective_triggers{787, 18};
inline constexpr Run light_styles{805, 16};  ///< From 1.
inline constexpr Run attachments{829, 64};
inline constexpr Run fire_teams{893, 12};
inline constexpr Run message_of_the_day{905, 6};
inline constexpr Run popup_names{911, 32};  ///< From 1.

}  // namespace gentity::et::configstring
