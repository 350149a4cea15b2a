#include "tools/check/analysis/dry_run.hpp"

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/trait_bits.hpp"
#include "gentity/gentity.hpp"

namespace gentity::check {
namespace {

/// Every class of either game has set itself up by then.
constexpr Time dry_run_length = 1000ms;

struct NamedGameType {
  const char* number;
  std::string_view name;
  std::string_view only_with;  ///< A class without which the run would show nothing new.
};

constexpr auto arena_game_types = std::to_array<NamedGameType>({{"0", "free for all"},
                                                                {"3", "team deathmatch"},
                                                                {"4", "capture the flag"},
                                                                {"12", "domination", "domination_point"}});

}  // namespace

DryRun::DryRun(const MapIndex& index, LevelOptions options, std::string_view type)
    : game_type(type),
      level(open_level(index.map, with_event_log(std::move(options)))),
      index_(index),
      entities_(index.entities.size()) {
  level.run(dry_run_length);
  for (const Entity entity : level.entities()) {
    const int position = record_of(level, entity).map_index;
    if (position >= 0 && !entities_.at(position)) entities_[position] = entity;
  }
  entities_.front() = world_entity;
  // A `misc_mg42` replaces itself with a new entity of the same class and targetname.
  for (const MapEntityInfo* gun : index.of_class("misc_mg42")) {
    if (entities_[gun->number] || gun->targetname.empty()) continue;
    for (const Entity replacement : level.named(gun->targetname)) {
      if (level.classname(replacement) == gun->classname) entities_[gun->number] = replacement;
    }
  }
}

LevelOptions DryRun::with_event_log(LevelOptions options) {
  options.event_log = [this](const LogEvent& event) {
    if (event.kind == "use") slots_used.insert(event.entity.slot);
    if (event.kind == "action") lines_run.insert(event.line);
  };
  return options;
}

bool DryRun::admits(const MapEntityInfo& info) const {
  return rules_of(level).admit(level, index_.keys(info)).has_value();
}

Entity DryRun::entity_of(const MapEntityInfo& info) const {
  return level.alive(entities_[info.number]) ? entities_[info.number] : Entity{};
}

DryRunSet::DryRunSet(const MapIndex& index, const LevelOptions& options) {
  if (!index.has_map()) return;
  LevelOptions own{.settings = options.settings, .mods = options.mods, .lua_mods = options.lua_mods};
  const auto chooses_type = [](const KeyValue& setting) { return equal_ignoring_case(setting.key, "g_gametype"); };
  if (index.is_et() || std::ranges::any_of(own.settings, chooses_type)) {
    runs.push_back(std::make_unique<DryRun>(index, own, ""));
    return;
  }
  own.settings.push_back({"g_gametype"});
  for (const NamedGameType& type : arena_game_types) {
    if (!type.only_with.empty() && index.of_class(type.only_with).empty()) continue;
    own.settings.back().value = type.number;
    runs.push_back(std::make_unique<DryRun>(index, own, type.name));
  }
}

bool DryRunSet::holds_in_any_run(const MapEntityInfo& info,
                                 const std::function<bool(const Level&, Entity)>& test) const {
  bool was_seen = false;
  for (const std::unique_ptr<DryRun>& run : runs) {
    const Entity entity = run->entity_of(info);
    if (entity && test(run->level, entity)) return true;
    was_seen = was_seen || run->admits(info);
  }
  return !was_seen || info.created;
}

bool DryRunSet::survives(const MapEntityInfo& info) const {
  return holds_in_any_run(info, [](const Level& /*level*/, Entity /*entity*/) { return true; });
}

bool DryRunSet::can_be_used(const MapEntityInfo& info) const {
  return holds_in_any_run(info, [](const Level& level, Entity entity) {
    Record& record = record_of(level, entity);
    // A script may hide an entity before the think that would give it a `use` callback.
    const bool is_unfinished = (record.traits & mark::suspended) != 0 && record.next_think != 0ms;
    return callback_id(record, Callback::use) != 0 || is_unfinished;
  });
}

bool DryRunSet::ran(int script_line) const {
  return std::ranges::any_of(runs, [&](const auto& each) { return each->lines_run.contains(script_line); });
}

}  // namespace gentity::check
