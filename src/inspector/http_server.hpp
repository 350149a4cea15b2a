// An HTTP server that bounds the size and the time of each request. A game server's metrics use it too.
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

struct HttpOptions {
  std::string name;                ///< Of what is served, for messages.
  std::string host = "127.0.0.1";  ///< A numeric address.
  int port = 0;                    ///< 0 is any free one.
  /// It then takes GET alone, from anyone who reaches it, and has no stream. Otherwise it serves this machine's
  /// programs and its own page, but no other site in a browser.
  bool is_read_only = false;
};

class HttpServer {
 public:
  /// Called on the server's own threads, several at a time.
  using Handler = std::function<Reply(const Request&)>;

  /// Throws `InputError` if the port cannot be had.
  HttpServer(HttpOptions options, Handler handler);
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
