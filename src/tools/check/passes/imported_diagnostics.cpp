// Turns the diagnostics of the map loader and of the dry runs into findings.
#include <fmt/core.h>

#include "engine/content/guesses.hpp"
#include "engine/core/text.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_access.hpp"
#include "tools/check/passes/passes.hpp"
#include "tools/check/rules.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

/// Whether the other passes find every case of this rule without playing, so that a dry run adds nothing.
bool is_checked_in_full(const Diagnostic& diagnostic) {
  return is_one_of(diagnostic.rule,
                   {"unknown-class", "missing-stage", "missing-tag", "target-loop", "too-many-locations", "script-loop",
                    "script-syntax", "script-unknown-event", "script-unknown-action", "script-limit", "script-argument",
                    "script-blocks-for-ever", "script-accent", "script-nul", "script-line-ends", "script-open-quote",
                    "script-open-comment", "script-long-word"});
}

/// The key at whose line a finding is shown: the target, or the key that the message quotes. Empty if there is none.
std::string_view key_at_fault(std::string_view rule, std::string_view message) {
  if (rule.ends_with("-target")) return "target";
  const std::size_t quote = message.find('\'');
  if (quote == std::string_view::npos || !is_one_of(rule, {"bad-value", "missing-key"})) return {};
  return message.substr(quote + 1, message.find('\'', quote + 1) - quote - 1);
}

Severity severity_of(const Diagnostic& diagnostic, const MapEntityInfo* entity) {
  const std::string& rule = diagnostic.rule;
  if (rule == "bad-value" && diagnostic.fatal) return error;
  // A missing key is not fatal for these classes: the game drops the entity, or does without the key.
  if (rule == "missing-key" && entity != nullptr &&
      (entity->from_mod() || entity->is({"team_WOLF_objective", "func_brushmodel", "path_corner_2",
                                         "info_train_spline_control", "info_train_spline_main"}))) {
    return warning;
  }
  if (rule == "missing-target") {
    const bool is_vital =
        entity != nullptr &&
        entity->is({"trigger_push", "func_train", "func_train_rotating", "path_corner", "info_limbo_camera",
                    "misc_constructiblemarker", "trigger_objective_info", "trigger_heal", "trigger_ammo"});
    return is_vital ? error : warning;
  }
  if (rule == "unreachable-target" && entity != nullptr && entity->is({"target_push"})) return warning;
  const LintRule* known = find_rule(rule);
  return known != nullptr && rule != "missing-activator" ? known->severity : warning;
}

class DiagnosticImporter {
 public:
  explicit DiagnosticImporter(const CheckContext& context)
      : index_(context.index), dry_runs_(context.dry_runs), findings_(context.findings) {
    for (const MapEntityInfo& entity : index_.entities) {
      if (entity.created) created_at_.emplace(entity.source->line, &entity);
    }
  }

  void import_from_loaders() {
    for (const Diagnostic& diagnostic : index_.map.warnings()) {
      if (diagnostic.entity && diagnostic.line == 0) {
        findings_.at(index_.entities.at(*diagnostic.entity), {},
                     make_finding(warning, diagnostic.rule, diagnostic.message));
      } else {
        findings_.add(severity_of(diagnostic, nullptr), diagnostic);
      }
    }
  }

  void import_from_dry_runs() {
    // The dry runs of several game types repeat most diagnostics, so equal ones are merged.
    std::map<std::tuple<std::string, std::optional<int>, int, std::string>,
             std::pair<Diagnostic, std::vector<std::string_view>>>
        merged;
    for (const std::unique_ptr<DryRun>& run : dry_runs_.runs) {
      for (const Diagnostic& each : run->level.diagnostics()) {
        // A map need not suit a game type that nobody has asked for.
        if (is_checked_in_full(each) || (each.rule == "game-type-entities" && !run->game_type.empty())) continue;
        auto& [diagnostic, game_types] = merged[{each.rule, each.entity, each.line, each.message}];
        diagnostic = each;
        game_types.push_back(run->game_type);
      }
    }
    for (const auto& [key, value] : merged) import_one(value.first, value.second);
  }

  /// For a script without a map, spawns each created entity alone to learn which keys its class misses.
  void import_from_created() {
    Level level = blank_level(GameKind::et, index_.map.edition(),
                              {.mods = cpp_mods_of(index_.blank), .lua_mods = lua_mods_of(index_.blank)});
    for (const MapEntityInfo& entity : index_.entities) {
      diagnostic_log_of(level) = {};
      level.free(level.spawn_from_keys(entity.source->pairs));
      for (const Diagnostic& each : level.diagnostics()) {
        const bool lacks_model = each.rule == "missing-model" && value_of(*entity.source, "model").empty();
        const bool has_bad_key = each.rule == "missing-key" || (each.rule == "bad-value" && each.fatal);
        if ((!has_bad_key && !lacks_model) || is_fixed_by_script(each, entity)) continue;
        findings_.at(entity, {}, make_finding(severity_of(each, &entity), each.rule, bare_message(each)));
      }
    }
  }

 private:
  /// A spawn area reads its name 100 ms after it is made, by when its own script may have set one.
  [[nodiscard]] bool is_fixed_by_script(const Diagnostic& diagnostic, const MapEntityInfo& entity) const {
    return diagnostic.rule == "missing-key" && entity.is({"team_WOLF_objective"}) && index_.is_given_message(entity);
  }

  void import_one(const Diagnostic& diagnostic, const std::vector<std::string_view>& game_types) {
    const std::string& rule = diagnostic.rule;
    if (!diagnostic.file.empty() && diagnostic.file == index_.script.file) return import_at_script_line(diagnostic);
    if (diagnostic.file.empty()) {
      // A diagnostic with no file is about an entity that another spawned, whose missing target is already reported.
      if (rule != "missing-target")
        findings_.at_map(make_finding(severity_of(diagnostic, nullptr), rule, diagnostic.message));
      return;
    }
    if (!diagnostic.entity || diagnostic.file != index_.entity_file()) {
      return findings_.add(severity_of(diagnostic, nullptr), diagnostic);
    }
    const MapEntityInfo& entity = index_.entities.at(*diagnostic.entity);
    if (rule == "missing-target" && (findings_.has(entity, rule) || findings_.has(entity, "inert-target"))) return;
    if (is_fixed_by_script(diagnostic, entity)) return;

    std::string message = bare_message(diagnostic);
    const auto admits = [&](const std::unique_ptr<DryRun>& each) { return each->admits(entity); };
    const bool is_everywhere = std::ssize(game_types) >= std::ranges::count_if(dry_runs_.runs, admits);
    if (const MapEntityList& targets = index_.named(entity.target); rule == "missing-target" && !targets.empty()) {
      if (!is_everywhere || !dry_runs_.survives(*targets.front())) {
        message = fmt::format("its target, {}, is not there when it looks", describe(*targets.front()));
      }
    }
    if (!is_everywhere) message += fmt::format(" (in {})", joined(game_types, " and "));
    const std::string key(key_at_fault(rule, message));
    findings_.at(entity, key,
                 make_finding(is_everywhere ? severity_of(diagnostic, &entity) : warning, rule, std::move(message)),
                 std::string(guess_in(diagnostic.message)));
  }

  void import_at_script_line(const Diagnostic& diagnostic) {
    const std::string& rule = diagnostic.rule;
    if (const auto created = created_at_.find(diagnostic.line);
        created != created_at_.end() && !rule.starts_with("script-")) {
      if (is_fixed_by_script(diagnostic, *created->second)) return;
      if (rule == "missing-target" && findings_.has(*created->second, rule)) return;
      return findings_.at(*created->second, {},
                          make_finding(severity_of(diagnostic, created->second), rule, bare_message(diagnostic)));
    }
    for (const std::string_view told :
         {std::string_view(rule), std::string_view("script-no-handler"), std::string_view("no-game-manager")}) {
      if (findings_.has(diagnostic.line, told)) return;
    }
    Diagnostic early = diagnostic;
    if (is_one_of(rule, {"script-bad-reference", "script-no-match"})) early.message += " (as the level starts)";
    findings_.add(severity_of(diagnostic, nullptr), early);
  }

  const MapIndex& index_;
  const DryRunSet& dry_runs_;
  FindingCollector& findings_;
  std::map<int, const MapEntityInfo*> created_at_;
};

}  // namespace

std::string bare_message(const Diagnostic& diagnostic) {
  // The entity's description ends with its position in parentheses.
  constexpr std::string_view end = "): ";
  const std::size_t found = diagnostic.message.find(end, diagnostic.message.find(" at ("));
  return found == std::string::npos ? diagnostic.message : diagnostic.message.substr(found + end.size());
}

void import_diagnostics(const CheckContext& context) {
  DiagnosticImporter importer(context);
  if (!context.index.has_map()) return importer.import_from_created();
  importer.import_from_loaders();
  importer.import_from_dry_runs();
}

}  // namespace gentity::check
