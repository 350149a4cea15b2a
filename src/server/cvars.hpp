// The console's view of settings. The server declares its own as the game and the mods declare theirs, with `Fields`.
#pragma once

#include "engine/level/settings.hpp"

namespace gentity::server {

class Protocol;
struct MissingFeature;

/// Those that the servers of all protocols have.
struct ServerSettings {
  static constexpr std::string_view part_name = "server_settings";
  static constexpr std::size_t most_masters = 5;

  std::string hostname = "noname", password, private_password, rcon_password, next_map;
  std::string log = "games.log", home_path, home_name, base_path, game_folder, extra_paks;
  std::array<std::string, most_masters> masters;
  std::string ip, ip6, pipe_file;
  std::string ban_file = "serverbans.dat", admin_file = "admin.dat", mute_file = "mutes.dat", banned_ips;
  bool filter_bans = true;
  int min_ping = 0, max_ping = 0, reconnect_limit = 3, families = 3, port6 = 0, console_log = 0;
  int download_rate = 100;
  int fps = 20, timeout = 200, private_clients = 0, min_rate = 0, max_rate = 0, port = 27960, dedicated = 1;
  bool flood_protect = true, lan_force_rate = true, log_sync = false, is_pure = false;

  void declare(Fields& fields);
  [[nodiscard]] bool needs_password() const;
};

/// Returns the value that is played, which is nearly always the one given. Throws `InputError` if there is none.
using SettingCheck = std::function<std::string(const std::string& value)>;

/// A setting or an operator's variable, with the text that it was given.
struct Cvar : KeyDescription {
  enum class Owner : std::uint8_t { user, server, level };

  Owner owner = Owner::user;
  std::string value;
  bool is_given = false;
  std::optional<std::string> next;  ///< A latched change.
  bool is_from_mod = false;         ///< A mod's command has written the value.
  SettingCheck check;               ///< For a number. May be empty.
  /// If it names a file, the endings that the name may have once the server runs.
  std::vector<std::string> file_endings;
  bool is_read_by_map = false;  ///< The operator's own, which a map's script has asked for.
  bool is_operators = false;    ///< No mod's command can use it.

  [[nodiscard]] bool is(SettingRules::Flag flag) const { return (rules.flags & flag) != 0; }
  [[nodiscard]] bool is_modified() const { return value != default_value && !is(SettingRules::read_only); }
  /// Whether a level is told the value, which then reaches mods and recordings.
  [[nodiscard]] bool is_for_level() const;
};

/// Whether this is the name of one of the server's passwords, in any letter case.
bool is_password_name(std::string_view name);
/// True for a password, for a variable whose text names one, as a step of a rotation may, and for one of the user's
/// with "password" in its name. No value is ever compared with a password, since a mod could use that to test guesses.
bool reveals_password(const Cvar& cvar);

/// Names ignore letter case.
class CvarTable {
 public:
  static constexpr std::size_t most = 4096;
  static constexpr std::size_t longest_value = 8192;

  /// With the stock server's defaults.
  explicit CvarTable(const Protocol& protocol);
  /// Takes in the settings that the game and its mods declare, and the defaults that mods choose, from a level that was
  /// given no settings.
  void learn_from(const std::shared_ptr<const Level>& level);

  [[nodiscard]] Cvar* find(std::string_view name);
  /// A new one is the user's, unless the game reads it by name. Throws `InputError` past `most`.
  Cvar& find_or_add(std::string_view name);
  /// Only for one of the user's.
  void remove(std::string_view name);
  /// By name in lower case.
  [[nodiscard]] const std::map<std::string, Cvar, std::less<>>& all() const { return all_; }

  /// Gives the text, and the member of `server` if it has one, a value. The level is not told.
  void set(std::string_view name, std::string value);
  [[nodiscard]] const ServerSettings& server() const { return server_; }
  /// For the protocol's settings, and those of the game's that the server reads too, named in lower case.
  [[nodiscard]] int number(const std::string& name) const;
  [[nodiscard]] const std::string& text(const std::string& name) const { return all_.at(name).value; }

  /// Those of the game's that a new level needs to be told.
  [[nodiscard]] std::vector<KeyValue> level_settings() const;
  void apply_latched();

  /// What a stock setting or command belongs to, if gentity lacks that. Null otherwise.
  [[nodiscard]] const MissingFeature* missing_feature(std::string_view name) const;

 private:
  const Protocol* protocol_;
  ServerSettings server_;
  std::map<std::string, Cvar, std::less<>> all_;
};

/// What the variable holds when it is set to `requested`: a number is read by its prefix, and held to its range. Throws
/// `InputError` for what cannot be played with.
std::string fitted(const Cvar& cvar, const std::string& requested);

}  // namespace gentity::server
