#include "net/oa/game_state.hpp"

#include "net/oa/translate.hpp"
#include "net/q3/wire_snapshot_writer.hpp"

namespace gentity::net::oa {

std::unique_ptr<q3::SnapshotWriter> GameState::make_writer(int client) {
  return std::make_unique<q3::WireSnapshotWriter<GameState>>(*this, client);
}

ClientView GameState::make_view(int client) { return {client, q3::world_number}; }

WireEntity GameState::typical_player(int client) { return oa::typical_player(client); }

WirePlayer GameState::translate_player(int client, const ClientView& view) const {
  const PlayerState& state = *scene.player(client);
  WirePlayer wire = translate(state, view, clock());
  // The count of skulls is kept in the entity of the player whose state this is.
  const auto slot = static_cast<std::uint32_t>(state.client);
  if (const SendableEntity* body = scene.next_entity(slot); body != nullptr && body->entity.slot == slot) {
    wire.set(PlayerField::generic1, body->net->generic1);
  }
  return wire;
}

std::optional<WireEntity> GameState::translate_shared(const SnapshotEntity& shown) const {
  return shown.sendable != nullptr ? translate(*shown.sendable, clock()) : translate(*shown.queued_event, clock());
}

}  // namespace gentity::net::oa
