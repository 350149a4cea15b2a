// What the mods' files have declared. Nothing here changes once they have loaded.
#pragma once

#include <deque>

#include "lua/sandbox.hpp"
#include "lua/value.hpp"

namespace gentity::lua {

struct Declarations;
struct Continuation;

/// Where the declarations of a running file go.
struct Loading {
  Declarations& all;
  Registry& registry;
  Think spawn;  ///< For its classes.
  Schema& settings;
};

/// One mod, in an interpreter of its own.
struct Script : Sandbox {
  static Script& of(lua_State* lua) { return static_cast<Script&>(Sandbox::of(lua)); }

  /// To the event log and the server's log.
  void print(Level& to, std::string_view text) const;

  std::string name;
  std::vector<int> functions;  ///< References to all that it has handed over.
  std::vector<std::string> printed_while_loading;
  const Declarations* all = nullptr;  ///< Of every mod of the level.
  const Loading* loading = nullptr;   ///< Only while its file runs.

  // Only during a frame or an input.
  std::int64_t instructions_in_step = 0;
  Continuation* continuation = nullptr;  ///< What `original()` runs, in the innermost call.
};

/// A Lua function that a mod has handed over.
struct Handler {
  Script* script = nullptr;
  int function = LUA_NOREF;
  int line = 0;

  explicit operator bool() const { return script != nullptr; }
};

/// The eight callbacks by their `Callback`, and then `spawn`.
inline constexpr std::size_t spawn_stage = detail::callback_count;
inline constexpr std::size_t stage_count = spawn_stage + 1;

/// Those of a `Shape`, and a brush that is a trigger.
enum class Form : std::uint8_t { point, brush, runtime, trigger };

/// What mods do for the entities of one class.
struct ClassHandlers {
  const Schema* schema = nullptr;  ///< Null for a class of the game.
  Form form = Form::point;
  std::array<Handler, stage_count> own;
  std::vector<Handler> thinks;                             ///< By `Schema::thinks`.
  std::array<std::vector<Handler>, stage_count> wrappers;  ///< The innermost first.
  Think games_spawn = nullptr;
};

enum class Hook : std::uint8_t {
  start,
  reload,
  frame,
  finish,
  connect,
  join,
  user_info,
  player_spawn,
  leave,
  death,
  damage,
  fire,
  chat,
  command,
  console,
};
inline constexpr auto hook_names =
    std::to_array<std::string_view>({"start", "reload", "frame", "finish", "connect", "join", "user_info",
                                     "player_spawn", "leave", "death", "damage", "fire", "chat", "command", "console"});

/// A setting as a mod wants it, unless the operator says otherwise.
struct Preset {
  const Script* script = nullptr;
  int line = 0;
  KeyValue setting;
};

struct Declarations {
  Catalog catalog;
  Tuning tuning;
  std::deque<Script> scripts;
  std::deque<Schema> schemas;
  std::vector<ClassHandlers> classes;  ///< By class index; it may end early.
  std::array<std::vector<Handler>, hook_names.size()> hooks;
  std::map<std::string, Handler, std::less<>> client_commands;
  std::map<std::string, Handler, std::less<>> console_commands;
  std::vector<Preset> presets;

  /// Runs the mod's file. Its classes get `spawn` as their spawn function. Throws `InputError`.
  void load(const LuaMod& mod, Registry& registry, Think spawn);
};

/// Registers the callbacks that stand in for Lua functions, so that the game sees that there is one to call.
void declare_stand_ins(Registry& registry);

/// "file:line: message".
std::string placed(std::string_view file, const Failure& failure);

}  // namespace gentity::lua
