#include "bots/feet.hpp"

#include <algorithm>
#include <utility>

#include "bots/aim.hpp"
#include "bots/chance.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

using nav::compass;
using nav::Pace;
using nav::right_of;

constexpr Time between_hazard_looks = 100ms;
/// A hazard that will come near within this many seconds is dodged.
constexpr float hazard_horizon = 0.9F;
constexpr int cells_in_a_jump = 7;
/// Two players pass each other with their origins this far apart.
constexpr float passing_width = 44;

float top_speed(const Turn& turn) { return static_cast<float>(turn.state.speed); }

std::size_t nearest_direction(Vec3 way) {
  std::size_t best = 0;
  for (std::size_t direction = 1; direction < compass.size(); ++direction) {
    if (dot(normalized(compass[direction]), way) > dot(normalized(compass[best]), way)) best = direction;
  }
  return best;
}

/// The cells of plain ground in a direction, up to `most`. The last before a brink does not count.
int safe_room(const Turn& turn, std::size_t direction, int most) {
  const nav::WalkGrid& grid = turn.terrain.grid;
  nav::NodeId node = turn.runner.node();
  for (int cells = 0; cells <= most; ++cells) {
    const nav::NodeId next = grid.step(turn.navigator, node, direction);
    if (next == nav::no_id) return grid.is_near_brink(node) ? std::max(cells - 1, 0) : cells;
    node = next;
  }
  return most;
}

/// Whether a running jump would keep to the route and come down on plain ground. In W:ET it would cost stamina.
bool can_hop(const Turn& turn, Vec3 course) {
  const std::optional<Vec3> ahead = turn.runner.place_ahead();
  if (turn.level.map().game() != GameKind::arena || !ahead ||
      dot(turn.state.velocity, course) < 0.95F * top_speed(turn))
    return false;
  const Vec3 way = *ahead - turn.self.origin;
  if (dot(way, course) < 260 || dot(normalized(way), course) < 0.99F) return false;
  const nav::NodeId landing = turn.terrain.grid.node_under(turn.self.origin + course * (cells_in_a_jump * 32));
  return landing != nav::no_id && !turn.terrain.grid.is_near_brink(landing) &&
         turn.terrain.grid.is_straight(turn.navigator, turn.runner.node(), landing);
}

/// What a player who came to this origin would fall on.
Trace floor_under(const Turn& turn, Vec3 origin, float depth) {
  const nav::Survey& survey = turn.terrain.graph->survey;
  Sweep fall = survey.sweep(origin + nav::up(step_height), origin - nav::up(depth), survey.movement.box(true));
  fall.mask = (fall.mask & ~contents::body) | contents::lava | contents::slime;
  return turn.level.trace(fall);
}

/// A wall counts, since nobody falls there.
bool has_floor(const Turn& turn, Vec3 origin, float depth) {
  const Trace floor = floor_under(turn, origin, depth);
  return floor.start_solid || (floor.fraction < 1 && (floor.contents & mask::liquid) == 0);
}

/// The way to leave a hazard's path; nothing if it will not come near.
std::optional<Vec3> escape_from(const Hazard& hazard, const Presence& self) {
  const Vec3 apart = self.origin - hazard.origin;
  const float seconds = dot(apart, hazard.velocity) / std::max(dot(hazard.velocity, hazard.velocity), 1.0F);
  const Vec3 miss = apart - hazard.velocity * std::clamp(seconds, 0.0F, hazard_horizon);
  const bool is_past = seconds < 0 && length(hazard.velocity) > 400;
  if (is_past || length(miss) > hazard.radius + 16) return std::nullopt;
  if (length(flat(miss)) > 12) return normalized(flat(miss));
  const Vec3 aside = right_of(normalized(flat(hazard.velocity)));
  return aside == Vec3{} ? compass[0] : dot(aside, self.velocity) < 0 ? -aside : aside;
}

/// How to bend a run along `way` so as to pass the nearest player who is in it.
Vec3 swerve(const Turn& turn, Vec3 way) {
  for (const Presence& other : turn.around.players) {
    const Vec3 apart = other.origin - turn.self.origin;
    const float ahead = dot(apart, way);
    const float aside = dot(apart, right_of(way));
    if (ahead <= 0 || ahead > 96 || std::fabs(aside) > passing_width || std::fabs(apart.z) > 56 || !other.is_alive)
      continue;
    if (dot(other.velocity, way) > 0.8F * top_speed(turn)) continue;
    // Two who meet head on both go right.
    const float side = aside > 6 ? -1.0F : 1.0F;
    for (const Vec3 out : {right_of(way) * side, right_of(way) * -side}) {
      if (safe_room(turn, nearest_direction(out), 1) > 0) return out * (ahead < 56 ? 1.6F : 0.7F);
    }
  }
  return {};
}

}  // namespace

bool Feet::has_room(const Turn& turn) const { return heading_ && safe_room(turn, *heading_, 1) > 0; }

bool Feet::choose_heading(const Turn& turn, Vec3 wanted) {
  constexpr int enough_room = 4;
  heading_.reset();
  float best = 0;
  for (std::size_t direction = 0; direction < compass.size(); ++direction) {
    const float likeness = dot(normalized(compass[direction]), wanted);
    if (likeness < 0.2F) continue;
    const int room = safe_room(turn, direction, enough_room);
    const float score = room < 2 ? 0 : likeness + static_cast<float>(room) / enough_room;
    if (score <= best) continue;
    best = score;
    heading_ = direction;
  }
  return heading_.has_value();
}

Pace Feet::run_along_heading(const Turn& turn) const {
  return {.wish = nav::push_toward(turn.state, normalized(compass[*heading_]) * top_speed(turn), turn.span)};
}

void Feet::watch_hazards(const Turn& turn) {
  if (turn.now < next_hazard_look_ || turn.now < dodges_until_ || !turn.runner.is_on_node()) return;
  next_hazard_look_ = turn.now + between_hazard_looks;
  for (const Hazard& hazard : turn.around.hazards) {
    const std::optional<Vec3> escape = escape_from(hazard, turn.self);
    const bool is_own = hazard.owner == turn.player;
    if (!escape || (is_own && length(hazard.velocity) > 400)) continue;
    const bool is_at_hand = is_own || length(hazard.origin - turn.self.origin) < hazard.radius;
    if ((!is_at_hand && !turn.eyes.faces(hazard.origin)) || !turn.eyes.has_line_to(hazard.origin, hazard.entity))
      continue;
    if (std::exchange(judged_hazard_, hazard.entity) != hazard.entity)
      heeds_hazard_ = happens(turn.random, turn.skill.agility);
    if (!heeds_hazard_ || !choose_heading(turn, *escape)) continue;
    dodges_until_ = next_change_ = turn.now + 350ms;
    return;
  }
}

std::optional<Pace> Feet::strafe(const Turn& turn, const Intent& intent, Vec3 enemy) {
  if (!turn.runner.is_on_node())
    return heading_ && !turn.state.ground ? std::optional(run_along_heading(turn)) : std::nullopt;
  const bool is_due = turn.now >= next_change_;
  if (!is_due && !heading_) return Pace{};
  if (!is_due && has_room(turn)) return run_along_heading(turn);

  if (is_due) next_change_ = turn.now + between(turn.random, 450ms, 1200ms);
  if (!is_due || happens(turn.random, 0.65F)) side_ = -side_;
  const Vec3 way = flat(enemy - turn.self.origin);
  const Vec3 toward = normalized(way);
  const float closing = std::clamp((length(way) - intent.distance) / std::min(intent.distance, 250.0F), -1.0F, 2.0F);
  const bool sidesteps = happens(turn.random, 0.3F + turn.skill.agility);
  if (!sidesteps && std::fabs(closing) < 0.5F) {
    heading_.reset();
    return Pace{};
  }
  const auto try_side = [&] {
    return choose_heading(turn, normalized(toward * closing + right_of(toward) * (sidesteps ? side_ : 0)));
  };
  if (!try_side()) {
    side_ = -side_;
    if (!try_side() && !choose_heading(turn, right_of(toward) * side_) &&
        !choose_heading(turn, right_of(toward) * -side_)) {
      next_change_ = turn.now;
      return std::nullopt;
    }
  }
  Pace pace = run_along_heading(turn);
  const bool may_jump =
      is_due && turn.level.map().game() == GameKind::arena && dot(turn.state.velocity, compass[*heading_]) > 200;
  if (may_jump && happens(turn.random, turn.skill.agility / 2) &&
      safe_room(turn, *heading_, cells_in_a_jump) == cells_in_a_jump) {
    pace.up = 127;
  }
  return pace;
}

Pace Feet::travel(const Turn& turn, bool is_under_fire) {
  Pace pace = turn.runner.pace({turn.now + turn.span, &turn.level, turn.player}, turn.navigator);
  if (pace.is_exact || !turn.runner.is_on_node() || length(pace.course) < 0.9F) return pace;
  Vec3 bend = swerve(turn, pace.course);
  if (bend == Vec3{} && is_under_fire && turn.skill.agility > 0.3F &&
      !turn.terrain.grid.is_near_brink(turn.runner.node())) {
    if (turn.now >= next_change_) {
      next_change_ = turn.now + between(turn.random, 250ms, 450ms);
      side_ = -side_;
    }
    const Vec3 out = right_of(pace.course) * side_;
    if (safe_room(turn, nearest_direction(out), 2) == 2) bend = out * (0.5F * turn.skill.agility);
  }
  if (bend == Vec3{} && turn.now >= next_hop_ && can_hop(turn, pace.course)) {
    next_hop_ = turn.now + between(turn.random, 1s, is_under_fire ? 3s : 9s);
    if (happens(turn.random, turn.skill.agility)) pace.up = 127;
  }
  if (bend != Vec3{})
    pace.wish = nav::push_toward(turn.state, normalized(pace.course + bend) * top_speed(turn), turn.span);
  return pace;
}

void Feet::keep_footing(const Turn& turn, Pace& pace, bool is_on_route) {
  const PlayerState& state = turn.state;
  const nav::NodeId node = turn.runner.node();
  if (node == nav::no_id || pace.floats) return;
  const nav::Graph& graph = *turn.terrain.graph;
  const nav::WalkGrid& grid = turn.terrain.grid;
  const Vec3 ground = graph.nodes[node].origin;
  const auto pull_back = [&](float seconds) {
    pace = {.wish = nav::push_toward(state, flat(ground - state.origin) * (1 / seconds), turn.span)};
  };
  if (state.ground) {
    if (!grid.is_near_brink(node)) return;
    const bool skids = (state.move_flags & move_flag::knockback) != 0;
    // With a grip on the ground, one command goes most of the way from the old velocity to the new.
    const Vec3 next =
        is_on_route ? (flat(state.velocity) + pace.course * top_speed(turn)) * 0.5F : flat(state.velocity);
    const Vec3 soon = state.origin + (skids ? flat(state.velocity) * 0.2F : next * (is_on_route ? 0.05F : 0.1F));
    if (!has_floor(turn, soon, 2 * step_height)) return pull_back(0.1F);
    // A player who runs off the top of a ramp flies on, and cannot turn.
    const float flight = 2 * state.velocity.z / std::max(static_cast<float>(state.gravity), 1.0F);
    const Vec3 beyond = state.origin + flat(state.velocity) * (0.1F + flight) + nav::up(state.velocity.z * 0.2F);
    if (is_on_route && !skids && flight > 0.1F && !has_floor(turn, beyond, 4 * step_height))
      pace.wish = nav::push_toward(state, pace.course * (top_speed(turn) / 2), turn.span);
    return;
  }
  if (was_launched_) {
    pace = {};
    return;
  }
  if (turn.now - left_ground_at_ < 100ms && !grid.is_near_brink(node)) return;
  const float gravity = std::max(static_cast<float>(state.gravity), 1.0F);
  const float square = state.velocity.z * state.velocity.z + 2 * gravity * (state.origin.z - ground.z);
  if (square < 0) return;
  const float seconds = std::max((state.velocity.z + std::sqrt(square)) / gravity, 0.05F);
  Vec3 landing = state.origin + flat(state.velocity) * seconds;
  landing.z = ground.z;
  if (const nav::NodeId there = grid.node_under(landing, node); there != nav::no_id && !grid.is_brink(there)) return;
  const Trace floor = floor_under(turn, landing, 1024);
  const bool is_safe =
      (floor.contents & mask::liquid) == 0 && floor.fraction < 1 && grid.node_under(floor.end) != nav::no_id;
  if (!floor.start_solid && !is_safe) pull_back(seconds);
}

Pace Feet::update(const Turn& turn, const Intent& intent) {
  if (turn.state.ground) left_ground_at_ = turn.now;
  was_launched_ = turn.state.jump_pad || (was_launched_ && !turn.state.ground);
  if (turn.runner.is_committed()) return travel(turn, false);

  std::optional<Pace> own;
  const std::optional<Vec3> enemy = enemy_place(turn, intent);
  if (intent.footwork == Footwork::stand) {
    own.emplace();
  } else {
    watch_hazards(turn);
    if (turn.now < dodges_until_ && turn.runner.is_on_node() && has_room(turn)) {
      own = run_along_heading(turn);
    } else if (intent.footwork == Footwork::duel && enemy) {
      own = strafe(turn, intent, *enemy);
    } else {
      heading_.reset();
    }
  }
  if (own) turn.runner.stand_by();
  Pace pace = own ? *own : travel(turn, enemy.has_value());
  if (pace.is_exact) return pace;
  keep_footing(turn, pace, !own);
  if (intent.crouches && pace.up == 0) pace.up = -1;
  return pace;
}

}  // namespace gentity::bots
