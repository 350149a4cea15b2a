#include "replay/frame_checksum.hpp"

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"

namespace gentity::replay {
namespace {

class ChecksumBuilder {
 public:
  ChecksumBuilder& add(std::uint64_t number) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    state_ = (std::rotl(state_, 29) ^ number) * golden_ratio;
    return *this;
  }

  /// Like the level's hash, this ignores the sign of a zero or a NaN.
  ChecksumBuilder& add(Vec3 vector) {
    for (const float part : {vector.x, vector.y, vector.z}) {
      add(part == 0 || std::isnan(part) ? 0 : std::bit_cast<std::uint32_t>(part));
    }
    return *this;
  }

  [[nodiscard]] std::uint16_t value() const { return static_cast<std::uint16_t>(state_ >> 48); }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace

FrameChecksum frame_checksum(const Level& level) {
  ChecksumBuilder players;
  for (std::uint64_t left = joined_clients(level); left != 0; left &= left - 1) {
    const Entity player = entity_at(level, std::countr_zero(left));
    if (const PlayerState* own = level.player_state(player)) {
      players.add(own->origin).add(own->velocity).add(level.health(player)).add(own->standing.score);
    }
  }
  return {.random = ChecksumBuilder().add(peek_random(level)).value(),
          .entities = ChecksumBuilder().add(level.entity_count() + 1).add(space_of(level).link_count()).value(),
          .players = players.value()};
}

std::string_view describe_difference(const FrameChecksum& recorded, const FrameChecksum& played) {
  if (recorded.players != played.players) return "a player's place, speed, health or score differs";
  if (recorded.entities != played.entities) return "other entities exist or have moved";
  if (recorded.random != played.random) return "other random numbers have been drawn";
  return {};
}

}  // namespace gentity::replay
