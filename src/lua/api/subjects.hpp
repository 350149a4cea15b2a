// The subjects of the Lua API that mods and map tests share. Each is declared in a file of its own.
#pragma once

#include "lua/api/declaration.hpp"

namespace gentity::lua {

/// Declares all of the subjects below.
void declare_subjects(Api& api);

void declare_walker_calls(Api& api);
void declare_route_calls(Api& api);
void declare_figure_calls(Api& api);
void declare_match_calls(Api& api);
void declare_arena_calls(Api& api);
void declare_arena_match_calls(Api& api);
void declare_arena_round_calls(Api& api);
void declare_gun_calls(Api& api);
void declare_objective_calls(Api& api);
void declare_script_calls(Api& api);
void declare_weapon_calls(Api& api);

void declare_entity_properties(Api& api);
void declare_entity_methods(Api& api);
void declare_level_calls(Api& api);
void declare_effect_calls(Api& api);
void declare_player_calls(Api& api);
void declare_et_player_calls(Api& api);

/// A method of players whose C++ function decides what can be done to one who follows another.
ApiFunction player_method(std::string_view name, std::vector<Argument> arguments, std::string_view binds,
                          std::string_view help);

/// Throws `LuaError` at a million entities, so that a class that keeps spawning itself cannot use all memory.
Level& require_room(Level& level);

/// The declarations of `declare_subjects`, which a sandbox gets unless it is given others.
const Api& shared_api();

}  // namespace gentity::lua
