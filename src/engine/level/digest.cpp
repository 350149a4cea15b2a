#include "engine/level/digest.hpp"

#include <cmath>

#include "engine/core/definitions.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/trait_bits.hpp"

namespace gentity {
namespace {

/// A mover's resting place counts to this many units.
constexpr float digest_cell = 16;

/// Collects what a part gives to `Fields::digest`. Zeros add nothing, so a part with its first values equals no part.
class DigestWriter final : public Fields {
 public:
  explicit DigestWriter(std::uint64_t part_name) : part_name_(part_name) {}
  [[nodiscard]] std::uint64_t sum() const { return sum_; }

 private:
  void value(const Field& /*field*/, Value /*member*/) override {}
  bool enter(const Field& /*field*/) override { return true; }
  void leave() override {}
  void add_to_digest(std::int64_t value) override {
    ++position_;
    if (value != 0) sum_ += mixed(mixed(part_name_, position_), static_cast<std::uint64_t>(value));
  }

  std::uint64_t part_name_;
  std::uint64_t position_ = 0;
  std::uint64_t sum_ = 0;
};

std::uint64_t parts_digest(const Level& level, const Record& record, const PartType* left_out) {
  std::uint64_t sum = 0;
  for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
    const PartType& type = definitions_of(level).part_at(header->type);
    if (left_out != nullptr && type.name.hash == left_out->name.hash) continue;
    DigestWriter writer(type.name.hash);
    type.declare(header->part(), writer);
    sum += writer.sum();
  }
  return sum;
}

}  // namespace

bool is_moving(const Level& level, Entity entity) {
  const Record& record = record_of(level, entity);
  if ((record.traits & mark::moved) != 0) return true;
  if (record.net == nullptr || (record.traits & mark::suspended) != 0) return false;
  const Trajectory& path = record.net->pos;
  return !path.is_stationary() && level.now() < path.time + path.duration;
}

std::uint64_t entity_digest(const Level& level, Entity entity, const PartType* left_out) {
  Record* record = find_record(level, entity);
  if (record == nullptr) return 0;
  std::uint64_t digest = parts_digest(level, *record, left_out);
  if (entity.slot < max_clients) return digest;
  digest = mixed(digest, Symbol(level.classname(entity)).hash);
  for (const bool flag : {record->shared.link.linked, record->shared.contents != 0,
                          level.has(entity, Trait::damageable), callback_id(*record, Callback::touch) != 0}) {
    digest = mixed(digest, flag ? 1 : 0);
  }
  if (record->motion != MotionKind::mover || (record->traits & mark::attached) != 0 || is_moving(level, entity))
    return digest;
  for (int axis = 0; axis < 3; ++axis) {
    digest = mixed(digest, static_cast<std::uint64_t>(to_int(std::round(record->shared.origin[axis] / digest_cell))));
  }
  return digest;
}

std::uint64_t Level::digest() const {
  std::uint64_t sum = entity_digest(*this, world_entity);
  for (const Entity entity : entities()) {
    const Record& found = record(entity);
    if (found.motion == MotionKind::missile || has(entity, Trait::free_after_event)) continue;
    // What is made during play counts wherever it lands in the pool, and a player only by what their parts give.
    const std::uint64_t own = entity_digest(*this, entity);
    if (own != 0) sum += mixed(own, static_cast<std::uint64_t>(found.map_index));
  }
  return sum;
}

}  // namespace gentity
