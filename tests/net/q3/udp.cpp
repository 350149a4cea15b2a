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

TEST(Udp, AddressesAreNumeric) {
  EXPECT_EQ(to_string(Address::parse("::1", 5)), "[::1]:5");
  EXPECT_EQ(to_string(Address::parse("::ffff:127.0.0.9", 5)), "127.0.0.9:5");
  EXPECT_FALSE(Address::parse("0.0.0.0", 5).is_loopback());
  EXPECT_THROW(Address::parse("example.invalid", 5), InputError);
}

}  // namespace
}  // namespace gentity::net::q3
