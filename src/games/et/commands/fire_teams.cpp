#include "games/et/commands/fire_teams.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/commands/command_settings.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_status.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int fire_team_command_burst = 10;
constexpr std::string_view free_fire_team = R"(\id\-1)";

/// What a question's command says with a number below 0.
enum class Progress : std::int8_t { sent = -1, refused = -2, accepted = -3, answered = -4 };

void report_progress(Level& level, Entity reader, std::string_view verb, Progress progress) {
  send_command(level, reader, fmt::format("{} {}", verb, static_cast<int>(progress)));
}

bool is_asked_unprompted(const Level& level, Entity player) {
  return command_settings(level).auto_fire_teams && is_remote(level, player);
}

void tell_members(Level& level, const FireTeam& group, std::string_view text) {
  for (const Entity member : group.members) popup_line(level, member, text);
}

int place_of(const Level& level, const FireTeam& group) {
  return static_cast<int>(&group - level.get<FireTeams>(world_entity).places.data());
}

bool is_name_taken(const Level& level, Team team, int name) {
  return std::ranges::any_of(level.get<FireTeams>(world_entity).places,
                             [&](const FireTeam& group) { return group.team == team && group.name == name; });
}

void publish_fire_team(Level& level, const FireTeam& group) {
  std::uint64_t mask = 0;
  for (const Entity member : group.members) mask |= std::uint64_t{1} << (member.slot % max_clients);
  outbox_of(level).set_configstring(configstring::fire_teams[place_of(level, group)],
                                    group.members.empty()
                                        ? std::string(free_fire_team)
                                        : fmt::format(R"(\id\{}\l\{}\p\{}\c\{:016x})", group.name,
                                                      group.members.front().slot, group.is_private ? 1 : 0, mask));
}

void dissolve(Level& level, FireTeam& group) {
  if (level.alive(group.status)) level.free(group.status);
  group = {};
  publish_fire_team(level, group);
}

void remove_member(Level& level, FireTeam& group, Entity member, std::string_view how) {
  const bool was_leader = group.members.front() == member;
  std::erase(group.members, member);
  if (group.members.empty()) return dissolve(level, group);
  if (was_leader) popup_line(level, group.members.front(), "You are now the leader of your fireteam");
  tell_members(level, group, fmt::format("{} ^7{} the fireteam", player_name(level, member), how));
  publish_fire_team(level, group);
}

/// Why the player cannot join; empty if they can.
std::string_view obstacle_to_joining(Level& level, const FireTeam& group, Entity player) {
  if (team_of(level, player) != group.team) return "A fireteam is for players of one team";
  if (fire_team_of(level, player) != nullptr) return "A player can be in only one fireteam";
  return group.members.size() >= fire_team_size ? "The fireteam is full" : "";
}

/// Tells `asker` why not.
bool may_join(Level& level, const FireTeam& group, Entity player, Entity asker) {
  const std::string_view obstacle = obstacle_to_joining(level, group, player);
  if (!obstacle.empty()) popup_line(level, asker, obstacle);
  return obstacle.empty();
}

bool add_member(Level& level, FireTeam& group, Entity player, Entity asker) {
  if (!may_join(level, group, player, asker)) return false;
  group.members.push_back(player);
  publish_fire_team(level, group);
  return true;
}

/// Null, with a word to the player, unless they are in a fire team.
FireTeam* own_fire_team(Level& level, Entity player) {
  FireTeam* group = fire_team_of(level, player);
  if (group == nullptr) popup_line(level, player, "You are not in a fireteam");
  return group;
}

FireTeam* fire_team_led_by(Level& level, Entity player) {
  FireTeam* group = own_fire_team(level, player);
  if (group == nullptr || group->members.front() == player) return group;
  popup_line(level, player, "You are not the leader of your fireteam");
  return nullptr;
}

FireTeam* open_fire_team_for(Level& level, Entity player) {
  auto* all = level.find<FireTeams>(world_entity);
  if (all == nullptr) return nullptr;
  const auto found = std::ranges::find_if(all->places, [&](const FireTeam& group) {
    return !group.members.empty() && !group.is_private && obstacle_to_joining(level, group, player).empty();
  });
  return found != all->places.end() ? &*found : nullptr;
}

void create_fire_team(Level& level, Entity player) {
  const Team team = team_of(level, player);
  if (team == Team::spectator) return popup_line(level, player, "Join a team first");
  if (fire_team_of(level, player) != nullptr) return popup_line(level, player, "You are in a fireteam already");
  auto& places = level.add<FireTeams>(world_entity).places;
  int name = 0;
  while (is_name_taken(level, team, name)) ++name;
  const auto place = std::ranges::find_if(places, [](const FireTeam& group) { return group.members.empty(); });
  if (name >= fire_teams_per_team || place == places.end()) {
    return popup_line(level, player, "Your team has all the fireteams that it can have");
  }
  *place = {.members = {player}, .team = team, .name = name};
  publish_fire_team(level, *place);
  if (is_asked_unprompted(level, player)) ask(level, player, {.kind = Question::make_private}, "aft -1");
}

void set_privacy(Level& level, FireTeam& group, bool is_private) {
  group.is_private = is_private;
  publish_fire_team(level, group);
}

void apply_to_join(Level& level, Entity player, int number) {
  const auto* all = level.find<FireTeams>(world_entity);
  if (all == nullptr || number < 1 || number > std::ssize(all->places) || all->places.at(number - 1).members.empty()) {
    return popup_line(level, player, "There is no such fireteam");
  }
  const FireTeam& group = all->places.at(number - 1);
  if (!may_join(level, group, player, player)) return;
  if (group.is_private) return popup_line(level, player, "That fireteam is private");
  report_progress(level, player, "application", Progress::sent);
  ask(level, group.members.front(), {.kind = Question::application, .subject = player},
      fmt::format("application {}", player.slot));
}

void invite(Level& level, Entity leader, Entity candidate) {
  const FireTeam* group = fire_team_led_by(level, leader);
  if (group == nullptr || !may_join(level, *group, candidate, leader)) return;
  report_progress(level, leader, "invitation", Progress::sent);
  ask(level, candidate, {.kind = Question::invitation, .subject = leader}, fmt::format("invitation {}", leader.slot));
}

void propose(Level& level, Entity proposer, Entity candidate) {
  const FireTeam* group = own_fire_team(level, proposer);
  if (group == nullptr) return;
  if (group->members.front() == proposer) return invite(level, proposer, candidate);
  if (!may_join(level, *group, candidate, proposer)) return;
  report_progress(level, proposer, "proposition", Progress::sent);
  ask(level, group->members.front(), {.kind = Question::proposition, .subject = candidate, .proposer = proposer},
      fmt::format("proposition {} {}", candidate.slot, proposer.slot));
}

/// `kick`, `warn` and `admin`.
void act_on_member(Level& level, Entity leader, std::string_view action, Entity member) {
  FireTeam* group = fire_team_led_by(level, leader);
  if (group == nullptr) return;
  const auto place = std::ranges::find(group->members, member);
  if (place == group->members.end() || member == leader) {
    return popup_line(level, leader, "Choose another member of your fireteam");
  }
  if (action == "warn") return popup_line(level, member, "You have been warned by your fireteam's leader");
  if (action == "kick") {
    popup_line(level, member, "You have been kicked from the fireteam");
    return remove_member(level, *group, member, "was kicked from");
  }
  std::rotate(group->members.begin(), place, place + 1);
  popup_line(level, member, "You are now the leader of your fireteam");
  publish_fire_team(level, *group);
}

/// The client counts players from 1 here. A person may type a name.
void act_on_player(Level& level, Entity player, std::string_view action, const CommandArguments& arguments) {
  const std::optional<int> number = arguments.number(1);
  const Entity other =
      number ? level.player(std::max(*number, 0) - 1) : player_named(level, player, arguments.words_from(1));
  if (!other) return popup_line(level, player, "There is no such player");
  if (action == "invite") return invite(level, player, other);
  if (action == "propose") return propose(level, player, other);
  act_on_member(level, player, action, other);
}

void fire_team_command(Level& level, Entity player, const CommandArguments& arguments) {
  // Most of these send commands to other clients, whose queues one client must not be able to fill.
  if (is_remote(level, player) &&
      !status_of(level, player).fire_team_commands.take(level.now(), fire_team_command_burst, 1s)) {
    return popup_line(level, player, "Too many fireteam commands: wait a second");
  }
  const std::string action = lowercase(arguments.word(0));
  if (action == "create") {
    create_fire_team(level, player);
  } else if (action == "leave") {
    if (own_fire_team(level, player) != nullptr) leave_fire_team(level, player);
  } else if (action == "disband") {
    FireTeam* group = fire_team_led_by(level, player);
    if (group == nullptr) return;
    tell_members(level, *group, "Your fireteam has been disbanded");
    dissolve(level, *group);
  } else if (action == "privacy") {
    FireTeam* group = fire_team_led_by(level, player);
    if (group == nullptr) return;
    set_privacy(level, *group, !group->is_private);
    popup_line(level, player, group->is_private ? "Your fireteam is now private" : "Your fireteam is now public");
  } else if (action == "apply") {
    apply_to_join(level, player, arguments.number(1).value_or(0));
  } else if (action == "invite" || action == "propose" || action == "kick" || action == "warn" || action == "admin") {
    act_on_player(level, player, action, arguments);
  } else {
    print_to(level, player,
             "usage: fireteam create|leave|disband|privacy, fireteam apply NUMBER, or fireteam "
             "invite|propose|kick|warn|admin PLAYER");
  }
}

/// Whether the leader still leads, and the newcomer has been added.
bool admit(Level& level, Entity leader, Entity newcomer, Entity answerer) {
  FireTeam* group = fire_team_of(level, leader);
  return group != nullptr && group->members.front() == leader && add_member(level, *group, newcomer, answerer);
}

void report_answer(Level& level, std::string_view verb, Entity answerer, Entity asker, bool accepted) {
  report_progress(level, answerer, verb, Progress::answered);
  report_progress(level, asker, verb, accepted ? Progress::accepted : Progress::refused);
}

}  // namespace

void FireTeam::declare(Fields& fields) {
  fields.state("members", members, "The first leads.");
  fields.state("team", team);
  fields.state("name", name, "From 0 for Alpha.");
  fields.state("private", is_private);
  fields.state("status", status);
}

void declare_fire_teams(Registry& registry) {
  registry.add(part<FireTeams>);
  add_player_command(registry, "fireteam", fire_team_command);
}

void begin_fire_teams(Level& level) {
  for (int place = 0; place < configstring::fire_teams.count; ++place) {
    outbox_of(level).set_configstring(configstring::fire_teams[place], std::string(free_fire_team));
  }
}

FireTeam* fire_team_of(Level& level, Entity player) {
  const FireTeam* group = fire_team_of(std::as_const(level), player);
  return group != nullptr ? &level.get<FireTeams>(world_entity).places.at(place_of(level, *group)) : nullptr;
}

const FireTeam* fire_team_of(const Level& level, Entity player) {
  const auto* all = level.find<FireTeams>(world_entity);
  if (all == nullptr) return nullptr;
  const auto found = std::ranges::find_if(
      all->places, [&](const FireTeam& group) { return std::ranges::count(group.members, player) != 0; });
  return found != all->places.end() ? &*found : nullptr;
}

void offer_fire_team(Level& level, Entity player) {
  if (!is_asked_unprompted(level, player)) return;
  if (open_fire_team_for(level, player) != nullptr) {
    ask(level, player, {.kind = Question::join_fire_team}, "aftj -1");
  } else {
    ask(level, player, {.kind = Question::create_fire_team}, "aftc -1");
  }
}

void answer_about_fire_team(Level& level, Entity player, const OpenQuestion& question, bool yes) {
  const Entity other = question.subject;
  switch (question.kind) {
    case Question::application:
      return report_answer(level, "application", player, other, yes && admit(level, player, other, player));
    case Question::invitation:
      return report_answer(level, "invitation", player, other, yes && admit(level, other, player, player));
    case Question::proposition:
      report_answer(level, "proposition", player, question.proposer, yes);
      if (yes && is_player(level, other)) invite(level, player, other);
      return;
    case Question::make_private:
      send_command(level, player, "aft -2");
      if (FireTeam* group = yes ? fire_team_led_by(level, player) : nullptr) set_privacy(level, *group, true);
      return;
    case Question::create_fire_team:
      send_command(level, player, "aftc -2");
      if (yes) create_fire_team(level, player);
      return;
    case Question::join_fire_team:
      send_command(level, player, "aftj -2");
      if (FireTeam* group = yes ? open_fire_team_for(level, player) : nullptr)
        add_member(level, *group, player, player);
      return;
    case Question::complaint: return;
  }
}

void leave_fire_team(Level& level, Entity player) {
  if (FireTeam* group = fire_team_of(level, player)) remove_member(level, *group, player, "has left");
}

std::string saved_fire_team(const Level& level, Entity player) {
  const FireTeam* group = fire_team_of(level, player);
  if (group == nullptr) return {};
  return fmt::format("{} {} {} {}", place_of(level, *group), group->name, group->is_private ? 1 : 0,
                     group->members.front() == player ? 1 : 0);
}

void restore_fire_team(Level& level, Entity player, std::string_view text) {
  const CommandArguments saved(text);
  const int place = saved.number(0).value_or(-1);
  const int name = saved.number(1).value_or(-1);
  const Team team = team_of(level, player);
  if (place < 0 || place >= configstring::fire_teams.count || name < 0 || name >= fire_teams_per_team) return;
  if (team == Team::spectator || fire_team_of(level, player) != nullptr) return;
  FireTeam& group = level.add<FireTeams>(world_entity).places.at(place);
  if (group.members.empty() && !is_name_taken(level, team, name)) {
    group = {.team = team, .name = name, .is_private = saved.number(2) == 1};
  }
  if (group.name != name || !obstacle_to_joining(level, group, player).empty()) return;
  group.members.insert(saved.number(3) == 1 ? group.members.begin() : group.members.end(), player);
  publish_fire_team(level, group);
}

}  // namespace gentity::et
