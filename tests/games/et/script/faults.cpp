// Scripts that are sloppy, wrong or endless.
#include "engine/level/make_level.hpp"
#include "yard.hpp"

namespace gentity::et {
namespace {

TEST(ScriptText, ReadsTheSameHoweverItWasSaved) {
  for (const std::string_view text : {
           "cart\n{\nspawn\n{\nwait 100\nwm_announce \"Café open\"\n}\n}\n",
           "\xEF\xBB\xBF"
           "cart\r\n{\r\n\tspawn\r\n\t{\r\n\r\n\t\twait 100\r\n\t\twm_announce \"Café open\"\r\n}\r\n}",
           "// été\nentity CART { { SPAWN junk { Wait /* a\nb */ 100.9 // c\nWM_ANNOUNCE \"Café open\" more\n} }",
           "bot x { y { } }\nunused { off { frob\n} }\ncart spawn { wait 100\nwm_announce \"Café open\"\n} }\ncart { "
           "spawn { remove\n} }",
       }) {
    Stage stage(with(text).with_edition(Edition::v2_60));
    EXPECT_EQ(stage.run_to(1s).told("announce"), "200 Café open") << text;
    EXPECT_EQ(stage.faults(), "") << text;
  }
}

TEST(ScriptText, NamesWhatTheGameWouldMisread) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {std::string("\xFF\xFE"
                   "c\0a\0r\0t\0",
                   10),
       "UTF-16"},
      {"cart\r{\rspawn\r{\rwait 100\r}\r}\r", "bare CR"},
      {on_spawn("cart", "wm_announce Café"), "yard.script:2: warning: the game reads an accented letter as a space"},
      {on_spawn("cart", "wm_announce \"open"), "yard.script:2: warning: this quote is never closed"},
      {"\n\n/* cart", "yard.script:3: warning: this comment is never closed"},
      {"cart { spawn { wait 100 } }", "yard.script:1: warning: the file ends inside the block 'cart'"},
      {"x { }\n}\ncart { }", "yard.script:2: warning: a } stands where"},
      {on_spawn("cart", repeated("accum 0 inc 1\n", 196)), "yard.script:197: warning: the game allows 195 actions"},
      {"cart {\n" + repeated("trigger x { }\n", 197) + "}", "yard.script:198: warning: the game allows 196 handlers"},
  };
  for (const auto& [text, message] : cases) EXPECT_TRUE(mentions(Stage(with(text)), message)) << message;
}

TEST(ScriptText, AnyPieceOfAScriptRunsAndIsFaultedOnlyAtItsOwnLines) {
  const std::string text =
      on_spawn("cart", "create { classname \"x\" }\n/* a */ wait 0\nfollowspline 0 a 100 length 9\n") +
      "wagon { trigger \"a \\\"b\\\"\" { set { origin \"1 2 3\" } } }";
  const Map map = with("");
  for (std::size_t cut = 0; cut < text.size(); ++cut) {
    for (const std::string& piece : {text.substr(0, cut), text.substr(cut)}) {
      Stage stage(map.with_script(piece, "s"));
      for (const Diagnostic& fault : stage.run_to(200ms).level.diagnostics()) {
        EXPECT_EQ(fault.file, "s") << piece;
        EXPECT_TRUE(fault.line >= 1 && fault.line <= 1 + std::ranges::count(piece, '\n')) << to_string(fault);
      }
    }
  }
}

TEST(ScriptText, BlocksThatRunOnIntoEachOtherTakeLinearRoom) {
  const Script script = parse_script(repeated("a { spawn { wait 1 } }\n", 5000), "s");
  std::size_t words = 0;
  for (const ScriptBlock& block : script.blocks) words += block.diagnostics.size() + block.handlers.size();
  EXPECT_EQ(script.blocks.size(), 5000U);
  EXPECT_LT(words, 20'000U);
}

TEST(ScriptFaults, EveryActionSurvivesAnyArguments) {
  const Map map = with("").with_edition(Edition::v2_60);
  for (const ActionDefinition& definition : action_definitions()) {
    std::string script = "cart {\n";
    int handlers = 0;
    for (const char* word :
         {"", "0", "1", "-2147483648", "2147483647", "1e38", "wagon", "far 1e-30", "0 a -5 length 2000000000"}) {
      const std::string arguments = repeated(fmt::format(" {}", word), 4);
      script += fmt::format("trigger {} {{\n{} {}\n}}\n", handlers++, definition.name,
                            definition.takes_pairs() ? "{" + arguments + " }" : arguments);
    }
    Stage stage(map.with_script(script + "}", "s"));
    const Entity cart = stage.named("cart");
    for (int i = 0; i < handlers; ++i) {
      raise_event(stage.level, cart, ScriptEvent::trigger, std::to_string(i));
      stage.level.run(200ms);
    }
    EXPECT_NE(stage.told("action").find(definition.name), std::string::npos);
    const bool has_arguments = !usage_of(definition.parameters).empty();
    const std::set<std::string_view> may_go_without{"create", "set", "mu_stop", "wm_set_main_objective"};
    EXPECT_EQ(stage.faults().starts_with("3 script-argument"),
              has_arguments && !may_go_without.contains(definition.name))
        << definition.name;
  }
}

TEST(ScriptFaults, AreReportedOnceWithTheirLinesAndTheRoundGoesOn) {
  Stage stage(with(R"(game_manager {
    spawn {
      wm_set_round_timelimit 0.1
      trigger self again
    }
    explode { wm_endround
    }
    trigger again {
      wait 100
      etpro_only 1 { a b }
      gotomarker nowhere 100
      accum 10 set 1
      setstate cart gone
      create { classname func_fakebrush }
      accum 0 inc 1
      trigger self again
    } })"));
  stage.run_to(7s);
  EXPECT_EQ(stage.faults(),
            "6 script-unknown-event; 10 script-unknown-action; 11 script-bad-reference; 12 script-argument; "
            "13 script-argument; 14 script-too-late");
  EXPECT_TRUE(mentions(stage, R"(yard.script:6: warning: unknown event 'explode'; did you mean exploded)"));
  EXPECT_TRUE(mentions(stage, R"(yard.script:11: warning: gotomarker: nothing has the targetname 'nowhere')"));
  EXPECT_GT(stage.accum("game_manager", 0), 40);
  EXPECT_EQ(stage.told("round_end"), "6000 won by axis (time limit)");
}

TEST(ScriptFaults, LeaveTheRestOfTheMapRunning) {
  test::MapText text = yard();
  text.add("info_limbo_camera", {{"target", "nothing"}});
  Stage stage(with(on_spawn("cart", "wait 950\nother_mod_action\nwm_announce running"), text));
  EXPECT_EQ(stage.run_to(5s).told("announce"), "1000 running");
  EXPECT_EQ(stage.level.diagnostics().size(), 2U);
  EXPECT_TRUE(mentions(stage, "info_limbo_camera") && mentions(stage, "yard.script:3: warning: unknown action"));
}

TEST(ScriptFaults, SayWhyTheRoundIsNeverSetUp) {
  EXPECT_TRUE(mentions(Stage(with(on_spawn("game_manager", "wm_endround"), {})), "no script_multiplayer"));
}

TEST(ScriptFaults, AFaultyEntityIsNamedWithItsPlace) {
  test::MapText text;
  for (int i = 0; i < 798; ++i) text.add("info_notnull");
  text.add("script_mover", {{"scriptname", "lift"}, {"targetname", "lift1"}, {"origin", "1 2 3"}});
  const Stage stage(with("", text));
  ASSERT_EQ(stage.level.diagnostics().size(), 1U);
  for (const char* part : {"yard.map:", "entity 800", "script_mover 'lift1'", "(1 2 3)", "has no brushes"}) {
    EXPECT_TRUE(mentions(stage, part)) << part;
  }
}

TEST(ScriptLoops, AreCutAndListedOnce) {
  for (const int fan_out : {1, 2}) {
    Stage stage(
        with(fmt::format("cart {{ trigger ping {{\n{}}} }}\nwagon {{ trigger pong {{\n{}}} }}\n{}",
                         repeated("trigger wagon pong\n", fan_out), repeated("trigger cart ping\n", fan_out),
                         on_spawn("post", "wait 0\ntrigger cart ping\nwait 0\ntrigger wagon pong\nwm_announce on"))));
    EXPECT_EQ(stage.run_to(1s).faults(), "1 script-loop");
    EXPECT_TRUE(mentions(
        stage,
        fmt::format("cart trigger ping (line 1) -> wagon trigger pong (line {}) -> cart trigger ping", fan_out + 3)));
    EXPECT_EQ(stage.told("announce"), "200 on");
  }
}

TEST(ScriptLoops, MayCountToAnEndButNotMultiplyWithoutOne) {
  Stage counting(with(
      "cart { spawn { trigger self x\n} trigger x { accum 0 inc 1\naccum 0 abort_if_equal 300\ntrigger self x\n} }"));
  EXPECT_EQ(counting.accum("cart", 0), 300);
  EXPECT_EQ(counting.faults(), "");

  std::string script = "cart { spawn { trigger self 0\n}\n";
  for (int i = 0; i < 60; ++i)
    script += fmt::format("trigger {0} {{ trigger self {1}\ntrigger self {1}\n}}\n", i, i + 1);
  const Level doubling = make_level(with(script + "}"), make_rules(), {});
  ASSERT_EQ(doubling.diagnostics().size(), 1U);
  EXPECT_EQ(doubling.diagnostics()[0].rule, "script-flood");
}

TEST(ScriptLoops, ThatCreateEntitiesComeToAnEnd) {
  const Map map = with(on_spawn("post", repeated("create { classname info_notnull scriptname post }\n", 2)));
  const Level level = make_level(map, make_rules(), {});
  EXPECT_EQ(level.diagnostics().back().rule, "script-flood");
  EXPECT_LT(level.entity_count(), 110'000U);
}

}  // namespace
}  // namespace gentity::et
