// What each team's command map lists.
#include "games/et/shown/fire_team_status.hpp"
#include "lobby.hpp"
#include "support/net/legacy_states.hpp"

namespace gentity::et {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// The entries of an `entnfo` on a map without layers, sorted: the Axis', then the Allies'. Indicators lose their
/// numbers, which are each server's own choice.
std::array<Texts, 2> map_entries(const std::string& command) {
  const Texts tokens = client_tokens(command);
  std::array<Texts, 2> entries;
  auto next = tokens.begin() + 3;
  for (std::size_t side = 0; side < 2; ++side) {
    for (int count = std::stoi(tokens.at(side + 1)); count > 0; --count) {
      const int kind = std::stoi(*next);
      const int size = kind <= 3 || kind == 7 ? 5 : 4;
      entries.at(side).push_back(joined(std::ranges::subrange(next, next + size - (kind >= 4 && kind <= 6 ? 1 : 0))));
      next += size;
    }
    std::ranges::sort(entries.at(side));
  }
  EXPECT_EQ(next, tokens.end()) << command;
  return entries;
}

Texts next_map_of(Lobby& lobby, int client) {
  lobby.inboxes.clear();
  lobby.pass(1050ms);
  const std::array<Texts, 2> entries = map_entries(lobby.take(client, "entnfo").at(0));
  const bool is_axis = team_of(lobby.level, lobby.level.player(client)) == axis;
  EXPECT_THAT(entries.at(is_axis ? 1 : 0), IsEmpty());
  return entries.at(is_axis ? 0 : 1);
}

TEST(CommandMap, HasTheRecordedObjectivesOfEachMap) {
  NEEDS_REFERENCE_DATA();
  int compared = 0;
  for (const auto& file : std::filesystem::directory_iterator(test::reference_file("data/legacy/start"))) {
    const nlohmann::json start = test::json_lines(file.path()).at(0);
    const std::string name = start["map"];
    const std::filesystem::path script = test::reference_file("data/et/scripts/legacy/" + name + ".script");
    Lobby lobby(Map::load(name, {.data_folders = {test::reference_file("data/et/pk3")},
                                 .script = std::filesystem::exists(script) ? script : "",
                                 .edition = Edition::legacy}));
    lobby.connect(0);
    lobby.pass(4s);
    Texts recorded;
    for (const nlohmann::json& sent : start["commands"]) {
      if (sent[1].get<std::string>().starts_with("entnfo")) recorded.push_back(sent[1]);
    }
    const Texts ours = lobby.take(0, "entnfo");
    ASSERT_EQ(ours.size(), recorded.size()) << name;
    for (std::size_t i = 0; i < ours.size(); ++i) EXPECT_EQ(map_entries(ours[i]), map_entries(recorded[i])) << name;
    ++compared;
  }
  EXPECT_EQ(compared, 10);
}

TEST(CommandMap, ShowsEnemiesOnlyWhileACovertOpsSeesThem) {
  Lobby lobby;
  lobby.enlist(0, "b 4", {0, 0, 25});
  lobby.enlist(1, "r 0", {1000, 0, 25});
  lobby.enlist(2, "r 0", {-1000, -200, 25});
  EXPECT_THAT(next_map_of(lobby, 0), ElementsAre("0 0 0 0 0", "0 7 0 0 1"));
  EXPECT_THAT(next_map_of(lobby, 2), ElementsAre("0 -7 -1 0 2", "0 7 0 0 1"));
  lobby.level.apply(input::Damage{.entity = lobby.level.player(1), .amount = 110});
  EXPECT_THAT(next_map_of(lobby, 0), ElementsAre("0 0 0 0 0"));
  EXPECT_THAT(next_map_of(lobby, 2), Contains("1 7 0 0 1"));
}

TEST(CommandMap, ShowsADisguiseOnlyToAFieldOpsWhoSeesThroughIt) {
  Lobby lobby;
  lobby.enlist(0, "b 3", {0, 0, 25});
  lobby.enlist(1, "b 4", {0, 200, 25});
  lobby.level.get<ClientPersistent>(lobby.enlist(2, "r 4", {1000, 0, 25})).disguised = true;
  EXPECT_THAT(next_map_of(lobby, 0), ElementsAre("0 0 0 0 0", "0 0 1 0 1"));
  lobby.command(0, "skill signals 4");
  EXPECT_THAT(next_map_of(lobby, 0), Contains("2 7 0 0 2"));
  EXPECT_THAT(next_map_of(lobby, 1), ElementsAre("0 0 0 0 0", "0 0 1 0 1"));
}

TEST(CommandMap, KeepsAMineFromTheEnemyAndFromSpectators) {
  Lobby lobby(field_with_areas(placed("misc_landmine", "origin=300 1500 10|spawnflags=1")));
  lobby.enlist(0, "r", {0, 0, 25});
  lobby.enlist(1, "b", {200, 0, 25});
  lobby.connect(2);
  EXPECT_THAT(next_map_of(lobby, 0), Contains("7 2 11 0 1"));
  EXPECT_THAT(next_map_of(lobby, 1), Not(Contains(StartsWith("7 "))));
  EXPECT_THAT(lobby.take(2, "entnfo"), IsEmpty());
}

TEST(CommandMap, HasHeightsOnAMapWithLayers) {
  const test::ScratchFolder folder;
  const std::string file =
      folder.write("maps/tower.map", placed("worldspawn", "cclayers=2", Bounds{{-500, -500, 284}, {500, 500, 300}}) +
                                         placed("team_CTF_bluespawn", "origin=0 0 324|spawnflags=2"));
  Lobby lobby(Map::load(file, {.game = GameKind::et}));
  lobby.enlist(0, "b", {130, -130, 325});
  lobby.pass(100ms);
  EXPECT_THAT(lobby.take(0, "entnfo"), ElementsAre("entnfo 0 1 0 1 -1 2 0 0"));
}

TEST(FireTeamOverlay, FollowsTheMembersAndGoesWithTheFireTeam) {
  Lobby lobby;
  lobby.enlist(3, "b", {0, 0, 25});
  lobby.command(3, "fireteam create");
  lobby.command(3, "setspawnpt 3 5");
  lobby.pass();
  const Entity overlay = lobby.all("fireteam_status").at(0);
  const auto& members = lobby.level.get<FireTeamStatus>(overlay).members;
  const auto& first = members[0];
  EXPECT_THAT((std::array{first.client, first.health, first.weapon, first.area, first.spot}),
              ElementsAre(3, 100, 8, 3, 5));
  EXPECT_EQ(members[1].client, -1);
  lobby.tell_server(3, "kill");
  EXPECT_EQ(first.health, -1);
  lobby.command(3, "fireteam leave");
  EXPECT_FALSE(lobby.level.alive(overlay));
}

}  // namespace
}  // namespace gentity::et
