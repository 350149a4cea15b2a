#include "tools/inspector/request_limiter.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>

#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "gentity/diagnostic.hpp"
#include "platform/process.hpp"

namespace gentity::inspector {

/// The local ports of the connections to the server whose clients are still there.
class ConnectedPorts {
 public:
  void add(int port) {
    const std::scoped_lock lock(mutex_);
    ports_.insert(port);
  }
  void remove(int port) {
    const std::scoped_lock lock(mutex_);
    ports_.erase(port);
  }
  [[nodiscard]] bool contains(int port) const {
    const std::scoped_lock lock(mutex_);
    return ports_.contains(port);
  }

 private:
  mutable std::mutex mutex_;
  std::set<int> ports_;
};

namespace {

using asio::ip::tcp;
using Clock = std::chrono::steady_clock;

/// How long to wait before closing: closing with bytes unread would reset the connection, and the client could lose the
/// reply.
constexpr Time linger = 1s;
/// Accepting fails at once, again and again, while the process is out of file handles.
constexpr Time accept_retry = 50ms;

constexpr std::string_view head_too_large =
    "HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Type: application/json\r\n\r\n"
    R"({"error":"the request's headers are too large"})";

/// One request and its reply. It lives as long as one of its reads or writes is pending.
class ProxyConnection : public std::enable_shared_from_this<ProxyConnection> {
 public:
  ProxyConnection(tcp::socket client, ConnectedPorts& ports)
      : client_(std::move(client)), server_(client_.get_executor()), timer_(client_.get_executor()), ports_(ports) {}

  /// The server is contacted only once the head is whole, so a slow or idle client holds none of its threads.
  void start(const tcp::endpoint& server) {
    std::ignore = client_.set_option(tcp::no_delay(true), ignored_);
    close_after(http_limits::timeout);
    asio::async_read_until(client_, asio::dynamic_buffer(head_, http_limits::head_bytes), "\r\n\r\n",
                           [self = shared_from_this(), server](std::error_code error, std::size_t /*size*/) {
                             if (error == asio::error::not_found) return self->refuse();
                             if (!error) self->connect(server);
                           });
  }

 private:
  /// A completion handler that takes the next step, or closes both sockets after an error.
  auto then(void (ProxyConnection::*step)()) {
    return [self = shared_from_this(), step](std::error_code error, auto... /*size*/) {
      error ? self->close() : (*self.*step)();
    };
  }

  void refuse() {
    asio::async_write(client_, asio::buffer(head_too_large), then(&ProxyConnection::finish));
    read_body();
  }

  void connect(const tcp::endpoint& server) {
    timer_.cancel();
    server_.async_connect(server, then(&ProxyConnection::send_head));
  }

  void send_head() {
    std::ignore = server_.set_option(tcp::no_delay(true), ignored_);
    port_ = server_.local_endpoint(ignored_).port();
    ports_.add(port_);
    body_allowance_ = http_limits::body_bytes;
    send_to_server(asio::buffer(head_));
    read_reply();
  }

  /// A failure is no error: the server may refuse a request, and close, without reading its body.
  void send_to_server(asio::const_buffer bytes) {
    asio::async_write(server_, bytes, [self = shared_from_this()](std::error_code, std::size_t) { self->read_body(); });
  }

  /// What comes late or in excess is dropped. A server that still waits for it then runs into its own timeout.
  void read_body() {
    client_.async_read_some(asio::buffer(body_), [self = shared_from_this()](std::error_code error, std::size_t size) {
      if (error) return self->forget_port();
      size = Clock::now() < self->request_deadline_ ? std::min(size, self->body_allowance_) : 0;
      self->body_allowance_ -= size;
      size == 0 ? self->read_body() : self->send_to_server(asio::buffer(self->body_, size));
    });
  }

  void read_reply() {
    timer_.cancel();
    server_.async_read_some(asio::buffer(reply_), [self = shared_from_this()](std::error_code error, std::size_t size) {
      if (error) return self->finish();
      self->close_after(http_limits::timeout);
      asio::async_write(self->client_, asio::buffer(self->reply_, size), self->then(&ProxyConnection::read_reply));
    });
  }

  void finish() {
    std::ignore = client_.shutdown(tcp::socket::shutdown_send, ignored_);
    close_after(linger);
  }

  void close_after(Time delay) {
    timer_.expires_after(delay);
    timer_.async_wait([weak = weak_from_this()](std::error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->close();
    });
  }

  void close() {
    forget_port();
    std::ignore = client_.close(ignored_);
    std::ignore = server_.close(ignored_);
  }

  void forget_port() { ports_.remove(std::exchange(port_, 0)); }

  tcp::socket client_;
  tcp::socket server_;
  asio::steady_timer timer_;
  ConnectedPorts& ports_;
  int port_ = 0;
  std::error_code ignored_;
  Clock::time_point request_deadline_ = Clock::now() + http_limits::timeout;
  std::size_t body_allowance_ = 0;
  std::string head_;
  std::array<char, 4096> body_{};
  std::array<char, 65536> reply_{};
};

}  // namespace

class RequestLimiter::Acceptor {
 public:
  Acceptor(const tcp::endpoint& own, int server_port)
      : socket_(context_, own, listeners_reuse_addresses()), server_(asio::ip::address_v4::loopback(), server_port) {
    port = socket_.local_endpoint().port();
    accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  ~Acceptor() {
    context_.stop();
    thread_.join();
  }
  Acceptor(const Acceptor&) = delete;
  Acceptor& operator=(const Acceptor&) = delete;

  ConnectedPorts connected;
  int port = 0;

 private:
  void accept() {
    socket_.async_accept([this](std::error_code error, tcp::socket client) {
      if (!error) std::make_shared<ProxyConnection>(std::move(client), connected)->start(server_);
      retry_.expires_after(error ? accept_retry : 0ms);
      retry_.async_wait([this](std::error_code /*cancelled*/) { accept(); });
    });
  }

  asio::io_context context_;
  tcp::acceptor socket_;
  asio::steady_timer retry_{context_};
  tcp::endpoint server_;
  std::thread thread_;
};

RequestLimiter::RequestLimiter(const std::string& host, int port, int server_port) {
  try {
    acceptor_ = std::make_unique<Acceptor>(tcp::endpoint(asio::ip::make_address(host), port), server_port);
  } catch (const std::system_error& error) {
    const bool is_taken = error.code() == asio::error::address_in_use;
    throw InputError(is_taken ? "it is in use; port 0 picks a free one" : error.code().message());
  }
}

RequestLimiter::~RequestLimiter() = default;

int RequestLimiter::port() const { return acceptor_->port; }

bool RequestLimiter::is_connected(int remote_port) const { return acceptor_->connected.contains(remote_port); }

}  // namespace gentity::inspector
