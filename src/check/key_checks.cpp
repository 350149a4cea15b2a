// Classes, keys and values, against the declarations.
#include <fmt/core.h>

#include "check/outside_keys.hpp"
#include "check/passes.hpp"
#include "check/spawnflags.hpp"
#include "check/words.hpp"
#include "core/text.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/script/given_keys.hpp"

namespace gentity::check {
namespace {

using enum Severity;

/// What `gametype` and `!gametype` are searched for.
constexpr auto game_types =
    std::to_array<std::string_view>({"ffa", "tournament", "single", "team", "ctf", "oneflag", "obelisk", "harvester",
                                     "elimination", "lms", "dd", "dom"});

/// The game stops at a door's `key` outside these.
constexpr int least_door_key = -2;
constexpr int greatest_door_key = 18;

std::optional<std::string> fault_of_value(const KeyDescription& key, const std::string& value) {
  using enum KeyDescription::Kind;
  if (key.kind == text) return std::nullopt;
  const std::vector<std::string_view> words = split(value, " \t");
  const bool all_numbers = std::ranges::all_of(words, is_number);
  if (key.kind != vector) {
    if (all_numbers && words.size() == 1) return std::nullopt;
    return fmt::format("needs a number, and {} is read as {}", in_quotes(value), leading_float(value));
  }
  // The corners of the command map have no height.
  const std::size_t least = key.name.starts_with("mapcoords") ? 2 : 3;
  if (all_numbers && words.size() >= least && words.size() <= 3) return std::nullopt;
  return fmt::format("needs {} numbers, and {} is read as {}", least, in_quotes(value),
                     to_string(leading_vector(value)));
}

class KeyChecker {
 public:
  explicit KeyChecker(const Inspection& inspection)
      : survey_(inspection.survey), findings_(inspection.findings), classnames_{survey_.catalogue.names()} {
    std::erase(classnames_.names, "worldspawn");
    for (const ClassEntry& entry : survey_.catalogue.classes) {
      for (const KeyDescription& key : entry.keys) keys_of_any_class_.insert(lowercase(key.name));
    }
  }

  void check(const Thing& thing) {
    if (thing.left_out) return;
    if (thing.entry == nullptr) return check_unknown_class(thing);
    std::map<std::string, std::string_view> earlier;
    for (std::size_t i = 0; i < thing.source->pairs.size(); ++i) {
      const KeyValue& pair = thing.source->pairs[i];
      check_pair(thing, i);
      const auto [first, is_new] = earlier.try_emplace(lowercase(pair.key), pair.value);
      if (!is_new && first->second != pair.value && !is_tool_key(pair.key)) {
        findings_.at_pair(thing, i,
                          {warning, "duplicate-key",
                           fmt::format("has the key {} twice; the game takes the {}", in_quotes(pair.key),
                                       survey_.keys(thing).is_common(pair.key) ? "last" : "first")});
      }
    }
    check_spawnflags(thing);
    if (survey_.is_et()) check_fatal_values(thing);
  }

 private:
  void check_unknown_class(const Thing& thing) {
    if (thing.classname.empty()) return findings_.at(thing, {}, {warning, "unknown-class", "has no classname"});
    const std::string hint = survey_.suggest(thing.classname, classnames_);
    findings_.at(
        thing, {},
        {warning, "unknown-class",
         fmt::format("unknown class {}, so it is left out{}", in_quotes(thing.classname), hint), thing.classname});
  }

  void check_pair(const Thing& thing, std::size_t index) {
    const auto& [name, value] = thing.source->pairs[index];
    const KeyDescription* own = find_key(thing.entry->keys, name);
    const KeyDescription* key = own != nullptr ? own : find_key(survey_.catalogue.common_keys, name);
    if (key == nullptr) return check_undeclared(thing, index);
    if (survey_.is_et() && name != key->name && !survey_.keys(thing).is_common(name)) {
      findings_.at_pair(
          thing, index,
          {warning, "key-case", fmt::format("W:ET reads this key only as {}", in_quotes(key->name)), name});
    } else if (const auto fault = fault_of_value(*key, value)) {
      findings_.at_pair(thing, index,
                        {warning, "bad-value", fmt::format("{} {}", in_quotes(name), *fault), name + ' ' + value});
    } else if (key->name.ends_with("gametype") && own == nullptr) {
      check_game_types(thing, index);
    }
  }

  void check_undeclared(const Thing& thing, std::size_t index) {
    const std::string& name = thing.source->pairs[index].key;
    if (is_tool_key(name) || (thing.created && et::is_script_key(survey_.blank, name))) return;
    if (survey_.keys(thing).is_common(name) || keys_of_any_class_.contains(lowercase(name))) {
      return findings_.at_pair(thing, index,
                               {note, "unused-key", fmt::format("this class makes no use of {}", in_quotes(name)),
                                thing.classname + ' ' + name});
    }
    std::vector<std::string> known;
    for (const auto* keys : {&thing.entry->keys, &survey_.catalogue.common_keys}) {
      for (const KeyDescription& key : *keys) known.push_back(key.name);
    }
    const std::string hint = survey_.suggest(name, known);
    // Authors sign their maps there.
    const bool is_remark = thing.is({"worldspawn"}) && hint.empty();
    findings_.at_pair(
        thing, index,
        {is_remark ? note : warning, "unknown-key", fmt::format("unknown key {}{}", in_quotes(name), hint), name});
  }

  void check_game_types(const Thing& thing, std::size_t index) {
    std::vector<std::string> unknown;
    for (const std::string_view word : split(thing.source->pairs[index].value, " \t,;")) {
      const auto is_in_word = [&](std::string_view type) { return word.find(type) != std::string_view::npos; };
      if (std::ranges::none_of(game_types, is_in_word)) unknown.push_back(in_quotes(word));
    }
    if (unknown.empty()) return;
    const std::string words = joined(unknown, " or ");
    findings_.at_pair(thing, index,
                      {warning, "unknown-game-type",
                       fmt::format("no game type is called {}; they are {}", words, joined(game_types, ", ")), words});
  }

  void check_spawnflags(const Thing& thing) {
    std::uint32_t unknown = thing.spawnflags;
    for (const Spawnflag& flag : thing.entry->spawnflags) unknown &= ~flag.bit;
    if (unknown == 0) return;
    findings_.at(thing, "spawnflags",
                 {note, "unknown-spawnflag", fmt::format("this class has no use for {} of its spawnflags", unknown),
                  fmt::format("{} {}", thing.classname, unknown)});
  }

  /// What stops W:ET, though gentity's classes carry on without a word.
  void check_fatal_values(const Thing& thing) {
    const MapKeys keys = survey_.keys(thing);
    const auto require = [&](bool needed, const char* key, std::string_view when) {
      if (!needed || !keys.text(key).empty()) return;
      findings_.at(thing, {}, {error, "missing-key", fmt::format("needs {}{}", in_quotes(key), when)});
    };
    require(thing.is({"trigger_objective_info"}) && thing.has_flag(et::ObjectiveTrigger::shows_override), "override",
            ", since it has spawnflag 4");
    require(thing.is({"func_debris"}), "targetname", "");
    if (thing.is({"misc_gamemodel"}) && thing.has_flag(flag::model_is_animated) && keys.integer("frames") == 0) {
      findings_.at(thing, "frames", {error, "missing-key", "needs 'frames', since it is animated"});
    }
    const int door_key = thing.is({"func_door", "func_door_rotating", "func_secret"}) ? keys.integer("key") : 0;
    if (door_key < least_door_key || door_key > greatest_door_key) {
      findings_.at(thing, "key",
                   {error, "bad-value",
                    fmt::format("'key' must be from {} to {}, not {}", least_door_key, greatest_door_key, door_key)});
    }
    if (thing.is({"info_train_spline_main"}) && keys.find("control5")) {
      findings_.at(thing, "control5", {error, "stock-limit", "the stock game allows a spline 4 controls"});
    }
    if (thing.is({"shooter_grenade"}) && survey_.is_fired(thing)) {
      findings_.at(thing, {}, {error, "crashing-class", "crashes the stock game when it is fired"});
    }
  }

  const Survey& survey_;
  Findings& findings_;
  Candidates classnames_;
  std::set<std::string> keys_of_any_class_;
};

}  // namespace

void check_keys(const Inspection& inspection) {
  KeyChecker checker(inspection);
  for (const Thing& thing : inspection.survey.things) checker.check(thing);
}

}  // namespace gentity::check
