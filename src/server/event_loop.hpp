// Waits for what a server reacts to besides datagrams: signals, and what is typed at its console.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming): asio's own
}

namespace gentity::server {

/// The handlers run in `poll`, or while a socket that was made with `context` waits.
class EventLoop {
 public:
  /// From now on SIGTERM, SIGINT and SIGHUP, or Ctrl-C and the closing of a Windows console, wait for `on_stop`.
  explicit EventLoop(std::function<void()> on_stop);
  ~EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;

  /// Passes on standard input as it comes, and at its end an empty text.
  void read_console(std::function<void(std::string_view)> on_typed);
  /// Does not wait.
  void poll();

  [[nodiscard]] asio::io_context& context();

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace gentity::server
