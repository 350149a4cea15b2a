#include "plan/search/workers.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace gentity::plan {

Workers::Workers(const Model& model, WorkLimits given) : limits(std::move(given)) {
  constexpr unsigned most_threads = 16;
  const unsigned wanted =
      limits.threads > 0 ? static_cast<unsigned>(limits.threads) : std::thread::hardware_concurrency();
  for (unsigned thread = 0; thread < std::clamp(wanted, 1U, most_threads); ++thread) {
    simulators_.push_back(std::make_unique<Simulator>(model));
  }
}

bool Workers::is_out_of_time() const {
  return std::chrono::steady_clock::now() >= limits.deadline || (limits.should_stop && limits.should_stop());
}

void Workers::run(std::size_t count, const std::function<void(Simulator&, std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](Simulator& simulator) {
    for (std::size_t number = next++; number < count; number = next++) task(simulator, number);
  };
  // A future waits for its thread as it is destroyed, so none outlives an exception.
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < std::min(count, simulators_.size()); ++thread) {
    others.push_back(std::async(std::launch::async, work, std::ref(*simulators_[thread])));
  }
  work(own());
  for (std::future<void>& other : others) other.get();
  if (limits.on_progress) limits.on_progress();
}

}  // namespace gentity::plan
