#include "games/et/match/settings.hpp"

namespace gentity::et {

void MatchSettings::declare(Fields& fields) {
  using enum SettingRules::Flag;
  constexpr int an_hour = 3600;
  constexpr int most_lives = 250;
  fields.setting("g_gametype", game_type,
                 "2 objective, 3 stopwatch, 4 campaign, 5 last man standing, 6 map voting, or a mod's.", {latched});
  fields.setting("sv_maxclients", max_clients, "The number of slots for clients.", {latched, 1, gentity::max_clients});
  fields.key("g_antilag", antilag, "Bullets meet players where they were at the command's time.");

  fields.key("g_doWarmup", waits_for_ready, "The countdown waits until enough players are ready.");
  fields.setting("g_warmup", countdown_seconds,
                 "The countdown lasts this many seconds and one more. With 0, and no `g_doWarmup`, there is none.",
                 {0, 0, an_hour});
  fields.setting("match_minplayers", least_players, "The players on teams that a warm-up waits for.",
                 {0, 0, gentity::max_clients});
  fields.setting("match_readypercent", ready_percent, "How many of them must be ready.", {0, 0, 100});
  fields.setting("match_warmupDamage", warm_up_damage, "Before play, players hurt 0 nobody, 1 enemies, 2 anyone.",
                 {0, 0, 2});
  fields.setting("g_intermissionTime", intermission_seconds, "Seconds.", {0, 0, an_hour});
  fields.setting("g_intermissionReadyPercent", intermission_ready_percent,
                 "The intermission ends early when this share of the players on teams is ready.", {0, 0, 100});

  fields.key("match_mutespecs", mutes_spectators, "Only spectators hear the chat of spectators.");
  fields.key("team_nocontrols", forbids_team_commands, "With 0, players may `pause` the match and `lock` their team.");
  fields.setting("match_timeoutcount", timeouts, "How often each team may pause in a round.", {0, 0});
  fields.setting("match_timeoutlength", timeout_seconds, "The seconds that a team's pause lasts.", {0, 1, an_hour});

  fields.setting("g_maxlives", lives, "Each player's lives in a round; 0 for no limit.", {latched, 0, most_lives});
  fields.setting("g_axismaxlives", axis_lives, "Above 0, it replaces `g_maxlives` for the Axis.",
                 {latched, 0, most_lives});
  fields.setting("g_alliedmaxlives", allied_lives, "The same for the Allies.", {latched, 0, most_lives});
  fields.setting("g_maxlivesRespawnPenalty", penalty_waves,
                 "Above 0, a player without lives sits out this many waves, and then comes back.",
                 {latched, 0, most_lives});
  fields.key("g_enforcemaxlives", bars_returning_players,
             "With limited lives, one who has played and left cannot play again in that round.");

  fields.key("g_altStopwatchMode", stopwatch_swaps_twice, "Players change sides after the second round too.");
  fields.setting("g_lms_roundlimit", lms_rounds, "A match of last man standing is the best of this many rounds.",
                 {0, 1, 99});
  fields.setting("g_lms_matchlimit", lms_matches, "The map changes after this many such matches.", {0, 1, 99});
  fields.setting("g_maxMapsVotedFor", maps_on_ballot, "The number of maps that players choose from.", {0, 0, 32});
  fields.setting("g_minMapAge", least_map_age, "A map is not offered again until this many others were played.",
                 {0, 0});
  fields.key("g_mapVoteFlags", map_vote_flags, "With 4, each player has three votes for the next map.");
  fields.key("g_excludedMaps", excluded_maps, "Maps that are never offered, as in `:oasis:radar:`.");
}

void MatchProgress::declare(Fields& fields) {
  constexpr SettingRules carried{SettingRules::read_only, 0};
  fields.setting("g_comesFrom", comes_from, "The game type and the map of the level before.", carried);
  fields.setting("g_startInPlay", starts_in_play, "The level has no warm-up and no countdown.", carried);
  fields.setting("g_sidesSwapped", sides_swapped, "Flips whenever all players change sides.", carried);
  fields.setting("g_currentRound", round, "The round of stopwatch or last man standing, from 0.", carried);
  fields.setting("g_nextTimeLimit", next_time_limit, "The minutes of stopwatch's second round.", carried);
  fields.setting("g_votedTimeLimit", voted_time_limit, "The minutes that a vote in the warm-up has chosen, or -1.",
                 {SettingRules::read_only, -1});
  fields.setting("g_lms_currentMatch", match, "The match of last man standing on this map, from 0.", carried);
  fields.setting("g_axiswins", axis_wins, "Rounds won, or in a campaign a bit for each map won.", carried);
  fields.setting("g_alliedwins", allied_wins, "The same for the Allies.", carried);
  fields.setting("g_currentCampaign", campaign, "The campaign's short name.", carried);
  fields.setting("g_currentCampaignMap", campaign_map, "The map's place in the campaign, from 0.", carried);
  fields.setting("g_campaignMapCount", campaign_length, "The number of maps in the campaign.", carried);
  fields.setting("g_axismapxp", axis_experience, "The Axis' points in each skill, on each earlier map.", carried);
  fields.setting("g_alliedmapxp", allied_experience, "The same for the Allies.", carried);
  fields.setting("g_mapHistory", map_history, "The maps that have been played, the latest last.", carried);
}

}  // namespace gentity::et
