#include "gentity/hooks.hpp"

#include "engine/core/definitions.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/hook_table.hpp"
#include "engine/level/level_state.hpp"

namespace gentity {
namespace {

std::span<const HookTable::Handler> handlers_in(const HookTable* table, Symbol name) {
  if (table == nullptr) return {};
  const auto found = table->handlers.find(name.hash);
  return found != table->handlers.end() ? found->second : std::span<const HookTable::Handler>();
}

std::span<const HookTable::Handler> hook_handlers(const Level& level, Symbol name) {
  return handlers_in(definitions_of(level).find_table<HookTable>(), name);
}

std::span<const HookTable::Handler> hook_observers(const Level& level, Symbol name) {
  return handlers_in(level_state(level).hook_observers.get(), name);
}

}  // namespace

void Registry::add_hook(Symbol name, std::function<void(Level&, void*)> handler) {
  definitions_.table<HookTable>().handlers[name.hash].push_back(std::move(handler));
}

bool has_listeners(const Level& level, Symbol name) {
  return !hook_handlers(level, name).empty() || !hook_observers(level, name).empty();
}

void add_hook_observer(Level& level, Symbol name, HookTable::Handler observer) {
  std::shared_ptr<HookTable>& table = level_state(level).hook_observers;
  if (!table) table = std::make_shared<HookTable>();
  table->handlers[name.hash].push_back(std::move(observer));
}

void detail::run_hook(Level& level, Symbol name, void* event, const bool* vetoed) {
  for (const HookTable::Handler& handler : hook_handlers(level, name)) {
    if ((vetoed != nullptr && *vetoed) || too_deep(level, {})) return;
    const CallScope nested(level);
    try {
      handler(level, event);
    } catch (const CallError& error) {
      report_call_error(level, {}, error);
    }
  }
  if (vetoed != nullptr && *vetoed) return;
  for (const HookTable::Handler& observer : hook_observers(level, name)) observer(level, event);
}

}  // namespace gentity
