#include "games/arena/match_settings.hpp"

namespace gentity::arena {

void MatchSettings::declare(Fields& fields) {
  using enum SettingRules::Flag;
  fields.setting("g_doWarmup", warms_up, "A match begins with a warm-up.", {server_info | announced});
  fields.setting("g_warmup", warm_up_seconds, "Seconds of countdown once the warm-up has its players.", {announced});
  fields.setting(starts_in_play_name, starts_in_play, "Set by a server for the level that a countdown has led to.",
                 {read_only});
  fields.setting("g_inactivity", inactivity_seconds,
                 "Seconds without moving or firing after which a player is dropped; 0 for never.", {announced});
  fields.key("g_teamForceBalance", forces_balance, "Nobody may join a team that has two more than the other.");
  fields.setting("g_maxGameClients", most_players, "The most who play at once; 0 for no limit.",
                 {server_info | latched});
  fields.key("g_maxNameChanges", most_renames,
             "How often a player may change their name on one level; 0 for no limit.");
  fields.setting("videoflags", video_flags,
                 "What clients may not change: 1 and 2 the view and detail beyond limits, 4 vertex lighting.",
                 {server_info | announced});
  fields.key("g_music", music, "Plays in place of the map's music. Read as a level starts.");
  fields.key("g_spreeDiv", spree_step, "The kills or deaths in each level of a spree, from 2 up.");
  fields.setting("g_altExcellent", announces_multikills, "The file of sprees announces kills in quick succession.",
                 {server_info | announced});
}

}  // namespace gentity::arena
