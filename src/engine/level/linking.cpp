// An entity's place in the level's space.
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/turn.hpp"

namespace gentity {
namespace {

Roles roles_of(const LevelState& state, const Record& record) {
  const bool rides = record.motion == MotionKind::missile && state.rules.constants.missiles_ride_movers &&
                     record.net->ground && record.net->ground != world_entity;
  const bool pushable = record.motion == MotionKind::physics || record.motion == MotionKind::client || rides;
  return ((record.traits & bit(Trait::damageable)) != 0 ? role::hurtable : 0) | (pushable ? role::pushable : 0);
}

}  // namespace

void update_roles(LevelState& state, Entity entity) {
  Record& record = state.pool[entity.slot];
  Link& link = record.shared.link;
  if (!link.linked || link.roles == roles_of(state, record)) return;
  link.roles = roles_of(state, record);
  state.space.reindex(entity, record.shared);
}

void Level::link(Entity entity) {
  if (entity == world_entity) return;
  LevelState& state = *state_;
  Record& linked = record_to_change(entity);
  state.space.link(entity, linked.shared, roles_of(state, linked));
  if ((linked.traits & mark::resting) != 0) wake(state, entity);
  if (linked.shared.contents != 0 && !state.resting.empty()) wake_missiles_in(state, linked.shared.link.bounds);
}

void Level::unlink(Entity entity) {
  Record& unlinked = record_to_change(entity);
  state_->space.unlink(entity, unlinked.shared);
  if ((unlinked.traits & mark::resting) != 0) wake(*state_, entity);
}

void Level::set_origin(Entity entity, Vec3 origin) {
  Record& moved = record(entity);
  if (state_->pool.is_client_slot(entity.slot)) return set_player_origin(*this, entity, origin);
  if (entity == world_entity) return refuse_call(*this, entity, "cannot-move", "the world cannot be moved");
  moved.shared.origin = origin;
  if (moved.net != nullptr) moved.net->pos = {.base = origin};
  if ((moved.traits & mark::resting) != 0) wake(*state_, entity);
}

Trace Level::trace(const Sweep& sweep, Entity pass) const {
  const Record* passed = records_->find(pass);
  return state_->space.trace(sweep, {pass, passed != nullptr ? passed->shared.owner : Entity{}});
}

Contents Level::point_contents(Vec3 point, Entity pass) const { return state_->space.point_contents(point, pass); }

std::vector<Entity> Level::entities_in(const Bounds& box, Contents contents, Roles roles) const {
  std::vector<Entity> found;
  state_->space.query(box, {contents, roles}, found);
  return found;
}

}  // namespace gentity
