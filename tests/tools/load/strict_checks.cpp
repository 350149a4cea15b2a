// Each thing that breaks ET: Legacy's client stops the strict client, and the nearest harmless thing does not.
#include <gmock/gmock.h>

#include <fstream>

#include "support/map_text.hpp"
#include "support/outside.hpp"
#include "tools/load/scripted_server.hpp"

namespace gentity::test {
namespace {

using Field = net::et::EntityField;
using load::Check;
using net::et::PlayerField;
using Phase = load::ClientConnection::Phase;

/// A server that does one thing right, or if `bad` wrong.
using Script = std::function<void(ScriptedServer& server, bool bad)>;

void expect_check(int number, const Script& script, const std::shared_ptr<load::ClientFiles>& files = nullptr) {
  ScriptedServer right(files);
  script(right, false);
  EXPECT_NE(right.client.phase(), Phase::gone) << "check " << number << ": " << right.client.error();
  ScriptedServer wrong(files);
  script(wrong, true);
  EXPECT_EQ(wrong.client.phase(), Phase::gone) << "check " << number;
  EXPECT_EQ(static_cast<int>(wrong.client.failed_check()), number) << wrong.client.error();
}

/// In the gamestate, and if it `may_change` also in a command.
void expect_configstring(int number, int index, const std::string& right, const std::string& wrong,
                         bool may_change = true) {
  SCOPED_TRACE(wrong);
  expect_check(number, [&](ScriptedServer& server, bool bad) {
    server.gamestate.configstrings[index] = bad ? wrong : right;
    server.start();
  });
  if (!may_change) return;
  expect_check(number, [&](ScriptedServer& server, bool bad) {
    server.start();
    server.send_command(fmt::format("cs {} \"{}\"", index, bad ? wrong : right));
  });
}

/// The keys go in front of the usual ones, and so replace them.
void expect_keys(int number, int index, std::string_view right, std::string_view wrong, bool may_change = true) {
  std::string usual = ScriptedServer().gamestate.configstrings.at(index);
  if (!usual.starts_with('\\')) usual.insert(0, "\\");
  expect_configstring(number, index, std::string(right) + usual, std::string(wrong) + usual, may_change);
}

void expect_command(int number, const std::string& right, const std::string& wrong) {
  SCOPED_TRACE(wrong.substr(0, 60));
  expect_check(number, [&](ScriptedServer& server, bool bad) {
    server.start();
    server.send_command(bad ? wrong : right);
  });
}

void expect_field(int number, int type, Field field, int right, int wrong,
                  std::initializer_list<std::pair<Field, int>> others = {}) {
  SCOPED_TRACE(fmt::format("type {}, field {}", type, static_cast<int>(field)));
  expect_check(number, [&](ScriptedServer& server, bool bad) {
    server.entity(type == 1 ? 0 : 70, type, others).set(field, bad ? wrong : right);
    server.start();
  });
}

std::string repeated(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

constexpr int event_type(int event) { return net::et::first_event_type + event; }

TEST(StrictClient, ChecksTheHandshake) {
  expect_check(1, [](ScriptedServer& server, bool bad) {
    server.say("challengeResponse 1");
    server.wait(29s);
    if (!bad) server.say("infoResponse\n\\protocol\\84\\gamename\\et");
    server.wait(2s);
  });
  expect_check(
      2, [](auto& server, bool bad) { server.connect(fmt::format(R"(\protocol\{}\gamename\et)", bad ? 82 : 84)); });
  expect_check(2, [](auto& server, bool bad) {
    server.connect(fmt::format(R"(\protocol\84\gamename\{})", bad ? "legacy" : "et"));
  });
  expect_check(10, [](ScriptedServer& server, bool bad) {
    server.snapshot.flags = bad ? net::q3::snapshot_flag::not_active : 0;
    server.start();
    server.wait(31s);
  });
}

TEST(StrictClient, ChecksThePaks) {
  expect_keys(3, 1, "", R"(\fs_game\etmain)");
  const std::string pin = R"(\sv_paks\1 2 3\sv_pakNames\legacy/legacy_v2.85.0 etmain/a etmain/pak0)";
  expect_keys(4, 1, pin, R"(\sv_paks\2 3\sv_pakNames\etmain/a etmain/pak0)");
  expect_keys(4, 1, pin, R"(\sv_paks\1 2\sv_pakNames\legacy/legacy_v2.85.0 etmain/a)");
  expect_keys(4, 1, pin, R"(\sv_paks\1 3\sv_pakNames\legacy/legacy_v2.85.0 etmain/pak0)", false);
  expect_keys(5, 1, pin, R"(\sv_paks\1 2 3 4)" + pin);
  expect_keys(5, 1, R"(\sv_referencedPaks\1\sv_referencedPakNames\a/b)", R"(\sv_referencedPaks\1)");
  const std::string more = R"(\sv_paks\1 2 3 4\sv_pakNames\legacy/legacy_v2.85.0 etmain/a etmain/pak0 etmain/pak3)";
  expect_keys(6, 1, more, R"(\sv_pure\1)" + more);
  expect_configstring(7, 10, "Enemy Territory", "et-1");
  expect_keys(9, 1, R"(\sv_referencedPakNames\a/b~)", "\\sv_referencedPakNames\\a/b\xc3\xa9");
}

TEST(StrictClient, ChecksAgainstItsOwnCopyOfTheMap) {
  const ScratchFolder folder;
  folder.write("maps/a.map", MapText().add("func_static", {}, Bounds{{0, 0, 0}, {9, 9, 9}}).text());
  const auto files = std::make_shared<load::ClientFiles>(GameKind::et, std::vector{folder.path()});
  for (const std::string_view name : {"b", "../maps/a"}) {
    expect_check(
        7,
        [&](ScriptedServer& server, bool bad) {
          if (bad) server.gamestate.configstrings[0].insert(0, fmt::format("\\mapname\\{}", name));
          server.start();
        },
        files);
  }
  expect_check(
      27,
      [](ScriptedServer& server, bool bad) {
        server.entity(70, 4, {{Field::solid, net::et::solid_brush}, {Field::model, bad ? 2 : 1}});
        server.start();
      },
      files);
  expect_check(
      41,
      [](ScriptedServer& server, bool bad) {
        server.start();
        server.send_command(bad ? "entnfo 1 0 10 1 2 3 4" : "entnfo 1 0 10 1 2 4");  // the map has no layers
      },
      files);
}

TEST(StrictClient, ChecksDownloads) {
  const ScratchFolder folder;
  const auto files =
      std::make_shared<load::ClientFiles>(GameKind::et, std::vector<std::filesystem::path>(), folder.path());
  const auto offer = [](ScriptedServer& server, std::string_view name = "etmain/a") {
    server.gamestate.configstrings[1] += fmt::format(R"(\sv_referencedPaks\5\sv_referencedPakNames\{})", name);
    server.connect();
    server.send_gamestate();
  };
  expect_check(
      8,
      [&](ScriptedServer& server, bool bad) {
        offer(server);
        server.wait(20s);
        if (!bad) server.send_download(net::q3::DownloadBlock{0, 9, "a"});
        server.wait(20s);
      },
      files);
  expect_check(
      8,
      [&](ScriptedServer& server, bool bad) {
        offer(server);
        server.send_download(net::q3::DownloadBlock{bad ? 32'768 : 32'767, 9, "a"});
      },
      files);
  expect_check(
      8,
      [&](ScriptedServer& server, bool bad) {
        offer(server);
        server.send_download(net::q3::DownloadRedirect{"http://example.invalid/a.pk3", 9});
        server.wait(20s);
        if (!bad) server.send_gamestate();
        server.wait(20s);
      },
      files);
  expect_check(
      9,
      [&](ScriptedServer& server, bool bad) {
        offer(server);
        server.send_download(net::q3::DownloadBlock{0, 40'000, std::string(bad ? 32'769 : 32'768, '\0')});
      },
      files);
  expect_check(
      9,
      [&](ScriptedServer& server, bool bad) {
        offer(server);
        server.send_download(net::q3::DownloadBlock{0, 3, "zip"});
        if (bad) server.send_download(net::q3::DownloadBlock{1});
      },
      files);
  for (const std::string_view name : {"../a", "etmain/../../a", "/tmp/a", "c:a/b", "a"}) {
    expect_check(9, [&](ScriptedServer& server, bool bad) { offer(server, bad ? name : "etmain/a"); }, files);
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    EXPECT_TRUE(entry.is_directory()) << entry.path();
  }
}

TEST(StrictClient, ChecksMessages) {
  expect_check(11, [](ScriptedServer& server, bool bad) {
    server.start();
    server.send([&](auto& out) { out.byte(bad ? 9 : 1); });
  });
  expect_check(11, [](ScriptedServer& server, bool bad) {
    server.start();
    server.ends_messages = !bad;
    server.send([](auto& /*out*/) {});
  });
  expect_check(11, [](ScriptedServer& server, bool bad) {
    server.snapshot.hidden_areas.resize(bad ? 33 : 32);
    server.start();
  });
  for (const bool is_player : {false, true}) {
    expect_check(11, [&](ScriptedServer& server, bool bad) {
      server.start();
      server.send([&](net::q3::BitWriter& out) {
        const auto unchanged_fields = [&](int count) {
          out.byte(count);
          for (int i = 0; i < count; ++i) out.bit(false);
        };
        out.byte(net::q3::server_op::snapshot);
        out.integer(100);
        for (int i = 0; i < 3; ++i) out.byte(0);
        unchanged_fields(bad && is_player ? 78 : 77);
        out.raw(0, 6);  // no array has changed
        out.write(70, net::q3::number_width);
        out.raw(0b10, 2);
        unchanged_fields(bad && !is_player ? 72 : 71);
        out.write(net::q3::no_number, net::q3::number_width);
      });
    });
  }
  expect_check(12, [](ScriptedServer& server, bool bad) {
    server.connect();
    server.send_gamestate(bad ? "x" : "");
    server.send([](auto& /*out*/) {}, "x");
  });
  expect_check(15, [](ScriptedServer& server, bool bad) {
    server.start();
    if (!bad) server.send_gamestate();
    server.snapshot.time -= 51;
    server.send_snapshot();
  });
  expect_check(17, [](ScriptedServer& server, bool bad) {
    server.connect(fmt::format(R"(\protocol\84\gamename\et\version\{})", bad ? "ET Legacy v2.85.0" : "gentity"));
    server.client.send_command("\xc3\xa9");
    server.wait(50ms);
    server.send_gamestate();
  });
}

TEST(StrictClient, ChecksTheSizesOfCommandsAndConfigstrings) {
  expect_command(13, std::string(1023, 'a'), std::string(1024, 'a'));
  expect_check(13, [](ScriptedServer& server, bool bad) {
    server.start();
    for (int i = 0; i < (bad ? 257 : 256); ++i) server.send_command("print a");
    server.send_snapshot();
    server.send_command("print a");
  });
  expect_check(13, [](ScriptedServer& server, bool bad) {
    server.start();
    server.last_command += bad ? 1 : 0;
    server.send_command("print a");
  });
  expect_command(14, "cs 1023 a", "cs 1024 a");
  expect_check(14, [](ScriptedServer& server, bool bad) {
    server.gamestate.configstrings[bad ? 1024 : 1023] = "a";
    server.start();
  });
  expect_check(14, [](ScriptedServer& server, bool bad) {
    server.gamestate.configstrings[1000] = server.gamestate.configstrings[1001] = std::string(7600, 'a');
    server.start();
    server.send_command("cs 1002 " + std::string(bad ? 900 : 100, 'a'));
  });
  expect_check(14, [](ScriptedServer& server, bool bad) {
    server.start();
    for (int i = 0; i < 8; ++i)
      server.send_command(fmt::format("bcs{} 1000 {}", i > 0 ? 1 : 0, std::string(1000, 'a')));
    server.send_command("bcs2 1000 " + std::string(bad ? 192 : 191, 'a'));
  });
}

TEST(StrictClient, ChecksWhatTheRealOneHasRoomFor) {
  expect_command(16, "x" + repeated(" 0", 255), "x" + repeated(" 0", 256));
  expect_check(16, [](ScriptedServer& server, bool bad) {
    for (std::uint32_t i = 0; i < (bad ? 513 : 512); ++i) server.entity(64 + i, 0);
    server.start();
  });
  for (const auto& [entities, farthest] : {std::pair(256U, 6), std::pair(0U, 31)}) {
    expect_check(16, [&](ScriptedServer& server, bool bad) {
      for (std::uint32_t i = 0; i < entities; ++i) server.entity(64 + i, 0);
      server.start();
      const net::et::WireSnapshot base = server.snapshot;
      for (int i = 0; i < farthest + (bad ? 1 : 0); ++i) server.send_snapshot(&base);
    });
  }
}

TEST(StrictClient, ChecksConfigstrings) {
  expect_keys(18, 0, "", R"(\g_redlimbotime\0)");
  expect_keys(18, 0, "", R"(\g_bluelimbotime\)");
  expect_configstring(19, 19, "1 2 3 90 0", "1 2 3 90");
  expect_configstring(19, 19, "1 2 3 90 1 0 0 0", "1 2 3 90 1 0 0");
  expect_configstring(19, 829, "70 71 tag", "70 71");
  expect_configstring(19, 892, "70 1023 tag", "70 1024 tag");
  expect_configstring(20, 41, R"(\N\1\V0\0 rate 1)", R"(\N\2\V0\0 rate 1)");
  expect_configstring(20, 41, R"(\N\0)", R"(\N\1\V0\0 rate)");
  expect_configstring(21, 674, "", "characters/none.char");
  expect_keys(22, 0, R"(\sv_maxclients\64)", R"(\sv_maxclients\65)");
  expect_configstring(22, 13, R"(\s\16)", R"(\s\17)");
  expect_configstring(22, 608, "1=2:0.5@3=31:1@", "1=2:0.5@3=32:1@");
  expect_configstring(22, 787, R"(\cia\31)", R"(\cia\32)");
  expect_configstring(22, 806, "1023 abc 0 0 0", "1024 abc 0 0 0");
  for (const auto& [right, wrong] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{{R"(\t\1)", R"(\t\0)"},
                                                                            {R"(\t\3)", R"(\t\4)"},
                                                                            {R"(\c\4)", R"(\c\5)"},
                                                                            {R"(\r\10)", R"(\r\11)"},
                                                                            {R"(\s\4444444)", R"(\s\0000005)"},
                                                                            {R"(\lw\55)", R"(\lw\56)"},
                                                                            {"", R"(\s\000000)"},
                                                                            {"", R"(\m\00000000)"}}) {
    expect_keys(23, 689, right, wrong);
  }
  expect_check(23, [](ScriptedServer& server, bool bad) {
    if (!bad) server.gamestate.configstrings[689].insert(0, "dn\\3\\");
    server.entity(0, 1, {{Field::powerups, 1 << 7}});
    server.start();
  });
  expect_configstring(24, 43, ScriptedServer().gamestate.configstrings.at(43), "");
  expect_keys(24, 0, "", R"(\g_heavyWeaponRestriction\)");
}

TEST(StrictClient, ChecksEntities) {
  expect_field(25, 0, Field::pos_type, 3, 4);
  expect_field(25, 0, Field::apos_type, 13, 14);
  for (const int type : {5, 10, 11}) expect_field(26, 0, Field::pos_duration, 1, 0, {{Field::pos_type, type}});
  expect_field(26, 0, Field::angles2_y, 0x7f7fffff, 0x7f800000);
  expect_field(28, 41, Field::client, 63, 64, {{Field::on_fire_start, -1}});
  expect_field(28, 1, Field::legs_anim, 512 + 208, 512 + 209);
  expect_field(28, 1, Field::torso_anim, 208, 209);
  expect_field(29, 41, Field::on_fire_start, -1, 0);
  expect_field(30, 18, Field::team, 1, 0);
  expect_field(30, 18, Field::frame, 8, 9, {{Field::team, 1}});
  expect_field(31, 2, Field::model, 80, 81);
  for (const int type : {4, 19}) expect_field(33, type, Field::weapon, 50, 0, {{Field::torso_anim, 5}});
  for (const int type : {1, 3, event_type(59)}) expect_field(34, type, Field::weapon, 55, 56);
  expect_field(34, 19, Field::model, 255, 256);
  expect_field(34, 19, Field::model2, 63, 64);
  expect_field(34, 42, Field::model2, 31, 32);
  expect_field(34, 12, Field::team, 17, 18);
  expect_field(34, 32, Field::model2, 17, 18);
  expect_field(34, 13, Field::effect1_time, 2, 3);
  expect_field(34, 3, Field::client, 63, 64);
  expect_field(35, 1, Field::client, 0, 1);
  for (const auto& [field, last] :
       {std::pair(PlayerField::client, 63), std::pair(PlayerField::view_locked_entity, 1023)}) {
    expect_check(35, [&](ScriptedServer& server, bool bad) {
      server.snapshot.player.set(field, last + (bad ? 1 : 0));
      server.start();
    });
  }
}

TEST(StrictClient, ChecksForLoopsOfAttachmentsAndTrains) {
  expect_check(32, [](ScriptedServer& server, bool bad) {
    server.gamestate.configstrings[829] = "70 71 tag";
    server.gamestate.configstrings[830] = bad ? "71 70 tag" : "71 72 tag";
    for (const std::uint32_t number : {70, 71, 72}) server.entity(number, 0, {{Field::flags, 0x8000}});
    server.start();
  });
  expect_field(32, 0, Field::torso_anim, 71, 70, {{Field::flags, 0x20000}});
}

TEST(StrictClient, ChecksEvents) {
  expect_field(36, 0, Field::type, event_type(16), event_type(17));
  expect_field(36, 0, Field::event_2, 133, 134);
  expect_check(36, [](ScriptedServer& server, bool bad) {
    server.snapshot.player.set(PlayerField::event_3, bad ? 2 : 1);
    server.start();
  });
  expect_field(37, event_type(68), Field::other, 63, 64);
  expect_field(37, 0, Field::weapon, 55, 56, {{Field::event_0, 39}});
  expect_check(38, [](ScriptedServer& server, bool bad) {
    server.entity(70, bad ? 0 : 41, {{Field::on_fire_start, -1}});
    server.start();
    server.snapshot.entities.clear();
    server.entity(71, event_type(73), {{Field::other, 70}});
    server.send_snapshot();
  });
  expect_field(39, event_type(68), Field::event_parameter, 66, 67);
  expect_field(39, 3, Field::event_parameter_1, 9, 10, {{Field::event_1, 49}});
  expect_field(39, event_type(124), Field::effect1_time, 14, 15);
  for (const auto& [kind, last] : {std::pair(0, 17), std::pair(2, 63), std::pair(5, 31), std::pair(7, 63)}) {
    expect_field(39, event_type(124), Field::effect3_time, last, last + 1, {{Field::effect1_time, kind}});
  }
}

TEST(StrictClient, KnowsExactlyTheEventsOfTheTable) {
  NEEDS_REFERENCE_DATA();
  std::set<int> known{0};
  std::ifstream table(reference_file("data/legacy/tables/events.tsv"));
  std::string line;
  for (std::getline(table, line); std::getline(table, line);) known.insert(std::stoi(line));
  ASSERT_EQ(known.size(), 89);
  for (int event = 0; event < 256; ++event) {
    ScriptedServer server;
    server.entity(70, 0, {{Field::event_0, event}});
    server.start();
    EXPECT_EQ(server.client.failed_check(), known.contains(event) ? Check::none : Check::known_event) << event;
  }
}

TEST(StrictClient, ChecksCommands) {
  for (const std::string start : {"chat a ", "tchat a ", "vchat 0 ", "vschat ", "gstats ", "application ", "complaint ",
                                  "proposition 1 ", "bstats 1 "}) {
    expect_command(40, start + "63", start + "64");
  }
  expect_command(40, "complaint -1", "chat a -1");
  expect_command(40, "tinfo 1 63 0 0 0 0 0 0", "tinfo 1 64 0 0 0 0 0 0");
  expect_command(40, "sc0 0 0 1 63 0 0 0 0 0 0", "sc0 0 0 1 64 0 0 0 0 0 0");
  expect_command(40, "xpgain 6 1 a", "xpgain 7 1 a");
  expect_command(40, "vschat 0 10", "vschat 0 11");
  expect_check(41, [](ScriptedServer& server, bool bad) {
    server.start();
    server.send_command("sc0 0 0 33" + repeated(" 0", 33 * 7));
    server.send_command(fmt::format("sc1 {}", bad ? 32 : 31) + repeated(" 0", 32 * 7));
  });
  expect_command(41, "entnfo 1 1 0 1 2 90 63 10 1 2 17", "entnfo 2 1 0 1 2 90 63 10 1 2 17");
  expect_command(41, "entnfo 1 0 8 1 2 3 17", "entnfo 1 0 8 1 2 3 18");
  expect_command(41, "entnfo 0 1 10 1 2 0", "entnfo 0 1 11 1 2 0");
  expect_command(41, "immaplist 0" + repeated(" a 0 0 0", 32), "immaplist 0" + repeated(" a 0 0 0", 33));
}

TEST(StrictClient, ChecksThatTheDebriefingIsAnswered) {
  const std::array replies{"impt", "impkd1", "imwa", "imws", "sc0"};
  for (const std::string_view missing : replies) {
    expect_check(42, [&](ScriptedServer& server, bool bad) {
      server.snapshot.player.set(PlayerField::move_type, 5);
      server.start();
      for (const std::string_view reply : replies) {
        server.wait(1s);
        if (!bad || reply != missing) server.send_command(reply);
      }
      server.wait(20s);
      EXPECT_EQ(server.client.is_debriefed(), !bad);
    });
  }
}

}  // namespace
}  // namespace gentity::test
