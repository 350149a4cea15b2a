#include "games/et/player_commands.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/command_settings.hpp"
#include "games/et/commands/debriefing.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/commands/scoreboard.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/players/life.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

std::optional<Team> team_named(std::string_view word) {
  const std::string name = lowercase(word);
  if (name == "axis" || name == "red" || name == "r") return axis;
  if (name == "allies" || name == "blue" || name == "b") return allies;
  if (name == "spectator" || name == "s") return Team::spectator;
  return std::nullopt;
}

/// Takes a word off the front of `text`; empty if there is none.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(text.find_first_not_of(' ', word.size()), text.size()));
  return word;
}

void show_usage(Level& level, Entity player, std::string_view usage) {
  outbox_of(level).send(static_cast<int>(player.slot), "print " + quoted_argument(fmt::format("usage: {}\n", usage)));
}

/// Reads `[CLASS [WEAPON]]`. Returns false, and changes nothing, if either is unknown or they do not go together.
bool choose_class(ClientPersistent& persistent, std::string_view arguments) {
  const std::string_view class_word = take_word(arguments);
  const std::string_view weapon_word = take_word(arguments);
  if (class_word.empty()) return true;
  const auto player_class = class_named(class_word);
  const Weapon weapon = weapon_named(lowercase(weapon_word)).value_or(Weapon::none);
  if (!player_class || (!weapon_word.empty() && !may_carry(*player_class, weapon))) return false;
  persistent.next_class = *player_class;
  persistent.next_weapon = weapon;
  return true;
}

void change_class(Level& level, Entity player, std::string_view arguments) {
  if (!arguments.empty() && choose_class(level.get<ClientPersistent>(player), arguments)) return;
  show_usage(level, player, fmt::format("class {} [MAIN_WEAPON]", joined(class_names, "|")));
}

/// The game type has the last word, but cannot put a player on no team.
Team side_chosen_for(Level& level, Entity player, Team wish) {
  const Team chosen = team_chosen_for(level, player, wish);
  if (chosen != Team::free) return chosen;
  level.warn(player, "refused-call", "'choose_team' must return the axis, the allies or the spectators");
  return wish;
}

void change_team(Level& level, Entity player, std::string_view arguments) {
  auto& client = level.get<Client>(player);
  std::optional<Team> team = team_named(take_word(arguments));
  if (!team || !choose_class(level.get<ClientPersistent>(player), arguments)) {
    return show_usage(level, player,
                      fmt::format("team axis|allies|spectator [{} [MAIN_WEAPON]]", joined(class_names, "|")));
  }
  team = side_chosen_for(level, player, *team);
  if (*team == client.team) return;
  const bool waits_for_wave = client.team != Team::spectator && *team != Team::spectator;
  put_on_team(level, player, *team);
  if (!waits_for_wave) spawn_player(level, player);
}

void choose_spawn_area(Level& level, Entity player, std::string_view arguments) {
  constexpr std::size_t most_digits = 2;
  const std::string_view word = take_word(arguments);
  if (word.empty() || word.size() > most_digits || word.find_first_not_of("0123456789") != std::string_view::npos) {
    return show_usage(level, player, "setspawnpt NUMBER, where 0 is the team's default");
  }
  level.get<ClientPersistent>(player).spawn_area = leading_int(word);
  ask_for_spot(level, player, leading_int(take_word(arguments)));
}

void set_skill(Level& level, Entity player, std::string_view arguments) {
  const auto* skill = std::ranges::find(skill_names, lowercase(take_word(arguments)));
  const std::string_view level_word = take_word(arguments);
  const int skill_level = level_word.size() == 1 ? level_word.front() - '0' : -1;
  if (skill == skill_names.end() || skill_level < 0 || skill_level > highest_skill_level) {
    return show_usage(level, player, fmt::format("skill {} 0-{}", joined(skill_names, "|"), highest_skill_level));
  }
  level.get<ClientPersistent>(player).skill_levels.at(skill - skill_names.begin()) = skill_level;
}

PlayerClass class_of(const input::Join& request) {
  return class_named(request.player_class).value_or(PlayerClass::soldier);
}

}  // namespace

void check_choices(const input::Join& request) {
  if (request.team == Team::free) throw InputError("a W:ET player joins the axis, the allies or the spectators");
  if (!request.player_class.empty() && !class_named(request.player_class)) {
    throw InputError(fmt::format("there is no class {}; the classes are {}", in_quotes(request.player_class),
                                 joined(class_names, ", ")));
  }
  if (request.main_weapon.empty()) return;
  const PlayerClass player_class = class_of(request);
  if (!may_carry(player_class, require_weapon(request.main_weapon))) {
    throw InputError(fmt::format("the class {} cannot have {} as its main weapon",
                                 class_names.at(static_cast<std::size_t>(player_class)),
                                 in_quotes(request.main_weapon)));
  }
}

void put_on_team(Level& level, Entity player, Team team) {
  commit_suicide(level, player);
  withdraw(level, player);
  auto& client = level.get<Client>(player);
  client.team = team;
  refresh_player_state(level, player, client);
}

void join_team(Level& level, Entity player, const input::Join& request) {
  auto& client = level.get<Client>(player);
  // The game type's hook must not count the newcomer among those who play.
  client.team = Team::spectator;
  client.team = side_chosen_for(level, player, request.team.value_or(allies));
  auto& persistent = level.get<ClientPersistent>(player);
  persistent.next_class = class_of(request);
  persistent.next_weapon = weapon_named(lowercase(request.main_weapon)).value_or(Weapon::none);
  spawn_player(level, player);
}

void declare_player_commands(Registry& registry) {
  registry.add(part<PlayerStatus>);
  registry.add_settings(part<CommandSettings>);
  declare_statistics(registry);
  declare_questions(registry);
  declare_fire_teams(registry);
  declare_scoreboard(registry);
  declare_debriefing(registry);
  using Arguments = const CommandArguments&;
  add_player_command(registry, "kill", [](Level& level, Entity player, Arguments) { commit_suicide(level, player); });
  add_player_command(registry, "recharge", [](Level& level, Entity player, Arguments) { fill_charge(level, player); });
  add_player_command(registry, "team",
                     [](Level& level, Entity player, Arguments given) { change_team(level, player, given.text()); });
  add_player_command(registry, "class",
                     [](Level& level, Entity player, Arguments given) { change_class(level, player, given.text()); });
  add_player_command(registry, "setspawnpt", [](Level& level, Entity player, Arguments given) {
    choose_spawn_area(level, player, given.text());
  });
  add_player_command(registry, "skill",
                     [](Level& level, Entity player, Arguments given) { set_skill(level, player, given.text()); });
}

void update_clients(Level& level) {
  count_time(level);
  deliver_scores(level);
}

bool is_cheat(std::string_view verb) { return verb == "recharge" || verb == "skill" || verb == "setviewpos"; }

}  // namespace gentity::et
