#include "engine/collision/trace_table.hpp"

#include <gtest/gtest.h>

#include "gentity/diagnostic.hpp"
#include "shapes.hpp"
#include "support/trace_agreement.hpp"

namespace gentity::test {
namespace {

std::string error_of(std::string_view text) {
  try {
    read_trace_queries(text, "q.tsv");
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::string answers(const Shapes& shapes, std::string_view queries) {
  return answer_trace_queries(shapes.world(), read_trace_queries(queries, "q.tsv"));
}

TEST(TraceTable, ReadsWhatPeopleAndToolsWrite) {
  const auto queries = read_trace_queries(
      "\xEF\xBB\xBFkind\tstart_x\r\n# note\r\n\r\n"
      "  a-1.b  +1 2. -.5 1E2 1e-60 1_000\t-1 -2 -3 4 5 6 0x10 ignored\r\n"
      "b 0 0 0 0 0 0 0 0 0 0 0 0 -1\n"
      "c 0 0 0 0 0 0 0 0 0 0 0 0 4294967295",
      "q.tsv");
  ASSERT_EQ(queries.size(), 3);
  EXPECT_EQ(queries[0].kind, "a-1.b");
  EXPECT_EQ(queries[0].sweep.start, (Vec3{1, 2, -0.5F}));
  EXPECT_EQ(queries[0].sweep.end, (Vec3{100, 0, 1000}));
  EXPECT_EQ(queries[0].sweep.box, (Bounds{{-1, -2, -3}, {4, 5, 6}}));
  EXPECT_EQ(queries[0].sweep.mask, 16);
  EXPECT_EQ(queries[1].sweep.mask, mask::all);
  EXPECT_EQ(queries[2].sweep.mask, mask::all);
}

TEST(TraceTable, ErrorsNameTheFileLineAndColumn) {
  EXPECT_EQ(error_of("\r\n\na 1 2"),
            "q.tsv:3: expected a number between -1e30 and 1e30 for start_z, found the end of the line");
  for (const std::string bad : {"nan", "inf", "1e30", "1e999", "--1", "1x", "0x1"}) {
    EXPECT_TRUE(error_of("a 0 0 0 " + bad + " 0 0 0 0 0 0 0 0 1").ends_with("end_x, found '" + bad + "'")) << bad;
  }
  for (const std::string bad : {"4294967296", "-2147483649", "1.5", "0x"}) {
    EXPECT_TRUE(error_of("a 0 0 0 0 0 0 0 0 0 0 0 0 " + bad).ends_with("mask, found '" + bad + "'")) << bad;
  }
  EXPECT_TRUE(error_of("a\x1b 0 0 0 0 0 0 0 0 0 0 0 0 1").ends_with("kind, found 'a\\x1b'"));
}

TEST(TraceTable, AHeaderMayHaveAnyLetterCaseButNoOtherOrder) {
  EXPECT_EQ(error_of("KIND Start_X START_Y"), "no error");
  EXPECT_EQ(error_of("kind start_x start_z start_y"),
            "q.tsv:1: the columns have a fixed order, in which column 3 is start_y, not 'start_z'");
}

TEST(TraceTable, WritesEveryColumn) {
  const std::string table =
      answers(Shapes().brush(floor_slab, contents::solid, 0x80000000), "k 0.1 0 8 0.1 0 -8 0 0 0 0 0 0 0xffffffff");
  EXPECT_EQ(table.substr(table.find('\n') + 1),
            "k\t0.1\t0\t8\t0.1\t0\t-8\t0\t0\t0\t0\t0\t0\t-1\t0.4921875\t0.1\t0\t0.125\t0\t0\t1\t0\t0\t0\t1\t-"
            "2147483648\t0\t1\t1\n");
  EXPECT_EQ(read_trace_queries(table, "answers.tsv").size(), 1);
}

TEST(TraceTable, TimesOnlyWhatThereIs) {
  const CollisionWorld world = Shapes().brush(floor_slab).world();
  EXPECT_EQ(time_trace_queries(world, {}, 3), 0);
  EXPECT_GT(time_trace_queries(world, std::vector<TraceQuery>(1), 3), 0);
}

TEST(TraceAgreement, CountsEachKindOfDifference) {
  constexpr std::string_view queries = "hit 0 0 8 0 0 -8 0 0 0 0 0 0 1\nmiss 0 0 8 0 0 9 0 0 0 0 0 0 1";
  const std::string expected = answers(Shapes().brush(floor_slab), queries);
  const auto against = [&](const Shapes& shapes) { return compare_trace_tables(expected, answers(shapes, queries)); };

  const TraceAgreement close = against(Shapes().brush(floor_slab + Vec3{0, 0, 0.04F}, contents::solid, surface::slick));
  EXPECT_EQ(close.traces, 1);
  EXPECT_EQ(close.surfaces, 0.5);
  EXPECT_EQ(close.exact_fractions, 0.5);
  EXPECT_EQ(against(Shapes().brush(floor_slab + Vec3{0, 0, 0.06F})).traces, 0.5);
  EXPECT_EQ(against(Shapes().brush(grown({}, 4), contents::solid, 0, {{normalized({0.01F, 0, 1}), 0}})).traces, 0.5);
  EXPECT_EQ(against(Shapes().brush(grown({}, 99))).point_contents, 0);
  EXPECT_THROW(compare_trace_tables(expected, answers(Shapes(), "")), std::runtime_error);
}

}  // namespace
}  // namespace gentity::test
