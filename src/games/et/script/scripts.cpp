// Gives entities their blocks, and finds entities by script name.
#include "games/et/script/scripts.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/turn.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/client_effects.hpp"
#include "games/et/script/given_keys.hpp"
#include "games/et/script/runner.hpp"
#include "games/et/script/script_classes.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/script/scripted_motion.hpp"

namespace gentity::et {
namespace {

void index_script_name(Level& level, Entity entity, std::string_view name) {
  constexpr std::size_t spare_names = 1024;
  ScriptGlobals& world = script_globals(level);
  // Most names in the index belong to freed entities, so it is dropped. The next lookup rebuilds it.
  if (world.entities_by_name.size() > spare_names + 2 * level.entity_count()) {
    world.entities_by_name.clear();
    world.is_indexed = false;
  }
  std::vector<Entity>& entities_by_name = world.entities_by_name[lowercase(name)];
  const auto place = std::ranges::lower_bound(entities_by_name, entity.slot, {}, &Entity::slot);
  if (place != entities_by_name.end() && place->slot == entity.slot) {
    *place = entity;
  } else {
    entities_by_name.insert(place, entity);
  }
}

void report_all(Level& level, Entity entity, const std::vector<EditionDiagnostic>& diagnostics) {
  for (const EditionDiagnostic& diagnostic : diagnostics) {
    if (diagnostic.editions(level)) report(level, entity, diagnostic);
  }
}

/// Reports the faults that the game meets as it searches the script for this block, or for a missing one.
void report_block_diagnostics(Level& level, Entity entity, std::optional<std::size_t> block) {
  const std::vector<ScriptBlock>& blocks = script_of(level.map()).blocks;
  for (std::size_t& passed = script_globals(level).blocks_passed; passed < block.value_or(blocks.size()); ++passed) {
    report_all(level, {}, blocks[passed].diagnostics_when_skipped);
  }
  if (block) report_all(level, entity, blocks[*block].diagnostics);
}

/// Numbers the sounds and models that the block names, so that clients load them with the map and not in play.
void preload_assets(Level& level, const ScriptBlock& block) {
  for (const ScriptHandler& handler : block.handlers) {
    for (const ScriptAction& action : handler.actions) {
      const std::string_view verb = action.definition().name;
      if (verb != "playsound" && verb != "changemodel") continue;
      if (const ActionArgument* sound = action.arguments.find("SOUND")) level.sound_index(sound->text);
      if (const ActionArgument* model = action.arguments.find("PATH")) level.model_index(model->text);
    }
  }
}

/// Gives the entity a fresh instance of the block of that name.
void give_script(Level& level, Entity entity, std::string_view name) {
  const std::optional<std::size_t> block = script_of(level.map()).find_block(name);
  report_block_diagnostics(level, entity, block);
  index_script_name(level, entity, name);

  auto& own = level.add<ScriptInstance>(entity);
  own.block = block ? static_cast<int>(*block) : -1;
  own.progress = {.run = ++own.runs};
  if (block) set_scripted(level, entity);
  if (block && script_globals(level).loading) preload_assets(level, script_of(level.map()).blocks[*block]);
}

}  // namespace

const Script& script_of(const Map& map) { return map.data().script->parsed(parse_script); }

void report(Level& level, Entity entity, Diagnostic diagnostic) {
  if (!diagnostic_log_of(level).has_room()) return;
  // A missing tag is a fault of the model, however many lines meet it.
  const int place = diagnostic.rule == missing_tag_rule ? 0 : diagnostic.line;
  if (!diagnostic_log_of(level).seen.insert(fmt::format("{} {} {}", diagnostic.rule, place, diagnostic.message)).second)
    return;
  diagnostic.file = script_of(level.map()).file;
  if (level.alive(entity) && record_of(level, entity).map_index >= 0) {
    diagnostic.entity = level.map().data().entities().at(record_of(level, entity).map_index).index;
  }
  diagnostic_log_of(level).diagnostics.push_back(std::move(diagnostic));
}

void declare_scripts(Registry& registry) {
  registry.add(part<ScriptGlobals>);
  registry.add(part<ScriptInstance>);
  registry.add(part<ScriptKiller>);
  registry.add(part<GivenKeys>);
  registry.add(part<CreatedByScript>);
  registry.add(part<SplineState>);
  registry.add(part<ClientEffects>);
  declare_splines(registry);
  declare_script_movers(registry);
  declare_script_classes(registry);
}

void begin_scripts(Level& level) {
  level.add<ScriptGlobals>(world_entity);
  level.add<SplineNetwork>(world_entity);
  level.add<ClientEffects>(world_entity);
  report_all(level, {}, script_of(level.map()).diagnostics);
}

void finish_loading_scripts(Level& level) {
  script_globals(level).loading = false;
  link_splines(level);
  const Script& script = script_of(level.map());
  if (const auto block = script.find_block(manager_name); block && script_named(level, manager_name).empty()) {
    report(level, {},
           script_warning("script-no-match", "the map has no script_multiplayer, so this block never runs",
                          script.blocks[*block].line));
  }
}

void start_script(Level& level, Entity entity, const MapKeys& keys) {
  if (record_of(level, entity).map_index < 0) remember_keys(level, entity, keys.pairs());
  const std::string name(script_name(level, entity));
  if (name.empty()) return;
  give_script(level, entity, name);
  raise_event(level, entity, ScriptEvent::spawn);
}

void note_killer(Level& level, Entity entity, Entity attacker) {
  if (level.find<ScriptInstance>(entity) == nullptr || level.find<ScriptMover>(entity) != nullptr) return;
  level.add<ScriptKiller>(entity).killer = attacker;
}

Entity game_manager(const Level& level) {
  const auto* globals = level.find<ScriptGlobals>(world_entity);
  return globals != nullptr && level.alive(globals->game_manager) ? globals->game_manager : Entity{};
}

std::string_view script_name(const Level& level, Entity entity) {
  const auto* named = level.find<ScriptName>(entity);
  return named != nullptr ? named->name : std::string_view();
}

ScriptStatus script_status(const Level& level, Entity entity) {
  const auto* own = level.find<ScriptInstance>(entity);
  if (own == nullptr || own->block < 0) return {};
  ScriptStatus status{.block = &script_of(level.map()).blocks.at(own->block), .accumulators = own->accumulators};
  if (own->progress.handler < 0) return status;
  const ScriptHandler& handler = status.block->handlers.at(own->progress.handler);
  if (own->progress.action >= std::ssize(handler.actions)) return status;
  status.handler = &handler;
  status.action = &handler.actions.at(own->progress.action);
  return status;
}

Accumulators global_accumulators(const Level& level) {
  const auto* globals = level.find<ScriptGlobals>(world_entity);
  return globals != nullptr ? globals->accumulators : Accumulators{};
}

void rename_script(Level& level, Entity entity, std::string_view name) {
  level.add<ScriptName>(entity).name = name;
  index_script_name(level, entity, name);
}

std::vector<Entity> script_named(Level& level, std::string_view name) {
  if (level.map().game() != GameKind::et) return {};
  ScriptGlobals& world = script_globals(level);
  if (!std::exchange(world.is_indexed, true)) {
    for (const Entity entity : level.entities()) {
      if (level.find<ScriptInstance>(entity) != nullptr) index_script_name(level, entity, script_name(level, entity));
    }
  }
  const auto found = world.entities_by_name.find(lowercase(name));
  if (found == world.entities_by_name.end() || name.empty()) return {};
  std::erase_if(found->second, [&](Entity entity) { return !equal_ignoring_case(script_name(level, entity), name); });
  return found->second;
}

std::vector<std::string> settings_read_by_script(const Map& map) {
  std::set<std::string> names;
  for (const ScriptBlock& block : script_of(map).blocks) {
    for (const ScriptHandler& handler : block.handlers) {
      for (const ScriptAction& action : handler.actions) {
        if (action.definition().name == "cvar" && !action.words.empty()) names.insert(lowercase(action.words.front()));
      }
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace gentity::et
