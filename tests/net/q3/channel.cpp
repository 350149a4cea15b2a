// Fragments and sequence numbers.
#include "net/q3/channel.hpp"

#include <gmock/gmock.h>

#include "net/random_bytes.hpp"

namespace gentity::net::q3 {
namespace {

constexpr std::size_t longest_message = 16'380;

TEST(Channel, CutsAndJoinsMessagesOfEverySize) {
  std::mt19937 random(4);
  Channel sender(Channel::Side::client, 7, longest_message);
  Channel receiver(Channel::Side::server, 7, longest_message);
  for (const auto& [size, pieces] : {std::pair(0, 1), {1299, 1}, {1300, 2}, {2601, 3}, {16'380, 13}}) {
    const std::string message = random_bytes(random, size);
    std::vector<std::string> datagrams;
    sender.send(message, [&](std::string_view datagram) { datagrams.emplace_back(datagram); });
    ASSERT_EQ(datagrams.size(), pieces);
    const std::string* received = nullptr;
    for (const std::string& datagram : datagrams) received = receiver.receive(datagram);
    EXPECT_THAT(received, testing::Pointee(message));
    receiver.accept();
    for (const std::string& datagram : datagrams) EXPECT_EQ(receiver.receive(datagram), nullptr);
  }
}

TEST(Channel, DropsAMessageThatLacksAPieceOrIsTooLong) {
  Channel sender(Channel::Side::server, 0, longest_message);
  Channel receiver(Channel::Side::client, 0, longest_message);
  int piece = 0;
  sender.send(std::string(3000, 'x'), [&](std::string_view datagram) {
    EXPECT_EQ(++piece == 2 ? nullptr : receiver.receive(datagram), nullptr);
  });
  sender.send(std::string(20'000, 'x'), [&](std::string_view bytes) { EXPECT_EQ(receiver.receive(bytes), nullptr); });
}

TEST(Channel, TakesMessagesUpToTheLimitOfItsProtocol) {
  constexpr std::size_t limit = 32'764;
  for (const std::size_t size : {limit, limit + 1}) {
    Channel receiver(Channel::Side::client, 0, limit);
    const std::string* received = nullptr;
    Channel(Channel::Side::server, 0, limit).send(std::string(size, 'x'), [&](std::string_view datagram) {
      received = receiver.receive(datagram);
    });
    EXPECT_EQ(received != nullptr, size == limit);
  }
}

}  // namespace
}  // namespace gentity::net::q3
