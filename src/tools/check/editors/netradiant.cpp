// Entries for NetRadiant's build menu.
#include <fmt/core.h>

#include "tools/check/editors/editors.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr std::string_view build_menu = R"(<?xml version="1.0"?>
<!-- {0} -->
<project version="2.0">
<build name="gentity: check">
<command>{1}</command>
</build>
<build name="gentity: check, into MAP.check.txt">
<command>{1} --out "[MapFile].check.txt"</command>
</build>
</project>
)";

}  // namespace

std::vector<EditorFile> netradiant_files(const EditorTask& task) {
  const std::string command =
      replaced(replaced(replaced(task.command_line("[MapFile]"), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  return {{"gentity_build_menu.xml", fmt::format(build_menu, editor_file_mark, command)}};
}

}  // namespace gentity::check
