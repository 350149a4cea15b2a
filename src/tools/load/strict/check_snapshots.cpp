#include "tools/load/strict/check_snapshots.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/text.hpp"
#include "games/et/configstrings.hpp"
#include "gentity/player_state.hpp"
#include "net/et/field_names.hpp"
#include "net/q3/text.hpp"
#include "tools/load/client_fault.hpp"
#include "tools/load/strict/check_events.hpp"

namespace gentity::load {
namespace {

using net::et::EntityField;
using net::et::PlayerField;
using net::et::WireEntity;
using net::et::WirePlayer;

/// The client's numbers.
namespace wire_type {
constexpr int general = 0;
constexpr int player = 1;
constexpr int item = 2;
constexpr int missile = 3;
constexpr int mover = 4;
constexpr int objective_trigger = 12;
constexpr int destroy_indicator = 13;
constexpr int alarm_box = 16;
constexpr int flag_pole = 18;
constexpr int game_model = 19;
constexpr int build_indicator = 32;
constexpr int constructible = 33;
constexpr int beam = 37;
constexpr int vehicle_indicator = 38;
constexpr int broken_vehicle_indicator = 39;
constexpr int corpse = 41;
constexpr int smoke = 42;
constexpr int fixed_gun = 44;
constexpr int flak_gun = 50;
constexpr int fire_team = 57;
}  // namespace wire_type

constexpr int on_tag_flag = 0x8000;
constexpr int follows_train_flag = 0x20000;
constexpr int disguise_powerup = 7;

void check_field(const WireEntity& entity, Check check, EntityField field, int last, int first = 0) {
  const int value = entity.get(field);
  require(value >= first && value <= last, check, "entity {} of type {} has {} {}", entity.number,
          entity.get(EntityField::type), net::et::entity_field_names[static_cast<std::size_t>(field)], value);
}

/// The first field that is not, or nothing.
template <class State>
std::optional<std::size_t> field_that_is_not_finite(const State& state) {
  constexpr std::uint32_t exponent = 0x7f800000;
  const std::uint32_t* values = state.values.data();
  const std::int8_t* widths = State::field_widths.data();
  for (std::size_t i = 0, count = state.values.size(); i < count; ++i) {
    if ((values[i] & exponent) == exponent && widths[i] == net::q3::real) return i;
  }
  return std::nullopt;
}

void check_trajectory(const WireEntity& entity, EntityField type_field, EntityField duration_field) {
  const int type = entity.get(type_field);
  require(type != 4 && type <= 13, Check::trajectory_type, "entity {} has trajectory type {}", entity.number, type);
  const bool divides = type == 5 || type == 10 || type == 11;
  require(!divides || entity.get(duration_field) != 0, Check::finite_numbers,
          "entity {} has trajectory type {} and no duration", entity.number, type);
}

void check_body(const WireEntity& entity) {
  check_field(entity, Check::player_entity, EntityField::client, max_clients - 1);
  for (const EntityField field : {EntityField::legs_anim, EntityField::torso_anim}) {
    const int animation = entity.get(field) & ~net::et::animation_toggle;
    require(animation <= net::et::last_animation, Check::player_entity, "entity {} has animation {}", entity.number,
            animation);
  }
  check_field(entity, Check::entity_indices, EntityField::weapon, net::et::last_weapon);
}

void check_animation_speed(const WireEntity& entity) {
  require(entity.get(EntityField::torso_anim) == 0 || entity.get(EntityField::weapon) != 0, Check::animation_speed,
          "entity {} is animated, with 0 ms for a frame", entity.number);
}

void check_by_type(const WireEntity& entity) {
  const auto index = [&](EntityField field, int last) { check_field(entity, Check::entity_indices, field, last); };
  switch (entity.get(EntityField::type)) {
    case wire_type::player:
      check_body(entity);
      return require(std::cmp_equal(entity.get(EntityField::client), entity.number), Check::player_numbers,
                     "player {} has entity number {}", entity.get(EntityField::client), entity.number);
    case wire_type::corpse:
      check_body(entity);
      return check_field(entity, Check::corpse, EntityField::on_fire_start, -1, INT32_MIN);
    case wire_type::item:
      check_field(entity, Check::item, EntityField::model, net::et::last_item);
      return index(EntityField::model2, net::et::most_models);
    case wire_type::missile:
      index(EntityField::weapon, net::et::last_weapon);
      return index(EntityField::client, max_clients - 1);
    case wire_type::mover:
    case wire_type::alarm_box:
      if (entity.get(EntityField::solid) != net::et::solid_brush) index(EntityField::model, net::et::most_models);
      index(EntityField::model2, net::et::most_models);
      return check_animation_speed(entity);
    case wire_type::flag_pole:
      check_field(entity, Check::flag_pole, EntityField::team, 1, 1);
      check_field(entity, Check::flag_pole, EntityField::frame, 8);
      return index(EntityField::model, net::et::most_models);
    case wire_type::game_model:
      index(EntityField::model, net::et::most_models);
      index(EntityField::model2, net::et::most_skins);
      return check_animation_speed(entity);
    case wire_type::general:
    case wire_type::fixed_gun:
    case wire_type::flak_gun:
      if (entity.get(EntityField::solid) != net::et::solid_brush) index(EntityField::model, net::et::most_models);
      return;
    case wire_type::beam:
    case wire_type::smoke: return index(EntityField::model2, net::et::most_shaders);
    case wire_type::objective_trigger: return index(EntityField::team, net::et::last_trigger);
    case wire_type::constructible: return index(EntityField::other2, net::et::last_trigger);
    case wire_type::destroy_indicator: index(EntityField::effect1_time, 2); [[fallthrough]];
    case wire_type::build_indicator:
    case wire_type::vehicle_indicator:
    case wire_type::broken_vehicle_indicator: return index(EntityField::model2, net::et::last_trigger);
    default: return;
  }
}

template <class State, class Field>
void check_ring(const State& state, Field events, Field parameters, const WireEntity& carrier) {
  for (int i = 0; i < net::et::event_ring; ++i) {
    check_event(state.get(State::after(events, i)), state.get(State::after(parameters, i)), carrier);
  }
}

}  // namespace

void SnapshotChecker::note_configstring(int index, std::string_view text) {
  namespace strings = gentity::et::configstring;
  if (strings::attachments.has(index) && !text.empty()) {
    const std::vector<std::string> words = net::q3::split_command(text);
    parents_[leading_int(words.at(0))] = leading_int(words.at(1));
  } else if (strings::players.has(index)) {
    uniform_owners_[index - strings::players.first] = leading_int(net::q3::info_value(net::q3::read_info(text), "dn"));
  }
}

void SnapshotChecker::check(const net::et::WireSnapshot& snapshot) {
  require(snapshot.entities.size() <= net::et::snapshot_entities, Check::client_capacity, "a snapshot has {} entities",
          snapshot.entities.size());
  check_player(snapshot.player);
  std::vector<std::uint32_t> gibs;
  for (const WireEntity& entity : snapshot.entities) {
    const int type = entity.get(EntityField::type);
    last_types_[entity.number] = static_cast<std::uint8_t>(type);
    if (type == wire_type::fire_team) continue;  // its fields are one run of bits
    check_entity(entity);
    if ((entity.get(EntityField::flags) & (on_tag_flag | follows_train_flag)) != 0) check_chain(entity, snapshot);
    if (type == net::et::first_event_type + gib_event) gibs.push_back(entity.number);
  }
  for (const std::uint32_t number : gibs) {
    if (std::ranges::count(played_gibs_, number) != 0) continue;
    const int body = std::ranges::find(snapshot.entities, number, &WireEntity::number)->get(EntityField::other);
    require(body < max_clients || last_types_.at(body) == wire_type::corpse, Check::gib,
            "entity {} is gibbed, and is no player or corpse that the client knows", body);
  }
  played_gibs_ = std::move(gibs);
}

void SnapshotChecker::check_player(const WirePlayer& player) const {
  const auto limit = [&](Check check, PlayerField field, int value, int last) {
    require(is_up_to(value, last), check, "the player state has {} {}",
            net::et::player_field_names[static_cast<std::size_t>(field)], value);
  };
  const int client = player.get(PlayerField::client);
  limit(Check::player_numbers, PlayerField::client, client, max_clients - 1);
  limit(Check::player_numbers, PlayerField::view_locked_entity, player.get(PlayerField::view_locked_entity),
        net::q3::no_number);
  for (const PlayerField field : {PlayerField::weapon, PlayerField::next_weapon}) {
    limit(Check::entity_indices, field, player.get(field), net::et::last_weapon);
  }
  for (const PlayerField field : {PlayerField::legs_anim, PlayerField::torso_anim}) {
    limit(Check::player_entity, field, player.get(field) & ~net::et::animation_toggle, net::et::last_animation);
  }
  if (const std::optional<std::size_t> field = field_that_is_not_finite(player)) {
    throw ClientFault(Check::finite_numbers,
                      fmt::format("the player state's {} is not finite", net::et::player_field_names[*field]));
  }
  if (player.powerups[disguise_powerup] != 0) check_disguise(client);

  // The client makes its own entity from the state.
  WireEntity own;
  own.number = client;
  own.set(EntityField::weapon, player.get(PlayerField::weapon));
  check_ring(player, PlayerField::event_0, PlayerField::event_parameter_0, own);
}

void SnapshotChecker::check_entity(const WireEntity& entity) const {
  check_trajectory(entity, EntityField::pos_type, EntityField::pos_duration);
  check_trajectory(entity, EntityField::apos_type, EntityField::apos_duration);
  if (const std::optional<std::size_t> field = field_that_is_not_finite(entity)) {
    throw ClientFault(Check::finite_numbers,
                      fmt::format("entity {}'s {} is not finite", entity.number, net::et::entity_field_names[*field]));
  }
  if (inline_models && entity.get(EntityField::solid) == net::et::solid_brush) {
    check_field(entity, Check::inline_model, EntityField::model, *inline_models - 1);
  }
  const int type = entity.get(EntityField::type);
  if (type >= net::et::first_event_type) {
    return check_event(type - net::et::first_event_type, entity.get(EntityField::event_parameter), entity);
  }
  check_ring(entity, EntityField::event_0, EntityField::event_parameter_0, entity);
  check_by_type(entity);
  if (type == wire_type::player && (entity.get(EntityField::powerups) >> disguise_powerup & 1) != 0) {
    check_disguise(entity.get(EntityField::client));
  }
}

void SnapshotChecker::check_disguise(int client) const {
  const auto found = uniform_owners_.find(client);
  require(found == uniform_owners_.end() || is_up_to(found->second, max_clients - 1), Check::player_info,
          "player {} is disguised, and their configstring names no uniform", client);
}

/// The client places an entity by placing what it hangs on first.
void SnapshotChecker::check_chain(const WireEntity& first, const net::et::WireSnapshot& snapshot) const {
  const WireEntity* entity = &first;
  for (std::size_t links = 0; links <= snapshot.entities.size(); ++links) {
    const int flags = entity->get(EntityField::flags);
    const auto parent = parents_.find(static_cast<int>(entity->number));
    std::uint32_t next = net::q3::no_number;
    if ((flags & on_tag_flag) != 0 && parent != parents_.end()) {
      next = parent->second;
    } else if ((flags & follows_train_flag) != 0) {
      next = entity->get(EntityField::torso_anim);
    }
    const auto found = std::ranges::lower_bound(snapshot.entities, next, {}, &WireEntity::number);
    if (found == snapshot.entities.end() || found->number != next) return;
    entity = &*found;
  }
  throw ClientFault(Check::attachment_loop, fmt::format("what entity {} hangs on forms a loop", first.number));
}

}  // namespace gentity::load
