#include "lua/mods/class_events.hpp"

#include "lua/api/et_values.hpp"

namespace gentity::lua {

void declare_class_events(lua_State* lua, int index, Registry& registry, std::string_view classname) {
  for_each_declared(lua, index, "events", [&](const std::string& name, int at) {
    const auto known = require_named("script event", name, et::script_event_names);
    et::EventDeclaration declared{.event = static_cast<et::ScriptEvent>(known - et::script_event_names.begin())};
    if (is_table(lua, at)) {
      const OptionTable options(lua, at, {"parameters", "help"});
      declared.help = help_in(lua, options);
      if (const int list = options.find("parameters")) {
        declared.parameters = Value<std::vector<std::string>>::read(lua, list, "parameters");
      }
    } else if (lua_type(lua, at) == LUA_TSTRING) {
      declared.help = text_at(lua, at, "help");
    } else {
      refuse(lua, at, name, "a text that says when it is raised, or a table with parameters and help");
    }
    et::declare_event(registry, classname, std::move(declared));
  });
}

}  // namespace gentity::lua
