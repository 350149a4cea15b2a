#include "server/host.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <system_error>
#include <utility>

#include "engine/core/text.hpp"
#include "net/q3/udp.hpp"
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

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // under `nohup` it stays ignored
  return signals;
}

std::string local_timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %T", &local)};
}

class EventLoop {
 public:
  EventLoop(ServerOptions options, const HostOptions& where, const StopSignals& signals)
      : signals_(signals),
        monitor_(where.monitor),
        server_(std::move(options),
                {.send = [this](const net::q3::Address& to, std::string_view bytes) { socket_.send(to, bytes); },
                 .note = [this](std::string_view text) { out_.write(text, now()); },
                 .warn = [this](std::string_view text) { err_.write(text, now()); }}),
        socket_(net::q3::Address::parse(where.bind, where.port.value_or(server_.configured_port()))) {
    server_.start(now());
    report_metrics();
    if (server_.log_file().empty()) {
      err_.write("No games.log is kept: its lines go only to standard output. --home DIR or g_log keeps one.\n", now());
    }
    const net::q3::Address address = socket_.local_address();
    err_.write(
        fmt::format(
            "Serving {} on {}{}\n", printable(server_.level().map().name()), to_string(address),
            address.is_loopback() ? " (loopback only; --bind 0.0.0.0 or --bind :: lets other machines join)" : ""),
        now());
  }

  void run() {
    for (int received = 0; !server_.stopped();) {
      wait(received);
      const Clock::time_point woke = Clock::now();
      received = receive_batch();
      const bool is_due = now() >= server_.next_frame();
      server_.advance(now());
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
    if (is_batching) longest = std::min(longest, batch_interval);
    std::array<pollfd, 5> watched{{{.fd = signals_.descriptor(), .events = POLLIN},
                                   {.fd = console_, .events = POLLIN},
                                   {.fd = is_batching ? -1 : socket_.descriptor(), .events = POLLIN},
                                   {.fd = out_.descriptor_to_poll(), .events = POLLOUT},
                                   {.fd = err_.descriptor_to_poll(), .events = POLLOUT}}};
    if (poll(watched.data(), watched.size(), static_cast<int>(longest.count())) <= 0) return;
    const auto& [signals, console, socket, out, err] = watched;
    if (out.revents != 0) out_.flush(now());
    if (err.revents != 0) err_.flush(now());
    if (console.revents != 0) read_console();
    if (signals.revents != 0) {
      signals_.clear();
      server_.stop(now());
    }
  }

  int receive_batch() {
    const Time time = now();
    int count = 0;
    for (; count < most_per_batch; ++count) {
      const std::optional<net::q3::Datagram> datagram = socket_.receive();
      if (!datagram) break;
      server_.receive(datagram->from, datagram->bytes, time);
    }
    return count;
  }

  /// When standard input ends, or belongs to another job, the server goes on without a console.
  void read_console() {
    std::array<char, 4096> buffer{};
    const ssize_t count = read(console_, buffer.data(), buffer.size());
    if (count > 0) {
      typed_.append(buffer.data(), count);
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
      console_ = -1;
      typed_ += '\n';
    }
    for (std::size_t end = typed_.find('\n'); end != std::string::npos; end = typed_.find('\n')) {
      out_.write(end < longest_line ? server_.command(typed_.substr(0, end), now()) : "error: the line is too long\n",
                 now());
      typed_.erase(0, end + 1);
    }
    typed_.resize(std::min(typed_.size(), longest_line));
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

  const StopSignals& signals_;
  std::function<void(const Metrics&)> monitor_;
  const Clock::time_point began_ = Clock::now();
  OutputQueue out_{STDOUT_FILENO};
  OutputQueue err_{STDERR_FILENO};
  bool has_warned_of_drops_ = false;
  int console_ = STDIN_FILENO;
  std::string typed_;
  Server server_;
  net::q3::UdpSocket socket_;
  Clock::duration busy_{};
};

}  // namespace

StopSignals::StopSignals() {
  // If a standard stream is closed, the next file or socket would take its number, and be mistaken for it.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  // A job in the background is otherwise stopped when it reads the terminal.
  std::ignore = std::signal(SIGTTIN, SIG_IGN);
  const sigset_t signals = stop_signals();
  descriptor_ = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "cannot wait for signals");
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

StopSignals::~StopSignals() {
  clear();
  close(descriptor_);
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

void StopSignals::clear() const {
  signalfd_siginfo ignored{};
  while (read(descriptor_, &ignored, sizeof ignored) > 0) {
  }
}

void host(ServerOptions server, const HostOptions& options, const StopSignals& signals) {
  server.timestamp = local_timestamp;
  EventLoop(std::move(server), options, signals).run();
}

}  // namespace gentity::server
