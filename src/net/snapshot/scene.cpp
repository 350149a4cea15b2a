#include "net/snapshot/scene.hpp"

#include <utility>

namespace gentity::net {
namespace {

constexpr Contents obstructing = mask::player_solid | mask::liquid;

template <class T>
T& grown_to(std::vector<T>& list, std::uint32_t index) {
  if (index >= list.size()) list.resize(index + 1);
  return list[index];
}

bool may_be_sent(const SharedState& shared) {
  return shared.link.linked && (shared.server_flags & server_flag::no_client) == 0;
}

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

}  // namespace

void SnapshotScene::forget_level() {
  first_event_ = end_of_events();
  events_.clear();
  footprints_.clear();
  announced_.clear();
  players_ = {};
  entities_.clear();
  audiences_.clear();
}

void SnapshotScene::begin(Time now, const CollisionSpace& space) {
  now_ = now;
  space_ = &space;
  players_ = {};
  watchers_ = {};
  everyone_ = 0;
  entities_.clear();
  portals_.clear();
  visibility_.begin(space);
  for (; !events_.empty() && events_.front().time + event_lifetime < now; ++first_event_) {
    events_.pop_front();
  }
}

void SnapshotScene::add_player(int client, const PlayerState& state) {
  players_.at(client) = &state;
  watchers_[state.client & (max_clients - 1)] |= client_bit(client);
  everyone_ |= client_bit(client);
  visibility_.add_viewpoint(eyes_of(state), client_bit(client));
}

void SnapshotScene::add_entity(Entity entity, const NetState& net, const SharedState& shared) {
  if (!may_be_sent(shared)) return;
  if (net.type == EntityType::temporary) {
    // The game repeats a player's surplus events this way, but `add_event` has them all.
    if ((net.flags & entity_flag::player_event) != 0) return;
    if (std::exchange(grown_to(announced_, entity.slot), entity.generation) == entity.generation) return;
    events_.push_back({.number = end_of_events(), .time = now_, .temp_entity = net});
    new_events_.push_back({entity, &shared});
  } else if (const std::optional<EntityCategory> category = category_of(entity, net, shared)) {
    if ((shared.server_flags & server_flag::portal) != 0) portals_.push_back(entities_.size());
    const Vec3 velocity = category == EntityCategory::missile ? net.pos.velocity(now_) : Vec3{};
    entities_.push_back({entity, &net, &shared, shared.link.bounds, velocity, *category});
  }
}

void SnapshotScene::add_event(const RaisedEvent& raised, const NetState& net, const SharedState& shared) {
  if (raised.event == Event::none || (!may_be_sent(shared) && raised.entity.slot >= max_clients)) return;
  events_.push_back({.number = end_of_events(),
                     .time = now_,
                     .source = raised.entity,
                     .predicted = raised.predicted,
                     .temp_entity = temp_entity_for(raised, net, shared)});
  new_events_.push_back({raised.entity, &shared});
}

void SnapshotScene::finish() {
  look_through_portals();
  audiences_.clear();
  for (const SendableEntity& sendable : entities_) audiences_.push_back(audience_of(sendable.entity, *sendable.shared));

  auto queued_event = events_.end() - std::ssize(new_events_);
  for (const auto& [source, shared] : new_events_) {
    if (may_be_sent(*shared)) queued_event->audience = audience_of(source, *shared);
    if (source.slot < max_clients) queued_event->audience |= watchers_[source.slot];
    queued_event->broadcast = (shared->server_flags & (server_flag::broadcast | server_flag::single_client)) != 0;
    ++queued_event;
  }
  new_events_.clear();
}

ClientMask SnapshotScene::audience_of(Entity entity, const SharedState& shared) {
  ClientMask allowed = everyone_;
  const ClientMask singled_out = watchers_[shared.single_client & (max_clients - 1)];
  if ((shared.server_flags & server_flag::single_client) != 0) allowed &= singled_out;
  if ((shared.server_flags & server_flag::not_single_client) != 0) allowed &= ~singled_out;
  if (allowed == 0 || (shared.server_flags & server_flag::broadcast) != 0) return allowed;

  CachedFootprint& cached = grown_to(footprints_, entity.slot);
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
