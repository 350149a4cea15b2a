// The steps of `take_survey`.
#pragma once

#include <map>

#include "nav/survey.hpp"

namespace gentity::nav {

/// The surveyed movers, by their entity's slot.
using MoversBySlot = std::map<std::uint32_t, MoverId>;

/// Adds a gate for each position of each solid entity.
MoversBySlot survey_solids(Level& level, Survey& survey);

/// Adds hazards, launchers, teleporters and switches. It joins a player to the level, to try them on.
void survey_triggers(Level& level, const MoversBySlot& movers, Survey& survey);

/// The places that the map's script moves or turns the entity to, apart from those along splines.
std::vector<Volume> scripted_positions(Level& level, Entity entity);

/// An entity that another one sets off.
struct FiredTarget {
  Entity entity;
  int delay_ms = 0;
  std::uint8_t teams = all_teams;
  bool by_script = false;
};

/// What a player sets off by making this entity fire, through relays, delays and unconditional script handlers.
std::vector<FiredTarget> fired_by(const Level& level, Entity source);

/// The teams that spawnflags 1 and 2 of a trigger or relay admit.
std::uint8_t admitted_teams(const Level& level, Entity entity);

/// Whether a target name or a script name lets anything change the entity.
bool is_named(const Level& level, Entity entity);

}  // namespace gentity::nav
