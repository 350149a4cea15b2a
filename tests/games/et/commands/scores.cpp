// The scoreboard, team reports, statistics and the debriefing.
#include "games/et/commands/debriefing.hpp"
#include "games/et/commands/statistics.hpp"
#include "lobby.hpp"
#include "platform/file.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

/// Client 0, of the Allies, has felled client 1 with a Thompson. Both have played for five seconds.
class Skirmish : public Lobby {
 public:
  Skirmish() {
    enlist(0, "b 0 8 7", {0, 0, 25});
    enlist(1, "r 0 3 2", {100, 0, 25});
    keys[0].weapon = static_cast<std::uint8_t>(Weapon::thompson);
    keys[1] = {};
    pass(4s);
    look_at(0, {100, 0, 35});
    keys[0].buttons = button::attack;
    while (is_standing(level, level.player(1)) && level.now() < 9s) pass();
    keys[0].buttons = 0;
  }
};

TEST(EtStatistics, CountAFightAsItIsPlayed) {
  Skirmish fight;
  // Six hits of 18 fell a soldier, and damage counts only as far as health goes.
  EXPECT_THAT(fight.reply_to(0, "sgstats 0", "gstats"),
              ElementsAre("gstats 0 0 32 6 6 1 0 0 100 0 0 0 0 0 0 0 0 100.0 16 3"));
  EXPECT_THAT(fight.reply_to(0, "wstats 1", "wws"), ElementsAre(StartsWith("wws 1 0 32 0 0 0 1 0 0 100 0 0 ")));
  EXPECT_THAT(fight.reply_to(0, "ws 5", "rws"), ElementsAre("rws 6 6"));
  EXPECT_THAT(fight.reply_to(1, "topshots", "bstats"), ElementsAre("bstats 6 0 6 6 1 0 0 0"));
  EXPECT_THAT(fight.reply_to(1, "score", "sc0"), ElementsAre("sc0 0 3 2 0 3 0 0 0 0 -1 1 0 0 0 0 0 -1"));
  EXPECT_THAT(fight.reply_to(1, "impkd", "impkd0"), ElementsAre(StartsWith("impkd0 1 0 0 0 0 0 0 0 0 1 0 0 0 0 0 ")));
  EXPECT_THAT(fight.reply_to(1, "imwa", "imwa"), ElementsAre(StartsWith("imwa 100.0 0.0 0.0 0.0 ")));
  const Texts counts = client_tokens(fight.reply_to(1, "imws 0", "imws").at(0));
  ASSERT_THAT(counts, SizeIs(1 + 4 + 28 * 3));
  EXPECT_THAT(Texts(counts.begin() + 20, counts.begin() + 23), ElementsAre("6", "6", "1"));
  EXPECT_THAT(fight.reply_to(1, "scores", "print"), ElementsAre(HasSubstr("  1   0   0   0   0   0   0   100     0")));
}

TEST(EtStatistics, AreTakenToTheNextLevel) {
  Skirmish fight;
  Lobby next;
  const Entity player = next.enlist(0, "b", {0, 0, 25});
  restore_statistics(next.level, player, saved_statistics(fight.level, fight.level.player(0)));
  carry_statistics_to_next_round(next.level);
  EXPECT_EQ(statistics_record(next.level, player), "0 1 32 6 6 1 0 0 100 0 0 0 0 0 0 0 0 100.0 0");
  reset_statistics(next.level);
  EXPECT_EQ(statistics_record(next.level, player), "0 0 0 0");
}

TEST(EtStatistics, UseTheSlotsOfTheClientsTables) {
  NEEDS_REFERENCE_DATA();
  Lobby lobby;
  const Entity player = lobby.enlist(0, "b", {0, 0, 25});
  const Entity enemy = lobby.enlist(1, "r", {100, 0, 25});
  const auto check_table = [&](const char* name, std::size_t slot_column, const auto& count) {
    std::istringstream table(read_file(test::reference_file(fmt::format("data/legacy/tables/{}.tsv", name))));
    std::string line;
    std::getline(table, line);
    int number = 0;
    for (; std::getline(table, line); ++number) {
      std::istringstream cells(line + '\t');
      std::string slot;
      for (std::size_t column = 0; column <= slot_column; ++column) std::getline(cells, slot, '\t');
      reset_statistics(lobby.level);
      count(number);
      const std::vector<WeaponTally>& tallies = statistics_of(lobby.level, player).weapons;
      EXPECT_EQ(tallies.empty() ? "" : std::to_string(tallies.front().slot), slot) << line;
    }
    return number;
  };
  EXPECT_EQ(check_table("weapons", 5, [&](int weapon) { count_shot(lobby.level, player, weapon); }), 56);
  EXPECT_EQ(check_table("means-of-death", 3,
                        [&](int means) { count_damage(lobby.level, enemy, {.amount = 1, .attacker = player}, means); }),
            67);
}

TEST(Debriefing, MedalsGoToEachTeamsBestWithALevel) {
  Lobby lobby;
  const std::array points{25.0F, 60.0F, 21.0F, 19.0F};
  for (int client = 0; client < 4; ++client) {
    const Entity player = lobby.enlist(client, client < 2 ? "b" : "r", {100.0F * static_cast<float>(client), 0, 25});
    add_skill_points(lobby.level, player, client < 3 ? Skill::first_aid : Skill::signals, points.at(client));
  }
  lobby.pass();
  EXPECT_THAT(lobby.take(1, "xpgain"), ElementsAre(StartsWith("xpgain 2 60.000000 ")));
  publish_results(lobby.level, true);
  lobby.pass();
  for (int client = 0; client < 4; ++client) {
    EXPECT_THAT(lobby.info_of(client), HasSubstr(client == 1 || client == 2 ? R"(\m\0010000\)" : R"(\m\0000000\)"));
  }
  EXPECT_EQ(lobby.string_at(configstring::axis_experience), " 0 0 21 19 0 0 0");
  EXPECT_EQ(lobby.string_at(configstring::allied_experience), " 0 0 85 0 0 0 0");
  EXPECT_THAT(client_tokens(lobby.string_at(configstring::awards)), SizeIs(22 * 3));
  EXPECT_THAT(lobby.string_at(configstring::awards),
              StartsWith("1 2 2 -1 0 0 1 60 2 1 1 2 -1 0 0 -1 0 0 -1 0 0 -1 0 0 1 60 2 -1 0 0 "));
}

TEST(Debriefing, AnswersForAPlayerWhoHasLeft) {
  Lobby lobby;
  lobby.connect(0);
  for (const char* request : {"imws 5", "imws 999", "imws"}) EXPECT_THAT(lobby.reply_to(0, request, "imws"), SizeIs(1));
}

TEST(TeamInfo, GoesToTheTeamEachSecondIfItHasChanged) {
  Lobby lobby;
  lobby.enlist(0, "b", {10, 20, 25});
  lobby.enlist(1, "r", {100, 0, 25});
  lobby.connect(2);
  lobby.pass(5s);
  EXPECT_THAT(lobby.take(0, "tinfo"), ElementsAre("tinfo 1 0 10 20 25 100 0 0"));
  EXPECT_THAT(lobby.take(2, "tinfo"), IsEmpty());
  lobby.level.apply(input::Damage{.entity = lobby.level.player(0), .amount = 110});
  lobby.pass(1050ms);
  EXPECT_THAT(lobby.take(0, "tinfo"), ElementsAre("tinfo 1 0 10 20 25 0 0 0"));
}

TEST(TeamInfo, CostsAScriptsPlayersNothingAndLeavesTheDigestAlone) {
  Lobby scripted;
  scripted.join(0, allies, {0, 0, 25});
  scripted.pass(6s);
  EXPECT_THAT(scripted.inboxes[0], IsEmpty());

  Lobby hosted;
  hosted.enlist(0, "b", {0, 0, 25});
  for (const char* text : {"score", "obj -1", "say hi", "sgstats 0"}) hosted.command(0, text);
  hosted.pass(6s);
  EXPECT_THAT(hosted.take(0, "entnfo"), SizeIs(6));
  EXPECT_EQ(hosted.level.digest(), scripted.level.digest());
}

TEST(FullServer, EveryReplyFitsAndListsEveryone) {
  Lobby lobby(field_with_areas(), {.settings = {{"sv_maxclients", "64"}}});
  for (int client = 0; client < max_clients; ++client) {
    const Entity player = lobby.enlist(client, "b", {-3900 + 40.0F * static_cast<float>(client), -3900, 25});
    add_skill_points(lobby.level, player, Skill::covert, 900'000);
    Statistics& own = statistics_of(lobby.level, player);
    for (int slot = 0; slot < stats_slots; ++slot)
      own.weapons.push_back({slot, 9'999'999, 9'999'999, 9'999'999, 9'999'999, 9'999'999});
    own.kills = own.deaths = own.damage_given = own.damage_taken = 2'000'000'000;
    own.with_axis = own.with_allies = own.in_play = 10'000s;
  }
  for (const char* request :
       {"score", "scores", "players", "weaponstats", "topshots", "impt", "impkd", "imwa", "imws 3"}) {
    lobby.command(0, request);
  }
  lobby.pass(100ms);
  for (const char* verbs : {"sc0 sc1", "tinfo"}) {
    std::size_t rows = 0;
    for (const std::string& command : lobby.take(0, verbs)) {
      const Texts tokens = client_tokens(command);
      const std::size_t heading = tokens.front() == "sc0" ? 4 : 2;
      EXPECT_EQ(tokens.size(), heading + 7 * std::stoul(tokens.at(heading - 1)));
      rows += (tokens.size() - heading) / 7;
    }
    EXPECT_EQ(rows, 64) << verbs;
  }
  EXPECT_THAT(lobby.take(0, "ws bstats impt impkd0 impkd1 imwa imws entnfo"), SizeIs(8));
}

}  // namespace
}  // namespace gentity::et
