// W:ET's own settings, with the stock server's defaults.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct EtSettings {
  static constexpr std::string_view part_name = "et_settings";

  bool friendly_fire = true;
  int heavy_weapon_percent = 100;
  int force_respawn = 0;
  bool mines_go_with_owner = true;

  void declare(Fields& fields) {
    fields.key("g_friendlyFire", friendly_fire, "With 0, team mates push each other but do no harm.");
    fields.key("g_heavyWeaponRestriction", heavy_weapon_percent,
               "The percentage of a team that counts toward its budget of air strikes.");
    fields.key("g_forcerespawn", force_respawn, "Seconds after which a wounded player goes to limbo; 0 for never.");
    fields.key("g_landminetimeout", mines_go_with_owner, "With 0, mines stay when their owner leaves the team.");
  }
};

inline const EtSettings& et_settings(const Level& level) { return level.get<EtSettings>(world_entity); }

}  // namespace gentity::et
