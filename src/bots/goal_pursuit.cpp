#include "bots/goal_pursuit.hpp"

#include <algorithm>

#include "bots/chance.hpp"
#include "engine/level/items.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

using Status = nav::Runner::Status;

constexpr Time between_choices = 700ms;
constexpr Time between_routes = 700ms;
/// How long a team goes by the place where an enemy was seen.
constexpr Time sighting_lasts = 5s;
/// A bot takes a goal from a team mate only if it is this much nearer, and leaves its own only for one so much nearer.
constexpr float clearly_nearer = 200;
constexpr float shooting_distance = 600;

Vec3 place_of(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  return shared.brush_model != 0 ? shared.origin + center(shared.box) : shared.origin;
}

bool is_same_goal(const BotGoal& goal, BotGoalKind kind, Entity entity, const std::optional<Vec3>& place) {
  return goal.kind == kind && goal.entity == entity && (entity || goal.place == place);
}

/// Where the bot or its team has seen an entity that has to be found. `seen_at` is where the bot sees it now.
std::optional<Vec3> pooled_sighting(const Turn& turn, Entity entity, std::optional<Vec3> seen_at, Time lasts) {
  std::vector<GoalBoard::Sighting>& sightings = turn.goals.sightings;
  std::erase_if(sightings, [&](const GoalBoard::Sighting& each) { return !turn.level.alive(each.entity); });
  const GoalBoard::Sighting fresh{entity, turn.self.team, turn.self.team == Team::free ? turn.player : Entity{},
                                  seen_at.value_or(Vec3{}), turn.now};
  const auto known = std::ranges::find_if(sightings, [&](const GoalBoard::Sighting& each) {
    return each.entity == entity && each.team == fresh.team && each.bot == fresh.bot;
  });
  if (!seen_at)
    return known != sightings.end() && turn.now - known->time < lasts ? std::optional(known->origin) : std::nullopt;
  (known != sightings.end() ? *known : sightings.emplace_back()) = fresh;
  return seen_at;
}

/// Where the entity is, as far as a player could know.
std::optional<Vec3> locate(const Turn& turn, Entity entity) {
  if (entity.slot < max_clients) {
    const Presence* other = turn.around.find(entity);
    if (other == nullptr || !other->is_alive) return std::nullopt;
    if (!are_enemies(turn.self, *other)) return other->origin;
    const Contact* contact = turn.senses.find(entity);
    const bool is_fresh = contact != nullptr && turn.now - contact->sensed_at < between_choices;
    return pooled_sighting(turn, entity, is_fresh ? std::optional(contact->origin) : std::nullopt, sighting_lasts);
  }
  const Vec3 place = place_of(turn.level, entity);
  const auto* item = turn.level.find<Item>(entity);
  if (item == nullptr || !item->dropped || pooled_sighting(turn, entity, std::nullopt, Time::max())) return place;
  // A team mate who is beside it, or has just died there, calls it out.
  const bool is_called_out = std::ranges::any_of(turn.around.players, [&](const Presence& mate) {
    return !are_enemies(turn.self, mate) && length(mate.origin - place) < 200;
  });
  return is_called_out || turn.eyes.sees(place) ? pooled_sighting(turn, entity, place, Time::max()) : std::nullopt;
}

bool is_taken(const Turn& turn, const BotGoal& goal, float distance, bool is_own) {
  const auto is_ahead = [&](const GoalBoard::Claim& claim) {
    return claim.bot != turn.player && claim.team == turn.self.team &&
           is_same_goal(goal, claim.kind, claim.entity, claim.place) &&
           claim.distance < distance + (is_own ? 0 : clearly_nearer);
  };
  return goal.most_bots > 0 && std::ranges::count_if(turn.goals.claims, is_ahead) >= goal.most_bots;
}

nav::NodeId node_near(const Turn& turn, Vec3 place) {
  const nav::NodeId node = turn.terrain.grid.node_under(place);
  return node != nav::no_id ? node : turn.navigator.node_at(place);
}

}  // namespace

void GoalBoard::drop_claim(Entity bot) {
  std::erase_if(claims, [&](const Claim& claim) { return claim.bot == bot; });
}

BotRole role_of(const Turn& turn) {
  int earlier = 0;
  for (const Entity bot : turn.goals.bots) {
    if (bot == turn.player) break;
    const Presence* mate = turn.around.find(bot);
    if (mate != nullptr && mate->team == turn.self.team) ++earlier;
  }
  return earlier % 3 == 1 ? BotRole::defender : BotRole::attacker;
}

const BotGoal* GoalPursuit::choose(const Turn& turn) {
  if (turn.now >= next_choice_ || (goal_ && goal_->entity && !turn.level.alive(goal_->entity))) reconsider(turn);
  return goal_ ? &*goal_ : nullptr;
}

void GoalPursuit::reconsider(const Turn& turn) {
  next_choice_ = turn.now + between_choices + between(turn.random, 0ms, 200ms);
  std::erase_if(failures_, [&](const Failure& failure) { return failure.until <= turn.now; });
  std::vector<BotGoal> goals = bot_goals(turn.level, turn.player);
  const BotRole role = goals.empty() ? BotRole::any : role_of(turn);
  BotGoal* best = nullptr;
  float best_distance = 0;
  Vec3 best_place;
  bool is_best_located = false;
  for (BotGoal& goal : goals) {
    if ((goal.role != BotRole::any && goal.role != role) || (best != nullptr && goal.priority < best->priority))
      continue;
    if (goal.entity && (goal.entity == turn.player || !turn.level.alive(goal.entity))) continue;
    const std::optional<Vec3> located = goal.entity ? locate(turn, goal.entity) : std::nullopt;
    if (!located && !goal.place) continue;
    const Vec3 place = located ? *located : *goal.place;
    const auto has_failed = [&](const Failure& failure) {
      return failure.entity == goal.entity && length(failure.place - place) < 64;
    };
    const bool is_own = goal_ && is_same_goal(goal, goal_->kind, goal_->entity, goal_->place);
    const float distance = length(place - turn.self.origin);
    if (!std::isfinite(distance) || std::ranges::any_of(failures_, has_failed) ||
        is_taken(turn, goal, distance, is_own))
      continue;
    const float felt = distance - (is_own ? clearly_nearer : 0);
    if (best != nullptr && goal.priority == best->priority && felt >= best_distance) continue;
    best = &goal;
    best_distance = felt;
    best_place = place;
    is_best_located = located.has_value();
  }

  turn.goals.drop_claim(turn.player);
  if (best == nullptr || !goal_ || !is_same_goal(*best, goal_->kind, goal_->entity, goal_->place) ||
      is_best_located != is_located_) {
    interrupt();
  }
  if (best == nullptr) return goal_.reset();
  goal_ = std::move(*best);
  place_ = best_place;
  is_located_ = is_best_located;
  turn.goals.claims.push_back(
      {turn.player, turn.self.team, goal_->kind, goal_->entity, goal_->place, length(place_ - turn.self.origin)});
}

void GoalPursuit::interrupt() {
  headed_for_.reset();
  is_at_post_ = false;
}

void GoalPursuit::give_up(const Turn& turn, Time span) {
  failures_.push_back({goal_->entity, place_, turn.now + span});
  next_choice_ = turn.now;
  interrupt();
}

void GoalPursuit::head_for(const Turn& turn, const nav::FlowField* field) {
  const float leeway = 32 + length(place_ - turn.self.origin) / 4;
  if (headed_for_ && (turn.now < next_route_ || length(*headed_for_ - place_) < leeway)) {
    const Status status = turn.runner.status();
    if (status == Status::no_route || status == Status::stuck) give_up(turn, 6s);
    if (status != Status::arrived) return;
    // What is still a goal after the bot has got there is left for a moment, so that it does not stand and wait.
    length(*headed_for_ - place_) > 32 ? interrupt() : give_up(turn, goal_->kind == BotGoalKind::touch ? 1s : 3s);
    return;
  }
  headed_for_ = place_;
  is_at_post_ = false;
  next_route_ = turn.now + between_routes;
  const bool is_thing = is_located_ && goal_->entity.slot >= max_clients;
  if (field != nullptr) {
    turn.runner.go_to(*field);
  } else if (is_thing) {
    turn.runner.go_to(nav::goal_of(turn.level, goal_->entity));
  } else if (goal_->kind == BotGoalKind::touch && !goal_->entity) {
    turn.runner.go_to(nav::goal_at(turn.level, place_));
  } else if (const nav::NodeId node = node_near(turn, place_); node != nav::no_id) {
    turn.runner.go_to(node);
  } else {
    give_up(turn, 1s);
  }
}

/// Moves from one place near the goal to another now and then, as a player does who would not be an easy target.
void GoalPursuit::take_post(const Turn& turn) {
  const Status status = turn.runner.status();
  if (is_at_post_ && turn.now < next_post_ && status != Status::no_route && status != Status::stuck) return;
  is_at_post_ = true;
  headed_for_.reset();
  next_post_ = turn.now + between(turn.random, 1500ms, 4s);
  const nav::WalkGrid& grid = turn.terrain.grid;
  nav::NodeId post = turn.runner.node();
  if (post == nav::no_id) return turn.runner.stop();
  for (int leg = 0; leg < 4; ++leg) {
    const std::size_t direction = turn.random.pick(nav::compass_points);
    for (int cells = 0; cells < 4; ++cells) {
      const nav::NodeId next = grid.step(turn.navigator, post, direction);
      if (next == nav::no_id || grid.surcharges()[next] > grid.surcharges()[post]) break;
      const auto distance = [&](nav::NodeId node) { return length(turn.terrain.graph->nodes[node].origin - place_); };
      if (distance(next) > std::max(goal_->radius * 0.8F, distance(post))) break;
      post = next;
    }
  }
  turn.runner.go_to(post);
}

/// Looks down the longest of a few lines of sight.
void GoalPursuit::watch(const Turn& turn, Intent& intent) {
  if (turn.now >= next_glance_) {
    next_glance_ = turn.now + between(turn.random, 1200ms, 2500ms);
    float longest = 0;
    for (int tries = 0; tries < 3; ++tries) {
      const Vec3 way = axes_of({0, between(turn.random, 0, 360), 0}).forward * 2048;
      const float share = turn.level.trace({.start = turn.self.eye, .end = turn.self.eye + way}).fraction;
      if (share <= longest) continue;
      longest = share;
      watched_ = turn.self.eye + way;
    }
  }
  const Contact* noise = turn.senses.latest();
  intent.look_at = noise != nullptr && turn.now - noise->sensed_at < 1s ? std::nullopt : watched_;
}

Entity GoalPursuit::pursue(const Turn& turn, Intent& intent, const nav::FlowField* field) {
  if (!goal_) return {};
  const BotGoal& goal = *goal_;
  const bool is_player = goal.entity && goal.entity.slot < max_clients;
  if (const Presence* mate = is_player ? turn.around.find(goal.entity) : nullptr) {
    if (!are_enemies(turn.self, *mate) && mate->is_alive) place_ = mate->origin;
  }
  intent.activity = Activity::travelling;
  intent.doing = goal.name;
  intent.goal = goal.entity;
  intent.place = place_;
  intent.look_at.reset();

  const float distance = length(place_ - turn.self.origin);
  const bool is_attack = goal.kind == BotGoalKind::attack;
  const bool stays = goal.kind == BotGoalKind::guard || goal.kind == BotGoalKind::escort;
  const float reach = is_attack ? shooting_distance : std::max(goal.radius, 48.0F) * (is_at_post_ ? 1 : 0.8F);
  if (distance > reach || (!stays && (!is_attack || is_player || !is_located_))) {
    is_in_view_ = false;
  } else if (turn.now >= next_line_check_) {
    next_line_check_ = turn.now + 250ms;
    const Vec3 point = is_attack ? center(turn.level.shared(goal.entity).link.bounds) : place_ + nav::up(16);
    is_in_view_ = turn.eyes.has_line_to(point, goal.entity) || (stays && (is_at_post_ || distance < 64));
  }
  if (!is_in_view_) {
    head_for(turn, field);
    return {};
  }
  if (is_attack) {
    interrupt();
    turn.runner.stop();
    intent.activity = Activity::working;
    return goal.entity;
  }
  take_post(turn);
  watch(turn, intent);
  intent.activity = Activity::guarding;
  return {};
}

}  // namespace gentity::bots
