// The map script language without its runner: syntax, actions, events and names. The linter and the reference read it.
#pragma once

#include "games/et/edition.hpp"
#include "games/et/script/accumulators.hpp"
#include "games/et/script/action_summary.hpp"
#include "games/et/script/action_table.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/given_keys.hpp"
#include "games/et/script/syntax.hpp"
#include "games/et/script/tags.hpp"
#include "games/et/script/tokens.hpp"
