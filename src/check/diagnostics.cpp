// Turns what the readers and the rehearsed levels have said into findings.
#include <fmt/core.h>

#include "check/passes.hpp"
#include "check/rule_book.hpp"
#include "check/words.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"

namespace gentity::check {
namespace {

using enum Severity;

/// The checks find all of these without playing, in every handler and for every entity.
bool is_checked_in_full(const Diagnostic& diagnostic) {
  return is_one_of(diagnostic.rule,
                   {"unknown-class", "missing-stage", "missing-tag", "target-loop", "too-many-locations", "script-loop",
                    "script-syntax", "script-unknown-event", "script-unknown-action", "script-limit", "script-argument",
                    "script-blocks-for-ever", "script-accent", "script-nul", "script-line-ends", "script-open-quote",
                    "script-open-comment", "script-long-word"});
}

Severity severity_of(std::string_view rule, const Thing* thing) {
  // The game drops these, or does without the key.
  if (rule == "missing-key" && thing != nullptr &&
      (thing->from_mod() || thing->is({"team_WOLF_objective", "func_brushmodel", "path_corner_2",
                                       "info_train_spline_control", "info_train_spline_main"}))) {
    return warning;
  }
  if (rule == "missing-target") {
    const bool is_vital = thing != nullptr && thing->is({"trigger_push", "func_train", "func_train_rotating",
                                                         "path_corner", "info_limbo_camera", "misc_constructiblemarker",
                                                         "trigger_objective_info", "trigger_heal", "trigger_ammo"});
    return is_vital ? error : warning;
  }
  if (rule == "unreachable-target" && thing != nullptr && thing->is({"target_push"})) return warning;
  const Rule* known = find_rule(rule);
  return known != nullptr && rule != "missing-activator" ? known->severity : warning;
}

struct Said {
  const Diagnostic* diagnostic = nullptr;
  std::vector<std::string_view> game_types;
};

class Adopter {
 public:
  explicit Adopter(const Inspection& inspection)
      : survey_(inspection.survey), start_up_(inspection.start_up), findings_(inspection.findings) {
    for (const Thing& thing : survey_.things) {
      if (thing.created) created_at_.emplace(thing.source->line, &thing);
    }
  }

  void adopt_from_readers() {
    for (const Diagnostic& diagnostic : survey_.map.warnings()) {
      if (diagnostic.entity && diagnostic.line == 0) {
        findings_.at(survey_.things.at(*diagnostic.entity), {}, {warning, diagnostic.rule, diagnostic.message});
      } else {
        findings_.add(severity_of(diagnostic.rule, nullptr), diagnostic);
      }
    }
  }

  void adopt_from_rehearsals() {
    std::map<std::tuple<std::string, std::optional<int>, int, std::string>, Said> all;
    for (const std::unique_ptr<Rehearsal>& rehearsal : start_up_.rehearsals) {
      for (const Diagnostic& each : rehearsal->level.diagnostics()) {
        if (is_checked_in_full(each)) continue;
        Said& said = all[{each.rule, each.entity, each.line, each.message}];
        said.diagnostic = &each;
        said.game_types.push_back(rehearsal->game_type);
      }
    }
    for (const auto& [key, said] : all) adopt(said);
  }

  /// With no map to play, each is made on its own to hear which keys its class misses.
  void adopt_from_created() {
    const Setup& setup = survey_.blank.state().setup;
    Level level = blank_level(GameKind::et, {.mods = setup.mods, .lua_mods = setup.lua_mods});
    for (const Thing& thing : survey_.things) {
      level.state().reports = {};
      level.free(level.spawn_from_keys(thing.source->pairs));
      for (const Diagnostic& each : level.diagnostics()) {
        const bool lacks_model = each.rule == "missing-model" && value_of(*thing.source, "model").empty();
        if (each.rule != "missing-key" && !lacks_model) continue;
        findings_.at(thing, {}, {severity_of(each.rule, &thing), each.rule, bare_message(each)});
      }
    }
  }

 private:
  void adopt(const Said& said) {
    const Diagnostic& diagnostic = *said.diagnostic;
    const std::string& rule = diagnostic.rule;
    if (!diagnostic.file.empty() && diagnostic.file == survey_.script.file) return adopt_in_script(diagnostic);
    if (diagnostic.file.empty()) {
      // Its entity is one that the script has created, and the checks have told of that at its line.
      if (rule != "missing-target") findings_.at_map({severity_of(rule, nullptr), rule, diagnostic.message});
      return;
    }
    if (!diagnostic.entity || diagnostic.file != survey_.entity_file()) {
      return findings_.add(severity_of(rule, nullptr), diagnostic);
    }
    const Thing& thing = survey_.things.at(*diagnostic.entity);
    if (rule == "missing-target" && (findings_.has(thing, rule) || findings_.has(thing, "inert-target"))) return;

    std::string message = bare_message(diagnostic);
    const auto admits = [&](const std::unique_ptr<Rehearsal>& each) { return each->admits(thing); };
    const bool is_everywhere = std::ssize(said.game_types) >= std::ranges::count_if(start_up_.rehearsals, admits);
    if (const Things& targets = survey_.named(thing.target); rule == "missing-target" && !targets.empty()) {
      if (!is_everywhere || !start_up_.lasts(*targets.front())) {
        message = fmt::format("its target, {}, is not there when it looks", describe(*targets.front()));
      }
    }
    if (!is_everywhere) message += fmt::format(" (in {})", joined(said.game_types, " and "));
    findings_.at(thing, rule.ends_with("-target") ? "target" : "",
                 {is_everywhere ? severity_of(rule, &thing) : warning, rule, std::move(message)});
  }

  void adopt_in_script(const Diagnostic& diagnostic) {
    const std::string& rule = diagnostic.rule;
    if (const auto created = created_at_.find(diagnostic.line);
        created != created_at_.end() && !rule.starts_with("script-")) {
      return findings_.at(*created->second, {}, {severity_of(rule, created->second), rule, bare_message(diagnostic)});
    }
    for (const std::string_view told :
         {std::string_view(rule), std::string_view("script-no-handler"), std::string_view("no-game-manager")}) {
      if (findings_.has(diagnostic.line, told)) return;
    }
    Diagnostic early = diagnostic;
    if (is_one_of(rule, {"script-bad-reference", "script-no-match"})) early.message += " (as the level starts)";
    findings_.add(severity_of(rule, nullptr), early);
  }

  const Survey& survey_;
  const StartUp& start_up_;
  Findings& findings_;
  std::map<int, const Thing*> created_at_;
};

}  // namespace

std::string bare_message(const Diagnostic& diagnostic) {
  // The description ends with the entity's position.
  constexpr std::string_view end = "): ";
  const std::size_t found = diagnostic.message.find(end, diagnostic.message.find(" at ("));
  return found == std::string::npos ? diagnostic.message : diagnostic.message.substr(found + end.size());
}

void adopt_diagnostics(const Inspection& inspection) {
  Adopter adopter(inspection);
  if (!inspection.survey.has_map()) return adopter.adopt_from_created();
  adopter.adopt_from_readers();
  adopter.adopt_from_rehearsals();
}

}  // namespace gentity::check
