// Protocol 84's messages, on random values, and the parts of downloads.
#include "net/et/messages.hpp"

#include <gmock/gmock.h>

#include <random>

#include "net/q3/entity_ring.hpp"
#include "net/random_bytes.hpp"

namespace gentity::net::et {
namespace {

template <class State>
void change_some(State& state, std::mt19937& random) {
  for (unsigned changes = random() % 4; changes > 0; --changes) {
    const std::size_t field = random() % state.values.size();
    const auto width = State::field_widths[field];
    const auto number = static_cast<float>(static_cast<int>(random() % 20'000) - 10'000) / (random() % 2 == 0 ? 1 : 8);
    state.values[field] = width == real ? std::bit_cast<std::uint32_t>(number) : q3::as_received(random(), width);
    if (random() % 4 == 0) state.values[field] = 0;
  }
}

TEST(LegacySnapshots, SurviveAnyRunOfDeltas) {
  std::mt19937 random(1);
  ServerMessageReader reader;
  WireSnapshot base;
  for (std::uint32_t sequence = 1; sequence < 400; ++sequence) {
    WireSnapshot next{{.sequence = sequence, .time = base.time + 50}, base.player};
    change_some(next.player, random);
    if (random() % 2 == 0) next.player.ammo[random() % 64] = static_cast<std::int16_t>(random());
    if (random() % 2 == 0) next.player.clip[random() % 64] = static_cast<std::int16_t>(random());
    if (random() % 2 == 0) next.player.holdable[random() % 16] = static_cast<std::int16_t>(random());
    if (random() % 4 == 0) next.player.powerups[random() % 16] = static_cast<std::int32_t>(random());
    for (std::uint32_t number = 0; number < q3::no_number; number += 73) {
      if (random() % 5 == 0) continue;
      const auto old = std::ranges::find(base.entities, number, &WireEntity::number);
      WireEntity& entity = next.entities.emplace_back(old != base.entities.end() ? *old : WireEntity{});
      entity.number = number;
      change_some(entity, random);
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

TEST(DownloadMessages, ComeBackAsTheyWereWritten) {
  std::mt19937 random(1);
  const std::vector<q3::DownloadMessage> sent{
      q3::DownloadBlock{0, 5000, random_bytes(random, 4096, 256)}, q3::DownloadBlock{q3::last_download_block, 0, "%"},
      q3::DownloadBlock{2}, q3::DownloadRefusal{"no"}, q3::DownloadRedirect{"http://example.invalid/a.pk3", 5000, 0}};
  q3::BitWriter out;
  out.integer(0);
  for (const q3::DownloadMessage& message : sent) q3::write_download(out, message);
  q3::write_end(out);
  q3::BitReader in(out.bytes());
  EXPECT_TRUE(ServerMessageReader().read(in, 1).downloads == sent);
  EXPECT_FALSE(in.failed());
}

TEST(DownloadMessages, HaveTheLayoutThatClientsRead) {
  q3::BitWriter out;
  q3::write_download(out, q3::DownloadBlock{0, 7, "a"});
  q3::write_download(out, q3::DownloadRefusal{"b"});
  q3::write_download(out, q3::DownloadRedirect{"c", 8, 1});
  const std::vector<std::pair<int, std::uint32_t>> fields{
      {8, 6}, {16, 0},      {32, 7},   {16, 1},  {8, 'a'},           // data
      {8, 6}, {16, 0},      {32, ~0U}, {8, 'b'}, {8, 0},             // refusal
      {8, 6}, {16, 0xffff}, {8, 'c'},  {8, 0},   {32, 8},  {32, 1},  // redirect
  };
  q3::BitReader in(out.bytes());
  for (const auto& [width, value] : fields) EXPECT_EQ(in.read(width), value);
  EXPECT_EQ(in.bit_count(), out.bit_count());
}

TEST(EntityRing, TradesEntitiesForDistanceAndGivesThemBackSlowly) {
  q3::EntityRing ring(entities_kept);
  ring.note_distance(1, 0s);
  EXPECT_GE(ring.steady_count(), snapshot_entities);
  ring.note_distance(6, 1s);
  EXPECT_EQ(ring.steady_count(), 240);
  ring.note_distance(1, 2s);
  EXPECT_EQ(ring.steady_count(), 240);
  ring.note_distance(1, 5s);
  EXPECT_EQ(ring.steady_count(), 274);

  for (std::uint32_t sequence = 1; sequence <= 4; ++sequence) ring.add(sequence, 500);
  EXPECT_EQ(ring.room_after(1), 0);
  EXPECT_EQ(ring.room_after(2), 420);
}

}  // namespace
}  // namespace gentity::net::et
