// The server's settings, the game's, and an operator's own variables, under the stock server's names.
#pragma once

#include <map>
#include <optional>

#include "gentity/level.hpp"

namespace gentity::server {

struct Variable {
  enum Trait : std::uint8_t {
    for_game = 1,  ///< The level is given it.
    numeric = 2,
    latched = 4,          ///< A change waits for the next map or restart.
    server_info = 8,      ///< Shown to clients and to `getstatus`.
    fixed = 16,           ///< Once the server has started.
    announced = 32,       ///< Players are told of a change.
    own = 64,             ///< The operator's: neither the server nor the game reads it.
    only_if_given = 128,  ///< The level has the same default.
  };

  std::string name;
  std::string value;
  unsigned traits = 0;
  int low = -1'000'000;  ///< Of a numeric one.
  int high = 1'000'000;
  std::string default_value;
  bool is_given = false;
  std::optional<std::string> next;  ///< A latched change.

  [[nodiscard]] bool is(Trait trait) const { return (traits & trait) != 0; }
};

/// Names ignore letter case.
class Variables {
 public:
  static constexpr std::size_t most = 4096;
  static constexpr std::size_t longest_value = 8192;

  /// With the stock server's defaults.
  Variables();
  /// Takes in the settings that the game and its mods declare, and the defaults that mods choose, from a level that was
  /// given no settings.
  void learn_from(const Level& level);

  [[nodiscard]] Variable* find(std::string_view name);
  /// A new one is the operator's `own`, unless the game reads it by name. Throws `InputError` past `most`.
  Variable& find_or_add(std::string_view name);
  /// By name in lower case.
  [[nodiscard]] const std::map<std::string, Variable, std::less<>>& all() const { return all_; }

  /// These two are for the server's own settings, named in lower case.
  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] int number(std::string_view name) const;
  [[nodiscard]] bool needs_password() const;

  /// Those of the game's that a new level needs to be told.
  [[nodiscard]] std::vector<KeyValue> level_settings() const;
  void apply_latched();

 private:
  void add(Variable variable);

  std::map<std::string, Variable, std::less<>> all_;
};

/// What the variable holds when it is set to `wish`: a number is read by its prefix, and held to its range. Throws
/// `InputError` for what cannot be played with.
std::string fitted(const Variable& variable, const std::string& wish);

/// Why a stock setting or command has no effect here, if it belongs to something that gentity lacks. Empty otherwise.
std::string_view missing_feature(std::string_view name);

}  // namespace gentity::server
