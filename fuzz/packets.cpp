// The readers of the wire, for both ends, each given the bytes as they are once unscrambled.
#include "app/demo.hpp"
#include "fuzz/target.hpp"
#include "gentity/gentity.hpp"
#include "net/oa/channel.hpp"
#include "net/oa/connectionless.hpp"
#include "net/oa/demo.hpp"
#include "net/oa/server_message.hpp"
#include "net/oa/text.hpp"
#include "server/showing.hpp"

namespace gentity::fuzz {
namespace {

namespace oa = net::oa;

constexpr std::int32_t move_key = 0x1234;

void read_query(std::string_view datagram) {
  const std::optional<std::string> text = oa::read_connectionless(datagram);
  if (!text) return;
  for (const std::string& word : oa::split_command(*text)) {
    const std::string info = oa::write_info(oa::read_info(word));
    require(info.size() <= oa::longest_info && info.find_first_of("\";\n") == std::string::npos, "info is made safe");
  }
}

void read_from_client(std::string_view bytes) {
  oa::BitReader in(bytes);
  oa::ClientMessage message;
  oa::read_client_message(in, move_key, message);
  if (in.failed()) return;
  require(std::ssize(message.moves) <= oa::most_moves, "a message has few moves");
  for (const oa::NumberedCommand& command : message.commands) {
    require(command.text == oa::cleaned(command.text), "a command is cleaned");
  }
}

/// A demo's records stand for a run of messages, and for a run of datagrams.
void read_records(std::span<const oa::DemoRecord> records) {
  const auto reader = std::make_unique<oa::ServerMessageReader>();
  oa::Channel server(oa::Channel::End::server, 1);
  oa::Channel client(oa::Channel::End::client, 1);
  for (const auto& [sequence, message] : records) {
    oa::BitReader in(message);
    const oa::WireSnapshot* snapshot = reader->read(in, sequence).snapshot;
    if (snapshot != nullptr && !in.failed()) {
      require(std::ranges::is_sorted(snapshot->entities, {}, &oa::WireEntity::number), "entities come in order");
    }
    for (oa::Channel* channel : {&server, &client}) {
      if (channel->receive(message) != nullptr) channel->accept();
    }
  }
}

std::string demo_of_a_rocket() {
  Level level = open_level(demo_map(GameKind::arena));
  level.apply(input::Join{});
  server::Showing showing;
  showing.change_map(level);
  oa::DemoWriter writer(0);
  std::string demo;
  for (int frame = 0; frame < 4; ++frame) {
    level.apply(input::Fire{.missile = "rocket", .from = {0, 300, 60}, .direction = {0, 0, -1}});
    writer.send_command("print \"hello\"");
    level.frame();
    showing.show(level);
    demo += writer.frame(showing.stage);
  }
  return demo + oa::DemoWriter::end();
}

std::string fragments() {
  std::string records;
  oa::Channel(oa::Channel::End::client, 1).send(std::string(1400, 'x'), [&](std::string_view datagram) {
    const std::array<std::uint32_t, 2> header{1, static_cast<std::uint32_t>(datagram.size())};
    records.append(reinterpret_cast<const char*>(header.data()), sizeof(header)).append(datagram);
  });
  return records + oa::DemoWriter::end();
}

std::string client_message() {
  oa::BitWriter out;
  oa::write_client_message(out, move_key,
                           {.header = {1, 2, 3},
                            .commands = {{1, "say \"hello\""}, {2, "userinfo \"\\name\\a\""}},
                            .moves = {{.time = 50ms, .forward = 127}, {.time = 900ms, .angles = {1, 2, 3}}}});
  return std::string(out.bytes());
}

}  // namespace

Target packets_target() {
  const auto run = [](std::string_view bytes) {
    if (oa::is_connectionless(bytes)) return read_query(bytes);
    if (const auto records = oa::read_demo(bytes)) return read_records(*records);
    read_from_client(bytes);
  };
  return {run,
          {oa::write_connectionless("getchallenge 7 \"Quake3Arena\" // hello"),
           oa::write_connectionless(R"(connect "\challenge\7\qport\1\protocol\71\name\Sarge")"), client_message(),
           demo_of_a_rocket(), fragments()},
          {"\xFF\xFF\xFF\xFF", "connect "}};
}

}  // namespace gentity::fuzz
