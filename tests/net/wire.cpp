// The pieces of the wire format, on random values and random bytes.
#include <gmock/gmock.h>

#include <random>

#include "gentity/diagnostic.hpp"
#include "net/oa/channel.hpp"
#include "net/oa/connectionless.hpp"
#include "net/oa/server_message.hpp"
#include "net/oa/text.hpp"
#include "net/udp.hpp"

namespace gentity::net::oa {
namespace {

using testing::ElementsAre;

std::string random_bytes(std::mt19937& random, std::size_t size, unsigned alphabet = 256) {
  std::string bytes(size, 0);
  for (char& byte : bytes) byte = static_cast<char>(random() % alphabet);
  return bytes;
}

void disturb(auto& state, const auto& widths, std::mt19937& random) {
  for (unsigned changes = random() % 8; changes > 0; --changes) {
    const std::size_t field = random() % widths.size();
    const auto number = static_cast<float>(static_cast<int>(random() % 20'000) - 10'000) / (random() % 2 == 0 ? 1 : 8);
    state.values[field] =
        widths[field] == real ? std::bit_cast<std::uint32_t>(number) : as_received(random(), widths[field]);
    if (random() % 4 == 0) state.values[field] = 0;
  }
}

TEST(Snapshots, SurviveAnyRunOfDeltas) {
  std::mt19937 random(1);
  ServerMessageReader reader;
  WireSnapshot base;
  for (std::uint32_t sequence = 1; sequence < 300; ++sequence) {
    WireSnapshot next{.sequence = sequence, .time = base.time + 50, .player = base.player};
    disturb(next.player, player_widths, random);
    next.player.ammo[random() % 16] = static_cast<std::int16_t>(random());
    next.player.powerups[random() % 16] = static_cast<std::int32_t>(random());
    for (std::uint32_t number = 0; number < no_number; number += 73) {
      if (random() % 5 == 0) continue;
      const auto old = std::ranges::find(base.entities, number, &WireEntity::number);
      WireEntity& entity = next.entities.emplace_back(old != base.entities.end() ? *old : WireEntity{});
      entity.number = number;
      disturb(entity, entity_widths, random);
    }
    BitWriter out;
    out.integer(0);
    write_snapshot(out, sequence == 1 ? nullptr : &base, next, {});
    write_end(out);
    BitReader in(out.bytes());
    const ServerMessage message = reader.read(in, sequence);
    ASSERT_TRUE(message.snapshot != nullptr && *message.snapshot == next) << sequence;
    base = next;
  }
}

TEST(Messages, ThatAreCutShortFail) {
  BitWriter out;
  write_client_message(out, 5, {.commands = {{1, "say hello"}}, .moves = {{.time = 9000ms, .forward = 127}}});
  ClientMessage message;
  for (std::size_t size = 0; size <= out.bytes().size(); ++size) {
    BitReader in(out.bytes().substr(0, size));
    read_client_message(in, 5, message);
    EXPECT_EQ(in.failed(), size * 8 < out.bit_count()) << size;
  }
  EXPECT_EQ(message.moves.at(0).forward, 127);
}

TEST(Messages, OfRandomSymbolsNeverReadPastTheirEnd) {
  std::mt19937 random(2);
  ServerMessageReader reader;
  ClientMessage message;
  for (int trial = 0; trial < 3000; ++trial) {
    BitWriter out;
    for (const unsigned char symbol : random_bytes(random, random() % 80, trial % 2 == 0 ? 9 : 256)) out.byte(symbol);
    const std::vector<char> exact(out.bytes().begin(), out.bytes().end());
    BitReader as_client({exact.data(), exact.size()});
    BitReader as_server = as_client;
    read_client_message(as_client, trial, message);
    reader.read(as_server, trial);
    for (const BitReader& in : {as_client, as_server}) EXPECT_TRUE(in.failed() || in.bit_count() <= exact.size() * 8);
  }
}

TEST(ConnectText, SurvivesCompression) {
  std::mt19937 random(3);
  for (const unsigned alphabet : {1, 2, 5, 30, 256}) {
    for (const std::size_t size : {0, 1, 40, 1025}) {
      const std::string text = "connect " + random_bytes(random, size, alphabet);
      EXPECT_EQ(read_connectionless(write_connectionless(text)), text);
    }
  }
}

TEST(Channel, CutsAndJoinsMessagesOfEverySize) {
  std::mt19937 random(4);
  Channel sender(Channel::End::client, 7);
  Channel receiver(Channel::End::server, 7);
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
  Channel sender(Channel::End::server, 0);
  Channel receiver(Channel::End::client, 0);
  int piece = 0;
  sender.send(std::string(3000, 'x'), [&](std::string_view datagram) {
    EXPECT_EQ(++piece == 2 ? nullptr : receiver.receive(datagram), nullptr);
  });
  sender.send(std::string(20'000, 'x'), [&](std::string_view bytes) { EXPECT_EQ(receiver.receive(bytes), nullptr); });
}

TEST(Text, IsSplitAsTheGameSplitsIt) {
  EXPECT_THAT(split_command(" say \"a b\nc\"x/* no */y // rest"), ElementsAre("say", "a b\nc", "x", "y"));
  EXPECT_THAT(split_command("a \"\" \"open // still"), ElementsAre("a", "", "open // still"));
  EXPECT_EQ(cleaned("100% caf\xe9"), "100. caf.");
}

TEST(Text, CannotBreakOutOfAnInfoString) {
  const std::vector<KeyValue> pairs{{"name", "a\\rate\\1\";\n"}, {"long", std::string(2000, 'x')}, {"Model", ""}};
  EXPECT_EQ(write_info(pairs), "\\name\\arate1\\Model\\");
  EXPECT_EQ(info_value(read_info("n\\Tester\\T\\3"), "t"), "3");
}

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
}  // namespace gentity::net::oa
