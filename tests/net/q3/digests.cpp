#include "net/q3/digests.hpp"

#include <gmock/gmock.h>

namespace gentity::net::q3 {
namespace {

TEST(Digests, Md4IsThatOfRfc1320) {
  EXPECT_THAT(md4(""), testing::ElementsAre(0xe0cfd631, 0x31e96ad1, 0xd7593cb7, 0xc089c0e0));
  EXPECT_THAT(md4("abc"), testing::ElementsAre(0x7a0148a4, 0x52d821af, 0xe80ac15f, 0x9d72a67a));
}

TEST(Digests, AKeyedDigestDependsOnItsKeyAndItsText) {
  std::array<std::uint32_t, 8> key{};
  const std::uint32_t first = keyed_digest(key, "a");
  EXPECT_EQ(keyed_digest(key, "a"), first);
  EXPECT_NE(keyed_digest(key, "b"), first);
  key.back() = 1;
  EXPECT_NE(keyed_digest(key, "a"), first);
}

TEST(Digests, SecretsAreComparedWhole) {
  EXPECT_TRUE(equal_in_constant_time({}, ""));
  EXPECT_TRUE(equal_in_constant_time("abc", "abc"));
  EXPECT_FALSE(equal_in_constant_time("abc", "abd"));
  EXPECT_FALSE(equal_in_constant_time("ab", "abc"));
}

}  // namespace
}  // namespace gentity::net::q3
