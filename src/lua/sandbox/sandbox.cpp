#include "lua/sandbox/sandbox.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>
#include <utility>

#include "lua/sandbox/library.hpp"

namespace gentity::lua {
namespace {

/// Lua starts its messages with this name and a line. The file's name is not used, because Lua truncates long ones.
constexpr std::string_view chunk_name = "=script";
constexpr std::size_t longest_source = std::size_t{4} << 20;
constexpr std::size_t longest_message = 1000;

constexpr int instructions_per_count = 1000;
constexpr int deepest_recursion = 1000;
/// Lua interns strings of up to 40 bytes, so whether one allocates depends on earlier calls. They are not counted.
constexpr std::size_t string_header = 25;
constexpr std::size_t largest_shared_string = string_header + 40;
/// A table counts as a fixed size, because its growth depends on how its keys hash. The instruction budget limits its
/// entries.
constexpr std::size_t table_bytes = 256;
/// A hard limit on the whole heap, for allocations that the budgets do not count.
constexpr std::size_t most_bytes_in_use = std::size_t{1} << 30;
constexpr std::size_t least_garbage = std::size_t{512} << 10;

/// Splits "script:LINE: text" into a line and a message. A message without that prefix gets `line`.
Diagnostic failure_from(std::string_view message, int line) {
  const std::string prefix = fmt::format("{}:", chunk_name.substr(1));
  if (message.starts_with(prefix)) {
    const std::string_view rest = message.substr(prefix.size());
    int given = 0;
    const std::size_t digits = std::from_chars(rest.data(), rest.data() + rest.size(), given).ptr - rest.data();
    if (given > 0 && rest.substr(digits).starts_with(": ")) {
      line = given;
      message = rest.substr(digits + 2);
    }
  }
  return {.message = std::string(message.substr(0, longest_message)), .line = line};
}

}  // namespace

Sandbox::Sandbox(const CallBudget& budget) : budget_(budget), lua_(lua_newstate(allocate, this), lua_close) {
  if (!lua_) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua())) = this;
  lua_gc(lua(), LUA_GCSTOP);
  open_library(lua());
}

std::optional<Diagnostic> Sandbox::compile(std::string_view source) {
  if (source.size() > longest_source)
    return Diagnostic{.message = fmt::format("a script has at most {} MiB", longest_source >> 20)};
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    return Diagnostic{.message = "the file is UTF-16; save it as UTF-8", .line = 1};
  }
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  if (luaL_loadbufferx(lua(), source.data(), source.size(), std::string(chunk_name).c_str(), "t") == LUA_OK) return {};
  Diagnostic failure = failure_from(lua_tostring(lua(), -1), 0);
  lua_pop(lua(), 1);
  return failure;
}

Level& Sandbox::throw_read_only() const { throw LuaError(why_read_only); }

const GearCatalog& Sandbox::catalog() const {
  if (catalog_ == nullptr) throw_no_level();
  return *catalog_;
}

Level& Sandbox::throw_no_level() {
  throw LuaError("there is no level yet while the file loads; do this in a callback, or in mod.on(\"start\", ...)");
}

int Sandbox::line() const {
  lua_Debug frame;
  for (int depth = 0; lua_getstack(lua(), depth, &frame) != 0; ++depth) {
    lua_getinfo(lua(), "l", &frame);
    if (frame.currentline > 0) return frame.currentline;
  }
  return 0;
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  // For a new block, Lua passes the type of its object in place of the old size.
  const std::size_t type = block == nullptr ? std::exchange(old_size, 0) : 0;
  if (size > old_size && self.metering_ && !self.allows_allocation(type, size)) return nullptr;
  void* moved = nullptr;
  if (size == 0) {
    std::free(block);
  } else {
    moved = block == nullptr ? std::malloc(size) : std::realloc(block, size);
    if (moved == nullptr) return nullptr;
  }
  self.bytes_in_use_ += size - old_size;
  return moved;
}

bool Sandbox::allows_allocation(std::size_t type, std::size_t size) {
  if (bytes_in_use_ + size > most_bytes_in_use) {
    // Lua may be reallocating its stack, so the current line cannot be read.
    stop(0, "stopped: it is out of memory");
    return false;
  }
  if (type == LUA_TSTRING && size > budget_.longest_string + string_header) {
    stop(line(), fmt::format("stopped: a string has at most {} bytes", budget_.longest_string));
    return false;
  }
  const bool counts = type == LUA_TSTRING ? size > largest_shared_string
                                          : type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA;
  if (!counts) return true;
  bytes_spent_ += type == LUA_TTABLE ? table_bytes : size;
  if (bytes_spent_ <= budget_.bytes) return true;
  stop_for_memory();
  return false;
}

void Sandbox::count_hook(lua_State* lua, lua_Debug* where) {
  Sandbox& self = of(lua);
  if (!self.stopped_) {
    lua_Debug deepest;
    self.instructions_left_ -= instructions_per_count;
    if (self.instructions_left_ < 0) {
      self.stop_for_instructions();
    } else if (self.bytes_spent_ + self.temporaries.bytes() > self.budget_.bytes) {
      self.stop_for_memory();
    } else if (lua_getstack(lua, deepest_recursion, &deepest) != 0) {
      self.stop(self.line(), fmt::format("stopped: functions nest more than {} deep", deepest_recursion));
    } else if (lua_getlocal(lua, where, -most_values - 1) != nullptr) {
      self.stop(self.line(), fmt::format("stopped: a function takes at most {} arguments", most_values));
    } else {
      return;
    }
  }
  lua_pushboolean(lua, 0);
  lua_error(lua);
}

void Sandbox::stop(int line, std::string reason) {
  if (std::exchange(stopped_, true)) return;
  failure_ = {.message = std::move(reason), .line = line};
  // From now on every instruction raises an error, so `pcall` does not help.
  lua_sethook(lua(), count_hook, LUA_MASKCOUNT, 1);
}

void Sandbox::stop_for_instructions() {
  stop(line(),
       fmt::format("stopped: one call may run at most {} instructions; is a loop endless?", budget_.instructions));
}

void Sandbox::stop_for_memory() {
  stop(line(), fmt::format("stopped: one call may take at most {} MiB of memory", budget_.bytes >> 20));
}

void Sandbox::halt(std::string reason) {
  stop(line(), std::move(reason));
  throw LuaError(failure_.message);
}

void Sandbox::throw_out_of_instructions() {
  stop_for_instructions();
  throw LuaError(failure_.message);
}

int Sandbox::error_handler(lua_State* lua) {
  Sandbox& self = of(lua);
  if (self.stopped_) return 1;
  const bool is_text = lua_type(lua, 1) == LUA_TSTRING || lua_type(lua, 1) == LUA_TNUMBER;
  self.failure_ = failure_from(is_text ? lua_tostring(lua, 1) : "an error with no text", self.line());
  return 1;
}

ProtectedCall::ProtectedCall(Sandbox& sandbox)
    : sandbox_(sandbox), top_(lua_gettop(sandbox.lua())), was_metering_(std::exchange(sandbox.metering_, false)) {
  lua_State* lua = sandbox.lua();
  if (sandbox.depth_ == 0) {
    sandbox.instructions_left_ = sandbox.budget_.instructions;
    sandbox.bytes_spent_ = 0;
    sandbox.stopped_ = false;
    // Setting the hook also resets its instruction counter.
    lua_sethook(lua, Sandbox::count_hook, LUA_MASKCOUNT, instructions_per_count);
  } else if (lua_checkstack(lua, LUA_MINSTACK) == 0) {
    sandbox.metering_ = was_metering_;
    throw LuaError("stack overflow");
  }
  ++sandbox.depth_;
  lua_pushcfunction(lua, Sandbox::error_handler);
}

ProtectedCall::~ProtectedCall() {
  lua_settop(sandbox_.lua(), top_);
  sandbox_.metering_ = was_metering_;
  if (--sandbox_.depth_ > 0) return;
  sandbox_.temporaries.clear();
  // A call that ran out of memory made Lua collect garbage itself, so any stopped call invalidates the name cache too.
  if (sandbox_.bytes_in_use_ < sandbox_.collect_at_ && !sandbox_.stopped_) return;
  sandbox_.name_cache.definitions = nullptr;
  lua_gc(sandbox_.lua(), LUA_GCCOLLECT);
  sandbox_.collect_at_ = sandbox_.bytes_in_use_ + std::max(sandbox_.bytes_in_use_, least_garbage);
}

bool ProtectedCall::run(int results) {
  if (sandbox_.stopped_) return false;
  lua_State* lua = sandbox_.lua();
  sandbox_.metering_ = true;
  const int status = lua_pcall(lua, lua_gettop(lua) - top_ - 2, results, top_ + 1);
  sandbox_.metering_ = false;
  if (sandbox_.stopped_) return false;
  if (status != LUA_OK && status != LUA_ERRRUN) sandbox_.failure_ = {.message = "it is out of memory or stack"};
  if (status != LUA_OK) sandbox_.charge_for_error();
  return status == LUA_OK;
}

void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
  for (const auto& [name, function] : functions) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
  }
}

}  // namespace gentity::lua
