#include "games/et/match/votes.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/log.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/proposals.hpp"
#include "games/et/match/referee.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "gentity/player.hpp"

namespace gentity::et {
namespace {

/// A vote is not decided before everyone has seen it.
constexpr Time shortest_vote = 1s;

struct VoteSettings {
  static constexpr std::string_view part_name = "vote_settings";

  int limit = 5;
  int percent = 50;
  std::string configs;
  std::array<bool, vote_switches.size()> allowed = usual_switches();

  static constexpr std::array<bool, vote_switches.size()> usual_switches() {
    std::array<bool, vote_switches.size()> all{};
    all.fill(true);
    all[vote_switch("referee")] = all[vote_switch("timelimit")] = false;
    return all;
  }

  void declare(Fields& fields) {
    fields.key("vote_limit", limit, "The votes that each player may call between two restarts; 0 for no limit.");
    fields.setting("vote_percent", percent, "A vote passes when more than this share says yes.", {0, 1, 99});
    fields.key("vote_configs", configs, "The names, between spaces, that `callvote config` may load.");
    for (std::size_t i = 0; i < allowed.size(); ++i)
      fields.key(vote_switches.at(i), allowed.at(i), "With 0, only a referee can do this.");
  }
};

const VoteSettings& vote_settings(const Level& level) { return level.get<VoteSettings>(world_entity); }

bool is_open_to_players(const Level& level, const ProposalKind& kind) {
  return (kind.flags & ProposalKind::referee_only) == 0 &&
         (!kind.allowed_by || vote_settings(level).allowed.at(*kind.allowed_by));
}

ClientSet voters_on(const Level& level, const Vote& vote) {
  ClientSet voters = 0;
  for (const Entity player : humans_on(level, vote.team)) voters |= client_bit(player);
  return voters;
}

/// A vote passes with more yes than this.
int threshold(const Level& level, const VoteCount& count) {
  return std::clamp(vote_settings(level).percent, 1, 99) * count.voters / 100;
}

void close_vote(Level& level, bool passes, std::string_view result) {
  const std::optional<Vote> vote = std::exchange(match_of(level).vote, {});
  if (!vote) return;
  const Proposal& proposal = vote->proposal;
  const VoteCount count = count_vote(level, *vote);
  popup_line(
      level, all_clients,
      fmt::format("{}Vote {} ^7({} yes, {} no): {}", passes ? "^2" : "^1", result, count.yes, count.no, proposal.text));
  log_line(level, fmt::format("Vote {}: (Y:{}-N:{}) {} (Required:{}, Voting Clients:{})", passes ? "Passed" : "Failed",
                              count.yes, count.no, proposal.text, threshold(level, count), count.voters));
  level.log("vote_end", {}, fmt::format("{}: {}", result, proposal.text));
  const ProposalKind* kind = find_proposal_kind(proposal.kind);
  if (passes && kind != nullptr && (!proposal.subject || is_player(level, proposal.subject)))
    kind->carry_out(level, proposal);
}

std::string why_cannot_call(const Level& level, Entity caller) {
  const MatchState& match = match_of(level);
  const int limit = vote_settings(level).limit;
  if (team_of(level, caller) == Team::spectator) return "Spectators cannot call a vote.";
  if (is_muted(level, caller)) return "You cannot call a vote while you are muted.";
  if (match.vote) return "A vote is open already.";
  if (round_of(level).ended || match.restart || match.leaving_since) return "The round is over.";
  if (level.paused()) return "The match is paused.";
  if (limit > 0 && participant_of(level, caller).votes_called >= limit)
    return fmt::format("You have called your {} votes.", limit);
  return {};
}

void list_votes(Level& level, Entity reader) {
  std::vector<std::string_view> names;
  for (const ProposalKind& kind : proposal_kinds()) {
    if (is_open_to_players(level, kind)) names.push_back(kind.name);
  }
  print_to(level, reader, "usage: callvote KIND [ARGUMENT]. The kinds are: " + joined(names, ", "));
}

void open_vote(Level& level, Entity caller, const ProposalKind& kind, Proposal proposal) {
  const bool is_for_team = (kind.flags & ProposalKind::own_team_votes) != 0;
  Vote& vote = match_of(level).vote.emplace(Vote{.proposal = std::move(proposal),
                                                 .caller = caller,
                                                 .team = is_for_team ? team_of(level, caller) : Team::free,
                                                 .called_at = level.now()});
  vote.cast(caller, true);
  ++participant_of(level, caller).votes_called;
  const std::string& text = vote.proposal.text;
  level.log("vote", caller, text);
  log_deed(level, "callvote", caller, text);
  print_to(level, all_clients, fmt::format("{}^7 has called a vote: {}", player_name(level, caller), text));
  if (const Entity sound = level.temp_entity({}, Event::global_sound, built_in_sound::vote))
    level.shared(sound).server_flags |= server_flag::broadcast;
}

void call_vote(Level& level, Entity caller, const CommandArguments& arguments) {
  const ProposalKind* kind = find_proposal_kind(arguments.word(0));
  if (kind == nullptr || (kind->flags & ProposalKind::referee_only) != 0) return list_votes(level, caller);
  // The client's menus send a referee's orders as votes too. A poll is a question, whoever asks it.
  if (is_referee(level, caller) && kind->name != "poll")
    return give_order(level, caller, *kind, arguments.words_from(1));

  Proposal proposal;
  std::string refusal = why_cannot_call(level, caller);
  if (refusal.empty() && !is_open_to_players(level, *kind))
    refusal = fmt::format("This server does not allow a vote on {}.", kind->name);
  if (refusal.empty()) refusal = make_proposal(level, *kind, {caller, arguments.words_from(1)}, proposal);
  if (!refusal.empty()) return print_to(level, caller, refusal);
  open_vote(level, caller, *kind, std::move(proposal));
}

}  // namespace

void declare_votes(Registry& registry) {
  registry.add_settings(part<VoteSettings>);
  add_player_command(registry, "callvote", call_vote);
}

void answer_vote(Level& level, Entity player, std::string_view answer) {
  std::optional<Vote>& vote = match_of(level).vote;
  if (!vote) return print_to(level, player, "There is no vote.");
  if (answer.empty()) return print_to(level, player, "usage: vote yes|no");
  if (player == vote->caller && !means_yes(answer)) return cancel_vote(level);
  if ((voters_on(level, *vote) & client_bit(player)) == 0)
    return print_to(level, player, "You have no say in this vote.");
  if (vote->has_voted(player)) return print_to(level, player, "You have voted already.");
  vote->cast(player, means_yes(answer));
  print_to(level, player, "Your vote has been counted.");
}

void advance_vote(Level& level) {
  const std::optional<Vote>& vote = match_of(level).vote;
  if (!vote) return;
  if (vote->proposal.subject && !level.alive(vote->proposal.subject)) return cancel_vote(level);
  const Time age = level.now() - vote->called_at;
  if (age < shortest_vote) return;
  const VoteCount count = count_vote(level, *vote);
  const int needed = threshold(level, count);
  if (count.yes > needed) return pass_vote(level);
  if (count.no >= std::max(needed, 2) || age >= Vote::length) close_vote(level, false, "failed");
}

void pass_vote(Level& level) { close_vote(level, true, "passed"); }

void cancel_vote(Level& level) { close_vote(level, false, "cancelled"); }

VoteCount count_vote(const Level& level, const Vote& vote) { return vote.count(voters_on(level, vote)); }

std::uint32_t forbidden_votes(const Level& level) {
  const auto& allowed = vote_settings(level).allowed;
  std::uint32_t flags = 0;
  for (std::size_t i = 0; i < allowed.size(); ++i) flags |= allowed[i] ? 0 : std::uint32_t{1} << i;
  return flags;
}

std::vector<std::string> votable_configs(const Level& level) {
  const std::string text = lowercase(vote_settings(level).configs);
  const CommandArguments words(text);
  std::vector<std::string> names(words.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = words.word(i);
  return names;
}

}  // namespace gentity::et
