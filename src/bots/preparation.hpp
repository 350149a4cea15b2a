// Makes the bots' knowledge on a thread of its own, so that a server's frames go on meanwhile.
#pragma once

#include <memory>

#include "gentity/level.hpp"

namespace gentity::bots {

struct Knowledge;

class Preparation {
 public:
  /// Starts on a clone of the level.
  explicit Preparation(const Level& level);
  /// Cancels, and waits for the thread. A graph that is being built is finished first, which can take seconds. So while
  /// frames matter, call `cancel`, and keep the object until it `is_done`.
  ~Preparation();
  Preparation(const Preparation&) = delete;
  Preparation& operator=(const Preparation&) = delete;

  /// Knowledge that has not been taken yet, for `Bots::learn`; usually null. The ground comes first, with which bots
  /// can roam and fight, and then the game's plans. Rethrows, once, what the thread has thrown.
  std::shared_ptr<const Knowledge> take();
  void cancel();
  /// Whether the thread has ended. There may still be something to take.
  [[nodiscard]] bool is_done() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace gentity::bots
