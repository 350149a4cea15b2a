// The script language, on a small map of our own.
#include <fmt/core.h>

#include <bit>

#include "engine/level/level_state.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/script/client_effects.hpp"
#include "games/et/script/script_mover.hpp"
#include "gentity/et/team.hpp"
#include "support/outside.hpp"
#include "yard.hpp"

namespace gentity::et {
namespace {

TEST(ScriptWaits, KeepTheirGridAtAnyFrameRate) {
  const Map row = with(on_spawn("cart", "wait 950\n" + repeated("wait 101\n", 100) + "wm_endround"));
  const Map loop = with(
      "cart { spawn { wait 950\ntrigger self x\n} trigger x { wait 101\naccum 0 inc 1\n"
      "accum 0 trigger_if_equal 100 cart end\ntrigger self x\n} trigger end { wm_endround\n} }");
  for (const Map& map : {row, loop}) {
    for (const Time frame : {50ms, 25ms, 8ms, 33ms, 100ms}) {
      const Time end = round_outcome(Stage(map, {.frame_length = frame}).run_to(17s).level).value().time - 1s;
      EXPECT_TRUE(end >= 15s && end < 15s + frame) << frame.count() << " ms frames: " << end.count();
    }
  }
}

TEST(ScriptWaits, SleepUntilTheyAreDue) {
  Stage stage(with(on_spawn("cart", "wait 60000\nwm_announce up")));
  EXPECT_EQ(level_state(stage.run_to(5s).level).scheduler.next_awake(0), SlotSet::none);
  EXPECT_EQ(stage.run_to(61s).told("announce"), "60050 up");
}

TEST(ScriptWaits, AtRandomEndWithinTheirSpan) {
  const Map map = with(on_spawn("cart", "wait 950\nwait random 1000 2000\nwm_endround"));
  std::set<Time> ends;
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    ends.insert(round_outcome(Stage(map, {.seed = seed}).run_to(4s).level).value().time);
  }
  EXPECT_GT(ends.size(), 5U);
  EXPECT_TRUE(*ends.begin() >= 2000ms && *ends.rbegin() <= 3050ms);
}

TEST(ScriptWaits, StandStillInAPause) {
  const Map map = with(on_spawn("cart", "wait 2000\nwm_announce a\ngotomarker far 500 wait\nwm_announce b"));
  Stage paused(map);
  for (const Time at : {1s, 3s}) {
    paused.run_to(at).level.apply(input::Pause{true});
    for (int i = 0; i < 1200; ++i) paused.level.frame();
    paused.level.apply(input::Pause{false});
  }
  EXPECT_EQ(paused.run_to(5s).told("announce"), "2050 a; 4050 b");
  EXPECT_EQ(paused.level.hash(), Stage(map).run_to(5s).level.hash());
}

TEST(ScriptEvents, InterruptAndResumeOrDiscard) {
  Stage stage(
      with("cart { spawn { wait 2000\nwm_announce first\nwait 2000\nwm_announce lost\n}"
           " trigger brief { accum 0 inc 1\n} trigger long { wait 0\nwm_announce long\n} }"));
  raise_event(stage.run_to(1s).level, stage.named("cart"), ScriptEvent::trigger, "BRIEF");
  raise_event(stage.run_to(3s).level, stage.named("cart"), ScriptEvent::trigger, "long");
  EXPECT_EQ(stage.run_to(6s).told("announce"), "2050 first; 3050 long");
  EXPECT_EQ(stage.accum("cart", 0), 1);
}

TEST(ScriptEvents, FollowAMoverThroughPainDeathAndRebirth) {
  Stage stage(
      with("cart { pain 50 { wm_announce half\n} death { wm_announce dead\n} rebirth { wm_announce back\n} }\n" +
           on_spawn("post", "wait 1950\nalertentity cart\nwait 0\nkill cart")));
  for (const int amount : {30, 30, 30, 30, 30})
    stage.run_to(stage.level.now() + 200ms).level.damage(stage.named("cart"), {.amount = amount});
  EXPECT_EQ(stage.run_to(3s).told("announce"), "400 half; 800 dead; 2000 back; 2050 dead");
}

TEST(ScriptAccumulators, CountAndTest) {
  Stage stage(
      with(on_spawn("cart",
                    "accum 0 set 2147483647\naccum 0 inc 1\naccum 1 bitset 3\naccum 1 bitset 0\naccum 1 bitreset 0\n"
                    "accum 1 abort_if_not_bitset 3\naccum 1 abort_if_less_than 8\naccum 1 abort_if_greater_than 8\n"
                    "cvar mode abort_if_not_equal 7\ncvar g_gravity abort_if_not_equal 800\n"
                    "globalaccum 9 wait_while_equal 0\nprintaccum 1\naccum 1 abort_if_bitset 3\nprint never") +
           on_spawn("post", "wait 950\nglobalaccum 9 set 1")),
      {.settings = {{"Mode", "7"}}});
  EXPECT_EQ(stage.run_to(2s).told("print"), "1050 accum 1 is 8");
  EXPECT_EQ(stage.accum("cart", 0), std::numeric_limits<int>::min());
  EXPECT_EQ(stage.faults(), "");
}

TEST(ScriptMotion, ATrainKeepsItsDistance) {
  Stage stage(with(on_spawn("wagon", "wait 950\nfollowpath 0 a 400 wait length 100") +
                   on_spawn("cart", "wait 0\nattatchtotrain wagon 50")));
  for (const auto& [time, x] : {std::pair(2000ms, 400.0F), {2900ms, 760.0F}, {4000ms, 800.0F}}) {
    EXPECT_NEAR(stage.run_to(time).level.shared(stage.named("wagon")).origin.x, x, 0.01);
    EXPECT_NEAR(stage.level.shared(stage.named("cart")).origin.x, x + 100, 0.01);
  }
  EXPECT_NEAR(stage.level.shared(stage.named("cart")).angles.y, 180, 0.01);
}

TEST(ScriptMotion, TurnsToAMarkerAndCrushesWhatItCannotPush) {
  Stage stage(with(on_spawn("cart", "wait 4950\ngotomarker post 250 turntotarget wait"),
                   yard().block({{-500, 400, 0}, {500, 420, 200}})));
  stage.run_to(1s).level.apply(input::Join{.client = 0, .team = allies});
  stage.level.apply(input::Place{.client = 0, .origin = {0, 200, 25}});
  stage.run_to(6s);
  EXPECT_GT(stage.level.player_state(stage.level.player(0))->origin.y, 290);
  EXPECT_GT(stage.level.health(stage.level.player(0)), 0);
  stage.run_to(8s);
  EXPECT_NE(stage.told("die").find("crush"), std::string::npos);
  EXPECT_EQ(stage.level.shared(stage.named("cart")).origin, (Vec3{0, 500, 0}));
  EXPECT_EQ(stage.level.shared(stage.named("cart")).angles.y, 90);
}

TEST(ScriptMotion, LeavesAloneWhatIsStuckInSomethingElse) {
  test::MapText text = yard().block({{60, -9, 0}, {70, 9, 9}});
  text.add("props_chair", {{"origin", "65 0 1"}, {"targetname", "chair"}});
  Stage stage(with(on_spawn("cart", "faceangles 0 90 0 1000\nwm_announce turned"), text));
  EXPECT_EQ(stage.run_to(2s).told("announce"), "1000 turned");
  EXPECT_EQ(stage.level.named("chair").size(), 1U);
}

std::string tag_file(const std::string& name, Vec3 offset) {
  std::string bytes = std::string("TAG3\1\0\0\0\1\0\0\0\0\0\0\0", 16) + name + std::string(64 - name.size(), '\0');
  const auto origin = std::bit_cast<std::array<char, sizeof(Vec3)>>(offset);
  return bytes.append(origin.begin(), origin.end()) + std::string(36, '\0');
}

TEST(ScriptFiles, AreFoundBesideTheMapAndArePartOfIt) {
  const test::ScratchFolder folder;
  const auto load = [&](const std::string& script = {}) {
    return Map::load("yard", {.data_folders = {folder.path()}, .game = GameKind::et, .script = script});
  };
  folder.write("maps/yard.map", yard().text());
  folder.write("maps/Yard.script", on_spawn("game_manager", "wm_announce own"));
  const Map own = load();
  EXPECT_EQ(Stage(own).told("announce"), "0 own");
  folder.write("mapscripts/yard.script", on_spawn("game_manager", "wm_announce server"));
  EXPECT_EQ(Stage(load()).told("announce"), "0 server");
  EXPECT_EQ(Stage(load(folder.write("x", on_spawn("game_manager", "wm_announce given")))).told("announce"), "0 given");
  EXPECT_EQ(std::ranges::count(load(folder.write("x", "")).warnings(), "script-empty", &Diagnostic::rule), 1);
  EXPECT_THROW(load(folder.file("absent")), InputError);
  EXPECT_THROW(Stage(load()).level.restore(Stage(own).level.save()), InputError);
  folder.write("mapscripts/yard.script", "");
  EXPECT_EQ(Stage(load()).told("announce"), "0 own");
  EXPECT_EQ(std::ranges::count(load().warnings(), "empty-file", &Diagnostic::rule), 1);
  EXPECT_EQ(&script_of(own), &script_of(Stage(own).level.map()));
}

TEST(ScriptFiles, GiveTagsOrElseTheOriginStandsIn) {
  const test::ScratchFolder folder;
  test::MapText text;
  text.add("info_notnull", {{"scriptname", "post"}});
  text.add("script_mover", {{"scriptname", "cart"}, {"model2", "models/Cart.md3"}}, Bounds{{-8, -8, 0}, {8, 8, 8}});
  folder.write("maps/yard.map", text.text());
  folder.write("maps/yard.script",
               on_spawn("post", "wait 0\nattachtotag cart TAG_TOP") + on_spawn("cart", "faceangles 0 90 0 100"));
  const auto load = [&] { return Map::load("yard", {.data_folders = {folder.path()}, .game = GameKind::et}); };

  folder.write("models/cart.tag", tag_file("tag_top", {10, 0, 50}));
  Stage tagged(load());
  EXPECT_LT(length(tagged.run_to(1s).level.shared(tagged.named("post")).origin - Vec3{0, 10, 50}), 0.01);
  EXPECT_EQ(tagged.faults(), "");

  folder.write("models/cart.tag", tag_file("tag_top", {10, 0, 50}).substr(0, 100));
  Stage untagged(load());
  EXPECT_EQ(untagged.run_to(1s).level.shared(untagged.named("post")).angles.y, 90);
  EXPECT_EQ(untagged.faults(), "3 missing-tag");
  EXPECT_TRUE(std::ranges::count(untagged.level.map().warnings(), "bad-tag-file", &Diagnostic::rule));
}

TEST(ScriptFiles, AScriptFromMemoryGetsTheTagsThatItNames) {
  const test::ScratchFolder folder;
  folder.write("maps/yard.map", test::MapText().text());
  folder.write("maps/yard.script", on_spawn("cart", "changemodel models/own.md3"));
  folder.write("models/own.tag", tag_file("tag_own", {1, 2, 3}));
  folder.write("models/cart.tag", tag_file("tag_top", {10, 0, 50}));
  const std::string script = on_spawn("cart", "changemodel models/cart.md3");
  MapOptions options{.data_folders = {folder.path()}, .game = GameKind::et};
  const Map from_memory = Map::load("yard", options).with_script(script, "other.script");
  options.script = folder.write("other.script", script);

  EXPECT_EQ(from_memory.data().tags.by_file.size(), 1U);
  EXPECT_EQ(from_memory.data().tags.by_file.at("models/cart.tag").at(0).offset, (Vec3{10, 0, 50}));
  EXPECT_EQ(from_memory.data().hash, Map::load("yard", options).data().hash);

  folder.write("models/cart.tag", tag_file("tag_top", {0, 0, 0}));
  EXPECT_EQ(from_memory.with_script(script, "other.script").data().hash, from_memory.data().hash);
}

TEST(ScriptKeys, CreateSetAndDelete) {
  Stage stage(with(on_spawn("post", R"(delete { classname script_mover targetname WAGON }
      create { classname func_fakebrush scriptName wall origin "300 0 0" mins "-8 -8 0" maxs "8 8 99" contents 1 }
      create { classname func_fakebrush origin "1 2 3" }
      create { classname trigger_multiple scriptname pad origin "0 900 0" mins "-9 -9 0" maxs "9 9 9" }
      delete { flavour mint }
      delete { origin "7 7 7" })") +
                   on_spawn("wall", "wait 950\nset {\norigin \"400 0 0\"\ntargetname moved\n}") +
                   on_spawn("pad", "accum 0 inc 1\naccum 0 abort_if_equal 2\nwait 0\nset { classname target_relay }")));
  const auto wall_x = [&] { return stage.level.trace({{100, 0, 10}, {900, 0, 10}}).end.x; };
  EXPECT_NEAR(wall_x(), 292, 0.2);
  EXPECT_EQ(stage.level.shared(stage.named("pad")).box.maxs.x, 9);
  EXPECT_TRUE(script_named(stage.level, "wagon").empty());
  EXPECT_EQ(stage.run_to(1s).faults(), "4 missing-key; 6 script-argument; 7 script-no-match");
  EXPECT_NEAR(wall_x(), 392, 0.2);
  EXPECT_EQ(stage.level.named("moved").size(), 1U);
  EXPECT_EQ(stage.level.classname(stage.named("pad")), "target_relay");
  EXPECT_EQ(stage.accum("pad", 0), 2);
}

TEST(ScriptKeys, SetAgainAndAgainTakesNoMoreRoom) {
  Stage stage(
      with("post { trigger a { set { classname target_delay scriptname post }\n}"
           " trigger b { set { classname func_timer scriptname post }\n} }"));
  const auto size_after = [&](int changes) {
    for (int i = 0; i < changes; ++i)
      raise_event(stage.level, stage.named("post"), ScriptEvent::trigger, i % 2 == 0 ? "a" : "b");
    return stage.level.save().size();
  };
  const std::size_t size = size_after(2);
  EXPECT_EQ(stage.level.classname(stage.named("post")), "func_timer");
  EXPECT_LT(size_after(200), size + 16);
}

TEST(EntityStates, HideAndBringBackCrushingWhatIsInside) {
  Stage stage(with(on_spawn(
      "post",
      "wait 200\nsetstate wagon invisible\nsetstate cart underconstruction\nwait 5000\nsetstate cart default")));
  const Entity cart = stage.named("cart");
  EXPECT_EQ(stage.run_to(1s).level.trace({{-100, 0, 10}, {100, 0, 10}}).fraction, 1);
  EXPECT_TRUE(stage.level.shared(cart).link.linked);
  stage.level.damage(cart, {.amount = 10});
  EXPECT_EQ(stage.level.health(cart), 100);
  stage.level.apply(input::Join{.client = 0, .team = allies});
  stage.level.apply(input::Place{.client = 0, .origin = {0, 0, 25}});
  EXPECT_NE(stage.run_to(6s).told("die").find("crush"), std::string::npos);
  EXPECT_EQ(stage.level.trace({{-100, 0, 60}, {100, 0, 60}}).entity, cart);
}

TEST(RoundEnd, HasItsCauseAcrossWaits) {
  Stage stage(
      with("post { trigger go { wait 100\ntrigger game_manager win\n} }\n"
           "game_manager { trigger win { wm_objective_status 1 1 1\nwm_setwinner 1\nwait 500\nwm_endround\n"
           "wait 0\nwm_setwinner 0\nwm_announce late\n} }"));
  raise_event(stage.run_to(1s).level, stage.named("post"), ScriptEvent::trigger, "go");
  EXPECT_EQ(stage.run_to(3s).told("objective"), "1150 1 done for the allies");
  EXPECT_EQ(stage.told("intermission"), "1700 allies");
  EXPECT_EQ(stage.told("announce"), "");
  EXPECT_EQ(round_outcome(stage.level).value().winner, "allies");

  std::string causes;
  for (auto id = std::ranges::find(stage.log, "intermission", &Stage::Entry::kind)->cause; id != 0;
       id = stage.log[id - 1].cause) {
    const Stage::Entry& entry = stage.log[id - 1];
    if (entry.kind == "script" || entry.kind == "round_end") causes += entry.text + "; ";
  }
  EXPECT_EQ(causes, "won by allies (script); line 4: trigger win; line 1: trigger go; ");
}

TEST(RoundEnd, AtTheTimeLimitAsksTheScriptFirst) {
  const auto script = [](int winner) {
    return with(
        fmt::format("game_manager {{ spawn {{ wm_set_round_timelimit 0.05\nwm_setwinner {}\n}}"
                    " trigger timelimit_hit {{ wm_setwinner 1\n}} }}",
                    winner));
  };
  Stage stage(script(0));
  EXPECT_EQ(stage.run_to(4s).told("round_end"), "3000 won by allies (time limit)");
  EXPECT_EQ(stage.told("intermission"), "3050 allies");
  EXPECT_EQ(Stage(script(-1)).run_to(9s).told("round_end"), "");
  EXPECT_EQ(Stage(script(0), {.settings = {{"g_userTimeLimit", "0.1"}}}).run_to(9s).told("time_limit"), "6000 ");
}

TEST(ScriptOutput, KeepsAMappersTextInsideItsArgument) {
  Stage stage(
      with(on_spawn("cart", "wm_announce \"two\nlines; quit\"\nremapshader a b\nremapshaderflush\nremapshader a c")));
  stage.level.frame();
  const std::string& command = outbox_of(stage.level).commands().at(0).text;
  EXPECT_TRUE(command.starts_with("cpm \"two") && command.ends_with("lines; quit\" 13")) << command;
  EXPECT_EQ(stage.level.get<ClientEffects>(world_entity).published_swaps.at(0).to, "b");
}

}  // namespace
}  // namespace gentity::et
