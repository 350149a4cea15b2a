#include "net/snapshot/entity_numbers.hpp"

#include <utility>

namespace gentity::net {
namespace {

/// A client forgets a number's last event when it has not seen the number for longer than this.
constexpr Time client_memory = 300ms;

}  // namespace

EntityNumberMap::EntityNumberMap(EntityNumber end, EntityNumber fixed) : owners_(end), first_fixed_(end - fixed) {
  for (EntityNumber number = max_clients; number < first_fixed_; ++number) {
    idle_.push_back(number);
    owners_[number].queued = true;
  }
  for (EntityNumber number = first_fixed_; number < end; ++number) owners_[number].reserved = true;
}

void EntityNumberMap::fix(Entity entity, EntityNumber number) {
  const EntityNumber known = find(entity).value_or(0);
  if (known == number) return;
  if (known >= first_fixed_ || (known >= max_clients && number != 0)) reassign(known, {});
  if (number != 0) reassign(number, entity);
}

EntityNumber EntityNumberMap::reserve(std::uint32_t slot) {
  const EntityNumber number = idle_.front();
  idle_.pop_front();
  owners_[number] = {.reserved = true};
  return reserved_[slot] = number;
}

std::optional<EntityNumber> EntityNumberMap::take(Entity entity) {
  std::optional<EntityNumber> number = find(entity);
  if (!number) {
    const auto own = entity ? reserved_.find(entity.slot) : reserved_.end();
    number = own != reserved_.end() && is_forgotten(owners_[own->second]) ? own->second : take_idle();
    if (!number) return std::nullopt;
    reassign(*number, entity);
  }
  owners_[*number].in_use = true;
  return number;
}

void EntityNumberMap::reassign(EntityNumber number, Entity entity) {
  NumberOwner& owner = owners_[number];
  if (owner.entity) {
    EntityNumber* link = &chains_[owner.entity.slot % chains_.size()];
    while (*link != number) link = &owners_[*link].next;
    *link = owner.next;
  }
  owner.entity = entity;
  if (entity) owner.next = std::exchange(chains_[entity.slot % chains_.size()], number);
}

void EntityNumberMap::release(EntityNumber number, Time last_shown) {
  NumberOwner& owner = owners_[number];
  owner.in_use = false;
  owner.remembered_until = last_shown + client_memory;
  if (number >= max_clients && !owner.reserved && !std::exchange(owner.queued, true)) idle_.push_back(number);
}

std::optional<EntityNumber> EntityNumberMap::take_idle() {
  // One that came back into view since it was queued is out of order, and must not hold up those behind it.
  constexpr int most_tries = 8;
  for (int tries = 0; !idle_.empty() && tries < most_tries;) {
    const EntityNumber number = idle_.front();
    idle_.pop_front();
    NumberOwner& owner = owners_[number];
    if (owner.in_use || is_forgotten(owner)) {
      owner.queued = false;
      if (!owner.in_use) return number;
    } else {
      idle_.push_back(number);
      ++tries;
    }
  }
  return std::nullopt;
}

}  // namespace gentity::net
