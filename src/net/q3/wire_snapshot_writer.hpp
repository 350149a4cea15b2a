// The `SnapshotWriter` of a protocol: it fills gamestates and snapshots, and chooses the base of each.
//
// `State` is the protocol's `WireGameState`. It also has `make_view(client)`, `typical_player(client)` and
// `translate_player(client, view)`. `set_client_fields(entity, shown, view)` is found in the namespace of its entities.
#pragma once

#include <algorithm>

#include "net/q3/entity_ring.hpp"
#include "net/q3/server_message.hpp"
#include "net/q3/snapshot_writer.hpp"

namespace gentity::net::q3 {

inline std::string hidden_areas(const ClientVisibility& visibility, int client) {
  std::string mask;
  for (int area = 0; area < visibility.area_count(); ++area) {
    if (!visibility.hides(area, client)) continue;
    mask.resize(area / 8 + 1);
    mask.back() = static_cast<char>(mask.back() | 1 << area % 8);
  }
  return mask;
}

template <class State>
class WireSnapshotWriter final : public SnapshotWriter {
 public:
  WireSnapshotWriter(State& state, int client)
      : SnapshotWriter(state.format()),
        state_(state),
        client_(client),
        view_(state.make_view(client)),
        ring_(state.format().entities_kept) {}

  std::string_view gamestate(std::int32_t command_ack) override;
  std::string_view snapshot(const SnapshotRequest& request) override;
  void acknowledge(std::uint32_t sequence, bool has_base) override;
  [[nodiscard]] const OverflowCounts& left_out() const override { return view_.left_out(); }

 private:
  using Snapshot = State::Snapshot;
  using Entity = Snapshot::Entity;

  /// These numbers are never free for anything else.
  static constexpr std::size_t most_reserved_numbers = 256;
  /// Baselines only save bytes later, which is not worth a gamestate that is hard to get through.
  static constexpr std::size_t comfortable_gamestate_bits = std::size_t{8} * 9000;
  /// One lost piece loses a whole message, so a client that has not acknowledged one lately is sent short ones.
  static constexpr std::uint32_t healthy_distance = 10;
  static constexpr std::size_t cautious_snapshot_bytes = 2400;

  void choose_baselines(std::size_t most_bits);
  std::span<const SnapshotEntity> show_player(Snapshot& snapshot, const SnapshotRequest& request);
  void fill(Snapshot& snapshot, std::span<const SnapshotEntity> shown);
  void take_spare_memory(Snapshot& snapshot);

  State& state_;
  int client_;
  ClientView view_;
  EntityRing ring_;
  Baselines<Entity> baselines_;
  std::array<Snapshot, snapshots_kept> sent_;
  // Sequence numbers; 0 for none.
  std::uint32_t base_ = 0;
  std::uint32_t acknowledged_ = 0;
  std::uint32_t oldest_ = 0;  ///< Those before it have given up their memory.
  std::uint32_t latest_ = 0;
  std::uint64_t level_count_ = 0;  ///< That of the `GameState`, as far as the client has been told.
  Time epoch_{};
};

template <class State>
std::string_view WireSnapshotWriter<State>::gamestate(std::int32_t command_ack) {
  commands.reset(state_.configstrings);
  view_.reset(state_.scene);
  for (Snapshot& snapshot : sent_) snapshot.sequence = 0;
  base_ = latest_ = 0;
  level_count_ = state_.level_count();
  epoch_ = state_.clock().epoch;

  GamestateMessage message{
      .last_command = commands.last_number(), .client = client_, .checksum_feed = state_.checksum_feed()};
  BitWriter& out = begin(command_ack);
  std::size_t bits = out.bit_count();
  for (int index = 0; index < configstring::count; ++index) {
    const std::string& text = state_.configstrings.text(index);
    if (text.empty()) continue;
    if (std::ranges::count(state_.format().configstrings_sent_late, index) != 0) {
      commands.send_configstring(index);
    } else {
      bits += coded_bits(message.configstrings[index] = text);
    }
  }
  choose_baselines(comfortable_gamestate_bits - std::min(bits, comfortable_gamestate_bits));
  write_gamestate(out, message, baselines_);
  return finish();
}

/// For players, and for what is likely to stay: it comes into view again and again.
template <class State>
void WireSnapshotWriter<State>::choose_baselines(std::size_t most_bits) {
  baselines_ = {};
  BitWriter trial;
  const auto fits = [&](const Entity& baseline) {
    write_entity(trial, Entity{}, baseline);
    return trial.bit_count() < most_bits;
  };
  // The client leaves number 0's baseline out of the demos that it records.
  for (int client = 1; client < max_clients && fits(State::typical_player(client)); ++client) {
    baselines_.set(State::typical_player(client));
  }
  std::size_t reserved = 0;
  const SnapshotScene& scene = state_.scene;
  for (const SendableEntity* next = scene.next_entity(0); next != nullptr;
       next = scene.next_entity(next->entity.slot + 1)) {
    const SendableEntity& sendable = *next;
    if (sendable.category != EntityCategory::solid && sendable.category != EntityCategory::scenery) continue;
    const Entity* translated = state_.translated({.sendable = &sendable});
    if (translated == nullptr || sendable.entity.slot < max_clients) continue;
    if (reserved++ == most_reserved_numbers || !fits(*translated)) return;
    Entity baseline = *translated;
    baseline.number = view_.reserve(sendable);
    baselines_.set(baseline);
  }
}

template <class State>
std::string_view WireSnapshotWriter<State>::snapshot(const SnapshotRequest& request) {
  if (std::exchange(level_count_, state_.level_count()) != state_.level_count()) {
    state_.format().restart_comes_first ? commands.add_next("map_restart") : commands.add("map_restart");
  }
  commands.release(state_.configstrings, request.now);
  BitWriter& out = begin(request.command_ack);

  const Snapshot& kept = sent_[base_ % snapshots_kept];
  const std::uint32_t distance = request.sequence - base_;
  bool has_base = base_ != 0 && kept.sequence == base_ && distance <= farthest_base;
  if (has_base) ring_.note_distance(distance, request.now);
  const Snapshot& latest = sent_[latest_ % snapshots_kept];
  Snapshot& snapshot = sent_[request.sequence % snapshots_kept];
  const std::int32_t time = state_.clock()(state_.scene.now());
  snapshot.time = latest_ != 0 ? std::max(latest.time, time) : time;
  snapshot.sequence = request.sequence;
  take_spare_memory(snapshot);
  snapshot.flags = (request.rate_delayed ? snapshot_flag::rate_delayed : 0) |
                   (level_count_ % 2 == 1 ? snapshot_flag::other_level : 0);

  const bool shows_player = !request.frozen && state_.scene.player(client_) != nullptr;
  std::span<const SnapshotEntity> shown;
  if (shows_player) {
    shown = show_player(snapshot, request);
  } else {
    snapshot.player = latest_ != 0 ? latest.player : typename Snapshot::Player{};
  }
  latest_ = request.sequence;

  // Where the client's ring is nearly full, half of the entities with a base are more than would fit without one.
  has_base = has_base && 2 * ring_.room_after(base_) >= shown.size() + 1;
  if (has_base) shown = shown.first(std::min(shown.size(), ring_.room_after(base_)));

  const std::size_t most_bytes = has_base && distance <= healthy_distance
                                     ? state_.format().longest_message
                                     : out.bytes().size() + cautious_snapshot_bytes;
  for (const std::size_t start = out.bit_count();; shown = shown.first(shown.size() * 3 / 4)) {
    out.rewind(start);
    fill(snapshot, shown);
    write_snapshot(out, has_base ? &kept : nullptr, snapshot, baselines_);
    if (out.bytes().size() + 2 <= most_bytes || shown.empty()) break;
  }
  ring_.add(request.sequence, snapshot.entities.size());
  if (shows_player) view_.sent(request.sequence, shown.size());
  if (state_.on_snapshot) state_.on_snapshot(client_, snapshot);
  return finish();
}

/// Returns the entities that the player is to see, the most important first.
template <class State>
std::span<const SnapshotEntity> WireSnapshotWriter<State>::show_player(Snapshot& snapshot,
                                                                       const SnapshotRequest& request) {
  const std::size_t most = std::min(state_.format().snapshot_entities, ring_.steady_count());
  const std::span<const SnapshotEntity> shown = view_.build(state_.scene, {most, request.unconfirmed});
  snapshot.player = state_.translate_player(client_, view_);
  snapshot.hidden_areas = hidden_areas(state_.scene.visibility(), client_);
  return shown;
}

template <class State>
void WireSnapshotWriter<State>::fill(Snapshot& snapshot, std::span<const SnapshotEntity> shown) {
  // A bitmap puts them in order of number.
  std::array<std::uint64_t, (no_number + 1) / 64> present{};
  std::array<std::uint16_t, no_number> indices{};  // by number: where in the list it is
  for (std::size_t i = 0; i < shown.size(); ++i) {
    state_.prefetch_translation(shown[i]);
    present[shown[i].number / 64] |= std::uint64_t{1} << shown[i].number % 64;
    indices[shown[i].number] = static_cast<std::uint16_t>(i);
  }
  snapshot.entities.clear();
  snapshot.entities.reserve(shown.size());
  for (std::size_t word = 0; word < present.size(); ++word) {
    for (std::uint64_t left = present[word]; left != 0; left &= left - 1) {
      const SnapshotEntity& each = shown[indices[word * 64 + std::countr_zero(left)]];
      if (const Entity* translated = state_.translated(each)) {
        set_client_fields(snapshot.entities.emplace_back(*translated), each, view_);
      }
    }
  }
}

/// No snapshot before the acknowledged one will be a base again. Reusing their memory keeps it small, and in the cache.
template <class State>
void WireSnapshotWriter<State>::take_spare_memory(Snapshot& snapshot) {
  for (; oldest_ < acknowledged_; ++oldest_) {
    Snapshot& old = sent_[oldest_ % snapshots_kept];
    if (old.sequence != oldest_) continue;
    old.sequence = 0;
    snapshot.entities = std::exchange(old.entities, {});
  }
}

template <class State>
void WireSnapshotWriter<State>::acknowledge(std::uint32_t sequence, bool has_base) {
  const Snapshot& snapshot = sent_[sequence % snapshots_kept];
  base_ = has_base && snapshot.sequence == sequence ? sequence : 0;
  if (base_ == 0) return;
  acknowledged_ = sequence;
  view_.acknowledge(sequence, Time(snapshot.time) + epoch_);
}

}  // namespace gentity::net::q3
