// How the five skills differ.
#pragma once

#include "gentity/time.hpp"

namespace gentity::bots {

struct Skill {
  float level = 0;         ///< From 1 to 5.
  float reaction = 0;      ///< Seconds from seeing an enemy to acting on it.
  float turn_speed = 0;    ///< The fastest turn, in degrees a second.
  float aim_error = 0;     ///< How far the aim wanders, in degrees.
  float tracking_lag = 0;  ///< Seconds that it takes to notice that a target has changed course.
  float lead = 0;          ///< The share of the right lead that a slow missile is given.
  float hearing = 0;       ///< The share of a sound's range within which it is noticed.
  float memory = 0;        ///< Seconds for which an enemy who is out of sight is kept in mind.
  float agility = 0;       ///< From 0 to 1: how much it strafes and dodges.
  float judgement = 0;     ///< From 0 to 1: how well it chooses weapons, items and fights.
};

/// A fraction lies between the two skills beside it.
Skill skill_at(float level);

}  // namespace gentity::bots
