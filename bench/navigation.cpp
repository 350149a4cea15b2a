// Builds the navigation graph of each map, and measures what it reaches, how well it is walked, and how long it takes.
//
//   bench_navigation [--routes N] [--every N] [--misses] [MAP...]     every installed OpenArena map if none is named
//
// A route joins two nodes at random, among those that are reached from a spawn point and do not hurt, where the graph
// has a way. A real player walks it, alone in the level. A ride is a route from the ground before a mover to the ground
// after it. `--every` takes every Nth map, and `--misses` lists what failed.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <random>

#include "engine/content/map_content.hpp"
#include "engine/core/text.hpp"
#include "gentity/gentity.hpp"
#include "nav/follower.hpp"
#include "nav/graph_cache.hpp"
#include "nav/navigator.hpp"
#include "support/outside.hpp"

namespace gentity::nav {
namespace {

constexpr std::size_t rides_on_a_mover = 6;

struct Options {
  int routes = 200;
  std::size_t every = 1;
  bool lists_misses = false;
  std::vector<std::string> maps;
};

struct Tally {
  int good = 0;
  int all = 0;

  void add(bool is_good) { *this += {is_good ? 1 : 0, 1}; }
  void operator+=(Tally other) { *this = {good + other.good, all + other.all}; }
  [[nodiscard]] double percent() const { return all != 0 ? 100.0 * good / all : 100; }
  [[nodiscard]] std::string text() const { return fmt::format("{}/{}", good, all); }
};

struct Figures {
  Tally items;
  Tally routes;
  Tally first_tries;
  Tally rides;
  double build_seconds = 0;
  double cache_ms = 0;
  std::vector<double> route_us;
  std::vector<double> time_ratios;  ///< The time that a walk took, over the route's.
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

/// The processor time of all threads together.
double cpu_seconds(const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Level settled_level(const std::string& name, const test::ScratchFolder& cache) {
  const Map map = Map::load(name);
  cache_graphs_in(map, cache.path());
  Level level = open_level(map);
  level.run(1s);
  return level;
}

class MapRun {
 public:
  MapRun(const std::string& name, const Options& options) : options_(options), level_(settled_level(name, cache_)) {
    figures_.build_seconds = cpu_seconds([&] { graph_for(level_); });
    const Level again = settled_level(name, cache_);
    figures_.cache_ms = 1000 * cpu_seconds([&] { graph_for(again); });
    team_ = level_.map().game() == GameKind::et ? Team::blue : Team::free;
    navigator_.emplace(level_, team_);
    reached_ = navigator_->reach(spawn_points(level_, team_));
  }

  Figures run() && {
    count_items();
    level_.apply(input::Join{
        .client = 0, .team = team_ != Team::free ? std::optional(team_) : std::nullopt, .in_transit = true});
    start_ = level_.save();
    walk_routes();
    ride_movers();
    const Graph& graph = navigator_->graph();
    fmt::print("{:<20}{:>8}{:>9}{:>8.2f}{:>9.1f}{:>9.0f}{:>9}{:>9}{:>8}{:>8.2f}{:>6}\n", level_.map().name(),
               graph.nodes.size(), graph.edges.size(), figures_.build_seconds, figures_.cache_ms,
               median(figures_.route_us), figures_.items.text(), figures_.routes.text(), figures_.rides.text(),
               median(figures_.time_ratios), navigator_->ground(spawn_points(level_, team_)).pits.size());
    std::fflush(stdout);
    return std::move(figures_);
  }

 private:
  void miss(const std::string& text) const {
    if (options_.lists_misses) fmt::print("  {}: {}\n", level_.map().name(), text);
  }

  void count_items() {
    for (const Entity entity : level_.entities()) {
      const NetState* net = level_.find_net(entity);
      // An item that a `target_give` hands out is not meant to be walked to.
      if (net == nullptr || net->type != EntityType::item || is_only_given(entity)) continue;
      const bool is_reached = navigator_->reaches(reached_, goal_of(level_, entity));
      figures_.items.add(is_reached);
      const Vec3 origin = level_.shared(entity).origin;
      if (!is_reached)
        miss(fmt::format("no way to {} at {}; the nearest node is off by {}", level_.classname(entity),
                         to_string(origin), to_string(nearest_reached(origin) - origin)));
    }
  }

  [[nodiscard]] Vec3 nearest_reached(Vec3 point) const {
    std::optional<Vec3> best;
    for (NodeId id = 0; id < reached_.size(); ++id) {
      const Vec3 origin = navigator_->graph().nodes[id].origin;
      if (reached_[id] && (!best || length(origin - point) < length(*best - point))) best = origin;
    }
    return best.value_or(point);
  }

  [[nodiscard]] bool is_only_given(Entity item) const {
    return !level_.targetname(item).empty() && std::ranges::any_of(level_.entities(), [&](Entity other) {
      return level_.classname(other) == "target_give" &&
             equal_ignoring_case(level_.target(other), level_.targetname(item));
    });
  }

  /// A place on a mover depends on the moment, so routes start and end on other ground.
  [[nodiscard]] bool is_endpoint(NodeId id) const {
    const Graph& graph = navigator_->graph();
    return reached_[id] && !graph.nodes[id].harmful && graph.survey.mover_of(graph.nodes[id].floor) == nullptr;
  }

  bool walk(Vec3 from, Vec3 to, const Route& route, std::string_view kind) {
    level_.restore(start_);
    // Movers are met in every phase.
    level_.run(Time(random_() % 40 * 100));
    level_.apply(input::Place{.client = 0, .origin = from});
    const Goal goal = goal_at(level_, to);
    Follower follower(goal);
    const Time start = level_.now();
    const Follower::Status status = follow(level_, 0, follower, Time(to_int(route.seconds * 3000)) + 60s);
    const Entity player = level_.player(0);
    const Vec3 end = level_.player_state(player)->origin;
    const bool arrived = status == Follower::Status::arrived && level_.health(player) > 0 && length(end - to) < 48;
    figures_.first_tries.add(arrived && follower.replans() == 0);
    if (arrived && route.seconds > 1) figures_.time_ratios.push_back(to_seconds(level_.now() - start) / route.seconds);
    if (!arrived) {
      miss(
          fmt::format("the {} from {} to {} ended at {} with status {}, health {}, {} replans, after starting at {} ms",
                      kind, to_string(from), to_string(to), to_string(end), static_cast<int>(status),
                      level_.health(player), follower.replans(), start.count()));
    }
    return arrived;
  }

  void walk_routes() {
    const Graph& graph = navigator_->graph();
    std::vector<NodeId> ends;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      if (is_endpoint(id)) ends.push_back(id);
    }
    // Each route is timed once, as it is found. The walks come afterwards, so that they do not empty the caches.
    struct Trip {
      Vec3 from;
      Vec3 to;
      Route route;
    };
    std::vector<Trip> found;
    for (int tries = 0; !ends.empty() && std::ssize(found) < options_.routes && tries < 20 * options_.routes; ++tries) {
      const Vec3 from = graph.nodes[ends[random_() % ends.size()]].origin;
      const Vec3 to = graph.nodes[ends[random_() % ends.size()]].origin;
      const Goal goal = goal_at(level_, to);
      const auto start = std::chrono::steady_clock::now();
      std::optional<Route> route = navigator_->route(from, goal);
      if (!route) continue;
      figures_.route_us.push_back(
          std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
      found.push_back({from, to, std::move(*route)});
    }
    for (const Trip& trip : found) figures_.routes.add(walk(trip.from, trip.to, trip.route, "route"));
  }

  /// The nearest endpoint before an edge, or after it.
  [[nodiscard]] NodeId ground_beside(NodeId node, const ReverseEdges& reverse, bool before) const {
    const Graph& graph = navigator_->graph();
    std::vector<NodeId> queue{node};
    NodeSet seen(graph.nodes.size());
    for (std::size_t i = 0; i < queue.size(); ++i) {
      if (is_endpoint(queue[i])) return queue[i];
      const auto visit = [&](const Edge& edge) {
        const NodeId other = before ? edge.from : edge.to;
        if (!navigator_->is_open(edge) || seen[other]) return;
        seen[other] = true;
        queue.push_back(other);
      };
      for (const EdgeId id : before ? reverse.into(queue[i]) : std::span<const EdgeId>()) visit(graph.edges[id]);
      for (const Edge& edge : before ? std::span<const Edge>() : graph.edges_from(queue[i])) visit(edge);
    }
    return no_id;
  }

  [[nodiscard]] MoverId ridden_by(const Edge& edge) const {
    const Graph& graph = navigator_->graph();
    if (edge.kind == EdgeKind::ride) return graph.survey.gates[graph.nodes[edge.from].floor].mover;
    for (const EdgeId step : graph.steps_of(edge)) {
      if (graph.edges[step].kind == EdgeKind::ride) return ridden_by(graph.edges[step]);
    }
    return no_mover;
  }

  void ride_movers() {
    const Graph& graph = navigator_->graph();
    const ReverseEdges reverse(graph);
    std::map<MoverId, std::vector<const Edge*>> rides;
    for (const Edge& edge : graph.edges) {
      if (reached_[edge.from] && navigator_->is_open(edge) && ridden_by(edge) != no_mover)
        rides[ridden_by(edge)].push_back(&edge);
    }
    for (const auto& [mover, edges] : rides) {
      for (std::size_t tries = 0, done = 0; done < rides_on_a_mover && tries < 4 * rides_on_a_mover; ++tries) {
        const Edge& edge = *edges[random_() % edges.size()];
        const NodeId from = ground_beside(edge.from, reverse, true);
        const NodeId to = ground_beside(edge.to, reverse, false);
        if (from == no_id || to == no_id) continue;
        level_.restore(start_);
        const std::optional<Route> route =
            navigator_->route(graph.nodes[from].origin, goal_at(level_, graph.nodes[to].origin));
        // Only a route that really rides counts.
        if (!route ||
            std::ranges::none_of(route->edges, [&](EdgeId id) { return ridden_by(graph.edges[id]) != no_mover; }))
          continue;
        ++done;
        figures_.rides.add(walk(graph.nodes[from].origin, graph.nodes[to].origin, *route, "ride"));
      }
    }
  }

  const Options& options_;
  test::ScratchFolder cache_;
  Level level_;
  Team team_ = Team::free;
  std::optional<Navigator> navigator_;
  NodeSet reached_;
  std::string start_;  ///< The level with its player, before any walk.
  std::mt19937 random_{1};
  Figures figures_;
};

void measure(const Options& options) {
  fmt::print("{:<20}{:>8}{:>9}{:>8}{:>9}{:>9}{:>9}{:>9}{:>8}{:>8}{:>6}\n", "map", "nodes", "edges", "build s",
             "cache ms", "route us", "items", "routes", "rides", "time", "pits");
  Figures all;
  std::vector<double> builds;
  std::vector<double> loads;
  double worst_map = 100;
  for (std::size_t i = 0; i < options.maps.size(); i += options.every) {
    const Figures map = MapRun(options.maps[i], options).run();
    all.items += map.items;
    all.routes += map.routes;
    all.first_tries += map.first_tries;
    all.rides += map.rides;
    all.route_us.insert(all.route_us.end(), map.route_us.begin(), map.route_us.end());
    all.time_ratios.insert(all.time_ratios.end(), map.time_ratios.begin(), map.time_ratios.end());
    builds.push_back(map.build_seconds);
    loads.push_back(map.cache_ms);
    worst_map = std::min(worst_map, map.routes.percent());
  }
  if (builds.empty()) throw InputError("no OpenArena map is installed");
  fmt::print("\nitems reached        {:6.2f}%  {}  (target: 99)\n", all.items.percent(), all.items.text());
  fmt::print("routes walked        {:6.2f}%  {}  (target: 99.5)\n", all.routes.percent(), all.routes.text());
  fmt::print("  on the worst map   {:6.2f}%  (target: 97)\n", worst_map);
  fmt::print("rides                {:6.2f}%  {}  (target: 95)\n", all.rides.percent(), all.rides.text());
  fmt::print("walks with no replan {:6.2f}%\n", all.first_tries.percent());
  fmt::print("walk over route time {:6.2f} at the median\n", median(all.time_ratios));
  fmt::print("build, CPU seconds   {:6.2f} at the median (target: 0.5), {:.2f} at most (target: 5)\n", median(builds),
             std::ranges::max(builds));
  fmt::print("from the cache, ms   {:6.1f} at the median, {:.1f} at most (target: 50)\n", median(loads),
             std::ranges::max(loads));
  fmt::print("a route, us          {:6.0f} at the median (target: 100)\n", median(all.route_us));
}

Options read_options(std::span<char*> words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--misses") {
      options.lists_misses = true;
    } else if (word == "--routes" && i + 1 < words.size()) {
      options.routes = leading_int(words[++i]);
    } else if (word == "--every" && i + 1 < words.size()) {
      options.every = std::max(leading_int(words[++i]), 1);
    } else {
      options.maps.emplace_back(word);
    }
  }
  if (options.maps.empty()) options.maps = list_maps();
  return options;
}

}  // namespace
}  // namespace gentity::nav

int main(int argc, char** argv) try {
  gentity::nav::measure(gentity::nav::read_options({argv + 1, argv + argc}));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
