// Checks that a map which has some of a game type's entities has the rest too.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/rules.hpp"
#include "gentity/game_type.hpp"
#include "tools/check/passes/passes.hpp"

namespace gentity::check {
namespace {

/// What a map has for one game type, after the keys that leave entities out of it.
struct TypeEntities {
  const GameType* type = nullptr;
  MapEntityList present;  ///< One entity of each needed class that there is.
  std::vector<std::string> missing;
};

TypeEntities entities_for(const MapIndex& index, const GameType& type) {
  const Level level = blank_level(GameKind::arena, index.map.edition(),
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

}  // namespace

// Types share classes, as one flag does the flags of capture the flag. So an entity shows what the mapper meant only if
// it is of no use in any type.
void check_game_types(const CheckContext& context) {
  const auto& [index, flow, dry_runs, findings] = context;
  // The dry run of a chosen game type reports all that the map lacks for it.
  if (index.is_et() || dry_runs.runs.size() <= 1) return;
  std::vector<TypeEntities> types;
  std::set<std::string> settled;
  for (const GameType& type : game_types(index.blank)) {
    if (std::ranges::all_of(type.needs, [&](const std::string& name) { return index.of_class(name).empty(); }))
      continue;
    types.push_back(entities_for(index, type));
    if (types.back().missing.empty()) settled.insert(type.needs.begin(), type.needs.end());
  }
  for (const auto& [type, present, missing] : types) {
    const auto useless =
        std::ranges::find_if(present, [&](const MapEntityInfo* each) { return !settled.contains(each->classname); });
    if (useless == present.end()) continue;
    settled.insert(type->needs.begin(), type->needs.end());
    if (findings.has(**useless, "broken-objective")) continue;
    findings.at(**useless, {},
                make_finding(warning, "game-type-entities",
                             fmt::format("is for {}, but in that game type the map has no {}", type->title,
                                         joined(missing, " and no "))));
  }
}

}  // namespace gentity::check
