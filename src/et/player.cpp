#include "et/player.hpp"

#include "et/classes/spawn_spots.hpp"
#include "game/client.hpp"
#include "game/damage.hpp"
#include "game/settings.hpp"

namespace gentity::et {
namespace {

constexpr Vec3 above_spot{0, 0, 9};
constexpr int standing_view_height = 40;
constexpr int wounded_view_height = -16;
constexpr float wounded_top = 24;
constexpr Time spawn_protection = 3000ms;
constexpr Time pain_interval = 700ms;

/// Each medic makes the whole team tougher.
int starting_health(Level& level, Team team) {
  constexpr int usual = 100;
  constexpr int per_medic = 10;
  constexpr int most = 125;
  int health = usual;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team && level.get<Combatant>(player).player_class == PlayerClass::medic) health += per_medic;
  });
  return std::min(health, most);
}

int health_above_start(const Combatant& combatant) { return combatant.level_of(Skill::battle_sense) >= 3 ? 15 : 0; }

void show(Level& level, Entity player, Client& client) {
  NetState& net = level.net(player);
  show_player(net, client);
  // A wounded player stays in sight for longer than in Quake 3.
  if (client.state.move_type == MoveType::dead && client.state.health > gib_health) net.type = EntityType::player;
}

/// What outlives a life is the standing, and the counters by which clients tell new events from old.
void reset_state(Level& level, Client& client, const Combatant& combatant) {
  const PlayerState old = std::exchange(client.state, {});
  PlayerState& state = client.state;
  state.client = old.client;
  state.events = old.events;
  state.flags = (old.flags ^ entity_flag::teleport) & entity_flag::teleport;
  state.standing = old.standing;
  state.standing.team = client.team;
  ++state.standing.spawn_count;

  state.command_time = level.now();
  state.move_type = client.team == Team::spectator ? MoveType::spectator : MoveType::normal;
  state.gravity = to_int(settings_of(level).gravity);
  state.speed = to_int(settings_of(level).speed);
  state.view_height = standing_view_height;
  state.health = starting_health(level, client.team);
  state.max_health = state.health + health_above_start(combatant);
  client.wounds = {};
}

void fall_wounded(Level& level, Entity self, const Hit& hit) {
  auto& client = level.get<Client>(self);
  client.state.move_type = MoveType::dead;
  client.state.view_height = wounded_view_height;
  ++client.state.standing.deaths;

  if (const Entity obituary = level.temp_entity(client.state.origin, Event::obituary, static_cast<int>(hit.means))) {
    level.net(obituary).other = self;
    level.net(obituary).other2 = hit.attacker;
    level.shared(obituary).server_flags |= server_flag::broadcast;
  }
  SharedState& body = level.shared(self);
  body.contents = contents::corpse;
  body.box.maxs.z = wounded_top;
  level.link(self);
  level.add_event(self, Event::death_1);
}

void show_wounds(Level& level, Entity player, Client& client) {
  constexpr int no_direction = 255;
  constexpr int most_shown = 127;
  const Wounds wounds = std::exchange(client.wounds, {});
  if (wounds.lost == 0 || client.state.health <= 0) return;

  DamageFeedback& feedback = client.state.damage;
  const Vec3 angles = angles_of(wounds.direction.value_or(Vec3{}));
  feedback.pitch = wounds.direction ? to_int(angles.x / 360 * 256) : no_direction;
  feedback.yaw = wounds.direction ? to_int(angles.y / 360 * 256) : no_direction;
  feedback.count = std::min(wounds.lost, most_shown);
  ++feedback.event;

  if (Time& quiet_until = level.get<Combatant>(player).quiet_until; quiet_until < level.now()) {
    quiet_until = level.now() + pain_interval;
    level.add_event(player, Event::pain, client.state.health);
  }
}

}  // namespace

void Combatant::declare(Fields& fields) {
  fields.state("class", player_class);
  fields.state("skill_levels", skill_levels);
  fields.state("protected_until", protected_until);
  fields.state("quiet_until", quiet_until);
}

void declare_player(Registry& registry) {
  registry.add({.name = "player",
                .help = "Someone who has joined.",
                .shape = Shape::runtime,
                .parts = {part<Combatant>},
                .pain = note_wound,
                .die = fall_wounded});
}

void spawn_player(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  auto& combatant = level.get<Combatant>(player);
  const bool plays = client.team != Team::spectator;
  level.unlink(player);
  reset_state(level, client, combatant);
  combatant.protected_until = level.now() + spawn_protection;
  level.set_health(player, client.state.health);
  level.set(player, Trait::damageable, plays);
  level.set(player, Trait::no_knockback, false);

  const Entity spot = choose_spawn_spot(level, client.team);
  if (!spot && !client.in_transit)
    level.warn({}, "no-spawn-spot", "the map has no spawn spot; players start at (0 0 0)");
  SharedState& body = level.shared(player);
  body.origin = client.state.origin = spot ? level.shared(spot).origin + above_spot : Vec3{};
  body.box = standing_box;
  body.contents = plays ? contents::body : 0;
  set_view(level, player, spot ? level.shared(spot).angles : Vec3{});
  show(level, player, client);
  if (!plays) return;
  level.link(player);
  level.fire_targets(spot, player);
}

void gib(Level& level, Entity player) {
  level.set(player, Trait::damageable, false);
  level.shared(player).contents = 0;
  level.link(player);
  level.add_event(player, Event::gib);
}

void commit_suicide(Level& level, Entity player) {
  if (level.health(player) <= 0 || !level.has(player, Trait::damageable)) return;
  take_health(level, player,
              {.amount = level.health(player), .attacker = player, .inflictor = player, .means = Means::suicide});
}

void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles) {
  auto& client = level.get<Client>(player);
  level.shared(player).origin = client.state.origin = origin + Vec3{0, 0, 1};
  client.state.flags ^= entity_flag::teleport;
  set_view(level, player, angles);
  show(level, player, client);
  if (client.team != Team::spectator) level.link(player);
}

void run_player_command(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  client.state.command_time = client.command.time;
  touch_triggers(level, player, client);
}

void show_players(Level& level) {
  for_each_player(level, [&](Entity player, Client& client) {
    client.state.health = level.health(player);
    show_wounds(level, player, client);
    show(level, player, client);
  });
}

}  // namespace gentity::et
