#include "platform/file.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/content/samples.hpp"
#include "engine/content/store.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

namespace fs = std::filesystem;

void save(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

TEST(File, KeepsEveryByteWithOrWithoutCompression) {
  const ScratchFolder folder;
  std::string bytes;
  for (int i = 0; i < 200'000; ++i) bytes += static_cast<char>(i * 7);
  for (const char* name : {"plain", "packed.gz", "PACKED.GZ", "café"}) {
    save(folder.file(name), bytes);
    EXPECT_TRUE(read_file(folder.file(name)) == bytes) << name;
  }
  EXPECT_TRUE(folder.read("plain") == bytes);
  EXPECT_TRUE(folder.read("PACKED.GZ").starts_with("\x1f\x8b"));
}

TEST(File, NamesTheCauseWhenItCannotBeRead) {
  const ScratchFolder folder;
  std::string packed = gzipped(std::string(10'000, 'x'));
  EXPECT_REFUSED(read_file(folder.file("absent")), "absent: cannot be read: No such file");
  EXPECT_REFUSED(read_file(folder.path()), "is a directory");
  EXPECT_REFUSED(read_file(folder.write("cut.gz", packed.substr(0, packed.size() - 9))), "cut.gz: is cut short");
  packed[packed.size() - 6] ^= 1;
  EXPECT_REFUSED(read_file(folder.write("bad.gz", packed)), "bad.gz: is damaged");
}

TEST(File, StopsAtTheLimit) {
  const ScratchFolder folder;
  const std::string bomb = folder.write("bomb.gz", gzipped(std::string(100'000, '\0')));
  EXPECT_EQ(read_file(bomb, 100'000).size(), 100'000U);
  EXPECT_REFUSED(read_file(bomb, 99'999), "too large");
  EXPECT_REFUSED(read_file("/dev/zero", 1000), "too large");
  fs::resize_file(folder.write("huge", ""), limits::file_bytes + 1);
  EXPECT_REFUSED(read_file(folder.file("huge")), "too large");
}

TEST(OutputFile, LeavesTheOldFileAndNoLitterUnlessCommitted) {
  const ScratchFolder folder;
  OutputFile(folder.write("out", "old")).write(std::string(1'000'000, 'n'));
  OutputFile(folder.file("never")).write("new");
  EXPECT_EQ(folder.read("out"), "old");
  EXPECT_EQ(folder_entries(folder.path()).size(), 1U);
}

TEST(OutputFile, KeepsLinksAndPermissions) {
  const ScratchFolder folder;
  fs::permissions(folder.write("real", "old"), fs::perms::owner_all);
  fs::create_symlink("real", folder.file("link"));
  save(folder.file("link"), "new");
  EXPECT_EQ(folder.read("real"), "new");
  EXPECT_EQ(fs::status(folder.file("real")).permissions(), fs::perms::owner_all);
}

TEST(OutputFile, WritesToDevicesPipesAndStandardOutput) {
  save("/dev/null", "gone");
  EXPECT_TRUE(fs::is_character_file("/dev/null"));

  const ScratchFolder folder;
  ASSERT_EQ(mkfifo(folder.file("pipe").c_str(), 0600), 0);
  const int reader = open(folder.file("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  save(folder.file("pipe"), "piped");
  std::string received(5, ' ');
  EXPECT_EQ(read(reader, received.data(), received.size()), 5);
  EXPECT_EQ(received, "piped");
  close(reader);

  testing::internal::CaptureStdout();
  save("-", "one ");
  save("/dev/stdout", "two");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "one two");
}

TEST(OutputFile, NamesTheCauseWhenItCannotBeWritten) {
  const ScratchFolder folder;
  EXPECT_REFUSED(save(folder.file("absent/out"), "x"), "absent/out: cannot be written: No such file");
  EXPECT_REFUSED(save(folder.path(), "x"), "Is a directory");
  EXPECT_REFUSED(save("/dev/full", "x"), "No space left");
  EXPECT_REFUSED(save("", "x"), "cannot be written");
}

}  // namespace
}  // namespace gentity::test
