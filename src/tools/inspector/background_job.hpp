// Work that takes seconds, such as a search. It has a thread of its own, so no frame and no request waits for it.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

namespace gentity::inspector {

/// Keeps the result of the latest task that was asked for. It is safe on any thread.
template <class Result>
class BackgroundJob {
 public:
  struct Status {
    std::shared_ptr<const Result> result;  ///< Null until the task has ended, and if it has failed.
    std::string error;
    std::string step;          ///< What the task is doing.
    double done = 0;           ///< From 0 to 1.
    std::uint64_t serial = 0;  ///< Differs from task to task.
  };

  using Progress = std::function<void(std::string_view step, double done)>;
  /// The token tells the task that its result is no longer wanted.
  using Task = std::function<std::shared_ptr<const Result>(const std::stop_token&, const Progress&)>;

  BackgroundJob() = default;
  ~BackgroundJob() { cancel(); }
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;

  /// Returns at once. A key other than the last call's drops that result, and starts the task.
  Status poll(const std::string& key, Task task) {
    const std::scoped_lock lock(mutex_);
    if (key == key_) return status_;
    drop();
    key_ = key;
    next_ = std::move(task);
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& end) { work(end); });
    arrival_.notify_one();
    return status_;
  }

  /// Drops the result, or tells the task to stop.
  void cancel() {
    const std::scoped_lock lock(mutex_);
    drop();
  }

 private:
  void drop() {
    std::exchange(wanted_, {}).request_stop();
    key_.clear();
    next_ = nullptr;
    status_ = {.serial = status_.serial + 1};
  }

  void work(const std::stop_token& end) {
    std::unique_lock lock(mutex_);
    while (arrival_.wait(lock, end, [this] { return next_ != nullptr; })) {
      const Task task = std::exchange(next_, nullptr);
      const std::stop_token stop = wanted_.get_token();
      const auto publish = [&](Status status) {
        const std::scoped_lock again(mutex_);
        status.serial = status_.serial;
        if (!stop.stop_requested()) status_ = std::move(status);
      };
      lock.unlock();
      try {
        publish({task(
            stop, [&](std::string_view step, double done) { publish({.step = std::string(step), .done = done}); })});
      } catch (const std::exception& error) {
        publish({.error = error.what()});
      }
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any arrival_;
  std::string key_;
  Task next_;
  std::stop_source wanted_;
  Status status_;
  std::jthread thread_;  ///< Last, so that it ends before the rest.
};

}  // namespace gentity::inspector
