#include "engine/level/client.hpp"

#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/movers/door.hpp"
#include "engine/level/player_rules.hpp"
#include "gentity/player.hpp"

namespace gentity {
namespace {

/// Clients keep only this many of a player's latest events.
constexpr int events_kept = 2;

EventSlot take_waiting_event(Client& client) {
  const EventRing& ring = client.state.events;
  const int number = client.shown_events = std::max(client.shown_events, ring.sequence - events_kept);
  ++client.shown_events;
  return {ring.event(number), static_cast<std::uint8_t>(number & 3), ring.parameter(number)};
}

/// An arena spectator who follows a player holds a copy of that player's whole state.
bool has_own_state(Entity player, const Client& client) { return client.state.client == static_cast<int>(player.slot); }

bool spectator_touches(const Level& level, Entity trigger) {
  const NetState* net = level.find_net(trigger);
  return (net != nullptr && net->type == EntityType::teleport_trigger) || level.find<DoorTrigger>(trigger) != nullptr;
}

}  // namespace

void DamageTaken::declare(Fields& fields) {
  fields.state("absorbed", absorbed);
  fields.state("lost", lost);
  fields.state("direction", direction);
}

void Client::declare(Fields& fields) {
  fields.state("state", state, "All that movement reads and writes: playerState_t.");
  fields.state("command", command, "The latest one received.");
  fields.state("name", name, "As others see it.");
  fields.state("user_info", user_info, "The client's own settings.");
  fields.state("team", team, "0 free, 1 red or Axis, 2 blue or Allies, 3 spectator.");
  fields.state("water_level", water_level, "0 dry, 1 feet, 2 waist, 3 under.");
  fields.state("water_type", water_type, "The contents of that liquid.");
  fields.state("shown_events", shown_events, "How many of the player's events others have been shown.");
  fields.state("wounds", wounds, "What the player has taken since the last frame.");
  fields.state("in_transit", in_transit, "Spawning only to be placed elsewhere.");
  fields.state("body_origin", body_origin, "Where the game last put the player for collision.");
  fields.state("bot_skill", bot_skill, "From 1 to 5 for a bot, and otherwise 0.");
}

void record_damage(Level& level, Entity player, const Hit& hit) { level.get<Client>(player).wounds.lost += hit.amount; }

void refresh_player_state(Level& level, Entity player, Client& client) {
  if (!has_own_state(player, client)) return;
  client.state.health = level.health(player);
  client.state.standing.team = client.team;
}

void adopt_player_state_writes(Level& level, Entity player, Client& client) {
  const PlayerState& state = client.state;
  if (!has_own_state(player, client)) return;
  if (state.health == level.health(player) && state.standing.team == client.team) return;
  if (state.standing.team != client.team) {
    level.warn(player, "read-only", "standing.team cannot be set; the player's `team` command changes the team");
  }
  level.set_health(player, state.health);
}

void adopt_program_writes(Level& level, Entity player, Client& client) {
  adopt_player_state_writes(level, player, client);
  const SharedState& body = level.shared(player);
  if (body.origin == client.body_origin) return;
  set_player_origin(level, player, body.origin);
  if (body.link.linked) level.link(player);
}

void migrate_saved_player(Level& level, Entity player, Client& client) {
  if (client.body_origin) return;
  client.body_origin = level.shared(player).origin;
  refresh_player_state(level, player, client);
}

void set_player_origin(Level& level, Entity player, Vec3 origin) {
  auto& client = level.get<Client>(player);
  PlayerState& state = client.state;
  if (state.origin != origin) {
    rules_of(level).player_jumped(level, player);
    state.flags ^= entity_flag::teleport;
    state.ground = {};
  }
  state.origin = origin;
  place_body(level, player, client, origin);
  level.net(player).pos = {.base = origin};
}

void set_view(Level& level, Entity player, Vec3 angles) {
  auto& client = level.get<Client>(player);
  for (int axis = 0; axis < 3; ++axis) {
    client.state.delta_angles.at(axis) = angle_to_short(angles[axis]) - client.command.angles.at(axis);
  }
  client.state.view_angles = level.net(player).angles = angles;
}

void player_state_to_net(const Level& level, NetState& net, Client& client) {
  const PlayerState& player = client.state;
  const auto* overrides = level.find<PlayerOverrides>(level.player(player.client));
  const bool unseen = player.move_type == MoveType::intermission || player.move_type == MoveType::spectator ||
                      player.health <= rules_of(level).constants.gib_health ||
                      (overrides != nullptr && overrides->hidden);
  net.type = unseen ? EntityType::invisible : EntityType::player;
  net.pos.type = net.apos.type = TrajectoryType::interpolate;
  net.pos.base = truncated(player.origin);
  net.pos.delta = player.velocity;
  net.apos.base = truncated(player.view_angles);
  net.angles2.y = static_cast<float>(player.movement_direction);
  net.legs_animation = player.legs_animation;
  net.torso_animation = player.torso_animation;
  net.client = player.client;
  net.flags = player.health <= 0 ? player.flags | entity_flag::dead : player.flags & ~entity_flag::dead;
  net.weapon = player.weapon;
  net.ground = player.ground;
  net.displaced = false;
  net.loop_sound = player.loop_sound;
  net.powerups = 0;
  for (std::size_t i = 0; i < player.powerups.size(); ++i) net.powerups |= player.powerups[i] != 0ms ? 1 << i : 0;

  if (player.external_event.event != Event::none) {
    net.event = player.external_event;
  } else if (client.shown_events < player.events.sequence) {
    net.event = take_waiting_event(client);
  }
}

void send_extra_event(Level& level, Entity player, Client& client) {
  const EventRing& ring = client.state.events;
  if (client.shown_events >= ring.sequence) return;
  const Entity carrier = level.temp_entity(client.state.origin, Event::none);
  if (!carrier) return;

  // As in the original, whose ring holds two events, an event that has been overwritten is replaced by the newer one.
  const int oldest = client.shown_events;
  const int stored = oldest + (ring.sequence - 1 - oldest) / events_kept * events_kept;
  NetState& net = level.net(carrier);
  net.carried = {ring.event(stored), static_cast<std::uint8_t>(oldest & 3)};
  const EventSlot external = std::exchange(client.state.external_event, {});
  player_state_to_net(level, net, client);
  client.state.external_event = external;
  net.type = EntityType::temporary;

  net.flags |= entity_flag::player_event;
  net.other = player;
  SharedState& shared = level.shared(carrier);
  shared.server_flags |= server_flag::not_single_client;
  shared.single_client = player.slot;
}

void touch_triggers(Level& level, Entity player, Client& client) {
  constexpr Vec3 search_reach{40, 40, 52};
  PlayerState& state = client.state;
  // The arena game's eliminated have no health, but pass doors and teleporters as spectators do.
  const bool flies_on_team = client.team != Team::spectator && state.move_type == MoveType::spectator;
  if (level.health(player) <= 0 && !flies_on_team) return;

  const Bounds body = level.shared(player).box + state.origin;
  const Bounds nearby{state.origin - search_reach, state.origin + search_reach};
  for (const Entity trigger :
       client.in_transit ? std::vector<Entity>() : level.entities_in(nearby, contents::trigger)) {
    Record* record = level_state(level).pool.find(trigger);
    if (record == nullptr || callback_id(*record, Callback::touch) == 0) continue;
    if ((record->shared.contents & contents::trigger) == 0) continue;
    const bool spectates = client.team == Team::spectator || state.move_type == MoveType::spectator;
    if (spectates && !spectator_touches(level, trigger)) continue;

    const bool is_item = record->net != nullptr && record->net->type == EntityType::item;
    const Vec3 offset = is_item ? state.origin - record->net->pos.position(level.now()) : Vec3{};
    if (is_item ? overlap(rules_of(level).constants.item_reach, {offset, offset})
                : level_state(level).space.in_contact(body, record->shared)) {
      call(level, Callback::touch, trigger, player);
    }
  }
  if (state.jump_pad_move != state.move_count) {
    state.jump_pad_move = 0;
    state.jump_pad = {};
  }
}

}  // namespace gentity
