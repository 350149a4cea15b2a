#include "lua/mods/mod_api.hpp"

#include "lua/api/subjects.hpp"

namespace gentity::lua {

const Api& mod_api() {
  static const Api api = [] {
    Api declared;
    declare_subjects(declared);
    declare_class_calls(declared);
    declare_hook_calls(declared);
    declare_mod_calls(declared);
    declare_timer_calls(declared);
    declare_tuning_calls(declared);
    declare_server(declared);
    declare_storage(declared);
    declare_game_type_calls(declared);
    declare_bot_goal_calls(declared);
    return declared;
  }();
  return api;
}

}  // namespace gentity::lua
