#include "plan/escort.hpp"

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/queries.hpp"
#include "nav/follower.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::plan {
namespace {

/// A trigger that travels beside or behind its vehicle may be this far from it.
constexpr float trigger_reach = 64;
/// The gap that an escort keeps from the vehicle: more than a vehicle covers in a frame.
constexpr float vehicle_clearance = 16;
constexpr int escort_grid_steps = 9;
constexpr int escort_grid_heights = 5;

/// Returns the nearest trigger that can travel with the vehicle, which needs a script and an origin; or a null handle.
Entity escort_trigger(const Level& level, Entity player, Entity vehicle) {
  const Bounds box = bounds_of(level, vehicle);
  if ((level.shared(vehicle).contents & contents::trigger) != 0) return vehicle;
  std::vector<Entity> near = level.entities_in(grown(box, trigger_reach), contents::trigger);
  std::erase_if(near, [&](Entity trigger) {
    return et::script_name(level, trigger).empty() || level.shared(trigger).origin == Vec3{} ||
           !et::admits(level, trigger, player);
  });
  if (near.empty()) return {};
  return std::ranges::min(near, {},
                          [&](Entity trigger) { return length(center(bounds_of(level, trigger)) - center(box)); });
}

/// Returns a grid of origins at which a player's body overlaps the box.
std::vector<Vec3> grid_over(const Bounds& box, const Bounds& body) {
  const Vec3 low = box.mins - body.maxs + Vec3{2, 2, 2};
  const Vec3 size = box.maxs - body.mins - Vec3{2, 2, 2} - low;
  const auto share = [](int step, int steps) { return static_cast<float>(step) / static_cast<float>(steps - 1); };
  std::vector<Vec3> spots;
  for (int x = 0; x < escort_grid_steps; ++x) {
    for (int y = 0; y < escort_grid_steps; ++y) {
      for (int z = 0; z < escort_grid_heights; ++z) {
        spots.push_back(low + Vec3{size.x * share(x, escort_grid_steps), size.y * share(y, escort_grid_steps),
                                   size.z * share(z, escort_grid_heights)});
      }
    }
  }
  return spots;
}

class WalkingEscort final : public Controller {
 public:
  explicit WalkingEscort(Entity vehicle) : vehicle_(vehicle) {}

  Command next_command(const PlayerView& view) override {
    constexpr Time time_between_goals = 200ms;
    const Level& level = *view.level;
    if (!level.alive(vehicle_) || level.health(view.player) <= 0) return IdleController().next_command(view);
    if (!follower_) follower_.emplace(escort_goal(level, view.player, vehicle_));
    if (view.time >= next_goal_) {
      next_goal_ = view.time + time_between_goals;
      const Entity trigger = escort_trigger(level, view.player, vehicle_);
      follower_->go_to(safe_escort_goal(level, trigger ? trigger : vehicle_, vehicle_));
      const Command command = follower_->next_command(view);
      if (follower_->status() != nav::Follower::Status::no_route) return command;
      follower_->go_to(escort_goal(level, view.player, vehicle_));
    }
    return follower_->next_command(view);
  }

 private:
  Entity vehicle_;
  std::optional<nav::Follower> follower_;
  Time next_goal_{};
};

}  // namespace

nav::Goal escort_goal(const Level& level, Entity player, Entity vehicle) {
  const Entity trigger = escort_trigger(level, player, vehicle);
  return nav::goal_of(level, trigger ? trigger : vehicle);
}

nav::Goal safe_escort_goal(const Level& level, Entity trigger, Entity vehicle) {
  constexpr float seconds_ahead = 0.5F;
  constexpr float path_length = 256;
  const nav::Goal whole = nav::goal_of(level, trigger);
  const Vec3 velocity = level.instant_velocity(vehicle);
  const SharedState body = level.shared(vehicle);
  const Bounds clearance = grown(body_in(level), vehicle_clearance);
  const Vec3 heading = length(velocity) > 1 ? velocity * (1 / length(velocity)) : Vec3{};
  const CollisionSpace* space = &space_of(level);
  return {whole.area, [=](Vec3 origin) {
            if (!whole.contains(origin) || !whole.contains(origin - velocity * seconds_ahead)) return false;
            if ((body.contents & mask::player_solid) == 0) return true;
            return std::ranges::none_of(std::array{0.0F, 0.25F, 0.5F, 1.0F}, [&](float share) {
              return space->in_contact(clearance + (origin - heading * (share * path_length)), body);
            });
          }};
}

std::shared_ptr<Controller> walking_escort(Entity vehicle) { return std::make_shared<WalkingEscort>(vehicle); }

Vec3 escort_spot(const Level& level, Entity player, Entity vehicle) {
  const Vec3 roof = spot_on(level, vehicle);
  const Entity trigger = escort_trigger(level, player, vehicle);
  if (!trigger) return roof;

  const CollisionSpace& space = space_of(level);
  const Bounds body = level.shared(player).box;
  const auto is_inside = [&](Vec3 spot) { return space.in_contact(grown(body + spot, -1), level.shared(trigger)); };
  const auto is_free = [&](Vec3 spot) {
    return !level.trace({spot, spot, body, mask::player_solid}, player).start_solid;
  };
  if (is_inside(roof) && is_free(roof)) return roof;

  std::vector<Vec3> spots = grid_over(bounds_of(level, trigger), body);
  const Vec3 behind = center(bounds_of(level, vehicle)) - level.instant_velocity(vehicle);
  std::ranges::sort(spots, {}, [&](Vec3 spot) { return std::array{length(spot - behind), spot.x, spot.y, spot.z}; });
  // In a trigger that is hardly larger than its vehicle, being pushed along is better than not escorting.
  for (const float clearance : {vehicle_clearance, 0.0F}) {
    const auto found = std::ranges::find_if(spots, [&](Vec3 spot) {
      return is_inside(spot) && is_free(spot) &&
             (trigger == vehicle || !space.in_contact(grown(body + spot, clearance), level.shared(vehicle)));
    });
    if (found != spots.end()) return *found;
  }
  return roof;
}

}  // namespace gentity::plan
