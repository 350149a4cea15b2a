// The Lua calls that find routes.
#include "gentity/route.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct Value<Location> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "Entity|Point"; }
  static Location read(lua_State* lua, int index, const Argument& as) {
    if (to_entity(lua, index)) return entity_at(lua, index, as.label);
    return vector_at(lua, index, as.label);
  }
};

template <>
struct TableOf<RouteInfo> {
  static constexpr std::string_view type = "Route";
  static void entries(auto& entry, RouteInfo& route) {
    entry({"points", "A player's origins, from the start to the end."}, route.points);
    entry({"seconds", "The time that it takes at running speed."}, route.seconds);
  }
};

void declare_route_calls(Api& api) {
  // In instructions: about the work of a search across a large map.
  constexpr int cost_of_search = 20'000;
  const Argument team("team?", "Whose doors open. By default the team of `from`, if that is a player.");
  api.function({.name = "level.route",
                .arguments = {"from", "to", team},
                .binds = "find_route",
                .help = "The best way on foot as the level stands now, or nil if there is none.",
                .cost = cost_of_search},
               find_route);
  api.function({.name = "level.route_obstacles",
                .arguments = {"from", "to", team},
                .binds = "route_obstacles",
                .help = "The gates, locked doors and missing constructions that are in the way of a route.",
                .cost = cost_of_search},
               route_obstacles);
  api.function({.name = "level.spawn_points",
                .arguments = {{"team?", "By default anyone's."}},
                .binds = "spawn_points_of",
                .help = "The spawn points that the team can use now."},
               spawn_points_of);
}

}  // namespace gentity::lua
