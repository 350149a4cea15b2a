// The maps that the server has, and the operator's files that list some of them.
#pragma once

#include "server/game_files.hpp"

namespace gentity::server::openarena {

/// Whether a client reads the text in a command as one word, and as it was sent.
bool is_plain_word(std::string_view text);

/// It opens the archives only when it is first asked, and again after `forget`.
class InstalledMaps {
 public:
  explicit InstalledMaps(const Context& context) : context_(context) {}

  void forget() { search_path_.reset(); }

  // These throw `InputError`.

  /// The compiled maps whose names are safe in a command, sorted and in lower case.
  [[nodiscard]] const std::vector<std::string>& all() const;
  /// A text file, from the folders or the archives.
  [[nodiscard]] std::optional<GameFile> read(std::string_view name) const;
  /// The installed ones among a file's words, in its order and once each. It warns of the others, once.
  [[nodiscard]] std::vector<std::string> listed_in(const GameFile& file) const;

  /// Files are read again for each map, and their faults would fill the log.
  void warn_once(const std::string& line) const;

 private:
  const SearchPath& search_path() const;

  const Context& context_;
  mutable std::optional<SearchPath> search_path_;
  mutable std::vector<std::string> maps_;
  mutable std::set<std::string> warned_;
};

}  // namespace gentity::server::openarena
