// A UDP socket that never blocks.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "gentity/time.hpp"
#include "net/q3/address.hpp"

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming): asio's own
}

namespace gentity::net::q3 {

struct Datagram {
  Address from;
  std::string_view bytes;  ///< Valid until the socket's next `receive` or `receive_some`.
};

class UdpSocket {
 public:
  static constexpr std::size_t most_at_once = 32;

  /// Port 0 takes a free one, and "::" takes IPv4 too. Throws `InputError`, as for a port that is in use.
  explicit UdpSocket(const Address& local);
  /// While this one waits, the context's other handlers run.
  UdpSocket(const Address& local, asio::io_context& context);
  UdpSocket(UdpSocket&& other) noexcept;
  ~UdpSocket();

  [[nodiscard]] Address local_address() const;

  /// What cannot be sent is lost, as it might be on the way.
  void send(const Address& to, std::string_view bytes);
  /// As `send`, but it may wait for `flush`, so that many leave in one call of the system.
  void queue(const Address& to, std::string_view bytes);
  void flush();
  /// Nothing if none is waiting.
  std::optional<Datagram> receive();
  /// Up to `most_at_once`. Fewer mean that no more are waiting.
  std::span<const Datagram> receive_some();
  /// Until a datagram is waiting, another handler of the context has run, or the time has passed.
  void wait(Time longest) const;

 private:
  void open(const Address& local);
  std::span<const Datagram> receive_up_to(std::size_t most);

  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace gentity::net::q3
