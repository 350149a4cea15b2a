#include "bots/et/et_turn.hpp"

#include "games/et/engineering/charge.hpp"
#include "games/et/weapons/inventory.hpp"
#include "nav/geometry.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::bots {

void EtTurn::report(Activity activity, std::string_view doing, Entity goal, Vec3 place) const {
  intent.activity = activity;
  if (intent.doing != doing) intent.doing = doing;
  intent.goal = goal;
  intent.place = place;
}

void EtTurn::settle() const {
  intent.activity = Activity::working;
  intent.footwork = Footwork::stand;
}

bool EtTurn::look_at(Vec3 point) const {
  constexpr float cosine_of_3_degrees = 0.9986F;
  intent.look_at = point;
  return dot(normalized(point - self.eye), eyes.forward) >= cosine_of_3_degrees;
}

bool EtTurn::look_down(Vec3 toward) const {
  constexpr float distance = 64;
  const bool is_above = nav::flat_distance(toward, self.eye) < 1;
  const float yaw = is_above ? state.view_angles.y : angles_of(toward - self.eye).y;
  return look_at(self.eye + axes_of({plan::drop_pitch, yaw, 0}).forward * distance);
}

bool EtTurn::wield(et::Weapon weapon) const {
  intent.weapon = static_cast<std::uint8_t>(weapon);
  return et::held_by(state) == weapon &&
         (state.weapon_state == WeaponState::ready || state.weapon_state == WeaponState::firing);
}

void EtTurn::tap(std::uint16_t buttons) const {
  if ((level.get<et::ClientPersistent>(player).buttons & buttons) == 0) intent.buttons |= buttons;
}

bool EtTurn::get_away(const Destination& destination, Vec3 from, float distance) const {
  constexpr float margin = 48;
  if (length(self.origin - from) >= distance) return false;
  steering.hurries = true;
  intent.footwork = Footwork::travel;
  return head_for(destination, [&] {
    const std::vector<nav::NodeId> near = nodes_by_walk(navigator, runner.node(), 2 * distance);
    const auto how_far = [&](nav::NodeId id) { return length(navigator.graph().nodes[id].origin - from); };
    const auto safe = std::ranges::find_if(near, [&](nav::NodeId id) { return how_far(id) >= distance + margin; });
    if (safe != near.end()) return goal_near(navigator.graph().nodes[*safe].origin, margin / 2);
    // No plain walk leads far enough, so any way will do.
    return nav::Goal{nav::around(from, distance + 4 * margin),
                     [=](Vec3 origin) { return length(origin - from) >= distance + margin; }};
  });
}

std::optional<Time> EtTurn::known_fuse(Entity dynamite) const {
  const std::optional<Time> left = fuse_left(level, dynamite);
  if (!left || et::team_of(level, dynamite) == self.team || level.get<et::Charge>(dynamite).marked) return left;
  return eyes.has_line_to(level.shared(dynamite).origin + nav::up(8), dynamite) ? left : std::nullopt;
}

bool EtTurn::has_charge_for(et::Weapon tool) const {
  return et::has_charge(level, player, et::charge_needed(level, player, tool));
}

bool EtTurn::has_mate_near(Vec3 point, float distance) const {
  return std::ranges::any_of(around.players, [&](const Presence& other) {
    return other.is_alive && other.team == self.team && other.player != player &&
           length(other.origin - point) < distance;
  });
}

}  // namespace gentity::bots
