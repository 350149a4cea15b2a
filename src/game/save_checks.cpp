#include "game/save_checks.hpp"

#include "core/sound_save.hpp"
#include "game/client.hpp"
#include "game/map_data.hpp"
#include "game/turn.hpp"

namespace gentity {

void check_saved_clock(const Clock& clock, const Rules& rules) {
  constexpr Time latest{std::int64_t{1} << 61};
  require_sound(0ms <= clock.start && clock.start <= clock.previous && clock.previous <= clock.now, "clock");
  require_sound(clock.now <= latest && clock.now - clock.previous <= Clock::longest_frame, "clock");
  require_sound(clock.frame_length >= 1ms && clock.frame_length <= Clock::longest_frame, "frame length");

  const std::span<const Time> first = rules.figures.first_frames;
  const Time played = clock.now - clock.start;
  require_sound(clock.frames >= 0 && clock.frames <= played.count() + std::ssize(first), "count of frames");
  require_sound(clock.frames >= std::ssize(first) || played <= first[clock.frames], "count of frames");
}

void check_saved_entity(const LevelState& state, Entity entity) {
  const Record& record = state.pool[entity.slot];
  require_sound(record.class_index != 0, "class");
  require_sound(record.motion <= Motion::client && (record.motion == Motion::none || record.net != nullptr), "motion");
  require_sound(((record.traits & mark::has_motion) != 0) == (record.motion != Motion::none), "motion");
  require_sound(has_turn_parts(record), "motion");
  require_sound(record.shared.link.roles <= (role::hurtable | role::pushable), "link");
  require_sound(is_index_or_none(record.map_index, state.setup.map.data().entities().size()), "place in the map");

  const auto* client = static_cast<const Client*>(find_part(record, part<Client>));
  require_sound((client != nullptr) == (entity.slot < max_clients), "player");
  require_sound((client != nullptr) == (record.motion == Motion::client), "player");
  if (client == nullptr) return;
  // One who follows another player shows that one's state.
  require_sound(is_index(client->state.client, max_clients), "player");
  require_sound(client->team <= Team::spectator && client->state.standing.team <= Team::spectator, "team");
}

}  // namespace gentity
