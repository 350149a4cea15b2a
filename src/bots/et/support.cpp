#include "bots/et/support.hpp"

#include "bots/et/arms.hpp"
#include "games/et/weapons/inventory.hpp"
#include "nav/geometry.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::bots {
namespace {

using et::Weapon;

// How far a bot goes for each errand.
constexpr float revive_range = 1100;
constexpr float giving_range = 450;
constexpr float pack_range = 450;
constexpr float cabinet_range = 900;
constexpr float finishing_range = 700;

constexpr float hurt_share = 0.7F;
constexpr float few_clips = 1.5F;
constexpr float pack_toss = 72;

bool is_hurt(const Level& level, Entity player, float share) {
  return static_cast<float>(level.health(player)) < share * static_cast<float>(level.player_state(player)->max_health);
}

bool is_cabinet(const Level& level, Entity supply) { return level.shared(supply).brush_model != 0; }

Vec3 place_of_target(const Level& level, Entity target) {
  return is_cabinet(level, target) ? center(plan::bounds_of(level, target)) : level.shared(target).origin;
}

bool has_pack_near(const Level& level, std::span<const Entity> supplies, Vec3 point, int count) {
  return std::ranges::count_if(supplies, [&](Entity supply) {
           return level.alive(supply) && length(place_of_target(level, supply) - point) < 2 * pack_toss;
         }) >= count;
}

}  // namespace

bool Support::is_wanted(const EtTurn& turn, Kind kind, Entity target) {
  const Level& level = turn.level;
  if (!level.alive(target)) return false;
  const Vec3 origin = level.shared(target).origin;
  switch (kind) {
    case Kind::revive:
      return et::is_wounded(level, target) && et::owns(turn.state, Weapon::syringe) &&
             et::rounds_for(level, turn.player, Weapon::syringe) != 0;
    case Kind::give_health:
      return et::owns(turn.state, Weapon::health_pack) && et::is_standing(level, target) &&
             is_hurt(level, target, hurt_share) && turn.has_charge_for(Weapon::health_pack) &&
             !has_pack_near(level, turn.situation.health, origin, 2);
    case Kind::give_ammunition:
      return et::owns(turn.state, Weapon::ammo_pack) && et::is_standing(level, target) &&
             clips_left(level, target) < few_clips && turn.has_charge_for(Weapon::ammo_pack) &&
             !has_pack_near(level, turn.situation.ammunition, origin, 2);
    case Kind::finish_off: return et::is_wounded(level, target) && clips_left(level, turn.player) > 1;
    case Kind::fetch_health: return level.shared(target).link.linked && is_hurt(level, turn.player, 0.9F);
    case Kind::fetch_ammunition:
      return level.shared(target).link.linked && clips_left(level, turn.player) < 2 * few_clips &&
             et::needs_ammo(level, turn.player);
  }
  return false;
}

std::optional<Support::Errand> Support::choose(const EtTurn& turn, bool is_busy) const {
  constexpr float slowest_pace = 120;
  const Level& level = turn.level;
  std::optional<Errand> best;
  float least = 1;
  // The errand that uses the least of its range wins.
  const auto offer = [&](Kind kind, Entity target, float range, bool needs_sight) {
    const Vec3 place = place_of_target(level, target);
    const float distance = length(place - turn.self.origin);
    const float share = distance / (is_busy ? range / 3 : range);
    if (share >= least || std::ranges::count(passed_over_, target, &std::pair<Entity, Time>::first) > 0) return;
    if (!is_wanted(turn, kind, target) || (needs_sight && !turn.eyes.has_line_to(place + nav::up(8), target))) return;
    least = share;
    best = {kind, target, turn.now + 4s + Time(to_int(1000 * distance / slowest_pace))};
  };
  for (const Presence& mate : turn.around.players) {
    if (mate.team == turn.self.team && !mate.is_alive) offer(Kind::revive, mate.player, revive_range, false);
  }
  if (best) return best;

  for (const Presence& other : turn.around.players) {
    if (other.team != turn.self.team && !other.is_alive && turn.skill.judgement > 0.5F && turn.eyes.faces(other.origin))
      offer(Kind::finish_off, other.player, finishing_range, true);
  }
  const bool is_badly_hurt = is_hurt(level, turn.player, hurt_share);
  const bool is_short = clips_left(level, turn.player) < few_clips;
  for (const auto& [kind, supplies, is_urgent] :
       {std::tuple(Kind::fetch_health, &turn.situation.health, is_badly_hurt),
        std::tuple(Kind::fetch_ammunition, &turn.situation.ammunition, is_short)}) {
    for (const Entity supply : *supplies) {
      if (!level.alive(supply) || (is_cabinet(level, supply) && !is_urgent)) continue;
      offer(kind, supply, is_cabinet(level, supply) ? cabinet_range : pack_range, !is_cabinet(level, supply));
    }
  }
  if (best) return best;

  for (const Presence& mate : turn.around.players) {
    // A pack that is thrown after someone who runs is wasted.
    const bool is_self = mate.player == turn.player;
    if (mate.team != turn.self.team || !mate.is_alive || (!is_self && length(mate.velocity) > 200)) continue;
    // One who is in great need calls out.
    const bool calls_medic = is_hurt(level, mate.player, hurt_share / 2);
    const bool calls_for_ammunition = clips_left(level, mate.player) < few_clips / 3;
    offer(Kind::give_health, mate.player, giving_range * (calls_medic ? 2 : 1), !is_self && !calls_medic);
    offer(Kind::give_ammunition, mate.player, giving_range * (calls_for_ammunition ? 2 : 1),
          !is_self && !calls_for_ammunition);
  }
  return best;
}

bool Support::step(const EtTurn& turn, bool is_busy) {
  constexpr Time passed_over_for = 15s;
  if (errand_ && !is_wanted(turn, errand_->kind, errand_->target)) {
    errand_.reset();
    next_thought_ = turn.now;
  }
  if (!errand_ && turn.now >= next_thought_) {
    next_thought_ = turn.now + 500ms;
    std::erase_if(passed_over_, [&](const auto& each) { return each.second <= turn.now; });
    errand_ = choose(turn, is_busy);
    ++journeys_;
  }
  if (!errand_) return false;

  constexpr auto texts =
      std::to_array<std::string_view>({"revive a team mate", "hand out health", "hand out ammunition", "fetch health",
                                       "fetch ammunition", "finish off an enemy"});
  turn.report(Activity::travelling, texts.at(static_cast<std::size_t>(errand_->kind)), errand_->target,
              place_of_target(turn.level, errand_->target));
  constexpr std::array steps{&Support::revive, &Support::give,  &Support::give,
                             &Support::fetch,  &Support::fetch, &Support::finish_off};
  if (turn.now < errand_->deadline && (this->*steps.at(static_cast<std::size_t>(errand_->kind)))(turn)) return true;
  passed_over_.emplace_back(errand_->target, turn.now + passed_over_for);
  errand_.reset();
  return false;
}

bool Support::approach(const EtTurn& turn, float distance) {
  const Vec3 origin = turn.level.shared(errand_->target).origin;
  if (length(origin - errand_->headed_for) > (turn.has_arrived() ? 8 : distance + 64)) {
    errand_->headed_for = origin;
    ++journeys_;
  }
  return turn.head_for({this, journeys_}, [&] { return goal_near(origin, distance); });
}

bool Support::revive(const EtTurn& turn) {
  constexpr float needle_distance = 40;
  constexpr float drawing_distance = 200;
  const Vec3 body = center(plan::bounds_of(turn.level, errand_->target));
  const float distance = nav::flat_distance(body, turn.self.origin);
  const bool is_ready = distance < drawing_distance && turn.wield(Weapon::syringe);
  turn.steering.hurries = true;
  if (distance > needle_distance + 16 || std::fabs(body.z - turn.self.origin.z) > 56)
    return approach(turn, needle_distance);
  turn.settle();
  turn.intent.crouches = true;
  if (distance > needle_distance) turn.steering.push = body;
  if (turn.look_at(body) && is_ready) turn.intent.buttons |= button::attack;
  return true;
}

bool Support::give(const EtTurn& turn) {
  constexpr Time longest = 2500ms;
  const Weapon pack = errand_->kind == Kind::give_health ? Weapon::health_pack : Weapon::ammo_pack;
  const Vec3 origin = turn.level.shared(errand_->target).origin;
  if (length(origin - turn.self.origin) > 2 * pack_toss) return approach(turn, pack_toss + 24);
  if (!errand_->begun_at) errand_->begun_at = turn.now;
  turn.settle();
  const bool is_aimed = errand_->target == turn.player ? turn.look_down(turn.self.eye) : turn.look_at(origin);
  if (turn.wield(pack) && is_aimed) turn.intent.buttons |= button::attack;
  return turn.now - *errand_->begun_at < longest;
}

bool Support::finish_off(const EtTurn& turn) {
  constexpr Time longest = 1800ms;
  if (!errand_->begun_at) errand_->begun_at = turn.now;
  const Vec3 body = center(plan::bounds_of(turn.level, errand_->target));
  turn.intent.activity = Activity::fighting;
  turn.intent.footwork = Footwork::stand;
  turn.intent.crouches = turn.self.is_braced;
  const bool is_aimed = turn.look_at(body) && turn.is_aimed;
  if (turn.wield(best_gun(turn.level, turn.player)) && is_aimed &&
      turn.level.trace({.start = turn.self.eye, .end = body, .mask = mask::shot}, turn.player).entity ==
          errand_->target)
    turn.intent.buttons |= button::attack;
  return turn.now - *errand_->begun_at < longest;
}

bool Support::fetch(const EtTurn& turn) {
  const Entity supply = errand_->target;
  const bool is_store = is_cabinet(turn.level, supply);
  const bool has_way = turn.head_for({this, journeys_}, [&] {
    nav::Goal goal = nav::goal_of(turn.level, supply);
    goal.in_passing = !is_store;
    return goal;
  });
  if (!turn.has_arrived()) return has_way;
  if (!errand_->begun_at) errand_->begun_at = turn.now;
  if (!is_store) turn.steering.push = turn.level.shared(supply).origin;
  return turn.now - *errand_->begun_at < (is_store ? 4s : 2s);
}

}  // namespace gentity::bots
