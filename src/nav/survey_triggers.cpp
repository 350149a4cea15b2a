// Finds the triggers that hurt, launch or teleport a player, and the switches that work movers.
#include <algorithm>

#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/movers/door.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/teams.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/queries.hpp"
#include "nav/survey_parts.hpp"

namespace gentity::nav {
namespace {

constexpr float lethal_rate = 100'000;
constexpr std::size_t most_teleport_exits = 8;
/// A launch, teleport or kill that comes later than this misses a player who has run on.
constexpr int longest_effect_delay_ms = 100;

class TriggerSurveyor {
 public:
  TriggerSurveyor(Level& level, const MoversBySlot& movers, Survey& survey)
      : level_(level), movers_(movers), survey_(survey), is_et_(level.map().game() == GameKind::et) {}

  void run() {
    for (const Entity entity : level_.entities()) {
      if (level_.alive(entity)) add_entity(entity);
    }
  }

 private:
  void add_entity(Entity entity) {
    const std::string_view classname = level_.classname(entity);
    const NetState* net = level_.find_net(entity);
    if (classname == "trigger_hurt") {
      Gate gate = gate_for(entity, GateKind::hazard);
      gate.damage_per_second = is_et_ ? et::hurt_rate(level_, entity) : hurt_rate(level_, entity);
      gate.at_start = gate.at_start && (!is_et_ || et::is_switched_on(level_, entity));
      if (gate.damage_per_second > 0) add_zone(entity, gate);
    } else if (net != nullptr && net->type == EntityType::push_trigger) {
      Gate gate = gate_for(entity, GateKind::launcher);
      gate.velocity = net->origin2;
      add_zone(entity, gate);
    } else if (classname == "trigger_teleport") {
      const bool is_for_spectators = !is_et_ && (level_.spawnflags(entity) & 1) != 0;
      if (!is_for_spectators) add_teleporter(entity, entity, all_teams);
    } else if (classname == "trigger_multiple") {
      add_multiple(entity);
    } else if (classname == "func_invisible_user") {
      add_switch(entity, SwitchAction::activate, fired_by(level_, entity));
    } else if (movers_.contains(entity.slot)) {
      add_mover_switches(entity);
    }
  }

  Gate gate_for(Entity entity, GateKind kind, std::uint8_t teams = all_teams) {
    return {.kind = kind,
            .volume = Volume::of(level_.shared(entity)),
            .map_index = record_of(level_, entity).map_index,
            .at_start = level_.shared(entity).link.linked && et::is_in_play(level_, entity),
            .teams = teams};
  }

  void add_zone(Entity entity, Gate gate) {
    // In the arena, only a hurt trigger changes when it is used.
    const bool can_change = is_named(level_, entity) && (is_et_ || level_.classname(entity) == "trigger_hurt");
    gate.fixed = gate.at_start && gate.teams == all_teams && !can_change;
    survey_.add(std::move(gate));
  }

  /// A player who is in no way, to try effects on. Null if a mod refuses them.
  PlayerState* probe() {
    if (!std::exchange(has_joined_, true)) {
      try {
        level_.apply(input::Join{.client = 0, .in_transit = true});
      } catch (const InputError&) {
        return nullptr;
      }
    }
    PlayerState* state = level_.player_state(level_.player(0));
    if (state == nullptr) return nullptr;
    state->move_type = MoveType::normal;
    state->velocity = unchanged_velocity;
    state->move_time = 0;
    state->move_flags = 0;
    return state;
  }

  void add_teleporter(Entity trigger, Entity sender, std::uint8_t teams) {
    Gate gate = gate_for(trigger, GateKind::teleporter, teams);
    if (level_.target(sender).empty()) return;
    for (const Entity destination : level_.named(level_.target(sender))) {
      const PlayerState* state = probe();
      if (state == nullptr || !level_.alive(destination) || gate.exits.size() == most_teleport_exits) break;
      const SharedState place = level_.shared(destination);
      rules_of(level_).teleport(level_, level_.player(0), place.origin, place.angles);
      gate.exits.push_back({state->origin,
                            state->velocity != unchanged_velocity ? std::optional(state->velocity) : std::nullopt,
                            state->move_time, state->move_flags});
    }
    if (!gate.exits.empty() && level_.alive(trigger)) add_zone(trigger, gate);
  }

  void add_multiple(Entity trigger) {
    if (is_et_ && et::filters_within_team(level_, trigger)) return;
    std::vector<FiredTarget> targets = fired_by(level_, trigger);
    for (FiredTarget& target : targets) {
      target.teams &= admitted_teams(level_, trigger);
      if (target.delay_ms > longest_effect_delay_ms || target.by_script) continue;
      if (!level_.alive(target.entity) || !level_.alive(trigger)) return;
      const std::string_view classname = level_.classname(target.entity);
      if (classname == "target_teleporter") {
        add_teleporter(trigger, target.entity, target.teams);
      } else if (classname == "target_kill" && !is_et_) {
        Gate gate = gate_for(trigger, GateKind::hazard, target.teams);
        gate.damage_per_second = lethal_rate;
        add_zone(trigger, gate);
      } else if (const PlayerState* state = classname == "target_push" ? probe() : nullptr) {
        Gate gate = gate_for(trigger, GateKind::launcher, target.teams);
        level_.use(target.entity, trigger, level_.player(0));
        gate.velocity = state->velocity;
        gate.delay_ms = to_int(std::clamp(rearm_time(level_, trigger), 0.0F, 60.0F) * 1000);
        if (gate.velocity != unchanged_velocity && level_.alive(trigger)) add_zone(trigger, gate);
      }
    }
    if (level_.alive(trigger)) add_switch(trigger, SwitchAction::touch, targets);
  }

  void add_mover_switches(Entity mover) {
    const bool is_shot = level_.health(mover) > 0;
    if (level_.classname(mover) == "func_button") {
      std::vector<FiredTarget> targets = fired_by(level_, mover);
      for (FiredTarget& target : targets)
        target.delay_ms += survey_.gates[survey_.movers[movers_.at(mover.slot)].rest].ride_ms;
      return add_switch(mover,
                        is_et_    ? SwitchAction::activate
                        : is_shot ? SwitchAction::shoot
                                  : SwitchAction::bump,
                        targets);
    }
    const auto* door = level_.find<Door>(mover);
    const Entity trigger = door != nullptr ? door->trigger : platform_trigger(level_, mover);
    if (level_.alive(trigger)) {
      add_switch(trigger, SwitchAction::touch, {{mover}});
    } else if (door != nullptr && is_shot && !is_et_) {
      add_switch(mover, SwitchAction::shoot, {{mover}});
    }
  }

  void add_switch(Entity entity, SwitchAction action, const std::vector<FiredTarget>& targets) {
    Gate gate = gate_for(entity, GateKind::mover_switch);
    gate.action = action;
    for (const FiredTarget& target : targets) {
      if (!level_.alive(target.entity) || level_.classname(target.entity) == "func_button") continue;
      for_each_member(level_, team_master(level_, target.entity), [&](Entity member) {
        const auto mover = movers_.find(member.slot);
        if (mover == movers_.end() || survey_.movers[mover->second].periodic) return;
        // What a script opens for good is a stage of the game, and not a step of a route.
        if (target.by_script && !survey_.movers[mover->second].returns) return;
        if (std::ranges::find(gate.opens, mover->second) == gate.opens.end()) gate.opens.push_back(mover->second);
        gate.teams &= target.teams;
        gate.delay_ms = std::max(gate.delay_ms, target.delay_ms);
        gate.ignores_locks = target.by_script;
      });
    }
    if (!gate.opens.empty()) survey_.add(std::move(gate));
  }

  static constexpr Vec3 unchanged_velocity{0.125F, 0.25F, 0.5F};

  Level& level_;
  const MoversBySlot& movers_;
  Survey& survey_;
  bool is_et_;
  bool has_joined_ = false;
};

}  // namespace

void survey_triggers(Level& level, const MoversBySlot& movers, Survey& survey) {
  TriggerSurveyor(level, movers, survey).run();
}

}  // namespace gentity::nav
