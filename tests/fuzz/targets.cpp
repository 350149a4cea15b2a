#include <gmock/gmock.h>

#include "fuzz/target.hpp"
#include "gentity/diagnostic.hpp"
#include "platform/file.hpp"

namespace gentity::fuzz {
namespace {

class FuzzTarget : public testing::TestWithParam<NamedTarget> {};

// A seed that is refused would lead the fuzzer no further than the refusal.
TEST_P(FuzzTarget, TakesItsSeedsAndSurvivesWhatOnceBrokeIt) {
  const Target target = GetParam().make();
  ASSERT_FALSE(target.seeds.empty());
  for (const std::string& seed : target.seeds) EXPECT_NO_THROW(target.run(seed)) << seed.substr(0, 2000);
  for (const std::string& file : kept_files(GetParam().name)) {
    const std::string bytes = read_file(file);
    try {
      target.run(bytes);
    } catch (const InputError& refusal) {
      EXPECT_STRNE(refusal.what(), "") << file;
    } catch (const std::exception& fault) {
      ADD_FAILURE() << file << ": " << fault.what();
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(all_targets().begin(), all_targets().end()),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace

/// Without this, a test's name would hold the bytes of an address.
void PrintTo(const NamedTarget& target, std::ostream* out) { *out << target.name; }

}  // namespace gentity::fuzz
