#include "games/et/script/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "engine/core/numbers.hpp"
#include "engine/core/text.hpp"

namespace gentity::et {
namespace {

using ParameterType = ActionParameter::Type;
using ParameterPresence = ActionParameter::Presence;

/// "weapon class" for WEAPON_CLASS.
std::string noun_of(const ActionParameter& parameter) {
  std::string noun = lowercase(parameter.name);
  std::ranges::replace(noun, '_', ' ');
  return noun;
}

std::vector<std::string> words_of(const ActionParameter& parameter) {
  std::vector<std::string> words;
  words.reserve(parameter.keywords.size());
  for (const ActionKeyword& keyword : parameter.keywords) words.emplace_back(keyword.word);
  return words;
}

const ActionKeyword* find_keyword(const ActionParameter& parameter, std::string_view word) {
  const auto found = std::ranges::find_if(parameter.keywords, [&](const ActionKeyword& keyword) {
    return keyword.word.empty() ||
           (keyword.word == "0" ? leading_int(word) == 0 : equal_ignoring_case(keyword.word, word));
  });
  return found != parameter.keywords.end() ? &*found : nullptr;
}

class ArgumentParser {
 public:
  ArgumentParser(const std::vector<ActionParameter>& parameters, std::span<const std::string> words,
                 const std::string& line, ActionArguments& result)
      : parameters_(parameters), rest_(words), line_(line), result_(result) {}

  void read_line() {
    read_all(parameters_);
    if (!has_given_up_ && !rest_.empty()) {
      const std::string usage = usage_of(parameters_);
      ignore(joined(rest_), "; it takes " + (usage.empty() ? "no arguments" : usage));
    }
    for (const ActionArgument& argument : result_.given) {
      if (argument.parameter->check != nullptr) argument.parameter->check(result_, argument);
    }
  }

 private:
  void read_all(const std::vector<ActionParameter>& parameters) {
    for (const ActionParameter& parameter : parameters) {
      if (!has_given_up_) read(parameter);
    }
  }

  void read(const ActionParameter& parameter) {
    if (parameter.type == ParameterType::options) return read_options(parameter);
    if (parameter.type == ParameterType::pairs) return read_pairs();
    if (rest_.empty() && parameter.type != ParameterType::ignored) return miss(parameter);
    if (parameter.type == ParameterType::choice) return read_choice(parameter);

    const bool takes_all = parameter.type == ParameterType::rest || parameter.type == ParameterType::ignored;
    const std::string& text = takes_all ? line_ : take();
    if (takes_all) rest_ = {};
    const ActionArgument& argument =
        result_.given.emplace_back(ActionArgument{&parameter, text, leading_int(text), leading_float(text)});
    if (parameter.type == ParameterType::integer || parameter.type == ParameterType::real) check_number(argument);
    if (parameter.reference) check_name(argument);
  }

  void miss(const ActionParameter& parameter) {
    if (parameter.presence == ParameterPresence::optional) return;
    has_given_up_ = true;
    result_.diagnostics.push_back({{.rule = std::string(argument_rule),
                                    .message = "an argument is missing; it takes " + usage_of(parameters_),
                                    .fatal = parameter.presence == ParameterPresence::required}});
  }

  void check_number(const ActionArgument& argument) {
    const ActionParameter& parameter = *argument.parameter;
    if (!is_number(argument.text)) {
      result_.warn(fmt::format("{} is no number; the game reads it as {}", in_quotes(argument.text), argument.real));
    }
    const auto require = [&](IntRange range, Editions editions) {
      if (range.contains(argument.integer)) return;
      result_.refuse(fmt::format("the {} must be {}, not {}", noun_of(parameter), to_string(range), argument.integer),
                     editions);
    };
    require(parameter.range.v2_60, only_2_60);
    require(parameter.range.legacy, only_legacy);
  }

  void check_name(const ActionArgument& argument) {
    constexpr std::size_t longest_name = 63;
    if (argument.text.size() <= longest_name) return;
    result_.warn(fmt::format("the game keeps only {} bytes of most names, so it may not find {}", longest_name,
                             in_quotes(argument.text)));
  }

  void read_choice(const ActionParameter& parameter) {
    const ActionKeyword* keyword = find_keyword(parameter, rest_.front());
    if (keyword == nullptr) return reject_word(parameter, take());
    if (!keyword->word.empty()) result_.given.push_back({&parameter, take(), keyword->code});
    follow(*keyword);
  }

  void reject_word(const ActionParameter& parameter, const std::string& word) {
    const std::vector<std::string> known = words_of(parameter);
    const std::string hint = did_you_mean(word, known);
    has_given_up_ = !parameter.forgives_unknown_word;
    result_.diagnostics.push_back({{.rule = std::string(argument_rule),
                                    .message = fmt::format("unknown {} {}{}", noun_of(parameter), in_quotes(word),
                                                           hint.empty() ? "; it takes " + joined(known, ", ") : hint),
                                    .fatal = has_given_up_}});
  }

  void read_options(const ActionParameter& parameter) {
    // A line can hold hundreds of words, and each diagnostic costs a search for a similar keyword.
    constexpr std::size_t max_diagnostics = 8;
    while (!rest_.empty() && !has_given_up_) {
      const std::string& word = take();
      if (const ActionKeyword* option = find_keyword(parameter, word)) {
        follow(*option);
      } else if (result_.diagnostics.size() < max_diagnostics) {
        ignore(word, did_you_mean(word, words_of(parameter)));
      }
    }
  }

  void read_pairs() {
    constexpr std::size_t most_pairs = 64;
    constexpr std::size_t most_bytes = 2048;
    if (rest_.size() % 2 != 0) result_.refuse(fmt::format("the key {} has no value", in_quotes(rest_.back())));
    std::size_t bytes = 0;
    for (const std::string& word : rest_) bytes += word.size() + 1;
    if (rest_.size() > 2 * most_pairs || bytes > most_bytes) {
      result_.refuse(fmt::format("it takes at most {} keys, and {} bytes in all", most_pairs, most_bytes));
    }
    rest_ = {};
  }

  void follow(const ActionKeyword& keyword) {
    result_.keywords.push_back(&keyword);
    result_.blocking = keyword.blocking.value_or(result_.blocking);
    read_all(keyword.values);
  }

  void ignore(std::string_view words, std::string_view hint) {
    result_.diagnostics.push_back(
        {script_warning(ignored_word_rule, fmt::format("the game ignores {}{}", in_quotes(words), hint))});
  }

  const std::string& take() {
    const std::string& word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  const std::vector<ActionParameter>& parameters_;
  std::span<const std::string> rest_;
  const std::string& line_;
  ActionArguments& result_;
  bool has_given_up_ = false;  ///< After a missing argument or an unknown word, the rest of the line has no meaning.
};

}  // namespace

const ActionArgument* ActionArguments::find(std::string_view name) const {
  for (const ActionArgument& argument : given | std::views::reverse) {
    if (argument.parameter->name == name) return &argument;
  }
  return nullptr;
}

const ActionArgument& ActionArguments::at(std::string_view name) const {
  const ActionArgument* found = find(name);
  if (found == nullptr)
    throw std::logic_error(fmt::format("a script action asks for {}, which it was not given", name));
  return *found;
}

bool ActionArguments::has(std::string_view word) const {
  return std::ranges::find(keywords, word, &ActionKeyword::word) != keywords.end();
}

void ActionArguments::refuse(std::string message, Editions editions) {
  diagnostics.push_back({script_fatal(argument_rule, std::move(message)), editions});
}

void ActionArguments::warn(std::string message, Editions editions) {
  diagnostics.push_back({script_warning(argument_rule, std::move(message)), editions});
}

ActionArguments read_arguments(const std::vector<ActionParameter>& parameters, Blocking blocking,
                               std::span<const std::string> words, const std::string& line) {
  ActionArguments result{.blocking = blocking};
  ArgumentParser(parameters, words, line, result).read_line();
  return result;
}

}  // namespace gentity::et
