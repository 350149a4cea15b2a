// Our answers beside those of the real engines, on real maps.
#include <gtest/gtest.h>

#include "engine/collision/trace_table.hpp"
#include "engine/content/map_content.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"
#include "support/trace_agreement.hpp"

namespace gentity::test {
namespace {

TraceAgreement expect_agreement(const MapContent& map, const std::string& table) {
  const std::vector<TraceQuery> queries = read_trace_queries(table, map.name);
  const std::string answers = answer_trace_queries(CollisionWorld(map.geometry, map.game), queries);
  const TraceAgreement agreement = compare_trace_tables(table, answers);
  EXPECT_GE(agreement.traces, required_trace_agreement) << agreement.first_differences;
  EXPECT_GE(agreement.surfaces, required_trace_agreement);
  EXPECT_EQ(agreement.point_contents, 1);
  EXPECT_EQ(agreement.visibility, 1);
  if (map.geometry.patches.empty()) {
    EXPECT_EQ(agreement.exact_fractions, 1);
  }
  EXPECT_TRUE(answers ==
              answer_trace_queries(CollisionWorld(map.geometry, map.game, InstructionSet::portable), queries));
  return agreement;
}

std::string map_name(const testing::TestParamInfo<std::string>& info) { return info.param; }

using RecordedArenaTraces = testing::TestWithParam<std::string>;

TEST_P(RecordedArenaTraces, Agree) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  expect_agreement(read_map(GetParam()), read_file(reference_file("data/reference/traces/" + GetParam() + ".tsv.gz")));
}

INSTANTIATE_TEST_SUITE_P(Maps, RecordedArenaTraces,
                         testing::Values("oa_dm1", "wrackdm17", "oacmpdm1", "am_thornish", "am_underworks2",
                                         "islandctf"),
                         map_name);

using RecordedEtTraces = testing::TestWithParam<std::string>;

TEST_P(RecordedEtTraces, AgreeToTheLastBit) {
  NEEDS_REFERENCE_DATA();
  const std::string table = read_file(reference_file("data/et-reference/traces/" + GetParam() + ".tsv.gz"));
  EXPECT_EQ(expect_agreement(read_map(GetParam(), {reference_file("data/et/pk3")}), table).exact_fractions, 1);
}

INSTANTIATE_TEST_SUITE_P(Maps, RecordedEtTraces, testing::Values("karsiah_te2", "supply"), map_name);

using FreshTraces = testing::TestWithParam<std::string>;

TEST_P(FreshTraces, Agree) {
  NEEDS_OPENARENA();
  expect_agreement(read_map(GetParam()),
                   run_peer({"traces", GetParam(), "--seed", "77", "--count", "8000", "--passes", "0", "--out", "-"}));
}

INSTANTIATE_TEST_SUITE_P(Maps, FreshTraces,
                         testing::Values("oasago2", "oa_dm3", "hydronex2", "sleekgrinder", "oa_shine"), map_name);

}  // namespace
}  // namespace gentity::test
