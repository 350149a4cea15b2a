#include "cli/colours.hpp"

#include <gtest/gtest.h>

namespace gentity::test {
namespace {

TEST(Colours, MarkTheFirstLabelOfEachLine) {
  EXPECT_EQ(cli::with_colours("a.script:3: warning: an error: here\nerror: x\nno error: 1 error"),
            "a.script:3: \x1b[1;33mwarning:\x1b[0m an error: here\n\x1b[1;31merror:\x1b[0m x\nno error: 1 error");
}

}  // namespace
}  // namespace gentity::test
