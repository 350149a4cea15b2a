// OpenArena's messages, on random values and random bytes.
#include "net/oa/messages.hpp"

#include <gmock/gmock.h>

#include <random>

#include "net/q3/client_message.hpp"
#include "net/random_bytes.hpp"

namespace gentity::net::oa {
namespace {

void disturb(auto& state, const auto& widths, std::mt19937& random) {
  for (unsigned changes = random() % 8; changes > 0; --changes) {
    const std::size_t field = random() % widths.size();
    const auto number = static_cast<float>(static_cast<int>(random() % 20'000) - 10'000) / (random() % 2 == 0 ? 1 : 8);
    state.values[field] =
        widths[field] == real ? std::bit_cast<std::uint32_t>(number) : q3::as_received(random(), widths[field]);
    if (random() % 4 == 0) state.values[field] = 0;
  }
}

TEST(Snapshots, SurviveAnyRunOfDeltas) {
  std::mt19937 random(1);
  ServerMessageReader reader;
  WireSnapshot base;
  for (std::uint32_t sequence = 1; sequence < 300; ++sequence) {
    WireSnapshot next{{.sequence = sequence, .time = base.time + 50}, base.player};
    disturb(next.player, player_widths, random);
    next.player.ammo[random() % 16] = static_cast<std::int16_t>(random());
    next.player.powerups[random() % 16] = static_cast<std::int32_t>(random());
    for (std::uint32_t number = 0; number < q3::no_number; number += 73) {
      if (random() % 5 == 0) continue;
      const auto old = std::ranges::find(base.entities, number, &WireEntity::number);
      WireEntity& entity = next.entities.emplace_back(old != base.entities.end() ? *old : WireEntity{});
      entity.number = number;
      disturb(entity, entity_widths, random);
    }
    q3::BitWriter out;
    out.integer(0);
    write_snapshot(out, sequence == 1 ? nullptr : &base, next, {});
    q3::write_end(out);
    q3::BitReader in(out.bytes());
    const ServerMessage message = reader.read(in, sequence);
    ASSERT_TRUE(message.snapshot != nullptr && *message.snapshot == next) << sequence;
    base = next;
  }
}

TEST(Messages, ThatAreCutShortFail) {
  q3::BitWriter out;
  write_client_message(out, format, 5, {.commands = {{1, "say hello"}}, .moves = {{9000, {0, 0, 0, 127}}}});
  q3::ClientMessage message;
  for (std::size_t size = 0; size <= out.bytes().size(); ++size) {
    q3::BitReader in(out.bytes().substr(0, size));
    read_client_message(in, format, 5, message);
    EXPECT_EQ(in.failed(), size * 8 < out.bit_count()) << size;
  }
  EXPECT_EQ(message.moves.at(0).values[3], 127);
}

TEST(Messages, OfRandomSymbolsNeverReadPastTheirEnd) {
  std::mt19937 random(2);
  ServerMessageReader reader;
  q3::ClientMessage message;
  for (int trial = 0; trial < 3000; ++trial) {
    q3::BitWriter out;
    for (const unsigned char symbol : random_bytes(random, random() % 80, trial % 2 == 0 ? 9 : 256)) out.byte(symbol);
    const std::vector<char> exact(out.bytes().begin(), out.bytes().end());
    q3::BitReader as_client({exact.data(), exact.size()});
    q3::BitReader as_server = as_client;
    read_client_message(as_client, format, trial, message);
    reader.read(as_server, trial);
    for (const q3::BitReader& in : {as_client, as_server})
      EXPECT_TRUE(in.failed() || in.bit_count() <= exact.size() * 8);
  }
}

}  // namespace
}  // namespace gentity::net::oa
