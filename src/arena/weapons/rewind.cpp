#include "arena/weapons/rewind.hpp"

#include "arena/settings.hpp"
#include "arena/weapons/weapons.hpp"
#include "game/client.hpp"
#include "game/lookup.hpp"

namespace gentity::arena {
namespace {

/// The stock server's 17 frames. An older shot meets the oldest position.
constexpr Time longest_rewind = 800ms;

struct Pose {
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
struct Trail {
  static constexpr std::string_view part_name = "trail";

  std::vector<Pose> poses;  ///< Oldest first.

  void declare(Fields& fields) { fields.state("poses", poses); }
};

Pose between(const Pose& before, const Pose& after, Time time) {
  const float share =
      static_cast<float>((time - before.time).count()) / static_cast<float>((after.time - before.time).count());
  const auto blend = [share](Vec3 from, Vec3 to) { return from + (to - from) * share; };
  return {time,
          blend(before.origin, after.origin),
          {blend(before.box.mins, after.box.mins), blend(before.box.maxs, after.box.maxs)}};
}

/// Nothing if the trail ends no later than `time`.
std::optional<Pose> pose_at(const Trail& trail, Time time) {
  const auto after = std::ranges::find_if(trail.poses, [time](const Pose& pose) { return pose.time > time; });
  if (after == trail.poses.end()) return {};
  return after == trail.poses.begin() ? *after : between(*(after - 1), *after, time);
}

}  // namespace

void declare_rewinding(Registry& registry) { registry.add(part<Trail>); }

void record_position(Level& level, Entity player) {
  if (!arena_settings(level).rewind_hitscan) return;
  std::vector<Pose>& poses = level.add<Trail>(player).poses;
  const Time now = level.now();
  std::erase_if(poses, [now](const Pose& pose) { return pose.time < now - longest_rewind || pose.time >= now; });
  poses.push_back({now, net_of(level, player).pos.base, level.shared(player).box});
}

void forget_positions(Level& level, Entity player) {
  if (auto* trail = level.find<Trail>(player)) trail->poses.clear();
}

Rewind::Rewind(Level& level, Entity shooter, Time time) : level_(level) {
  if (!arena_settings(level).rewind_hitscan) return;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    const auto* trail = level.find<Trail>(player);
    SharedState& body = level.shared(player);
    if (player == shooter || trail == nullptr || !body.link.linked) return;
    const std::optional<Pose> past = pose_at(*trail, time);
    if (!past) return;
    moved_.push_back({player, body.origin, body.box, past->origin, past->box});
    body.origin = past->origin;
    body.box = past->box;
    level.link(player);
  });
}

Rewind::~Rewind() {
  for (const Moved& moved : moved_) {
    if (!level_.alive(moved.player)) continue;
    // What the shot itself changed, such as the height of a body that it killed, stays changed.
    SharedState& body = level_.shared(moved.player);
    if (body.origin == moved.past_origin) body.origin = moved.origin;
    if (body.box == moved.past_box) body.box = moved.box;
    if (body.link.linked) level_.link(moved.player);
  }
}

}  // namespace gentity::arena
