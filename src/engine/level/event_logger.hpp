// Numbers a level's log events and remembers what caused what. With no log, it does nothing.
#pragma once

#include <vector>

#include "gentity/log_event.hpp"

namespace gentity {

class EventLogger {
 public:
  /// The ids of the events that cause an entity's next think, its motion and its script's next step.
  struct Pending {
    std::uint64_t think = 0;
    std::uint64_t motion = 0;
    std::uint64_t script = 0;
  };

  explicit EventLogger(EventLog log) : log_(std::move(log)), on_(log_ != nullptr) {}

  [[nodiscard]] bool on() const { return on_; }

  /// Numbers and logs an event, which becomes the cause of what follows.
  void add(LogEvent event) {
    event.id = ++count_;
    event.cause = cause;
    cause = event.id;
    log_(event);
  }

  /// May be called only while the log is `on`.
  Pending& pending(Entity entity) {
    if (entity.slot >= pending_.size()) pending_.resize(entity.slot + 1);
    return pending_[entity.slot];
  }

  /// Makes the present cause the cause of whatever the entity's motion does from now on.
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

class Level;

EventLogger& event_logger_of(Level& level);

}  // namespace gentity
