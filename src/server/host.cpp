#include "server/host.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <ctime>
#include <thread>
#include <utility>

#include "engine/core/text.hpp"
#include "net/q3/udp.hpp"
#include "platform/named_pipe.hpp"
#include "platform/standard_streams.hpp"
#include "server/event_loop.hpp"
#include "server/inbox.hpp"
#include "server/output_queue.hpp"
#include "server/server.hpp"

namespace gentity::server {
namespace {

using Clock = std::chrono::steady_clock;

/// While datagrams keep coming, they are read in batches this far apart, which saves a wake-up for each. A move cannot
/// show before the next frame anyway, and the last batch comes just before that.
constexpr Time batch_interval = 8ms;
/// So that a flood cannot hold up frames.
constexpr int most_per_batch = 2048;
constexpr std::size_t longest_line = std::size_t{1} << 16;

std::string local_timestamp() { return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::localtime(std::time(nullptr))); }

class ServerHost {
 public:
  ServerHost(const ServerOptions& options, const HostOptions& where)
      : loop_([this] { stop(); }),
        monitor_(where.monitor),
        server_(options,
                {.send = [this](const net::q3::Address& to, std::string_view bytes) { socket_.queue(to, bytes); },
                 .note = [this](std::string_view text) { out_.write(text, now()); },
                 .warn = [this](std::string_view text) { err_.write(text, now()); }}),
        socket_({server_.address().host, where.port.value_or(server_.address().port)}, loop_.context()) {
    server_.start(now());
    report_metrics();
    open_pipe();
    if (server_.log_file().empty()) {
      err_.write("No games.log is kept: its lines go only to standard output. --home DIR or g_log keeps one.\n", now());
    }
    const net::q3::Address address = socket_.local_address();
    err_.write(
        fmt::format("Serving {} on {}{}\n", printable(server_.level().map().name()), to_string(address),
                    address.is_loopback()
                        ? " (loopback only; --bind 0.0.0.0, --bind :: or +set net_ip 0.0.0.0 lets other machines join)"
                        : ""),
        now());
  }

  void run() {
    // When standard input ends, or belongs to another job, the server goes on without it.
    loop_.read_console([this](std::string_view text) { run_lines(typed_, text.empty() ? "\n" : text); });
    for (int received = 0; !server_.stopped();) {
      wait(received);
      const Clock::time_point woke = Clock::now();
      received = receive_batch();
      const bool is_due = now() >= server_.next_frame();
      if (is_due) {
        loop_.poll();
        inbox_.deliver();
        if (pipe_) run_lines(piped_, pipe_->read());
        server_.advance(now());
      }
      socket_.flush();
      busy_ += Clock::now() - woke;
      if (is_due) report_metrics();
      warn_of_dropped_output();
    }
    out_.drain();
    warn_of_dropped_output();
    if (out_.lines_dropped() != 0) {
      err_.write(fmt::format("warning: lines of standard output dropped in all: {}\n", out_.lines_dropped()), now());
    }
  }

 private:
  [[nodiscard]] Time now() const { return std::chrono::floor<Time>(Clock::now() - began_); }

  void wait(int just_received) {
    Time longest = std::max(server_.next_frame() - now(), 0ms);
    const bool is_batching = just_received > 0 && just_received < most_per_batch;
    // A slow reader of the output gets more at the same interval.
    if (is_batching || out_.is_being_read(now()) || err_.is_being_read(now())) {
      longest = std::min(longest, batch_interval);
    }
    if (is_batching) {
      std::this_thread::sleep_for(longest);
    } else {
      socket_.wait(longest);
      loop_.poll();
    }
    out_.flush(now());
    err_.flush(now());
  }

  int receive_batch() {
    const Time time = now();
    int count = 0;
    for (bool has_more = true; has_more && count < most_per_batch;) {
      const std::span<const net::q3::Datagram> datagrams = socket_.receive_some();
      for (const auto& [from, bytes] : datagrams) inbox_.take(from, bytes, time);
      count += static_cast<int>(datagrams.size());
      has_more = datagrams.size() == net::q3::UdpSocket::most_at_once;
    }
    return count;
  }

  void stop() {
    inbox_.deliver();
    server_.stop(now());
  }

  void open_pipe() try {
    const std::filesystem::path file = server_.pipe_file();
    if (file.empty()) return;
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    pipe_.emplace(file);
  } catch (const InputError& error) {
    err_.write(fmt::format("warning: com_pipefile is ignored: {}\n", printable(error.what())), now());
  }

  /// `pending` keeps a line that has not ended yet.
  void run_lines(std::string& pending, std::string_view text) {
    inbox_.deliver();
    pending += text;
    for (std::size_t end = pending.find('\n'); end != std::string::npos; end = pending.find('\n')) {
      if (end < longest_line) {
        server_.type(pending.substr(0, end), now());
      } else {
        out_.write("error: the line is too long\n", now());
      }
      pending.erase(0, end + 1);
    }
    pending.resize(std::min(pending.size(), longest_line));
  }

  void warn_of_dropped_output() {
    if (out_.lines_dropped() == 0 || std::exchange(has_warned_of_drops_, true)) return;
    err_.write("warning: nothing reads standard output, so its lines are being dropped\n", now());
  }

  void report_metrics() const {
    if (!monitor_) return;
    Metrics metrics = server_.metrics();
    metrics.output_lines_dropped = out_.lines_dropped() + err_.lines_dropped();
    metrics.busy = busy_;
    monitor_(metrics);
  }

  EventLoop loop_;
  std::function<void(const Metrics&)> monitor_;
  const Clock::time_point began_ = Clock::now();
  OutputQueue out_{standard_output};
  OutputQueue err_{standard_error};
  bool has_warned_of_drops_ = false;
  std::string typed_;
  std::string piped_;
  std::optional<NamedPipe> pipe_;
  Server server_;
  net::q3::UdpSocket socket_;
  Inbox inbox_{[this](const net::q3::Address& from, std::string_view datagram, Time arrival) {
    server_.receive(from, datagram, arrival);
  }};
  Clock::duration busy_{};
};

}  // namespace

void host(ServerOptions server, const HostOptions& options) {
  server.timestamp = local_timestamp;
  ServerHost(server, options).run();
}

}  // namespace gentity::server
