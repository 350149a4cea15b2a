#include "net/numbers.hpp"

#include <utility>

namespace gentity::net {
namespace {

/// A client forgets a number's last event when it has not seen the number for longer than this.
constexpr Time client_memory = 300ms;

}  // namespace

Numbers::Numbers(Number end) : holders_(end) {
  for (Number number = max_clients; number < end; ++number) {
    idle_.push_back(number);
    holders_[number].queued = true;
  }
}

Number Numbers::reserve(std::uint32_t slot) {
  const Number number = idle_.front();
  idle_.pop_front();
  holders_[number] = {.reserved = true};
  return reserved_[slot] = number;
}

std::optional<Number> Numbers::find(Entity entity) const {
  if (!entity) return std::nullopt;
  if (entity.slot < max_clients) return entity.slot;
  const auto found = by_slot_.find(entity.slot);
  if (found == by_slot_.end() || holders_[found->second].entity != entity) return std::nullopt;
  return found->second;
}

std::optional<Number> Numbers::take(Entity entity) {
  std::optional<Number> number = find(entity);
  if (!number) {
    const auto own = entity ? reserved_.find(entity.slot) : reserved_.end();
    number = own != reserved_.end() && is_forgotten(holders_[own->second]) ? own->second : take_idle();
    if (!number) return std::nullopt;
    const Entity former = std::exchange(holders_[*number].entity, entity);
    if (const auto entry = by_slot_.find(former.slot); entry != by_slot_.end() && entry->second == number) {
      by_slot_.erase(entry);
    }
    if (entity) by_slot_[entity.slot] = *number;
  }
  holders_[*number].in_use = true;
  return number;
}

void Numbers::release(Number number, Time last_shown) {
  Holder& holder = holders_[number];
  holder.in_use = false;
  holder.last_shown = last_shown;
  if (number >= max_clients && !holder.reserved && !std::exchange(holder.queued, true)) idle_.push_back(number);
}

/// Time alone would not do, since the client may have lost every snapshot in between.
bool Numbers::is_forgotten(const Holder& holder) const {
  if (holder.in_use) return false;
  return !holder.last_shown || (acknowledged_ && *acknowledged_ > *holder.last_shown + client_memory);
}

std::optional<Number> Numbers::take_idle() {
  // One that came back into view since it was queued is out of order, and must not hold up those behind it.
  constexpr int most_tries = 8;
  for (int tries = 0; !idle_.empty() && tries < most_tries;) {
    const Number number = idle_.front();
    idle_.pop_front();
    Holder& holder = holders_[number];
    if (holder.in_use || is_forgotten(holder)) {
      holder.queued = false;
      if (!holder.in_use) return number;
    } else {
      idle_.push_back(number);
      ++tries;
    }
  }
  return std::nullopt;
}

}  // namespace gentity::net
