// What an action is given to work with, and how it answers.
#pragma once

#include <limits>
#include <stdexcept>

#include "et/script/runner.hpp"

namespace gentity::et {

enum class Step : std::uint8_t { finishes, blocks, ends_handler };

/// For an argument that may be as large as it likes.
inline constexpr int no_limit = std::numeric_limits<int>::max();

/// Thrown where the game would stop the map. The action is reported and skipped.
struct ActionFault : std::runtime_error {
  ActionFault(std::string_view broken_rule, const std::string& message) : runtime_error(message), rule(broken_rule) {}

  std::string_view rule;
};

/// One try of an action. Reading an argument that is missing or out of range throws `ActionFault`.
struct Call {
  Level& level;
  Entity self;  ///< Alive when the try begins.
  Scripted& own;
  const Action& action;
  bool first_try = true;

  [[nodiscard]] std::size_t size() const { return action.words.size(); }
  [[nodiscard]] const std::string& word(std::size_t index) const;
  /// All the arguments as one name.
  [[nodiscard]] const std::string& whole() const;
  [[nodiscard]] int integer(std::size_t index) const;
  [[nodiscard]] int integer(std::size_t index, std::string_view what, int least, int most) const;
  [[nodiscard]] float real(std::size_t index) const;
  [[nodiscard]] Vec3 integers(std::size_t first) const;
  /// 0 is the Axis and 1 the Allies.
  [[nodiscard]] Team team(std::size_t index) const;
  /// Whether the argument is there and is this word, in any letter case.
  [[nodiscard]] bool is(std::size_t index, std::string_view option) const;
  /// The position of an option word, from `first` on.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view option, std::size_t first) const;
  /// The first entity that has the argument as its target name.
  [[nodiscard]] Entity target(std::size_t index) const;

  /// A blocked action is issued afresh when it is tried again at the time at which it was reached.
  [[nodiscard]] bool is_fresh() const { return own.progress.started >= level.now(); }
  /// Blocks, and lets the entity sleep.
  [[nodiscard]] Step block_until(Time time) const;

  /// For what the game merely prints, or lets pass.
  void warn(std::string_view rule, const std::string& message) const;
  [[noreturn]] void refuse(const std::string& message) const;
  [[noreturn]] void not_found(std::string_view what, std::string_view name) const;
};

struct Implementation {
  std::string_view name;
  Step (*run)(const Call& call);
};

// Between them these implement every action form.
std::span<const Implementation> flow_actions();
std::span<const Implementation> motion_actions();
std::span<const Implementation> entity_actions();
std::span<const Implementation> key_actions();
std::span<const Implementation> round_actions();
std::span<const Implementation> output_actions();

}  // namespace gentity::et
