#include "check/start_up.hpp"

#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "gentity/gentity.hpp"

namespace gentity::check {
namespace {

/// Every class of either game has set itself up by then.
constexpr Time start_up_length = 1000ms;

struct GameType {
  const char* number;
  std::string_view name;
};

constexpr auto arena_game_types =
    std::to_array<GameType>({{"0", "free for all"}, {"3", "team deathmatch"}, {"4", "capture the flag"}});

}  // namespace

Rehearsal::Rehearsal(const Survey& survey, LevelOptions options, std::string_view type)
    : game_type(type),
      level(open_level(survey.map, observed(std::move(options)))),
      survey_(survey),
      entities_(survey.things.size()) {
  level.run(start_up_length);
  for (const Entity entity : level.entities()) {
    const int position = record_of(level, entity).map_index;
    if (position >= 0 && !entities_.at(position)) entities_[position] = entity;
  }
  entities_.front() = world_entity;
  // A machine gun makes way for a new entity of its class and name.
  for (const Thing* gun : survey.of_class("misc_mg42")) {
    if (entities_[gun->number] || gun->targetname.empty()) continue;
    for (const Entity heir : level.named(gun->targetname)) {
      if (level.classname(heir) == gun->classname) entities_[gun->number] = heir;
    }
  }
}

LevelOptions Rehearsal::observed(LevelOptions options) {
  options.event_log = [this](const LogEvent& event) {
    constexpr std::string_view prefix = "line ";
    if (event.kind == "use") slots_used.insert(event.entity.slot);
    if (event.kind == "action" && event.text.starts_with(prefix)) {
      lines_run.insert(leading_int(event.text.substr(prefix.size())));
    }
  };
  return options;
}

bool Rehearsal::admits(const Thing& thing) const {
  return rules_of(level).admit(level, survey_.keys(thing)).has_value();
}

Entity Rehearsal::entity_of(const Thing& thing) const {
  return level.alive(entities_[thing.number]) ? entities_[thing.number] : Entity{};
}

StartUp::StartUp(const Survey& survey, const LevelOptions& options) {
  if (!survey.has_map()) return;
  LevelOptions own{.settings = options.settings, .mods = options.mods, .lua_mods = options.lua_mods};
  const auto chooses_type = [](const KeyValue& setting) { return equal_ignoring_case(setting.key, "g_gametype"); };
  if (survey.is_et() || std::ranges::any_of(own.settings, chooses_type)) {
    rehearsals.push_back(std::make_unique<Rehearsal>(survey, own, ""));
    return;
  }
  own.settings.push_back({"g_gametype"});
  for (const GameType& type : arena_game_types) {
    own.settings.back().value = type.number;
    rehearsals.push_back(std::make_unique<Rehearsal>(survey, own, type.name));
  }
}

bool StartUp::anywhere(const Thing& thing, const std::function<bool(const Level&, Entity)>& test) const {
  bool was_seen = false;
  for (const std::unique_ptr<Rehearsal>& rehearsal : rehearsals) {
    const Entity entity = rehearsal->entity_of(thing);
    if (entity && test(rehearsal->level, entity)) return true;
    was_seen = was_seen || rehearsal->admits(thing);
  }
  return !was_seen || thing.created;
}

bool StartUp::lasts(const Thing& thing) const {
  return anywhere(thing, [](const Level& /*level*/, Entity /*entity*/) { return true; });
}

bool StartUp::can_be_used(const Thing& thing) const {
  return anywhere(thing, [](const Level& level, Entity entity) {
    Record& record = record_of(level, entity);
    // A script has hidden it before it could finish setting itself up.
    const bool is_unfinished = (record.traits & mark::suspended) != 0 && record.next_think != 0ms;
    return callback_id(record, Callback::use) != 0 || is_unfinished;
  });
}

bool StartUp::ran(int script_line) const {
  return std::ranges::any_of(rehearsals, [&](const auto& each) { return each->lines_run.contains(script_line); });
}

}  // namespace gentity::check
