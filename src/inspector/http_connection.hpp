// The socket of one HTTP request. For http_server.cpp alone.
#pragma once

#include <httplib.h>
#include <poll.h>

#include "gentity/time.hpp"
#include "inspector/http_server.hpp"

namespace gentity::inspector {

/// One request and its reply. The library alone would read a head of any size, for any length of time.
class HttpConnection final : public httplib::Stream {
 public:
  /// It closes the socket. Once `stopping` is set, it waits for the peer no longer.
  HttpConnection(socket_t socket, const std::atomic<bool>& stopping) : socket_(socket), stopping_(stopping) {}
  /// Closing with bytes unread would reset the connection, and the peer could lose the reply.
  ~HttpConnection() override {
    shutdown(socket_, SHUT_WR);
    deadline_ = Clock::now() + 1s;
    while (receive()) continue;
    close(socket_);
  }
  HttpConnection(const HttpConnection&) = delete;
  HttpConnection& operator=(const HttpConnection&) = delete;

  [[nodiscard]] bool is_readable() const override { return !unread_.empty() || wait_for(POLLIN, deadline_); }
  [[nodiscard]] bool is_writable() const override { return wait_for(POLLOUT, Clock::now() + patience); }

  ssize_t read(char* into, std::size_t size) override {
    if (allowance_ == 0 || (unread_.empty() && !receive())) return -1;
    const std::size_t count = unread_.copy(into, std::min(size, allowance_));
    unread_.remove_prefix(count);
    allowance_ -= count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    return is_writable() ? send(socket_, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT) : -1;
  }

  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return socket_; }

  /// For a stream, whose reader has nothing more to say.
  [[nodiscard]] bool peer_has_left() const {
    pollfd watch{.fd = socket_, .events = POLLRDHUP};
    return poll(&watch, 1, 0) > 0;
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr Time patience = 5s;  ///< For a whole request, and for each piece of a reply.
  static constexpr Time stop_check = 50ms;

  [[nodiscard]] bool wait_for(short event, Clock::time_point deadline) const {
    for (pollfd watch{.fd = socket_, .events = event}; Clock::now() < deadline;) {
      if (poll(&watch, 1, stopping_ ? 0 : static_cast<int>(stop_check.count())) > 0) return true;
      if (stopping_) break;
    }
    return false;
  }

  bool receive() {
    const ssize_t count = wait_for(POLLIN, deadline_) ? recv(socket_, buffer_.data(), buffer_.size(), 0) : 0;
    unread_ = {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
    return count > 0;
  }

  socket_t socket_;
  const std::atomic<bool>& stopping_;
  Clock::time_point deadline_ = Clock::now() + patience;
  std::size_t allowance_ = http_limits::head_bytes + http_limits::body_bytes;
  std::array<char, 4096> buffer_{};
  std::string_view unread_;
};

}  // namespace gentity::inspector
