#include "net/oa/server_message.hpp"

#include <utility>

namespace gentity::net::oa {
namespace {

constexpr std::size_t longest_configstring = 8191;
constexpr int most_area_bytes = 32;

}  // namespace

void write_gamestate(q3::BitWriter& out, const GamestateMessage& gamestate) {
  out.byte(q3::server_op::gamestate);
  out.integer(gamestate.last_command);
  for (const auto& [index, text] : gamestate.configstrings) {
    out.byte(q3::server_op::configstring);
    out.write(index, 16);
    out.text(text);
  }
  for (const WireEntity& baseline : gamestate.baselines.all()) {
    out.byte(q3::server_op::baseline);
    write_entity(out, {}, baseline);
  }
  out.byte(q3::server_op::end);
  out.integer(gamestate.client);
  out.integer(gamestate.checksum_feed);
}

void write_snapshot(q3::BitWriter& out, const WireSnapshot* base, const WireSnapshot& snapshot,
                    const Baselines& baselines) {
  out.byte(q3::server_op::snapshot);
  out.integer(snapshot.time);
  out.byte(base != nullptr ? snapshot.sequence - base->sequence : 0);
  out.byte(snapshot.flags);
  out.byte(snapshot.hidden_areas.size());
  for (const unsigned char areas : snapshot.hidden_areas) out.byte(areas);
  if (base != nullptr) {
    write_player(out, base->player, snapshot.player);
    write_entities(out, base->entities, snapshot.entities, baselines);
  } else {
    write_player(out, {}, snapshot.player);
    write_entities(out, {}, snapshot.entities, baselines);
  }
}

ServerMessage ServerMessageReader::read(q3::BitReader& in, std::uint32_t sequence) {
  ServerMessage message{.command_ack = in.integer()};
  for (int operation = in.byte(); operation != q3::server_op::end && !in.failed(); operation = in.byte()) {
    if (operation == q3::server_op::command) {
      message.commands.push_back({in.integer(), in.text(q3::longest_info)});
    } else if (operation == q3::server_op::gamestate) {
      read_gamestate(in);
      message.has_gamestate = true;
    } else if (operation == q3::server_op::snapshot) {
      read_snapshot(in, sequence, message);
    } else if (operation != q3::server_op::nothing) {
      in.fail();
    }
  }
  return message;
}

void ServerMessageReader::read_gamestate(q3::BitReader& in) {
  GamestateMessage gamestate{.last_command = in.integer()};
  for (int operation = in.byte(); operation != q3::server_op::end && !in.failed(); operation = in.byte()) {
    if (operation == q3::server_op::configstring) {
      const auto index = static_cast<int>(in.read(16));
      if (index >= q3::configstring::count) in.fail();
      gamestate.configstrings[index] = in.text(longest_configstring);
    } else if (operation == q3::server_op::baseline) {
      WireEntity baseline;
      baseline.number = in.read(q3::number_width);
      if (read_entity(in, baseline)) gamestate.baselines.set(baseline);
    } else {
      in.fail();
    }
  }
  gamestate.client = in.integer();
  gamestate.checksum_feed = in.integer();
  if (in.failed()) return;
  gamestate_ = std::move(gamestate);
  for (WireSnapshot& snapshot : snapshots_) snapshot.sequence = 0;
}

void ServerMessageReader::read_snapshot(q3::BitReader& in, std::uint32_t sequence, ServerMessage& message) {
  arriving_.sequence = sequence;
  arriving_.time = in.integer();
  const std::uint32_t distance = in.read(8);
  arriving_.flags = in.byte();
  const int area_bytes = in.byte();
  if (area_bytes > most_area_bytes) return in.fail();
  arriving_.hidden_areas.resize(area_bytes);
  for (char& areas : arriving_.hidden_areas) areas = static_cast<char>(in.byte());

  // Without its base a snapshot can still be read past, since the coding does not depend on the base's values.
  const WireSnapshot& kept = snapshots_[(sequence - distance) % q3::snapshots_kept];
  const bool has_base = distance != 0 && distance < q3::snapshots_kept && kept.sequence == sequence - distance;
  arriving_.player = has_base ? kept.player : WirePlayer{};
  read_player(in, arriving_.player);
  read_entities(in, has_base ? kept.entities : std::span<const WireEntity>(), arriving_.entities, gamestate_.baselines);
  if (in.failed() || (distance != 0 && !has_base)) return;

  WireSnapshot& stored = snapshots_[sequence % q3::snapshots_kept];
  std::swap(stored, arriving_);
  message.snapshot = &stored;
  message.base = has_base ? &kept : nullptr;

  // A server never goes back to an earlier base, so the memory of those can serve again.
  for (WireSnapshot& old : snapshots_) {
    if (!has_base || old.sequence == 0 || old.sequence >= kept.sequence) continue;
    old.sequence = 0;
    arriving_.entities = std::exchange(old.entities, {});
  }
}

}  // namespace gentity::net::oa
