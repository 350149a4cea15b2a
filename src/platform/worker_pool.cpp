#include "platform/worker_pool.hpp"

#include <algorithm>
#include <utility>

namespace gentity {

unsigned thread_count(unsigned wanted, unsigned most) {
  return std::clamp(wanted != 0 ? wanted : std::thread::hardware_concurrency(), 1U, most);
}

WorkerPool::WorkerPool(unsigned workers) {
  try {
    for (unsigned worker = 1; worker < workers; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads give the same result
  }
}

WorkerPool::~WorkerPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::take_jobs(unsigned worker) {
  try {
    for (std::size_t index = next_++; index < count_; index = next_++) (*job_)(index, worker);
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
    next_ = count_;
  }
}

void WorkerPool::serve(unsigned worker) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || (job_ != nullptr && next_ < count_); });
    if (closing_) return;
    ++busy_;
    lock.unlock();
    take_jobs(worker);
    lock.lock();
    --busy_;
    changed_.notify_all();
  }
}

void WorkerPool::run(std::size_t count, const Job& job) {
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  next_ = 0;
  lock.unlock();
  if (count > 1) changed_.notify_all();
  take_jobs(0);
  lock.lock();
  changed_.wait(lock, [&] { return busy_ == 0; });
  job_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace gentity
