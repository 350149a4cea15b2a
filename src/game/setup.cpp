#include "game/setup.hpp"

#include "core/keys.hpp"
#include "game/client.hpp"
#include "game/missile.hpp"
#include "game/movers/mover.hpp"
#include "game/physics.hpp"
#include "game/settings.hpp"
#include "game/shader_swap.hpp"
#include "game/teams.hpp"
#include "game/turn.hpp"

namespace gentity {
namespace {

/// The parts, callbacks and classes that a level cannot run without.
void declare_foundations(Registry& registry) {
  registry.add_settings(part<Settings>);
  registry.add_common_keys(part<TeamMember>);
  registry.add(part<Client>);
  registry.add(part<Missile>);
  registry.add(part<Physics>);
  registry.add("explode", explode);
  registry.add({.name = "tempEntity", .help = "Carries one event to clients.", .shape = Shape::runtime});
  declare_turn_parts(registry);
  declare_shader_swaps(registry);
  declare_mover_foundations(registry);
}

/// Without what editors add and Lua makes nothing of, so that a level's hash does not depend on the editor.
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

void load_definitions(Setup& setup, std::vector<LuaMod> lua_mods) {
  setup.lua_mods = std::move(lua_mods);
  for (LuaMod& mod : setup.lua_mods) normalise(mod.source);
  setup.mod_host = nullptr;
  auto definitions = std::make_shared<Definitions>();
  Registry registry(*definitions);
  declare_foundations(registry);
  setup.rules->declare(registry);
  for (const Mod& mod : setup.mods) mod(registry);
  if (!setup.lua_mods.empty()) {
    if (setup.load_mods == nullptr) throw InputError("this build of gentity has no Lua");
    setup.mod_host = setup.load_mods(setup.lua_mods, setup.map.game(), registry);
  }
  setup.common_parts = describe_common_parts(*definitions);
  setup.definitions = std::move(definitions);
}

}  // namespace gentity
