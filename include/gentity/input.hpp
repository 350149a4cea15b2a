// Everything that reaches a level from outside. A level is a pure function of its map, options and inputs.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gentity/damage.hpp"
#include "gentity/key_value.hpp"
#include "gentity/lua_mod.hpp"
#include "gentity/player_state.hpp"

namespace gentity {
namespace input {

/// Puts a player somewhere, reviving a dead one first. Nothing checks that the player fits.
struct Place {
  int client = 0;
  Vec3 origin;
  Vec3 angles;
  Vec3 velocity;
};

struct Join {
  int client = 0;
  std::string name;          ///< By default "p" and the client's number.
  std::optional<Team> team;  ///< By default the game chooses.
  std::string player_class;  ///< W:ET only: soldier, medic, engineer, fieldops or covertops.
  std::string main_weapon;   ///< W:ET only, such as panzerfaust. By default the usual one of the class.
  bool in_transit = false;   ///< A `Place` follows, so the player touches and telefrags nothing at the spawn point.
  std::vector<KeyValue> user_info;  ///< As in `UserInfo`.
  float bot_skill = 0;              ///< From 1 to 5 for a bot, and 0 for anyone else.
};

/// A client's own settings, such as `name`, `model` and `handicap`. They replace the earlier ones.
struct UserInfo {
  int client = 0;
  std::vector<KeyValue> pairs;
};

struct Leave {
  int client = 0;
};

struct Move {
  int client = 0;
  Command command;
};

/// A line typed at a client's console, such as "kill" or "team red".
struct ClientCommand {
  int client = 0;
  std::string text;
};

/// Adds a weapon and sets its ammunition; -1 is unlimited.
struct Give {
  int client = 0;
  std::string weapon;
  int ammo = 0;
};

/// Sets those of a player's health, armor and god mode that have a value. Health is changed only for the living.
struct Condition {
  int client = 0;
  std::optional<int> health;
  std::optional<int> armor;
  std::optional<bool> god;
};

/// Launches a missile that the client owns: grenade, rocket or plasma; in W:ET hand_grenade or smoke_canister.
struct Fire {
  int client = 0;
  std::string missile;
  Vec3 from;
  Vec3 direction;                ///< It leaves this way at the weapon's own speed...
  std::optional<Vec3> velocity;  ///< ...unless this is given.
  std::optional<Time> fuse;
};

/// Changes a setting, such as `g_gravity`.
struct Set {
  std::string name;
  std::string value;
};

/// While paused, level time stands still: frames do nothing and `Move` is ignored.
struct Pause {
  bool paused = true;
};

/// A line typed at the server's console, for the game or a mod.
struct ConsoleCommand {
  std::string text;
};

/// Spawns an entity as if these keys, `classname` among them, stood in the map.
struct Spawn {
  std::vector<KeyValue> keys;
};

/// Fires an entity as a target.
struct Use {
  Entity entity;
  Entity activator;  ///< May be null.
};

struct Damage {
  Entity entity;
  int amount = 0;
  Entity attacker;  ///< May be null.
  Means means = Means::unknown;
};

struct Remove {
  Entity entity;
};

/// Replaces the Lua mod of the same name, or adds one. Its entities and its state carry on under the new code.
struct LoadMod {
  LuaMod mod;
};

/// What the storage or the server told a mod. A level passes one to its `InputLog` for each read, just before the input
/// or frame that made the read. Applied to a level, it answers that question in the next input or frame.
struct Answer {
  std::string question;
  std::vector<std::string> values;
  std::string error;  ///< Why the call was refused; usually empty.
};

}  // namespace input

/// Later releases may add alternatives at the end, so give a visitor a default case.
using Input =
    std::variant<input::Join, input::Leave, input::Place, input::Move, input::ClientCommand, input::Give,
                 input::Condition, input::Fire, input::Set, input::Pause, input::UserInfo, input::ConsoleCommand,
                 input::Spawn, input::Use, input::Damage, input::Remove, input::LoadMod, input::Answer>;

/// An observer of each input that a level has taken. It must not change the level.
using InputLog = std::function<void(const Input&)>;

}  // namespace gentity
