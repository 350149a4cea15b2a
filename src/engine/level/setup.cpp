#include "engine/level/setup.hpp"

#include "engine/core/keys.hpp"
#include "engine/level/client.hpp"
#include "engine/level/extensions.hpp"
#include "engine/level/forced_weapon.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/shader_swap.hpp"
#include "engine/level/teams.hpp"
#include "engine/level/turn.hpp"
#include "engine/level/write_rules.hpp"
#include "gentity/walker.hpp"

namespace gentity {
namespace {

/// The parts, callbacks and classes that a level cannot run without.
void declare_foundations(Registry& registry) {
  registry.add_settings(part<Settings>);
  registry.add_common_keys(part<TeamMember>);
  registry.add(part<Client>);
  registry.add(part<PlayerOverrides>);
  registry.add(part<Missile>);
  registry.add(part<PhysicsObject>);
  registry.add(part<Walker>);
  registry.add("explode", explode);
  registry.add({.name = "tempEntity", .help = "Carries one event to clients.", .shape = Shape::runtime});
  declare_turn_parts(registry);
  declare_match(registry);
  declare_forced_weapon(registry);
  declare_shader_swaps(registry);
  declare_mover_foundations(registry);
}

/// Removes the byte order mark and carriage returns, which Lua ignores, so that a level's hash does not depend on the
/// editor.
void normalise(std::string& source) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string plain;
  plain.reserve(source.size());
  for (std::size_t at = source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; at < source.size(); ++at) {
    // A line may end in any number of carriage returns, or in one alone.
    if (source[at] != '\r') {
      plain += source[at];
    } else if (source[at + 1] != '\n' && source[at + 1] != '\r') {
      plain += '\n';
    }
  }
  source = std::move(plain);
}

std::vector<CommonPart> describe_common_parts(const Definitions& definitions) {
  std::vector<CommonPart> parts;
  for (const std::uint16_t type : definitions.common_parts()) {
    CommonPart& common = parts.emplace_back(CommonPart{type});
    for (const KeyDescription& key : describe_keys(definitions.part_at(type))) common.keys.push_back(key.name);
  }
  return parts;
}

}  // namespace

void load_definitions(LevelSetup& setup, std::vector<LuaMod> lua_mods) {
  setup.lua_mods = std::move(lua_mods);
  for (LuaMod& mod : setup.lua_mods) normalise(mod.source);
  setup.mod_host = nullptr;
  auto definitions = std::make_shared<Definitions>();
  Registry registry(*definitions);
  declare_foundations(registry);
  setup.rules->declare(registry, setup.map.edition());
  note_game_parts(registry);
  for (const Mod& mod : setup.mods) mod(registry);
  if (!setup.lua_mods.empty()) {
    if (setup.load_mods == nullptr) throw InputError("this build of gentity has no Lua");
    setup.mod_host = setup.load_mods(setup.lua_mods, setup.map, registry);
  } else if (has_extensions(*definitions)) {
    setup.mod_host = std::make_shared<ModHost>();
  }
  setup.common_parts = describe_common_parts(*definitions);
  setup.definitions = std::move(definitions);
}

}  // namespace gentity
