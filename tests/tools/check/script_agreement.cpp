// The linter against the runner, on scripts generated from the table of actions and the classes' events.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/core/definitions.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/runner.hpp"
#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "platform/file.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"
#include "tools/check/check.hpp"
#include "tools/check/reference/reference.hpp"

namespace gentity::check {
namespace {

using et::ActionParameter;
using et::ReferenceKind;
using Type = ActionParameter::Type;

constexpr Bounds any_box{{100, 100, 0}, {164, 164, 64}};

struct Case {
  std::string words;
  std::optional<bool> fatal;  ///< Empty where only agreement is asked for.
};
using Cases = std::vector<Case>;

std::string good_name(ReferenceKind kind) {
  switch (kind) {
    case ReferenceKind::marker: return "far";
    case ReferenceKind::spline: return "a";
    case ReferenceKind::brush_model: return "brushes";
    case ReferenceKind::constructible: return "site";
    case ReferenceKind::spawn_area: return "Camp";
    default: return "cart";
  }
}

std::string good_words(std::span<const ActionParameter> parameters);

std::string good_words(const et::ActionKeyword& keyword) {
  return fmt::format(" {}{}", keyword.word, good_words(keyword.values));
}

std::string good_word(const ActionParameter& parameter) {
  if (parameter.type == Type::options || parameter.type == Type::ignored) return "";
  if (parameter.type == Type::pairs) return " { targetname nobody }";
  if (parameter.type == Type::choice) return good_words(parameter.keywords.front());
  if (parameter.reference) return ' ' + good_name(*parameter.reference);
  if (parameter.name == "(" || parameter.name == ")") return fmt::format(" {}", parameter.name);
  return parameter.name == "MOST" ? " 500" : parameter.name == "VOLUME" ? " 0.5" : " 1";
}

std::string good_words(std::span<const ActionParameter> parameters) {
  std::string words;
  for (const ActionParameter& parameter : parameters) words += good_word(parameter);
  return words;
}

Cases cases_of(std::span<const ActionParameter> parameters, Edition edition);

Cases cases_of_pairs() {
  std::string many;
  for (int i = 0; i <= 64; ++i) many += " wait 1";
  return {{" { }"},
          {" { targetname }", true},
          {" { flavour mint }"},
          {" { classname nonesuch }"},
          {" { classname func_timer }"},
          {" { classname props_footlocker }"},
          {" { customimage a }"},
          {" {" + many + " }", true},
          {fmt::format(" {{ message {0} target {0} track {0} }}", std::string(700, 'x')), true}};
}

/// Every kind of good and bad text for one parameter.
Cases cases_of(const ActionParameter& parameter, Edition edition) {
  Cases cases;
  if (parameter.type == Type::pairs) return cases_of_pairs();
  for (const et::ActionKeyword& keyword : parameter.keywords) {
    cases.push_back({good_words(keyword), false});
    for (const Case& inner : cases_of(keyword.values, edition)) {
      // An option that is cut short may take the next word, so only agreement is asked of a form with no keyword.
      cases.push_back(
          {fmt::format(" {}{}", keyword.word, inner.words), keyword.word.empty() ? std::nullopt : inner.fatal});
    }
  }
  if (parameter.type == Type::choice && std::ranges::count(parameter.keywords, "", &et::ActionKeyword::word) == 0) {
    cases.push_back({" nonesuch", !parameter.forgives_unknown_word});
  }
  if (parameter.reference) {
    cases.push_back({" nobody", *parameter.reference >= ReferenceKind::target});
    cases.push_back({" post"});
  }
  if (const et::IntRange range = parameter.range(edition); range != et::IntRange{}) {
    cases.push_back({fmt::format(" {}", range.least), false});
    cases.push_back({fmt::format(" {}", range.most), false});
    cases.push_back({fmt::format(" {}", range.least - 1), true});
    if (range.most != et::no_limit) cases.push_back({fmt::format(" {}", range.most + 1), true});
  }
  for (const char* word : {" 0", " -1", " 2.5x", " word", " 99999999999", " \"two words\""}) cases.push_back({word});
  return cases;
}

/// Each parameter in turn is varied or left out, among good ones.
Cases cases_of(std::span<const ActionParameter> parameters, Edition edition) {
  Cases cases;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ActionParameter& parameter = parameters[i];
    const std::string before = good_words(parameters.first(i));
    const std::string after = good_words(parameters.subspan(i + 1));
    if (parameter.type != Type::pairs && parameter.type != Type::options && parameter.type != Type::ignored) {
      cases.push_back({before, parameter.presence == ActionParameter::Presence::required});
    }
    for (const Case& each : cases_of(parameter, edition)) {
      const bool can_shift = !parameter.keywords.empty() && !after.empty();
      cases.push_back({fmt::format("{}{}{}", before, each.words, after),
                       can_shift && each.fatal == true ? std::nullopt : each.fatal});
    }
  }
  return cases;
}

/// Each case runs on an entity of its own, `e0` and so on.
Map map_for_actions(std::size_t runners) {
  test::MapText text;
  text.add("script_mover", {{"scriptname", "cart"}, {"targetname", "cart"}}, any_box);
  text.add("path_corner_2", {{"targetname", "far"}, {"origin", "1000 0 0"}});
  text.add("info_notnull", {{"targetname", "post"}});
  text.add("info_train_spline_main", {{"targetname", "a"}, {"target", "b"}, {"origin", "0 0 0"}});
  text.add("info_train_spline_main", {{"targetname", "b"}, {"origin", "800 0 0"}});
  text.add("func_brushmodel", {{"targetname", "brushes"}}, any_box);
  text.add("func_constructible", {{"targetname", "site"}, {"spawnflags", "8"}}, any_box);
  text.add("team_WOLF_objective", {{"description", "Camp"}});
  for (std::size_t i = 0; i < runners; ++i) text.add("info_notnull", {{"scriptname", fmt::format("e{}", i)}});
  return Map::from_source(text.text(), "test.map", GameKind::et);
}

/// What one side has said of a script.
struct Verdict {
  std::set<int> fatal_lines;
  std::set<std::string> argument_messages;

  void add(const auto& fault, bool fatal) {
    if (fault.file != "test.script") return;
    if (fatal) fatal_lines.insert(fault.line);
    if (fault.rule == et::argument_rule)
      argument_messages.insert(fault.message.substr(0, fault.message.find(" (likewise")));
  }
};

void expect_agreement(const et::ActionDefinition& form, Edition edition) {
  Cases cases = cases_of(form.parameters, edition);
  // It runs too late here, whatever it is given.
  cases.push_back({good_words(form.parameters), form.name == "create"});
  if (!form.takes_pairs()) cases.push_back({good_words(form.parameters) + " surplus"});

  // The wait outlasts the start-up that the linter plays, so the linter cannot just repeat the runner.
  std::string script;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    script += fmt::format("e{} {{ spawn {{ wait 1100\n{}{}\n}} }}\n", i, form.name, cases[i].words);
  }
  const Map map = map_for_actions(cases.size()).with_edition(edition).with_script(script, "test.script");
  Verdict linter;
  for (const Diagnostic& finding : check_map(map).findings) linter.add(finding, finding.severity == Severity::error);
  Level level = open_level(map);
  level.run(1300ms);
  Verdict runner;
  for (const Diagnostic& fault : level.diagnostics()) runner.add(fault, fault.fatal);

  EXPECT_EQ(linter.argument_messages, runner.argument_messages) << form.name;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const int line = 3 * static_cast<int>(i) + 2;
    const bool stops = runner.fatal_lines.contains(line);
    EXPECT_EQ(linter.fatal_lines.contains(line), stops) << form.name << cases[i].words;
    EXPECT_EQ(stops, !form.editions(edition) || cases[i].fatal.value_or(stops)) << form.name << cases[i].words;
  }
}

TEST(ScriptAgreement, OnEveryActionWithEveryKindOfArgument) {
  for (const Edition edition : editions) {
    SCOPED_TRACE(name_of(edition));
    for (const et::ActionDefinition& form : et::action_definitions()) expect_agreement(form, edition);
  }
}

struct Header {
  et::ScriptEvent event;
  std::string_view parameter;

  auto operator<=>(const Header&) const = default;
};

/// Every event of the edition with every parameter that any class gives it. A bare handler comes after the others.
std::vector<Header> all_headers(Edition edition) {
  std::set<Header, std::greater<>> headers{{et::ScriptEvent::trigger, "own_target"}};
  for (const et::EventDefinition& form : et::event_definitions()) {
    if (form.editions(edition)) headers.insert({form.event, ""});
  }
  for (const et::ClassEvent& row : et::class_events()) {
    for (const std::string_view parameter : row.parameters) headers.insert({row.event, parameter});
  }
  return {headers.begin(), headers.end()};
}

/// Has both teams touch the entity, uses it and destroys it. Returns the lines of the handlers that ran.
std::set<int> provoke(const Map& map) {
  std::set<int> lines;
  Level level = open_level(map, {.event_log = [&](const LogEvent& event) {
                             if (event.kind == "script") lines.insert(event.line);
                           }});
  level.run(800ms);
  for (const int client : {0, 1}) {
    level.apply(input::Join{.client = client, .team = client == 0 ? et::axis : et::allies});
    level.apply(input::Place{.client = client, .origin = {132, 132, 25}});
    level.run(100ms);
    level.apply(input::Place{.client = client, .origin = {-200, 100.0F * static_cast<float>(client), 25}});
  }
  const Entity player = level.player(0);
  for (const Entity entity : et::script_named(level, "thing")) {
    level.damage(entity, {.amount = 1, .attacker = player, .means = Means::dynamite});
    level.use(entity, player, player);
    level.damage(entity, {.amount = 1000, .attacker = player, .means = Means::dynamite});
  }
  level.run(200ms);
  for (const Diagnostic& fault : level.diagnostics()) EXPECT_NE(fault.rule, et::undeclared_event_rule) << fault.message;
  return lines;
}

/// Returns the events that the runner raised.
std::set<std::string> expect_agreement(const Class& kind, Edition edition) {
  const std::vector<Header> headers = all_headers(edition);
  std::string script = "thing {\n";
  for (const auto& [event, parameter] : headers)
    script += fmt::format("{} {} {{ accum 0 inc 1\n}}\n", to_string(event), parameter);
  test::MapText text;
  text.add(kind.name, {{"scriptname", "thing"}, {"targetname", "thing"}, {"target", "own_target"}, {"health", "50"}},
           kind.shape == Shape::brush ? std::optional(any_box) : std::nullopt);
  text.add("target_relay", {{"target", "thing"}});
  const Map map = Map::from_source(text.text(), "test.map", GameKind::et)
                      .with_edition(edition)
                      .with_script(script + "}\n", "test.script");

  // The compiler merges some classes into the world.
  if (std::ranges::none_of(map.data().entities(),
                           [](const MapEntity& each) { return value_of(each, "scriptname") == "thing"; }))
    return {};

  std::set<int> called_dead;
  for (const Diagnostic& finding : check_map(map).findings) {
    if (finding.rule == "script-unused-handler") called_dead.insert(finding.line);
  }
  const std::set<int> ran = provoke(map);
  std::set<std::string> raised;
  for (std::size_t i = 0; i < headers.size(); ++i) {
    const auto& [event, parameter] = headers[i];
    const int line = 2 * static_cast<int>(i) + 2;
    const std::string name =
        fmt::format("{} {}{}{}", kind.name, to_string(event), parameter.empty() ? "" : " ", parameter);
    if (ran.contains(line)) raised.insert(name);
    EXPECT_FALSE(ran.contains(line) && called_dead.contains(line)) << name;
    EXPECT_TRUE(called_dead.contains(line) || et::is_declared(kind.name, edition, event, parameter)) << name;
  }
  return raised;
}

TEST(ScriptAgreement, OnEveryClassWithEveryEvent) {
  for (const Edition edition : editions) {
    SCOPED_TRACE(name_of(edition));
    const Level blank = open_level(map_for_actions(0).with_edition(edition));
    std::set<std::string> raised;
    for (const Class& kind : definitions_of(blank).classes()) {
      // The world has no script, and the game manager's has another name.
      const bool has_block = kind.name != "worldspawn" && kind.name != "script_multiplayer";
      if (kind.shape != Shape::runtime && has_block) raised.merge(expect_agreement(kind, edition));
    }
    EXPECT_THAT(raised, ::testing::IsSupersetOf({"script_mover pain", "script_mover death", "func_explosive death",
                                                 "func_invisible_user activate axis",
                                                 "target_script_trigger trigger own_target"}));
    EXPECT_EQ(raised.contains("trigger_multiple activate"), edition == Edition::v2_60);
    EXPECT_EQ(raised.contains("trigger_multiple activate axis"), edition == Edition::legacy);
  }
}

TEST(ScriptAgreement, EveryDeclaredEventBelongsToAClass) {
  const Level blank = open_level(map_for_actions(0));
  for (const et::ClassEvent& row : et::class_events()) {
    for (const std::string_view name : row.classes) EXPECT_NE(definitions_of(blank).find_class(name), 0) << name;
  }
}

TEST(Manual, TheScriptReferenceIsCurrent) {
  EXPECT_TRUE(read_file(test::source_file("docs/script-reference.md")) == script_reference())
      << "run: build/release/gentity check --script-reference --out docs/script-reference.md";
}

}  // namespace
}  // namespace gentity::check
