// The one table of script actions, which the parser, the runner, the linter and the reference all read.
//
// To add an action, write its function and its row in the `*_actions.cpp` file of its topic.
#pragma once

#include "games/et/script/arguments.hpp"

namespace gentity::et {

struct ScriptAction;
struct ActionCall;

/// The result of running an action once. An action that blocks is run again in a later frame.
enum class ActionResult : std::uint8_t { finishes, blocks, ends_handler };

/// The circumstances in which an action runs. The runner knows them, and the linter infers them.
struct ActionContext {
  const Level& level;          ///< Only its edition and declarations may be asked about.
  std::string_view classname;  ///< The class of the running entity; empty if that is not known.
  bool loading = false;        ///< The map's entities are still being spawned.
};

/// The edition 2.60 stands for the game with the ETPro mod, which most of its servers ran.
inline constexpr Editions takes_actions_from_etpro = only_2_60;

struct ActionDefinition {
  std::string_view name;
  std::vector<ActionParameter> parameters;
  /// Runs the action once. It is not called if the arguments have a fatal diagnostic.
  ActionResult (*run)(const ActionCall& call) = nullptr;
  std::string_view help;
  Blocking blocking = Blocking::goes_on;
  Editions editions = both_editions;  ///< Any other edition stops when it loads a block with this action.
  bool moves = false;                 ///< The action can start a background move, and is skipped during one.
  std::string_view plain_game;        ///< For an action that ETPro adds or extends: what plain 2.60 does with it.
  /// Finds the faults that depend on the context and not only on the arguments. May be null.
  std::vector<EditionDiagnostic> (*check)(const ScriptAction& action, const ActionContext& context) = nullptr;
  std::string_view topic;  ///< The action's heading in the reference. The table fills it in.

  /// Whether the action takes a braced list of keys and values instead of the rest of its line.
  [[nodiscard]] bool takes_pairs() const {
    return !parameters.empty() && parameters.front().type == ActionParameter::Type::pairs;
  }
};

/// The actions of all editions, grouped by topic.
std::span<const ActionDefinition> action_definitions();
/// The action's index in `action_definitions`. Ignores letter case.
std::optional<std::size_t> find_action(std::string_view name);
std::vector<std::string> action_names();

// The table's rows, by topic.
std::vector<ActionDefinition> flow_actions();
std::vector<ActionDefinition> motion_actions();
std::vector<ActionDefinition> entity_actions();
std::vector<ActionDefinition> key_actions();
std::vector<ActionDefinition> round_actions();
std::vector<ActionDefinition> output_actions();

}  // namespace gentity::et
