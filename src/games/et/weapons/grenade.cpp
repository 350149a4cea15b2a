#include "games/et/weapons/grenade.hpp"

#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

/// The fuse of a grenade that was not lit in the hand.
constexpr Time unlit_fuse = 2500ms;

struct GrenadeFigures {
  static constexpr std::string_view figures_name = "hand_grenade";

  SplashFigures of_axis{250, 250};
  SplashFigures of_allies{250, 250};

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::axis_grenade));
    of_axis.declare(list);
    list.weapon(name_of(Weapon::allied_grenade));
    of_allies.declare(list);
  }
};

}  // namespace

void declare_grenades(Registry& registry) {
  declare_figures<GrenadeFigures>(registry);
  registry.add({.name = "grenade",
                .help = "A hand grenade or a smoke canister.",
                .shape = Shape::runtime,
                .parts = {part<TeamOwner>}});
}

Entity throw_hand_grenade(Level& level, Entity thrower, const ThrowStart& start, std::optional<Time> fuse) {
  const bool is_axis = team_of(level, thrower) == axis;
  const auto& tuned = figures<GrenadeFigures>(level);
  const SplashFigures& splash = is_axis ? tuned.of_axis : tuned.of_allies;
  // It has no size, does no harm on contact, and passes through its thrower.
  const Entity grenade =
      launch_missile(level, thrower,
                     {.classname = "grenade",
                      .weapon = is_axis ? Weapon::axis_grenade : Weapon::allied_grenade,
                      .missile = {.bounce = Bounce::soft,
                                  .splash_damage = splash.damage,
                                  .splash_radius = splash.radius,
                                  .means = Means::hand_grenade},
                      .flight = {.type = TrajectoryType::gravity, .base = start.from, .delta = start.velocity},
                      .lobbed = true});
  if (grenade) level.think(grenade, explode, fuse.value_or(unlit_fuse));
  return grenade;
}

}  // namespace gentity::et
