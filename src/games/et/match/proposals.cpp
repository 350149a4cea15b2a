#include "games/et/match/proposals.hpp"

#include <fmt/core.h>

#include <charconv>

#include "engine/core/text.hpp"
#include "engine/level/server_link.hpp"
#include "engine/level/settings.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/pause.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/restarts.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/votes.hpp"
#include "games/et/match/warm_up.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "gentity/server.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t longest_vote_text = 160;

std::optional<int> number_within(std::string_view word, int low, int high) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  const bool is_whole = error == std::errc() && end == word.data() + word.size();
  return is_whole && number >= low && number <= high ? std::optional(number) : std::nullopt;
}

// Players.

std::string name_a_player(Level& level, const ProposalRequest& request, Proposal& proposal) {
  proposal.subject = player_named(level, {}, request.argument);
  if (!proposal.subject)
    return fmt::format("{} is not the number or the name of one player.", in_quotes(request.argument));
  proposal.text += fmt::format(" {}^7", player_name(level, proposal.subject));
  return {};
}

/// Only the server's console may act against a referee.
std::string name_an_offender(Level& level, const ProposalRequest& request, Proposal& proposal) {
  if (std::string refusal = name_a_player(level, request, proposal); !refusal.empty()) return refusal;
  return request.caller && is_referee(level, proposal.subject) ? "That player is a referee." : "";
}

template <bool Participant::* status, bool wanted>
std::string check_status(Level& level, const ProposalRequest& request, Proposal& proposal) {
  const auto name = status == &Participant::muted && wanted ? name_an_offender : name_a_player;
  if (std::string refusal = name(level, request, proposal); !refusal.empty()) return refusal;
  return participant_of(level, proposal.subject).*status == wanted ? "That would change nothing." : "";
}

template <bool Participant::* status, bool wanted>
void set_status(Level& level, const Proposal& proposal) {
  participant_of(level, proposal.subject).*status = wanted;
}

void kick_player(Level& level, const Proposal& proposal) { kick(level, proposal.subject); }

void move_player(Level& level, Entity player, Team team) {
  if (team_of(level, player) == team) return;
  put_on_team(level, player, team);
  team == Team::spectator ? spawn_player(level, player) : wait_in_limbo(level, player);
}

template <Team team>
void put_subject_on(Level& level, const Proposal& proposal) {
  move_player(level, proposal.subject, team);
}

// Settings.

/// The server's own copy is changed too, so that the value outlasts the level.
void change_for_good(Level& level, const std::string& setting, int value) {
  change_setting(level, setting, std::to_string(value));
  if (match_of(level).hosted) run_server_command(level, "set", {setting, std::to_string(value)});
}

struct VotedSetting {
  std::string_view kind;
  std::string_view setting;
  int highest = 1;
};

constexpr auto voted_settings = std::to_array<VotedSetting>({{"friendlyfire", "g_friendlyFire"},
                                                             {"antilag", "g_antilag"},
                                                             {"balancedteams", "g_teamForceBalance"},
                                                             {"mutespecs", "match_mutespecs"},
                                                             {"warmupdamage", "match_warmupDamage", 2}});

const VotedSetting& setting_voted_on(const Proposal& proposal) {
  return *std::ranges::find(voted_settings, proposal.kind, &VotedSetting::kind);
}

std::string check_setting_value(Level& /*level*/, const ProposalRequest& request, Proposal& proposal) {
  constexpr std::array victims{"nobody", "enemies", "anyone"};
  const int highest = setting_voted_on(proposal).highest;
  const std::optional<int> value = number_within(request.argument, 0, highest);
  if (!value) return fmt::format("The value must be from 0 to {}.", highest);
  proposal.number = *value;
  proposal.text += fmt::format(": {}", highest > 1 ? victims.at(*value) : *value != 0 ? "on" : "off");
  return {};
}

void set_voted_setting(Level& level, const Proposal& proposal) {
  change_for_good(level, std::string(setting_voted_on(proposal).setting), proposal.number);
}

std::string check_time_limit_value(Level& /*level*/, const ProposalRequest& request, Proposal& proposal) {
  constexpr float most_minutes = 1440;
  const std::string& word = request.argument;
  float minutes = -1;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), minutes);
  const bool is_in_range = minutes >= 0 && minutes <= most_minutes;
  if (error != std::errc() || end != word.data() + word.size() || !is_in_range)
    return fmt::format("The time limit must be from 0 to {} minutes.", most_minutes);
  proposal.number = static_cast<int>(from_minutes(minutes).count());
  proposal.text += fmt::format(": {} minutes", minutes);
  return {};
}

/// A limit that is chosen before play has to last over the restart into play.
void set_voted_time_limit(Level& level, const Proposal& proposal) {
  round_of(level).set_time_limit = Time(proposal.number);
  if (is_before_play(level)) progress_of(level).voted_time_limit = as_minutes(Time(proposal.number));
}

// Maps and game types. A name is taken from the server's list, and never from the player's words.

std::string choose_from(const std::vector<std::string>& installed, const ProposalRequest& request, Proposal& proposal) {
  const auto found = std::ranges::find(installed, lowercase(request.argument));
  if (found == installed.end())
    return fmt::format("The server has no {} {}.", proposal.kind, in_quotes(request.argument));
  proposal.name = *found;
  proposal.text += ' ' + *found;
  return {};
}

std::string check_map(Level& level, const ProposalRequest& request, Proposal& proposal) {
  return choose_from(installed_maps(level), request, proposal);
}

std::string check_campaign(Level& level, const ProposalRequest& request, Proposal& proposal) {
  return choose_from(installed_campaigns(level), request, proposal);
}

std::string check_config(Level& level, const ProposalRequest& request, Proposal& proposal) {
  return choose_from(votable_configs(level), request, proposal);
}

std::string check_in_campaign(Level& level, const ProposalRequest& /*request*/, Proposal& proposal) {
  proposal.name = progress_of(level).campaign;
  return format_of(level).number == stock_type::campaign && !proposal.name.empty() ? ""
                                                                                   : "No campaign is being played.";
}

std::string check_game_type(Level& level, const ProposalRequest& request, Proposal& proposal) {
  for (const GameType& type : game_types(level)) {
    if (std::to_string(type.number) != request.argument && !equal_ignoring_case(type.name, request.argument)) continue;
    proposal.number = type.number;
    proposal.text += ' ' + type.title;
    return type.number == game_type(level).number ? "That game type is being played." : "";
  }
  return fmt::format("There is no game type {}.", in_quotes(request.argument));
}

void load_map(Level& level, const Proposal& proposal) { request_map(level, proposal.name); }
void load_next_map(Level& level, const Proposal& /*proposal*/) { request_next_map(level); }

void load_campaign(Level& level, const Proposal& proposal) {
  end_pause(level);
  run_server_command(level, "campaign", {proposal.name});
}

void load_next_campaign(Level& level, const Proposal& /*proposal*/) {
  end_pause(level);
  run_server_command(level, "vstr", {"nextcampaign"});
}

void load_config(Level& level, const Proposal& proposal) {
  run_server_command(level, "exec", {fmt::format("configs/{}.cfg", proposal.name)});
  request_restart(level, Restart::new_match);
}

void load_game_type(Level& level, const Proposal& proposal) {
  run_server_command(level, "set", {"g_gametype", std::to_string(proposal.number)});
  request_restart(level, Restart::new_match);
}

// The match.

template <Restart restart>
void restart_as(Level& level, const Proposal& /*proposal*/) {
  request_restart(level, restart);
}

std::string check_in_warm_up(Level& level, const ProposalRequest& /*request*/, Proposal& /*proposal*/) {
  return match_phase(level) == MatchPhase::warm_up ? "" : "The match is not waiting for players.";
}

void start_match(Level& level, const Proposal& /*proposal*/) { force_start(level); }

void swap_teams(Level& level, const Proposal& /*proposal*/) {
  swap_sides_at_restart(level);
  request_restart(level, Restart::round_again);
}

/// Deals the players out by score in the order A B B A, which evens the teams out better than A B A B.
void shuffle_teams(Level& level, const Proposal& /*proposal*/) {
  const std::vector<Entity> players = ranked_players(level);
  for (std::size_t place = 0; place < players.size(); ++place) {
    if (level.alive(players[place])) move_player(level, players[place], (place + 1) / 2 % 2 == 0 ? axis : allies);
  }
}

void shuffle_and_restart(Level& level, const Proposal& proposal) {
  shuffle_teams(level, proposal);
  request_restart(level, Restart::new_match);
}

std::string check_surrender(Level& level, const ProposalRequest& request, Proposal& proposal) {
  const Team team = team_of(level, request.caller);
  if (team != axis && team != allies) return "Only a player on a team can surrender.";
  if (!is_playing(level) || level.paused()) return "The round is not being played.";
  proposal.number = static_cast<int>(team);
  proposal.text += team == axis ? " (Axis)" : " (Allies)";
  return {};
}

void surrender(Level& level, const Proposal& proposal) {
  const bool is_axis = proposal.number == static_cast<int>(axis);
  award_round(level, is_axis ? allies : axis, {"surrender", is_axis ? "Axis Surrender" : "Allies Surrender"});
}

std::string check_poll(Level& /*level*/, const ProposalRequest& request, Proposal& proposal) {
  proposal.text += ' ' + request.argument;
  return {};
}

void do_no_more(Level& /*level*/, const Proposal& /*proposal*/) {}

void toss_coin(Level& level, const Proposal& /*proposal*/) {
  popup_line(level, all_clients, level.random().pick(2) == 0 ? "The coin shows HEADS." : "The coin shows TAILS.");
}

// Only for referees.

std::string check_pause(Level& level, const ProposalRequest& /*request*/, Proposal& /*proposal*/) {
  return why_cannot_pause(level, Team::free);
}

std::string check_resume(Level& level, const ProposalRequest& /*request*/, Proposal& /*proposal*/) {
  return why_cannot_resume(level, Team::free);
}

std::string check_open_vote(Level& level, const ProposalRequest& /*request*/, Proposal& /*proposal*/) {
  return match_of(level).vote ? "" : "There is no vote.";
}

void pause_match(Level& level, const Proposal& /*proposal*/) { begin_pause(level, Team::free); }
void resume_match(Level& level, const Proposal& /*proposal*/) { resume_play(level); }
void pass_open_vote(Level& level, const Proposal& /*proposal*/) { pass_vote(level); }
void cancel_open_vote(Level& level, const Proposal& /*proposal*/) { cancel_vote(level); }

template <bool locked>
void lock_teams(Level& level, const Proposal& /*proposal*/) {
  for (TeamStanding& side : match_of(level).sides) side.locked = locked;
}

constexpr unsigned on_server = ProposalKind::needs_server;
constexpr unsigned in_team = ProposalKind::own_team_votes;
constexpr unsigned by_referee = ProposalKind::referee_only;
constexpr auto is_silenced = &Participant::muted;
constexpr auto is_official = &Participant::referee;

constexpr auto all_proposal_kinds = std::to_array<ProposalKind>({
    {"map", "MAP", "Change the map to", vote_switch("map"), on_server, check_map, load_map},
    {"nextmap", "", "Go to the next map", vote_switch("nextmap"), on_server, nullptr, load_next_map},
    {"campaign", "CAMPAIGN", "Play the campaign", vote_switch("map"), on_server, check_campaign, load_campaign},
    {"restartcampaign", "", "Restart the campaign", vote_switch("restartcampaign"), on_server, check_in_campaign,
     load_campaign},
    {"nextcampaign", "", "Go to the next campaign", vote_switch("nextcampaign"), on_server, check_in_campaign,
     load_next_campaign},
    {"gametype", "NUMBER", "Change the game type to", vote_switch("gametype"), on_server, check_game_type,
     load_game_type},
    {"config", "NAME", "Load the config", vote_switch("config"), on_server, check_config, load_config},

    {"kick", "PLAYER", "Kick", vote_switch("kick"), on_server | in_team, name_an_offender, kick_player},
    {"mute", "PLAYER", "Mute", vote_switch("muting"), 0, check_status<is_silenced, true>,
     set_status<is_silenced, true>},
    {"unmute", "PLAYER", "Unmute", vote_switch("muting"), 0, check_status<is_silenced, false>,
     set_status<is_silenced, false>},
    {"referee", "PLAYER", "Make a referee of", vote_switch("referee"), 0, check_status<is_official, true>,
     set_status<is_official, true>},
    {"unreferee", "PLAYER", "Dismiss the referee", vote_switch("referee"), 0, check_status<is_official, false>,
     set_status<is_official, false>},

    {"timelimit", "MINUTES", "Time limit", vote_switch("timelimit"), 0, check_time_limit_value, set_voted_time_limit},
    {"friendlyfire", "0|1", "Friendly fire", vote_switch("friendlyfire"), 0, check_setting_value, set_voted_setting},
    {"antilag", "0|1", "Anti-lag", vote_switch("antilag"), 0, check_setting_value, set_voted_setting},
    {"balancedteams", "0|1", "Balanced teams", vote_switch("balancedteams"), 0, check_setting_value, set_voted_setting},
    {"mutespecs", "0|1", "Mute the spectators", vote_switch("mutespecs"), 0, check_setting_value, set_voted_setting},
    {"warmupdamage", "0|1|2", "Damage in the warm-up", vote_switch("warmupdamage"), 0, check_setting_value,
     set_voted_setting},

    {"startmatch", "", "Start the match", {}, 0, check_in_warm_up, start_match},
    {"maprestart", "", "Restart the map", vote_switch("maprestart"), 0, nullptr, restart_as<Restart::round_again>},
    {"matchreset", "", "Reset the match", vote_switch("matchreset"), 0, nullptr, restart_as<Restart::new_match>},
    {"swapteams", "", "Swap the teams", vote_switch("swapteams"), 0, nullptr, swap_teams},
    {"shuffleteams", "", "Shuffle the teams", vote_switch("shuffleteams"), 0, nullptr, shuffle_and_restart},
    {"shuffleteams_norestart", "", "Shuffle the teams without a restart", vote_switch("shuffleteams_norestart"), 0,
     nullptr, shuffle_teams},
    {"surrender", "", "Surrender", vote_switch("surrender"), in_team, check_surrender, surrender},
    {"poll", "QUESTION", "[poll]", vote_switch("poll"), 0, check_poll, do_no_more},
    {"cointoss", "", "Toss a coin", vote_switch("cointoss"), 0, nullptr, toss_coin},

    {"pause", "", "Pause the match", {}, by_referee, check_pause, pause_match},
    {"unpause", "", "Go on with the match", {}, by_referee, check_resume, resume_match},
    {"allready", "", "Start the match", {}, by_referee, check_in_warm_up, start_match},
    {"lock", "", "Lock the teams", {}, by_referee, nullptr, lock_teams<true>},
    {"unlock", "", "Unlock the teams", {}, by_referee, nullptr, lock_teams<false>},
    {"putaxis", "PLAYER", "Move to the Axis:", {}, by_referee, name_a_player, put_subject_on<axis>},
    {"putallies", "PLAYER", "Move to the Allies:", {}, by_referee, name_a_player, put_subject_on<allies>},
    {"remove", "PLAYER", "Move to the spectators:", {}, by_referee, name_a_player, put_subject_on<Team::spectator>},
    {"passvote", "", "Pass the vote", {}, by_referee, check_open_vote, pass_open_vote},
    {"cancelvote", "", "Cancel the vote", {}, by_referee, check_open_vote, cancel_open_vote},
});

}  // namespace

std::span<const ProposalKind> proposal_kinds() { return all_proposal_kinds; }

const ProposalKind* find_proposal_kind(std::string_view name) {
  const auto* found = std::ranges::find(all_proposal_kinds, lowercase(name), &ProposalKind::name);
  return found != all_proposal_kinds.end() ? found : nullptr;
}

std::string make_proposal(Level& level, const ProposalKind& kind, const ProposalRequest& request, Proposal& proposal) {
  if ((kind.flags & ProposalKind::needs_server) != 0 && !match_of(level).hosted) return "That needs a server.";
  if (!kind.argument.empty() && request.argument.empty()) return fmt::format("usage: {} {}", kind.name, kind.argument);
  proposal = {.kind = std::string(kind.name), .text = std::string(kind.title)};
  std::string refusal = kind.check != nullptr ? kind.check(level, request, proposal) : "";
  // The text goes into a configstring, which is sent between quotes.
  proposal.text = one_line(proposal.text, longest_vote_text);
  std::ranges::replace(proposal.text, '"', '\'');
  return refusal;
}

}  // namespace gentity::et
