#include "replay/pulse.hpp"

#include "game/level_state.hpp"

namespace gentity::replay {
namespace {

class Digest {
 public:
  Digest& add(std::uint64_t number) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    state_ = (std::rotl(state_, 29) ^ number) * golden_ratio;
    return *this;
  }

  /// Like the hash, it takes no notice of the sign of a zero or a NaN.
  Digest& add(Vec3 vector) {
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

Pulse pulse_of(const Level& level) {
  const LevelState& state = level.state();
  Digest players;
  for (std::uint64_t left = state.joined; left != 0; left &= left - 1) {
    const Entity player = state.pool.at(std::countr_zero(left));
    if (const PlayerState* own = level.player_state(player)) {
      players.add(own->origin).add(own->velocity).add(level.health(player)).add(own->standing.score);
    }
  }
  return {.chance = Digest().add(Random(state.random).next()).value(),
          .entities = Digest().add(state.pool.count()).add(state.space.link_count()).value(),
          .players = players.value()};
}

std::string_view describe_difference(const Pulse& recorded, const Pulse& played) {
  if (recorded.players != played.players) return "a player's place, speed, health or score differs";
  if (recorded.entities != played.entities) return "other entities exist or have moved";
  if (recorded.chance != played.chance) return "other random numbers have been drawn";
  return {};
}

}  // namespace gentity::replay
