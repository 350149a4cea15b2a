// `gentity test`, called as a mapper calls it.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "content/file.hpp"
#include "map_test/runner.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Arguments = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class MapTests : public testing::Test {
 protected:
  [[nodiscard]] Finished run_file(const std::string& file, const Arguments& more = {}) const {
    Arguments arguments{"test", file, "--recordings", scratch.file("out")};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_gentity(arguments);
  }

  [[nodiscard]] Finished run(const std::string& source, const Arguments& more = {}) const {
    return run_file(scratch.write("t.lua", source), more);
  }

  static void expect_pass(const Finished& finished) {
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    EXPECT_THAT(finished.out, HasSubstr(" passed, 0 failed"));
  }

  /// Each body, which is line 2 of its own test, must fail with these words.
  void expect_failures(const std::vector<std::pair<std::string, std::string>>& cases,
                       const Arguments& more = {}) const {
    std::string source;
    for (int number = 0; const auto& [body, words] : cases) {
      source += fmt::format("test('{}', function()\n{}\nend)\n", number++, body);
    }
    Arguments arguments = more;
    arguments.emplace_back("--json");
    const Finished finished = run(source, arguments);
    ASSERT_EQ(finished.status, 1) << finished.err;
    const auto results = nlohmann::json::parse(finished.out);
    EXPECT_EQ(results["passed"], 0);
    ASSERT_EQ(results["failed"], cases.size());
    for (std::size_t index = 0; index < cases.size(); ++index) {
      EXPECT_THAT(results["tests"][index].value("message", ""), HasSubstr(cases[index].second)) << cases[index].first;
      EXPECT_EQ(results["tests"][index]["line"], 3 * index + 2) << cases[index].first;
    }
  }

  ScratchFolder scratch;
};

TEST_F(MapTests, TheShippedOnesPassAndLeaveNothingBehind) {
  const Finished finished = run_file(source_file("assets/tests/demo.lua"), {source_file("assets/tests/arena.lua")});
  expect_pass(finished);
  EXPECT_EQ(finished.err, "");
  EXPECT_FALSE(std::filesystem::exists(scratch.file("out")));
}

class Walkthroughs : public MapTests, public testing::WithParamInterface<const char*> {};

TEST_P(Walkthroughs, PassOnTheRealMap) {
  NEEDS_REFERENCE_DATA();
  const std::string file = source_file(std::string("tests/map_test/walkthroughs/") + GetParam() + ".lua");
  expect_pass(run_file(file, {"--data", reference_file("data/et/pk3")}));
}

INSTANTIATE_TEST_SUITE_P(Maps, Walkthroughs, testing::Values("karsiah", "erdenberg", "supply"),
                         [](const auto& map) { return std::string(map.param); });

TEST_F(MapTests, ABrokenScriptFailsWithTheLineWhatHappenedAndARecordingThatReplays) {
  std::string script = read_file(source_file("assets/demo.script"));
  script.erase(script.find("globalaccum 0 set 1"), 19);
  const Finished finished = run_file(source_file("assets/tests/demo.lua"),
                                     {"--script", scratch.write("broken.script", script), "--filter", "CART"});
  const std::string recording = scratch.file("out/demo.the-allies-bring-the-cart-into-the-depot.rec");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out,
              AllOf(HasSubstr("demo.lua:17: error: expected an announcement with \"The Allies have brought"),
                    HasSubstr("17 | expect_announcement("), HasSubstr("blown the depot gate!\" at"),
                    HasSubstr(recording), HasSubstr("0 passed, 1 failed")));
  EXPECT_THAT(run_gentity({"replay", recording}).out, HasSubstr("Verified"));
  EXPECT_THAT(run_gentity({"why", recording, "--text", "blown"}).out, HasSubstr("is armed"));
}

TEST_F(MapTests, EveryExpectationCanFail) {
  expect_failures({
      {"expect(false, 'luck')", "expected luck; it is not so"},
      {"expect(function() return nil end, 'luck', 500)", "luck within 0.5 s"},
      {"expect_equal(1 + 1, 3, 'the sum')", "the sum to be 3; it is 2"},
      {"expect_near(vec(0, 0, 0), vec(3, 4, 0), 4.9)", "within 4.9 of (3 4 0)"},
      {"expect_near(1, 2, 0.5)", "it is 1"},
      {"expect_announcement('gate', 100)", "nothing was announced"},
      {"join{class = 'engineer'}:build('nest') expect_announcement('nest') expect_announcement('nest', 0)",
       "expected already"},
      {"join{class = 'engineer'}:build('nest') expect_no_announcement('NEST')", "expected no announcement"},
      {"expect_event({kind = 'use', entity = 'gate'}, 0)", "an event 'use' of gate"},
      {"expect_event({kind = 'spawn', since = 1001}, 0)", "since 1.001 s"},
      {"entity('hut_door'):use() expect_no_event('reached', 5000)", "there was reached of func_door 'hut_door'"},
      {"expect_no_event({entity = 'gatee'})", "did you mean gate"},
      {"expect_winner('allies', 1000)", "the round goes on"},
      {"expect_winner('allies', 400000)", "'axis' won at"},
      {"expect_open('hut_door', 1000)", "it is closed"},
      {"entity('hut_door'):use() wait(100) expect_closed('hut_door', 0)", "it is opening"},
      {"expect_open('gate')", "it is no door"},
      {"expect_gone('gate', 100)", "'gate' to be gone"},
      {"expect_gone('gatee')", "did you mean gate"},
      {"spawn('target_relay', {target = 'nothing', spawnflags = 4}):use() expect_no_warnings()",
       "expected no warnings"},
  });
}

TEST_F(MapTests, ADeedThatCannotBeDoneSaysWhy) {
  expect_failures({
      {"join():go_to('hut_dor')", "did you mean hut_door"},
      {"join():plant('gate')", "is no engineer"},
      {"join{team = 'axis', class = 'engineer'}:plant('gate')", "near a friendly objective"},
      {"join{class = 'engineer'}:build('gate')", "it is no construction"},
      {"local p = join() p:go_to{-100, 0, 24} p:walk_to{200, 0, 24}", "against a wall"},
      {"local p = join() p:go_to{-100, -608, 24} p:walk_to{400, -608, 24}", "against func_explosive"},
      {"join():select('panzerfaust')", "the player has none"},
      {"local p = join() p:command('kill') p:shoot()", "the player is dead"},
      {"join():touch('in_depot')", "to touch path_corner"},
      {"join():pick_up('in_depot')", "to pick up"},
      {"local p, at = join(), vec(-600, 400, 24) spawn('item_health', {origin = at}) wait(1000) p:set{health = 9} "
       "p:pick_up(spawn('info_notnull', {origin = at}))",
       "to pick up"},
      {"local p = join() p:leave() p:stop()", "the player has left"},
      {"join().go_to('gate')", "with a colon"},
      {"join{class = 'cook'}", "there is no class"},
      {"join():hold('fly')", "there is no key"},
      {"spawn('func_dor')", "no such class"},
      {"set('g_gravty', 1)", "there is no setting"},
      {"entity('gate').health = 5", "a test changes the level only by deeds"},
      {"io.open('x')", "global 'io'"},
      {"test('inner', print)", "inside a test"},
  });
}

TEST_F(MapTests, DeedsDoWhatTheySay) {
  expect_pass(run(R"(
test("keys, grenades and guns", function()
  local able, anton = join { team = "allies" }, join { team = "axis" }
  able:go_to { -500, 400, 24 }
  able:turn { 0, 90, 0 }
  able:hold("forward", "sprint", 500)
  expect(able.origin.y > 500)
  wait(500)
  expect_near(able.velocity, vec(0, 0, 0), 0)
  anton:go_to { -300, 500, 24 }
  anton:set { health = 20 }
  able:shoot(anton, 1000)
  expect_event({ kind = "die", entity = anton }, 0)
  able:select("allied_grenade")
  able:shoot(anton)
  expect_event("explode", 5000)
end)
test("the activate key", function()
  join():activate("nest_gun")
  expect_no_event("mount")
  local able = join { class = "engineer" }
  able:build("the gun nest")
  able:go_to { -640, -416, 24 }
  able:look_at("nest_gun")
  able:hold("activate", 100)
  expect_event("mount", 0)
end)
test("items", { game = "arena", entities = { { classname = "item_armor_body", origin = vec(0, 400, 24) } } }, function()
  local sarge = join()
  sarge:pick_up("item_armor_body")
  expect_equal(sarge.armor, 100)
  expect_gone("func_explosive", 0)
  sarge:give("rocket", 2)
  sarge:select("rocket")
  sarge:shoot()
  expect_equal(sarge:ammo("rocket"), 1)
  expect(math.random(3, 3) == 3)
end))"));
}

TEST_F(MapTests, AnEndlessOneIsStoppedWhateverCatchesErrors) {
  expect_failures({{"while true do wait(1000) end", "within 20 s of level time"},
                   {"while true do pcall(wait, 1000) end", "within 20 s of level time"},
                   {"pcall(expect, false, 'luck')", "expected luck"},
                   {"while true do pcall(entity, 'gate') end", "is a loop endless?"},
                   {"local function f() return 1 + f() end f()", "nest more than"}},
                  {"--max-seconds", "20"});
  expect_failures({{"wait(1e9)", "--timeout allows more"}}, {"--timeout", "0"});
}

TEST_F(MapTests, WhatDoesNotLoadIsUnusableAndTheRestStillRuns) {
  const std::string good = scratch.write("good.lua", "test('fine', function() end)");
  for (const auto& [source, words] : std::vector<std::pair<std::string, std::string>>{
           {"\n\ntest('a', function(", "t.lua:3: error:"},
           {"-- nothing", "there is no test"},
           {"wait(5)", "inside test("},
           {"test('a', print) test('a', print)", "is called 'a' too"},
           {"map 'no_such_map' test('a', print)", "no such map"},
           {"test('a', { mods = { 'lost.lua' } }, print)", "lost.lua: cannot be read"},
           {"test('a', { sede = 3 }, print)", "did you mean seed"}}) {
    const Finished finished = run(source, {good});
    EXPECT_EQ(finished.status, 2) << source;
    EXPECT_THAT(finished.err, HasSubstr(words));
    EXPECT_THAT(finished.out, HasSubstr("1 passed, 1 failed"));
  }
  EXPECT_EQ(run_file(good, {"--filter", "other"}).status, 2);
}

TEST_F(MapTests, FindFilesBesideTheTestAsWindowsNamesThem) {
  scratch.write("Maps/Yard.map", read_file(source_file("assets/demo.map")));
  scratch.write("Mods/Gr\xC3\xBC\xC3\x9F.lua", "mod.console('greet', function() level.announce('hello') end)");
  const std::string source =
      "\xEF\xBB\xBFmap('maps\\\\yard.MAP', { mods = { 'mods\\\\gr\xC3\xBC\xC3\x9F.lua' } })\r\n"
      "test('a', function()\r\n  console('greet')\r\n  expect_announcement('hello', 0)\r\n  "
      "console('wave')\r\nend)\r\n";
  EXPECT_THAT(run(source).out, HasSubstr("    5 | console('wave')\n"));
  expect_pass(run(source, {"--mod", scratch.write("wave.lua", "mod.console('wave', function() end)")}));
}

TEST_F(MapTests, KeepUsersTextAsTextInXmlAndOnTheTerminal) {
  const Finished finished =
      run(R"(test('<a> & "b" \27[2J \xFF', function() print(']]>\7') expect(false, '</failure>') end)
                                   test('fine', function() end))",
          {"--junit", scratch.file("junit.xml")});
  EXPECT_THAT(finished.out, Not(HasSubstr("\x1B")));
  const std::string xml = scratch.read("junit.xml");
  EXPECT_THAT(xml, AllOf(HasSubstr(R"(<testsuites tests="2" failures="1" errors="0")"),
                         HasSubstr("name=\"&#60;a&#62; &#38; &#34;b&#34; \xEF\xBF\xBD[2J \xEF\xBF\xBD\""),
                         HasSubstr("<failure message=\"expected &#60;/failure&#62;"), Not(HasSubstr("]]>")),
                         Not(HasSubstr("\xFF"))));
}

TEST_F(MapTests, TheManualsExamplesPass) {
  const std::string manual = read_file(source_file("docs/testing.md"));
  constexpr std::string_view opening = "```lua\n";
  int examples = 0;
  for (std::size_t at = manual.find(opening); at != std::string::npos; at = manual.find(opening, at), ++examples) {
    at += opening.size();
    expect_pass(run(manual.substr(at, manual.find("```", at) - at)));
  }
  EXPECT_GE(examples, 2);
}

TEST(TestApi, IsAllInTheTypeDefinitionsAndTheManual) {
  const std::string types = read_file(source_file("assets/tests/types/gentity_test.lua")) +
                            read_file(source_file("assets/mods/types/gentity.lua"));
  const std::string manual = read_file(source_file("docs/testing.md"));
  for (const std::string& name : map_test::vocabulary()) {
    EXPECT_THAT(types, HasSubstr("function " + name + '('));
    EXPECT_THAT(manual, HasSubstr(name.substr(name.find(':') + 1) + '('));
  }
}

}  // namespace
}  // namespace gentity::test
