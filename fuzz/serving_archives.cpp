// A server with archives on a disk, in either game: its downloads and pure check, and all of ET: Legacy's commands.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"
#include "net/q3/text.hpp"
#include "protocols/legacy/campaign_file.hpp"
#include "protocols/openarena/spree_file.hpp"
#include "server/bare_client.hpp"
#include "server/bots/definitions.hpp"
#include "server/game_folder.hpp"

namespace gentity::fuzz {
namespace {

using test::BareClient;
using test::GameFolder;

constexpr std::string_view secret_word = "never-sent";

net::q3::MoveFields move_of_bytes(std::string_view bytes, Time now) {
  const auto at = [bytes](std::size_t i) { return static_cast<std::uint8_t>(i < bytes.size() ? bytes[i] : 0); };
  net::q3::MoveFields move{.time = static_cast<std::int32_t>(now.count()) + 4 * at(0)};
  for (std::size_t i = 0; i < move.values.size(); ++i) move.values.at(i) = at(i + 1) << (i < 3 ? 8 : 0);
  return move;
}

/// The line's first letter says what the rest is. Only the latest client acts.
void act_on_archives(GameFolder& folder, std::list<BareClient>& clients, std::string_view line) {
  constexpr std::size_t most_clients = 3;
  test::Lan& lan = *folder.lan;
  BareClient& client = clients.back();
  const std::string rest(line.substr(1, net::q3::longest_command));
  switch (line.front()) {
    case 'c': client.say(net::q3::cleaned(rest)); break;
    case 'k': client.send(client.server_id(), {move_of_bytes(rest, lan.level().now())}, true); break;
    case 'e':
      client.say(
          folder.pure_answer(client.server_id(), client.gamestate.checksum_feed, {std::string(GameFolder::mod_pak)}));
      client.is_loaded = true;
      break;
    case 'd': lan.server->receive(client.address, rest, lan.now); break;
    case 'q': lan.ask(rest); break;
    case 'r': lan.type("map_restart 0"); break;
    case 'w': lan.play(Time(std::clamp(leading_int(rest), 0, 1500))); break;
    case 'j':
      if (clients.size() < most_clients) clients.emplace_back(lan, net::q3::read_info(rest));
      lan.play(100ms);
      break;
    default: return;
  }
  lan.play(100ms);
}

void serve_archives(GameKind game, std::string_view text) {
  constexpr int most_lines = 24;
  GameFolder folder(game);
  folder.write_map("town", {{"music.wav", test::noise(3000)}});
  folder.write_mod_pak({{"vm/cgame.qvm", "a"}, {"vm/ui.qvm", "b"}});
  folder.files.write("etmain/secret.cfg", fmt::format("sv_hostname {}", secret_word));
  // With no password, rcon opens nothing.
  test::Lan& lan = folder.start(
      "sv_pure 1; sv_allowDownload 1; sv_cheats 1; sv_floodProtect 0; g_warmup 0; set refereePassword whistle;"
      "set sv_wwwDownload 1; set sv_wwwBaseURL web; map town",
      {.data_folders = {folder.files.path() / "legacy"}, .game = game});
  std::list<BareClient> clients;
  clients.emplace_back(lan).await_gamestate();
  for (int count = 0; count < most_lines && !text.empty(); ++count) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!line.empty()) act_on_archives(folder, clients, line);
  }
  lan.play(500ms);
  const std::vector<std::string> answer = lan.ask("getinfo", test::Lan::address(251));
  require(!lan.server->stopped() && !answer.empty(), "the server goes on answering");
  require(answer[0].find(secret_word) == std::string::npos, "no client has a config run");
  for (const BareClient& client : clients) require(!client.error.starts_with("a message has"), "messages are legible");
  check_invariants(lan.level());
}

Target archives_target(GameKind game, std::string_view folder) {
  Target target{[game](std::string_view text) { serve_archives(game, text); },
                {fmt::format("cdownload {}/town.pk3\nw500\ncdonedl\ne\ncsay a\n", folder),
                 fmt::format("j\\cl_wwwDownload\\1\ncdownload {}/town.pk3\ncwwwdl ack\ncwwwdl fail\ncstopdl\n", folder),
                 "cdownload ../x\ncnextdl 0\ncvdr\nccp 1 2 3 @ 4 5\nqgetstatus 1\nd\1\2\3\4\7\n"},
                awkward_numbers()};
  target.words.insert(target.words.end(),
                      {"\nc", "\nk", "\ne\n", "\nq", "\nj", "\nw1500\n", "nextdl ", "bbl8r", "\"", ";"});
  return target;
}

}  // namespace

Target pure_server_target() { return archives_target(GameKind::arena, "baseoa"); }

Target legacy_server_target() {
  Target target = archives_target(GameKind::et, "etmain");
  target.seeds.insert(
      target.seeds.end(),
      {"e\ncteam b 2 8 7\ncsetspawnpt 1\ncobj -1\ncscore\ncsay_team a\ncvsay_buddy 1 1 0 "
       "Hi\nk\1\1\1\1\177\1\1\1\ncfireteam create\n",
       "e\ncteam r\nccallvote map town\nw1500\ncvote no\nccallvote config secret\ncref whistle\ncref pause\ncref "
       "unpause\n",
       "e\ncteam r 4\nr\ncskill covertops 4\ncsetviewpos 1 2 3 4\ncrecharge\nckill\ncforcetapout\ncimws 0\ncws 3\n",
       "e\nj\\name\\B\\cg_uinfo\\15 0 125\\session\\1\ne\ncfollow 0\ncuserinfo \"\\name\\^1C\"\ncsgstats "
       "0\ncdisconnect\n"});
  target.words.insert(
      target.words.end(),
      {"class ",    "callvote ", "kick ",   "mute ",    "timelimit ", "gametype ", "campaign ",  "surrender", "poll ",
       "fireteam ", "apply ",    "invite ", "propose ", "admin ",     "mapvote ",  "imready",    "ready",     "vsay ",
       "tell ",     "ignore ",   "wstats ", "scores",   "topshots",   "dropobj",   "follownext", "lock",      "ref "});
  return target;
}

Target sprees_target() {
  const auto run = [](std::string_view text) {
    const server::openarena::SpreeFile file = server::openarena::read_sprees(text, "sprees.dat");
    require(file.sprees.size() <= server::openarena::most_sprees, "the sprees are limited in number");
    for (const arena::Spree& spree : file.sprees) {
      require(spree.level >= 1, "a spree has a level");
      require(std::ranges::none_of(spree.message + spree.sound, [](unsigned char c) { return c < ' '; }),
              "its texts have no control characters");
    }
  };
  return {run,
          {"// a\n[kspree]\nlevel = 1\nprintpos = 2\nmessage = [n] has [k]\nsound = a.wav\n[mkill]\nkills = 2\n"},
          {"[kspree]", "[dspree]", "[mkill]", "level", "kills", "message", "sound", "=", "//", "\r\n"}};
}

Target campaign_target() {
  const auto run = [](std::string_view text) {
    std::vector<Diagnostic> warnings;
    for (const auto& campaign : server::legacy::read_campaigns({"a.campaign", std::string(text)}, warnings)) {
      require(!campaign.maps.empty() && campaign.maps.size() <= campaign.most_maps, "a campaign has 1 to 10 maps");
      require((campaign.name + joined(campaign.maps, "")).find_first_of("/\\;\" \n") == std::string::npos,
              "its names are plain");
    }
  };
  return {run,
          {"{\n name \"A\"\n shortname \"cmpgn_a\" // b\n maps \"town;beach\"\n mapTC 1 2\n}\n{ shortname b maps c }"},
          {"shortname", "maps", ";", "..", ".pk3", "/*"}};
}

Target bot_file_target() {
  const auto run = [](std::string_view text) {
    std::vector<Diagnostic> warnings;
    std::vector<server::BotDefinition> bots;
    server::add_bot_definitions({"a.bot", std::string(text)}, bots, warnings);
    require(bots.size() <= server::BotDefinition::most && warnings.size() < 100, "the limits hold");
    for (const server::BotDefinition& bot : bots) {
      for (const auto& [key, value] : server::bot_user_info(bot, 2)) {
        require(value.find_first_of("\\;\"\n") == std::string::npos, "a bot's user info is as safe as a client's");
      }
    }
  };
  return {run,
          {"// a\n{\nname Ann\nmodel a/b\nfunname \"^1A n\"\ncolor1 2\naifile bots/a.c\n}\n{ name b gender female }"},
          {"name", "funname", "headmodel", "{", "}", "\"", "/*"}};
}

}  // namespace gentity::fuzz
