#include "games/et/weapons/timing.hpp"

#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

constexpr int longest_lowering_ms = 250;

/// A stand, launcher, silencer or scope whose fitting and removal do not take the usual time.
struct WeaponAttachment {
  Weapon plain;
  Weapon fitted;
  int on_ms;
  int off_ms;
  bool comes_off_empty = false;  ///< With nothing in its clip, it comes off at once.
};

struct ChangeFigures {
  static constexpr std::string_view figures_name = "et_weapon_changes";

  std::array<int, weapon_count> change_ms{};  ///< By the weapon that is taken up.
  std::array<WeaponAttachment, 7> attachments{{
      {Weapon::mortar, Weapon::set_mortar, 1667, 1000},
      {Weapon::mobile_mg42, Weapon::set_mg42, 1250, 1722},
      {Weapon::k43, Weapon::axis_rifle_grenade, 2350, 1347, true},
      {Weapon::garand, Weapon::allied_rifle_grenade, 2350, 1347, true},
      {Weapon::luger, Weapon::silenced_luger, 1190, 1000},
      {Weapon::colt, Weapon::silenced_colt, 1190, 1000},
      {Weapon::fg42, Weapon::scoped_fg42, 100, 100},
  }};

  ChangeFigures() { change_ms.fill(500); }

  void declare(FigureList& list) {
    for (std::size_t number = 0; number < weapon_count; ++number) {
      const std::string_view name = name_of(static_cast<Weapon>(number));
      if (name.empty()) continue;
      list.weapon(name);
      list.add("change_time", change_ms.at(number), "To change to it from another weapon, in ms.", sent_figure);
    }
    for (WeaponAttachment& attachment : attachments) {
      list.weapon(name_of(attachment.fitted));
      list.add("fit_time", attachment.on_ms, "To change to it from the gun's plain form, in ms.", sent_figure);
      list.add("remove_time", attachment.off_ms, "To change back, in ms.", sent_figure);
    }
  }
};

int whole_change_ms(const ChangeFigures& tuned, const Inventory& inventory, Weapon from, Weapon to) {
  for (const WeaponAttachment& attachment : tuned.attachments) {
    if (from == attachment.plain && to == attachment.fitted) return attachment.on_ms;
    if (from == attachment.fitted && to == attachment.plain) {
      return attachment.comes_off_empty && inventory.magazine(from).clip == 0 ? 0 : attachment.off_ms;
    }
  }
  return tuned.change_ms.at(static_cast<std::size_t>(weapon_info(to).weapon));
}

}  // namespace

void declare_weapon_timing(Registry& registry) {
  declare_figures<WeaponTable>(registry);
  declare_figures<ChangeFigures>(registry);
}

WeaponChangeTime change_time(const Level& level, const Inventory& inventory, Weapon from, Weapon to) {
  const int whole_ms = whole_change_ms(figures<ChangeFigures>(level), inventory, from, to);
  const int lower_ms = std::min(whole_ms / 2, longest_lowering_ms);
  return {lower_ms, whole_ms - lower_ms};
}

int reload_ms(const ClientPersistent& persistent, const AmmoInfo& ammunition) {
  constexpr int skilled_percent = 65;
  const bool skilled = ammunition.reloading == ReloadRule::quick && persistent.level_of(Skill::light_weapons) >= 2;
  return skilled ? ammunition.reload_ms * skilled_percent / 100 : ammunition.reload_ms;
}

float spread_recovery_per_second(const ClientPersistent& persistent, const WeaponInfo& held) {
  const bool skilled = held.kind == WeaponKind::scoped_rifle && persistent.level_of(Skill::covert) >= 3;
  return skilled ? 2 * held.aim_recovery : held.aim_recovery;
}

}  // namespace gentity::et
