// The commands that a client can type at its console. Each file adds its own to the table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::et {

/// What follows a command's verb. Text in double quotes is one word.
class CommandArguments {
 public:
  explicit CommandArguments(std::string_view text);

  [[nodiscard]] std::size_t size() const { return words_.size(); }
  [[nodiscard]] bool empty() const { return words_.empty(); }
  /// Counted from 0; empty past the last.
  [[nodiscard]] std::string_view word(std::size_t index) const;
  /// Nothing unless the whole word is a decimal integer.
  [[nodiscard]] std::optional<int> number(std::size_t index) const;
  /// The words from this one on, joined by spaces.
  [[nodiscard]] std::string words_from(std::size_t index) const;
  /// All of the text as it was typed, less a pair of quotes around it.
  [[nodiscard]] std::string_view text() const { return text_; }

 private:
  std::string_view text_;
  std::vector<std::string> words_;
};

using PlayerCommand = void (*)(Level& level, Entity player, const CommandArguments& arguments);

/// The verb is in lower case. A mod's command of the same name takes its place.
void add_player_command(Registry& registry, std::string_view verb, PlayerCommand run);

/// Returns false for a verb that is not in the table.
bool run_console_command(Level& level, Entity player, std::string_view verb, std::string_view arguments);

/// Prints "usage: " and the text at the player's console.
void show_usage(Level& level, Entity player, std::string_view usage);

/// The player whom a word names: by client number, by name without its colours, or by a part of just one name. If
/// there is none, `asker` is told why and the result is null.
Entity player_named(Level& level, Entity asker, std::string_view word);

}  // namespace gentity::et
