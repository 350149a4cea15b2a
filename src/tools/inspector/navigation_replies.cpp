#include "tools/inspector/navigation_replies.hpp"

#include <fmt/core.h>

#include <array>

#include "nav/navigator.hpp"
#include "tools/inspector/binary_response.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

/// In the order of `nav::Ground`.
constexpr auto ground_names = std::to_array<std::string_view>({"unreached", "two_way", "one_way", "pit"});

/// A node as the page reads it.
struct GroundTile {
  Vec3 origin;
  std::uint32_t ground = 0;
};

struct NavigationSnapshot {
  GraphStatus graph;
  std::optional<nav::Navigator> navigator;  ///< Empty until the graph is built.
};

/// Also calls `read` on the level's thread, if the graph is built.
NavigationSnapshot take_snapshot(RouteContext& context, Team team, const std::function<void(const Level&)>& read) {
  NavigationSnapshot snapshot;
  nav::GateState state;
  context.ask([&](LevelDriver& driver) {
    snapshot.graph = context.searches().graph(*context.map_info(), driver.level());
    if (!snapshot.graph.result) return HttpResponse{};
    state = nav::gate_state(*snapshot.graph.result, driver.level(), team);
    read(driver.level());
    return HttpResponse{};
  });
  if (snapshot.graph.result) snapshot.navigator.emplace(snapshot.graph.result, std::move(state));
  return snapshot;
}

}  // namespace

HttpResponse ground_reply(RouteContext& context, Team team, std::string_view known) {
  std::vector<Vec3> spawns;
  const auto [graph, navigator] =
      take_snapshot(context, team, [&](const Level& level) { spawns = nav::spawn_points(level, team); });
  std::string head;
  JsonWriter json(head);
  begin_search_reply(json, graph);
  std::vector<GroundTile> tiles;
  if (navigator) {
    const std::string version = fmt::format("{}-{:x}-{:x}", graph.serial, navigator->state().hash(),
                                            std::hash<std::string_view>()(bytes_of<Vec3>(spawns)));
    json.member("version", version);
    if (version != known) {
      const nav::GroundMap ground = navigator->ground(spawns);
      for (std::size_t node = 0; node < ground.nodes.size(); ++node) {
        if (ground.nodes[node] == nav::Ground::unreached) continue;
        tiles.push_back({graph.result->nodes[node].origin, static_cast<std::uint32_t>(ground.nodes[node])});
      }
      json.member("nodes", tiles.size()).member("kinds", ground_names).key("pits").begin_array();
      for (const nav::Pit& pit : ground.pits) json.value(pit.origin);
      json.end_array();
    }
  }
  json.end_object();
  return binary_response(std::move(head), {bytes_of<GroundTile>(tiles)});
}

HttpResponse route_reply(RouteContext& context, Team team, Vec3 from, Vec3 to) {
  nav::Goal goal;
  const NavigationSnapshot snapshot =
      take_snapshot(context, team, [&](const Level& level) { goal = nav::goal_at(level, to); });
  const std::optional<nav::Navigator>& navigator = snapshot.navigator;
  HttpResponse reply;
  JsonWriter json(reply.body);
  begin_search_reply(json, snapshot.graph);
  if (navigator) {
    const std::optional<nav::Route> route = navigator->route(from, goal);
    write_flag(json, "found", route.has_value());
    if (route) {
      json.member("seconds", route->seconds).member("points", route->points);
    } else {
      std::vector<std::string> clauses;
      context.ask([&](LevelDriver& driver) {
        const Level& level = driver.level();
        // Another level may have begun meanwhile.
        if (context.searches().graph(*context.map_info(), level).result != snapshot.graph.result) return HttpResponse{};
        for (const nav::Obstacle& obstacle : navigator->obstacles(level, {&from, 1}, goal)) {
          clauses.push_back(nav::describe(level, obstacle));
        }
        return HttpResponse{};
      });
      json.member("obstacles", clauses);
    }
  }
  json.end_object();
  return reply;
}

}  // namespace gentity::inspector
