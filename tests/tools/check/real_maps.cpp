// The checker on maps that the real games run, as they are and with seeded mistakes.
#include <gmock/gmock.h>

#include "platform/file.hpp"
#include "tools/check/corpus.hpp"
#include "tools/check/mutations.hpp"

namespace gentity::test {
namespace {

void expect_sound(const check::Report& report, std::size_t most_warnings) {
  for (const Diagnostic& finding : report.findings) {
    EXPECT_NE(finding.severity, Severity::error) << finding.file << ':' << finding.line << ": " << finding.message;
  }
  EXPECT_LE(report.count(Severity::warning), most_warnings) << report.name;
}

void expect_caught(const MutationResults& study, int least_broken) {
  const MutationCounts total = study.total();
  EXPECT_GE(total.broken, least_broken);
  EXPECT_GE(total.caught, 0.95 * total.broken) << ::testing::PrintToString(study.misses);
}

TEST(TheCrossing, HasNoFinding) {
  EXPECT_THAT(check::check_map_file(source_file("assets/maps/crossing.map").native()).findings, testing::IsEmpty());
}

TEST(Mutations, OfTheBuiltInLevelAreCaught) {
  MutationResults study;
  Mutator(demo_map(), false, 1, study).mutate(8);
  expect_caught(study, 30);
}

TEST(Mutations, OfRealMapsAreCaught) {
  NEEDS_REFERENCE_DATA();
  NEEDS_OPENARENA();
  MutationResults study;
  for (const char* name : {"oa_dm2", "oa_ctf4ish", "oa_koth1", "wrackdm17"})
    Mutator(Map::load(name), false, 1, study).mutate(8);
  Mutator(Map::load(reference_file("data/et/pk3/karsiah_te2.pk3").native()), false, 1, study).mutate(2);
  expect_caught(study, 50);
}

TEST(RealMaps, OfOpenArenaHaveNoError) {
  NEEDS_OPENARENA();
  for (const std::string& name : list_maps()) expect_sound(check::check_map_file(name), 15);
}

TEST(RealMaps, OfEnemyTerritoryHaveNoError) {
  NEEDS_REFERENCE_DATA();
  for (const std::string& file : et_files(".pk3")) expect_sound(check::check_map_file(file), 15);
  for (const std::string& file : et_files(".script")) expect_sound(check::check_script(read_file(file), file), 15);
}

TEST(RealMaps, ACompiledMapsFindingsQuoteItsEntityText) {
  NEEDS_OPENARENA();
  const check::Report report = check::check_map_file("oa_shine");
  const auto typo = std::ranges::find(report.findings, "unknown-key", &Diagnostic::rule);
  ASSERT_NE(typo, report.findings.end());
  EXPECT_EQ(std::tuple(typo->line, typo->entity), std::tuple(96, 21));
  EXPECT_THAT(typo->excerpt, ::testing::StartsWith(R"("hight" ")"));
}

TEST(RealMaps, AFaultInAHandlerThatNothingTriggersIsAWarning) {
  NEEDS_REFERENCE_DATA();
  const check::Report report = check::check_map_file(reference_file("data/et/pk3/erdenberg_t2.pk3").native());
  const auto fault = std::ranges::find(report.findings, "script-bad-reference", &Diagnostic::rule);
  ASSERT_NE(fault, report.findings.end());
  EXPECT_THAT(fault->message, ::testing::HasSubstr("'the Command Post'; did you mean Command Post?"));
}

}  // namespace
}  // namespace gentity::test
