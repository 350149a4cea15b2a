// Patterns, against the C library's.
#include <fnmatch.h>
#include <gtest/gtest.h>

#include "tools/check/strings.hpp"

namespace gentity::test {
namespace {

TEST(Glob, MatchesAsFnmatchDoes) {
  for (const char* pattern : {"", "*", "a*", "*B", "a*b*c", "?", "a?c", "pak[0-9]*.pk3", "[!a]*", "[^a-c]", "[]a]",
                              "[a-]", "[", "a[b", "**a", "*/x", "\\*"}) {
    for (const char* name : {"", "a", "A", "ab", "abc", "aXbXbXc", "abcb", "PAK0.pk3", "pak.pk3", "]", "-", "d", "[",
                             "a[b", "a/b/x", "\\x"}) {
      EXPECT_EQ(check::matches_glob(pattern, name), fnmatch(pattern, name, FNM_CASEFOLD | FNM_NOESCAPE) == 0)
          << pattern << " on " << name;
    }
  }
}

}  // namespace
}  // namespace gentity::test
