// The whole server beside the stock one: the same load clients play on each in turn, on oa_dm1.
#include <fmt/core.h>

#include <csignal>

#include "stock_server.hpp"
#include "tools/load/swarm.hpp"

namespace gentity::test {
namespace {

using Words = std::vector<std::string>;

constexpr int rounds = 2;
constexpr Time span = 10s;
constexpr Time frame = 50ms;

struct Cost {
  double us_per_frame = 0;  ///< CPU time of the whole process, in the kernel too.
  double bytes_per_client = 0;
  double snapshots_per_client = 0;
};

Words our_server(const ScratchFolder& home) {
  return {std::filesystem::read_symlink("/proc/self/exe").replace_filename("gentity"), "serve", "--home", home.path()};
}

Cost measure(Words (*server)(const ScratchFolder& home), int clients, std::uint32_t seed) {
  const ScratchFolder home;
  Words call = server(home);
  call.insert(call.end(), {"+set", "sv_maxclients", "64", "+set", "fraglimit", "0", "+map", "oa_dm1"});
  Process process(call, home.file("output"), {"HOME=" + home.path().string()});
  process.close_input();
  process.wait_for("InitGame");

  load::Swarm swarm(
      {.server = net::q3::Address::parse("127.0.0.1", net::q3::default_port), .clients = clients, .seed = seed});
  if (!swarm.join(60s)) throw std::runtime_error("the clients could not join: " + swarm.stats().error);
  const load::ClientStats before = swarm.stats().sum;
  const double cpu_before = cpu_microseconds(process);
  swarm.play(span);
  const double cpu = cpu_microseconds(process) - cpu_before;
  const load::SwarmStats after = swarm.stats();
  if (after.playing != clients) throw std::runtime_error("a client was dropped: " + after.error);

  const double client_seconds = clients * static_cast<double>(span / 1s);
  return {cpu / static_cast<double>(span / frame),
          static_cast<double>(after.sum.bytes_received - before.bytes_received) / client_seconds,
          static_cast<double>(after.sum.snapshots - before.snapshots) / client_seconds};
}

void add(Cost& mean, const Cost& round) {
  mean.us_per_frame += round.us_per_frame / rounds;
  mean.bytes_per_client += round.bytes_per_client / rounds;
  mean.snapshots_per_client += round.snapshots_per_client / rounds;
}

void compare(int clients) {
  Cost stock;
  Cost ours;
  for (std::uint32_t seed = 1; seed <= rounds; ++seed) {
    add(stock, measure(stock_server_call, clients, seed));
    add(ours, measure(our_server, clients, seed));
  }
  fmt::print("{:>7}{:>10.0f}{:>9.0f}{:>7.2f}{:>10.0f}{:>9.0f}{:>7.2f}{:>10.1f}{:>9.1f}\n", clients, stock.us_per_frame,
             ours.us_per_frame, ours.us_per_frame / stock.us_per_frame, stock.bytes_per_client, ours.bytes_per_client,
             ours.bytes_per_client / stock.bytes_per_client, stock.snapshots_per_client, ours.snapshots_per_client);
}

}  // namespace
}  // namespace gentity::test

int main() try {
  using namespace gentity::test;
  if (!leave_the_network()) throw std::runtime_error("the stock server is only started in a network namespace\n");
  fmt::print("{:>33}{:>26}{:>19}\n", "CPU us per frame", "bytes/s per client", "snapshots/s");
  fmt::print("{:>7}{:>10}{:>9}{:>7}{:>10}{:>9}{:>7}{:>10}{:>9}   (targets: 0.10 with 64, and 1)\n", "clients", "stock",
             "gentity", "share", "stock", "gentity", "share", "stock", "gentity");
  for (const int clients : {32, 64}) compare(clients);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
