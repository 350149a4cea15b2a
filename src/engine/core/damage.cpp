#include "gentity/damage.hpp"

#include <array>

namespace gentity {

std::string_view to_string(Means means) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"unknown",        "shotgun",        "gauntlet",      "machinegun",    "grenade",
       "grenade_splash", "rocket",         "rocket_splash", "plasma",        "plasma_splash",
       "railgun",        "lightning",      "bfg",           "bfg_splash",    "water",
       "slime",          "lava",           "crush",         "telefrag",      "falling",
       "suicide",        "target_laser",   "trigger_hurt",  "nail",          "chaingun",
       "proximity_mine", "kamikaze",       "juiced",        "grapple",       "hand_grenade",
       "smoke_canister", "air_strike",     "map_explosion", "artillery",     "knife",
       "pistol",         "submachine_gun", "rifle",         "mobile_mg42",   "mounted_gun",
       "flamethrower",   "panzerfaust",    "mortar",        "rifle_grenade", "dynamite",
       "satchel",        "landmine"});
  static_assert(names.size() == static_cast<std::size_t>(Means::landmine) + 1);
  const auto index = static_cast<std::size_t>(means);
  return names[index < names.size() ? index : 0];
}

}  // namespace gentity
