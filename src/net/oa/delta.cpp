#include "net/oa/delta.hpp"

namespace gentity::net::oa {
namespace {

struct PlayerArray {
  WirePlayer::Array WirePlayer::* elements;
  int width;
};
constexpr std::array<PlayerArray, 4> player_arrays{
    {{&WirePlayer::stats, -16}, {&WirePlayer::persistent, -16}, {&WirePlayer::ammo, -16}, {&WirePlayer::powerups, 32}}};

void write_changes(q3::BitWriter& out, const WireEntity& to, std::uint64_t changed) {
  out.write(to.number, q3::number_width);
  out.raw(changed != 0 ? 0b10 : 0b00, 2);  // not removed; has changes
  if (changed == 0) return;
  q3::write_fields(out, changed, [&](int field) {
    if (to.values[field] == 0) return out.raw(0b01, 2);
    q3::write_value(out, to.values[field], entity_widths[field], 2);
  });
}

void write_removal(q3::BitWriter& out, const WireEntity& entity) {
  out.write(entity.number, q3::number_width);
  out.bit(true);
}

}  // namespace

void Baselines::set(const WireEntity& baseline) {
  std::uint16_t& index = indices_.at(baseline.number);
  if (index == 0) {
    index = states_.size();
    states_.emplace_back();
  }
  states_[index] = baseline;
}

void write_entity(q3::BitWriter& out, const WireEntity& from, const WireEntity& to) {
  write_changes(out, to, q3::changes(from.values, to.values));
}

bool read_entity(q3::BitReader& in, WireEntity& entity) {
  if (in.bit()) return false;
  if (!in.bit()) return true;
  q3::read_fields(in, entity_widths.size(), [&](std::size_t field) {
    entity.values[field] = in.bit() ? q3::read_value(in, entity_widths[field]) : 0;
  });
  return true;
}

[[gnu::flatten]] void write_entities(q3::BitWriter& out, std::span<const WireEntity> base,
                                     std::span<const WireEntity> entities, const Baselines& baselines) {
  auto old = base.begin();
  for (const WireEntity& entity : entities) {
    for (; old != base.end() && old->number < entity.number; ++old) write_removal(out, *old);
    if (old == base.end() || old->number != entity.number) {
      write_entity(out, baselines.of(entity.number), entity);
    } else if (const std::uint64_t changed = q3::changes((old++)->values, entity.values); changed != 0) {
      write_changes(out, entity, changed);
    }
  }
  for (; old != base.end(); ++old) write_removal(out, *old);
  out.write(q3::no_number, q3::number_width);
}

void read_entities(q3::BitReader& in, std::span<const WireEntity> base, std::vector<WireEntity>& entities,
                   const Baselines& baselines) {
  entities.clear();
  auto old = base.begin();
  for (std::uint32_t lowest = 0;;) {
    const std::uint32_t number = in.read(q3::number_width);
    if (number < lowest) in.fail();
    if (in.failed()) return;
    for (; old != base.end() && old->number < number; ++old) entities.push_back(*old);
    if (number == q3::no_number) return;
    WireEntity entity = old != base.end() && old->number == number ? *old++ : baselines.of(number);
    entity.number = number;
    if (read_entity(in, entity)) entities.push_back(entity);
    lowest = number + 1;
  }
}

void write_player(q3::BitWriter& out, const WirePlayer& from, const WirePlayer& to) {
  q3::write_fields(out, q3::changes(from.values, to.values),
                   [&](int field) { q3::write_value(out, to.values[field], player_widths[field], 1); });

  std::array<std::uint64_t, player_arrays.size()> changed{};
  for (std::size_t i = 0; i < changed.size(); ++i) {
    changed[i] = q3::changes(from.*player_arrays[i].elements, to.*player_arrays[i].elements);
  }
  const bool any = changed != decltype(changed){};
  out.bit(any);
  for (std::size_t i = 0; any && i < changed.size(); ++i) {
    out.bit(changed[i] != 0);
    if (changed[i] != 0) out.write(changed[i], 16);
    for (std::uint64_t left = changed[i]; left != 0; left &= left - 1) {
      q3::write_value(out, (to.*player_arrays[i].elements)[std::countr_zero(left)], player_arrays[i].width, 0);
    }
  }
}

void read_player(q3::BitReader& in, WirePlayer& player) {
  q3::read_fields(in, player_widths.size(),
                  [&](std::size_t field) { player.values[field] = q3::read_value(in, player_widths[field]); });
  if (!in.bit()) return;
  for (const auto& [elements, width] : player_arrays) {
    for (std::uint32_t left = in.bit() ? in.read(16) : 0; left != 0; left &= left - 1) {
      (player.*elements)[std::countr_zero(left)] = static_cast<std::int32_t>(q3::read_value(in, width));
    }
  }
}

}  // namespace gentity::net::oa
