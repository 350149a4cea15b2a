// Checks keys that name other entities, and entities that nothing refers to.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "tools/check/passes/passes.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

/// Whether the class makes no use of `target`, which is then left over or meant for the compiler.
bool ignores_target(const MapEntityInfo& entity) {
  return entity.class_info == nullptr ||
         entity.is({"worldspawn", "light", "lightJunior", "misc_model", "misc_gamemodel", "func_group", "info_null",
                    "info_notnull", "target_position", "misc_teleporter_dest", "target_location", "trigger_hurt",
                    "team_WOLF_objective", "misc_commandmap_marker"});
}

/// Whether the entity carries players to its target, so that without one a route through the map is gone.
bool leads_to_target(const MapIndex& index, const MapEntityInfo& entity) {
  return entity.is({"trigger_teleport", "func_train", "func_train_rotating"}) ||
         (entity.is({"trigger_push"}) && !index.is_et()) ||
         (entity.is({"target_teleporter"}) && index.is_fired(entity));
}

/// Whether W:ET stops the map if the entity has no `target`.
bool must_have_target(const MapIndex& index, const MapEntityInfo& entity) {
  return index.is_et() && (entity.is({"info_limbo_camera", "misc_constructiblemarker", "func_debris"}) ||
                           (entity.is({"target_speaker"}) && entity.has_flag("vis_multiple")));
}

/// Whether the game stops if nothing has the name that this key gives.
bool stops_game_if_missing(const MapIndex& index, const MapEntityInfo& entity, std::string_view key) {
  if (key != "target") return key == "damageparent";
  return must_have_target(index, entity) ||
         (index.is_et() && entity.is({"trigger_objective_info", "trigger_heal", "trigger_ammo"}));
}

/// Whether the class does nothing but fire its targets.
bool only_fires(const MapEntityInfo& entity) {
  return entity.is({"trigger_multiple", "trigger_once", "trigger_always", "func_button", "func_timer", "target_relay",
                    "target_delay", "target_counter", "func_invisible_user"});
}

/// Whether the entity does nothing, or stays shut or hidden, until it is used.
bool waits_for_use(const MapIndex& index, const MapEntityInfo& entity) {
  const MapKeys keys = index.keys(entity);
  if (entity.is({"target_speaker"})) return !entity.has_flag("looped_on") && !keys.find("wait");
  if (index.is_et() && entity.is({"team_CTF_redspawn", "team_CTF_bluespawn"})) return !entity.has_flag("start_active");
  if (entity.is({"func_timer", "target_laser"})) return !entity.has_flag("start_on");
  if (entity.is({"func_door"})) return !index.is_et() && keys.integer("health") == 0;
  if (entity.class_info->is_item || entity.is({"func_plat", "target_push", "misc_spawner"}) ||
      entity.classname.starts_with("shooter_"))
    return true;
  return entity.class_info->callbacks == std::vector<std::string>{"use"} || entity.is({"target_delay"});
}

class TargetChecker {
 public:
  explicit TargetChecker(const CheckContext& context)
      : index_(context.index), flow_(context.flow), dry_runs_(context.dry_runs), findings_(context.findings) {
    for (const HandlerInfo& handler : index_.handlers) index_handler(handler);
    for (const MapEntityInfo* train : index_.of_class("func_train")) follow_route(*train);
    for (const MapEntityInfo* train : index_.of_class("func_train_rotating")) follow_route(*train);
  }

  void check(const MapEntityInfo& entity) {
    if (entity.excluded) return;
    if (entity.target.empty() && (leads_to_target(index_, entity) || must_have_target(index_, entity))) {
      const Diagnostic finding = make_finding(error, "missing-target", "needs a 'target'");
      findings_.at(entity, {}, must_have_target(index_, entity) ? stops_start(finding) : finding);
    }
    for (const KeyReference& reference : entity.references) check_reference(entity, reference);
    if (entity.is({"func_constructible"})) check_stage_lists(entity);
    if (entity.class_info != nullptr) check_name(entity);
  }

 private:
  void index_handler(const HandlerInfo& handler) {
    const auto plays = [](const et::ScriptAction& action) { return action.definition().name == "playsound"; };
    if (std::ranges::any_of(handler.source->actions, plays)) blocks_with_sound_.insert(handler.block);
    for (const ActionSummary& summary : handler.summaries) {
      for (const NameReference& reference : summary.references) {
        if (reference.kind != ReferenceKind::script) continue;
        const std::optional<std::size_t> block = index_.script.find_block(reference.name);
        if (block && block != handler.block) blocks_triggered_.insert(*block);
      }
    }
  }

  /// Whether the entity exists to run its script, and so needs no use: it plays sounds, or other scripts trigger it.
  [[nodiscard]] bool works_by_script(const MapEntityInfo& entity) const {
    if (!entity.block) return false;
    if (entity.is({"target_speaker"})) return blocks_with_sound_.contains(*entity.block);
    return entity.is({"target_script_trigger"}) && blocks_triggered_.contains(*entity.block) &&
           index_.entities_with_block(*entity.block).size() == 1;
  }

  void follow_route(const MapEntityInfo& train) {
    for (const MapEntityInfo* at = &train; at != nullptr;) {
      const MapEntityList& next = index_.named(at->target);
      const auto corner =
          std::ranges::find_if(next, [](const MapEntityInfo* each) { return each->is({"path_corner"}); });
      at = corner != next.end() && on_routes_.insert(*corner).second ? *corner : nullptr;
    }
  }

  [[nodiscard]] Severity severity_if_missing(const MapEntityInfo& entity, std::string_view key) const {
    if (stops_game_if_missing(index_, entity, key)) return error;
    if (key != "target") return warning;
    if (leads_to_target(index_, entity) || on_routes_.contains(&entity)) return error;
    return ignores_target(entity) ? note : warning;
  }

  void check_reference(const MapEntityInfo& entity, const KeyReference& reference) {
    const MapEntityList& found = index_.named(reference.name);
    const bool is_stage = reference.key.ends_with("stages");
    if (entity.is({"target_script_trigger"}) && reference.key == "target") {
      check_script_trigger(entity);
    } else if (found.empty()) {
      const Severity severity = severity_if_missing(entity, reference.key);
      const Diagnostic finding = make_finding(severity, is_stage ? "missing-stage" : "missing-target",
                                              fmt::format("nothing has the targetname {}{}", in_quotes(reference.name),
                                                          index_.suggest_targetname(reference.name)));
      findings_.at(entity, reference.key,
                   stops_game_if_missing(index_, entity, reference.key) ? stops_start(finding) : finding,
                   entity.classname + ' ' + reference.name);
    } else if (is_stage && !found.front()->is({"func_brushmodel"})) {
      findings_.at(entity, reference.key,
                   stops_start(make_finding(error, "missing-stage",
                                            fmt::format("the stage {} is a {}, not a func_brushmodel",
                                                        in_quotes(reference.name), found.front()->classname))));
    } else if (reference.key == "target") {
      check_found_targets(entity, found);
    }
  }

  void check_script_trigger(const MapEntityInfo& entity) {
    const bool is_handled = entity.block && flow_.handler_for(*entity.block, {et::ScriptEvent::trigger, entity.target});
    const MapEntityList& targets = index_.named(entity.target);
    if (is_handled || targets.size() > 1 || (targets.size() == 1 && targets.front() != &entity)) return;
    std::string why = "it has no script name";
    if (entity.block) {
      why = fmt::format("its block has no handler {}{}", in_quotes("trigger " + entity.target),
                        index_.suggest(entity.target, trigger_names(index_.script.blocks[*entity.block])));
    } else if (!entity.scriptname.empty()) {
      why = "the script has no block " + in_quotes(entity.scriptname);
    }
    findings_.at(entity, "target", make_finding(warning, "script-no-handler", "does nothing: " + why));
  }

  void check_found_targets(const MapEntityInfo& entity, const MapEntityList& found) {
    const bool fires = only_fires(entity);
    const bool teleports = entity.is({"trigger_teleport", "target_teleporter"});
    if (fires && equal_ignoring_case(entity.target, entity.targetname)) {
      findings_.at(entity, "target", make_finding(warning, "self-target", "targets itself, which the game skips"));
    }
    if (on_routes_.contains(&entity)) {
      if (const MapEntityInfo* victim = needs_activator(index_, found, false)) {
        findings_.at(
            entity, "target",
            make_finding(error, "missing-activator",
                         fmt::format("a train fires this with no activator, which crashes the stock game in {}",
                                     describe(*victim))));
      }
    }
    if (!fires && !teleports) return;
    const auto [answer, is_new] = has_live_target_.try_emplace({&found, fires});
    if (is_new) {
      answer->second = std::ranges::any_of(found, [&](const MapEntityInfo* target) {
        return fires ? dry_runs_.can_be_used(*target) : dry_runs_.survives(*target);
      });
    }
    if (answer->second) return;
    const MapEntityInfo& first = *found.front();
    findings_.at(entity, "target",
                 make_finding(teleports ? severity_if_missing(entity, "target") : warning, "inert-target",
                              fmt::format("its target, {}, {}", describe(first),
                                          dry_runs_.survives(first) ? "cannot be used" : "is gone before play begins")),
                 entity.target);
  }

  void check_stage_lists(const MapEntityInfo& entity) {
    const auto count = [&](const char* key) {
      const std::string list = index_.keys(entity).text(key);
      if (!list.empty() && !list.ends_with(';')) {
        findings_.at(entity, key,
                     make_finding(warning, "missing-stage", "the game ignores a last stage that no semicolon ends"));
      }
      return std::ranges::count(list, ';');
    };
    const auto stages = count("constages");
    if (const auto ruins = count("desstages"); ruins != 0 && ruins != stages) {
      findings_.at(
          entity, "desstages",
          make_finding(error, "missing-stage", fmt::format("lists {} 'desstages' for {} 'constages'", ruins, stages)));
    }
  }

  void check_name(const MapEntityInfo& entity) {
    if (entity.targetname.empty() || index_.is_fired(entity)) return;
    const std::string name = in_quotes(entity.targetname);
    const bool is_referenced = index_.is_referenced(entity.targetname);
    const auto meant = is_referenced ? std::nullopt : index_.find_typo(entity.targetname, index_.referenced_names());
    const std::string hint = meant ? fmt::format("; did you mean {}?", *meant) : "";
    // Mappers also use these two classes as plain position markers.
    const bool is_aimed_at = is_referenced && entity.is({"target_push", "target_teleporter"});
    if (waits_for_use(index_, entity) && !is_aimed_at && !works_by_script(entity)) {
      findings_.at(
          entity, "targetname",
          make_finding(warning, "never-fired", fmt::format("waits to be used, but nothing fires {}{}", name, hint)),
          entity.targetname);
      return;
    }
    // In a compiled map a marker may look unused, because the compiler has removed the lights that aimed at it.
    const bool has_lights = !index_.is_compiled();
    const bool is_marker = entity.is({"info_null", "info_notnull", "target_position"});
    const bool matters =
        (meant && !is_marker) || entity.is({"misc_teleporter_dest"}) || (has_lights && entity.is({"target_position"}));
    const bool is_customary = entity.is({"info_null", "info_notnull"}) || !entity.scriptname.empty();
    if (is_referenced || (is_customary && !matters)) return;
    findings_.at(entity, "targetname",
                 make_finding(matters ? warning : note, "unused-name",
                              fmt::format("nothing refers to {}{}", name, matters ? hint : "")),
                 entity.targetname);
  }

  const MapIndex& index_;
  const ControlFlow& flow_;
  const DryRunSet& dry_runs_;
  FindingCollector& findings_;
  std::set<const MapEntityInfo*> on_routes_;
  std::set<std::size_t> blocks_with_sound_;
  std::set<std::size_t> blocks_triggered_;  ///< Blocks that another block triggers.
  std::map<std::pair<const MapEntityList*, bool>, bool> has_live_target_;
};

/// Reports brush models that no entity owns, which happens when a compiled map's entity text is edited.
void check_unused_models(const MapIndex& index, FindingCollector& findings) {
  const CollisionWorld& world = index.map.data().world();
  std::vector<bool> is_owned(world.model_count());
  for (const MapEntityInfo& entity : index.entities) {
    if (entity.brush_model != 0) is_owned[entity.brush_model] = true;
  }
  for (int number = 1; number < world.model_count(); ++number) {
    if (is_owned[number]) continue;
    findings.at_map(make_finding(warning, "unused-model",
                                 fmt::format("no entity has the model *{}, so its brushes at {} are not in the game",
                                             number, to_string(center(world.model_bounds(number))))));
  }
}

/// Whether an action could keep its handler from doing the same again in the next frame.
bool may_guard_repeats(const et::ScriptAction& action) {
  return is_one_of(action.definition().name,
                   {"accum", "globalaccum", "cvar", "setstate", "remove", "trigger", "set", "wait"});
}

/// A `trigger_multiple` raises `activate` before it looks at its `wait`.
void check_trigger_waits(const CheckContext& context) {
  const auto& [index, flow, dry_runs, findings] = context;
  for (std::size_t i = 0; i < index.handlers.size(); ++i) {
    const HandlerInfo& info = index.handlers[i];
    const et::ScriptHandler& handler = *info.source;
    if (handler.event != et::ScriptEvent::activate || handler.actions.empty() || !flow.can_run(i)) continue;
    const Severity severity = std::ranges::any_of(handler.actions, may_guard_repeats) ? note : warning;
    for (const MapEntityInfo* trigger : index.entities_with_block(info.block)) {
      if (!trigger->is({"trigger_multiple"}) || leading_float(index.keys(*trigger).text("wait")) <= 0) continue;
      findings.at(
          *trigger, "wait",
          make_finding(
              severity, "activate-ignores-wait",
              fmt::format(
                  "'wait' holds back only its targets: the handler {} runs again and again while a player is inside",
                  in_quotes(header_of(handler)))),
          trigger->scriptname);
    }
  }
}

}  // namespace

const MapEntityInfo* needs_activator(const MapIndex& index, const MapEntityList& used, bool by_script) {
  // Following at most this many entities keeps many users of one long chain from taking quadratic time.
  constexpr std::size_t most_followed = 256;
  MapEntityList open(used.begin(), used.begin() + std::min<std::ptrdiff_t>(std::ssize(used), most_followed));
  const std::size_t direct = open.size();
  for (std::size_t i = 0; i < open.size(); ++i) {
    const MapEntityInfo& entity = *open[i];
    const bool holds =
        entity.is({"team_WOLF_checkpoint"}) && entity.has_flag("cp_hold") && !entity.has_flag("spawnpoint");
    if (entity.is({"target_teleporter", "target_give", "target_push", "target_remove_powerups"}) || holds ||
        (entity.is({"target_print"}) && entity.has_flag("private") && index.is_et()) ||
        (entity.is({"func_invisible_user"}) && by_script && i < direct)) {
      return &entity;
    }
    if (!entity.is({"target_relay", "target_delay", "target_counter", "target_alarm"})) continue;
    for (const MapEntityInfo* next : index.named(entity.target) | std::views::take(most_followed - open.size())) {
      open.push_back(next);
    }
  }
  return nullptr;
}

void check_targets(const CheckContext& context) {
  if (!context.index.has_map()) return;
  TargetChecker checker(context);
  for (const MapEntityInfo& entity : context.index.entities) checker.check(entity);
  check_unused_models(context.index, context.findings);
  check_trigger_waits(context);
}

}  // namespace gentity::check
