#include "bots/et/work.hpp"

#include "bots/et/arms.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/missile.hpp"
#include "nav/geometry.hpp"
#include "plan/escort.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::bots {
namespace {

using et::Weapon;

/// A bot that has found no way to a job leaves it to others for this long.
constexpr Time excused_for = 6s;
constexpr Time rest_of_a_failed_side_job = 45s;
constexpr std::size_t most_failed_spots = 8;
/// A bot that is at its site stays at work unless it is pushed this far from the goal.
constexpr float site_hold = 12;
/// The flat distance from which a crouching engineer works on something.
constexpr float kneeling_distance = 44;

Vec3 middle_of(const Level& level, Entity entity) { return center(plan::bounds_of(level, entity)); }

/// The team's dynamite that is on its way to the ground or waits to be armed, and would do the job.
Entity dynamite_to_arm(const EtTurn& turn, const Job& job) {
  const Level& level = turn.level;
  const auto found = std::ranges::find_if(turn.situation.dynamite, [&](Entity dynamite) {
    if (!level.alive(dynamite) || fuse_left(level, dynamite) || et::team_of(level, dynamite) != turn.self.team ||
        level.find_net(dynamite)->type != EntityType::missile || level.shared(dynamite).contents == 0)
      return false;
    return serves(level, job, level.shared(dynamite).origin);
  });
  return found != turn.situation.dynamite.end() ? *found : Entity{};
}

}  // namespace

void Work::step(const EtTurn& turn) {
  const Job& job = open_->job;
  if (laid_at_) return set_off(turn);
  if (!turn.level.alive(job.subject) || !turn.level.alive(job.place())) return finish(turn, 1s);
  turn.report(Activity::travelling, open_->text, job.subject, open_->site.point);
  turn.steering.hurries = job.priority >= urgent_priority;
  switch (job.kind) {
    case JobKind::plant: return plant(turn);
    case JobKind::defuse: return use_pliers_on(turn, job.subject, 12s);
    case JobKind::repair: return use_pliers_on(turn, job.subject, 20s);
    case JobKind::build: return build(turn);
    case JobKind::shoot: return shoot(turn);
    case JobKind::bomb:
    case JobKind::satchel: return blow_up(turn);
    case JobKind::touch:
    case JobKind::take:
    case JobKind::deliver: return touch(turn);
    case JobKind::activate: return activate(turn);
    case JobKind::escort: return escort(turn);
    case JobKind::stand:
    case JobKind::accompany: return stay(turn);
  }
}

bool Work::go_to_site(const EtTurn& turn) {
  const nav::Goal& goal = open_->site.goal;
  const Vec3 origin = turn.self.origin;
  if (!turn.head_for({open_.get(), open_->revision}, [&] { return goal; }) && !goal.contains(origin)) {
    turn.forget_route();
    turn.plan.excuse(turn.player, turn.now + excused_for);
    return false;
  }
  const auto is_in_goal = [&](Vec3 direction) { return goal.contains(origin + direction * site_hold); };
  is_at_site_ = turn.has_arrived() || (turn.self.is_on_ground && goal.contains(origin)) ||
                (is_at_site_ && std::ranges::any_of(nav::compass, is_in_goal));
  return is_at_site_;
}

bool Work::runs_out(const EtTurn& turn, Time limit) {
  spent_ += turn.span;
  if (spent_ < limit) return false;
  fail(turn);
  return true;
}

void Work::finish(const EtTurn& turn, Time rest) {
  spent_ = 0ms;
  is_at_site_ = has_thrown_ = false;
  open_->rests_until = turn.now + rest;
  turn.forget_route();
  turn.plan.excuse(turn.player, turn.now);
}

void Work::fail(const EtTurn& turn) {
  if (open_->failed.size() == most_failed_spots) open_->failed.clear();
  open_->failed.push_back(turn.self.origin);
  open_->ground_version = 0;
  const bool must_be_done = open_->job.is_main || open_->job.kind == JobKind::defuse;
  finish(turn, must_be_done ? 0s : rest_of_a_failed_side_job);
}

bool Work::wait_for_charge(const EtTurn& turn, Weapon tool) {
  if (turn.has_charge_for(tool)) return true;
  turn.report(Activity::guarding, open_->text, open_->job.subject, turn.self.origin);
  return false;
}

void Work::plant(const EtTurn& turn) {
  constexpr Time flight_time = 1500ms;
  const Job& job = open_->job;
  if (const Entity dynamite = dynamite_to_arm(turn, job)) return use_pliers_on(turn, dynamite, 10s);
  if (is_dynamited(turn.level, turn.situation, job, turn.self.team)) return finish(turn, 1s);
  if (!go_to_site(turn)) return;
  // The bar empties as the dynamite leaves the hand. If none then lies where it serves, the spot was a bad one.
  if (has_thrown_ && !turn.has_charge_for(Weapon::dynamite)) {
    turn.settle();
    turn.wield(Weapon::pliers);
    runs_out(turn, flight_time);
    return;
  }
  if (open_->thrower != turn.player && turn.now < open_->throws_until)
    return turn.report(Activity::guarding, open_->text, job.subject, turn.self.origin);
  if (!wait_for_charge(turn, Weapon::dynamite)) return;
  open_->thrower = turn.player;
  open_->throws_until = turn.now + flight_time;
  turn.settle();
  const bool is_aimed = turn.look_down(middle_of(turn.level, job.place()));
  if (!turn.wield(Weapon::dynamite) || !is_aimed || turn.state.weapon_state != WeaponState::ready) return;
  turn.tap(button::attack);
  has_thrown_ = true;
  spent_ = 0ms;
}

void Work::use_pliers_on(const EtTurn& turn, Entity thing, Time limit) {
  const Level& level = turn.level;
  const bool is_gun = open_->job.kind == JobKind::repair;
  const Vec3 point = level.shared(thing).origin + (is_gun ? Vec3{} : center(et::dynamite_box));
  const float distance = nav::flat_distance(point, turn.self.origin);
  const bool is_near = distance < kneeling_distance + (is_gun ? 24 : 0) && std::fabs(point.z - turn.self.origin.z) < 56;
  if (!is_near) {
    const bool has_way = turn.head_for({this, static_cast<int>(thing.slot)}, [&] {
      return thing == open_->job.subject ? open_->site.goal
                                         : goal_near(level.shared(thing).origin, kneeling_distance - 8);
    });
    if (has_way && !turn.has_arrived()) return;
    if (distance > 3 * kneeling_distance) {
      turn.forget_route();
      return turn.plan.excuse(turn.player, turn.now + excused_for);
    }
  }
  turn.settle();
  turn.intent.goal = thing;
  turn.intent.place = point;
  turn.intent.crouches = !is_gun;
  const bool is_aimed = turn.look_at(point);
  const Entity in_reach = et::job_in_reach(level, turn.player);
  if (!is_near || (is_aimed && !in_reach && distance > 16)) turn.steering.push = point;
  if (!turn.wield(Weapon::pliers) || runs_out(turn, limit)) return;
  // A stroke at the team's own armed dynamite would defuse it.
  const bool is_own_and_armed = fuse_left(level, in_reach) && et::team_of(level, in_reach) == turn.self.team;
  if (in_reach && !is_own_and_armed) turn.intent.buttons |= button::attack;
}

void Work::build(const EtTurn& turn) {
  constexpr Time longest_stall = 8s;
  const Job& job = open_->job;
  if (!go_to_site(turn)) return;
  turn.settle();
  turn.look_at(middle_of(turn.level, job.subject));
  if (et::construction_trigger_at(turn.level, turn.player) != job.trigger) turn.steering.push = open_->site.point;
  if (!turn.wield(Weapon::pliers)) return;
  const float progress = turn.level.get<et::Constructible>(job.subject).progress;
  if (std::exchange(progress_, progress) != progress) spent_ = 0ms;
  if (!runs_out(turn, longest_stall)) turn.intent.buttons |= button::attack;
}

void Work::shoot(const EtTurn& turn) {
  constexpr Time longest_stall = 6s;
  const Entity subject = open_->job.subject;
  if (!go_to_site(turn)) return;
  turn.settle();
  const auto health = static_cast<float>(turn.level.health(subject));
  if (std::exchange(progress_, health) != health) spent_ = 0ms;
  const bool is_aimed = turn.look_at(middle_of(turn.level, subject));
  if (turn.wield(best_gun(turn.level, turn.player)) && !runs_out(turn, longest_stall) && is_aimed)
    turn.intent.buttons |= button::attack;
}

void Work::blow_up(const EtTurn& turn) {
  const Weapon weapon = open_->job.kind == JobKind::satchel ? Weapon::satchel : grenade_of(turn.state);
  if (weapon == Weapon::none) return turn.plan.excuse(turn.player, turn.now + excused_for);
  if (!go_to_site(turn) || !wait_for_charge(turn, weapon)) return;
  turn.settle();
  const bool is_aimed = turn.look_down(middle_of(turn.level, open_->job.subject));
  const bool is_out = et::has_satchel_out(turn.level, turn.player);
  if (!is_out && (!turn.wield(weapon) || !is_aimed || turn.state.weapon_time > 0)) return;
  turn.intent.buttons |= button::attack;
  laid_at_ = turn.now;
  laid_where_ = turn.self.origin;
}

void Work::set_off(const EtTurn& turn) {
  constexpr Time release_time = 450ms;
  constexpr Time grenade_fuse = 4500ms;
  constexpr Time longest_retreat = 6s;
  constexpr float safe_distance = 340;
  const Job& job = open_->job;
  const Time since = turn.now - *laid_at_;
  turn.report(Activity::working, open_->text, job.subject, laid_where_);
  if (since < release_time) {
    turn.settle();
    turn.intent.weapon = static_cast<std::uint8_t>(turn.state.weapon);
    turn.look_down(turn.self.eye);
    return;
  }
  const bool is_satchel = job.kind == JobKind::satchel;
  if (is_satchel ? !et::has_satchel_out(turn.level, turn.player) : since > grenade_fuse) {
    laid_at_.reset();
    // If the subject has fallen, the job is no longer listed, and the failure is forgotten with it.
    open_->failed.push_back(laid_where_);
    open_->ground_version = 0;
    return finish(turn, job.is_main ? 2s : 15s);
  }
  const bool runs = turn.get_away({&laid_at_}, laid_where_, safe_distance);
  if (!runs) turn.settle();
  const bool is_clear = !runs && !turn.has_mate_near(laid_where_, safe_distance - 60);
  if (is_satchel && turn.wield(Weapon::detonator) && (is_clear || since > longest_retreat)) turn.tap(button::attack);
}

void Work::touch(const EtTurn& turn) {
  constexpr Time long_enough = 1s;
  const Job& job = open_->job;
  if (!go_to_site(turn) && spent_ == 0ms) return;
  // A route ends at arm's length from a solid thing, such as a flag pole.
  const Vec3 middle = middle_of(turn.level, job.subject);
  if (nav::flat_distance(middle, turn.self.origin) > 8) turn.steering.push = middle;
  spent_ += turn.span;
  if (spent_ >= long_enough) finish(turn, job.kind == JobKind::touch ? job.reaction + 2s : 0s);
}

void Work::stay(const EtTurn& turn) {
  const Job& job = open_->job;
  if (!go_to_site(turn)) return;
  turn.report(Activity::guarding, open_->text, job.subject, turn.self.origin);
  if (job.kind == JobKind::stand && !open_->site.goal.contains(turn.self.origin))
    turn.steering.push = middle_of(turn.level, job.subject);
}

void Work::activate(const EtTurn& turn) {
  constexpr float inset = 4;
  constexpr float key_reach = 80;
  const Job& job = open_->job;
  if (!go_to_site(turn)) return;
  turn.settle();
  const Bounds box = plan::bounds_of(turn.level, job.subject);
  Vec3 point = center(box);
  if (length(point - turn.self.eye) > key_reach) {
    const Vec3 nearest = nav::nearest_in(box, turn.self.eye);
    point = nearest + normalized(point - nearest) * inset;
    turn.steering.push = point;
  }
  const bool is_aimed = turn.look_at(point) && turn.is_aimed;
  if (runs_out(turn, 4s) || !is_aimed || length(point - turn.self.eye) > key_reach + 10) return;
  turn.intent.buttons |= button::activate;
  // If nothing comes of it, the next try is from elsewhere.
  fail(turn);
  open_->rests_until = turn.now + job.reaction + 2s;
}

void Work::escort(const EtTurn& turn) {
  constexpr float near = 500;
  const Level& level = turn.level;
  const Job& job = open_->job;
  const Entity vehicle = level.alive(job.vehicle) ? job.vehicle : job.subject;
  const Vec3 place = middle_of(level, job.subject);
  const float distance = length(place - turn.self.origin);
  const bool is_with_it = nav::distance_to(plan::bounds_of(level, job.subject), turn.self.origin) < 32;
  turn.report(is_with_it ? Activity::guarding : Activity::travelling, open_->text, vehicle, place);
  if (et::rides_vehicle(level, turn.player)) {
    turn.intent.footwork = Footwork::stand;
    return;
  }
  if (is_with_it && et::can_mount_vehicle(level, vehicle, turn.player) && !turn.senses.contacts().empty() &&
      turn.has_mate_near(place, near / 2) && turn.look_at(middle_of(level, vehicle))) {
    turn.tap(button::activate);
  }

  const bool is_moving = length(level.instant_velocity(vehicle)) > 1;
  if (turn.now >= escort_goal_due_ && (is_moving || !is_with_it)) {
    escort_goal_due_ = turn.now + (distance < near ? 600ms : 4s);
    escorts_anywhere_ = false;
    ++escort_revision_;
  }
  const bool has_way = turn.head_for({this, -escort_revision_}, [&] {
    return escorts_anywhere_ ? nav::goal_of(level, job.subject) : plan::safe_escort_goal(level, job.subject, vehicle);
  });
  if (has_way) return;
  ++escort_revision_;
  if (std::exchange(escorts_anywhere_, true)) turn.plan.excuse(turn.player, turn.now + 2s);
}

}  // namespace gentity::bots
