#include "net/et/field_names.hpp"

namespace gentity::net::et {

// clang-format off
const std::array<std::string_view, entity_widths.size()> entity_field_names{
    "eType", "eFlags", "pos.trType", "pos.trTime", "pos.trDuration", "pos.trBase[0]", "pos.trBase[1]",
    "pos.trBase[2]", "pos.trDelta[0]", "pos.trDelta[1]", "pos.trDelta[2]", "apos.trType", "apos.trTime",
    "apos.trDuration", "apos.trBase[0]", "apos.trBase[1]", "apos.trBase[2]", "apos.trDelta[0]", "apos.trDelta[1]",
    "apos.trDelta[2]", "time", "time2", "origin[0]", "origin[1]", "origin[2]", "origin2[0]", "origin2[1]",
    "origin2[2]", "angles[0]", "angles[1]", "angles[2]", "angles2[0]", "angles2[1]", "angles2[2]", "otherEntityNum",
    "otherEntityNum2", "groundEntityNum", "loopSound", "constantLight", "dl_intensity", "modelindex", "modelindex2",
    "frame", "clientNum", "solid", "event", "eventParm", "eventSequence", "events[0]", "events[1]", "events[2]",
    "events[3]", "eventParms[0]", "eventParms[1]", "eventParms[2]", "eventParms[3]", "powerups", "weapon", "legsAnim",
    "torsoAnim", "density", "dmgFlags", "onFireStart", "onFireEnd", "nextWeapon", "teamNum", "effect1Time",
    "effect2Time", "effect3Time", "animMovetype", "aiState",
};

const std::array<std::string_view, player_widths.size()> player_field_names{
    "commandTime", "pm_type", "bobCycle", "pm_flags", "pm_time", "origin[0]", "origin[1]", "origin[2]", "velocity[0]",
    "velocity[1]", "velocity[2]", "weaponTime", "weaponDelay", "grenadeTimeLeft", "gravity", "leanf", "speed",
    "delta_angles[0]", "delta_angles[1]", "delta_angles[2]", "groundEntityNum", "legsTimer", "torsoTimer", "legsAnim",
    "torsoAnim", "movementDir", "eFlags", "eventSequence", "events[0]", "events[1]", "events[2]", "events[3]",
    "eventParms[0]", "eventParms[1]", "eventParms[2]", "eventParms[3]", "clientNum", "weapons[0]", "weapons[1]",
    "weapon", "weaponstate", "weapAnim", "viewangles[0]", "viewangles[1]", "viewangles[2]", "viewheight",
    "damageEvent", "damageYaw", "damagePitch", "damageCount", "mins[0]", "mins[1]", "mins[2]", "maxs[0]", "maxs[1]",
    "maxs[2]", "crouchMaxZ", "crouchViewHeight", "standViewHeight", "deadViewHeight", "runSpeedScale",
    "sprintSpeedScale", "crouchSpeedScale", "friction", "viewlocked", "viewlocked_entNum", "nextWeapon", "teamNum",
    "onFireStart", "curWeapHeat", "aimSpreadScale", "serverCursorHint", "serverCursorHintVal", "classWeaponTime",
    "identifyClient", "identifyClientHealth", "aiState",
};
// clang-format on

}  // namespace gentity::net::et
