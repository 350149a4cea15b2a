// Volumes that act on the living players inside them.
#include "engine/level/classes/classes.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"
#include "games/et/players/life.hpp"
#include "games/et/queries.hpp"
#include "games/et/round.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/events.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t axis_only = 1;
constexpr std::uint32_t allies_only = 2;
constexpr std::uint32_t no_bots = 4;
constexpr std::uint32_t bots_only = 8;

/// Only the triggers of an edition that has these filters have this part.
struct LegacyTriggerFilters {
  static constexpr std::string_view part_name = "more_trigger_filters";
  static constexpr std::uint32_t disguised_only = 512;
  static constexpr std::uint32_t carriers_only = 1024;

  int players = 0;

  void declare(Fields& fields) {
    fields.key("numPlayers", players, "Above 1, how many players must be inside. The trigger must have no origin.");
  }
};

struct PlayerClassFilter {
  std::uint32_t flag;
  PlayerClass admitted;
  const char* name;
};

constexpr auto class_filters = std::to_array<PlayerClassFilter>({{16, PlayerClass::soldier, "soldier_only"},
                                                                 {32, PlayerClass::field_ops, "fieldops_only"},
                                                                 {64, PlayerClass::medic, "medic_only"},
                                                                 {128, PlayerClass::engineer, "engineer_only"},
                                                                 {256, PlayerClass::covert_ops, "covertops_only"}});

struct HurtTrigger {
  static constexpr std::string_view part_name = "hazard";
  static constexpr std::uint32_t starts_off = 1;
  static constexpr std::uint32_t silent = 4;
  static constexpr std::uint32_t no_protection = 8;
  static constexpr std::uint32_t slow = 16;
  static constexpr std::uint32_t once = 32;

  int damage = 5;
  std::string sound = "sound/player/hurt_barbwire.wav";
  float life = 0;
  std::optional<bool> on;  ///< Empty in an older save, where the trigger is on if it is linked.
  Time rests_until{};

  void declare(Fields& fields) {
    fields.key("dmg", damage, "Damage each time.", Zero::is_default);
    fields.key("sound", sound, "Played on the victim.");
    fields.key("life", life, "Seconds after a use at which it is removed; 0 for never.");
    fields.state("on", on, "Only a use changes this.");
    fields.state("rests_until", rests_until);
    fields.digest(on.value_or(true));
  }
};

/// Counts players in the trigger's box. The game does not add the trigger's origin, so one with an origin miscounts.
int players_inside(const Level& level, Entity self) {
  int count = 0;
  for (int client = 0; client < max_clients; ++client) {
    const Entity player = level.player(client);
    if (!is_standing(level, player)) continue;
    const SharedState& body = level.shared(player);
    if (overlap(body.box + body.origin, level.shared(self).box)) ++count;
  }
  return count;
}

bool passes_legacy_filters(const Level& level, Entity self, Entity player) {
  const auto* filters = level.find<LegacyTriggerFilters>(self);
  if (filters == nullptr) return true;
  if (has_flag(level, self, LegacyTriggerFilters::disguised_only) && !is_disguised(level, player)) return false;
  if (has_flag(level, self, LegacyTriggerFilters::carriers_only) && !carries_objective(level, player)) return false;
  return filters->players <= 1 || players_inside(level, self) >= filters->players;
}

void warn_of_miscount(Level& level, Entity self) {
  const auto* filters = level.find<LegacyTriggerFilters>(self);
  if (filters == nullptr || filters->players <= 1 || level.shared(self).origin == Vec3{}) return;
  level.warn(self, "players-miscounted",
             "has an origin, which the game leaves out as it counts the players for `numPlayers`");
}

bool passes_filters(const Level& level, Entity self, Entity player) {
  if (level.player_state(player) == nullptr) return false;
  const std::uint32_t flags = level.spawnflags(self);
  const Team team = team_of(level, player);
  const bool right_team = (flags & axis_only) != 0 ? team == axis : (flags & allies_only) == 0 || team == allies;
  const PlayerClass player_class = level.get<ClientPersistent>(player).player_class;
  const auto shuts_out = [&](const PlayerClassFilter& filter) {
    return (flags & filter.flag) != 0 && player_class != filter.admitted;
  };
  return is_in_play(level, self) && right_team && (flags & bots_only) == 0 &&
         std::ranges::none_of(class_filters, shuts_out) && passes_legacy_filters(level, self, player);
}

/// Raises `activate`, which happens at every touch, even during the trigger's `wait`.
void raise_activate(Level& level, Entity self, Entity activator) {
  const Team team = is_player(level, activator) ? team_of(level, activator) : Team::free;
  const bool names_team = trigger_names_team(level) && (team == axis || team == allies);
  raise_event(level, self, ScriptEvent::activate, names_team ? side_name(team) : std::string_view());
}

void spawn_multiple(Level& level, Entity self) {
  warn_of_miscount(level, self);
  multiple_trigger_class().spawn(level, self);
}

void spawn_once(Level& level, Entity self) {
  warn_of_miscount(level, self);
  set_up_trigger(level, self);
}

void use_multiple(Level& level, Entity self, Entity /*other*/, Entity activator) {
  raise_activate(level, self, activator);
  if (level.alive(self)) fire_multiple_trigger(level, self, activator);
}

void touch_multiple(Level& level, Entity self, Entity player) {
  if (passes_filters(level, self, player)) use_multiple(level, self, player, player);
}

void use_once(Level& level, Entity self, Entity /*other*/, Entity activator) {
  raise_activate(level, self, activator);
  if (!level.alive(self) || level.next_think(self) != 0ms) return;
  level.on_touch(self, nullptr);
  level.think(self, remove_self, stock_frame_time);
  level.fire_targets(self, activator);
}

void touch_once(Level& level, Entity self, Entity player) {
  if (passes_filters(level, self, player)) use_once(level, self, player, player);
}

/// Adds the spawnflags that filter who can touch the trigger. A use ignores them.
Class with_filters(Class trigger, Edition edition, Touch touch, Use use) {
  if (trigger_names_team(edition)) trigger.help += " For a player that is `activate axis` or `activate allies`.";
  trigger.spawnflags = {{axis_only, "axis_only", "Only the Axis set it off by touch."},
                        {allies_only, "allies_only", "Only the Allies do."},
                        {no_bots, "nobot", "Bots do not."},
                        {bots_only, "botonly", "Only bots do."}};
  for (const PlayerClassFilter& filter : class_filters) {
    trigger.spawnflags.push_back({filter.flag, filter.name, "Only this class does."});
  }
  if (has_more_trigger_filters(edition)) {
    trigger.parts.push_back(part<LegacyTriggerFilters>);
    trigger.spawnflags.push_back(
        {LegacyTriggerFilters::disguised_only, "disguised_only", "Only a disguised player does."});
    trigger.spawnflags.push_back(
        {LegacyTriggerFilters::carriers_only, "objective_only", "Only an objective's carrier does."});
  }
  trigger.touch = touch;
  trigger.use = use;
  return trigger;
}

Class multiple_class() {
  Class trigger = multiple_trigger_class();
  trigger.help +=
      " The `wait` does not hold back its script, which gets `activate` at every use and at every command of a "
      "player inside.";
  trigger.spawn = spawn_multiple;
  return trigger;
}

void spawn_teleporter(Level& level, Entity self) { set_up_trigger(level, self, EntityType::teleport_trigger); }

void enter_teleporter(Level& level, Entity self, Entity player) {
  if (is_in_play(level, self)) teleport_to_target(level, self, player);
}

void spawn_hurt(Level& level, Entity self) {
  level.sound_index(level.get<HurtTrigger>(self).sound);
  set_up_trigger(level, self);
  level.get<HurtTrigger>(self).on = !has_flag(level, self, HurtTrigger::starts_off);
}

void touch_hurt(Level& level, Entity self, Entity player) {
  auto& hurt = level.get<HurtTrigger>(self);
  if (!hurt.on.value_or(true) || !is_in_play(level, self)) return;
  if (!level.has(player, Trait::damageable) || hurt.rests_until > level.now()) return;
  const std::uint32_t flags = level.spawnflags(self);
  hurt.rests_until = level.now() + ((flags & HurtTrigger::slow) != 0 ? 1000ms : stock_frame_time);
  if ((flags & HurtTrigger::once) != 0) level.on_touch(self, nullptr);
  if ((flags & HurtTrigger::silent) == 0) {
    level.temp_entity(level.shared(player).origin, Event::general_sound, level.sound_index(hurt.sound));
  }
  level.damage(player,
               {.amount = hurt.damage,
                .attacker = self,
                .inflictor = self,
                .means = Means::trigger_hurt,
                .flags = (flags & HurtTrigger::no_protection) != 0 ? damage_flag::no_protection : std::uint8_t{}});
}

void use_hurt(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  auto& hurt = level.get<HurtTrigger>(self);
  if (!hurt.on) {
    hurt.on = level.shared(self).link.linked || !is_in_play(level, self);
    if (is_in_play(level, self)) level.link(self);
  }
  hurt.on = !*hurt.on;
  if (hurt.life > 0) level.think(self, remove_self, from_seconds(hurt.life));
}

}  // namespace

bool admits(const Level& level, Entity trigger, Entity player) {
  return level.alive(trigger) && level.classname(trigger) == "trigger_multiple" && is_standing(level, player) &&
         passes_filters(level, trigger, player);
}

bool filters_within_team(const Level& level, Entity trigger) {
  const auto* filters = level.find<LegacyTriggerFilters>(trigger);
  std::uint32_t flags = bots_only;
  for (const PlayerClassFilter& filter : class_filters) flags |= filter.flag;
  if (filters != nullptr) flags |= LegacyTriggerFilters::disguised_only | LegacyTriggerFilters::carriers_only;
  return (level.spawnflags(trigger) & flags) != 0 || (filters != nullptr && filters->players > 1);
}

float hurt_rate(const Level& level, Entity entity) {
  const auto* hurt = level.find<HurtTrigger>(entity);
  if (hurt == nullptr) return 0;
  return static_cast<float>(hurt->damage) /
         to_seconds(has_flag(level, entity, HurtTrigger::slow) ? 1s : stock_frame_time);
}

bool is_switched_on(const Level& level, Entity entity) {
  const auto* hurt = level.find<HurtTrigger>(entity);
  return hurt != nullptr ? hurt->on.value_or(true) : !is_invisible_user_off(level, entity);
}

void declare_et_triggers(Registry& registry, Edition edition) {
  registry.add(with_filters(multiple_class(), edition, touch_multiple, use_multiple));
  registry.add(with_filters({.name = "trigger_once",
                             .help = "Fires its targets when a player is inside, or when it is used, and then goes. "
                                     "Its script gets `activate`.",
                             .shape = Shape::brush,
                             .spawn = spawn_once},
                            edition, touch_once, use_once));
  registry.add({.name = "trigger_teleport",
                .help = "Sends a player to one of its targets.",
                .shape = Shape::brush,
                .spawn = spawn_teleporter,
                .touch = enter_teleporter});
  registry.add({.name = "trigger_push", .help = "W:ET has no jump pads: there it only takes a slot."});
  registry.add({.name = "trigger_hurt",
                .help = "Hurts one player inside, ten times a second. A use turns it on or off; `setstate` does not.",
                .shape = Shape::brush,
                .parts = {part<HurtTrigger>},
                .spawnflags = {{HurtTrigger::starts_off, "start_off", "Off until used."},
                               {HurtTrigger::silent, "silent", "Makes no sound."},
                               {HurtTrigger::no_protection, "no_protection", "Marks its damage as passing protection."},
                               {HurtTrigger::slow, "slow", "Hurts once a second."},
                               {HurtTrigger::once, "once", "Hurts only once."}},
                .spawn = spawn_hurt,
                .touch = touch_hurt,
                .use = use_hurt});
}

std::vector<ClassEvent> trigger_events() {
  const std::vector<std::string_view> triggers{"trigger_multiple", "trigger_once"};
  return {
      {.classes = triggers,
       .event = ScriptEvent::activate,
       .help = "It is used, even during its `wait`.",
       .cause = ClassEvent::Cause::use},
      {triggers, ScriptEvent::activate, "A player touches it, likewise.", {""}, all_but(trigger_names_team)},
      {triggers,
       ScriptEvent::activate,
       "A player of that team touches or uses it, likewise.",
       {"axis", "allies"},
       trigger_names_team},
  };
}

}  // namespace gentity::et
