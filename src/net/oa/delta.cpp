#include "net/oa/delta.hpp"

#include "net/oa/limits.hpp"

namespace gentity::net::oa {
namespace {

/// A float that is a whole number from -4096 to 4095 is sent as one.
constexpr int small_width = 13;
constexpr int small_bias = 1 << (small_width - 1);

struct PlayerArray {
  WirePlayer::Array WirePlayer::* elements;
  int width;
};
constexpr std::array<PlayerArray, 4> player_arrays{
    {{&WirePlayer::stats, -16}, {&WirePlayer::persistent, -16}, {&WirePlayer::ammo, -16}, {&WirePlayer::powerups, 32}}};

/// A bit for each element that differs. Written so that compilers use vector instructions.
template <class T, std::size_t size>
std::uint64_t changes(const std::array<T, size>& from, const std::array<T, size>& to) {
  std::array<std::uint8_t, (size + 7) / 8 * 8> differs{};
  for (std::size_t i = 0; i < size / 16 * 16; ++i) differs[i] = from[i] != to[i] ? 1 : 0;
  for (std::size_t i = size / 16 * 16; i < size; ++i) differs[i] = from[i] != to[i] ? 1 : 0;
  std::uint64_t mask = 0;
  for (std::size_t i = 0; i < differs.size(); i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &differs[i], sizeof(eight));
    mask |= (eight * 0x0102040810204080 >> 56) << i;  // gathers the lowest bit of each byte
  }
  return mask;
}

/// After `prefix_length` set bits.
void write_value(BitWriter& out, std::uint32_t value, int width, int prefix_length) {
  const std::uint64_t prefix = (1U << prefix_length) - 1;
  if (width != real) return out.write(value, std::abs(width), prefix, prefix_length);
  const auto number = std::bit_cast<float>(value);
  if (number >= -small_bias && number < small_bias && static_cast<float>(static_cast<int>(number)) == number) {
    out.write(static_cast<int>(number) + small_bias, small_width, prefix, prefix_length + 1);
  } else {
    out.write(value, 32, prefix | 1U << prefix_length, prefix_length + 1);
  }
}

std::uint32_t read_value(BitReader& in, int width) {
  if (width != real) return as_received(in.read(std::abs(width)), width);
  if (in.bit()) return in.read(32);
  return std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<int>(in.read(small_width)) - small_bias));
}

/// How many fields follow, and a bit for each that says whether it changed. `write` sends that bit with the value.
void write_fields(BitWriter& out, std::uint64_t changed, const auto& write) {
  out.byte(std::bit_width(changed));
  for (int next = 0; changed != 0; changed &= changed - 1) {
    const int field = std::countr_zero(changed);
    if (field > next) out.raw(0, field - next);
    write(field);
    next = field + 1;
  }
}

void read_fields(BitReader& in, std::size_t most, const auto& read) {
  const std::size_t count = in.byte();
  if (count > most) return in.fail();
  for (std::size_t field = 0; field < count; ++field) {
    if (in.bit()) read(field);
  }
}

void write_changes(BitWriter& out, const WireEntity& to, std::uint64_t changed) {
  out.write(to.number, number_width);
  out.raw(changed != 0 ? 0b10 : 0b00, 2);  // not removed; has changes
  if (changed == 0) return;
  write_fields(out, changed, [&](int field) {
    if (to.values[field] == 0) return out.raw(0b01, 2);
    write_value(out, to.values[field], entity_widths[field], 2);
  });
}

void write_removal(BitWriter& out, const WireEntity& entity) {
  out.write(entity.number, number_width);
  out.bit(true);
}

}  // namespace

void Baselines::set(const WireEntity& baseline) {
  std::uint16_t& place = places_.at(baseline.number);
  if (place == 0) {
    place = states_.size();
    states_.emplace_back();
  }
  states_[place] = baseline;
}

void write_entity(BitWriter& out, const WireEntity& from, const WireEntity& to) {
  write_changes(out, to, changes(from.values, to.values));
}

bool read_entity(BitReader& in, WireEntity& entity) {
  if (in.bit()) return false;
  if (!in.bit()) return true;
  read_fields(in, entity_widths.size(),
              [&](std::size_t field) { entity.values[field] = in.bit() ? read_value(in, entity_widths[field]) : 0; });
  return true;
}

[[gnu::flatten]] void write_entities(BitWriter& out, std::span<const WireEntity> base,
                                     std::span<const WireEntity> entities, const Baselines& baselines) {
  auto old = base.begin();
  for (const WireEntity& entity : entities) {
    for (; old != base.end() && old->number < entity.number; ++old) write_removal(out, *old);
    if (old == base.end() || old->number != entity.number) {
      write_entity(out, baselines.of(entity.number), entity);
    } else if (const std::uint64_t changed = changes((old++)->values, entity.values); changed != 0) {
      write_changes(out, entity, changed);
    }
  }
  for (; old != base.end(); ++old) write_removal(out, *old);
  out.write(no_number, number_width);
}

void read_entities(BitReader& in, std::span<const WireEntity> base, std::vector<WireEntity>& entities,
                   const Baselines& baselines) {
  entities.clear();
  auto old = base.begin();
  for (std::uint32_t lowest = 0;;) {
    const std::uint32_t number = in.read(number_width);
    if (number < lowest) in.fail();
    if (in.failed()) return;
    for (; old != base.end() && old->number < number; ++old) entities.push_back(*old);
    if (number == no_number) return;
    WireEntity entity = old != base.end() && old->number == number ? *old++ : baselines.of(number);
    entity.number = number;
    if (read_entity(in, entity)) entities.push_back(entity);
    lowest = number + 1;
  }
}

void write_player(BitWriter& out, const WirePlayer& from, const WirePlayer& to) {
  write_fields(out, changes(from.values, to.values),
               [&](int field) { write_value(out, to.values[field], player_widths[field], 1); });

  std::array<std::uint64_t, player_arrays.size()> changed{};
  for (std::size_t i = 0; i < changed.size(); ++i) {
    changed[i] = changes(from.*player_arrays[i].elements, to.*player_arrays[i].elements);
  }
  const bool any = changed != decltype(changed){};
  out.bit(any);
  for (std::size_t i = 0; any && i < changed.size(); ++i) {
    out.bit(changed[i] != 0);
    if (changed[i] != 0) out.write(changed[i], 16);
    for (std::uint64_t left = changed[i]; left != 0; left &= left - 1) {
      write_value(out, (to.*player_arrays[i].elements)[std::countr_zero(left)], player_arrays[i].width, 0);
    }
  }
}

void read_player(BitReader& in, WirePlayer& player) {
  read_fields(in, player_widths.size(),
              [&](std::size_t field) { player.values[field] = read_value(in, player_widths[field]); });
  if (!in.bit()) return;
  for (const auto& [elements, width] : player_arrays) {
    for (std::uint32_t left = in.bit() ? in.read(16) : 0; left != 0; left &= left - 1) {
      (player.*elements)[std::countr_zero(left)] = static_cast<std::int32_t>(read_value(in, width));
    }
  }
}

}  // namespace gentity::net::oa
