#include "games/et/classes/activation.hpp"

#include "engine/level/classes/classes.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/teams.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/key_choices.hpp"
#include "games/et/player.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/round.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/events.hpp"
#include "games/et/shown/materials.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t pressed_by_touch = 8;

struct InvisibleUser {
  static constexpr std::string_view part_name = "invisible_user";
  static constexpr std::uint32_t starts_off = 1;
  static constexpr std::uint32_t fires_when_switched_on = 2;
  static constexpr std::uint32_t silent_when_off = 4;

  float delay = 0;
  std::string cursor_hint;
  std::string off_noise = "sound/movers/doors/default_door_locked.wav";
  bool on = true;
  std::optional<Time> ignores_uses_until;

  void declare(Fields& fields) {
    fields.key("delay", delay, "Seconds after a use for which it ignores others.");
    fields.key("cursorhint", cursor_hint, "The icon that a player who looks at it is shown.", cursor_hints);
    fields.key("offnoise", off_noise, "Played for a player who tries it while it is off.");
    fields.state("on", on);
    fields.state("deaf_until", ignores_uses_until);
    fields.digest(on);
  }
};

struct AlarmBox {
  static constexpr std::string_view part_name = "alarm_box";
  static constexpr std::uint32_t starts_on = 1;

  int health = 10;
  std::string noise;
  bool on = false;

  void declare(Fields& fields) {
    fields.key("health", health, "Damage that it takes to break.", Zero::is_default);
    fields.key("noise", noise, "Played when it is switched.");
    fields.state("on", on);
    fields.digest(on);
  }
};

void spawn_invisible_user(Level& level, Entity self) {
  level.get<InvisibleUser>(self).on = !has_flag(level, self, InvisibleUser::starts_off);
  if (!has_flag(level, self, InvisibleUser::silent_when_off))
    level.sound_index(level.get<InvisibleUser>(self).off_noise);
  set_up_trigger(level, self);
}

void fire_invisible_user(Level& level, Entity self, Entity activator, std::string_view team) {
  raise_event(level, self, ScriptEvent::activate, team);
  level.fire_targets(self, activator);
}

void use_invisible_user(Level& level, Entity self, Entity other, Entity /*activator*/) {
  auto& user = level.get<InvisibleUser>(self);
  if (user.ignores_uses_until && level.now() <= *user.ignores_uses_until) return;
  user.ignores_uses_until = level.now() + from_seconds(user.delay);

  if (!is_player(level, other)) {
    user.on = !user.on;
    if (user.on && has_flag(level, self, InvisibleUser::fires_when_switched_on))
      fire_invisible_user(level, self, other, {});
  } else if (user.on) {
    fire_invisible_user(level, self, other, side_name(team_of(level, other)));
  } else if (!has_flag(level, self, InvisibleUser::silent_when_off)) {
    level.temp_entity(level.shared(other).origin, Event::general_sound, level.sound_index(user.off_noise));
  }
}

/// A button's `allowteams` applies only when another entity uses it. For a player whom it would refuse, the button is
/// used with no activator, and the activator is set afterwards.
void press_button(Level& level, Entity self, Entity player) {
  if (level.get<Mover>(self).state != MoverState::at_start) return;
  if (team_allowed(level, self, player)) return level.use(self, player, player);
  const Entity master = team_master(level, self);
  level.use(self, player, {});
  if (auto* mover = level.find<Mover>(master)) mover->activator = player;
}

void spawn_button(Level& level, Entity self) {
  button_class().spawn(level, self);
  if (auto& mover = level.get<Mover>(self); mover.wait == -1s) mover.stay = MoverReturn::for_ever;
}

void bump_button(Level& level, Entity self, Entity player) {
  if (level.player_state(player) == nullptr) return;
  if (has_flag(level, self, pressed_by_touch) && is_in_play(level, self)) press_button(level, self, player);
}

void spawn_alarm_box(Level& level, Entity self) {
  auto& alarm = level.get<AlarmBox>(self);
  alarm.on = has_flag(level, self, AlarmBox::starts_on);
  level.net(self).type = EntityType::alarm_box;
  level.net(self).frame = alarm.on ? 1 : 0;
  level.set_health(self, alarm.health);
  level.set(self, Trait::damageable);
  level.link(self);
}

void switch_alarm(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (level.health(self) <= 0) return;
  auto& alarm = level.get<AlarmBox>(self);
  alarm.on = !alarm.on;
  level.net(self).frame = alarm.on ? 1 : 0;
  if (!alarm.noise.empty()) level.add_event(self, Event::general_sound, level.sound_index(alarm.noise));
  level.fire_targets(self, activator);
}

void break_alarm(Level& level, Entity self, const Hit& /*hit*/) {
  constexpr int broken_frame = 2;
  level.set(self, Trait::damageable, false);
  level.net(self).frame = broken_frame;
  level.add_event(self, Event::break_sound, static_cast<int>(Material::metal));
}

bool is_used_by_activate_key(const Level& level, Entity entity) {
  if (is_secret_door(level, entity)) return level.get<DoorLock>(entity).key != DoorLock::locked;
  return level.find<InvisibleUser>(entity) != nullptr || level.find<AlarmBox>(entity) != nullptr ||
         level.classname(entity) == "props_footlocker";
}

}  // namespace

bool takes_activate_key(const Level& level, Entity entity) {
  return is_door(level, entity) || level.classname(entity) == "func_button" || is_used_by_activate_key(level, entity);
}

bool activate(Level& level, Entity entity, Entity player) {
  if (!level.alive(entity) || !is_in_play(level, entity)) return false;
  if (is_door(level, entity)) {
    try_door(level, entity, player, player);
  } else if (level.classname(entity) == "func_button" && level.find<Mover>(entity) != nullptr) {
    press_button(level, entity, player);
  } else if (is_used_by_activate_key(level, entity)) {
    level.use(entity, player, player);
  } else {
    return pick_up_by_activate_key(level, entity, player);
  }
  return true;
}

std::optional<std::string_view> cursor_hint_key(const Level& level, Entity entity) {
  const auto* user = level.find<InvisibleUser>(entity);
  return user != nullptr ? std::optional<std::string_view>(user->cursor_hint) : std::nullopt;
}

bool is_invisible_user_off(const Level& level, Entity entity) {
  const auto* user = level.find<InvisibleUser>(entity);
  return user != nullptr && !user->on;
}

void declare_switches(Registry& registry) {
  registry.add(
      {.name = "func_invisible_user",
       .help = "An unseen volume for the activate key: its script gets `activate axis` or `activate allies`, and "
               "it fires its targets. A use by another entity turns it on or off.",
       .shape = Shape::brush,
       .parts = {part<InvisibleUser>},
       .spawnflags = {{InvisibleUser::starts_off, "startoff", "Off until used."},
                      {InvisibleUser::fires_when_switched_on, "has_user", "Being turned on also sets it off."},
                      {InvisibleUser::silent_when_off, "no_off_noise", "Makes no sound when tried while off."}},
       .spawn = spawn_invisible_user,
       .use = use_invisible_user});
  registry.add({.name = "alarm_box",
                .help = "A switch for the activate key. Until it is broken, each change toggles its targets.",
                .shape = Shape::brush,
                .parts = {part<AlarmBox>},
                .spawnflags = {{AlarmBox::starts_on, "start_on", "On from the level's start."}},
                .spawn = spawn_alarm_box,
                .use = switch_alarm,
                .die = break_alarm});

  Class button = button_class();
  button.help =
      "Moves in for the activate key, or when shot if it has `health`, and fires its targets once it is in. "
      "Either team can press it, whatever `allowteams` says. With a `wait` of -1 it stays in.";
  button.spawnflags.push_back({pressed_by_touch, "touch", "A player who bumps into it presses it too."});
  button.spawn = spawn_button;
  button.touch = bump_button;
  registry.add(std::move(button));
}

std::vector<ClassEvent> invisible_user_events() {
  return {{{"func_invisible_user"},
           ScriptEvent::activate,
           "A player of that team activates it; with no parameter, another entity switches it on.",
           {"", "axis", "allies"}}};
}

}  // namespace gentity::et
