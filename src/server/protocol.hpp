// The seam between the server and a game's clients. Each protocol's side of it is in src/protocols.
#pragma once

#include "server/cvars.hpp"
#include "server/level_paks.hpp"
#include "server/match_host.hpp"
#include "server/snapshot_source.hpp"

namespace gentity::server {

/// Something that the stock server has and gentity lacks.
struct MissingFeature {
  std::string_view reason;
  std::vector<std::string_view> beginnings;  ///< Of the names of its settings and commands, in lower case.
  bool is_told_once = false;                 ///< A config gets one warning for all of them, and not one each.
};

struct ProtocolFacts {
  GameKind game{};
  std::optional<Edition> edition;  ///< The one that its clients play, if the game has editions.
  int number = 0;
  std::string_view title;      ///< The game's name, for messages.
  std::string_view game_name;  ///< `gamename` in the answer to `getinfo`.

  std::string_view base_folder;  ///< Holds the game's own archives, and maps.
  std::string_view mod_folder;   ///< Searched before that, and written to. May be empty.
  std::string_view default_map;  ///< May be empty.
  std::string_view demo_extension;
  std::string_view console_log_file;
  std::string_view saved_settings_file;  ///< In which the stock server keeps its settings. If empty, none is read.

  std::string_view heartbeat;       ///< What masters are sent.
  std::string_view last_heartbeat;  ///< The same, as the server stops.
  /// The highest number that a download's block may have. Past it, blocks have to be larger.
  int last_block = INT32_MAX;

  bool checks_guid = false;        ///< A `cl_guid` must be 32 hexadecimal digits, and not in use.
  bool rechecks_password = false;  ///< Each new level drops those who lack `g_password`.

  /// The settings whose default on the stock server is not the level's, or `ServerSettings`'.
  std::vector<KeyValue> stock_defaults;
  std::vector<MissingFeature> missing_features;
  /// The stock server's settings that cannot change here, with the values that gentity plays by.
  std::vector<KeyValue> fixed_settings;
  /// Settings and commands that mean nothing here, in lower case. `*` stands for any text.
  std::vector<std::string_view> meaningless;
  std::vector<std::string_view> shown_variables;  ///< They are in the server info once they are set, as with `sets`.
  std::vector<std::string_view> read_variables;   ///< The operator's own that the server may run, in lower case.
  /// All that the configs set in vain gets one warning together, and not one each.
  bool summarizes_ignored = false;

  /// The folder that `fs_game` stands for.
  [[nodiscard]] std::string_view game_folder() const { return mod_folder.empty() ? base_folder : mod_folder; }
};

/// It holds no state, so any number of servers can share one.
class Protocol {
 public:
  explicit Protocol(ProtocolFacts own_facts) : facts(std::move(own_facts)) {}
  virtual ~Protocol() = default;

  const ProtocolFacts facts;

  [[nodiscard]] virtual std::unique_ptr<SnapshotSource> make_snapshot_source() const = 0;
  /// The parts outlast the result. It may add commands to the console.
  [[nodiscard]] virtual std::unique_ptr<MatchHost> make_match_host(const ServerParts& parts) const = 0;

  // Settings.

  /// Those that only this protocol's server has.
  [[nodiscard]] virtual std::vector<KeyDescription> own_settings() const = 0;
  /// Whether the game reads a setting of this name without declaring it.
  [[nodiscard]] virtual bool reads_by_name(std::string_view /*name*/) const { return false; }
  /// What throws `InputError` for a `g_gametype` that a level with these mods cannot play.
  [[nodiscard]] virtual SettingCheck game_type_check(const std::shared_ptr<const Level>& level) const = 0;

  /// The seconds that `map_restart` counts down, given those that it was asked for.
  [[nodiscard]] virtual int restart_delay(const CvarTable& /*cvars*/, std::optional<int> asked) const {
    return asked.value_or(0);
  }

  // Files.

  /// Adds the game as the system has installed it.
  virtual void add_installation(SearchPath& /*search_path*/) const {}
  /// Whether clients are to be told of archives at all. If not, none is read.
  [[nodiscard]] virtual bool lists_paks(const CvarTable& cvars) const = 0;
  [[nodiscard]] virtual PakOffer offer_paks(const CvarTable& cvars, const LevelPaks& paks) const = 0;
  [[nodiscard]] virtual bool serves_downloads(const CvarTable& cvars) const = 0;
  /// The URL to which the server sends this client for archives. Empty for none.
  [[nodiscard]] virtual std::string redirect_base(const CvarTable& /*cvars*/,
                                                  std::span<const KeyValue> /*user_info*/) const {
    return {};
  }
  /// False if a setting of the protocol's own forbids heartbeats.
  [[nodiscard]] virtual bool allows_heartbeats(const CvarTable& /*cvars*/) const { return true; }

  // Texts.

  /// `token` is what followed `getchallenge`.
  [[nodiscard]] virtual std::string challenge_response(std::int32_t challenge, std::string_view token) const = 0;
  [[nodiscard]] virtual std::string connect_response(std::int32_t challenge) const = 0;
  /// The refusal of a `connect` that it is no use to repeat.
  [[nodiscard]] virtual std::string final_refusal(std::string_view reason) const = 0;
  /// The name that a client who asks for `wish` gets. It is safe in a command, an info string and a log line.
  [[nodiscard]] virtual std::string granted_name(std::string_view wish, int client) const = 0;
  /// Without colour codes and in lower case.
  [[nodiscard]] virtual std::string plain_name(std::string_view name) const = 0;
  /// What begins a line of the log, at this level time. `loaded_at` is when the map was loaded.
  [[nodiscard]] virtual std::string log_stamp(Time now, Time loaded_at) const = 0;
};

}  // namespace gentity::server
