// Carries requests from the HTTP server's threads to the one thread that may touch the level.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>

#include "gentity/time.hpp"
#include "tools/inspector/http.hpp"

namespace gentity::inspector {

class RequestQueue {
 public:
  /// Waits until the level's thread has run `query`, and passes on what it throws. Throws `HttpError` once closed.
  HttpResponse ask(std::function<HttpResponse()> query);

  // For the level's thread.

  /// Runs the oldest request, and further ones until `budget` is spent.
  void answer(std::chrono::nanoseconds budget);
  /// Waits for a request, for at most this long.
  void wait(Time longest);
  /// Refuses the waiting requests and all later ones.
  void close();

 private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<std::packaged_task<HttpResponse()>> requests_;  ///< At most one for each of the server's threads.
  bool closed_ = false;
};

}  // namespace gentity::inspector
