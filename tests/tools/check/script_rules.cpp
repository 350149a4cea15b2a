// What the linter says of scripts in each edition.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/core/game_names.hpp"
#include "engine/level/map_data.hpp"
#include "gentity/gentity.hpp"
#include "platform/file.hpp"
#include "support/map_text.hpp"
#include "tools/check/check.hpp"
#include "tools/check/corpus.hpp"

namespace gentity::check {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr Bounds cube{{100, 100, 0}, {164, 164, 64}};

/// "line severity rule: message" for each finding in the script, but for those about the round as a whole.
std::vector<std::string> language_findings(const Report& report) {
  std::vector<std::string> lines;
  for (const Diagnostic& each : report.findings) {
    const bool is_about_language = each.rule.starts_with("script-") || each.rule == "needs-etpro" ||
                                   each.rule == "other-edition" || each.rule == "missing-tag";
    if (is_about_language)
      lines.push_back(fmt::format("{} {} {}: {}", each.line, to_string(each.severity), each.rule, each.message));
  }
  return lines;
}

std::vector<std::string> findings_in(std::string_view script, Edition edition = Edition::legacy) {
  return language_findings(check_script(script, "test.script", edition));
}

std::string on_spawn(std::string_view actions) { return fmt::format("thing {{ spawn {{\n{}\n}} }}\n", actions); }

std::vector<std::string> on(const std::string& classname, std::vector<KeyValue> keys, std::string_view script,
                            Edition edition = Edition::legacy) {
  test::MapText text;
  keys.push_back({"scriptname", "thing"});
  text.add(classname, keys, cube);
  text.add("script_mover", {{"scriptname", "truck"}, {"model2", "models/Truck.md3"}}, cube);
  return language_findings(check_map(Map::from_source(text.text(), "test.map", GameKind::et)
                                         .with_edition(edition)
                                         .with_script(script, "test.script")));
}

TEST(ScriptBraces, AMissingOpeningOneStopsOnlyLegacyAndOnlyIfItLooksPastTheBlock) {
  const std::string script = "thing\nspawn {\n}\n}\ntruck { }\n";
  EXPECT_THAT(findings_in(script), ElementsAre(StartsWith("1 error script-brace")));
  EXPECT_THAT(findings_in(script, Edition::v2_60),
              ElementsAre(StartsWith("1 note other-edition"), StartsWith("1 warning script-brace")));
  EXPECT_THAT(on("func_static", {}, script), ElementsAre(StartsWith("1 error script-brace")));
  EXPECT_THAT(on("func_static", {}, "truck { }\nthing\nspawn {\n}\n}\n"),
              ElementsAre(StartsWith("2 warning script-brace")));
}

TEST(ScriptBraces, JunkJoinedToOneIsANoteUnlessTheScriptNeedsIt) {
  for (const char* script :
       {"a { }/quit\nb { }", "a { }; b { }", "a {-----\nspawn { }\n}", "a { spawn { }end\n}", "a { }/*x*/\n"}) {
    EXPECT_THAT(findings_in(script), ElementsAre(StartsWith("1 note script-brace"))) << script;
  }
  for (const char* script :
       {"a { }b { }", "a { spawn {remove\n} }", "a { spawn { }death { } }", "a { spawn { }}", "a { }// b c\n"}) {
    EXPECT_THAT(findings_in(script), Contains(StartsWith("1 error script-brace"))) << script;
  }
  EXPECT_THAT(findings_in(on_spawn("wm_announce :}")), IsEmpty());
}

TEST(ScriptEditions, WhatStopsOnlyTheOtherIsOneNote) {
  const std::string dropped = on_spawn("setaasstate x enabled\nspawnbot y");
  EXPECT_THAT(findings_in(dropped), ElementsAre("2 error script-unknown-action: ET: Legacy has no action 'setaasstate'",
                                                StartsWith("3 error")));
  EXPECT_THAT(findings_in(dropped, Edition::v2_60), ElementsAre(StartsWith("2 note other-edition")));
  const std::string wider = on_spawn("wm_announce_icon 14 a\nprintaccum 9");
  EXPECT_THAT(findings_in(wider), ElementsAre(StartsWith("2 note other-edition")));
  EXPECT_THAT(findings_in(wider, Edition::v2_60),
              ElementsAre(HasSubstr("from 0 to 7, not 14"), HasSubstr("from 0 to 7, not 9")));
  EXPECT_THAT(findings_in("a { exploded { remove\n} }", Edition::v2_60),
              ElementsAre(StartsWith("1 error script-unknown-event")));
  EXPECT_THAT(findings_in("bot x { }\n" + on_spawn("remove")), ElementsAre(StartsWith("1 error script-syntax")));
}

TEST(ScriptEditions, TheLastGlobalAccumulatorsAreAWarningIn260) {
  EXPECT_THAT(findings_in(on_spawn("globalaccum 8 set 1")), IsEmpty());
  EXPECT_THAT(
      findings_in(on_spawn("globalaccum 7 set 1\nglobalaccum 8 set 1\nfollowspline globalaccum 9 a 1"), Edition::v2_60),
      ElementsAre(StartsWith("3 warning script-argument"), StartsWith("4 warning script-argument")));
}

TEST(ScriptEditions, EtprosActionsAreNotedIn260) {
  const std::string script = on_spawn("create { classname info_notnull }\ndelete { targetname x }\nset { wait 1 }");
  EXPECT_THAT(findings_in(script), IsEmpty());
  EXPECT_THAT(findings_in(script, Edition::v2_60),
              ElementsAre(StartsWith("2 note needs-etpro"), StartsWith("3 note needs-etpro"),
                          StartsWith("4 note needs-etpro")));
}

TEST(ScriptEvents, OfTheBuiltInLevelThatAreNeverRaisedAreFound) {
  const auto changed = [](std::string_view after, std::string_view from, std::string_view to, Edition edition) {
    std::string script = demo_map().data().script->file().bytes;
    script.replace(script.find(from, script.find(after)), from.size(), to);
    return language_findings(check_map(demo_map().with_edition(edition).with_script(script, "demo.script")));
  };
  EXPECT_THAT(changed("", "\tactivate", "\tactivate allies", Edition::v2_60),
              Contains(HasSubstr("warning script-unused-handler")));
  EXPECT_THAT(changed("", "\tactivate", "\tactivate allies", Edition::legacy),
              ElementsAre(HasSubstr("note other-edition")));
  EXPECT_THAT(changed("\ngate", "\tdeath", "\texploded", Edition::v2_60),
              Contains(HasSubstr("error script-unknown-event")));
  EXPECT_THAT(changed("\ngate", "\tdeath", "\texploded", Edition::legacy),
              Contains(HasSubstr("never raises 'exploded'")));
}

TEST(ScriptEvents, DependOnTheEntitysKeys) {
  const auto handling = [](std::string_view header) { return fmt::format("thing {{ {} {{ remove\n}} }}", header); };
  const auto dead = ElementsAre(StartsWith("1 warning script-unused-handler"));
  EXPECT_THAT(on("func_constructible", {{"spawnflags", "8"}}, handling("built stage1")), dead);
  EXPECT_THAT(on("func_constructible", {{"spawnflags", "8"}}, handling("destroyed final")), dead);
  EXPECT_THAT(on("func_constructible", {{"spawnflags", "8"}, {"constages", "a;"}}, handling("built stage1")),
              IsEmpty());
  EXPECT_THAT(on("script_mover", {}, handling("death")), dead);
  EXPECT_THAT(on("script_mover", {{"health", "5"}}, handling("rebirth")), dead);
  EXPECT_THAT(on("script_mover", {{"health", "5"}, {"spawnflags", "8"}}, handling("rebirth")), IsEmpty());
  EXPECT_THAT(on("script_mover", {{"targetname", "t"}}, "thing { spawn { setdamagable t 1\n} death { remove\n} }"),
              IsEmpty());
}

TEST(ScriptKeys, SetTakesAnObjectivesNameAndImagesWhileTheMapLoads) {
  const std::string set = "set { customimage gfx/a customAxisImage gfx/b shortname Gate objflags 1 }";
  EXPECT_THAT(findings_in(on_spawn(set)), IsEmpty());
  EXPECT_THAT(on("trigger_objective_info", {{"track", "a"}}, on_spawn(set)), IsEmpty());
  EXPECT_THAT(on("trigger_objective_info", {{"track", "a"}}, on_spawn("wait 50\nset { customimage a }")),
              ElementsAre(HasSubstr("only while the map loads")));
  EXPECT_THAT(on("func_static", {}, on_spawn("set { customimage a }")),
              ElementsAre(HasSubstr("not a key that every class has")));
}

TEST(ScriptTags, AMissingFileIsOneNoteForEachModel) {
  EXPECT_THAT(on("func_static", {}, on_spawn("wait 0\nattachtotag truck tag_a\nattachtotag truck tag_b")),
              ElementsAre(::testing::AllOf(StartsWith("3 note missing-tag"), HasSubstr("models/truck.md3"),
                                           HasSubstr("--data"))));
}

TEST(RealScripts, HaveNoErrorInEitherEdition) {
  NEEDS_REFERENCE_DATA();
  const auto expect_sound = [](const Report& report) {
    for (const Diagnostic& each : report.findings) {
      EXPECT_TRUE(each.severity != Severity::error && each.rule != "other-edition")
          << each.file << ':' << each.line << ": " << each.message;
    }
  };
  for (const std::string& file : test::et_files(".script"))
    expect_sound(check_script(read_file(file), file, Edition::v2_60));
}

}  // namespace
}  // namespace gentity::check
