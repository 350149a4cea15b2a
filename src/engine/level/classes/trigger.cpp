
// Triggers: invisible volumes that act on the living players inside them.
#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"

namespace gentity {
namespace {

struct TriggerMultiple {
  static constexpr std::string_view part_name = "multiple";

  float wait = 0.5F;
  float random = 0;

  void declare(Fields& fields) {
    fields.key("wait", wait, "Seconds before it can fire again. With 0 or less it fires only once.");
    fields.key("random", random, "Seconds by which the wait varies, either way.");
  }
};

struct TriggerHurt {
  static constexpr std::string_view part_name = "hurt_zone";
  static constexpr std::uint32_t starts_off = 1;
  static constexpr std::uint32_t silent = 4;
  static constexpr std::uint32_t no_protection = 8;
  static constexpr std::uint32_t slow = 16;

  int damage = 5;
  int sound = 0;
  Time rests_until{};

  void declare(Fields& fields) {
    fields.key("dmg", damage, "Damage each time.", Zero::is_default);
    fields.state("sound", sound);
    fields.state("rests_until", rests_until);
  }
};

constexpr std::uint32_t spectators_only = 1;

void spawn_multiple(Level& level, Entity self) {
  auto& trigger = level.get<TriggerMultiple>(self);
  if (trigger.wait > 0) trigger.random = bounded_spread(level, self, trigger.wait, trigger.random);
  set_up_trigger(level, self);
}

void spawn_always(Level& level, Entity self) { level.think(self, 3 * stock_frame_time); }

void fire_and_free(Level& level, Entity self) {
  level.fire_targets(self, self);
  level.free(self);
}

void spawn_teleporter(Level& level, Entity self) {
  level.sound_index(jump_pad_sound);
  set_up_trigger(level, self, EntityType::teleport_trigger);
  if ((level.spawnflags(self) & spectators_only) != 0) level.shared(self).server_flags = server_flag::no_client;
}

void enter_teleporter(Level& level, Entity self, Entity other) {
  const Client* client = client_of(level, other);
  if (client != nullptr && client->state.move_type == MoveType::dead) return;
  const bool is_spectator = client != nullptr && client->team == Team::spectator;
  if ((level.spawnflags(self) & spectators_only) == 0 || is_spectator) teleport_to_target(level, self, other);
}

void spawn_hurt_zone(Level& level, Entity self) {
  level.get<TriggerHurt>(self).sound = level.sound_index("sound/world/electro.wav");
  set_up_trigger(level, self);
  if ((level.spawnflags(self) & TriggerHurt::starts_off) != 0) level.unlink(self);
}

void hurt_player(Level& level, Entity self, Entity player) {
  auto& zone = level.get<TriggerHurt>(self);
  if (!level.has(player, Trait::damageable) || zone.rests_until > level.now()) return;
  const std::uint32_t flags = level.spawnflags(self);
  zone.rests_until = level.now() + ((flags & TriggerHurt::slow) != 0 ? 1000ms : stock_frame_time);
  if ((flags & TriggerHurt::silent) == 0)
    level.temp_entity(level.shared(player).origin, Event::general_sound, zone.sound);
  level.damage(player,
               {.amount = zone.damage,
                .attacker = self,
                .inflictor = self,
                .means = Means::trigger_hurt,
                .flags = (flags & TriggerHurt::no_protection) != 0 ? damage_flag::no_protection : std::uint8_t{}});
}

void toggle_link(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (level.shared(self).link.linked) return level.unlink(self);
  level.link(self);
}

}  // namespace

void set_up_trigger(Level& level, Entity self, std::optional<EntityType> sent_as) {
  SharedState& shared = level.shared(self);
  shared.contents = contents::trigger;
  if (sent_as) {
    level.net(self).type = *sent_as;
  } else {
    shared.server_flags = server_flag::no_client;
  }
  level.link(self);
}

Class multiple_trigger_class() {
  return {.name = "trigger_multiple",
          .help = "Fires its targets when a player is inside, or when it is used, and then waits.",
          .shape = Shape::brush,
          .parts = {part<TriggerMultiple>},
          .spawn = spawn_multiple};
}

// The pending think is the wait itself, and has nothing to do when it comes.
void fire_multiple_trigger(Level& level, Entity self, Entity activator) {
  if (level.next_think(self) != 0ms) return;
  level.fire_targets(self, activator);
  if (!level.alive(self)) return;
  const auto& trigger = level.get<TriggerMultiple>(self);
  if (trigger.wait > 0) return level.think(self, varied_wait(level, trigger.wait, trigger.random));
  level.on_touch(self, nullptr);
  level.think(self, remove_self, stock_frame_time);
}

float hurt_rate(const Level& level, Entity entity) {
  const auto* zone = level.find<TriggerHurt>(entity);
  if (zone == nullptr) return 0;
  return static_cast<float>(zone->damage) /
         to_seconds((level.spawnflags(entity) & TriggerHurt::slow) != 0 ? 1s : stock_frame_time);
}

float rearm_time(const Level& level, Entity entity) {
  const auto* trigger = level.find<TriggerMultiple>(entity);
  return trigger != nullptr ? trigger->wait : 0;
}

void declare_triggers(Registry& registry) {
  registry.add({.name = "trigger_always",
                .help = "Fires its targets once, as the level begins.",
                .spawn = spawn_always,
                .think = fire_and_free});
  registry.add({.name = "trigger_teleport",
                .help = "Sends a player to one of its targets.",
                .shape = Shape::brush,
                .spawnflags = {{spectators_only, "spectator", "Only for spectators."}},
                .spawn = spawn_teleporter,
                .touch = enter_teleporter});
  registry.add({.name = "trigger_hurt",
                .help = "Hurts one player inside, ten times a second. A use turns it on or off.",
                .shape = Shape::brush,
                .parts = {part<TriggerHurt>},
                .spawnflags = {{TriggerHurt::starts_off, "start_off", "Off until used."},
                               {TriggerHurt::silent, "silent", "Makes no sound."},
                               {TriggerHurt::no_protection, "no_protection", "Nothing protects against it."},
                               {TriggerHurt::slow, "slow", "Hurts once a second."}},
                .spawn = spawn_hurt_zone,
                .touch = hurt_player,
                .use = toggle_link});
}

}  // namespace gentity
