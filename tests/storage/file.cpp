// The storage's file: its format, foreign files, faults of the disk, and kills.
#include "platform/file.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "gentity/gentity.hpp"
#include "gentity/storage_file.hpp"
#include "support/process.hpp"

namespace gentity::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::ThrowsMessage;

/// Another program's connection to a database.
class Connection {
 public:
  explicit Connection(const std::string& file) { sqlite3_open(file.c_str(), &handle_); }
  ~Connection() { sqlite3_close(handle_); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void run(const char* sql) { ASSERT_EQ(sqlite3_exec(handle_, sql, nullptr, nullptr, nullptr), SQLITE_OK) << sql; }

 private:
  sqlite3* handle_ = nullptr;
};

/// Runs the function in a child process, whose exit status is its result.
pid_t in_child(const std::function<int()>& body) {
  const pid_t child = fork();
  if (child != 0) return child;
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  _exit(body());
}

int status_of(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return exit_status(status);
}

void limit_file_size(rlim_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  setrlimit(RLIMIT_FSIZE, &limit);
}

/// Twenty long values that all hold the number, so that a torn write shows.
Storage::Changes generation(int number) {
  Storage::Changes changes;
  for (int key = 0; key < 20; ++key) changes[{"m", std::to_string(key)}] = fmt::format("{:<20000}", number);
  return changes;
}

class StorageFile : public testing::Test {
 protected:
  /// Checks that all values are of one generation.
  int stored_generation() {
    const auto storage = open_storage(file_);
    const Storage::Entries& entries = storage->entries("m");
    EXPECT_EQ(entries.size(), 20);
    for (const auto& [key, value] : entries) EXPECT_TRUE(value == entries.at("0")) << key;
    return std::stoi(entries.at("0"));
  }

  void expect_refused_and_kept(const std::string& cause) {
    const std::string before = folder_.read("a.db");
    EXPECT_THAT([&] { open_storage(file_); }, ThrowsMessage<InputError>(HasSubstr("a.db: " + cause)));
    EXPECT_TRUE(folder_.read("a.db") == before);
  }

  ScratchFolder folder_;
  std::string file_ = folder_.file("a.db");
};

TEST_F(StorageFile, KeepsAnyBytesForEachMod) {
  const std::string odd = std::string("'); DROP TABLE entries; --\xFF\n") + '\0' + 'z';
  open_storage(file_)->commit({{{"a", odd}, odd}, {{"a", "empty"}, ""}, {{"a", "gone"}, "1"}, {{odd, "007"}, "1e3"}});
  open_storage(file_)->commit({{{"a", "gone"}, std::nullopt}});
  const auto storage = open_storage(file_);
  EXPECT_THAT(storage->entries("a"), ElementsAre(Pair(odd, odd), Pair("empty", "")));
  EXPECT_THAT(storage->entries(odd), ElementsAre(Pair("007", "1e3")));
  EXPECT_EQ(storage->bytes("a"), 2 * (64 + odd.size()) + 5);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(StorageFile, OfFormat1StillOpensWithItsLuaValues) {
  fs::copy_file(source_file("tests/storage/samples/format-1.db"), file_);
  const LuaMod mod{"sample.lua", R"(mod.on("start", function()
    local all = storage.get("table")
    assert(storage.get("integer") == math.mininteger and math.type(storage.get("float")) == "float")
    assert(storage.get("string") == 'a "b" \\ \0\n\xFF' and storage.get("false") == false)
    assert(all[1] == 0.1 and all[true] == -math.huge and all.at == vec(1, -2.5, 3) and all.inner.deep[2] == "y")
    storage.set("checked", #storage.keys())
  end))"};
  const Level level = open_level(demo_map(), {.lua_mods = {mod}, .storage = open_storage(file_)});
  EXPECT_EQ(storage_get(level, "sample.lua", "checked"), "5");
}

TEST_F(StorageFile, NeverTouchesAForeignFile) {
  folder_.write("a.db", "my notes\n");
  expect_refused_and_kept("is not storage that gentity wrote");
  fs::remove(file_);
  // Opening this one with SQLite would move its log into it.
  ASSERT_EQ(status_of(in_child([&]() -> int {
              Connection other(file_);
              other.run("PRAGMA journal_mode = WAL; CREATE TABLE entries (mod, key, value)");
              _exit(0);
            })),
            0);
  const std::string log = folder_.read("a.db-wal");
  expect_refused_and_kept("is not storage that gentity wrote");
  EXPECT_TRUE(folder_.read("a.db-wal") == log);
  EXPECT_THAT([&] { open_storage(folder_.path()); }, ThrowsMessage<InputError>(HasSubstr("not a regular file")));
  EXPECT_THAT([&] { open_storage(folder_.file("no/a.db")); },
              ThrowsMessage<InputError>(HasSubstr("cannot be written")));
}

TEST_F(StorageFile, IsRefusedIfItIsInUseLaterOrDamaged) {
  {
    const auto first = open_storage(file_);
    expect_refused_and_kept("is in use");
    first->commit(generation(1));
  }
  const std::string sound = folder_.read("a.db");
  Connection(file_).run("PRAGMA user_version = 2");
  expect_refused_and_kept("is storage of format 2");
  folder_.write("a.db", sound.substr(0, sound.size() / 2));
  expect_refused_and_kept("is damaged");
  folder_.write("a.db", sound);
  Connection(file_).run("INSERT INTO entries VALUES ('m', 'big', zeroblob(70000))");
  expect_refused_and_kept("exceeds the limits of storage at the key 'big'");
  Connection(file_).run(
      "DROP TABLE entries; CREATE VIEW entries (mod, key, value) AS "
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, i, i FROM n WHERE i < 0");
  expect_refused_and_kept("is damaged");
}

TEST_F(StorageFile, LetsFramesGoOnWhileItCannotBeReached) {
  const LuaMod mod{"a.lua", R"(mod.on("frame", function() storage.set("n", (storage.get("n") or 0) + 1) end))"};
  {
    const auto storage = open_storage(file_);
    Connection other(file_);
    other.run("BEGIN EXCLUSIVE");
    const std::uintmax_t size = fs::file_size(file_);
    Level level = open_level(demo_map(), {.lua_mods = {mod}, .storage = storage});
    for (int frame = 0; frame < 20; ++frame) level.frame();
    // A frame that waited for the file would have waited until SQLite gave up, and that is a fault.
    EXPECT_EQ(storage->fault(Storage::Access::write), "");
    EXPECT_EQ(storage_get(level, "a.lua", "n"), "20");
    EXPECT_EQ(fs::file_size(file_), size);
    other.run("COMMIT");
  }
  EXPECT_THAT(open_storage(file_)->entries("a.lua"), ElementsAre(Pair("n", "20")));
}

TEST_F(StorageFile, RefusesWritesWhileTheDiskIsFullAndThenCatchesUp) {
  EXPECT_EQ(status_of(in_child([&] {
              const auto storage = open_storage(file_);
              Level level = open_level(demo_map(), {.storage = storage});
              std::ignore = std::signal(SIGXFSZ, SIG_IGN);
              limit_file_size(100'000);
              storage->commit(generation(7));
              wait_until("the fault", [&] { return !storage->fault(Storage::Access::write).empty(); });
              const auto is_refused = ThrowsMessage<CallError>(HasSubstr("a.db: cannot be written"));
              if (!testing::Value([&] { storage_set(level, "m", "more", "1"); }, is_refused)) return 1;
              if (!testing::Value([&] { storage->flush(); }, testing::Throws<InputError>())) return 2;
              if (!storage_get(level, "m", "0")) return 3;
              limit_file_size(RLIM_INFINITY);
              wait_until("the retry", [&] { return storage->fault(Storage::Access::write).empty(); });
              return 0;
            })),
            0);
  EXPECT_EQ(stored_generation(), 7);
}

TEST_F(StorageFile, SurvivesAKillAtKnownPointsOfAWrite) {
  // A write past the limit on a file's size kills the writer: in the journal, and then in the database itself.
  for (const rlim_t bytes : {1'000, 200'000, 600'000, 790'000}) {
    fs::remove(file_);
    open_storage(file_)->commit(generation(1));
    const std::string before = folder_.read("a.db");
    EXPECT_EQ(status_of(in_child([&] {
                Storage::Changes changes = generation(2);
                for (int key = 0; key < 20; ++key) changes[{"more", std::to_string(key)}] = std::string(20'000, 'x');
                limit_file_size(bytes);
                open_storage(file_)->commit(changes);
                return 0;
              })),
              128 + SIGXFSZ);
    EXPECT_EQ(folder_.read("a.db") != before, bytes > 500'000) << "whether the database itself is half written";
    EXPECT_EQ(stored_generation(), 1) << bytes;
  }
}

TEST_F(StorageFile, SurvivesAKillWhileItIsCreated) {
  for (const rlim_t bytes : {100, 1'000, 5'000}) {
    fs::remove(file_);
    EXPECT_EQ(status_of(in_child([&] {
                limit_file_size(bytes);
                return open_storage(file_) ? 0 : 1;
              })),
              128 + SIGXFSZ);
    open_storage(file_)->commit(generation(3));
    EXPECT_EQ(stored_generation(), 3) << bytes;
  }
}

TEST_F(StorageFile, KeepsAllThatWasFlushedBeforeKill9) {
  int latest = 0;
  for (int round = 0; round < 8; ++round) {
    std::array<int, 2> flushed{};
    ASSERT_EQ(pipe(flushed.data()), 0);
    const pid_t child = in_child([&] {
      const auto storage = open_storage(file_);
      for (int number = latest + 1;; ++number) {
        storage->commit(generation(number));
        storage->flush();
        if (write(flushed[1], &number, sizeof number) < 0) return 1;
      }
    });
    close(flushed[1]);
    ASSERT_EQ(read(flushed[0], &latest, sizeof latest), ssize_t{sizeof latest});
    std::this_thread::sleep_for(3ms * round);
    kill(child, SIGKILL);
    EXPECT_EQ(status_of(child), 128 + SIGKILL);
    while (read(flushed[0], &latest, sizeof latest) > 0) continue;
    close(flushed[0]);
    EXPECT_THAT(stored_generation(), testing::AnyOf(latest, latest + 1));
  }
}

}  // namespace
}  // namespace gentity::test
