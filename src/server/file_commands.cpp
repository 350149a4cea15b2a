#include "server/file_commands.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "server/game_files.hpp"

namespace gentity::server {
namespace {

SearchPath all_game_files(const Context& context) {
  SearchPath search_path;
  add_game_files(context, search_path);
  return search_path;
}

/// A name that stays within the game's folders.
std::string asked_game_path(const Context& context, const std::string& word) {
  return game_path(context.path_from(word).generic_string());
}

std::set<std::string> files_in_folder(const SearchPath& search_path, GameKind game, std::string folder) {
  if (folder == ".") folder.clear();
  if (!folder.empty() && !folder.ends_with('/')) folder += '/';
  std::set<std::string> names;
  for (const FileStore* store : search_path.stores(game)) {
    for (std::string& name : store->list(folder)) names.insert(std::move(name));
  }
  return names;
}

void list_folder(Console& console, const Context& context, Words words) {
  const std::string ending = words.size() > 1 ? lowercase(words[1]) : "";
  const std::string folder = asked_game_path(context, words[0]);
  console.print(fmt::format("Directory of {} {}", words[0], ending));
  console.print("---------------");
  for (const std::string& name : files_in_folder(all_game_files(context), context.protocol.facts.game, folder)) {
    if (name.ends_with(ending)) console.print(name);
  }
}

void list_matching_files(Console& console, const Context& context, const std::string& word) {
  const std::string pattern = asked_game_path(context, word);
  const SearchPath search_path = all_game_files(context);
  const std::string folder = pattern.substr(0, pattern.rfind('/') + 1);
  int count = 0;
  console.print("---------------");
  // Tools ask for "*.bsp" to learn the maps.
  for (const std::string& place : folder.empty() ? std::vector<std::string>{"", "maps/"} : std::vector{folder}) {
    for (const std::string& name : files_in_folder(search_path, context.protocol.facts.game, place)) {
      if (!matches_pattern(name, pattern.substr(folder.size()))) continue;
      console.print(place + name);
      ++count;
    }
  }
  console.print(fmt::format("{} files listed", count));
}

void show_file_source(Console& console, const Context& context, const std::string& word) {
  const SearchPath search_path = all_game_files(context);
  const FileStore* const store = search_path.find(asked_game_path(context, word), context.protocol.facts.game);
  if (store == nullptr) return console.print(fmt::format("File not found: \"{}\"", word));
  const std::shared_ptr<const ArchiveFacts> archive = store->archive();
  console.print(fmt::format("File \"{}\" found {}", word,
                            archive ? fmt::format("in \"{}\"", archive->path.string()) : "outside any archive"));
}

void show_search_path(Console& console, const Context& context) {
  console.print("Folders:");
  for (const std::filesystem::path& folder : data_folders(context)) console.print(folder.string());
  console.print("Archives:");
  const SearchPath search_path = all_game_files(context);
  for (const FileStore* store : search_path.stores(context.protocol.facts.game)) {
    if (const std::shared_ptr<const ArchiveFacts> archive = store->archive()) console.print(archive->path.string());
  }
}

}  // namespace

void add_file_commands(Console& console, const Context& context) {
  console.add_unless_modded({"dir", "FOLDER [ENDING]", "Lists the game's files in a folder, as in dir maps bsp.",
                             [&](Words words) { list_folder(console, context, words); }});
  console.add_unless_modded({"fdir", "PATTERN", "Lists the game's files that match, as in fdir *ctf*.bsp.",
                             [&](Words words) { list_matching_files(console, context, words[0]); }});
  console.add_unless_modded({"which", "FILE", "Names the archive that a file is read from.",
                             [&](Words words) { show_file_source(console, context, words[0]); }});
  console.add_unless_modded({"path", "", "Lists the folders and archives, in the order in which they are searched.",
                             [&](Words /*words*/) { show_search_path(console, context); }});
}

}  // namespace gentity::server
