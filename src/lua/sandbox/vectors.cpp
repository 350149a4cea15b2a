#include "lua/sandbox/vectors.hpp"

#include <fmt/core.h>

#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/tables.hpp"

namespace gentity::lua {
namespace {

/// Whether every component is within ±`limit`. False if one is NaN.
bool is_within(Vec3 vector, float limit) {
  return std::fabs(vector.x) <= limit && std::fabs(vector.y) <= limit && std::fabs(vector.z) <= limit;
}

/// The limit for intermediate results: far beyond what the level accepts, and small enough that a dot product is
/// finite.
constexpr float largest_component = 1e18F;

inline int push_result(lua_State* lua, Vec3 vector) {
  if (!is_within(vector, largest_component)) throw LuaError("the vector is not finite, or is huge");
  push_vector(lua, vector);
  return 1;
}

int push_result(lua_State* lua, float number) {
  lua_pushnumber(lua, number);
  return 1;
}

/// The slow path: reads a list of three numbers, and throws for anything else, including a `vec` that is too large.
[[gnu::noinline]] Vec3 listed_vector_at(lua_State* lua, int index, std::string_view what) {
  if (to_vector(lua, index) != nullptr) refuse(lua, index, what, fmt::format("within ±{}", largest_number));
  if (!is_table(lua, index)) refuse(lua, index, what, "a vector");
  Vec3 listed;
  for (int axis = 0; axis < 3; ++axis) {
    lua_geti(lua, index, axis + 1);
    listed[axis] =
        static_cast<float>(number_at(lua, -1, fmt::format("{}[{}]", what, axis + 1), -largest_number, largest_number));
    lua_pop(lua, 1);
  }
  return listed;
}

inline Vec3 operand_at(lua_State* lua, int index) {
  const Vec3* vector = to_vector(lua, index);
  return vector != nullptr ? *vector : listed_vector_at(lua, index, "the operand");
}

float factor_at(lua_State* lua, int index, std::string_view what = "the factor") {
  return static_cast<float>(number_at(lua, index, what, -largest_component, largest_component));
}

int vec_new(lua_State* lua) {
  if (lua_gettop(lua) == 0) return push_result(lua, Vec3{});
  return push_result(lua, Vec3{factor_at(lua, 1, "x"), factor_at(lua, 2, "y"), factor_at(lua, 3, "z")});
}

int vec_add(lua_State* lua) {
  const Vec3 first = operand_at(lua, 1);
  return push_result(lua, first + operand_at(lua, 2));
}

int vec_subtract(lua_State* lua) {
  const Vec3 first = operand_at(lua, 1);
  return push_result(lua, first - operand_at(lua, 2));
}

int vec_multiply(lua_State* lua) {
  if (const Vec3* vector = to_vector(lua, 1)) return push_result(lua, *vector * factor_at(lua, 2));
  const Vec3 vector = operand_at(lua, 2);
  return push_result(lua, vector * factor_at(lua, 1));
}

int vec_divide(lua_State* lua) {
  const Vec3 vector = operand_at(lua, 1);
  const float divisor = factor_at(lua, 2, "the divisor");
  if (divisor == 0) throw LuaError("a vector cannot be divided by 0");
  return push_result(lua, Vec3{vector.x / divisor, vector.y / divisor, vector.z / divisor});
}

int vec_negate(lua_State* lua) { return push_result(lua, -operand_at(lua, 1)); }

int vec_length(lua_State* lua) { return push_result(lua, length(operand_at(lua, 1))); }
int vec_normalized(lua_State* lua) { return push_result(lua, normalized(operand_at(lua, 1))); }
int vec_angles(lua_State* lua) { return push_result(lua, angles_of(operand_at(lua, 1))); }

int vec_distance(lua_State* lua) {
  const Vec3 first = operand_at(lua, 1);
  return push_result(lua, length(first - operand_at(lua, 2)));
}

int vec_dot(lua_State* lua) {
  const Vec3 first = operand_at(lua, 1);
  return push_result(lua, dot(first, operand_at(lua, 2)));
}

int vec_cross(lua_State* lua) {
  const Vec3 first = operand_at(lua, 1);
  return push_result(lua, cross(first, operand_at(lua, 2)));
}

int vec_axes(lua_State* lua) {
  const auto [forward, right, up] = axes_of(operand_at(lua, 1));
  return push_result(lua, forward) + push_result(lua, right) + push_result(lua, up);
}

constexpr auto vector_methods =
    std::to_array<std::pair<std::string_view, lua_CFunction>>({{"length", guarded<vec_length>},
                                                               {"distance", guarded<vec_distance>},
                                                               {"normalized", guarded<vec_normalized>},
                                                               {"dot", guarded<vec_dot>},
                                                               {"cross", guarded<vec_cross>},
                                                               {"angles", guarded<vec_angles>},
                                                               {"axes", guarded<vec_axes>}});

}  // namespace

void open_vectors(lua_State* lua) {
  set_functions(lua, {{"__add", guarded<vec_add>},
                      {"__sub", guarded<vec_subtract>},
                      {"__mul", guarded<vec_multiply>},
                      {"__div", guarded<vec_divide>},
                      {"__unm", guarded<vec_negate>}});
  lua_register(lua, "vec", guarded<vec_new>);
}

int read_vector(lua_State* lua, Vec3 vector) {
  const std::string_view name = text_at(lua, 2, "the name of a vector's field");
  if (name.size() == 1 && name[0] >= 'x' && name[0] <= 'z') return push_result(lua, vector[name[0] - 'x']);
  for (const auto& [known, method] : vector_methods) {
    if (known != name) continue;
    lua_pushcfunction(lua, method);
    return 1;
  }
  refuse_name("vector field", name, vector_names());
}

std::vector<std::string> vector_names() {
  std::vector<std::string> names{"x", "y", "z"};
  for (const auto& method : vector_methods) names.emplace_back(method.first);
  return names;
}

Vec3 vector_at(lua_State* lua, int index, std::string_view what) {
  const Vec3* vector = to_vector(lua, index);
  return vector != nullptr && is_within(*vector, largest_number) ? *vector : listed_vector_at(lua, index, what);
}

}  // namespace gentity::lua
