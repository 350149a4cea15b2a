#include "map_test/engineering.hpp"

#include "core/text.hpp"
#include "et/engineering/charge.hpp"
#include "et/objectives/constructible.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/player.hpp"
#include "map_test/names.hpp"
#include "map_test/spots.hpp"

namespace gentity::map_test {
namespace {

/// Far more than a charge bar takes to fill, or the largest construction to build.
constexpr Time long_wait = 180s;
constexpr Time short_wait = 15s;
/// Thrown at this pitch, dynamite lands within `toss_room` of the feet.
constexpr float downward = 80;
constexpr float toss_room = 24;

void require_engineer(const Actor& actor, const std::string& deed) {
  if (!actor.stage().is_et()) actor.fail(deed, "only W:ET has engineers");
  if (!et::is_class(actor.stage().level(), actor.self(), et::PlayerClass::engineer)) {
    actor.fail(deed, "the player is no engineer; join with class = \"engineer\"");
  }
}

void draw(Actor& actor, et::Weapon weapon) {
  actor.select(*std::ranges::find(actor.stage().catalog().weapons, static_cast<int>(weapon), &Catalog::Gear::number));
}

/// Null if the entity is no objective.
Entity trigger_for(const Level& level, Entity objective) {
  if (level.find<et::ObjectiveTrigger>(objective) != nullptr) return objective;
  for (const Entity entity : level.entities()) {
    const auto* trigger = level.find<et::ObjectiveTrigger>(entity);
    if (trigger != nullptr && (trigger->target == objective || trigger->rival_target == objective)) return entity;
  }
  return {};
}

/// Works the pliers until the event comes. Returns what the player was told instead, or nothing.
std::optional<std::string> work_until(Actor& actor, std::string_view kind, Time within, Entity job = {}) {
  Stage& stage = actor.stage();
  std::string told = "the pliers had no such effect";
  bool done = false;
  actor.press("attack");
  stage.play_until(within, [&] {
    if (const auto* notice = stage.latest("notice", actor.self())) told = fmt::format("\"{}\"", notice->text);
    done = std::ranges::any_of(stage.latest_events(), [&](const replay::RecordedEvent& event) {
      return event.kind == kind && event.text.ends_with(fmt::format("by player {}", actor.client()));
    });
    if (job && stage.level().alive(job)) actor.look_at(job);
    return done || (job && !stage.level().alive(job));
  });
  actor.stop();
  return done ? std::nullopt : std::optional(told);
}

/// Goes to the first spot that `is_good`, or else to the first.
void go_into(Actor& actor, Entity trigger, const std::string& deed, const auto& is_good) {
  const Level& level = actor.stage().level();
  if (!level.shared(trigger).link.linked) actor.fail(deed, title_of(level, trigger) + " is not in play");
  const std::vector<Vec3> spots = spots_in(level, actor.self(), bounds_of(level, trigger));
  if (spots.empty()) actor.fail(deed, "there is no ground for a player in " + title_of(level, trigger));
  const auto good = std::ranges::find_if(spots, is_good);
  actor.go_to(good != spots.end() ? *good : spots.front());
}

Entity throw_down(Actor& actor, const std::string& deed) {
  Stage& stage = actor.stage();
  Level& level = stage.level();
  draw(actor, et::Weapon::dynamite);
  actor.look_along({downward, 0, 0});
  actor.press("attack");
  stage.play_frame();
  actor.stop();
  Entity dynamite;
  stage.play_until(short_wait, [&] {
    for (const replay::RecordedEvent& event : stage.latest_events()) {
      if (event.kind == "spawn" && event.classname == "dynamite") dynamite = event.entity;
    }
    return dynamite && (!level.alive(dynamite) || level.find_net(dynamite)->pos.is_stationary());
  });
  if (!level.alive(dynamite)) actor.fail(deed, dynamite ? "the dynamite was lost" : "no dynamite was thrown");
  return dynamite;
}

void kneel_at(Actor& actor, Entity charge) {
  const Level& level = actor.stage().level();
  constexpr float arms_length = 40;
  if (length(level.shared(charge).origin - level.shared(actor.self()).origin) > arms_length) actor.go_to(charge);
  draw(actor, et::Weapon::pliers);
  actor.press("crouch");
}

}  // namespace

Entity plant(Actor& engineer, const Target& objective) {
  Stage& stage = engineer.stage();
  const Level& level = stage.level();
  const auto* entity = std::get_if<Entity>(&objective);
  const std::string deed =
      "plant dynamite at " + (entity != nullptr ? title_of(level, *entity) : to_string(std::get<Vec3>(objective)));
  require_engineer(engineer, deed);
  const Entity self = engineer.self();
  if (level.health(self) <= 0) engineer.go_to(engineer.habits().home);
  const auto is_charged = [&] {
    return et::has_charge(level, self, et::charge_needed(level, self, et::Weapon::dynamite));
  };
  if (!stage.play_until(long_wait, is_charged)) engineer.fail(deed, "the charge bar does not fill");
  if (entity != nullptr && !level.alive(*entity)) engineer.fail(deed, "it is gone");

  if (const Entity trigger = entity != nullptr ? trigger_for(level, *entity) : Entity{}) {
    const Bounds box = bounds_of(level, trigger);
    const Bounds well_inside{box.mins + Vec3{toss_room, toss_room, 0}, box.maxs - Vec3{toss_room, toss_room, 0}};
    go_into(engineer, trigger, deed, [&](Vec3 spot) {
      const Bounds feet = level.shared(self).box + spot;
      return overlap(well_inside, {{spot.x, spot.y, feet.mins.z}, {spot.x, spot.y, feet.mins.z + toss_room / 2}}) &&
             has_room(level, self, spot, toss_room);
    });
  } else {
    engineer.go_to(objective);
  }
  const Entity dynamite = throw_down(engineer, deed);
  kneel_at(engineer, dynamite);
  if (const auto instead = work_until(engineer, "armed", short_wait, dynamite)) engineer.fail(deed, *instead);
  engineer.go_to(engineer.habits().home);
  return dynamite;
}

void defuse(Actor& engineer, Entity dynamite) {
  const std::string deed = "defuse " + title_of(engineer.stage().level(), dynamite);
  require_engineer(engineer, deed);
  if (engineer.stage().level().find<et::Charge>(dynamite) == nullptr) engineer.fail(deed, "that is no charge");
  kneel_at(engineer, dynamite);
  if (const auto instead = work_until(engineer, "defused", short_wait, dynamite)) engineer.fail(deed, *instead);
}

void build(Actor& engineer, Entity objective) {
  const Level& level = engineer.stage().level();
  const std::string deed = "build " + title_of(level, objective);
  require_engineer(engineer, deed);
  const Entity trigger = trigger_for(level, objective);
  const Entity site = trigger ? level.get<et::ObjectiveTrigger>(trigger).target : Entity{};
  if (!et::is_constructible(level, site)) engineer.fail(deed, "it is no construction with a trigger_objective_info");

  // Whoever stands in a construction as it is finished is crushed.
  const Bounds danger = grown(bounds_of(level, site), 2);
  go_into(engineer, trigger, deed,
          [&](Vec3 spot) { return !overlap(level.shared(engineer.self()).box + spot, danger); });
  draw(engineer, et::Weapon::pliers);
  if (const auto instead = work_until(engineer, "built", long_wait)) engineer.fail(deed, *instead);
}

}  // namespace gentity::map_test
