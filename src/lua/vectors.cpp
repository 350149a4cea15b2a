#include "lua/vectors.hpp"

#include <fmt/core.h>

#include "lua/arguments.hpp"
#include "lua/tables.hpp"

namespace gentity::lua {
namespace {

/// False for NaN.
bool is_within(Vec3 vector, float limit) {
  return std::fabs(vector.x) <= limit && std::fabs(vector.y) <= limit && std::fabs(vector.z) <= limit;
}

/// Far beyond what the level accepts, and small enough that a dot product is finite.
constexpr float largest_component = 1e18F;

inline int result(lua_State* lua, Vec3 vector) {
  if (!is_within(vector, largest_component)) throw Mistake("the vector is not finite, or is huge");
  push_vector(lua, vector);
  return 1;
}

int result(lua_State* lua, float number) {
  lua_pushnumber(lua, number);
  return 1;
}

/// For all but a `vec` that is within reach.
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

inline Vec3 operand(lua_State* lua, int index) {
  const Vec3* vector = to_vector(lua, index);
  return vector != nullptr ? *vector : listed_vector_at(lua, index, "the operand");
}

float factor(lua_State* lua, int index, std::string_view what = "the factor") {
  return static_cast<float>(number_at(lua, index, what, -largest_component, largest_component));
}

int make(lua_State* lua) {
  if (lua_gettop(lua) == 0) return result(lua, Vec3{});
  return result(lua, Vec3{factor(lua, 1, "x"), factor(lua, 2, "y"), factor(lua, 3, "z")});
}

int add(lua_State* lua) {
  const Vec3 first = operand(lua, 1);
  return result(lua, first + operand(lua, 2));
}

int subtract(lua_State* lua) {
  const Vec3 first = operand(lua, 1);
  return result(lua, first - operand(lua, 2));
}

int multiply(lua_State* lua) {
  if (const Vec3* vector = to_vector(lua, 1)) return result(lua, *vector * factor(lua, 2));
  const Vec3 vector = operand(lua, 2);
  return result(lua, vector * factor(lua, 1));
}

int divide(lua_State* lua) {
  const Vec3 vector = operand(lua, 1);
  const float divisor = factor(lua, 2, "the divisor");
  if (divisor == 0) throw Mistake("a vector cannot be divided by 0");
  return result(lua, Vec3{vector.x / divisor, vector.y / divisor, vector.z / divisor});
}

int negate(lua_State* lua) { return result(lua, -operand(lua, 1)); }

int length_of(lua_State* lua) { return result(lua, length(operand(lua, 1))); }
int unit(lua_State* lua) { return result(lua, normalized(operand(lua, 1))); }
int angles(lua_State* lua) { return result(lua, angles_of(operand(lua, 1))); }

int distance(lua_State* lua) {
  const Vec3 first = operand(lua, 1);
  return result(lua, length(first - operand(lua, 2)));
}

int dot_product(lua_State* lua) {
  const Vec3 first = operand(lua, 1);
  return result(lua, dot(first, operand(lua, 2)));
}

int cross_product(lua_State* lua) {
  const Vec3 first = operand(lua, 1);
  return result(lua, cross(first, operand(lua, 2)));
}

int axes(lua_State* lua) {
  const auto [forward, right, up] = axes_of(operand(lua, 1));
  return result(lua, forward) + result(lua, right) + result(lua, up);
}

constexpr auto methods = std::to_array<std::pair<std::string_view, lua_CFunction>>({{"length", guarded<length_of>},
                                                                                    {"distance", guarded<distance>},
                                                                                    {"normalized", guarded<unit>},
                                                                                    {"dot", guarded<dot_product>},
                                                                                    {"cross", guarded<cross_product>},
                                                                                    {"angles", guarded<angles>},
                                                                                    {"axes", guarded<axes>}});

}  // namespace

void open_vectors(lua_State* lua) {
  set_functions(lua, {{"__add", guarded<add>},
                      {"__sub", guarded<subtract>},
                      {"__mul", guarded<multiply>},
                      {"__div", guarded<divide>},
                      {"__unm", guarded<negate>}});
  lua_register(lua, "vec", guarded<make>);
}

int read_vector(lua_State* lua, Vec3 vector) {
  const std::string_view name = text_at(lua, 2, "the name of a vector's field");
  if (name.size() == 1 && name[0] >= 'x' && name[0] <= 'z') return result(lua, vector[name[0] - 'x']);
  for (const auto& [known, method] : methods) {
    if (known != name) continue;
    lua_pushcfunction(lua, method);
    return 1;
  }
  refuse_name("vector field", name, vector_names());
}

std::vector<std::string> vector_names() {
  std::vector<std::string> names{"x", "y", "z"};
  for (const auto& method : methods) names.emplace_back(method.first);
  return names;
}

Vec3 vector_at(lua_State* lua, int index, std::string_view what) {
  const Vec3* vector = to_vector(lua, index);
  return vector != nullptr && is_within(*vector, largest_number) ? *vector : listed_vector_at(lua, index, what);
}

}  // namespace gentity::lua
