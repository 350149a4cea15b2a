#include "lua/mods/storage_text.hpp"

#include <fmt/core.h>

#include <charconv>

#include "gentity/storage.hpp"
#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/tables.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr int deepest_stored_table = 32;

class StorageTextWriter {
 public:
  explicit StorageTextWriter(lua_State* lua) : lua_(lua) {}

  void write(int index, int depth) {
    if (lua_isboolean(lua_, index)) {
      text += lua_toboolean(lua_, index) != 0 ? "true" : "false";
    } else if (lua_isinteger(lua_, index) != 0) {
      text += std::to_string(lua_tointeger(lua_, index));
    } else if (lua_type(lua_, index) == LUA_TNUMBER) {
      // The point keeps a float apart from an integer.
      const std::string digits = digits_of(lua_tonumber(lua_, index));
      text += digits.find_first_of(".ei") == std::string::npos ? digits + ".0" : digits;
    } else if (lua_type(lua_, index) == LUA_TSTRING) {
      write_string(text_at(lua_, index, "a stored string", storage_limits::longest_value));
    } else if (const Vec3* vector = to_vector(lua_, index)) {
      text += fmt::format("vec({},{},{})", digits_of(vector->x), digits_of(vector->y), digits_of(vector->z));
    } else if (is_table(lua_, index)) {
      write_table(index, depth);
    } else {
      refuse(lua_, index, "what is stored", "a boolean, number, string, vector or table of those");
    }
    if (text.size() > storage_limits::longest_value) {
      throw LuaError(
          fmt::format("a stored value may have {} bytes; spread it over more keys", storage_limits::longest_value));
    }
  }

  std::string text;

 private:
  static std::string digits_of(auto number) {
    if (std::isnan(number)) throw LuaError("NaN cannot be stored");
    return fmt::format("{}", number);
  }

  void write_string(std::string_view bytes) {
    text += '"';
    for (const char c : bytes) {
      if (c == '"' || c == '\\') text += '\\';
      const auto code = static_cast<unsigned char>(c);
      code < ' ' ? text += fmt::format("\\{:03}", code) : text += c;
    }
    text += '"';
  }

  void write_table(int index, int depth) {
    if (depth == deepest_stored_table) {
      throw LuaError(fmt::format("stored tables may nest {} deep; does one hold itself?", deepest_stored_table));
    }
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    push_contents(lua_, index);
    const int contents = lua_gettop(lua_);
    if (lua_istable(lua_, contents) && lua_getmetatable(lua_, contents) != 0) {
      throw LuaError("a table with a metatable cannot be stored");
    }
    text += '{';
    for (const StoredValue& key : sorted_keys(lua_, contents)) {
      text += text.back() == '{' ? "[" : ",[";
      push_value(lua_, key);
      write(contents + 1, depth + 1);
      text += "]=";
      lua_gettable(lua_, contents);
      write(contents + 1, depth + 1);
      lua_settop(lua_, contents);
    }
    text += '}';
    lua_pop(lua_, 1);
  }

  lua_State* lua_;
};

/// Each function returns false at a fault of the text.
class StorageTextReader {
 public:
  StorageTextReader(lua_State* lua, std::string_view text) : lua_(lua), rest_(text) {}

  bool read_whole() { return read(0) && rest_.empty(); }

 private:
  bool read(int depth) {
    if (take("{")) return depth < deepest_stored_table && read_table(depth);
    if (take("vec(")) return read_vector();
    return read_key();
  }

  bool read_key() {
    if (take("\"")) return read_string();
    if (const bool is_true = take("true"); is_true || take("false")) {
      lua_pushboolean(lua_, static_cast<int>(is_true));
      return true;
    }
    const bool is_float = rest_.substr(0, rest_.find_first_of(",]}")).find_first_of(".ei") != std::string_view::npos;
    lua_Integer whole = 0;
    double real = 0;
    if (!(is_float ? take_number(real) : take_number(whole))) return false;
    is_float ? lua_pushnumber(lua_, real) : lua_pushinteger(lua_, whole);
    return true;
  }

  bool read_string() {
    std::string bytes;
    while (!take("\"")) {
      const bool is_escaped = take("\\");
      if (rest_.empty()) return false;
      if (!is_escaped || rest_[0] == '"' || rest_[0] == '\\') {
        bytes += rest_[0];
        rest_.remove_prefix(1);
        continue;
      }
      const std::string_view digits = rest_.substr(0, 3);
      unsigned char code = 0;
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code);
      if (error != std::errc()) return false;
      bytes += static_cast<char>(code);
      rest_.remove_prefix(end - digits.data());
    }
    push_text(lua_, bytes);
    return true;
  }

  bool read_vector() {
    Vec3 vector;
    if (!take_number(vector.x) || !take(",") || !take_number(vector.y) || !take(",") || !take_number(vector.z))
      return false;
    push_vector(lua_, vector);
    return take(")");
  }

  bool read_table(int depth) {
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    lua_newtable(lua_);
    if (take("}")) return true;
    do {
      if (!take("[") || !read_key() || !take("]=") || !read(depth + 1)) return false;
      lua_rawset(lua_, -3);
    } while (take(","));
    return take("}");
  }

  bool take(std::string_view word) {
    const bool is_there = rest_.starts_with(word);
    if (is_there) rest_.remove_prefix(word.size());
    return is_there;
  }

  bool take_number(auto& number) {
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    rest_.remove_prefix(end - rest_.data());
    return error == std::errc() && !std::isnan(static_cast<double>(number));
  }

  lua_State* lua_;
  std::string_view rest_;
};

}  // namespace

std::string storage_text_at(lua_State* lua, int index) {
  StorageTextWriter writer(lua);
  writer.write(lua_absindex(lua, index), 0);
  return std::move(writer.text);
}

bool push_storage_text(lua_State* lua, std::string_view text) { return StorageTextReader(lua, text).read_whole(); }

}  // namespace gentity::lua
