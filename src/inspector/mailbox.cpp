#include "inspector/mailbox.hpp"

namespace gentity::inspector {

Reply Mailbox::ask(std::function<Reply()> question) {
  std::future<Reply> reply;
  {
    const std::scoped_lock lock(mutex_);
    if (!closed_) reply = questions_.emplace_back(std::move(question)).get_future();
  }
  arrival_.notify_one();
  try {
    if (reply.valid()) return reply.get();
  } catch (const std::future_error&) {  // NOLINT(bugprone-empty-catch): `close` dropped the question
  }
  throw Refusal(http_status::unavailable, "the inspector is closing");
}

void Mailbox::answer(std::chrono::nanoseconds budget) {
  const auto deadline = std::chrono::steady_clock::now() + budget;
  do {
    std::unique_lock lock(mutex_);
    if (questions_.empty()) return;
    std::packaged_task<Reply()> question = std::move(questions_.front());
    questions_.pop_front();
    lock.unlock();
    question();
  } while (std::chrono::steady_clock::now() < deadline);
}

void Mailbox::wait(Time longest) {
  std::unique_lock lock(mutex_);
  arrival_.wait_for(lock, longest, [this] { return !questions_.empty(); });
}

void Mailbox::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  questions_.clear();
}

}  // namespace gentity::inspector
