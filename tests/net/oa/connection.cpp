// The life of a connection: commands, configstrings, rates, changes of level, and its end.
#include <fmt/core.h>

#include <random>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "net/rig.hpp"
#include "server/demo_recorder.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Phase = q3::Connection::Phase;

TEST(Connection, CarriesABurstOfCommandsEachWayInOrder) {
  Rig rig(MapText{}, bad_line);
  std::vector<std::string> texts(300);
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = fmt::format("print \"line {}\"", i);
  for (const std::string& text : texts) rig.connection.send_command(text);
  ASSERT_TRUE(rig.connect());
  for (const std::string& text : texts) rig.client.send_command(text);
  rig.play_on(15s);
  std::vector<std::string> heard = rig.client.take_commands();
  std::erase_if(heard, [](const std::string& text) { return text.starts_with("cs "); });
  EXPECT_EQ(heard, texts);
  EXPECT_EQ(rig.commands, texts);
  EXPECT_EQ(rig.connection.fault(), "");
  EXPECT_EQ(rig.connection.traffic().bad_messages, 0);
}

TEST(Connection, NeverHasMoreCommandsUnrunThanTheStockClientKeeps) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  rig.play_on(1s);
  rig.client.take_commands();
  for (int i = 0; i < 500; ++i) rig.connection.send_command("x");
  rig.play_on(300ms);
  EXPECT_EQ(rig.client.take_commands().size(), oa::commands_kept - 1);
}

TEST(Connection, HasAFaultOnceItsClientFallsFarBehind) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  for (int i = 0; i < 5000; ++i) rig.connection.send_command("x");
  rig.tick();
  EXPECT_EQ(rig.connection.fault(), "Server command overflow");
}

TEST(Connection, KeepsConfigstringsUpToDateHoweverLong) {
  Rig rig(MapText{}, bad_line);
  ASSERT_TRUE(rig.connect());
  for (const std::size_t size : {998, 999, 1000, 1998, 3500, 0}) {
    const std::string text(size, 'a');
    outbox_of(rig.level).set_configstring(24, text);
    EXPECT_TRUE(rig.play_until([&] {
      const auto& texts = rig.client.gamestate().configstrings;
      return texts.contains(24) && texts.at(24) == text;
    })) << size;
  }
  outbox_of(rig.level).set_configstring(24, "a\" b");
  rig.play_on(2s);
  EXPECT_EQ(rig.client.gamestate().configstrings.at(24), "a' b");
}

TEST(Connection, RespectsTheClientsRateAndSnapshotsPerSecond) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  rig.connection.set_send_rate({.interval = 125ms});
  const std::uint64_t snapshots = rig.client.stats().snapshots;
  rig.play_on(10s);
  EXPECT_NEAR(rig.client.stats().snapshots - snapshots, 80, 2);

  rig.connection.set_send_rate({.bytes_per_second = 3000});
  const std::uint64_t bytes = rig.connection.traffic().bytes_sent;
  bool was_flagged = false;
  for (int frame = 0; frame < 200; ++frame) {
    for (int i = 0; i < 30; ++i) rig.level.temp_entity({static_cast<float>(i), 0, 9}, Event::item_pop);
    rig.tick();
    was_flagged |= (rig.client.snapshot()->flags & q3::snapshot_flag::rate_delayed) != 0;
  }
  EXPECT_NEAR(rig.connection.traffic().bytes_sent - bytes, 30'000, 1000);
  EXPECT_TRUE(was_flagged);
}

TEST(Connection, RecoversFromALongSilence) {
  Rig rig(MapText().add("func_bobbing", {}, Bounds{{200, 0, 50}, {232, 32, 60}}));
  ASSERT_TRUE(rig.connect());
  rig.losing = true;
  rig.play_on(5s);
  rig.losing = false;
  rig.tick();
  EXPECT_EQ(Time(rig.client.snapshot()->time), rig.level.now());
  EXPECT_EQ(rig.seen(EntityType::mover).size(), 1);
}

TEST(Connection, RecoversInACrowdOverALineThatReordersPieces) {
  Rig rig(MapText{}, bad_line);
  ASSERT_TRUE(rig.connect());
  for (int i = 0; i < 300; ++i) {
    rig.level.apply(
        input::Fire{0, "plasma", {80.3F, static_cast<float>(i) / 3, 400.1F}, {}, Vec3{0.1F, 0.1F, 0.1F}, 90s});
  }
  ASSERT_TRUE(rig.play_until([&] { return rig.seen(EntityType::missile).size() > 250; }));
  rig.losing = true;
  rig.play_on(3s);
  rig.losing = false;
  rig.play_on(5s);
  EXPECT_GT(Time(rig.client.snapshot()->time), rig.level.now() - 1s);
}

TEST(Connection, SendsALostGamestateAgainButNoOther) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  rig.level = open_level(rig.level.map());
  rig.snapshot_source.change_map(rig.level);
  EXPECT_EQ(rig.connection.phase(), Phase::connected);
  rig.losing = true;
  rig.tick();
  rig.losing = false;
  rig.play_on(3s);
  EXPECT_EQ(rig.client.stats().gamestates, 2);
  EXPECT_EQ(Time(rig.client.snapshot()->time), rig.level.now());
}

TEST(Connection, DropsTheCommandsThatWaitedOnTheLastMap) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  rig.connection.send_command("old");
  rig.level = open_level(rig.level.map());
  rig.snapshot_source.change_map(rig.level);
  rig.play_on(1s);
  rig.connection.send_command("new");
  rig.play_on(2s);
  EXPECT_THAT(rig.client.take_commands(),
              testing::AllOf(testing::Contains("new"), testing::Not(testing::Contains("old"))));
}

TEST(Configstrings, KeepTheOldTextWhenTheNewHasNoRoom) {
  q3::Configstrings strings(32'768);
  ASSERT_TRUE(strings.set(0, "short"));
  int index = 1;
  while (strings.set(index, std::string(100, 'a'))) ++index;
  EXPECT_FALSE(strings.set(0, std::string(500, 'b')));
  EXPECT_EQ(strings.text(0), "short");
  EXPECT_TRUE(strings.set(0, "tiny"));
}

TEST(Connection, RestartsWithoutAGamestate) {
  Rig rig(MapText{}, bad_line);
  ASSERT_TRUE(rig.connect());
  const int flags = rig.client.snapshot()->flags;
  const std::uint64_t gamestates = rig.client.stats().gamestates;
  rig.level = open_level(rig.level.map(), {.start_time = rig.level.now()});
  rig.snapshot_source.restart(rig.level);
  rig.place(0, {});
  rig.play_on(3s);
  EXPECT_THAT(rig.client.take_commands(), testing::Contains("map_restart"));
  EXPECT_EQ(rig.client.snapshot()->flags, flags ^ q3::snapshot_flag::other_level);
  EXPECT_EQ(rig.client.stats().gamestates, gamestates);
}

TEST(Connection, TellsItsClientWhyItCloses) {
  Rig rig(MapText{}, bad_line);
  ASSERT_TRUE(rig.connect());
  rig.connection.close("kicked \"out\"", rig.now);
  rig.play_on(3s);
  EXPECT_EQ(rig.client.error(), "kicked 'out'");
  EXPECT_EQ(rig.connection.phase(), Phase::closed);
}

TEST(Connection, OutlivesGarbageWithHighSequenceNumbers) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  std::mt19937 random(5);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string datagram(6 + random() % 40, 0);
    for (char& byte : datagram) byte = static_cast<char>(random());
    datagram.replace(4, 2, {5, 0});  // the right qport
    EXPECT_FALSE(rig.connection.receive(datagram, rig.now).is_valid);
  }
  rig.client.send_command("still here");
  rig.tick();
  EXPECT_THAT(rig.commands, testing::ElementsAre("still here"));
}

TEST(Demo, IsWrittenByRunForAClientThatPlays) {
  const ScratchFolder folder;
  const std::string inputs = folder.write("in.jsonl", R"({"t":0,"client":2,"cmd":{"forward":127}})");
  const auto run = [&](const char* game, const char* client) {
    return run_gentity({"run", "--game", game, "--inputs", inputs, "--seconds", "2", "--demo", folder.file("a.dm_71"),
                        "--demo-client", client})
        .status;
  };
  EXPECT_EQ(run("arena", "0"), 2);
  EXPECT_FALSE(std::filesystem::exists(folder.file("a.dm_71")));
  ASSERT_EQ(run("arena", "2"), 0);
  EXPECT_EQ(q3::read_demo(folder.read("a.dm_71"), net::oa::longest_message).value().size(), 41);
}

TEST(Demo, HoldsEveryFrameAndCommandOfThePlayersView) {
  const ScratchFolder folder;
  Scene scene(MapText{});
  server::openarena::SnapshotSource snapshot_source;
  snapshot_source.change_map(scene.level);
  server::DemoRecorder camera(folder.file("a.dm_71"), snapshot_source, 3);
  EXPECT_THROW(camera.finish(), InputError);
  scene.place(3, {});
  scene.place(4, {100, 0, 0});
  outbox_of(scene.level).send(3, "cp mine");
  outbox_of(scene.level).send(4, "cp theirs");
  for (int frame = 0; frame < 40; ++frame) {
    scene.step();
    snapshot_source.update(scene.level);
    camera.frame(scene.level);
  }
  camera.finish();

  const std::string file = folder.read("a.dm_71");
  const std::vector<q3::DemoRecord> records = q3::read_demo(file, net::oa::longest_message).value();
  ASSERT_EQ(records.size(), 41);
  oa::ServerMessageReader reader;
  std::vector<std::string> commands;
  for (const auto& [sequence, bytes] : records) {
    q3::BitReader in(bytes);
    const oa::ServerMessage message = reader.read(in, sequence);
    for (const q3::NumberedCommand& command : message.commands) commands.push_back(command.text);
    if (message.has_gamestate) continue;
    ASSERT_NE(message.snapshot, nullptr);
    EXPECT_EQ(message.snapshot->player.get(oa::PlayerField::client), 3);
    EXPECT_EQ(message.snapshot->entities.at(0).number, 4);
  }
  EXPECT_THAT(commands, testing::Contains("cp mine").Times(1));
  EXPECT_THAT(commands, testing::Not(testing::Contains("cp theirs")));
}

}  // namespace
}  // namespace gentity::test
