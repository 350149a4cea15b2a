// The small value types: trajectories, random numbers, directions, keys and text.
#include <gtest/gtest.h>

#include <cstdlib>

#include "engine/core/direction.hpp"
#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"
#include "gentity/random.hpp"
#include "gentity/trajectory.hpp"

namespace gentity {
namespace {

TEST(Text, PrintableEscapesWhatDrivesATerminalOrReordersALine) {
  EXPECT_EQ(printable("a\x1b\xC2\x9B\x9B\xE2\x80\xAE\xE2\x81\xA6\xE2\x80\xA8z"),
            R"(a\x1b\u009b\x9b\u202e\u2066\u2028z)");
  // UTF-8 and Latin-1 letters stay, though the second byte of the first is that of a control character.
  EXPECT_EQ(printable("\xC3\x9B \xE9"), "\xC3\x9B \xE9");
  EXPECT_EQ(as_utf8("\xC3\x9B \xE9"), "\xC3\x9B \xC3\xA9");
  EXPECT_EQ(in_quotes(std::string(63, 'a') + "\xC3\x9B" + "b"), "'" + std::string(63, 'a') + "\xC3\x9B...'");
}

TEST(Trajectory, FollowsEachFormula) {
  using enum TrajectoryType;
  const auto height = [](TrajectoryType type, Time at) {
    return Trajectory{type, 1s, 2s, {0, 0, 10}, {0, 0, 100}}.position(at).z;
  };
  EXPECT_FLOAT_EQ(height(stationary, 2s), 10);
  EXPECT_FLOAT_EQ(height(linear, 5s), 410);
  EXPECT_FLOAT_EQ(height(linear_stop, 5s), 210);
  EXPECT_FLOAT_EQ(height(linear_stop, 0s), 10);
  EXPECT_FLOAT_EQ(height(sine, 1500ms), 110);
  EXPECT_FLOAT_EQ(height(gravity, 3s), 210 - 1600);
  EXPECT_FLOAT_EQ(height(low_gravity, 3s), 210 - 480);
  EXPECT_FLOAT_EQ(height(floating, 3s), 210 - 160);
  EXPECT_FLOAT_EQ(height(accelerate, 2s), 35);
  EXPECT_FLOAT_EQ(height(decelerate, 9s), 110);
  EXPECT_EQ((Trajectory{gravity, 0s, 0s, {}, {5, 0, 100}}.velocity(500ms)), (Vec3{5, 0, -300}));
}

TEST(Trajectory, StaysSmoothAfterAMonth) {
  constexpr Time month = std::chrono::days(30);
  const Trajectory wave{.type = TrajectoryType::sine, .duration = 4s, .delta = {0, 0, 32}};
  EXPECT_EQ(wave.position(month + 50ms), wave.position(50ms));
  const Trajectory spin{.type = TrajectoryType::linear, .delta = {0, 90, 0}};
  EXPECT_NEAR(spin.angles(month + 50ms).y, 4.5, 0.001);
}

TEST(Random, YieldsTheCLibrarysSequence) {
  for (const unsigned seed : {0U, 1U, 7U, 2147483646U}) {
    Random random(seed);
    std::srand(seed);
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(random.next(), std::rand()) << "seed " << seed;
  }
}

TEST(Direction, BytesAndMapAngles) {
  EXPECT_EQ(direction_byte({0, 0, 1}), 5);
  EXPECT_EQ(direction_byte({1, 0, 0}), 52);
  EXPECT_EQ(direction_byte({}), 0);
  EXPECT_EQ(move_direction({0, -2, 0}), (Vec3{0, 0, -1}));
  EXPECT_EQ(perpendicular({0, 0, 1}), (Vec3{1, 0, 0}));
  EXPECT_EQ(angles_of({0, -1, 0}).y, 270);
}

struct Keyed {
  static constexpr std::string_view part_name = "keyed";

  float speed = 400;
  int lip = 8;
  std::optional<float> height;
  int secret = 1;

  void declare(Fields& fields) {
    fields.key("speed", speed, "How fast.", Zero::is_default);
    fields.key("lip", lip, "How much shows.");
    fields.key("height", height, "How far.");
    fields.state("secret", secret);
  }
};

TEST(Keys, OnlyKeysAreReadAndZeroMayMeanTheDefault) {
  Keyed keyed;
  read_keys(part<Keyed>, &keyed, [](std::string_view /*key*/) { return "0"; });
  EXPECT_EQ(keyed.speed, 400);
  EXPECT_EQ(keyed.lip, 0);
  EXPECT_EQ(keyed.height, 0);
  EXPECT_EQ(keyed.secret, 1);
}

TEST(Keys, TheDeclarationIsAlsoTheHelp) {
  const std::vector<KeyDescription> keys = describe_keys(part<Keyed>);
  ASSERT_EQ(keys.size(), 3U);
  EXPECT_EQ(keys[0].default_value, "400");
  EXPECT_EQ(keys[1].help, "How much shows.");
  EXPECT_EQ(keys[2].default_value, "");
}

TEST(Text, NumbersAreReadByTheirPrefix) {
  EXPECT_EQ(leading_int(" +1.9"), 1);
  EXPECT_EQ(leading_int("junk"), 0);
  EXPECT_EQ(leading_float("-1.5e+002x"), -150);
  EXPECT_EQ(leading_float("nan"), 0);
  EXPECT_EQ(leading_vector("448 2"), (Vec3{448, 2, 0}));
}

TEST(Text, SuggestsOnlyCloseNames) {
  const std::vector<std::string> names{"func_door", "func_plat", "light"};
  EXPECT_EQ(did_you_mean("Func_dor", names), "; did you mean func_door?");
  EXPECT_EQ(did_you_mean("weapon_bfg", names), "");
}

TEST(Diagnostic, CannotBreakALogLine) {
  EXPECT_EQ(to_string(Diagnostic{"rule", "a\nb", "x.map", 3}), R"(x.map:3: warning: a\x0ab [rule])");
}

}  // namespace
}  // namespace gentity
