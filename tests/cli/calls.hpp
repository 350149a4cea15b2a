// What tests of the program's commands ask of it.
#pragma once

#include <gmock/gmock.h>

#include <set>

#include "support/outside.hpp"

namespace gentity::test {

using Arguments = std::vector<std::string>;

inline void expect_refusal(const Arguments& arguments, const std::string& words) {
  const Finished run = run_gentity(arguments);
  EXPECT_EQ(run.status, 2) << words;
  EXPECT_THAT(run.err, testing::HasSubstr(words));
  EXPECT_EQ(run.out, "");
}

inline std::size_t count_of(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

inline std::set<std::string> files_in(const ScratchFolder& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) names.insert(entry.path().filename());
  return names;
}

}  // namespace gentity::test
