#include "games/et/players/hit_boxes.hpp"

#include <utility>

#include "engine/collision/entity_box.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/movement/et_move.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/life.hpp"
#include "games/et/queries.hpp"
#include "games/et/weapons/handling.hpp"

namespace gentity::et {
namespace {

constexpr PerEdition<std::size_t> remembered_frames{.v2_60 = 10, .legacy = 40};
/// The body's box ends below the head of a player who is not upright.
constexpr PerEdition<bool> lowers_torso{.v2_60 = false, .legacy = true};
constexpr PerEdition<bool> bodies_stop_shots{.v2_60 = true, .legacy = false};

constexpr Bounds head_about_anchor{{-6, -6, -2}, {6, 6, 10}};
/// No box reaches further than this from the origin.
constexpr Bounds widest_reach{{-48, -48, -48}, {48, 48, 56}};
constexpr float patient_top = 24;

BodyPose present_pose(const Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const SharedState& body = level.shared(player);
  const bool crouched = is_crouched(level, player);
  HitPosture posture = HitPosture::upright;
  if ((crouched && client.state.ground) || client.water_level >= 2) posture = HitPosture::low;
  if (is_prone(level, player)) posture = HitPosture::prone;
  if (!is_standing(level, player)) posture = HitPosture::wounded;
  return {level.now(), body.origin, client.state.view_angles, body.box.maxs.z, posture, crouched};
}

bool teleport_bit_of(const Level& level, Entity player) {
  return (player_state_of(level, player).flags & entity_flag::teleport) != 0;
}

BodyPose blend_poses(const BodyPose& before, const BodyPose& after, Time time) {
  const float share = to_seconds(time - before.time) / to_seconds(after.time - before.time);
  BodyPose pose = share < 0.5F ? before : after;
  pose.origin = before.origin + (after.origin - before.origin) * share;
  pose.top = before.top + (after.top - before.top) * share;
  for (int i = 0; i < 3; ++i) {
    pose.angles[i] = before.angles[i] + std::remainder(after.angles[i] - before.angles[i], 360.0F) * share;
  }
  return pose;
}

Trace meet_box(Vec3 start, Vec3 end, const Bounds& box) {
  return trace_entity_box({.start = start, .end = end, .mask = contents::body}, {.box = box}, contents::body,
                          GameKind::et);
}

/// Takes the contents of entities away for as long as it lives.
class HiddenEntities {
 public:
  explicit HiddenEntities(Level& level) : level_(level) {}
  HiddenEntities(const HiddenEntities&) = delete;
  HiddenEntities& operator=(const HiddenEntities&) = delete;
  ~HiddenEntities() {
    for (const auto& [shared, made_of] : hidden_) shared->contents = made_of;
  }

  /// Returns whether the entity would have stopped a shot.
  bool hide(Entity entity) {
    if (!level_.alive(entity) || entity == world_entity) return false;
    SharedState& shared = level_.shared(entity);
    if (!shared.link.linked || (shared.contents & mask::shot) == 0) return false;
    hidden_.emplace_back(&shared, std::exchange(shared.contents, 0));
    return true;
  }

 private:
  Level& level_;
  std::vector<std::pair<SharedState*, Contents>> hidden_;
};

/// Makes `nearest` the hit on the player, if that comes first.
void meet_player(const Level& level, const ShotRay& ray, Entity player, Trace& nearest) {
  const BodyPose pose = pose_at(level, player, ray.seen_at);
  const Trace passing = meet_box(ray.start, ray.end, widest_reach + pose.origin);
  if (!passing.start_solid && passing.fraction >= nearest.fraction) return;

  const auto try_box = [&](const Bounds& box, float earlier) {
    Trace hit = meet_box(ray.start, ray.end, box);
    if (hit.fraction >= nearest.fraction) return;
    hit.end -= normalized(ray.end - ray.start) * earlier;
    hit.entity = player;
    nearest = hit;
  };
  Bounds torso = torso_box_of(pose, level.map().edition());
  if (ray.seeks_patient && pose.posture == HitPosture::wounded) torso.maxs.z = pose.origin.z + patient_top;
  try_box(torso, 0);
  try_box(head_box_of(pose), 1);
  if (const std::optional<Bounds> legs = legs_box_of(pose)) try_box(*legs, 1);
}

}  // namespace

void BodyPose::declare(Fields& fields) {
  fields.state("time", time);
  fields.state("origin", origin);
  fields.state("angles", angles);
  fields.state("top", top);
  fields.state("posture", posture);
  fields.state("crouched", crouched);
}

void PoseHistory::declare(Fields& fields) {
  fields.state("poses", poses);
  fields.state("teleport_bit", teleport_bit);
}

void remember_pose(Level& level, Entity player) {
  auto& history = level.add<PoseHistory>(player);
  std::vector<BodyPose>& poses = history.poses;
  const bool is_tracked = is_standing(level, player) && mount_of(level, player) != Mount::vehicle;
  const bool teleport_bit = teleport_bit_of(level, player);
  if (std::exchange(history.teleport_bit, teleport_bit) != teleport_bit || !is_tracked) poses.clear();
  if (!is_tracked) return;
  if (poses.size() >= remembered_frames(level)) poses.erase(poses.begin());
  poses.push_back(present_pose(level, player));
}

BodyPose pose_at(const Level& level, Entity player, std::optional<Time> time) {
  const auto* history = level.find<PoseHistory>(player);
  const bool is_rewound = time && history != nullptr && !history->poses.empty() && *time < history->poses.back().time &&
                          history->teleport_bit == teleport_bit_of(level, player) && is_standing(level, player) &&
                          match_settings(level).antilag;
  if (!is_rewound) return present_pose(level, player);
  const auto after = std::ranges::find_if(history->poses, [&](const BodyPose& pose) { return pose.time > *time; });
  return after == history->poses.begin() ? *after : blend_poses(*std::prev(after), *after, *time);
}

Bounds head_box_of(const BodyPose& pose) {
  constexpr float nod = 0.75F;
  constexpr float prone_pitch = -10;
  constexpr float neck = 18;
  const bool is_prone = pose.posture == HitPosture::prone;
  const float pitch = is_prone ? prone_pitch : std::remainder(pose.angles.x, 360.0F) * nod;
  const Axes view = axes_of({pitch, pose.angles.y, 0});
  // Forward, to the right, and straight up.
  Vec3 place{5, 5, pose.crouched ? 2.0F : 20.0F};
  if (is_prone) place = {24, 0, -34};
  if (pose.posture == HitPosture::wounded) place = {-26, 5, -40};
  return head_about_anchor +
         (pose.origin + view.forward * place.x + view.right * place.y + view.up * neck + Vec3{0, 0, place.z});
}

Bounds torso_box_of(const BodyPose& pose, Edition edition) {
  Bounds box = standing_box;
  const auto below_head = [&](float least) { return std::max(head_box_of(pose).mins.z - pose.origin.z, least); };
  if (!lowers_torso(edition)) {
    box.maxs.z = pose.top;
  } else if (pose.posture == HitPosture::low) {
    box.maxs.z = below_head(21);
  } else if (pose.posture == HitPosture::prone) {
    box.maxs.z = below_head(-8);
  } else if (pose.posture == HitPosture::wounded) {
    box.maxs.z = 4;
  }
  return box + pose.origin;
}

std::optional<Bounds> legs_box_of(const BodyPose& pose) {
  if (pose.posture != HitPosture::prone && pose.posture != HitPosture::wounded) return std::nullopt;
  const Vec3 offset = legs_limb.offset(pose.angles.y);
  return legs_limb.box + (pose.origin + (pose.posture == HitPosture::prone ? offset : -offset));
}

Trace trace_shot(Level& level, const ShotRay& ray) {
  HiddenEntities hidden(level);
  std::vector<Entity> targets;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    if (player == ray.shooter || !hidden.hide(player) || player == ray.passed) return;
    if (!ray.seeks_patient || team_mates(level, ray.shooter, player)) targets.push_back(player);
  });
  hidden.hide(ray.passed);
  if (!bodies_stop_shots(level)) {
    for (const Entity body : body_slots_of(level)) hidden.hide(body);
  }
  if (ray.seeks_patient) {
    for (const Entity entity :
         level.entities_in({min(ray.start, ray.end), max(ray.start, ray.end)}, contents::corpse)) {
      if (is_charge(level, entity)) hidden.hide(entity);
    }
  }

  Trace nearest = level.trace({.start = ray.start, .end = ray.end, .mask = mask::shot}, ray.shooter);
  for (const Entity player : targets) meet_player(level, ray, player, nearest);
  return nearest;
}

BodyPart part_hit(const Level& level, Entity victim, Vec3 point, Vec3 aim, std::optional<Time> seen_at) {
  constexpr float depth = 64;
  // Only statistics tell the other parts apart.
  constexpr float hips = 6;
  constexpr float half_chest = 11;
  const BodyPose pose = pose_at(level, victim, seen_at);
  const Trace head = meet_box(point, point + aim * depth, head_box_of(pose));
  if (head.fraction < 1 || head.start_solid) return BodyPart::head;

  const Vec3 offset = point - pose.origin;
  const Axes facing = axes_of({0, pose.angles.y, 0});
  if (pose.posture == HitPosture::prone) {
    return dot(offset, facing.forward) < standing_box.mins.x ? BodyPart::legs : BodyPart::torso;
  }
  if (offset.z < (pose.crouched ? -hips : hips)) return BodyPart::legs;
  const Vec3 deepest = offset - aim * dot(offset, aim);
  return std::fabs(dot(deepest, facing.right)) > half_chest ? BodyPart::arms : BodyPart::torso;
}

}  // namespace gentity::et
