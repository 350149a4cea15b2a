#include "games/arena/weapons/rewind.hpp"

#include "engine/level/client.hpp"
#include "games/arena/settings.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

/// How far back positions are kept: the stock server's 17 frames. An older shot uses the oldest position.
constexpr Time longest_rewind = 800ms;

struct PositionSample {
  Time time{};
  Vec3 origin;
  Bounds box;

  void declare(Fields& fields) {
    fields.state("time", time);
    fields.state("origin", origin);
    fields.state("box", box);
  }
};

/// Where clients were shown a player, in each recent frame.
struct PositionHistory {
  static constexpr std::string_view part_name = "trail";

  std::vector<PositionSample> samples;  ///< Oldest first.

  void declare(Fields& fields) { fields.state("poses", samples); }
};

PositionSample interpolate(const PositionSample& before, const PositionSample& after, Time time) {
  const float share =
      static_cast<float>((time - before.time).count()) / static_cast<float>((after.time - before.time).count());
  const auto blend = [share](Vec3 from, Vec3 to) { return from + (to - from) * share; };
  return {time,
          blend(before.origin, after.origin),
          {blend(before.box.mins, after.box.mins), blend(before.box.maxs, after.box.maxs)}};
}

/// The player's position at `time`, interpolated. Nothing if the history ends no later than that.
std::optional<PositionSample> sample_at(const PositionHistory& history, Time time) {
  const auto after =
      std::ranges::find_if(history.samples, [time](const PositionSample& sample) { return sample.time > time; });
  if (after == history.samples.end()) return {};
  return after == history.samples.begin() ? *after : interpolate(*(after - 1), *after, time);
}

}  // namespace

void declare_rewinding(Registry& registry) { registry.add(part<PositionHistory>); }

void record_position(Level& level, Entity player) {
  if (!arena_settings(level).rewind_hitscan) return;
  std::vector<PositionSample>& samples = level.add<PositionHistory>(player).samples;
  const Time now = level.now();
  while (!samples.empty() && samples.back().time >= now) samples.pop_back();
  const auto is_recent = [now](const PositionSample& sample) { return sample.time >= now - longest_rewind; };
  samples.erase(samples.begin(), std::ranges::find_if(samples, is_recent));
  samples.push_back({now, net_of(level, player).pos.base, level.shared(player).box});
}

void forget_positions(Level& level, Entity player) {
  if (auto* history = level.find<PositionHistory>(player)) history->samples.clear();
}

Rewind::Rewind(Level& level, Entity shooter, Time time) : level_(level) {
  if (!arena_settings(level).rewind_hitscan) return;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    const auto* history = level.find<PositionHistory>(player);
    SharedState& body = level.shared(player);
    if (player == shooter || history == nullptr || !body.link.linked) return;
    const std::optional<PositionSample> past = sample_at(*history, time);
    if (!past) return;
    moved_.push_back({player, body.origin, body.box, past->origin, past->box});
    body.origin = past->origin;
    body.box = past->box;
    level.link(player);
  });
}

Rewind::~Rewind() {
  for (const RewoundPlayer& moved : moved_) {
    if (!level_.alive(moved.player)) continue;
    // What the shot itself changed, such as the height of a body that it killed, stays changed.
    SharedState& body = level_.shared(moved.player);
    if (body.origin == moved.past_origin) body.origin = moved.origin;
    if (body.box == moved.past_box) body.box = moved.box;
    if (body.link.linked) level_.link(moved.player);
  }
}

}  // namespace gentity::arena
