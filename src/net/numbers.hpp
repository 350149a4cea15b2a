// The entity numbers that one client sees. A client remembers a position and an event under each number, so a number
// passes to another entity only once the client is known to have forgotten the last.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "gentity/entity.hpp"
#include "gentity/time.hpp"

namespace gentity::net {

using Number = std::uint16_t;

class Numbers {
 public:
  /// Players keep their client numbers. All others are numbered from `max_clients` up to `end`.
  explicit Numbers(Number end);

  /// Sets a number aside for whatever entity is in this slot of the level, so that it can have a baseline. Only before
  /// any is taken.
  Number reserve(std::uint32_t slot);

  /// The number that the entity has, or had when it was last shown.
  [[nodiscard]] std::optional<Number> find(Entity entity) const {
    if (!entity) return std::nullopt;
    if (entity.slot < max_clients) return entity.slot;
    for (Number number = chains_[entity.slot % chains_.size()]; number != 0; number = holders_[number].next) {
      if (holders_[number].entity == entity) return number;
    }
    return std::nullopt;
  }

  /// Marks the entity's number as in use, giving it one if need be. With a null entity, a number for an event. Nothing
  /// if all are in use or resting.
  std::optional<Number> take(Entity entity);
  /// It was last in the snapshot of this time.
  void release(Number number, Time last_shown);
  /// The client has the snapshot of this time.
  void acknowledge(Time time) { acknowledged_ = time; }

 private:
  struct Holder {
    Entity entity;
    Time remembered_until = Time::min();
    Number next = 0;  ///< In its chain.
    bool in_use = false;
    bool reserved = false;
    bool queued = false;  ///< It is in `idle_`.
  };

  /// Time alone would not do, since the client may have lost every snapshot in between.
  [[nodiscard]] bool is_forgotten(const Holder& holder) const {
    return !holder.in_use && acknowledged_ > holder.remembered_until;
  }
  std::optional<Number> take_idle();
  void hand_over(Number number, Entity entity);

  std::vector<Holder> holders_;
  /// A hash table by slot, whose chains run through the holders. It is read for each entity of each snapshot.
  std::array<Number, 1024> chains_{};
  std::unordered_map<std::uint32_t, Number> reserved_;
  std::deque<Number> idle_;  ///< Longest idle first. Some have since been taken again by their own entities.
  Time acknowledged_ = Time::min() + 1ms;
};

}  // namespace gentity::net
