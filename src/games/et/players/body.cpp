#include "games/et/players/body.hpp"

#include <fmt/core.h>

#include "engine/level/level_access.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/turn.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/shown/popups.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int body_slots = 8;
constexpr Time body_lasts = 10s;
constexpr Time body_sinks_for = 1800ms;
constexpr Vec3 body_sinking{0, 0, -8};
constexpr Time undressing_time = 2500ms;
constexpr int undressed_at = 250;

/// A part of each entity in the body queue.
struct Corpse {
  static constexpr std::string_view part_name = "body";

  Team uniform = Team::free;  ///< `Team::free` once a covert ops has taken it.
  PlayerClass player_class = PlayerClass::soldier;
  Time undressed_for{};

  void declare(Fields& fields) {
    fields.state("uniform", uniform);
    fields.state("class", player_class);
    fields.state("undressed_for", undressed_for);
  }
};

void spawn_body_slot(Level& level, Entity self) { level.set(self, Trait::never_free); }

void clear_body(Level& level, Entity self) {
  level.cancel_think(self);
  set_motion(level, self, MotionKind::none);
  level.set(self, Trait::damageable, false);
  level.unlink(self);
  if (const Entity notice = event_for_all(level, Event::corpse_gone, 0, level.shared(self).origin)) {
    level.net(notice).other2 = self;
  }
}

void sink_body(Level& level, Entity self) {
  set_motion(level, self, MotionKind::none);
  level.set(self, Trait::damageable, false);
  level.shared(self).contents = 0;
  level.net(self).pos = {
      .type = TrajectoryType::linear, .time = level.now(), .base = level.shared(self).origin, .delta = body_sinking};
  level.link(self);
  level.think(self, clear_body, body_sinks_for);
}

void destroy_body(Level& level, Entity self, const Hit& hit) {
  if (level.health(self) > gib_health) return;
  show_gibs(level, self, hit);
  clear_body(level, self);
}

/// A free entity of the body queue, or else the one that would go first.
Entity next_body_slot(const Level& level) {
  const std::vector<Entity> bodies = body_slots_of(level);
  const auto oldest = std::ranges::min_element(bodies, {}, [&](Entity body) { return level.next_think(body); });
  return oldest != bodies.end() ? *oldest : Entity{};
}

void show_body(Level& level, Entity body, Entity player) {
  const auto& client = level.get<Client>(player);
  const PlayerState& state = client.state;
  const auto& life = level.get<PlayerLife>(player);
  NetState& net = level.net(body);
  net = {.type = EntityType::corpse,
         .weapon = static_cast<std::uint8_t>(state.weapon),
         .team = static_cast<std::uint8_t>(client.team),
         .flags = entity_flag::dead | (life.has_helmet ? 0 : entity_flag::helmet_lost),
         .apos = {.type = TrajectoryType::interpolate, .base = {0, state.view_angles.y, 0}},
         .time = level.now(),
         .model_index = static_cast<int>(client.team),
         .model_index2 = static_cast<int>(level.get<ClientPersistent>(player).player_class),
         .client = state.client,
         .legs_animation = static_cast<std::uint16_t>(life.fall_animations[0]),
         .torso_animation = static_cast<std::uint16_t>(life.fall_animations[1])};
  level.add<NetExtras>(body) = {.fire_start = -1, .effect1 = life.fall_ends_at.count()};
}

void put_on_uniform(Level& level, Entity body, Entity player) {
  constexpr int stripped_models = 4;
  auto& fallen = level.get<Corpse>(body);
  NetState& net = level.net(body);
  fallen.uniform = Team::free;
  net.flags |= entity_flag::helmet_lost;
  net.model_index += stripped_models;
  net.time2 = 1ms;

  auto& persistent = level.get<ClientPersistent>(player);
  persistent.disguised = true;
  persistent.uniform_owner = net.client;
  persistent.uniform_class = fallen.player_class;
  level.log("disguise", player);
  level.add_event(player, Event::uniform_taken);
  earn(level, player, reward::uniform_taken);
  const Entity owner = level.player(net.client);
  const std::string_view name = owner ? player_name(level, owner) : "an enemy";
  center_print(level, player, fmt::format("You wear the uniform of {}^7", name), 1);
  show_job_done(level, player);
  raise_deed(level, DeedKind::disguise, player, body);
}

}  // namespace

void declare_bodies(Registry& registry) {
  registry.add(part<Corpse>);
  registry.add("body.sink", sink_body);
  registry.add("body.clear", clear_body);
  registry.add("body.destroy", destroy_body);
  registry.add({.name = "bodyque",
                .help = "A slot kept for a body that a player leaves behind.",
                .shape = Shape::runtime,
                .spawn = spawn_body_slot});
}

void reserve_body_slots(Level& level) {
  for (int i = 0; i < body_slots; ++i) level.spawn("bodyque");
}

std::vector<Entity> body_slots_of(const Level& level) {
  // The queue's slots follow the players'.
  std::vector<Entity> bodies;
  for (int slot = max_clients; slot < max_clients + body_slots; ++slot) {
    if (const Entity body = entity_at(level, slot); body && level.classname(body) == "bodyque") bodies.push_back(body);
  }
  return bodies;
}

void leave_body(Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const Entity body = next_body_slot(level);
  if (!body) return;
  show_body(level, body, player);
  level.set_origin(body, client.state.origin);
  level.shared(body).box = level.shared(player).box;
  level.shared(body).contents = contents::corpse;
  make_physical(level, body, {.clip_mask = mask::dead_solid});
  level.net(body).ground = client.state.ground;
  level.net(body).displaced = !client.state.ground;
  level.add<Corpse>(body) = {client.team, level.get<ClientPersistent>(player).player_class};
  level.set_health(body, level.health(player));
  level.set(body, Trait::damageable);
  level.on_die(body, destroy_body);
  level.link(body);
  level.think(body, sink_body, body_lasts);
}

std::optional<int> uniform_progress(const Level& level, Entity body, Entity player) {
  const auto* fallen = level.find<Corpse>(body);
  if (fallen == nullptr || !is_class(level, player, PlayerClass::covert_ops)) return std::nullopt;
  if (fallen->uniform != enemy_of(team_of(level, player)) || carries_objective(level, player)) return std::nullopt;
  return static_cast<int>(undressed_at * std::min(fallen->undressed_for, undressing_time) / undressing_time);
}

void work_on_uniform(Level& level, Entity body, Entity player) {
  const std::optional<int> progress = uniform_progress(level, body, player);
  if (!progress) return;
  if (*progress >= undressed_at) return put_on_uniform(level, body, player);
  level.get<Corpse>(body).undressed_for += clock_of(level).now - clock_of(level).previous;
  level.net(body).time = level.now();
}

}  // namespace gentity::et
