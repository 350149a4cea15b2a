// Holds clients' datagrams until the frame is due. Nothing in them can show sooner, and moves that are played together
// find the level in the cache. The server gets each with the time of its arrival, and all in order.
#pragma once

#include <functional>

#include "gentity/time.hpp"
#include "net/q3/address.hpp"

namespace gentity::server {

class Inbox {
 public:
  using Receiver = std::function<void(const net::q3::Address& from, std::string_view datagram, Time arrival)>;

  /// Past this, what is held is delivered early.
  static constexpr std::size_t most_bytes = std::size_t{1} << 18;

  explicit Inbox(Receiver receiver) : receiver_(std::move(receiver)) {}

  /// A query, which is answered between frames too, is delivered at once.
  void take(const net::q3::Address& from, std::string_view datagram, Time now);
  /// Call it before the server is next given a later time.
  void deliver();

 private:
  struct Held {
    net::q3::Address from;
    std::size_t size = 0;
    Time arrival{};
  };

  Receiver receiver_;
  std::vector<Held> held_;
  std::string bytes_;
};

}  // namespace gentity::server
