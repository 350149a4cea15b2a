// Reads what `lua_dump` writes. The layout is the same in every release of Lua 5.4.
#include "lua/sandbox/bytecode.hpp"

#include <cstring>
#include <utility>

namespace gentity::lua {
namespace {

static_assert(LUA_VERSION_NUM == 504);

/// A dump's header has the signature, version, format, check bytes, three sizes, a sample integer and number, and the
/// count of upvalues.
constexpr std::size_t header_size = 4 + 1 + 1 + 6 + 3 + sizeof(lua_Integer) + sizeof(lua_Number) + 1;
constexpr std::uint32_t opcode_mask = 0x7F;
constexpr std::uint32_t set_upvalue = 10;
/// In the line table, this byte marks an absolute line. Any other is a signed difference from the previous line.
constexpr int line_is_absolute = 0x80;

class BytecodeReader {
 public:
  explicit BytecodeReader(std::string_view dump) : rest_(dump.substr(header_size)) {}

  /// A compiled function's upvalues, and its assignments to them, including those made by nested functions.
  struct Prototype {
    std::string_view upvalues;  ///< Three bytes each: is it a local of the parent, its index there, and its kind.
    std::vector<UpvalueAssignment> assignments;
  };

  Prototype function() {
    skip_string();
    int line = static_cast<int>(size());
    size();
    take(3);
    const std::string_view code = take(size() * sizeof(std::uint32_t));
    for (std::size_t left = size(); left > 0; --left) skip_constant();
    Prototype read{.upvalues = take(size() * 3)};

    for (std::size_t left = size(); left > 0; --left) {
      const Prototype nested = function();
      for (const auto [nested_line, upvalue] : nested.assignments) {
        const std::string_view source = nested.upvalues.substr(static_cast<std::size_t>(upvalue - 1) * 3);
        if (source[0] == 0) read.assignments.push_back({nested_line, static_cast<unsigned char>(source[1]) + 1});
      }
    }

    const std::string_view line_steps = take(size());
    std::size_t absolute_lines = size();
    for (std::size_t at = 0; at < line_steps.size(); ++at) {
      if (const int step = static_cast<unsigned char>(line_steps[at]); step != line_is_absolute) {
        line += step < line_is_absolute ? step : step - 0x100;
      } else if (absolute_lines-- > 0) {
        size();
        line = static_cast<int>(size());
      }
      std::uint32_t instruction = 0;
      std::memcpy(&instruction, &code.at(at * sizeof(instruction)), sizeof(instruction));
      if ((instruction & opcode_mask) != set_upvalue) continue;
      read.assignments.push_back({line, static_cast<int>(instruction >> 16 & 0xFF) + 1});
    }

    for (std::size_t locals = size(); locals > 0; --locals) {
      skip_string();
      size();
      size();
    }
    for (std::size_t names = size(); names > 0; --names) skip_string();
    return read;
  }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw std::logic_error("this build of Lua lays out its functions in an unknown way");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  /// Reads a variable-length integer: seven bits a byte, high bits first. The last byte has its top bit set.
  std::size_t size() {
    std::size_t number = 0;
    for (unsigned char byte = 0; byte < 0x80; number = number << 7 | (byte & 0x7F)) byte = take(1)[0];
    return number;
  }

  void skip_string() { take(std::max<std::size_t>(size(), 1) - 1); }

  void skip_constant() {
    const int type = take(1)[0] & 0xF;
    if (type == LUA_TNUMBER) take(sizeof(lua_Number));
    if (type == LUA_TSTRING) skip_string();
  }

  std::string_view rest_;
};

}  // namespace

std::optional<UpvalueAssignment> first_upvalue_assignment(lua_State* lua) {
  std::string dump;
  const lua_Writer append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* text) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  lua_dump(lua, append, &dump, 0);
  const std::vector<UpvalueAssignment> found = BytecodeReader(dump).function().assignments;
  if (found.empty()) return std::nullopt;
  return std::ranges::min(found, {}, &UpvalueAssignment::line);
}

}  // namespace gentity::lua
