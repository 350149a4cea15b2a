// The keys that take a player along a leg. They steer the velocity, and so can stop on a point.
#include <algorithm>

#include "engine/level/movement/controls.hpp"
#include "gentity/controller.hpp"
#include "nav/geometry.hpp"
#include "nav/leg.hpp"
#include "nav/pace.hpp"

namespace gentity::nav {
namespace {

class Steering {
 public:
  Steering(const Scene& scene, const Body& body, const Leg& leg, LegProgress& progress, Time span)
      : scene_(scene),
        body_(body),
        leg_(leg),
        progress_(progress),
        origin_(body.state.origin),
        velocity_(body.state.velocity),
        target_(present_target(scene, leg, progress)),
        seconds_(std::max(to_seconds(span), 0.001F)),
        gravity_(std::max(static_cast<float>(body.state.gravity), 1.0F)),
        top_speed_(
            std::max(static_cast<float>(body.state.speed) * scene.movement().running_share() * body.speed_scale, 1.0F)),
        command_{.time = body.time + span, .weapon = static_cast<std::uint8_t>(body.state.weapon)} {
    const Vec3 across = flat(target_ - origin_);
    facing_ = !leg.keeps_view && (length(across) > 8 || progress.ms == 0) ? normalized(across) : Vec3{};
  }

  Command command() {
    const bool uses_ladder = leg_.kind == EdgeKind::climb || leg_.kind == EdgeKind::descend;
    if (uses_ladder && !progress_.passed_via) {
      use_ladder();
    } else if (body_.floats() && (!progress_.just_sent || body_.flies)) {
      swim();
    } else if (body_.state.ground && !progress_.just_sent) {
      run();
    } else {
      fly();
    }
    const bool ducks = leg_.crouched && (leg_.takeoff == Takeoff::never || progress_.jumped);
    if (ducks && command_.up == 0) command_.up = -1;
    // A prone player gets up by the jump key.
    if (body_.stance.prone) command_.up = key_of_share(1);
    command_.angles = command_angles(body_.state, {0, yaw(), 0});
    return command_;
  }

 private:
  [[nodiscard]] float yaw() const { return facing_ == Vec3{} ? body_.state.view_angles.y : angles_of(facing_).y; }

  /// Sets the keys so that the game's wished velocity is `wish`, as far as the top speed allows.
  void wish_for(Vec3 wish) {
    const Vec3 forward = facing_ == Vec3{} ? axes_of({0, yaw(), 0}).forward : facing_;
    const Vec3 keys{dot(wish, forward), dot(wish, right_of(forward)), wish.z};
    const float largest = std::max({std::fabs(keys.x), std::fabs(keys.y), std::fabs(keys.z)});
    if (!(largest > 0)) return;
    const Vec3 shares = keys * (std::min(length(wish) / top_speed_, 1.0F) / largest);
    command_.forward = key_of_share(shares.x);
    command_.right = key_of_share(shares.y);
    command_.up = key_of_share(shares.z);
  }

  void accelerate(Vec3 from, Vec3 wanted, float rate) { wish_for(wish_to_reach(from, wanted, rate, seconds_)); }

  void run_at(Vec3 point, float speed) {
    const Vec3 across = flat(point - origin_);
    const float distance = length(across);
    const Vec3 velocity = flat(velocity_);
    const bool skids = (body_.state.move_flags & move_flag::knockback) != 0 ||
                       (scene_.trace(origin_, origin_ - up(1), body_.box).surface_flags & surface::slick) != 0;
    const bool brakes = leg_.kind != EdgeKind::walk || !leg_.via || progress_.passed_via;
    if (skids) {
      if (brakes) speed = std::min({speed, std::sqrt(top_speed_ * distance), 6 * distance});
      return accelerate(velocity, normalized(across) * speed, 1);
    }
    if (brakes) speed = std::min(speed, distance * std::min(14.0F, 0.8F / seconds_));
    wish_for(wish_on_ground(velocity, normalized(across) * speed, seconds_));
  }

  /// The speed at which a flight from here comes down on the target.
  [[nodiscard]] float landing_speed(float upward_speed) const {
    const std::optional<float> flight = flight_seconds(upward_speed, target_.z - origin_.z, gravity_);
    if (!flight || *flight <= 0 || (leg_.open_ended && !leg_.via)) return top_speed_;
    return std::clamp(flat_distance(target_, origin_) / *flight, std::min(120.0F, top_speed_), top_speed_);
  }

  void run() {
    const bool may_jump = leg_.takeoff != Takeoff::never && !progress_.jumped && !progress_.sent;
    const bool will_drop = target_.z < origin_.z - step_height && leg_.kind == EdgeKind::drop && !progress_.landed;
    const float speed = may_jump ? landing_speed(jump_speed) : will_drop ? landing_speed(0) : top_speed_;
    run_at(target_, speed);
    if (!may_jump || !should_jump(speed)) return;
    command_.up = least_jump_key;
    progress_.jumped = true;
  }

  [[nodiscard]] bool should_jump(float wanted_speed) const {
    const Vec3 direction = normalized(flat(target_ - origin_));
    const float speed = std::max(dot(velocity_, direction), 0.0F);
    const float distance = flat_distance(target_, origin_);
    if (distance < 8) return true;
    if (leg_.takeoff == Takeoff::once_in_range && progress_.ms > 0) {
      const float rise = target_.z - origin_.z;
      // A target above the jump's peak is touched there, or stepped on to.
      const float flight = flight_seconds(jump_speed, rise, gravity_).value_or(jump_speed / gravity_);
      if (speed * flight >= distance - 4) return true;
    }
    const float stride = std::min(wanted_speed, speed + 10 * top_speed_ * seconds_) * seconds_;
    const Vec3 raised = origin_ + up(step_height);
    const Vec3 next = raised + direction * (stride + 1);
    const Trace floor = scene_.trace(next, next - up(2 * step_height + 2), body_.box);
    if (!floor.start_solid && (floor.fraction == 1 || floor.plane.normal.z < least_walkable_normal)) return true;
    if (speed < 60 && progress_.ms < 100) return false;
    const float ahead = std::min(std::max(speed * 0.25F, 6.0F), distance);
    return scene_.trace(raised, raised + direction * ahead, scene_.movement().box(true)).fraction < 1;
  }

  void fly() {
    if (progress_.sent && progress_.launches <= leg_.steered_launch) return;
    const bool is_free = leg_.kind != EdgeKind::launch && leg_.kind != EdgeKind::teleport;
    const AirControl air = (is_free || progress_.sent) && !progress_.landed ? leg_.air : AirControl::aimed;
    if (air == AirControl::none || (air == AirControl::aimed_from_apex && velocity_.z > 0)) return;
    if (air >= AirControl::held) {
      const auto heading = static_cast<std::size_t>(air) - static_cast<std::size_t>(AirControl::held);
      facing_ = normalized(compass.at(heading % compass.size()));
      return wish_for(facing_ * top_speed_);
    }
    if (air == AirControl::through && !progress_.passed_aim) return fly_through(leg_.aim);
    if (leg_.open_ended && (progress_.sent || air == AirControl::through)) return;
    const float flight = flight_seconds(velocity_.z, target_.z - origin_.z, gravity_).value_or(0);
    const bool at_full_speed = leg_.open_ended && !progress_.landed && !leg_.via;
    fly_at(target_, at_full_speed ? 0 : flight);
  }

  void fly_at(Vec3 point, float seconds_left) {
    // The floor for the time keeps a player who is almost there from swerving.
    accelerate(flat(velocity_), flat(point - origin_) * (1 / std::max(seconds_left, 0.1F)), 1);
  }

  /// Aims to be at the point on the way up or on the way down, whichever takes less of a change.
  void fly_through(Vec3 point) {
    const float to_apex = std::max(velocity_.z / gravity_, 0.0F);
    const float descending = flight_seconds(velocity_.z, point.z - origin_.z, gravity_).value_or(to_apex);
    const float ascending = 2 * to_apex - descending;
    const auto effort = [&](float time) {
      return length(flat(point - origin_) - flat(velocity_) * time) / (time * time);
    };
    fly_at(point,
           ascending > 0.05F && descending > 0.05F && effort(ascending) < effort(descending) ? ascending : descending);
  }

  void swim() {
    Vec3 way = target_ - origin_;
    // A swimmer cannot step, so must come at a shore from above it.
    if (!leg_.to_water && !body_.flies && (!leg_.via || progress_.passed_via))
      way.z = std::max(way.z + 24, progress_.stalled_ms > 0 ? 48.0F : 8.0F);
    if (body_.flies && length(flat(way)) > 24) way.z += 16;
    const Vec3 wanted = normalized(way) * std::min(body_.flies ? top_speed_ : top_speed_ * 0.625F, 5 * length(way));
    Vec3 wish = wanted + (wanted - velocity_) * 1.5F;
    // With no keys a swimmer sinks.
    if (length(wish) < 4) wish.z = 4;
    wish_for(wish);
  }

  void use_ladder() {
    facing_ = leg_.aim;
    const bool climbs = leg_.kind == EdgeKind::climb;
    const float aside = dot(*leg_.via - origin_, right_of(facing_));
    if (body_.stance.on_ladder) {
      command_.forward = key_of_share(climbs ? 1 : -1);
      command_.right = key_of_share(aside / 16);
    } else if (!climbs && body_.state.ground) {
      run_at(*leg_.via - facing_ * 12, 100);
    } else if (body_.floats()) {
      wish_for((normalized(flat(*leg_.via - origin_) + facing_ * 8) + up(0.5F)) * top_speed_);
    } else if (climbs) {
      const bool is_in_front = std::fabs(aside) < 6;
      run_at(*leg_.via + facing_ * (is_in_front ? 12.0F : 0.0F), top_speed_);
      // A ladder that starts above the floor takes a jump.
      if (body_.state.ground && progress_.stalled_ms >= 100 && !std::exchange(progress_.jumped, true))
        command_.up = least_jump_key;
    }
  }

  const Scene& scene_;
  const Body& body_;
  const Leg& leg_;
  LegProgress& progress_;
  Vec3 origin_;
  Vec3 velocity_;
  Vec3 target_;
  float seconds_;
  float gravity_;
  float top_speed_;
  Vec3 facing_;  ///< Zero keeps the player's view.
  Command command_;
};

}  // namespace

Command steer(const Scene& scene, const Body& body, const Leg& leg, LegProgress& progress, Time span) {
  return Steering(scene, body, leg, progress, span).command();
}

std::optional<float> flight_seconds(float upward_speed, float rise, float gravity) {
  const float square = upward_speed * upward_speed - 2 * gravity * rise;
  return square < 0 ? std::nullopt : std::optional((upward_speed + std::sqrt(square)) / gravity);
}

}  // namespace gentity::nav
