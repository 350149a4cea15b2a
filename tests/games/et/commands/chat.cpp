// Chat, voice chat and mods' messages.

#include "games/et/match/participant.hpp"
#include "gentity/hooks.hpp"
#include "gentity/messages.hpp"
#include "lobby.hpp"

namespace gentity::et {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::SizeIs;

/// Clients 0 and 1 are Allies in one fire team, 2 is another of the Allies, 3 is of the Axis and 4 a spectator.
class ChatRoom : public Lobby {
 public:
  explicit ChatRoom(LevelOptions options = {}) : Lobby(field_with_areas(), std::move(options)) {
    enlist(0, "b 0", {10, -20, 25});
    enlist(1, "b 1", {100, 0, 25});
    enlist(2, "b 1", {200, 0, 25});
    enlist(3, "r 0", {300, 0, 25});
    connect(4);
    command(0, "fireteam create");
    command(0, "fireteam invite 2");
    command(1, "vote yes");
  }

  std::vector<int> hearers_of(int speaker, std::string text) {
    tell_server(speaker, std::move(text));
    std::vector<int> hearers;
    for (int client = 0; client <= 4; ++client) {
      if (!take(client, "chat tchat vchat vtchat vbchat").empty()) hearers.push_back(client);
    }
    return hearers;
  }
};

TEST(EtChat, ReachesItsAudience) {
  ChatRoom room;
  EXPECT_THAT(room.hearers_of(0, "say hi"), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(room.hearers_of(0, "say_team hi"), ElementsAre(0, 1, 2));
  EXPECT_THAT(room.hearers_of(0, "say_buddy hi"), ElementsAre(0, 1));
  EXPECT_THAT(room.hearers_of(2, "say_buddy hi"), IsEmpty());
  EXPECT_THAT(room.hearers_of(4, "say_team hi"), ElementsAre(4));
  EXPECT_THAT(room.hearers_of(0, "tell p3 hi"), ElementsAre(0, 3));
  EXPECT_THAT(room.hearers_of(3, "vsay Hi"), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(room.hearers_of(2, "vsay_team Medic"), ElementsAre(0, 1, 2));
  EXPECT_THAT(room.hearers_of(0, "vsay_buddy -1 0 FTAttack"), ElementsAre(0, 1));
  EXPECT_THAT(room.hearers_of(0, "vsay_buddy 2 0 FTAttack"), ElementsAre(0));
  EXPECT_THAT(room.hearers_of(0, "vsay_buddy 1 2 1 2 FTAttack"), ElementsAre(0, 1));
  EXPECT_THAT(room.hearers_of(0, "vsay_buddy -1 1 2 FTAttack"), ElementsAre(0));
}

TEST(EtChat, HasTheClientsForms) {
  ChatRoom room;
  EXPECT_THAT(room.reply_to(0, "say \"a \"b\" c\"", "chat"), ElementsAre("chat \"^7p0^7: ^2^2a 'b' c\" 0"));
  EXPECT_THAT(room.lines, Contains("say: ^7p0^7: ^2a \"b\" c"));
  EXPECT_THAT(room.reply_to(0, "say_team go\nnow", "tchat"), ElementsAre("tchat \"^5go now\" 0 10 -20 25"));
  EXPECT_THAT(room.reply_to(0, "vsay_team 2 Medic over here", "vtchat"),
              ElementsAre(MatchesRegex(R"(vtchat 0 0 Medic 10 -20 25 0\.[0-9]{6} 2 "over here")")));
  EXPECT_THAT(room.reply_to(0, "vsay \"a b\"", "vchat print"), ElementsAre(HasSubstr("usage: vsay")));
}

TEST(EtChat, ALongLineGoesOnInTheNext) {
  ChatRoom room;
  EXPECT_THAT(room.reply_to(0, "say " + std::string(137, 'a') + "tail", "chat"),
              ElementsAre("chat \"^7p0^7: ^2^2" + std::string(137, 'a') + "\" 0", "chat \"^2... tail\" 0"));
  announce(room.level, std::string(149, 'x') + "y\nz\\", MessagePlace::chat);
  tell(room.level, room.level.player(0), "look\nup", MessagePlace::center);
  room.pass();
  EXPECT_THAT(room.take(0, "chat cp"),
              ElementsAre("chat \"" + std::string(149, 'x') + '"', "chat \"y\"", "chat \"z/\"", "cp \"look\nup\""));
}

TEST(EtChat, MutingAndIgnoring) {
  ChatRoom room({.settings = {{"match_mutespecs", "1"}}});
  EXPECT_THAT(room.hearers_of(4, "say they are behind you"), ElementsAre(4));
  EXPECT_THAT(room.hearers_of(4, "tell 0 they are behind you"), ElementsAre(4));
  participant_of(room.level, room.level.player(2)).muted = true;
  for (const char* text : {"say hi", "say_team hi", "vsay Hi", "tell 0 hi"})
    EXPECT_THAT(room.hearers_of(2, text), IsEmpty());

  room.command(0, "ignore p3");
  EXPECT_THAT(room.hearers_of(3, "say hi"), ElementsAre(1, 2, 3, 4));
  room.level.apply(input::Leave{3});
  room.enlist(3, "r", {300, 0, 25});
  EXPECT_THAT(room.hearers_of(3, "say hi"), ElementsAre(0, 1, 2, 3, 4));
}

TEST(EtChat, FiveVoiceChatsAtOnceAndThenOneInSixSeconds) {
  ChatRoom room;
  for (int i = 0; i < 8; ++i) room.command(0, "vsay Hi");
  room.pass(6s);
  EXPECT_THAT(room.take(1, "vchat"), SizeIs(5));
  for (int i = 0; i < 8; ++i) room.command(0, "vsay Hi");
  room.pass();
  EXPECT_THAT(room.take(1, "vchat"), SizeIs(1));
}

TEST(EtChat, AModCanForbidEveryKindOfText) {
  const Mod censor = [](Registry& registry) {
    registry.on<hook::Chat>([](Level& /*level*/, hook::Chat& chat) { chat.vetoed = chat.text == "rude"; });
  };
  ChatRoom room({.mods = {censor}});
  for (const char* text : {"say rude", "say_team rude", "say_buddy rude", "tell 1 rude", "vsay Hi rude"}) {
    EXPECT_THAT(room.hearers_of(0, text), IsEmpty()) << text;
  }
  EXPECT_THAT(room.hearers_of(0, "vsay Hi kind"), SizeIs(5));
}

}  // namespace
}  // namespace gentity::et
