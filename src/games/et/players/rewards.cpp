#include "games/et/players/rewards.hpp"

#include "games/et/damage.hpp"

namespace gentity::et {
namespace {

constexpr float usual_kill_points = 3;
constexpr float head_shot_points = 5;

struct KillPoints {
  Means means;
  float points;
};
constexpr auto kill_points =
    std::to_array<KillPoints>({{Means::satchel, 5}, {Means::dynamite, 4}, {Means::landmine, 4}, {Means::artillery, 4}});

float points_for(const Hit& hit) {
  if ((hit.flags & hit_flag::head) != 0) return head_shot_points;
  const auto* row = std::ranges::find(kill_points, hit.means, &KillPoints::means);
  return row != kill_points.end() ? row->points : usual_kill_points;
}

}  // namespace

void reward_kill(Level& level, const Hit& hit) {
  // A bullet arrives at once, so the gun that fired it is still in the hand.
  const bool through_scope = hit.means == Means::rifle && is_scoped(level, hit.attacker);
  if (const std::optional<Skill> skill = through_scope ? Skill::covert : skill_behind(hit.means)) {
    earn(level, hit.attacker, {*skill, points_for(hit)});
  }
}

}  // namespace gentity::et
