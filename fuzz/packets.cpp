// The readers of the wire, for both ends, each given the bytes as they are once unscrambled.
#include "app/demo.hpp"
#include "fuzz/target.hpp"
#include "gentity/gentity.hpp"
#include "net/et/messages.hpp"
#include "net/oa/messages.hpp"
#include "net/q3/channel.hpp"
#include "net/q3/client_message.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/demo_writer.hpp"
#include "net/q3/text.hpp"
#include "protocols/openarena/snapshot_source.hpp"

namespace gentity::fuzz {
namespace {

namespace oa = net::oa;
namespace q3 = net::q3;

constexpr std::int32_t move_key = 0x1234;

void read_query(std::string_view datagram) {
  const std::optional<std::string> text = q3::read_connectionless(datagram);
  if (!text) return;
  for (const std::string& word : q3::split_command(*text)) {
    const std::string info = q3::write_info(q3::read_info(word));
    require(info.size() <= q3::longest_info && info.find_first_of("\";\n") == std::string::npos, "info is made safe");
  }
}

void read_from_client(std::string_view bytes, const q3::WireFormat& format) {
  q3::BitReader in(bytes);
  q3::ClientMessage message;
  q3::read_client_message(in, format, move_key, message);
  if (in.failed()) return;
  require(std::ssize(message.moves) <= q3::most_moves, "a message has few moves");
  for (const q3::MoveFields& move : message.moves) {
    const Command command = format.command_from(move);
    require(std::min({command.forward, command.right, command.up}) >= -127, "a move can be negated");
  }
  for (const q3::NumberedCommand& command : message.commands) {
    require(command.text == q3::cleaned(command.text), "a command is cleaned");
  }
}

/// A demo's records stand for a run of messages, and for a run of datagrams.
void read_records(std::span<const q3::DemoRecord> records) {
  const auto reader = std::make_unique<oa::ServerMessageReader>();
  q3::Channel server(q3::Channel::Side::server, 1, oa::longest_message);
  q3::Channel client(q3::Channel::Side::client, 1, oa::longest_message);
  for (const auto& [sequence, message] : records) {
    q3::BitReader in(message);
    const oa::WireSnapshot* snapshot = reader->read(in, sequence).snapshot;
    if (snapshot != nullptr && !in.failed()) {
      require(std::ranges::is_sorted(snapshot->entities, {}, &oa::WireEntity::number), "entities come in order");
    }
    for (q3::Channel* channel : {&server, &client}) {
      if (channel->receive(message) != nullptr) channel->accept();
    }
  }
}

std::string demo_of_a_rocket() {
  Level level = open_level(demo_map(GameKind::arena));
  level.apply(input::Join{});
  server::openarena::SnapshotSource snapshot_source;
  snapshot_source.change_map(level);
  q3::DemoWriter writer(snapshot_source.game_state, 0);
  std::string demo;
  for (int frame = 0; frame < 4; ++frame) {
    level.apply(input::Fire{.missile = "rocket", .from = {0, 300, 60}, .direction = {0, 0, -1}});
    writer.send_command("print \"hello\"");
    level.frame();
    snapshot_source.update(level);
    demo += writer.frame();
  }
  return demo + q3::demo_end_mark();
}

std::string fragments() {
  std::string records;
  q3::Channel(q3::Channel::Side::client, 1, oa::longest_message)
      .send(std::string(1400, 'x'), [&](std::string_view datagram) {
        const std::array<std::uint32_t, 2> header{1, static_cast<std::uint32_t>(datagram.size())};
        records.append(reinterpret_cast<const char*>(header.data()), sizeof(header)).append(datagram);
      });
  return records + q3::demo_end_mark();
}

std::string client_message(const q3::WireFormat& format) {
  q3::BitWriter out;
  q3::write_client_message(out, format, move_key,
                           {.header = {1, 2, 3},
                            .commands = {{1, "say \"hello\""}, {2, "userinfo \"\\name\\a\""}},
                            .moves = {{50, {0, 0, 0, 127}}, {900, {1, 2, 3}}}});
  return std::string(out.bytes());
}

}  // namespace

Target packets_target() {
  const auto run = [](std::string_view bytes) {
    if (q3::is_connectionless(bytes)) return read_query(bytes);
    if (const auto records = q3::read_demo(bytes, net::oa::longest_message)) return read_records(*records);
    read_from_client(bytes, oa::format);
    read_from_client(bytes, net::et::format);
  };
  return {run,
          {q3::write_connectionless("getchallenge 7 \"Quake3Arena\" // hello"),
           q3::write_connectionless(R"(connect "\challenge\7\qport\1\protocol\71\name\Sarge")"),
           client_message(oa::format), client_message(net::et::format), demo_of_a_rocket(), fragments()},
          {"\xFF\xFF\xFF\xFF", "connect "}};
}

}  // namespace gentity::fuzz
