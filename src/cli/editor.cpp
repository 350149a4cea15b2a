// `gentity editor`: writes the files that bring highlighting, completion and `check` into an editor.
#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/output.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "tools/check/editors/editors.hpp"

namespace gentity::cli {
namespace {

struct EditorOptions {
  std::string editor;
  std::string folder;
  std::string program = "gentity";
  MapOptions map;
};

/// The editors run a task in a folder of their own, so a relative path is made absolute. A bare name is left for the
/// search path, and a Windows path for the machine that it is meant for.
std::string path_for_task(const std::string& path, bool may_be_bare) {
  const bool is_for_windows = path.find(":\\") == 1 || path.find(":/") == 1 || path.starts_with("\\\\");
  const bool is_bare = may_be_bare && path.find_first_of("/\\") == std::string::npos;
  if (path.empty()) throw InputError("--program and --data need a path");
  const std::string whole = is_for_windows || is_bare ? path : std::filesystem::absolute(path).string();
  if (whole.find_first_of("\"$`%[]") != std::string::npos || printable(as_utf8(whole)) != whole)
    refuse(whole, "cannot go into an editor's command, which takes UTF-8 without control characters or any of \"$`%[]");
  return whole;
}

std::vector<check::EditorFile> editor_files(const EditorOptions& options) {
  check::EditorTask task{path_for_task(options.program, true)};
  for (const std::filesystem::path& folder : options.map.data_folders)
    task.options.insert(task.options.end(), {"--data", path_for_task(folder.string(), false)});
  if (options.map.game) task.options.insert(task.options.end(), {"--game", std::string(name_of(*options.map.game))});
  if (options.map.edition)
    task.options.insert(task.options.end(), {"--edition", std::string(name_of(*options.map.edition))});

  const std::string editor = lowercase(options.editor);
  if (editor == "vscode") return check::vscode_files(task, program_version());
  if (editor == "notepad++") return check::notepad_files(task);
  if (editor == "netradiant") return check::netradiant_files(task);
  throw InputError("EDITOR is vscode, notepad++ or netradiant, not " + in_quotes(options.editor));
}

/// The files have many formats, so gentity's own are known by a mark instead of an `OutputKind`.
void require_replaceable(const std::filesystem::path& path) {
  constexpr std::size_t bytes_before_mark_ends = 256;
  std::error_code error;
  if (!exists(path, error)) return;
  if (is_regular_file(path, error)) {
    const std::string start = read_start(path, bytes_before_mark_ends);
    if (start.empty() || start.find(check::editor_file_mark) != std::string::npos) return;
  }
  refuse(path.string(), "is not an editor's file that gentity wrote, and would be overwritten; choose another folder");
}

ExitStatus write_editor_files(const EditorOptions& options) {
  if (options.folder.empty()) throw InputError("FOLDER needs the name of a folder");
  const std::vector<check::EditorFile> files = editor_files(options);
  const auto path_of = [&](const check::EditorFile& file) { return std::filesystem::path(options.folder) / file.path; };
  for (const check::EditorFile& file : files) require_replaceable(path_of(file));

  for (const check::EditorFile& file : files) {
    const std::filesystem::path path = path_of(file);
    std::error_code error;
    if (std::filesystem::create_directories(path.parent_path(), error); error)
      refuse(path.parent_path().string(), "cannot be made: " + error.message());
    write_result(file.text, path.string());
    print_result(printable(path.string()) + '\n');
  }
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_editor(Options& options) {
  const auto chosen = std::make_shared<EditorOptions>();
  options.word("EDITOR", "", "vscode, notepad++ or netradiant", chosen->editor);
  options.require("EDITOR");
  options.word("FOLDER", "", "Where the files go", chosen->folder);
  options.require("FOLDER");
  options.word("--program", "PATH", "How the editor starts gentity; by default by its name alone", chosen->program);
  add_data_folders(options, chosen->map);
  add_game(options, chosen->map, "Whose rules apply; by default the map decides");
  options.footer("--data, --game and --edition are passed on to the check that the editor runs.");
  return [chosen](const std::vector<Mod>& /*mods*/) { return write_editor_files(*chosen); };
}

}  // namespace gentity::cli
