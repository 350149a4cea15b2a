// Wolfenstein: Enemy Territory: its classes, weapons and rules.
#pragma once

#include "engine/level/gear_catalog.hpp"
#include "engine/level/rules.hpp"

namespace gentity::et {

std::shared_ptr<const Rules> make_rules();
/// The rules for the map's edition. They also accept the settings that the map's script reads.
std::shared_ptr<const Rules> make_rules(const Map& map);

/// The map with the script that the settings' game type plays: for last man standing its `_lms` script, if it has one.
/// Any other map is returned as it is.
Map map_for_game_type(const Map& map, std::span<const KeyValue> settings);

/// What mods can name and change in W:ET.
GearCatalog catalog();
/// Lets a mod tune each side's version of a weapon by their one name in 2.60.
void tune_variants_together(Registry& registry);

}  // namespace gentity::et
