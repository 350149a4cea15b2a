#include "map_test/actor.hpp"

#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "map_test/names.hpp"
#include "map_test/spots.hpp"

namespace gentity::map_test {
namespace {

constexpr std::int8_t full_press = 127;
/// For a deed that takes a moment, such as a change of weapon or a shot after a reload.
constexpr Time patience = 6s;
constexpr Time longest_standstill = 1s;
/// A player at full speed covers 16 units in a frame.
constexpr float near_enough = 20;

struct Key {
  std::string_view name;
  std::optional<GameKind> only_in;
  std::uint16_t button = 0;
  std::int8_t Command::* axis = nullptr;
  std::int8_t direction = 0;
};

constexpr auto keys = std::to_array<Key>({
    {.name = "forward", .axis = &Command::forward, .direction = full_press},
    {.name = "back", .axis = &Command::forward, .direction = -full_press},
    {.name = "right", .axis = &Command::right, .direction = full_press},
    {.name = "left", .axis = &Command::right, .direction = -full_press},
    {.name = "jump", .axis = &Command::up, .direction = full_press},
    {.name = "crouch", .axis = &Command::up, .direction = -full_press},
    {"attack", {}, button::attack},
    {"use", GameKind::arena, button::use_holdable},
    {"gesture", GameKind::arena, button::gesture},
    {"activate", GameKind::et, button::activate},
    {"sprint", GameKind::et, button::sprint},
    {"zoom", GameKind::et, button::zoom},
    {"reload", GameKind::et, button::reload},
    {"prone", GameKind::et, button::prone},
    {"lean_left", GameKind::et, button::lean_left},
    {"lean_right", GameKind::et, button::lean_right},
});

float flat_distance(Vec3 a, Vec3 b) { return length(Vec3{a.x - b.x, a.y - b.y, 0}); }

}  // namespace

const PlayerState& Actor::state() const { return level_.get<Client>(self_).state; }

Vec3 Actor::point_of(const Target& target) const {
  const auto* entity = std::get_if<Entity>(&target);
  return entity != nullptr ? center(bounds_of(level_, *entity)) : std::get<Vec3>(target);
}

std::string Actor::name_of(const Target& target) const {
  const auto* entity = std::get_if<Entity>(&target);
  return entity != nullptr ? title_of(level_, *entity) : to_string(std::get<Vec3>(target));
}

bool Actor::has_touched(Entity entity) const {
  return std::ranges::any_of(stage_.latest_events(), [&](const replay::RecordedEvent& event) {
    return event.kind == "touch" && event.entity == entity && event.text == "by " + label(level_, self_);
  });
}

void Actor::fail(const std::string& deed, std::string instead) const {
  if (level_.health(self_) <= 0) instead += "; the player is dead";
  if (rules_of(level_).outcome(level_)) instead += "; the round is over";
  throw Unmet(fmt::format("{} to {}", title_of(level_, self_), deed), std::move(instead));
}

void Actor::put_at(Vec3 spot, Vec3 angles) {
  stop();
  level_.apply(input::Place{client(), spot, angles});
  look_along(angles);
  stage_.play_frame();
}

void Actor::go_to(const Target& target) {
  const auto* entity = std::get_if<Entity>(&target);
  if (entity == nullptr) return put_at(std::get<Vec3>(target), state().view_angles);
  const std::optional<Vec3> spot = spot_at(level_, self_, *entity);
  if (!spot) fail("go to " + name_of(target), "there is no room for a player there");
  const Vec3 ahead = point_of(target) - *spot;
  put_at(*spot, flat_distance(ahead, {}) < near_enough ? state().view_angles : Vec3{0, angles_of(ahead).y, 0});
}

void Actor::go_beside(Entity entity, const std::string& deed) {
  const std::vector<Vec3> spots = spots_beside(level_, self_, entity);
  if (spots.empty()) fail(deed, "there is no room for a player beside it");
  put_at(spots.front(), {0, angles_of(point_of(entity) - spots.front()).y, 0});
}

bool Actor::run_at(const Target& target, Time within, const std::function<bool()>& done) {
  const auto* entity = std::get_if<Entity>(&target);
  Vec3 goal = point_of(target);
  float nearest = flat_distance(goal, state().origin);
  Time progress_at = level_.now();
  stop();
  press("forward");
  bool arrived = false;
  stage_.play_until(within, [&] {
    if (entity != nullptr && level_.alive(*entity)) goal = point_of(target);
    if (const float distance = flat_distance(goal, state().origin); distance < nearest - 1) {
      nearest = distance;
      progress_at = level_.now();
    }
    arrived = done();
    if (!arrived) look_along({0, angles_of(goal - state().origin).y, 0});
    return arrived || level_.now() - progress_at > longest_standstill;
  });
  stop();
  return arrived;
}

void Actor::walk_to(const Target& target, Time within) {
  const auto* entity = std::get_if<Entity>(&target);
  const std::string deed = "walk to " + name_of(target);
  if (level_.health(self_) <= 0) fail(deed, "no step was taken");
  const auto is_there = [&] {
    const Bounds body = bounds_of(level_, self_);
    if (entity != nullptr) {
      // What is picked up or set off is gone or has moved the player, and a solid is only ever leant on.
      if (has_touched(*entity)) return true;
      if (!level_.alive(*entity)) fail(deed, "it went before the player got there");
      return overlap(grown(body, (level_.shared(*entity).contents & mask::player_solid) != 0 ? 2 : -2),
                     bounds_of(level_, *entity));
    }
    const Vec3 goal = std::get<Vec3>(target);
    return flat_distance(goal, state().origin) < near_enough && goal.z > body.mins.z - near_enough &&
           goal.z < body.maxs.z + near_enough;
  };
  if (run_at(target, within, is_there)) return;
  const Vec3 origin = state().origin;
  const Vec3 ahead = origin + axes_of(state().view_angles).forward * near_enough;
  const Entity obstacle = level_.trace({origin, ahead, level_.shared(self_).box, mask::player_solid}, self_).entity;
  fail(deed, fmt::format("the player got to {}{}", to_string(origin),
                         !obstacle                  ? ""
                         : obstacle == world_entity ? ", against a wall"
                                                    : ", against " + title_of(level_, obstacle)));
}

void Actor::touch(Entity entity) {
  const std::string deed = "touch " + name_of(entity);
  const auto is_touched = [&] { return has_touched(entity); };
  const bool is_linked = level_.shared(entity).link.linked;
  go_to(entity);
  if (is_touched() || (level_.alive(entity) && run_at(entity, patience, is_touched))) return;
  fail(deed, is_linked ? "it takes no notice of the player" : "it is not in play");
}

void Actor::pick_up(Entity item) {
  const std::string deed = "pick up " + name_of(item);
  const std::string classname(level_.classname(item));
  go_to(item);
  const auto has_it = [&] {
    return std::ranges::any_of(stage_.latest_events(), [&](const replay::RecordedEvent& event) {
      const bool is_of_objective = event.kind == "steal" || event.kind == "return";
      return event.entity == self_ && (is_of_objective || (event.kind == "pickup" && event.text == classname));
    });
  };
  if (stage_.play_until(longest_standstill, has_it)) return;
  fail(deed, "it is not there to be taken, or the player may not have it or has no use for it");
}

void Actor::activate(Entity entity) {
  if (!stage_.is_et()) return touch(entity);
  const std::string deed = "activate " + name_of(entity);
  go_beside(entity, deed);
  if (!level_.alive(entity)) fail(deed, "it is gone");
  look_at(entity);
  press("activate");
  stage_.play_frame();
  stop();
  stage_.play_frame();
}

void Actor::escort(Entity vehicle) {
  stop();
  level_.apply(input::Place{client(), spot_on(level_, vehicle), state().view_angles});
  look_along(state().view_angles);
  habits_.escorted = vehicle;
}

void Actor::look_at(const Target& target) {
  look_along(angles_of(point_of(target) - state().origin - Vec3{0, 0, static_cast<float>(state().view_height)}));
}

void Actor::look_along(Vec3 angles) {
  for (int axis = 0; axis < 3; ++axis) {
    habits_.keys.angles.at(axis) = angle_to_short(angles[axis]) - state().delta_angles.at(axis);
  }
}

void Actor::select(const Catalog::Gear& weapon) {
  const std::string deed = fmt::format("draw the {}", weapon.name);
  if ((state().weapons >> weapon.number & 1) == 0) fail(deed, "the player has none; 'give' adds one");
  habits_.keys.weapon = static_cast<std::uint8_t>(weapon.number);
  const bool drawn = stage_.play_until(patience, [&] {
    return state().weapon == weapon.number && state().weapon_state == WeaponState::ready && state().weapon_time <= 0;
  });
  habits_.keys.weapon = 0;
  if (!drawn) fail(deed, "the game does not let the player");
}

void Actor::shoot(const std::optional<Target>& target, std::optional<Time> span) {
  const auto* entity = target ? std::get_if<Entity>(&*target) : nullptr;
  if (level_.health(self_) <= 0) fail("fire", "nothing was fired");
  bool fired = false;
  const auto aim_and_listen = [&] {
    if (target && (entity == nullptr || level_.alive(*entity))) look_at(*target);
    fired = fired || stage_.latest("fire", self_) != nullptr || stage_.latest("shot") != nullptr;
    return fired && !span;
  };
  const auto pull_trigger = [&](Time held) {
    press("attack");
    stage_.play_until(held, aim_and_listen);
    habits_.keys.buttons &= ~button::attack;
  };
  // A frame with the trigger up, which a new life and a single-shot weapon both wait for.
  habits_.keys.buttons &= ~button::attack;
  aim_and_listen();
  stage_.play_frame();
  fired = false;
  stage_.play_until(patience, [&] { return state().weapon_time <= 0; });
  pull_trigger(span.value_or(longest_standstill / 2));
  // A grenade leaves the hand when the key is let go.
  span.reset();
  if (!stage_.play_until(patience, aim_and_listen)) fail("fire", "nothing was fired; is there ammunition, and charge?");
}

std::vector<std::string_view> Actor::key_names() const {
  std::vector<std::string_view> names;
  for (const Key& key : keys) {
    if (key.only_in.value_or(stage_.catalog().game) == stage_.catalog().game) names.push_back(key.name);
  }
  return names;
}

void Actor::press(std::string_view name) {
  const Key& key = *std::ranges::find(keys, name, &Key::name);
  habits_.keys.buttons |= key.button;
  if (key.axis != nullptr) habits_.keys.*key.axis = key.direction;
}

void Actor::stop() {
  habits_.keys = {.angles = habits_.keys.angles};
  habits_.escorted = {};
}

}  // namespace gentity::map_test
