// Arithmetic that is the same on every system, and handles in pointers of any size.
#include "lua/mod_scene.hpp"
#include "lua/sandbox/handle_packing.hpp"

namespace gentity::test {
namespace {

// The GNU C library gives the neighbours of these.
TEST(LuaMath, DoesNotComeFromTheCLibrary) {
  EXPECT_EQ(outcome_of("local n = 893 print(('%.17g %.17g %.17g'):format(n ^ 0.3, 893 ^ 0.3, math.sin(653)))"),
            "7.6781295879539595 7.6781295879539595 -0.43611050264796219");
}

TEST(LuaMath, KeepsLuasArguments) {
  EXPECT_EQ(outcome_of("print(math.log(8, 2), math.log(1000, 10), math.log(1), math.atan(1) * 4 == math.pi, "
                       "math.atan(0, -1) == math.pi, math.acos(-1) == math.pi, 2 ^ 10, math.exp(0))"),
            "3.0 3.0 0.0 true true true 1024.0 1.0");
  EXPECT_THAT(outcome_of("math.sin('x')"), testing::HasSubstr("number expected"));
}

TEST(HandlePacking, ALongNumberFitsANarrowPointerByItsIndex) {
  using Packing = lua::HandlePacking<std::uint32_t>;
  Packing packing;
  const auto owner = [&]() -> Packing& { return packing; };
  for (const std::uint64_t number : {0ULL, (1ULL << 28) - 1, 1ULL << 28, (1ULL << 60) - 1}) {
    const std::uint32_t word = Packing::pack(2, number, owner);
    EXPECT_TRUE(Packing::is_packed(word));
    EXPECT_EQ(Packing::kind_of(word), 2U);
    EXPECT_EQ(Packing::number_of(word, owner), number);
    EXPECT_EQ(Packing::pack(2, number, owner), word);
  }
  EXPECT_EQ(packing.size(), 2U);
  packing.truncate(1);
  EXPECT_EQ(Packing::number_of(Packing::pack(0, 1ULL << 40, owner), owner), 1ULL << 40);
  EXPECT_EQ(Packing::number_of(Packing::pack(0, (1ULL << 60) - 1, owner), owner), (1ULL << 60) - 1);
}

}  // namespace
}  // namespace gentity::test
