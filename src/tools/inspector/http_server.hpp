// An HTTP server that bounds the size and the time of each request. A game server's metrics use it too.
#pragma once

#include <functional>
#include <memory>

#include "tools/inspector/http.hpp"
#include "tools/inspector/request_limiter.hpp"

namespace gentity::inspector {

namespace http_limits {
inline constexpr int streams = 8;
}  // namespace http_limits

struct HttpOptions {
  std::string name;                ///< Names the service in messages.
  std::string host = "127.0.0.1";  ///< A numeric address.
  int port = 0;                    ///< 0 picks a free port.
  /// A read-only server takes only GET, from anyone who reaches it, and has no stream. Any other serves this machine's
  /// programs and its own page, but no other site in a browser.
  bool is_read_only = false;
};

class HttpServer {
 public:
  /// Called on the server's own threads, several at a time.
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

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
