#include "games/arena/corpse.hpp"

#include "engine/level/client.hpp"
#include "engine/level/physics.hpp"
#include "games/arena/animation.hpp"
#include "games/arena/player.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

constexpr Time corpse_lies = 5000ms;
constexpr Time corpse_lasts = 6500ms;

/// A part of the world entity: the queue of entities that are reused as corpses.
struct CorpseSlots {
  static constexpr std::string_view part_name = "corpse_slots";

  std::array<Entity, 8> slots;
  std::size_t next = 0;

  void declare(Fields& fields) {
    fields.state("slots", slots);
    fields.state("next", next);
  }
};

struct Corpse {
  static constexpr std::string_view part_name = "corpse";

  Time since{};

  void declare(Fields& fields) { fields.state("since", since); }
};

void sink(Level& level, Entity self) {
  if (level.now() - level.get<Corpse>(self).since > corpse_lasts) return level.unlink(self);
  level.net(self).pos.base.z -= 1;
  level.think(self, 100ms);
}

}  // namespace

void declare_corpses(Registry& registry) {
  registry.add(part<CorpseSlots>);
  registry.add({.name = "bodyque",
                .help = "One of the eight corpses that a level can show.",
                .shape = Shape::runtime,
                .parts = {part<Corpse>},
                .think = sink,
                .die = body_die});
}

void make_corpse_slots(Level& level) {
  for (Entity& slot : level.add<CorpseSlots>(world_entity).slots) {
    slot = level.spawn("bodyque");
    if (slot) level.set(slot, Trait::never_free);
  }
}

void gib(Level& level, Entity body, int killer_number) {
  defuse_kamikaze(level, body);
  level.add_event(body, Event::gib, killer_number);
  level.set(body, Trait::damageable, false);
  level.net(body).type = EntityType::invisible;
  level.shared(body).contents = 0;
}

void body_die(Level& level, Entity body, const Hit& /*hit*/) {
  if (level.health(body) <= gib_health) gib(level, body, 0);
}

void leave_corpse(Level& level, Entity player) {
  level.unlink(player);
  if (level.get<ClientPersistent>(player).eliminated) return;
  const NetState& body = level.net(player);
  if ((level.point_contents(body.origin) & contents::no_drop) != 0) return;
  auto& queue = level.get<CorpseSlots>(world_entity);
  const Entity corpse = queue.slots.at(queue.next++ % queue.slots.size());
  if (!level.alive(corpse)) return;

  level.unlink(corpse);
  NetState& net = level.net(corpse);
  const Time event_time = net.event_time;
  net = body;
  net.event_time = event_time;
  net.event = {.parameter = body.event.parameter};
  net.flags = entity_flag::dead;
  net.powerups = net.loop_sound = 0;
  // Show the final pose of the death animation, so that clients do not play it again.
  net.legs_animation = net.torso_animation = std::min(body.legs_animation & ~animation::toggle_bit, 4) | 1;
  if (body.ground) {
    net.pos.type = TrajectoryType::stationary;
  } else {
    net.pos = {.type = TrajectoryType::gravity,
               .time = level.now(),
               .base = body.pos.base,
               .delta = player_state_of(level, player).velocity};
  }
  move_kamikaze(level, player, corpse);

  SharedState& shared = level.shared(corpse);
  shared.origin = net.pos.base;
  shared.box = level.shared(player).box;
  shared.contents = contents::corpse;
  shared.owner = player;
  make_physical(level, corpse, {.clip_mask = mask::dead_solid});
  level.set(corpse, Trait::damageable, level.health(player) > gib_health);
  level.get<Corpse>(corpse).since = level.now();
  level.think(corpse, corpse_lies);
  level.link(corpse);
}

}  // namespace gentity::arena
