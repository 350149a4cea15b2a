// Runs a search's tasks on several threads. A task's result depends only on its number, and results are used in that
// order, so the number of threads changes nothing.
#pragma once

#include <chrono>

#include "plan/search/simulator.hpp"
#include "platform/worker_pool.hpp"

namespace gentity::plan {

struct WorkLimits {
  int threads = 0;  ///< 0 is one for each core.
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::function<bool()> should_stop;  ///< Any thread may call it. Returning true acts like the deadline.
  std::function<void()> on_progress;  ///< Called on the caller's thread after each batch of tasks.
};

class Workers {
 public:
  Workers(const Model& model, WorkLimits given);

  WorkLimits limits;

  [[nodiscard]] bool is_out_of_time() const;
  /// Calls `task` for each number below `count`. If a task throws, so does this, once the others have ended.
  void run(std::size_t count, const std::function<void(Simulator&, std::size_t)>& task);
  /// A simulator for the caller's thread, to be used between calls of `run`.
  [[nodiscard]] Simulator& own() { return *simulators_.front(); }

 private:
  static constexpr unsigned most_threads = 16;

  std::vector<std::unique_ptr<Simulator>> simulators_;  ///< One for each worker.
  WorkerPool pool_;
};

}  // namespace gentity::plan
