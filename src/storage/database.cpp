#include "storage/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <fstream>

#include "engine/core/text.hpp"
#include "gentity/storage.hpp"

namespace gentity::storage {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// SQLite keeps a file's `application_id` at this offset, with the high byte first. Ours reads "gent".
constexpr std::size_t application_id_offset = 68;
constexpr std::string_view application_id_text = "gent";
constexpr int application_id = 0x67656E74;
/// How long a write waits for a reader, such as a backup.
constexpr int busy_timeout_ms = 5000;

[[noreturn]] void refuse_file(const fs::path& file, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", printable(file.string()), cause));
}

/// Looks at the bytes, because SQLite may change a database that it merely opens, by playing its journal.
fs::path require_own_or_new(const fs::path& file) {
  std::error_code error;
  if (!fs::exists(file, error)) return file;
  if (!fs::is_regular_file(file, error)) refuse_file(file, "is not a regular file, so it cannot hold storage");
  std::string start(application_id_offset + application_id_text.size(), '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream) refuse_file(file, "cannot be read");
  stream.read(start.data(), std::ssize(start));
  const bool is_own = start.starts_with("SQLite format 3\0"sv) && start.ends_with(application_id_text);
  if (stream.gcount() != 0 && !is_own) refuse_file(file, "is not storage that gentity wrote, and is left as it is");
  return file;
}

std::string column_bytes(sqlite3_stmt* statement, int column) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
  return bytes != nullptr ? std::string(bytes, sqlite3_column_bytes(statement, column)) : std::string();
}

}  // namespace

Database::Database(const fs::path& file)
    : file_(file), lock_(require_own_or_new(file)), connection_(nullptr, sqlite3_close) {
  sqlite3* connection = nullptr;
  // An absolute path is never one of SQLite's special names, such as ":memory:".
  const int status = sqlite3_open_v2(fs::absolute(file).string().c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  connection_.reset(connection);
  check(status);
  // The file may have come from anywhere, so nothing in it may run.
  check(sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
  for (const int feature :
       {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    check(sqlite3_db_config(connection, feature, 0, nullptr));
  }
  check(sqlite3_busy_timeout(connection, busy_timeout_ms));
  execute("PRAGMA synchronous = EXTRA");
  create_or_check();
}

void Database::create_or_check() {
  // By now SQLite has rolled back any write that was cut short, and that may have been the first.
  if (execute("PRAGMA page_count") == "0") {
    execute("BEGIN IMMEDIATE");
    execute(fmt::format("PRAGMA application_id = {}", application_id));
    execute(fmt::format("PRAGMA user_version = {}", format_version));
    execute(
        "CREATE TABLE entries (mod TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (mod, key)) "
        "WITHOUT ROWID");
    execute("COMMIT");
  }
  if (const int version = leading_int(execute("PRAGMA user_version")); version != format_version) {
    refuse_file(file_,
                fmt::format("is storage of format {}, and this gentity knows only format {}", version, format_version));
  }
  if (const std::string fault = execute("PRAGMA quick_check(1)"); fault != "ok") {
    refuse_file(file_, "is damaged: " + printable(fault));
  }
}

Storage::Changes Database::read_all() {
  Storage::Changes entries;
  std::size_t bytes = 0;
  for (const Statement select = prepare("SELECT mod, key, value FROM entries"); step(select);) {
    std::pair place(column_bytes(select.get(), 0), column_bytes(select.get(), 1));
    std::string value = column_bytes(select.get(), 2);
    bytes += storage_limits::bytes_of_entry + place.second.size() + value.size();
    if (bytes > storage_limits::bytes_in_all ||
        std::max(place.first.size(), place.second.size()) > storage_limits::longest_key ||
        value.size() > storage_limits::longest_value) {
      refuse_file(file_, fmt::format("exceeds the limits of storage at the key {} of {}", in_quotes(place.second),
                                     in_quotes(place.first)));
    }
    entries.emplace_hint(entries.end(), std::move(place), std::move(value));
  }
  return entries;
}

void Database::write(const Storage::Changes& changes) {
  try {
    execute("BEGIN IMMEDIATE");
    const Statement replace = prepare("REPLACE INTO entries (mod, key, value) VALUES (?, ?, ?)");
    const Statement erase = prepare("DELETE FROM entries WHERE mod = ? AND key = ?");
    for (const auto& [place, value] : changes) {
      const Statement& statement = value ? replace : erase;
      const auto bind = [&](int parameter, const std::string& text) {
        check(sqlite3_bind_text(statement.get(), parameter, text.data(), static_cast<int>(text.size()), nullptr));
      };
      bind(1, place.first);
      bind(2, place.second);
      if (value) bind(3, *value);
      step(statement);
      check(sqlite3_reset(statement.get()));
    }
    execute("COMMIT");
  } catch (const InputError&) {
    // This fails, harmlessly, where SQLite has rolled back by itself.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

Database::Statement Database::prepare(const std::string& sql) {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
  return {statement, sqlite3_finalize};
}

bool Database::step(const Statement& statement) {
  const int status = sqlite3_step(statement.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) check(status);
  return status == SQLITE_ROW;
}

std::string Database::execute(const std::string& sql) {
  const Statement statement = prepare(sql);
  return step(statement) ? column_bytes(statement.get(), 0) : std::string();
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  const bool is_damage = status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR;
  refuse_file(file_, fmt::format("{}: {}", is_damage ? "is damaged" : "cannot be written",
                                 printable(sqlite3_errmsg(connection_.get()))));
}

}  // namespace gentity::storage
