// The entity numbers that one client sees. A client remembers a position and an event under each number, so a number
// passes to another entity only once the client is known to have forgotten the last.
#pragma once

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
  [[nodiscard]] std::optional<Number> find(Entity entity) const;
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
    bool in_use = false;
    bool reserved = false;
    bool queued = false;  ///< It is in `idle_`.
    std::optional<Time> last_shown;
  };

  [[nodiscard]] bool is_forgotten(const Holder& holder) const;
  std::optional<Number> take_idle();

  std::vector<Holder> holders_;
  std::unordered_map<std::uint32_t, Number> by_slot_;
  std::unordered_map<std::uint32_t, Number> reserved_;
  std::deque<Number> idle_;  ///< Longest idle first. Some have since been taken again by their own entities.
  std::optional<Time> acknowledged_;
};

}  // namespace gentity::net
