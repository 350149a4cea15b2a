// The names under which mods tune the rows of the weapons.
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {
namespace {

void list_timing_figures(FigureList& list, WeaponInfo& fired) {
  // A grenade is lit as its delay begins, so it needs one.
  list.add("delay", fired.delay_ms, "From pressing fire to the first shot, in ms.",
           fired.fuse_ms != 0 ? positive_sent_figure : sent_figure);
  list.add("refire", fired.cycle_ms, "From one shot to the next, in ms.",
           fired.cycle_ms != 0 ? positive_sent_figure : sent_figure);
  if (fired.throw_speed != 0) list.add("speed", fired.throw_speed, "Units per second of the hardest throw.");
  if (fired.fuse_ms != 0) {
    list.add("fuse", fired.fuse_ms, "From being lit in the hand to its end, in ms.", {100, 30'000});
  }
  if (fired.slick_push != 0) {
    list.add("slick_push", fired.slick_push, "The speed at which a shot pushes the shooter back on ice.", {0, 2000});
  }
}

void list_bullet_figures(FigureList& list, WeaponInfo& gun) {
  list.add("damage", gun.damage, "Damage of one bullet.");
  list.add("spread", gun.spread, "The most that a bullet strays at full range.");
  list.add("range", gun.range, "How far a bullet goes.");
  list.add("fall_off", gun.fall_off, "The share of the damage that is lost between 1500 and 2500 units.", {0, 1});
  list.add("aim_kick", gun.aim_kick, "How much a shot unsteadies the aim, where 255 is the worst.", {0, 1000});
  list.add("aim_recovery", gun.aim_recovery, "How much of that wears off in a second; 0 for all of it at once.");
  if (gun.is(weapon_trait::semi_automatic)) {
    list.add("tap_saving", gun.tap_saving_ms, "How much of `refire` a fresh press of fire skips, in ms.", sent_figure);
  }
  list.add("recoil_time", gun.recoil.ms, "How long a shot turns the view, in ms.", sent_figure);
  list.add("recoil_pitch", gun.recoil.pitch, "How strongly it turns it up.", {0, 10});
  list.add("recoil_yaw", gun.recoil.yaw, "How strongly it turns it aside.", {0, 10});
}

void list_ammunition_figures(FigureList& list, WeaponInfo& gun) {
  AmmoInfo& ammunition = gun.ammunition;
  if (ammunition.clip == 0) return;
  if (gun.is(weapon_trait::magazine)) {
    list.add("clip", ammunition.clip, "Rounds in a full clip.", {1, 1000});
    list.add("most_spare", ammunition.most_spare, "The most rounds that are carried besides.", {0, 10'000});
    list.add("reload", ammunition.reload_ms, "To reload, in ms.", positive_sent_figure);
  } else if (!gun.is(weapon_trait::hand_grenade)) {
    list.add("clip", gun.is(weapon_trait::reloads) ? ammunition.most_spare : ammunition.clip,
             "The most rounds that are carried.", {1, 1000});
  }
  list.add("pack_rounds", ammunition.per_unit, "Rounds in one unit of an ammo pack.", sent_figure);
}

void list_barrel_figures(FigureList& list, BarrelInfo& barrel) {
  if (barrel.heat_limit == 0) return;
  list.add("heat", barrel.heat_per_shot, "The heat that a shot adds.", sent_figure);
  list.add("heat_limit", barrel.heat_limit, "The heat at which it overheats.", positive_sent_figure);
  list.add("cooling", barrel.cooling_per_second, "The heat that it loses in a second.", sent_figure);
  list.add("overheat_time", barrel.lock_ms, "How long it cannot fire once it has overheated, in ms.", sent_figure);
}

void list_charge_figures(FigureList& list, ChargeCost& cost) {
  list.add("charge", cost.usual, "What one use costs, as a share of a full charge bar.", {0, 1});
  if (cost.least_level == 0) return;
  list.add("skilled_charge", cost.reduced, "The same for a skilled player.", {0, 1});
  list.add("skilled_charge_level", cost.least_level, "The level of skill from which that holds.",
           {1, highest_skill_level});
}

void list_mortar_figures(FigureList& list, MortarArcs& arcs) {
  list.add("turn_speed", arcs.turn_speed, "Degrees per second that it turns once it is set up.");
  list.add("arc_up", arcs.up, "Degrees that it then turns up.", {0, 90});
  list.add("arc_down", arcs.down, "Degrees that it turns down.", {0, 90});
  list.add("arc_sideways", arcs.sideways, "Degrees that it turns to either side.", {0, 180});
}

}  // namespace

void WeaponTable::declare(FigureList& list) {
  const auto row_of = [&](Weapon weapon) -> WeaponInfo& { return rows.at(static_cast<std::size_t>(weapon)); };
  for (WeaponInfo& own : rows) {
    if (!own.is_held()) continue;
    const bool is_folded_mortar = own.is(weapon_trait::mortar) && own.is(weapon_trait::carried);
    WeaponInfo& fired = is_folded_mortar ? row_of(own.alternate) : own;
    WeaponInfo& gun = row_of(magazine_of(own.weapon));
    list.weapon(own.name);
    if (own.weapon != Weapon::binoculars) {
      list_timing_figures(list, fired);
      list_charge_figures(list, fired.charge);
    }
    if (own.damage != 0) list_bullet_figures(list, own);
    list_ammunition_figures(list, gun);
    list_barrel_figures(list, gun.barrel);
    if (own.is(weapon_trait::mortar)) list_mortar_figures(list, mortar_arcs);

    list.add("move_speed", gun.move_speed, "The factor on the speed of a player who holds it.", {0, 4});
    if (gun.skilled_move_speed) {
      list.add("skilled_move_speed", *gun.skilled_move_speed, "The same from Heavy Weapons 3.", {0, 4});
    }
    list.add("change_time", own.change_ms, "To change to it from another weapon, in ms.", sent_figure);
    if (own.alternate == Weapon::none || (own.form_of == Weapon::none && !own.is(weapon_trait::rifle_grenade)))
      continue;
    list.add("fit_time", row_of(own.alternate).to_alternate_ms, "To change to it from the gun's plain form, in ms.",
             sent_figure);
    list.add("remove_time", own.to_alternate_ms, "To change back, in ms.", sent_figure);
  }
  list.weapon("artillery");
  list_charge_figures(list, row_of(Weapon::air_strike).charge);
}

}  // namespace gentity::et
