#include "net/oa/snapshot_writer.hpp"

#include <utility>

namespace gentity::net::oa {
namespace {

/// These numbers are never free for anything else.
constexpr std::size_t most_reserved_numbers = 256;
/// Baselines only save bytes later, which is not worth a gamestate that is hard to get through.
constexpr std::size_t comfortable_gamestate_bits = std::size_t{8} * 9000;

/// One lost piece loses a whole message, so a client that has not acknowledged one lately is sent short ones.
constexpr std::uint32_t healthy_distance = 10;
constexpr std::size_t cautious_snapshot_bytes = 2400;

std::string hidden_areas(const ClientVisibility& visibility, int client) {
  std::string mask;
  for (int area = 0; area < visibility.area_count(); ++area) {
    if (!visibility.hides(area, client)) continue;
    mask.resize(area / 8 + 1);
    mask.back() = static_cast<char>(mask.back() | 1 << area % 8);
  }
  return mask;
}

}  // namespace

std::string_view SnapshotWriter::gamestate(GameState& game_state, std::int32_t command_ack) {
  commands.reset(game_state.configstrings);
  view_.reset(game_state.scene);
  for (WireSnapshot& snapshot : sent_) snapshot.sequence = 0;
  base_ = latest_ = 0;
  level_count_ = game_state.level_count();
  epoch_ = game_state.clock().epoch;

  GamestateMessage state{
      .last_command = commands.last_number(), .client = client_, .checksum_feed = game_state.checksum_feed()};
  begin(command_ack);
  std::size_t bits = out_.bit_count();
  for (int index = 0; index < q3::configstring::count; ++index) {
    const std::string& text = game_state.configstrings.text(index);
    if (!text.empty()) bits += q3::coded_bits(state.configstrings[index] = text);
  }
  choose_baselines(game_state, comfortable_gamestate_bits - std::min(bits, comfortable_gamestate_bits));
  state.baselines = baselines_;

  write_gamestate(out_, state);
  return finish();
}

/// For players, and for what is likely to stay: it comes into view again and again.
void SnapshotWriter::choose_baselines(GameState& game_state, std::size_t most_bits) {
  baselines_ = {};
  q3::BitWriter trial;
  const auto fits = [&](const WireEntity& baseline) {
    write_entity(trial, {}, baseline);
    return trial.bit_count() < most_bits;
  };
  // The client leaves number 0's baseline out of the demos that it records.
  for (int client = 1; client < max_clients && fits(typical_player(client)); ++client) {
    baselines_.set(typical_player(client));
  }
  std::size_t reserved = 0;
  for (const SendableEntity& sendable : game_state.scene.entities()) {
    if (sendable.category != EntityCategory::solid && sendable.category != EntityCategory::scenery) continue;
    const WireEntity* translated = game_state.translated({.sendable = &sendable});
    if (translated == nullptr || sendable.entity.slot < max_clients) continue;
    if (reserved++ == most_reserved_numbers || !fits(*translated)) return;
    WireEntity baseline = *translated;
    baseline.number = view_.reserve(sendable.entity.slot);
    baselines_.set(baseline);
  }
}

std::string_view SnapshotWriter::snapshot(GameState& game_state, const SnapshotRequest& request) {
  if (std::exchange(level_count_, game_state.level_count()) != game_state.level_count()) commands.add("map_restart");
  commands.release(game_state.configstrings, request.now);
  begin(request.command_ack);

  const WireSnapshot& kept = sent_[base_ % q3::snapshots_kept];
  const bool has_base = base_ != 0 && kept.sequence == base_ && request.sequence - base_ <= q3::farthest_base;
  const WireSnapshot& latest = sent_[latest_ % q3::snapshots_kept];
  WireSnapshot& snapshot = sent_[request.sequence % q3::snapshots_kept];
  const std::int32_t time = game_state.clock()(game_state.scene.now());
  snapshot.time = latest_ != 0 ? std::max(latest.time, time) : time;
  snapshot.sequence = request.sequence;
  take_spare_memory(snapshot);
  snapshot.flags = (request.rate_delayed ? q3::snapshot_flag::rate_delayed : 0) |
                   (level_count_ % 2 == 1 ? q3::snapshot_flag::other_level : 0);

  const PlayerState* player = request.frozen ? nullptr : game_state.scene.player(client_);
  std::span<const SnapshotEntity> shown;
  if (player != nullptr) {
    shown = view_.build(game_state.scene, {snapshot_entities, request.unconfirmed});
    snapshot.player = translate(*player, view_, game_state.clock());
    snapshot.hidden_areas = hidden_areas(game_state.scene.visibility(), client_);
  } else {
    snapshot.player = latest_ != 0 ? latest.player : WirePlayer{};
  }
  latest_ = request.sequence;

  const bool is_getting_through = has_base && request.sequence - base_ <= healthy_distance;
  const std::size_t most_bytes = is_getting_through ? longest_message : out_.bytes().size() + cautious_snapshot_bytes;
  for (const std::size_t start = out_.bit_count();; shown = shown.first(shown.size() * 3 / 4)) {
    out_.rewind(start);
    fill(snapshot, game_state, shown);
    write_snapshot(out_, has_base ? &kept : nullptr, snapshot, baselines_);
    if (out_.bytes().size() + 2 <= most_bytes) break;
  }
  if (player != nullptr) view_.sent(request.sequence, shown.size());
  if (game_state.on_snapshot) game_state.on_snapshot(client_, snapshot);
  return finish();
}

void SnapshotWriter::fill(WireSnapshot& snapshot, GameState& game_state, std::span<const SnapshotEntity> shown) {
  // A bitmap puts them in order of number.
  std::array<std::uint64_t, (q3::no_number + 1) / 64> present{};
  for (std::size_t i = 0; i < shown.size(); ++i) {
    present[shown[i].number / 64] |= std::uint64_t{1} << shown[i].number % 64;
    indices_[shown[i].number] = static_cast<std::uint8_t>(i);
  }
  snapshot.entities.clear();
  snapshot.entities.reserve(shown.size());
  for (std::size_t word = 0; word < present.size(); ++word) {
    for (std::uint64_t left = present[word]; left != 0; left &= left - 1) {
      const SnapshotEntity& each = shown[indices_[word * 64 + std::countr_zero(left)]];
      if (const WireEntity* translated = game_state.translated(each)) {
        set_client_fields(snapshot.entities.emplace_back(*translated), each, view_);
      }
    }
  }
}

/// No snapshot before the acknowledged one will be a base again. Reusing their memory keeps it small, and in the cache.
void SnapshotWriter::take_spare_memory(WireSnapshot& snapshot) {
  for (; oldest_ < acknowledged_; ++oldest_) {
    WireSnapshot& old = sent_[oldest_ % q3::snapshots_kept];
    if (old.sequence != oldest_) continue;
    old.sequence = 0;
    snapshot.entities = std::exchange(old.entities, {});
  }
}

void SnapshotWriter::acknowledge(std::uint32_t sequence, bool has_base) {
  const WireSnapshot& snapshot = sent_[sequence % q3::snapshots_kept];
  base_ = has_base && snapshot.sequence == sequence ? sequence : 0;
  if (base_ == 0) return;
  acknowledged_ = sequence;
  view_.acknowledge(sequence, Time(snapshot.time) + epoch_);
}

void SnapshotWriter::begin(std::int32_t command_ack) {
  out_.rewind(0);
  out_.integer(command_ack);
  commands.write_unacknowledged(out_);
}

std::string_view SnapshotWriter::finish() {
  q3::write_end(out_);
  return out_.bytes();
}

}  // namespace gentity::net::oa
