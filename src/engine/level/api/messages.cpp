#include "gentity/messages.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/player_rules.hpp"
#include "gentity/logging.hpp"

namespace gentity {
namespace {

void send_message(Level& level, int client, std::string_view given, MessagePlace place) {
  if (given.size() > longest_message) throw CallError(fmt::format("a message has at most {} bytes", longest_message));
  std::string text(given);
  std::erase_if(text, [](unsigned char c) { return c < ' ' && c != '\n'; });
  const CallScope aside(level);
  level.log("announce", level.player(client), text);
  player_rules_of(level).send_message(level, client, text, place);
}

}  // namespace

void PlayerRules::send_message(Level& level, int client, std::string_view text, MessagePlace place) const {
  constexpr auto verbs = std::to_array<std::string_view>({"cp", "chat", "print"});
  const std::string shown = fmt::format("{}{}", text, place == MessagePlace::console ? "\n" : "");
  outbox_of(level).send(client,
                        fmt::format("{} {}", verbs.at(static_cast<std::size_t>(place)), quoted_argument(shown)));
}

void tell(Level& level, Entity player, std::string_view text, MessagePlace place) {
  require_player(level, player);
  send_message(level, static_cast<int>(player.slot), text, place);
}

void announce(Level& level, std::string_view text, MessagePlace place) {
  send_message(level, ServerCommand::everyone, text, place);
}

void print_line(Level& level, std::string_view text) { outbox_of(level).print(printable(text)); }

}  // namespace gentity
