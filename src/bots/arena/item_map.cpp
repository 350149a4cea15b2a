#include "bots/arena/item_map.hpp"

#include <algorithm>

#include "engine/level/level_access.hpp"
#include "games/arena/items.hpp"

namespace gentity::bots {
namespace {

/// The ways to all items together cover no more nodes than this, which is 48 MB. The least useful items go without.
constexpr std::size_t most_field_nodes = 16'000'000;

int rank_of(const arena::ItemType& type) {
  using enum arena::ItemKind;
  if (type.kind == team) return 0;
  if (type.kind == weapon || type.kind == powerup || type.kind == rune) return 1;
  if (type.kind == ammo) return 3;
  return type.amount == 5 ? 4 : 2;
}

std::optional<Team> team_of_rune(const Level& level, Entity item) {
  if (arena::item_types()[level.get<Item>(item).index].kind != arena::ItemKind::rune) return std::nullopt;
  if ((level.spawnflags(item) & arena::rune_for_red) != 0) return Team::red;
  return (level.spawnflags(item) & arena::rune_for_blue) != 0 ? std::optional(Team::blue) : std::nullopt;
}

/// Drops the spots that no spawn point leads to, and those that are dead ends: bait in a pit, or above the void.
void drop_useless(std::vector<ItemSpot>& spots, const nav::Navigator& navigator) {
  const nav::Graph& graph = navigator.graph();
  const std::vector<nav::NodeId> starts = navigator.nodes_at(graph.survey.spawns);
  std::vector<std::ptrdiff_t> onward(spots.size(), -1);
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const auto start =
        std::ranges::find_if(starts, [&](nav::NodeId node) { return spots[i].way.seconds_from(node).has_value(); });
    const std::optional<nav::Route> route =
        start != starts.end() ? spots[i].way.route_from(navigator, *start) : std::nullopt;
    if (!route) continue;
    const nav::NodeId end = spots[i].node = route->edges.empty() ? route->start : graph.edges[route->edges.back()].to;
    onward[i] =
        std::ranges::count_if(spots, [&](const ItemSpot& other) { return other.way.seconds_from(end).has_value(); });
  }
  const std::ptrdiff_t most = onward.empty() ? 0 : std::ranges::max(onward);
  std::vector<ItemSpot> kept;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    if (onward[i] >= 0 && (onward[i] - 1) * 4 >= most - 1) kept.push_back(std::move(spots[i]));
  }
  spots = std::move(kept);
}

}  // namespace

std::shared_ptr<const GameKnowledge> map_items(const Level& level, const std::shared_ptr<const Terrain>& terrain,
                                               const Cancelled& cancelled) {
  // Items take a few frames to drop to the floor.
  Level settled = level.clone();
  settled.apply(input::Pause{false});
  settled.run(500ms);
  std::vector<Entity> items = settled.entities();
  std::erase_if(items, [&](Entity entity) {
    const NetState* net = settled.find_net(entity);
    return settled.find<Item>(entity) == nullptr || net == nullptr || net->type != EntityType::item ||
           record_of(settled, entity).map_index < 0;
  });
  const auto index_of = [&](Entity item) { return settled.get<Item>(item).index; };
  std::ranges::sort(items, {},
                    [&](Entity item) { return std::pair(rank_of(arena::item_types()[index_of(item)]), item.slot); });
  items.resize(std::min(items.size(), most_field_nodes / std::max<std::size_t>(terrain->graph->nodes.size(), 1)));

  const nav::Navigator navigator(terrain->graph, nav::gate_state(*terrain->graph, settled, Team::free));
  const auto map = std::make_shared<ItemMap>();
  map->spots.reserve(items.size());
  for (const Entity item : items) {
    if (cancelled) return nullptr;
    const Vec3 origin = settled.shared(item).origin;
    map->spots.push_back({record_of(settled, item).map_index, index_of(item), origin,
                          (settled.point_contents(origin + nav::up(32)) & mask::liquid) != 0,
                          team_of_rune(settled, item),
                          nav::FlowField(navigator, terrain->grid, nav::goal_of(settled, item))});
  }
  drop_useless(map->spots, navigator);
  return map;
}

}  // namespace gentity::bots
