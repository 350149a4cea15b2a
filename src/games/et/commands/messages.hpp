// Texts for W:ET's clients. Any bytes may be passed as a text: it stays one argument of one command.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::et {

/// What a client reads of one command, in bytes and in tokens.
inline constexpr std::size_t longest_command = 1022;
inline constexpr std::size_t most_tokens = 256;
/// What a client shows of one chat line, in bytes.
inline constexpr std::size_t longest_chat = 149;

/// As the reader of a message, this stands for all clients.
inline constexpr Entity all_clients{~0U, ~0U};

/// The picture beside a line of the pop-up list.
enum class PopupIcon : std::uint8_t {
  dynamite = 0,
  construction = 1,
  mine = 2,
  message = 4,
  objective = 5,
  destruction = 6,
  connected = 11,
  announcement = 13,
};

/// Whether the player came with user info, as a client on the network does. A script's players have none.
bool is_remote(const Level& level, Entity player);

/// Sends a whole command to a player or to `all_clients`, and nothing to any other entity. Users' text in it must come
/// from `quoted_text`.
void send_command(Level& level, Entity reader, std::string command);
void send_to_team(Level& level, Team team, const std::string& command);

/// A line of the client's console. The line feed is added.
void print_to(Level& level, Entity reader, std::string_view text);
/// The middle of the screen. A higher priority displaces a lower one.
void center_print(Level& level, Entity reader, std::string_view text, std::optional<int> priority = {});
void popup_line(Level& level, Entity reader, std::string_view text, std::optional<PopupIcon> icon = {});
/// Chat, with the speaker's name already in the text. The speaker is null for the console. What is too long for a line
/// goes on in the next.
void chat_lines(Level& level, Entity reader, std::string_view text, Entity speaker = {});
/// A chat line from no player, such as a pilot's.
void game_chat(Level& level, Entity reader, std::string_view text);

/// The text with spaces for its control characters, and cut to `longest` bytes at a whole UTF-8 character.
std::string one_line(std::string_view text, std::size_t longest);
/// A text as one argument, in quotes. Line feeds stay, other control characters go, and it is cut to leave room in a
/// command for a verb and a few numbers.
std::string quoted_text(std::string_view text);

/// Builds a command from rows of numbers, up to the limits of a command.
class RowList {
 public:
  /// Room is kept for a heading of this many short tokens: the verb and its counts.
  explicit RowList(std::size_t heading_tokens);

  /// Adds a row of tokens that are separated by single spaces. Returns false, and adds nothing, if it does not fit.
  bool add(std::string_view row);
  [[nodiscard]] int count() const { return count_; }
  /// Each row with a space before it.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t bytes_left_;
  std::size_t tokens_left_;
  int count_ = 0;
};

}  // namespace gentity::et
