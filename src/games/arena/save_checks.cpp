#include "games/arena/save_checks.hpp"

#include "engine/core/save_validation.hpp"
#include "games/arena/items.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {

void check_saved(const Level& level, Entity entity) {
  const auto* item = level.find<Item>(entity);
  require_valid_save(item == nullptr || is_index(item->index, item_types().size()), "item");
  const PlayerState* player = level.player_state(entity);
  if (player == nullptr) return;
  require_valid_save(is_index(player->persistent_item, item_types().size()), "item");
  require_valid_save(is_index(player->weapon, player->ammo.size()), "weapon");
  const auto* persistent = level.find<ClientPersistent>(entity);
  require_valid_save(persistent != nullptr && is_index_or_none(persistent->followed, max_clients), "player");
}

}  // namespace gentity::arena
