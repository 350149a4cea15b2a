#include "games/arena/player_commands.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/chat.hpp"
#include "games/arena/cheats.hpp"
#include "games/arena/death.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/spectator.hpp"
#include "games/arena/user_info.hpp"

namespace gentity::arena {
namespace {

constexpr Time between_team_changes = 5s;

/// Finds a player by client number or by name. If there is none, it tells the asker and returns null.
Entity find_player(Level& level, Entity asker, std::string_view word) {
  const bool is_number = !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
  Entity found;
  for_each_player(level, [&](Entity player, const Client& client) {
    const bool meant = is_number ? word == std::to_string(player.slot) : plain_name(client.name) == plain_name(word);
    if (meant && !found) found = player;
  });
  if (!found) {
    const std::string shown = printable(word.substr(0, 40));
    print_to(
        level, asker,
        is_number ? fmt::format("Client {} is not active", shown) : fmt::format("User {} is not on the server", shown));
  }
  return found;
}

void tell_command(Level& level, Entity player, std::string_view rest) {
  const std::size_t space = rest.find(' ');
  if (space == std::string_view::npos) return print_to(level, player, "usage: tell PLAYER TEXT");
  if (const Entity listener = find_player(level, player, rest.substr(0, space))) {
    tell(level, player, listener, rest.substr(space + 1));
  }
}

Team team_named(const std::string& name) {
  if (name == "red" || name == "r") return Team::red;
  if (name == "blue" || name == "b") return Team::blue;
  const bool watches = name == "spectator" || name == "s" || name.starts_with("score") || name.starts_with("follow");
  return watches ? Team::spectator : Team::free;
}

void team_command(Level& level, Entity player, std::string_view rest) {
  static constexpr std::array team_titles{"Deathmatch-Playing", "Red team", "Blue team", "Spectator team"};
  if (rest.empty()) return print_to(level, player, team_titles.at(static_cast<int>(level.get<Client>(player).team)));
  std::optional<Time>& last = level.get<ClientSession>(player).changed_team_at;
  if (last && level.now() - *last < between_team_changes) {
    return print_to(level, player, "May not switch teams more than once per 5 seconds.");
  }
  const std::string name = lowercase(rest);
  if (change_team(level, player, team_chosen_for(level, player, team_named(name)))) last = level.now();

  if (name != "follow1" && name != "follow2") return;
  const std::size_t place = name == "follow1" ? 0 : 1;
  if (const std::vector<Entity> playing = ranked_players(level); place < playing.size()) {
    level.get<ClientPersistent>(player).followed = static_cast<int>(playing[place].slot);
  }
}

void follow_command(Level& level, Entity spectator, std::string_view rest) {
  if (rest.empty()) return stop_following(level, spectator);
  const Entity subject = find_player(level, spectator, rest);
  if (subject && level.get<Client>(subject).team != Team::spectator) {
    level.get<ClientPersistent>(spectator).followed = static_cast<int>(subject.slot);
  }
}

template <int step>
void follow_another(Level& level, Entity spectator, std::string_view /*rest*/) {
  follow_next(level, spectator, step);
}

void kill_command(Level& level, Entity player, std::string_view /*rest*/) { commit_suicide(level, player, player); }

void where_command(Level& level, Entity player, std::string_view /*rest*/) {
  print_to(level, player, to_string(truncated(player_state_of(level, player).origin)));
}

void vote_command(Level& level, Entity player, std::string_view /*rest*/) {
  print_to(level, player, "Voting is not available on this server.");
}

namespace needs {
constexpr unsigned nothing = 0;
constexpr unsigned play = 1;  ///< The command is ignored in the intermission.
constexpr unsigned cheats = 2;
constexpr unsigned team = 4;
constexpr unsigned no_team = 8;
constexpr unsigned life = 16;
}  // namespace needs

struct ClientCommandDef {
  std::string_view verb;
  void (*run)(Level& level, Entity player, std::string_view rest);
  unsigned needs = needs::nothing;
};

constexpr auto commands = std::to_array<ClientCommandDef>({
    {"say", say},
    {"say_team", say_to_team},
    {"tell", tell_command},
    {"where", where_command},
    {"callvote", vote_command},
    {"vote", vote_command},
    {"callteamvote", vote_command},
    {"teamvote", vote_command},
    {"team", team_command, needs::play},
    {"kill", kill_command, needs::play | needs::team | needs::life},
    {"follow", follow_command, needs::play | needs::no_team},
    {"follownext", follow_another<1>, needs::play | needs::no_team},
    {"followprev", follow_another<-1>, needs::play | needs::no_team},
    {"give", cheat_give, needs::play | needs::cheats | needs::team | needs::life},
    {"god", cheat_god, needs::play | needs::cheats | needs::team | needs::life},
    {"noclip", cheat_noclip, needs::play | needs::cheats | needs::team | needs::life},
    {"setviewpos", cheat_set_view_position, needs::play | needs::cheats},
});

/// The message that refuses a command with these needs, or empty if the player may run it.
std::string_view why_command_is_refused(const Level& level, Entity player, unsigned needed) {
  const bool watches = level.get<Client>(player).team == Team::spectator;
  if ((needed & needs::cheats) != 0 && !arena_settings(level).cheats) return "Cheats are not enabled on this server";
  if ((needed & needs::team) != 0 && watches) return "Join a team first";
  if ((needed & needs::no_team) != 0 && !watches) return "Cannot use this command when on a team";
  if ((needed & needs::life) != 0 && level.health(player) <= 0) return "Must be alive to use this command";
  return "";
}

}  // namespace

bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest) {
  const auto* const command = std::ranges::find(commands, verb, &ClientCommandDef::verb);
  if (command == commands.end()) return false;
  if ((command->needs & needs::play) != 0 && match_of(level).intermission_at) return true;
  if (const std::string_view refusal = why_command_is_refused(level, player, command->needs); refusal.empty()) {
    command->run(level, player, rest);
  } else {
    print_to(level, player, std::string(refusal));
  }
  return true;
}

}  // namespace gentity::arena
