#include "bots/et/guard.hpp"

#include "bots/chance.hpp"
#include "games/et/guns/gun.hpp"
#include "games/et/player.hpp"
#include "gentity/exact_math.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

constexpr Time longest_way_to_post = 90s;
constexpr Time least_stay = 25s;
constexpr Time stay_at_gun = 60s;
constexpr float post_slack = 48;

bool is_free_gun(const Level& level, Entity gun, Entity player) {
  const auto* mount = level.find<et::Gun>(gun);
  return mount != nullptr && level.shared(gun).link.linked && !et::is_broken_gun(level, gun) &&
         (!level.alive(mount->gunner) || mount->gunner == player);
}

/// Dynamite that is near its end keeps everyone away.
bool is_in_blast(const EtTurn& turn, Vec3 origin) {
  return std::ranges::any_of(turn.situation.dynamite, [&](Entity dynamite) {
    return turn.known_fuse(dynamite).value_or(Time::max()) < 12s &&
           length(turn.level.shared(dynamite).origin - origin) < blast_radius_of(turn.level, dynamite) + post_slack;
  });
}

/// A point that wanders a few degrees to either side of the one that is watched.
Vec3 swept(const EtTurn& turn, Vec3 point) {
  constexpr float widest = 0.12F;
  const float phase = to_seconds(turn.now % 3600s) * 0.9F + static_cast<float>(turn.player.slot);
  return point + nav::right_of(point - turn.self.eye) * (widest * sine(phase));
}

}  // namespace

void Guard::choose_post(const EtTurn& turn, const Front& front) {
  // The posts are in order of worth, and a better bot keeps to the better ones.
  const std::size_t choice = 3 + static_cast<std::size_t>(to_int(4 * (1 - turn.skill.judgement)));
  const bool mans_guns = !et::is_class(turn.level, turn.player, et::PlayerClass::medic);
  std::vector<const Post*> free;
  for (const Post& post : front.posts) {
    if (free.size() == choice || turn.plan.is_claimed(post.node, turn.player) || is_in_blast(turn, post.origin))
      continue;
    if (post_ && post_->node == post.node) continue;
    if (!post.gun || (mans_guns && is_free_gun(turn.level, post.gun, turn.player))) free.push_back(&post);
  }
  post_.reset();
  if (!free.empty()) post_ = free.front()->gun ? *free.front() : *free[turn.random.pick(free.size())];
  // With every post taken, any ground near the front will do.
  constexpr int most_draws = 8;
  constexpr float spread = 700;
  for (int draw = 0; draw < most_draws && !post_; ++draw) {
    const Vec3 offset{between(turn.random, -spread, spread), between(turn.random, -spread, spread), 0};
    const nav::NodeId node = turn.plan.ground.node_near(front.point + offset, spread / 4);
    if (node == nav::no_id || is_in_blast(turn, turn.navigator.graph().nodes[node].origin)) continue;
    post_ = {node, turn.navigator.graph().nodes[node].origin, front.point + nav::up(32)};
  }
  turn.plan.claim_post(turn.player, post_ ? post_->node : nav::no_id);
  front_point_ = front.point;
  arrived_at_.reset();
  leaves_at_ = turn.now + (post_ ? longest_way_to_post : 3s);
  ++journeys_;
}

void Guard::step(const EtTurn& turn) {
  constexpr Time alert_time = 2500ms;
  const std::span<const Front> fronts = turn.plan.fronts();
  if (fronts.empty()) {
    post_.reset();
    return hunt(turn);
  }
  const Front& front = fronts[turn.player.slot % fronts.size()];
  const bool is_spoilt =
      post_ && (is_in_blast(turn, post_->origin) || (post_->gun && !is_free_gun(turn.level, post_->gun, turn.player)));
  if (turn.now >= leaves_at_ || front.point != front_point_ || is_spoilt) choose_post(turn, front);
  if (!post_) return hunt(turn);

  turn.report(Activity::travelling, front.text, front.subject, post_->origin);
  const bool is_mounted = et::is_mounted(turn.level, turn.player);
  const float slack = post_->gun ? post_slack / 3 : post_slack;
  if (!is_mounted && !turn.head_for({this, journeys_}, [&] { return goal_near(post_->origin, slack); })) {
    leaves_at_ = std::min(leaves_at_, turn.now + 1s);
    return;
  }
  if (!is_mounted && !turn.has_arrived() && length(post_->origin - turn.self.origin) > slack) return;
  if (!arrived_at_) {
    arrived_at_ = turn.now;
    leaves_at_ = turn.now + (post_->gun ? stay_at_gun : between(turn.random, least_stay, 2 * least_stay));
  }
  turn.intent.activity = Activity::guarding;
  if (post_->gun) return man_gun(turn);
  turn.intent.crouches = post_->is_low;
  // Where an enemy has just been, more will come.
  const Contact* latest = turn.senses.latest();
  if (latest != nullptr && turn.now - latest->sensed_at < alert_time &&
      (turn.senses.was_hurt_within(1s, turn.now) || turn.eyes.has_line_to(latest->eye))) {
    post_->watched = latest->eye;
    turn.look_at(latest->eye);
    return;
  }
  const std::optional<Vec3> reported = turn.plan.sightings.latest(turn.now);
  if (reported && turn.now % 250ms < turn.span && turn.eyes.has_line_to(*reported)) post_->watched = *reported;
  const bool glances_back = (turn.now - *arrived_at_) % 9s > 8s && length(front.point - turn.self.origin) > 128;
  turn.look_at(glances_back ? front.point + nav::up(32) : swept(turn, post_->watched));
}

void Guard::man_gun(const EtTurn& turn) {
  constexpr Time longest_try = 3s;
  turn.intent.footwork = Footwork::stand;
  if (et::is_mounted(turn.level, turn.player)) {
    turn.look_at(swept(turn, post_->watched));
    return;
  }
  const Vec3 grip = turn.level.shared(post_->gun).origin + nav::up(12);
  if (nav::flat_distance(grip, turn.self.origin) > 56) turn.steering.push = grip;
  if (turn.look_at(grip)) turn.tap(button::activate);
  if (turn.now - *arrived_at_ > longest_try) leave_post();
}

void Guard::hunt(const EtTurn& turn) {
  constexpr int most_draws = 16;
  constexpr float near_enough = 96;
  const Contact* latest = turn.senses.latest();
  const bool has_news = latest != nullptr && length(latest->origin - quarry_) > 4 * near_enough &&
                        turn.now - turn.steering.routed_at > 1s;
  const bool is_over = turn.steering.destination.errand == &quarry_ &&
                       turn.runner.status() != nav::Runner::Status::running &&
                       turn.now - turn.steering.routed_at > 500ms;
  if (has_news) {
    quarry_ = latest->origin;
    turn.forget_route();
  } else if (is_over || turn.steering.destination.errand != &quarry_) {
    const std::vector<nav::Node>& nodes = turn.navigator.graph().nodes;
    for (int draw = 0; draw < most_draws && !nodes.empty(); ++draw) {
      const nav::NodeId id = turn.plan.ground.node_near(nodes[turn.random.pick(nodes.size())].origin, near_enough);
      if (id == nav::no_id || turn.terrain.grid.is_near_brink(id)) continue;
      quarry_ = nodes[id].origin;
      break;
    }
    turn.forget_route();
  }
  turn.report(Activity::travelling, "look for the enemy", {}, quarry_);
  turn.head_for({&quarry_}, [&] { return goal_near(quarry_, near_enough); });
}

}  // namespace gentity::bots
