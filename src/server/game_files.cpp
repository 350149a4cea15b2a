#include "server/game_files.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/content/search_path.hpp"
#include "net/oa/limits.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

void add_if_folder(std::vector<fs::path>& folders, const fs::path& folder) {
  std::error_code error;
  if (fs::is_directory(folder, error) && std::ranges::count(folders, folder) == 0) folders.push_back(folder);
}

}  // namespace

std::vector<fs::path> home_folders(const Context& context) {
  std::vector<fs::path> folders;
  if (const fs::path& home = context.options.home; !home.empty()) {
    add_if_folder(folders, home);
    add_if_folder(folders, home / net::oa::base_game);
  }
  if (context.options.home.empty() || context.has_stock_home()) add_if_folder(folders, context.stock_home());
  return folders;
}

std::vector<fs::path> data_folders(const Context& context) {
  std::vector<fs::path> folders = context.options.data_folders;
  for (const fs::path& home : home_folders(context)) add_if_folder(folders, home);
  if (const fs::path base = context.cvars.server().base_path; !base.empty()) {
    add_if_folder(folders, base / net::oa::base_game);
  }
  return folders;
}

std::optional<GameFile> read_home_file(const Context& context, std::string_view name) {
  SearchPath search_path;
  for (const fs::path& home : home_folders(context)) search_path.add(open_folder(home));
  return search_path.read(name, GameKind::arena, longest_config);
}

std::optional<GameFile> read_game_config(const Context& context, std::string_view name) {
  SearchPath search_path;
  for (const fs::path& folder : data_folders(context)) search_path.add_data_folder(folder);
  search_path.add_installed_openarena();
  return search_path.read(name, GameKind::arena, longest_config);
}

std::string read_motd(const Context& context) {
  constexpr std::size_t longest_motd = 1018;
  const Cvar& name = context.cvars.all().at("g_motdfile");
  if (name.value.empty()) return "";
  std::optional<GameFile> file = read_home_file(context, name.value);
  // Most servers have no message, so the archives are opened only for a name that the operator chose.
  if (!file && name.value != name.default_value) {
    file = read_game_config(context, name.value);
    if (!file) refuse(name.value, "no such file for g_motdfile");
  }
  std::string text = file ? file->bytes.substr(0, longest_motd) : "";
  std::erase_if(text, [](unsigned char c) { return c < ' ' && c != '\n'; });
  return text;
}

void warn_of_ignored_files(const Context& context) {
  const auto ignored = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"q3config_server.cfg", "gentity keeps no settings from run to run; +exec reads it"},
      {"serverbans.dat", unsupported_reason("sv_banfile")},
      {"admin.dat", "gentity has no admin levels or bans"},
      {"votemaps.cfg", unsupported_reason("g_votemapsfile")},
      {"votecustom.cfg", unsupported_reason("g_votecustomfile")},
  });
  for (const fs::path& home : home_folders(context)) {
    for (const auto& [name, reason] : ignored) {
      std::error_code error;
      const fs::path file = home / name;
      if (!fs::is_empty(file, error) && !error) context.warn(fmt::format("{} is ignored: {}", file.string(), reason));
    }
  }
}

}  // namespace gentity::server
