// A map script as plain values. Nothing here knows of a level, so a linter can use it as it is.
#pragma once

#include <unordered_map>

#include "et/script/vocabulary.hpp"

namespace gentity::et {

/// Something wrong with a script's text.
struct Flaw {
  std::string_view rule;
  std::string message;
  int line = 0;
};

struct Action {
  std::size_t verb = 0;  ///< See `action_forms`.
  int line = 0;
  std::vector<std::string> words;  ///< The arguments. They are judged only when the action runs.
  std::string text;                ///< The same, joined, with quotes around those that hold a space.
  std::vector<int> pair_lines;     ///< In a braced list, the line of each key.

  [[nodiscard]] const ActionForm& form() const { return action_forms()[verb]; }
};

struct Handler {
  ScriptEvent event = ScriptEvent::spawn;
  std::string parameter;  ///< If empty, it matches any.
  int line = 0;
  std::vector<Action> actions;
};

struct Block {
  std::string name;
  int line = 0;
  std::vector<Handler> handlers;
  std::vector<Flaw> flaws;            ///< These stop the game, but only if an entity has this name.
  std::vector<Flaw> flaws_on_way_on;  ///< These, only if it looks past this block for another.
};

struct Script {
  std::string file;
  std::vector<Block> blocks;
  std::vector<Flaw> flaws;  ///< Those before the first block, and what the game reads otherwise than it looks.
  std::unordered_map<std::string, std::size_t> first_of_name;  ///< In lower case.

  /// The position of the block that an entity of this script name gets.
  [[nodiscard]] std::optional<std::size_t> find_block(std::string_view name) const;
};

/// Accepts any bytes. What cannot be understood is left out, and noted as a flaw.
Script parse_script(std::string_view text, std::string_view file_name);

}  // namespace gentity::et
