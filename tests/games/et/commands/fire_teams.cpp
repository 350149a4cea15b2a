// Fire teams and complaints: the commands, and the questions that `vote` answers.
#include "games/et/commands/fire_teams.hpp"

#include "lobby.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::string_view question_verbs = "application invitation proposition aft aftc aftj complaint";

/// Clients 0 to 7 are Allies and 8 is of the Axis. Client 0 leads a fire team.
class Platoon : public Lobby {
 public:
  explicit Platoon(LevelOptions options = {.settings = {{"g_autoFireteams", "0"}}})
      : Lobby(field_with_areas(), std::move(options)) {
    for (int client = 0; client <= 8; ++client)
      enlist(client, client < 8 ? "b" : "r", {100.0F * static_cast<float>(client), 0, 25});
    command(0, "fireteam create");
  }

  void recruit(int client) {
    command(0, fmt::format("fireteam invite {}", client + 1));
    command(client, "vote yes");
  }
  [[nodiscard]] std::string fire_team(int place = 0) const { return string_at(configstring::fire_teams[place]); }
};

TEST(FireTeams, AnApplicationIsAnsweredByTheLeader) {
  Platoon platoon;
  EXPECT_EQ(platoon.fire_team(1), R"(\id\-1)");
  EXPECT_THAT(platoon.reply_to(3, "fireteam apply 1", question_verbs), ElementsAre("application -1"));
  EXPECT_THAT(platoon.take(0, question_verbs), ElementsAre("application 3"));
  EXPECT_THAT(platoon.reply_to(0, "vote no", question_verbs), ElementsAre("application -4"));
  EXPECT_THAT(platoon.take(3, question_verbs), ElementsAre("application -2"));

  platoon.command(3, "fireteam apply 1");
  platoon.tell_server(0, "vote yes");
  EXPECT_THAT(platoon.take(3, question_verbs), ElementsAre("application -3"));
  EXPECT_EQ(platoon.fire_team(), R"(\id\0\l\0\p\0\c\0000000000000009)");

  platoon.command(0, "fireteam privacy");
  EXPECT_THAT(platoon.reply_to(4, "fireteam apply 1", "cpm application"), ElementsAre(HasSubstr("private")));
}

TEST(FireTeams, APropositionBecomesAnInvitation) {
  Platoon platoon;
  platoon.recruit(1);
  EXPECT_THAT(platoon.reply_to(1, "fireteam propose 3", question_verbs), ElementsAre("proposition -1"));
  EXPECT_THAT(platoon.take(0, question_verbs), ElementsAre("proposition 2 1"));
  EXPECT_THAT(platoon.reply_to(0, "vote yes", question_verbs), ElementsAre("proposition -4", "invitation -1"));
  EXPECT_THAT(platoon.take(2, question_verbs), ElementsAre("invitation 0"));
  platoon.command(2, "vote yes");
  EXPECT_THAT(platoon.fire_team(), HasSubstr(R"(\c\0000000000000007)"));
}

TEST(FireTeams, AQuestionLapsesWithTimeAndWithItsAsker) {
  Platoon platoon;
  platoon.command(0, "fireteam invite 2");
  platoon.pass(20s);
  EXPECT_THAT(platoon.reply_to(1, "vote yes", question_verbs), IsEmpty());

  platoon.command(1, "fireteam apply 1");
  platoon.level.apply(input::Leave{1});
  platoon.enlist(1, "b", {100, 0, 25});
  platoon.command(0, "vote yes");
  EXPECT_THAT(platoon.fire_team(), HasSubstr(R"(\c\0000000000000001)"));
}

TEST(FireTeams, HoldSixOfOneTeamAndATeamHasSix) {
  Platoon platoon;
  platoon.recruit(8);
  for (int client = 1; client <= 6; ++client) platoon.recruit(client);
  EXPECT_THAT(platoon.fire_team(), HasSubstr(R"(\c\000000000000003f)"));
  platoon.command(0, "fireteam disband");
  EXPECT_EQ(platoon.fire_team(), R"(\id\-1)");

  for (int client = 1; client <= 8; ++client) platoon.command(client, "fireteam create");
  EXPECT_THAT(platoon.fire_team(5), HasSubstr(R"(\id\5\l\6\)"));
  EXPECT_THAT(platoon.fire_team(6), HasSubstr(R"(\id\0\l\8\)"));
  EXPECT_EQ(platoon.fire_team(7), R"(\id\-1)");
}

TEST(FireTeams, OnlyTheLeaderCommandsAndTheLeadPassesOn) {
  Platoon platoon;
  for (const int client : {1, 2, 3, 4}) platoon.recruit(client);
  for (const char* order : {"kick 3", "admin 2", "disband", "privacy", "invite 6", "warn 3"}) {
    EXPECT_THAT(platoon.reply_to(1, fmt::format("fireteam {}", order), "cpm"),
                ElementsAre(HasSubstr("not the leader")));
  }
  platoon.command(0, "fireteam kick 5");
  platoon.command(0, "fireteam admin p2");
  EXPECT_EQ(platoon.fire_team(), R"(\id\0\l\2\p\0\c\000000000000000f)");
  platoon.command(2, "team r");
  EXPECT_EQ(platoon.fire_team(), R"(\id\0\l\0\p\0\c\000000000000000b)");
  platoon.level.apply(input::Leave{0});
  EXPECT_EQ(platoon.fire_team(), R"(\id\0\l\1\p\0\c\000000000000000a)");
}

TEST(FireTeams, OneClientCannotFillAnothersQueue) {
  Platoon platoon;
  for (int i = 0; i < 300; ++i) platoon.command(0, "fireteam invite 2");
  platoon.pass();
  EXPECT_THAT(platoon.take(1, "invitation"), SizeIs(9));
}

TEST(FireTeams, ANewcomerIsAskedToCreateOrJoinOne) {
  Lobby lobby;
  lobby.connect(0);
  lobby.connect(1);
  EXPECT_THAT(lobby.reply_to(0, "team b", question_verbs), ElementsAre("aftc -1"));
  EXPECT_THAT(lobby.reply_to(0, "vote yes", question_verbs), ElementsAre("aftc -2", "aft -1"));
  EXPECT_THAT(lobby.reply_to(0, "vote no", question_verbs), ElementsAre("aft -2"));
  EXPECT_THAT(lobby.reply_to(1, "team b", question_verbs), ElementsAre("aftj -1"));
  EXPECT_THAT(lobby.reply_to(1, "vote yes", question_verbs), ElementsAre("aftj -2"));
  EXPECT_EQ(lobby.string_at(configstring::fire_teams[0]), R"(\id\0\l\0\p\0\c\0000000000000003)");
}

TEST(FireTeams, AreTakenToTheNextLevel) {
  Platoon before;
  before.recruit(1);
  before.recruit(2);
  before.command(0, "fireteam privacy");
  before.command(0, "fireteam admin 2");
  Lobby after;
  for (int client = 0; client <= 3; ++client) {
    restore_fire_team(after.level, after.enlist(client, "b", {0, 0, 25}),
                      saved_fire_team(before.level, before.level.player(client)));
  }
  EXPECT_EQ(after.string_at(configstring::fire_teams[0]), R"(\id\0\l\1\p\1\c\0000000000000007)");
}

TEST(FireTeams, ASaveWithAMemberWhoIsNoPlayerIsRefused) {
  Platoon platoon;
  platoon.level.restore(platoon.level.save());
  fire_team_of(platoon.level, platoon.level.player(0))->members.push_back(world_entity);
  EXPECT_THROW(platoon.level.restore(platoon.level.save()), InputError);
}

TEST(Complaints, EnoughOfThemKickATeamKiller) {
  Platoon platoon({.settings = {{"g_complaintlimit", "2"}, {"g_autoFireteams", "0"}}});
  const auto kill = [&](int killer, int victim) {
    platoon.level.apply(
        input::Damage{.entity = platoon.level.player(victim), .amount = 150, .attacker = platoon.level.player(killer)});
    platoon.pass();
    return platoon.take(victim, "complaint");
  };
  EXPECT_THAT(kill(8, 1), IsEmpty());
  EXPECT_THAT(kill(7, 2), ElementsAre("complaint 7"));
  EXPECT_THAT(platoon.reply_to(2, "vote no", "complaint"), ElementsAre("complaint -2"));
  kill(7, 3);
  EXPECT_THAT(platoon.reply_to(3, "vote yes", "complaint"), ElementsAre("complaint -1"));
  EXPECT_THAT(outbox_of(platoon.level).requests(), IsEmpty());
  kill(7, 4);
  platoon.tell_server(4, "vote yes");
  ASSERT_THAT(outbox_of(platoon.level).requests(), SizeIs(1));
  EXPECT_EQ(outbox_of(platoon.level).requests().front().kind, ServerRequest::Kind::kick);
}

}  // namespace
}  // namespace gentity::et
