#include "server/operator_commands.hpp"

#include <fmt/core.h>

#include "arena/user_info.hpp"
#include "content/report.hpp"
#include "core/text.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_chat = 149;
constexpr std::size_t longest_banner = 900;
constexpr int unlimited_rate = 99'999;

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

  [[nodiscard]] Seat& seat_named(const std::string& word) const {
    for (Seat* seat : clients.present()) {
      if (arena::plain_name(seat->name) == arena::plain_name(word)) return *seat;
    }
    return seat_numbered(word);
  }

  [[nodiscard]] Seat& seat_numbered(const std::string& word) const {
    for (Seat* seat : clients.present()) {
      if (std::to_string(seat->number) == word) return *seat;
    }
    throw InputError(fmt::format("player {} is not on the server", in_quotes(word)));
  }

  /// A number wins over a name, so that no player can take another's number by renaming.
  [[nodiscard]] Seat& seat_of(const std::string& word) const {
    return word.find_first_not_of("0123456789") == std::string::npos ? seat_numbered(word) : seat_named(word);
  }

  void status(Words /*words*/) const {
    console.print("map: " + game.level().map().name());
    console.print("cl score ping name            address                                 rate ");
    console.print("-- ----- ---- --------------- --------------------------------------- -----");
    for (const Seat* seat : clients.present()) {
      const int rate = clients.pace_of(*seat).bytes_per_second;
      const std::size_t unseen = seat->name.size() - arena::plain_name(seat->name).size();
      console.print(fmt::format("{:2} {:5} {:>4} {:{}} ^7{:39} {:5}", seat->number,
                                score_of(game.level(), seat->number),
                                game.level().player(seat->number) ? std::to_string(clients.ping_of(*seat)) : "CON",
                                seat->name, 15 + unseen, to_string(seat->address), rate != 0 ? rate : unlimited_rate));
    }
  }

  void snapshots(Words /*words*/) const {
    console.print("cl  snapshots  held back  bytes sent  entities left out: now      in all  events left out  name");
    for (const Seat* seat : clients.present()) {
      const net::oa::Traffic& traffic = seat->connection.traffic();
      const net::LeftOut& left_out = seat->connection.left_out();
      console.print(fmt::format("{:2} {:10} {:10} {:11} {:23} {:11} {:16}  {}", seat->number, traffic.snapshots,
                                traffic.snapshots_held_back, traffic.bytes_sent, left_out.entities,
                                left_out.entities_so_far, left_out.events_so_far, seat->name));
    }
  }

  void print_pairs(std::span<const KeyValue> pairs) const {
    for (const auto& [key, value] : pairs) console.print(fmt::format("{:20} {}", key, value));
  }
  void server_info(Words /*words*/) const { print_pairs(game.showing().server_info(game.level())); }
  void dump_user(Words words) const { print_pairs(seat_of(words[0]).user_info); }

  void kick_seat(Seat& seat) const {
    console.print(seat.name + "^7 was kicked");
    clients.drop(seat, "was kicked");
  }
  void kick(Words words) const {
    if (!equal_ignoring_case(joined(words), "all")) return kick_seat(seat_of(joined(words)));
    for (Seat* seat : clients.present()) kick_seat(*seat);
  }
  void kick_number(Words words) const { kick_seat(seat_numbered(words[0])); }

  [[nodiscard]] std::string chat(std::string_view speaker, Words words) const {
    const std::string line = printable(fmt::format("{}: {}", speaker, joined(words))).substr(0, longest_chat);
    console.print(line);
    return "chat " + quoted_argument(line);
  }
  void say(Words words) const { clients.broadcast(chat("console", words)); }
  void tell(Words words) const {
    Seat& seat = seat_of(words[0]);
    clients.send(seat, chat("console_tell", words.subspan(1)));
  }
  void center_print(Words words) const {
    clients.broadcast("cp " + quoted_argument(printable(joined(words)).substr(0, longest_banner)));
  }

  void force_team(Words words) const {
    const int client = seat_of(words[0]).number;
    const auto team = [&] { return game.level().get<Client>(game.level().player(client)).team; };
    if (!game.level().player(client)) throw InputError("that player is still loading the map");
    const Team before = team();
    game.level().apply(input::ClientCommand{client, "team " + words[1]});
    if (team() == before) console.print("Nothing changed: the player is on that team, or has just changed teams.");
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
    const Definitions& definitions = level.state().definitions;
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
      console.print("Loaded " + file.native());
    }
  }

  [[nodiscard]] fs::path demo_file(const Seat& seat, Words name) const {
    const fs::path folder = context.home() / "demos";
    const auto is_taken = [&](const fs::path& file) {
      std::error_code error;
      return fs::exists(file, error) || std::ranges::any_of(clients.present(), [&](const Seat* other) {
               return other->camera && other->demo_file == file;
             });
    };
    for (int number = 1;; ++number) {
      fs::path file =
          folder / (name.empty() ? fs::path(fmt::format("{}-{}-{}", game.level().map().name(), seat.number, number))
                                 : context.path_from(name[0]));
      if (file.extension() != ".dm_71") file += ".dm_71";
      if (!is_taken(file)) return file;
      if (!name.empty()) refuse(file.native(), "exists already");
    }
  }

  void record(Words words) const {
    Seat& seat = seat_of(words[0]);
    if (seat.camera) throw InputError(fmt::format("{} is being recorded already", seat.name));
    seat.demo_file = demo_file(seat, words.subspan(1));
    std::error_code ignored;
    fs::create_directories(seat.demo_file.parent_path(), ignored);
    seat.camera.emplace(seat.demo_file, seat.number);
    console.print(fmt::format("Recording {}^7 to {}", seat.name, seat.demo_file.native()));
  }

  void stop_record(Words words) const {
    std::vector<Seat*> seats = words.empty() ? clients.present() : std::vector{&seat_of(words[0])};
    std::erase_if(seats, [](const Seat* seat) { return !seat->camera; });
    if (seats.empty()) throw InputError("no such demo is being recorded");
    for (Seat* seat : seats) {
      clients.stop_demo(*seat);
      console.print("Stopped recording " + seat->name);
    }
  }
};

}  // namespace

void add_operator_commands(Console& console, Context& context, Game& game, Clients& clients) {
  const OperatorCommands commands{console, context, game, clients};
  const auto add = [&](std::string_view name, std::string_view arguments, std::string_view help,
                       void (OperatorCommands::*run)(Words) const) {
    console.add({name, arguments, help, [commands, run](Words words) { (commands.*run)(words); }});
  };
  add("status", "", "Lists the clients.", &OperatorCommands::status);
  add("snapshots", "", "Shows what each client was sent, and what was left out.", &OperatorCommands::snapshots);
  add("serverinfo", "", "Shows what queries are told.", &OperatorCommands::server_info);
  add("dumpuser", "PLAYER", "Shows a client's user info.", &OperatorCommands::dump_user);
  add("kick", "PLAYER|all", "Disconnects a client, or all of them.", &OperatorCommands::kick);
  add("clientkick", "NUMBER", "Disconnects a client.", &OperatorCommands::kick_number);
  add("say", "TEXT", "Chats to everyone.", &OperatorCommands::say);
  add("tell", "PLAYER TEXT", "Chats to one player.", &OperatorCommands::tell);
  add("cp", "TEXT", "Shows the text in the middle of every screen.", &OperatorCommands::center_print);
  add("forceteam", "PLAYER TEAM", "Moves a player to red, blue, free or spectator.", &OperatorCommands::force_team);
  add("entitylist", "[CLASS|NAME]", "Lists the entities.", &OperatorCommands::entity_list);
  add("spawn", "CLASS [KEY VALUE]...", "Adds an entity, as if it stood in the map.", &OperatorCommands::spawn);
  add("loadmod", "[FILE]", "Loads a Lua mod, or reads all of them again.", &OperatorCommands::load_mod);
  add("record", "PLAYER [NAME]", "Records a player's view into demos/NAME.dm_71.", &OperatorCommands::record);
  add("stoprecord", "[PLAYER]", "Completes one player's demo, or all.", &OperatorCommands::stop_record);
}

}  // namespace gentity::server
