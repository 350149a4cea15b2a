#include "engine/content/entity_text.hpp"

#include <gtest/gtest.h>

#include <random>

#include "engine/content/limits.hpp"
#include "engine/content/samples.hpp"

namespace gentity::test {
namespace {

using namespace std::string_literals;

constexpr const char* world = "{ classname worldspawn }\n";

struct Reading {
  std::vector<MapEntity> entities;
  std::vector<Diagnostic> warnings;
};

Reading read(const std::string& text, EntityTextSource origin = EntityTextSource::text_file) {
  WarningList warnings;
  return {read_entity_text(text, "a.ent", origin, warnings), warnings.list()};
}

TEST(EntityText, KeepsPairsAsWritten) {
  const Reading reading = read(R"({ "ClassName" "WorldSpawn" }
    // { "not" "an entity" }
    { "a" "" "a" "c:\x // é" /* "b" */ url http://x })");
  EXPECT_EQ(summary(reading.entities), "ClassName=WorldSpawn; a= a=c:\\x // é url=http://x");
  EXPECT_EQ(reading.entities[1].index, 1);
  EXPECT_EQ(reading.entities[1].line, 3);
  EXPECT_TRUE(reading.warnings.empty());
}

TEST(EntityText, ReadsAFileAsWindowsSavesIt) {
  const std::string clean = entity_text("worldspawn") + entity_text("light", "\"origin\" \"1 2 3\"\n");
  const Reading reading = read("\xEF\xBB\xBF" + replaced(clean, "\n", " \r\n\r\n") + "\x1A");
  EXPECT_EQ(summary(reading.entities), summary(read(clean).entities));
  EXPECT_TRUE(reading.warnings.empty());
}

TEST(EntityText, EndsAtANulAndHasNoLinesInACompiledMap) {
  const Reading reading = read(world + "\0 junk"s, EntityTextSource::compiled_map);
  ASSERT_EQ(reading.entities.size(), 1U);
  EXPECT_EQ(reading.entities[0].line, 0);
}

TEST(EntityText, FollowsTheGameAndWarnsWhereThatSurprises) {
  const auto expect = [](const std::string& block, const std::string& pairs, const char* rule) {
    const Reading reading = read(world + block);
    EXPECT_EQ(summary(reading.entities), "classname=worldspawn; " + pairs);
    EXPECT_EQ(rules_of(reading.warnings), std::vector<std::string>{rule}) << block;
    EXPECT_EQ(reading.warnings.at(0).line, 2);
  };
  expect("{ name café }", "name=caf", "unquoted-letters");
  expect("{ a \"b\nc\" }", "a=b\nc", "multiline-string");
  expect("{ a b \"}x\"", "a=b", "stray-brace");
  expect("{ a " + std::string(2000, 'x') + " }", "a=" + std::string(1023, 'x'), "long-string");
}

TEST(EntityText, WarnsOfEntitiesThatTheGameNeverSees) {
  for (const std::string& text : {world + "\0{ a b }"s, replaced(world + "// note\n{ a b }"s, "\n", "\r")}) {
    const Reading reading = read(text);
    EXPECT_EQ(reading.entities.size(), 1U);
    EXPECT_EQ(rules_of(reading.warnings), std::vector<std::string>{"lost-text"});
  }
  EXPECT_TRUE(read(replaced(world + "{ a b }\n\0"s, "\n", "\r")).warnings.empty());
  EXPECT_REFUSED(read(world + "{ a b\0 }"s), "the game stops reading at a NUL byte");
  EXPECT_REFUSED(read("// note\r{ classname worldspawn }"), "bare CR");
}

TEST(EntityText, GroupsAMistakeThatIsMadeOften) {
  std::string text = world;
  for (int i = 0; i < 1000; ++i) text += "{ a \"b\nc\" } ";
  const Reading reading = read(text);
  ASSERT_EQ(std::ssize(reading.warnings), WarningList::most_per_rule);
  EXPECT_MENTIONS(reading.warnings.back().message, "995 more");
}

TEST(EntityText, ErrorsNameThePlaceAndTheCause) {
  EXPECT_REFUSED(read("// nothing"), "a.ent: has no entities");
  EXPECT_REFUSED(read("{ classname light }"), "a.ent:1: the first entity must be the worldspawn");
  EXPECT_REFUSED(read(world + "\n\x7Fjunk"s), "a.ent:3: entity 1: expected { but found '\\x7fjunk'");
  EXPECT_REFUSED(read(world + "{ a b\n"s), "a.ent:2: entity 1: the text ends");
  EXPECT_REFUSED(read(world + "{\nlonely }"s), "a.ent:3: entity 1: the key 'lonely' has no value");
  EXPECT_REFUSED(read(world + "{\"a\" \"b\" }"s), "put a space after a brace");
  EXPECT_REFUSED(read(world + "{\n\"a\" \"b\n}\n{\n\"c\"\n\"d\" \"e\"\n"s), "line 3: a string runs past");
  EXPECT_REFUSED(read("\xFF\xFE{\0"s), "UTF-16");
}

TEST(EntityText, ReadsAMillionEntities) {
  std::string text = world;
  for (int i = 0; i < 1'000'000; ++i) text += "{ a b }\n";
  const Reading reading = read(text);
  EXPECT_EQ(reading.entities.back().index, 1'000'000);
  EXPECT_EQ(reading.entities.back().line, 1'000'001);
}

TEST(EntityText, HasLimits) {
  EXPECT_NO_THROW(require_within_limits(limits::entities, limits::pairs, "a.ent", 1));
  EXPECT_REFUSED(require_within_limits(limits::entities + 1, 0, "a.ent", 1), "entities");
  EXPECT_REFUSED(require_within_limits(1, limits::pairs + 1, "a.ent", 1), "keys");
}

TEST(EntityText, AnyQuotedValueSurvives) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string value(random() % 12, ' ');
    for (char& c : value) c = static_cast<char>(1 + random() % 255);
    std::erase_if(value, [](char c) { return c == '"' || c == '}'; });
    EXPECT_EQ(read(world + "{ key \""s + value + "\" }").entities.at(1).pairs.at(0).value, value);
  }
}

}  // namespace
}  // namespace gentity::test
