// Numbers a level's log events and remembers what caused what. With no log, it does nothing.
#pragma once

#include <vector>

#include "gentity/log_event.hpp"

namespace gentity {

class Journal {
 public:
  /// The events that an entity's later turns go back to.
  struct Pending {
    std::uint64_t think = 0;
    std::uint64_t motion = 0;
    std::uint64_t script = 0;
  };

  explicit Journal(EventLog log) : log_(std::move(log)), on_(log_ != nullptr) {}

  [[nodiscard]] bool on() const { return on_; }

  /// The event becomes the cause of what follows.
  void add(LogEvent event) {
    event.id = ++count_;
    event.cause = cause;
    cause = event.id;
    log_(event);
  }

  /// Only while `on`.
  Pending& pending(Entity entity) {
    if (entity.slot >= pending_.size()) pending_.resize(entity.slot + 1);
    return pending_[entity.slot];
  }

  /// What the entity does by moving, from now on, is due to the present cause.
  void credit_motion(Entity entity) {
    if (on_) pending(entity).motion = cause;
  }

  void forget_causes() { pending_.clear(); }

  std::uint64_t cause = 0;

 private:
  EventLog log_;
  bool on_;
  std::uint64_t count_ = 0;
  std::vector<Pending> pending_;
};

}  // namespace gentity
