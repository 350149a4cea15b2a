#include "nav/runner.hpp"

#include <algorithm>

#include "engine/level/client.hpp"
#include "games/arena/gear.hpp"
#include "nav/journey.hpp"

namespace gentity::nav {
namespace {

constexpr std::size_t most_places_in_a_shortcut = 8;
/// A target that is further than this is not changed for a later one.
constexpr float far_enough = 176;
constexpr Time between_shortcuts = 150ms;
/// A player who is this far from the line to their target has to find the route again.
constexpr float off_the_line = 40;
constexpr Time stall_time = 400ms;
constexpr float stall_distance = 14;
constexpr Time dither_time = 1300ms;
constexpr float dither_distance = 64;
constexpr int most_setbacks = 12;
/// On a journey longer than this, each life has a few areas that it would rather not cross. So players spread out.
constexpr float long_journey = 1200;
constexpr float whim_area = 320;
constexpr std::uint8_t cost_of_a_whim = 60;
/// A move that is not plain is rehearsed at each of these distances from its start, until that succeeds.
constexpr std::array<float, 3> rehearsal_distances{52, 24, 6};

float distance_from_line(Vec3 point, Vec3 start, Vec3 end) {
  const Vec3 line = end - start;
  const float share = std::clamp(dot(point - start, line) / std::max(dot(line, line), 1.0F), 0.0F, 1.0F);
  const Vec3 apart = point - (start + line * share);
  // Stairs and slopes leave the line more than a player does.
  return length({apart.x, apart.y, apart.z / 2});
}

}  // namespace

bool Runner::Journey::is_plain(const Edge& edge) const {
  if (edge.kind > EdgeKind::crouch || grid_.needs_care(edge)) return false;
  return edge.detail == no_id ||
         (!graph_->details[edge.detail].has_via && graph_->details[edge.detail].takeoff == Takeoff::never);
}

void Runner::Journey::begin(Goal goal, const FlowField* field, NodeId node) {
  goal_ = std::move(goal);
  field_ = field;
  goal_node_ = node;
  status_ = Status::running;
  needs_route_ = true;
  setbacks_ = 0;
  follows_to_ground_ = false;
}

void Runner::Journey::set_back() {
  needs_route_ = true;
  if (++setbacks_ > most_setbacks && status_ == Status::running) status_ = Status::stuck;
}

void Runner::Journey::note_arrival(Vec3 origin) {
  if (status_ == Status::running) {
    if (goal_.contains(origin)) status_ = Status::arrived;
  } else if (status_ == Status::arrived && !goal_.in_passing && !goal_.contains(origin)) {
    status_ = Status::running;
    needs_route_ = true;
  }
}

Pace Runner::Journey::pace(const Moment& now) {
  note_arrival(now.state.origin);
  if (const std::optional<Pace> pace = leg_ ? continue_leg(now) : std::nullopt) return *pace;
  if (const std::optional<Pace> pace = follower_ ? continue_following(now) : std::nullopt) return *pace;
  if (status_ != Status::running) {
    stall_ = dither_ = {};
    // With no keys a swimmer sinks, and a runner slides on.
    if (now.floats) return {.wish = up(0.5F), .floats = true};
    return {.wish = now.state.ground ? push_toward(now.state, {}, now.span) : Vec3{}};
  }
  const bool is_stalled =
      stall_.holds(now, stall_distance, stall_time) || dither_.holds(now, dither_distance, dither_time);
  if (has_route() && now.state.ground &&
      distance_from_line(now.state.origin, line_start_, origin_at(target_)) > off_the_line) {
    rejoin(now);
  }
  if (needs_route_) {
    if (!now.state.ground && !now.floats && !is_stalled) return {};
    if (!is_on_plain_ground() || is_stalled) return hand_over_all(now);
    plan(now);
    if (status_ != Status::running) return {};
  }
  if (!is_stalled && !now.floats) return run(now);
  if (is_stalled && ++setbacks_ > most_setbacks) {
    status_ = Status::stuck;
    return {};
  }
  return hand_over(target_ + 3, now);
}

bool Runner::Journey::Anchor::holds(const Moment& now, float reach, Time limit) {
  if (!origin || length(now.state.origin - *origin) > reach) *this = {now.state.origin, now.view.time};
  if (now.view.time - since < limit) return false;
  origin.reset();
  return true;
}

std::span<const std::uint8_t> Runner::Journey::surcharges(const Moment& now) {
  if (distance_to(goal_.area, now.state.origin) < long_journey) return grid_.surcharges();
  if (!whims_.empty()) return whims_;
  whims_.assign(grid_.surcharges().begin(), grid_.surcharges().end());
  const auto seed = static_cast<std::uint32_t>(now.view.time.count()) * 64 + now.view.player.slot;
  const auto area = [](float coordinate) {
    return static_cast<std::uint32_t>(to_int(coordinate * (1 / whim_area) + 4096));
  };
  for (NodeId id = 0; id < whims_.size(); ++id) {
    const Vec3 origin = graph_->nodes[id].origin;
    const std::uint32_t mixed =
        (area(origin.x) * 73856093U ^ area(origin.y) * 19349663U ^ seed * 83492791U) * 2654435761U;
    if (mixed >> 30 == 0) whims_[id] = static_cast<std::uint8_t>(whims_[id] + cost_of_a_whim);
  }
  return whims_;
}

void Runner::Journey::plan(const Moment& now) {
  const Navigator& navigator = now.navigator;
  const auto search_from = [&](std::span<const NodeId> starts) {
    const Avoidance avoid{.banned = failed_errands_, .surcharges = surcharges(now)};
    return goal_node_ != no_id ? navigator.route_to_node(starts, goal_node_, avoid)
                               : navigator.route_from_nodes(starts, goal_, avoid);
  };
  std::optional<Route> route = field_ != nullptr ? field_->route_from(navigator, node_) : std::nullopt;
  if (route && std::ranges::find_first_of(route->edges, failed_errands_) != route->edges.end()) route.reset();
  // The nearest node may be one that leads nowhere, or lie behind a thin wall or in a gate.
  const auto is_open = [&](const Edge& edge) { return navigator.is_open(edge); };
  if (!route &&
      (setbacks_ > 0 || grid_.surcharges()[node_] != 0 || !std::ranges::all_of(graph_->edges_from(node_), is_open))) {
    route = search_from(navigator.nodes_near(now.state.origin, no_gate, 3));
  } else if (!route) {
    route = search_from({&node_, 1});
  }
  if (!route) {
    // What has failed once may work the next time.
    if (!failed_errands_.empty()) failed_errands_.erase(failed_errands_.begin());
    status_ = Status::no_route;
    return;
  }
  route_ = std::move(*route);
  needs_route_ = false;
  head_for(0, now);
  next_look_ = {};
}

void Runner::Journey::head_for(std::size_t place, const Moment& now) {
  target_ = place;
  line_start_ = now.state.origin;
  rehearsals_ = 0;
}

void Runner::Journey::rejoin(const Moment& now) {
  if (is_on_node_) {
    for (std::size_t back = 0; back <= std::min<std::size_t>(target_, 12); back += 3) {
      const std::size_t place = target_ - back;
      if (length(origin_at(place) - now.state.origin) < 2 * far_enough &&
          grid_.is_straight(now.navigator, node_, node_at(place))) {
        return head_for(place, now);
      }
    }
  }
  needs_route_ = true;
}

void Runner::Journey::look_ahead(const Moment& now) {
  next_look_ = now.view.time + between_shortcuts;
  std::size_t count = 0;
  for (; count < most_places_in_a_shortcut && target_ + count < last_place(); ++count) {
    const Edge& edge = edge_at(target_ + count);
    if (!now.navigator.is_open(edge)) return set_back();
    if (edge.kind != EdgeKind::walk || !is_plain(edge)) break;
  }
  for (; count > 0 && is_on_node_; count /= 2) {
    if (grid_.is_straight(now.navigator, node_, node_at(target_ + count))) return head_for(target_ + count, now);
  }
}

Pace Runner::Journey::run(const Moment& now) {
  const Vec3 origin = now.state.origin;
  const auto distance = [&] { return flat_distance(origin_at(target_), origin); };
  if (distance() < far_enough && (now.view.time >= next_look_ || distance() < 32)) look_ahead(now);
  if (needs_route_) return {};

  // A place that has been passed counts as reached.
  while (target_ < last_place() && is_plain(edge_at(target_))) {
    const Vec3 place = origin_at(target_);
    const Vec3 onward = normalized(flat(origin_at(target_ + 1) - place));
    const float leeway = grid_.is_brink(node_at(target_ + 1)) ? 10 : 32;
    const bool is_past =
        distance() < 32 && dot(onward, origin - place) > 0 && std::fabs(dot(right_of(onward), origin - place)) < leeway;
    if (distance() > 12 && !is_past) break;
    head_for(target_ + 1, now);
  }
  if (target_ == last_place()) {
    const bool is_near_end =
        distance() < 12 || flat_distance(route_.end, origin) < flat_distance(route_.end, origin_at(target_)) + 12;
    return run_at(is_near_end ? route_.end : origin_at(target_), !goal_.in_passing, now);
  }
  const Edge& next = edge_at(target_);
  if (is_plain(next)) return run_at(origin_at(target_), false, now);

  if (now.state.ground && distance() < rehearsal_distances.at(rehearsals_)) {
    if (!now.navigator.is_open(next)) {
      set_back();
      return {};
    }
    if (grid_.needs_care(next) || setbacks_ > most_setbacks / 3) return hand_over(target_ + 1, now);
    if (begin_leg(now)) return continue_leg(now).value_or(Pace{});
    if (rehearsals_ + 1 == std::ssize(rehearsal_distances)) return hand_over(target_ + 1, now);
    ++rehearsals_;
  }
  return run_at(origin_at(target_), true, now);
}

Pace Runner::Journey::run_at(Vec3 point, bool brakes, const Moment& now) const {
  const Vec3 way = flat(point - now.state.origin);
  const auto top_speed = static_cast<float>(now.state.speed);
  const float speed = brakes ? std::min(top_speed, length(way) * 12) : top_speed;
  const auto ducks = [&](std::size_t place) { return place < last_place() && edge_at(place).kind == EdgeKind::crouch; };
  const bool is_low = (target_ > 0 && ducks(target_ - 1)) || (ducks(target_) && length(way) < 32);
  return {.wish = push_toward(now.state, normalized(way) * speed, now.span),
          .course = normalized(way) * (speed / std::max(top_speed, 1.0F)),
          .up = static_cast<std::int8_t>(is_low ? -1 : 0)};
}

Runner::Runner(std::shared_ptr<const Graph> graph, const WalkGrid& grid)
    : journey_(std::make_unique<Journey>(std::move(graph), grid)) {}
Runner::Runner(Runner&& other) noexcept = default;
Runner& Runner::operator=(Runner&& other) noexcept = default;
Runner::~Runner() = default;

void Runner::go_to(Goal goal) { journey_->begin(std::move(goal), nullptr, no_id); }
void Runner::go_to(const FlowField& field) { journey_->begin(field.goal(), &field, no_id); }
void Runner::go_to(NodeId node) {
  journey_->begin({.area = around(journey_->graph_->nodes[node].origin, 20)}, nullptr, node);
}

void Runner::stop() {
  journey_->status_ = Status::idle;
  journey_->needs_route_ = true;
}

void Runner::reset() {
  stop();
  stand_by();
  journey_->whims_.clear();
  journey_->node_ = no_id;
  journey_->is_on_node_ = false;
}

void Runner::locate(const PlayerState& player) {
  const NodeId node = player.ground ? journey_->grid_.node_under(player.origin, journey_->node_) : no_id;
  journey_->is_on_node_ = node != no_id;
  if (node != no_id) journey_->node_ = node;
  // So a new goal can be given before the player would stop at this one.
  journey_->note_arrival(player.origin);
}

Pace Runner::pace(const PlayerView& view, const Navigator& navigator) {
  const auto& client = view.level->get<Client>(view.player);
  const bool flies =
      journey_->graph_->survey.movement.game == GameKind::arena && arena::has(client.state, arena::powerup::flight);
  return journey_->pace({view, navigator, client.state, std::clamp(view.time - view.level->now(), 1ms, 200ms),
                         client.water_level >= 2 || flies});
}

bool Runner::is_committed() const {
  const Journey& journey = *journey_;
  return journey.leg_ || (journey.follower_ && (journey.errand_ != no_id || !journey.is_on_plain_ground()));
}

void Runner::stand_by() {
  journey_->stall_ = journey_->dither_ = {};
  if (journey_->follower_ || journey_->leg_) journey_->needs_route_ = true;
  journey_->follower_.reset();
  journey_->follows_to_ground_ = false;
  journey_->leg_.reset();
}

Runner::Status Runner::status() const { return journey_->status_; }
NodeId Runner::node() const { return journey_->node_; }
bool Runner::is_on_node() const { return journey_->is_on_node_; }

float Runner::seconds_left() const {
  const Journey& journey = *journey_;
  int ms = 0;
  for (std::size_t place = journey.target_; journey.has_route() && place < journey.last_place(); ++place)
    ms += journey.edge_at(place).ms;
  return static_cast<float>(ms) / 1000;
}

std::optional<Vec3> Runner::place_ahead() const {
  const Journey& journey = *journey_;
  if (!journey.has_route()) return std::nullopt;
  std::size_t place = journey.target_;
  for (int more = 0; more < 3 && place < journey.last_place(); ++more, ++place) {
    const Edge& edge = journey.edge_at(place);
    if (edge.kind == EdgeKind::teleport) return journey.graph_->details[edge.detail].via;
  }
  return place == journey.last_place() ? journey.route_.end : journey.origin_at(place);
}

std::vector<Vec3> Runner::points_left() const {
  const Journey& journey = *journey_;
  std::vector<Vec3> points;
  if (!journey.has_route()) return points;
  points.reserve(journey.last_place() - journey.target_ + 2);
  for (std::size_t place = journey.target_; place <= journey.last_place(); ++place)
    points.push_back(journey.origin_at(place));
  points.push_back(journey.route_.end);
  return points;
}

}  // namespace gentity::nav
