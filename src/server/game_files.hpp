// Where a server finds maps, configs and the other files that the stock server keeps in its home.
#pragma once

#include "engine/content/store.hpp"
#include "server/context.hpp"

namespace gentity::server {

inline constexpr std::size_t longest_config = std::size_t{4} << 20;

/// The homes that exist, best first. With none chosen it is the stock server's own, ~/.openarena/baseoa.
std::vector<std::filesystem::path> home_folders(const Context& context);

/// The folders to search for maps: the `--data` folders, the homes, and `fs_basepath`.
std::vector<std::filesystem::path> data_folders(const Context& context);

/// A loose file of a home, in any letter case. Throws `InputError` if it cannot be read.
std::optional<GameFile> read_home_file(const Context& context, std::string_view name);

/// A config wherever the games would find it: in the data folders, their archives, or the installed OpenArena.
/// Throws `InputError` if it cannot be read.
std::optional<GameFile> read_game_config(const Context& context, std::string_view name);

/// The start of the file that `g_motdfile` names, or nothing if there is none. Throws `InputError`.
std::string read_motd(const Context& context);

/// Names each file of the homes that the stock server would act on, and gentity does not.
void warn_of_ignored_files(const Context& context);

}  // namespace gentity::server
