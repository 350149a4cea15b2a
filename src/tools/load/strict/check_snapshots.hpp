// What ET: Legacy's client needs of the entities and the player state in a snapshot.
#pragma once

#include <map>
#include <optional>

#include "net/et/limits.hpp"
#include "net/et/states.hpp"

namespace gentity::load {

/// One lasts for one gamestate.
class SnapshotChecker {
 public:
  /// With the world's. Nothing if the client does not have the map.
  std::optional<int> inline_models;

  /// Takes a configstring that has been checked.
  void note_configstring(int index, std::string_view text);
  /// Throws `ClientFault`.
  void check(const net::et::WireSnapshot& snapshot);

 private:
  void check_player(const net::et::WirePlayer& player) const;
  void check_entity(const net::et::WireEntity& entity) const;
  void check_disguise(int client) const;
  void check_chain(const net::et::WireEntity& first, const net::et::WireSnapshot& snapshot) const;

  std::map<int, int> parents_;         ///< By the child's number. The last attachment that named a child holds.
  std::map<int, int> uniform_owners_;  ///< By client.
  std::array<std::uint8_t, net::q3::no_number + 1> last_types_{};
  std::vector<std::uint32_t> played_gibs_;  ///< The numbers of those events in the last snapshot.
};

}  // namespace gentity::load
