// Small maps that once showed a fault, from the reference data. Each has a script that says whether it is mended.
#include <gtest/gtest.h>

#include "engine/content/store.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

TEST(FaultCases, AreAllMended) {
  NEEDS_REFERENCE_DATA();
  const ScratchFolder home;
  const std::vector<std::filesystem::path> cases = folder_entries(reference_file("faults/cases"));
  EXPECT_GE(cases.size(), 7U);
  for (const std::filesystem::path& folder : cases) {
    const Finished run = run_program(
        {"env", "HOME=" + home.path().string(), "GENTITY=" + gentity_program().string(), "sh", folder / "run"});
    EXPECT_EQ(run.status, 0) << folder.filename() << ": " << run.out << run.err;
  }
}

}  // namespace
}  // namespace gentity::test
