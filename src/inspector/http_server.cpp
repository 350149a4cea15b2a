#include "inspector/http_server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <system_error>

#include "app/json_writer.hpp"
#include "core/text.hpp"
#include "gentity/diagnostic.hpp"
#include "inspector/http_connection.hpp"

namespace gentity::inspector {
namespace {

/// Beyond those that streams hold. Browsers also open connections that they never use.
constexpr int spare_threads = 16;

/// Any port passes, since a tunnel may have its own.
bool names_loopback(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "[::1]" || equal_ignoring_case(host, "localhost");
}

/// A site that points its own name at 127.0.0.1 is given away by Host, and any other by Origin or Sec-Fetch-Site.
void require_own_site(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  if (!names_loopback(host)) throw Refusal(http_status::forbidden, "the host must be 127.0.0.1 or localhost");
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool follows_a_link = request.path == "/" && request.get_header_value("Sec-Fetch-Dest") == "document";
  const bool foreign_origin = request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host;
  if (foreign_origin || !(site.empty() || site == "same-origin" || site == "none" || follows_a_link)) {
    throw Refusal(http_status::forbidden, "other sites may not use the inspector");
  }
}

bool only_reads(const httplib::Request& request) { return request.method == "GET" || request.method == "HEAD"; }

/// Before it is read. No form can send JSON, so this also stops browsers that name no origin.
void require_plain_body(const httplib::Request& request) {
  if (only_reads(request)) return;
  if (request.method != "POST") throw Refusal(http_status::wrong_method, "the methods are GET and POST");
  if (!request.get_header_value("Content-Type").starts_with("application/json") ||
      request.has_header("Content-Encoding")) {
    throw Refusal(http_status::wrong_type, "the body must be application/json, and not compressed");
  }
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) {
    throw Refusal(http_status::length_required, "the body must have a Content-Length");
  }
  if (request.get_header_value<std::uint64_t>("Content-Length") > http_limits::body_bytes) {
    throw Refusal(http_status::too_large, fmt::format("the body may have {} bytes", http_limits::body_bytes));
  }
}

void send_reply(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.body = std::move(reply.body);
  response.set_header("Content-Type", std::string(reply.type));
  if (!reply.file_name.empty()) {
    response.set_header("Content-Disposition", fmt::format("attachment; filename=\"{}\"", reply.file_name));
  }
}

/// Returns whether `step` went through. If not, the response says why.
bool attempt(httplib::Response& response, const auto& step) {
  const auto refuse = [&](int status, std::string_view reason) {
    Reply reply{.status = status};
    JsonWriter(reply.body).begin_object().member("error", reason).end_object();
    send_reply(std::move(reply), response);
    return false;
  };
  try {
    step();
    return true;
  } catch (const Refusal& refusal) {
    return refuse(refusal.status, refusal.what());
  } catch (const InputError& error) {
    return refuse(http_status::bad_request, error.what());
  } catch (const std::exception& error) {
    return refuse(http_status::failed, error.what());
  }
}

}  // namespace

class HttpServer::Listener final : httplib::Server {
 public:
  Listener(HttpOptions options, HttpServer::Handler handler)
      : options_(std::move(options)), handler_(std::move(handler)) {
    new_task_queue = [] { return new httplib::ThreadPool(http_limits::streams + spare_threads); };
    set_tcp_nodelay(true);
    // The library would also set SO_REUSEPORT, and then two servers would share a port without a word.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    set_default_headers({
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
         "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"X-Frame-Options", "DENY"},
        {"Cache-Control", "no-store"},
    });
    set_pre_routing_handler([this](const auto& request, auto& response) { return route(request, response); });
    Post("/api/[a-z]{1,32}",
         [this](const auto& request, auto& response) { attempt(response, [&] { answer(request, response); }); });

    take_port();
    thread_ = std::thread([this] {
      listen_after_bind();
      has_ended_ = true;
    });
    // Until it runs, `stop` would do nothing.
    while (!is_running() && !has_ended_) std::this_thread::yield();
  }

  ~Listener() override {
    stopping_ = true;
    news_changed_.notify_all();
    stop();
    thread_.join();
  }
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
  void take_port() {
    const std::string& host = options_.host;
    const int wish = options_.port;
    const int port = wish == 0 ? bind_to_any_port(host) : (bind_to_port(host, wish) ? wish : -1);
    if (port < 0) {
      const std::string cause =
          errno == EADDRINUSE ? "it is in use; port 0 picks a free one" : std::generic_category().message(errno);
      throw InputError(fmt::format("cannot serve {} on {}: {}", options_.name, address(), cause));
    }
    options_.port = port;
    // The library's queue holds five, and a browser comes with six at once.
    ::listen(svr_sock_, SOMAXCONN);
  }

  /// One request to a connection: otherwise the unread body of a refused one would pass for the next request.
  bool process_and_close_socket(socket_t socket) override {
    HttpConnection connection(socket, stopping_);
    bool closed = false;
    return process_request(connection, true, closed, [&](httplib::Request& request) {
      // Brotli would take seconds over what loopback carries in a millisecond.
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();
      request.progress = [&](std::uint64_t, std::uint64_t) { return !connection.peer_has_left(); };
    });
  }

  HandlerResponse route(const httplib::Request& request, httplib::Response& response) {
    bool has_body = false;
    attempt(response, [&] {
      if (options_.is_read_only) {
        if (!only_reads(request)) throw Refusal(http_status::wrong_method, "the only method is GET");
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
      throw Refusal(http_status::unavailable, fmt::format("{} pages are open already", http_limits::streams));
    }
    auto send_news = [this, &request, sent = std::string()](std::size_t, httplib::DataSink& sink) mutable {
      std::unique_lock lock(mutex_);
      const bool is_new = news_changed_.wait_for(lock, 250ms, [&] { return news_ != sent || stopping_; });
      if (stopping_ || !request.progress(0, 0)) return false;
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
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> has_ended_ = false;
  std::atomic<int> streams_ = 0;
  std::mutex mutex_;
  std::condition_variable news_changed_;
  std::string news_;
  std::thread thread_;
};

HttpServer::HttpServer(HttpOptions options, Handler handler)
    : listener_(std::make_unique<Listener>(std::move(options), std::move(handler))) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const { return fmt::format("http://{}/", listener_->address()); }

bool HttpServer::is_watched() const { return listener_->is_watched(); }

void HttpServer::publish(std::string json) { listener_->publish(std::move(json)); }

}  // namespace gentity::inspector
