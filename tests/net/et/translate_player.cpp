#include "net/et/translate_player.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

#include "gentity/gentity.hpp"
#include "net/et/events.hpp"
#include "net/et/limits.hpp"
#include "support/net/legacy_states.hpp"

namespace gentity::net::et {
namespace {

constexpr int following_bit = 4096;
constexpr int limbo_bit = 16384;

/// Client 0 is an Allied medic who has fired and is crouching.
Level level_with_medic() {
  Level level = open_level(demo_map());
  level.run(1s);
  level.apply(input::Join{.client = 0, .team = Team::blue, .player_class = "medic"});
  for (int frame = 0; frame < 30; ++frame) {
    const std::uint16_t buttons = frame > 20 ? button::attack : 0;
    level.apply(input::Move{0, {.time = level.next_frame_time(), .buttons = buttons, .up = -127}});
    level.frame();
  }
  return level;
}

WirePlayer sent_to(const Level& level, int client) { return translate_player(level, level.player(client)).wire; }

TEST(TranslatePlayer, ASpectatorWhoFollowsGetsTheWholeStateWithTheirOwnScore) {
  Level level = level_with_medic();
  level.player_state(level.player(0))->standing.score = 7;
  level.apply(input::Join{.client = 1, .team = Team::spectator});
  EXPECT_EQ(sent_to(level, 1).get(PlayerField::client), 1);
  level.apply(input::ClientCommand{1, "follownext"});
  level.frame();

  WirePlayer expected = sent_to(level, 0);
  ASSERT_EQ(expected.persistent[0], 7);
  ASSERT_LT(expected.clip[8], 30);
  expected.persistent[0] = 0;
  expected.set(PlayerField::move_flags, expected.get(PlayerField::move_flags) | following_bit);
  EXPECT_EQ(test::describe(test::differences(expected, sent_to(level, 1))), "");
}

TEST(TranslatePlayer, AFollowerInLimboKeepsWhatTheMenuShows) {
  Level level = level_with_medic();
  level.apply(input::Join{.client = 1, .team = Team::blue, .player_class = "engineer"});
  level.apply(input::ClientCommand{1, "kill"});
  const WirePlayer sent = sent_to(level, 1);
  EXPECT_EQ(sent.get(PlayerField::client), 0);
  EXPECT_EQ(sent.get(PlayerField::move_flags) & (following_bit | limbo_bit), following_bit | limbo_bit);
  EXPECT_EQ(sent.stats[0], level.health(level.player(0)));
  EXPECT_EQ(sent.stats[4], 2);
}

TEST(TranslatePlayer, APauseFreezesTheClientsPrediction) {
  Level level = level_with_medic();
  level.apply(input::Pause{});
  EXPECT_EQ(sent_to(level, 0).get(PlayerField::move_type), 4);
}

/// Gives every declared member an arbitrary value, as a mod or a forged save could.
class FieldScrambler final : public Fields {
 public:
  void scramble(auto& part) { part.declare(*this); }
  std::int64_t any_number() { return static_cast<std::int64_t>(random_()) >> random_() % 64; }

 private:
  float any_float() {
    constexpr std::array odd{std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F,
                             0.5F};
    return odd.at(random_() % odd.size());
  }
  void value(const Field& /*field*/, Value member) override {
    if (auto* const* number = std::get_if<std::int64_t*>(&member)) **number = any_number();
    if (auto* const* fraction = std::get_if<float*>(&member)) **fraction = any_float();
    if (auto* const* vector = std::get_if<Vec3*>(&member)) **vector = {any_float(), any_float(), any_float()};
    if (auto* const* entity = std::get_if<Entity*>(&member)) **entity = {static_cast<std::uint32_t>(any_number()), 1};
  }
  bool enter(const Field& /*field*/) override { return true; }
  void leave() override {}

  std::mt19937_64 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is to be repeatable
};

TEST(TranslatePlayer, NothingThatAModWritesWouldBreakTheClient) {
  using enum PlayerField;
  FieldScrambler scrambler;
  for (int trial = 0; trial < 500; ++trial) {
    gentity::et::PlayerStatus status{.team = static_cast<Team>(scrambler.any_number()),
                                     .player_class = static_cast<gentity::et::PlayerClass>(scrambler.any_number()),
                                     .experience = static_cast<int>(scrambler.any_number())};
    scrambler.scramble(status.predicted.state);
    scrambler.scramble(status.predicted.stance);
    scrambler.scramble(status.predicted.inventory);
    scrambler.scramble(status.readout);
    const WirePlayer sent = translate_player(status).wire;

    ASSERT_LT(sent.get(client), max_clients);
    ASSERT_LE(sent.get(move_type), 5);
    ASSERT_LE(sent.get(view_locked_entity), 1023);
    ASSERT_LE(sent.get(team), 2);
    for (const PlayerField field : {weapon, next_weapon}) ASSERT_LE(sent.get(field), last_weapon);
    for (const PlayerField field : {legs_anim, torso_anim})
      ASSERT_LE(sent.get(field) & ~animation_toggle, last_animation);
    ASSERT_LE(sent.get(weapon_anim) & ~animation_toggle, 11);
    ASSERT_EQ(static_cast<std::uint32_t>(sent.get(weapons_1)) >> (last_weapon + 1 - 32), 0U);
    ASSERT_TRUE(sent.stats[4] >= 0 && sent.stats[4] <= 4);
    ASSERT_TRUE(sent.persistent[3] >= 1 && sent.persistent[3] <= 3);
    for (const WirePlayer::Array& list : {sent.stats, sent.persistent}) {
      for (const int element : list) ASSERT_EQ(element, static_cast<std::int16_t>(element));
    }
    for (std::size_t i = 0; i < player_widths.size(); ++i) {
      ASSERT_TRUE(player_widths.at(i) != real || std::isfinite(sent.get_real(static_cast<PlayerField>(i)))) << i;
    }
    for (int place = 0; place < event_ring; ++place) {
      const int number = sent.get(WirePlayer::after(event_0, place));
      const bool names_surface = number == 1 || number == 16 || (number >= 19 && number <= 23);
      ASSERT_LE(number, 133);
      ASSERT_TRUE(!names_surface || sent.get(WirePlayer::after(event_parameter_0, place)) <= last_surface);
    }
  }
}

}  // namespace
}  // namespace gentity::net::et
