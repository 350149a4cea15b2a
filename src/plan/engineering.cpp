#include "plan/engineering.hpp"

#include <fmt/core.h>

#include "engine/level/rules.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/objectives/building.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "gentity/et/team.hpp"
#include "plan/entity_names.hpp"
#include "plan/standing_spots.hpp"
#include "plan/tools.hpp"
#include "plan/travel.hpp"

namespace gentity::plan {
namespace {

/// Far more than the largest construction takes to build.
constexpr Time long_wait = 180s;
constexpr Time short_wait = 15s;

/// Uses the pliers until an event of this kind, the engineer's death, the round's end or `has_stalled`. Returns nothing
/// on success, and otherwise the game's latest notice to the player.
std::optional<std::string> work_until(Actor& player, std::string_view kind, Time within, Entity job,
                                      const std::function<bool()>& has_stalled = nullptr) {
  Playthrough& play = player.playthrough();
  std::string told = "the pliers had no such effect";
  bool done = false;
  if (job && play.level().alive(job)) player.look_at(job);
  player.press("attack");
  play.play_frame();
  play.play_until(within, [&] {
    if (const auto* notice = play.latest("notice", player.self())) told = fmt::format("\"{}\"", notice->text);
    done = std::ranges::any_of(play.latest_events(), [&](const replay::RecordedEvent& event) {
      return event.kind == kind && event.text.ends_with(fmt::format("by player {}", player.client()));
    });
    if (job && play.level().alive(job)) player.look_at(job);
    const Level& level = play.level();
    return done || (job && !level.alive(job)) || level.health(player.self()) <= 0 || rules_of(level).outcome(level) ||
           (has_stalled && has_stalled());
  });
  player.stop();
  return done ? std::nullopt : std::optional(told);
}

/// The construction at this trigger that the engineer can work on. Fails, with the cause, if there is none.
Entity site_for(const Actor& engineer, Entity trigger, const std::string& deed) {
  const Level& level = engineer.level();
  const auto* objective = level.find<et::ObjectiveTrigger>(trigger);
  if (objective == nullptr || !et::is_constructible(level, objective->target)) {
    engineer.fail(deed, "it is no construction with a trigger_objective_info");
  }
  Entity own = objective->target;
  Entity rival = objective->rival_target;
  const Team team = et::team_of(level, engineer.self());
  if (et::team_of(level, own) != team) std::swap(own, rival);
  const auto* site = level.find<et::Constructible>(own);
  if (site == nullptr || et::team_of(level, own) != team) engineer.fail(deed, "only the other team can build it");
  if (site->complete()) engineer.fail(deed, "it is built already");
  if (const auto* other = level.find<et::Constructible>(rival); other != nullptr && other->started()) {
    engineer.fail(deed, "the other team's construction stands there; destroy that first");
  }
  return own;
}

/// Travels to where the construction is built from, and draws the pliers. Returns the construction.
Entity go_to_site(Actor& engineer, Entity objective, const std::string& deed) {
  const Level& level = engineer.level();
  require_class(engineer, et::PlayerClass::engineer, deed);
  const Entity trigger = trigger_for(level, objective);
  const Entity site = site_for(engineer, trigger, deed);
  go_into_trigger(engineer, trigger, deed, [&](Vec3 spot) { return is_clear_of(level, spot, site, 2); });
  select_weapon(engineer, et::Weapon::pliers);
  return site;
}

void kneel_at(Actor& engineer, Entity charge, const std::string& deed) {
  const Level& level = engineer.level();
  constexpr float arms_length = 40;
  const auto is_near = [&] {
    return !level.alive(charge) || length(level.shared(charge).origin - engineer.state().origin) <= arms_length;
  };
  if (level.health(engineer.self()) <= 0 || !is_near()) {
    travel(engineer, place_of(level, engineer.self(), charge), deed, point_of(level, charge));
    if (engineer.playthrough().travel() == Travel::walk && !is_near()) engineer.run_at(charge, short_wait, is_near);
  }
  if (!level.alive(charge)) engineer.fail(deed, "it went before the player got there");
  select_weapon(engineer, et::Weapon::pliers);
  engineer.press("crouch");
}

}  // namespace

void arm(Actor& engineer, Entity charge, const std::string& deed) {
  kneel_at(engineer, charge, deed);
  if (const auto instead = work_until(engineer, "armed", short_wait, charge)) engineer.fail(deed, *instead);
}

void defuse(Actor& engineer, Entity charge) {
  const std::string deed = "defuse " + title_of(engineer.level(), charge);
  require_class(engineer, et::PlayerClass::engineer, deed);
  if (!et::is_charge(engineer.level(), charge)) engineer.fail(deed, "that is no charge");
  kneel_at(engineer, charge, deed);
  if (const auto instead = work_until(engineer, "defused", short_wait, charge)) engineer.fail(deed, *instead);
}

void build(Actor& engineer, Entity objective, const BeforeLastStep& before_last_stroke) {
  const Level& level = engineer.level();
  const std::string deed = "build " + title_of(level, objective);
  const Entity site = go_to_site(engineer, objective, deed);
  Time began = level.now();
  const auto has_stalled = [&] {
    const auto* work = level.find<et::Constructible>(site);
    return work == nullptr || work->complete() ||
           level.now() - std::max(began, work->worked_at.value_or(began)) > short_wait;
  };
  if (before_last_stroke) {
    const auto must_stop = [&] { return has_stalled() || et::needs_one_stroke(level, site); };
    if (!must_stop() && !work_until(engineer, "built", long_wait, {}, must_stop)) return;
    before_last_stroke();
    began = level.now();
  }
  if (const auto instead = work_until(engineer, "built", long_wait, {}, has_stalled)) engineer.fail(deed, *instead);
}

void begin_building(Actor& engineer, Entity objective) {
  const Level& level = engineer.level();
  const std::string deed = "begin building " + title_of(level, objective);
  const Entity site = go_to_site(engineer, objective, deed);
  const auto worked_at = [&] {
    const auto* work = level.find<et::Constructible>(site);
    return work != nullptr ? work->worked_at : std::nullopt;
  };
  const std::optional<Time> before = worked_at();
  const auto instead = work_until(engineer, "build", long_wait, {}, [&] { return worked_at() != before; });
  if (instead && worked_at() == before) engineer.fail(deed, *instead);
}

void repair(Actor& engineer, Entity broken) {
  const Level& level = engineer.level();
  if (trigger_for(level, broken)) return build(engineer, broken);
  const std::string deed = "repair " + title_of(level, broken);
  require_class(engineer, et::PlayerClass::engineer, deed);
  if (!et::is_broken_gun(level, broken)) engineer.fail(deed, "it is no broken gun, and no construction");
  engineer.go_beside(broken, deed);
  select_weapon(engineer, et::Weapon::pliers);
  if (const auto instead = work_until(engineer, "repaired", long_wait, broken)) engineer.fail(deed, *instead);
}

}  // namespace gentity::plan
