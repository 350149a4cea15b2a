#include "bots/arena/arena_brain.hpp"

#include <algorithm>
#include <utility>

#include "bots/arena/arsenal.hpp"
#include "bots/chance.hpp"
#include "engine/level/client.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/items.hpp"
#include "games/arena/player.hpp"

namespace gentity::bots {
namespace {

using RunnerStatus = nav::Runner::Status;

/// The distance for which a weapon is chosen while there is no enemy.
constexpr float expected_distance = 450;

float health_share(const PlayerState& player) {
  return static_cast<float>(player.health + std::min(player.armor, 2 * player.health)) /
         static_cast<float>(std::max(player.max_health, 1));
}

/// Whether the bot would rather seek a fight than items. A poor judge nearly always would.
bool is_fit_to_fight(const Turn& turn) {
  return arena::has(turn.state, arena::powerup::quad) || (firepower(turn.state) > 0.55F * turn.skill.judgement &&
                                                          health_share(turn.state) > 0.5F * turn.skill.judgement);
}

/// Where a few hundred units in some direction lead, without a jump or a drop.
nav::NodeId end_of_a_stroll(const Turn& turn) {
  const nav::Graph& graph = *turn.terrain.graph;
  const Vec3 heading = axes_of({0, between(turn.random, 0, 360), 0}).forward;
  nav::NodeId node = turn.runner.node();
  for (int step = 0; step < 12 && node != nav::no_id; ++step) {
    for (const nav::Edge& edge : graph.edges_from(node)) {
      const bool is_easy = edge.kind <= nav::EdgeKind::swim && !turn.terrain.grid.is_brink(edge.to) &&
                           !graph.nodes[edge.to].harmful && turn.navigator.is_open(edge);
      if (is_easy && dot(graph.nodes[edge.to].origin - graph.nodes[node].origin, heading) > 0) node = edge.to;
    }
  }
  return node;
}

bool wants_holdable(const Turn& turn, const BotGoal* goal, std::optional<Vec3> target) {
  const PlayerState& state = turn.state;
  const bool is_urgent = goal != nullptr && goal->priority >= urgent_priority;
  const bool is_losing = state.health * 100 < state.max_health * 40 && turn.senses.was_hurt_within(1s, turn.now);
  switch (arena::item_types()[state.holdable_item].tag) {
    case arena::holdable::medkit: return state.health * 100 < state.max_health * 45;
    // These two would cost a carrier the flag, or hold them still.
    case arena::holdable::teleporter:
    case arena::holdable::invulnerability: return is_losing && !is_urgent;
    case arena::holdable::kamikaze: return is_losing && !is_urgent && target && length(*target - state.origin) < 500;
    // A bot has no plan for a portal, and sets it down to be rid of it.
    case arena::holdable::portal: return !is_urgent && !target;
    default: return false;
  }
}

}  // namespace

void ArenaBrain::begin_life(const Turn& turn) {
  take_up(Errand::none);
  pursuit_ = {};
  respawn_at_.reset();
  breathed_at_ = next_weapon_choice_ = was_free_at_ = turn.now;
  armed_with_ = -1;
}

/// A player who has spawned in a wall, or fallen out of the map or where no item can be reached, gives up that life.
bool ArenaBrain::is_trapped(const Turn& turn) {
  if (turn.now < next_trap_check_) return false;
  next_trap_check_ = turn.now + 500ms;
  const Vec3 origin = turn.self.origin;
  const nav::Survey& survey = turn.terrain.graph->survey;
  const bool is_buried = !turn.state.ground && turn.state.velocity.z == 0 &&
                         survey.space->trace(survey.sweep(origin, origin, survey.movement.box(true))).all_solid;
  const auto leads_on = [&](const ItemSpot& spot) { return spot.way.seconds_from(turn.runner.node()).has_value(); };
  const bool is_in_a_pit = errand_ == Errand::roam && turn.runner.node() != nav::no_id &&
                           turn.senses.contacts().empty() && !stock_.spots.empty() &&
                           std::ranges::none_of(stock_.spots, leads_on);
  const bool is_lost = is_buried || origin.z < survey.floor_of_map;
  if (!is_lost && !is_in_a_pit) was_free_at_ = turn.now;
  return turn.now - was_free_at_ >= (is_lost ? 2s : 15s);
}

void ArenaBrain::take_up(Errand errand) {
  if (errand != Errand::item) supplies_.interrupt();
  if (errand != Errand::goal) pursuit_.interrupt();
  errand_ = errand;
}

void ArenaBrain::respawn(const Turn& turn, Intent& intent) {
  if (!respawn_at_) respawn_at_ = turn.now + 1500ms + between(turn.random, 0ms, from_seconds(2 * turn.skill.reaction));
  // The key of a player who is out of a round would choose whom to watch.
  const bool presses = turn.now >= *respawn_at_ && turn.state.move_type == MoveType::dead &&
                       turn.state.client == static_cast<int>(turn.player.slot);
  intent.buttons = presses ? button::attack : 0;
}

Supplies::Wish ArenaBrain::supplies_wanted(const Turn& turn, const BotGoal* goal) const {
  const bool needs_air = turn.now - breathed_at_ > arena::air_supply / 2;
  if (goal == nullptr) return {.needs_air = needs_air};
  const nav::FlowField* onward = goal->kind == BotGoalKind::touch ? stock_.way_to(goal->entity) : nullptr;
  if (goal->priority >= urgent_priority) return {0.4F, 0.25F, needs_air, onward};
  if (firepower(turn.state) < 0.5F) return {1.5F, 0.45F, needs_air, onward};
  return {goal->kind == BotGoalKind::guard ? 2.5F : 0.7F, 0.3F, needs_air, onward};
}

bool ArenaBrain::chase(const Turn& turn, Intent& intent) {
  if (errand_ == Errand::chase && turn.now < chase_ends_ && turn.runner.status() == RunnerStatus::running &&
      turn.senses.find(intent.goal) != nullptr) {
    return true;
  }
  if (turn.now < next_chase_) return false;
  next_chase_ = turn.now + 500ms;
  const Contact* enemy = turn.senses.find(intent.enemy);
  if (enemy == nullptr) enemy = turn.senses.latest();
  if (enemy == nullptr || !is_fit_to_fight(turn)) return false;
  const float distance = length(enemy->origin - turn.self.origin);
  if (distance < 96 || distance > 1200 || (enemy->is_in_sight && distance < fighting_distance(turn.state.weapon) + 200))
    return false;
  const nav::NodeId node = turn.terrain.grid.node_under(enemy->origin);
  if (node == nav::no_id) return false;
  take_up(Errand::chase);
  turn.runner.go_to(node);
  // Two who each run to where they hear the other can circle for ever.
  blind_chases_ = turn.now - enemy->seen_at < 3s ? 0 : blind_chases_ + 1;
  next_chase_ = turn.now + (blind_chases_ < 2 ? Time(3s) : between(turn.random, 8s, 16s));
  chase_ends_ = turn.now + 4s;
  intent.doing = "chase";
  intent.goal = enemy->player;
  intent.place = enemy->origin;
  return true;
}

/// For a map, or a part of one, with no items.
void ArenaBrain::roam(const Turn& turn, Intent& intent) {
  const bool is_under_way = errand_ == Errand::roam && turn.runner.status() == RunnerStatus::running;
  const nav::Graph& graph = *turn.terrain.graph;
  if (is_under_way || turn.now < next_roam_ || graph.nodes.empty()) return;
  const bool has_failed = errand_ == Errand::roam && turn.runner.status() != RunnerStatus::arrived;
  take_up(Errand::roam);
  next_roam_ = turn.now + 500ms;
  const std::vector<Vec3>& spawns = graph.survey.spawns;
  const Vec3 spawn = spawns.empty() ? turn.self.origin : spawns[turn.random.pick(spawns.size())];
  const bool stays_near = has_failed || length(spawn - turn.self.origin) < 256;
  const nav::NodeId node = stays_near ? end_of_a_stroll(turn) : turn.navigator.node_at(spawn);
  if (node == nav::no_id) return turn.runner.stop();
  turn.runner.go_to(node);
  intent.doing = "roam";
  intent.goal = {};
  intent.place = graph.nodes[node].origin;
}

Entity ArenaBrain::go_on(const Turn& turn, const BotGoal* goal, Intent& intent) {
  intent.activity = Activity::travelling;
  intent.look_at.reset();
  if (goal == nullptr && chase(turn, intent)) return {};
  if (supplies_.fetch(turn, supplies_wanted(turn, goal), intent)) {
    take_up(Errand::item);
  } else if (goal != nullptr) {
    take_up(Errand::goal);
    return pursuit_.pursue(turn, intent, stock_.way_to(goal->entity));
  } else {
    roam(turn, intent);
  }
  return {};
}

bool ArenaBrain::stands_to_fight(const Turn& turn, const BotGoal* goal, const Contact& enemy) const {
  const float distance = length(enemy.origin - turn.self.origin);
  if (distance > fighting_distance(turn.state.weapon) + 350 || turn.now - breathed_at_ > 1s) return false;
  if (goal == nullptr) return is_fit_to_fight(turn) || errand_ != Errand::item;
  if (goal->kind == BotGoalKind::attack && goal->entity == enemy.player) return distance < 300;
  // On the way to a goal, a bot shoots as it runs.
  return goal->kind == BotGoalKind::guard && length(pursuit_.place() - turn.self.origin) < goal->radius + 150;
}

void ArenaBrain::arm(const Turn& turn, std::optional<Vec3> target, Intent& intent) {
  const PlayerState& state = turn.state;
  const bool is_empty = arena::owns(state, state.weapon) && state.ammo.at(state.weapon) == 0;
  if (turn.now >= next_weapon_choice_ || (is_empty && intent.weapon == state.weapon)) {
    next_weapon_choice_ = turn.now + from_seconds(0.3F + turn.skill.reaction);
    const Vec3 way = target ? *target - turn.self.eye : Vec3{expected_distance, 0, 0};
    // Just after a fight, the next is likely to be like it.
    if (target || is_empty || turn.senses.contacts().empty() || firepower(state) > weapon_worth(state.weapon) + 0.2F)
      intent.weapon = static_cast<std::uint8_t>(choose_weapon(turn, length(way), way.z));
  }
  if (std::exchange(armed_with_, state.weapon) != state.weapon) {
    intent.ballistics = ballistics_of(turn.level, state.weapon);
    intent.distance = fighting_distance(state.weapon);
  }
  // A shot would put off the change of weapon.
  intent.holds_fire = intent.weapon && intent.weapon != state.weapon;
}

void ArenaBrain::decide(const Turn& turn, Intent& intent) {
  if (!turn.self.is_alive || turn.state.health <= 0) return respawn(turn, intent);
  if (turn.level.get<Client>(turn.player).water_level < 3) breathed_at_ = turn.now;
  if (is_trapped(turn)) intent.console.emplace_back("kill");
  const BotGoal* goal = pursuit_.choose(turn);
  const Entity objective = go_on(turn, goal, intent);

  const Contact* enemy = turn.senses.most_pressing(turn.self.origin, intent.enemy);
  const Contact* wanted =
      goal != nullptr && goal->kind == BotGoalKind::attack ? turn.senses.find(goal->entity) : nullptr;
  if (wanted != nullptr && wanted->is_noticed) enemy = wanted;
  // An objective is left for an enemy only if that is pressing.
  if (objective && enemy != nullptr && !turn.senses.was_hurt_within(1500ms, turn.now)) enemy = nullptr;

  std::optional<Vec3> target;
  intent.enemy = enemy != nullptr ? enemy->player : objective;
  intent.footwork = objective ? Footwork::duel : Footwork::travel;
  if (enemy != nullptr) {
    target = enemy->chest;
    if (stands_to_fight(turn, goal, *enemy)) intent.footwork = Footwork::duel;
    if (length(*target - turn.self.eye) < intent.ballistics.range) intent.activity = Activity::fighting;
  } else if (objective) {
    target = pursuit_.place();
  }
  arm(turn, target, intent);
  const bool uses = turn.state.holdable_item != 0 && (turn.state.move_flags & move_flag::use_held) == 0 &&
                    (turn.state.move_flags & move_flag::respawned) == 0 && wants_holdable(turn, goal, target);
  intent.buttons = uses ? button::use_holdable : 0;
}

}  // namespace gentity::bots
