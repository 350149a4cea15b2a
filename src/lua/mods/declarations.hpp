// What the mods' files have declared. Nothing here changes once they have loaded.
#pragma once

#include <deque>

#include "lua/sandbox/sandbox.hpp"
#include "lua/sandbox/stored_values.hpp"

namespace gentity::lua {

struct ModDeclarations;
struct ModSandbox;
struct WrappedCallback;

/// Where a mod's declarations go while its file is running.
struct LoadContext {
  ModDeclarations& declarations;
  Registry& registry;
  Think spawn;  ///< The spawn function that the mod's classes get.
  FieldSchema& settings;
};

/// A Lua function that a mod has registered as a callback, hook or command.
struct ModFunction {
  ModSandbox* mod = nullptr;
  int function = LUA_NOREF;
  int line = 0;

  explicit operator bool() const { return mod != nullptr; }
};

/// One mod, in an interpreter of its own.
struct ModSandbox : Sandbox {
  static ModSandbox& of(lua_State* lua) { return static_cast<ModSandbox&>(Sandbox::of(lua)); }

  /// Writes a line to the event log and the server's log.
  void print(Level& to, std::string_view text) const;

  std::string name;
  std::vector<int> functions;  ///< Registry references to the functions that the mod has registered.
  /// The hooks that run for this mod alone.
  std::vector<ModFunction> start_hooks;
  std::vector<ModFunction> reload_hooks;
  std::vector<std::string> printed_while_loading;
  /// A warning about the mod's file. The mod still loads, since a save may contain it.
  std::optional<Diagnostic> warning;
  const ModDeclarations* declarations = nullptr;  ///< Shared by all of the level's mods.
  const LoadContext* load_context = nullptr;      ///< Null once the mod's file has run.

  // These are meaningful only during a step, which is one frame or one input.
  std::int64_t instructions_in_step = 0;
  WrappedCallback* wrapped_callback = nullptr;  ///< What `call_original()` runs, in the innermost call.
};

/// A class's callbacks are indexed by `Callback`, with `spawn` after the last.
inline constexpr std::size_t spawn_callback = detail::callback_count;
inline constexpr std::size_t class_callback_count = spawn_callback + 1;

/// A Lua class's `shape`: the values of `Shape`, in the same order, and a brush that is a trigger.
enum class ClassShape : std::uint8_t { point, brush, runtime, trigger };

/// The Lua callbacks and wrappers of one entity class.
struct ClassCallbacks {
  const FieldSchema* schema = nullptr;  ///< Null for a class of the game.
  ClassShape shape = ClassShape::point;
  std::array<ModFunction, class_callback_count> own;
  std::vector<ModFunction> thinks;                                      ///< In the order of `FieldSchema::thinks`.
  std::array<std::vector<ModFunction>, class_callback_count> wrappers;  ///< The innermost first.
  Think game_spawn = nullptr;
};

/// A setting's value from `mod.set`. It applies unless the operator gives the setting.
struct SettingPreset {
  const ModSandbox* mod = nullptr;
  int line = 0;
  KeyValue setting;
};

struct ModDeclarations {
  GearCatalog catalog;
  std::deque<ModSandbox> mods;
  std::deque<FieldSchema> schemas;
  std::vector<ClassCallbacks> classes;  ///< By class index. Classes past its end have no Lua callbacks.
  std::map<std::string, ModFunction, std::less<>> client_commands;
  std::map<std::string, ModFunction, std::less<>> console_commands;
  std::vector<SettingPreset> presets;

  /// Runs the mod's file. Its classes get `spawn` as their spawn function. Throws `InputError`.
  void load(const LuaMod& file, const Map& map, Registry& registry, Think spawn);
};

/// Registers the empty C++ callbacks that mark where a class has a Lua function, so that the game makes the call.
void declare_placeholders(Registry& registry);

/// Returns "file:line: message" with control characters escaped. A line of 0 is left out.
std::string with_location(std::string_view file, int line, std::string_view message);

}  // namespace gentity::lua
