#include "tools/check/analysis/control_flow.hpp"

#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"

namespace gentity::check {
namespace {

using et::ScriptEvent;

/// Takes the place of the block number for a `globalaccum`.
constexpr std::size_t whole_level = std::numeric_limits<std::size_t>::max();

std::pair<std::size_t, int> accumulator_of(std::size_t block, const AccumulatorUse& use) {
  return {use.global ? whole_level : block, use.index};
}

/// An event's parameter in the form that the game compares: in lower case, or empty if it is ignored.
std::string normalized_parameter(ScriptEvent event, std::string_view parameter) {
  return takes_text(event) || event == ScriptEvent::pain ? lowercase(parameter) : std::string();
}

}  // namespace

std::vector<RaisedScriptEvent> ControlFlow::raised_on(const MapEntityInfo& entity) const {
  using Cause = et::ClassEvent::Cause;
  const MapKeys keys = index_.keys(entity);
  const bool is_changed = is_changed_[entity.number];
  const bool can_be_hurt =
      (entity.class_info != nullptr && (entity.class_info->has("die") || entity.class_info->has("pain"))) ||
      keys.integer("health") != 0 || is_changed;
  const auto can_happen = [&](Cause cause) {
    if (cause == Cause::damage) return can_be_hurt;
    if (cause == Cause::use) return index_.is_fired(entity);
    const MapEntityList& targets = index_.named(entity.target);
    return cause == Cause::other || is_changed || (!targets.empty() && targets.front()->is({"func_explosive"}));
  };
  std::vector<RaisedScriptEvent> raised;
  for (const et::ClassEvent* row :
       et::events_of_class(entity.classname, index_.map.edition(), index_.catalog.mod_events.get())) {
    if (!can_happen(row->cause)) continue;
    if (!row->parameter_key.empty()) {
      if (std::string value = keys.text(row->parameter_key); !value.empty())
        raised.push_back({row->event, std::move(value)});
      continue;
    }
    for (const std::string_view parameter : row->parameters) {
      if (is_changed || row->is_possible == nullptr || row->is_possible(keys, parameter)) {
        raised.push_back({row->event, std::string(parameter)});
      }
    }
  }
  return raised;
}

void ControlFlow::find_changed_entities() {
  std::set<const MapEntityList*> changed;
  for (const HandlerInfo& handler : index_.handlers) {
    for (const et::ScriptAction& action : handler.source->actions) {
      const std::string_view name = action.definition().name;
      if (name == "set") changed.insert(&index_.entities_with_block(handler.block));
      if (name == "setdamagable" && !action.words.empty()) changed.insert(&index_.named(action.words.front()));
    }
  }
  is_changed_.resize(index_.entities.size());
  for (const MapEntityList* entities : changed) {
    for (const MapEntityInfo* entity : *entities) is_changed_[entity->number] = true;
  }
}

ControlFlow::ControlFlow(const MapIndex& index) : index_(index) {
  const std::vector<HandlerInfo>& handlers = index.handlers;
  std::vector<std::size_t> spawn_handlers;
  for (std::size_t i = 0; i < handlers.size(); ++i) {
    const et::ScriptHandler& handler = *handlers[i].source;
    const std::string parameter = normalized_parameter(handler.event, handler.parameter);
    first_handlers_.try_emplace({handlers[i].block, handler.event, parameter}, i);
    if (handler.event == ScriptEvent::trigger && !hidden_by(i)) by_trigger_[parameter].push_back(i);
    if (handler.event == ScriptEvent::spawn) spawn_handlers.push_back(i);
    for (const ActionSummary& summary : handlers[i].summaries) {
      if (summary.accumulator && summary.accumulator->writes) {
        written_.insert(accumulator_of(handlers[i].block, *summary.accumulator));
      }
    }
  }
  find_changed_entities();
  surely_blocks_ = find_blocking_handlers(true);
  may_block_ = find_blocking_handlers(false);
  for (std::size_t i = 0; i < handlers.size(); ++i) reachable_actions_.push_back(count_reachable_actions(i));

  const std::vector<std::size_t> roots = raised_by_game();
  can_run_ = reachable_from(graph(CallFilter::possible), roots);
  at_load_ = reachable_from(graph(CallFilter::immediate), spawn_handlers);
  const Digraph written = graph(CallFilter::written);
  is_raised_.resize(written.size());
  for (const std::size_t root : roots) is_raised_[root] = true;
  for (const std::vector<std::size_t>& edges : written) {
    for (const std::size_t callee : edges) is_raised_[callee] = true;
  }
}

std::vector<std::size_t> ControlFlow::raised_by_game() const {
  std::vector<std::size_t> roots;
  std::vector<bool> is_open(index_.script.blocks.size(), !index_.has_map());
  std::vector<bool> feels_pain(is_open.size());
  for (const MapEntityInfo& entity : index_.entities) {
    if (!entity.block) continue;
    // The events of a mod's class or an unknown class are not declared, so any of its handlers may run.
    if (entity.class_info == nullptr || entity.from_mod()) is_open[*entity.block] = true;
    for (const RaisedScriptEvent& raised : raised_on(entity)) {
      if (raised.event == ScriptEvent::pain) feels_pain[*entity.block] = true;
      if (const auto handler = handler_for(*entity.block, raised)) roots.push_back(*handler);
    }
  }
  for (std::size_t i = 0; i < index_.handlers.size(); ++i) {
    const HandlerInfo& handler = index_.handlers[i];
    const bool is_felt = handler.source->event == ScriptEvent::pain && feels_pain[handler.block];
    if ((is_open[handler.block] || is_felt) && !hidden_by(i)) roots.push_back(i);
  }
  return roots;
}

std::optional<std::size_t> ControlFlow::handler_for(std::size_t block, const RaisedScriptEvent& raised) const {
  std::optional<std::size_t> first;
  for (const std::string& parameter : {normalized_parameter(raised.event, raised.parameter), std::string()}) {
    const auto found = first_handlers_.find({block, raised.event, parameter});
    if (found != first_handlers_.end()) first = std::min(first.value_or(found->second), found->second);
  }
  return first;
}

std::vector<std::size_t> ControlFlow::callees(std::size_t block, const NameReference& trigger) const {
  if (trigger.kind == ReferenceKind::everyone) {
    const auto found = by_trigger_.find(lowercase(trigger.trigger));
    return found != by_trigger_.end() ? found->second : std::vector<std::size_t>();
  }
  std::optional<std::size_t> receiver = block;
  if (trigger.kind == ReferenceKind::script) {
    // An entity that `set` has renamed keeps the block that it had.
    const MapEntityList& matches = index_.script_named(trigger.name);
    receiver = matches.empty() ? index_.script.find_block(trigger.name) : matches.front()->block;
  }
  const auto handler = receiver ? handler_for(*receiver, {ScriptEvent::trigger, trigger.trigger}) : std::nullopt;
  return handler ? std::vector{*handler} : std::vector<std::size_t>();
}

bool ControlFlow::anyone_handles(std::string_view trigger) const {
  return by_trigger_.contains(lowercase(trigger)) || by_trigger_.contains("");
}

std::optional<std::size_t> ControlFlow::hidden_by(std::size_t handler) const {
  const HandlerInfo& own = index_.handlers[handler];
  const std::optional<std::size_t> first = handler_for(own.block, {own.source->event, own.source->parameter});
  return first != handler ? first : std::nullopt;
}

std::optional<std::size_t> ControlFlow::own_callee(std::size_t handler, std::size_t action) const {
  const HandlerInfo& caller = index_.handlers[handler];
  for (const NameReference& reference : caller.summaries[action].references) {
    if (reference.kind != ReferenceKind::self && reference.kind != ReferenceKind::script) continue;
    for (const std::size_t callee : callees(caller.block, reference)) {
      if (index_.handlers[callee].block == caller.block) return callee;
    }
  }
  return std::nullopt;
}

bool ControlFlow::is_written(std::size_t block, const AccumulatorUse& use) const {
  return written_.contains(accumulator_of(block, use));
}

std::vector<bool> ControlFlow::find_blocking_handlers(bool surely) const {
  Digraph callers(index_.handlers.size());
  std::vector<std::size_t> roots;
  for (std::size_t i = 0; i < callers.size(); ++i) {
    const std::vector<ActionSummary>& summaries = index_.handlers[i].summaries;
    for (std::size_t action = 0; action < summaries.size(); ++action) {
      const ActionSummary& summary = summaries[action];
      if (summary.blocking == Blocking::ends || (surely && summary.blocking == Blocking::may_abort)) break;
      if (summary.blocking == Blocking::blocks ||
          (!surely && (summary.blocking == Blocking::may_block || summary.moves))) {
        roots.push_back(i);
      }
      if (const auto callee = own_callee(i, action); callee && !(surely && summary.conditional)) {
        callers[*callee].push_back(i);
      }
    }
  }
  return reachable_from(callers, roots);
}

std::size_t ControlFlow::count_reachable_actions(std::size_t handler) const {
  const HandlerInfo& own = index_.handlers[handler];
  for (std::size_t action = 0; action < own.summaries.size(); ++action) {
    const ActionSummary& summary = own.summaries[action];
    const std::optional<std::size_t> callee = own_callee(handler, action);
    const bool jumps = callee && !summary.conditional && surely_blocks_[*callee];
    const bool is_stuck = summary.accumulator && summary.accumulator->holds_at_zero && !summary.conditional &&
                          !is_written(own.block, *summary.accumulator);
    if (jumps || is_stuck || summary.blocking == Blocking::ends) return action + 1;
  }
  return own.summaries.size();
}

bool ControlFlow::ends_calls(std::size_t handler, std::size_t action, CallFilter calls) const {
  const ActionSummary& summary = index_.handlers[handler].summaries[action];
  if (calls == CallFilter::written) return false;
  if (action + 1 == reachable_actions(handler)) return true;
  if (calls != CallFilter::certain) return calls == CallFilter::immediate && summary.blocking == Blocking::blocks;
  const std::optional<std::size_t> callee = own_callee(handler, action);
  return summary.blocking != Blocking::goes_on || summary.moves || (callee && may_block_[*callee]);
}

Digraph ControlFlow::graph(CallFilter calls) const {
  Digraph edges(index_.handlers.size());
  std::map<std::string, std::size_t> broadcasts;
  const auto broadcast = [&](const std::string& name) {
    const auto [entry, is_new] = broadcasts.try_emplace(lowercase(name), edges.size());
    if (is_new) edges.push_back(callees(0, {.kind = ReferenceKind::everyone, .trigger = name}));
    return entry->second;
  };
  const auto add = [&](std::size_t from, std::size_t to) { edges[from].push_back(to); };

  for (std::size_t i = 0; i < index_.handlers.size(); ++i) {
    const HandlerInfo& handler = index_.handlers[i];
    for (std::size_t action = 0; action < handler.summaries.size(); ++action) {
      const ActionSummary& summary = handler.summaries[action];
      const bool never_holds = summary.accumulator && !summary.accumulator->holds_at_zero &&
                               !is_written(handler.block, *summary.accumulator);
      const bool is_barred =
          summary.conditional && calls != CallFilter::written && (calls == CallFilter::certain || never_holds);
      for (const NameReference& reference : summary.references) {
        if (!reference.triggers() || is_barred) continue;
        if (reference.kind != ReferenceKind::everyone) {
          for (const std::size_t callee : callees(handler.block, reference)) add(i, callee);
          continue;
        }
        add(i, broadcast(reference.trigger));
        // A `trigger` handler with no parameter gets the event too, unless its block has one for this name.
        if (calls != CallFilter::certain) add(i, broadcast(""));
      }
      if (ends_calls(i, action, calls)) break;
    }
  }
  return edges;
}

}  // namespace gentity::check
