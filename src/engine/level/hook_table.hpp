// The handlers that mods have declared for hooks.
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

std::span<const HookTable::Handler> hook_handlers(const Level& level, Symbol name);

/// Whether any mod handles the hook. Ask this before doing costly work only to raise it.
template <class Hook>
bool is_hooked(const Level& level) {
  constexpr Symbol name(Hook::hook_name);
  return !hook_handlers(level, name).empty();
}

}  // namespace gentity
