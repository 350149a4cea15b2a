#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/reference/reference.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr std::string_view introduction = R"(# Script reference

Every event and action of W:ET's map scripts. [scripts.md](scripts.md) says how scripts run. This page is made by
`gentity check --script-reference`.

## Events

A handler runs when its event is raised on an entity that has its block. A handler with no parameter matches every
parameter. The `trigger` action can raise `trigger` on any entity, with any name. A row that names a class replaces the
row for any class.

| Event | Parameters | Class | Edition | Raised when |
|---|---|---|---|---|
)";

constexpr std::string_view about_actions = R"(
## Actions

An action takes the rest of its line. Words in capitals stand for values, `[...]` may be left out, and `<a | b>` is one of
several forms. Letter case is ignored. A `TEAM` is 0 for the Axis and 1 for the Allies, and a `TARGET` is a targetname.
A missing argument, or one outside its limits, stops the real server when the action runs. An action that the edition
lacks stops it as the map loads.
)";

/// Formats text as code in a Markdown table's cell.
std::string code_cell(std::string_view text) { return '`' + replaced(std::string(text), "|", "\\|") + '`'; }

std::string code_list(const std::vector<std::string_view>& words, std::string_view for_empty_word) {
  std::vector<std::string> cells;
  cells.reserve(words.size());
  for (const std::string_view word : words)
    cells.push_back(word.empty() ? std::string(for_empty_word) : code_cell(word));
  return joined(cells, ", ");
}

std::string_view editions_cell(et::Editions given) {
  return given.legacy == given.v2_60 ? "both" : name_of(given.legacy ? Edition::legacy : Edition::v2_60);
}

std::string parameters_cell(const et::ClassEvent& row) {
  if (!row.parameter_key.empty()) return "its " + code_cell(row.parameter_key);
  if (et::takes_text(row.event)) return code_list(row.parameters, "none");
  return et::definition_of(row.event).parameter == et::EventParameter::health ? "a health" : "ignored";
}

std::string event_rows(const et::EventDefinition& form) {
  std::string text;
  for (const et::ClassEvent& row : et::class_events()) {
    if (row.event != form.event) continue;
    text +=
        fmt::format("| {} | {} | {} | {} | {} |\n", code_cell(form.name), parameters_cell(row),
                    row.classes.empty() ? "any" : code_list(row.classes, ""), editions_cell(row.editions), row.help);
  }
  if (!text.empty()) return text;
  return fmt::format("| {} | ignored | none | {} | Never, though a handler may name it. |\n", code_cell(form.name),
                     editions_cell(form.editions));
}

std::string_view blocking_cell(et::Blocking blocking) {
  if (blocking == et::Blocking::blocks) return "yes";
  return blocking == et::Blocking::may_block ? "may" : "no";
}

/// The limits and choices of one action's parameters, including nested ones.
struct ParameterDetails {
  std::vector<std::string> limits;
  std::vector<const et::ActionParameter*> long_choices;
  bool may_block = false;

  void add(const std::vector<et::ActionParameter>& parameters) {
    for (const et::ActionParameter& parameter : parameters) {
      if (parameter.range.legacy != et::IntRange{}) add_limit(parameter);
      if (et::is_long_choice(parameter)) long_choices.push_back(&parameter);
      for (const et::ActionKeyword& keyword : parameter.keywords) {
        may_block = may_block || blocking_cell(keyword.blocking.value_or(et::Blocking::goes_on)) != "no";
        add(keyword.values);
      }
    }
  }

  void add_limit(const et::ActionParameter& parameter) {
    std::string limit = fmt::format("{} is {}", code_cell(parameter.name), to_string(parameter.range.legacy));
    if (parameter.range.v2_60 != parameter.range.legacy) limit += ", but in 2.60 " + to_string(parameter.range.v2_60);
    if (std::ranges::count(limits, limit + '.') == 0) limits.push_back(limit + '.');
  }
};

class ActionTableWriter {
 public:
  std::string write() && {
    std::string_view topic;
    for (const et::ActionDefinition& form : et::action_definitions()) {
      if (std::exchange(topic, form.topic) != form.topic) {
        text_ += fmt::format("\n### {}\n\n| Action | Blocks | Edition | Effect |\n|---|---|---|---|\n", topic);
      }
      write_row(form);
    }
    text_ += "\n### Operations\n\n| Operation | Of | Effect |\n|---|---|---|\n";
    for (const OperationRow& each : operations_) {
      text_ += fmt::format("| {} | {} | {} |\n", code_cell(each.usage), code_list(each.actions, ""), each.help);
    }
    return std::move(text_);
  }

 private:
  /// A keyword that has its own help, and so its own row in the table of operations.
  struct OperationRow {
    std::string usage;
    std::string_view help;
    std::vector<std::string_view> actions;
  };

  void write_row(const et::ActionDefinition& form) {
    ParameterDetails details;
    details.add(form.parameters);
    std::vector<std::string> sentences{std::string(form.help)};
    sentences.insert(sentences.end(), details.limits.begin(), details.limits.end());
    for (const et::ActionParameter* choice : details.long_choices) {
      std::vector<std::string_view> plain_words;
      for (const et::ActionKeyword& keyword : choice->keywords) {
        if (keyword.help.empty())
          plain_words.push_back(keyword.word);
        else
          explain(form, keyword);
      }
      if (!plain_words.empty())
        sentences.push_back(fmt::format("{} is one of {}.", code_cell(choice->name), code_list(plain_words, "")));
    }
    if (!form.plain_game.empty()) sentences.push_back(fmt::format("Without ETPro, 2.60 {}.", form.plain_game));
    const std::string usage = et::usage_of(form.parameters);
    text_ += fmt::format(
        "| {} | {} | {} | {} |\n", code_cell(std::string(form.name) + (usage.empty() ? "" : " ") + usage),
        details.may_block ? "may" : blocking_cell(form.blocking), editions_cell(form.editions), joined(sentences));
  }

  void explain(const et::ActionDefinition& form, const et::ActionKeyword& keyword) {
    const std::string usage = et::usage_of(keyword);
    const auto found = std::ranges::find(operations_, usage, &OperationRow::usage);
    (found != operations_.end() ? *found : operations_.emplace_back(OperationRow{usage, keyword.help}))
        .actions.push_back(form.name);
  }

  std::string text_;
  std::vector<OperationRow> operations_;
};

}  // namespace

std::string script_reference() {
  std::string text(introduction);
  for (const et::EventDefinition& form : et::event_definitions()) text += event_rows(form);
  return text + std::string(about_actions) + ActionTableWriter().write();
}

}  // namespace gentity::check
