#include "plan/search/deed.hpp"

#include "engine/core/definitions.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/player.hpp"

namespace gentity::plan {

std::string_view to_string(DeedKind kind) {
  constexpr auto names = std::to_array<std::string_view>(
      {"touch", "stand", "escort", "activate", "destroy", "dynamite", "build", "take", "deliver", "wait", "mount",
       "defuse", "let_decay", "drop_and_leave", "drop_and_retake", "recover", "clock", "leave"});
  static_assert(names.size() == static_cast<std::size_t>(DeedKind::leave) + 1);
  return names.at(static_cast<std::size_t>(kind));
}

Entity Deed::place() const {
  switch (kind) {
    case DeedKind::dynamite:
    case DeedKind::defuse:
    case DeedKind::build:
    case DeedKind::let_decay: return via ? via : subject;
    case DeedKind::wait:
    case DeedKind::drop_and_leave:
    case DeedKind::clock:
    case DeedKind::leave: return {};
    default: return subject;
  }
}

bool has_named_flag(const Level& level, Entity entity, std::string_view name) {
  const Record& record = record_of(level, entity);
  return std::ranges::any_of(definitions_of(level).class_at(record.class_index).spawnflags, [&](const Spawnflag& flag) {
    return (record.spawnflags & flag.bit) != 0 && flag.name == name;
  });
}

std::optional<et::PlayerClass> class_admitted_by(const Level& level, Entity trigger) {
  for (std::size_t number = 0; number < et::class_names.size(); ++number) {
    if (has_named_flag(level, trigger, std::string(et::class_names.at(number)) + "_only")) {
      return static_cast<et::PlayerClass>(number);
    }
  }
  return has_named_flag(level, trigger, "disguised_only") ? std::optional(et::PlayerClass::covert_ops) : std::nullopt;
}

bool is_touchable(const Level& level, Entity entity) {
  Record* record = find_record(level, entity);
  return record != nullptr && record->shared.link.linked && record->shared.contents != 0 &&
         callback_id(*record, Callback::touch) != 0 && et::is_in_play(level, entity);
}

Entity carrier_of(const Level& level, Entity stand) {
  const auto carries = [&](Entity player) { return et::carries_objective(level, player); };
  if (std::ranges::none_of(players(level), carries)) return {};
  const std::vector<Entity> holders = et::carriers_and_dropped_copies(level, stand);
  return !holders.empty() && level.player_state(holders.front()) != nullptr ? holders.front() : Entity{};
}

Time least_duration(const Level& level, const Deed& deed) {
  constexpr Time arming_time = 2s;
  switch (deed.kind) {
    case DeedKind::dynamite: return arming_time + et::dynamite_fuse(level);
    case DeedKind::build: return et::stage_time(level, deed.subject);
    case DeedKind::destroy:
    case DeedKind::deliver:
    case DeedKind::recover: return 1s;
    default: return 0ms;
  }
}

}  // namespace gentity::plan
