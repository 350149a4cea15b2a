// Volumes that act on the living players inside them.
#include "et/classes/classes.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "et/players/life.hpp"
#include "et/script/events.hpp"
#include "et/team.hpp"
#include "game/classes/classes.hpp"
#include "game/classes/trigger.hpp"
#include "game/movers/mover.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t axis_only = 1;
constexpr std::uint32_t allies_only = 2;
constexpr std::uint32_t no_bots = 4;
constexpr std::uint32_t bots_only = 8;

struct ClassFilter {
  std::uint32_t flag;
  PlayerClass admitted;
  const char* name;
};

constexpr auto class_filters = std::to_array<ClassFilter>({{16, PlayerClass::soldier, "soldier_only"},
                                                           {32, PlayerClass::field_ops, "fieldops_only"},
                                                           {64, PlayerClass::medic, "medic_only"},
                                                           {128, PlayerClass::engineer, "engineer_only"},
                                                           {256, PlayerClass::covert_ops, "covertops_only"}});

struct Hazard {
  static constexpr std::string_view part_name = "hazard";
  static constexpr std::uint32_t starts_off = 1;
  static constexpr std::uint32_t silent = 4;
  static constexpr std::uint32_t no_protection = 8;
  static constexpr std::uint32_t slow = 16;
  static constexpr std::uint32_t once = 32;

  int damage = 5;
  std::string sound = "sound/world/electro.wav";
  float life = 0;
  Time rests_until{};

  void declare(Fields& fields) {
    fields.key("dmg", damage, "Damage each time.", Zero::is_default);
    fields.key("sound", sound, "Played on the victim.");
    fields.key("life", life, "Seconds after a use at which it is removed; 0 for never.");
    fields.state("rests_until", rests_until);
  }
};

bool passes_filters(const Level& level, Entity self, Entity player) {
  const std::uint32_t flags = level.spawnflags(self);
  const Team team = team_of(level, player);
  const bool right_team = (flags & axis_only) != 0 ? team == axis : (flags & allies_only) == 0 || team == allies;
  const PlayerClass player_class = level.get<Combatant>(player).player_class;
  const auto shuts_out = [&](const ClassFilter& filter) {
    return (flags & filter.flag) != 0 && player_class != filter.admitted;
  };
  return is_in_play(level, self) && right_team && (flags & bots_only) == 0 &&
         std::ranges::none_of(class_filters, shuts_out);
}

// The script hears of every touch, even while the trigger waits.

void use_multiple(Level& level, Entity self, Entity /*other*/, Entity activator) {
  raise_event(level, self, ScriptEvent::activate);
  if (level.alive(self)) trip(level, self, activator);
}

void touch_multiple(Level& level, Entity self, Entity player) {
  if (passes_filters(level, self, player)) use_multiple(level, self, player, player);
}

void use_once(Level& level, Entity self, Entity /*other*/, Entity activator) {
  raise_event(level, self, ScriptEvent::activate);
  if (!level.alive(self) || level.next_think(self) != 0ms) return;
  level.on_touch(self, nullptr);
  level.think(self, remove_self, settling_frame);
  level.fire_targets(self, activator);
}

void touch_once(Level& level, Entity self, Entity player) {
  if (passes_filters(level, self, player)) use_once(level, self, player, player);
}

/// A use skips the filters.
Class with_filters(Class trigger, Touch touch, Use use) {
  trigger.spawnflags = {{axis_only, "axis_only", "Only the Axis set it off by touch."},
                        {allies_only, "allies_only", "Only the Allies do."},
                        {no_bots, "nobot", "Bots do not."},
                        {bots_only, "botonly", "Only bots do."}};
  for (const ClassFilter& filter : class_filters) {
    trigger.spawnflags.push_back({filter.flag, filter.name, "Only this class does."});
  }
  trigger.touch = touch;
  trigger.use = use;
  return trigger;
}

void spawn_teleporter(Level& level, Entity self) { set_up_trigger(level, self, EntityType::teleport_trigger); }

void enter_teleporter(Level& level, Entity self, Entity player) {
  if (!is_in_play(level, self)) return;
  if (const Entity exit = level.pick_target(self)) {
    teleport_player(level, player, level.shared(exit).origin, level.shared(exit).angles);
  }
}

void spawn_hazard(Level& level, Entity self) {
  set_up_trigger(level, self);
  if (has_flag(level, self, Hazard::starts_off)) level.unlink(self);
}

void touch_hazard(Level& level, Entity self, Entity player) {
  auto& hazard = level.get<Hazard>(self);
  if (!is_in_play(level, self) || !level.has(player, Trait::damageable) || hazard.rests_until > level.now()) return;
  const std::uint32_t flags = level.spawnflags(self);
  hazard.rests_until = level.now() + ((flags & Hazard::slow) != 0 ? 1000ms : settling_frame);
  if ((flags & Hazard::once) != 0) level.on_touch(self, nullptr);
  if ((flags & Hazard::silent) == 0) {
    level.temp_entity(level.shared(player).origin, Event::general_sound, level.sound_index(hazard.sound));
  }
  level.damage(player, {.amount = hazard.damage,
                        .attacker = self,
                        .inflictor = self,
                        .means = Means::trigger_hurt,
                        .flags = (flags & Hazard::no_protection) != 0 ? damage_flag::no_protection : std::uint8_t{}});
}

void use_hazard(Level& level, Entity self, Entity other, Entity activator) {
  toggle_presence(level, self, other, activator);
  if (const float life = level.get<Hazard>(self).life; life > 0) level.think(self, remove_self, from_seconds(life));
}

}  // namespace

void declare_et_triggers(Registry& registry) {
  registry.add(with_filters(multiple_trigger_class(), touch_multiple, use_multiple));
  registry.add(with_filters({.name = "trigger_once",
                             .help = "Fires its targets when a player is inside, or when it is used, and then goes.",
                             .shape = Shape::brush,
                             .spawn = spawn_plain_trigger},
                            touch_once, use_once));
  registry.add({.name = "trigger_teleport",
                .help = "Sends a player to one of its targets.",
                .shape = Shape::brush,
                .spawn = spawn_teleporter,
                .touch = enter_teleporter});
  registry.add({.name = "trigger_push", .help = "W:ET has no jump pads: there it only takes a slot."});
  registry.add({.name = "trigger_hurt",
                .help = "Hurts one player inside, ten times a second. A use turns it on or off.",
                .shape = Shape::brush,
                .parts = {part<Hazard>},
                .spawnflags = {{Hazard::starts_off, "start_off", "Off until used."},
                               {Hazard::silent, "silent", "Makes no sound."},
                               {Hazard::no_protection, "no_protection", "Marks its damage as passing protection."},
                               {Hazard::slow, "slow", "Hurts once a second."},
                               {Hazard::once, "once", "Hurts only once."}},
                .spawn = spawn_hazard,
                .touch = touch_hazard,
                .use = use_hazard});
}

}  // namespace gentity::et
