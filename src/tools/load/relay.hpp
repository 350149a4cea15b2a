// A UDP relay on loopback that passes a client's datagrams to a server and back over a bad line.
#pragma once

#include "net/q3/udp.hpp"
#include "tools/load/lossy_link.hpp"

namespace gentity::load {

/// For one client. The server sees the relay's outer socket as that client.
class LossyRelay {
 public:
  LossyRelay(const net::q3::Address& outer, const net::q3::Address& server, const Impairment& impairment,
             std::uint32_t seed)
      : inner_(net::q3::Address::parse("127.0.0.1", 0)),
        outer_(outer),
        server_(server),
        to_server_(impairment, 2 * seed),
        to_client_(impairment, 2 * seed + 1) {}

  /// Where the client sends.
  [[nodiscard]] net::q3::Address address() const { return inner_.local_address(); }

  /// Takes what has come, and passes on what is due.
  void pump(Time now) {
    while (const std::optional<net::q3::Datagram> datagram = inner_.receive()) {
      client_ = datagram->from;
      to_server_.put(datagram->bytes, now);
    }
    while (const std::optional<net::q3::Datagram> datagram = outer_.receive()) {
      if (datagram->from == server_) to_client_.put(datagram->bytes, now);
    }
    to_server_.deliver(now, [&](std::string_view bytes) { outer_.send(server_, bytes); });
    to_client_.deliver(now, [&](std::string_view bytes) { inner_.send(client_, bytes); });
  }

 private:
  net::q3::UdpSocket inner_;
  net::q3::UdpSocket outer_;
  net::q3::Address server_;
  net::q3::Address client_;
  LossyLink to_server_;
  LossyLink to_client_;
};

}  // namespace gentity::load
