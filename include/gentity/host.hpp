// For a program that hosts levels: the other end of storage.hpp and server.hpp.
#pragma once

#include "gentity/level.hpp"
#include "gentity/server_request.hpp"

namespace gentity {

/// What mods keep between levels. Give the same one to each level, in `LevelOptions::storage`; they must all run on one
/// thread. This class keeps it in memory, and `open_storage` of storage_file.hpp makes one that a file backs.
class Storage {
 public:
  using Entries = std::map<std::string, std::string, std::less<>>;
  /// By mod and key. No value erases the entry.
  using Changes = std::map<std::pair<std::string, std::string>, std::optional<std::string>>;
  enum class Access : std::uint8_t { read, write };

  virtual ~Storage() = default;

  [[nodiscard]] const Entries& entries(std::string_view mod) const;
  /// What counts against the limits of storage.hpp.
  [[nodiscard]] std::size_t bytes(std::string_view mod) const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Takes effect at once, and never waits for a disk. It checks no limit.
  virtual void commit(const Changes& changes);
  /// Why mods are refused this access at present. Empty if they are not.
  [[nodiscard]] virtual std::string fault(Access /*access*/) const { return {}; }
  /// Waits until all that was committed is on the disk. Throws `InputError` if it cannot be written.
  virtual void flush() {}

 private:
  struct Section {
    Entries entries;
    std::size_t bytes = 0;
  };

  std::map<std::string, Section, std::less<>> sections_;  ///< By mod.
  Entries none_;
  std::size_t bytes_ = 0;
};

/// Answers what mods read from a server. It must outlive the levels that have it in `LevelOptions::server`.
class ServerQueries {
 public:
  virtual ~ServerQueries() = default;

  /// Nothing for an unknown name. Throws `CallError` to refuse it.
  [[nodiscard]] virtual std::optional<std::string> setting(std::string_view name) const = 0;
  [[nodiscard]] virtual int ping(int client) const = 0;
  /// What players may vote for: the names of maps, and the short names of campaigns. Sorted, and in lower case.
  [[nodiscard]] virtual std::vector<std::string> maps() const { return {}; }
  [[nodiscard]] virtual std::vector<std::string> campaigns() const { return {}; }
  /// What else a game's own rules read from the server's files, such as its custom votes.
  [[nodiscard]] virtual std::vector<std::string> list(std::string_view /*name*/) const { return {}; }
};

/// What the latest frame and the inputs before it have asked for, in order. Valid until the next frame.
std::span<const ServerRequest> server_requests(const Level& level);

}  // namespace gentity
