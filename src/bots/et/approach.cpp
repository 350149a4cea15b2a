#include "bots/et/approach.hpp"

#include "bots/chance.hpp"
#include "games/et/round.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

/// Attackers who have been at one front for this long stop running in one by one.
constexpr Time held_up_after = 75s;
constexpr float chance_of_a_lone_flank = 0.25F;
constexpr float gathering_distance = 1500;
constexpr Time longest_gathering = 14s;

}  // namespace

void Approach::begin(const Turn& turn, const TeamPlan& plan) {
  const bool is_revived = turn.state.health < turn.state.max_health;
  if (plan.fronts().empty() || !plan.attacks() || is_revived) return;
  const Front& front = plan.fronts().front();
  gathers_ = turn.now - front.opened_at > held_up_after && turn.skill.judgement > 0.25F;
  // A whole wave goes the same way.
  const bool flanks = gathers_ ? turn.now / et::wave_period(turn.level, turn.self.team) % 2 == 0
                               : happens(turn.random, chance_of_a_lone_flank);
  if (flanks) flank_ = front.flank;
}

bool Approach::step(const EtTurn& turn) {
  if (turn.plan.fronts().empty()) return false;
  const Front& front = turn.plan.fronts().front();
  return (flank_ && go_round(turn, front)) || (gathers_ && gather(turn, front));
}

bool Approach::go_round(const EtTurn& turn, const Front& front) {
  constexpr float near_enough = 160;
  if (!front.flank || length(*flank_ - turn.self.origin) < near_enough ||
      !turn.head_for({this}, [&] { return goal_near(*flank_, near_enough / 4); })) {
    flank_.reset();
    return false;
  }
  turn.report(Activity::travelling, "go round the flank", front.subject, *flank_);
  return true;
}

bool Approach::gather(const EtTurn& turn, const Front& front) {
  constexpr float company = 600;
  const float distance = length(front.point - turn.self.origin);
  if (!waits_since_ && (distance > gathering_distance || turn.runner.is_committed())) return false;
  if (!waits_since_) waits_since_ = turn.now;
  int size = 0;
  int present = 0;
  for (const Presence& mate : turn.around.players) {
    if (mate.team != turn.self.team) continue;
    ++size;
    if (mate.is_alive &&
        (length(mate.origin - turn.self.origin) < company || length(front.point - mate.origin) < distance))
      ++present;
  }
  gathers_ = 4 * present < 3 * size && turn.now - *waits_since_ < longest_gathering;
  if (!gathers_) return false;
  turn.report(Activity::guarding, "wait for the others", front.subject, turn.self.origin);
  turn.intent.footwork = Footwork::stand;
  turn.intent.crouches = true;
  return true;
}

}  // namespace gentity::bots
