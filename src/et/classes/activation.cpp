#include "et/classes/activation.hpp"

#include "et/classes/classes.hpp"
#include "et/classes/door.hpp"
#include "et/classes/items.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/script/events.hpp"
#include "et/team.hpp"
#include "game/classes/trigger.hpp"
#include "game/classes/variants.hpp"
#include "game/movers/mover.hpp"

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
  std::optional<Time> deaf_until;

  void declare(Fields& fields) {
    fields.key("delay", delay, "Seconds after a use for which it ignores others.");
    fields.key("cursorhint", cursor_hint, "The icon that a player who looks at it is shown.");
    fields.key("offnoise", off_noise, "Played for a player who tries it while it is off.");
    fields.state("on", on);
    fields.state("deaf_until", deaf_until);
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
  }
};

void spawn_invisible_user(Level& level, Entity self) {
  level.get<InvisibleUser>(self).on = !has_flag(level, self, InvisibleUser::starts_off);
  set_up_trigger(level, self);
}

void set_off_user(Level& level, Entity self, Entity activator, std::string_view team) {
  raise_event(level, self, ScriptEvent::activate, team);
  level.fire_targets(self, activator);
}

void use_invisible_user(Level& level, Entity self, Entity other, Entity /*activator*/) {
  auto& user = level.get<InvisibleUser>(self);
  if (user.deaf_until && level.now() <= *user.deaf_until) return;
  user.deaf_until = level.now() + from_seconds(user.delay);

  if (!is_player(level, other)) {
    user.on = !user.on;
    if (user.on && has_flag(level, self, InvisibleUser::fires_when_switched_on)) set_off_user(level, self, other, {});
  } else if (user.on) {
    set_off_user(level, self, other, side_name(team_of(level, other)));
  } else if (!has_flag(level, self, InvisibleUser::silent_when_off)) {
    level.temp_entity(level.shared(other).origin, Event::general_sound, level.sound_index(user.off_noise));
  }
}

void press_button(Level& level, Entity self, Entity player) {
  if (level.get<Mover>(self).state == MoverState::at_start) level.use(self, player, player);
}

void bump_button(Level& level, Entity self, Entity player) {
  if (has_flag(level, self, pressed_by_touch) && is_in_play(level, self)) press_button(level, self, player);
}

void spawn_alarm_box(Level& level, Entity self) {
  auto& alarm = level.get<AlarmBox>(self);
  alarm.on = has_flag(level, self, AlarmBox::starts_on);
  level.net(self).type = EntityType::mover;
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
  level.add_event(self, Event::debris);
}

bool answers_to_use(const Level& level, Entity entity) {
  if (is_secret_door(level, entity)) return level.get<Lock>(entity).key != Lock::locked;
  return level.find<InvisibleUser>(entity) != nullptr || level.find<AlarmBox>(entity) != nullptr ||
         level.classname(entity) == "props_footlocker";
}

}  // namespace

bool activate(Level& level, Entity entity, Entity player) {
  if (!level.alive(entity) || !is_in_play(level, entity)) return false;
  if (is_door(level, entity)) {
    try_door(level, entity, player, player);
  } else if (level.classname(entity) == "func_button" && level.find<Mover>(entity) != nullptr) {
    press_button(level, entity, player);
  } else if (answers_to_use(level, entity)) {
    level.use(entity, player, player);
  } else {
    return reach_for(level, entity, player);
  }
  return true;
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
  button.help = "Moves in for the activate key, or when shot if it has `health`, and fires its targets once it is in.";
  button.spawnflags.push_back({pressed_by_touch, "touch", "A player who bumps into it presses it too."});
  button.touch = bump_button;
  registry.add(std::move(button));
}

}  // namespace gentity::et
