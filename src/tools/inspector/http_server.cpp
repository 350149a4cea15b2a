#include "tools/inspector/http_server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <charconv>
#include <optional>
#include <system_error>

#include "app/json_writer.hpp"
#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::inspector {
namespace {

using HandlerResponse = httplib::Server::HandlerResponse;

/// The threads besides those that streams hold. Browsers also open connections that they never use.
constexpr int spare_threads = 16;

/// The port is not checked, because a tunnel may use another.
bool names_loopback(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "[::1]" || equal_ignoring_case(host, "localhost");
}

/// Refuses requests from other web sites: Host reveals DNS rebinding, and Origin or Sec-Fetch-Site reveals the rest.
void require_own_site(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  if (!names_loopback(host)) throw HttpError(http_status::forbidden, "the host must be 127.0.0.1 or localhost");
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool follows_a_link = request.path == "/" && request.get_header_value("Sec-Fetch-Dest") == "document";
  const bool foreign_origin = request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host;
  if (foreign_origin || !(site.empty() || site == "same-origin" || site == "none" || follows_a_link)) {
    throw HttpError(http_status::forbidden, "other sites may not use the inspector");
  }
}

bool only_reads(const httplib::Request& request) { return request.method == "GET" || request.method == "HEAD"; }

/// Checks the body's type and length before it is read. No HTML form can send JSON, so this also stops browsers that
/// send no Origin.
void require_plain_body(const httplib::Request& request) {
  if (only_reads(request)) return;
  if (request.method != "POST") throw HttpError(http_status::wrong_method, "the methods are GET and POST");
  if (!request.get_header_value("Content-Type").starts_with("application/json") ||
      request.has_header("Content-Encoding")) {
    throw HttpError(http_status::wrong_type, "the body must be application/json, and not compressed");
  }
  const std::string length_text = request.get_header_value("Content-Length");
  const char* const length_end = length_text.data() + length_text.size();
  std::uint64_t length = 0;
  const auto [end, error] = std::from_chars(length_text.data(), length_end, length);
  if (length_text.empty() || end != length_end || request.has_header("Transfer-Encoding")) {
    throw HttpError(http_status::length_required, "the body must have a Content-Length");
  }
  if (error != std::errc() || length > http_limits::body_bytes) {
    throw HttpError(http_status::too_large, fmt::format("the body may have {} bytes", http_limits::body_bytes));
  }
}

/// Turns off compression and ranges: Brotli takes seconds for what loopback carries in a millisecond, and a reply may
/// change between two ranges. The library has no switch for either, and reads both from the request after the handler
/// has run.
void ask_for_plain_reply(const httplib::Request& request) {
  auto& own = const_cast<httplib::Request&>(request);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  own.headers.erase("Accept-Encoding");
  own.ranges.clear();
}

void send_reply(HttpResponse reply, httplib::Response& response) {
  response.status = reply.status;
  response.body = std::move(reply.body);
  response.set_header("Content-Type", std::string(reply.type));
  if (!reply.file_name.empty()) {
    response.set_header("Content-Disposition", fmt::format("attachment; filename=\"{}\"", reply.file_name));
  }
}

/// Runs `step`. If it throws, puts the error in the response and returns false.
bool attempt(httplib::Response& response, const auto& step) {
  const auto refuse = [&](int status, std::string_view reason) {
    HttpResponse reply{.status = status};
    JsonWriter(reply.body).begin_object().member("error", reason).end_object();
    send_reply(std::move(reply), response);
    return false;
  };
  try {
    step();
    return true;
  } catch (const HttpError& refusal) {
    return refuse(refusal.status, refusal.what());
  } catch (const InputError& error) {
    return refuse(http_status::bad_request, error.what());
  } catch (const std::exception& error) {
    return refuse(http_status::failed, error.what());
  }
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(HttpOptions options, HttpServer::Handler handler)
      : options_(std::move(options)), handler_(std::move(handler)) {
    server_.new_task_queue = [] { return new httplib::ThreadPool(http_limits::streams + spare_threads); };
    server_.set_tcp_nodelay(true);
    // One request to a connection: otherwise the unread body of a refused one would pass for the next request.
    server_.set_keep_alive_max_count(1);
    server_.set_read_timeout(http_limits::timeout);
    server_.set_write_timeout(http_limits::timeout);
    server_.set_default_headers({
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
         "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"X-Frame-Options", "DENY"},
        {"Cache-Control", "no-store"},
    });
    server_.set_pre_routing_handler([this](const auto& request, auto& response) { return route(request, response); });
    server_.Post("/api/[a-z]{1,32}", [this](const httplib::Request& request, httplib::Response& response) {
      attempt(response, [&] { answer(request, response); });
    });

    const int server_port = bind_server();
    thread_ = std::thread([this] {
      server_.listen_after_bind();
      has_ended_ = true;
    });
    // `stop` does nothing to a server that is not running yet.
    while (!server_.is_running() && !has_ended_) std::this_thread::yield();
    try {
      const std::scoped_lock lock(mutex_);
      options_.port = limiter_.emplace(options_.host, options_.port, server_port).port();
    } catch (const InputError& error) {
      stop();
      refuse_to_serve(error.what());
    }
  }

  ~Listener() { stop(); }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  /// "127.0.0.1:27970" or "[::1]:27970".
  [[nodiscard]] std::string address() const {
    const bool is_v6 = options_.host.find(':') != std::string::npos;
    return fmt::format("{}:{}", is_v6 ? '[' + options_.host + ']' : options_.host, options_.port);
  }

  [[nodiscard]] bool is_watched() const { return streams_ > 0; }

  void publish(std::string json) {
    const std::scoped_lock lock(mutex_);
    if (json == news_) return;
    news_ = std::move(json);
    news_changed_.notify_all();
  }

 private:
  [[noreturn]] void refuse_to_serve(std::string_view cause) const {
    throw InputError(fmt::format("cannot serve {} on {}: {}", options_.name, address(), cause));
  }

  /// Returns the port that the limiter forwards to.
  int bind_server() {
    // This also replaces the library's SO_REUSEPORT, with which another program could share the port.
    const auto listening = std::make_shared<socket_t>();
    server_.set_socket_options([listening](socket_t socket) { *listening = socket; });
    const int port = server_.bind_to_any_port("127.0.0.1");
    if (port < 0) refuse_to_serve(std::generic_category().message(errno));
    // The library's listen backlog is five, and a browser opens six connections at once.
    ::listen(*listening, SOMAXCONN);
    return port;
  }

  void stop() {
    {
      const std::scoped_lock lock(mutex_);
      limiter_.reset();
    }
    news_changed_.notify_all();
    server_.stop();
    thread_.join();
  }

  HandlerResponse route(const httplib::Request& request, httplib::Response& response) {
    ask_for_plain_reply(request);
    bool has_body = false;
    attempt(response, [&] {
      if (options_.is_read_only) {
        if (!only_reads(request)) throw HttpError(http_status::wrong_method, "the only method is GET");
        return answer(request, response);
      }
      require_own_site(request);
      require_plain_body(request);
      has_body = request.method == "POST";
      if (has_body) return;
      if (request.path == "/api/stream") return stream(request, response);
      answer(request, response);
    });
    return has_body ? HandlerResponse::Unhandled : HandlerResponse::Handled;
  }

  void answer(const httplib::Request& request, httplib::Response& response) const {
    send_reply(handler_({request.method == "POST" ? "POST" : "GET",
                         request.path,
                         {request.params.begin(), request.params.end()},
                         request.body}),
               response);
  }

  void stream(const httplib::Request& request, httplib::Response& response) {
    if (++streams_ > http_limits::streams) {
      --streams_;
      throw HttpError(http_status::unavailable, fmt::format("{} pages are open already", http_limits::streams));
    }
    auto send_news = [this, port = request.remote_port, sent = std::string()](std::size_t,
                                                                              httplib::DataSink& sink) mutable {
      std::unique_lock lock(mutex_);
      const bool is_new = news_changed_.wait_for(lock, 250ms, [&] { return news_ != sent || !limiter_; });
      if (!limiter_ || !limiter_->is_connected(port)) return false;
      if (!is_new) return true;
      sent = news_;
      lock.unlock();
      const std::string message = fmt::format("data: {}\n\n", sent);
      return sink.write(message.data(), message.size());
    };
    response.set_chunked_content_provider("text/event-stream", send_news, [this](bool) { --streams_; });
  }

  HttpOptions options_;  ///< With the port that was bound.
  HttpServer::Handler handler_;
  httplib::Server server_;
  std::atomic<bool> has_ended_ = false;
  std::atomic<int> streams_ = 0;
  std::mutex mutex_;
  std::condition_variable news_changed_;
  std::string news_;
  std::optional<RequestLimiter> limiter_;  ///< Empty once the server is stopping.
  std::thread thread_;
};

HttpServer::HttpServer(HttpOptions options, Handler handler)
    : listener_(std::make_unique<Listener>(std::move(options), std::move(handler))) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const { return fmt::format("http://{}/", listener_->address()); }

bool HttpServer::is_watched() const { return listener_->is_watched(); }

void HttpServer::publish(std::string json) { listener_->publish(std::move(json)); }

}  // namespace gentity::inspector
