#include "games/et/weapons/tools.hpp"

#include "engine/core/direction.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/edition.hpp"
#include "games/et/means.hpp"
#include "games/et/players/hit_boxes.hpp"
#include "games/et/players/life.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/et/deeds.hpp"

namespace gentity::et {
namespace {

constexpr PerEdition<float> usual_syringe_range{.v2_60 = 48, .legacy = 64};
/// Whether a stab is in the back goes by the two yaws alone, and not by the pitches too.
constexpr PerEdition<bool> back_stab_ignores_pitch{.v2_60 = false, .legacy = true};

struct ToolFigures {
  static constexpr std::string_view figures_name = "et_tools";

  struct Blade {
    float range = 48;
    int damage = 10;
    int covert_damage = 20;
    int back_damage = 100;
    int chance = 4;
  };

  struct Pack {
    float speed = 75;
    float lift = 50;
  };

  float syringe_range = 0;
  Blade knife;
  Blade kabar;
  Time adrenaline_duration = 10s;
  Pack health_pack;
  Pack ammo_pack;

  void declare(FigureList& list) {
    for (Blade* blade : {&knife, &kabar}) {
      list.weapon(name_of(blade == &knife ? Weapon::knife : Weapon::kabar));
      list.add("range", blade->range, "How far it reaches.");
      list.add("damage", blade->damage, "Damage of a stab.");
      list.add("covertops_damage", blade->covert_damage, "The same by a covert ops.");
      list.add("back_damage", blade->back_damage, "The same in a player's back.");
      list.add("random_damage", blade->chance, "The most that chance adds to those.");
    }
    list.weapon(name_of(Weapon::syringe));
    list.add("range", syringe_range, "How far it reaches.");
    list.weapon(name_of(Weapon::adrenaline));
    list.add("duration", adrenaline_duration, "How long it halves damage, in ms.");
    for (Pack* pack : {&health_pack, &ammo_pack}) {
      list.weapon(name_of(pack == &health_pack ? Weapon::health_pack : Weapon::ammo_pack));
      list.add("speed", pack->speed, "Units per second at which it is tossed along the view.");
      list.add("lift", pack->lift, "Its upward speed besides.");
    }
  }
};

ShotRay reach_of(const Level& level, Entity player, Vec3 from, float range) {
  return {.start = from,
          .end = from + facing_of(level, player) * range,
          .shooter = player,
          .seen_at = player_state_of(level, player).command_time};
}

bool is_behind(const Level& level, Entity player, Entity victim) {
  constexpr float least_agreement = 0.6F;
  const auto facing = [&](Entity whose) {
    const Vec3 view = player_state_of(level, whose).view_angles;
    return axes_of(back_stab_ignores_pitch(level) ? Vec3{0, view.y, 0} : view).forward;
  };
  return is_player(level, victim) && dot(facing(player), facing(victim)) > least_agreement;
}

void show_stab(Level& level, Weapon knife, const Trace& hit) {
  const bool in_flesh = is_player(level, hit.entity);
  const Entity mark =
      level.temp_entity(hit.end, in_flesh ? Event::missile_hit : Event::missile_miss, direction_byte(hit.plane.normal));
  if (!mark) return;
  NetState& net = level.net(mark);
  net.weapon = static_cast<std::uint8_t>(knife);
  net.other = hit.entity;
  net.client = -1;
}

}  // namespace

void declare_tools(Registry& registry, Edition edition) {
  declare_figures(registry, ToolFigures{.syringe_range = usual_syringe_range(edition)});
}

void stab(Level& level, Entity player, Weapon knife) {
  const auto& tools = figures<ToolFigures>(level);
  const ToolFigures::Blade& tuned = knife == Weapon::kabar ? tools.kabar : tools.knife;
  const Trace hit = trace_shot(level, reach_of(level, player, muzzle_of(level, player, knife), tuned.range));
  if (hit.fraction == 1 || (hit.surface_flags & surface::no_impact) != 0) return;
  show_stab(level, knife, hit);
  if (!level.has(hit.entity, Trait::damageable)) return;

  const bool in_back = is_behind(level, player, hit.entity);
  int damage = is_class(level, player, PlayerClass::covert_ops) ? tuned.covert_damage : tuned.damage;
  if (in_back) damage = skill_level(level, player, Skill::covert) >= 4 ? level.health(hit.entity) : tuned.back_damage;
  level.damage(hit.entity, {.amount = damage + static_cast<int>(level.random().pick(tuned.chance + 1)),
                            .attacker = player,
                            .inflictor = player,
                            .means = Means::knife,
                            .direction = Vec3{},  // It staggers, but does not push.
                            .point = hit.end,
                            .flags = in_back ? hit_flag::back_stab : hit_flag::none});
}

bool inject(Level& level, Entity medic) {
  ShotRay ray = reach_of(level, medic, aiming_eye_of(level, medic), figures<ToolFigures>(level).syringe_range);
  ray.seeks_patient = true;
  const Entity patient = trace_shot(level, ray).entity;
  if (!is_wounded(level, patient)) return false;
  revive(level, patient, medic);
  raise_deed(level, DeedKind::revive, medic, patient);
  return true;
}

void take_adrenaline(Level& level, Entity player) {
  level.get<PlayerLife>(player).adrenaline_until = level.now() + figures<ToolFigures>(level).adrenaline_duration;
}

void toss_pack(Level& level, Entity player, Weapon pack) {
  constexpr float reach = 48;
  constexpr float lift_spread = 25;
  constexpr Bounds room{{-18, -18, 0}, {18, 18, 36}};
  const PlayerState& state = player_state_of(level, player);
  const auto& tools = figures<ToolFigures>(level);
  const auto [toss_speed, lift] = pack == Weapon::health_pack ? tools.health_pack : tools.ammo_pack;
  const Vec3 forward = toss_direction(state);
  const Vec3 ahead = muzzle_of(level, player, pack) + forward * reach;
  // The trace starts at the middle of the body, where a pack always fits.
  const Trace way = level.trace({.start = state.origin, .end = ahead, .box = room, .mask = missile_mask}, player);
  const ItemDrop drop{.dropper = player,
                      .from = way.end,
                      .velocity = forward * toss_speed + Vec3{0, 0, lift + random_offset(level, lift_spread)}};
  if (pack == Weapon::health_pack) {
    drop_health_pack(level, drop);
  } else {
    drop_ammo_pack(level, drop, skill_level(level, player, Skill::signals) >= 1 ? 2 : 1);
  }
}

}  // namespace gentity::et
