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

using EntityNumber = std::uint16_t;

class EntityNumberMap {
 public:
  /// Players keep their client numbers. All others are numbered from `max_clients` up to `end`, of which the last
  /// `fixed` are given out only by `fix`.
  explicit EntityNumberMap(EntityNumber end, EntityNumber fixed = 0);

  /// Makes this the entity's number, whoever had it. With 0, takes away any fixed number that the entity has.
  void fix(Entity entity, EntityNumber number);

  /// Sets a number aside for whatever entity is in this slot of the level, so that it can have a baseline. Only before
  /// any is taken.
  EntityNumber reserve(std::uint32_t slot);

  /// The number that the entity has, or had when it was last shown.
  [[nodiscard]] std::optional<EntityNumber> find(Entity entity) const {
    if (!entity) return std::nullopt;
    if (entity.slot < max_clients) return entity.slot;
    for (EntityNumber number = chains_[entity.slot % chains_.size()]; number != 0; number = owners_[number].next) {
      if (owners_[number].entity == entity) return number;
    }
    return std::nullopt;
  }

  /// False if `find` would give nothing for any entity in this slot.
  [[nodiscard]] bool may_have(std::uint32_t slot) const {
    for (EntityNumber number = chains_[slot % chains_.size()]; number != 0; number = owners_[number].next) {
      if (owners_[number].entity.slot == slot) return true;
    }
    return slot < max_clients;
  }

  /// Marks the entity's number as in use, giving it one if need be. With a null entity, a number for an event. Nothing
  /// if all are in use or resting.
  std::optional<EntityNumber> take(Entity entity);
  /// It was last in the snapshot of this time.
  void release(EntityNumber number, Time last_shown);
  /// The client has the snapshot of this time.
  void acknowledge(Time time) { acknowledged_ = time; }

  /// Those that are likely to be given out next come first.
  [[nodiscard]] const std::deque<EntityNumber>& idle() const { return idle_; }
  void prefetch(EntityNumber number) const { __builtin_prefetch(&owners_[number]); }

 private:
  struct NumberOwner {
    Entity entity;
    Time remembered_until = Time::min();
    EntityNumber next = 0;  ///< In its chain.
    bool in_use = false;
    bool reserved = false;
    bool queued = false;  ///< It is in `idle_`.
  };

  /// Time alone would not do, since the client may have lost every snapshot in between.
  [[nodiscard]] bool is_forgotten(const NumberOwner& owner) const {
    return !owner.in_use && acknowledged_ > owner.remembered_until;
  }
  std::optional<EntityNumber> take_idle();
  void reassign(EntityNumber number, Entity entity);

  std::vector<NumberOwner> owners_;
  EntityNumber first_fixed_;
  /// A hash table by slot, whose chains run through the holders. It is read for each entity of each snapshot.
  std::array<EntityNumber, 1024> chains_{};
  std::unordered_map<std::uint32_t, EntityNumber> reserved_;
  std::deque<EntityNumber> idle_;  ///< Longest idle first. Some have since been taken again by their own entities.
  Time acknowledged_ = Time::min() + 1ms;
};

}  // namespace gentity::net
