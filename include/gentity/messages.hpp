// Texts for players and for the server's log.
#pragma once

#include <string_view>

#include "gentity/level.hpp"

namespace gentity {

enum class MessagePlace : std::uint8_t { center, chat, console };

/// A server command has at most 1,024 bytes.
inline constexpr std::size_t longest_message = 900;

/// These show a text to one player or to all, without its control characters but for line feeds. They throw `CallError`
/// for a text above `longest_message`.
void tell(Level& level, Entity player, std::string_view text, MessagePlace place);
void announce(Level& level, std::string_view text, MessagePlace place);

/// Writes one line to the server's `games.log`, with its control characters escaped.
void print_line(Level& level, std::string_view text);

}  // namespace gentity
