// What unsteadies a player's aim, and the recoil that turns their view.
#include "games/et/weapons/weapon_handler.hpp"
#include "gentity/exact_math.hpp"

namespace gentity::et {
namespace {

/// Turning unsteadies a scope too, and not only moving.
constexpr PerEdition<bool> turning_shakes_scope{.v2_60 = false, .legacy = true};

/// What `Inventory::aim_spread` loses in a weapon's time of calming down.
constexpr float calming = 200;
/// What it gains in a second at the most.
constexpr float fastest_gain = 800;
// Degrees turned in a weapon's time of calming down: up to the first it gains nothing, and from the second the most.
constexpr float harmless_turn = 30;
constexpr float worst_turn = 150;

// The recoil of a braced machine gun, and of a pistol in skilled hands, as shares of the usual.
constexpr float braced_pitch = 0.45F;
constexpr float braced_yaw = 2;
constexpr RecoilInfo skilled_pistol_recoil{70, 0.0375F};
/// Recoil is in degrees for each of this many steps in a second.
constexpr float recoil_steps = 83;

}  // namespace

float WeaponHandler::random_share() const { return static_cast<float>(user_.draw() & 0x7fff) / 32767.0F; }

double WeaponHandler::random_spread() const { return 2 * (static_cast<double>(random_share()) - 0.5); }

bool WeaponHandler::has_steady_scope() const {
  return info().is(weapon_trait::scoped) && user_.level_of(Skill::covert) >= 3;
}

void WeaponHandler::spread_aim(EtMove& move) {
  const std::array aim{move.command.angles[0], move.command.angles[1]};
  const auto before = previous_aim_.value_or(aim);
  inventory_.last_aim = aim;
  update_grip(move);

  float& spread = inventory_.aim_spread;
  if (inventory_.zooming || move.is_settling_prone()) {
    spread = max_aim_spread;
    return;
  }
  if (info().aim_recovery == 0) {
    spread = std::max(spread - calming, 0.0F);
    return;
  }
  auto calming_time = static_cast<float>(calming / info().aim_recovery);
  if (has_steady_scope()) calming_time /= 2;
  if (move.stance.crouching || move.stance.prone) calming_time /= 2;

  float turn = 0;
  for (std::size_t i = 0; i < aim.size() && (!grip.scoped || turning_shakes_scope(user_.edition)); ++i) {
    turn += std::fabs(short_to_angle(aim.at(i)) - short_to_angle(before.at(i)));
    if (turn > 180) turn = 360 - turn;
  }
  if (grip.scoped) turn = turn + std::fabs(state_.velocity.x) + std::fabs(state_.velocity.y);

  const float seconds = static_cast<float>((state_.command_time - previous_time_).count()) / 1000;
  const float excess = turn / seconds - harmless_turn / calming_time;
  const float share = std::clamp(excess / ((worst_turn - harmless_turn) / calming_time), 0.0F, 1.0F);
  const float gain = std::trunc(seconds * share * fastest_gain);
  spread = std::clamp(spread + (gain - seconds * calming / calming_time), 0.0F, max_aim_spread);
}

void WeaponHandler::disturb_aim() {
  constexpr int chances = 10;
  constexpr int step = 3;
  float kick = info().aim_kick;
  if (info().is(weapon_trait::submachine_gun)) kick += static_cast<float>(step * (user_.draw() % chances));
  if (has_steady_scope() && user_.player_class == PlayerClass::covert_ops) kick = step * std::trunc(kick / step / 2);
  inventory_.aim_spread = std::min(inventory_.aim_spread + kick, max_aim_spread);
}

void WeaponHandler::start_recoil(const EtMove& move) {
  const WeaponInfo& own = info();
  Recoil& recoil = inventory_.recoil;
  recoil = {.shot_at = state_.command_time, .ms = own.recoil.ms};
  recoil.yaw = static_cast<float>(own.recoil.yaw * random_spread());
  recoil.pitch = own.recoil.pitch * random_share();
  if (grip.scoped && own.is(weapon_trait::rifle)) {
    recoil.pitch = has_steady_scope() ? own.recoil.pitch / 2 : own.recoil.pitch;
  } else if (has_steady_scope()) {
    recoil.pitch *= 0.75F;
  } else if (own.is(weapon_trait::machine_gun) && own.is(weapon_trait::carried) && move.flagged(move_flag::ducked)) {
    recoil.yaw = static_cast<float>(own.recoil.yaw * braced_yaw * random_spread());
    recoil.pitch = own.recoil.pitch * braced_pitch * random_share();
  } else if (own.is(weapon_trait::pistol) && user_.level_of(Skill::light_weapons) >= 3) {
    recoil.ms = std::min(recoil.ms, skilled_pistol_recoil.ms);
    recoil.pitch = std::min(own.recoil.pitch, skilled_pistol_recoil.pitch) * random_share();
  }
}

void WeaponHandler::run_recoil(EtMove& move) {
  Recoil& recoil = inventory_.recoil;
  const Time age = state_.command_time - recoil.shot_at;
  if (recoil.ms <= 0 || age < 0ms || age > Time(recoil.ms)) return;
  const int begun_ms = static_cast<int>(age.count()) - move.slice.ms;
  const float steps = recoil_steps * move.slice.seconds;
  Vec3& view = state_.view_angles;
  if (recoil.pitch > 0) {
    const double swing = cosine(2.5 * begun_ms / recoil.ms);
    view.x = static_cast<float>(view.x - steps * 2 * recoil.pitch * swing);
    view.x = static_cast<float>(view.x - steps * 0.25 * random_share());
  }
  if (recoil.yaw > 0) {
    const int third = 3 * begun_ms / recoil.ms;
    view.y = static_cast<float>(view.y + steps * 0.5 * recoil.yaw * cosine(1.0 - third));
    view.y = static_cast<float>(view.y + steps * 0.5 * random_spread());
  }
  for (int angle = 0; angle < 3; ++angle) move.hold_view(angle);
}

}  // namespace gentity::et
