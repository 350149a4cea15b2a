#include "net/et/fire_team_entity.hpp"

#include "games/et/shown/fire_team_status.hpp"
#include "net/et/entity_fields.hpp"
#include "net/et/limits.hpp"

namespace gentity::net::et {
namespace {

constexpr int fire_team_type = 57;

/// Writes one run of bits, lowest first, through the entity's integer fields after its type.
class FieldPacker {
 public:
  explicit FieldPacker(WireEntity& wire) : wire_(wire) {}

  void write(int value, int bits) {
    for (int bit = 0; bit < bits; ++bit) {
      for (; used_ == std::abs(entity_widths.at(field_)); used_ = 0) ++field_;
      wire_.values.at(field_) |= static_cast<std::uint32_t>(value >> bit & 1) << used_++;
    }
  }

  /// The sign comes first, and then the magnitude.
  void write_signed(int value, int bits) {
    const int most = (1 << (bits - 1)) - 1;
    write(value < 0 ? 1 : 0, 1);
    write(std::abs(std::clamp(value, -most, most)), bits - 1);
  }

 private:
  WireEntity& wire_;
  std::size_t field_ = 1;
  int used_ = 0;
};

}  // namespace

std::optional<WireEntity> fire_team_entity(const Level& level, Entity entity) {
  constexpr int last_area = 15;
  const auto* status = level.find<gentity::et::FireTeamStatus>(entity);
  if (status == nullptr) return std::nullopt;
  const auto is_taken = [](const auto& member) { return member.client >= 0 && member.client < max_clients; };

  WireEntity wire;
  wire.set(EntityField::type, fire_team_type);
  FieldPacker packer(wire);
  packer.write(0, 4);
  for (const auto& member : status->members) packer.write(is_taken(member) ? 1 : 0, 1);
  for (const auto& member : status->members) {
    if (!is_taken(member)) {
      for (const int bits : {6, 9, 6, 4, 8}) packer.write(0, bits);
      continue;
    }
    packer.write(member.client, 6);
    packer.write_signed(member.health, 9);
    packer.write(up_to_or_zero(member.weapon, last_weapon), 6);
    packer.write(up_to_or_zero(member.area, last_area), 4);
    packer.write_signed(member.spot, 8);
  }
  return wire;
}

}  // namespace gentity::net::et
