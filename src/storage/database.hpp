// The file that holds mods' storage. docs/storage.md describes its format.
#pragma once

#include <filesystem>
#include <memory>

#include "gentity/host.hpp"
#include "platform/file_lock.hpp"

struct sqlite3;       // NOLINT(readability-identifier-naming): SQLite's own
struct sqlite3_stmt;  // NOLINT(readability-identifier-naming)

namespace gentity::storage {

/// Every member throws `InputError`, which names the file. One thread at a time may use it.
class Database {
 public:
  /// The file's `user_version`. Raise it with any change to the table or to how values are written, add a migration,
  /// and add a sample to tests/storage/samples.
  static constexpr int format_version = 1;

  /// A missing or empty file becomes an empty storage. SQLite is never given a file that another program wrote.
  explicit Database(const std::filesystem::path& file);

  [[nodiscard]] Storage::Changes read_all();
  /// In one transaction, which is on the disk when this returns.
  void write(const Storage::Changes& changes);

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  void create_or_check();
  [[nodiscard]] Statement prepare(const std::string& sql);
  /// Returns false if there is no further row.
  bool step(const Statement& statement);
  /// Returns the first column of the first row, if there is one.
  std::string execute(const std::string& sql);
  void check(int status) const;

  std::filesystem::path file_;
  /// Closing any descriptor of a file ends SQLite's own locks on it, so this outlasts the connection.
  FileLock lock_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace gentity::storage
