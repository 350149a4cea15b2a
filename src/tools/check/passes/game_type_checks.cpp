// Checks that a map which has some of a game type's entities has the rest too.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "tools/check/analysis/type_entities.hpp"
#include "tools/check/passes/passes.hpp"

namespace gentity::check {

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
