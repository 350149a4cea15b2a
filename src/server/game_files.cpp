#include "server/game_files.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

void add_if_folder(std::vector<fs::path>& folders, const fs::path& folder) {
  std::error_code error;
  if (fs::is_directory(folder, error) && std::ranges::count(folders, folder) == 0) folders.push_back(folder);
}

/// The folders that hold the game's folders, for the homes that are searched.
std::vector<fs::path> home_paths(const Context& context) {
  std::vector<fs::path> paths;
  add_if_folder(paths, context.options.home);
  if (context.options.home.empty() || context.has_stock_home()) add_if_folder(paths, context.stock_home_path());
  return paths;
}

/// As in the games, the mod's folder in any of the paths comes before the base folder in all of them.
void add_game_folders(const Context& context, std::span<const fs::path> paths, std::vector<fs::path>& folders) {
  const ProtocolFacts& facts = context.protocol.facts;
  for (const fs::path& path : paths) add_if_folder(folders, child_folder(path, facts.mod_folder));
  add_if_folder(folders, context.options.home);
  for (const fs::path& path : paths) add_if_folder(folders, child_folder(path, facts.base_folder));
}

std::vector<fs::path> home_folders(const Context& context) {
  std::vector<fs::path> folders;
  add_game_folders(context, home_paths(context), folders);
  return folders;
}

}  // namespace

fs::path child_folder(const fs::path& parent, std::string_view name) {
  std::error_code error;
  if (parent.empty() || name.empty()) return {};
  if (fs::is_directory(parent / name, error)) return parent / name;
  for (const fs::path& entry : folder_entries(parent)) {
    if (equal_ignoring_case(entry.filename().string(), name) && fs::is_directory(entry, error)) return entry;
  }
  return {};
}

std::vector<fs::path> data_folders(const Context& context) {
  std::vector<fs::path> folders;
  for (const fs::path& folder : context.options.data_folders) {
    add_if_folder(folders, child_folder(folder, context.protocol.facts.mod_folder));
  }
  std::ranges::copy(context.options.data_folders, std::back_inserter(folders));
  std::vector<fs::path> paths = home_paths(context);
  add_if_folder(paths, context.cvars.server().base_path);
  add_game_folders(context, paths, folders);
  return folders;
}

void add_game_files(const Context& context, SearchPath& search_path) {
  for (const fs::path& folder : data_folders(context)) search_path.add_data_folder(folder);
  context.protocol.add_installation(search_path);
}

std::optional<GameFile> read_home_file(const Context& context, std::string_view name) {
  SearchPath search_path;
  for (const fs::path& home : home_folders(context)) search_path.add(open_folder(home));
  return search_path.read(name, context.protocol.facts.game, longest_config);
}

std::optional<GameFile> read_game_config(const Context& context, std::string_view name) {
  // Loose files come first, so that no archive can stand in for the operator's own config.
  SearchPath loose;
  for (const fs::path& folder : data_folders(context)) loose.add(open_folder(folder));
  const GameKind game = context.protocol.facts.game;
  if (std::optional<GameFile> file = loose.read(name, game, longest_config)) return file;
  SearchPath search_path;
  add_game_files(context, search_path);
  return search_path.read(name, game, longest_config);
}

std::vector<fs::path> other_mod_folders(const Context& context, std::string_view mod) {
  std::vector<fs::path> paths = home_paths(context);
  add_if_folder(paths, context.cvars.server().base_path);
  std::vector<fs::path> folders;
  for (const fs::path& path : paths) add_if_folder(folders, child_folder(path, mod));
  return folders;
}

std::string other_mod_warning(const Context& context, std::string_view mod) {
  return fmt::format("fs_game is ignored: gentity plays only {}, and not the mod {}; --data adds another folder's maps",
                     context.protocol.facts.game_folder(), in_quotes(mod));
}

}  // namespace gentity::server
