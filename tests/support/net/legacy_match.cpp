#include "support/net/legacy_match.hpp"

#include "games/et/configstrings.hpp"
#include "games/et/queries.hpp"
#include "gentity/et/weapon.hpp"
#include "plan/escort.hpp"
#include "protocols/protocols.hpp"

namespace gentity::test {
namespace {

using net::et::EntityField;
using net::et::PlayerField;
namespace strings = et::configstring;

constexpr int engineer = 2;
constexpr int dynamite = et::legacy_number(et::Weapon::dynamite);
constexpr int pliers = et::legacy_number(et::Weapon::pliers);

std::filesystem::path maps_folder() { return reference_file("data/et/pk3"); }

server::ServerOptions server_options(const LegacyMatchOptions& options, const ScratchFolder& folder) {
  server::ServerOptions chosen{.protocols = server::all_protocols(),
                               .map = options.map,
                               .settings = {{"sv_maxclients", "64"}, {"sv_cheats", "1"}, {"g_warmup", "3"}},
                               .data_folders = {maps_folder()},
                               .home = folder.path() / "home",
                               .seed = 1};
  chosen.settings.insert(chosen.settings.end(), options.settings.begin(), options.settings.end());
  chosen.uses_threads = false;
  std::filesystem::create_directories(chosen.home);
  if (options.records) std::filesystem::create_directories(chosen.record = folder.path() / "recordings");
  return chosen;
}

std::shared_ptr<load::ClientFiles> client_files(const LegacyMatchOptions& options, const ScratchFolder& folder) {
  using Folders = std::vector<std::filesystem::path>;
  return std::make_shared<load::ClientFiles>(GameKind::et, options.downloads ? Folders() : Folders{maps_folder()},
                                             options.downloads ? folder.path() / "downloads" : "");
}

const net::et::WirePlayer& state_of(const load::StrictClient& client) { return client.snapshot()->player; }

std::string whereabouts(load::StrictClient& client) {
  if (client.snapshot() == nullptr) return "client 0 has no snapshot";
  const Vec3 origin = state_of(client).get_vector(PlayerField::origin_x);
  const Vec3 view = state_of(client).get_vector(PlayerField::view_angles_x);
  std::string text = fmt::format("client 0 is at {} {} {}, looks along {} {}, and was told:", origin.x, origin.y,
                                 origin.z, view.x, view.y);
  for (const std::string& command : client.take_commands()) {
    if (command.starts_with("cp") || command.starts_with("print")) text.append("\n").append(command);
  }
  return text;
}

/// The client's own dynamite that it has not yet armed; null if it sees none.
const net::et::WireEntity* unarmed_dynamite(const load::StrictClient& client) {
  for (const net::et::WireEntity& entity : client.snapshot()->entities) {
    if (entity.get(EntityField::type) == static_cast<int>(EntityType::missile) &&
        entity.get(EntityField::weapon) == dynamite && entity.get(EntityField::effect1_time) == 0) {
      return &entity;
    }
  }
  return nullptr;
}

}  // namespace

LegacyMatch::LegacyMatch(const LegacyMatchOptions& options)
    : options_(options),
      socket_(net::q3::Address::parse("127.0.0.1", 0)),
      keys_(options.clients),
      server_(server_options(options, folder_),
              {.send = [this](const net::q3::Address& to, std::string_view bytes) { socket_.send(to, bytes); }}),
      swarm_({.server = socket_.local_address(),
              .game = GameKind::et,
              .clients = options.clients,
              .packets_per_second = 40,
              .impairment = options.line,
              .files = client_files(options, folder_),
              .predicts = options.predicts,
              .simulated_step = 25ms,
              .keys = options.plays_at_random ? std::function<Command(int)>()
                                              : [this](int index) { return keys_.at(index); }}) {
  server_.start(swarm_.now());
}

void LegacyMatch::step() {
  swarm_.step();
  while (const auto datagram = socket_.receive()) server_.receive(datagram->from, datagram->bytes, swarm_.now());
  server_.advance(swarm_.now());
}

void LegacyMatch::play(Time span) {
  play_until("time to pass", [this, end = swarm_.now() + span] { return swarm_.now() >= end; }, span + 1s);
}

void LegacyMatch::play_until(std::string_view what, const std::function<bool()>& done, Time within) {
  for (const Time end = swarm_.now() + within; !done(); step()) {
    const load::SwarmStats now = stats();
    if (now.dropped == 0 && swarm_.now() < end) continue;
    throw std::runtime_error(fmt::format("at {} ms, waiting for {}: {} dropped, check {}: {}; {}",
                                         server_.level().now().count(), what, now.dropped,
                                         static_cast<int>(now.failed_check), now.error, whereabouts(client(0))));
  }
}

void LegacyMatch::await_play() {
  play_until("play", [this] { return client(0).info(strings::match_info, "gamestate") == "0"; }, 120s);
  play(1s);
}

void LegacyMatch::start() {
  play_until("all to join", [this] { return stats().playing == options_.clients; }, 600s);
  const int engineers = options_.plays_at_random ? 0 : std::min(options_.clients, 2);
  for (int index = 0; index < engineers; ++index) {
    client(index).choose({.team = index == 0 ? Team::blue : Team::red, .player_class = engineer});
  }
  await_play();
}

void LegacyMatch::look(int index, Vec3 angles) {
  const std::array wanted{angles.x, angles.y, angles.z};
  for (int axis = 0; axis < 3; ++axis) {
    const int delta = state_of(client(index)).get(net::et::WirePlayer::after(PlayerField::delta_angles_x, axis));
    keys_.at(index).angles.at(axis) = static_cast<std::uint16_t>(angle_to_short(wanted.at(axis)) - delta);
  }
}

void LegacyMatch::go(int index, Vec3 place) {
  const auto toggle = [&] { return state_of(client(index)).get(PlayerField::flags) & entity_flag::teleport; };
  const std::uint32_t before = toggle();
  client(index).send_command(fmt::format("setviewpos {:.2f} {:.2f} {:.2f} 0", place.x, place.y, place.z));
  play_until("a teleport", [&] { return toggle() != before || client(index).is_in_intermission(); });
}

void LegacyMatch::draw(int index, int legacy_weapon) {
  keys_.at(index).weapon = static_cast<std::uint8_t>(et::weapon_of_legacy_number(legacy_weapon));
  play_until("a weapon", [&] {
    const net::et::WirePlayer& state = state_of(client(index));
    return state.get(PlayerField::weapon) == legacy_weapon && state.get(PlayerField::weapon_state) == 0;
  });
}

void LegacyMatch::plant(int index) {
  load::StrictClient& planter = client(index);
  Command& keys = keys_.at(index);
  planter.send_command("recharge");
  draw(index, dynamite);
  keys.buttons = button::attack;
  play(500ms);
  keys.buttons = 0;
  play_until("the dynamite to rest", [&] {
    const net::et::WireEntity* thrown = unarmed_dynamite(planter);
    return thrown != nullptr && thrown->get(EntityField::pos_type) == 0;
  });
  const Vec3 spot = unarmed_dynamite(planter)->get_vector(EntityField::pos_base_x);
  draw(index, pliers);
  const net::et::WirePlayer& state = state_of(planter);
  const Vec3 eye =
      state.get_vector(PlayerField::origin_x) + Vec3{0, 0, static_cast<float>(state.get(PlayerField::view_height))};
  look(index, angles_of(spot - eye));
  keys.buttons = button::attack;
  play_until("the dynamite to be armed", [&] { return unarmed_dynamite(planter) == nullptr; }, 12s);
  keys.buttons = 0;
}

void LegacyMatch::build(int index) {
  draw(index, pliers);
  keys_.at(index).buttons = button::attack;
  for (int second = 0; second < 5; ++second) {
    client(index).send_command("recharge");
    play(1s);
  }
  keys_.at(index).buttons = 0;
}

/// Until the vehicle stands. The test, not the client, knows where there is room on it.
void LegacyMatch::escort(int index, const std::string& vehicle, Time at_least) {
  Vec3 last_place;
  Time until = swarm_.now() + at_least;
  while (swarm_.now() < until && !client(index).is_in_intermission()) {
    Level& level = server_.level();
    const Entity truck = et::script_named(level, vehicle).at(0);
    if (std::exchange(last_place, level.shared(truck).origin) != level.shared(truck).origin) {
      until = std::max(until, swarm_.now() + 3s);
    }
    go(index, plan::escort_spot(level, level.player(client(index).gamestate().client), truck));
    play(200ms);
  }
}

void LegacyMatch::follow(int index, const Walkthrough& walkthrough) {
  using Kind = Deed::Kind;
  play_until("a spawn", [&] {
    const net::et::WirePlayer& state = state_of(client(index));
    return state.get(PlayerField::move_type) == 0 && state.get(PlayerField::client) == client(index).gamestate().client;
  });
  std::vector<Deed> deeds = walkthrough.deeds;
  std::erase_if(deeds, [](const Deed& deed) { return deed.client != 0; });
  for (std::size_t i = 0; i < deeds.size() && !client(index).is_in_intermission(); ++i) {
    const Deed& deed = deeds[i];
    const Time pause = i + 1 < deeds.size() ? deeds[i + 1].time - deed.time : 0ms;
    if (deed.kind == Kind::go || deed.kind == Kind::walk) {
      keys_.at(index).forward = 0;
      go(index, deed.place);
      look(index, deed.view);
      keys_.at(index).forward = deed.kind == Kind::walk ? 127 : 0;
      play(pause + 300ms);
    } else if (deed.kind == Kind::throw_dynamite) {
      plant(index);
    } else if (deed.kind == Kind::build) {
      build(index);
    } else if (deed.kind == Kind::start_escort) {
      escort(index, walkthrough.vehicle, pause);
    }
  }
  keys_.at(index) = {};
}

int LegacyMatch::finish_round(Time within) {
  for (int index = 0; index < options_.clients; ++index) {
    play_until("the debriefing", [&] { return client(index).is_debriefed(); }, within);
  }
  return std::stoi(client(0).info(strings::winner, "w"));
}

void LegacyMatch::begin_next_round() {
  for (int index = 0; index < options_.clients; ++index) client(index).send_command("imready");
  await_play();
}

void LegacyMatch::add_entities(int count) {
  Level& level = server_.level();
  Random random(1);
  std::vector<Vec3> places;
  for (const Entity entity : level.entities()) {
    if (level.classname(entity).ends_with("spawn")) places.push_back(level.shared(entity).origin);
  }
  for (int i = 0; i < count; ++i) {
    const Vec3 place = places.at(random.next() % places.size()) + Vec3{static_cast<float>(random.next() % 33 - 16),
                                                                       static_cast<float>(random.next() % 33 - 16), 0};
    if (i % 2 == 0) {
      level.apply(input::Fire{0, "hand_grenade", place, {}, Vec3{0, 0, -1}, std::chrono::hours(1)});
    } else {
      // Hung above the players' heads, so that none is taken.
      level.apply(input::Spawn{{{"classname", "item_health"},
                                {"origin", fmt::format("{} {} {}", place.x, place.y, place.z + 160)},
                                {"spawnflags", "1"}}});
    }
  }
}

std::string LegacyMatch::verify_recording() {
  server_.stop(swarm_.now());
  while (!server_.stopped()) step();
  std::filesystem::path largest;
  for (const auto& file : std::filesystem::directory_iterator(folder_.path() / "recordings")) {
    if (largest.empty() || file.file_size() > file_size(largest)) largest = file.path();
  }
  const Finished replay = run_gentity({"replay", largest.string(), "--data", maps_folder().string()});
  return replay.status == 0 ? "" : fmt::format("status {}: {}{}", replay.status, replay.out, replay.err);
}

}  // namespace gentity::test
