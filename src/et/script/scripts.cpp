// Gives entities their blocks, and finds entities by script name.
#include "et/script/scripts.hpp"

#include "core/text.hpp"
#include "et/common_keys.hpp"
#include "et/script/course.hpp"
#include "et/script/given_keys.hpp"
#include "et/script/output.hpp"
#include "et/script/runner.hpp"
#include "et/script/script_mover.hpp"
#include "game/turn.hpp"

namespace gentity::et {
namespace {

constexpr std::string_view manager_name = "game_manager";

struct FakeBrush {
  static constexpr std::string_view part_name = "fake_brush";

  std::optional<Vec3> origin;
  std::optional<Vec3> mins;
  std::optional<Vec3> maxs;
  std::optional<Contents> contents;

  void declare(Fields& fields) {
    fields.key("origin", origin, "Where it is.");
    fields.key("mins", mins, "The box's least corner, from the origin.");
    fields.key("maxs", maxs, "Its greatest corner.");
    fields.key("contents", contents, "1 is solid; 65536 stops only players.");
  }
};

void spawn_fake_brush(Level& level, Entity self) {
  const auto& brush = level.get<FakeBrush>(self);
  if (!brush.origin || !brush.mins || !brush.maxs || !brush.contents) {
    level.warn(self, "missing-key", "needs `origin`, `mins`, `maxs` and `contents`, and is left out");
    return level.free(self);
  }
  SharedState& shared = level.shared(self);
  shared.box = {min(*brush.mins, *brush.maxs), max(*brush.mins, *brush.maxs)};
  shared.contents = *brush.contents;
  level.net(self);
  level.link(self);
}

void spawn_game_manager(Level& level, Entity self) {
  if (game_manager(level)) {
    level.warn(self, "duplicate-entity", "a map has only one of these, so it is left out");
    return level.free(self);
  }
  script_world(level).game_manager = self;
  level.add<ScriptName>(self).name = manager_name;
  level.shared(self).server_flags = server_flag::broadcast;
  level.net(self).type = EntityType::invisible;
  level.link(self);
}

void use_script_trigger(Level& level, Entity self, Entity other, Entity /*activator*/) {
  const std::string name(level.target(self));
  if (!name.empty()) raise_event(level, self, ScriptEvent::trigger, name);
  // Its target is mostly just the name of a handler.
  if (!level.named(name).empty()) level.fire_targets(self, other);
}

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

}  // namespace

void declare_scripts(Registry& registry) {
  registry.add(part<ScriptWorld>);
  registry.add(part<Scripted>);
  registry.add(part<GivenKeys>);
  registry.add(part<Course>);
  registry.add(part<Presentation>);
  declare_tracks(registry);
  declare_script_movers(registry);
  registry.add({.name = "script_multiplayer",
                .help = "Runs the script's `game_manager` block, which sets up the round. A map has one.",
                .spawn = spawn_game_manager});
  registry.add({.name = "target_script_trigger",
                .help = "When used, raises `trigger` on its own script with its `target` as the name, then fires it.",
                .use = use_script_trigger});
  registry.add({.name = "func_fakebrush",
                .help = "An unseen box, with which a script closes a gap in a compiled map.",
                .parts = {part<FakeBrush>},
                .spawn = spawn_fake_brush});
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

void give_script(Level& level, Entity entity, std::string_view name) {
  if (name.empty() || !level.alive(entity)) return;
  const std::optional<std::size_t> block = script_of(level.map()).find_block(name);
  report_flaws(level, entity, block);
  list_bearer(script_world(level), entity, name);
  level.add<ScriptName>(entity).name = name;

  auto& own = level.add<Scripted>(entity);
  own.block = block ? static_cast<int>(*block) : -1;
  own.progress = {.run = ++own.runs};
  if (block) set_scripted(level, entity);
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
