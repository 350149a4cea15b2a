// Command lines, info strings and the compressed text of a `connect`.
#include "net/q3/text.hpp"

#include <gmock/gmock.h>

#include "net/q3/connectionless.hpp"
#include "net/random_bytes.hpp"

namespace gentity::net::q3 {
namespace {

using testing::ElementsAre;

TEST(ConnectText, SurvivesCompression) {
  std::mt19937 random(3);
  for (const unsigned alphabet : {1, 2, 5, 30, 256}) {
    for (const std::size_t size : {0, 1, 40, 1025}) {
      const std::string text = "connect " + random_bytes(random, size, alphabet);
      EXPECT_EQ(read_connectionless(write_connectionless(text)), text);
    }
  }
}

TEST(Text, IsSplitAsTheGameSplitsIt) {
  EXPECT_THAT(split_command(" say \"a b\nc\"x/* no */y // rest"), ElementsAre("say", "a b\nc", "x", "y"));
  EXPECT_THAT(split_command("a \"\" \"open // still"), ElementsAre("a", "", "open // still"));
  EXPECT_EQ(cleaned("100% caf\xe9"), "100. caf.");
}

TEST(Text, CannotBreakOutOfAnInfoString) {
  const std::vector<KeyValue> pairs{{"name", "a\\rate\\1\";\n"}, {"long", std::string(2000, 'x')}, {"Model", ""}};
  EXPECT_EQ(write_info(pairs), "\\name\\arate1\\Model\\");
  EXPECT_EQ(info_value(read_info("n\\Tester\\T\\3"), "t"), "3");
}

}  // namespace
}  // namespace gentity::net::q3
