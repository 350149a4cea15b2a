#include "games/et/commands/team_choice.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/log.hpp"
#include "games/et/match/joining.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"
#include "games/et/shown/popups.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// What takes effect at a player's next spawn.
struct ClassChoice {
  PlayerClass player_class = PlayerClass::soldier;
  ChosenWeapons wishes;
};

std::optional<Team> team_named(std::string_view word) {
  const std::string name = lowercase(word);
  if (name == "axis" || name == "red" || name == "r") return axis;
  if (name == "allies" || name == "blue" || name == "b") return allies;
  if (name == "spectator" || name == "s") return Team::spectator;
  return std::nullopt;
}

std::optional<PlayerClass> class_in(const CommandArguments& arguments, std::size_t index) {
  const std::optional<int> number = arguments.number(index);
  if (!number) return class_named(arguments.word(index));
  if (*number < 0 || *number >= std::ssize(class_names)) return std::nullopt;
  return static_cast<PlayerClass>(*number);
}

/// A name or one of ET: Legacy's numbers. No word, or a number that is no weapon, is `Weapon::none`.
std::optional<Weapon> weapon_in(const CommandArguments& arguments, std::size_t index) {
  if (index >= arguments.size()) return Weapon::none;
  if (const std::optional<int> number = arguments.number(index)) return weapon_of_legacy_number(*number);
  return weapon_named(lowercase(arguments.word(index)));
}

/// Reads `[CLASS [MAIN_WEAPON [SIDE_ARM]]]` from the word `first` on. Without a class, the earlier choice stands.
/// Nothing if a word is unknown, or if the class cannot have a main weapon that is given by name.
std::optional<ClassChoice> choice_in(const ClientPersistent& own, const CommandArguments& arguments,
                                     std::size_t first) {
  if (first >= arguments.size()) return ClassChoice{own.next_class, {own.next_weapon, own.next_side_arm}};
  const std::optional<PlayerClass> player_class = class_in(arguments, first);
  const std::optional<Weapon> main_weapon = weapon_in(arguments, first + 1);
  const std::optional<Weapon> side_arm = weapon_in(arguments, first + 2);
  if (!player_class || !main_weapon || !side_arm) return std::nullopt;
  if (may_carry(*player_class, *main_weapon)) return ClassChoice{*player_class, {*main_weapon, *side_arm}};
  if (first + 1 < arguments.size() && !arguments.number(first + 1)) return std::nullopt;
  return ClassChoice{*player_class, {Weapon::none, *side_arm}};
}

void take_choice(ClientPersistent& own, const ClassChoice& choice) {
  own.next_class = choice.player_class;
  own.next_weapon = choice.wishes.main_weapon;
  own.next_side_arm = choice.wishes.side_arm;
}

/// A player who waits for a wave is shown with the class that they will have, at the place where they will spawn.
void wait_for_wave(Level& level, Entity player) {
  auto& own = level.get<ClientPersistent>(player);
  wait_in_limbo(level, player);
  ++player_state_of(level, player).standing.spawn_count;  // The client then forgets the life that it had predicted.
  own.player_class = own.next_class;
  own.issued_main_weapon = own.issued_side_arm = Weapon::none;
  if (const Entity spot = choose_spawn_spot(level, team_of(level, player), own.spawn_area, player)) {
    teleport_player(level, player, level.shared(spot).origin, level.shared(spot).angles);
  }
  own.followed = -1;
  follow_next(level, player);
}

void announce_new_team(Level& level, Entity player, Team team) {
  const Entity popup = event_for_all(level, Event::popup);
  if (!popup) return;
  auto& extras = level.add<NetExtras>(popup);
  extras.effect1 = static_cast<int>(PopupKind::team);
  extras.effect2 = static_cast<int>(team);
  extras.effect3 = player.slot;
}

void apply_choice(Level& level, Entity player, Team team, const ClassChoice& choice) {
  const Team old_team = team_of(level, player);
  std::string refusal = why_cannot_join(level, player, team);
  if (refusal.empty() && team != old_team && is_remote(level, player) && round_of(level).intermission) {
    refusal = "You cannot change teams during the intermission.";
  }
  if (refusal.empty()) refusal = why_cannot_choose(level, player, team, choice.player_class, choice.wishes.main_weapon);
  if (!refusal.empty()) return center_print(level, player, refusal);

  take_choice(level.get<ClientPersistent>(player), choice);
  if (team == old_team) return;
  put_on_team(level, player, team);
  if (team == Team::spectator || (old_team == Team::spectator && !is_remote(level, player))) {
    spawn_player(level, player);
  } else {
    wait_for_wave(level, player);
  }
  if (team != Team::spectator) offer_fire_team(level, player);
}

void change_team(Level& level, Entity player, const CommandArguments& arguments) {
  std::optional<Team> team = team_named(arguments.word(0));
  // A client may send any word for the smaller team. In a script, that is more likely a slip.
  if (!team && !arguments.empty() && (is_remote(level, player) || equal_ignoring_case(arguments.word(0), "auto"))) {
    team = smaller_team(level, player);
  }
  const std::optional<ClassChoice> choice = choice_in(level.get<ClientPersistent>(player), arguments, 1);
  if (!team || !choice) {
    return show_usage(
        level, player,
        fmt::format("team axis|allies|spectator|auto [{} [MAIN_WEAPON [SIDE_ARM]]]", joined(class_names, "|")));
  }
  apply_choice(level, player, side_chosen_for(level, player, *team), *choice);
}

void change_class(Level& level, Entity player, const CommandArguments& arguments) {
  if (team_named(arguments.word(0))) return change_team(level, player, arguments);
  const std::optional<ClassChoice> choice = choice_in(level.get<ClientPersistent>(player), arguments, 0);
  if (arguments.empty() || !choice) {
    return show_usage(level, player, fmt::format("class {} [MAIN_WEAPON [SIDE_ARM]]", joined(class_names, "|")));
  }
  apply_choice(level, player, team_of(level, player), *choice);
}

void take_back_choice(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  auto& own = level.get<ClientPersistent>(player);
  // Nothing has been issued to a player who waits for their first life on a team.
  if (own.issued_main_weapon == Weapon::none || team_of(level, player) == Team::spectator) return;
  apply_choice(level, player, team_of(level, player),
               {own.player_class, {own.issued_main_weapon, own.issued_side_arm}});
}

}  // namespace

void declare_team_choice(Registry& registry) {
  add_player_command(registry, "team", change_team);
  add_player_command(registry, "class", change_class);
  add_player_command(registry, "rs", take_back_choice);
}

Team side_chosen_for(Level& level, Entity player, Team wish) {
  const Team chosen = team_chosen_for(level, player, wish);
  if (chosen != Team::free) return chosen;
  level.warn(player, "refused-call", "'choose_team' must return the axis, the allies or the spectators");
  return wish;
}

void report_entry(Level& level, Entity player) {
  status_of(level, player).joined_team_at = level.now();
  log_deed(level, "ClientBegin", player);
  if (team_of(level, player) == Team::spectator || !is_remote(level, player)) return;
  // One by one, so that it does not reach those who join later in this frame.
  const std::string text = fmt::format("[lof]^7{}^7 [lon]entered the game", player_name(level, player));
  for_each_player(level, [&](Entity reader, const Client& /*client*/) { print_to(level, reader, text); });
}

void put_on_team(Level& level, Entity player, Team team) {
  commit_suicide(level, player, SuicideCause::team_change);
  withdraw(level, player);
  leave_fire_team(level, player);
  auto& client = level.get<Client>(player);
  client.team = team;
  refresh_player_state(level, player, client);
  team_changed(level, player);
  report_entry(level, player);
  if (!is_remote(level, player)) return;
  announce_new_team(level, player, team);
  play_standing_orders(level, player);
  remind_of_objectives(level);
}

}  // namespace gentity::et
