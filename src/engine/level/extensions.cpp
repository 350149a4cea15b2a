#include "engine/level/extensions.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/callbacks.hpp"
#include "gentity/extension.hpp"

namespace gentity {
namespace {

using Wrapper = std::function<void(Level&, const CallbackArgs&, Original)>;

/// Each list has the innermost wrapper first.
struct ClassWrappers {
  std::array<std::vector<Wrapper>, detail::callback_count> callbacks;
  std::vector<Wrapper> spawn;
  Think own_spawn = nullptr;
};

struct ExtensionTable {
  std::map<std::uint16_t, ClassWrappers> classes;  ///< By class index.
};

const ClassWrappers* wrappers_of(const Definitions& definitions, std::uint16_t class_index) {
  const auto* table = definitions.find_table<ExtensionTable>();
  if (table == nullptr) return nullptr;
  const auto found = table->classes.find(class_index);
  return found != table->classes.end() ? &found->second : nullptr;
}

/// If a wrapper fails before it calls the original, that still runs, so the game's class keeps working.
void run_wrappers(Level& level, const CallbackArgs& args, std::span<const Wrapper> wrappers, Original innermost) {
  if (!level.alive(args.self)) return;
  if (wrappers.empty()) return innermost();
  bool has_run = false;
  const std::function<void()> original = [&] {
    if (std::exchange(has_run, true)) throw CallError("'original' can be called only once");
    const CallScope nested(level);
    run_wrappers(level, args, wrappers.first(wrappers.size() - 1), innermost);
  };
  try {
    wrappers.back()(level, args, original);
  } catch (const CallError& error) {
    report_call_error(level, args.self, error);
    if (!has_run) original();
  }
}

void spawn_inside_wrappers(Level& level, Entity self) {
  const Definitions& definitions = definitions_of(level);
  const std::uint16_t class_index = record_of(level, self).class_index;
  const ClassWrappers& wrappers = *wrappers_of(definitions, class_index);
  Entity& unspawned = mod_host_of(level)->unspawned;
  const Entity outer = std::exchange(unspawned, self);
  run_wrappers(level, {.self = self}, wrappers.spawn, [&] {
    unspawned = {};
    if (wrappers.own_spawn != nullptr) wrappers.own_spawn(level, self);
  });
  unspawned = outer;
}

void wrap_set_up_entity(Level& level, Entity self) {
  run_wrappers(level, {.self = self}, wrappers_of(definitions_of(level), record_of(level, self).class_index)->spawn,
               [] {});
}

Wrapper as_wrapper(std::function<void(Level&, Entity, Original)> given) {
  return [wrap = std::move(given)](Level& level, const CallbackArgs& args, Original original) {
    wrap(level, args.self, original);
  };
}

Wrapper as_wrapper(std::function<void(Level&, Entity, Entity, Original)> given) {
  return [wrap = std::move(given)](Level& level, const CallbackArgs& args, Original original) {
    wrap(level, args.self, args.other, original);
  };
}

Wrapper as_wrapper(std::function<void(Level&, Entity, Entity, Entity, Original)> given) {
  return [wrap = std::move(given)](Level& level, const CallbackArgs& args, Original original) {
    wrap(level, args.self, args.other, args.activator, original);
  };
}

Wrapper as_wrapper(std::function<void(Level&, Entity, const Hit&, Original)> given) {
  return [wrap = std::move(given)](Level& level, const CallbackArgs& args, Original original) {
    wrap(level, args.self, *args.hit, original);
  };
}

}  // namespace

void add_spawnflag(Class& declared, Spawnflag flag) {
  for (const Spawnflag& other : declared.spawnflags) {
    if (other.bit != flag.bit && other.name != flag.name) continue;
    throw CallError(
        fmt::format("the spawnflag {} clashes with {} ({})", in_quotes(flag.name), in_quotes(other.name), other.bit));
  }
  declared.spawnflags.push_back(std::move(flag));
  std::ranges::sort(declared.spawnflags, {}, [](const Spawnflag& each) { return std::tie(each.bit, each.name); });
}

void extend(Registry& registry, std::string_view classname, Extension extension) {
  Definitions& definitions = registry.definitions();
  const std::uint16_t class_index = require_class(definitions, classname);
  Class declared = static_cast<const Class&>(definitions.class_at(class_index));
  for (Spawnflag& flag : extension.spawnflags) add_spawnflag(declared, std::move(flag));
  if (!extension.help.empty()) declared.help += ' ' + extension.help;
  for (const PartType& type : extension.parts) {
    const auto is_same = [&](const PartType& other) { return other.declare == type.declare; };
    if (std::ranges::none_of(declared.parts, is_same)) declared.parts.push_back(type);
  }

  Placeholders<Extension>::declare(registry, "extension");
  ClassWrappers& wrappers = definitions.table<ExtensionTable>().classes[class_index];
  const auto wrap = [&](Callback which, auto& given) {
    if (!given) return;
    wrappers.callbacks.at(static_cast<std::size_t>(which)).push_back(as_wrapper(std::move(given)));
    Placeholders<Extension>::add(declared, which);
  };
  wrap(Callback::free, extension.free);
  wrap(Callback::think, extension.think);
  wrap(Callback::reached, extension.reached);
  wrap(Callback::blocked, extension.blocked);
  wrap(Callback::touch, extension.touch);
  wrap(Callback::use, extension.use);
  wrap(Callback::pain, extension.pain);
  wrap(Callback::die, extension.die);
  if (extension.spawn) {
    wrappers.spawn.push_back(as_wrapper(std::move(extension.spawn)));
    if (declared.spawn != spawn_inside_wrappers)
      wrappers.own_spawn = std::exchange(declared.spawn, spawn_inside_wrappers);
  }
  registry.add(std::move(declared));
}

bool has_extensions(const Definitions& definitions) { return definitions.find_table<ExtensionTable>() != nullptr; }

void call_extended(Level& level, const CallbackArgs& args) {
  const Record* record = find_record(level, args.self);
  const ClassWrappers* wrappers = record != nullptr ? wrappers_of(definitions_of(level), record->class_index) : nullptr;
  if (wrappers == nullptr) return call_unwrapped(level, args);
  run_wrappers(level, args, wrappers->callbacks.at(static_cast<std::size_t>(args.which)),
               [&] { call_unwrapped(level, args); });
}

std::optional<WrappedSpawn> extended_spawn(const Definitions& definitions, std::uint16_t class_index) {
  const ClassWrappers* wrappers = wrappers_of(definitions, class_index);
  if (wrappers == nullptr || wrappers->spawn.empty()) return std::nullopt;
  return WrappedSpawn{.games = wrappers->own_spawn, .mods = wrap_set_up_entity};
}

}  // namespace gentity
