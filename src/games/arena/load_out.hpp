// What players spawn with, and the settings that give everyone the same weapons in place of the map's items.
#pragma once

#include "games/arena/gear.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

struct LoadOutSettings {
  static constexpr std::string_view part_name = "load_out_settings";

  int instagib = 0;
  bool rockets = false;
  bool elimination = false;
  int health = 200;
  int armor = 150;
  std::array<int, weapon::count> ammo = usual_ammo();  ///< By weapon.
  bool hook = false;
  int self_damage = 0;

  void declare(Fields& fields);

 private:
  static std::array<int, weapon::count> usual_ammo();
};

inline const LoadOutSettings& load_out_settings(const Level& level) { return level.get<LoadOutSettings>(world_entity); }

/// Gives a new state its weapons, ammunition and armor. Returns the health that the life begins with.
int equip(const Level& level, PlayerState& state);

/// Whether a load-out takes the place of the map's items, so that the dead drop no weapon either.
bool has_load_out(const Level& level);
/// Whether that keeps an item of the map from appearing, by its item index.
bool hides_item(const Level& level, int index);
/// Whether clients have to load an item of the map, by its item index.
bool clients_need_item(const Level& level, int index);
/// Has clients load the weapons that players spawn with.
void register_spawn_weapons(Level& level);

/// Whether players are hurt by their own weapons and by falls.
bool allows_self_damage(const Level& level);
bool allows_friendly_fire(const Level& level);

}  // namespace gentity::arena
