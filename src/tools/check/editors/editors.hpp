// Writes the files that teach editors W:ET's scripts, and that run `gentity check` from them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gentity::check {

/// Every file has this near its start, so that a later run knows it from a user's own.
inline constexpr std::string_view editor_file_mark = "Written by gentity editor.";

struct EditorFile {
  std::string path;  ///< Relative, with forward slashes.
  std::string text;
};

/// How the editors' tasks call gentity. No part holds a double quote or a control character.
struct EditorTask {
  std::string program;
  std::vector<std::string> options;  ///< They follow `check FILE`.

  /// The whole call, with its paths in double quotes.
  [[nodiscard]] std::string command_line(std::string_view file) const;
};

std::vector<EditorFile> vscode_files(const EditorTask& task, std::string_view version);
std::vector<EditorFile> notepad_files(const EditorTask& task);
std::vector<EditorFile> netradiant_files(const EditorTask& task);

}  // namespace gentity::check
