#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <sstream>
#include <thread>
#include <tuple>

#include "platform/desktop.hpp"

namespace gentity {
namespace {

/// The XDG specification says to ignore a relative path.
std::filesystem::path folder_in_variable(const std::string& name, const std::filesystem::path& otherwise) {
  const std::filesystem::path folder = environment_variable(name).value_or("");
  return folder.is_absolute() ? folder : otherwise;
}

}  // namespace

bool open_in_browser(const std::string& url) {
  std::string program = "xdg-open";
  std::string argument = url;
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  // The browser must neither print among our results, nor end with our Ctrl-C.
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, program.c_str(), &streams, &attributes, arguments.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return started;
}

bool has_own_console() { return false; }

void wait_for_key() {
  termios before{};
  if (tcgetattr(STDIN_FILENO, &before) != 0) return;
  termios single_keys = before;
  single_keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  single_keys.c_cc[VMIN] = 1;
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &single_keys);
  char key = 0;
  std::ignore = read(STDIN_FILENO, &key, 1);
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &before);
}

std::optional<std::string> environment_variable(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

UsualFolders usual_folders() {
  UsualFolders folders{.home = folder_in_variable("HOME", {})};
  const auto in_home = [&](const char* name) { return folders.home.empty() ? folders.home : folders.home / name; };
  folders.documents = in_home("Documents");
  folders.caches = folder_in_variable("XDG_CACHE_HOME", in_home(".cache"));
  folders.user_data = {folder_in_variable("XDG_DATA_HOME", in_home(".local/share"))};
  folders.steam = {in_home(".steam/steam"), in_home(".local/share/Steam"),
                   in_home(".var/app/com.valvesoftware.Steam/.local/share/Steam")};

  const std::string shared = environment_variable("XDG_DATA_DIRS").value_or("");
  std::istringstream list(shared.empty() ? "/usr/local/share:/usr/share" : shared);
  for (std::string folder; std::getline(list, folder, ':');) folders.programs.emplace_back(folder);
  folders.programs.insert(folders.programs.end(), {"/usr/share/games", "/usr/local/games", "/opt"});

  for (auto* each : {&folders.programs, &folders.user_data, &folders.steam}) {
    std::erase_if(*each, [](const std::filesystem::path& folder) { return !folder.is_absolute(); });
  }
  return folders;
}

}  // namespace gentity
