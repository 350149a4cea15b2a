#include "engine/content/installed_games.hpp"

#include <algorithm>

#include "engine/content/store.hpp"
#include "engine/core/text.hpp"
#include "platform/desktop.hpp"

namespace gentity {

namespace fs = std::filesystem;

std::vector<fs::path> installed_game_directories(GameKind game, std::span<const fs::path> folders) {
  // Only folders with such names are looked into, since a home folder may hold slow network drives.
  constexpr std::array<std::string_view, 3> et_words{"legacy", "wolf", "territory"};
  const auto is_named_for_game = [&](const fs::path& folder) {
    const std::string name = lowercase(folder.filename().string());
    const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    return game == GameKind::et ? std::ranges::any_of(et_words, has) : has("openarena");
  };
  std::vector<fs::path> found;
  for (const fs::path& parent : folders) {
    std::vector<fs::path> candidates = folder_entries(parent);
    std::erase_if(candidates, std::not_fn(is_named_for_game));
    for (const fs::path& candidate : candidates) {
      const fs::path directory = candidate / (game == GameKind::et ? "etmain" : "baseoa");
      std::error_code error;
      const auto is_same = [&](const fs::path& other) { return fs::equivalent(directory, other, error); };
      if (fs::exists(directory / "pak0.pk3", error) && std::ranges::none_of(found, is_same)) found.push_back(directory);
    }
  }
  return found;
}

std::vector<fs::path> installed_game_directories(GameKind game) {
  // Debian keeps the archives elsewhere, and links all of them here.
  std::vector<fs::path> of_debian{"/usr/lib/openarena-server/baseoa", "/usr/lib/openarena/baseoa"};
  std::erase_if(of_debian, [](const fs::path& directory) { return folder_entries(directory).empty(); });
  if (game == GameKind::arena && !of_debian.empty()) return of_debian;

  UsualFolders usual = usual_folders();
  std::vector<fs::path> folders = std::move(usual.programs);
  for (const fs::path& steam : usual.steam) folders.push_back(steam / "steamapps" / "common");
  std::ranges::copy(usual.user_data, std::back_inserter(folders));
  for (const fs::path& own : {usual.documents, usual.home}) {
    if (!own.empty()) folders.insert(folders.end(), {own, own / "Games"});
  }
  return installed_game_directories(game, folders);
}

}  // namespace gentity
