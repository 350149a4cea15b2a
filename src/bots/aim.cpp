#include "bots/aim.hpp"

#include <algorithm>

#include "bots/chance.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

using nav::up;

constexpr float steepest_view = 85;
/// Half the width of a player.
constexpr float body_radius = 15;
/// Beyond this nobody can tell where a player will be.
constexpr float longest_lead_seconds = 1.2F;
/// In both games a missile starts a frame's flight ahead, and flies on before its target moves again.
constexpr float missiles_head_start = 0.075F;
/// A ladder or a door cannot wait for a slow bot.
constexpr float least_urgent_turn_speed = 720;

float wrapped(float degrees) { return degrees - 360 * std::floor((degrees + 180) / 360); }

/// The shorter turn from one view to the other.
Vec3 turn_between(Vec3 from, Vec3 to) { return {wrapped(to.x - from.x), wrapped(to.y - from.y), 0}; }

/// The angle of the point (x, y) in degrees, to within 0.001°. It is exact on every machine, as `arc_tangent` is, and
/// several times as quick.
float bearing_of(float y, float x) {
  const float longer = std::max(std::fabs(x), std::fabs(y));
  if (longer == 0) return 0;
  const float ratio = std::min(std::fabs(x), std::fabs(y)) / longer;
  const float square = ratio * ratio;
  float degrees =
      ratio *
      (0.9998660F + square * (-0.3302995F + square * (0.1801410F + square * (-0.0851330F + square * 0.0208351F)))) /
      nav::radians_per_degree;
  if (std::fabs(y) > std::fabs(x)) degrees = 90 - degrees;
  if (x < 0) degrees = 180 - degrees;
  return y < 0 ? -degrees : degrees;
}

Vec3 view_along(Vec3 way) { return {-bearing_of(way.z, length(flat(way))), bearing_of(way.y, way.x), 0}; }

Vec3 limited(Vec3 v, float most) { return length(v) > most ? normalized(v) * most : v; }

/// The shot leaves after the command's move.
Vec3 next_eye(const Turn& turn) { return turn.self.eye + flat(turn.state.velocity) * to_seconds(turn.span); }

}  // namespace

std::optional<Vec3> enemy_place(const Turn& turn, const Intent& intent) {
  if (!intent.enemy) return std::nullopt;
  if (intent.enemy.slot < max_clients) {
    const Contact* contact = turn.senses.find(intent.enemy);
    if (contact == nullptr) return std::nullopt;
    return intent.ballistics.aims_high ? contact->eye : contact->chest;
  }
  if (!turn.level.alive(intent.enemy)) return std::nullopt;
  return center(turn.level.shared(intent.enemy).link.bounds);
}

Vec3 Aim::turn_toward(const Turn& turn, Vec3 wanted, float gain, Vec3 drift) {
  const float seconds = to_seconds(turn.span);
  const float frames = seconds * 20;
  const float share = gain * frames / (1 - gain + gain * frames);
  const Vec3 view = turn.state.view_angles;
  const float most = turn.skill.turn_speed * seconds;
  Vec3 step = limited(drift + (turn_between(view, wanted) - drift) * share, most);
  // A hand takes a moment to get up to speed.
  if (length(step) > length(last_step_)) step = last_step_ + limited(step - last_step_, most * frames / 2);
  last_step_ = step;
  return {std::clamp(wrapped(view.x + step.x), -steepest_view, steepest_view), wrapped(view.y + step.y), 0};
}

Vec3 Aim::point_to_hit(const Turn& turn, const Ballistics& weapon, const Contact& enemy) const {
  const Vec3 body = weapon.aims_high ? enemy.eye : enemy.chest;
  if (weapon.speed <= 0 || !enemy.is_in_sight) return body;
  const bool is_plain = turn.now < aims_at_body_until_;
  const bool wants_feet = weapon.splash > 2 * body_radius + 30 && enemy.is_on_ground && !enemy.shows_only_head &&
                          turn.self.eye.z > enemy.origin.z && turn.skill.judgement > 0.25F && !is_plain;
  const Vec3 start = wants_feet ? enemy.origin - up(18) : body;
  Vec3 point = start;
  for (int pass = 0; pass < 2; ++pass) {
    const float seconds =
        std::clamp(length(point - turn.self.eye) / weapon.speed - missiles_head_start, 0.0F, longest_lead_seconds) *
        turn.skill.lead * (is_plain ? 0.3F : 1);
    point = start + flat(enemy.velocity) * seconds;
    // Where a falling player will land is not known, so the lead allows for no more than a short fall.
    const float fall = static_cast<float>(turn.state.gravity) * seconds * seconds / 2;
    if (!enemy.is_on_ground) point.z += std::max(enemy.velocity.z * seconds - fall, -48.0F);
  }
  return point;
}

Vec3 Aim::wander(const Turn& turn, const Contact* enemy) {
  if (turn.now >= next_error_at_) {
    next_error_at_ = turn.now + between(turn.random, 250ms, 550ms);
    next_error_ = {between(turn.random, -0.8F, 0.8F), between(turn.random, -1.4F, 1.4F), 0};
  }
  const float seconds = to_seconds(turn.span);
  error_ += (next_error_ - error_) * (seconds / (seconds + 0.15F));
  if (enemy == nullptr) return error_ * (turn.skill.aim_error / 4);
  if (turn.self.is_braced) return error_ * (turn.skill.aim_error * 0.85F);
  // The aim settles during the first second, and is shaken by a hit.
  const float unsettled = std::max(1 - to_seconds(turn.now - enemy->sighted_at), 0.0F);
  return error_ * (turn.skill.aim_error * (1 + unsettled + (turn.senses.was_hurt_within(300ms, turn.now) ? 0.3F : 0)));
}

/// Nobody holds a mouse still while they wait.
Vec3 Aim::sway(const Turn& turn) {
  if (turn.now >= next_sway_at_) {
    next_sway_at_ = turn.now + between(turn.random, 700ms, 2s);
    next_sway_ = {between(turn.random, -2, 2), between(turn.random, -14, 14), 0};
  }
  const float seconds = to_seconds(turn.span);
  return sway_ += (next_sway_ - sway_) * (seconds / (seconds + 0.5F));
}

bool Aim::is_shot_clear(const Turn& turn, const Intent& intent, Vec3 angles, Vec3 point) {
  const Ballistics& weapon = intent.ballistics;
  const Vec3 eye = next_eye(turn);
  const float distance = length(point - eye);
  // A missile that falls is tested along its chord.
  const Vec3 end = weapon.gravity > 0 ? point : eye + axes_of(angles).forward * distance;
  const Trace line = turn.level.trace({.start = eye, .end = end, .mask = mask::shot}, turn.player);
  const float clear = distance * line.fraction;
  const float blast = weapon.splash > 2 * body_radius ? weapon.splash * (0.6F + 0.5F * turn.skill.judgement) : 0;
  if (clear < blast) return false;
  if (line.fraction == 1 || line.entity == intent.enemy) return true;
  if (const Presence* other = turn.around.find(line.entity)) return are_enemies(turn.self, *other) || !other->is_alive;
  if (distance - clear < std::max(weapon.splash * 0.7F, 3 * body_radius)) return true;
  aims_at_body_until_ = turn.now + 600ms;
  return false;
}

Aim::Result Aim::shoot(const Turn& turn, const Intent& intent, Vec3 place) {
  const Ballistics& weapon = intent.ballistics;
  const Contact* contact = turn.senses.find(intent.enemy);
  const Vec3 point = contact != nullptr ? point_to_hit(turn, weapon, *contact) : place;
  Vec3 way = point - next_eye(turn);
  const float distance = std::max(length(way), 1.0F);
  if (weapon.speed > 0) {
    const float seconds = distance / weapon.speed;
    way.z += weapon.gravity * seconds * seconds / 2 - weapon.lob * distance;
  }
  const Vec3 exact = view_along(way);
  const Vec3 wanted = exact + wander(turn, contact);
  const Vec3 drift =
      last_wanted_ && last_enemy_ == intent.enemy ? limited(turn_between(*last_wanted_, exact), 12) : Vec3{};
  last_wanted_ = exact;
  last_enemy_ = intent.enemy;

  Result result{.angles = turn_toward(turn, wanted, 0.25F + 0.07F * turn.skill.level, drift)};
  const float size = body_radius / distance / nav::radians_per_degree;
  result.is_aimed = length(turn_between(result.angles, wanted)) < (size + weapon.slack) * (is_firing_ ? 2 : 1);
  const bool wants_to =
      result.is_aimed && !intent.holds_fire && distance < weapon.range && (contact == nullptr || contact->is_noticed);
  // The trigger is let go between shots only if there is a reason that takes no trace to see.
  const bool is_ready = turn.state.weapon_time <= turn.span.count();
  is_firing_ = wants_to && (is_ready ? is_shot_clear(turn, intent, result.angles, point) : is_firing_);
  result.fires = is_firing_;
  return result;
}

std::optional<Vec3> Aim::point_of_interest(const Turn& turn) {
  const Contact* heeded = turn.now < heeded_until_ ? turn.senses.find(heeded_) : nullptr;
  const bool is_hurt = turn.senses.was_hurt_within(400ms, turn.now);
  if (heeded == nullptr) {
    const Contact* latest = turn.senses.latest();
    // A bot that turned to every noise would never see where it goes.
    const auto is_worth_a_look = [&] {
      const Vec3 way = latest->origin - turn.self.origin;
      return turn.now > heeded_until_ + 1500ms && length(way) < (dot(way, turn.state.velocity) < 0 ? 300.0F : 800.0F);
    };
    if (latest != nullptr && turn.now - latest->sensed_at < 300ms &&
        (is_hurt || latest->is_in_sight || is_worth_a_look())) {
      heeded = latest;
      heeded_ = latest->player;
      heeded_until_ = turn.now + 1s;
    }
  }
  if (heeded != nullptr) return heeded->chest;

  const std::optional<Vec3> ahead = turn.runner.place_ahead();
  const Vec3 velocity = flat(turn.state.velocity);
  if (ahead && length(flat(*ahead - turn.self.origin)) > 64) {
    const Vec3 way = *ahead - turn.self.origin;
    const float reach = length(flat(way));
    return turn.self.eye + flat(way) + up(std::clamp(way.z / 2, -reach / 2, reach / 2));
  }
  return length(velocity) > 150 ? std::optional(turn.self.eye + velocity) : std::nullopt;
}

Aim::Result Aim::update(const Turn& turn, const Intent& intent, const nav::Pace& pace) {
  const std::optional<Vec3> enemy = pace.view ? std::nullopt : enemy_place(turn, intent);
  if (enemy || pace.view || intent.look_at) resting_yaw_.reset();
  if (enemy) return shoot(turn, intent, *enemy);
  last_wanted_.reset();
  is_firing_ = false;

  const Vec3 view = turn.state.view_angles;
  if (pace.view) {
    const Vec3 whole = turn_between(view, *pace.view);
    last_step_ = limited(whole, std::max(turn.skill.turn_speed, least_urgent_turn_speed) * to_seconds(turn.span));
    return {.angles = view + last_step_, .is_aimed = last_step_ == whole};
  }
  if (intent.look_at) {
    const bool only_watches =
        intent.activity == Activity::guarding && (intent.buttons | intent.buttons_when_aimed) == 0;
    const Vec3 wanted = view_along(*intent.look_at - turn.self.eye) + (only_watches ? sway(turn) : Vec3{});
    const Vec3 angles = turn_toward(turn, wanted, only_watches ? 0.25F : 0.45F);
    const Vec3 reachable{std::clamp(wrapped(wanted.x), -steepest_view, steepest_view), wanted.y, 0};
    return {.angles = angles, .is_aimed = length(turn_between(angles, reachable)) < 1};
  }
  const std::optional<Vec3> point = point_of_interest(turn);
  resting_yaw_ = point ? std::nullopt : std::optional(resting_yaw_.value_or(view.y - sway_.y));
  const bool is_alarmed = turn.senses.was_hurt_within(600ms, turn.now);
  return {.angles =
              turn_toward(turn, point ? view_along(*point - turn.self.eye) : Vec3{0, *resting_yaw_, 0} + sway(turn),
                          is_alarmed ? 0.4F : 0.22F)};
}

}  // namespace gentity::bots
