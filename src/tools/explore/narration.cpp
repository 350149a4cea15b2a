#include "tools/explore/narration.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/rules.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "plan/entity_names.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/puppets.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using plan::Deed;
using plan::DeedKind;

std::string job_for(const Level& level, const Deed& deed) {
  if (deed.kind == DeedKind::destroy) {
    const std::optional<Means> means =
        et::lightest_weapon_against(level, deed.subject, plan::puppet_of(level, deed.team));
    if (means == Means::satchel) return "covertops";
    if (means == Means::panzerfaust) return "soldier";
  }
  const auto admitted = deed.kind <= DeedKind::escort ? plan::class_admitted_by(level, deed.subject) : std::nullopt;
  return std::string(et::class_names.at(static_cast<std::size_t>(admitted.value_or(et::PlayerClass::engineer))));
}

/// The description of the team's spawn area that is nearest to the point.
std::string area_near(const Level& level, Team team, Vec3 point) {
  std::string name;
  float nearest = std::numeric_limits<float>::max();
  for (const Entity entity : level.entities()) {
    const auto* area = level.find<et::SpawnArea>(entity);
    const float distance = length(level.shared(entity).origin - point);
    if (area == nullptr || area->owner != team || !et::is_in_play(level, entity) || distance >= nearest) continue;
    nearest = distance;
    name = area->description;
  }
  return name;
}

class Narrator {
 public:
  explicit Narrator(Context& context)
      : context_(context),
        simulator_(context.graph.workers.own()),
        level_(simulator_.level()),
        reach_(context.graph.reach) {}

  std::vector<NarratedStep> narrate(const plan::Path& path) {
    std::vector<NarratedStep> steps;
    plan::Snapshot state = context_.graph.nodes()[context_.root].snapshot;
    for (const plan::Step& step : path) {
      simulator_.load(state);
      if (step.deed.kind != DeedKind::wait && !plan::is_possible(level_, step.deed)) break;
      steps.push_back(play(step));
      state = plan::Snapshot(level_);
    }
    return steps;
  }

 private:
  NarratedStep play(const plan::Step& step) {
    NarratedStep told{.step = step, .first = tell(step.deed, std::nullopt)};
    told.can_prepare =
        step.race && step.race->deed.kind != DeedKind::leave && plan::is_possible(level_, step.race->deed);
    if (told.can_prepare) told.racing = tell(step.race->deed, told.first.role);
    simulator_.perform(step.deed);
    if (step.race &&
        !simulator_.settle([&](const plan::Window& window) { return window.action == step.race->window.action; })) {
      told.window_is_new = !actions_run_.contains(step.race->window.action);
      const plan::StepTrace before = simulator_.take_trace();
      told.announced_before_race = before.announcements;
      told.duration = before.work + before.reaction;
      actions_run_.insert(before.actions.begin(), before.actions.end());
      const std::optional<Deed> held = simulator_.held();
      simulator_.load(plan::Snapshot(level_), held);
      if (!told.racing) told.racing = tell(step.race->deed, told.first.role);
      simulator_.interrupt(*step.race);
    } else {
      told.racing.reset();
    }
    simulator_.settle();
    told.trace = simulator_.take_trace();
    actions_run_.insert(told.trace.actions.begin(), told.trace.actions.end());
    told.duration += told.trace.work + told.trace.reaction;
    told.stays_touchable = step.deed.kind <= DeedKind::escort && plan::is_touchable(level_, step.deed.subject) &&
                           (level_.shared(step.deed.subject).contents & mask::player_solid) == 0;
    told.ends_round = rules_of(level_).outcome(level_).has_value();
    note_vehicle(told, told.first);
    if (told.racing) note_vehicle(told, *told.racing);
    return told;
  }

  void note_vehicle(NarratedStep& told, const NarratedDeed& deed) {
    if (deed.deed.kind != DeedKind::escort) return;
    const Entity vehicle = plan::vehicle_of(context_.model.start(), context_.model.index, deed.deed.subject);
    if (!level_.alive(vehicle)) return;
    told.vehicle = lua_reference(level_, vehicle);
    told.vehicle_end = level_.shared(vehicle).origin;
    // The escort is left somewhere beside the vehicle, which is taken to have a way to wherever the spawn has.
    last_place_ = told.vehicle_end;
    positions_.erase(deed.role);
    escorts_.insert(deed.role);
  }

  Role new_carrier(const Deed& deed) { return carriers_[deed.subject.slot] = {deed.team, "carrier", ++carrier_count_}; }

  NarratedDeed tell(const Deed& deed, const std::optional<Role>& busy) {
    NarratedDeed told{.deed = deed};
    if (deed.kind == DeedKind::wait || deed.kind == DeedKind::clock || !level_.alive(deed.subject)) return told;
    const Entity subject =
        deed.kind == DeedKind::escort ? plan::vehicle_of(level_, context_.model.index, deed.subject) : deed.subject;
    const bool names_trigger = level_.alive(deed.via) && level_.find<et::ObjectiveTrigger>(deed.via) != nullptr;
    told.subject = lua_reference(level_, names_trigger ? deed.via : subject);
    told.place = middle_of(level_, level_.alive(deed.place()) ? deed.place() : deed.subject);
    told.least_duration = plan::least_duration(level_, deed);
    if (deed.kind >= DeedKind::drop_and_leave && deed.kind <= DeedKind::recover) told.other = carriers_[deed.via.slot];
    if (deed.kind == DeedKind::defuse) told.other = {et::enemy_of(deed.team), "engineer"};
    if (deed.kind == DeedKind::take || deed.kind == DeedKind::drop_and_retake) {
      told.role = new_carrier(deed);
    } else if (deed.is_by_carrier() || deed.kind == DeedKind::drop_and_leave) {
      told.role = carriers_[deed.via.slot];
    } else {
      told.role = {deed.team, job_for(level_, deed)};
      if (told.role == busy && deed.kind != DeedKind::leave) ++told.role.number;
    }
    if (reach_ != nullptr && level_.alive(deed.place())) find_way(told);
    return told;
  }

  void find_way(NarratedDeed& told) {
    const Deed& deed = told.deed;
    std::optional<nav::Route> route = reach_->route(level_, deed);
    told.has_way = route.has_value();
    if (!route) return;
    const auto from_last =
        last_place_ && !deed.is_by_carrier() ? reach_->route(level_, deed, last_place_) : std::nullopt;
    told.walk = Time(to_int(1000 * std::min(route->seconds, from_last ? from_last->seconds : route->seconds)));

    const auto position = positions_.find(told.role);
    std::optional<nav::Route> own =
        position != positions_.end() ? reach_->route(level_, deed, position->second) : std::nullopt;
    if (!own && !deed.is_by_carrier() && escorts_.erase(told.role) == 0) {
      const Entity spot = et::choose_spawn_spot(level_, deed.team);
      own = spot ? reach_->route(level_, deed, level_.shared(spot).origin) : std::nullopt;
      if (!own) told.respawn_at = area_near(level_, deed.team, route->points.front());
      if (own && position != positions_.end()) told.respawn_at = "";
    }
    if (own) route = std::move(own);
    told.waiting_place = reach_->waiting_place(*route);
    positions_[told.role] = last_place_.emplace(route->end);
  }

  Context& context_;
  plan::Simulator& simulator_;
  Level& level_;
  const plan::Reach* reach_;
  std::set<int> actions_run_;
  std::map<Role, Vec3> positions_;
  std::set<Role> escorts_;
  std::map<std::uint32_t, Role> carriers_;  ///< By the stand's slot.
  int carrier_count_ = 0;
  std::optional<Vec3> last_place_;
};

DeedText text_of(const plan::Model& model, const NarratedDeed& told, std::string text,
                 const std::vector<std::string>& announced) {
  DeedText deed{.team = told.deed.team == Team::free ? "" : std::string(et::side_name(told.deed.team)),
                .kind = std::string(to_string(told.deed.kind)),
                .text = std::move(text),
                .entity = map_position_of(model, told.deed.subject),
                .place = told.place};
  for (const std::string& announcement : announced) deed.announcements.push_back(without_colours(announcement));
  return deed;
}

}  // namespace

std::vector<NarratedStep> narrate(Context& context, const plan::Path& path) { return Narrator(context).narrate(path); }

std::vector<DeedText> deed_texts(const plan::Model& model, std::span<const NarratedStep> steps) {
  std::vector<DeedText> deeds;
  for (const NarratedStep& told : steps) {
    const bool is_race = told.racing && told.step.race;
    deeds.push_back(text_of(model, told.first, describe(model, told.step.deed),
                            is_race ? told.announced_before_race : told.trace.announcements));
    if (!is_race) continue;
    deeds.push_back(text_of(model, *told.racing,
                            describe(model, told.step.race->window) + ", " + describe(model, told.racing->deed),
                            told.trace.announcements));
  }
  return deeds;
}

std::string lua_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') literal += '\\';
    literal += byte >= ' ' && byte <= '~' ? std::string(1, c) : fmt::format("\\{:03}", byte);
  }
  return literal + '"';
}

std::string lua_vector(Vec3 point) {
  return fmt::format("vec({}, {}, {})", to_int(std::round(point.x)), to_int(std::round(point.y)),
                     to_int(std::round(point.z)));
}

std::string lua_reference(const Level& level, Entity entity) {
  const std::string_view objective =
      level.find<et::ObjectiveTrigger>(entity) != nullptr ? et::objective_name(level, entity) : "";
  const std::array names{objective, et::script_name(level, entity), level.targetname(entity), level.classname(entity)};
  for (const std::string_view name : names) {
    if (plan::find_by_name(level, name) == std::vector{entity}) return lua_string(name);
  }
  for (const std::string_view name : names) {
    if (std::ranges::count(plan::find_by_name(level, name), entity) == 0) continue;
    return fmt::format("entity({}, {})", lua_string(name), lua_vector(middle_of(level, entity)));
  }
  return lua_string(level.classname(entity));
}

}  // namespace gentity::explore
