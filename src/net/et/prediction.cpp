#include "net/et/prediction.hpp"

#include <charconv>
#include <deque>
#include <map>
#include <utility>

#include "engine/level/map_data.hpp"
#include "games/et/weapons/handling.hpp"
#include "gentity/random.hpp"
#include "net/et/limits.hpp"
#include "net/et/player_fields.hpp"
#include "net/et/snapshot_solids.hpp"
#include "net/et/translate_move.hpp"
#include "net/q3/text.hpp"

namespace gentity::net::et {
namespace {

using gentity::et::AimLimits;
using gentity::et::Mount;
using gentity::et::PredictedState;

int info_number(std::span<const KeyValue> pairs, std::string_view key) {
  const std::string_view text = q3::info_value(pairs, key);
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace

struct Predictor::State {
  explicit State(const Map& of_map)
      : map(of_map), solids(map.data().world(), static_cast<int>(map.data().content().geometry.models.size())) {}

  /// The state that is not sent, as it was after the move that `from` has had last.
  PredictedState recall(const WirePlayer& from);
  [[nodiscard]] gentity::et::MannedGun manned_gun(const WirePlayer& wire, const PlayerState& state) const;
  void play(WirePlayer& wire, PredictedState& predicted, const WireMove& move);

  Map map;
  SnapshotSolids solids;
  std::map<int, AimLimits> guns;  ///< By entity number.
  gentity::et::EtMoveOptions options{.edition = Edition::legacy};
  gentity::et::WeaponTable weapons{Edition::legacy};
  gentity::et::WeaponUser user{.draw = [this] { return random.next(); }};
  std::array<std::array<Time, gentity::et::class_count>, 2> full_charges{};  ///< Of the Axis, and of the Allies.
  Random random;

  std::deque<PredictedState> history;  ///< After each move, the oldest first.
  int spawns = 0;
  int revives = 0;
};

PredictedState Predictor::State::recall(const WirePlayer& from) {
  const Time confirmed{from.get(PlayerField::command_time)};
  while (!history.empty() && history.back().state.command_time > confirmed) history.pop_back();
  PredictedState predicted = history.empty() ? PredictedState{} : history.back();
  const bool was_revived = std::exchange(revives, from.persistent[persistent::revives]) != revives;
  if (std::exchange(spawns, from.persistent[persistent::spawns]) != spawns) {
    const PredictedState last_life = std::exchange(predicted, {});
    const bool is_covert = from.stats[stat::player_class] == static_cast<int>(gentity::et::PlayerClass::covert_ops);
    predicted.inventory.silencer_fitted = was_revived ? last_life.inventory.silencer_fitted : is_covert;
    predicted.inventory.launcher_fitted = was_revived && last_life.inventory.launcher_fitted;
  }
  read_body(from, predicted.state, predicted.stance);
  read_arms(from, predicted);
  history.assign(1, predicted);
  return predicted;
}

gentity::et::MannedGun Predictor::State::manned_gun(const WirePlayer& wire, const PlayerState& state) const {
  constexpr float turn_speed = 300;
  constexpr int flak_cycle_ms = 100;
  constexpr AimLimits on_level_vehicle{.up = 50, .down = 14};
  gentity::et::MannedGun gun;
  if ((state.flags & entity_flag::on_tag) != 0) {
    gun = {.mount = Mount::vehicle, .limits = on_level_vehicle};
  } else if (wire.persistent[persistent::gun] != 0) {
    const auto known = guns.find(wire.get(PlayerField::view_locked_entity));
    gun = {.mount = Mount::mg42, .limits = known != guns.end() ? known->second : AimLimits{.sideways = 0.0F}};
  }
  if (wire.persistent[persistent::gun] == 2) {
    gun.mount = Mount::anti_aircraft;
    gun.cycle_ms = flak_cycle_ms;
    gun.barrel.heat_per_shot = 0;
  }
  gun.limits.yaw_speed = turn_speed;
  return gun;
}

void Predictor::State::play(WirePlayer& wire, PredictedState& predicted, const WireMove& move) {
  PlayerState& state = predicted.state;
  const bool meets_bodies = state.move_type == MoveType::normal;
  options.shared = {.pass = {SnapshotSolids::handle_of(static_cast<std::uint32_t>(state.client))},
                    .mask = meets_bodies ? mask::player_solid : mask::dead_solid};
  options.tireless = wire.powerups[gentity::et::powerup_slot::adrenaline] != 0;

  const int first_event = state.events.sequence;
  user.player_class = static_cast<gentity::et::PlayerClass>(
      std::clamp<int>(wire.stats[stat::player_class], 0, gentity::et::class_count - 1));
  user.full_charges = full_charges.at(wire.get(PlayerField::team) == static_cast<int>(Team::blue) ? 1 : 0);
  user.gun = manned_gun(wire, state);
  gentity::et::WeaponHandler held(weapons, user, state, predicted.inventory, predicted.charge_empty_at);
  gentity::et::move_player(solids.space(), state, predicted.stance, held, command_from(move), options);
  state.flags = (state.flags & ~entity_flag::zooming) | (predicted.inventory.zooming ? entity_flag::zooming : 0);
  for (int number = std::max(first_event, state.events.sequence - event_ring); number < state.events.sequence;
       ++number) {
    write_event(wire, state.events, number);
  }
}

Predictor::Predictor(const Map& map) : state_(std::make_unique<State>(map)) {}
Predictor::~Predictor() = default;

void Predictor::configure(const PredictionStrings& strings) {
  State& own = *state_;
  const std::vector<KeyValue> mod = q3::read_info(strings.mod_info);
  own.options.settings = {.fixed_physics = info_number(mod, "fp") != 0,
                          .fixed_physics_fps = info_number(mod, "fpv"),
                          .prone_delay = info_number(mod, "pd")};
  const std::vector<KeyValue> charges = q3::read_info(strings.charge_times);
  for (std::size_t i = 0; i < gentity::et::class_count; ++i) {
    own.full_charges[0].at(i) = Time(info_number(charges, "x" + std::to_string(i)));
    own.full_charges[1].at(i) = Time(info_number(charges, "a" + std::to_string(i)));
  }
  const std::vector<KeyValue> player = q3::read_info(strings.player);
  const std::string_view digits = q3::info_value(player, "s");
  for (std::size_t i = 0; i < own.user.skill_levels.size(); ++i) {
    own.user.skill_levels.at(i) =
        i < digits.size() ? std::clamp(digits[i] - '0', 0, gentity::et::highest_skill_level) : 0;
  }
  own.options.battle_sense = own.user.skill_levels[static_cast<std::size_t>(gentity::et::Skill::battle_sense)];
  own.options.activate_leans = (strings.preferences & 16) != 0;
  own.user.reloads_automatically = (strings.preferences & 1) != 0;
}

void Predictor::set_entities(std::span<const WireEntity> entities, int time) {
  constexpr int fixed_gun = 44;
  constexpr int flak_gun = 50;
  state_->solids.set(entities, Time(time));
  state_->guns.clear();
  for (const WireEntity& entity : entities) {
    const int type = entity.get(EntityField::type);
    if (type != fixed_gun && type != flak_gun) continue;
    const Vec3 arcs = entity.get_vector(EntityField::origin2_x);
    state_->guns[static_cast<int>(entity.number)] = {entity.get_vector(EntityField::angles2_x), arcs.x, arcs.y,
                                                     type == fixed_gun ? arcs.y / 2 : 0};
  }
}

WirePlayer Predictor::predict(const WirePlayer& from, std::span<const WireMove> moves) {
  if ((static_cast<std::uint32_t>(from.get(PlayerField::move_flags)) & move_flag::following) != 0) return from;
  if (from.get(PlayerField::move_type) == static_cast<int>(MoveType::freeze)) return from;
  State& own = *state_;
  WirePlayer wire = from;
  PredictedState predicted = own.recall(from);
  for (const WireMove& move : moves) {
    if (Time(move.time) <= predicted.state.command_time) continue;
    own.play(wire, predicted, move);
    own.history.push_back(predicted);
  }
  if (own.history.size() == 1) return from;

  const Entity ground = predicted.state.ground;
  write_body(wire, predicted.state, predicted.stance);
  if (ground && ground != world_entity) wire.set(PlayerField::ground, ground.slot);
  if (predicted.state.move_type == MoveType::spectator) wire.set(PlayerField::ground, from.get(PlayerField::ground));
  write_arms(wire, predicted);
  wire.set(PlayerField::event_sequence, predicted.state.events.sequence);
  return wire;
}

}  // namespace gentity::net::et
