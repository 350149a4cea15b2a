// A parsed map script. One parse serves both editions, and each diagnostic lists the editions that it applies to.
#pragma once

#include <unordered_map>

#include "games/et/script/action_table.hpp"
#include "games/et/script/event_table.hpp"

namespace gentity::et {

struct ScriptAction {
  std::size_t verb = 0;  ///< The index of its row in `action_definitions`.
  int line = 0;
  std::vector<std::string> words;  ///< The words after the action's name.
  std::string text;                ///< The words joined, with quotes around any that holds a space.
  std::vector<int> pair_lines;     ///< In a braced list, the line of each key.
  ActionArguments arguments;       ///< The words, parsed by the action's definition.

  [[nodiscard]] const ActionDefinition& definition() const { return action_definitions()[verb]; }
};

struct ScriptHandler {
  ScriptEvent event = ScriptEvent::spawn;
  std::string parameter;  ///< If empty, the handler matches the event with any parameter.
  int line = 0;
  std::vector<ScriptAction> actions;
};

struct ScriptBlock {
  std::string name;
  int line = 0;
  std::vector<ScriptHandler> handlers;
  /// Faults that the game meets only if an entity has this name.
  std::vector<EditionDiagnostic> diagnostics;
  /// Faults that it meets as it skips this block to find another.
  std::vector<EditionDiagnostic> diagnostics_when_skipped;
};

struct Script {
  std::string file;
  std::vector<ScriptBlock> blocks;
  std::vector<EditionDiagnostic>
      diagnostics;  ///< Faults before the first block, and text that the game's tokenizer misreads.
  /// The first block of each name, by the name in lower case.
  std::unordered_map<std::string, std::size_t> first_of_name;

  /// The position of the block that an entity of this script name gets.
  [[nodiscard]] std::optional<std::size_t> find_block(std::string_view name) const;
};

/// The diagnostic for a block whose name is not followed by `{`. ET: Legacy stops there when it skips the block.
EditionDiagnostic missing_opening_brace(std::string_view block_name, int line);

/// Accepts any bytes. What cannot be parsed is left out, with a diagnostic.
Script parse_script(std::string_view text, std::string_view file_name);

/// The map's script, which is parsed at the first call.
const Script& script_of(const Map& map);

}  // namespace gentity::et
