// A UDP socket that never blocks.
#pragma once

#include <memory>
#include <optional>

#include "gentity/time.hpp"
#include "net/q3/address.hpp"

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming): asio's own
}

namespace gentity::net::q3 {

struct Datagram {
  Address from;
  std::string_view bytes;  ///< Valid until the socket's next `receive`.
};

class UdpSocket {
 public:
  /// Port 0 takes a free one, and "::" takes IPv4 too. Throws `InputError`, as for a port that is in use.
  explicit UdpSocket(const Address& local);
  /// While this one waits, the context's other handlers run.
  UdpSocket(const Address& local, asio::io_context& context);
  UdpSocket(UdpSocket&& other) noexcept;
  ~UdpSocket();

  [[nodiscard]] Address local_address() const;

  /// What cannot be sent is lost, as it might be on the way.
  void send(const Address& to, std::string_view bytes);
  /// Nothing if none is waiting.
  std::optional<Datagram> receive();
  /// Until a datagram is waiting, another handler of the context has run, or the time has passed.
  void wait(Time longest) const;

 private:
  void open(const Address& local);

  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace gentity::net::q3
