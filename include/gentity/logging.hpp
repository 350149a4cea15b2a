// Helpers for writing to the event log, so that `gentity why` can follow a mod's chains of causes.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// Lives as long as a callback or other nested step. It counts the depth, and restores the cause afterwards, so that
/// what the step logs is not the cause of what its caller does next.
class CallScope {
 public:
  explicit CallScope(Level& level);
  ~CallScope() {
    --depth_;
    cause_ = outer_cause_;
  }
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;

 private:
  int& depth_;
  std::uint64_t& cause_;
  std::uint64_t outer_cause_;
};

/// An entity as log texts name it, such as "func_door 75".
std::string entity_label(const Level& level, Entity entity);

/// Logs what was done to an entity and by whom. The log event becomes the cause of what follows.
inline void log_done_by(Level& level, std::string_view kind, Entity subject, Entity doer,
                        std::string_view detail = {}) {
  if (!level.logging()) return;
  std::string text(detail);
  if (level.alive(doer) && doer != world_entity) text += (text.empty() ? "by " : " by ") + entity_label(level, doer);
  level.log(kind, subject, text);
}

}  // namespace gentity
