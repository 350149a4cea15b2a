// Gives entities their blocks, and finds entities by script name.
#include "et/script/scripts.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "et/common_keys.hpp"
#include "et/script/course.hpp"
#include "et/script/given_keys.hpp"
#include "et/script/output.hpp"
#include "et/script/runner.hpp"
#include "et/script/script_classes.hpp"
#include "et/script/script_mover.hpp"
#include "game/diagnostics.hpp"
#include "game/map_data.hpp"
#include "game/turn.hpp"

namespace gentity::et {
namespace {

void list_bearer(ScriptWorld& world, Entity entity, std::string_view name) {
  std::vector<Entity>& bearers = world.bearers[lowercase(name)];
  const auto place = std::ranges::lower_bound(bearers, entity.slot, {}, &Entity::slot);
  if (place != bearers.end() && place->slot == entity.slot) {
    *place = entity;
  } else {
    bearers.insert(place, entity);
  }
}

void report_all(Level& level, Entity entity, const std::vector<Flaw>& flaws) {
  for (const Flaw& flaw : flaws) report(level, entity, flaw);
}

/// Those that the game would meet in its search for this block, or for one that is not there.
void report_flaws(Level& level, Entity entity, std::optional<std::size_t> block) {
  const std::vector<Block>& blocks = script_of(level.map()).blocks;
  for (std::size_t& passed = script_world(level).blocks_passed; passed < block.value_or(blocks.size()); ++passed) {
    report_all(level, {}, blocks[passed].flaws_on_way_on);
  }
  if (block) report_all(level, entity, blocks[*block].flaws);
}

/// Its own copy of the block of that name.
void give_script(Level& level, Entity entity, std::string_view name) {
  const std::optional<std::size_t> block = script_of(level.map()).find_block(name);
  report_flaws(level, entity, block);
  list_bearer(script_world(level), entity, name);

  auto& own = level.add<Scripted>(entity);
  own.block = block ? static_cast<int>(*block) : -1;
  own.progress = {.run = ++own.runs};
  if (block) set_scripted(level, entity);
}

}  // namespace

const Script& script_of(const Map& map) { return map.data().script->parsed(parse_script); }

void report(Level& level, Entity entity, const Flaw& flaw) {
  LevelState& state = level.state();
  if (!has_room_for_diagnostics(state)) return;
  if (!state.reports.seen.insert(fmt::format("{} {} {}", flaw.rule, flaw.line, flaw.message)).second) return;
  Diagnostic diagnostic{std::string(flaw.rule), flaw.message, script_of(level.map()).file, flaw.line};
  if (level.alive(entity) && record_of(level, entity).map_index >= 0) {
    diagnostic.entity = level.map().data().entities().at(record_of(level, entity).map_index).index;
  }
  state.reports.diagnostics.push_back(std::move(diagnostic));
}

void declare_scripts(Registry& registry) {
  registry.add(part<ScriptWorld>);
  registry.add(part<Scripted>);
  registry.add(part<GivenKeys>);
  registry.add(part<Course>);
  registry.add(part<Presentation>);
  declare_tracks(registry);
  declare_script_movers(registry);
  declare_script_classes(registry);
}

void begin_scripts(Level& level) {
  level.add<ScriptWorld>(world_entity);
  level.add<Tracks>(world_entity);
  level.add<Presentation>(world_entity);
  report_all(level, {}, script_of(level.map()).flaws);
}

void finish_loading_scripts(Level& level) {
  script_world(level).loading = false;
  join_tracks(level);
  const Script& script = script_of(level.map());
  if (const auto block = script.find_block(manager_name); block && script_named(level, manager_name).empty()) {
    report(
        level, {},
        {"script-no-match", "the map has no script_multiplayer, so this block never runs", script.blocks[*block].line});
  }
}

void start_script(Level& level, Entity entity, const MapKeys& keys) {
  if (record_of(level, entity).map_index < 0) remember_keys(level, entity, keys.pairs());
  const std::string name(script_name(level, entity));
  if (name.empty()) return;
  give_script(level, entity, name);
  raise_event(level, entity, ScriptEvent::spawn);
}

Entity game_manager(const Level& level) {
  const Entity manager = level.get<ScriptWorld>(world_entity).game_manager;
  return level.alive(manager) ? manager : Entity{};
}

std::string_view script_name(const Level& level, Entity entity) {
  const auto* named = level.find<ScriptName>(entity);
  return named != nullptr ? named->name : std::string_view();
}

void rename_script(Level& level, Entity entity, std::string_view name) {
  level.add<ScriptName>(entity).name = name;
  list_bearer(script_world(level), entity, name);
}

std::vector<Entity> script_named(Level& level, std::string_view name) {
  ScriptWorld& world = script_world(level);
  if (!std::exchange(world.has_bearers, true)) {
    for (const Entity entity : level.entities()) {
      if (level.find<Scripted>(entity) != nullptr) list_bearer(world, entity, script_name(level, entity));
    }
  }
  const auto found = world.bearers.find(lowercase(name));
  if (found == world.bearers.end() || name.empty()) return {};
  std::erase_if(found->second, [&](Entity entity) { return !equal_ignoring_case(script_name(level, entity), name); });
  return found->second;
}

std::vector<std::string> settings_read_by_script(const Map& map) {
  std::set<std::string> names;
  for (const Block& block : script_of(map).blocks) {
    for (const Handler& handler : block.handlers) {
      for (const Action& action : handler.actions) {
        if (action.form().name == "cvar" && !action.words.empty()) names.insert(lowercase(action.words.front()));
      }
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace gentity::et
