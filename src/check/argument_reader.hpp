// Takes a script action's arguments one after another, and notes what is wrong with them.
#pragma once

#include <functional>
#include <limits>

#include "check/arguments.hpp"

namespace gentity::check {

/// After the first argument that is missing it objects to nothing more. Lists of words are separated by spaces.
class ArgumentReader {
 public:
  static constexpr int no_limit = std::numeric_limits<int>::max();

  explicit ArgumentReader(const et::Action& action) : action_(action) {}

  Reading reading;

  [[nodiscard]] bool at_end() const { return at_ >= action_.words.size(); }
  /// The argument just taken, and what the game reads it as.
  [[nodiscard]] const std::string& last() const { return last_; }
  [[nodiscard]] int number() const;
  [[nodiscard]] float fraction() const;

  // Each of these takes what it names.

  ArgumentReader& text();
  /// All the arguments as one name.
  ArgumentReader& rest();
  ArgumentReader& numbers(int count = 1);
  ArgumentReader& within(std::string_view what, int least, int most);
  /// Where the game takes any other number for the Allies.
  ArgumentReader& lenient_team();
  /// Leaves the word in lower case.
  ArgumentReader& choice(std::string_view what, std::string_view words, Severity severity = Severity::error);
  ArgumentReader& name(Sought sought) { return text().as(sought); }
  /// The name of a handler of `who`.
  void trigger(Sought sought, const std::string& who);
  /// Option words in any order. It calls `then` after each, for its values.
  void options(std::string_view words, const std::function<void(std::string_view)>& then = {});

  /// Takes the next argument if it is this word.
  bool takes(std::string_view word);
  void skip_rest() { at_ = std::max(at_, action_.words.size()); }
  /// Objects to the arguments that are left.
  void finish();

  /// Notes the last argument as a name.
  ArgumentReader& as(Sought sought);
  ArgumentReader& pace(Pace given);
  ArgumentReader& refuse_if(bool wrong, std::string message);
  ArgumentReader& doubt(std::string message) { return object(Severity::warning, std::move(message)); }

 private:
  ArgumentReader& object(Severity severity, std::string message);
  void ignore(std::string_view words, std::string_view hint);

  const et::Action& action_;
  std::size_t at_ = 0;
  std::string last_;
  bool ran_out_ = false;
};

}  // namespace gentity::check
