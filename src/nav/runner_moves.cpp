// A runner's moves that are not plain: a leg that it rehearses once, and a stretch that it hands to a follower.
#include <algorithm>

#include "nav/follower_state.hpp"
#include "nav/journey.hpp"

namespace gentity::nav {
namespace {

/// A follower gets this long, beyond three times the time of its stretch.
constexpr Time followers_grace = 6s;
/// The same where it has to wait for a mover, or has no stretch.
constexpr Time followers_long_grace = 30s;
/// A follower has tried many ways before it fails.
constexpr int setbacks_of_a_failure = 4;
/// A follower that stays this near one place for this long, and not for a mover, has failed.
constexpr float followers_dither_distance = 40;
constexpr Time followers_dither_time = 1800ms;
constexpr int most_followers_replans = 6;
constexpr std::size_t most_failed_errands = 8;

}  // namespace

bool Runner::Journey::is_on_plain_ground() const {
  if (!is_on_node_) return false;
  const Node& node = graph_->nodes[node_];
  return !node.swimming && graph_->survey.mover_of(node.floor) == nullptr;
}

bool Runner::Journey::begin_leg(const Moment& now) {
  const Edge& edge = edge_at(target_);
  const Node& to = graph_->nodes[edge.to];
  Leg leg = edge.detail != no_id ? leg_of(edge.kind, graph_->details[edge.detail]) : Leg{.kind = edge.kind};
  leg.to = to.origin;
  leg.to_water = to.swimming;
  leg.keeps_view = true;

  const Level& level = *now.view.level;
  const bool is_sent = edge.kind == EdgeKind::launch || edge.kind == EdgeKind::teleport;
  scene_.load(level, now.view.player, is_sent ? 1e9F : flat_distance(to.origin, now.state.origin) + 128);
  const Trial trial =
      try_leg(scene_, body_of(level, now.view.player, now.view.time - now.span), leg, std::max(now.span, 16ms));
  scene_.begin();
  const bool must_pass_goal = target_ + 1 == last_place() && !goal_.contains(route_.end);
  if (trial.outcome != LegOutcome::arrived || trial.body.damage >= static_cast<float>(now.state.health) ||
      (must_pass_goal && std::ranges::none_of(trial.path, [&](Vec3 point) { return goal_.contains(point); }))) {
    return false;
  }
  leg_ = leg;
  progress_ = {};
  leg_span_ = {};
  ++target_;
  return true;
}

bool Runner::Journey::is_being_sent(const Moment& now, const Body& body) const {
  bool is_sent = (now.state.flags & entity_flag::teleport) != teleport_flag_;
  const Bounds box = body.box + now.state.origin;
  scene_.for_each_trigger(box, [&](GateId /*id*/, const Gate& gate) {
    is_sent = is_sent || (gate.kind == GateKind::launcher && scene_.touches(box, gate));
  });
  return is_sent;
}

std::optional<Pace> Runner::Journey::continue_leg(const Moment& now) {
  const Body body = body_of(*now.view.level, now.view.player, now.view.time - now.span);
  if (leg_span_ != 0ms) {
    const LegOutcome outcome = advance(scene_, body, *leg_, progress_, leg_span_, is_being_sent(now, body));
    const Vec3 apart = leg_->to - now.state.origin;
    const bool is_there = body.is_supported() && length(flat(apart)) < 36 && std::fabs(apart.z) < 24;
    if (outcome != LegOutcome::under_way || (is_there && progress_.landed)) {
      leg_.reset();
      stall_ = dither_ = {};
      if (!is_there) set_back();
      if (has_route()) head_for(target_, now);
      next_look_ = {};
      return std::nullopt;
    }
  }
  leg_span_ = now.span;
  teleport_flag_ = now.state.flags & entity_flag::teleport;
  Pace pace = pace_of(steer(scene_, body, *leg_, progress_, now.span), now.state, now.floats);
  pace.is_exact = true;
  return pace;
}

Pace Runner::Journey::hand_over(std::size_t place, const Moment& now) {
  while (place < last_place() && grid_.needs_care(edge_at(place))) ++place;
  const std::size_t end = std::min(place, last_place());
  Time limit = followers_grace;
  errand_ = no_id;
  dither_ = {};
  for (std::size_t each = std::min(target_, end); each < end; ++each) {
    const Edge& edge = edge_at(each);
    limit += Time(3 * edge.ms) + (edge.kind >= EdgeKind::ride ? followers_long_grace : 0ms);
    if (edge.kind == EdgeKind::operate && errand_ == no_id) errand_ = route_.edges[each];
  }
  handed_to_ = end < last_place() ? std::optional(end) : std::nullopt;
  follower_.emplace(handed_to_ ? Goal{.area = around(origin_at(end), 12)} : goal_, graph_);
  handed_at_ = now.state.origin;
  handed_until_ = now.view.time + limit;
  return continue_following(now).value_or(Pace{});
}

Pace Runner::Journey::hand_over_all(const Moment& now) {
  follower_.emplace(goal_, graph_);
  handed_to_.reset();
  errand_ = no_id;
  dither_ = {};
  handed_at_ = now.state.origin;
  handed_until_ = now.view.time + followers_long_grace;
  follows_to_ground_ = true;
  return continue_following(now).value_or(Pace{});
}

std::optional<Pace> Runner::Journey::continue_following(const Moment& now) {
  const auto finish = [&] {
    follower_.reset();
    stall_ = dither_ = {};
    follows_to_ground_ = false;
    return std::nullopt;
  };
  const Vec3 origin = now.state.origin;
  if (follows_to_ground_) {
    const bool is_free = is_on_plain_ground() && !now.floats && length(origin - handed_at_) > 48;
    if (is_free || (status_ != Status::running && follower_->may_leave())) return finish();
  } else if (!has_route()) {
    // The goal has changed or been reached. A switch that has been worked is worth going through with.
    if (follower_->may_leave() && (errand_ == no_id || !handed_to_)) return finish();
  } else if (handed_to_ && is_on_plain_ground() && length(origin_at(*handed_to_) - origin) < 28) {
    head_for(*handed_to_, now);
    next_look_ = {};
    return finish();
  }

  const Command command = follower_->next_command(now.view);
  const Follower::Status status = follower_->status();
  if (follower_->is_waiting()) dither_ = {};
  if (status != Follower::Status::walking || now.view.time > handed_until_ ||
      follower_->replans() > most_followers_replans ||
      dither_.holds(now, followers_dither_distance, followers_dither_time)) {
    const bool was_for_goal = !handed_to_ && (follows_to_ground_ || has_route());
    // An item that cannot be touched from beside it will not be from a new route either.
    const bool is_beside_item = goal_.in_passing && distance_to(goal_.area, origin) < 48;
    if (status != Follower::Status::arrived) setbacks_ += setbacks_of_a_failure * (is_beside_item ? 3 : 1);
    if (status != Follower::Status::arrived && errand_ != no_id) {
      if (failed_errands_.size() == most_failed_errands) failed_errands_.erase(failed_errands_.begin());
      failed_errands_.push_back(errand_);
    }
    set_back();
    if (was_for_goal && status == Follower::Status::no_route && status_ == Status::running) status_ = Status::no_route;
    return finish();
  }
  Pace pace = pace_of(command, now.state, now.floats);
  pace.is_exact = true;
  pace.buttons = command.buttons;
  pace.waits = follower_->is_waiting();
  if (command.weapon != now.state.weapon || (command.buttons & button::attack) != 0) pace.weapon = command.weapon;
  if (command.buttons != 0 || follower_->needs_view()) {
    const auto angle = [&](std::size_t axis) {
      return short_to_angle(static_cast<std::int16_t>(command.angles.at(axis) + now.state.delta_angles.at(axis)));
    };
    pace.view = Vec3{angle(0), angle(1), 0};
  }
  return pace;
}

}  // namespace gentity::nav
