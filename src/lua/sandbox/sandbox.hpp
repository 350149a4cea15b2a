// One Lua interpreter that can reach a level and nothing else.
//
// What a call does depends only on its code and on the level, never on what the interpreter did before: the library has
// no order that comes from addresses, garbage is collected only between calls, and budgets count only what is the same
// in a fresh interpreter.
#pragma once

#include <lua.hpp>

#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "engine/level/gear_catalog.hpp"
#include "gentity/diagnostic.hpp"
#include "lua/sandbox/temporary_values.hpp"

namespace gentity::lua {

/// The limits of one call from C++ into a sandbox, including all calls nested in it.
struct CallBudget {
  std::int64_t instructions = 2'000'000;
  std::size_t bytes = std::size_t{64} << 20;  ///< For new strings, tables, functions and vectors.
  std::size_t longest_string = std::size_t{64} << 10;
};

/// The most values that a function takes or returns at once.
inline constexpr int most_values = 250;

/// Thrown when a script misuses a function. `guarded` turns it into an error that Lua can catch.
class LuaError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Api;
struct ApiFunction;
struct ApiProperty;

/// Caches what the names used on entity handles refer to, by class and by the address of the name's Lua string.
struct NameCache {
  /// At most one of `property`, `method` and `member` is set. With none, the name can only be one of the game's keys.
  struct ResolvedName {
    const void* name = nullptr;
    const ApiProperty* property = nullptr;
    const ApiFunction* method = nullptr;
    int method_reference = 0;  ///< Where the registry holds `method` as a Lua function.
    std::uint32_t part = 0;    ///< The hash of the name of the part that has `member`.
    std::uint16_t class_index = 0;
    std::int16_t member = -1;  ///< The index of a key or field that a mod declared.
  };

  /// Those that the entries are valid for. A garbage collection resets this, because string addresses are then reused.
  std::shared_ptr<const Definitions> definitions;
  std::array<ResolvedName, 256> entries;
};

/// A Lua interpreter with budgets and the safe part of the standard library. `open_api` adds the binding.
class Sandbox {
 public:
  explicit Sandbox(const CallBudget& budget = {});
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
  [[nodiscard]] lua_State* lua() const { return lua_.get(); }
  [[nodiscard]] const CallBudget& budget() const { return budget_; }

  /// Compiles the source and pushes it as a function, or returns the syntax error.
  [[nodiscard]] std::optional<Diagnostic> compile(std::string_view source);

  /// Sets the level that scripts work on. Both arguments must stay alive while scripts are called.
  void use(Level& level, const GearCatalog& catalog) {
    level_ = &level;
    catalog_ = &catalog;
  }
  [[nodiscard]] bool has_level() const { return level_ != nullptr; }
  /// These three throw `LuaError` if there is no level. Only `level_to_change` checks that writing is allowed.
  [[nodiscard]] Level& level() const { return level_ != nullptr ? *level_ : throw_no_level(); }
  [[nodiscard]] Level& level_to_change() const { return why_read_only == nullptr ? level() : throw_read_only(); }
  [[nodiscard]] const GearCatalog& catalog() const;

  /// Counts work done in C++ as this many instructions. Throws `LuaError` if the budget is spent.
  void charge(std::int64_t instructions) {
    instructions_left_ -= instructions;
    if (instructions_left_ < 0) throw_out_of_instructions();
  }
  /// Counts the time that raising an error takes. This never throws; the next count hook enforces the budget.
  void charge_for_error() { instructions_left_ -= 1000; }
  /// Throws `LuaError` and ends the outermost call, even if the script catches the error.
  [[noreturn]] void halt(std::string reason);
  /// The instructions that the running call has used so far, or else those of the latest call.
  [[nodiscard]] std::int64_t instructions_spent() const { return budget_.instructions - instructions_left_; }
  [[nodiscard]] bool is_running() const { return depth_ > 0; }
  /// The line that the script is running; 0 if none is running.
  [[nodiscard]] int line() const;

  /// The error for a script that tries to change the level. Null if changes are allowed.
  const char* why_read_only = nullptr;
  int mod_number = 0;        ///< From 1, in order of loading. Stored tables count against this mod's limit.
  const Api* api = nullptr;  ///< Set by `open_api`.
  TemporaryValues temporaries;
  NameCache name_cache;

 private:
  friend class ProtectedCall;

  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void count_hook(lua_State* lua, lua_Debug* where);
  static int error_handler(lua_State* lua);

  bool allows_allocation(std::size_t type, std::size_t size);
  /// As `halt`, but does not throw, so the allocator and the count hook can use it.
  void stop(int line, std::string reason);
  void stop_for_instructions();
  void stop_for_memory();
  [[noreturn]] void throw_out_of_instructions();
  [[noreturn]] static Level& throw_no_level();
  [[noreturn]] Level& throw_read_only() const;

  CallBudget budget_;
  Level* level_ = nullptr;
  const GearCatalog* catalog_ = nullptr;

  int depth_ = 0;
  /// Whether allocations are limited. They are only while Lua can catch the resulting error.
  bool metering_ = false;
  std::int64_t instructions_left_ = 0;
  std::size_t bytes_spent_ = 0;
  std::size_t bytes_in_use_ = 0;
  std::size_t collect_at_ = 0;
  bool stopped_ = false;
  Diagnostic failure_;

  std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

/// One call into a sandbox: construct this, push a function and its arguments, `run`, and read the results from the top
/// of the stack. Calls may nest.
class ProtectedCall {
 public:
  explicit ProtectedCall(Sandbox& sandbox);
  ~ProtectedCall();
  ProtectedCall(const ProtectedCall&) = delete;
  ProtectedCall& operator=(const ProtectedCall&) = delete;

  [[nodiscard]] bool run(int results);
  /// The error's message and line, after `run` has returned false. The line is 0 if it is not known.
  [[nodiscard]] const Diagnostic& failure() const { return sandbox_.failure_; }

 private:
  Sandbox& sandbox_;
  int top_;
  bool was_metering_;
};

/// Turns a C++ exception into a Lua error with its message, which Lua would otherwise drop. Every function that Lua
/// calls and that can throw goes through this.
template <int (*function)(lua_State*)>
int guarded(lua_State* lua) {
  try {
    return function(lua);
  } catch (const std::exception& error) {
    luaL_where(lua, 1);
    lua_pushstring(lua, error.what());
  }
  lua_concat(lua, 2);
  return lua_error(lua);
}

/// Adds the functions to the table at the top of the stack.
void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

}  // namespace gentity::lua
