// Checks each action's arguments, and the entities and handlers that it names.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/passes/passes.hpp"

namespace gentity::check {
namespace {

bool is_named_point(const MapEntityInfo* entity) { return entity->is({"path_corner_2", "info_train_spline_control"}); }
bool is_spline(const MapEntityInfo* entity) { return entity->is({"info_train_spline_main"}); }
bool is_brush_model(const MapEntityInfo* entity) { return entity->is({"func_brushmodel"}); }

/// What the entities with one name can serve as.
struct NameMatches {
  bool has_point = false;
  bool has_spline = false;
  bool has_brush_model = false;
  const MapEntityInfo* first_survivor = nullptr;
  const MapEntityInfo* unusable = nullptr;
  const MapEntityInfo* crashing = nullptr;
};

class ActionChecker {
 public:
  explicit ActionChecker(const CheckContext& context)
      : index_(context.index), flow_(context.flow), dry_runs_(context.dry_runs), findings_(context.findings) {
    for (std::size_t i = 0; i < index_.script.blocks.size(); ++i) {
      if (index_.is_used(i)) block_names_.names.push_back(index_.script.blocks[i].name);
    }
    for (const MapEntityInfo* area : index_.of_class("team_WOLF_objective")) {
      area_names_.names.push_back(index_.keys(*area).text("description"));
    }
  }

  void check(std::size_t handler) {
    handler_ = &index_.handlers[handler];
    bool is_loading = flow_.can_run_at_load(handler);
    for (std::size_t i = 0; i < handler_->summaries.size(); ++i) {
      const ActionSummary& summary = handler_->summaries[i];
      action_ = &handler_->action(i);
      can_run_ = flow_.can_run(handler, i);
      // An action that the edition lacks has been reported with the script's text.
      if (!action_->definition().editions(index_.map.edition())) continue;
      for (const et::EditionDiagnostic& diagnostic : action_->arguments.diagnostics) report(diagnostic);
      for (const NameReference& reference : summary.references) {
        if (reference.triggers()) {
          check_trigger(reference);
        } else if (index_.has_map()) {
          check_name(reference);
        }
      }
      check_in_context(is_loading);
      check_needs_etpro();
      is_loading = is_loading && summary.blocking != Blocking::blocks;
    }
  }

 private:
  void report(Severity severity, std::string_view rule, std::string_view message, std::string group = {}) {
    const bool is_unreachable = severity == error && !can_run_;
    findings_.at_line(action_->line, handler_->block,
                      make_finding(is_unreachable ? warning : severity, rule,
                                   fmt::format("{}: {}{}", action_->definition().name, message,
                                               is_unreachable ? " (fatal once anything leads here)" : "")),
                      group.empty() ? std::string(message) : std::move(group));
  }

  void report(const Diagnostic& diagnostic, const std::string& hint = {}) {
    report(diagnostic.fatal ? error : warning, diagnostic.rule, diagnostic.message + hint);
  }

  void report(const et::EditionDiagnostic& diagnostic) {
    if (diagnostic.editions(index_.map.edition())) report(diagnostic, {});
  }

  void check_in_context(bool is_loading) {
    const auto check = action_->definition().check;
    if (check == nullptr) return;
    for (const std::string_view classname : classes_of(handler_->block)) {
      for (const et::EditionDiagnostic& diagnostic : check(*action_, {index_.blank, classname, is_loading}))
        report(diagnostic);
    }
  }

  /// The classnames of the entities that run the block. An empty name stands for an unknown class.
  const std::set<std::string_view>& classes_of(std::size_t block) {
    const auto [entry, is_new] = classes_.try_emplace(block);
    if (!is_new) return entry->second;
    for (const MapEntityInfo* entity : index_.entities_with_block(block)) {
      entry->second.insert(entity->class_info != nullptr ? entity->classname : std::string_view());
    }
    if (entry->second.empty()) entry->second.emplace();
    return entry->second;
  }

  void check_needs_etpro() {
    const et::ActionDefinition& form = action_->definition();
    if (form.plain_game.empty() || !et::takes_actions_from_etpro(index_.map.edition())) return;
    report(note, "needs-etpro", fmt::format("this is ETPro's action; the plain game {}", form.plain_game),
           std::string(form.name));
  }

  void check_trigger(const NameReference& reference) {
    const std::string handler = in_quotes("trigger " + reference.trigger);
    if (reference.kind == ReferenceKind::everyone) {
      if (!flow_.anyone_handles(reference.trigger))
        report(warning, "script-no-handler", "no block has a handler " + handler);
      return;
    }
    if (!flow_.callees(handler_->block, reference).empty()) return;
    const bool is_own = reference.kind == ReferenceKind::self;
    const std::optional<std::size_t> block = is_own ? handler_->block : index_.script.find_block(reference.name);
    const bool exists = is_own || (index_.has_map() ? !index_.script_named(reference.name).empty() : block.has_value());
    if (exists && block) {
      const et::ScriptBlock& receiver = index_.script.blocks[*block];
      report(warning, "script-no-handler",
             fmt::format("the block {} has no handler {}{}", in_quotes(receiver.name), handler,
                         index_.suggest(reference.trigger, trigger_names(receiver))));
    } else if (equal_ignoring_case(reference.name, "self") || equal_ignoring_case(reference.name, "global")) {
      report(warning, "script-no-match",
             fmt::format("trigger_if_equal takes {} for a script name; write the block's name",
                         in_quotes(reference.name)));
    } else if (index_.has_map() && !exists) {
      report(et::name_not_found(reference.kind, reference.name), index_.suggest(reference.name, block_names_));
    } else {
      report(warning, "script-no-handler",
             fmt::format("the script has no block {}{}", in_quotes(reference.name),
                         index_.suggest(reference.name, block_names_)));
    }
  }

  void check_name(const NameReference& reference) {
    const MapEntityList& found = index_.found_by(reference);
    if (reference.kind == ReferenceKind::spawn_area) return check_spawn_area(reference, found);
    const Diagnostic missing = et::name_not_found(reference.kind, reference.name);
    if (found.empty()) {
      const bool is_script_name = !index_.script_named(reference.name).empty();
      return report(missing, is_script_name ? ", which is a script name" : index_.suggest_targetname(reference.name));
    }
    const NameMatches& matches = classify_matches(found);
    const std::string_view required = et::class_required_by(reference.kind);
    const auto require = [&](bool is_there) {
      if (!is_there) report(error, missing.rule, fmt::format("{} is no {}", describe(*found.front()), required));
    };
    if (reference.kind == ReferenceKind::spline) return require(matches.has_spline);
    if (reference.kind == ReferenceKind::brush_model) return require(matches.has_brush_model);
    if ((reference.kind == ReferenceKind::marker && matches.has_point) || reference.kind == ReferenceKind::debris)
      return;
    if (matches.first_survivor == nullptr) {
      // An action that ran in a dry run either found its entity in time, or the level has already reported it.
      if (!dry_runs_.ran(action_->line)) {
        report(missing.fatal ? error : warning, missing.rule,
               fmt::format("{} is gone before play begins", describe(*found.front())));
      }
      return;
    }
    const MapEntityInfo& first = *matches.first_survivor;
    require(required.empty() || first.is({required}));
    if (reference.kind == ReferenceKind::usable) check_use(matches);
    if (reference.kind == ReferenceKind::leader) check_leader(first, reference.name);
  }

  const NameMatches& classify_matches(const MapEntityList& found) {
    const auto [entry, is_new] = matches_by_name_.try_emplace(&found);
    NameMatches& matches = entry->second;
    if (!is_new) return matches;
    matches = {.has_point = std::ranges::any_of(found, is_named_point),
               .has_spline = std::ranges::any_of(found, is_spline),
               .has_brush_model = std::ranges::any_of(found, is_brush_model),
               .crashing = needs_activator(index_, found, true)};
    for (const MapEntityInfo* entity : found | std::views::reverse) {
      if (!dry_runs_.survives(*entity)) continue;
      matches.first_survivor = entity;
      if (!dry_runs_.can_be_used(*entity)) matches.unusable = entity;
    }
    return matches;
  }

  void check_use(const NameMatches& matches) {
    if (matches.unusable != nullptr) report(et::cannot_be_used(describe(*matches.unusable)));
    if (matches.crashing != nullptr) report(et::lacks_activator(describe(*matches.crashing)));
  }

  void check_spawn_area(const NameReference& reference, const MapEntityList& found) {
    const auto is_there = [&](const MapEntityInfo* entity) {
      return entity->is({"team_WOLF_objective"}) || dry_runs_.survives(*entity);
    };
    const auto first = std::ranges::find_if(found, is_there);
    if (first == found.end()) {
      report(et::name_not_found(reference.kind, reference.name), index_.suggest(reference.name, area_names_));
    } else if (!(*first)->is({"team_WOLF_objective"})) {
      report(et::hides_spawn_area(describe(**first), reference.name));
    }
  }

  void check_leader(const MapEntityInfo& leader, const std::string& name) {
    if (leader.block == handler_->block) return report(et::follows_itself());
    const et::ActionArgument* tag = action_->arguments.find("TAG");
    if (tag == nullptr) return;
    const et::ModelTags tags(index_.map, [&](std::string_view key) { return index_.keys(leader).text(key); });
    if (tags.offset(tag->text)) return;
    // The stock models' tag files are in no map's archive, so only a file that is at hand can be judged.
    const Diagnostic diagnostic = tags.explain_missing(name, tag->text);
    report(tags.lacks_file() ? note : warning, diagnostic.rule, diagnostic.message);
  }

  const MapIndex& index_;
  const ControlFlow& flow_;
  const DryRunSet& dry_runs_;
  FindingCollector& findings_;
  SuggestionList block_names_;
  SuggestionList area_names_;
  std::map<const MapEntityList*, NameMatches> matches_by_name_;
  std::map<std::size_t, std::set<std::string_view>> classes_;

  // The action being checked.
  const HandlerInfo* handler_ = nullptr;
  const et::ScriptAction* action_ = nullptr;
  bool can_run_ = false;
};

}  // namespace

void check_script_actions(const CheckContext& context) {
  ActionChecker checker(context);
  for (std::size_t i = 0; i < context.index.handlers.size(); ++i) checker.check(i);
}

}  // namespace gentity::check
