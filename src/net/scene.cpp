#include "net/scene.hpp"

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
std::optional<Kind> kind_of(Entity entity, const NetState& net, const SharedState& shared) {
  const bool obstructs = (shared.contents & obstructing) != 0;
  const bool radiates = net.loop_sound != 0 || net.constant_light != 0;
  bool is_noticed = true;
  switch (net.type) {
    case EntityType::player: return entity.slot < max_clients ? Kind::player : Kind::scenery;
    case EntityType::push_trigger:
    case EntityType::teleport_trigger: return Kind::solid;
    case EntityType::missile:
    case EntityType::grapple: return Kind::missile;
    case EntityType::general: is_noticed = net.model_index != 0 && shared.brush_model == 0; break;
    case EntityType::speaker: is_noticed = net.client != 0; break;
    case EntityType::item: is_noticed = (net.flags & entity_flag::no_draw) == 0; break;
    case EntityType::invisible: is_noticed = false; break;
    default: break;
  }
  if (obstructs) return Kind::solid;
  return is_noticed || radiates ? std::optional(Kind::scenery) : std::nullopt;
}

/// What the client reads of an entity to play its event.
NetState picture_of(const RaisedEvent& raised, const NetState& net, const SharedState& shared) {
  NetState picture{.type = EntityType::temporary,
                   .weapon = net.weapon,
                   .pos = {.base = truncated(shared.brush_model != 0 ? center(shared.link.bounds) : shared.origin)},
                   .event = {.parameter = raised.parameter},
                   .carried = {.event = raised.event},
                   .other = net.other};
  if (raised.entity.slot < max_clients) {
    picture.flags = entity_flag::player_event;
    picture.other = raised.entity;
    picture.client = net.client;
    if (raised.event == Event::fire_weapon) picture.powerups = net.powerups;
  }
  return picture;
}

}  // namespace

void Scene::forget_level() {
  first_happening_ = end_of_happenings();
  happenings_.clear();
  located_.clear();
  announced_.clear();
  players_ = {};
  entities_.clear();
  audiences_.clear();
}

void Scene::begin(Time now, const Space& space) {
  now_ = now;
  space_ = &space;
  players_ = {};
  watchers_ = {};
  everyone_ = 0;
  entities_.clear();
  portals_.clear();
  sight_.begin(space);
  for (; !happenings_.empty() && happenings_.front().time + event_patience < now; ++first_happening_) {
    happenings_.pop_front();
  }
}

void Scene::add_player(int client, const PlayerState& state) {
  players_.at(client) = &state;
  watchers_[state.client & (max_clients - 1)] |= only(client);
  everyone_ |= only(client);
  sight_.add_viewpoint(eyes_of(state), only(client));
}

void Scene::add_entity(Entity entity, const NetState& net, const SharedState& shared) {
  if (!may_be_sent(shared)) return;
  if (net.type == EntityType::temporary) {
    // The game repeats a player's surplus events this way, but `add_event` has them all.
    if ((net.flags & entity_flag::player_event) != 0) return;
    if (std::exchange(grown_to(announced_, entity.slot), entity.generation) == entity.generation) return;
    happenings_.push_back({.number = end_of_happenings(), .time = now_, .picture = net});
    unheard_.push_back({entity, &shared});
  } else if (const std::optional<Kind> kind = kind_of(entity, net, shared)) {
    if ((shared.server_flags & server_flag::portal) != 0) portals_.push_back(entities_.size());
    const Vec3 velocity = kind == Kind::missile ? net.pos.velocity(now_) : Vec3{};
    entities_.push_back({entity, &net, &shared, shared.link.bounds, velocity, *kind});
  }
}

void Scene::add_event(const RaisedEvent& raised, const NetState& net, const SharedState& shared) {
  if (raised.event == Event::none || (!may_be_sent(shared) && raised.entity.slot >= max_clients)) return;
  happenings_.push_back({.number = end_of_happenings(),
                         .time = now_,
                         .source = raised.entity,
                         .predicted = raised.predicted,
                         .picture = picture_of(raised, net, shared)});
  unheard_.push_back({raised.entity, &shared});
}

void Scene::finish() {
  look_through_portals();
  audiences_.clear();
  for (const Sendable& sendable : entities_) audiences_.push_back(audience_of(sendable.entity, *sendable.shared));

  auto happening = happenings_.end() - std::ssize(unheard_);
  for (const auto& [source, shared] : unheard_) {
    if (may_be_sent(*shared)) happening->audience = audience_of(source, *shared);
    if (source.slot < max_clients) happening->audience |= watchers_[source.slot];
    happening->broadcast = (shared->server_flags & (server_flag::broadcast | server_flag::single_client)) != 0;
    ++happening;
  }
  unheard_.clear();
}

Audience Scene::audience_of(Entity entity, const SharedState& shared) {
  Audience allowed = everyone_;
  const Audience singled_out = watchers_[shared.single_client & (max_clients - 1)];
  if ((shared.server_flags & server_flag::single_client) != 0) allowed &= singled_out;
  if ((shared.server_flags & server_flag::not_single_client) != 0) allowed &= ~singled_out;
  if (allowed == 0 || (shared.server_flags & server_flag::broadcast) != 0) return allowed;

  Located& located = grown_to(located_, entity.slot);
  if (!located.known || located.bounds != shared.link.bounds) {
    located = {shared.link.bounds, space_->world().visibility().footprint_of(shared.link.bounds), true};
  }
  return allowed & sight_.audience_of(located.footprint);
}

/// A portal may show another one, so this repeats until no client gains a view.
void Scene::look_through_portals() {
  std::vector<Audience> looking(portals_.size());
  for (bool gained = true; gained;) {
    gained = false;
    std::vector<std::pair<Vec3, Audience>> views;
    for (std::size_t i = 0; i < portals_.size(); ++i) {
      const Sendable& portal = entities_[portals_[i]];
      const Audience fresh = audience_of(portal.entity, *portal.shared) & ~looking[i];
      looking[i] |= fresh;
      if (fresh != 0) views.emplace_back(portal.net->origin2, fresh);
    }
    for (const auto& [camera, audience] : views) gained |= sight_.add_viewpoint(camera, audience);
  }
}

}  // namespace gentity::net
