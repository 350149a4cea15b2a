// Reading and changing an entity's parts and traits.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/turn.hpp"

namespace gentity {

void Level::throw_dead(Entity entity, std::string_view part_name) const {
  if (alive(entity)) {
    throw DeadEntity(fmt::format("{} {} has no part {}", classname(entity), entity.slot, in_quotes(part_name)));
  }
  throw DeadEntity(entity ? fmt::format("entity {} has been freed", entity.slot) : "the entity is null");
}

Entity Level::player(int client) const {
  return state_->pool.is_client_slot(client) ? state_->pool.at(client) : Entity{};
}

std::vector<Entity> Level::entities() const {
  std::vector<Entity> found;
  found.reserve(entity_count());
  for (std::uint32_t slot = 0; slot < state_->pool.high_water_mark(); ++slot) {
    if (const Entity entity = state_->pool.at(slot); entity && entity != world_entity) found.push_back(entity);
  }
  return found;
}

NetState& Level::net(Entity entity) {
  Record& owner = record_to_change(entity);
  // The caller may be about to change the trajectory, so the entity must not stay asleep.
  if (owner.motion != MotionKind::none) wake(*state_, entity);
  if (owner.net != nullptr) return *owner.net;

  NetState& added = state_->parts.add_net(owner);
  state_->networked.insert(entity.slot);
  if (!state_->change_sets.empty()) report_change(entity);
  added.pos.base = owner.shared.origin;
  added.model_index = owner.shared.brush_model;
  added.event_time = state_->clock.start;
  if (owner.map_index >= 0) {
    added.origin = owner.shared.origin;
    added.angles = owner.shared.angles;
  }
  return added;
}

const NetState* Level::find_net(Entity entity) const {
  const Record* found = records_->find(entity);
  return found != nullptr ? found->net : nullptr;
}

PlayerState* Level::player_state(Entity entity) {
  Client* client = client_of(*this, entity);
  return client != nullptr ? &client->state : nullptr;
}

const PlayerState* Level::player_state(Entity entity) const {
  const auto* client = find<Client>(entity);
  return client != nullptr ? &client->state : nullptr;
}

void* Level::add_part(Entity entity, const PartType& type) {
  if (void* existing = find_part(entity, type)) return existing;
  const std::uint16_t index = state_->definitions.find_part(type.name);
  if (index == 0 || state_->definitions.part_at(index).declare != type.declare) {
    const std::string message =
        fmt::format("declare the part {} with Registry::add(part<T>) first", in_quotes(type.name.text));
    refuse_call(*this, entity, "unregistered-part", message);
    // There is no part to return, so the callback is cut short.
    throw DeadEntity(message);
  }
  return state_->parts.add(record(entity), index);
}

std::string_view Level::classname(Entity entity) const {
  return state_->definitions.class_at(record(entity).class_index).name;
}

void Level::set_health(Entity entity, int health) {
  record(entity).health = health;
  if (Client* client = client_of(*this, entity)) refresh_player_state(*this, entity, *client);
}

void Level::set(Entity entity, Trait trait, bool on) {
  Record& changed = record_to_change(entity);
  if (has(entity, trait) == on) return;
  changed.traits ^= bit(trait);
  if (trait == Trait::damageable) {
    update_roles(*state_, entity);
  } else if (trait != Trait::god && trait != Trait::no_knockback) {
    wake(*state_, entity);
  }
}

}  // namespace gentity
