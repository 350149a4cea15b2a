#include "et/weapons/handling.hpp"

#include "et/engineering/engineering.hpp"
#include "et/movement/player_move.hpp"
#include "et/weapons/arms.hpp"
#include "et/weapons/fire.hpp"
#include "game/client.hpp"
#include "game/tuning.hpp"

namespace gentity::et {
namespace {

constexpr int longest_slice_ms = 50;
constexpr int drop_ms = 250;
constexpr int raise_ms = 250;
constexpr int scope_ms = 50;
constexpr int dry_fire_ms = 500;

constexpr int full_fuse_ms = 4000;
/// A fuse burns no lower in the hand: the throw is forced.
constexpr int shortest_fuse_ms = 100;

constexpr int overheat_lock_ms = 2000;
constexpr float calming_per_ms = 1.0F / 3;
constexpr Time artillery_retry = 500ms;

struct Barrel {
  Weapon gun;
  int heat_limit;
  float cooling_per_ms;
};
constexpr auto hot_barrels = std::to_array<Barrel>({{Weapon::sten, 1200, 0.45F}, {Weapon::mobile_mg42, 1500, 0.3F}});

bool works_under_water(Weapon weapon) {
  return weapon == Weapon::knife || weapon == Weapon::dynamite || weapon == Weapon::landmine ||
         facts_of(weapon).kind == WeaponKind::cooked;
}

/// How much of the cycle a fresh press of fire skips.
int tap_saving_ms(WeaponKind kind) {
  if (kind == WeaponKind::twin_pistols) return 50;
  return kind == WeaponKind::pistol || kind == WeaponKind::rifle ? 150 : 0;
}

float disturbance_of_shot(Level& level, WeaponKind kind) {
  switch (kind) {
    case WeaponKind::pistol:
    case WeaponKind::twin_pistols:
    case WeaponKind::machine_gun: return 60;
    case WeaponKind::submachine_gun: return 45 + 3 * static_cast<float>(level.random().pick(10));
    case WeaponKind::rifle: return 150;
    case WeaponKind::automatic_rifle:
    case WeaponKind::scoped_rifle: return most_disturbance;
    default: return 0;
  }
}

/// The angle that is nearest to `wanted` but within these bounds of `base`.
float held_within(float wanted, float base, float below, float above) {
  return base + std::clamp(std::remainder(wanted - base, 360.0F), -below, above);
}

class Hand {
 public:
  Hand(Level& level, Entity player, const Command& command)
      : level_(level),
        player_(player),
        client_(level.get<Client>(player)),
        state_(client_.state),
        arms_(level.get<Arms>(player)),
        stance_(level.get<Stance>(player)),
        command_(command) {}

  void aim_mortar(Vec3 view_before, Time span) {
    constexpr float degrees_per_second = 60;
    // From the direction in which it was set up.
    constexpr float arc_up = 30;
    constexpr float arc_down = 20;
    constexpr float arc_sideways = 30;
    if (held() != Weapon::set_mortar) return;
    const float turn = degrees_per_second * to_seconds(span);
    const Vec3 wanted = state_.view_angles;
    const float pitch = held_within(wanted.x, view_before.x, turn, turn);
    const float yaw = held_within(wanted.y, view_before.y, turn, turn);
    const Vec3 allowed{held_within(pitch, arms_.set_up_angles.x, arc_up, arc_down),
                       held_within(yaw, arms_.set_up_angles.y, arc_sideways, arc_sideways), wanted.z};
    constexpr float rounding = 0.001F;
    if (length(allowed - wanted) > rounding) set_view(level_, player_, allowed);
  }

  void look_through_binoculars() {
    const bool asks = pressed(button::zoom) || held() == Weapon::binoculars;
    arms_.zooming = asks && owns(state_, Weapon::binoculars) && arms_.delay_ms == 0 && !is_scoped(level_, player_) &&
                    held() != Weapon::set_mortar && held() != Weapon::set_mg42;
    if (!arms_.zooming || !pressed(button::attack) || stance_.lean != 0) return;
    if (!is_class(level_, player_, PlayerClass::field_ops) || level_.now() < arms_.next_artillery_call) return;
    arms_.next_artillery_call = level_.now() + artillery_retry;
    call_artillery(level_, player_);
  }

  void play_slice(int ms) {
    settle(ms);
    const bool shot_is_due = run_delay(ms);
    run_cycle(ms);
    if (!shot_is_due && arms_.delay_ms == 0) {
      consider_change();
      consider_reload();
    }
    if (state_.weapon_time > 0 || arms_.delay_ms > 0) return;

    if (shot_is_due) return pull_trigger(true);
    if (state_.weapon_state == WeaponState::dropping) return raise_wanted();
    if (state_.weapon_state == WeaponState::reloading) fill_clip();
    if (state_.weapon_state == WeaponState::raising || !pressed(button::attack)) return rest();
    pull_trigger(false);
  }

 private:
  [[nodiscard]] Weapon held() const { return held_by(state_); }
  [[nodiscard]] const WeaponFacts& facts() const { return facts_of(held()); }
  [[nodiscard]] bool pressed(std::uint16_t key) const { return (command_.buttons & (key | button::talk)) == key; }

  void rest() {
    state_.weapon_time = 0;
    state_.weapon_state = WeaponState::ready;
  }

  void settle(int ms) {
    const auto span = static_cast<float>(ms);
    const bool steadied = stance_.prone || (state_.move_flags & move_flag::ducked) != 0;
    arms_.disturbance = std::max(arms_.disturbance - calming_per_ms * span * (steadied ? 2 : 1), 0.0F);
    for (const Barrel& barrel : hot_barrels) {
      std::int16_t& heat = arms_.magazines[static_cast<std::size_t>(barrel.gun)].heat;
      heat = static_cast<std::int16_t>(std::max(static_cast<float>(heat) - barrel.cooling_per_ms * span, 0.0F));
    }
  }

  /// Returns true as it runs out. Holding fire keeps a grenade or dynamite in the hand.
  bool run_delay(int ms) {
    if (arms_.delay_ms == 0) return false;
    if (arms_.fuse_ms > 0) arms_.fuse_ms = std::max(arms_.fuse_ms - ms, shortest_fuse_ms);
    const bool can_keep = held() == Weapon::dynamite || arms_.fuse_ms > shortest_fuse_ms;
    if (can_keep && pressed(button::attack) && !stance_.crawling) return false;
    arms_.delay_ms = std::max(arms_.delay_ms - ms, 0);
    return arms_.delay_ms == 0;
  }

  void run_cycle(int ms) {
    if (state_.weapon_time <= 0) return;
    state_.weapon_time -= ms;
    if (!pressed(button::attack)) {
      arms_.released = true;
      state_.weapon_time = std::max(state_.weapon_time, 0);
    } else if (arms_.released && state_.weapon_state == WeaponState::firing && state_.weapon_time > 0 &&
               state_.weapon_time <= tap_saving_ms(facts().kind)) {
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

  /// Putting an eye to a scope is quicker than changing guns.
  [[nodiscard]] int change_ms(Weapon next, int usual_ms) const {
    const bool has_scope = facts().kind == WeaponKind::scoped_rifle || facts_of(next).kind == WeaponKind::scoped_rifle;
    return has_scope && magazine_of(next) == magazine_of(held()) ? scope_ms : usual_ms;
  }

  void consider_change() {
    const WeaponState doing = state_.weapon_state;
    const bool busy = state_.weapon_time > 0 && (doing == WeaponState::firing || doing == WeaponState::reloading);
    if (busy || doing == WeaponState::dropping) return;
    const Weapon next = wanted();
    if (next == held()) return;
    if (doing == WeaponState::reloading) fill_clip();
    state_.events.raise(Event::change_weapon);
    state_.weapon_state = WeaponState::dropping;
    state_.weapon_time += change_ms(next, drop_ms);
  }

  void raise_wanted() {
    const Weapon next = wanted();
    state_.weapon_time += change_ms(next, raise_ms);
    state_.weapon_state = WeaponState::raising;
    state_.weapon = static_cast<int>(next);
    arms_.set_up_angles = state_.view_angles;
  }

  void consider_reload() {
    const Ammunition& ammunition = facts().ammunition;
    const bool idle = state_.weapon_state == WeaponState::ready || state_.weapon_state == WeaponState::firing;
    if (ammunition.reload_ms == 0 || !idle || state_.weapon_time > 0) return;
    const Magazine& magazine = arms_.magazine(held());
    const bool wants = magazine.clip == 0 || (pressed(button::reload) && magazine.clip < ammunition.clip);
    if (!wants || magazine.spare <= 0) return;
    state_.events.raise(Event::reload);
    state_.weapon_state = WeaponState::reloading;
    state_.weapon_time += ammunition.reload_ms;
  }

  void fill_clip() {
    Magazine& magazine = arms_.magazine(held());
    const int moved = std::clamp<int>(facts().ammunition.clip - magazine.clip, 0, std::max<int>(magazine.spare, 0));
    magazine.clip = static_cast<std::int16_t>(magazine.clip + moved);
    magazine.spare = static_cast<std::int16_t>(magazine.spare - moved);
    state_.weapon_state = WeaponState::ready;
  }

  [[nodiscard]] bool can_fire() const {
    // What is lit must leave the hand, whatever has happened since.
    if (arms_.fuse_ms > 0) return true;
    const Weapon weapon = held();
    if (facts().kind == WeaponKind::none || weapon == Weapon::mortar || arms_.zooming || stance_.crawling) return false;
    if (stance_.lean != 0 && facts().kind != WeaponKind::cooked) return false;
    if (weapon == Weapon::panzerfaust && stance_.prone) return false;
    if (client_.water_level >= submerged && !works_under_water(weapon)) return false;
    return has_charge(level_, player_, charge_needed(level_, player_, weapon));
  }

  [[nodiscard]] bool repeats_delay() const {
    return facts().kind == WeaponKind::cooked || facts().kind == WeaponKind::thrown || held() == Weapon::detonator;
  }

  void pull_trigger(bool delay_is_over) {
    if (!can_fire()) return rest();
    const bool was_firing = std::exchange(state_.weapon_state, WeaponState::firing) == WeaponState::firing;
    if (facts().ammunition.clip != 0 && arms_.magazine(held()).clip == 0 && arms_.fuse_ms == 0) {
      state_.events.raise(Event::no_ammo);
      state_.weapon_time += dry_fire_ms;
      return;
    }
    if (delay_is_over || facts().delay_ms == 0 || (was_firing && !repeats_delay())) return shoot();
    arms_.delay_ms = facts().delay_ms;
    state_.weapon_time = 0;
    if (facts().kind == WeaponKind::cooked) arms_.fuse_ms = full_fuse_ms;
  }

  void heat_barrel() {
    const auto* barrel = std::ranges::find(hot_barrels, magazine_of(held()), &Barrel::gun);
    if (barrel == hot_barrels.end()) return;
    std::int16_t& heat = arms_.magazine(held()).heat;
    heat = static_cast<std::int16_t>(std::min(heat + facts().cycle_ms, barrel->heat_limit));
    if (heat < barrel->heat_limit) return;
    state_.events.raise(Event::overheat);
    state_.weapon_time = overheat_lock_ms;
  }

  void shoot() {
    const Weapon weapon = held();
    const WeaponFacts& fired = facts();
    state_.events.raise(Event::fire_weapon, state_.weapon);
    state_.weapon_time += tuned(level_, weapon, Figure::refire, fired.cycle_ms);
    arms_.released = false;
    arms_.disturbance = std::min(arms_.disturbance + disturbance_of_shot(level_, fired.kind), most_disturbance);
    heat_barrel();

    // The shot can kill its own shooter, so the hand is done with the fuse first.
    const Time fuse{std::exchange(arms_.fuse_ms, 0)};
    if (!fire_weapon(level_, player_, weapon, fuse)) return;
    spend_charge(level_, player_, charge_cost(level_, player_, weapon));
    if (std::int16_t& clip = arms_.magazine(weapon).clip; fired.ammunition.clip != 0 && clip > 0) --clip;
  }

  Level& level_;
  Entity player_;
  Client& client_;
  PlayerState& state_;
  Arms& arms_;
  const Stance& stance_;
  const Command& command_;
};

}  // namespace

void handle_weapon(Level& level, Entity player, const Command& command, Time span, Vec3 view_before) {
  Hand hand(level, player, command);
  hand.aim_mortar(view_before, span);
  hand.look_through_binoculars();
  for (auto left = static_cast<int>(span.count()); left > 0 && level.health(player) > 0; left -= longest_slice_ms) {
    hand.play_slice(std::min(left, longest_slice_ms));
  }
}

float burden_of(const Level& level, Entity player, const Command& command) {
  const auto is_strong = [&] { return skill_level(level, player, Skill::heavy_weapons) >= 3; };
  switch (magazine_of(weapon_in_hand(level, player))) {
    case Weapon::panzerfaust:
    case Weapon::mobile_mg42:
    case Weapon::mortar: return is_strong() ? 0.75F : 0.5F;
    case Weapon::flamethrower: return is_strong() && (command.buttons & button::attack) == 0 ? 1 : 0.7F;
    default: return 1;
  }
}

}  // namespace gentity::et
