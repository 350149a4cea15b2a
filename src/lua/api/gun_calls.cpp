// More of the table `weapons`: mounted guns, and what a weapon asks of its user.
#include "gentity/et/guns.hpp"
#include "gentity/et/hands.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {
namespace {

/// Binds a function of a player, and refuses the entities for which C++ would do nothing.
template <auto function, class... More>
void on_player(Level& level, Entity player, More... more) {
  require_match(level, player, EntityFilter::player, "this call");
  function(level, player, more...);
}

void declare_hand_calls(Api& api) {
  api.function({.name = "weapons.has_charge",
                .arguments = {"player", "ms"},
                .binds = "has_charge",
                .help = "Whether the charge bar holds this much, in the time that it takes to fill."},
               et::has_charge);
  api.function({.name = "weapons.spend_charge",
                .arguments = {"player", {"ms", -largest_number, largest_number, "Negative for a refund."}},
                .binds = "spend_charge",
                .help = "Takes charge from the bar, which stays between empty and full."},
               [](Level& level, Entity player, Time cost) { on_player<et::spend_charge>(level, player, cost); });
  api.function({.name = "weapons.is_scoped",
                .arguments = {"player"},
                .binds = "is_scoped",
                .help = "Whether the player looks through a rifle's scope."},
               et::is_scoped);
  api.function({.name = "weapons.holds_lit_grenade",
                .arguments = {"player"},
                .binds = "holds_lit_grenade",
                .help = "Whether a fuse burns in the player's hand."},
               et::holds_lit_grenade);
  api.function({.name = "weapons.lower_binoculars",
                .arguments = {"player"},
                .binds = "lower_binoculars",
                .help = "Lowers the player's binoculars until they next ask for them."},
               [](Level& level, Entity player) { on_player<et::lower_binoculars>(level, player); });
  api.function({.name = "weapons.end_disguise",
                .arguments = {"player"},
                .binds = "end_disguise",
                .help = "Takes a stolen uniform from the player, as a loud shot does."},
               [](Level& level, Entity player) { on_player<et::end_disguise>(level, player); });
  api.function({.name = "weapons.seat",
                .arguments = {"player", "point"},
                .binds = "seat_player",
                .help = "Holds a player still at a point, with none of a teleport's effects."},
               [](Level& level, Entity player, Vec3 point) { on_player<et::seat_player>(level, player, point); });
}

}  // namespace

void declare_gun_calls(Api& api) {
  declare_hand_calls(api);
  api.hook<hook::MountedFire>(
      {.arguments = {"player", "gun"}, .help = "W:ET: a mounted gun is about to fire. After a veto there is no shot."},
      &hook::MountedFire::player, &hook::MountedFire::gun);
  api.function({.name = "weapons.mount",
                .arguments = {"gun", "player"},
                .binds = "try_mount",
                .help = "Mounts a gun or a vehicle's. Returns false if the player cannot take it now."},
               et::try_mount);
  api.function({.name = "weapons.dismount",
                .arguments = {"player"},
                .binds = "dismount",
                .help = "Forces a player off their gun, if they man one."},
               et::dismount);
  api.function({.name = "weapons.mounted_gun",
                .arguments = {"player"},
                .binds = "mounted_gun",
                .help = "The gun or vehicle that the player has mounted.",
                .returns = "Entity?"},
               et::mounted_gun);
  api.function({.name = "weapons.is_broken",
                .arguments = {"gun"},
                .binds = "is_broken_gun",
                .help = "Whether the entity is the gun or the tripod of a broken `misc_mg42`."},
               et::is_broken_gun);
  api.function({.name = "weapons.repair",
                .arguments = {"gun"},
                .binds = "repair_mg42",
                .help = "Mends a `misc_mg42`, if it is broken."},
               et::repair_mg42);
}

}  // namespace gentity::lua
