// Serves on loopback, to this machine's programs and to the inspector's own page, but to no other site in a browser.
#pragma once

#include <functional>
#include <memory>

#include "inspector/http.hpp"

namespace gentity::inspector {

namespace http_limits {
inline constexpr std::size_t head_bytes = std::size_t{64} << 10;  ///< Other programs' cookies for localhost count too.
inline constexpr std::size_t body_bytes = std::size_t{64} << 10;
inline constexpr int streams = 8;
}  // namespace http_limits

class HttpServer {
 public:
  /// Called on the server's own threads, several at a time.
  using Handler = std::function<Reply(const Request&)>;

  /// Port 0 is any free one. Throws `InputError` if the port cannot be had.
  HttpServer(int port, Handler handler);
  /// Waits for the handlers that are running.
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  [[nodiscard]] std::string url() const;

  /// Whether anyone is reading /api/stream.
  [[nodiscard]] bool is_watched() const;

  /// Sends a line of JSON to each reader of /api/stream, and to those who come later. It never waits: a slow reader
  /// skips to the latest.
  void publish(std::string json);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace gentity::inspector
