// What clients on the network are sent about their team each second.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_team_reports(Registry& registry);

/// Call this at the end of each frame. It sends the reports that are due.
void send_team_reports(Level& level);

/// A player's health as team mates are told it: 0 while wounded, and -1 in limbo.
int reported_health(const Level& level, Entity player);

}  // namespace gentity::et
