// The files that `gentity editor` writes, tried against the tables and against what `check` prints.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <regex>

#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"
#include "tools/check/strings.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* windows_script = R"(C:\Users\Zoë\my maps (1)\gate.script)";

class Editors : public testing::Test {
 protected:
  Finished write(const std::string& editor) const {
    return run_gentity({"editor", editor, scratch.file("out"), "--program", gentity_program(), "--data", data});
  }

  [[nodiscard]] Json json(const std::string& file) const {
    return Json::parse(scratch.read("out/" + file), nullptr, true, true);
  }

  [[nodiscard]] pugi::xml_document xml(const std::string& file) const {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_string(scratch.read("out/" + file).c_str())) << file;
    return document;
  }

  /// "file|line" of each line of the output that the pattern matches. The scratch folder is cut from the paths.
  [[nodiscard]] std::vector<std::string> places(const std::string& output, const std::string& pattern) const {
    const std::string text = check::replaced(output, scratch.file(""), "");
    std::vector<std::string> found;
    for (const std::string_view piece : check::split(text, "\n")) {
      const std::string line(piece);
      if (std::smatch match; std::regex_match(line, match, std::regex(pattern)))
        found.push_back(match.str(1) + '|' + match.str(2));
    }
    return found;
  }

  ScratchFolder scratch;
  std::string data = std::filesystem::path(scratch.write("R&D game/readme.txt", "")).parent_path();
  std::string script = scratch.write(
      windows_script, "gate\r\n{\r\nspawn\r\n{\r\nwm_anounce \"a:1: error: [b]\"\r\ntrigger gate no\r\n}\r\n}");
  std::string at = std::string(windows_script) + '|';
};

TEST_F(Editors, VsCodeKnowsEveryEventAndAction) {
  ASSERT_EQ(write("vscode").status, 0);
  const Json parts = Json::parse(scratch.read("out/et-script/package.json"))["contributes"];
  EXPECT_EQ(json("et-script/" + parts["languages"][0]["configuration"].get<std::string>())["brackets"].size(), 1);
  const Json grammar = Json::parse(scratch.read("out/et-script/" + parts["grammars"][0]["path"].get<std::string>()));
  const Json snippets = json("et-script/" + parts["snippets"][0]["path"].get<std::string>());
  const auto expect_known = [&](const std::vector<std::string>& names, const char* scope, const char* kind) {
    const std::string pattern = grammar["repository"][scope]["patterns"][2]["match"];
    for (const std::string& name : names) {
      EXPECT_THAT(check::split(pattern, "(|)"), testing::Contains(name));
      EXPECT_EQ(snippets.at(name + kind).at("prefix"), name);
    }
  };
  expect_known(et::event_names(), "block", " (event)");
  expect_known(et::action_names(), "handler", " (action)");
  EXPECT_EQ(snippets["fadeallsounds (action)"]["body"], "fadeallsounds ${1|up,down|} ${2:MS}");
  EXPECT_EQ(snippets["playsound (action)"]["body"], "playsound ${1:SOUND}");
}

TEST_F(Editors, VsCodesTaskFindsTheLines) {
  ASSERT_EQ(write("vscode").status, 0);
  const Json task = json("tasks.json")["tasks"][0];
  std::vector<std::string> call{task["command"].get<std::string>()};
  for (const Json& word : task["args"]) call.push_back(check::replaced(word.get<std::string>(), "${file}", script));
  EXPECT_EQ(call.back(), data);
  EXPECT_THAT(places(run_program(call).out, task["problemMatcher"]["pattern"]["regexp"].get<std::string>()),
              ElementsAre(at + '5', at + '6'));
}

TEST_F(Editors, NotepadKnowsEveryEventAndAction) {
  ASSERT_EQ(write("Notepad++").status, 0);
  const pugi::xml_document language = xml("userDefineLangs/ET script.xml");
  const pugi::xml_document completion = xml("autoCompletion/ET script.xml");
  std::vector<std::string> words;
  for (const pugi::xpath_node& word : completion.select_nodes("//KeyWord/@name"))
    words.push_back(check::replaced(lowercase(word.attribute().value()), "_", "~"));
  EXPECT_TRUE(std::ranges::is_sorted(words));
  for (const auto& [list, names] : {std::pair("//*[@name='Keywords1']", et::event_names()),
                                    std::pair("//*[@name='Keywords2']", et::action_names())}) {
    for (const std::string& name : names) {
      EXPECT_THAT(check::split(language.select_node(list).node().child_value(), " "), testing::Contains(name));
      EXPECT_THAT(words, testing::Contains(check::replaced(lowercase(name), "_", "~")));
    }
  }
}

TEST_F(Editors, NotepadsMasksFindTheLines) {
  ASSERT_EQ(write("notepad++").status, 0);
  const std::string text = scratch.read("out/check-file.txt");
  const std::vector<std::string_view> lines = check::split(text, "\n");
  const std::string command = check::replaced(std::string(lines.back()), "$(FULL_CURRENT_PATH)", script);
  const std::string output = run_program({"/bin/sh", "-c", command}).out;
  const auto pattern = [](std::string_view line) {
    const std::string mask = check::replaced(std::string(line.substr(line.find('%'))), "*", ".*");
    return check::replaced(check::replaced(mask, "%ABSFILE%", "([A-Z]:.+?)"), "%LINE%", "(\\d+)");
  };
  EXPECT_THAT(places(output, pattern(lines.at(2))), ElementsAre(at + '5'));
  EXPECT_THAT(places(output, pattern(lines.at(3))), ElementsAre(at + '6'));
}

TEST_F(Editors, NetRadiantsEntriesCheckTheMap) {
  ASSERT_EQ(write("netradiant").status, 0);
  const std::string map = scratch.write("my maps/yard.map", read_file(source_file("assets/demo.map")));
  scratch.write("my maps/yard.script", read_file(script));
  const pugi::xml_document menu = xml("gentity_build_menu.xml");
  std::string output;
  for (const pugi::xpath_node& command : menu.select_nodes("/project/build/command"))
    output += run_program({"/bin/sh", "-c", check::replaced(command.node().child_value(), "[MapFile]", map)}).out;
  EXPECT_THAT(output, HasSubstr("yard: "));
  EXPECT_EQ(scratch.read("my maps/yard.map.check.txt"), output);
}

TEST_F(Editors, OnlyTheirOwnFilesAreReplaced) {
  for (const char* editor : {"vscode", "notepad++", "netradiant"}) {
    for (int time = 0; time < 2; ++time) EXPECT_EQ(write(editor).status, 0) << editor;
  }
  std::filesystem::remove_all(scratch.file("out"));
  scratch.write("out/tasks.json", "{}");
  const Finished refused = write("vscode");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("tasks.json: is not an editor's file that gentity wrote"));
  EXPECT_EQ(scratch.read("out/tasks.json"), "{}");
  EXPECT_FALSE(std::filesystem::exists(scratch.file("out/et-script")));
}

TEST_F(Editors, BadCallsAreRefused) {
  EXPECT_THAT(write("emacs").err, HasSubstr("EDITOR is vscode, notepad++ or netradiant, not 'emacs'"));
  data = "a\"b";
  EXPECT_THAT(write("netradiant").err, HasSubstr("cannot go into an editor's command"));
  data = R"(C:\Games\ET\)";
  ASSERT_EQ(write("netradiant").status, 0);
  EXPECT_THAT(scratch.read("out/gentity_build_menu.xml"), HasSubstr(R"(--data "C:\Games\ET\.")"));
}

}  // namespace
}  // namespace gentity::test
