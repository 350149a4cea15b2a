// The user's desktop: the browser, the console window, the environment and the usual folders.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gentity {

/// Asks the user's browser to open an http URL, and does not wait for it. Returns false if none could be started.
bool open_in_browser(const std::string& url);

/// Whether the console window closes when this process ends, as when Explorer started it. Only on Windows.
bool has_own_console();

/// Returns once a key is pressed, or at once if standard input is no terminal.
void wait_for_key();

/// The value, as UTF-8. Nothing if the variable is not set.
std::optional<std::string> environment_variable(const std::string& name);

/// Where programs and their data usually are. A folder may not exist; one that the system does not name is empty, or
/// left out of its list.
struct UsualFolders {
  std::filesystem::path home;
  std::filesystem::path documents;
  /// Local AppData; `$XDG_CACHE_HOME` or ~/.cache.
  std::filesystem::path caches;
  /// Both Program Files and the system's drive; `$XDG_DATA_DIRS`, /usr/share/games, /usr/local/games and /opt.
  std::vector<std::filesystem::path> programs;
  /// Roaming and local AppData; `$XDG_DATA_HOME` or ~/.local/share.
  std::vector<std::filesystem::path> user_data;
  /// The folders that hold Steam's `steamapps`.
  std::vector<std::filesystem::path> steam;
};

UsualFolders usual_folders();

}  // namespace gentity
