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

#include "game/catalog.hpp"
#include "lua/scratch.hpp"

namespace gentity::lua {

/// For one call from outside, with all that it sets off in the same sandbox.
struct Budget {
  std::int64_t instructions = 2'000'000;
  std::size_t bytes = std::size_t{64} << 20;  ///< Of new strings, tables, functions and vectors.
  std::size_t longest_string = std::size_t{64} << 10;
};

/// The most values that a function takes or returns at once.
inline constexpr int most_values = 250;

struct Failure {
  int line = 0;  ///< 0 if it is not known.
  std::string message;
};

/// A script's wrong use of a function. `guarded` turns it into a Lua error.
class Mistake : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What names on entities have turned out to mean, by class and by the address of the name's string.
struct KnownNames {
  struct Meaning {
    const void* name = nullptr;
    std::uint16_t class_index = 0;
    std::uint16_t common = 0;  ///< A position among the properties and then the methods, from 1; or 0.
    std::uint32_t part = 0;    ///< If a mod declared it: the hash of the part's name, and its place in that.
    std::optional<std::uint16_t> member;
  };

  std::shared_ptr<const Definitions> definitions;  ///< Null once garbage is collected, since addresses are then reused.
  std::array<Meaning, 256> meanings;
};

/// Starts with the safe part of the standard library, `vec`, `level` and entity handles.
class Sandbox {
 public:
  explicit Sandbox(const Budget& budget = {});
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
  [[nodiscard]] lua_State* lua() const { return lua_.get(); }
  [[nodiscard]] const Budget& budget() const { return budget_; }

  /// Pushes the source as a function, or says what is wrong with it.
  [[nodiscard]] std::optional<Failure> compile(std::string_view source);

  /// What scripts work on from now on. Both must last until the next `use`, or the last call.
  void use(Level& level, const Catalog& catalog) {
    level_ = &level;
    catalog_ = &catalog;
  }
  [[nodiscard]] bool has_level() const { return level_ != nullptr; }
  /// These throw `Mistake` if there is no level. Do not change it through the first.
  [[nodiscard]] Level& level() const { return level_ != nullptr ? *level_ : throw_no_level(); }
  [[nodiscard]] Level& level_to_change() const { return why_read_only == nullptr ? level() : throw_read_only(); }
  [[nodiscard]] const Catalog& catalog() const;

  /// Counts work done in C++ as this many instructions. Throws `Mistake` if the budget is spent.
  void charge(std::int64_t instructions) {
    instructions_left_ -= instructions;
    if (instructions_left_ < 0) throw_spent();
  }
  /// Raising an error takes as long as many instructions. This never throws: the next count sees it.
  void charge_for_error() { instructions_left_ -= 1000; }
  /// Throws `Mistake`, and ends the outermost call whatever catches errors on the way.
  [[noreturn]] void halt(std::string reason);
  /// By the running or latest call.
  [[nodiscard]] std::int64_t instructions_spent() const { return budget_.instructions - instructions_left_; }
  [[nodiscard]] bool is_running() const { return depth_ > 0; }
  /// Where the script is now; 0 outside it.
  [[nodiscard]] int line() const;

  const char* why_read_only = nullptr;  ///< What a script that tries to change the level is told. Null if it may.
  int mod_number = 0;  ///< From 1, in order of loading; the tables that it stores count against this mod.
  Scratch scratch;
  KnownNames known_names;

 private:
  friend class Call;

  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void count(lua_State* lua, lua_Debug* where);
  static int note_failure(lua_State* lua);

  bool admits(std::size_t type, std::size_t size);
  /// As `halt`, for where nothing may be thrown.
  void stop(int line, std::string reason);
  void stop_for_instructions();
  void stop_for_memory();
  [[noreturn]] void throw_spent();
  [[noreturn]] static Level& throw_no_level();
  [[noreturn]] Level& throw_read_only() const;

  Budget budget_;
  Level* level_ = nullptr;
  const Catalog* catalog_ = nullptr;

  int depth_ = 0;
  bool metering_ = false;  ///< Only while Lua can catch the error that a refusal raises.
  std::int64_t instructions_left_ = 0;
  std::size_t bytes_spent_ = 0;
  std::size_t bytes_in_use_ = 0;
  std::size_t collect_at_ = 0;
  bool stopped_ = false;
  Failure failure_;

  std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

/// One call into a sandbox: make this, push a function and its arguments, `run`, and read the results from the top of
/// the stack. Calls may nest.
class Call {
 public:
  explicit Call(Sandbox& sandbox);
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] bool run(int results);
  /// After `run` has returned false.
  [[nodiscard]] const Failure& failure() const { return sandbox_.failure_; }

 private:
  Sandbox& sandbox_;
  int top_;
  bool was_metering_;
};

/// Every function that Lua calls goes through this, because Lua would drop an exception's message.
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

/// Sets these in the table at the top of the stack.
void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

}  // namespace gentity::lua
