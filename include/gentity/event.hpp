// The short-lived events that entities show to clients: a bounce, a footstep, an explosion.
#pragma once

#include <array>
#include <cstdint>

namespace gentity {

class Fields;

/// An entity event. Quake 3's come first, with its numbers, and then those that only W:ET has.
enum class Event : std::uint8_t {
  none,
  footstep,
  footstep_metal,
  foot_splash,
  foot_wade,
  swim,
  step_4,
  step_8,
  step_12,
  step_16,
  fall_short,
  fall_medium,
  fall_far,
  jump_pad,
  jump,
  water_touch,
  water_leave,
  water_under,
  water_clear,
  item_pickup,
  global_item_pickup,
  no_ammo,
  change_weapon,
  fire_weapon,
  use_item,  ///< The first of 16: add the holdable's number.
  item_respawn = 40,
  item_pop,
  teleport_in,
  teleport_out,
  grenade_bounce,
  general_sound,
  global_sound,
  global_team_sound,
  bullet_hit_flesh,
  bullet_hit_wall,
  missile_hit,
  missile_miss,
  missile_miss_metal,
  rail_trail,
  shotgun,
  pain = 56,
  death_1,
  death_2,
  death_3,
  obituary,
  powerup_quad,
  powerup_battle_suit,
  powerup_regeneration,
  gib,
  score_plum,
  mine_stick,
  mine_trigger,
  kamikaze,
  invulnerability_impact = 71,
  juiced,
  lightning_bolt,
  stop_looping_sound = 75,
  taunt,
  missile_miss_large = 128,
  screen_shake,
  debris,
  reload,
  overheat,
  fall_hurt,  ///< The parameter is the damage.
  fall_deadly,
  fall_damage_10,
  fall_damage_15,
  fall_damage_25,
  fall_damage_50,
  item_pickup_quiet,
  weapon_dropped,
  gun_repaired,
  change_weapon_mode,
  fire_other_hand,
  fire_last_round,
  no_fire_under_water,
  fire_fixed_gun,
  fire_vehicle_gun,
  fire_flak,
  sound_with_volume,
  client_sound,
  break_sound,
  debug_line,
  bullet,
  lose_helmet,
  stop_weapon_sound,
  smoke_puff,
  sparks,
  electric_sparks,
  explode,
  rubble,
  effect,
  map_mortar_fire,
  spin_up,
  missile_miss_small,
  mortar_landing,
  mortar_lost,
  shards,
  junk,
  leak,
  oil_drip,
  oil_slick,
  oil_slick_end,
  snow_flurry,
  dust,
  rumble,
  gun_sparks,
  flame_jet,
  uniform_taken,
  construction_decayed,
  script_speaker,
  popup,
  artillery_reply,
  air_strike_reply,
  medic_call,
  shove,
  corpse_gone,
  objective_status,
  shell_whistle,
  hit_sound,
  revive,
};

/// Sounds that W:ET's clients have without being told. Each stands wherever a `Level::sound_index` would.
namespace built_in_sound {
inline constexpr int drowning_1 = -1;
inline constexpr int drowning_2 = -2;
inline constexpr int bubbles = -3;
inline constexpr int plane = -4;
inline constexpr int revive = -8;
inline constexpr int referee = -9;
inline constexpr int vote = -10;
inline constexpr int building = -11;
inline constexpr int chair_creak = -12;
inline constexpr int gun_repaired = -13;
}  // namespace built_in_sound

/// The event `steps` further on in a run such as the three deaths.
constexpr Event operator+(Event first, int steps) { return static_cast<Event>(static_cast<int>(first) + steps); }

/// The latest event. Its counter lets a client tell a repeat from the same event seen in two snapshots.
struct EventSlot {
  Event event = Event::none;
  std::uint8_t counter = 0;  ///< Modulo 4.
  std::int32_t parameter = 0;

  void raise(Event next, int next_parameter) {
    *this = {next, static_cast<std::uint8_t>((counter + 1) & 3), next_parameter};
  }
  /// The event as it is sent: the counter sits above the event's number.
  [[nodiscard]] int packed() const { return static_cast<int>(event) | counter << 8; }
  void declare(Fields& fields);
};

/// The last four events, and how many there have been. Quake 3 sends the last two.
struct EventRing {
  std::int32_t sequence = 0;
  std::array<Event, 4> events{};
  std::array<std::int32_t, 4> parameters{};

  void raise(Event event, int parameter = 0) {
    events[sequence & 3] = event;
    parameters[sequence & 3] = parameter;
    ++sequence;
  }
  [[nodiscard]] Event event(int number) const { return events[number & 3]; }
  [[nodiscard]] int parameter(int number) const { return parameters[number & 3]; }
  void declare(Fields& fields);
};

}  // namespace gentity
