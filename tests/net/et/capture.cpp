// Protocol 84's wire format against captures and a demo of the real ET: Legacy client and server.
#include <fstream>

#include "net/eavesdropper.hpp"
#include "net/et/field_names.hpp"
#include "net/et/messages.hpp"
#include "net/et/translate_move.hpp"
#include "net/q3/demo_file.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::net::et {
namespace {

std::filesystem::path capture_file(const std::string& name) {
  return test::reference_file("data/legacy/capture/" + name);
}

struct Legacy {
  static constexpr const q3::WireFormat& format = et::format;
  using Reader = ServerMessageReader;

  static void expect_moves(std::span<const q3::MoveFields> sent, const json& expected) {
    ASSERT_EQ(sent.size(), expected.size());
    for (std::size_t i = 0; i < sent.size(); ++i) {
      WireMove move = move_from(sent[i]);
      EXPECT_TRUE(move == test::legacy_move(expected[i])) << expected[i];
      move.flags &= 1;  // the level has no use for the others
      EXPECT_TRUE(wire_move(command_from(move)) == move) << expected[i];
    }
  }

  static void expect_baselines(std::span<const WireEntity> entities, const json& expected) {
    ASSERT_EQ(entities.size(), expected.size());
    for (const WireEntity& entity : entities) {
      const WireEntity recorded = test::legacy_entity(expected.at(std::to_string(entity.number)));
      if (recorded.values == entity.values) continue;
      EXPECT_EQ(test::describe(test::differences(recorded, entity)), "") << entity.number;
    }
  }

  static void expect_snapshot(const WireSnapshot& snapshot, const json& expected) {
    EXPECT_EQ(snapshot.time, expected["serverTime"]);
    EXPECT_EQ(snapshot.flags, expected["flags"]);
    EXPECT_EQ(snapshot.hidden_areas, from_hex(expected["areaMask"].get<std::string>()));
    EXPECT_EQ(test::describe(test::differences(test::legacy_player(expected["ps"]), snapshot.player)), "");
    expect_baselines(snapshot.entities, expected["entities"]);
  }
};

/// Returns the datagrams that come out with other bits when they are coded again. In those the stock server reports a
/// change from 0 to -0, which does not survive decoding.
std::vector<int> follow_capture(const std::string& name, std::size_t count) {
  const std::vector<json> datagrams = test::json_lines(capture_file(name + ".jsonl.gz"));
  const std::vector<json> expected = test::json_lines(capture_file(name + ".expected.jsonl.gz"));
  EXPECT_EQ(datagrams.size(), count);
  Eavesdropper<Legacy> eavesdropper;
  for (std::size_t i = 0; i < datagrams.size() && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    eavesdropper.hear(from_hex(datagrams[i]["hex"].get<std::string>()), expected.at(i));
  }
  return eavesdropper.coded_otherwise;
}

TEST(LegacyCapture, OfARoundDecodesToItsExpectedValuesAndCodesBack) {
  NEEDS_REFERENCE_DATA();
  EXPECT_THAT(follow_capture("round", 3420), testing::ElementsAre(1475, 3023));
}

TEST(LegacyCapture, OfAStopwatchMatchDecodesToItsExpectedValuesAndCodesBack) {
  NEEDS_REFERENCE_DATA();
  EXPECT_THAT(follow_capture("stopwatch", 12'678), testing::ElementsAre(2100));
}

TEST(LegacyCapture, ItsDemoDecodesToItsExpectedValues) {
  NEEDS_REFERENCE_DATA();
  const std::vector<json> expected = test::json_lines(capture_file("round.dm_84.expected.jsonl.gz"));
  const std::string file = read_file(capture_file("round.dm_84"));
  const std::vector<q3::DemoRecord> records = q3::read_demo(file, longest_message).value();
  ASSERT_EQ(records.size(), 995);
  ServerMessageReader reader;
  for (std::size_t i = 0; i < records.size() && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    q3::BitReader in(records[i].message);
    const ServerMessage message = reader.read(in, records[i].sequence);
    EXPECT_EQ(records[i].sequence, expected.at(i)["seq"]);
    EXPECT_EQ(commands_json(message.commands), expected.at(i)["commands"]);
    ASSERT_EQ(message.snapshot != nullptr, i > 0);
    if (i > 0) {
      Legacy::expect_snapshot(*message.snapshot, expected[i]["snapshot"]);
    } else {
      Legacy::expect_baselines(reader.baselines().all(), expected[i]["gamestate"]["baselines"]);
    }
  }
}

void expect_table(const std::string& name, std::span<const std::string_view> names,
                  std::span<const std::int8_t> widths) {
  std::ifstream table(test::reference_file("data/legacy/tables/" + name));
  std::string index;
  std::string field;
  std::string bits;
  table >> index >> field >> bits;
  std::size_t count = 0;
  for (; table >> index >> field >> bits && count < names.size(); ++count) {
    const int width = bits == "f"      ? real
                      : bits == "s32"  ? 32
                      : bits[0] == 's' ? -std::stoi(bits.substr(1))
                                       : std::stoi(bits);
    EXPECT_EQ(names[count], field);
    EXPECT_EQ(widths[count], width) << field;
  }
  EXPECT_EQ(count, names.size());
}

// The captures leave many fields at zero.
TEST(LegacyFields, HaveTheNamesAndWidthsOfTheirTables) {
  NEEDS_REFERENCE_DATA();
  expect_table("entity-fields.tsv", entity_field_names, entity_widths);
  expect_table("player-fields.tsv", player_field_names, player_widths);
  EXPECT_EQ(entity_field_names.at(static_cast<std::size_t>(EntityField::ai_state)), "aiState");
  EXPECT_EQ(player_field_names.at(static_cast<std::size_t>(PlayerField::ai_state)), "aiState");
}

}  // namespace
}  // namespace gentity::net::et
