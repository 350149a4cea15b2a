// Where a map's items are, and the way to each from everywhere.
#pragma once

#include "bots/knowledge.hpp"
#include "nav/flow_field.hpp"

namespace gentity::bots {

struct ItemSpot {
  int map_index = 0;
  int item = 0;  ///< Its index in `arena::item_types`.
  Vec3 origin;
  bool is_under_water = false;
  std::optional<Team> only_for;  ///< A rune may be one team's.
  nav::FlowField way;
  nav::NodeId node = nav::no_id;  ///< Where a player is after taking the item.
};

/// It lacks the items that cannot be reached, and those from which there is no way back.
struct ItemMap final : GameKnowledge {
  std::vector<ItemSpot> spots;
};

std::shared_ptr<const GameKnowledge> map_items(const Level& level, const std::shared_ptr<const Terrain>& terrain,
                                               const Cancelled& cancelled);

}  // namespace gentity::bots
