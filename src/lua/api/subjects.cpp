#include "lua/api/subjects.hpp"

namespace gentity::lua {

void declare_subjects(Api& api) {
  declare_entity_properties(api);
  declare_entity_methods(api);
  declare_level_calls(api);
  declare_effect_calls(api);
  declare_player_calls(api);
  declare_et_player_calls(api);
  declare_figure_calls(api);
  declare_script_calls(api);
  declare_objective_calls(api);
  declare_weapon_calls(api);
  declare_gun_calls(api);
  declare_walker_calls(api);
  declare_route_calls(api);
  declare_match_calls(api);
  declare_arena_calls(api);
  declare_arena_match_calls(api);
  declare_arena_round_calls(api);
}

const Api& shared_api() {
  static const Api api = [] {
    Api declared;
    declare_subjects(declared);
    return declared;
  }();
  return api;
}

}  // namespace gentity::lua
