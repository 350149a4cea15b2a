#include "games/arena/votes/votes.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "games/arena/match.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/votes/vote_kinds.hpp"
#include "games/arena/votes/vote_settings.hpp"
#include "gentity/arena/match.hpp"

namespace gentity::arena {
namespace {

constexpr Time delay_of_passed_vote = 3s;
/// Of `dmflags`: a vote that runs out of time can still pass.
constexpr int light_voting = 512;
/// Those whose votes are open at the same time: everyone, red and blue.
constexpr std::array voting_teams{Team::free, Team::red, Team::blue};

struct OpenVote {
  Vote vote;
  VoteCount count;  ///< As of the latest call, answer or leaving, so newcomers do not count until then.

  void declare(Fields& fields) {
    fields.state("vote", vote);
    fields.state("yes", count.yes);
    fields.state("no", count.no);
    fields.state("voters", count.voters);
  }
};

/// A part of the world entity, once a vote has been called.
struct Votes {
  static constexpr std::string_view part_name = "arena_votes";

  std::array<std::optional<OpenVote>, voting_teams.size()> open;  ///< By `Team`.
  std::optional<Proposal> passed;
  Time passed_at{};
  std::array<int, max_clients> calls{};
  std::array<int, max_clients> team_calls{};

  [[nodiscard]] std::optional<OpenVote>& of(Team team) { return open.at(static_cast<std::size_t>(team)); }

  void declare(Fields& fields) {
    fields.state("open", open, "The vote of all, red's and blue's.");
    fields.state("passed", passed, "What is about to be carried out.");
    fields.state("passed_at", passed_at);
    fields.state("calls", calls, "The votes that each client has called.");
    fields.state("team_calls", team_calls);
  }
};

/// The four configstrings of a vote. The two teams' are interleaved.
enum class VoteString : std::uint8_t { time, text, yes, no };

void show_vote_string(Level& level, Team team, VoteString which, std::string text) {
  constexpr int first_of_all = 8;
  constexpr int first_of_red = 12;
  const int offset = static_cast<int>(which);
  const int index =
      team == Team::free ? first_of_all + offset : first_of_red + 2 * offset + (team == Team::blue ? 1 : 0);
  outbox_of(level).set_configstring(index, std::move(text));
}

void count_answers(Level& level, Team team, OpenVote& open, Entity leaver = {}) {
  ClientSet voters = 0;
  for_each_player(level, [&](Entity player, const Client& client) {
    const bool has_say = team == Team::free ? client.team != Team::spectator : client.team == team;
    if (has_say && !client.is_bot() && player != leaver) voters |= client_bit(player);
  });
  open.count = open.vote.count(voters);
  show_vote_string(level, team, VoteString::yes, std::to_string(open.count.yes));
  show_vote_string(level, team, VoteString::no, std::to_string(open.count.no));
}

void mark_voter(Level& level, Entity player, bool has_voted) {
  std::uint32_t& flags = player_state_of(level, player).flags;
  flags = has_voted ? flags | entity_flag::voted : flags & ~entity_flag::voted;
}

void open_vote(Level& level, Entity caller, Team team, Proposal proposal) {
  OpenVote& open =
      level.add<Votes>(world_entity)
          .of(team)
          .emplace(
              OpenVote{{.proposal = std::move(proposal), .caller = caller, .team = team, .called_at = level.now()}});
  open.vote.cast(caller, true);
  show_vote_string(level, team, VoteString::time, std::to_string(client_time(level, level.now())));
  show_vote_string(level, team, VoteString::text, open.vote.proposal.text);
  count_answers(level, team, open);
  level.log("vote", caller, open.vote.proposal.text);
}

void carry_out_passed_vote(Level& level) {
  const std::optional<Proposal> proposal = std::exchange(level.get<Votes>(world_entity).passed, {});
  if (!proposal || (proposal->subject && client_of(level, proposal->subject) == nullptr)) return;
  try {
    if (const VoteKind* kind = find_vote_kind(proposal->kind)) kind->carry_out(level, *proposal);
  } catch (const CallError& error) {
    // Mods can use up the calls that the server takes in a frame.
    level.warn({}, "vote-lost", fmt::format("a passed vote is not carried out: {}", error.what()));
  }
}

/// Nothing while the vote is undecided.
std::optional<bool> vote_passes(const Level& level, Team team, const OpenVote& open) {
  const auto [yes, no, voters] = open.count;
  if (level.now() - open.vote.called_at >= Vote::length) {
    const bool is_light = team == Team::free && (arena_settings(level).dmflags & light_voting) != 0;
    return is_light && (yes > 2 * no || (yes > no && yes >= 2 && 10 * yes > 3 * voters));
  }
  if (yes > voters / 2) return true;
  return no >= voters / 2 ? std::optional(false) : std::nullopt;
}

Proposal close_vote(Level& level, Team team, std::string_view result) {
  Proposal proposal = std::exchange(level.get<Votes>(world_entity).of(team), {})->vote.proposal;
  show_vote_string(level, team, VoteString::time, "");
  print_to_all(level, fmt::format("{} {}.", team == Team::free ? "Vote" : "Team vote", result));
  level.log("vote_end", {}, fmt::format("{}: {}", result, proposal.text));
  return proposal;
}

void decide_vote(Level& level, Team team) {
  const std::optional<OpenVote>& open = level.get<Votes>(world_entity).of(team);
  if (!open) return;
  const Entity subject = open->vote.proposal.subject;
  const Client* const client = client_of(level, subject);
  const bool subject_is_gone =
      team == Team::free ? subject && client == nullptr : client == nullptr || client->team != team;
  const std::optional<bool> passes = subject_is_gone ? false : vote_passes(level, team, *open);
  if (!passes) return;
  Proposal proposal = close_vote(level, team, subject_is_gone ? "cancelled" : *passes ? "passed" : "failed");
  if (subject_is_gone) {
    for (const VoteString which : {VoteString::text, VoteString::yes, VoteString::no})
      show_vote_string(level, team, which, "");
  }
  if (!*passes) return;
  if (team != Team::free) return set_team_leader(level, subject);
  auto& votes = level.get<Votes>(world_entity);
  votes.passed = std::move(proposal);
  votes.passed_at = level.now();
}

std::string why_vote_cannot_be_called(Level& level, Entity caller, Team team) {
  const VoteSettings& settings = vote_settings(level);
  if (!settings.allowed) return "Voting is not allowed on this server.";
  if (level.get<Client>(caller).team == Team::spectator) return "Spectators cannot call a vote.";
  auto& votes = level.add<Votes>(world_entity);
  if (votes.of(team)) return "A vote is open already.";
  if ((team == Team::free ? votes.calls : votes.team_calls).at(caller.slot) >= settings.most_calls) {
    return fmt::format("You may call {} votes in a level.", settings.most_calls);
  }
  return "";
}

std::string vote_usage(const Level& level) {
  std::vector<std::string> forms;
  for (const VoteKind& kind : vote_kinds()) {
    if (!allows_vote(vote_settings(level).names, kind.name)) continue;
    forms.push_back(fmt::format("{}{}{}", kind.name, kind.argument.empty() ? "" : " ", kind.argument));
  }
  return forms.empty() ? "This server allows no kind of vote."
                       : "The votes that can be called are: " + joined(forms, ", ");
}

/// The first word, and the rest. A name with spaces may come with or without quotes.
std::pair<std::string, std::string> vote_words(std::string_view text) {
  const std::vector<std::string> words = command_words(text);
  if (words.empty()) return {};
  return {words[0], joined(std::span(words).subspan(1))};
}

/// Null, once the player has been told why, unless they can answer it.
OpenVote* vote_to_answer(Level& level, Entity player, Team team) {
  auto* const votes = level.find<Votes>(world_entity);
  if (level.get<Client>(player).team == Team::spectator) {
    print_to(level, player, "Spectators cannot vote.");
  } else if (votes == nullptr || !votes->of(team)) {
    print_to(level, player, "There is no vote.");
  } else {
    return &*votes->of(team);
  }
  return nullptr;
}

}  // namespace

void declare_votes(Registry& registry) {
  registry.add_settings(part<VoteSettings>);
  registry.add(part<Votes>);
}

void call_vote(Level& level, Entity player, std::string_view rest) {
  if (const std::string why = why_vote_cannot_be_called(level, player, Team::free); !why.empty()) {
    return print_to(level, player, why);
  }
  const auto [name, argument] = vote_words(rest);
  const VoteKind* const kind = find_vote_kind(name);
  if (kind == nullptr || !allows_vote(vote_settings(level).names, kind->name)) {
    return print_to(level, player, vote_usage(level));
  }
  Proposal proposal{.kind = std::string(kind->name)};
  if (const std::string why = kind->propose(level, argument, proposal); !why.empty())
    return print_to(level, player, why);

  carry_out_passed_vote(level);
  ++level.get<Votes>(world_entity).calls.at(player.slot);
  print_to_all(level, fmt::format("{}^7 called a vote: {}", level.get<Client>(player).name, proposal.text));
  for_each_player(level, [&](Entity each, const Client& /*client*/) { mark_voter(level, each, each == player); });
  open_vote(level, player, Team::free, std::move(proposal));
}

void answer_vote(Level& level, Entity player, std::string_view rest) {
  OpenVote* const open = vote_to_answer(level, player, Team::free);
  if (open == nullptr) return;
  open->vote.cast(player, means_yes(rest));
  mark_voter(level, player, true);
  count_answers(level, Team::free, *open);
  print_to(level, player, "Vote cast.");
}

void call_team_vote(Level& level, Entity player, std::string_view rest) {
  if (!is_team_game(level)) return print_to(level, player, "This game type has no teams.");
  const Team team = level.get<Client>(player).team;
  if (const std::string why = why_vote_cannot_be_called(level, player, team); !why.empty()) {
    return print_to(level, player, why);
  }
  const auto [name, who] = vote_words(rest);
  if (!equal_ignoring_case(name, "leader")) return print_to(level, player, "usage: callteamvote leader [PLAYER]");
  Entity leader = who.empty() ? player : player_numbered(level, who);
  if (!leader) leader = player_named(level, who);
  if (!leader || level.get<Client>(leader).team != team)
    return print_to(level, player, "Your team has no such player.");

  ++level.get<Votes>(world_entity).team_calls.at(player.slot);
  const std::string news = fmt::format("{}^7 called a team vote: should {}^7 lead?", level.get<Client>(player).name,
                                       level.get<Client>(leader).name);
  for_each_player(level, [&](Entity mate, const Client& client) {
    if (client.team == team) print_to(level, mate, news);
  });
  open_vote(level, player, team, {.kind = "leader", .subject = leader, .text = fmt::format("leader {}", leader.slot)});
}

void answer_team_vote(Level& level, Entity player, std::string_view rest) {
  if (!is_team_game(level)) return print_to(level, player, "This game type has no teams.");
  const Team team = level.get<Client>(player).team;
  OpenVote* const open = vote_to_answer(level, player, team);
  if (open == nullptr) return;
  if (open->vote.has_voted(player)) return print_to(level, player, "You have voted already.");
  open->vote.cast(player, means_yes(rest));
  count_answers(level, team, *open);
  print_to(level, player, "Team vote cast.");
}

void forget_voter(Level& level, Entity player) {
  auto* const votes = level.find<Votes>(world_entity);
  if (votes == nullptr) return;
  votes->calls.at(player.slot) = votes->team_calls.at(player.slot) = 0;
  for (const Team team : voting_teams) {
    if (!votes->of(team)) continue;
    votes->of(team)->vote.forget(player);
    count_answers(level, team, *votes->of(team), player);
  }
}

void forget_votes(Level& level) {
  auto* const votes = level.find<Votes>(world_entity);
  if (votes == nullptr) return;
  *votes = {};
  for (const Team team : voting_teams) show_vote_string(level, team, VoteString::time, "");
}

void advance_votes(Level& level) {
  const auto* const votes = level.find<Votes>(world_entity);
  if (votes == nullptr) return;
  if (votes->passed && level.now() - votes->passed_at > delay_of_passed_vote) carry_out_passed_vote(level);
  for (const Team team : voting_teams) decide_vote(level, team);
}

}  // namespace gentity::arena
