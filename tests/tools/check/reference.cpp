// What `classes` gives to people and editors, and the editions in all three commands.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "support/map_text.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

pugi::xml_document exported(const std::string& game) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(run_gentity({"classes", "--game", game, "--format", "ent"}).out.c_str()));
  return document;
}

TEST(RadiantDefinitions, GetBrushClassesAndTheCompilersKeys) {
  for (const std::string game : {"arena", "et"}) {
    const pugi::xml_document ent = exported(game);
    for (const char* path : {"group[@name='func_group']/*[@key='_lightmapscale']", "group[@name='trigger_push']",
                             "group[@name='_decal']/target", "point[@name='_skybox']/real[@key='_scale']",
                             "point[@name='light']/real[@key='light']", "point[@name='light']/color[@key='_color']",
                             "point[@name='misc_model']/model", "point[@name='misc_model']/flag[@bit=1]",
                             "group[@name='worldspawn']/*[@key='_ambient']"}) {
      EXPECT_TRUE(ent.child("classes").select_node(path)) << game << ' ' << path;
    }
    EXPECT_FALSE(ent.select_node("//*[@name='player']"));
    EXPECT_THAT(run_gentity({"classes", "--game", game, "--format", "def", "func_group"}).out, HasSubstr(") ?\n"));
  }
  EXPECT_THAT(run_gentity({"classes", "--game", "et", "--edition", "2.60", "--format", "def", "bot_landmine_area"}).out,
              HasSubstr(") ?\n"));
}

TEST(RadiantDefinitions, HaveTheShapesOfTheirOwnDefinitions) {
  NEEDS_REFERENCE_DATA();
  pugi::xml_document theirs;
  ASSERT_TRUE(theirs.load_file(reference_file("data/et/editor/et_entities.ent").c_str()));
  const pugi::xml_document ours = exported("et");
  int compared = 0;
  for (const pugi::xml_node entry : theirs.child("classes").children()) {
    const char* name = entry.attribute("name").value();
    if (const pugi::xml_node same = ours.child("classes").find_child_by_attribute("name", name)) {
      EXPECT_STREQ(same.name(), entry.name()) << name;
      ++compared;
    }
  }
  EXPECT_GT(compared, 90);
}

TEST(Choices, ReachTheReferenceAndTheEditor) {
  EXPECT_THAT(run_gentity({"classes", "--game", "et", "script_mover"}).out, HasSubstr("One of mg42, browning."));
  const Json common = Json::parse(run_gentity({"classes", "--json"}).out).at("common_keys").at("et");
  const auto teams = std::ranges::find_if(common, [](const Json& key) { return key.at("name") == "allowteams"; });
  ASSERT_NE(teams, common.end());
  EXPECT_EQ(teams->at("any_of"), Json::array({"axis", "allies", "cvops"}));

  const pugi::xml_document ent = exported("et");
  const pugi::xml_node gun = ent.select_node("//group[@name='script_mover']/*[@key='gun']").node();
  const std::string item =
      "../preceding-sibling::list[@name='" + std::string(gun.name()) + "']/item[@value='browning']";
  EXPECT_TRUE(gun.select_node(item.c_str()));
}

TEST(Classes, ThatAreMadeDuringPlayAreDescribed) {
  for (const std::string name : {"rocket", "player", "air strike"}) {
    EXPECT_THAT(run_gentity({"classes", name}).out, HasSubstr(name + " (runtime)\n  "));
  }
  EXPECT_THAT(run_gentity({"classes", "player", "--game", "et", "--format", "def"}).err, HasSubstr("only during play"));
}

TEST(Editions, AreInTheJsonOfEachCommand) {
  const ScratchFolder scratch;
  const std::string script = scratch.write("a.script", "thing\n{\n}\n");
  const std::string arena = scratch.write("a.map", MapText().text());
  const auto edition = [](std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    return Json::parse(run_gentity(arguments).out).at("edition");
  };
  for (const std::string command : {"check", "graph"}) {
    EXPECT_EQ(edition({command}), "2.60");
    EXPECT_EQ(edition({command, "--class", "*", "--edition", "legacy"}), "legacy");
    EXPECT_EQ(edition({command, script}), "legacy");
    EXPECT_EQ(edition({command, script, "--edition", "2.60"}), "2.60");
    EXPECT_EQ(edition({command, arena}), nullptr);
  }
  EXPECT_EQ(edition({"classes"}), "legacy");
  EXPECT_EQ(edition({"classes", "--edition", "2.60"}), "2.60");
  EXPECT_EQ(edition({"classes", "--game", "arena"}), nullptr);
}

TEST(Editions, AreMarkedInTheReference) {
  EXPECT_THAT(run_gentity({"classes", "weapon_mp34"}).out, HasSubstr("Only in ET: Legacy."));
  EXPECT_THAT(run_gentity({"classes", "weapon_mp40"}).out, AllOf(HasSubstr("weapon_mp40"), Not(HasSubstr("Only in"))));
  EXPECT_THAT(run_gentity({"classes", "trigger_multiple", "--game", "et"}).out,
              ::testing::ContainsRegex("numPlayers[^\n]*Only in ET: Legacy"));
  EXPECT_THAT(run_gentity({"classes", "weapon_mp34", "--edition", "2.60"}).err, HasSubstr("only ET: Legacy has it"));
}

TEST(Sarif, DoublesTheBracesOfMessagesAlone) {
  const ScratchFolder scratch;
  const std::string script = scratch.write("a.script", "thing\n{\nspawn\n{\nsetstate {x} default\n");
  const Json log = Json::parse(run_gentity({"check", script, "--sarif"}).out).flatten();
  int doubled = 0;
  for (const auto& [path, value] : log.items()) {
    if (!path.ends_with("/text")) continue;
    const auto text = value.get<std::string>();
    if (path.ends_with("snippet/text")) {
      EXPECT_THAT(text, Not(HasSubstr("{{")));
      continue;
    }
    EXPECT_THAT(text, ::testing::MatchesRegex("([^{}]|[{][{]|[}][}])*")) << path;
    doubled += path.ends_with("message/text") && text.find("}}") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(doubled, 0);
}

class Guesses : public ::testing::Test {
 protected:
  std::string output_of(const std::string& command, const MapText& map, const std::string& game = "arena") {
    const Finished run = run_gentity({command, scratch.write("yard.map", map.text()), "--game", game});
    return run.out + run.err;
  }

  ScratchFolder scratch;
  MapText mist = MapText().block({{-200, -200, 0}, {200, 200, 200}}, "yard/mist");
};

TEST_F(Guesses, SpawnsInAGuessedBrushAreToldOnceWithTheShader) {
  mist.add("info_player_deathmatch", {{"origin", "0 0 30"}}).add("info_player_deathmatch", {{"origin", "90 0 30"}});
  EXPECT_THAT(output_of("check", mist),
              AllOf(HasSubstr("shader 'textures/yard/mist' was not found (see --data) (likewise entity 3)"),
                    HasSubstr("1 warning")));
}

TEST_F(Guesses, ASpawnInTheFloorIsNoGuess) {
  mist.add("info_player_deathmatch", {{"origin", "0 0 5"}});
  EXPECT_THAT(output_of("check", mist), AllOf(HasSubstr("spawn-in-solid"), Not(HasSubstr("guess"))));
}

TEST_F(Guesses, ItemsAndMinesSaySoInRunToo) {
  mist.add("item_health", {{"origin", "0 0 60"}}).add("misc_landmine", {{"origin", "0 0 220"}, {"spawnflags", "1"}});
  for (const char* command : {"check", "run"}) {
    EXPECT_THAT(output_of(command, mist), HasSubstr("left out; this rests on a guess: the brush counts as solid"));
    EXPECT_THAT(output_of(command, mist, "et"), HasSubstr("guess: the ground's shader 'textures/yard/mist'"));
  }
}

TEST_F(Guesses, AMineMayLieOnAModelThatOnlyTheCompilerMakesSolid) {
  MapText map;
  map.add("misc_model", {{"origin", "0 0 200"}, {"spawnflags", "2"}, {"model", "hill.md3"}})
      .add("misc_landmine", {{"origin", "0 0 220"}, {"spawnflags", "1"}});
  EXPECT_THAT(output_of("check", map, "et"), HasSubstr("guess: the model 'hill.md3'"));
}

}  // namespace
}  // namespace gentity::test
