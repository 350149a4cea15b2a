// Switching the speakers of a map's `.sps` file. Clients play those from their own copy, and know them by their order.
#pragma once

#include "engine/content/speakers.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

enum class SpeakerChange : std::uint8_t { toggle, off, on };

/// The parameter of an `Event::script_speaker` in the outbox.
struct SpeakerOrder {
  int speaker = 0;
  SpeakerChange change = SpeakerChange::toggle;
};

SpeakerOrder unpack_speaker_order(int parameter);

std::span<const MapSpeaker> speakers_of(const Level& level);

/// Tells clients to switch each speaker of that name. The level's state does not change, so it does not depend on the
/// file.
void switch_speakers(Level& level, std::string_view name, SpeakerChange change);

}  // namespace gentity::et
