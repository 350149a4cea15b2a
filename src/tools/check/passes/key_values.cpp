#include "tools/check/passes/key_values.hpp"

#include <fmt/core.h>

#include "engine/core/numbers.hpp"
#include "engine/core/text.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

std::string fault_of_numbers(const KeyDescription& key, const std::string& value) {
  if (key.kind == KeyDescription::Kind::text) return {};
  const std::vector<std::string_view> words = split(value, " \t");
  const bool all_numbers = std::ranges::all_of(words, is_number);
  if (key.kind != KeyDescription::Kind::vector) {
    if (all_numbers && words.size() == 1) return {};
    return fmt::format("needs a number, and {} is read as {}", in_quotes(value), leading_float(value));
  }
  // The corners of the command map have no height.
  const std::size_t least = key.name.starts_with("mapcoords") ? 2 : 3;
  if (all_numbers && words.size() >= least && words.size() <= 3) return {};
  return fmt::format("needs {} numbers, and {} is read as {}", least, in_quotes(value),
                     to_string(leading_vector(value)));
}

struct WordMatches {
  bool any_known = false;
  std::vector<std::string> unknown;  ///< The pieces with no known word, each in quotes.
};

/// Splits a value into pieces, and finds which of them contain one of the key's words.
WordMatches match_words(const KeyDescription& key, std::string_view value) {
  WordMatches pieces;
  for (const std::string_view piece : split(value, " \t,;|+&/")) {
    const auto is_in_piece = [&](const std::string& word) { return piece.find(word) != std::string_view::npos; };
    if (std::ranges::any_of(key.words, is_in_piece)) {
      pieces.any_known = true;
    } else {
      pieces.unknown.push_back(in_quotes(piece));
    }
  }
  return pieces;
}

std::string fault_of_words(const KeyDescription& key, const std::string& value) {
  if (key.words.empty() || value.empty()) return {};
  const std::string choices = joined(key.words, ", ");
  if (key.match == Choices::Match::contained) {
    const WordMatches pieces = match_words(key, lowercase(value));
    if (!pieces.any_known) {
      return fmt::format("is {}, which holds none of {}, so {}", in_quotes(value), choices, key.otherwise);
    }
    if (pieces.unknown.empty()) return {};
    return fmt::format("holds {}, which the game ignores: the words are {}", joined(pieces.unknown, " and "), choices);
  }
  std::string given = value;
  if (key.kind == KeyDescription::Kind::integer) given = std::to_string(leading_int(value));
  if (key.kind == KeyDescription::Kind::real) given = fmt::format("{}", leading_float(value));
  if (std::ranges::any_of(key.words, [&](const std::string& word) { return equal_ignoring_case(word, given); })) {
    return {};
  }
  return fmt::format("is {}, which is none of {}, so {}", in_quotes(value), choices, key.otherwise);
}

}  // namespace

void check_value(const KeyDescription& key, const std::string& value,
                 const std::function<void(Diagnostic, std::string)>& report) {
  // Game types have a rule of their own, and their letter case matters.
  if (is_one_of(key.name, {"gametype", "!gametype"}) && !key.words.empty()) {
    const std::string words = joined(match_words(key, value).unknown, " or ");
    if (words.empty()) return;
    return report(make_finding(warning, "unknown-game-type",
                               fmt::format("no game type is called {}; they are {}", words, joined(key.words, ", "))),
                  words);
  }
  std::string fault = fault_of_numbers(key, value);
  if (fault.empty()) fault = fault_of_words(key, value);
  if (fault.empty()) return;
  report(make_finding(warning, "bad-value", fmt::format("{} {}", in_quotes(key.name), fault)), key.name + ' ' + value);
}

}  // namespace gentity::check
