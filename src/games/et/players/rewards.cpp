#include "games/et/players/rewards.hpp"

#include "games/et/commands/statistics.hpp"
#include "games/et/edition.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/means.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/players/life.hpp"

namespace gentity::et {
namespace {

/// Objectives, and helping with a kill, earn Battle Sense.
constexpr PerEdition<bool> rewards_teamwork{.v2_60 = false, .legacy = true};
/// A pack earns nothing if it is taken by a player of the class that drops it.
constexpr PerEdition<bool> packs_must_help_other_class{.v2_60 = true, .legacy = false};

constexpr float usual_kill_points = 3;
constexpr float head_shot_points = 5;

SkillReward kill_reward_of_2_60(const Level& level, const Hit& hit) {
  // A bullet arrives at once, so the gun that fired it is still in the hand.
  const bool through_scope = hit.means == Means::rifle && is_scoped(level, hit.attacker);
  const std::optional<Skill> skill = through_scope ? Skill::covert : skill_behind(hit.means);
  float points = usual_kill_points;
  if (hit.means == Means::dynamite || hit.means == Means::landmine || hit.means == Means::artillery) points = 4;
  if (hit.means == Means::satchel || (hit.flags & hit_flag::head) != 0) points = head_shot_points;
  return {skill.value_or(Skill::battle_sense), skill ? points : 0, "kill"};
}

SkillReward legacy_kill_reward(const Level& level, const Hit& hit) {
  const LegacyMeans& means = legacy_means(level, hit);
  if (!means.skill) return {Skill::battle_sense, 0, {}};
  const auto has = [&](std::uint16_t flag) { return (hit.flags & flag) != 0; };
  if (has(hit_flag::head)) return {*means.skill, head_shot_points, "headshot kill"};
  if (has(damage_flag::radius)) return {*means.skill, usual_kill_points, "splash kill"};
  std::string_view reason = "kill";
  if (has(hit_flag::bullet)) reason = has(hit_flag::legs) ? "legshot kill" : "bodyshot kill";
  if (has(hit_flag::arms)) reason = "armshot kill";
  if (hit.inflictor != hit.attacker && hit.means != Means::flamethrower && !has(hit_flag::shoved)) reason = "hit kill";
  return {*means.skill, means.kill_points, reason};
}

constexpr PerEdition<SkillReward (*)(const Level&, const Hit&)> kill_reward{.v2_60 = kill_reward_of_2_60,
                                                                            .legacy = legacy_kill_reward};

bool is_near_objective(const Level& level, Vec3 point) {
  constexpr float reach = 512;
  return std::ranges::any_of(level.entities_in(grown({point, point}, reach), contents::trigger), [&](Entity trigger) {
    return level.find<ObjectiveTrigger>(trigger) != nullptr &&
           length(center(level.shared(trigger).link.bounds) - point) < reach;
  });
}

void reward_assists(Level& level, Entity victim, Entity killer) {
  constexpr Time recently = 1500ms;
  constexpr std::size_t most_helpers = 4;
  constexpr float most_points = 3;
  std::vector<Assailant> helpers = level.get<PlayerLife>(victim).combat.assailants;
  std::erase_if(helpers, [&](const Assailant& one) {
    return one.player == killer || level.now() - one.last_hit > recently || !is_player(level, one.player);
  });
  std::ranges::sort(helpers, {}, [](const Assailant& one) { return std::pair(-one.damage, one.player.slot); });
  helpers.resize(std::min(helpers.size(), most_helpers));
  const auto maximum = static_cast<float>(std::max(player_state_of(level, victim).max_health, 1));
  for (const Assailant& helper : helpers) {
    count_assist(level, helper.player);
    const float share = std::min(static_cast<float>(helper.damage) / maximum, 1.0F);
    earn(level, helper.player, {Skill::battle_sense, most_points * share, "kill assist"});
  }
}

bool are_enemies(const Level& level, Entity first, Entity second) {
  return is_player(level, first) && is_player(level, second) && !team_mates(level, first, second);
}

}  // namespace

void Assailant::declare(Fields& fields) {
  fields.state("player", player);
  fields.state("damage", damage);
  fields.state("last_hit", last_hit);
}

void CombatRecord::declare(Fields& fields) {
  fields.state("alive_for", alive_for);
  fields.state("was_hurt", was_hurt);
  fields.state("has_hurt", has_hurt);
  fields.state("has_killed", has_killed);
  fields.state("assailants", assailants);
}

void earn(Level& level, Entity player, SkillReward earned) {
  if (!is_player(level, player) || !gives_points(level)) return;
  auto& persistent = level.get<ClientPersistent>(player);
  const auto skill = static_cast<std::size_t>(earned.skill);
  const float total = persistent.skill_points.at(skill) += earned.points;
  const auto levels = std::ranges::count_if(points_for_level, [&](float needed) { return total >= needed; });
  persistent.skill_levels.at(skill) = std::max(persistent.skill_levels.at(skill), static_cast<int>(levels));
  update_score(level, player);
  report_experience(level, player, earned.skill, earned.points, earned.reason);
}

void add_skill_points(Level& level, Entity player, Skill skill, float points) {
  earn(level, player, {skill, points, "bonus"});
}

void earn_for_objective(Level& level, Entity player, SkillReward earned) {
  if (rewards_teamwork(level)) earn(level, player, earned);
}

void reward_pack(Level& level, Entity supplier, Entity taker, Weapon pack) {
  const bool heals = pack == Weapon::health_pack;
  if (supplier == taker || !team_mates(level, supplier, taker)) return;
  if (packs_must_help_other_class(level) &&
      is_class(level, taker, heals ? PlayerClass::medic : PlayerClass::field_ops)) {
    return;
  }
  earn(level, supplier, heals ? reward::health_pack_taken : reward::ammo_pack_taken);
}

void note_wound(Level& level, Entity victim, const Hit& hit) {
  if (!are_enemies(level, victim, hit.attacker)) return;
  level.get<PlayerLife>(hit.attacker).combat.has_hurt = true;
  CombatRecord& combat = level.get<PlayerLife>(victim).combat;
  combat.was_hurt = true;
  std::erase_if(combat.assailants, [&](const Assailant& one) { return !level.alive(one.player); });
  auto known = std::ranges::find(combat.assailants, hit.attacker, &Assailant::player);
  if (known == combat.assailants.end()) known = combat.assailants.insert(known, {.player = hit.attacker});
  known->damage += hit.amount;
  known->last_hit = level.now();
}

void reward_kill(Level& level, Entity victim, const Hit& hit) {
  if (!are_enemies(level, victim, hit.attacker)) return;
  level.get<PlayerLife>(hit.attacker).combat.has_killed = true;
  earn(level, hit.attacker, kill_reward(level)(level, hit));
  if (!rewards_teamwork(level)) return;
  if (carries_objective(level, victim)) {
    earn(level, hit.attacker, reward::carrier_killed);
  } else if (is_near_objective(level, level.shared(victim).origin)) {
    earn(level, hit.attacker, reward::objective_guarded);
  }
  reward_assists(level, victim, hit.attacker);
}

void reward_survival(Level& level, Entity player) {
  constexpr Time period = 45s;
  CombatRecord& combat = level.get<PlayerLife>(player).combat;
  combat.alive_for += clock_of(level).now - clock_of(level).previous;
  if (combat.alive_for < period) return;
  float points = combat.was_hurt || combat.has_hurt ? 2 : 0;
  if (combat.was_hurt && combat.has_hurt) points = 5;
  if (combat.was_hurt && combat.has_killed) points = 8;
  combat = {.assailants = std::move(combat.assailants)};
  if (points != 0) earn(level, player, {Skill::battle_sense, points, "combat"});
}

}  // namespace gentity::et
