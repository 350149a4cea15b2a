#include "engine/content/search_path.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include "engine/content/samples.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

std::string winner(const ScratchFolder& folder, GameKind game = GameKind::arena, const char* name = "maps/a.txt") {
  SearchPath path;
  path.add_data_folder(folder.path());
  return path.read(name, game).value_or(GameFile{.bytes = "none"}).bytes;
}

void add_pack(const ScratchFolder& folder, const std::string& name) {
  folder.write(name, zipped({{"maps/a.txt", name}}));
}

TEST(SearchPath, LaterPackNamesWinComparedInUpperCase) {
  const ScratchFolder folder;
  for (const char* stronger : {"pak10.pk3", "pak2.pk3", "PAK3.PK3", "pakz.pk3", "pak_.pk3"}) {
    add_pack(folder, stronger);
    EXPECT_EQ(winner(folder), stronger);
  }
  folder.write("q.pk3dir/maps/a.txt", "unpacked");
  EXPECT_EQ(winner(folder), "unpacked");
  add_pack(folder, "r.pk3");
  add_pack(folder, "z/unseen.pk3");
  EXPECT_EQ(winner(folder), "r.pk3");
}

TEST(SearchPath, TheGamesDisagreeOnLooseFiles) {
  const ScratchFolder folder;
  add_pack(folder, "etmain/pak0.pk3");
  folder.write("etmain/maps/a.txt", "loose");
  EXPECT_EQ(winner(folder, GameKind::arena), "loose");
  EXPECT_EQ(winner(folder, GameKind::et), "etmain/pak0.pk3");
}

TEST(SearchPath, NamesIgnoreCaseAndTheKindOfSlash) {
  const ScratchFolder folder;
  folder.write("p.pk3", zipped({{"maps/a.txt", "earlier"}, {"Maps\\A.TXT", "later"}}));
  folder.write("Scripts/Café.TXT", "loose");
  folder.write("B.txt", "upper");
  folder.write("b.txt", "lower");
  EXPECT_EQ(winner(folder, GameKind::arena, "B.txt"), "lower");
  EXPECT_EQ(winner(folder, GameKind::arena, "MAPS:a.txt"), "later");
  EXPECT_EQ(winner(folder, GameKind::arena, "scripts\\café.txt"), "loose");
}

TEST(SearchPath, ANameCannotLeaveItsFolder) {
  const ScratchFolder folder;
  const std::string outside = folder.write("outside.txt", "secret");
  folder.write("game/maps/a.txt", "");
  SearchPath path;
  path.add_data_folder(folder.path() / "game");
  EXPECT_FALSE(path.read("maps/../../outside.txt", GameKind::arena));
  EXPECT_FALSE(path.read(outside, GameKind::arena));
}

TEST(SearchPath, SkipsAnUnreadableArchiveAndSaysSo) {
  const ScratchFolder folder;
  add_pack(folder, "a.pk3");
  folder.write("b.pk3", "<html>Not found</html>");
  SearchPath path;
  path.add_data_folder(folder.path());
  EXPECT_TRUE(path.read("maps/a.txt", GameKind::arena));
  ASSERT_EQ(path.skipped().size(), 1U);
  EXPECT_MENTIONS(path.skipped()[0].message, "b.pk3: is not a pk3");
}

TEST(Archive, DoesNotWaitOnAPipe) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo(folder.file("p.pk3").c_str(), 0600), 0);
  EXPECT_REFUSED(open_archive(folder.file("p.pk3")), "is a pipe");
}

TEST(Archive, RefusesDamagedAndOversizedMembers) {
  const ScratchFolder folder;
  const std::string whole = zipped({{"a", std::string(100'000, 'x')}});
  const auto read = [&](const std::string& bytes, std::size_t limit) {
    return open_archive(folder.write("p.pk3", bytes))->read("a", limit).bytes.size();
  };
  EXPECT_EQ(read(whole, 100'000), 100'000U);
  EXPECT_REFUSED(read(whole, 99'999), "p.pk3/a: is too large");
  EXPECT_REFUSED(read(replaced(whole, words({100'000}), words({10})), 100'000), "p.pk3/a: is damaged");
  EXPECT_REFUSED(read(whole.substr(0, whole.size() / 2), 100'000), "cut short");
  EXPECT_REFUSED(read(replaced(zipped({{"a", "stored"}}), "stored", "stoned"), 100), "p.pk3/a: is damaged");
}

}  // namespace
}  // namespace gentity::test
