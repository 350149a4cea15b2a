#include "tools/check/analysis/type_entities.hpp"

#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "gentity/gentity.hpp"

namespace gentity::check {

TypeEntities entities_for(const MapIndex& index, const GameType& type) {
  const Level level = open_level(blank_map(GameKind::arena, index.map.edition()),
                                 {.settings = {{"g_gametype", std::to_string(type.number)}},
                                  .mods = cpp_mods_of(index.blank),
                                  .lua_mods = lua_mods_of(index.blank)});
  TypeEntities found{.type = &type};
  for (const std::string& classname : type.needs) {
    const MapEntityList& all = index.of_class(classname);
    const auto admitted = std::ranges::find_if(
        all, [&](const MapEntityInfo* each) { return rules_of(level).admit(level, index.keys(*each)).has_value(); });
    admitted != all.end() ? found.present.push_back(*admitted) : found.missing.push_back(classname);
  }
  return found;
}

}  // namespace gentity::check
