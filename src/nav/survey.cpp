#include "nav/survey.hpp"

#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "nav/geometry.hpp"
#include "nav/goal.hpp"
#include "nav/survey_parts.hpp"

namespace gentity::nav {
namespace {

/// By now items have dropped to the floor, pads are aimed, and scripts have set the map up.
constexpr Time settling_time = 1s;

void survey_seeds(const Level& level, Survey& survey) {
  for (const Entity entity : level.entities()) {
    if (is_spawn_point(level, entity)) survey.spawns.push_back(level.shared(entity).origin);
  }
  const Visibility& visibility = space_of(level).world().visibility();
  for (const Entity entity : level.entities()) {
    const SharedState& shared = level.shared(entity);
    const NetState* net = level.find_net(entity);
    const bool is_item = net != nullptr && net->type == EntityType::item;
    if (is_item) survey.items.push_back(shared.origin);
    const Vec3 middle = shared.origin + center(shared.box);
    if ((is_item || level.classname(entity) == "trigger_objective_info") && visibility.place_of(middle).cluster >= 0) {
      survey.seeds.push_back(middle);
    }
  }
}

void index_survey(const CollisionWorld& world, Survey& survey) {
  survey.space = std::make_shared<const CollisionSpace>(world);
  survey.gates_by_model.resize(std::max(world.model_count(), 1));
  std::vector<CellIndex::Item> items;
  for (GateId id = 0; id < survey.gate_count(); ++id) {
    const Gate& gate = survey.gates[id];
    items.push_back(
        {id, survey.is_periodic(id) && survey.mover_of(id)->rest == id ? survey.mover_of(id)->swept : gate.bounds});
    if (gate.kind == GateKind::mover_switch && gate.volume.model == 0) survey.own_triggers.push_back(id);
    if (gate.volume.model >= 0 && gate.volume.model < std::ssize(survey.gates_by_model)) {
      survey.gates_by_model[gate.volume.model].push_back(id);
    }
  }
  survey.floor_of_map = world.model_bounds(0).mins.z;
  for (const Gate& gate : survey.gates) survey.floor_of_map = std::min(survey.floor_of_map, gate.bounds.mins.z);
  survey.gate_cells = CellIndex(items, 128, 48);
}

}  // namespace

Volume Volume::of(const SharedState& shared) {
  return {shared.brush_model, shared.box, shared.origin, shared.brush_model != 0 ? shared.angles : Vec3{}};
}

SharedState Volume::shared() const {
  return {.origin = origin, .angles = angles, .box = box, .contents = contents::solid, .brush_model = model};
}

Bounds Volume::bounds() const {
  if (angles == Vec3{}) return box + origin;
  const Axes axes = axes_of(angles);
  const Vec3 middle = center(box);
  const Vec3 half = box.maxs - middle;
  const Vec3 reach = abs(axes.forward) * half.x + abs(axes.right) * half.y + abs(axes.up) * half.z;
  return Bounds{-reach, reach} + (origin + axes.forward * middle.x - axes.right * middle.y + axes.up * middle.z);
}

bool Volume::matches(const Volume& other) const {
  if (model != other.model || (model == 0 && box != other.box) || length(origin - other.origin) > 1) return false;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::fabs(std::remainder(angles[axis] - other.angles[axis], 360.0F)) > 1) return false;
  }
  return true;
}

bool Survey::exclude_each_other(GateId a, GateId b) const {
  return a != no_gate && b != no_gate && gates[a].kind == GateKind::solid && gates[b].kind == GateKind::solid &&
         gates[a].map_index >= 0 && gates[a].map_index == gates[b].map_index;
}

bool Survey::path_meets(std::span<const Vec3> path, const Bounds& body, const Volume& volume) const {
  // A body turns with a turned model, so it needs a margin.
  const Bounds origins = grown(origins_touching(volume.bounds(), body), volume.angles == Vec3{} ? 0 : 32);
  const SharedState shared = volume.shared();
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i - 1] == path_break || path[i] == path_break || !overlap(origins, bounds_of(path[i - 1], path[i])))
      continue;
    Sweep move = sweep(path[i - 1], path[i], body);
    move.mask = mask::all & ~mask::liquid;
    const Trace trace = space->trace_against(move, shared);
    if (trace.start_solid || trace.fraction < 1) return true;
  }
  return false;
}

GateId Survey::add(Gate gate) {
  if (gates.size() >= most_gates) return no_gate;
  gate.bounds = gate.volume.bounds();
  gates.push_back(std::move(gate));
  return static_cast<GateId>(gates.size() - 1);
}

void Volume::declare(Fields& fields) {
  fields.state("model", model);
  fields.state("box", box);
  fields.state("origin", origin);
  fields.state("angles", angles);
}

void TeleportExit::declare(Fields& fields) {
  fields.state("origin", origin);
  fields.state("velocity", velocity);
  fields.state("move_time", move_time);
  fields.state("move_flags", move_flags);
}

void Gate::declare(Fields& fields) {
  fields.state("kind", kind);
  fields.state("volume", volume);
  fields.state("map_index", map_index);
  fields.state("fixed", fixed);
  fields.state("at_start", at_start);
  fields.state("teams", teams);
  fields.state("mover", mover);
  fields.state("next", next);
  fields.state("ride_ms", ride_ms);
  fields.state("damage_per_second", damage_per_second);
  fields.state("velocity", velocity);
  fields.state("exits", exits);
  fields.state("action", action);
  fields.state("opens", opens);
  fields.state("delay_ms", delay_ms);
  fields.state("ignores_locks", ignores_locks);
}

void MoverInfo::declare(Fields& fields) {
  fields.state("rest", rest);
  fields.state("periodic", periodic);
  fields.state("returns", returns);
  fields.state("opens_on_approach", opens_on_approach);
  fields.state("stays_for_rider", stays_for_rider);
  fields.state("rises", rises);
  fields.state("wait_ms", wait_ms);
  fields.state("swept", swept);
}

void Survey::declare(Fields& fields) {
  fields.state("movement", movement);
  fields.state("gates", gates);
  fields.state("movers", movers);
  fields.state("spawns", spawns);
  fields.state("seeds", seeds);
  fields.state("items", items);
  fields.state("item_reach", item_reach);
}

bool starts_lift(const Survey& survey, const Gate& gate) {
  const auto is_lift = [&](MoverId id) {
    const MoverInfo& mover = survey.movers[id];
    const Bounds& platform = survey.gates[mover.rest].bounds;
    // A door that slides up has its trigger beside it, and a lift has it on top.
    return mover.rises && overlap(grown(platform, 8), gate.bounds) && gate.bounds.maxs.z > platform.maxs.z + 2;
  };
  return gate.kind == GateKind::mover_switch && gate.action == SwitchAction::touch &&
         std::ranges::any_of(gate.opens, is_lift);
}

Survey take_survey(Level& fresh, const Movement& movement) {
  fresh.run(settling_time);
  Survey survey{.movement = movement, .item_reach = rules_of(fresh).constants.item_reach};
  survey_seeds(fresh, survey);
  survey_triggers(fresh, survey_solids(fresh, survey), survey);
  index_survey(fresh.map().data().world(), survey);
  return survey;
}

Survey empty_survey(const Map& map, const Movement& movement) {
  Survey survey{.movement = movement};
  index_survey(map.data().world(), survey);
  return survey;
}

bool is_solid_scenery(const Level& level, Entity entity) {
  const Record& record = record_of(level, entity);
  const SharedState& shared = record.shared;
  if (entity.slot < max_clients || record.motion == MotionKind::missile || (shared.contents & mask::player_solid) == 0)
    return false;
  return shared.brush_model == 0 ||
         (space_of(level).world().model_contents(shared.brush_model) & (mask::player_solid | mask::liquid)) != 0;
}

bool is_named(const Level& level, Entity entity) {
  return !level.targetname(entity).empty() || !rules_of(level).script_name(level, entity).empty();
}

}  // namespace gentity::nav
