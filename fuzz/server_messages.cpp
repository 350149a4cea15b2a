// What clients and the inspector read: a server's messages in protocol 84, and the demos of both games.
#include "fuzz/target.hpp"
#include "net/demo/demo.hpp"
#include "net/oa/messages.hpp"
#include "net/q3/demo_file.hpp"
#include "tools/load/scripted_server.hpp"

namespace gentity::fuzz {
namespace {

namespace wire = net::q3;

/// A run of messages, as a demo's records.
template <class Snapshot>
std::string sample_messages(const wire::GamestateMessage& gamestate, bool with_acknowledgements) {
  std::string file;
  std::uint32_t sequence = 0;
  const auto add = [&](const auto& write) {
    wire::BitWriter out;
    if (with_acknowledgements) out.integer(0);
    ++sequence;
    write(out);
    wire::write_end(out);
    file += wire::demo_record(sequence, out.bytes());
  };
  add([&](wire::BitWriter& out) { write_gamestate(out, gamestate, wire::Baselines<typename Snapshot::Entity>()); });
  Snapshot base;
  std::int32_t number = 0;
  for (const char* command : {"sc0 0 0 1 0 0 0 0 0 0 0", "entnfo 1 0 10 1 2 3", "cs 829 \"70 71 tag\"", "bcs0 689 n\\a",
                              "bcs2 689 \\t\\1\\s\\0000000\\m\\0000000", "cpm \"^1a\"", "map_restart"}) {
    Snapshot next = base;
    next.sequence = sequence + 1;
    next.time += 50;
    next.player.stats[0] = 100 + number;
    next.entities.emplace_back().number = 70 + number;
    next.entities.front().values[5] = 0x42000000 + number;
    add([&](wire::BitWriter& out) {
      wire::write_command(out, ++number, command);
      write_snapshot(out, number > 1 ? &base : nullptr, next, {});
    });
    base = next;
  }
  add([](wire::BitWriter& out) { write_download(out, wire::DownloadBlock{0, 2, "ab"}); });
  add([](wire::BitWriter& out) { write_download(out, wire::DownloadRedirect{"url", 2}); });
  return file + wire::demo_end_mark();
}

void visit_demo(std::string_view bytes, GameKind game) {
  const std::unique_ptr<net::Demo> demo = net::Demo::open(std::string(bytes), game, "fuzz");
  const net::DemoSummary& summary = demo->summary();
  require(std::ranges::adjacent_find(summary.times, std::greater_equal()) == summary.times.end(), "times rise");
  for (const std::size_t index : {summary.times.size() - 1, std::size_t{0}, summary.times.size() / 2}) {
    for (const net::DemoEntity& entity : demo->frame(index).entities) {
      require(std::ranges::binary_search(summary.numbers, entity.number), "every entity's number is listed");
      const Vec3 sum = entity.pos.position(summary.times[index]) + entity.apos.angles(summary.times[index]);
      require(std::isfinite(sum.x + sum.y + sum.z), "an entity is somewhere");
    }
  }
}

}  // namespace

Target legacy_client_target() {
  const auto run = [](std::string_view bytes) {
    const auto server = std::make_unique<test::ScriptedServer>();
    server->start();  // after which spare bytes are allowed
    server->ends_messages = false;
    for (const wire::DemoRecord& record : wire::read_demo_records(bytes, net::et::longest_message, 200).records) {
      server->send([&](wire::BitWriter& out) {
        for (const unsigned char byte : record.message) out.raw(byte, 8);
      });
      server->wait(50ms);
    }
    const load::StrictClient& client = server->client;
    require((client.phase() == load::ClientConnection::Phase::gone) || client.error().empty(), "an error ends it");
  };
  return {run, {sample_messages<net::et::WireSnapshot>(test::ScriptedServer().gamestate, false)}, {}};
}

Target demos_target() {
  // The first byte chooses the game.
  const auto run = [](std::string_view bytes) {
    if (!bytes.empty()) visit_demo(bytes.substr(1), bytes.front() == 'e' ? GameKind::et : GameKind::arena);
  };
  const wire::GamestateMessage gamestate = test::ScriptedServer().gamestate;
  return {run,
          {'e' + sample_messages<net::et::WireSnapshot>(gamestate, true),
           'a' + sample_messages<net::oa::WireSnapshot>(gamestate, true)},
          {}};
}

}  // namespace gentity::fuzz
