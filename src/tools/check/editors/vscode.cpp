// An extension for VS Code that has no code: a grammar and snippets. And tasks for a workspace.
#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/editors/editors.hpp"
#include "tools/check/editors/script_words.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr std::string_view vscode_manifest = R"json({
  "name": "et-script",
  "displayName": "W:ET map scripts",
  "description": "@MARK@ Highlighting and completion of W:ET map scripts.",
  "publisher": "gentity",
  "version": "@VERSION@",
  "engines": {"vscode": "^1.75.0"},
  "contributes": {
    "languages": [
      {"id": "et-script", "aliases": ["W:ET script"], "extensions": [".script"], "configuration": "./language.json"}
    ],
    "grammars": [{"language": "et-script", "scopeName": "source.et-script", "path": "./grammar.json"}],
    "snippets": [{"language": "et-script", "path": "./snippets.json"}]
  }
}
)json";

constexpr std::string_view vscode_language = R"json({
  "comments": {"lineComment": "//", "blockComment": ["/*", "*/"]},
  "brackets": [["{", "}"]],
  "autoClosingPairs": [{"open": "{", "close": "}"}, {"open": "\"", "close": "\"", "notIn": ["string", "comment"]}]
}
)json";

// `trigger` is both an event and an action, so the depth of braces decides. As in the game, a comment starts only where
// a word could.
constexpr std::string_view vscode_grammar = R"json({
  "comment": "@MARK@",
  "scopeName": "source.et-script",
  "patterns": [
    {"include": "#text"},
    {"begin": "\\{", "end": "\\}", "patterns": [{"include": "#block"}]},
    {"match": "[^\\s{}\"]+", "name": "entity.name.type.et-script"}
  ],
  "repository": {
    "text": {"patterns": [
      {"match": "//.*", "name": "comment.line.double-slash.et-script"},
      {"begin": "/\\*", "end": "\\*/", "name": "comment.block.et-script"},
      {"begin": "\"", "end": "\"|$", "name": "string.quoted.double.et-script"}
    ]},
    "arguments": {"patterns": [
      {"match": "(?i)(?:@KEYWORDS@)(?![^\\s{}])", "name": "constant.language.et-script"},
      {"match": "-?(?:\\d+\\.?\\d*|\\.\\d+)(?![^\\s{}])", "name": "constant.numeric.et-script"},
      {"match": "[^\\s{}\"]+"}
    ]},
    "block": {"patterns": [
      {"include": "#text"},
      {"begin": "\\{", "end": "\\}", "patterns": [{"include": "#handler"}]},
      {"match": "(?i)(?:^|(?<=[{}]))\\s*(@EVENTS@)(?![^\\s{}])",
       "captures": {"1": {"name": "keyword.control.et-script"}}},
      {"include": "#arguments"}
    ]},
    "handler": {"patterns": [
      {"include": "#text"},
      {"begin": "\\{", "end": "\\}", "patterns": [{"include": "#text"}, {"include": "#arguments"}]},
      {"match": "(?i)(?:^|(?<=[{}]))\\s*(@ACTIONS@)(?![^\\s{}])",
       "captures": {"1": {"name": "support.function.et-script"}}},
      {"include": "#arguments"}
    ]}
  }
}
)json";

constexpr std::string_view vscode_task = R"json(    {
      "label": "@LABEL@",
      "type": "process",
      "command": @PROGRAM@,
      "args": @ARGUMENTS@,
      "group": "build",
      "problemMatcher": {
        "owner": "gentity",
        "source": "gentity",
        "fileLocation": ["autoDetect", "${workspaceFolder}"],
        "pattern": {
          "regexp": "^(\\S.*?):(\\d+): (error|warning|note): (.*) \\[([a-z0-9-]+)\\]$",
          "file": 1, "line": 2, "severity": 3, "message": 4, "code": 5
        }
      }
    })json";

std::string filled(std::string_view form, std::initializer_list<std::pair<std::string_view, std::string>> values) {
  std::string text = replaced(std::string(form), "@MARK@", editor_file_mark);
  for (const auto& [name, value] : values) text = replaced(std::move(text), name, value);
  return text;
}

std::string json_of(const auto& value) {
  std::string text;
  JsonWriter(text).value(value);
  return text;
}

/// VS Code allows comments in its own files, but not in a manifest or grammar.
std::string with_mark_comment(std::string_view json) { return fmt::format("// {}\n{}", editor_file_mark, json); }

/// The action with a placeholder for each argument that it needs. A choice among plain words gets a menu.
std::string snippet_of(const et::ActionDefinition& action) {
  using Parameter = et::ActionParameter;
  std::string body(action.name);
  if (action.takes_pairs()) return body + "\n{\n\t${1:KEY} \"${2:VALUE}\"\n}";
  int number = 0;
  for (const Parameter& parameter : action.parameters) {
    if (parameter.presence == Parameter::Presence::optional || parameter.type == Parameter::Type::options ||
        parameter.type == Parameter::Type::ignored)
      continue;
    std::vector<std::string_view> words;
    words.reserve(parameter.keywords.size());
    for (const et::ActionKeyword& keyword : parameter.keywords) words.push_back(keyword.word);
    const bool has_menu = !words.empty() && std::ranges::count(words, "") == 0;
    body += has_menu ? fmt::format(" ${{{}|{}|}}", ++number, joined(words, ","))
                     : fmt::format(" ${{{}:{}}}", ++number, parameter.name);
  }
  return body;
}

std::string snippet_entry(std::string_view name, std::string_view kind, std::string_view body, std::string help,
                          et::Editions editions) {
  if (editions.legacy != editions.v2_60)
    help += fmt::format(" Only in {}.", title_of(editions.legacy ? Edition::legacy : Edition::v2_60));
  return fmt::format(R"json(  "{} ({})": {{"prefix": "{}", "body": {}, "description": {}}})json", name, kind, name,
                     json_of(body), json_of(help));
}

std::string vscode_snippets() {
  std::vector<std::string> entries;
  for (const et::EventDefinition& event : et::event_definitions()) {
    const std::span<const et::ClassEvent> rows = et::class_events();
    const auto row = std::ranges::find(rows, event.event, &et::ClassEvent::event);
    const char* parameter = event.parameter == et::EventParameter::ignored ? "" : " $1";
    entries.push_back(snippet_entry(event.name, "event", fmt::format("{}{}\n{{\n\t$0\n}}", event.name, parameter),
                                    std::string(row == rows.end() ? "Never raised." : row->help), event.editions));
  }
  for (const et::ActionDefinition& action : et::action_definitions()) {
    entries.push_back(snippet_entry(action.name, "action", snippet_of(action),
                                    fmt::format("{} {}\n{}", action.name, et::usage_of(action.parameters), action.help),
                                    action.editions));
  }
  return fmt::format("{{\n{}\n}}\n", joined(entries, ",\n"));
}

std::string vscode_tasks(const EditorTask& task) {
  const auto entry = [&](const char* label, const char* file) {
    std::vector<std::string> arguments{"check", file};
    arguments.insert(arguments.end(), task.options.begin(), task.options.end());
    return filled(vscode_task,
                  {{"@LABEL@", label}, {"@ARGUMENTS@", json_of(arguments)}, {"@PROGRAM@", json_of(task.program)}});
  };
  return fmt::format("{{\n  \"version\": \"2.0.0\",\n  \"tasks\": [\n{},\n{}\n  ]\n}}\n",
                     entry("gentity: check this file", "${file}"),
                     entry("gentity: check this script with its map", "${fileDirname}/${fileBasenameNoExtension}.map"));
}

}  // namespace

std::vector<EditorFile> vscode_files(const EditorTask& task, std::string_view version) {
  const ScriptWords words = script_words();
  return {{"et-script/package.json", filled(vscode_manifest, {{"@VERSION@", std::string(version)}})},
          {"et-script/language.json", with_mark_comment(vscode_language)},
          {"et-script/grammar.json", filled(vscode_grammar, {{"@EVENTS@", joined(words.events, "|")},
                                                             {"@ACTIONS@", joined(words.actions, "|")},
                                                             {"@KEYWORDS@", joined(words.keywords, "|")}})},
          {"et-script/snippets.json", with_mark_comment(vscode_snippets())},
          {"tasks.json", with_mark_comment(vscode_tasks(task))}};
}

}  // namespace gentity::check
