#include "net/oa/feed.hpp"

namespace gentity::net::oa {
namespace {

/// These numbers are never free for anything else.
constexpr std::size_t most_reserved_numbers = 256;
/// Baselines only save bytes later, which is not worth a gamestate that is hard to get through.
constexpr std::size_t comfortable_gamestate_bits = std::size_t{8} * 9000;

/// One lost piece loses a whole message, so a client that has not acknowledged one lately is sent short ones.
constexpr std::uint32_t healthy_distance = 10;
constexpr std::size_t cautious_snapshot_bytes = 2400;

std::string hidden_areas(const Sight& sight, int client) {
  std::string mask;
  for (int area = 0; area < sight.area_count(); ++area) {
    if (!sight.hides(area, client)) continue;
    mask.resize(area / 8 + 1);
    mask.back() = static_cast<char>(mask.back() | 1 << area % 8);
  }
  return mask;
}

}  // namespace

std::string_view Feed::gamestate(Stage& stage, std::int32_t command_ack) {
  commands.start_over(stage.configstrings);
  viewer_.start_over(stage.scene);
  for (WireSnapshot& snapshot : sent_) snapshot.sequence = 0;
  base_ = latest_ = 0;
  level_count_ = stage.level_count();
  epoch_ = stage.clock().epoch;

  Gamestate state{.last_command = commands.last_number(), .client = client_, .checksum_feed = stage.checksum_feed()};
  begin(command_ack);
  std::size_t bits = out_.bit_count();
  for (int index = 0; index < configstring::count; ++index) {
    const std::string& text = stage.configstrings.text(index);
    if (!text.empty()) bits += coded_bits(state.configstrings[index] = text);
  }
  choose_baselines(stage, comfortable_gamestate_bits - std::min(bits, comfortable_gamestate_bits));
  state.baselines = baselines_;

  write_gamestate(out_, state);
  return finish();
}

/// For players, and for what is likely to stay: it comes into view again and again.
void Feed::choose_baselines(Stage& stage, std::size_t most_bits) {
  baselines_ = {};
  BitWriter trial;
  const auto fits = [&](const WireEntity& baseline) {
    write_entity(trial, {}, baseline);
    return trial.bit_count() < most_bits;
  };
  // The client leaves number 0's baseline out of the demos that it records.
  for (int client = 1; client < max_clients && fits(typical_player(client)); ++client) {
    baselines_.set(typical_player(client));
  }
  std::size_t reserved = 0;
  for (const Sendable& sendable : stage.scene.entities()) {
    if (sendable.kind != Kind::solid && sendable.kind != Kind::scenery) continue;
    const WireEntity* translated = stage.translated({.sendable = &sendable});
    if (translated == nullptr || sendable.entity.slot < max_clients) continue;
    if (reserved++ == most_reserved_numbers || !fits(*translated)) return;
    WireEntity baseline = *translated;
    baseline.number = viewer_.reserve(sendable.entity.slot);
    baselines_.set(baseline);
  }
}

std::string_view Feed::snapshot(Stage& stage, const Request& request) {
  if (std::exchange(level_count_, stage.level_count()) != stage.level_count()) commands.add("map_restart");
  commands.release(stage.configstrings, request.now);
  begin(request.command_ack);

  const WireSnapshot& kept = sent_[base_ % snapshots_kept];
  const bool has_base = base_ != 0 && kept.sequence == base_ && request.sequence - base_ <= farthest_base;
  const WireSnapshot& latest = sent_[latest_ % snapshots_kept];
  WireSnapshot& snapshot = sent_[request.sequence % snapshots_kept];
  const std::int32_t time = stage.clock()(stage.scene.now());
  snapshot.time = latest_ != 0 ? std::max(latest.time, time) : time;
  snapshot.sequence = request.sequence;
  take_spare_memory(snapshot);
  snapshot.flags = (request.rate_delayed ? snapshot_flag::rate_delayed : 0) |
                   (level_count_ % 2 == 1 ? snapshot_flag::other_level : 0);

  const PlayerState* player = request.frozen ? nullptr : stage.scene.player(client_);
  std::span<const Shown> shown;
  if (player != nullptr) {
    shown = viewer_.compose(stage.scene, {snapshot_entities, request.unconfirmed});
    snapshot.player = translate(*player, viewer_, stage.clock());
    snapshot.hidden_areas = hidden_areas(stage.scene.sight(), client_);
  } else {
    snapshot.player = latest_ != 0 ? latest.player : WirePlayer{};
  }
  latest_ = request.sequence;

  const bool is_getting_through = has_base && request.sequence - base_ <= healthy_distance;
  const std::size_t most_bytes = is_getting_through ? longest_message : out_.bytes().size() + cautious_snapshot_bytes;
  for (const std::size_t start = out_.bit_count();; shown = shown.first(shown.size() * 3 / 4)) {
    out_.rewind(start);
    fill(snapshot, stage, shown);
    write_snapshot(out_, has_base ? &kept : nullptr, snapshot, baselines_);
    if (out_.bytes().size() + 2 <= most_bytes) break;
  }
  if (player != nullptr) viewer_.sent(request.sequence, shown.size());
  if (stage.tap) stage.tap(client_, snapshot);
  return finish();
}

void Feed::fill(WireSnapshot& snapshot, Stage& stage, std::span<const Shown> shown) {
  // A bitmap puts them in order of number.
  std::array<std::uint64_t, (no_number + 1) / 64> present{};
  for (std::size_t i = 0; i < shown.size(); ++i) {
    present[shown[i].number / 64] |= std::uint64_t{1} << shown[i].number % 64;
    places_[shown[i].number] = static_cast<std::uint8_t>(i);
  }
  snapshot.entities.clear();
  snapshot.entities.reserve(shown.size());
  for (std::size_t word = 0; word < present.size(); ++word) {
    for (std::uint64_t left = present[word]; left != 0; left &= left - 1) {
      const Shown& each = shown[places_[word * 64 + std::countr_zero(left)]];
      if (const WireEntity* translated = stage.translated(each)) {
        address(snapshot.entities.emplace_back(*translated), each, viewer_);
      }
    }
  }
}

/// No snapshot before the acknowledged one will be a base again. Reusing their memory keeps it small, and in the cache.
void Feed::take_spare_memory(WireSnapshot& snapshot) {
  for (; oldest_ < acknowledged_; ++oldest_) {
    WireSnapshot& old = sent_[oldest_ % snapshots_kept];
    if (old.sequence != oldest_) continue;
    old.sequence = 0;
    snapshot.entities = std::exchange(old.entities, {});
  }
}

void Feed::acknowledge(std::uint32_t sequence, bool has_base) {
  const WireSnapshot& snapshot = sent_[sequence % snapshots_kept];
  base_ = has_base && snapshot.sequence == sequence ? sequence : 0;
  if (base_ == 0) return;
  acknowledged_ = sequence;
  viewer_.acknowledge(sequence, Time(snapshot.time) + epoch_);
}

void Feed::begin(std::int32_t command_ack) {
  out_.rewind(0);
  out_.integer(command_ack);
  commands.write_unacknowledged(out_);
}

std::string_view Feed::finish() {
  write_end(out_);
  return out_.bytes();
}

}  // namespace gentity::net::oa
