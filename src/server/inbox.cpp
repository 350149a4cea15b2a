#include "server/inbox.hpp"

#include "net/q3/connectionless.hpp"

namespace gentity::server {

void Inbox::take(const net::q3::Address& from, std::string_view datagram, Time now) {
  held_.push_back({from, datagram.size(), now});
  bytes_ += datagram;
  if (net::q3::is_connectionless(datagram) || bytes_.size() + held_.size() * sizeof(Held) > most_bytes) deliver();
}

void Inbox::deliver() {
  std::string_view left = bytes_;
  for (const auto& [from, size, arrival] : held_) {
    receiver_(from, left.substr(0, size), arrival);
    left.remove_prefix(size);
  }
  held_.clear();
  bytes_.clear();
}

}  // namespace gentity::server
