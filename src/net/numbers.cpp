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

std::optional<Number> Numbers::take(Entity entity) {
  std::optional<Number> number = find(entity);
  if (!number) {
    const auto own = entity ? reserved_.find(entity.slot) : reserved_.end();
    number = own != reserved_.end() && is_forgotten(holders_[own->second]) ? own->second : take_idle();
    if (!number) return std::nullopt;
    hand_over(*number, entity);
  }
  holders_[*number].in_use = true;
  return number;
}

void Numbers::hand_over(Number number, Entity entity) {
  Holder& holder = holders_[number];
  if (holder.entity) {
    Number* link = &chains_[holder.entity.slot % chains_.size()];
    while (*link != number) link = &holders_[*link].next;
    *link = holder.next;
  }
  holder.entity = entity;
  if (entity) holder.next = std::exchange(chains_[entity.slot % chains_.size()], number);
}

void Numbers::release(Number number, Time last_shown) {
  Holder& holder = holders_[number];
  holder.in_use = false;
  holder.remembered_until = last_shown + client_memory;
  if (number >= max_clients && !holder.reserved && !std::exchange(holder.queued, true)) idle_.push_back(number);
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
