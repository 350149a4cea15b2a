// The maps and scripts that `check` and `explore` work through: those that are named, and those in named folders.
#pragma once

#include "cli/map_arguments.hpp"

namespace gentity::cli {

class InputList {
 public:
  /// A map and a script that are named together are one input. A folder stands for the maps and scripts in it and
  /// below it; a script there is paired with the map of its name, if the folder or a data folder has one. Throws
  /// `InputError` for a folder that holds none.
  InputList(const MapArguments& first, std::span<const std::string> more);

  /// The only input, or null if several or a folder were named.
  [[nodiscard]] const MapArguments* single() const;

  /// Calls `work` for each input in turn. An `InputError` at a file in a folder is printed and the rest go on, so one
  /// damaged archive does not hide the other maps. Returns false if there was such an error.
  [[nodiscard]] bool for_each(const std::function<void(const MapArguments&)>& work) const;

 private:
  struct Entry {
    MapArguments input;
    bool is_in_folder = false;
  };

  void add(const MapArguments& named);

  std::vector<Entry> entries_;
};

}  // namespace gentity::cli
