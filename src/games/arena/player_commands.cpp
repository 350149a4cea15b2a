#include "games/arena/player_commands.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/arena/accuracy.hpp"
#include "games/arena/chat.hpp"
#include "games/arena/cheats.hpp"
#include "games/arena/death.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/scoreboard.hpp"
#include "games/arena/spectator.hpp"
#include "games/arena/team_choice.hpp"
#include "games/arena/user_info.hpp"
#include "games/arena/voice_chat.hpp"
#include "games/arena/votes/votes.hpp"
#include "gentity/hooks.hpp"

namespace gentity::arena {
namespace {

/// If there is no such player, it tells the asker and returns null.
Entity player_meant(Level& level, Entity asker, std::string_view word) {
  const Entity found = find_player(level, word);
  if (!found) print_to(level, asker, fmt::format("User {} is not on the server", printable(word.substr(0, 40))));
  return found;
}

void tell_command(Level& level, Entity player, std::string_view rest) {
  const std::size_t space = rest.find(' ');
  if (space == std::string_view::npos) return print_to(level, player, "usage: tell PLAYER TEXT");
  if (const Entity listener = player_meant(level, player, rest.substr(0, space))) {
    tell(level, player, listener, rest.substr(space + 1));
  }
}

/// `gc CLIENT N` tells a player one of the orders of the client's `tcmd`.
void order_command(Level& level, Entity player, std::string_view rest) {
  static constexpr auto orders =
      std::to_array<std::string_view>({"hold your position", "hold this position", "come here", "cover me",
                                       "guard location", "search and destroy", "report"});
  const std::vector<std::string> words = command_words(rest);
  const int order = words.size() == 2 ? leading_int(words[1]) : -1;
  if (order < 0 || order >= std::ssize(orders)) return print_to(level, player, "usage: gc CLIENT 0-6");
  const Entity listener = player_meant(level, player, words[0]);
  if (listener && raise(level, hook::Chat{player, orders.at(order), "tell"}))
    tell_unlogged(level, player, listener, orders.at(order));
}

template <auto send, bool voice_only>
void voice_command(Level& level, Entity player, std::string_view rest) {
  send(level, player, rest, voice_only);
}

template <bool voice_only>
void voice_tell_command(Level& level, Entity player, std::string_view rest) {
  const std::vector<std::string> words = command_words(rest);
  const Entity listener = words.size() == 2 ? find_player(level, words[0]) : Entity{};
  if (listener) voice_to_one(level, player, listener, words[1], voice_only);
}

void taunt_command(Level& level, Entity player, std::string_view /*rest*/) {
  voice_to_all(level, player, "taunt", false);
}

void score_command(Level& level, Entity player, std::string_view /*rest*/) { send_scores_to(level, player); }

void accuracy_command(Level& level, Entity player, std::string_view /*rest*/) { send_accuracy(level, player); }

void team_task_command(Level& level, Entity player, std::string_view rest) {
  if (rest.empty()) return;
  set_team_task(level.get<Client>(player), leading_int(rest));
  publish_player(level, player);
}

void free_spectator_command(Level& level, Entity spectator, std::string_view /*rest*/) {
  const bool watched_scoreboard = level.get<ClientSession>(spectator).watching == Watching::scoreboard;
  fly_freely(level, spectator);
  if (watched_scoreboard) publish_player(level, spectator);
}

void level_shot_command(Level& level, Entity player, std::string_view /*rest*/) {
  print_to(level, player, "Only the host of a game on their own machine can take its picture");
}

void follow_command(Level& level, Entity spectator, std::string_view rest) {
  if (rest.empty()) return free_spectator_command(level, spectator, rest);
  const Entity subject = player_meant(level, spectator, rest);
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
    {"vsay", voice_command<voice_to_all, false>},
    {"vsay_local", voice_command<voice_to_all, false>},
    {"vsay_team", voice_command<voice_to_team, false>},
    {"vtell", voice_tell_command<false>},
    {"vosay", voice_command<voice_to_all, true>},
    {"vosay_local", voice_command<voice_to_all, false>},
    {"vosay_team", voice_command<voice_to_team, true>},
    {"votell", voice_tell_command<true>},
    {"vtaunt", taunt_command},
    {"score", score_command},
    {"acc", accuracy_command},
    {"where", where_command, needs::play},
    {"gc", order_command, needs::play},
    {"teamtask", team_task_command, needs::play | needs::team},
    {"freespectator", free_spectator_command, needs::play | needs::no_team},
    {"notarget", cheat_no_target, needs::play | needs::cheats | needs::team | needs::life},
    {"levelshot", level_shot_command, needs::play | needs::cheats},
    {"callvote", call_vote, needs::play},
    {"vote", answer_vote, needs::play},
    {"callteamvote", call_team_vote, needs::play},
    {"teamvote", answer_team_vote, needs::play},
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
