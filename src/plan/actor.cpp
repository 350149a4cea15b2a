#include "plan/actor.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/rules.hpp"
#include "games/et/queries.hpp"
#include "plan/entity_names.hpp"
#include "plan/escort.hpp"
#include "plan/standing_spots.hpp"
#include "plan/travel.hpp"

namespace gentity::plan {
namespace {

constexpr std::int8_t full_press = 127;
/// The time allowed for a short deed, such as a change of weapon or a shot after a reload.
constexpr Time short_deed_timeout = 6s;
constexpr Time longest_standstill = 1s;

struct KeyBinding {
  std::string_view name;
  std::optional<GameKind> only_in;
  std::uint16_t button = 0;
  std::int8_t Command::* axis = nullptr;
  std::int8_t direction = 0;
};

constexpr auto key_bindings = std::to_array<KeyBinding>({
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

/// The level view from one point toward another; `otherwise` if the one stands on the other.
Vec3 angles_toward(Vec3 from, Vec3 to, Vec3 otherwise) {
  return flat_distance(from, to) < arrival_distance ? otherwise : Vec3{0, angles_of(to - from).y, 0};
}

}  // namespace

const PlayerState& Actor::state() const { return level_.get<Client>(self_).state; }

Team Actor::team() const { return level_.get<Client>(self_).team; }

std::string Actor::name_of(const PointOrEntity& target) const {
  const auto* entity = std::get_if<Entity>(&target);
  return entity != nullptr ? title_of(level_, *entity) : to_string(std::get<Vec3>(target));
}

bool Actor::has_touched(Entity entity) const {
  return std::ranges::any_of(play_.latest_events(), [&](const replay::RecordedEvent& event) {
    return event.kind == "touch" && event.entity == entity && event.text == "by " + entity_label(level_, self_);
  });
}

std::string Actor::expectation_of(const std::string& deed) const {
  return fmt::format("{} to {}", title_of(level_, self_), deed);
}

void Actor::fail(const std::string& deed, std::string instead) const {
  if (level_.health(self_) <= 0) instead += "; the player is dead";
  if (rules_of(level_).outcome(level_)) instead += "; the round is over";
  throw UnmetExpectation(expectation_of(deed), std::move(instead));
}

void Actor::put_at(Vec3 spot, std::optional<Vec3> facing) {
  const Vec3 angles = facing ? angles_toward(spot, *facing, state().view_angles) : state().view_angles;
  stop();
  level_.apply(input::Place{client(), spot, angles});
  look_along(angles);
  play_.play_frame();
}

void Actor::go_to(const PointOrEntity& target) {
  const auto* entity = std::get_if<Entity>(&target);
  if (entity == nullptr) return put_at(std::get<Vec3>(target));
  const std::vector<Vec3> spots = spots_at(level_, self_, *entity);
  if (spots.empty()) fail("go to " + name_of(target), "there is no room for a player there");
  put_at(spots.front(), point_of(level_, target));
}

void Actor::go_beside(Entity entity, const std::string& deed) {
  const Place place{place_name(level_, entity), nav::goal_of(level_, entity), spots_beside(level_, self_, entity),
                    true};
  if (place.spots.empty()) fail(deed, "there is no room for a player beside it");
  travel(*this, place, deed, point_of(level_, entity));
  if (!level_.alive(entity)) fail(deed, "it is gone");
}

void Actor::go_up_to(Entity entity, const std::string& deed, const std::function<bool()>& done) {
  Place place = place_of(level_, self_, entity);
  if (play_.travel() == Travel::teleport) return travel(*this, place, deed, point_of(level_, entity));
  // The first touch ends the walk, so it needs no particular spot.
  place.spots.clear();
  walk(*this, require_way(*this, place, deed), deed, {}, [&] { return done() || !level_.alive(entity); });
}

bool Actor::run_at(const PointOrEntity& target, Time within, const std::function<bool()>& done) {
  const auto* entity = std::get_if<Entity>(&target);
  Vec3 goal = point_of(level_, target);
  float nearest = flat_distance(goal, state().origin);
  Time progress_at = level_.now();
  stop();
  press("forward");
  bool arrived = false;
  play_.play_until(within, [&] {
    if (entity != nullptr && level_.alive(*entity)) goal = point_of(level_, target);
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

void Actor::walk_to(const PointOrEntity& target, std::optional<Time> within) {
  const auto* entity = std::get_if<Entity>(&target);
  const std::string deed = "walk to " + name_of(target);
  if (level_.health(self_) <= 0 && play_.travel() != Travel::walk) fail(deed, "no step was taken");
  Place place = place_of(level_, self_, target);
  place.spots.clear();
  const Way way = require_way(*this, place, deed);
  if (entity == nullptr) return walk(*this, way, deed, within);

  bool has_arrived = false;
  const auto is_there = [&] {
    // An item or trigger may be gone or have moved the player, so a touch counts. A solid counts once the player is
    // against it.
    has_arrived = has_arrived || has_touched(*entity);
    if (has_arrived) return true;
    if (!level_.alive(*entity)) fail(deed, "it went before the player got there");
    const bool is_solid = (level_.shared(*entity).contents & mask::player_solid) != 0;
    return overlap(grown(bounds_of(level_, self_), is_solid ? 2 : -2), bounds_of(level_, *entity));
  };
  walk(*this, way, deed, within, is_there);
  // A route ends within arm's reach, which is as near as a player gets to some things.
  if (!is_there()) run_at(target, short_deed_timeout, is_there);
}

void Actor::touch(Entity entity) {
  const std::string deed = "touch " + name_of(entity);
  const bool is_linked = level_.shared(entity).link.linked;
  const Time began = level_.now();
  bool is_touched = false;
  const auto watch = [&] { return is_touched = is_touched || (level_.now() > began && has_touched(entity)); };
  go_up_to(entity, deed, watch);
  if (watch() || (level_.alive(entity) && run_at(entity, short_deed_timeout, watch))) return;
  fail(deed, is_linked ? "it takes no notice of the player" : "it is not in play");
}

Entity Actor::dropped_copy_of(Entity objective, const std::string& deed) const {
  const std::vector<Entity> places = et::carriers_and_dropped_copies(level_, objective);
  if (places.empty()) fail(deed, "it has been delivered");
  const auto dropped = std::ranges::find_if(places, [](Entity place) { return place.slot >= max_clients; });
  if (dropped == places.end()) fail(deed, title_of(level_, places.front()) + " is carrying it");
  return *dropped;
}

void Actor::pick_up(Entity item) {
  const std::string deed = "pick up " + name_of(item);
  const std::string classname(level_.classname(item));
  if (!et::is_on_stand(level_, item)) item = dropped_copy_of(item, deed);
  const Time began = level_.now();
  bool has_it = false;
  const auto is_taking = [&](const replay::RecordedEvent& event) {
    if (event.entity != self_) return false;
    // On the way the player may pass other things of the same kind.
    const bool is_of_kind =
        event.kind == "steal" || event.kind == "return" || (event.kind == "pickup" && event.text == classname);
    return is_of_kind && has_touched(item);
  };
  const auto watch = [&] {
    return has_it = has_it || (level_.now() > began && std::ranges::any_of(play_.latest_events(), is_taking));
  };
  go_up_to(item, deed, watch);
  if (play_.travel() == Travel::walk && !watch() && level_.alive(item)) run_at(item, short_deed_timeout, watch);
  if (play_.play_until(longest_standstill, watch)) return;
  fail(deed, "it is not there to be taken, or the player may not have it or has no use for it");
}

void Actor::activate(Entity entity) {
  if (!play_.is_et()) return touch(entity);
  go_beside(entity, "activate " + name_of(entity));
  look_at(entity);
  press("activate");
  play_.play_frame();
  stop();
  play_.play_frame();
}

void Actor::escort(Entity vehicle) {
  const std::string deed = "escort " + name_of(vehicle);
  const Way way = require_way(*this, {place_name(level_, vehicle), escort_goal(level_, self_, vehicle)}, deed);
  const bool walks = play_.travel() == Travel::walk;
  if (walks) walk(*this, way, deed);
  if (!level_.alive(vehicle)) fail(deed, "it is gone");
  stop();
  controls_.escorted = vehicle;
  if (walks) {
    controls_.steering = walking_escort(vehicle);
  } else {
    level_.apply(input::Place{client(), escort_spot(level_, self_, vehicle), state().view_angles});
    look_along(state().view_angles);
  }
}

void Actor::face(Vec3 point) { look_along(angles_toward(state().origin, point, state().view_angles)); }

void Actor::look_at(const PointOrEntity& target) {
  look_along(
      angles_of(point_of(level_, target) - state().origin - Vec3{0, 0, static_cast<float>(state().view_height)}));
}

void Actor::look_along(Vec3 angles) { controls_.keys.angles = command_angles(state(), angles); }

void Actor::select(const GearCatalog::Gear& weapon) {
  const std::string deed = fmt::format("draw the {}", weapon.name);
  if ((state().weapons >> weapon.number & 1) == 0) fail(deed, "the player has none; 'give' adds one");
  controls_.keys.weapon = static_cast<std::uint8_t>(weapon.number);
  const bool drawn = play_.play_until(short_deed_timeout, [&] {
    return state().weapon == weapon.number && state().weapon_state == WeaponState::ready && state().weapon_time <= 0;
  });
  controls_.keys.weapon = 0;
  if (!drawn) fail(deed, "the game does not let the player");
}

void Actor::shoot(const std::optional<PointOrEntity>& target, std::optional<Time> span) {
  const auto* entity = target ? std::get_if<Entity>(&*target) : nullptr;
  if (level_.health(self_) <= 0) fail("fire", "nothing was fired");
  bool fired = false;
  const auto aim_and_listen = [&] {
    if (target && (entity == nullptr || level_.alive(*entity))) look_at(*target);
    fired = fired || play_.latest("fire", self_) != nullptr || play_.latest("shot") != nullptr;
    return fired && !span;
  };
  const auto pull_trigger = [&](Time held) {
    press("attack");
    play_.play_until(held, aim_and_listen);
    controls_.keys.buttons &= ~button::attack;
  };
  // Play one frame with fire released, which a respawned player and a single-shot weapon both need before they fire.
  controls_.keys.buttons &= ~button::attack;
  aim_and_listen();
  play_.play_frame();
  fired = false;
  play_.play_until(short_deed_timeout, [&] { return state().weapon_time <= 0; });
  pull_trigger(span.value_or(longest_standstill / 2));
  // A grenade leaves the hand when the key is let go.
  span.reset();
  if (!play_.play_until(short_deed_timeout, aim_and_listen))
    fail("fire", "nothing was fired; is there ammunition, and charge?");
}

std::vector<std::string_view> Actor::key_names() const {
  std::vector<std::string_view> names;
  for (const KeyBinding& key : key_bindings) {
    if (key.only_in.value_or(play_.catalog().game) == play_.catalog().game) names.push_back(key.name);
  }
  return names;
}

void Actor::press(std::string_view name) {
  const KeyBinding& key = *std::ranges::find(key_bindings, name, &KeyBinding::name);
  controls_.keys.buttons |= key.button;
  if (key.axis != nullptr) controls_.keys.*key.axis = key.direction;
}

void Actor::stop() {
  controls_.keys = {.angles = controls_.keys.angles};
  controls_.steering.reset();
  controls_.escorted = {};
  controls_.death_on_escort.clear();
}

}  // namespace gentity::plan
