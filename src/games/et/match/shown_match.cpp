#include "games/et/match/shown_match.hpp"

#include <fmt/format.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/intermission.hpp"
#include "games/et/match/joining.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/votes.hpp"
#include "games/et/match/warm_up.hpp"
#include "games/et/match/waves.hpp"
#include "games/et/movement/move_rules.hpp"
#include "games/et/round.hpp"
#include "games/et/settings.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int server_info_index = 0;
/// Clients read `g_minGameClients` only in the warm-up. At other times the stock server has this.
constexpr int idle_least_clients = 8;
/// Clients take the intermission to last this long.
constexpr Time assumed_intermission = 60s;

// Each of these structs is what one or a few configstrings are made from. They are gathered in every frame, and the
// texts are made only after a change.

struct ServerInfo {
  int game_type = 0;
  Time time_limit{};
  std::array<Time, 2> wave_periods{};
  int heavy_weapon_percent = 0;
  int players_awaited = 0;
  std::uint32_t forbidden_votes = 0;
  bool friendly_fire = false;
  bool antilag = false;
  bool balances_teams = false;
  std::array<int, 4> lives{};  ///< For both teams, the Axis and the Allies; then the penalty.

  bool operator==(const ServerInfo&) const = default;
};

struct MatchInfo {
  MatchPhase phase = MatchPhase::playing;
  int round = 0;
  float next_time_limit = 0;
  int campaign_map = 0;
  std::string campaign;

  bool operator==(const MatchInfo&) const = default;
};

struct RoundInfo {
  Time start{};
  std::optional<Time> countdown_ends;
  std::optional<Time> intermission_ends;
  bool ended = false;
  Team winner = Team::free;
  std::array<Time, 2> wave_offsets{};
  int toggles = 0;
  std::array<std::array<float, class_count>, 2> charge_factors{};

  bool operator==(const RoundInfo&) const = default;
};

struct Wins {
  int first_blood = 0;
  int axis = 0;
  int allies = 0;

  bool operator==(const Wins&) const = default;
};

struct VoteInfo {
  std::optional<Time> called_at;
  std::string text;
  int yes = 0;
  int no = 0;

  bool operator==(const VoteInfo&) const = default;
};

/// What the configstrings were last made from. It is not saved: a restored level makes the same texts again.
struct ShownMatch {
  static constexpr std::string_view part_name = "shown_match";

  std::optional<ServerInfo> server;
  std::optional<MatchInfo> match;
  std::optional<RoundInfo> round;
  std::optional<Wins> wins;
  std::optional<VoteInfo> vote;
  std::optional<ShownLimits> limits;
  std::optional<MoveSettings> movement;

  void declare(Fields& /*fields*/) {}
};

std::string minutes_text(float minutes) {
  return minutes == std::floor(minutes) ? fmt::format("{:.0f}", minutes) : fmt::format("{:f}", minutes);
}

std::string time_text(std::optional<Time> time) { return time ? std::to_string(time->count()) : ""; }

ServerInfo gather_server_info(const Level& level, bool balances_teams) {
  const MatchSettings& settings = match_settings(level);
  const MatchFormat& format = format_of(level);
  const bool lacks_campaign = format.number == stock_type::campaign && progress_of(level).campaign.empty();
  const bool waits = match_of(level).warm_up.phase == MatchPhase::warm_up;
  return {.game_type = lacks_campaign ? stock_type::objective : format.number,
          .time_limit = time_limit(level),
          .wave_periods = {wave_period(level, axis), wave_period(level, allies)},
          .heavy_weapon_percent = et_settings(level).heavy_weapon_percent,
          .players_awaited = waits ? players_awaited(level) : idle_least_clients,
          .forbidden_votes = forbidden_votes(level),
          .friendly_fire = et_settings(level).friendly_fire,
          .antilag = settings.antilag,
          .balances_teams = balances_teams,
          .lives = {settings.lives, settings.axis_lives, settings.allied_lives, settings.penalty_waves}};
}

void write_strings(Level& level, const ServerInfo& info) {
  outbox_of(level).set_configstring(
      server_info_index,
      fmt::format(R"(\g_gametype\{}\timelimit\{}\g_redlimbotime\{}\g_bluelimbotime\{}\g_heavyWeaponRestriction\{})"
                  R"(\g_minGameClients\{}\voteFlags\{}\g_friendlyFire\{:d}\g_antilag\{:d}\g_balancedteams\{:d})"
                  R"(\g_maxlives\{}\g_axismaxlives\{}\g_alliedmaxlives\{}\g_maxlivesRespawnPenalty\{})",
                  info.game_type, minutes_text(as_minutes(info.time_limit)), info.wave_periods[0].count(),
                  info.wave_periods[1].count(), info.heavy_weapon_percent, info.players_awaited, info.forbidden_votes,
                  info.friendly_fire, info.antilag, info.balances_teams, info.lives[0], info.lives[1], info.lives[2],
                  info.lives[3]));
}

void write_strings(Level& level, const MatchInfo& info) {
  constexpr std::array wire_states{2, 1, 0, 3};
  constexpr std::size_t longest_name = 64;
  std::string campaign = info.campaign.substr(0, longest_name);
  std::erase_if(campaign, [](unsigned char c) { return c < ' ' || c == '\\' || c == '"' || c == ';'; });
  outbox_of(level).set_configstring(
      configstring::match_info,
      fmt::format(R"({}{}\g_currentCampaignMap\{}\g_nextTimeLimit\{}\g_currentRound\{}\gamestate\{})",
                  campaign.empty() ? "" : R"(\g_currentCampaign\)", campaign, info.campaign_map,
                  minutes_text(info.next_time_limit), info.round,
                  wire_states.at(static_cast<std::size_t>(info.phase) % wire_states.size())));
}

int toggles_of(const Level& level, const ServerInfo& info) {
  const MatchSettings& settings = match_settings(level);
  const MatchState& match = match_of(level);
  const int warm_up_damage = std::clamp(settings.warm_up_damage, 0, 2);
  const bool is_locked = match.side(axis).locked && match.side(allies).locked;
  return (settings.mutes_spectators ? 1 : 0) | (info.friendly_fire ? 2 : 0) | warm_up_damage << 2 |
         (level.paused() ? 16 : 0) | (is_locked ? 32 : 0) | (info.antilag ? 128 : 0) | (info.balances_teams ? 256 : 0) |
         (match.hosted ? 512 : 0);
}

RoundInfo gather_round_info(const Level& level, int toggles) {
  const RoundState& round = round_of(level);
  const WarmUp& warm_up = match_of(level).warm_up;
  RoundInfo info{.start = round_start(level),
                 .ended = round.ended,
                 .winner = winner_of(round),
                 .wave_offsets = {wave_offset(level, axis), wave_offset(level, allies)},
                 .toggles = toggles,
                 .charge_factors = {round.side(axis).charge_factors, round.side(allies).charge_factors}};
  if (warm_up.phase == MatchPhase::countdown) info.countdown_ends = warm_up.countdown_ends;
  if (round.intermission) info.intermission_ends = intermission_end(level) - assumed_intermission;
  return info;
}

std::string charge_times_text(const Level& level) {
  std::string text;
  for (std::size_t i = 0; i < class_count; ++i) {
    const auto player_class = static_cast<PlayerClass>(i);
    text += fmt::format(R"(\x{0}\{1}\a{0}\{2})", i, full_charge(level, axis, player_class).count(),
                        full_charge(level, allies, player_class).count());
  }
  return text;
}

void write_strings(Level& level, const RoundInfo& info) {
  Outbox& outbox = outbox_of(level);
  outbox.set_configstring(configstring::start_time, time_text(info.start));
  outbox.set_configstring(configstring::countdown, time_text(info.countdown_ends));
  outbox.set_configstring(configstring::intermission_start, time_text(info.intermission_ends));
  outbox.set_configstring(configstring::intermission, info.ended ? "1" : "");
  outbox.set_configstring(configstring::winner, fmt::format(R"(\w\{})", static_cast<int>(info.winner) - 1));
  // The first two numbers say that the Axis' offset is in the third, times 11, and the Allies' in the fourth, times 3.
  outbox.set_configstring(
      configstring::reinforcements,
      fmt::format("8 0 {} {} 0 0 0 0 0 0", 11 * (info.wave_offsets[0] / 1s), 3 * (info.wave_offsets[1] / 1s)));
  outbox.set_configstring(configstring::server_toggles, std::to_string(info.toggles));
  outbox.set_configstring(configstring::charge_times, charge_times_text(level));
}

Wins gather_wins(const Level& level) {
  const MatchProgress& progress = progress_of(level);
  const bool is_shown = format_of(level).number == stock_type::last_man_standing;
  const std::optional<Team> first = round_of(level).first_blood;
  return {first ? static_cast<int>(*first) : is_shown ? -1 : 0, progress.axis_wins, progress.allied_wins};
}

void write_strings(Level& level, const Wins& wins) {
  outbox_of(level).set_configstring(configstring::first_blood, std::to_string(wins.first_blood));
  outbox_of(level).set_configstring(configstring::axis_wins, std::to_string(wins.axis));
  outbox_of(level).set_configstring(configstring::allied_wins, std::to_string(wins.allies));
}

VoteInfo gather_vote_info(const Level& level) {
  const std::optional<Vote>& vote = match_of(level).vote;
  if (!vote) return {};
  const VoteCount count = count_vote(level, *vote);
  return {vote->called_at, vote->proposal.text, count.yes, count.no};
}

void write_strings(Level& level, const VoteInfo& vote) {
  Outbox& outbox = outbox_of(level);
  // A time of 0 would say that there is no vote.
  outbox.set_configstring(configstring::vote_time, vote.called_at ? time_text(std::max(*vote.called_at, 1ms)) : "");
  if (!vote.called_at) return;
  outbox.set_configstring(configstring::vote_text, vote.text);
  outbox.set_configstring(configstring::vote_yes, std::to_string(vote.yes));
  outbox.set_configstring(configstring::vote_no, std::to_string(vote.no));
}

void write_strings(Level& level, const ShownLimits& limits) {
  std::string text;
  for (std::size_t i = 0; i < limits.classes.size(); ++i) text += fmt::format(R"(\c{}\{})", i, limits.classes.at(i));
  for (std::size_t i = 0; i < limits.weapons.size(); ++i) text += fmt::format(R"(\w{}\{})", i, limits.weapons.at(i));
  text += fmt::format(R"(\w5\{}\m\{})", limits.landmines, limits.players);
  outbox_of(level).set_configstring(configstring::team_limits, std::move(text));
}

void write_constant_strings(Level& level) {
  std::string levels;
  for (const char* skill : {"bs", "en", "md", "fo", "lw", "sd", "cv"})
    levels += fmt::format(R"(\{}\{})", skill, fmt::join(points_for_level, ","));
  Outbox& outbox = outbox_of(level);
  outbox.set_configstring(configstring::skill_levels, std::move(levels));
  outbox.set_configstring(configstring::filter_cameras, "0");
}

void write_strings(Level& level, const MoveSettings& movement) {
  outbox_of(level).set_configstring(configstring::mod_info,
                                    fmt::format(R"(\R\0\fp\{:d}\fpv\{}\pd\{})", movement.fixed_physics,
                                                movement.fixed_physics_fps, movement.prone_delay));
}

template <class Info>
void show_if_changed(Level& level, std::optional<Info>& last, const Info& present) {
  if (last != present) write_strings(level, last.emplace(present));
}

}  // namespace

void declare_shown_match(Registry& registry) { registry.add(part<ShownMatch>); }

void show_match(Level& level) {
  auto& last = level.add<ShownMatch>(world_entity);
  if (!last.server) write_constant_strings(level);
  const ShownLimits limits = shown_limits(level);
  const ServerInfo server = gather_server_info(level, limits.balances_teams);
  show_if_changed(level, last.limits, limits);
  show_if_changed(level, last.server, server);
  show_if_changed(level, last.movement, move_settings(level));
  show_if_changed(level, last.round, gather_round_info(level, toggles_of(level, server)));
  show_if_changed(level, last.vote, gather_vote_info(level));
  if (joined_clients(level) != 0) show_if_changed(level, last.wins, gather_wins(level));

  // As on the stock server, clients learn of the intermission a frame after they have the round's results.
  const RoundState& round = round_of(level);
  if (round.intermission && round.intermission_at == level.now()) return;
  const MatchProgress& progress = progress_of(level);
  show_if_changed(level, last.match,
                  MatchInfo{match_phase(level), progress.round, progress.next_time_limit, progress.campaign_map,
                            progress.campaign});
}

}  // namespace gentity::et
