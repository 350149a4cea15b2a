#include "stock_match.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "support/arena/served_match.hpp"

namespace gentity::test {
namespace {

void keep_if_asked(std::string_view side, std::string_view recording) {
  const char* folder = std::getenv("GENTITY_MATCHES");
  if (folder == nullptr) return;
  std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
  std::ranges::replace(test, '/', '_');
  std::filesystem::create_directories(folder);
  std::ofstream(fmt::format("{}/{}.{}.jsonl", folder, test, side)) << recording;
  std::ofstream(fmt::format("{}/{}.{}.txt", folder, test, side)) << match_transcript(recording);
}

}  // namespace

void expect_same_match(const StockMatch& match) {
  const ScratchFolder scratch;
  const std::filesystem::path home = scratch.path() / "home";
  std::filesystem::create_directory(home);
  for (const auto& [name, text] : match.files) scratch.write("home/" + name, text);
  const std::string inputs = scratch.write("inputs.jsonl", match.script);

  std::vector<std::string> call{"match", match.map, "--inputs", inputs, "--files", home.string()};
  if (match.only_living) call.emplace_back("--only-living");
  const std::string stock = run_peer(call);
  keep_if_asked("stock", stock);
  EXPECT_FALSE(match.reaches.empty()) << "say what the script reaches";
  EXPECT_EQ(first_missing(match_transcript(stock), match.reaches), "") << "the stock game never gets there";

  const std::string ours =
      record_served_match(match.map, load_input_script(inputs), {settings_of_match(stock), home, match.only_living});
  keep_if_asked("ours", ours);
  const std::string report = unmeant_differences(match_differences(stock, ours), match.except);
  if (!report.empty()) ADD_FAILURE() << "On " << match.map << ", by the time of the frame:\n" << report;
}

}  // namespace gentity::test
