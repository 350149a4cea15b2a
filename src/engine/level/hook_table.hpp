// The handlers that mods have declared for hooks, and the observers that tools add to a level.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "gentity/hooks.hpp"

namespace gentity {

struct HookTable {
  using Handler = std::function<void(Level&, void* event)>;

  std::map<std::uint64_t, std::vector<Handler>> handlers;  ///< By the hash of the hook's name.
};

/// Whether the hook has a handler or an observer.
bool has_listeners(const Level& level, Symbol name);
void add_hook_observer(Level& level, Symbol name, HookTable::Handler observer);

/// Calls `observer(const Level&, const Hook&)` after the hook's handlers, unless one has vetoed it. An observer is no
/// mod: it stays with the level through a restore, and clones do not get it.
template <class Hook, class Observer>
void observe(Level& level, Observer observer) {
  add_hook_observer(level, Hook::hook_name, [observer = std::move(observer)](const Level& seen, void* event) {
    observer(seen, *static_cast<const Hook*>(event));
  });
}

/// Whether anything listens to the hook. Ask this before doing costly work only to raise it.
template <class Hook>
bool is_hooked(const Level& level) {
  constexpr Symbol name(Hook::hook_name);
  return has_listeners(level, name);
}

}  // namespace gentity
