#include "games/et/weapons/handling.hpp"

#include <utility>

#include "engine/level/client.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/timing.hpp"

namespace gentity::et {
namespace {

constexpr int longest_slice_ms = 50;
constexpr int dry_fire_ms = 500;

/// When a held grenade's fuse is down to this, the throw is forced.
constexpr int shortest_fuse_ms = 100;

constexpr Time artillery_retry = 500ms;
constexpr std::array guns_that_overheat{Weapon::sten, Weapon::mobile_mg42};

bool works_under_water(Weapon weapon) {
  return weapon == Weapon::knife || weapon == Weapon::dynamite || weapon == Weapon::landmine ||
         weapon_info(weapon).kind == WeaponKind::cooked;
}

float aim_spread_of_shot(Level& level, const WeaponInfo& fired) {
  if (fired.kind != WeaponKind::submachine_gun) return fired.aim_kick;
  return fired.aim_kick + 3 * static_cast<float>(level.random().pick(10));
}

/// The angle that is nearest to `wanted` but within these bounds of `base`.
float held_within(float wanted, float base, float below, float above) {
  return base + std::clamp(std::remainder(wanted - base, 360.0F), -below, above);
}

struct MortarAimFigures {
  static constexpr std::string_view figures_name = "mortar_aim";

  float degrees_per_second = 60;
  float up = 30;
  float down = 20;
  float sideways = 30;

  void declare(FigureList& list) {
    for (const std::string_view name : mortar_names) {
      list.weapon(name);
      list.add("turn_speed", degrees_per_second, "Degrees per second that it turns once it is set up.");
      list.add("arc_up", up, "Degrees that it then turns up.", {0, 90});
      list.add("arc_down", down, "Degrees that it turns down.", {0, 90});
      list.add("arc_sideways", sideways, "Degrees that it turns to either side.", {0, 180});
    }
  }
};

class WeaponHandler {
 public:
  WeaponHandler(Level& level, Entity player, const Command& command)
      : level_(level),
        player_(player),
        client_(level.get<Client>(player)),
        state_(client_.state),
        inventory_(level.get<Inventory>(player)),
        persistent_(level.get<ClientPersistent>(player)),
        stance_(level.get<Stance>(player)),
        command_(command),
        table_(figures<WeaponTable>(level)) {}

  void aim_mortar(Vec3 view_before, Time span) {
    if (held() != Weapon::set_mortar) return;
    const auto& arcs = figures<MortarAimFigures>(level_);
    const float turn = arcs.degrees_per_second * to_seconds(span);
    const Vec3 wanted = state_.view_angles;
    const float pitch = held_within(wanted.x, view_before.x, turn, turn);
    const float yaw = held_within(wanted.y, view_before.y, turn, turn);
    const Vec3 allowed{held_within(pitch, inventory_.set_up_angles.x, arcs.up, arcs.down),
                       held_within(yaw, inventory_.set_up_angles.y, arcs.sideways, arcs.sideways), wanted.z};
    constexpr float rounding = 0.001F;
    if (length(allowed - wanted) > rounding) set_view(level_, player_, allowed);
  }

  void look_through_binoculars() {
    const bool asks = pressed(button::zoom) || held() == Weapon::binoculars;
    inventory_.zooming = asks && owns(state_, Weapon::binoculars) && inventory_.delay_ms == 0 &&
                         !is_scoped(level_, player_) && !is_set_up(held());
    if (!inventory_.zooming || !pressed(button::attack) || stance_.lean != 0) return;
    if (!is_class(level_, player_, PlayerClass::field_ops) || level_.now() < inventory_.next_artillery_call) return;
    inventory_.next_artillery_call = level_.now() + artillery_retry;
    call_artillery(level_, player_);
  }

  void play_slice(int ms) {
    settle(ms);
    const bool shot_is_due = run_delay(ms);
    run_cycle(ms);
    if (!shot_is_due && inventory_.delay_ms == 0) {
      consider_change();
      consider_reload();
    }
    if (state_.weapon_time > 0 || inventory_.delay_ms > 0) return;

    if (shot_is_due) return pull_trigger(true);
    if (state_.weapon_state == WeaponState::dropping) return raise_wanted();
    if (state_.weapon_state == WeaponState::reloading) fill_clip();
    if (state_.weapon_state == WeaponState::raising || !pressed(button::attack)) return rest();
    pull_trigger(false);
  }

 private:
  [[nodiscard]] Weapon held() const { return held_by(state_); }
  [[nodiscard]] const WeaponInfo& info() const { return table_[held()]; }
  [[nodiscard]] const AmmoInfo& ammo() const { return table_[magazine_of(held())].ammunition; }
  [[nodiscard]] bool pressed(std::uint16_t key) const { return (command_.buttons & (key | button::talk)) == key; }

  void rest() {
    state_.weapon_time = 0;
    state_.weapon_state = WeaponState::ready;
  }

  void settle(int ms) {
    const bool steadied = stance_.prone || (state_.move_flags & move_flag::ducked) != 0;
    const float spread_recovery = spread_recovery_per_second(persistent_, info()) * to_seconds(Time(ms));
    inventory_.aim_spread = std::max(inventory_.aim_spread - spread_recovery * (steadied ? 2 : 1), 0.0F);

    const bool cools_fast =
        persistent_.player_class == PlayerClass::soldier && persistent_.level_of(Skill::heavy_weapons) >= 2;
    const auto cooling_ms = static_cast<float>(cools_fast ? 2 * ms : ms);
    for (const Weapon gun : guns_that_overheat) {
      std::int16_t& heat = inventory_.magazines[static_cast<std::size_t>(gun)].heat;
      const float cooling_per_ms = table_[gun].barrel.cooling_per_second / 1000;
      heat = static_cast<std::int16_t>(std::max(static_cast<float>(heat) - cooling_per_ms * cooling_ms, 0.0F));
    }
  }

  /// Runs down the delay before a shot, and returns true when it ends. Holding fire keeps a grenade or dynamite in the
  /// hand.
  bool run_delay(int ms) {
    if (inventory_.delay_ms == 0) return false;
    if (inventory_.fuse_ms > 0) inventory_.fuse_ms = std::max(inventory_.fuse_ms - ms, shortest_fuse_ms);
    const bool can_keep = held() == Weapon::dynamite || inventory_.fuse_ms > shortest_fuse_ms;
    if (can_keep && pressed(button::attack) && !stance_.crawling) return false;
    inventory_.delay_ms = std::max(inventory_.delay_ms - ms, 0);
    return inventory_.delay_ms == 0;
  }

  void run_cycle(int ms) {
    if (state_.weapon_time <= 0) return;
    state_.weapon_time -= ms;
    if (!pressed(button::attack)) {
      inventory_.released = true;
      // While a weapon is lowered the timer may go negative, which shortens the raising. So a change takes equally long
      // with commands of any length.
      if (state_.weapon_state != WeaponState::dropping) state_.weapon_time = std::max(state_.weapon_time, 0);
    } else if (inventory_.released && state_.weapon_state == WeaponState::firing && state_.weapon_time > 0 &&
               state_.weapon_time <= info().tap_saving_ms) {
      state_.weapon_time = 0;
    }
  }

  /// The weapon that the command asks for if the player has it, in a form that can be used here and now.
  [[nodiscard]] Weapon wanted() const {
    const auto asked = static_cast<Weapon>(command_.weapon);
    const Weapon weapon = owns(state_, asked) ? asked : held();
    if (magazine_of(weapon) == Weapon::satchel) {
      return has_satchel_out(level_, player_) ? Weapon::detonator : Weapon::satchel;
    }
    if (weapon == Weapon::set_mg42 && !stance_.prone) return Weapon::mobile_mg42;
    if (weapon == Weapon::set_mortar && held() != weapon &&
        (stance_.prone || !state_.ground || client_.water_level > 0)) {
      return Weapon::mortar;
    }
    return weapon;
  }

  void consider_change() {
    const WeaponState doing = state_.weapon_state;
    const bool busy = state_.weapon_time > 0 && (doing == WeaponState::firing || doing == WeaponState::reloading);
    if (busy || doing == WeaponState::dropping || command_.time < inventory_.no_change_until) return;
    const Weapon next = wanted();
    if (next == held()) return;
    if (doing == WeaponState::reloading) fill_clip();
    state_.events.raise(Event::change_weapon);
    state_.weapon_state = WeaponState::dropping;
    state_.weapon_time += change_time(level_, inventory_, held(), next).lower_ms;
  }

  void raise_wanted() {
    const Weapon next = wanted();
    state_.weapon_time += change_time(level_, inventory_, held(), next).raise_ms;
    state_.weapon_state = WeaponState::raising;
    state_.weapon = static_cast<int>(next);
    inventory_.set_up_angles = state_.view_angles;
    if (state_.weapon_time <= 0) rest();
  }

  void consider_reload() {
    const AmmoInfo& ammunition = ammo();
    const bool idle = state_.weapon_state == WeaponState::ready || state_.weapon_state == WeaponState::firing;
    if (ammunition.reload_ms == 0 || !idle || state_.weapon_time > 0) return;
    const Magazine& magazine = inventory_.magazine(held());
    const bool asks = pressed(button::reload) && ammunition.reloading != ReloadRule::when_empty;
    const bool wants = magazine.clip == 0 || (asks && magazine.clip < ammunition.clip);
    if (!wants || magazine.spare <= 0) return;
    state_.events.raise(Event::reload);
    state_.weapon_state = WeaponState::reloading;
    state_.weapon_time += reload_ms(persistent_, ammunition);
  }

  void fill_clip() {
    Magazine& magazine = inventory_.magazine(held());
    const int moved = std::clamp<int>(ammo().clip - magazine.clip, 0, std::max<int>(magazine.spare, 0));
    magazine.clip = static_cast<std::int16_t>(magazine.clip + moved);
    magazine.spare = static_cast<std::int16_t>(magazine.spare - moved);
    state_.weapon_state = WeaponState::ready;
  }

  [[nodiscard]] bool can_fire() const {
    // A lit grenade must be thrown, whatever has happened since it was lit.
    if (inventory_.fuse_ms > 0) return true;
    const Weapon weapon = held();
    if (info().kind == WeaponKind::none || weapon == Weapon::mortar || inventory_.zooming || stance_.crawling)
      return false;
    if (stance_.lean != 0 && info().kind != WeaponKind::cooked) return false;
    if (weapon == Weapon::panzerfaust && stance_.prone) return false;
    if (client_.water_level >= submerged && !works_under_water(weapon)) return false;
    return has_charge(level_, player_, charge_needed(level_, player_, weapon));
  }

  [[nodiscard]] bool repeats_delay() const {
    return info().kind == WeaponKind::cooked || info().kind == WeaponKind::thrown || held() == Weapon::detonator;
  }

  void pull_trigger(bool delay_is_over) {
    if (!can_fire()) return rest();
    const bool was_firing = std::exchange(state_.weapon_state, WeaponState::firing) == WeaponState::firing;
    if (counts_rounds(inventory_, held()) && inventory_.magazine(held()).clip == 0 && inventory_.fuse_ms == 0) {
      state_.events.raise(Event::no_ammo);
      state_.weapon_time += dry_fire_ms;
      return;
    }
    if (delay_is_over || info().delay_ms == 0 || (was_firing && !repeats_delay())) return shoot();
    inventory_.delay_ms = info().delay_ms;
    state_.weapon_time = 0;
    if (info().kind == WeaponKind::cooked) inventory_.fuse_ms = info().fuse_ms;
  }

  void heat_barrel() {
    const BarrelInfo& barrel = table_[magazine_of(held())].barrel;
    if (barrel.heat_limit == 0) return;
    std::int16_t& heat = inventory_.magazine(held()).heat;
    heat = static_cast<std::int16_t>(std::min(heat + barrel.heat_per_shot, barrel.heat_limit));
    if (heat < barrel.heat_limit) return;
    state_.events.raise(Event::overheat);
    state_.weapon_time = barrel.lock_ms;
  }

  void shoot() {
    const Weapon weapon = held();
    const WeaponInfo& fired = info();
    state_.events.raise(Event::fire_weapon, state_.weapon);
    state_.weapon_time += fired.cycle_ms;
    inventory_.released = false;
    inventory_.aim_spread = std::min(inventory_.aim_spread + aim_spread_of_shot(level_, fired), max_aim_spread);
    heat_barrel();

    // Clear the fuse first: the shot can kill its shooter, who would then drop the grenade a second time.
    const Time fuse{std::exchange(inventory_.fuse_ms, 0)};
    if (!fire_weapon(level_, player_, weapon, fuse)) return;
    spend_charge(level_, player_, charge_cost(level_, player_, weapon));
    if (std::int16_t& clip = inventory_.magazine(weapon).clip; counts_rounds(inventory_, weapon) && clip > 0) --clip;
  }

  Level& level_;
  Entity player_;
  Client& client_;
  PlayerState& state_;
  Inventory& inventory_;
  const ClientPersistent& persistent_;
  const Stance& stance_;
  const Command& command_;
  const WeaponTable& table_;
};

}  // namespace

void declare_handling(Registry& registry) {
  declare_weapon_timing(registry);
  declare_figures<MortarAimFigures>(registry);
}

void handle_weapon(Level& level, Entity player, const Command& command, Time span, Vec3 view_before) {
  WeaponHandler handler(level, player, command);
  handler.aim_mortar(view_before, span);
  handler.look_through_binoculars();
  for (auto left = static_cast<int>(span.count()); left > 0 && level.health(player) > 0; left -= longest_slice_ms) {
    handler.play_slice(std::min(left, longest_slice_ms));
  }
}

float weapon_speed_scale(const Level& level, Entity player, const Command& command) {
  const WeaponInfo& held = tuned_weapon(level, magazine_of(weapon_in_hand(level, player)));
  if (!held.skilled_move_speed || skill_level(level, player, Skill::heavy_weapons) < 3) return held.move_speed;
  const bool is_flaming = held.weapon == Weapon::flamethrower && (command.buttons & button::attack) != 0;
  return is_flaming ? held.move_speed : *held.skilled_move_speed;
}

}  // namespace gentity::et
