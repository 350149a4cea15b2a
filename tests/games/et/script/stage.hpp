// A W:ET level that runs a script, with its event log.
#pragma once

#include <gtest/gtest.h>

#include "app/event_lines.hpp"
#include "engine/level/make_level.hpp"
#include "games/et/round.hpp"
#include "games/et/rules.hpp"
#include "games/et/script/runner.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

class Stage {
 public:
  struct Entry {
    Time time{};
    std::uint64_t cause = 0;
    std::string kind;
    Entity entity;
    std::string text;
  };

  explicit Stage(const Map& map, LevelOptions options = {})
      : level(make_level(map, make_rules(map), with_log(std::move(options)))) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  Stage& run_to(Time time) {
    level.run(time - level.now());
    return *this;
  }

  Entity named(std::string_view script_name) { return script_named(level, script_name).at(0); }
  int accum(std::string_view script_name, int index) {
    return level.get<ScriptInstance>(named(script_name)).accumulators.at(index);
  }

  /// "time text" for each event of a kind, joined by "; ".
  [[nodiscard]] std::string told(std::string_view kind) const {
    std::string text;
    for (const Entry& entry : log) {
      if (entry.kind == kind)
        text += (text.empty() ? "" : "; ") + std::to_string(entry.time.count()) + " " + entry.text;
    }
    return text;
  }

  /// "line rule" for each diagnostic, likewise.
  [[nodiscard]] std::string faults() const {
    std::string text;
    for (const Diagnostic& fault : level.diagnostics()) {
      text += (text.empty() ? "" : "; ") + std::to_string(fault.line) + " " + fault.rule;
    }
    return text;
  }

  std::vector<Entry> log;  ///< An event's id is its position plus 1.
  Level level;

 private:
  LevelOptions with_log(LevelOptions options) {
    options.event_log = [this](const LogEvent& event) {
      log.push_back({event.time, event.cause, std::string(event.kind), event.entity, display_text(event)});
    };
    return options;
  }
};

}  // namespace gentity::et
