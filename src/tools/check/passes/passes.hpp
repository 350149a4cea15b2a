// The passes of the linter. Each looks for one family of faults.
#pragma once

#include "tools/check/analysis/control_flow.hpp"
#include "tools/check/analysis/dry_run.hpp"
#include "tools/check/passes/finding_collector.hpp"

namespace gentity::check {

struct CheckContext {
  const MapIndex& index;
  const ControlFlow& flow;
  DryRunSet& dry_runs;
  FindingCollector& findings;
};

void check_keys(const CheckContext& context);
void check_targets(const CheckContext& context);
void check_spawn_points(const CheckContext& context);
void check_game_types(const CheckContext& context);
void check_objectives(const CheckContext& context);
void check_script_text(const CheckContext& context);
void check_script_actions(const CheckContext& context);
void check_script_flow(const CheckContext& context);
std::vector<LimitUsage> check_limits(const CheckContext& context);

/// Adds the diagnostics of the map loader and the dry runs, except those that the passes above have reported.
void import_diagnostics(const CheckContext& context);

/// Must run last, because it uses entities in the dry runs and so changes their levels.
void check_loops(const CheckContext& context);

/// Follows a use from `used` through relays, to the first entity that crashes the game without an activator, or null.
const MapEntityInfo* needs_activator(const MapIndex& index, const MapEntityList& used, bool by_script);

/// A level diagnostic's message, without the description of the entity that it begins with.
std::string bare_message(const Diagnostic& diagnostic);

}  // namespace gentity::check
