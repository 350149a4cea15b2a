// States as their changes from an earlier state.
#pragma once

#include <span>

#include "net/oa/bits.hpp"
#include "net/oa/states.hpp"

namespace gentity::net::oa {

/// Of an entity's number, in bits.
inline constexpr int number_width = 10;

/// What an entity is coded against when it enters a snapshot. A number that has none has all zeros.
class Baselines {
 public:
  void set(const WireEntity& baseline);
  [[nodiscard]] const WireEntity& of(std::uint32_t number) const { return states_[places_[number]]; }
  [[nodiscard]] std::span<const WireEntity> all() const { return std::span(states_).subspan(1); }

 private:
  std::vector<WireEntity> states_{WireEntity{}};
  std::array<std::uint16_t, 1 << number_width> places_{};
};

/// Its number, and its changes from `from`.
void write_entity(BitWriter& out, const WireEntity& from, const WireEntity& to);
/// What follows the number. Returns false if the record removes the entity.
bool read_entity(BitReader& in, WireEntity& entity);

/// Both lists are by rising number.
void write_entities(BitWriter& out, std::span<const WireEntity> base, std::span<const WireEntity> entities,
                    const Baselines& baselines);
void read_entities(BitReader& in, std::span<const WireEntity> base, std::vector<WireEntity>& entities,
                   const Baselines& baselines);

void write_player(BitWriter& out, const WirePlayer& from, const WirePlayer& to);
/// Changes `player` from the base to the new state.
void read_player(BitReader& in, WirePlayer& player);

}  // namespace gentity::net::oa
