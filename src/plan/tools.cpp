#include "plan/tools.hpp"

#include <fmt/core.h>

#include "games/et/objectives/objective_trigger.hpp"
#include "plan/entity_names.hpp"
#include "plan/spawning.hpp"
#include "plan/standing_spots.hpp"
#include "plan/travel.hpp"

namespace gentity::plan {

void require_class(const Actor& actor, et::PlayerClass wanted, const std::string& deed) {
  if (!actor.playthrough().is_et()) actor.fail(deed, "only W:ET has engineers and covert ops");
  if (et::is_class(actor.level(), actor.self(), wanted)) return;
  const std::string_view name = et::class_names.at(static_cast<std::size_t>(wanted));
  actor.fail(deed, fmt::format("the player is no {}; join with class = \"{}\"", name, name));
}

void revive(Actor& actor, const std::string& deed) {
  if (actor.level().health(actor.self()) > 0) return;
  if (actor.playthrough().travel() == Travel::walk) return wait_for_respawn(actor, deed);
  actor.go_to(actor.controls().home);
}

void wait_for_charge(Actor& actor, et::Weapon weapon, const std::string& deed) {
  // Far more than a charge bar takes to fill.
  constexpr Time longest_charge = 180s;
  const Level& level = actor.level();
  revive(actor, deed);
  const auto is_charged = [&] {
    return et::has_charge(level, actor.self(), et::charge_needed(level, actor.self(), weapon));
  };
  if (!actor.playthrough().play_until(longest_charge, is_charged)) actor.fail(deed, "the charge bar does not fill");
}

void select_weapon(Actor& actor, et::Weapon weapon) {
  const GearCatalog& catalog = actor.playthrough().catalog();
  actor.select(*std::ranges::find(catalog.weapons, static_cast<int>(weapon), &GearCatalog::Gear::number));
}

Entity trigger_for(const Level& level, Entity objective) {
  if (level.find<et::ObjectiveTrigger>(objective) != nullptr) return objective;
  for (const Entity entity : level.entities()) {
    const auto* trigger = level.find<et::ObjectiveTrigger>(entity);
    if (trigger != nullptr && (trigger->target == objective || trigger->rival_target == objective)) return entity;
  }
  return {};
}

void go_into_trigger(Actor& actor, Entity trigger, const std::string& deed, const std::function<bool(Vec3)>& is_good) {
  const Level& level = actor.level();
  if (!level.shared(trigger).link.linked) actor.fail(deed, title_of(level, trigger) + " is not in play");
  Place place{place_name(level, trigger), nav::goal_of(level, trigger), spots_in(level, actor.self(), trigger)};
  if (place.spots.empty()) actor.fail(deed, "there is no ground for a player in " + title_of(level, trigger));
  // A player who walks stops only near a spot, so the best spots are good all around.
  const float error = actor.playthrough().travel() == Travel::walk ? arrival_distance : 0;
  const auto is_good_around = [&](Vec3 spot) {
    return std::ranges::all_of(std::array{Vec3{-1, -1, 0}, Vec3{-1, 1, 0}, Vec3{1, -1, 0}, Vec3{1, 1, 0}},
                               [&](Vec3 corner) {
                                 const Vec3 origin = spot + corner * error;
                                 return place.goal.contains(origin) && is_good(origin);
                               });
  };
  prefer(place.spots, is_good);
  if (error > 0) prefer(place.spots, is_good_around);
  travel(actor, place, deed);
}

}  // namespace gentity::plan
