// Just past each limit of docs/formats.md, the program must refuse, and not run out of memory or time on the way.
#include "engine/content/limits.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/input_script.hpp"
#include "chaos/confined.hpp"
#include "engine/content/samples.hpp"
#include "replay/chunk_file.hpp"
#include "server/game_files.hpp"
#include "support/map_text.hpp"

namespace gentity::test {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool has_address_sanitizer = true;
#elif defined(__has_feature)
constexpr bool has_address_sanitizer = __has_feature(address_sanitizer);
#else
constexpr bool has_address_sanitizer = false;
#endif

/// 2 GiB. The cap on CPU time only turns a hang into a failure.
constexpr const char* cap = "ulimit -v 2097152 -t 60";

std::string repeated(std::string_view text, std::size_t count) {
  std::string all(text);
  while (all.size() < text.size() * count) all += std::string_view(all).substr(0, text.size() * count - all.size());
  return all;
}

class PastALimit : public testing::Test {
 protected:
  void SetUp() override {
    if (has_address_sanitizer) GTEST_SKIP() << "ASan cannot run under a cap on memory";
  }

  static void expect_refusal(const std::vector<std::string>& arguments, const std::string& cause) {
    const Finished run = run_confined(cap, arguments);
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, testing::HasSubstr(cause));
  }

  /// Of zeros, which take no room on the disk.
  [[nodiscard]] std::string larger_than(std::size_t bytes, std::string_view name) const {
    std::string path = folder.write(name, "");
    std::filesystem::resize_file(path, bytes + 1);
    return path;
  }

  [[nodiscard]] std::string with_entities(std::string_view text) const {
    folder.write("maps/a.ent", text);
    return folder.write("maps/a.bsp", SampleBsp().bytes());
  }

  ScratchFolder folder;
  const std::string world = "{ classname worldspawn\n";
  const std::string too_large = "is too large";
};

TEST_F(PastALimit, OfFileSize) {
  expect_refusal({"run", larger_than(limits::file_bytes, "a.bsp")}, too_large);
  expect_refusal({"check", larger_than(limits::file_bytes, "a.map")}, too_large);
  expect_refusal({"run", "--inputs", larger_than(limits::file_bytes, "a.jsonl")}, too_large);
  expect_refusal({"trace", source_file("assets/demo.map"), "--queries", larger_than(limits::file_bytes, "a.tsv")},
                 too_large);
  expect_refusal({"run", "--script", larger_than(limits::script_bytes, "a.script")}, too_large);
  expect_refusal({"run", "--mod", larger_than(limits::script_bytes, "a.lua")}, too_large);
  expect_refusal({"serve", "--port=0", "--home", folder.path(), "+exec", larger_than(server::longest_config, "a.cfg")},
                 too_large);
  std::ignore = larger_than(limits::shader_bytes, "scripts/a.shader");
  expect_refusal({"run", folder.write("maps/b.map", MapText().text())}, too_large);
}

TEST_F(PastALimit, OfUnpackedSize) {
  constexpr std::size_t mebibyte = 1 << 20;
  // Packed streams may be strung together.
  const std::string bomb = repeated(gzipped(std::string(mebibyte, ' ')), limits::file_bytes / mebibyte + 1);
  expect_refusal({"run", folder.write("a.map.gz", bomb)}, too_large);
  expect_refusal({"replay", folder.write("a.rec", bomb)}, too_large);
  expect_refusal({"run", "--inputs", "/dev/zero"}, too_large);

  constexpr std::size_t unpacked_size_in_directory = 24;
  std::string pack = zipped({{"maps/a.bsp", SampleBsp().bytes()}});
  pack.replace(pack.find("PK\1\2") + unpacked_size_in_directory, 4, words({limits::file_bytes + 1}));
  expect_refusal({"run", folder.write("a.pk3", pack)}, too_large);
}

TEST_F(PastALimit, OfAPartOfARecording) {
  using replay::ChunkKind;
  const auto claiming = [&](ChunkKind kind, std::uint32_t size, std::size_t packed_size) {
    std::string bytes;
    replay::ChunkFileWriter(replay::FileKind::recording, [&](std::string_view more) {
      bytes += more;
    }).write({.kind = kind, .size = size, .packed = std::string(packed_size, 'x')});
    return folder.write("a.rec", bytes);
  };
  constexpr std::uint32_t mebibyte = 1 << 20;
  constexpr std::size_t well_packed = std::size_t{9} * mebibyte;
  const std::string impossible = "claims an impossible size";
  expect_refusal({"replay", claiming(ChunkKind::header, 256 * mebibyte + 1, well_packed)}, impossible);
  expect_refusal({"replay", claiming(ChunkKind::checkpoint, 2048 * mebibyte + 1, well_packed)}, impossible);
  expect_refusal({"replay", claiming(ChunkKind::block, 64 * mebibyte + 1, well_packed)}, impossible);
  expect_refusal({"replay", claiming(ChunkKind::header, 256 * 1000 + 65'536 + 1, 1000)}, impossible);
}

// A map plays without its tags, so only that file is refused.
TEST_F(PastALimit, OfATagFile) {
  std::ignore = larger_than(limits::script_bytes, "models/a.tag");
  const std::string map =
      folder.write("maps/a.map", MapText().add("info_notnull", {{"model2", "models/a.md3"}}).text());
  const Finished run = run_confined(cap, {"run", map, "--game=et", "--seconds=1"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, testing::HasSubstr(too_large));
}

TEST_F(PastALimit, OfCounts) {
  expect_refusal({"run", with_entities(world + "}\n" + repeated("{ a b }\n", limits::entities))}, "entities");
  expect_refusal({"run", with_entities(world + repeated("a b\n", limits::pairs) + "}")}, "keys");
  const auto source = [&](const std::string& text) { return folder.write("a.map", text); };
  expect_refusal({"run", source(world + "}\n" + repeated("{ a b }\n", limits::entities))}, "entities");
  expect_refusal({"run", source(world + repeated("a b\n", limits::pairs) + "}")}, "keys");
  expect_refusal({"run", source(world + repeated("{ }\n", limits::brushes + 1) + "}")}, "brushes and patches");
  const std::string side = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n";
  expect_refusal({"run", source(world + "{\n" + repeated(side, limits::drawn_sides + 1) + "} }")}, "sides");
  expect_refusal({"run", source(world + "{ patchDef2 { a ( 99999 99999 0 0 0 )")}, "points in all");
  expect_refusal({"run", source(world + "{ ( 1048577 0 0 )")}, "is not within");
  constexpr std::size_t area_of_first_leaf = 1;
  const SampleBsp many_areas = SampleBsp().set(SampleBsp::leaves, area_of_first_leaf, limits::areas);
  expect_refusal({"run", folder.write("b.bsp", many_areas.bytes())}, "areas are allowed");
}

// The longest keys that fit in a file take the most memory.
TEST_F(PastALimit, OfKeysInTheLargestFile) {
  constexpr std::size_t pairs_per_stream = 10'000;
  const std::string word(limits::file_bytes / (limits::pairs + pairs_per_stream) / 2 - 1, 'a');
  const std::string stream = gzipped(repeated(word + ' ' + word + '\n', pairs_per_stream));
  const std::string file = gzipped(world) + repeated(stream, limits::pairs / pairs_per_stream);
  expect_refusal({"run", folder.write("a.map.gz", file)}, "keys");
}

TEST_F(PastALimit, OfNesting) {
  const auto inputs = [&](const std::string& line) { return folder.write("a.jsonl", line); };
  expect_refusal({"run", "--inputs", inputs("{\"t\":" + std::string(input_limits::brackets, '['))}, "brackets");
  expect_refusal({"run", "--inputs", inputs('{' + std::string(input_limits::line_bytes, ' ') + '}')}, "bytes");
  expect_refusal({"serve", "--port=0", "--home", folder.path(), "+exec", folder.write("loop.cfg", "exec loop.cfg")},
                 "nested more than");
  std::string doubling = "set a0 wait\n";
  for (int i = 1; i < 30; ++i) doubling += fmt::format("set a{0} \"vstr a{1}; vstr a{1}\"\n", i, i - 1);
  expect_refusal(
      {"serve", "--port=0", "--home", folder.path(), "+exec", folder.write("tree.cfg", doubling + "vstr a29")},
      "commands");

  SampleBsp chain;
  chain.lumps[SampleBsp::nodes].clear();
  for (int node = 0; node <= limits::tree_depth; ++node) {
    chain.lumps[SampleBsp::nodes] += words({1, -1, node < limits::tree_depth ? node + 1 : -2, 0, 0, 0, 0, 0, 0});
  }
  expect_refusal({"run", folder.write("a.bsp", chain.bytes())}, "deep");
}

// These formats have no limit on nesting, so they must not take a call for each level.
TEST_F(PastALimit, BracesInScriptsAndShadersNeedNone) {
  const std::string braces = "a " + repeated("{ ", 4'000'000);
  folder.write("scripts/a.shader", braces);
  for (const Finished& run :
       {run_confined(cap, {"run", "--seconds=1", "--script", folder.write("a.script", braces)}),
        run_confined(cap, {"run", "--seconds=1", folder.write("maps/a.map", MapText().text())})}) {
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, testing::ContainsRegex("script-syntax|bad-shader-script"));
  }
}

}  // namespace
}  // namespace gentity::test
