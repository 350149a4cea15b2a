// Entities as their changes from an earlier state. `Entity` is a protocol's `WireFields`, with a `number`.
#pragma once

#include <span>
#include <vector>

#include "net/q3/limits.hpp"
#include "net/q3/wire_fields.hpp"

namespace gentity::net::q3 {

/// What an entity is coded against when it enters a snapshot. A number that has none has all zeros.
template <class Entity>
class Baselines {
 public:
  void set(const Entity& baseline) {
    std::uint16_t& index = indices_.at(baseline.number);
    if (index == 0) {
      index = states_.size();
      states_.emplace_back();
    }
    states_[index] = baseline;
  }
  [[nodiscard]] const Entity& of(std::uint32_t number) const { return states_[indices_[number]]; }
  [[nodiscard]] std::span<const Entity> all() const { return std::span(states_).subspan(1); }

 private:
  std::vector<Entity> states_{Entity{}};
  std::array<std::uint16_t, 1 << number_width> indices_{};
};

template <class Entity>
void write_changes(BitWriter& out, const Entity& to, const auto& changed) {
  out.write(to.number, number_width);
  out.raw(changed.any() ? 0b10 : 0b00, 2);  // not removed; has changes
  if (!changed.any()) return;
  write_fields(out, changed, [&](int field) {
    if (to.values[field] == 0) return out.raw(0b01, 2);
    write_value(out, to.values[field], Entity::field_widths[field], 2);
  });
}

inline void write_removal(BitWriter& out, std::uint32_t number) {
  out.write(number, number_width);
  out.bit(true);
}

/// Its number, and its changes from `from`.
template <class Entity>
void write_entity(BitWriter& out, const Entity& from, const Entity& to) {
  write_changes(out, to, changes(from.values, to.values));
}

/// What follows the number. Returns false if the record removes the entity.
template <class Entity>
bool read_entity(BitReader& in, Entity& entity) {
  if (in.bit()) return false;
  if (!in.bit()) return true;
  read_fields(in, entity.values.size(), [&](std::size_t field) {
    entity.values[field] = in.bit() ? read_value(in, Entity::field_widths[field]) : 0;
  });
  return true;
}

/// Both lists are by rising number.
template <class Entity>
[[gnu::flatten]] void write_entities(BitWriter& out, std::span<const Entity> base, const std::vector<Entity>& entities,
                                     const Baselines<Entity>& baselines) {
  auto old = base.begin();
  for (const Entity& entity : entities) {
    for (; old != base.end() && old->number < entity.number; ++old) write_removal(out, old->number);
    if (old == base.end() || old->number != entity.number) {
      write_entity(out, baselines.of(entity.number), entity);
    } else if (const auto changed = changes((old++)->values, entity.values); changed.any()) {
      write_changes(out, entity, changed);
    }
  }
  for (; old != base.end(); ++old) write_removal(out, old->number);
  out.write(no_number, number_width);
}

template <class Entity>
void read_entities(BitReader& in, std::span<const Entity> base, std::vector<Entity>& entities,
                   const Baselines<Entity>& baselines) {
  entities.clear();
  auto old = base.begin();
  for (std::uint32_t lowest = 0;;) {
    const std::uint32_t number = in.read(number_width);
    if (number < lowest) in.fail("entities that are out of order");
    if (in.failed()) return;
    for (; old != base.end() && old->number < number; ++old) entities.push_back(*old);
    if (number == no_number) return;
    Entity entity = old != base.end() && old->number == number ? *old++ : baselines.of(number);
    entity.number = number;
    if (read_entity(in, entity)) entities.push_back(entity);
    lowest = number + 1;
  }
}

}  // namespace gentity::net::q3
