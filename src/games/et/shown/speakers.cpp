#include "games/et/shown/speakers.hpp"

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"

namespace gentity::et {
namespace {

constexpr int speaker_changes = 3;

}  // namespace

SpeakerOrder unpack_speaker_order(int parameter) {
  return {parameter / speaker_changes, static_cast<SpeakerChange>(parameter % speaker_changes)};
}

std::span<const MapSpeaker> speakers_of(const Level& level) { return level.map().data().content().speakers; }

void switch_speakers(Level& level, std::string_view name, SpeakerChange change) {
  const std::span<const MapSpeaker> speakers = speakers_of(level);
  for (int index = 0; index < std::ssize(speakers) && !name.empty(); ++index) {
    if (!equal_ignoring_case(speakers[index].name, name)) continue;
    outbox_of(level).raise({.entity = world_entity,
                            .event = Event::script_speaker,
                            .parameter = index * speaker_changes + static_cast<int>(change)});
  }
}

}  // namespace gentity::et
