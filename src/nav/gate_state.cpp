#include "nav/gate_state.hpp"

#include <algorithm>

#include "engine/core/save_format.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/queries.hpp"
#include "nav/doors.hpp"

namespace gentity::nav {
namespace {

/// Where a solid entity is, or where it will come to rest if it is a door or a lift.
Volume resting_volume(const Level& level, Entity entity) {
  if (!is_two_position_mover(level, entity)) return Volume::of(level.shared(entity));
  const auto& mover = level.get<Mover>(entity);
  const bool is_out = mover.state == MoverState::going || mover.state == MoverState::at_end;
  return mover_volume(level, entity, is_out && mover.stay != MoverReturn::until_wait_is_over);
}

class GateReader {
 public:
  GateReader(const Survey& survey, const Level& level, Team team)
      : survey_(survey), level_(level), team_(team), movers_(survey.movers.size()), switches_(survey.gates.size()) {
    state_.blocks.resize(survey.gates.size());
    state_.present.resize(survey.gates.size());
  }

  GateState read() && {
    constexpr Bounds everywhere{{-1e9F, -1e9F, -1e9F}, {1e9F, 1e9F, 1e9F}};
    std::vector<Entity> entities = level_.entities_in(everywhere, mask::player_solid | contents::trigger);
    // The order of a query depends on when each entity was last linked.
    std::ranges::sort(entities, {}, &Entity::slot);
    for (const Entity entity : entities) {
      if (is_solid_scenery(level_, entity)) read_solid(entity);
      if (level_.shared(entity).brush_model != 0) read_trigger(entity);
    }
    for (GateId id = 0; id < survey_.gate_count(); ++id) {
      const Gate& gate = survey_.gates[id];
      if (gate.kind == GateKind::mover_switch) state_.present[id] = can_work(gate, switches_[id]);
    }
    return std::move(state_);
  }

 private:
  void read_solid(Entity entity) {
    const Volume volume = resting_volume(level_, entity);
    bool is_known = false;
    for (const GateId id : survey_.gates_of_model(volume.model)) {
      const Gate& gate = survey_.gates[id];
      if (gate.kind != GateKind::solid || !(survey_.is_periodic(id) ? volume.model != 0 : gate.volume.matches(volume)))
        continue;
      is_known = true;
      state_.present[id] = true;
      const MoverInfo* mover = survey_.mover_of(id);
      if (mover != nullptr) movers_[gate.mover] = entity;
      const bool gives_way =
          mover != nullptr && (mover->periodic || (mover->rest == id && opens_directly(level_, entity, team_)));
      state_.blocks[id] = !gives_way;
    }
    const bool gives_way = is_two_position_mover(level_, entity) &&
                           level_.get<Mover>(entity).stay == MoverReturn::until_wait_is_over &&
                           opens_directly(level_, entity, team_);
    if (!is_known && !gives_way) state_.strays.push_back({volume, entity});
  }

  void read_trigger(Entity entity) {
    for (const GateId id : survey_.gates_of_model(level_.shared(entity).brush_model)) {
      const Gate& gate = survey_.gates[id];
      if (gate.kind == GateKind::solid || !acts_on(level_, entity, gate, team_)) continue;
      switches_[id] = true;
      state_.present[id] = state_.blocks[id] = gate.kind != GateKind::mover_switch;
    }
  }

  /// A door's or a lift's own trigger has no model, and lasts as long as its mover.
  [[nodiscard]] bool can_work(const Gate& gate, bool is_there) const {
    const bool is_own_trigger = gate.volume.model == 0;
    return (is_there || is_own_trigger) && std::ranges::all_of(gate.opens, [&](MoverId id) {
             return movers_[id] && state_.present[survey_.movers[id].rest] &&
                    (gate.ignores_locks || is_unlocked(level_, movers_[id], team_));
           });
  }

  const Survey& survey_;
  const Level& level_;
  Team team_;
  std::vector<Entity> movers_;
  std::vector<bool> switches_;  ///< By gate: its entity is there, and answers to the team.
  GateState state_;
};

}  // namespace

bool acts_on(const Level& level, Entity entity, const Gate& gate, Team team) {
  return (gate.teams & team_bit(team)) != 0 && et::is_in_play(level, entity) && et::is_switched_on(level, entity) &&
         gate.volume.origin == resting_volume(level, entity).origin;
}

std::uint64_t GateState::hash() const {
  std::string bits(blocks.size(), '0');
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = static_cast<char>((blocks[i] ? 1 : 0) | (present[i] ? 2 : 0));
  SaveWriter writer(SaveWriter::Keep::hash_only);
  writer.state("bits", bits);
  for (StraySolid stray : strays) writer.state("stray", stray.volume);
  return writer.hash();
}

GateState gate_state(const Graph& graph, const Level& level, Team team) {
  return GateReader(graph.survey, level, team).read();
}

Entity entity_of(const Level& level, const Gate& gate) {
  for (const Entity entity : level.entities()) {
    const Record& record = record_of(level, entity);
    if (gate.map_index >= 0 ? record.map_index == gate.map_index
                            : record.map_index < 0 && gate.volume.matches(Volume::of(record.shared)))
      return entity;
  }
  return {};
}

}  // namespace gentity::nav
