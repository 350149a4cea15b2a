#include "arena/save_checks.hpp"

#include "arena/items.hpp"
#include "arena/player.hpp"
#include "core/sound_save.hpp"

namespace gentity::arena {

void check_saved(const Level& level, Entity entity) {
  const auto* item = level.find<Item>(entity);
  require_sound(item == nullptr || is_index(item->index, item_types().size()), "item");
  const PlayerState* player = level.player_state(entity);
  if (player == nullptr) return;
  require_sound(is_index(player->persistent_item, item_types().size()), "item");
  require_sound(is_index(player->weapon, player->ammo.size()), "weapon");
  const auto* career = level.find<Career>(entity);
  require_sound(career != nullptr && is_index_or_none(career->followed, max_clients), "player");
}

}  // namespace gentity::arena
