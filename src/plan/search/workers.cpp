#include "plan/search/workers.hpp"

namespace gentity::plan {

Workers::Workers(const Model& model, WorkLimits given)
    : limits(std::move(given)),
      simulators_(thread_count(static_cast<unsigned>(std::max(limits.threads, 0)), most_threads)),
      pool_(static_cast<unsigned>(simulators_.size())) {
  for (std::unique_ptr<Simulator>& simulator : simulators_) simulator = std::make_unique<Simulator>(model);
}

bool Workers::is_out_of_time() const {
  return std::chrono::steady_clock::now() >= limits.deadline || (limits.should_stop && limits.should_stop());
}

void Workers::run(std::size_t count, const std::function<void(Simulator&, std::size_t)>& task) {
  pool_.run(count, [&](std::size_t number, unsigned worker) { task(*simulators_[worker], number); });
  if (limits.on_progress) limits.on_progress();
}

}  // namespace gentity::plan
