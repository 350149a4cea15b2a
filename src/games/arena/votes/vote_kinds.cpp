#include "games/arena/votes/vote_kinds.hpp"

#include <fmt/core.h>

#include <charconv>

#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/server_link.hpp"
#include "engine/level/settings.hpp"
#include "games/arena/match.hpp"
#include "games/arena/user_info.hpp"
#include "games/arena/votes/vote_settings.hpp"
#include "games/arena/votes/votes.hpp"
#include "gentity/server.hpp"

namespace gentity::arena {
namespace {

/// Digits alone, for a number that a setting can hold.
std::optional<int> voted_number(std::string_view word) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  const bool is_whole = error == std::errc() && end == word.data() + word.size() && !word.starts_with('-');
  return is_whole && number <= SettingRules().high ? std::optional(number) : std::nullopt;
}

/// A server has to hear of it, or its next level would have the old value.
void set_by_vote(Level& level, const Proposal& proposal) {
  const std::string value = std::to_string(proposal.number);
  is_hosted(level) ? run_server_command(level, "set", {proposal.kind, value})
                   : change_setting(level, proposal.kind, value);
}

/// As the console's command, with its countdown.
void restart_by_vote(Level& level, const Proposal& /*proposal*/) {
  if (is_hosted(level)) return run_server_command(level, "map_restart");
  match_rules_of(level).console_command(level, "map_restart", "");
}

std::string propose_restart(Level& /*level*/, std::string_view /*argument*/, Proposal& proposal) {
  proposal.text = "Restart the map?";
  return "";
}

std::string propose_next_map(Level& level, std::string_view /*argument*/, Proposal& proposal) {
  proposal.text = "Go on to the next map?";
  return server_list(level, has_next_map_list).empty() ? "There is no next map." : "";
}

std::string propose_map(Level& level, std::string_view argument, Proposal& proposal) {
  const std::vector<std::string> maps = installed_maps(level);
  const auto found = std::ranges::find(maps, lowercase(argument));
  if (found == maps.end()) return "That map is not installed, or cannot be voted for.";
  proposal.name = *found;
  proposal.text = fmt::format("Change the map to {}?", *found);
  return "";
}

std::string propose_game_type(Level& level, std::string_view argument, Proposal& proposal) {
  const std::optional<int> number = voted_number(argument);
  const GameType* const type = number ? find_game_type(game_types(level), *number) : nullptr;
  if (type == nullptr) return "There is no such game type.";
  if (*number == match_of(level).type) return "That game type is being played.";
  if (!allows_vote(vote_settings(level).game_types, std::to_string(*number)))
    return "That game type cannot be voted for.";
  if (!is_hosted(level)) return "Only a server can change the game type.";
  proposal.number = *number;
  proposal.text = fmt::format("Change the game type to {}?", type->name);
  return "";
}

void change_game_type_by_vote(Level& level, const Proposal& proposal) {
  set_by_vote(level, proposal);
  restart_by_vote(level, proposal);
}

template <Entity (*find)(Level&, std::string_view)>
std::string propose_kick(Level& level, std::string_view argument, Proposal& proposal) {
  proposal.subject = find(level, argument);
  if (!proposal.subject) return "There is no such player, or there are several.";
  proposal.text = fmt::format("Kick {}^7?", level.get<Client>(proposal.subject).name);
  return "";
}

void kick_by_vote(Level& level, const Proposal& proposal) {
  const int minutes = vote_settings(level).ban_minutes;
  if (minutes <= 0) return kick(level, proposal.subject, "by a vote");
  kick_and_ban(level, proposal.subject, "by a vote", std::chrono::minutes(minutes));
}

std::string propose_warm_up(Level& /*level*/, std::string_view argument, Proposal& proposal) {
  const std::optional<int> number = voted_number(argument);
  if (!number) return "usage: callvote g_doWarmup 0|1";
  proposal.number = std::min(*number, 1);
  proposal.text = *number != 0 ? "Turn the warm-up on?" : "Turn the warm-up off?";
  return "";
}

/// No limit, which is 0, is allowed exactly when there is no greatest.
template <int VoteSettings::* least, int VoteSettings::* greatest>
std::string propose_limit(Level& level, std::string_view argument, Proposal& proposal) {
  const int low = vote_settings(level).*least;
  const int high = vote_settings(level).*greatest;
  const std::optional<int> number = voted_number(argument);
  if (!number || (*number == 0 ? high != 0 : *number < low || (high != 0 && *number > high))) {
    return high != 0 ? fmt::format("The {} must be from {} to {}.", proposal.kind, std::max(low, 1), high)
                     : fmt::format("The {} must be at least {}, or 0 for none.", proposal.kind, std::max(low, 1));
  }
  proposal.number = *number;
  proposal.text = *number == 0 ? fmt::format("Remove the {}?", proposal.kind)
                               : fmt::format("Change the {} to {}?", proposal.kind, *number);
  return "";
}

std::string propose_custom(Level& level, std::string_view argument, Proposal& proposal) {
  constexpr std::size_t longest_listing = 800;
  const std::vector<std::string> votes = server_list(level, custom_votes_list);
  std::string names;
  for (std::size_t i = 0; i + 1 < votes.size(); i += 2) {
    if (names.size() < longest_listing) names.append(" ").append(votes[i]);
    if (!equal_ignoring_case(votes[i], argument)) continue;
    proposal.name = votes[i];
    std::ranges::copy_if(votes[i + 1], std::back_inserter(proposal.text), fits_in_name);
    return "";
  }
  return names.empty() ? "This server has no custom votes." : "The custom votes are:" + names;
}

std::string propose_shuffle(Level& level, std::string_view /*argument*/, Proposal& proposal) {
  proposal.text = "Shuffle the teams?";
  return is_team_game(level) ? "" : "This game type has no teams.";
}

constexpr auto all_vote_kinds = std::to_array<VoteKind>({
    {"map_restart", "", 1, propose_restart, restart_by_vote},
    {"nextmap", "", 2, propose_next_map, [](Level& level, const Proposal& /*proposal*/) { next_map(level); }},
    {"map", "MAP", 4, propose_map, [](Level& level, const Proposal& proposal) { change_map(level, proposal.name); }},
    {"g_gametype", "N", 8, propose_game_type, change_game_type_by_vote},
    {"kick", "NAME", 0, propose_kick<player_named>, kick_by_vote},
    {"clientkick", "N", 16, propose_kick<player_numbered>, kick_by_vote},
    {"g_doWarmup", "0|1", 32, propose_warm_up, set_by_vote},
    {"timelimit", "N", 64, propose_limit<&VoteSettings::min_time_limit, &VoteSettings::max_time_limit>, set_by_vote},
    {"fraglimit", "N", 128, propose_limit<&VoteSettings::min_frag_limit, &VoteSettings::max_frag_limit>, set_by_vote},
    {"custom", "NAME", 256, propose_custom,
     [](Level& level, const Proposal& proposal) { run_server_command(level, custom_vote_command, {proposal.name}); }},
    {"shuffle", "", 512, propose_shuffle,
     [](Level& level, const Proposal& /*proposal*/) { match_rules_of(level).console_command(level, "shuffle", ""); }},
});

}  // namespace

std::span<const VoteKind> vote_kinds() { return all_vote_kinds; }

const VoteKind* find_vote_kind(std::string_view name) {
  const auto* const found =
      std::ranges::find_if(all_vote_kinds, [&](const VoteKind& kind) { return equal_ignoring_case(kind.name, name); });
  return found != all_vote_kinds.end() ? found : nullptr;
}

bool allows_vote(std::string_view list, std::string_view word) {
  return list == "*" ||
         fmt::format("/{}/", lowercase(list)).find(fmt::format("/{}/", lowercase(word))) != std::string::npos;
}

int vote_flags(std::string_view vote_names) {
  int flags = 0;
  for (const VoteKind& kind : all_vote_kinds) flags |= allows_vote(vote_names, kind.name) ? kind.menu_flag : 0;
  return flags;
}

Entity player_numbered(Level& level, std::string_view word) {
  const std::optional<int> number = voted_number(word);
  return number && *number < max_clients ? level.player(*number) : Entity();
}

Entity player_named(Level& level, std::string_view name) {
  std::vector<Entity> same;
  std::vector<Entity> alike;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.name == name) same.push_back(player);
    if (plain_name(client.name) == plain_name(name)) alike.push_back(player);
  });
  if (same.size() == 1) return same.front();
  return alike.size() == 1 ? alike.front() : Entity();
}

}  // namespace gentity::arena
