// `check`, `graph` and `classes` as their users call them, and the pages that describe them.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "platform/file.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"
#include "tools/check/reference/reference.hpp"
#include "tools/check/rules.hpp"
#include "tools/check/strings.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view hostile = "a\\b <i>&amp; */ |`\x1b[31m \xE9\xC2\x9B \xC3\xA9";

class Commands : public ::testing::Test {
 protected:
  [[nodiscard]] std::string hostile_script() const {
    return scratch.write("odd name.script", "\"" + std::string(hostile) + "\\\\ \"\n{\nspawn\n{\ntrigger x\"y& \"" +
                                                std::string(hostile) + "\"\nsetstate " + std::string(900, 'x') +
                                                "\\ default\n}\n}\n");
  }

  ScratchFolder scratch;
  std::string script = scratch.write("other.script", "game_manager\n{\nspawn\n{\nwm_mod_action 1\n}\n}\n");
};

TEST_F(Commands, Pitfall15BothFaultsAreReportedAndTheRunFails) {
  const std::string map = scratch.write(
      "camera.map", MapText().add("info_limbo_camera", {{"target", "view"}}).add("script_multiplayer").text());
  const Finished run = run_gentity({"check", map, "--game", "et", "--script", script, "--json"});
  EXPECT_EQ(run.status, 1);
  const Json result = Json::parse(run.out);
  std::vector<Json> errors;
  for (const Json& finding : result.at("findings")) {
    if (finding.at("severity") == "error")
      errors.push_back({finding.at("rule"), finding.at("file"), finding.at("excerpt")});
  }
  EXPECT_EQ(Json(errors), Json::array({{"missing-target", map, R"("target" "view")"},
                                       {"script-unknown-action", script, "wm_mod_action 1"}}));
  EXPECT_EQ(result.at("errors"), 2);
  EXPECT_EQ(run_gentity({"check", script, map, "--game", "et", "--json"}).out, run.out);
}

TEST_F(Commands, TheStatusTellsErrorsFromWarningsAndFromUnusableCalls) {
  EXPECT_EQ(run_gentity({"check"}).status, 0);
  EXPECT_EQ(run_gentity({"check", script}).status, 1);
  EXPECT_EQ(run_gentity({"check", script, "--ignore", "script-unknown-action"}).status, 0);
  EXPECT_EQ(run_gentity({"check", script, "--ignore", "script-unknown-action", "--strict"}).status, 1);
  const std::vector<std::pair<std::vector<std::string>, std::string>> refusals{
      {{"check", "--ignore", "missing-targt"}, "did you mean missing-target"},
      {{"check", scratch.file("absent.script")}, "absent.script"},
      {{"check", scratch.write("junk.map", "no map at all")}, "junk.map:1"},
      {{"check", script, "--out", script}, "would be overwritten"},
      {{"graph", "--class", "nothing"}, "no entity matches"},
      {{"classes", "func_dor"}, "did you mean func_door"},
      {{"classes", "--format", "def"}, "--game"}};
  for (const auto& [arguments, cause] : refusals) {
    const Finished run = run_gentity(arguments);
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST_F(Commands, ASourceThatCannotBeReadIsAFinding) {
  const Finished run = run_gentity(
      {"check", scratch.write("cut.map", "{\n\"classname\" \"worldspawn\"\n}\n\"classname\" \"light\"\n}\n")});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("cut.map:4: error: expected {"),
                             HasSubstr("[map-syntax]\n     4 | \"classname\" \"light\"")));
}

TEST_F(Commands, SarifPlacesEachResultAndDescribesItsRule) {
  const Json log = Json::parse(run_gentity({"check", hostile_script(), "--sarif"}).out);
  EXPECT_EQ(log.at("version"), "2.1.0");
  const Json& run = log.at("runs").at(0);
  const Json& result = run.at("results").at(0);
  EXPECT_EQ(run.at("tool").at("driver").at("rules").at(result.at("ruleIndex").get<std::size_t>()).at("id"),
            result.at("ruleId"));
  const Json& place = result.at("locations").at(0).at("physicalLocation");
  EXPECT_THAT(place.at("artifactLocation").at("uri").get<std::string>(),
              AllOf(HasSubstr("file:///"), HasSubstr("odd%20name.script")));
  EXPECT_EQ(place.at("region").at("startLine"), 5);
}

TEST_F(Commands, Pitfall14EntitiesAreListedByClassAndByEitherName) {
  const auto listed = [](const std::string& option, const std::string& name) {
    const Json result = Json::parse(run_gentity({"check", option, name, "--json"}).out);
    std::vector<std::string> classes;
    for (const Json& entity : result.at("entities")) classes.push_back(entity.at("classname"));
    return classes;
  };
  EXPECT_EQ(listed("--class", "team_ctf_*spawn").size(), 6U);
  EXPECT_EQ(listed("--targetname", "nest_gun"), std::vector<std::string>{"misc_mg42"});
  EXPECT_EQ(listed("--scriptname", "game_manager"), std::vector<std::string>{"script_multiplayer"});
}

TEST_F(Commands, UsersTextCannotDriveATerminal) {
  const std::string text = run_gentity({"check", hostile_script()}).out;
  EXPECT_THAT(text, AllOf(HasSubstr(R"(\x1b[31m \xe9\xc2\x9b )"
                                    "\xC3\xA9"),
                          Not(HasSubstr("\x1b"))));
}

TEST_F(Commands, GraphvizTakesHostileNamesAsText) {
  GENTITY_NEEDS(run_program({"/usr/bin/env", "dot", "-V"}).status == 0, "graphviz")
  const std::string graph = scratch.file("graph.dot");
  ASSERT_EQ(run_gentity({"graph", hostile_script(), "--out", graph}).status, 0);
  const Finished drawn = run_program({"/usr/bin/env", "dot", "-Tsvg", graph});
  EXPECT_EQ(drawn.status, 0);
  EXPECT_THAT(drawn.err, Not(HasSubstr("Warning:")));
  EXPECT_THAT(drawn.out, AllOf(HasSubstr(R"(a\b &lt;i&gt;&amp;amp; */)"), HasSubstr("x&quot;y&amp;")));
}

TEST_F(Commands, AGraphCanBeNarrowedToANeighbourhood) {
  const auto nodes = [](const std::string& depth) {
    return Json::parse(run_gentity({"graph", "--targetname", "nest_gun", "--depth", depth, "--json"}).out)
        .at("nodes")
        .size();
  };
  EXPECT_EQ(std::tuple(nodes("0"), nodes("1"), nodes("2")), std::tuple(1U, 2U, 3U));
}

check::ClassCatalog hostile_catalog() {
  const std::string text(hostile);
  return {.classes = {{.name = "mod thing",
                       .help = text,
                       .keys = {{"k\"", text, KeyDescription::Kind::text, text}},
                       .spawnflags = {{1, "first", text}, {8, "fourth flag", ""}}}}};
}

TEST(Classes, EditorsGetFlagsInTheirPlacesAndHelpAsText) {
  const std::string def = check::classes_as_def(hostile_catalog());
  EXPECT_THAT(def, HasSubstr("/*QUAKED mod_thing (0 0.6 0.3) (-8 -8 -8) (8 8 8) FIRST - - FOURTH_FLAG\n"));
  EXPECT_EQ(def.find("*/"), def.size() - 3);
  const std::string ent = check::classes_as_ent(hostile_catalog());
  EXPECT_THAT(ent, AllOf(HasSubstr(R"(name="fourth flag" bit="3">)"), HasSubstr(R"(<string key="k&quot;")"),
                         Not(HasSubstr("<i>"))));
  const std::string markdown = check::classes_as_markdown(std::array{hostile_catalog()});
  EXPECT_THAT(markdown, HasSubstr(R"(a\\b \<i\>\&amp; \*/ \|\`)"));
}

TEST_F(Commands, ALuaModsClassesGetAllThreeTools) {
  const std::string mod =
      scratch.write("bell.lua", R"(mod.class("misc_bell", {keys = {pitch = {default = 1, help = "How high."}}}))");
  const std::string map =
      scratch.write("bell.map", MapText().add("misc_bell", {{"pich", "2"}, {"target", "tower"}}).text());
  EXPECT_THAT(run_gentity({"check", map, "--mod", mod}).out,
              AllOf(HasSubstr("did you mean pitch?"), Not(HasSubstr("unknown-class"))));
  EXPECT_THAT(run_gentity({"graph", map, "--mod", mod}).out, HasSubstr("misc_bell 2"));
  const Json classes =
      Json::parse(run_gentity({"classes", "--mod", mod, "--mods-only", "--game", "arena", "--json"}).out).at("classes");
  ASSERT_EQ(classes.size(), 1U);
  EXPECT_EQ(classes[0].at("keys").at(0).at("name"), "pitch");
}

TEST(Classes, EveryClassKeyAndFlagHasHelp) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    for (const check::ClassInfo& entry : check::class_catalog(game).classes) {
      EXPECT_NE(entry.help, "") << entry.name;
      for (const KeyDescription& key : entry.keys) EXPECT_NE(key.help, "") << entry.name << ' ' << key.name;
      for (const Spawnflag& flag : entry.spawnflags) EXPECT_NE(flag.help, "") << entry.name << ' ' << flag.name;
    }
  }
}

TEST(Manual, TheClassReferenceIsCurrent) {
  EXPECT_TRUE(read_file(source_file("docs/classes.md")) == run_gentity({"classes", "--format", "markdown"}).out)
      << "run: build/release/gentity classes --out docs/classes.md";
}

TEST(Manual, HasEveryRuleAsTheProgramExplainsIt) {
  const std::string manual = read_file(source_file("docs/checking.md"));
  for (const check::LintRule& rule : check::rules()) {
    const std::string row = "| `" + std::string(rule.name) + "` | " + std::string(to_string(rule.severity)) + " | " +
                            std::string(rule.summary) + ' ' + std::string(rule.advice) + " |";
    EXPECT_NE(manual.find(row), std::string::npos) << row;
  }
  EXPECT_THAT(run_gentity({"check", "--explain", "target-loop"}).out, HasSubstr("Put a `target_delay`"));
  EXPECT_EQ(check::split(run_gentity({"check", "--list-rules"}).out, "\n").size(), check::rules().size());
}

TEST_F(Commands, TheManualsExampleGivesTheOutputThatItShows) {
  const std::string manual = read_file(source_file("docs/checking.md"));
  const std::size_t begin = manual.find("gate\n{");
  const std::string file = scratch.write("gate.script", manual.substr(begin, manual.find("```", begin) - begin));
  std::string output = run_gentity({"check", file}).out;
  const std::string folder = scratch.file("");
  for (std::size_t at = 0; (at = output.find(folder)) != std::string::npos;) output.erase(at, folder.size());
  EXPECT_THAT(manual, HasSubstr("```text\n" + output + "```"));
}

}  // namespace
}  // namespace gentity::test
