#include "games/arena/stored_scores.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/player.hpp"
#include "games/arena/user_info.hpp"

namespace gentity::arena {
namespace {

struct StoredScore {
  std::string guid;
  std::uint32_t serial = 0;  ///< Counts the scores that were ever stored, from 1. It is 0 in a free place.
  Standing standing;
  Time played{};
  int shots = 0;
  int hits = 0;
  decltype(ClientPersistent::shots_by_weapon) shots_by_weapon{};
  decltype(ClientPersistent::hits_by_weapon) hits_by_weapon{};

  void declare(Fields& fields) {
    fields.state("guid", guid);
    fields.state("serial", serial);
    fields.state("standing", standing);
    fields.state("played", played);
    fields.state("shots", shots);
    fields.state("hits", hits);
    fields.state("shots_by_weapon", shots_by_weapon);
    fields.state("hits_by_weapon", hits_by_weapon);
  }
};

/// A part of the world entity, once a score has been stored.
struct StoredScores {
  static constexpr std::string_view part_name = "stored_scores";
  static constexpr std::size_t most = 32;

  std::vector<StoredScore> places;

  void declare(Fields& fields) { fields.state("places", places); }
};

/// The first free place, or else the oldest.
std::size_t place_to_fill(std::vector<StoredScore>& places) {
  const auto oldest = std::ranges::min_element(places, {}, &StoredScore::serial);
  if (oldest != places.end() && (oldest->serial == 0 || places.size() >= StoredScores::most))
    return static_cast<std::size_t>(oldest - places.begin());
  places.emplace_back();
  return places.size() - 1;
}

/// Empty if the player has no whole id. That is logged, unless they are a script, which never has one.
std::string_view storage_key(Level& level, const Client& client, std::string_view action) {
  const std::string_view guid = guid_of(client);
  if (guid.size() == guid_length) return guid;
  if (!is_local(client))
    outbox_of(level).print(fmt::format("Playerstore: Failed to {} player. Invalid guid: {}", action, guid));
  return {};
}

}  // namespace

void declare_stored_scores(Registry& registry) { registry.add(part<StoredScores>); }

void store_score(Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const std::string_view guid = storage_key(level, client, "store");
  if (guid.empty()) return;
  std::vector<StoredScore>& places = level.add<StoredScores>(world_entity).places;
  const std::size_t place = place_to_fill(places);
  const std::uint32_t serial = std::ranges::max_element(places, {}, &StoredScore::serial)->serial + 1;
  const auto& career = level.get<ClientPersistent>(player);
  places[place] = {.guid = std::string(guid),
                   .serial = serial,
                   .standing = client.state.standing,
                   .played = level.now() - career.entered_at,
                   .shots = career.shots,
                   .hits = career.hits,
                   .shots_by_weapon = career.shots_by_weapon,
                   .hits_by_weapon = career.hits_by_weapon};
  outbox_of(level).print(fmt::format("Playerstore: Stored player with guid: {} in {}", guid, place));
}

void restore_score(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  const std::string_view guid = storage_key(level, client, "restore");
  if (guid.empty()) return;
  auto* stored = level.find<StoredScores>(world_entity);
  const std::span<StoredScore> places = stored != nullptr ? stored->places : std::span<StoredScore>();
  const auto found =
      std::ranges::find_if(places, [&](const StoredScore& each) { return equal_ignoring_case(each.guid, guid); });
  if (found == places.end())
    return outbox_of(level).print(fmt::format("Playerstore: Nothing to restore. Guid: {}", guid));

  client.state.standing = found->standing;
  client.state.standing.score = std::max(found->standing.score, 0);
  auto& career = level.get<ClientPersistent>(player);
  career.entered_at = level.now() - found->played;
  career.shots = found->shots;
  career.hits = found->hits;
  career.shots_by_weapon = found->shots_by_weapon;
  career.hits_by_weapon = found->hits_by_weapon;
  *found = {};
  outbox_of(level).print(fmt::format("Restored player with guid: {}", guid));
}

void forget_stored_scores(Level& level) { reset_world_part(level, StoredScores::part_name); }

}  // namespace gentity::arena
