// What a server's frame costs with 64 clients among many entities that lie still, beside its cost among 1,000. The
// clients play at random, over UDP on loopback and by a simulated clock. Props are on a real map, and items on a
// wide floor. The arguments are the large count, and optionally one game ("arena" or "et") and one kind ("props" or
// "items").
#include <fmt/core.h>

#include <ctime>

#include "gentity/map_builder.hpp"
#include "protocols/protocols.hpp"
#include "server/server.hpp"
#include "support/outside.hpp"
#include "tools/load/swarm.hpp"

namespace gentity::test {
namespace {

constexpr int few = 1000;
constexpr Time frame = 50ms;
constexpr Time span = 5s;

struct Cost {
  double mean_us = 0;  ///< CPU time of the server for a frame and the datagrams before it, in the kernel too.
  double longest_us = 0;
  double bytes_per_client = 0;
};

double cpu_us() { return static_cast<double>(std::clock()) * 1e6 / CLOCKS_PER_SEC; }

constexpr float item_spacing = 64;

/// A floor with room for 4,000,000 items, and spawn points in its middle.
replay::LocatedMap make_floor(GameKind game) {
  constexpr float reach = 1000 * item_spacing + 512;
  MapBuilder builder;
  builder.box({{-reach, -reach, -16}, {reach, reach, 0}});
  for (int i = 0; i < max_clients; ++i) {
    const char* team_spawn = i % 2 == 0 ? "team_CTF_redspawn" : "team_CTF_bluespawn";
    builder.entity(game == GameKind::et ? team_spawn : "info_player_deathmatch",
                   {{"origin", fmt::format("{} {} 40", i % 8 * 256 - 864, i / 8 * 256 - 864)}, {"spawnflags", "2"}});
  }
  return {builder.build("floor", game), {.source = builder.text()}};
}

server::ServerOptions server_options(GameKind game, bool has_items, const ScratchFolder& home) {
  server::ServerOptions options{
      .protocols = server::all_protocols(),
      .map = game == GameKind::et ? "karsiah_te2" : "oa_dm1",
      .settings = {{"sv_maxclients", "64"}, {game == GameKind::et ? "g_warmup" : "fraglimit", "0"}},
      .home = home.path(),
      .seed = 1};
  if (game == GameKind::et) options.data_folders = {reference_file("data/et/pk3")};
  if (has_items) {
    options.map = "floor";
    options.load_map = [game](const std::string& /*name*/) { return make_floor(game); };
  }
  return options;
}

class ServedCrowd {
 public:
  ServedCrowd(GameKind game, bool has_items)
      : game_(game),
        has_items_(has_items),
        socket_(net::q3::Address::parse("127.0.0.1", 0)),
        server_(server_options(game, has_items, home_),
                {.send = [this](const net::q3::Address& to, std::string_view bytes) { socket_.queue(to, bytes); }}),
        swarm_({.server = socket_.local_address(), .game = game, .clients = max_clients, .simulated_step = frame / 2}) {
    server_.start(swarm_.now());
    while (swarm_.stats().playing < max_clients || players_on_foot() < max_clients / 2) {
      if (swarm_.now() > 60s) {
        throw std::runtime_error(
            fmt::format("only {} clients came to play. {}\n", players_on_foot(), swarm_.stats().error));
      }
      play_frame();
    }
    play(3s);
  }

  /// Adds entities until it has made so many.
  void fill_to(int count) {
    has_items_ ? lay_items(count) : scatter_props(count);
    play(1s);
  }

  Cost play(Time length) {
    const load::ClientStats before = swarm_.stats().sum;
    Cost cost;
    for (Time played{}; played < length; played += frame) {
      const double us = play_frame();
      cost.mean_us += us / static_cast<double>(length / frame);
      cost.longest_us = std::max(cost.longest_us, us);
    }
    const load::SwarmStats after = swarm_.stats();
    if (after.playing != max_clients) throw std::runtime_error("a client was dropped: " + after.error);
    cost.bytes_per_client = static_cast<double>(after.sum.bytes_received - before.bytes_received) / max_clients /
                            static_cast<double>(length / 1s);
    return cost;
  }

  [[nodiscard]] std::size_t entities() { return server_.level().entity_count(); }

 private:
  int players_on_foot() {
    const Level& level = server_.level();
    int count = 0;
    for (int client = 0; client < max_clients; ++client) {
      const PlayerState* state = level.player_state(level.player(client));
      if (state != nullptr && state->client == client && state->move_type == MoveType::normal) ++count;
    }
    return count;
  }

  /// In the air round the spawn points, where the players are.
  void scatter_props(int count) {
    Level& level = server_.level();
    std::vector<Vec3> spots;
    for (const Entity entity : level.entities()) {
      const std::string_view name = level.classname(entity);
      if (name == "info_player_deathmatch" || name.ends_with("spawn")) spots.push_back(level.shared(entity).origin);
    }
    const auto up_to = [&](int most) { return static_cast<float>(random_.next() % (most + 1)); };
    for (; made_ < count; ++made_) {
      const Vec3 offset{up_to(400) - 200, up_to(400) - 200, up_to(60)};
      const Entity prop = level.spawn("info_notnull", spots.at(made_ % spots.size()) + offset);
      level.net(prop).model_index = level.model_index("models/weaphits/proxmine.md3");
      level.link(prop);
    }
  }

  /// In a grid, which grows by a square spiral from the middle. Players pick up those that they walk over.
  void lay_items(int count) {
    for (; made_ < count; ++made_) {
      server_.level().spawn(game_ == GameKind::et ? Symbol("item_health") : Symbol("item_armor_shard"),
                            cell_ * item_spacing + Vec3{0, 0, 24});
      const bool is_corner =
          cell_.x == cell_.y || (cell_.x < 0 ? cell_.x == -cell_.y : cell_.x > 0 && cell_.x == 1 - cell_.y);
      if (is_corner) heading_ = {-heading_.y, heading_.x, 0};
      cell_ = cell_ + heading_;
    }
  }

  double play_frame() {
    swarm_.step();
    swarm_.step();
    const double start = cpu_us();
    for (auto batch = socket_.receive_some(); !batch.empty(); batch = socket_.receive_some()) {
      for (const auto& [from, bytes] : batch) server_.receive(from, bytes, swarm_.now());
    }
    server_.advance(swarm_.now());
    socket_.flush();
    return cpu_us() - start;
  }

  GameKind game_;
  bool has_items_;
  int made_ = 0;
  Vec3 cell_;
  Vec3 heading_{0, -1, 0};
  ScratchFolder home_;
  Random random_{1};
  net::q3::UdpSocket socket_;
  server::Server server_;
  load::Swarm swarm_;
};

void compare(const std::string& game, const std::string& kind, int many) {
  ServedCrowd crowd(game == "et" ? GameKind::et : GameKind::arena, kind == "items");
  crowd.fill_to(few);
  const Cost small = crowd.play(span);
  crowd.fill_to(many);
  const Cost large = crowd.play(span);
  fmt::print("{:<6}{:<6}{:>9}{:>9.0f}{:>9.0f}{:>7.2f}{:>9.0f}{:>9.0f}{:>9.0f}\n", game, kind, crowd.entities(),
             small.mean_us, large.mean_us, large.mean_us / small.mean_us, large.longest_us, small.bytes_per_client,
             large.bytes_per_client);
  std::fflush(stdout);
}

}  // namespace
}  // namespace gentity::test

int main(int argc, char** argv) try {
  const int many = argc > 1 ? std::stoi(argv[1]) : 1'000'000;
  fmt::print("{:>55}{:>18}\n", "CPU us per frame", "bytes/s");
  fmt::print("{:<12}{:>9}{:>9}{:>9}{:>7}{:>9}{:>9}{:>9}   (targets: a ratio of 3, and under 50,000 us)\n", "",
             "entities", "few", "many", "ratio", "longest", "few", "many");
  for (const std::string game : {"arena", "et"}) {
    for (const std::string kind : {"props", "items"}) {
      if ((argc <= 2 || game == argv[2]) && (argc <= 3 || kind == argv[3])) gentity::test::compare(game, kind, many);
    }
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
