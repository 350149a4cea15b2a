#include "games/arena/chat.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/locations.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

constexpr std::size_t longest_message = 149;
/// Marks the end of the speaker's name in a chat line. Clients do not draw it.
constexpr char name_mark = '\x19';

/// Cuts the text to length and blanks its control characters, so that it cannot pass for another speaker's line.
std::string message_of(std::string_view words) {
  std::string message(words.substr(0, longest_message));
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  return message;
}

/// The speaker's location as " (the place)", or nothing on a map without locations.
std::string location_suffix(Level& level, Entity speaker) {
  const std::string_view name = location_name(level, player_state_of(level, speaker).origin);
  return name.empty() ? "" : fmt::format(" ({})", message_of(name));
}

/// Spectators could tell a duellist where the other is.
bool may_hear(const Level& level, Entity speaker, Entity listener) {
  return !game_type(level).duel || player_team(level, speaker) != Team::spectator ||
         player_team(level, listener) == Team::spectator;
}

void log_chat(Level& level, Entity speaker, std::string_view heading, const std::string& message) {
  outbox_of(level).print(fmt::format("{}: {}", heading, message));
  level.log("chat", speaker, message);
}

}  // namespace

void say(Level& level, Entity speaker, std::string_view words) {
  if (words.empty()) return;
  const std::string& name = level.get<Client>(speaker).name;
  const std::string message = message_of(words);
  log_chat(level, speaker, "say: " + name, message);
  const std::string command = "chat " + quoted_argument(fmt::format("{}^7{}: ^2{}", name, name_mark, message));
  for_each_player(level, [&](Entity listener, const Client& /*client*/) {
    if (may_hear(level, speaker, listener)) outbox_of(level).send(static_cast<int>(listener.slot), command);
  });
}

void say_to_team(Level& level, Entity speaker, std::string_view words) {
  if (words.empty() || !is_team_game(level)) return say(level, speaker, words);
  const std::string& name = level.get<Client>(speaker).name;
  const std::string message = message_of(words);
  log_chat(level, speaker, "sayteam: " + name, message);
  const std::string command = "tchat " + quoted_argument(fmt::format("{0}({1}^7{0}){2}{0}: ^5{3}", name_mark, name,
                                                                     location_suffix(level, speaker), message));
  for_each_player(level, [&](Entity listener, const Client& /*client*/) {
    if (same_team(level, speaker, listener)) outbox_of(level).send(static_cast<int>(listener.slot), command);
  });
}

void tell(Level& level, Entity speaker, Entity listener, std::string_view words) {
  if (words.empty()) return;
  const std::string heading = fmt::format("tell: {} to {}", player_name(level, speaker), player_name(level, listener));
  log_chat(level, speaker, heading, message_of(words));
  tell_unlogged(level, speaker, listener, words);
}

void tell_unlogged(Level& level, Entity speaker, Entity listener, std::string_view words) {
  const std::string& name = level.get<Client>(speaker).name;
  const std::string message = message_of(words);
  const auto send_to = [&](Entity reader) {
    const std::string place = same_team(level, speaker, reader) ? location_suffix(level, speaker) : "";
    outbox_of(level).send(
        static_cast<int>(reader.slot),
        "chat " + quoted_argument(fmt::format("{0}[{1}^7{0}]{2}{0}: ^6{3}", name_mark, name, place, message)));
  };
  if (may_hear(level, speaker, listener)) send_to(listener);
  if (listener != speaker) send_to(speaker);
}

}  // namespace gentity::arena
