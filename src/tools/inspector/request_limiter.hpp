// The listening socket of an HTTP server. cpp-httplib reads a request of any size for any length of time, and has no
// public way to bound either, so it listens on loopback behind this.
#pragma once

#include <memory>
#include <string>

#include "gentity/time.hpp"

namespace gentity::inspector {

namespace http_limits {
inline constexpr std::size_t head_bytes = std::size_t{64} << 10;  ///< Other programs' cookies for localhost count too.
inline constexpr std::size_t body_bytes = std::size_t{64} << 10;
inline constexpr Time timeout = 5s;  ///< For a whole request, and for each piece of a reply.
}  // namespace http_limits

/// Forwards each request that keeps within `http_limits`, and its reply, on a thread of its own.
class RequestLimiter {
 public:
  /// Listens on a numeric address, and forwards to a port of 127.0.0.1. Throws `InputError` with the bare cause.
  RequestLimiter(const std::string& host, int port, int server_port);
  /// Closes every connection.
  ~RequestLimiter();
  RequestLimiter(const RequestLimiter&) = delete;
  RequestLimiter& operator=(const RequestLimiter&) = delete;

  [[nodiscard]] int port() const;
  /// Whether the client whose request reached the server from this port is still connected. Safe on any thread.
  [[nodiscard]] bool is_connected(int remote_port) const;

 private:
  class Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace gentity::inspector
