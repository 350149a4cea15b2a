#include "server/operator_commands.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/core/definitions.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "net/q3/text.hpp"
#include "server/client_names.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_chat = 149;
constexpr std::size_t longest_banner = 900;
constexpr int unlimited_rate = 99'999;
constexpr int bot_rate = 16'384;  ///< What tools expect of a bot in `status`.

std::string_view type_name(const NetState* net) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"ET_GENERAL", "ET_PLAYER", "ET_ITEM", "ET_MISSILE", "ET_MOVER", "ET_BEAM", "ET_PORTAL", "ET_SPEAKER",
       "ET_PUSH_TRIGGER", "ET_TELEPORT_TRIGGER", "ET_INVISIBLE", "ET_GRAPPLE", "ET_TEAM", "ET_EVENTS"});
  const auto index = net != nullptr ? static_cast<std::size_t>(net->type) : 0;
  return names.at(index < names.size() ? index : 0);
}

/// Cheap to copy into each command.
struct OperatorCommands {
  Console& console;
  Context& context;
  Game& game;
  Clients& clients;

  [[nodiscard]] ClientSlot& slot_of(const std::string& word) const { return client_meant(context, clients, word); }

  void status(Words /*words*/) const {
    console.print("map: " + game.level().map().name());
    console.print("cl score ping name            address                                 rate ");
    console.print("-- ----- ---- --------------- --------------------------------------- -----");
    for (const ClientSlot* slot : clients.connected()) {
      const int rate = slot->is_bot ? bot_rate : clients.send_rate_of(*slot).bytes_per_second;
      const std::size_t unseen = slot->name.size() - context.protocol.plain_name(slot->name).size();
      console.print(fmt::format(
          "{:2} {:5} {:>4} {:{}} ^7{:39} {:5}", slot->number, context.match->score_of(slot->number),
          game.level().player(slot->number) ? std::to_string(Clients::ping_of(*slot)) : "CON", slot->name, 15 + unseen,
          slot->is_bot ? "bot" : slot->address.host_text(), rate != 0 ? rate : unlimited_rate));
    }
    console.print("");
  }

  void snapshots(Words /*words*/) const {
    console.print("cl  snapshots  held back  bytes sent  entities left out: now      in all  events left out  name");
    for (const ClientSlot* slot : clients.connected()) {
      const net::q3::TrafficStats& traffic = slot->connection.traffic();
      const net::OverflowCounts& left_out = slot->connection.left_out();
      console.print(fmt::format("{:2} {:10} {:10} {:11} {:23} {:11} {:16}  {}", slot->number, traffic.snapshots,
                                traffic.snapshots_held_back, traffic.bytes_sent, left_out.entities,
                                left_out.entities_so_far, left_out.events_so_far, slot->name));
    }
  }

  void print_pairs(std::span<const KeyValue> pairs) const {
    for (const auto& [key, value] : pairs) console.print(fmt::format("{:20} {}", key, value));
  }
  void server_info(Words /*words*/) const {
    console.print("Server info settings:");
    print_pairs(game.snapshot_source().server_info(game.level()));
  }
  void system_info(Words /*words*/) const {
    console.print("System info settings:");
    print_pairs(net::q3::read_info(game.game_state().configstrings.text(net::q3::configstring::system_info)));
  }
  void dump_user(Words words) const {
    const ClientSlot& slot = slot_of(words[0]);
    console.print("userinfo");
    console.print("--------");
    if (!slot.is_bot) print_pairs(std::array{KeyValue{"ip", slot.address.host_text()}});
    print_pairs(slot.user_info);
  }

  void kick_slot(ClientSlot& slot) const {
    console.print(slot.name + "^7 was kicked");
    clients.drop(slot, "was kicked");
  }
  void kick(Words words) const {
    if (equal_ignoring_case(joined(words), "allbots")) return kick_bots({});
    equal_ignoring_case(joined(words), "all") ? kick_all({}) : kick_slot(slot_of(joined(words)));
  }
  void kick_all(Words /*words*/) const {
    for (ClientSlot* slot : clients.connected()) kick_slot(*slot);
  }
  void kick_bots(Words /*words*/) const {
    for (ClientSlot* slot : clients.connected()) {
      if (slot->is_bot) kick_slot(*slot);
    }
  }
  void kick_number(Words words) const { kick_slot(client_numbered(clients, words[0])); }

  [[nodiscard]] std::string chat(std::string_view speaker, Words words) const {
    const std::string line = printable(fmt::format("{}: {}", speaker, joined(words))).substr(0, longest_chat);
    console.print(line);
    return "chat " + quoted_argument(line);
  }
  void say(Words words) const { clients.broadcast(chat("console", words)); }
  void chat_unnamed(Words words) const {
    const std::string line = printable(joined(words)).substr(0, longest_chat);
    game.log("chat: " + line);
    clients.broadcast("chat " + quoted_argument(line));
  }
  void say_to_team(Words words) const {
    const std::string name = lowercase(words[0]);
    if (name != "red" && name != "r" && name != "blue" && name != "b") throw InputError("the team must be red or blue");
    const bool is_red = name.starts_with('r');
    const std::string line = fmt::format("[{}] console: ^5{}", is_red ? 'R' : 'B',
                                         printable(joined(words.subspan(1))).substr(0, longest_chat));
    game.log("sayteam: " + line);
    for (ClientSlot* slot : clients.connected()) {
      const auto* client = game.level().find<Client>(clients.player_of(*slot));
      if (client == nullptr || client->team != (is_red ? Team::red : Team::blue)) continue;
      Clients::send(*slot, "tchat " + quoted_argument(line));
    }
  }
  void chat_to_one(std::string_view speaker, Words words) const {
    ClientSlot& slot = slot_of(words[0]);
    Clients::send(slot, chat(speaker, words.subspan(1)));
  }
  void tell(Words words) const { chat_to_one("console_tell", words); }
  void say_to(Words words) const { chat_to_one("console_sayto", words); }
  void center_print(Words words) const {
    clients.broadcast("cp " + quoted_argument(printable(joined(words)).substr(0, longest_banner)));
  }

  void force_team(Words words) const {
    const int client = slot_of(words[0]).number;
    const auto team = [&] { return game.level().get<Client>(game.level().player(client)).team; };
    if (!game.level().player(client)) throw InputError("that player is still loading the map");
    const Team before = team();
    try {
      game.level().apply(input::ConsoleCommand{fmt::format("forceteam {} {}", client, words[1])});
    } catch (const InputError&) {
      // A game without that command takes it as the player's own wish.
      game.level().apply(input::ClientCommand{client, "team " + words[1]});
    }
    if (team() == before) console.print("Nothing changed: the player is on that team, or cannot join it now.");
  }

  void entity_list(Words words) const {
    const Level& level = game.level();
    std::size_t count = 0;
    for (const Entity entity : level.entities()) {
      const std::string_view classname = level.classname(entity);
      const std::string_view name = level.targetname(entity);
      if (!words.empty() && !equal_ignoring_case(classname, words[0]) && !equal_ignoring_case(name, words[0])) continue;
      ++count;
      console.print(fmt::format("{:3}:{:19} {} {}{}{}", entity.slot, type_name(level.find_net(entity)), classname,
                                to_string(level.shared(entity).origin), name.empty() ? "" : " ", name));
    }
    console.print(fmt::format("{} of {} entities", count, level.entity_count()));
  }

  void spawn(Words words) const {
    if (words.size() % 2 == 0)
      throw InputError(R"(each key needs one value; a vector goes in quotes, as in origin "0 0 64")");
    input::Spawn request{{{"classname", words[0]}}};
    for (std::size_t i = 1; i < words.size(); i += 2) request.keys.push_back({words[i], words[i + 1]});
    Level& level = game.level();
    const Definitions& definitions = definitions_of(level);
    const std::uint16_t index = definitions.find_class(words[0]);
    if (index == 0) {
      throw InputError(
          fmt::format("unknown class {}{}", in_quotes(words[0]), did_you_mean(words[0], definitions.map_classnames())));
    }
    if (words[0] == "player" || words[0] == "worldspawn") refuse(words[0], "cannot be spawned");
    const std::size_t before = level.entity_count();
    level.apply(request);
    if (level.entity_count() <= before)
      console.warn(words[0] + " did not stay: it removed itself, or the level is full");
  }

  void load_mod(Words words) const {
    std::vector<fs::path> files = game.mod_files();
    if (!words.empty()) {
      const fs::path wanted = context.path_from(words[0]);
      if (wanted.extension() != ".lua") refuse(words[0], "the name of a mod must end in .lua");
      std::erase_if(files, [&](const fs::path& file) { return file.filename() != wanted; });
      if (files.empty()) files.push_back(context.home() / wanted);
    }
    if (files.empty()) throw InputError("no mod is loaded; name its file");
    for (const fs::path& file : files) {
      game.load_mod(file);
      console.print("Loaded " + file.string());
    }
  }

  [[nodiscard]] fs::path demo_file(const ClientSlot& slot, Words name) const {
    const fs::path folder = context.home() / "demos";
    const fs::path extension = context.protocol.facts.demo_extension;
    const auto is_taken = [&](const fs::path& file) {
      std::error_code error;
      return fs::exists(file, error) || std::ranges::any_of(clients.connected(), [&](const ClientSlot* other) {
               return other->demo_recorder && other->demo_file == file;
             });
    };
    for (int number = 1;; ++number) {
      fs::path file =
          folder / (name.empty() ? fs::path(fmt::format("{}-{}-{}", game.level().map().name(), slot.number, number))
                                 : context.path_from(name[0]));
      if (file.extension() != extension) file += extension;
      if (!is_taken(file)) return file;
      if (!name.empty()) refuse(file.string(), "exists already");
    }
  }

  void record(Words words) const {
    ClientSlot& slot = slot_of(words[0]);
    if (slot.demo_recorder) throw InputError(fmt::format("{} is being recorded already", slot.name));
    clients.start_demo(slot, demo_file(slot, words.subspan(1)));
    console.print(fmt::format("Recording {}^7 to {}", slot.name, slot.demo_file.string()));
  }

  void stop_record(Words words) const {
    std::vector<ClientSlot*> slots = words.empty() ? clients.connected() : std::vector{&slot_of(words[0])};
    std::erase_if(slots, [](const ClientSlot* slot) { return !slot->demo_recorder; });
    if (slots.empty()) throw InputError("no such demo is being recorded");
    for (ClientSlot* slot : slots) {
      clients.stop_demo(*slot);
      console.print("Stopped recording " + slot->name);
    }
  }
};

}  // namespace

void add_operator_commands(Console& console, Context& context, Game& game, Clients& clients) {
  const OperatorCommands commands{console, context, game, clients};
  const auto add = [&](std::string_view name, std::string_view arguments, std::string_view help,
                       void (OperatorCommands::*run)(Words) const, bool yields_to_mods = false) {
    console.add(
        {name, arguments, help, [commands, run](Words words) { (commands.*run)(words); }, true, yields_to_mods});
  };
  add("status", "", "Lists the clients.", &OperatorCommands::status);
  add("snapshots", "", "Shows what each client was sent, and what was left out.", &OperatorCommands::snapshots);
  add("serverinfo", "", "Shows what queries are told.", &OperatorCommands::server_info);
  add("systeminfo", "", "Shows the settings that clients take over.", &OperatorCommands::system_info);
  add("dumpuser", "PLAYER", "Shows a client's user info.", &OperatorCommands::dump_user);
  add("kick", "PLAYER|all|allbots", "Disconnects a client, all of them, or all bots.", &OperatorCommands::kick);
  add("kickbots", "", "Removes all bots.", &OperatorCommands::kick_bots);
  add("clientkick", "NUMBER", "Disconnects a client.", &OperatorCommands::kick_number);
  add("kicknum", "NUMBER", "The same as clientkick.", &OperatorCommands::kick_number);
  add("clientkick_game", "NUMBER", "", &OperatorCommands::kick_number);
  add("eject", "NUMBER", "", &OperatorCommands::kick_number, true);
  add("kickall", "", "Disconnects all clients.", &OperatorCommands::kick_all);
  add("say", "TEXT", "Chats to everyone.", &OperatorCommands::say);
  add("chat", "TEXT", "Chats to everyone, without the console's name.", &OperatorCommands::chat_unnamed, true);
  add("say_team", "red|blue TEXT", "Chats to one team.", &OperatorCommands::say_to_team, true);
  add("tell", "PLAYER TEXT", "Chats to one player.", &OperatorCommands::tell);
  add("sayto", "PLAYER TEXT", "The same as tell.", &OperatorCommands::say_to);
  add("cp", "TEXT", "Shows the text in the middle of every screen.", &OperatorCommands::center_print);
  add("forceteam", "PLAYER TEAM", "Moves a player to red, blue, free or spectator.", &OperatorCommands::force_team);
  add("entitylist", "[CLASS|NAME]", "Lists the entities.", &OperatorCommands::entity_list);
  add("spawn", "CLASS [KEY VALUE]...", "Adds an entity, as if it stood in the map.", &OperatorCommands::spawn);
  add("loadmod", "[FILE]", "Loads a Lua mod, or reads all of them again.", &OperatorCommands::load_mod);
  add("record", "PLAYER [NAME]", "Records a player's view into a demo in demos/.", &OperatorCommands::record);
  add("stoprecord", "[PLAYER]", "Completes one player's demo, or all.", &OperatorCommands::stop_record);
}

}  // namespace gentity::server
