// The table `weapons`: what W:ET's own weapons are made of.
#include "gentity/et/fire_support.hpp"
#include "gentity/et/tick.hpp"
#include "gentity/messages.hpp"
#include "lua/api/et_values.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {
namespace {

struct GrenadeLaunch {
  et::MissileLaunch shot;
  bool gravity = false;
  bool bounce = false;
  Time fuse = 20s;
};

struct DelayedBomb {
  et::Bomb bomb;
  std::optional<Team> team;
  Time delay{};
};

}  // namespace

template <>
struct TableOf<et::Bullet> {
  static constexpr std::string_view type = "Bullet";
  static void entries(auto& entry, et::Bullet& bullet) {
    entry({"shooter", "Gets the credit. The bullet passes through it."}, bullet.shooter);
    entry({"gun?", "Another entity that the bullet passes through."}, bullet.gun);
    entry("from", bullet.from);
    entry("angles", bullet.angles);
    entry({"damage", 0, largest_number}, bullet.damage);
    entry({"spread?", 0, largest_number, "The most that it strays at full range."}, bullet.spread);
    entry({"range?", 0, largest_number, "By default 8192."}, bullet.range);
    entry("means?", bullet.means);
    entry({"fall_off?", 0, 1, "The share of the damage that is lost between 1500 and 2500 units."}, bullet.fall_off);
    entry("hits_heads?", bullet.hits_heads);
    entry("pierces_helmets?", bullet.pierces_helmets);
  }
};

template <>
struct TableOf<GrenadeLaunch> {
  static constexpr std::string_view type = "WeaponLaunch";
  static void entries(auto& entry, GrenadeLaunch& launch) {
    Missile& missile = launch.shot.missile;
    entry("from", launch.shot.flight.base);
    entry("velocity", launch.shot.flight.delta);
    entry({"weapon?", "How clients draw it. By default a panzerfaust's rocket."}, launch.shot.weapon);
    entry("gravity?", launch.gravity);
    entry({"bounce?", "It bounces as a hand grenade does."}, launch.bounce);
    entry({"lobbed?", "It can leave through the sky and come back."}, launch.shot.lobbed);
    entry({"fuse?", "By default 20 seconds."}, launch.fuse);
    entry({"damage?", 0, largest_number, "To what it hits directly."}, missile.damage);
    entry({"splash_damage?", 0, largest_number}, missile.splash_damage);
    entry({"splash_radius?", 0, largest_number}, missile.splash_radius);
    entry("means?", missile.means);
  }
};

template <>
struct TableOf<et::ThrowStart> {
  static constexpr std::string_view type = "ThrowStart";
  static void entries(auto& entry, et::ThrowStart& start) {
    entry(Argument("from").typed("Vector"), start.from);
    entry(Argument("velocity").typed("Vector"), start.velocity);
  }
};

template <>
struct TableOf<DelayedBomb> {
  static constexpr std::string_view type = "Bomb";
  static void entries(auto& entry, DelayedBomb& delayed) {
    entry({"damage", 0, largest_number}, delayed.bomb.damage);
    entry({"radius", 0, largest_number}, delayed.bomb.radius);
    entry({"delay?", "Until it appears. It explodes 50 ms later."}, delayed.delay);
    entry({"caller?", "Gets the credit."}, delayed.bomb.caller);
    entry({"team?", "By default the caller's."}, delayed.team);
    entry({"means?", "By default \"air_strike\"."}, delayed.bomb.means);
  }
};

namespace {

Entity launch_grenade(lua_State* lua, Level& level, Entity owner, GrenadeLaunch launch) {
  for (const GearCatalog::Gear& weapon : Sandbox::of(lua).catalog().weapons) {
    if (weapon.number != static_cast<int>(launch.shot.weapon) || weapon.flies) continue;
    if (level.map().game() == GameKind::et) throw LuaError("'weapon' must be one that fires a missile");
  }
  require_room(level);
  launch.shot.flight.type = launch.gravity ? TrajectoryType::gravity : TrajectoryType::linear;
  launch.shot.missile.bounce = launch.bounce ? Bounce::soft : Bounce::none;
  const Entity missile = et::launch_missile(level, owner, launch.shot);
  if (level.alive(missile)) level.think(missile, explode, launch.fuse);
  return missile;
}

Entity throw_for_player(Level& level, Entity player, et::Weapon weapon, std::optional<et::ThrowStart> start,
                        std::optional<Time> fuse) {
  require_room(level);
  return et::throw_weapon(level, player, weapon, start ? *start : et::plan_throw(level, player, weapon), fuse);
}

Entity place_bomb(Level& level, Vec3 origin, DelayedBomb delayed) {
  if (level.map().game() != GameKind::et) throw LuaError("this call is W:ET's");
  const Entity bomb = require_room(level).spawn("air strike", origin);
  if (!level.alive(bomb)) return {};
  delayed.bomb.team = delayed.team.value_or(et::team_of(level, delayed.bomb.caller));
  et::schedule_bomb(level, bomb, delayed.bomb, delayed.delay);
  return bomb;
}

constexpr int cost_of_shot = 1000;

void declare_fire_support_calls(Api& api) {
  api.function({.name = "weapons.support_available",
                .arguments = {"team"},
                .binds = "support_available",
                .help = "Whether the team's debt for air strikes and artillery is below its budget."},
               et::support_available);
  api.function({.name = "weapons.charge_for_support",
                .arguments = {"team"},
                .binds = "charge_for_support",
                .help = "Adds one strike to that debt."},
               et::charge_for_support);
  api.function({.name = "weapons.take_plane",
                .arguments = {"team"},
                .binds = "take_plane",
                .help = "Reserves one of the team's planes. Returns false if all are busy or there is no support."},
               et::take_plane);
  api.function({.name = "weapons.return_plane",
                .arguments = {"team"},
                .binds = "return_plane",
                .help = "Gives a reserved plane back."},
               et::return_plane);
  api.function({.name = "weapons.sky_above",
                .arguments = {"point", "pass?"},
                .binds = "sky_above",
                .help = "The point in the sky above this one; nil under a roof, or under an entity other than `pass`.",
                .cost = cost_of_shot},
               et::sky_above);
  api.function({.name = "weapons.ground_below",
                .arguments = {"point"},
                .binds = "ground_below",
                .help = "Where a bomb that is released here comes down; nil if it meets nothing.",
                .cost = cost_of_shot},
               et::ground_below);
  api.function({.name = "weapons.bomb",
                .arguments = {"point", "bomb"},
                .binds = "schedule_bomb",
                .help = "Places a bomb as an air strike does. It waits unseen where it will explode.",
                .returns = "Entity?",
                .cost = cost_of_shot},
               place_bomb);
  api.function(
      {.name = "weapons.radio",
       .arguments = {"player", {"text", 0, longest_message}},
       .binds = "radio_message",
       .help = "Sends a player a message from the pilot or the battery, and logs it."},
      [](Level& level, Entity player, std::string_view text) { et::radio_message(level, player, player, text); });
}

}  // namespace

void declare_weapon_calls(Api& api) {
  declare_fire_support_calls(api);
  api.function({.name = "weapons.fire_bullet",
                .arguments = {"bullet"},
                .binds = "fire_bullet",
                .help = "Fires a bullet as W:ET's guns do.",
                .cost = cost_of_shot},
               et::fire_bullet);
  api.function({.name = "weapons.launch",
                .arguments = {"owner", "missile"},
                .binds = "launch_missile",
                .help = "Launches a missile of the class `grenade`, which is the owner's and their side's.",
                .returns = "Entity?",
                .cost = cost_of_shot},
               launch_grenade);
  api.function({.name = "weapons.plan_throw",
                .arguments = {"player", "weapon"},
                .binds = "plan_throw",
                .help = "Where a thrown weapon would leave the player's hand now, and how fast.",
                .cost = cost_of_shot},
               et::plan_throw);
  api.function(
      {.name = "weapons.throw",
       .arguments = {"player", "weapon", "start?", "fuse?"},
       .binds = "throw_weapon",
       .help = "Throws a grenade, canister, smoke bomb, dynamite, satchel or landmine for a player, at no cost.",
       .returns = "Entity?",
       .cost = cost_of_shot},
      throw_for_player);
  api.function({.name = "weapons.mines_left",
                .arguments = {"team"},
                .binds = "mines_left",
                .help = "How many more landmines the team may arm."},
               et::mines_left);
  api.function({.name = "weapons.next_tick",
                .binds = "next_tick last_tick",
                .help = "When the stock server's next frame of 50 ms would be, whatever this level's frame rate."},
               et::next_tick);
}

}  // namespace gentity::lua
