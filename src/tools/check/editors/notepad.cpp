// A user-defined language for Notepad++, its word completion, and scripts for the NppExec plugin.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "engine/core/text.hpp"
#include "tools/check/editors/editors.hpp"
#include "tools/check/editors/script_words.hpp"

namespace gentity::check {
namespace {

/// Notepad++ finds a language's completions by this name.
constexpr std::string_view notepad_language_name = "ET script";

constexpr std::string_view notepad_language = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- {} -->
<NotepadPlus>
  <UserLang name="{}" ext="script" udlVersion="2.1">
    <Settings>
      <Global caseIgnored="yes" allowFoldOfComments="no" foldCompact="no" forcePureLC="0" decimalSeparator="0"/>
      <Prefix Keywords1="no" Keywords2="no" Keywords3="no"/>
    </Settings>
    <KeywordLists>
      <Keywords name="Comments">00// 01 02 03/* 04*/</Keywords>
      <Keywords name="Folders in code1, open">{{</Keywords>
      <Keywords name="Folders in code1, close">}}</Keywords>
      <Keywords name="Keywords1">{}</Keywords>
      <Keywords name="Keywords2">{}</Keywords>
      <Keywords name="Keywords3">{}</Keywords>
      <Keywords name="Delimiters">00&quot; 01 02&quot;</Keywords>
    </KeywordLists>
    <Styles>
      <WordsStyle name="DEFAULT" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0"/>
      <WordsStyle name="COMMENTS" fgColor="008000" bgColor="FFFFFF" fontStyle="0" nesting="0"/>
      <WordsStyle name="LINE COMMENTS" fgColor="008000" bgColor="FFFFFF" fontStyle="0" nesting="0"/>
      <WordsStyle name="NUMBERS" fgColor="B35900" bgColor="FFFFFF" fontStyle="0" nesting="0"/>
      <WordsStyle name="KEYWORDS1" fgColor="8000A0" bgColor="FFFFFF" fontStyle="1" nesting="0"/>
      <WordsStyle name="KEYWORDS2" fgColor="0000FF" bgColor="FFFFFF" fontStyle="0" nesting="0"/>
      <WordsStyle name="KEYWORDS3" fgColor="007080" bgColor="FFFFFF" fontStyle="0" nesting="0"/>
      <WordsStyle name="FOLDER IN CODE1" fgColor="000000" bgColor="FFFFFF" fontStyle="1" nesting="0"/>
      <WordsStyle name="DELIMITERS1" fgColor="A31515" bgColor="FFFFFF" fontStyle="0" nesting="0"/>
    </Styles>
  </UserLang>
</NotepadPlus>
)";

constexpr std::string_view notepad_completion = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- {} -->
<NotepadPlus>
  <AutoComplete language="{}">
    <Environment ignoreCase="yes"/>
{}  </AutoComplete>
</NotepadPlus>
)";

constexpr std::string_view npp_exec_script = R"(// {}
// To jump to a line, enter these masks under Plugins, NppExec, Console Output Filters, HighLight:
//   %ABSFILE%:%LINE%: error: *
//   %ABSFILE%:%LINE%: warning: *
NPP_SAVE
{}
)";

/// Notepad++ needs the words in the order of their capitals, which puts `_` after the letters.
std::string completion_entries(const ScriptWords& words) {
  std::map<std::string, std::string_view> by_capitals;
  for (const std::set<std::string>* list : {&words.actions, &words.events, &words.keywords}) {
    for (const std::string& word : *list) {
      std::string capitals = word;
      for (char& c : capitals) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
      by_capitals.emplace(std::move(capitals), word);
    }
  }
  std::string entries;
  for (const auto& [capitals, word] : by_capitals) entries += fmt::format("    <KeyWord name=\"{}\"/>\n", word);
  return entries;
}

}  // namespace

std::vector<EditorFile> notepad_files(const EditorTask& task) {
  const ScriptWords words = script_words();
  const auto script = [&](std::string_view file) {
    return fmt::format(npp_exec_script, editor_file_mark, task.command_line(file));
  };
  return {{fmt::format("userDefineLangs/{}.xml", notepad_language_name),
           fmt::format(notepad_language, editor_file_mark, notepad_language_name, joined(words.events),
                       joined(words.actions), joined(words.keywords))},
          {fmt::format("autoCompletion/{}.xml", notepad_language_name),
           fmt::format(notepad_completion, editor_file_mark, notepad_language_name, completion_entries(words))},
          {"check-file.txt", script("$(FULL_CURRENT_PATH)")},
          {"check-map.txt", script("$(CURRENT_DIRECTORY)\\$(NAME_PART).map")}};
}

}  // namespace gentity::check
