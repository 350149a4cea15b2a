#include "gentity/entities.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/field_search.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/trait_bits.hpp"
#include "gentity/logging.hpp"
#include "gentity/walker.hpp"

namespace gentity {
namespace {

/// A path of one name stands for a key in any part.
FieldPath split_field_path(std::string_view path) {
  FieldPath names(1);
  for (const char c : path) c == '.' ? names.emplace_back() : names.back() += c;
  if (std::ranges::count(names, "") != 0) throw CallError(fmt::format("{} is no path of a field", in_quotes(path)));
  if (names.size() == 1) names.insert(names.begin(), "");
  return names;
}

[[noreturn]] void refuse_key(const Level& level, Entity entity, std::string_view name) {
  throw CallError(unknown_name(fmt::format("{} key", level.classname(entity)), name, key_names_of(level, entity)));
}

/// Converts between integers and floats, and refuses any other change of type.
FieldValue converted(const FieldValue& given, const FieldValue& old, const NumberRange& range, std::string_view path) {
  const auto is_number = [](const FieldValue& value) {
    return std::holds_alternative<std::int64_t>(value) || std::holds_alternative<float>(value);
  };
  if (!is_number(given) || !is_number(old)) {
    constexpr std::array kinds{"a number", "a number", "a vector", "an entity", "a text"};
    if (given.index() != old.index()) throw CallError(fmt::format("{} is {}", in_quotes(path), kinds.at(old.index())));
    if (const auto* vector = std::get_if<Vec3>(&given)) require_vector(in_quotes(path), *vector);
    return given;
  }
  const auto* whole = std::get_if<std::int64_t>(&given);
  const double number = whole != nullptr ? static_cast<double>(*whole) : double{std::get<float>(given)};
  require_within(in_quotes(path), number, range.low, range.high);
  if (std::holds_alternative<float>(old)) return static_cast<float>(number);
  return static_cast<std::int64_t>(number);
}

}  // namespace

bool in_play(const Level& level, Entity entity) {
  const Record* record = find_record(level, entity);
  if (record == nullptr || (record->traits & bit(Trait::free_after_event)) != 0) return false;
  return (record->traits & bit(Trait::never_free)) == 0 || record->shared.link.linked ||
         level.player_state(entity) != nullptr;
}

std::vector<Entity> entities_of_class(const Level& level, std::string_view classname) {
  const std::uint16_t wanted = require_class(definitions_of(level), classname);
  std::vector<Entity> found = level.entities();
  std::erase_if(found,
                [&](Entity each) { return record_of(level, each).class_index != wanted || !in_play(level, each); });
  return found;
}

std::vector<Entity> entities_near(const Level& level, Vec3 center, float radius) {
  std::vector<Entity> found =
      level.entities_in(grown({center, center}, radius), mask::all, role::hurtable | role::pushable);
  std::erase_if(found, [&](Entity each) {
    return distance_to(level.shared(each).link.bounds, center) > radius || !in_play(level, each);
  });
  std::ranges::sort(found, {}, &Entity::slot);
  return found;
}

bool has_spawnflag(const Level& level, Entity entity, std::string_view name) {
  const std::uint32_t given = level.spawnflags(entity);
  const std::vector<Spawnflag>& flags = definitions_of(level).class_at(record_of(level, entity).class_index).spawnflags;
  return (given & find_named("spawnflag", name, flags, &Spawnflag::name)->bit) != 0;
}

void set_spawnflags(Level& level, Entity entity, std::uint32_t bits) {
  // Reading them checks the handle.
  if (level.spawnflags(entity) != bits) record_of(level, entity).spawnflags = bits;
}

Vec3 velocity_of(const Level& level, Entity entity) {
  if (const PlayerState* player = level.player_state(entity)) return player->velocity;
  const Record* record = find_record(level, entity);
  if (record != nullptr && record->motion == MotionKind::physics) {
    if (const auto* walker = level.find<Walker>(entity)) return walker->velocity;
  }
  const bool moves = record != nullptr && record->motion != MotionKind::none;
  return moves ? record->net->pos.velocity(level.now()) : level.instant_velocity(entity);
}

void set_velocity(Level& level, Entity entity, Vec3 velocity) {
  require_changeable(level, entity);
  require_vector("a velocity", velocity);
  if (PlayerState* player = level.player_state(entity)) {
    if (player->move_type == MoveType::intermission || player->move_type == MoveType::freeze) {
      throw CallError(fmt::format("{} cannot move now", entity_label(level, entity)));
    }
    player->velocity = velocity;
    return;
  }
  const MotionKind motion = record_of(level, entity).motion;
  if (motion != MotionKind::missile && motion != MotionKind::physics) {
    throw CallError(fmt::format("{} has no velocity to set; see 'launch' and 'move_to'", entity_label(level, entity)));
  }
  require_detached(level, entity);
  if (motion == MotionKind::physics && level.find<Walker>(entity) != nullptr) return leap(level, entity, velocity);
  NetState& net = level.net(entity);
  const bool flies_straight = net.pos.type == TrajectoryType::linear;
  net.pos = {.type = flies_straight ? TrajectoryType::linear : TrajectoryType::gravity,
             .time = level.now(),
             .base = level.shared(entity).origin,
             .delta = velocity};
  net.ground = {};
  if (level.shared(entity).link.linked) level.link(entity);
}

std::optional<FieldValue> field_of(const Level& level, Entity entity, std::string_view path) {
  static_cast<void>(level.shared(entity));
  const FieldPath names = split_field_path(path);
  const FoundField found = find_field(level, entity, names);
  if (found.kind == FoundField::Kind::value) return found.value;
  if (found.kind == FoundField::Kind::group) throw CallError(in_quotes(path) + " is not a single value");
  if (found.kind == FoundField::Kind::absent || found.in_list) return std::nullopt;
  if (names.front().empty()) refuse_key(level, entity, path);
  if (find_field(level, entity, {names.front()}).kind == FoundField::Kind::nothing) return std::nullopt;
  throw CallError(unknown_name("field", names.back(), found.siblings));
}

void set_field_of(Level& level, Entity entity, std::string_view path, const FieldValue& value) {
  require_changeable(level, entity);
  const FieldPath names = split_field_path(path);
  const auto make = [&](const FieldValue& old, const NumberRange& range) { return converted(value, old, range, path); };
  if (!names.front().empty()) return write_field(level, entity, names, make);
  if (!write_key(level, entity, path, make)) refuse_key(level, entity, path);
}

}  // namespace gentity
