// A limit on the size of files stands for a full disk. By default a write past it kills the writer, which makes a kill
// at a known point in mid-write; if that signal is ignored, the write fails.
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "chaos/confined.hpp"
#include "engine/content/store.hpp"
#include "server/lan.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view earlier = "what an earlier run wrote\n";

struct Writer {
  std::string name;
  std::vector<std::string> arguments;  ///< The file's path follows. "@" stands for the folder of the inputs.
  std::string file = "out";
  int room_kib = 1;
};

void PrintTo(const Writer& writer, std::ostream* out) { *out << writer.name; }

class EarlierFile : public testing::TestWithParam<Writer> {
 protected:
  void SetUp() override {
    std::string queries;
    std::string script;
    for (int i = 0; i < 40; ++i) {
      queries += "ray 0 0 99 0 0 -9 0 0 0 0 0 0 1\n";
      script += "block" + std::to_string(i) + " { spawn {\nwiat 50\n} }\n";
    }
    inputs_.write("a.tsv", queries);
    inputs_.write("a.script", script);
    inputs_.write("a.lua", "for i = 1, 16 do test('walk ' .. i, function() join { team = 'allies' } end) end");
    // Only a file of the same kind is replaced. Its tail tells it from a new one.
    ASSERT_LT(run_gentity(arguments()).status, 2);
    earlier_result_ = read() + std::string(earlier);
    folder_.write(GetParam().file, earlier_result_);
  }

  [[nodiscard]] std::vector<std::string> arguments() const {
    std::vector<std::string> arguments = GetParam().arguments;
    for (std::string& argument : arguments) {
      if (argument.starts_with('@')) argument = inputs_.file(argument.substr(2));
    }
    arguments.push_back(folder_.file(GetParam().file));
    return arguments;
  }

  Finished write(std::string_view trap) {
    return run_confined(std::string(trap) + "ulimit -c 0 -f " + std::to_string(GetParam().room_kib), arguments());
  }

  [[nodiscard]] std::string read(std::string_view ending = "") const {
    return folder_.read(GetParam().file + std::string(ending));
  }

  ScratchFolder inputs_;
  ScratchFolder folder_;
  std::string earlier_result_;
};

TEST_P(EarlierFile, OutlastsAFullDisk) {
  const Finished run = write("trap '' XFSZ; ");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr(GetParam().file + ": cannot be written: File too large"));
  EXPECT_TRUE(read() == earlier_result_);
  for (const std::filesystem::path& left : folder_entries(folder_.path())) {
    EXPECT_THAT(left.filename().native(), testing::AnyOf(GetParam().file, GetParam().file + ".partial"));
  }
}

// A recording can be read while it grows, so it takes the name at once, and the earlier one waits beside it.
TEST_P(EarlierFile, OutlastsOneKillAfterAnother) {
  for (int kill = 0; kill < 2; ++kill) {
    EXPECT_EQ(write("").status, 128 + SIGXFSZ);
    EXPECT_TRUE((GetParam().name == "Recording" ? read(".earlier") : read()) == earlier_result_);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Of, EarlierFile,
    testing::Values(Writer{"Frames", {"run", "--json", "--seconds=2", "--frames"}},
                    Writer{"PackedFrames", {"run", "--json", "--seconds=2", "--frames"}, "out.gz"},
                    Writer{"Events", {"run", "--json", "--seconds=2", "--events"}},
                    Writer{"Recording", {"run", "--json", "--record"}, "out", 16},
                    Writer{"RecordingNotBegun", {"run", "--json", "--record"}},
                    Writer{"Save", {"run", "--json", "--seconds=2", "--save"}},
                    Writer{"Answers", {"trace", source_file("assets/demo.map"), "--queries", "@/a.tsv", "--out"}},
                    Writer{"Findings", {"check", "--script", "@/a.script", "--sarif", "--out"}},
                    Writer{"Graph", {"graph", "--all", "--out"}}, Writer{"Classes", {"classes", "--out"}},
                    Writer{"Manual", {"manual", "man", "--out"}},
                    Writer{"TestResults", {"test", "@/a.lua", "--junit"}}),
    [](const auto& each) { return each.param.name; });

/// For this process, while it lasts.
class FullDisk {
 public:
  explicit FullDisk(rlim_t room) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit tight{room, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
  }
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;

 private:
  void (*handler_)(int);
  rlimit usual_{};
};

TEST(FullDisk, CostsAServerNeitherItsPlayersNorItsEarlierFiles) {
  const ScratchFolder home;
  const std::array names{"game.rec", "demos/one-0-1.dm_71", "games.log"};
  for (const char* name : names) home.write(name, earlier);
  Lan lan("", {.home = home.path(), .record = home.file("game.rec")});
  const Lan::Guest& guest = lan.join("Ann");
  lan.type("record Ann");
  {
    const FullDisk full(earlier.size());
    lan.type("map_restart 0");
    lan.play(3s);
    lan.type("stoprecord");
    EXPECT_EQ(guest.client.phase(), load::HeadlessClient::Phase::playing);
    lan.server->stop(lan.now);
    EXPECT_TRUE(lan.play_until([&] { return lan.server->stopped(); }));
  }
  lan.server.reset();
  EXPECT_THAT(lan.warnings, HasSubstr("games.log: cannot be written"));
  EXPECT_THAT(lan.warnings, HasSubstr(".rec: cannot be written"));
  for (const char* name : names) EXPECT_THAT(home.read(name), testing::StartsWith(std::string(earlier))) << name;
  EXPECT_EQ(folder_entries(home.path() / "demos").size(), 1U);
}

}  // namespace
}  // namespace gentity::test
