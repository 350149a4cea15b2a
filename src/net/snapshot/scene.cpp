#include "net/snapshot/scene.hpp"

#include <bit>
#include <utility>

namespace gentity::net {
namespace {

/// Nothing for what a client would neither draw, hear nor collide with. Its events still get through.
std::optional<EntityCategory> category_of(Entity entity, const NetState& net, const SharedState& shared) {
  const bool obstructs = (shared.contents & obstructing) != 0;
  const bool radiates = net.loop_sound != 0 || net.constant_light != 0;
  bool is_noticed = true;
  switch (net.type) {
    case EntityType::player: return entity.slot < max_clients ? EntityCategory::player : EntityCategory::scenery;
    case EntityType::push_trigger:
    case EntityType::teleport_trigger: return EntityCategory::solid;
    case EntityType::missile:
    case EntityType::grapple: return EntityCategory::missile;
    case EntityType::general: is_noticed = net.model_index != 0 && shared.brush_model == 0; break;
    case EntityType::speaker: is_noticed = net.client != 0; break;
    case EntityType::item: is_noticed = (net.flags & entity_flag::no_draw) == 0; break;
    case EntityType::invisible: is_noticed = false; break;
    default: break;
  }
  if (obstructs) return EntityCategory::solid;
  return is_noticed || radiates ? std::optional(EntityCategory::scenery) : std::nullopt;
}

/// What the client reads of an entity to play its event.
NetState temp_entity_for(const RaisedEvent& raised, const NetState& net, const SharedState& shared) {
  NetState temp_entity{.type = EntityType::temporary,
                       .weapon = net.weapon,
                       .pos = {.base = truncated(shared.brush_model != 0 ? center(shared.link.bounds) : shared.origin)},
                       .event = {.parameter = raised.parameter},
                       .carried = {.event = raised.event},
                       .other = net.other};
  if (raised.entity.slot < max_clients) {
    temp_entity.flags = entity_flag::player_event;
    temp_entity.other = raised.entity;
    temp_entity.client = net.client;
    if (raised.event == Event::fire_weapon) temp_entity.powerups = net.powerups;
  }
  return temp_entity;
}

std::uint32_t slot_of(const SendableEntity& sendable) { return sendable.entity.slot; }

/// False too for bounds that are inside out, or not finite.
bool is_ordinary(const Bounds& box) {
  const auto is_length = [](float size) { return size >= 0 && std::isfinite(size); };
  const Vec3 size = box.maxs - box.mins;
  return is_length(size.x) && is_length(size.y) && is_length(size.z);
}

}  // namespace

void SnapshotScene::forget_level() {
  first_event_ = end_of_events();
  events_.clear();
  footprints_.clear();
  announced_.clear();
  players_ = {};
  entities_.clear();
  audiences_.clear();
  unsettled.reset();
  forget_still();
}

void SnapshotScene::begin(Time now, const CollisionSpace& space) {
  now_ = now;
  space_ = &space;
  players_ = {};
  watchers_ = {};
  everyone_ = 0;
  entities_.clear();
  portals_.clear();
  restrictions_.clear();
  dependencies_.clear();
  kept_listed_.clear();
  visibility_.begin(space);
  for (; !events_.empty() && events_.front().time + event_lifetime < now; ++first_event_) {
    events_.pop_front();
  }
}

void SnapshotScene::add_player(int client, const PlayerState& state, std::optional<Vec3> camera) {
  players_.at(client) = &state;
  watchers_[state.client & (max_clients - 1)] |= client_bit(client);
  everyone_ |= client_bit(client);
  visibility_.add_viewpoint(camera.value_or(eyes_of(state)), client_bit(client));
}

void SnapshotScene::add_entity(Entity entity, const NetState& net, const SharedState& shared) {
  if (!may_be_sent(shared)) return;
  if (net.type == EntityType::temporary) {
    // The game repeats a player's surplus events this way, but `add_event` has them all.
    if ((net.flags & entity_flag::player_event) != 0) return;
    if (is_new_temporary(entity)) queue_event({.temp_entity = net}, entity, shared, Range::by_server_flags);
  } else if (const std::optional<EntityCategory> category = category_of(entity, net, shared)) {
    const Vec3 velocity = category == EntityCategory::missile ? net.pos.velocity(now_) : Vec3{};
    add_sendable({entity, &net, &shared, shared.link.bounds, velocity, *category});
  }
}

bool SnapshotScene::settle(std::uint32_t slot, const NetState* net) {
  const bool was_added = !entities_.empty() && entities_.back().entity.slot == slot;
  const bool settles =
      net == nullptr ||
      (slot >= first_still_slot && net->pos.is_stationary() && net->apos.is_stationary() &&
       !std::ranges::binary_search(kept_listed_, slot) && (!was_added || can_be_still(entities_.size() - 1)));
  if (settles && was_added) {
    still_.put(entities_.back(), space_->world().visibility());
    entities_.pop_back();
  } else {
    still_.erase(slot);
  }
  return settles;
}

bool SnapshotScene::can_be_still(std::size_t index) const {
  constexpr auto special_flags =
      server_flag::broadcast | server_flag::portal | server_flag::single_client | server_flag::not_single_client;
  const SendableEntity& sendable = entities_[index];
  return (sendable.category == EntityCategory::solid || sendable.category == EntityCategory::scenery) &&
         sendable.range == Range::by_server_flags && (sendable.shared->server_flags & special_flags) == 0 &&
         sendable.essential_to == 0 && (restrictions_.empty() || restrictions_.back().first != index) &&
         is_ordinary(sendable.bounds);
}

void SnapshotScene::keep_listed(Entity entity) {
  if (entity.slot < first_still_slot) return;
  kept_listed_.insert(std::ranges::upper_bound(kept_listed_, entity.slot), entity.slot);
  unsettled->insert(entity.slot);
}

const SendableEntity* SnapshotScene::next_entity(std::uint32_t slot) const {
  const auto listed = std::ranges::lower_bound(entities_, slot, {}, slot_of);
  const std::uint32_t still = still_.slots().next(slot);
  return listed != entities_.end() && slot_of(*listed) < still ? &*listed : still_.find(still);
}

void SnapshotScene::add_event(const RaisedEvent& raised, const NetState& net, const SharedState& shared) {
  if (raised.event == Event::none || (!may_be_sent(shared) && raised.entity.slot >= max_clients)) return;
  queue_event(
      {.source = raised.entity, .predicted = raised.predicted, .temp_entity = temp_entity_for(raised, net, shared)},
      raised.entity, shared, Range::by_server_flags);
}

void SnapshotScene::add_sendable(const SendableEntity& sendable, ClientMask allowed) {
  if ((sendable.shared->server_flags & server_flag::portal) != 0) portals_.push_back(entities_.size());
  if (allowed != all_clients) restrictions_.emplace_back(entities_.size(), allowed);
  entities_.push_back(sendable);
}

bool SnapshotScene::is_new_temporary(Entity entity) {
  return std::exchange(grown_to(announced_, entity.slot), entity.generation) != entity.generation;
}

void SnapshotScene::queue_event(const QueuedEvent& event, Entity carrier, const SharedState& shared, Range range,
                                ClientMask allowed) {
  const std::uint64_t number = end_of_events();
  QueuedEvent& queued_event = events_.emplace_back(event);
  queued_event.number = number;
  queued_event.time = now_;
  new_events_.push_back({carrier, &shared, range, allowed});
}

void SnapshotScene::add_dependency(Entity seen, const SharedState& shared, Entity needed, bool essential) {
  if (!shared.link.linked) return;
  dependencies_.push_back({seen, &shared, needed, essential});
  keep_listed(needed);
}

void SnapshotScene::finish() {
  grown_to(footprints_, std::bit_ceil(std::max<std::size_t>(entities_.size(), EntityPool::first_extra_slot)) - 1);
  look_through_portals();
  still_.find_audiences(visibility_);
  audiences_.clear();
  for (const SendableEntity& sendable : entities_) {
    grown_to(indices_, sendable.entity.slot) = audiences_.size();
    audiences_.push_back(audience_of(sendable.entity, *sendable.shared, sendable.range));
  }
  meet_dependencies();
  for (const auto& [index, allowed] : restrictions_) audiences_[index] &= allowed;

  auto queued_event = events_.end() - std::ssize(new_events_);
  for (const auto& [source, shared, range, allowed] : new_events_) {
    if (may_be_sent(*shared) || range == Range::everywhere)
      queued_event->audience = audience_of(source, *shared, range);
    // An entity that is sent for another's sake takes its events along.
    if (const auto index = dependencies_.empty() ? std::nullopt : index_of(source)) {
      queued_event->audience |= audiences_[*index];
    }
    if (source.slot < max_clients) queued_event->audience |= watchers_[source.slot];
    queued_event->audience &= allowed;
    queued_event->broadcast |= range == Range::by_server_flags &&
                               (shared->server_flags & (server_flag::broadcast | server_flag::single_client)) != 0;
    ++queued_event;
  }
  new_events_.clear();
}

std::optional<std::size_t> SnapshotScene::index_of(Entity entity) const {
  const auto found = std::ranges::lower_bound(entities_, entity.slot, {}, slot_of);
  if (found == entities_.end() || found->entity != entity) return std::nullopt;
  return found - entities_.begin();
}

/// What is needed may need something in turn, so this repeats until no audience grows.
void SnapshotScene::meet_dependencies() {
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Dependency& dependency : dependencies_) {
      const std::optional<std::size_t> needed = index_of(dependency.needed);
      if (!needed) continue;
      const std::optional<std::size_t> seen = index_of(dependency.seen);
      const ClientMask audience = seen ? audiences_[*seen] : audience_of(dependency.seen, *dependency.shared);
      grew |= (audience & ~audiences_[*needed]) != 0;
      audiences_[*needed] |= audience;
      if (dependency.essential) entities_[*needed].essential_to |= audience;
    }
  }
}

ClientMask SnapshotScene::audience_of(Entity entity, const SharedState& shared, Range range) {
  ClientMask allowed = everyone_;
  const ClientMask singled_out = watchers_[shared.single_client & (max_clients - 1)];
  if ((shared.server_flags & server_flag::single_client) != 0) allowed &= singled_out;
  if ((shared.server_flags & server_flag::not_single_client) != 0) allowed &= ~singled_out;
  const bool is_flagged = range == Range::by_server_flags && (shared.server_flags & server_flag::broadcast) != 0;
  if (allowed == 0 || is_flagged || range == Range::everywhere) return allowed;

  CachedFootprint& cached = footprints_[entity.slot & (footprints_.size() - 1)];
  if (!cached.known || cached.bounds != shared.link.bounds) {
    cached = {shared.link.bounds, space_->world().visibility().footprint_of(shared.link.bounds), true};
  }
  return allowed & visibility_.audience_of(cached.footprint);
}

/// A portal may show another one, so this repeats until no client gains a view.
void SnapshotScene::look_through_portals() {
  std::vector<ClientMask> looking(portals_.size());
  for (bool gained = true; gained;) {
    gained = false;
    std::vector<std::pair<Vec3, ClientMask>> views;
    for (std::size_t i = 0; i < portals_.size(); ++i) {
      const SendableEntity& portal = entities_[portals_[i]];
      const ClientMask fresh = audience_of(portal.entity, *portal.shared) & ~looking[i];
      looking[i] |= fresh;
      if (fresh != 0) views.emplace_back(portal.net->origin2, fresh);
    }
    for (const auto& [camera, audience] : views) gained |= visibility_.add_viewpoint(camera, audience);
  }
}

}  // namespace gentity::net
