#include "engine/level/save_checks.hpp"

#include "engine/core/save_validation.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/turn.hpp"

namespace gentity {

void check_saved_clock(const LevelClock& clock, const Rules& rules) {
  constexpr Time latest{std::int64_t{1} << 61};
  require_valid_save(0ms <= clock.start && clock.start <= clock.previous && clock.previous <= clock.now, "clock");
  require_valid_save(clock.now <= latest && clock.now - clock.previous <= LevelClock::longest_frame, "clock");
  require_valid_save(clock.frame_length >= 1ms && clock.frame_length <= LevelClock::longest_frame, "frame length");

  const std::span<const Time> first = rules.constants.first_frames;
  const Time played = clock.now - clock.start;
  require_valid_save(clock.frames >= 0 && clock.frames <= played.count() + std::ssize(first), "count of frames");
  require_valid_save(clock.frames >= std::ssize(first) || played <= first[clock.frames], "count of frames");
}

void check_saved_entity(const LevelState& state, Entity entity) {
  const Record& record = state.pool[entity.slot];
  require_valid_save(record.class_index != 0, "class");
  require_valid_save(
      record.motion <= MotionKind::client && (record.motion == MotionKind::none || record.net != nullptr), "motion");
  require_valid_save(((record.traits & mark::has_motion) != 0) == (record.motion != MotionKind::none), "motion");
  require_valid_save(has_turn_parts(record), "motion");
  require_valid_save(record.shared.link.roles <= (role::hurtable | role::pushable), "link");
  require_valid_save(is_index_or_none(record.map_index, state.setup.map.data().entities().size()), "place in the map");

  const auto* client = static_cast<const Client*>(find_part(record, part<Client>));
  require_valid_save((client != nullptr) == (state.pool.is_client_slot(entity.slot)), "player");
  require_valid_save((client != nullptr) == (record.motion == MotionKind::client), "player");
  if (client == nullptr) return;
  // A spectator who follows a player has that player's number here, so it need not equal the slot.
  require_valid_save(is_index(client->state.client, max_clients), "player");
  require_valid_save(client->team <= Team::spectator && client->state.standing.team <= Team::spectator, "team");
}

}  // namespace gentity
