// Where the editions run a script differently, and which faults would stop the real server.
#include "engine/core/game_names.hpp"
#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/probe.hpp"
#include "games/et/script/script_mover.hpp"
#include "gentity/et/team.hpp"
#include "yard.hpp"

namespace gentity::et {
namespace {

/// In the words of the probes.
std::string outcome_of(const Map& map, std::string_view action) {
  Stage stage(map.with_script(fmt::format("post {{ trigger go {{\n{}\n}} }}", action), "probe.script"));
  const auto has_stopped = [&] { return std::ranges::any_of(stage.level.diagnostics(), &Diagnostic::fatal); };
  if (has_stopped()) return "stops the server at load";
  raise_event(stage.run_to(1s).level, stage.named("post"), ScriptEvent::trigger, "go");
  return has_stopped() ? "stops the server when run" : "runs";
}

/// "line rule" for each fatal diagnostic of the first second.
std::string fatal_faults(const Map& map) {
  Stage stage(map);
  std::string text;
  for (const Diagnostic& fault : stage.run_to(1s).level.diagnostics()) {
    if (fault.fatal) text += fmt::format("{}{} {}", text.empty() ? "" : "; ", fault.line, fault.rule);
  }
  return text;
}

TEST(ScriptProbes, ActionsAndRangesAreLegacys) {
  NEEDS_REFERENCE_DATA();
  const Map map = with("");
  for (const char* name : {"globalaccum-range", "missing-actions", "icon-and-print-range"}) {
    const Probe probe(name);
    EXPECT_GE(probe.observed().size(), 2U);
    for (const auto& each : probe.observed().items()) {
      EXPECT_EQ(outcome_of(map, each.key()), each.value().get<std::string>()) << each.key();
    }
  }
}

TEST(ScriptProbes, KillLeavesAMoverWithoutHealth) {
  NEEDS_REFERENCE_DATA();
  const Probe probe("kill-mover");
  Stage stage(probe.map());
  const Entity without_health = stage.named("x");
  const Entity with_health = stage.named("y");
  raise_event(stage.run_to(1s).level, stage.named("ctl"), ScriptEvent::trigger, "go");
  EXPECT_EQ(stage.run_to(1100ms).level.shared(without_health).link.linked, probe.observed()["linked_after_100"] == 1);
  EXPECT_EQ(stage.run_to(2100ms).level.alive(without_health), probe.observed()["exists_after_1100"].get<bool>());
  EXPECT_EQ(stage.level.alive(with_health), probe.observed()["with_health_exists"].get<bool>());
}

TEST(ScriptEditions, The260HasItsOwnActionsAndRanges) {
  const Map map = with("").with_edition(Edition::v2_60);
  for (const char* action :
       {"globalaccum 9 set 1", "setaasstate a enabled", "stopcam", "wm_announce_icon 7 a", "printaccum 7"}) {
    EXPECT_EQ(outcome_of(map, action), "runs") << action;
  }
  for (const char* action : {"globalaccum 10 set 1", "wm_announce_icon 8 a", "printaccum 8", "printglobalaccum 8"}) {
    EXPECT_EQ(outcome_of(map, action), "stops the server when run") << action;
  }
  EXPECT_TRUE(mentions(Stage(map.with_script(on_spawn("cart", "globalaccum 8 set 1"), "s")), "overwrites other state"));
}

TEST(ScriptEditions, DecideWhatTextStopsTheLoad) {
  struct Row {
    const char* script;
    PerEdition<const char*> faults;
  };
  for (const Row& row : {Row{"unused\nspawn { }\n}\ncart { }", {.v2_60 = "", .legacy = "1 script-syntax"}},
                         Row{"bot x { y { } }\ncart { }", {.v2_60 = "", .legacy = "1 script-syntax"}},
                         Row{"cart {\nexploded { } }", {.v2_60 = "2 script-unknown-event", .legacy = ""}},
                         Row{"unused { exploded { spawnbot\n} }", {.v2_60 = "", .legacy = ""}}}) {
    for (const Edition edition : editions) {
      EXPECT_EQ(fatal_faults(with(row.script).with_edition(edition)), row.faults(edition)) << row.script;
    }
  }
}

TEST(ScriptEditions, ALateChangeOfClassStops260IfTheClassHasKeysOfItsOwn) {
  const Map map = with("");
  EXPECT_EQ(outcome_of(map, "set { classname props_footlocker }"), "runs");
  EXPECT_EQ(outcome_of(map.with_edition(Edition::v2_60), "set { classname props_footlocker }"),
            "stops the server when run");
  EXPECT_EQ(outcome_of(map.with_edition(Edition::v2_60), "set { classname info_null }"), "runs");
}

TEST(ScriptEditions, OnlyLegacyPublishesAMainObjective) {
  test::MapText text = yard();
  text.add("trigger_objective_info", {{"track", "a"}, {"target", "post"}}, Bounds{{0, 0, 0}, {8, 8, 8}});
  for (const Edition edition : editions) {
    Stage stage(with(on_spawn("cart", "wait 0\nwm_set_main_objective post 0"), text).with_edition(edition));
    EXPECT_EQ(round_of(stage.run_to(1s).level).side(axis).main_objective, edition == Edition::legacy ? "post" : "");
  }
}

TEST(ScriptFaults, AreFatalOnlyWhereTheServerWouldStop) {
  EXPECT_EQ(
      fatal_faults(with(on_spawn("cart", R"(wait 0
      gotomarker nowhere 100
      setstate nobody default
      trigger nobody go
      alertentity post
      attachtotag wagon tag_a
      playanim 1
      playanim 1 2 looping
      playanim 1 2 rate
      set { classname nonesuch }
      entityscriptname
      create { classname info_null })"))),
      "3 script-bad-reference; 6 script-bad-reference; 10 script-argument; 12 script-argument; 13 script-too-late");
  EXPECT_EQ(fatal_faults(with("cart { spawn { trigger self x\n}\ntrigger x { trigger self x\n} }")), "3 script-loop");
  const std::string text(700, 'x');
  EXPECT_EQ(fatal_faults(with(on_spawn("cart", fmt::format("set {{ message {0} track {0} skin {0} }}", text)))),
            "2 script-argument");
}

TEST(ScriptFaults, OfCreatedEntitiesAreFatalAtTheirLines) {
  EXPECT_EQ(fatal_faults(with(on_spawn("post", R"(create { classname func_fakebrush origin "1 2 3" }
      create { classname script_multiplayer }
      create { classname target_speaker }
      create { classname func_door }
      create { classname info_limbo_camera target nothing }
      create { classname path_corner_2 })"))),
            "2 missing-key; 3 duplicate-entity; 4 missing-key; 5 missing-model; 6 missing-target");
}

TEST(ScriptFaults, UsingWhatNeedsAnActivatorIsFatal) {
  test::MapText text = yard();
  text.add("target_teleporter", {{"targetname", "gate"}, {"target", "post"}});
  text.add("func_invisible_user", {{"targetname", "lever"}}, Bounds{{0, 0, 0}, {8, 8, 8}});
  text.add("target_kill", {{"targetname", "harmless"}});
  text.add("target_relay", {{"targetname", "relay"}, {"target", "gate"}});
  for (const char* name : {"gate", "lever", "relay"}) {
    EXPECT_EQ(outcome_of(with("", text), fmt::format("alertentity {}", name)), "stops the server when run") << name;
  }
  EXPECT_EQ(outcome_of(with("", text), "alertentity harmless"), "runs");
}

TEST(ScriptTags, AMissingFileIsReportedOnceForItsModel) {
  Stage stage(with(on_spawn("post", "attachtotag cart tag_a\nattachtotag wagon tag_b\nattachtotag cart tag_c")));
  EXPECT_EQ(stage.faults(), "2 missing-tag");
  EXPECT_TRUE(mentions(stage, "models/cart.md3") && mentions(stage, "--data") && mentions(stage, "a guess"));
}

TEST(ScriptActions, KillNeverFreesADeadMoverAndDoesNotSpareTheCaller) {
  Stage stage(with(on_spawn("post", "wait 200\nkill cart\nwait 0\nkill cart\nkill post")));
  const Entity cart = stage.named("cart");
  const Entity post = stage.named("post");
  EXPECT_TRUE(stage.run_to(2s).level.alive(cart));
  EXPECT_LE(stage.level.health(cart), 0);
  EXPECT_FALSE(stage.level.alive(post));
}

TEST(ScriptActions, KillIsCreditedToWhoeverDestroyedTheRunningEntity) {
  test::MapText text = yard();
  text.add("func_constructible", {{"scriptname", "site"}, {"spawnflags", "9"}}, Bounds{{200, 0, 0}, {208, 8, 8}});
  Stage stage(with("site { death { wait 100\nkill cart\n} }", text));
  stage.run_to(1s).level.apply(input::Join{.client = 0, .team = axis});
  const Entity player = stage.level.player(0);
  stage.level.damage(stage.named("site"),
                     {.amount = 1000, .attacker = player, .inflictor = player, .means = Means::dynamite});
  EXPECT_EQ(stage.run_to(2s).level.get<ScriptMover>(stage.named("cart")).killer, player);
}

TEST(ScriptTurns, AMoverThatFollowsItsTeamDoesNotContinueItsScript) {
  test::MapText text;
  for (const char* name : {"leader", "follower"}) {
    text.add("func_door", {{"scriptname", name}, {"team", "pair"}}, Bounds{{200, 0, 0}, {208, 8, 8}});
  }
  Stage stage(
      with(on_spawn("leader", "wait 950\nwm_announce leader") + on_spawn("follower", "wait 950\nwm_announce follower"),
           text));
  EXPECT_EQ(stage.run_to(2s).told("announce"), "1000 leader");
}

TEST(ScriptActions, ANameTooLongForTheGameIsAWarning) {
  EXPECT_EQ(Stage(with(on_spawn("cart", "trigger self " + std::string(63, 'x')))).faults(), "");
  EXPECT_TRUE(mentions(Stage(with(on_spawn("cart", "trigger self " + std::string(64, 'x')))), "only 63 bytes"));
}

TEST(ScriptEvents, OneThatTheClassDoesNotDeclareIsReported) {
  Stage stage(with(""));
  raise_event(stage.level, stage.named("cart"), ScriptEvent::rebirth);
  EXPECT_EQ(stage.faults(), "");
  raise_event(stage.level, stage.named("cart"), ScriptEvent::built, "final");
  EXPECT_TRUE(mentions(stage, "[undeclared-event]"));
}

}  // namespace
}  // namespace gentity::et
