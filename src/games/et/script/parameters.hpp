// The types with which the table of actions says what arguments each takes.
#pragma once

#include <limits>

#include "games/et/script/references.hpp"

namespace gentity::et {

struct ActionArgument;
struct ActionArguments;
struct ActionParameter;

/// Whether an action can delay or prevent the later actions of its handler.
enum class Blocking : std::uint8_t {
  goes_on,
  may_abort,
  may_block,
  blocks,
  ends,  ///< Nothing after it ever runs.
};

inline constexpr int no_limit = std::numeric_limits<int>::max();

struct IntRange {
  int least = std::numeric_limits<int>::min();
  int most = no_limit;

  [[nodiscard]] bool contains(int value) const { return value >= least && value <= most; }
  bool operator==(const IntRange&) const = default;
};

/// One word of a choice, or one option.
struct ActionKeyword {
  /// Matched in any letter case. In a choice, an empty word matches any text, which `values` then parses, and "0"
  /// matches any text that the game converts to 0.
  std::string_view word;
  std::vector<ActionParameter> values;  ///< The arguments that follow the word.
  std::optional<Blocking> blocking;     ///< Overrides the action's own value.
  std::string_view help;
  int code = 0;  ///< What the action's function gets as the choice's `integer`.
};

struct ActionParameter {
  enum class Type : std::uint8_t {
    text,
    rest,  ///< All of the line, as one text.
    integer,
    real,
    choice,   ///< One of `keywords`.
    options,  ///< Any of `keywords`, in any order, to the end of the line.
    pairs,    ///< A braced list of keys and values.
    ignored,  ///< Anything or nothing.
  };
  enum class Presence : std::uint8_t {
    required,
    expected,  ///< If the argument is missing, the game prints a message and carries on.
    optional,
  };
  /// Adds the diagnostics that a type and a range cannot express. It runs after the whole line is parsed, if the
  /// argument was given.
  using Check = void (*)(ActionArguments& all, const ActionArgument& own);

  Type type = Type::text;
  std::string_view name;  ///< In capitals. The action's function looks the argument up by this name.
  Presence presence = Presence::required;
  PerEdition<IntRange> range;
  std::optional<ReferenceKind> reference;
  std::vector<ActionKeyword> keywords;
  bool forgives_unknown_word = false;
  Check check = nullptr;
};

/// Such as "MARKER SPEED [wait]".
std::string usage_of(const std::vector<ActionParameter>& parameters);
std::string usage_of(const ActionKeyword& keyword);
/// Whether `usage_of` shows a choice by its name, as it has too many words to list.
bool is_long_choice(const ActionParameter& parameter);
/// Such as "from 1 to 3".
std::string to_string(IntRange range);

/// Builders of parameters, for the rows of the action table.
namespace arg {

ActionParameter text(std::string_view name);
ActionParameter rest(std::string_view name);
ActionParameter integer(std::string_view name, IntRange range = {});
ActionParameter integer_by_edition(std::string_view name, PerEdition<IntRange> range);
ActionParameter real(std::string_view name);
ActionParameter choice(std::string_view name, std::vector<ActionKeyword> keywords);
ActionParameter options(std::vector<ActionKeyword> keywords);
ActionParameter pairs();
ActionParameter ignored();
/// A name that the action looks up. With `script`, `self` and `everyone` it is a handler's name, and the argument
/// before it names the receiver.
ActionParameter reference(std::string_view name, ReferenceKind kind);

ActionParameter naming(ReferenceKind kind, ActionParameter parameter);
ActionParameter optional(ActionParameter parameter);
ActionParameter expected(ActionParameter parameter);
ActionParameter checked(ActionParameter parameter, ActionParameter::Check check);

}  // namespace arg
}  // namespace gentity::et
