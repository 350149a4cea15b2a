// Carries questions from the HTTP server's threads to the one thread that may touch the level.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>

#include "gentity/time.hpp"
#include "inspector/http.hpp"

namespace gentity::inspector {

class Mailbox {
 public:
  /// Waits until the level's thread has run `question`, and passes on what it throws. Throws `Refusal` once closed.
  Reply ask(std::function<Reply()> question);

  // For the level's thread.

  /// Answers the oldest question, and further ones until `budget` is spent.
  void answer(std::chrono::nanoseconds budget);
  /// Returns as soon as there is a question.
  void wait(Time longest);
  /// Refuses those who wait, and all who come.
  void close();

 private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<std::packaged_task<Reply()>> questions_;  ///< At most one for each of the server's threads.
  bool closed_ = false;
};

}  // namespace gentity::inspector
