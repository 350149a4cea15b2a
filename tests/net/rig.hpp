// A level, one connection and its client, joined by a line in memory.
#pragma once

#include <gmock/gmock.h>

#include <utility>

#include "net/q3/connection.hpp"
#include "net/q3/connectionless.hpp"
#include "protocols/openarena/snapshot_source.hpp"
#include "support/scene.hpp"
#include "tools/load/headless_client.hpp"
#include "tools/load/lossy_link.hpp"

namespace gentity::test {

namespace oa = net::oa;
namespace q3 = net::q3;

/// Fires events by the stock client's rules, which go by what it remembers under each entity number.
class Ears {
 public:
  void hear(const oa::WireSnapshot& snapshot) {
    constexpr int first_event_type = static_cast<int>(EntityType::temporary);
    for (const oa::WireEntity& entity : snapshot.entities) {
      Memory& memory = memories_[entity.number];
      if (memory.seen != previous_time_ && memory.seen < snapshot.time - 300) memory.event = 0;
      memory.seen = snapshot.time;
      const int type = entity.get(oa::EntityField::type);
      if (type > first_event_type) {
        if (std::exchange(memory.event, 1) == 0) ++fired[static_cast<Event>(type - first_event_type)];
      } else {
        change(memory.event, entity.get(oa::EntityField::event));
      }
    }
    change(external_, snapshot.player.get(oa::PlayerField::external_event));
    previous_time_ = snapshot.time;
  }

  std::map<Event, int> fired;

 private:
  struct Memory {
    int event = 0;
    int seen = -1;
  };

  void change(int& remembered, int event) {
    if (std::exchange(remembered, event) != event && event != 0) ++fired[static_cast<Event>(event & 255)];
  }

  std::map<std::uint32_t, Memory> memories_;
  int external_ = 0;
  int previous_time_ = 0;
};

/// The connection is client 0's. Every snapshot that arrives is checked against the one that was sent.
class Rig : public Scene {
 public:
  explicit Rig(const MapText& source, const load::Impairment& line = {}, LevelOptions options = {})
      : Scene(source, std::move(options)), up_(line, 1), down_(line, 2) {
    snapshot_source.game_state.on_snapshot = [this](int /*client*/, const oa::WireSnapshot& snapshot) {
      sent_[snapshot.sequence] = snapshot;
    };
    snapshot_source.change_map(level);
  }

  /// Whether the client got into the game. Its player then stands at `where`.
  bool connect(Vec3 where = {}) {
    start_ = where;
    client.receive(q3::write_connectionless("challengeResponse 77"), now);
    client.receive(q3::write_connectionless("connectResponse 77"), now);
    return play_until([&] { return client.phase() == load::HeadlessClient::Phase::playing; });
  }

  void tick() {
    now += 50ms;
    client.move(keys[0], now);
    client.transmit(now, [&](std::string_view datagram) { up_.put(datagram, now); });
    up_.deliver(now, [&](std::string_view datagram) { take(connection.receive(datagram, now)); });
    step();
    snapshot_source.update(level);
    connection.transmit(now, [&](std::string_view datagram) {
      if (!losing) down_.put(datagram, now);
    });
    down_.deliver(now, [&](std::string_view datagram) {
      const oa::WireSnapshot* snapshot = client.receive(datagram, now);
      if (snapshot == nullptr) return;
      EXPECT_TRUE(*snapshot == sent_.at(snapshot->sequence));
      EXPECT_LE(snapshot->entities.size(), oa::snapshot_entities);
      ears.hear(*snapshot);
    });
  }

  void play_on(Time span) {
    for (const Time end = now + span; now < end;) tick();
  }

  bool play_until(const auto& condition) {
    for (const Time end = now + 60s; now < end && !condition();) tick();
    return condition();
  }

  /// Those of the client's latest snapshot.
  [[nodiscard]] std::vector<oa::WireEntity> seen(EntityType type) const {
    std::vector<oa::WireEntity> found = client.snapshot()->entities;
    std::erase_if(found, [&](const auto& each) { return each.get(oa::EntityField::type) != static_cast<int>(type); });
    return found;
  }

  Time now{};
  bool losing = false;                ///< All that the server sends.
  std::vector<std::string> commands;  ///< The client's, as the server took them.
  server::openarena::SnapshotSource snapshot_source;
  q3::Connection connection{snapshot_source.game_state, 0, 77, 5, 0ms};
  load::HeadlessClient client{5};
  Ears ears;

 private:
  void take(const q3::Connection::ReceivedMessage& received) {
    commands.insert(commands.end(), received.commands.begin(), received.commands.end());
    if (received.entered) place(0, start_);
  }

  Vec3 start_;
  load::LossyLink up_;
  load::LossyLink down_;
  std::map<std::uint32_t, oa::WireSnapshot> sent_;
};

inline constexpr load::Impairment bad_line{.loss_percent = 20, .duplicate_percent = 10, .delay = 40ms, .jitter = 70ms};

}  // namespace gentity::test
