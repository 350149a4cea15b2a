// The games that are installed in their usual folders.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "gentity/game_kind.hpp"

namespace gentity {

/// The `etmain` or `baseoa` directories with a `pak0.pk3` of the games that are in these folders, best first.
std::vector<std::filesystem::path> installed_game_directories(GameKind game,
                                                              std::span<const std::filesystem::path> folders);
/// The same for the folders in which this system keeps programs and their data.
std::vector<std::filesystem::path> installed_game_directories(GameKind game);

}  // namespace gentity
