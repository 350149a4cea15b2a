#include "net/et/events.hpp"

#include "gentity/et/weapon.hpp"
#include "gentity/net_state.hpp"
#include "net/et/limits.hpp"

namespace gentity::net::et {
namespace {

/// What an event's parameter is, where the client uses it as an index.
enum class Parameter : std::uint8_t { any, surface, item, sound, material, means, client };

struct EventRow {
  Event event = Event::none;
  std::uint8_t number = 0;
  Parameter parameter = Parameter::any;
};

constexpr auto event_rows = std::to_array<EventRow>({
    {Event::footstep, 1, Parameter::surface},
    {Event::foot_splash, 9},
    {Event::foot_wade, 9},
    {Event::swim, 11},
    {Event::step_4, 12},
    {Event::step_8, 13},
    {Event::step_12, 14},
    {Event::step_16, 15},
    {Event::fall_short, 16, Parameter::surface},
    {Event::fall_deadly, 19, Parameter::surface},
    {Event::fall_damage_10, 20, Parameter::surface},
    {Event::fall_damage_15, 21, Parameter::surface},
    {Event::fall_damage_25, 22, Parameter::surface},
    {Event::fall_damage_50, 23, Parameter::surface},
    {Event::water_touch, 24},
    {Event::water_leave, 25},
    {Event::water_under, 26},
    {Event::water_clear, 27},
    {Event::item_pickup, 28, Parameter::item},
    {Event::item_pickup_quiet, 29, Parameter::item},
    {Event::global_item_pickup, 30, Parameter::item},
    {Event::no_ammo, 31},
    {Event::weapon_dropped, 32},
    {Event::reload, 34},
    {Event::gun_repaired, 35},
    {Event::overheat, 36},
    {Event::change_weapon, 37},
    {Event::change_weapon_mode, 38},
    {Event::fire_weapon, 39},
    {Event::fire_other_hand, 40},
    {Event::fire_last_round, 41},
    {Event::no_fire_under_water, 42},
    {Event::fire_fixed_gun, 43},
    {Event::fire_vehicle_gun, 44},
    {Event::grenade_bounce, 49, Parameter::surface},
    {Event::general_sound, 50, Parameter::sound},
    {Event::sound_with_volume, 51, Parameter::sound},
    {Event::global_sound, 52, Parameter::sound},
    {Event::client_sound, 53, Parameter::sound},
    {Event::global_team_sound, 54, Parameter::sound},
    {Event::break_sound, 55, Parameter::material},
    {Event::missile_hit, 58},
    {Event::missile_miss, 59},
    {Event::missile_miss_metal, 59},
    {Event::debug_line, 60},
    {Event::bullet, 61},
    {Event::lose_helmet, 62},
    {Event::pain, 63},
    {Event::obituary, 68, Parameter::means},
    {Event::stop_weapon_sound, 69},
    {Event::gib, 73},
    {Event::smoke_puff, 77},
    {Event::sparks, 78},
    {Event::electric_sparks, 79},
    {Event::explode, 80},
    {Event::rubble, 81},
    {Event::effect, 82},
    {Event::map_mortar_fire, 83},
    {Event::spin_up, 84},
    {Event::missile_miss_small, 87},
    {Event::missile_miss_large, 88},
    {Event::mortar_landing, 89},
    {Event::mortar_lost, 90},
    {Event::shards, 93},
    {Event::junk, 94},
    {Event::leak, 95},
    {Event::oil_drip, 96},
    {Event::oil_slick, 97},
    {Event::oil_slick_end, 98},
    {Event::snow_flurry, 107},
    {Event::dust, 109},
    {Event::rumble, 110},
    {Event::gun_sparks, 111},
    {Event::flame_jet, 112},
    {Event::screen_shake, 118},
    {Event::uniform_taken, 119},
    {Event::construction_decayed, 120},
    {Event::fire_flak, 121},
    {Event::debris, 122},
    {Event::script_speaker, 123},
    {Event::popup, 124},
    {Event::artillery_reply, 125},
    {Event::air_strike_reply, 126},
    {Event::medic_call, 127},
    {Event::shove, 128},
    {Event::corpse_gone, 129},
    {Event::objective_status, 130},
    {Event::shell_whistle, 131},
    {Event::hit_sound, 132},
    {Event::revive, 133, Parameter::client},
});

constexpr auto rows_by_event = [] {
  std::array<EventRow, 256> rows{};
  for (const EventRow& row : event_rows) rows.at(static_cast<std::size_t>(row.event)) = row;
  return rows;
}();

constexpr auto flag_rows = std::to_array<std::pair<std::uint32_t, std::uint32_t>>({
    {entity_flag::dead, 0x1},
    {entity_flag::teleport, 0x4},
    {entity_flag::ready, 0x8},
    {entity_flag::crouching, 0x10},
    {entity_flag::on_fixed_gun, 0x20},
    {entity_flag::no_draw, 0x40},
    {entity_flag::firing, 0x80},
    {entity_flag::breath, 0x100},
    {entity_flag::spinning, 0x100},
    {entity_flag::talk, 0x200},
    {entity_flag::connection, 0x400},
    {entity_flag::black_smoke, 0x800},
    {entity_flag::helmet_lost, 0x1000},
    {entity_flag::smoking, 0x2000},
    {entity_flag::voted, 0x4000},
    {entity_flag::on_tag, 0x8000},
    {entity_flag::zooming, 0x40000},
    {entity_flag::prone, 0x80000},
    {entity_flag::crawling, 0x100000},
    {entity_flag::viewing_camera, 0x200000},
    {entity_flag::on_flak_gun, 0x400000},
});

Event fall_of(int damage) {
  if (damage > 50) return Event::fall_deadly;
  if (damage > 25) return Event::fall_damage_50;
  if (damage > 15) return Event::fall_damage_25;
  return damage > 10 ? Event::fall_damage_15 : Event::fall_damage_10;
}

}  // namespace

WireEvent wire_event(Event event, int parameter) {
  constexpr int metal_surface = 1;
  if (event == Event::footstep_metal) return wire_event(Event::footstep, metal_surface);
  if (event == Event::fall_hurt) return wire_event(fall_of(parameter), 0);

  const EventRow& row = rows_by_event[static_cast<std::size_t>(event)];
  const auto or_zero = [&](int last) {
    return WireEvent{row.number, parameter >= 0 && parameter <= last ? parameter : 0};
  };
  const auto or_nothing = [&](int first, int last, int value) {
    return value >= first && value <= last ? WireEvent{row.number, value} : WireEvent{};
  };
  switch (row.parameter) {
    case Parameter::surface: return or_zero(last_surface);
    case Parameter::material: return or_zero(last_material);
    case Parameter::means: return or_zero(last_means_of_death);
    case Parameter::item: return or_nothing(1, last_item, parameter);
    case Parameter::client: return or_nothing(0, max_clients - 1, parameter);
    case Parameter::sound: return or_nothing(1, 255, wire_sound(parameter));
    case Parameter::any: break;
  }
  return {row.number, row.number != 0 ? parameter & 255 : 0};
}

std::uint32_t wire_flags(std::uint32_t flags) {
  std::uint32_t sent = 0;
  for (const auto& [ours, theirs] : flag_rows) sent |= (flags & ours) != 0 ? theirs : 0;
  return sent;
}

int wire_sound(int sound) {
  if (sound <= 0) return sound > -built_in_sounds ? -sound : 0;
  return sound <= most_sounds ? sound + built_in_sounds : 0;
}

int wire_weapon(int weapon) {
  if (weapon < 0 || weapon >= static_cast<int>(gentity::et::weapon_count)) return 0;
  return gentity::et::legacy_number(static_cast<gentity::et::Weapon>(weapon));
}

}  // namespace gentity::net::et
