// Runs many small batches of jobs on a few threads.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace gentity {

/// The number that is asked for, or with 0 one for each core. It is held to the range from 1 to `most`.
unsigned thread_count(unsigned wanted = 0, unsigned most = 256);

class WorkerPool {
 public:
  using Job = std::function<void(std::size_t index, unsigned worker)>;

  /// The caller of `run` is worker 0, and counts among the `workers`.
  explicit WorkerPool(unsigned workers);
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// Calls `job` for each index below `count`, and returns when all are done. It passes on a job's exception.
  void run(std::size_t count, const Job& job);

 private:
  void serve(unsigned worker);
  void take_jobs(unsigned worker);

  std::mutex mutex_;
  std::condition_variable changed_;
  const Job* job_ = nullptr;  ///< Null between batches.
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  unsigned busy_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace gentity
