// The linter and the class reference on what mods declare: the words of keys, script events, and figures.
#include <gmock/gmock.h>

#include "gentity/et/script.hpp"
#include "gentity/gentity.hpp"
#include "support/map_text.hpp"
#include "tools/check/check.hpp"
#include "tools/check/reference/reference.hpp"

namespace gentity::check {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

LevelOptions bell_mod(const std::string& entries) {
  return {.lua_mods = {{"bell.lua", "mod.class('misc_bell', {" + entries + "})"}}};
}

std::vector<std::string> bell_findings(const LevelOptions& options, std::string_view rule, const std::string& key = "x",
                                       const std::string& value = "") {
  const std::string text = test::MapText().add("misc_bell", {{"scriptname", "bell"}, {key, value}}).text();
  const Map map =
      Map::from_source(text, "bell.map", GameKind::et)
          .with_script("bell\n{\nactivate loud\n{\nwait 1\n}\nactivate soft\n{\nwait 1\n}\n}", "bell.script");
  std::vector<std::string> messages;
  for (const Diagnostic& finding : check_map(map, options).findings) {
    if (finding.rule == rule) messages.push_back(finding.message);
  }
  return messages;
}

TEST(ModClasses, HaveTheWordsOfTheirKeysChecked) {
  const LevelOptions mod = bell_mod(R"(keys = {
    metal = { default = "iron", one_of = { "iron", "bronze" }, otherwise = "it is iron" },
    size = { default = 1, one_of = { 1, 2.5 } },
    heard_by = { default = "", any_of = { "Axis", "allies" } } })");
  EXPECT_THAT(bell_findings(mod, "bad-value", "metal", "tin"),
              ElementsAre(HasSubstr("is 'tin', which is none of iron, bronze, so it is iron")));
  EXPECT_THAT(bell_findings(mod, "bad-value", "metal", "Bronze"), IsEmpty());
  EXPECT_THAT(bell_findings(mod, "bad-value", "size", "2.50"), IsEmpty());
  EXPECT_THAT(bell_findings(mod, "bad-value", "size", "2"), ElementsAre(HasSubstr("none of 1, 2.5")));
  EXPECT_THAT(bell_findings(mod, "bad-value", "heard_by", "axis,allies"), IsEmpty());
  EXPECT_THAT(bell_findings(mod, "bad-value", "heard_by", "axis,cats"), ElementsAre(HasSubstr("'cats'")));
}

TEST(ModClasses, HaveTheirScriptEventsChecked) {
  EXPECT_THAT(bell_findings(bell_mod(""), "script-unused-handler"),
              ElementsAre(HasSubstr("'activate loud'"), HasSubstr("'activate soft'")));
  EXPECT_THAT(bell_findings(bell_mod("events = { activate = { parameters = { 'Loud' } } }"), "script-unused-handler"),
              ElementsAre(HasSubstr("'activate soft'")));
  const Mod in_cpp = [](Registry& registry) {
    registry.add({.name = "misc_bell"});
    et::declare_event(registry, "misc_bell", {et::ScriptEvent::activate, {"loud", "soft"}});
  };
  EXPECT_THAT(bell_findings({.mods = {in_cpp}}, "script-unused-handler"), IsEmpty());
}

TEST(ModClasses, RefuseWrongDeclarations) {
  for (const auto& [entries, message] : {
           std::pair("keys = { k = { default = 'a', one_of = { 'b' } } }", "the default of 'k' is none of b"),
           {"keys = { k = { default = 'a', one_of = { 'a', 'b c' } } }", "one word, unlike 'b c'"},
           {"keys = { k = { default = 'a', one_of = {} } }", "needs a list of values"},
           {"keys = { k = { default = true, one_of = { 1 } } }", "a string or a number"},
           {"keys = { k = { default = 'a', otherwise = 'x' } }", "needs one_of or any_of"},
           {"events = { activat = '' }", "did you mean activate"},
           {"events = { death = { parameters = { 'x' } } }", "'death' has no parameters"},
           {"events = { death = true }", "says when it is raised"},
       }) {
    const LevelOptions mod = bell_mod(entries);
    EXPECT_THAT([&] { blank_level(GameKind::et, Edition::legacy, mod); },
                ThrowsMessage<InputError>(HasSubstr(message)));
  }
  const LevelOptions setting{.lua_mods = {{"s.lua", "mod.setting('s', { default = 'a', one_of = { 'a' } })"}}};
  EXPECT_THAT([&] { blank_level(GameKind::et, Edition::legacy, setting); },
              ThrowsMessage<InputError>(HasSubstr("only a class's keys")));
}

TEST(ClassReference, ListsFiguresWithWhatModsMakeOfThem) {
  const LevelOptions mod{.lua_mods = {{"m.lua", "mod.tune_weapon('air_strike', { bombs = 20 })"}}};
  const std::vector catalogs{class_catalog(GameKind::et, Edition::legacy, mod, ClassFilter::all_classes)};
  EXPECT_THAT(classes_as_text(catalogs),
              HasSubstr("bombs                10       Bombs in each pass. A mod makes it 20. From 0 to 200."));
  EXPECT_THAT(classes_as_json(catalogs), HasSubstr(R"("weapon":"air_strike","name":"bombs")"));
  for (const TunableInfo& entry : catalogs[0].tunables) {
    EXPECT_EQ(entry.from_mod, entry.name == "air_strike") << entry.name;
    for (const FigureInfo& figure : entry.figures) EXPECT_THAT(figure.help, Not(IsEmpty())) << figure.name;
  }
}

}  // namespace
}  // namespace gentity::check
