// Finds the positions that each solid entity can have.
#include <algorithm>
#include <set>

#include "engine/level/classes/train.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/door.hpp"
#include "engine/level/teams.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/objectives/constructible.hpp"
#include "nav/doors.hpp"
#include "nav/geometry.hpp"
#include "nav/survey_parts.hpp"

namespace gentity::nav {
namespace {

/// A train has a position about this often along its way, where it can be boarded and left.
constexpr float train_spacing = 128;
constexpr std::size_t most_train_positions = 96;

int whole_ms(Time span) { return static_cast<int>(std::clamp(span, 0ms, 3'600'000ms).count()); }

struct MoverPosition {
  Volume volume;
  int ride_ms = 0;  ///< To the next position.
};

class SolidSurveyor {
 public:
  SolidSurveyor(Level& level, Survey& survey) : level_(level), survey_(survey) {
    for (const Entity entity : level.entities()) {
      if (level.classname(entity) != "func_timer" || level.next_think(entity) == 0ms) continue;
      for (const FiredTarget& target : fired_by(level, entity)) timed_.insert(team_master(level, target.entity).slot);
    }
  }

  MoversBySlot run() {
    for (const Entity entity : level_.entities()) {
      const bool will_be_solid = level_.shared(entity).brush_model != 0 && level_.find<Mover>(entity) != nullptr &&
                                 et::state_of(level_, entity) == et::EntityState::under_construction;
      if (is_solid_scenery(level_, entity) || will_be_solid) add_entity(entity);
    }
    return std::move(movers_);
  }

 private:
  void add_entity(Entity entity) {
    const Volume now = Volume::of(level_.shared(entity));
    const NetState* net = level_.find_net(entity);
    if (const auto* site = level_.find<et::Constructible>(entity)) return add_stages(entity, *site);
    if (is_two_position_mover(level_, entity)) return add_two_positions(entity);
    if (level_.find<Train>(entity) != nullptr && add_train(entity)) return;
    if (net != nullptr && net->pos.type == TrajectoryType::sine) return add_bobbing(entity, net->pos);
    if (net != nullptr && (net->apos.type == TrajectoryType::sine || net->apos.type == TrajectoryType::linear)) {
      return add_turning(entity, net->apos);
    }
    std::vector<Volume> positions{now};
    for (const Volume& position : scripted_positions(level_, entity)) add_once(positions, position);
    for (const Volume& position : positions) add_solid(entity, position);
  }

  static void add_once(std::vector<Volume>& positions, const Volume& position) {
    const auto same = [&](const Volume& known) { return known.matches(position); };
    if (std::ranges::none_of(positions, same)) positions.push_back(position);
  }

  GateId add_solid(Entity entity, const Volume& volume) {
    const SharedState& shared = level_.shared(entity);
    const bool is_there = shared.link.linked && is_solid_scenery(level_, entity) && volume.matches(Volume::of(shared));
    const bool is_static = level_.classname(entity) == "func_static" && !level_.has(entity, Trait::damageable);
    return survey_.add({.volume = volume,
                        .map_index = record_of(level_, entity).map_index,
                        .fixed = is_there && is_static && !is_named(level_, entity),
                        .at_start = is_there});
  }

  void add_stages(Entity entity, const et::Constructible& site) {
    std::vector<Volume> stages;
    for (const std::vector<int>* models : {&site.stage_models, &site.ruin_models}) {
      for (const int model : *models) {
        Volume stage = Volume::of(level_.shared(entity));
        stage.model = model;
        if (model != 0) stage.box = space_of(level_).world().model_bounds(model);
        add_once(stages, stage);
      }
    }
    for (const Volume& stage : stages) add_solid(entity, stage);
  }

  void add_mover(Entity entity, MoverInfo info, std::span<const MoverPosition> positions) {
    if (survey_.gates.size() + positions.size() > most_gates) return;
    const auto id = static_cast<MoverId>(survey_.movers.size());
    info.rest = static_cast<GateId>(survey_.gates.size());
    if (info.swept == Bounds{}) info.swept = positions.front().volume.bounds();
    for (std::size_t i = 0; i < positions.size(); ++i) {
      Gate& gate = survey_.gates[add_solid(entity, positions[i].volume)];
      gate.mover = id;
      gate.ride_ms = positions[i].ride_ms;
      gate.at_start = level_.shared(entity).link.linked && (info.periodic || i == 0);
      if (positions.size() > 1) gate.next = static_cast<GateId>(info.rest + (i + 1) % positions.size());
      info.swept = merged(info.swept, gate.bounds);
    }
    survey_.movers.push_back(info);
    movers_[entity.slot] = id;
  }

  void add_two_positions(Entity entity) {
    const auto& mover = level_.get<Mover>(entity);
    const Entity master = team_master(level_, entity);
    const int travel = whole_ms(mover.duration);
    const int wait = whole_ms(mover.wait);
    std::vector<MoverPosition> positions{{mover_volume(level_, entity, false), travel}};
    // A button hardly moves, and a swinging door is no lift.
    if (level_.classname(entity) != "func_button" && mover.start != mover.end && !mover.turns) {
      positions.push_back({mover_volume(level_, entity, true), travel + wait});
    }
    const bool periodic = timed_.contains(master.slot);
    const auto* door = level_.find<Door>(master);
    add_mover(entity,
              {.periodic = periodic,
               .returns = mover.stay == MoverReturn::until_wait_is_over,
               .opens_on_approach = door != nullptr && door->opens_on_approach,
               .stays_for_rider = level_.classname(entity) == "func_plat",
               .rises = !mover.turns && mover.end.z > mover.start.z + step_height,
               .wait_ms = periodic ? 2 * (2 * travel + wait) : wait},
              positions);
  }

  /// Returns false for a train that has no loop of corners.
  bool add_train(Entity entity) {
    const auto& train = level_.get<Train>(entity);
    // The corners that lead into the loop are passed only once.
    std::set<std::uint32_t> seen;
    Entity first = train.next_corner;
    for (; seen.insert(first.slot).second; first = level_.get<PathCorner>(first).next) {
      if (level_.find<PathCorner>(first) == nullptr) return false;
    }
    if (level_.find<PathCorner>(first) == nullptr) return false;

    std::vector<MoverPosition> positions;
    Time period{};
    const std::size_t most_in_a_leg = std::max<std::size_t>(most_train_positions / seen.size(), 1);
    Entity here = first;
    do {
      const auto& corner = level_.get<PathCorner>(here);
      // At such a corner a train waits to be used, which no player may be able to do.
      if (corner.wait < 0) return false;
      const Vec3 from = level_.shared(here).origin;
      const Vec3 leg = level_.shared(corner.next).origin - from;
      const Time travel = travel_time(length(leg), std::max(corner.speed != 0 ? corner.speed : train.speed, 1.0F));
      const int pieces = std::clamp(to_int(length(leg) / train_spacing), 1, static_cast<int>(most_in_a_leg));
      for (int piece = 0; piece < pieces; ++piece) {
        Volume volume = Volume::of(level_.shared(entity));
        volume.origin = from + leg * (static_cast<float>(piece) / static_cast<float>(pieces));
        positions.push_back({volume, whole_ms(travel / pieces + (piece == 0 ? from_seconds(corner.wait) : 0ms))});
      }
      period += travel + from_seconds(corner.wait);
      here = corner.next;
    } while (here != first);
    add_mover(entity, {.periodic = true, .wait_ms = whole_ms(period)}, positions);
    return true;
  }

  void add_bobbing(Entity entity, const Trajectory& wave) {
    std::vector<MoverPosition> positions;
    const bool is_slight = length(wave.delta) <= step_height / 2;
    for (const float side : {1.0F, -1.0F}) {
      Volume volume = Volume::of(level_.shared(entity));
      volume.origin = wave.base + wave.delta * (is_slight ? 0 : side);
      positions.push_back({volume, whole_ms(wave.duration / 2)});
      if (is_slight) break;
    }
    add_mover(entity, {.periodic = true, .wait_ms = whole_ms(wave.duration)}, positions);
  }

  void add_turning(Entity entity, const Trajectory& turn) {
    constexpr int samples = 16;
    MoverPosition position{Volume::of(level_.shared(entity))};
    position.volume.angles = turn.base;
    const Time period =
        turn.type == TrajectoryType::sine ? turn.duration : from_seconds(360 / std::max(length(turn.delta), 6.0F));
    MoverInfo info{.periodic = true, .wait_ms = whole_ms(period), .swept = position.volume.bounds()};
    for (int i = 0; i < samples; ++i) {
      Volume turned = position.volume;
      turned.angles = turn.angles(turn.time + period * i / samples);
      info.swept = merged(info.swept, turned.bounds());
    }
    add_mover(entity, info, {&position, 1});
  }

  Level& level_;
  Survey& survey_;
  std::set<std::uint32_t> timed_;  ///< The slots of what a running `func_timer` uses.
  MoversBySlot movers_;
};

}  // namespace

MoversBySlot survey_solids(Level& level, Survey& survey) { return SolidSurveyor(level, survey).run(); }

}  // namespace gentity::nav
