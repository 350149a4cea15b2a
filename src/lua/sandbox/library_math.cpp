// The sandbox's `math` library, and `^`. They give the same bits on every system.
#include "gentity/exact_math.hpp"
#include "lua/sandbox/library_wrappers.hpp"

// Lua computes `^` with the C library's `pow`, in its compiler too, and has no hook for that. The linker prefers this
// definition, for the whole program.
extern "C" double pow(double x, double y) noexcept { return gentity::power(x, y); }

namespace gentity::lua {
namespace {

template <double (*function)(double)>
int math_of_one(lua_State* lua) {
  lua_pushnumber(lua, function(luaL_checknumber(lua, 1)));
  return 1;
}

int math_atan(lua_State* lua) {
  const double y = luaL_checknumber(lua, 1);
  lua_pushnumber(lua, arc_tangent(y, luaL_optnumber(lua, 2, 1)));
  return 1;
}

int math_log(lua_State* lua) {
  const double value = luaL_checknumber(lua, 1);
  if (lua_isnoneornil(lua, 2)) return math_of_one<logarithm>(lua);
  // As in Lua's own, only these two bases are exact.
  const double base = luaL_checknumber(lua, 2);
  lua_pushnumber(lua, base == 2 || base == 10 ? logarithm(value, base) : logarithm(value) / logarithm(base));
  return 1;
}

double decimal_logarithm(double value) { return logarithm(value, 10); }

}  // namespace

void replace_math_library(lua_State* lua) {
  set_functions(lua, {{"sin", math_of_one<sine>},
                      {"cos", math_of_one<cosine>},
                      {"tan", math_of_one<tangent>},
                      {"asin", math_of_one<arc_sine>},
                      {"acos", math_of_one<arc_cosine>},
                      {"atan", math_atan},
                      {"exp", math_of_one<exponential>},
                      {"log", math_log},
                      // Debian's Lua keeps these from 5.3.
                      {"atan2", math_atan},
                      {"log10", math_of_one<decimal_logarithm>},
                      {"sinh", math_of_one<hyperbolic_sine>},
                      {"cosh", math_of_one<hyperbolic_cosine>},
                      {"tanh", math_of_one<hyperbolic_tangent>}});
}

}  // namespace gentity::lua
