#include "engine/level/forced_weapon.hpp"

#include <limits>

namespace gentity {
namespace {

struct ForcedWeapon {
  static constexpr std::string_view part_name = "forced_weapon";

  std::optional<std::uint8_t> overruled;  ///< The weapon that the client goes on asking for.
  std::uint8_t weapon = 0;
  int spawn_count = 0;

  void declare(Fields& fields) {
    fields.state("overruled", overruled, "The weapon that the client asks for, while a mod's choice holds.");
    fields.state("weapon", weapon, "The mod's choice.");
    fields.state("spawn_count", spawn_count, "Of the life in which the mod chose it.");
  }
};

bool owns(const PlayerState& state, int weapon) {
  return weapon < std::numeric_limits<std::uint64_t>::digits && (state.weapons >> weapon & 1) != 0;
}

}  // namespace

void declare_forced_weapon(Registry& registry) { registry.add(part<ForcedWeapon>); }

void force_weapon(Level& level, Entity player, int weapon) {
  auto& client = level.get<Client>(player);
  auto& forced = level.add<ForcedWeapon>(player);
  // While an earlier choice holds, the command has that in place of the client's wish.
  forced = {.overruled = forced.overruled.value_or(client.command.weapon),
            .weapon = static_cast<std::uint8_t>(weapon),
            .spawn_count = client.state.standing.spawn_count};
  client.state.weapon = client.command.weapon = forced.weapon;
}

void keep_forced_weapon(Level& level, Entity player, Client& client) {
  auto* forced = level.find<ForcedWeapon>(player);
  if (forced == nullptr || !forced->overruled) return;
  if (client.command.weapon == *forced->overruled && forced->spawn_count == client.state.standing.spawn_count &&
      owns(client.state, forced->weapon)) {
    client.command.weapon = forced->weapon;
  } else {
    forced->overruled.reset();
  }
}

}  // namespace gentity
