// What a server sends: reliable commands, and then a gamestate, a snapshot or parts of a download.
//
// A message is the number of the last client command taken, then any of those, then `write_end`. A protocol's
// `write_player` and `read_player` are found in the namespace of its player state.
#pragma once

#include <map>
#include <utility>

#include "net/q3/delta.hpp"
#include "net/q3/download.hpp"
#include "net/q3/messages.hpp"
#include "net/q3/wire_format.hpp"
#include "net/q3/wire_snapshot.hpp"

namespace gentity::net::q3 {

/// With the baselines, all that a client needs to load a level.
struct GamestateMessage {
  std::int32_t last_command = 0;
  std::map<int, std::string> configstrings;
  std::int32_t client = 0;
  std::int32_t checksum_feed = 0;
};

template <class Entity>
void write_gamestate(BitWriter& out, const GamestateMessage& gamestate, const Baselines<Entity>& baselines) {
  out.byte(server_op::gamestate);
  out.integer(gamestate.last_command);
  for (const auto& [index, text] : gamestate.configstrings) {
    out.byte(server_op::configstring);
    out.write(index, 16);
    out.text(text);
  }
  for (const Entity& baseline : baselines.all()) {
    out.byte(server_op::baseline);
    write_entity(out, Entity{}, baseline);
  }
  out.byte(server_op::end);
  out.integer(gamestate.client);
  out.integer(gamestate.checksum_feed);
}

template <class Snapshot>
void write_snapshot(BitWriter& out, const std::type_identity_t<Snapshot>* base, const Snapshot& snapshot,
                    const Baselines<typename Snapshot::Entity>& baselines) {
  using Entity = Snapshot::Entity;
  out.byte(server_op::snapshot);
  out.integer(snapshot.time);
  out.byte(base != nullptr ? snapshot.sequence - base->sequence : 0);
  out.byte(snapshot.flags);
  out.byte(snapshot.hidden_areas.size());
  for (const unsigned char areas : snapshot.hidden_areas) out.byte(areas);
  if (base != nullptr) {
    write_player(out, base->player, snapshot.player);
    write_entities<Entity>(out, base->entities, snapshot.entities, baselines);
  } else {
    write_player(out, {}, snapshot.player);
    write_entities<Entity>(out, {}, snapshot.entities, baselines);
  }
}

/// What a message held, apart from the states of a snapshot.
struct MessageContents {
  std::int32_t command_ack = 0;
  std::vector<NumberedCommand> commands;  ///< With repeats.
  bool has_gamestate = false;
  std::vector<DownloadMessage> downloads;
  bool lacks_base = false;              ///< It held a snapshot whose base is not at hand.
  std::size_t entities_since_base = 0;  ///< In the base, the snapshots since, and this one.
};

template <class Snapshot>
struct ServerMessage : MessageContents {
  const Snapshot* snapshot = nullptr;  ///< Null also if it lacks its base.
  const Snapshot* base = nullptr;
};

/// A client's memory of the gamestate and of the latest snapshots.
template <class Snapshot, const WireFormat& format>
class ServerMessageReader {
 public:
  using Entity = Snapshot::Entity;

  /// A malformed message leaves `in` failed. The snapshots last until the next call.
  ServerMessage<Snapshot> read(BitReader& in, std::uint32_t sequence) {
    ServerMessage<Snapshot> message;
    message.command_ack = in.integer();
    for (int operation = in.byte(); operation != server_op::end && !in.failed(); operation = in.byte()) {
      if (operation == server_op::command) {
        message.commands.push_back({in.integer(), in.text(longest_info, format.keeps_high_bytes)});
      } else if (operation == server_op::gamestate) {
        read_gamestate(in);
        message.has_gamestate = true;
        message.snapshot = message.base = nullptr;
      } else if (operation == server_op::snapshot) {
        read_snapshot(in, sequence, message);
      } else if (operation == server_op::download) {
        message.downloads.push_back(read_download(in));
      } else if (operation != server_op::nothing) {
        in.fail("an unknown operation");
      }
    }
    return message;
  }

  [[nodiscard]] const GamestateMessage& gamestate() const { return gamestate_; }
  [[nodiscard]] const Baselines<Entity>& baselines() const { return baselines_; }

 private:
  static constexpr int most_area_bytes = 32;

  void read_gamestate(BitReader& in) {
    GamestateMessage gamestate{.last_command = in.integer()};
    Baselines<Entity> baselines;
    for (int operation = in.byte(); operation != server_op::end && !in.failed(); operation = in.byte()) {
      if (operation == server_op::configstring) {
        const auto index = static_cast<int>(in.read(16));
        if (index >= configstring::count) in.fail(fault::configstring_index);
        gamestate.configstrings[index] = in.text(configstring::longest, format.keeps_high_bytes);
      } else if (operation == server_op::baseline) {
        Entity baseline;
        baseline.number = in.read(number_width);
        if (read_entity(in, baseline)) baselines.set(baseline);
      } else {
        in.fail("an unknown operation");
      }
    }
    gamestate.client = in.integer();
    gamestate.checksum_feed = in.integer();
    if (in.failed()) return;
    gamestate_ = std::move(gamestate);
    baselines_ = std::move(baselines);
    for (Snapshot& snapshot : snapshots_) snapshot.sequence = 0;
  }

  void read_snapshot(BitReader& in, std::uint32_t sequence, ServerMessage<Snapshot>& message) {
    arriving_.sequence = sequence;
    arriving_.time = in.integer();
    const std::uint32_t distance = in.read(8);
    arriving_.flags = in.byte();
    const int area_bytes = in.byte();
    if (area_bytes > most_area_bytes) return in.fail("an area mask of more than 32 bytes");
    arriving_.hidden_areas.resize(area_bytes);
    for (char& areas : arriving_.hidden_areas) areas = static_cast<char>(in.byte());

    // Without its base a snapshot can still be read past, since the coding does not depend on the base's values.
    const std::size_t base_place = (sequence - distance) % snapshots_kept;
    const Snapshot& kept = snapshots_[base_place];
    const bool has_base =
        distance != 0 && distance < snapshots_kept && kept.sequence != 0 && kept.sequence == sequence - distance;
    arriving_.player = has_base ? kept.player : typename Snapshot::Player{};
    read_player(in, arriving_.player);
    read_entities<Entity>(in, has_base ? kept.entities : std::span<const Entity>(), arriving_.entities, baselines_);
    message.lacks_base = distance != 0 && !has_base;
    if (in.failed() || message.lacks_base) return;

    entities_before_[sequence % snapshots_kept] = entities_read_;
    entities_read_ += arriving_.entities.size();
    if (has_base) message.entities_since_base = entities_read_ - entities_before_[base_place];
    Snapshot& stored = snapshots_[sequence % snapshots_kept];
    std::swap(stored, arriving_);
    message.snapshot = &stored;
    message.base = has_base ? &kept : nullptr;

    // A server never goes back to an earlier base, so the memory of those can serve again.
    for (Snapshot& old : snapshots_) {
      if (!has_base || old.sequence == 0 || old.sequence >= kept.sequence) continue;
      old.sequence = 0;
      arriving_.entities = std::exchange(old.entities, {});
    }
  }

  GamestateMessage gamestate_;
  Baselines<Entity> baselines_;
  std::array<Snapshot, snapshots_kept> snapshots_;
  Snapshot arriving_;
  std::uint64_t entities_read_ = 0;
  std::array<std::uint64_t, snapshots_kept> entities_before_{};  ///< `entities_read_` before each of `snapshots_`.
};

}  // namespace gentity::net::q3
