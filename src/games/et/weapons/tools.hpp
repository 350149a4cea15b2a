// The knife, and the tools of medics and field ops.
#pragma once

#include "gentity/et/weapon.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

void declare_tools(Registry& registry, Edition edition);

void stab(Level& level, Entity player, Weapon knife);
/// Returns false if the syringe finds no patient.
bool inject(Level& level, Entity medic);
void take_adrenaline(Level& level, Entity player);
void toss_pack(Level& level, Entity player, Weapon pack);

}  // namespace gentity::et
