#include "server/event_loop.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "platform/process.hpp"
#include "platform/standard_streams.hpp"

namespace gentity::server {
namespace {

/// Reads standard input on a thread, since asio can wait neither for a Windows console nor for a file, and would make
/// a terminal non-blocking for the shell too. The thread may outlive the loop, blocked in its read.
class ConsoleReader : public std::enable_shared_from_this<ConsoleReader> {
 public:
  ConsoleReader(asio::io_context& context, std::function<void(std::string_view)> on_typed)
      : context_(&context), on_typed_(std::move(on_typed)) {}

  void read_until_closed() {
    for (bool has_ended = false; !has_ended;) {
      std::string text = read_standard_input();
      has_ended = text.empty();
      std::unique_lock lock(mutex_);
      if (context_ == nullptr) return;
      is_posted_ = true;
      asio::post(*context_, [self = shared_from_this(), typed = std::move(text)] { self->deliver(typed); });
      // One piece at a time, so that a flood of input waits in its pipe.
      changed_.wait(lock, [&] { return !is_posted_ || context_ == nullptr; });
      if (context_ == nullptr) return;
    }
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    context_ = nullptr;
    changed_.notify_one();
  }

 private:
  void deliver(std::string_view typed) {
    on_typed_(typed);
    const std::scoped_lock lock(mutex_);
    is_posted_ = false;
    changed_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  asio::io_context* context_;  ///< Null once the loop has ended.
  bool is_posted_ = false;
  std::function<void(std::string_view)> on_typed_;
};

}  // namespace

struct EventLoop::Native {
  asio::io_context context;
  asio::executor_work_guard<asio::io_context::executor_type> keeps_running{context.get_executor()};
  asio::signal_set signals{context};
  std::shared_ptr<ConsoleReader> console;
};

EventLoop::EventLoop(std::function<void()> on_stop) : native_(std::make_unique<Native>()) {
  for (const int number : stop_signals()) native_->signals.add(number);
  native_->signals.async_wait([stop = std::move(on_stop)](std::error_code cancelled, int /*number*/) {
    if (!cancelled) stop();
  });
}

EventLoop::~EventLoop() {
  if (native_->console) native_->console->close();
}

void EventLoop::read_console(std::function<void(std::string_view)> on_typed) {
  native_->console = std::make_shared<ConsoleReader>(native_->context, std::move(on_typed));
  std::thread(&ConsoleReader::read_until_closed, native_->console).detach();
}

void EventLoop::poll() {
  // A bound, because a flood at the console could otherwise hold up frames.
  constexpr int most_handlers = 4;
  for (int done = 0; done < most_handlers && native_->context.poll_one() != 0;) ++done;
}

asio::io_context& EventLoop::context() { return native_->context; }

}  // namespace gentity::server
