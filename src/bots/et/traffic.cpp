#include "bots/et/traffic.hpp"

#include "bots/chance.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

/// A bot that stays within this distance for this long is held up.
constexpr float least_progress = 72;
constexpr Time longest_holdup = 900ms;
constexpr float crowding_distance = 110;
/// The right of way passes on this often, in case its holder is the one who cannot move.
constexpr Time turn_length = 5s;
constexpr Time stepping_time = 500ms;

/// The lowest has the right of way. A player on a ladder or in the air cannot step aside.
std::pair<bool, std::uint32_t> rank_of(const Presence& player, Time now) {
  const auto turn = static_cast<std::uint32_t>(now / turn_length);
  return {player.is_on_ground, (player.player.slot + 1) * (2 * turn + 1) * 2654435761U};
}

}  // namespace

void Traffic::step_away(const Turn& turn, Vec3 direction, Time wait) {
  constexpr int enough_room = 4;
  constexpr float cell = 32;
  aside_ = turn.self.origin + direction * cell;
  float best = 0;
  for (std::size_t way = 0; way < nav::compass.size() && turn.runner.node() != nav::no_id; ++way) {
    const auto room = static_cast<float>(turn.terrain.grid.room(turn.navigator, turn.runner.node(), way, enough_room));
    const float worth = room * (dot(normalized(nav::compass.at(way)), direction) + between(turn.random, 0.0F, 0.6F));
    if (worth <= best) continue;
    best = worth;
    aside_ = turn.self.origin + nav::compass.at(way) * (room * cell);
  }
  walks_until_ = turn.now + stepping_time;
  waits_until_ = walks_until_ + wait;
}

std::optional<Vec3> Traffic::detour(const Turn& turn, Activity activity, Jams& jams) {
  const Vec3 origin = turn.self.origin;
  const bool travels = activity == Activity::travelling;
  const bool is_aside = turn.now < waits_until_ && (travels || activity == Activity::guarding);
  if (is_aside || !travels || length(origin - anchor_) > least_progress) {
    anchor_ = origin;
    anchored_at_ = turn.now;
  }
  if (is_aside) return turn.now < walks_until_ ? aside_ : origin;
  const bool is_held_up = turn.now - anchored_at_ >= longest_holdup;
  if (!is_held_up && activity != Activity::guarding) return std::nullopt;

  for (const Presence& other : turn.around.players) {
    const Vec3 apart = origin - other.origin;
    if (other.player == turn.player || !other.is_alive || other.team != turn.self.team ||
        length(apart) > (is_held_up ? crowding_distance : crowding_distance / 2))
      continue;
    if (is_held_up) jams.at(turn.player.slot) = turn.now;
    const std::optional<Time> jammed_at = jams.at(other.player.slot);
    const bool is_waiting = jammed_at && turn.now - *jammed_at < 200ms;
    if (!is_waiting || (is_held_up && rank_of(turn.self, turn.now) < rank_of(other, turn.now))) continue;
    step_away(turn, normalized(flat(apart)), between(turn.random, 700ms, 1500ms));
    return aside_;
  }

  // A bot with no route may only stand in a corner that the graph does not know.
  const nav::Runner::Status status = turn.runner.status();
  const bool is_lost = status == nav::Runner::Status::no_route || status == nav::Runner::Status::stuck;
  if (!is_held_up || (!is_lost && turn.now - anchored_at_ < 3 * longest_holdup) || turn.runner.is_committed())
    return std::nullopt;
  step_away(turn, normalized(nav::compass.at(turn.random.pick(nav::compass.size()))), 0ms);
  return aside_;
}

}  // namespace gentity::bots
