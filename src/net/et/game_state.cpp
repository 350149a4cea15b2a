#include "net/et/game_state.hpp"

#include "engine/level/level_access.hpp"
#include "net/et/translate_entity.hpp"
#include "net/q3/wire_snapshot_writer.hpp"

namespace gentity::net::et {

std::unique_ptr<q3::SnapshotWriter> GameState::make_writer(int client) {
  return std::make_unique<q3::WireSnapshotWriter<GameState>>(*this, client);
}

ClientView GameState::make_view(int client) { return {client, q3::world_number, view_rules()}; }

WireEntity GameState::typical_player(int client) { return et::typical_player(client); }

void GameState::prefetch_translation(const SnapshotEntity& shown) const {
  WireGameState::prefetch_translation(shown);
  if (shown.sendable != nullptr) __builtin_prefetch(record_of(*scene.level, shown.sendable->entity).parts);
}

WirePlayer GameState::translate_player(int client, const ClientView& view) const {
  const ShownPlayer& shown = players_.at(client);
  WirePlayer player = shown.wire;
  const auto renumber = [&](PlayerField field, Entity entity) {
    if (!entity || entity == world_entity) return;
    if (const std::optional<EntityNumber> number = view.number_of(entity)) player.set(field, *number);
  };
  renumber(PlayerField::ground, shown.ground);
  renumber(PlayerField::view_locked_entity, shown.locked_to);
  return player;
}

std::optional<WireEntity> GameState::translate_shared(const SnapshotEntity& shown) const {
  return shown.sendable != nullptr ? translate(*shown.sendable, scene, clock())
                                   : translate(*shown.queued_event, scene, clock());
}

}  // namespace gentity::net::et
