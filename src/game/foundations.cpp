#include "game/client.hpp"
#include "game/missile.hpp"
#include "game/movers/mover.hpp"
#include "game/physics.hpp"
#include "game/settings.hpp"
#include "game/shader_swap.hpp"
#include "game/spawn.hpp"
#include "game/teams.hpp"
#include "game/turn.hpp"

namespace gentity {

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

}  // namespace gentity
