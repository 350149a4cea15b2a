// Sockets and addresses, on loopback.
#include "net/q3/udp.hpp"

#include <gmock/gmock.h>

#include "gentity/diagnostic.hpp"

namespace gentity::net::q3 {
namespace {

TEST(Udp, CarriesDatagramsAndRefusesABusyPort) {
  UdpSocket first(Address::parse("127.0.0.1", 0));
  UdpSocket second(Address::parse("localhost", 0));
  EXPECT_FALSE(second.receive());
  first.send(second.local_address(), "hello");
  second.wait(5s);
  const Datagram datagram = second.receive().value();
  EXPECT_EQ(datagram.bytes, "hello");
  EXPECT_EQ(datagram.from, first.local_address());
  EXPECT_THROW(UdpSocket{first.local_address()}, InputError);
}

TEST(Udp, ABatchKeepsItsOrderPastADatagramThatCannotBeSent) {
  UdpSocket first(Address::parse("127.0.0.1", 0));
  UdpSocket second(Address::parse("127.0.0.1", 0));
  std::vector<std::string> sent;
  for (int i = 0; i < 100; ++i) {
    if (i == 10) first.queue(second.local_address(), std::string(70'000, 'x'));
    first.queue(second.local_address(), sent.emplace_back(std::to_string(i)));
  }
  first.flush();
  std::vector<std::string> received;
  for (int tries = 0; tries < 10 && received.size() < sent.size(); ++tries) {
    second.wait(100ms);
    for (const Datagram& datagram : second.receive_some()) {
      EXPECT_EQ(datagram.from, first.local_address());
      received.emplace_back(datagram.bytes);
    }
  }
  EXPECT_EQ(received, sent);
}

TEST(Udp, AddressesAreNumeric) {
  EXPECT_EQ(to_string(Address::parse("::1", 5)), "[::1]:5");
  EXPECT_EQ(to_string(Address::parse("::ffff:127.0.0.9", 5)), "127.0.0.9:5");
  EXPECT_FALSE(Address::parse("0.0.0.0", 5).is_loopback());
  EXPECT_THROW(Address::parse("example.invalid", 5), InputError);
}

}  // namespace
}  // namespace gentity::net::q3
