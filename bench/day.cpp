// A day on a server, or as many hours as the argument says, with no waiting for the clock: 32 clients, a rotation of
// maps, and one client that leaves and comes back each minute. Memory must stay flat.
#include <fmt/core.h>

#include "net/oa/game_state.hpp"
#include "net/q3/game_state.hpp"
#include "protocols/protocols.hpp"
#include "server/server.hpp"
#include "support/memory.hpp"
#include "support/outside.hpp"
#include "tools/load/headless_client.hpp"
#include "tools/load/random_input.hpp"

namespace gentity::test {
namespace {

constexpr int clients = 32;
constexpr Time frame = 50ms;
constexpr std::string_view config = R"(
set sv_maxclients 40; set fraglimit 0; set timelimit 15
set m1 "map oa_dm1; set nextmap vstr m2"
set m2 "map aggressor; set nextmap vstr m3"
set m3 "map oa_dm4; set nextmap vstr m4"
set m4 "map oasago2; set nextmap vstr m1"
vstr m1
)";

class Day {
 public:
  Day()
      : server_({.protocols = server::all_protocols(),
                 .commands = {{{"exec", home_.write("day.cfg", config)}}},
                 .home = home_.path(),
                 .seed = 1},
                {.send = [this](const net::q3::Address& to, std::string_view bytes) { deliver(to, bytes); }}) {
    for (int index = 0; index < clients; ++index) members_.push_back(newcomer());
    server_.start(now_);
  }

  void play_hour() {
    for (const Time end = now_ + std::chrono::hours(1); now_ < end;) {
      now_ += frame;
      for (int index = 0; index < clients; ++index) play_client(index);
      server_.advance(now_);
    }
  }

  [[nodiscard]] auto playing() const {
    return std::ranges::count(members_, load::HeadlessClient::Phase::playing,
                              [](auto& each) { return each->client.phase(); });
  }
  [[nodiscard]] std::string map() { return std::string(server_.level().map().name()); }
  [[nodiscard]] std::uint64_t maps() { return server_.game_state().map_count(); }

 private:
  struct Member {
    load::HeadlessClient client;
    load::RandomInput antics;
  };

  /// Few snapshots, so that the day passes in minutes.
  std::unique_ptr<Member> newcomer() {
    ++arrivals_;
    return std::make_unique<Member>(
        Member{load::HeadlessClient(arrivals_, {{"name", fmt::format("p{}", arrivals_)}, {"snaps", "4"}}),
               load::RandomInput(arrivals_)});
  }

  void play_client(int index) {
    const net::q3::Address address{loopback_.host, static_cast<std::uint16_t>(index)};
    const net::q3::SendDatagram send = [&](std::string_view bytes) { server_.receive(address, bytes, now_); };
    if (now_ % 60s == 30s && now_ / 60s % clients == index) {
      members_[index]->client.leave(now_, send);
      members_[index] = newcomer();
    }
    Member& member = *members_[index];
    member.client.take_commands();
    member.client.move(member.antics.next_command({.time = now_}), now_);
    member.client.transmit(now_, send);
  }

  void deliver(const net::q3::Address& to, std::string_view bytes) {
    members_.at(to.port)->client.receive(bytes, now_);
  }

  ScratchFolder home_;
  net::q3::Address loopback_ = net::q3::Address::parse("127.0.0.1", 0);
  Time now_{};
  std::uint16_t arrivals_ = 0;
  std::vector<std::unique_ptr<Member>> members_;
  server::Server server_;
};

}  // namespace
}  // namespace gentity::test

int main(int argc, char** argv) try {
  using namespace gentity::test;
  const int hours = argc > 1 ? std::stoi(argv[1]) : 24;
  Day day;
  fmt::print("{:>5}{:>7}{:>9}{:>14}{:>10}  {}\n", "hour", "maps", "playing", "resident MiB", "heap MiB", "map");
  // The first hours see each map, and fill the buffers.
  constexpr int settling_hours = 2;
  constexpr double most_growth = 1.1;
  double settled = 0;
  double peak = 0;
  for (int hour = 1; hour <= hours; ++hour) {
    day.play_hour();
    const double mebibytes = resident_mib();
    peak = std::max(peak, mebibytes);
    if (hour <= settling_hours) settled = peak;
    fmt::print("{:>5}{:>7}{:>9}{:>14.1f}{:>10.2f}  {}\n", hour, day.maps(), day.playing(), mebibytes,
               static_cast<double>(heap_bytes()) / (1 << 20), day.map());
    std::fflush(stdout);
  }
  fmt::print("growth after hour {}: {:.3f}, target {}\n", settling_hours, peak / settled, most_growth);
  return peak <= settled * most_growth ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
