// Reading a map's keys, or settings, into the members that declare them.
#pragma once

#include <functional>
#include <span>

#include "gentity/classes.hpp"
#include "gentity/key_value.hpp"

namespace gentity {

/// Finds a key's text; nothing if it is not given.
using KeyLookup = std::function<std::optional<std::string>(std::string_view key)>;

/// Sets each key member of the part that `lookup` finds. Numbers are read by their prefix, as the games do.
void read_keys(const PartType& type, void* part, const KeyLookup& lookup);
/// Sets the key of this name, in any letter case, if the part has it.
void read_key(const PartType& type, void* part, std::string_view name, std::string_view text);

struct KeyDescription {
  enum class Kind : std::uint8_t { integer, real, vector, text };

  std::string name;
  std::string help;
  Kind kind = Kind::text;
  std::string default_value;  ///< Empty if the key has no default.

  // As in `Choices`. With no words, any value will do.
  std::vector<std::string> words;
  std::string otherwise;
  Choices::Match match = Choices::Match::whole;
  SettingRules rules;

  [[nodiscard]] bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
  void set_choices(const Choices& choices);
};

std::vector<KeyDescription> describe_keys(const PartType& type);

}  // namespace gentity
