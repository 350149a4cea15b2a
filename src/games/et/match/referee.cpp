#include "games/et/match/referee.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/log.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/pause.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/shown_match.hpp"
#include "gentity/et/team.hpp"
#include "gentity/server.hpp"

namespace gentity::et {
namespace {

struct ConsoleOrder {
  std::string_view verb;
  std::string_view kind;
};

/// The stock server's console has these besides `ref`.
constexpr auto console_orders = std::to_array<ConsoleOrder>({{"start_match", "startmatch"},
                                                             {"reset_match", "matchreset"},
                                                             {"swap_teams", "swapteams"},
                                                             {"shuffle_teams", "shuffleteams"},
                                                             {"shuffle_teams_norestart", "shuffleteams_norestart"},
                                                             {"makereferee", "referee"},
                                                             {"removereferee", "unreferee"},
                                                             {"mute", "mute"},
                                                             {"unmute", "unmute"},
                                                             {"pause", "pause"},
                                                             {"unpause", "unpause"},
                                                             {"passvote", "passvote"},
                                                             {"cancelvote", "cancelvote"}});

void reply_to_referee(Level& level, Entity referee, std::string_view text) {
  referee ? print_to(level, referee, text) : reply_to_console(level, text);
}

void run_order(Level& level, Entity referee, const CommandArguments& arguments) {
  if (const ProposalKind* kind = find_proposal_kind(arguments.word(0)))
    return give_order(level, referee, *kind, arguments.words_from(1));
  std::vector<std::string_view> names(proposal_kinds().size());
  std::ranges::transform(proposal_kinds(), names.begin(), &ProposalKind::name);
  reply_to_referee(level, referee, "usage: ref ORDER [ARGUMENT]. The orders are: " + joined(names, ", "));
}

void run_referee_command(Level& level, Entity player, const CommandArguments& arguments) {
  if (!is_referee(level, player)) return print_to(level, player, "You are not a referee.");
  run_order(level, player, arguments);
}

template <bool locked>
void lock_own_team(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  const std::optional<Team> team = team_commanded_by(level, player);
  if (team == Team::free) return give_order(level, player, *find_proposal_kind(locked ? "lock" : "unlock"), {});
  if (!team || std::exchange(match_of(level).side(*team).locked, locked) == locked) return;
  center_print(level, all_clients,
               fmt::format("The {} team is {}", team == axis ? "Axis" : "Allied", locked ? "locked" : "open"));
}

}  // namespace

void declare_referee_commands(Registry& registry) {
  add_player_command(registry, "ref", run_referee_command);
  add_player_command(registry, "lock", lock_own_team<true>);
  add_player_command(registry, "unlock", lock_own_team<false>);
}

void give_order(Level& level, Entity referee, const ProposalKind& kind, std::string argument) {
  Proposal proposal;
  const std::string refusal = make_proposal(level, kind, {referee, std::move(argument)}, proposal);
  if (!refusal.empty()) return reply_to_referee(level, referee, refusal);
  level.log("order", referee, proposal.text);
  log_line(level, fmt::format("Referee: {} {}", referee ? std::to_string(referee.slot) : "console", proposal.text));
  popup_line(level, all_clients, "^3Referee:^7 " + proposal.text);
  kind.carry_out(level, proposal);
  // While the match is paused, no frame does this.
  show_match(level);
}

bool run_match_console_command(Level& level, std::string_view verb, std::string_view rest) {
  const CommandArguments arguments(rest);
  const auto* order = std::ranges::find(console_orders, verb, &ConsoleOrder::verb);
  if (verb == pause_tick_command) {
    count_pause_second(level);
  } else if (verb == "ref") {
    run_order(level, {}, arguments);
  } else if (order != console_orders.end()) {
    give_order(level, {}, *find_proposal_kind(order->kind), arguments.words_from(0));
  } else {
    return false;
  }
  return true;
}

std::optional<Team> team_commanded_by(Level& level, Entity player) {
  if (is_referee(level, player)) return Team::free;
  const Team team = team_of(level, player);
  if (team != Team::spectator && !match_settings(level).forbids_team_commands) return team;
  print_to(level, player,
           team == Team::spectator ? "Join a team first." : "On this server only a referee may do that.");
  return std::nullopt;
}

}  // namespace gentity::et
