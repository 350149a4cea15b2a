// A whole server, with no socket: what its clients send, and what its operator writes.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"
#include "net/q3/text.hpp"
#include "platform/file.hpp"
#include "server/bare_client.hpp"
#include "support/outside.hpp"

namespace gentity::fuzz {
namespace {

using test::Lan;

constexpr std::size_t most_guests = 3;

/// Scrambling is an XOR too, so these bytes change the message just as they change the datagram.
void send_garbled(Lan& lan, Lan::Guest& guest, std::string_view noise) {
  guest.client.move(guest.keys, lan.now);
  guest.client.transmit(lan.now, [&](std::string_view datagram) {
    std::string garbled(datagram);
    garbled.resize(std::max(garbled.size(), noise.size()));
    for (std::size_t i = 0; i < noise.size(); ++i) garbled[i] = static_cast<char>(garbled[i] ^ noise[i]);
    lan.server->receive(guest.address, garbled, lan.now);
  });
}

Command keys_from(std::string_view bytes) {
  const auto at = [bytes](std::size_t i) { return static_cast<std::uint8_t>(i < bytes.size() ? bytes[i] : 0); };
  const auto wide = [at](std::size_t i) { return static_cast<std::uint16_t>(at(i) | at(i + 1) << 8); };
  const auto push = [at](std::size_t i) { return static_cast<std::int8_t>(at(i)); };
  return {{}, {wide(6), wide(8), wide(10)}, wide(0), at(2), push(3), push(4), push(5)};
}

/// The line's first letter says what the rest is. Only the latest guest acts.
void act(Lan& lan, std::string_view line) {
  Lan::Guest& guest = lan.guests.back();
  const std::string_view rest = line.substr(1);
  switch (line.front()) {
    case 'c': guest.client.send_command(rest); break;
    case 'k': guest.keys = keys_from(rest); break;
    case 'x': send_garbled(lan, guest, rest); break;
    case 'd': lan.server->receive(guest.address, rest, lan.now); break;
    case 'q': lan.ask(rest); break;
    case 'r': lan.type("map_restart 0"); break;
    case 'w': lan.now += Time(std::clamp(leading_int(rest), 0, 1'000'000)); break;
    case 'j':
      if (lan.guests.size() < most_guests) lan.add(net::q3::read_info(rest));
      lan.play(250ms);
      break;
    default: return;
  }
  lan.play(50ms);
}

}  // namespace

Target server_target() {
  const auto run = [](std::string_view text) {
    constexpr int most_lines = 24;
    // With no password, rcon opens nothing, so no packet leads to a file.
    Lan lan("sv_cheats 1; sv_floodProtect 0; g_gametype 3; g_teamAutoJoin 1; sv_privatePassword secret");
    lan.join("Ann");
    for (int count = 0; count < most_lines && !text.empty(); ++count) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (!line.empty()) act(lan, line);
    }
    lan.play(1s);
    require(!lan.server->stopped() && !lan.ask("getinfo", Lan::address(201)).empty(), "the server goes on answering");
    check_invariants(lan.level());
  };
  Target target{
      run,
      {"csay hello\ncsay_team ^1a\nctell 0 b\ncscore\ncteam spectator\ncfollow 1\ncuserinfo \"\\name\\B\\rate\\1\"\n",
       "cgive all\ncgod\ncnoclip\ncsetviewpos 1 2 3 4\nk\1\1\5\177\nw900\nckill\nr\ncdisconnect\n",
       "qgetstatus 7\nqgetinfo\nqgetchallenge 1 Quake3Arena\nqrcon guess status\n",
       "qconnect \"\\protocol\\71\\qport\\2\"\n",
       "j\\name\\Bob\\password\\secret\\handicap\\5\\snaps\\1\\model\\a/b\ncteam red\nw300000\n",
       'x' + std::string(20, '\0') + "\nd\1\2\3\4\1" + std::string(9, '\0') + "\nx\1\n"},
      awkward_numbers()};
  target.words.insert(target.words.end(), {"\nc", "\nk", "\nx", "\nq", "\nj", "callvote ", "follownext", "notarget",
                                           "where", "vsay ", "donedl", "download ", "\\cl_timeNudge\\", "^"});
  return target;
}

namespace {

Target config_target_on(const std::string& map) {
  const auto run = [map](std::string_view text) {
    // Before the start a config may name any path, so it is only read then, and only if it names no other.
    if (lowercase(text).find("exec") == std::string::npos) {
      const auto no_map = [](const std::string& name) -> replay::LocatedMap { throw InputError(name + ": no map"); };
      try {
        const server::Server unstarted(
            {.protocols = server::all_protocols(), .commands = server::parse_statements(text), .load_map = no_map}, {});
      } catch (const InputError& refusal) {
        require(*refusal.what() != '\0', "a refusal names its cause");
      }
    }
    // A running server stays within its home.
    const test::ScratchFolder home;
    home.write("a.cfg", text);
    Lan lan("", {.map = map, .home = home.path()});
    test::BareClient client(lan);
    client.enter();
    lan.type("exec a.cfg");
    lan.play(300ms);
    check_invariants(lan.level());
  };
  Target target{
      run,
      {read_file(test::source_file("packaging/server.cfg")),
       "set d1 \"map two; set nextmap vstr d1\"\nseta g_gametype 4 // flags\nvstr d1\nmap_restart 0\n",
       "status; snapshots; dumpuser Ann; tell 0 \"a b\"; forceteam 0 red\nrecord 0 a\nstoprecord\nkick all\n",
       "\xEF\xBB\xBFspawn func_timer wait 1 origin \"0 0 9\"\r\nsets Admin me /* x */\r\nreset sv_fps\r\nquit"},
      awkward_numbers()};
  // Each line of these answers begins with the name of a command or a variable.
  for (const server::Statement& line : server::parse_statements(Lan("", {.map = map}).type("help; cvarlist"))) {
    target.words.push_back(line.words.front() + ' ');
  }
  return target;
}

}  // namespace

Target config_target() { return config_target_on("one"); }

Target legacy_config_target() {
  Target target = config_target_on("et");
  target.seeds.emplace_back(
      "set g_gametype 5; sv_modPakChecksum 1; server_motd0 a; map et\ncampaign a 2\nmap_next\nref pause\n");
  return target;
}

}  // namespace gentity::fuzz
