// The parts of a player state's changes. Each protocol has its own arrays, and its own order for them.
#pragma once

#include <span>

#include "net/q3/wire_fields.hpp"

namespace gentity::net::q3 {

template <class Player>
void write_player_fields(BitWriter& out, const Player& from, const Player& to) {
  write_fields(out, changes(from.values, to.values),
               [&](int field) { write_value(out, to.values[field], Player::field_widths[field], 1); });
}

template <class Player>
void read_player_fields(BitReader& in, Player& player) {
  read_fields(in, player.values.size(),
              [&](std::size_t field) { player.values[field] = read_value(in, Player::field_widths[field]); });
}

/// Arrays travel in groups of so many elements.
inline constexpr std::size_t group_size = 16;

/// An array's groups in order: for each, whether it changed, a mask of the elements that did, and their values.
inline void write_groups(BitWriter& out, std::span<const std::int32_t> elements, std::uint64_t changed, int width) {
  for (std::size_t first = 0; first < elements.size(); first += group_size) {
    const std::uint32_t mask = changed >> first & 0xffff;
    out.bit(mask != 0);
    if (mask != 0) out.write(mask, group_size);
    for (std::uint32_t left = mask; left != 0; left &= left - 1) {
      write_value(out, elements[first + std::countr_zero(left)], width, 0);
    }
  }
}

inline void read_groups(BitReader& in, std::span<std::int32_t> elements, int width) {
  for (std::size_t first = 0; first < elements.size(); first += group_size) {
    for (std::uint32_t left = in.bit() ? in.read(group_size) : 0; left != 0; left &= left - 1) {
      elements[first + std::countr_zero(left)] = static_cast<std::int32_t>(read_value(in, width));
    }
  }
}

/// One of a player state's arrays of a single group.
template <class Player>
struct PlayerArray {
  std::array<std::int32_t, group_size> Player::* elements;
  int width;
};

/// After one bit that says whether any of them changed.
template <class Player, std::size_t count>
void write_arrays(BitWriter& out, const std::array<PlayerArray<Player>, count>& arrays, const Player& from,
                  const Player& to) {
  std::array<std::uint64_t, count> changed{};
  for (std::size_t i = 0; i < count; ++i) {
    changed[i] = changes(from.*arrays[i].elements, to.*arrays[i].elements).words[0];
  }
  const bool any = changed != decltype(changed){};
  out.bit(any);
  for (std::size_t i = 0; any && i < count; ++i) write_groups(out, to.*arrays[i].elements, changed[i], arrays[i].width);
}

template <class Player, std::size_t count>
void read_arrays(BitReader& in, const std::array<PlayerArray<Player>, count>& arrays, Player& player) {
  if (!in.bit()) return;
  for (const auto& [elements, width] : arrays) read_groups(in, player.*elements, width);
}

}  // namespace gentity::net::q3
