// Where a server finds maps, configs and the other files that the stock server keeps in its home.
#pragma once

#include "engine/content/search_path.hpp"
#include "server/context.hpp"

namespace gentity::server {

inline constexpr std::size_t longest_config = std::size_t{4} << 20;

/// The folder of this name in `parent`, in any letter case. Empty if there is none.
std::filesystem::path child_folder(const std::filesystem::path& parent, std::string_view name);

/// The folders to search for maps, best first: the `--data` folders, the homes, and `fs_basepath`.
std::vector<std::filesystem::path> data_folders(const Context& context);

/// Adds the data folders with their archives, and the installed game. Throws `InputError`.
void add_game_files(const Context& context, SearchPath& search_path);

/// A loose file of a home, in any letter case. With no home chosen it is the stock server's own, in the user's folder.
/// Throws `InputError` if it cannot be read.
std::optional<GameFile> read_home_file(const Context& context, std::string_view name);

/// A config wherever the games would find it: in the data folders, their archives, or the installed game.
/// Throws `InputError` if it cannot be read.
std::optional<GameFile> read_game_config(const Context& context, std::string_view name);

/// The folders of a mod that `fs_game` names, in the homes and the base path. Only configs are read from them.
std::vector<std::filesystem::path> other_mod_folders(const Context& context, std::string_view mod);
std::string other_mod_warning(const Context& context, std::string_view mod);

}  // namespace gentity::server
