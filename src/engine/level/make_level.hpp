// Assembling a level from a map and a game's rules.
#pragma once

#include "engine/level/rules.hpp"

namespace gentity {

class ModHost;

/// Starts the mods and declares what they define. Throws `InputError` for one that does not load.
using ModLoader = std::shared_ptr<ModHost> (*)(std::span<const LuaMod> mods, const Map& map, Registry& registry);

/// Spawns the map's entities in a new level. Throws `InputError` for unusable options.
Level make_level(const Map& map, std::shared_ptr<const Rules> rules, const LevelOptions& options,
                 ModLoader load_mods = nullptr);

/// A new level with the same map, rules and mods as `model`, and only these settings.
Level make_level_like(const Level& model, std::vector<KeyValue> settings);

}  // namespace gentity
