// The server's side of votes and of what is played next: the operator's files, and the client's vote menu.
#pragma once

#include "protocols/openarena/custom_votes.hpp"
#include "protocols/openarena/installed_maps.hpp"
#include "server/clients.hpp"

namespace gentity::server::openarena {

class MapChoices {
 public:
  /// Adds `customvote` to the console.
  explicit MapChoices(const ServerParts& parts);

  /// The files are read again when they are next needed.
  void begin_level();
  /// Tells a client that has entered the game of the custom votes.
  void greet(ClientSlot& slot) const;
  /// Answers `getmappage`.
  void send_map_page(ClientSlot& slot, Words words);

  // For the members of `MatchHost` that have these names.

  void add_server_info(std::vector<KeyValue>& info) const;
  [[nodiscard]] std::vector<Statement> next_steps() const;
  [[nodiscard]] std::vector<std::string> maps() const;
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;

 private:
  /// In the order of the menu.
  [[nodiscard]] const std::vector<std::string>& votable_maps() const;
  [[nodiscard]] const std::vector<CustomVote>& custom_votes() const;
  /// Whether the setting names another file than it did when the file was last read.
  [[nodiscard]] bool is_stale(std::optional<std::string>& read_as, const std::string& setting) const;
  void run_custom_vote(const std::string& name) const;

  Context& context_;
  Console& console_;
  InstalledMaps installed_{context_};
  std::array<LeakyBucket, max_clients> page_requests_;

  mutable std::optional<std::string> maps_file_, votes_file_;
  mutable std::vector<std::string> votable_maps_;
  mutable std::vector<CustomVote> custom_votes_;
};

}  // namespace gentity::server::openarena
