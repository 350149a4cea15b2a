// What a server is made from, and where its output goes.
#pragma once

#include <ctime>

#include "gentity/level.hpp"
#include "net/q3/address.hpp"
#include "replay/map_identity.hpp"
#include "server/statements.hpp"

namespace gentity::server {

class Protocol;

/// Watches one level after another, on the server's thread. Any member may be empty.
struct LevelObserver {
  EventLog event_log;
  InputLog input_log;
  /// Before the level's first frame.
  std::function<void(Level&)> begin_level;
  std::function<void()> before_frame;
  /// Once the frame has been sent. It may apply inputs, but must not join or remove players.
  std::function<void(Level&)> after_frame;
};

struct ServerOptions {
  /// The server speaks one of these for all its life: that of the first map's game. In doubt it is the first.
  std::vector<std::shared_ptr<const Protocol>> protocols;

  std::optional<std::string> map;   ///< Overrides what `commands` choose.
  std::vector<Statement> commands;  ///< Such as `exec server.cfg`.
  std::vector<KeyValue> settings;   ///< These override what `commands` set.

  std::vector<std::filesystem::path> data_folders;
  std::optional<GameKind> game;    ///< As in `MapOptions`.
  std::optional<Edition> edition;  ///< The same. A protocol may refuse it.
  /// Finds a map by what `map` was given. By default `Map::load` does, with those above.
  std::function<replay::LocatedMap(const std::string& name)> load_map;
  std::vector<Mod> mods;
  std::vector<std::filesystem::path> mod_files;  ///< Lua.

  /// The user's own folder, which holds the stock server's home. If empty, that is not searched.
  std::filesystem::path user_folder;
  std::filesystem::path home;     ///< Holds maps, configs, `games.log` and demos.
  std::filesystem::path record;   ///< The first level's recording, after which the later ones are named; or a folder.
  std::filesystem::path storage;  ///< The mods' storage. By default it is in the home, or else in memory.
  std::size_t max_entities = 0;
  std::optional<std::uint32_t> seed;  ///< By default each level has a random one.
  Time start_time{};                  ///< Of the first level.
  /// The date and time as YYYY-MM-DD HH:MM:SS, for `g_timestamp`. May be empty.
  std::function<std::string()> timestamp;
  /// In seconds, for bans and mutes that expire.
  std::function<std::int64_t()> unix_time = [] { return std::time(nullptr); };
  LevelObserver observer;

  std::optional<std::string> bind;  ///< A numeric address to listen on, which overrides `net_ip`.
  /// Finds a master's addresses, on another thread.
  std::function<std::vector<net::q3::Address>(const std::string& host, std::uint16_t port)> resolve =
      net::q3::Address::resolve;
  /// Without threads, names are resolved and downloads are read on the spot, as suits a simulated clock.
  bool uses_threads = true;
};

/// Texts are whole lines, with their ends, and without control characters. Any member may be empty.
struct OutputCallbacks {
  std::function<void(const net::q3::Address& to, std::string_view datagram)> send;
  /// What happens, with the lines of `games.log`.
  std::function<void(std::string_view text)> note;
  std::function<void(std::string_view text)> warn;
};

}  // namespace gentity::server
