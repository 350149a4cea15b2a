// States as their changes from an earlier state.
#pragma once

#include <span>

#include "net/oa/states.hpp"
#include "net/q3/limits.hpp"

namespace gentity::net::oa {

/// What an entity is coded against when it enters a snapshot. A number that has none has all zeros.
class Baselines {
 public:
  void set(const WireEntity& baseline);
  [[nodiscard]] const WireEntity& of(std::uint32_t number) const { return states_[indices_[number]]; }
  [[nodiscard]] std::span<const WireEntity> all() const { return std::span(states_).subspan(1); }

 private:
  std::vector<WireEntity> states_{WireEntity{}};
  std::array<std::uint16_t, 1 << q3::number_width> indices_{};
};

/// Its number, and its changes from `from`.
void write_entity(q3::BitWriter& out, const WireEntity& from, const WireEntity& to);
/// What follows the number. Returns false if the record removes the entity.
bool read_entity(q3::BitReader& in, WireEntity& entity);

/// Both lists are by rising number.
void write_entities(q3::BitWriter& out, std::span<const WireEntity> base, std::span<const WireEntity> entities,
                    const Baselines& baselines);
void read_entities(q3::BitReader& in, std::span<const WireEntity> base, std::vector<WireEntity>& entities,
                   const Baselines& baselines);

void write_player(q3::BitWriter& out, const WirePlayer& from, const WirePlayer& to);
/// Changes `player` from the base to the new state.
void read_player(q3::BitReader& in, WirePlayer& player);

}  // namespace gentity::net::oa
