#include "tools/test/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/json_writer.hpp"
#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"

namespace gentity::map_test {
namespace {

struct Tally {
  std::size_t run = 0;
  std::size_t total = 0;

  void add(std::uint64_t runs) {
    run += runs > 0 ? 1 : 0;
    ++total;
  }
};

Tally handler_tally(const ScriptCoverage& script) {
  Tally tally;
  for (const HandlerCoverage& handler : script.handlers) tally.add(handler.runs);
  return tally;
}

Tally action_tally(const ScriptCoverage& script) {
  Tally tally;
  for (const HandlerCoverage& handler : script.handlers) {
    for (const ActionCoverage& action : handler.actions) tally.add(action.runs);
  }
  return tally;
}

ScriptCoverage outline_of(const et::Script& script) {
  ScriptCoverage outline{script.file};
  for (const et::ScriptBlock& block : script.blocks) {
    for (const et::ScriptHandler& handler : block.handlers) {
      std::string name = fmt::format("{} {}", block.name, to_string(handler.event));
      if (!handler.parameter.empty()) name += ' ' + handler.parameter;
      HandlerCoverage& added = outline.handlers.emplace_back(HandlerCoverage{std::move(name), handler.line});
      for (const et::ScriptAction& action : handler.actions) added.actions.push_back({action.line});
    }
  }
  return outline;
}

/// Two archives can each hold a script of the same name, so the name alone does not tell.
bool is_same_script(const ScriptCoverage& a, const ScriptCoverage& b) {
  const auto is_same_handler = [](const HandlerCoverage& one, const HandlerCoverage& other) {
    return one.name == other.name && one.line == other.line &&
           std::ranges::equal(one.actions, other.actions, {}, &ActionCoverage::line, &ActionCoverage::line);
  };
  return a.file == b.file && std::ranges::equal(a.handlers, b.handlers, is_same_handler);
}

/// The runs of each line that has a handler's name or an action.
std::map<int, std::uint64_t> runs_by_line(const ScriptCoverage& script) {
  std::map<int, std::uint64_t> lines;
  for (const HandlerCoverage& handler : script.handlers) {
    lines[handler.line] = handler.runs;
    for (const ActionCoverage& action : handler.actions) lines[action.line] = action.runs;
  }
  return lines;
}

}  // namespace

void ScriptRuns::count(const LogEvent& event) {
  if (event.line == 0) return;
  if (event.kind == "script") ++handlers[event.line];
  if (event.kind == "action") ++actions[event.line];
}

void Coverage::add(const Map& map, const ScriptRuns& runs) {
  if (map.game() != GameKind::et) return;
  ScriptCoverage outline = outline_of(et::script_of(map));
  if (outline.handlers.empty()) return;
  auto script =
      std::ranges::find_if(scripts_, [&](const ScriptCoverage& known) { return is_same_script(known, outline); });
  if (script == scripts_.end()) script = scripts_.insert(script, std::move(outline));
  const auto at = [](const std::map<int, std::uint64_t>& counts, int line) {
    return counts.contains(line) ? counts.at(line) : 0;
  };
  for (HandlerCoverage& handler : script->handlers) {
    handler.runs += at(runs.handlers, handler.line);
    for (ActionCoverage& action : handler.actions) action.runs += at(runs.actions, action.line);
  }
}

std::string Coverage::as_text() const {
  if (scripts_.empty()) return "No test's map has a script.\n";
  std::string text;
  for (const ScriptCoverage& script : scripts_) {
    const std::string file = printable(script.file);
    const Tally handlers = handler_tally(script);
    const Tally actions = action_tally(script);
    text += fmt::format("{}: the tests ran {} of {} handlers and {} of {} actions\n", file, handlers.run,
                        handlers.total, actions.run, actions.total);
    for (const HandlerCoverage& handler : script.handlers) {
      // A handler has no branches, so every action after the first that did not run did not run either.
      const auto missed = std::ranges::find(handler.actions, 0U, &ActionCoverage::runs);
      if (handler.runs == 0) {
        text += fmt::format("{}:{}: {} never ran\n", file, handler.line, printable(handler.name));
      } else if (missed != handler.actions.end()) {
        text += fmt::format("{}:{}: {} never got to this line\n", file, missed->line, printable(handler.name));
      }
    }
  }
  return text;
}

std::string Coverage::as_lcov() const {
  std::string text = "TN:gentity\n";
  for (const ScriptCoverage& script : scripts_) {
    text += fmt::format("SF:{}\n", printable(script.file));
    for (const HandlerCoverage& handler : script.handlers) {
      // The format needs names that are unique and have no comma.
      std::string name = fmt::format("{} (line {})", printable(handler.name), handler.line);
      std::ranges::replace(name, ',', ' ');
      text += fmt::format("FN:{},{}\nFNDA:{},{}\n", handler.line, name, handler.runs, name);
    }
    const Tally handlers = handler_tally(script);
    text += fmt::format("FNF:{}\nFNH:{}\n", handlers.total, handlers.run);
    Tally lines;
    for (const auto& [line, runs] : runs_by_line(script)) {
      text += fmt::format("DA:{},{}\n", line, runs);
      lines.add(runs);
    }
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.total, lines.run);
  }
  return text;
}

void Coverage::write(JsonWriter& json) const {
  json.begin_array();
  for (const ScriptCoverage& script : scripts_) {
    json.begin_object().member("script", script.file);
    for (const auto& [name, tally] :
         {std::pair("handlers", handler_tally(script)), std::pair("actions", action_tally(script))}) {
      json.key(name).begin_object().member("run", tally.run).member("total", tally.total).end_object();
    }
    const std::map<int, std::uint64_t> lines = runs_by_line(script);
    for (const bool has_run : {true, false}) {
      json.key(has_run ? "lines_run" : "lines_not_run").begin_array();
      for (const auto& [line, runs] : lines) {
        if ((runs > 0) == has_run) json.value(line);
      }
      json.end_array();
    }
    json.end_object();
  }
  json.end_array();
}

}  // namespace gentity::map_test
