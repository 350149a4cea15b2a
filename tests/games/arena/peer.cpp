// The comparison tool itself: it must remake the recordings that the other tests trust, and refuse bad input.
#include <gmock/gmock.h>

#include "platform/file.hpp"
#include "stock.hpp"

namespace gentity::test {
namespace {

TEST(Peer, RemakesTheRecordedTracesWalksAndScenes) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  EXPECT_TRUE(run_peer({"traces", "oa_dm1", "--passes", "0", "--out", "-"}) ==
              read_file(stock_recording("traces/oa_dm1.tsv.gz")));
  EXPECT_TRUE(run_peer({"walk", "hydronex2", "--seconds", "120"}) ==
              read_file(stock_recording("walks/hydronex2.inputs.jsonl")));
  EXPECT_TRUE(run_peer({"record", "oa_dm1", "--inputs", stock_recording("scenes/rocket.oa_dm1.inputs.jsonl")}) ==
              read_file(stock_recording("scenes/rocket.oa_dm1.jsonl.gz")));
}

TEST(Peer, NamesTheLineOfABadInput) {
  NEEDS_OPENARENA();
  const ScratchFolder scratch;
  const std::string inputs = scratch.write("inputs.jsonl", "# A comment\n{\"give\":{\"banana\":1}}\n");
  EXPECT_THAT([&] { run_peer({"record", "oa_dm1", "--inputs", inputs}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(":2: missing or unknown name 'banana'")));
}

}  // namespace
}  // namespace gentity::test
