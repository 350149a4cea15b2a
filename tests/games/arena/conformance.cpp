// The whole game beside the stock server: recorded scenes and walks, and fresh ones from `peer`.
#include <gtest/gtest.h>

#include "platform/file.hpp"
#include "stock.hpp"

namespace gentity::test {
namespace {

std::string test_name(const testing::TestParamInfo<const char*>& info) {
  const std::string name = info.param;
  return name.substr(0, name.find('.'));
}

class StockScene : public testing::TestWithParam<const char*> {};

TEST_P(StockScene, MatchesInEveryFrame) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  const std::string name = GetParam();
  const std::string ours =
      record_with_gentity(name.substr(name.find('.') + 1), stock_recording("scenes/" + name + ".inputs.jsonl"));
  EXPECT_EQ(first_difference(read_file(stock_recording("scenes/" + name + ".jsonl.gz")), ours), "");
}

INSTANTIATE_TEST_SUITE_P(Reference, StockScene,
                         testing::Values("bobbing.oa_shine", "button_door.oa_dm1", "door.sleekgrinder",
                                         "door_blocked.oa_dm2", "door_crusher.oa_dm2", "grenade.oa_dm1",
                                         "hurt.oa_shine", "items.oa_dm1", "lava.oa_dm1", "pendulum.oa_dm2",
                                         "plat.oa_dm7", "rocket.oa_dm1", "rotating.pxlfan", "train.oa_ctf4ish"),
                         test_name);

/// Our own scripts, named SUBJECT.MAP, played on both servers.
class FreshScene : public testing::TestWithParam<const char*> {};

TEST_P(FreshScene, MatchesInEveryFrame) {
  NEEDS_OPENARENA();
  const std::string name = GetParam();
  expect_same_as_stock(name.substr(name.find('.') + 1),
                       read_file(source_file("tests/games/arena/scripts/" + name + ".jsonl")));
}

INSTANTIATE_TEST_SUITE_P(Peer, FreshScene,
                         testing::Values("capture.oa_ctf4ish", "drowning.oa_dm3", "intermission.oa_dm1",
                                         "powerups.oa_dm1", "slow_commands.oa_dm1", "spectator.sleekgrinder",
                                         "wiring.oa_dm1"),
                         test_name);

class RecordedWalk : public testing::TestWithParam<const char*> {};

TEST_P(RecordedWalk, StaysWithTheStockServer) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  const std::string map = GetParam();
  const std::string walk = stock_recording("walks/" + map);
  const auto share = [&](const std::string& recording, const std::vector<std::string>& options) {
    return walk_agreement(read_file(walk + recording), record_with_gentity(map, walk + ".inputs.jsonl", options))
        .share();
  };
  EXPECT_GE(share(".50ms.jsonl.gz", {}), 0.99);
  EXPECT_GE(share(".8ms.jsonl.gz", {"--seconds", "40", "--frame-ms", "8"}), 0.99);
}

INSTANTIATE_TEST_SUITE_P(Reference, RecordedWalk, testing::Values("hydronex2", "oa_dm3", "oa_spirit3"), test_name);

}  // namespace
}  // namespace gentity::test
