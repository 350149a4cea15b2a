#include "tools/check/editors/script_words.hpp"

#include <algorithm>
#include <cctype>

#include "games/et/script/language.hpp"

namespace gentity::check {
namespace {

void add_if_word(std::string_view text, std::set<std::string>& words) {
  const auto is_word_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (text.find_first_not_of("0123456789") != std::string_view::npos && std::ranges::all_of(text, is_word_letter))
    words.emplace(text);
}

void add_keywords(const std::vector<et::ActionParameter>& parameters, std::set<std::string>& words) {
  for (const et::ActionParameter& parameter : parameters) {
    for (const et::ActionKeyword& keyword : parameter.keywords) {
      add_if_word(keyword.word, words);
      add_keywords(keyword.values, words);
    }
  }
}

}  // namespace

ScriptWords script_words() {
  ScriptWords words;
  for (const et::EventDefinition& event : et::event_definitions()) words.events.emplace(event.name);
  for (const et::ActionDefinition& action : et::action_definitions()) {
    words.actions.emplace(action.name);
    add_keywords(action.parameters, words.keywords);
  }
  for (const et::ClassEvent& event : et::class_events()) {
    for (const std::string_view parameter : event.parameters) add_if_word(parameter, words.keywords);
  }
  return words;
}

}  // namespace gentity::check
