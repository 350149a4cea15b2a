// What a script can and cannot do, whatever the level.
#include <fmt/core.h>

#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Sandbox, ReachesNothingOutside) {
  EXPECT_EQ(outcome_of("local names = {} for name in pairs(_G) do names[#names + 1] = name end "
                       "print(table.concat(names, ' '))"),
            "_G _VERSION arena assert error getmetatable ipairs level match math mod next objectives pairs pcall "
            "print rawequal script select server setmetatable state storage string table tonumber tostring type "
            "utf8 vec weapons xpcall");
  EXPECT_EQ(
      outcome_of("print(string.dump, math.randomseed, getmetatable(''), getmetatable(vec()), getmetatable(state))"),
      "nil nil nil nil nil");
  EXPECT_THAT(load_error("\x1bLua"), HasSubstr("binary"));
}

TEST(Sandbox, NamesTheFileAndLineOfWhatDoesNotLoad) {
  EXPECT_THAT(load_error("\n\nlocal = 1"), StartsWith("test.lua:3: <name> expected"));
  EXPECT_EQ(load_error("\nerror('no')"), "test.lua:2: no");
  EXPECT_EQ(load_error("\nerror({})"), "test.lua:2: an error with no text");
  EXPECT_THAT(load_error("while true do end"), StartsWith("test.lua:1: stopped"));
  EXPECT_THAT(load_error("state.count = 0"), HasSubstr("mod.on(\"start\""));
  EXPECT_THAT(load_error("state = {}"), HasSubstr("mod.on(\"start\""));
  EXPECT_THAT(load_error("math.random()"), HasSubstr("no level yet"));
  EXPECT_THAT(load_error("mod.class('a', {tuch = print})"), HasSubstr("did you mean touch?"));
  EXPECT_THAT(load_error("mod.class('func_door', {})"), HasSubstr("mod.extend"));
  EXPECT_THAT(load_error("mod.class('a', {keys = {health = 5}})"), HasSubstr("has 'health' already"));
  EXPECT_THAT(load_error("mod.extend('func_dor', {})"), HasSubstr("did you mean func_door"));
  EXPECT_THAT(load_error("mod.extend('func_door', {spawnflags = {mine = 1}})"), HasSubstr("clashes"));
  EXPECT_THAT(load_error("mod.on('damge', print)"), HasSubstr("did you mean damage?"));
  EXPECT_THAT(load_error("mod.tune_weapon('railgun', {fuse = 1})"),
              HasSubstr("the choices are damage, drop_time, raise_time, range, refire"));
  EXPECT_THAT(load_error("\nmod.set('g_gravty', 1)"), AllOf(StartsWith("test.lua:2:"), HasSubstr("g_gravity")));
  EXPECT_THAT(load_error("mod.set('g_gravity', 'low')"), HasSubstr("needs a number"));
  EXPECT_THAT(load_error(std::string("\xFF\xFE-\0-\0", 6)), HasSubstr("UTF-16"));
}

TEST(Sandbox, TakesAFileAsEditorsSaveIt) {
  const auto hash_with = [](const std::string& source) { return open_level(map_of({}), with_mod(source)).hash(); };
  const std::uint64_t clean = hash_with("-- é\nmod.on('start', function() state.text = [[a\nb]] end)\n");
  EXPECT_EQ(hash_with("\xEF\xBB\xBF-- é\r\nmod.on('start', function() state.text = [[a\r\nb]] end)\r\n"), clean);
  EXPECT_EQ(hash_with("-- é\rmod.on('start', function() state.text = [[a\rb]] end)\r"), clean);
  EXPECT_THAT(load_error("\xEF\xBB\xBF\r\n\r\nerror('here')"), StartsWith("test.lua:3:"));
}

TEST(Sandbox, StopsWhatWouldNeverEnd) {
  for (const char* code : {
           "while true do end",
           "while true do pcall(function() while true do end end) end",
           "return pcall(function() while true do end end)",
           "xpcall(function() while true do end end, function() while true do end end)",
           "local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
           "local function f() return 1 + f() end f()",
           "local function f(...) return f(1, ...) end f()",
           "local s = 'x' while true do s = s .. s end",
           "local all, s = {}, ('x'):rep(60000) for i = 1, 1e9 do all[i] = s .. i end",
           "local all = {} for i = 1, 1e9 do all[i] = {} end",
           "print(('a'):rep(5000):find('.-.-.-.-b'))",
           "print((('a'):rep(40)):match(('a?'):rep(40) .. ('a'):rep(40) .. 'b'))",
           "table.move({}, 1, 1 << 60, 2)",
           "table.insert(setmetatable({}, {__len = function() return 1 << 40 end}), 1, 0)",
           "table.concat(setmetatable({}, {__index = type}), '', 1, 1 << 60)",
           "while true do pcall(level.spawn, 'nothing') end",
           "while true do level.spawn('info_notnull') end",
       }) {
    EXPECT_THAT(outcome_of(code), StartsWith("test.lua:1: warning: stopped")) << code;
  }
  EXPECT_THAT(outcome_of("string.rep('', 1 << 60)"), HasSubstr("at most 65536 bytes"));
  EXPECT_THAT(outcome_of("table.unpack({}, 1, 1000)"), HasSubstr("at most 250 values"));
}

TEST(Sandbox, CountsVectorsAsMemory) {
  // The strings leave less room than the vectors would take before the instructions run out.
  EXPECT_THAT(outcome_of("local s = ('x'):rep(60000) for i = 1, 1000 do local _ = s .. i end "
                         "local v = vec() while true do v = v + STEP end",
                         "local STEP = vec(1, 0, 0)"),
              HasSubstr("64 MiB of memory"));
}

TEST(Sandbox, EndsAFrameInWhichThinksBreedThinks) {
  Scene scene(MapText().add("breeder"), with_mod(R"(mod.class("breeder", {
    spawn = function(self) self:think(0) end,
    think = function(self) level.spawn("breeder") for _ = 1, 1e5 do end end }))"));
  scene.step();
  EXPECT_THAT(mod_errors(scene), ElementsAre(HasSubstr("instructions in a frame")));
}

TEST(Sandbox, HasOneOrderForEverything) {
  EXPECT_EQ(
      outcome_of("local t, all = {z = 1, a = 1, [2] = 1, [1] = 1, [0.5] = 1, [true] = 1, [level.player(0)] = 1}, {} "
                 "for k in pairs(t) do all[#all + 1] = tostring(k) end "
                 "for k in next, t do all[#all + 1] = tostring(k) end print(table.concat(all, ','))"),
      "true,1,2,0.5,a,z,player 0,true,1,2,0.5,a,z,player 0");
  EXPECT_EQ(outcome_of("local t = {a = 1, b = 2, c = 3} for k, v in pairs(t) do t.b = nil print(k, v) end"), "a 1|c 3");
  EXPECT_THAT(outcome_of("pairs({[{}] = 1})"), HasSubstr("same order in every run"));
  EXPECT_EQ(
      outcome_of("local t = {} for i = 1, 999 do t[i] = i end "
                 "table.sort(t, function(a, b) return a % 3 < b % 3 end) print(t[1], t[2], t[333], t[334], t[999])"),
      "3 6 999 1 998");
  EXPECT_EQ(outcome_of("print({}, print, ('%s %5s %d%%'):format({}, vec(1, 2, 3), 4))"),
            "a table a function a table (1 2 3) 4%");
  EXPECT_THAT(outcome_of("print(('%p'):format({}))"), HasSubstr("no %p"));
  EXPECT_THAT(outcome_of("setmetatable({}, {__gc = print})"), HasSubstr("__gc"));

  const auto drawn = [](std::uint32_t seed) {
    LevelOptions options =
        with_mod("mod.on('start', function() print(math.random(), math.random(1e6), math.random(5, 5)) end)");
    options.seed = seed;
    return printed(Scene(MapText(), options)).at(0);
  };
  EXPECT_EQ(drawn(1), drawn(1));
  EXPECT_NE(drawn(1), drawn(2));
  EXPECT_THAT(drawn(1), testing::EndsWith(" 5"));
}

TEST(Sandbox, KeepsTheLibrarysMeaning) {
  EXPECT_EQ(outcome_of(R"lua(
    print(("key = value"):match("^(%w+)%s*=%s*(%w+)$"))
    print(("THE (quick) fox"):find("%((%a+)%)"))
    print(("f(a(b)c)d"):match("%b()"), ("THE (quick) fox"):gsub("%f[%a]%a+", "<%0>"))
    print(("say 'hi' now"):match("(['\"])(.-)%1"))
    print(("a]-b"):match("[]%-]+"), ("abc"):find("b", -2), ("a.c"):find(".", 1, true), ("abc"):match("()b()"))
    for word in ("one two"):gmatch("[^ ]+") do print(word) end
    print(pcall(string.match, "a", "[a"))
    local t = {1, 2, 3} table.insert(t, 1, 0) table.insert(t, 4) print(table.remove(t, 2), table.remove(t), table.unpack(t))
    print(xpcall(error, function(e) return e .. "!" end, "no", 0)) print(xpcall(math.max, print, 1, 2)))lua"),
            "key value|5 11 quick|(a(b)c) <THE> (<quick>) <fox> 3|' hi|]- 2 2 2 3|one|two|"
            "false malformed pattern (it ends with '%', or lacks a ']')|1 4 0 2 3|false no!|true 2");
  EXPECT_EQ(outcome_of("print(select(2, ('some words here '):rep(1000):gsub('(%S+) (%S+)', '%2 %1')))"), "1500");
}

TEST(Sandbox, CalculatesWithVectors) {
  EXPECT_EQ(
      outcome_of("local v = vec(3, 4, 0) print(v + {1, 1, 1}, -v, 2 * v, v / 2, v:length(), v:distance(vec()), v.y, "
                 "v == vec(3, 4, 0), v:dot(v), v:cross(vec(0, 0, 1)), vec(0, 2, 0):normalized():angles())"),
      "(4 5 1) (-3 -4 0) (6 8 0) (1.5 2 0) 5.0 5.0 4.0 true 25.0 (4 -3 0) (0 90 0)");
  EXPECT_EQ(outcome_of("local all = {} for i = 1, 5000 do all[i] = vec(i, 0, 0) end "
                       "print(all[7] == KEPT, all[4999] == vec(4999, -0.0, 0), all[1] == all[2], KEPT)",
                       "local KEPT = vec(7, 0, 0) mod.on('frame', function() for i = 1, 999 do vec(0, i, 0) end end)"),
            "true true false (7 0 0)");
  EXPECT_THAT(outcome_of("vec().x = 1"), HasSubstr("make a new one"));
  EXPECT_THAT(outcome_of("vec(0 / 0, 0, 0)"), HasSubstr("x must be a number"));
}

TEST(Constants, CannotChangeAfterLoading) {
  const std::string declarations = "count = 0 local list = {{1}} local Class = {} Class.__index = Class";
  for (const char* code : {"count = 1", "fresh = 1", "_G.count = 1", "list[1][1] = 2", "table.insert(list, 1)",
                           "table.sort(list[1])", "math.pi = 3", "level.now = nil",
                           "getmetatable(setmetatable({}, Class)).x = 1", "select(2, next(list))[1] = 2"}) {
    EXPECT_THAT(outcome_of(code, declarations), AllOf(StartsWith("test.lua:1:"), HasSubstr("in 'state'"))) << code;
  }
  EXPECT_THAT(outcome_of("setmetatable(list, {})", declarations), HasSubstr("cannot be changed"));
}

TEST(Constants, AnUpvalueThatWouldChangeIsRefusedAtItsLine) {
  EXPECT_THAT(load_error("local n = 0\nmod.on('frame', function()\nn = n + 1\nend)"),
              AllOf(StartsWith("test.lua:3: the variable 'n'"), HasSubstr("in 'state'")));
  EXPECT_THAT(load_error("local a, n = 1.5, 0\nlocal t = {f = function() return a, function()" +
                         std::string(300, '\n') + "n = 1 end end}\nmod.on('frame', function() t.f() end)"),
              StartsWith("test.lua:302: the variable 'n'"));
  EXPECT_THAT(load_error("local words = ('a b'):gmatch('.') mod.on('frame', function() words() end)"),
              HasSubstr("iterator"));
  // One that lives only while loading, or only during a call, is no state.
  EXPECT_EQ(outcome_of("local sum = 0; (function() sum = sum + n end)() print(sum)",
                       "local n = 0 local function add() n = n + 1 end add() add()"),
            "2");
}

TEST(Constants, ReadAsTheyDidBefore) {
  EXPECT_EQ(
      outcome_of("local made = setmetatable({n = 2}, Class) "
                 "print(made:twice(), getmetatable(made) == Class, kept:twice(), kept + 1, lazy.x, #list, "
                 "table.concat(list, ' '), next(list)) for i, v in ipairs(list) do print(i, v) end",
                 "local Class = {__add = function(a, b) return a.n + b end} Class.__index = Class "
                 "function Class:twice() return 2 * self.n end local kept = setmetatable({n = 5}, Class) "
                 "local lazy = setmetatable({}, {__index = function(_, k) return k end}) local list = {'a', 'b'}"),
      "4 true 10 6 x 2 a b 1 a|1 a|2 b");
}

TEST(State, BehavesAsATable) {
  EXPECT_EQ(outcome_of(R"(
    local list = {3, 1}
    state.list, state.same = list, list
    table.insert(list, 2)
    table.sort(state.list)
    state[1.0], state.me, state.copy = "one", state, CONSTANT
    state.copy.inner[1] = 9
    print(type(state), #list, table.concat(state.same), state.list == state.same, state.me.me[1], CONSTANT.inner[1])
    state.me, state.same = nil, nil
    for key, value in pairs(state) do print(key, value) end)",
                       "local CONSTANT = {inner = {1}}"),
            "table 3 123 true one 1|1 one|copy a table|list a table");
  EXPECT_THAT(outcome_of("state.f = {print}"), HasSubstr("but is a function"));
  EXPECT_THAT(outcome_of("state[{}] = 1"), HasSubstr("the key must be"));
  EXPECT_THAT(outcome_of("state.t = setmetatable({}, {})"), HasSubstr("metatable"));
  EXPECT_THAT(outcome_of("local t = {} for _ = 1, 200 do t = {t} end state.t = t"), HasSubstr("nest more than 100"));
}

TEST(State, IsLimitedForEachModAndDropsItsGarbage) {
  const std::string text = "local text = ('x'):rep(60000)\n";
  Scene scene(MapText(), {.lua_mods = {{"hoarder.lua", text + "mod.on('frame', function() for _ = 1, 20 do "
                                                              "state[#state + 1] = text end end)"},
                                       {"tidy.lua", text + "mod.on('frame', function() for _ = 1, 20 do "
                                                           "state.latest = {text} end end)"}}});
  scene.play(2s);
  EXPECT_THAT(mod_errors(scene),
              ElementsAre("hoarder.lua:2: warning: a mod's tables may hold at most 16 MiB [mod-error]"));
}

TEST(Budgets, EndACallAtTheSamePointInAFreshInterpreter) {
  for (const char* waste : {"", "local _ = ('x'):rep(50 + state.count % 9000)",
                            "all[state.count .. 'k'] = {}, {}, {}, {}", "all[#all + 1] = vec(1, 2, 3) * state.count"}) {
    const LevelOptions options = with_mod(fmt::format(R"(
      mod.on("start", function() state.count = 0 end)
      mod.on("frame", function() local all = {{}} while true do state.count = state.count + 1 {} end end))",
                                                      waste));
    Level used = open_level(map_of({}), options);
    used.frame();
    Level fresh = open_level(map_of({}));
    fresh.restore_with_mods(used.save());
    used.frame();
    fresh.frame();
    EXPECT_EQ(fresh.hash(), used.hash()) << waste;
    EXPECT_THAT(fresh.diagnostics().back().message, StartsWith("stopped")) << waste;
  }
}

}  // namespace
}  // namespace gentity::test
