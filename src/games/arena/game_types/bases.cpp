#include "games/arena/game_types/bases.hpp"

#include <fmt/core.h>

#include "gentity/arena.hpp"
#include "gentity/hooks.hpp"
#include "gentity/match.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {

bool is_on_side(const Level& level, Entity entity) {
  if (!is_player(level, entity)) return false;
  const Team team = player_team(level, entity);
  return team == Team::red || team == Team::blue;
}

bool is_enemy_player(const Level& level, Entity entity, Entity player) {
  return is_on_side(level, entity) && player_team(level, entity) != player_team(level, player);
}

void cheer_team(Level& level, Team team) {
  for (const Entity player : players(level)) {
    if (player_team(level, player) == team) cheer(level, player);
  }
}

void score_for_team(Level& level, Team team, int points, Vec3 origin) {
  add_team_score(level, team, points, origin);
  cheer_team(level, team);
}

const char* obelisk_classname(Team team) {
  return team == Team::red ? "team_redobelisk" : team == Team::blue ? "team_blueobelisk" : "team_neutralobelisk";
}

std::optional<Team> obelisk_team(const Level& level, Entity entity) {
  for (const Team team : {Team::red, Team::blue, Team::free}) {
    if (level.classname(entity) == obelisk_classname(team)) return team;
  }
  return std::nullopt;
}

bool set_up_stand(Level& level, Entity entity) {
  const std::optional<Team> team = obelisk_team(level, entity);
  if (team) team == Team::free ? level.free(entity) : show_base(level, entity, *team);
  return team.has_value();
}

Entity spawn_at_own_base(Level& level, Entity player, bool first) {
  return team_spawn_point(level, player, player_team(level, player), first);
}

// `announce` would log the line too, but with its colours and without its player.
void tell_of(Level& level, Entity player, std::string_view words) {
  const std::string name(player ? player_name(level, player) : "");
  std::string line = player ? fmt::format("{}^7 {}", name, words) : std::string(words);
  std::ranges::replace(line, '"', '\'');
  send_server_command(level, {}, fmt::format("print \"{}\n\"", line));
  level.log("announce", player, player ? fmt::format("{} {}", name, words) : line);
}

void log_deed(Level& level, std::string_view head, Entity player, std::string_view words) {
  print_line(level, fmt::format("{}: {} {}", head, player_name(level, player), words));
}

bool keep_placed_item(Level& level, Entity item) { return !is_dropped(level, item); }

bool may_take(Level& level, Entity item, Entity player) {
  return raise(level, hook::Pickup{player, item}) && level.alive(item) && is_living(level, player);
}

void note_team_item(Level& level, Entity item, Entity player) {
  print_line(level, fmt::format("Item: {} {}", player.slot, level.classname(item)));
  set_spawn_protection(level, player, 0ms);
}

}  // namespace gentity::arena
