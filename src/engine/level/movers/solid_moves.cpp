#include "engine/level/movers/solid_moves.hpp"

#include <algorithm>

#include "engine/level/level_state.hpp"
#include "engine/level/missile.hpp"

namespace gentity {

SharedState SolidMove::before() const {
  SharedState state = after;
  state.origin = from.origin;
  state.angles = from.angles;
  return state;
}

Vec3 SolidMove::carried(Vec3 origin, const Bounds& box) const {
  // Collision turns only brush models.
  if (after.brush_model == 0 || after.angles == from.angles) return origin + (after.origin - from.origin);
  const Vec3 arm = origin + center(box) - from.origin;
  const Axes was = axes_of(from.angles);
  const Axes is = axes_of(after.angles);
  return after.origin - center(box) + is.forward * dot(arm, was.forward) + is.right * dot(arm, was.right) +
         is.up * dot(arm, was.up);
}

void SolidMoves::record(Level& level, Entity solid, const SolidPose& from) {
  if (!level.alive(solid)) return;
  const SharedState& shared = level.shared(solid);
  if (!shared.link.linked || shared.contents == 0 || pose_of(shared) == from) return;

  const bool is_turned = shared.brush_model != 0 && (shared.angles != Vec3{} || from.angles != Vec3{});
  const Bounds box = grown(is_turned ? grown({}, turning_radius(shared.box)) : shared.box, 1);
  const Bounds swept = merged(box + from.origin, box + shared.origin);
  LevelState& state = level_state(level);
  if (moves_.empty()) world_bounds_ = state.space.world().model_bounds(0);
  swept_.push_back(swept);
  moves_.push_back({solid, from, shared});
  last_slot_ = std::max(last_slot_, solid.slot);
  wake_missiles_in(state, swept);
}

void SolidMoves::keep_first(std::size_t count) {
  if (count >= moves_.size()) return;
  moves_.resize(count);
  swept_.resize(count);
  while (index_ && indexed_ > count) index_->remove(static_cast<std::uint32_t>(--indexed_));
}

void SolidMoves::index_if_it_pays() const {
  constexpr std::size_t always_scanned = 16;
  constexpr std::size_t scans_per_insertion = 64;
  const std::size_t remaining = swept_.size() - indexed_;
  if (remaining <= always_scanned) return;
  scanned_ += remaining;
  if (scanned_ < scans_per_insertion * remaining) return;
  if (!index_) index_.emplace(world_bounds_);
  for (; indexed_ < swept_.size(); ++indexed_) index_->put(static_cast<std::uint32_t>(indexed_), swept_[indexed_]);
  scanned_ = 0;
}

std::vector<const SolidMove*> SolidMoves::near(const SharedState& entity) const {
  std::vector<const SolidMove*> found;
  index_if_it_pays();
  const Bounds reach = entity.box + entity.origin;
  const auto meets = [&](const Bounds& swept) { return overlap(reach, swept); };
  const auto visit = [&](std::size_t position) {
    const SolidMove& move = moves_[position];
    if (move.after.link.order > entity.link.order) found.push_back(&move);
    return BoxIndex::any_tags;
  };
  if (index_) index_->search(reach, meets, BoxIndex::any_tags, BoxIndex::no_id, visit);
  for (std::size_t position = indexed_; position < swept_.size(); ++position) {
    if (meets(swept_[position])) visit(position);
  }
  if (found.size() > 1) std::ranges::sort(found, {}, [](const SolidMove* move) { return move->after.link.order; });
  return found;
}

}  // namespace gentity
