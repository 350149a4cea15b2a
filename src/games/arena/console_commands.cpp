#include "games/arena/console_commands.hpp"

#include "engine/core/text.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_end.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/team_choice.hpp"
#include "games/arena/user_info.hpp"
#include "gentity/arena/match.hpp"
#include "gentity/server.hpp"

namespace gentity::arena {
namespace {

void shuffle_command(Level& level) {
  if (!is_team_game(level)) return reply_to_console(level, "Only a game type with teams can be shuffled.");
  shuffle_teams(level);
}

/// The name may hold spaces, so the team is the last word.
void force_team_command(Level& level, std::string_view rest) {
  const std::size_t space = rest.rfind(' ');
  const Entity player = space != std::string_view::npos ? find_player(level, rest.substr(0, space)) : Entity{};
  if (!player) return reply_to_console(level, "usage: forceteam PLAYER TEAM, of a player who is in the game");
  force_team(level, player, rest.substr(space + 1));
}

/// A server has a command of its own by this name.
void restart_command(Level& level, std::string_view rest) {
  constexpr int usual_seconds = 5;
  constexpr int most_seconds = 3600;
  const int seconds = rest.empty() ? usual_seconds : std::clamp(leading_int(rest), 0, most_seconds);
  restart_match_in(level, std::chrono::seconds(match_settings(level).warms_up ? 0 : seconds));
}

}  // namespace

bool console_command(Level& level, std::string_view verb, std::string_view rest) {
  if (verb == "shuffle") {
    shuffle_command(level);
  } else if (verb == "forceteam") {
    force_team_command(level, rest);
  } else if (verb == "map_restart") {
    restart_command(level, rest);
  } else if (verb == "endgamenow") {
    leave_match(level);
  } else {
    return false;
  }
  return true;
}

}  // namespace gentity::arena
