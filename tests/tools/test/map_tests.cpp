// `gentity test`, called as a mapper calls it.
#include "map_test_fixture.hpp"
#include "platform/file.hpp"
#include "support/map_text.hpp"
#include "tools/test/runner.hpp"

namespace gentity::test {
namespace {

TEST_F(MapTests, TheShippedOnesPassAndLeaveNothingBehind) {
  const Finished finished = run_file(source_file("assets/tests/demo.lua"), {source_file("assets/tests/arena.lua")});
  expect_pass(finished);
  EXPECT_EQ(finished.err, "");
  EXPECT_FALSE(std::filesystem::exists(scratch.file("out")));
}

TEST_F(MapTests, TheCrossingPlaysWithoutAWarning) {
  const Finished finished = run_file(source_file("assets/tests/crossing.lua"));
  expect_pass(finished);
  EXPECT_EQ(finished.err, "");
}

TEST_F(MapTests, AStopwatchMatchIsPlayedThroughBothRoundsAndReplays) {
  expect_pass(run_file(source_file("assets/tests/stopwatch.lua"), {"--record-all"}));
  const std::string recording = scratch.file("out/stopwatch.the-faster-attackers-win-the-match.rec");
  EXPECT_THAT(run_gentity({"replay", recording}).out, HasSubstr("Verified"));
}

TEST_F(MapTests, ACampaignKeepsWinsAndExperienceOverAChangeOfMap) {
  expect_pass(run(fmt::format(R"(
    map {{ settings = {{ g_gametype = 4, g_currentCampaign = "tour", g_campaignMapCount = 2 }} }}
    test("tour", function()
      local able = join {{ team = "allies", class = "engineer" }}
      able:plant("gate")
      expect_gone("gate")
      able:escort("cart")
      expect_winner("allies")
      wait(100)
      local earned = able.score
      expect(earned > 0)
      change_map([[{}]])
      expect_equal(level.players()[1].score, earned)
      expect_equal(match.status().campaign_map, 2)
      expect_equal(match.status().allied_wins, 1)
    end))",
                              source_file("assets/maps/crossing.map").string())));
}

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
      {"expect_reachable('allies', {768, 512, 200}, 0)", "no route leads there"},
      {"expect_unreachable(join(), 'gate', 1000)", "there is one"},
      {"expect_spawn('axis', 'The Yarn')", "did you mean The Yard"},
      {"expect_objective(2, 'allies', 'done', 100)", "objective 2 of the Allies to be done within 0.1 s; it is open"},
      {"expect_accum('cart', 0, 1, 0)", "accum 0 of script_mover"},
      {"expect_globalaccum(0, 1, 0)", "globalaccum 0 to be 1; it is 0"},
      {"expect_script_line(19, 0)", "it never ran"},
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
      {"local p = join{class = 'engineer'} p:build('nest') p:build('nest')", "it is built already"},
      {"join{class = 'engineer', team = 'axis'}:build('nest')", "only the other team can build it"},
      {"local p = join() p:escort('cart') p:hurt(500) expect_winner('allies', 1000)", "while escorting script_mover"},
      {"join():walk_to{768, 512, 200}", "no way from the Allied spawn to (768 512 200)"},
      {"join():walk_to({768, 0, 24}, 1000)", "ran out of time"},
      {"join():satchel('gate')", "is no covertops"},
      {"join():destroy('gate')", "only dynamite harms it"},
      {"join{class = 'engineer'}:repair('gate')", "it is no construction"},
      {"join{class = 'engineer'}:repair('cart')", "it is no broken gun"},
      {"join():respawn('The Yarn')", "did you mean The Yard"},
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

TEST_F(MapTests, AFaultThatStopsTheRealServerFailsTheTestAtItsLine) {
  const auto with_action = [&](const std::string& action) {
    return scratch.write("own.script", "hut_door\n{\nactivate\n{\n" + action + "\n}\n}\ngame_manager\n{\nspawn\n{\n" +
                                           "wait 2000\n" + action + "\n}\n}\n");
  };
  expect_failures(
      {{"wait(5000)", "own.script:13: "}, {"pcall(wait, 5000)", "nothing that stops a server of W:ET 2.60"}},
      {"--script", with_action("alertentity nobody")});
  expect_pass(run("test('ends before the fault', function() wait(500) end)", {"--script", scratch.file("own.script")}));

  const Arguments old_action{"--script", with_action("setaasstate gate enabled")};
  expect_pass(run("test('a', { edition = '2.60' }, function() wait(5000) end)", old_action));
  const Finished legacy = run("test('a', { edition = 'legacy' }, function() end)", old_action);
  EXPECT_EQ(legacy.status, 1);
  EXPECT_THAT(legacy.out, AllOf(HasSubstr("stops a server of ET: Legacy"), HasSubstr("own.script:")));
}

TEST_F(MapTests, AMapThatTheRealGameDoesNotStartFailsUnlessItSuppressesTheRule) {
  const Finished crowded = run(R"(
    local areas = {}
    for n = 1, 16 do areas[n] = { classname = "team_WOLF_objective", description = "area " .. n } end
    test("17 areas", { entities = areas }, function() end)
    areas[16]._gentity_ignore = "stock-limit"
    test("suppressed", { entities = areas }, function() end))");
  EXPECT_THAT(crowded.out, AllOf(HasSubstr("spawn areas: 17, where the stock game allows 16 [stock-limit]"),
                                 HasSubstr("pass  "), HasSubstr("1 passed, 1 failed")));

  MapText map;
  map.add("team_CTF_bluespawn", {{"origin", "0 0 25"}, {"spawnflags", "2"}});
  const Arguments no_area{"--map", scratch.write("bare.map", map.text()), "--game", "et"};
  expect_failures({{"join()", "[no-spawn-area]"}}, no_area);
  expect_pass(run("test('nobody spawns', function() end)", no_area));
}

TEST_F(MapTests, TheFrameLengthIsChosenByTheFileOrTheOption) {
  const std::string source =
      "test('a', { frame_ms = 100 }, function() local t = level.now() wait(1) print(level.now() - t) end)";
  EXPECT_THAT(run(source).out, HasSubstr(" 100\n"));
  EXPECT_THAT(run(source, {"--frame-ms", "20"}).out, HasSubstr(" 20\n"));
}

TEST_F(MapTests, CoverageSumsTheLinesThatAllTestsRan) {
  const std::string script = scratch.write("own.script", R"(hut_door
{
}
game_manager
{
  spawn
  {
    accum 0 abort_if_equal 0
    wm_announce "never"
  }
  trigger unused
  {
    wm_announce "never"
  }
})");
  const std::string source = "test('a', function() end) test('b', function() expect_script_line(8, 0) end)";
  const Finished finished = run(source, {"--script", script, "--coverage", "--lcov", scratch.file("lcov.info")});
  EXPECT_THAT(finished.out, AllOf(HasSubstr("own.script: the tests ran 1 of 2 handlers and 1 of 3 actions\n"),
                                  HasSubstr("own.script:9: game_manager spawn never got to this line\n"),
                                  HasSubstr("own.script:11: game_manager trigger unused never ran\n")));
  EXPECT_THAT(scratch.read("lcov.info"), HasSubstr("DA:6,2\nDA:8,2\nDA:9,0\nDA:11,0\nDA:13,0\nLF:5\nLH:2\n"));
  const auto coverage = nlohmann::json::parse(run(source, {"--script", script, "--json"}).out)["coverage"];
  ASSERT_EQ(coverage.size(), 1);
  EXPECT_EQ(coverage[0]["lines_run"], nlohmann::json({6, 8}));
  EXPECT_EQ(coverage[0]["lines_not_run"], nlohmann::json({9, 11, 13}));
}

TEST_F(MapTests, TheEditionIsChosenByTheFileOrTheOption) {
  const auto edition_with = [&](Arguments more) {
    more.emplace_back("--json");
    return nlohmann::json::parse(run("map { edition = 'legacy' } test('a', function() end)", more).out);
  };
  EXPECT_EQ(edition_with({})["edition"], "legacy");
  EXPECT_EQ(edition_with({"--edition", "2.60"})["tests"][0]["edition"], "2.60");
}

TEST_F(MapTests, AnEscortGoesWhereTheVehiclesTriggerIs) {
  MapText map;
  map.add("script_multiplayer", {{"scriptname", "game_manager"}});
  map.add("team_CTF_bluespawn", {{"origin", "0 600 25"}, {"spawnflags", "2"}});
  map.add("team_WOLF_objective", {{"origin", "0 600 25"}, {"description", "Yard"}});
  map.add("path_corner", {{"targetname", "end"}, {"origin", "800 100 0"}});
  // The trigger ends 100 units below the roof.
  map.add("script_mover", {{"scriptname", "tank"}, {"spawnflags", "2"}, {"origin", "100 100 0"}},
          Bounds{{20, 50, 0}, {180, 150, 160}});
  map.add("trigger_multiple", {{"scriptname", "zone"}, {"spawnflags", "2"}, {"origin", "100 100 0"}},
          Bounds{{-60, -30, 0}, {260, 230, 60}});
  scratch.write("low.map", map.text());
  scratch.write("low.script", R"(
    tank { trigger go {
      accum 0 abort_if_equal 1
      accum 0 set 1
      trigger zone go
      gotomarker end 150 wait
      wm_announce "arrived"
    } }
    zone { activate {
      trigger tank go
    } trigger go {
      gotomarker end 150 wait
    } })");
  expect_pass(run(R"(test('a', function()
    local able = join()
    able:escort('tank')
    expect_announcement('arrived', 10000)
    expect(able.origin.x > 600 and able.origin.z < 100 and able.health >= 100, 'Able to have walked along')
    expect_no_event('blocked')
  end))",
                  {"--map", scratch.file("low.map"), "--game", "et"}));
}

TEST_F(MapTests, AnObjectiveIsPickedUpWhereverItLies) {
  const std::string start =
      "spawn('team_CTF_redflag', {origin = vec(-600, 400, 24), scriptname = 'gold'}) wait(500) "
      "local a, b = join{name = 'Able'}, join() a:pick_up('gold') a:go_to{-300, 500, 24} ";
  expect_failures({{start + "b:pick_up('gold')", "'Able' is carrying it"}});
  expect_pass(run("test('a', function() " + start +
                  "a:hurt(500) wait(1000) b:pick_up('gold') expect_near(b.origin, vec(-300, 500, 24), 100) end)"));
}

TEST_F(MapTests, WhatAModPrintsIsShownWithTheResult) {
  const std::string mod = scratch.write("m.lua", "print('loaded') mod.console('greet', function() print('hello') end)");
  const Finished finished =
      run("test('a', function() print('before') console('greet') print('after') end)", {"--mod", mod});
  EXPECT_THAT(finished.out, HasSubstr("      m.lua: loaded\n      before\n      m.lua: hello\n      after\n"));
}

TEST_F(MapTests, ARecordingReplacesNoOtherKindOfFile) {
  scratch.write("out/t.a.rec", "my notes");
  EXPECT_THAT(run("test('a', function() expect(false) end)").out, HasSubstr("out/t.a-2.rec"));
  EXPECT_EQ(scratch.read("out/t.a.rec"), "my notes");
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
                         HasSubstr(R"(name="&lt;a> &amp; &quot;b&quot; \x1b[2J ÿ")"),
                         HasSubstr("<failure message=\"expected &lt;/failure>"), Not(HasSubstr("]]>")),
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
  for (const std::string& name : map_test::api_names()) {
    EXPECT_THAT(types, HasSubstr("function " + name + '('));
    EXPECT_THAT(manual, HasSubstr(name.substr(name.find(':') + 1) + '('));
  }
}

}  // namespace
}  // namespace gentity::test
