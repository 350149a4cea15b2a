// Each rule on the smallest map or script that breaks it, and silence where there is no fault.
#include "tools/check/rules.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "gentity/gentity.hpp"
#include "support/map_text.hpp"
#include "tools/check/check.hpp"
#include "tools/check/entity_graph.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

using test::MapText;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;
using Lines = std::vector<std::string>;

constexpr Bounds box{{100, 100, 0}, {164, 164, 64}};

/// "error rule: message" for each but the notes. No rule may be unknown to the book, or graver than it says.
Lines told(const Report& report, Severity least = Severity::warning) {
  Lines lines;
  for (const Diagnostic& finding : report.findings) {
    const LintRule* rule = find_rule(finding.rule);
    EXPECT_TRUE(rule != nullptr && finding.severity <= rule->severity) << finding.rule;
    if (finding.severity < least) continue;
    lines.push_back(fmt::format("{} {}: {}", to_string(finding.severity), finding.rule, finding.message));
  }
  return lines;
}

auto finding(const std::string& start, const std::string& words = "") {
  return AllOf(StartsWith(start + ':'), HasSubstr(words));
}

/// Entities are separated by `;`. Each is its class and then keys and values; `#` before a class gives it a brush.
MapText& add(MapText& map, std::string_view entities) {
  for (const std::string_view entity : split(entities, ";")) {
    const std::vector<std::string_view> words = split(entity, " ");
    std::vector<KeyValue> keys;
    for (std::size_t i = 1; i + 1 < words.size(); i += 2) {
      KeyValue& pair = keys.emplace_back(KeyValue{std::string(words[i]), std::string(words[i + 1])});
      std::ranges::replace(pair.value, '/', ' ');
      std::ranges::replace(pair.value, '+', ';');
    }
    const bool is_brush = words[0].starts_with('#');
    map.add(std::string(words[0].substr(is_brush ? 1 : 0)), keys, is_brush ? std::optional(box) : std::nullopt);
  }
  return map;
}

Map arena_map(std::string_view entities) {
  MapText map;
  return Map::from_source(add(map, entities).text(), "test.map", GameKind::arena);
}

/// The given script begins on line 1. What a sound map needs comes after it, and after the given entities.
Map et_map(std::string_view entities, const std::string& script = "") {
  MapText map;
  add(map, entities);
  add(map,
      "script_multiplayer;team_WOLF_objective description Camp origin 0/0/24;"
      "team_CTF_redspawn spawnflags 2 origin 500/0/24;team_CTF_bluespawn spawnflags 2 origin -500/0/24");
  return Map::from_source(map.text(), "test.map", GameKind::et)
      .with_script(script + "\ngame_manager\n{\ntrigger timelimit_hit\n{\nwm_endround\n}\n}\n", "test.script");
}

/// Actions are separated by `;`, and begin on line 5.
std::string spawning(std::string actions, const std::string& more_handlers = "") {
  std::ranges::replace(actions, ';', '\n');
  return fmt::format("thing\n{{\nspawn\n{{\n{}\n}}\n{}\n}}\n", actions, more_handlers);
}

Lines in_arena(std::string_view entities) { return told(check_map(arena_map(entities))); }
Lines in_et(std::string_view entities, const std::string& script = "") {
  return told(check_map(et_map(entities, script)));
}
Lines of_actions(const std::string& actions, const std::string& entities = "", const std::string& handlers = "") {
  return in_et("#script_mover scriptname thing;" + entities, spawning(actions, handlers));
}
Report alone(const std::string& script) { return check_script(script, "test.script"); }

std::string times(int count, const std::function<std::string(int)>& piece) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece(i);
  return text;
}

TEST(Check, FindsNothingInSoundMaps) {
  EXPECT_THAT(told(check_map(demo_map()), Severity::note), IsEmpty());
  EXPECT_THAT(in_arena("#func_button target gate;#func_door targetname GATE;light light 300 _color 1/1/1 origin 0/0/9"),
              IsEmpty());
  EXPECT_THAT(in_et(""), IsEmpty());
}

TEST(Check, JudgesClassesAndKeysByTheirDeclarations) {
  EXPECT_THAT(in_arena("func_dor;func_dor"),
              ElementsAre(finding("warning unknown-class", "mean func_door? (likewise entity 3)")));
  EXPECT_THAT(in_arena("#func_door sped 5"), ElementsAre(finding("warning unknown-key", "did you mean speed")));
  EXPECT_THAT(in_arena("#func_door speed 1,5"), ElementsAre(finding("warning bad-value", "read as 1")));
  EXPECT_THAT(in_arena("info_notnull origin 1/2"), ElementsAre(finding("warning bad-value", "3 numbers")));
  EXPECT_THAT(in_arena("#func_door lip 1 lip 2"), ElementsAre(finding("warning duplicate-key", "first")));
  EXPECT_THAT(in_arena("info_notnull gametype ffa,tourney"),
              ElementsAre(finding("warning unknown-game-type", "'tourney'")));
  EXPECT_THAT(in_arena("#func_door LIP 3 _castshadows 0"), IsEmpty());
  EXPECT_THAT(in_et("#func_door LIP 3 SPEED 3"), ElementsAre(finding("warning key-case", "'lip'")));
  EXPECT_THAT(told(check_map(arena_map("#func_door height 3 spawnflags 64")), Severity::note),
              ElementsAre(finding("note unused-key"), finding("note unknown-spawnflag")));
}

TEST(Check, SaysWhatAGameTypeLacks) {
  const std::string flags = "team_CTF_redflag origin 0/0/24;team_CTF_blueflag origin 99/0/24;";
  const std::string lacks = "warning game-type-entities";
  const auto in_arena = [](const std::string& entities, const LevelOptions& options = {}) {
    return told(check_map(arena_map(entities), options));
  };
  EXPECT_THAT(in_arena(flags + "team_redobelisk;team_blueobelisk"), IsEmpty()) << "it need not suit every type";
  EXPECT_THAT(
      in_arena("team_CTF_redflag origin 0/0/24;team_CTF_blueflag origin 99/0/24 gametype ffa"),
      ElementsAre(finding(lacks, "is for capture the flag, but in that game type the map has no team_CTF_blueflag")));
  EXPECT_THAT(
      in_arena(flags + "team_neutralobelisk;team_redobelisk gametype ctf;team_blueobelisk gametype ctf"),
      ElementsAre(finding(lacks, "is for harvester, but in that game type the map has no team_redobelisk and no")));
  EXPECT_THAT(in_arena(flags, {.settings = {{"g_gametype", "5"}}}),
              ElementsAre(finding(lacks, "has no team_CTF_neutralflag in one flag")));
  EXPECT_THAT(in_arena("domination_point origin 0/0/0"),
              ElementsAre(finding("warning item-in-solid", "team_dom_point")));
}

TEST(Check, KnowsTheWordsThatAKeyMayHave) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"#func_door allowteams 1", "holds none of axis, allies, cvops, so everybody may use it"},
      {"#func_door allowteams axis,cvop", "holds 'cvop', which the game ignores"},
      {"#func_door type 9", "none of 0, 1"},
      {"#func_explosive type wod", "none of wood, glass"},
      {"#func_explosive constructible_class 1", "none of 0, 2, 3"},
      {"#func_explosive constructible_weaponclass 4", "none of 0, 1, 2, 3"},
      {"#func_invisible_user cursorhint activate", "HINT_ACTIVATE"},
      {"#script_mover scriptname tank gun brownie", "so the gun is an MG42"},
      {"dlight style 20", "no way to flicker"}};
  for (const auto& [entity, words] : cases)
    EXPECT_THAT(in_et(entity), ElementsAre(finding("warning bad-value", words)));
  EXPECT_THAT(in_et("#func_door allowteams Axis,CVops type 5;#func_explosive type Glass cursorhint hint_none"),
              IsEmpty());
  EXPECT_THAT(in_arena("target_location count 9"), ElementsAre(finding("warning bad-value", "none of 0")));
  EXPECT_THAT(of_actions("set;{;allowteams red;}"), Contains(finding("warning bad-value", "everybody")));
}

TEST(Check, KnowsWhichKeysEnemyTerritoryActsOn) {
  EXPECT_THAT(told(check_map(et_map("#func_door time 50")), Severity::note), IsEmpty());
  EXPECT_THAT(in_et("#func_button allowteams axis"), ElementsAre(finding("warning no-effect", "either team")));
  EXPECT_THAT(in_et("target_give target pack;item_health targetname pack origin 0/0/50"),
              ElementsAre(finding("warning no-effect", "gives nothing")));
}

TEST(Check, TellsThatAWaitDoesNotHoldBackActivate) {
  const std::string pad = "#trigger_multiple scriptname thing wait 5";
  EXPECT_THAT(in_et(pad, spawning("", "activate\n{\nwm_announce x\n}")),
              ElementsAre(finding("warning activate-ignores-wait")));
  const Map guarded = et_map(pad, spawning("", "activate\n{\nwm_announce x\nremove\n}"));
  EXPECT_THAT(told(check_map(guarded), Severity::note), ElementsAre(finding("note activate-ignores-wait")));
}

TEST(Check, AnOnlyObjectiveThatNoTriggerTakesIsAnError) {
  const std::string gold = "team_CTF_redflag origin 0/0/50;";
  EXPECT_THAT(in_et(gold + "#trigger_flagonly spawnflags 2"),
              ElementsAre(finding("error broken-objective", "needs spawnflag 1")));
  EXPECT_THAT(in_et(gold + "#trigger_flagonly_multiple"), ElementsAre(finding("error broken-objective")));
  EXPECT_THAT(in_et(gold + "#trigger_flagonly spawnflags 1"), IsEmpty());
  EXPECT_THAT(in_et(gold + "#trigger_flagonly scriptname thing", spawning("set;{;spawnflags 1;}")), IsEmpty());
  EXPECT_THAT(in_et(gold + "team_CTF_blueflag origin 0/90/50;#trigger_flagonly spawnflags 1"),
              ElementsAre(finding("warning broken-objective", "spawnflag 2")));
}

TEST(Check, CountsWhatAnEntitysOwnScriptDoesForIt) {
  const std::string speaker = "target_speaker noise a.wav targetname horn scriptname thing";
  EXPECT_THAT(in_et(speaker, spawning("playsound b.wav")), IsEmpty());
  EXPECT_THAT(in_et(speaker, spawning("wait 50")), ElementsAre(finding("warning never-fired")));
  EXPECT_THAT(of_actions("wait 50;trigger holder go", "target_script_trigger targetname h scriptname holder target go",
                         "}\nholder\n{\ntrigger go\n{\nwm_announce x\n}"),
              IsEmpty());

  const std::string area = "create;{;classname team_WOLF_objective;scriptname yard;origin \"0 0 9\";}";
  const std::string named = "yard\n{\nspawn\n{\nset\n{\nmessage Yard\n}\n}\n}\n";
  EXPECT_THAT(told(alone(spawning(area) + named)), IsEmpty());
  EXPECT_THAT(in_et("#script_mover scriptname thing", spawning(area + ";wait 500;setautospawn Yard 0") + named),
              IsEmpty());
  EXPECT_THAT(of_actions(area), ElementsAre(finding("warning missing-key")));
}

Lines under(Edition edition, const Map& map) { return told(check_map(map.with_edition(edition)), Severity::note); }

TEST(Check, GivesOneNoteForWhatWouldStopTheOtherEdition) {
  const Map old = et_map("#script_mover scriptname thing", spawning("aiscriptname a;aiscriptname b"));
  EXPECT_THAT(under(Edition::v2_60, old),
              ElementsAre(finding("note other-edition", "ET: Legacy would have an error here, and 1 more")));
  EXPECT_THAT(under(Edition::legacy, old), ElementsAre(StartsWith("error"), StartsWith("error")));
  const Map recent = et_map("#script_mover scriptname thing", spawning("printaccum 9"));
  EXPECT_THAT(under(Edition::legacy, recent), ElementsAre(finding("note other-edition", "W:ET 2.60")));
  EXPECT_THAT(under(Edition::legacy, et_map("func_door")), ElementsAre(finding("error missing-model")));
}

TEST(Check, NamesWhatBelongsToTheOtherEdition) {
  const Map map = et_map("weapon_mp34 origin 0/0/50;#trigger_multiple numPlayers 2 spawnflags 512");
  EXPECT_THAT(under(Edition::legacy, map), IsEmpty());
  EXPECT_THAT(under(Edition::v2_60, map),
              ElementsAre(finding("warning unknown-class", "only ET: Legacy has this class"),
                          finding("warning unknown-key", "only ET: Legacy has the key 'numPlayers'"),
                          finding("note unknown-spawnflag", "only ET: Legacy has the spawnflag 512")));
  const Map fake = et_map("func_fakebrush origin 0/0/9 mins 0/0/0 maxs 8/8/8 contents 1");
  EXPECT_THAT(under(Edition::v2_60, fake), ElementsAre(finding("note needs-etpro")));
  EXPECT_THAT(under(Edition::legacy, fake), IsEmpty());
}

TEST(Check, FollowsTargets) {
  EXPECT_THAT(in_arena("#func_button target gaet;#func_door targetname gate"),
              ElementsAre(finding("warning missing-target", "did you mean gate?"), finding("warning never-fired")));
  EXPECT_THAT(in_arena("#trigger_teleport target exit"), ElementsAre(finding("error missing-target")));
  EXPECT_THAT(in_arena("#trigger_teleport target exit;info_null targetname exit"),
              ElementsAre(finding("error inert-target", "gone")));
  EXPECT_THAT(in_arena("#func_button target spot;info_notnull targetname spot"),
              ElementsAre(finding("warning inert-target", "cannot be used")));
  EXPECT_THAT(in_arena("#trigger_push target top;info_notnull targetname top"),
              ElementsAre(finding("error unreachable-target")));
  EXPECT_THAT(in_arena("#trigger_push target top;info_notnull targetname top origin 0/0/300 notteam 1"),
              ElementsAre(finding("warning missing-target", "(in team deathmatch and capture the flag)")));
  EXPECT_THAT(in_arena("#func_train target a;path_corner targetname a target b"),
              ElementsAre(finding("error missing-target", "'b'")));
  const std::string relay = ";target_relay targetname r";
  EXPECT_THAT(in_et("#func_static spawnflags 2 target r" + relay), IsEmpty());
  EXPECT_THAT(in_et("#func_static spawnflags 6 target r" + relay), ElementsAre(finding("warning never-fired")));
  EXPECT_THAT(in_arena("misc_teleporter_dest targetname exit"), ElementsAre(finding("warning unused-name")));
  EXPECT_THAT(in_arena("#trigger_multiple targetname me target me"), ElementsAre(finding("warning self-target")));
  EXPECT_THAT(in_arena("#trigger_teleport target exit;target_teleporter targetname exit"), IsEmpty());
  const Map stripped =
      arena_map("#func_static").edited(std::array{EntityEdit{2, {{"model", {}}, {"classname", "info_null"}}}});
  EXPECT_THAT(told(check_map(stripped)), ElementsAre(finding("warning unused-model", "*1")));
}

TEST(Check, FindsWhatPlayersAndItemsAreStuckIn) {
  EXPECT_THAT(in_arena("info_player_deathmatch origin 0/0/10"), ElementsAre(finding("warning spawn-in-solid")));
  EXPECT_THAT(in_arena("info_player_deathmatch origin 0/0/16"), IsEmpty());
  EXPECT_THAT(in_et("team_CTF_redspawn origin 0/0/10"), ElementsAre(finding("warning spawn-in-solid")));
  EXPECT_THAT(in_et("info_player_deathmatch origin 0/0/10"), IsEmpty());
  EXPECT_THAT(in_arena("item_quad origin 0/0/0"), ElementsAre(finding("warning item-in-solid")));
  const Map empty = arena_map("").edited(std::array{EntityEdit{1, {{"classname", "info_notnull"}}}});
  EXPECT_THAT(told(check_map(empty)), ElementsAre(finding("error no-spawn-point")));
  EXPECT_THAT(in_arena("team_CTF_redflag origin 0/0/30"), ElementsAre(finding("warning broken-objective", "blueflag")));
}

TEST(Check, FindsWhatStopsEnemyTerritoryAsItLoads) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"func_door", "missing-model"},
      {"#script_mover", "missing-key"},
      {"script_multiplayer", "duplicate-entity"},
      {"#trigger_objective_info", "missing-key"},
      {"#trigger_objective_info track x spawnflags 4", "missing-key"},
      {"#trigger_objective_info track x target gone", "missing-target"},
      {"#trigger_objective_info track x target c;#func_constructible targetname c spawnflags 4;"
       "#func_constructible targetname c spawnflags 4",
       "wrong-target"},
      {"#func_constructible", "missing-key"},
      {"misc_landmine", "missing-key"},
      {"#func_constructible spawnflags 5", "broken-objective"},
      {"#func_constructible spawnflags 7 constages a+;info_notnull targetname a", "missing-stage"},
      {"#func_constructible spawnflags 7 constages a+ desstages a+a+;#func_brushmodel targetname a", "missing-stage"},
      {"#func_constructible spawnflags 7 constages a+a+a+;#func_brushmodel targetname a", "too-many-stages"},
      {"info_limbo_camera", "missing-target"},
      {"#trigger_heal target gone", "missing-target"},
      {"#func_static damageparent gone", "missing-target"},
      {"#func_debris targetname d", "missing-target"},
      {"target_speaker", "missing-key"},
      {"misc_gamemodel spawnflags 2", "missing-key"},
      {"#func_door key 19", "bad-value"},
      {"func_fakebrush origin 0/0/0", "missing-key"},
      {"#func_button target s;shooter_grenade targetname s", "crashing-class"},
      {times(19, [](int) { return "#trigger_objective_info track x;"; }), "stock-limit"},
      {times(16, [](int) { return "team_WOLF_objective description x;"; }), "stock-limit"},
      {"info_notnull " + times(64, [](int i) { return fmt::format("_{} 1 ", i); }), "stock-limit"},
      {times(1000, [](int) { return "info_notnull;"; }), "too-many-entities"},
  };
  for (const auto& [entities, rule] : cases)
    EXPECT_THAT(in_et(entities), Contains(finding("error " + rule))) << entities.substr(0, 80);
  EXPECT_THAT(in_et(times(900, [](int) { return "info_notnull;"; })),
              ElementsAre(finding("warning near-limit", "1022")));
  const Map no_area = et_map("").edited(std::array{EntityEdit{3, {{"classname", "info_null"}, {"description", {}}}}});
  EXPECT_THAT(told(check_map(no_area)), ElementsAre(finding("error no-spawn-area")));
}

TEST(Check, AdoptsTheFatalKeysThatClassesReport) {
  EXPECT_THAT(in_et("#func_door key 19"), ElementsAre(finding("error bad-value", "from -2 to 18, not 19")));
  EXPECT_THAT(in_et("misc_gamemodel spawnflags 2"), ElementsAre(finding("error missing-key", "'frames'")));
  EXPECT_THAT(in_et("#trigger_objective_info track x spawnflags 4"),
              ElementsAre(finding("error missing-key", "'override'")));
  const Report report = check_map(et_map("#func_door key 19"));
  const auto found = std::ranges::find(report.findings, "bad-value", &Diagnostic::rule);
  ASSERT_NE(found, report.findings.end());
  EXPECT_EQ(found->excerpt, R"("key" "19")");
}

TEST(Check, FindsObjectivesThatCannotBeAchieved) {
  const std::string gate =
      "#trigger_objective_info track x spawnflags 1 target g;#func_explosive targetname g scriptname thing";
  EXPECT_THAT(in_et(gate), ElementsAre(finding("warning broken-objective", "constructible_class")));
  EXPECT_THAT(in_et(gate, spawning("constructible_class 3")), IsEmpty());
  EXPECT_THAT(in_et("team_CTF_redflag origin 0/0/50"), ElementsAre(finding("warning broken-objective", "delivered")));
  EXPECT_THAT(in_et("#func_explosive scriptname thing", spawning("", "death\n{\nwm_announce x\n}")),
              ElementsAre(finding("warning script-unused-handler", "only when it is used")));
}

TEST(Check, FindsARoundThatNothingEnds) {
  const auto round = [](const std::string& body) { return in_et("", "game_manager\n{\n" + body + "\n}"); };
  const std::string win = "\ntrigger win\n{\nwm_endround\n}";
  EXPECT_THAT(round("spawn\n{\nwm_set_round_timelimit 5\n}"),
              Contains(finding("warning round-cannot-end", "only the time limit")));
  EXPECT_THAT(round(win), Contains(finding("error round-cannot-end", "never ends")));
  EXPECT_THAT(round("spawn\n{\naccum 0 abort_if_not_equal 2\ntrigger self win\n}" + win),
              Contains(finding("error round-cannot-end")));
  EXPECT_THAT(round("spawn\n{\nwait 5000\ntrigger self win\n}" + win),
              ElementsAre(finding("warning script-duplicate-block")));
}

TEST(Check, JudgesEveryActionWithoutRunningIt) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"wait", "error script-argument"},
      {"accum 10 set 1", "error script-argument"},
      {"accum 1 dec 1", "error script-argument"},
      {"setstate spot hidden", "error script-argument"},
      {"wm_setwinner 2", "error script-argument"},
      {"gotomarker spot 100 relative", "error script-argument"},
      {"delete { colour red }", "error script-argument"},
      {"wait soon", "warning script-argument"},
      {"gotomarker nowhere 100", "error script-bad-reference"},
      {"gotomarker brief 100", "error script-bad-reference"},
      {"followspline 0 spot 100", "error script-bad-reference"},
      {"alertentity spot", "error script-bad-reference"},
      {"construct spot", "error script-bad-reference"},
      {"setautospawn Town 0", "error script-bad-reference"},
      {"alertentity giver", "error missing-activator"},
      {"create { classname info_notnull }", "error script-too-late"},
      {"gotomarker spot 100 wiat", "warning script-ignored-word"},
      {"remove spot", "warning script-ignored-word"},
      {"setstate nowhere default", "warning script-no-match"},
      {"trigger nobody go", "warning script-no-match"},
      {"accum 0 set 1;accum 0 trigger_if_equal 1 self go", "warning script-no-match"},
      {"trigger self go", "warning script-no-handler"},
      {"trigger global go", "warning script-no-handler"},
      {"setautospawn Sign 0", "warning script-blocks-for-ever"},
      {"gotomarker spot 100;gotomarker spot 100", "warning script-skipped-move"},
      {"accum 3 abort_if_equal 0", "warning script-unset-accumulator"},
      {"abortifnotsingleplayer;wm_announce x", "warning script-dead-action"},
  };
  const std::string entities =
      "info_notnull targetname spot message Sign;info_null targetname brief;target_remove_powerups targetname giver;"
      "#func_button target giver";
  for (const auto& [actions, start] : cases) {
    EXPECT_THAT(of_actions("wait 60000;" + actions, entities), ElementsAre(finding(start))) << actions;
  }
}

TEST(Check, KnowsWhichEntitiesExistWhenAnActionRuns) {
  EXPECT_THAT(of_actions("gotomarker later 100", "path_corner targetname later"),
              ElementsAre(finding("error script-bad-reference", "after a wait")));
  EXPECT_THAT(of_actions("wait 50;gotomarker brief 100", "info_null targetname brief"), IsEmpty());
  EXPECT_THAT(of_actions("wait 5000;setstate gun invisible", "misc_mg42 targetname gun origin 0/300/30"), IsEmpty());
  EXPECT_THAT(of_actions("create { classname info_notnull targetname made };wait 5000;gotomarker made 9"), IsEmpty());
  EXPECT_THAT(of_actions("set { target \"\" }", "shooter_grenade"), Not(Contains(finding("error crashing-class"))));
  EXPECT_THAT(of_actions("", "", "trigger unused\n{\nwait\n}"),
              ElementsAre(finding("warning script-argument", "fatal once")));
}

TEST(Check, OneWrongNameInManyPlacesLeavesSuggestionsForTheOthers) {
  // 800 names, compared for each of 800 entities, would be more than the checker spends.
  const std::string crowd =
      times(800, [](int i) { return fmt::format("info_null targetname spot{} target lost;", i); });
  EXPECT_THAT(in_arena(crowd + "#func_button target gaet;#func_door targetname gate"),
              Contains(finding("warning missing-target", "did you mean gate?")));
}

TEST(Check, FindsHandlersAndBlocksThatNeverRun) {
  EXPECT_THAT(of_actions("trigger self a", "", "trigger\n{\nwait 1\n}\ntrigger a\n{\nwait 1\n}"),
              ElementsAre(finding("warning script-hidden-handler")));
  EXPECT_THAT(of_actions("trigger self a;wm_announce x", "", "trigger a\n{\nwait 1\n}"),
              ElementsAre(finding("warning script-dead-action")));
  EXPECT_THAT(of_actions("", "", "built finl\n{\nwait 1\n}"),
              ElementsAre(finding("warning script-unused-handler", "mean final")));
  EXPECT_THAT(in_et("info_notnull scriptname thinh", spawning("wm_announce x")),
              ElementsAre(finding("warning script-no-block", "mean thing"),
                          finding("warning script-unused-block", "mean thinh")));
  EXPECT_THAT(in_et("", spawning("fly away")), Contains(finding("warning script-unknown-action", "fatal once")));
}

// The checker's table of arguments and the runner's code are written apart, so they are held together here.
TEST(Braces, ALostOneIsToldOnceWhereItWasAndHidesNoOtherFault) {
  const Lines lines{"first",
                    "{",
                    "spawn",
                    "{",
                    "create",
                    "{",
                    "classname info_notnull",
                    "}",
                    "wm_announce a",
                    "}",
                    "trigger go",
                    "{",
                    "wait 5",
                    "}",
                    "}",
                    "second",
                    "{",
                    "death",
                    "{",
                    "wiat 5",
                    "}",
                    "}"};
  for (std::size_t lost = 0; lost < lines.size(); ++lost) {
    if (lines[lost] != "{" && lines[lost] != "}") continue;
    const Report report = alone(times(static_cast<int>(lines.size()),
                                      [&](int i) { return (std::cmp_equal(i, lost) ? "" : lines[i]) + "\r\n"; }));
    EXPECT_THAT(told(report),
                UnorderedElementsAre(HasSubstr("script-brace:"), finding("error script-unknown-action", "wiat")))
        << lost;
    const auto slip = std::ranges::find(report.findings, "script-brace", &Diagnostic::rule);
    ASSERT_NE(slip, report.findings.end());
    EXPECT_NEAR(slip->line, lost + 1, 1);
  }
}

TEST(Braces, OtherSlipsAreNamed) {
  EXPECT_THAT(told(alone(spawning("wm_announce \"a b;wait 5;wm_announce \"c d\""))),
              ElementsAre(finding("error script-open-quote")));
  EXPECT_THAT(told(alone(spawning("wm_announce \"two;long lines\";wait 5"))), IsEmpty());
  EXPECT_THAT(told(alone("a\n{\nspawn{\nwait 1\n}\n}")),
              ElementsAre(finding("error script-brace", "'spawn{' as one word")));
  EXPECT_THAT(told(alone("a\n{\nspawn { wait 1 }\n}")),
              ElementsAre(finding("error script-brace", "a line of its own")));
  EXPECT_THAT(told(alone("a\n{\nspawn\n{\n}\n}\ndeath\n{\nwait 1\n}\n}")),
              ElementsAre(finding("error script-brace", "too early")));
  EXPECT_THAT(told(alone("a\n{\n{\nspawn\n{\n}\n}")), ElementsAre(finding("warning script-brace", "opens nothing")));
  EXPECT_THAT(told(alone("a\n{\n}\n}")), ElementsAre(finding("error script-syntax")));
  EXPECT_THAT(told(alone("entity a {\ntrigger\ngo {\nwait 1\n} }")), IsEmpty());
}

TEST(Check, AScriptAloneIsCheckedAsFarAsItCanBe) {
  EXPECT_THAT(told(alone(spawning("setstate anything default;gotomarker anywhere 5 wait"))), IsEmpty());
  EXPECT_THAT(told(alone(spawning("trigger other go;wm_setwinner 5"))),
              ElementsAre(finding("warning script-no-handler"), finding("error script-argument")));
  EXPECT_THAT(told(alone(spawning("create { classname func_fakebrush origin \"0 0 0\" }"))),
              ElementsAre(finding("error missing-key")));
  EXPECT_THAT(told(alone("a\n{\nspwan\n{\n}\n}")), ElementsAre(finding("error script-unknown-event", "mean spawn")));
  EXPECT_THAT(told(alone(spawning(times(196, [](int) { return "wait 1;"; })))),
              ElementsAre(finding("error script-limit")));
  EXPECT_THAT(told(alone(spawning(times(256, [](int i) { return fmt::format("playsound s{};", i); })))),
              Contains(finding("error stock-limit", "sounds")));
  EXPECT_THAT(told(alone(std::string("\xFF\xFE"
                                     "a\0 \0{\0",
                                     8))),
              Contains(finding("error script-nul", "UTF-16")));
  EXPECT_THAT(told(alone("")), ElementsAre(finding("warning script-empty")));
}

TEST(Check, SurvivesAnyScript) {
  const Lines words{"{",         "}",          "{",           "}",     "\n",     "\n",   "\n",
                    "thing",     "spawn",      "trigger",     "self",  "global", "wait", "create",
                    "set",       "\"",         "\"\"",        "\"}\"", "{}",     "//",   "/*",
                    "classname", "scriptname", "alertentity", "bot",   "entity", "1",    std::string(1, '\0')};
  const Map map = et_map("#script_mover scriptname thing targetname thing");
  std::mt19937 random(1);
  std::size_t errors = 0;
  for (int i = 0; i < 150; ++i) {
    const std::string text =
        times(i % 50, [&](int) { return words[random() % words.size()] + (random() % 8 == 0 ? "" : " "); });
    const Report report =
        i % 2 == 0 ? alone(text) : check_map(map.with_script("thing { spawn {\n" + text, "test.script"));
    errors += told(report, Severity::error).size();
  }
  EXPECT_GT(errors, 50U);
}

TEST(Pitfall12, TheCheckerReportsLoopsButNotDelaysOrChains) {
  const std::string start = "#func_button target a;target_relay targetname a target b;";
  EXPECT_THAT(in_arena(start + "target_relay targetname b target a"),
              ElementsAre(finding("error target-loop", "target_relay 'a' -> target_relay 'b' -> target_relay 'a'")));
  EXPECT_THAT(
      in_arena(
          start +
          "target_relay targetname a target b;target_relay targetname b target a;target_relay targetname b target a"),
      Contains(finding("error target-loop")));
  EXPECT_THAT(in_arena(start + "target_delay targetname b target a"), IsEmpty());
  const std::string chain =
      times(600, [](int i) { return fmt::format("target_relay targetname r{} target r{};", i, i + 1); });
  EXPECT_THAT(in_arena("#func_button target r0;" + chain + "target_kill targetname r600"), IsEmpty());

  const auto ping_pong = [](const std::string& first) {
    return of_actions("wait 9000;trigger self a", "",
                      "trigger a\n{\n" + first + "\ntrigger self b\n}\ntrigger b\n{\ntrigger thing a\n}");
  };
  EXPECT_THAT(ping_pong(""), ElementsAre(finding("error script-loop", "thing trigger a (line 8) -> thing trigger b")));
  EXPECT_THAT(ping_pong("wait 50"), IsEmpty());
  EXPECT_THAT(ping_pong("accum 0 inc 1\naccum 0 abort_if_greater_than 5"), IsEmpty());
  EXPECT_THAT(in_et("#func_button target t;target_script_trigger targetname t target go scriptname thing",
                    spawning("", "trigger go\n{\nalertentity t\n}")),
              ElementsAre(finding("error script-loop")));
}

TEST(Pitfall14, OneRunSaysWhereEveryFaultIs) {
  const std::string crowd = times(400, [](int) { return "info_notnull;"; });
  const Report report =
      check_map(et_map(crowd + "script_mover targetname lift scriptname thing origin 8/16/32;" + crowd,
                       spawning("wait 1;wiat 2;wm_setwinner 7")));
  ASSERT_EQ(report.findings.size(), 3U);
  const Diagnostic& mover = report.findings[0];
  EXPECT_EQ(mover.message,
            "entity 402: script_mover 'lift' (script name 'thing') at (8 16 32): has no brushes, and is left out");
  EXPECT_EQ(std::tuple(mover.file, mover.entity, mover.excerpt),
            std::tuple("test.map", 402, R"("classname" "script_mover")"));
  EXPECT_GT(mover.line, 1200);
  EXPECT_EQ(std::tuple(report.findings[1].file, report.findings[1].line, report.findings[1].excerpt),
            std::tuple("test.script", 6, "wiat 2"));
  EXPECT_EQ(report.findings[2].line, 7);
}

TEST(Suppression, GoesByCommentAndByKey) {
  const Report report =
      alone(spawning("wait // gentity-ignore: script-argument (on purpose);// Gentity-Ignore all;wait;wait"));
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings[0].line, 8);
  EXPECT_EQ(report.suppressed, 2U);
  EXPECT_THAT(told(alone(spawning("wait;wait") + "// gentity-ignore-file: script-argument")), IsEmpty());
  EXPECT_THAT(told(alone("// gentity-ignore: script-lopp")),
              ElementsAre(finding("warning unknown-rule", "script-loop")));
  EXPECT_THAT(in_arena("func_dor _gentity_ignore unknown-class;func_dor"), ElementsAre(HasSubstr("entity 3:")));
  const Map map =
      arena_map("func_dor").edited(std::array{EntityEdit{0, {{"_gentity_ignore", "unknown-class, never-fired"}}}});
  EXPECT_THAT(told(check_map(map)), IsEmpty());
}

struct Echo {
  static constexpr std::string_view part_name = "echo";

  int loudness = 3;
  std::string partner;

  void declare(Fields& fields) {
    fields.key("loudness", loudness, "How loud.");
    fields.key("partner", partner, "Whom it answers.");
  }
};

void echo(Level& level, Entity self, Entity /*other*/, Entity activator) { level.fire_targets(self, activator); }

TEST(Mods, TheirClassesAreCheckedAndWiredLikeAnyOther) {
  const LevelOptions modded{
      .mods = {[](Registry& registry) { registry.add({.name = "misc_echo", .parts = {part<Echo>}, .use = echo}); }}};
  const Map map = arena_map("misc_echo targetname a target b lodness 2;misc_echo targetname b target a partner a");
  EXPECT_THAT(told(check_map(map)), ElementsAre(finding("warning unknown-class")));
  EXPECT_THAT(told(check_map(map, modded)),
              ElementsAre(finding("error target-loop"), finding("warning unknown-key", "mean loudness")));
  const EntityGraph graph = entity_graph(map, modded);
  ASSERT_EQ(graph.links.size(), 3U);
  EXPECT_EQ(std::tuple(graph.links[2].from, graph.links[2].to, graph.links[2].label), std::tuple(3U, 2U, "partner"));
}

TEST(EntityGraph, HasKeysTriggersAndActions) {
  const EntityGraph graph = entity_graph(
      et_map("#script_mover scriptname thing target gate;#func_door targetname gate",
             spawning("trigger game_manager go;setstate gate default;setstate gate invisible;kill ghost")));
  Lines links;
  for (const GraphLink& link : graph.links) {
    const GraphNode& to = graph.nodes.at(link.to);
    links.push_back(fmt::format("{} {} {} {}", link.from, link.label,
                                to.entity ? std::to_string(*to.entity) : to.targetname, link.line));
  }
  EXPECT_THAT(links, ElementsAre("2 target 3 0", "2 go 4 5", "2 setstate 3 6", "2 kill ghost 8"));
}

TEST(EntityGraph, GrowsNoFasterThanTheMap) {
  const EntityGraph graph =
      entity_graph(arena_map(times(500, [](int) { return "target_relay target a;target_kill targetname a;"; })));
  EXPECT_LT(graph.links.size(), 6000U);
}

}  // namespace
}  // namespace gentity::check
