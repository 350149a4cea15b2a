// Plays each of the stock server's recorded commands from the recorded state before it, and expects the same bits.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

#include "engine/content/map_content.hpp"
#include "games/arena/gear.hpp"
#include "platform/file.hpp"
#include "recorded_moves.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

std::vector<Bounds> patch_bounds(const Geometry& geometry) {
  std::vector<Bounds> all;
  for (const Patch& patch : geometry.patches) {
    Bounds bounds{patch.points.front(), patch.points.front()};
    for (const Vec3 point : patch.points) bounds = merged(bounds, {point, point});
    all.push_back(bounds);
  }
  return all;
}

/// The stock engine finds the planes of curves with the processor's approximate square root, so their last bits are
/// not ours. Only a move that comes near a curve may be inexact, then, and few of those.
void expect_same_moves(const std::string& map, const RecordedMoves& recorded) {
  const MapContent content = read_map(map);
  const CollisionWorld world(content.geometry, GameKind::arena);
  const CollisionSpace space(world);
  const std::vector<Bounds> curves = patch_bounds(content.geometry);

  std::size_t inexact = 0;
  std::size_t astray = 0;
  for (const RecordedMove& move : recorded.moves) {
    PlayerState player = move.before;
    arena::ArenaMoveOptions options = recorded.options;
    if (player.move_type != MoveType::normal) options.shared.mask = mask::dead_solid;
    const MoveResult result = arena::move_player(space, player, move.command, options);
    const std::string different = differences(move, player, result);
    if (different.empty()) continue;
    const Bounds reach = reach_of(move);
    ASSERT_TRUE(std::ranges::any_of(curves, [&](const Bounds& curve) { return overlap(curve, reach); }))
        << "at " << move.command.time.count() << " ms\n"
        << different;
    ++inexact;
    if (length(player.origin - move.after.origin) > 0.1F) ++astray;
  }
  EXPECT_GT(recorded.moves.size(), 3U * recorded.left_out) << "too many moves were left out";
  EXPECT_LE(inexact, recorded.moves.size() * 3 / 100);
  EXPECT_LE(astray, recorded.moves.size() / 500);
}

class ReferenceWalk : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(ReferenceWalk, ReplaysMoveByMove) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  const auto& [map, rate] = GetParam();
  const auto file = reference_file("data/reference/walks/" + map + "." + rate + ".jsonl.gz");
  expect_same_moves(map, read_recorded_moves(read_file(file)));
}

INSTANTIATE_TEST_SUITE_P(All, ReferenceWalk,
                         testing::Combine(testing::Values("oa_dm3", "hydronex2", "oa_spirit3"),
                                          testing::Values("50ms", "8ms")),
                         [](const auto& test) { return std::get<0>(test.param) + "_" + std::get<1>(test.param); });

/// Fresh recordings, with unrounded velocities unless the options say otherwise: rounding hides most last bits.
class StockServer : public testing::Test {
 protected:
  void SetUp() override { NEEDS_OPENARENA(); }

  [[nodiscard]] std::string walk_on(const std::string& map) const {
    return folder_.write("walk.jsonl", run_peer({"walk", map}));
  }

  static RecordedMoves compare(const std::string& map, const std::string& inputs, std::vector<std::string> options) {
    options.insert(options.begin(), {"record", map, "--inputs", inputs, "--seconds", "60", "--cvar", "pmove_float=1"});
    RecordedMoves recorded = read_recorded_moves(run_peer(options));
    expect_same_moves(map, recorded);
    return recorded;
  }

  /// A player in a room of hydronex2 who holds the weapons, and changes keys, view and weapon at random.
  [[nodiscard]] std::string weapon_play(const std::vector<std::string>& weapons, int ammo) const {
    std::mt19937 random(1);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    std::ostringstream lines;
    lines << R"({"t":500,"place":[677,2470,49],"god":true})" << '\n';
    for (const std::string& weapon : weapons) lines << R"({"t":500,"give":{")" << weapon << R"(":)" << ammo << "}}\n";
    constexpr std::array<int, 8> buttons{0, 1, 1, 1, 1, button::talk | 1, button::use_holdable | 1, button::walking};
    for (int time = 600; time < 60000; time += 50 + below(1200)) {
      lines << R"({"t":)" << time << R"(,"cmd":{"forward":)" << below(255) - 127 << R"(,"right":)" << below(129) - 64
            << R"(,"pitch":)" << -below(100) << R"(,"yaw":)" << below(360) << R"(,"roll":)" << below(20)
            << R"(,"buttons":)" << buttons[below(buttons.size())] << R"(,"weapon":")" << weapons[below(weapons.size())]
            << "\"}}\n";
    }
    return folder_.write("inputs.jsonl", lines.str());
  }

  static std::ptrdiff_t count(const RecordedMoves& recorded, bool (*wanted)(const PlayerState&)) {
    return std::ranges::count_if(recorded.moves, wanted, &RecordedMove::before);
  }

  ScratchFolder folder_;
};

TEST_F(StockServer, Walks) { compare("hydronex2", walk_on("hydronex2"), {}); }
TEST_F(StockServer, WalksInLongCommands) { compare("hydronex2", walk_on("hydronex2"), {"--frame-ms", "100"}); }
TEST_F(StockServer, WalksWithoutStrafeJumping) {
  compare("hydronex2", walk_on("hydronex2"), {"--cvar", "dmflags=160"});
}

TEST_F(StockServer, WalksInFixedSlices) {
  compare("hydronex2", walk_on("hydronex2"), {"--cvar", "pmove_fixed=1", "--cvar", "pmove_msec=11"});
}

TEST_F(StockServer, FliesAsASpectator) {
  // In a team game, a client who has not chosen a team watches.
  const RecordedMoves recorded = compare("hydronex2", walk_on("hydronex2"), {"--cvar", "g_gametype=3"});
  EXPECT_GT(count(recorded, [](const PlayerState& player) { return player.move_type == MoveType::spectator; }), 1000);
}

TEST_F(StockServer, SwitchesAndFiresEveryWeapon) {
  const std::string inputs = weapon_play({"gauntlet", "machinegun", "shotgun", "grenade", "rocket", "lightning",
                                          "railgun", "plasma", "bfg", "nailgun", "prox", "chaingun"},
                                         9);
  for (const char* dmflags : {"dmflags=0", "dmflags=64"}) {
    // Without knockback, the player's own blasts only start the timer.
    const RecordedMoves recorded = compare("hydronex2", inputs, {"--cvar", dmflags, "--cvar", "g_knockback=0"});
    std::set<int> fired;
    for (const RecordedMove& move : recorded.moves) {
      if (move.after.ammo != move.before.ammo) fired.insert(move.after.weapon);
    }
    EXPECT_GE(fired.size(), 9U);
  }
}

TEST_F(StockServer, HangsFromTheHook) {
  const std::string inputs = weapon_play({"hook"}, -1);
  const RecordedMoves recorded = compare("hydronex2", inputs, {});
  EXPECT_GT(
      count(recorded, [](const PlayerState& player) { return (player.move_flags & move_flag::grapple_pull) != 0; }),
      100);
}

}  // namespace
}  // namespace gentity::test
