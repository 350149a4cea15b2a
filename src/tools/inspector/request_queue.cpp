#include "tools/inspector/request_queue.hpp"

namespace gentity::inspector {

HttpResponse RequestQueue::ask(std::function<HttpResponse()> query) {
  std::future<HttpResponse> reply;
  {
    const std::scoped_lock lock(mutex_);
    if (!closed_) reply = requests_.emplace_back(std::move(query)).get_future();
  }
  arrival_.notify_one();
  try {
    if (reply.valid()) return reply.get();
  } catch (const std::future_error&) {  // NOLINT(bugprone-empty-catch): `close` dropped the question
  }
  throw HttpError(http_status::unavailable, "the inspector is closing");
}

void RequestQueue::answer(std::chrono::nanoseconds budget) {
  const auto deadline = std::chrono::steady_clock::now() + budget;
  do {
    std::unique_lock lock(mutex_);
    if (requests_.empty()) return;
    std::packaged_task<HttpResponse()> query = std::move(requests_.front());
    requests_.pop_front();
    lock.unlock();
    query();
  } while (std::chrono::steady_clock::now() < deadline);
}

void RequestQueue::wait(Time longest) {
  std::unique_lock lock(mutex_);
  arrival_.wait_for(lock, longest, [this] { return !requests_.empty(); });
}

void RequestQueue::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  requests_.clear();
}

}  // namespace gentity::inspector
