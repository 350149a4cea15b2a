#include "gentity/hooks.hpp"

#include "engine/core/definitions.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/hook_table.hpp"

namespace gentity {

void Registry::add_hook(Symbol name, std::function<void(Level&, void*)> handler) {
  definitions_.table<HookTable>().handlers[name.hash].push_back(std::move(handler));
}

std::span<const HookTable::Handler> hook_handlers(const Level& level, Symbol name) {
  const auto* table = definitions_of(level).find_table<HookTable>();
  if (table == nullptr) return {};
  const auto found = table->handlers.find(name.hash);
  return found != table->handlers.end() ? found->second : std::span<const HookTable::Handler>();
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
}

}  // namespace gentity
