// What an archive holds that does not belong in it.
#include <fmt/core.h>

#include <array>

#include "engine/content/report.hpp"
#include "tools/check/release/release.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr std::size_t most_members_listed = 12;

struct StrayKind {
  std::string_view patterns;  ///< Separated by spaces, and matched against a slash and the `game_path`.
  std::string_view cause;
};

constexpr auto stray_kinds = std::to_array<StrayKind>({
    {"*/thumbs.db */desktop.ini */.* /__macosx/*", "left by a file manager or version control"},
    {"*.bak *.tmp *.old *.orig *~ *.autosave *.autosave.map */autosave.map", "a backup"},
    {"*.prt *.srf *.lin *.pts *.reg *.log", "left by the compiler"},
    {"*.psd *.xcf *.pspimage *.blend *.max", "a working file that the game cannot read"},
    {"*.pk3 *.zip *.rar *.7z", "an archive, which the game does not open inside another"},
    {"/autoexec.cfg /default.cfg /server.cfg */etconfig.cfg */q3config.cfg */etkey */q3key */qkey",
     "a config or key, which may take the place of the player's own"},
    {"*.exe *.dll *.so *.qvm *.bat", "a program, which a map does not need"},
});

const StrayKind* stray_kind_of(const std::string& path) {
  const auto* found = std::ranges::find_if(stray_kinds, [&](const StrayKind& kind) {
    return std::ranges::any_of(split(kind.patterns, " "), [&](std::string_view pattern) {
      return matches_glob(std::string(pattern), '/' + path);
    });
  });
  return found == stray_kinds.end() ? nullptr : found;
}

/// Whether a file is for people, or for a mod or a game type that finds it by the map's name.
bool is_welcome(const std::string& path, const std::string& map) {
  const std::string stem = game_path_stem(path);
  return is_one_of(path.substr(stem.size()),
                   {"", ".txt", ".md", ".rtf", ".pdf", ".html", ".map", ".campaign", ".cfg"}) ||
         stem == "maps/" + map || stem.starts_with("maps/" + map + '_');
}

}  // namespace

void check_members(const MapIndex& index, const PlayerFiles& files, const AssetFinder& finder,
                   FindingCollector& findings) {
  std::map<const StrayKind*, std::vector<std::string>> strays;
  std::vector<std::string> doubled;
  std::vector<std::string> unused;
  int maps = 0;
  for (const auto& [path, names] : files.members()) {
    if (path.starts_with("maps/") && path.ends_with(".bsp")) ++maps;
    if (names.size() > 1) doubled.push_back(joined(names, " and "));
    if (finder.is_needed(path)) continue;
    if (const StrayKind* kind = stray_kind_of(path)) {
      strays[kind].push_back(names.back());
    } else if (!is_welcome(path, index.map.name())) {
      unused.push_back(names.back());
    }
  }

  const auto report = [&](Severity severity, const char* rule, std::string_view cause, const auto& names) {
    if (!names.empty())
      findings.add(severity, {rule, fmt::format("{}: {}", cause, listed(names, most_members_listed)), files.name()});
  };
  report(warning, "file-case", "the game takes only the last of names that differ at most in letter case", doubled);
  for (const auto& [kind, names] : strays) report(warning, "stray-file", kind->cause, names);
  // Another map of the archive may need the rest.
  if (maps == 1) report(note, "stray-file", "not named by anything that the map loads", unused);
}

}  // namespace gentity::check
