// The real W:ET maps and scripts of the reference folder.
#pragma once

#include <algorithm>

#include "support/outside.hpp"

namespace gentity::test {

/// The files with this ending anywhere under `data/et`, sorted.
inline std::vector<std::string> et_files(std::string_view ending) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(reference_file("data/et"))) {
    if (entry.path().extension() == ending) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace gentity::test
