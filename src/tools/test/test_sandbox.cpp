#include "tools/test/test_sandbox.hpp"

#include "lua/api/api.hpp"
#include "plan/entity_names.hpp"

namespace gentity::map_test {
namespace {

/// The budget is large because a whole test is one call, in which no garbage is collected.
constexpr lua::CallBudget test_budget{.instructions = 100'000'000, .bytes = std::size_t{512} << 20};

/// The `__index` of handles in a test. It tries the test's own methods, and then the binding's `__index`, its upvalue.
int test_handle_index(lua_State* lua) {
  const Entity entity = lua::to_entity(lua, 1);
  if (entity && lua_type(lua, 2) == LUA_TSTRING) {
    const std::string_view name = lua_tostring(lua, 2);
    for (const auto methods : {entity.slot < max_clients ? player_methods() : entity_methods(), entity_methods()}) {
      const auto method =
          std::ranges::find(methods, name, [](const luaL_Reg& one) { return std::string_view(one.name); });
      if (method == methods.end()) continue;
      lua_pushcfunction(lua, method->func);
      return 1;
    }
  }
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int math_random(lua_State* lua) { return lua::draw_random(lua, TestSandbox::of(lua).generator); }

}  // namespace

TestSandbox::TestSandbox() : Sandbox(test_budget) {
  why_read_only = "a test changes the level only by deeds, such as 'go_to', 'hurt' and 'spawn'";
  lua_State* lua = this->lua();
  lua::open_api(lua);
  for (const auto functions : {declaration_functions(), level_functions(), expectation_functions(),
                               map_state_functions(), server_functions(), bot_functions()}) {
    for (const auto& [name, function] : functions) lua_register(lua, name, function);
  }
  lua_getglobal(lua, LUA_MATHLIBNAME);
  lua::set_functions(lua, {{"random", lua::guarded<math_random>}});

  lua_pushlightuserdata(lua, nullptr);
  lua_getmetatable(lua, -1);
  lua_getfield(lua, -1, "__index");
  lua_pushcclosure(lua, test_handle_index, 1);
  lua_setfield(lua, -2, "__index");
  lua_settop(lua, 0);
}

std::optional<TestFailure> TestSandbox::load(std::string_view source) {
  lua::ProtectedCall call(*this);
  if (const std::optional<Diagnostic> error = compile(source)) return TestFailure{*error};
  return outcome_of(call);
}

std::optional<TestFailure> TestSandbox::play(const DeclaredTest& test, TestLevel& on) {
  test_level_ = &on;
  use(on.level(), on.catalog());
  lua::ProtectedCall call(*this);
  lua_rawgeti(lua(), LUA_REGISTRYINDEX, test.function);
  return outcome_of(call);
}

std::optional<TestFailure> TestSandbox::outcome_of(lua::ProtectedCall& call) {
  if (call.run(0)) return std::nullopt;
  if (unmet_) return unmet_;
  return TestFailure{call.failure()};
}

TestLevel& TestSandbox::test_level() const {
  if (test_level_ == nullptr)
    throw lua::LuaError("there is no level here; do this inside test(\"name\", function() ... end)");
  return *test_level_;
}

void TestSandbox::fail(const UnmetExpectation& unmet) {
  const std::string deaths = test_level_ != nullptr ? test_level_->escort_deaths() : "";
  if (!unmet_) unmet_ = TestFailure{{.message = *unmet.instead + deaths, .line = line()}, unmet.what()};
  halt(unmet.what());
}

Entity subject_at(lua_State* lua, int index, std::string_view what) {
  const Level& level = TestSandbox::of(lua).test_level().level();
  if (lua_type(lua, index) != LUA_TSTRING) {
    if (!lua::to_entity(lua, index)) lua::refuse(lua, index, what, "an entity or a name");
    return lua::entity_at(lua, index, what);
  }
  TestSandbox::of(lua).charge(static_cast<std::int64_t>(level.entity_count()));
  return plan::require_by_name(level, lua::text_at(lua, index, what));
}

Time duration_or(lua_State* lua, int index, std::string_view what, Time fallback) {
  return index == 0 || lua_isnoneornil(lua, index) ? fallback : lua::duration_at(lua, index, what);
}

plan::PointOrEntity target_at(lua_State* lua, int index) {
  if (lua_istable(lua, index) || lua::to_vector(lua, index) != nullptr) return lua::vector_at(lua, index, "the place");
  return subject_at(lua, index, "the target");
}

Time timeout_at(lua_State* lua, int index) {
  // Long enough for dynamite's fuse, twice over.
  constexpr Time default_timeout = 60s;
  return duration_or(lua, index, "the time allowed", default_timeout);
}

}  // namespace gentity::map_test
