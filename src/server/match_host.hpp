// What a running server does for one game in particular: its scoreboards, its greetings, what outlasts a level.
#pragma once

#include "gentity/level.hpp"
#include "server/statements.hpp"

namespace gentity::server {

struct ClientSlot;
struct Context;
class Clients;
class Console;
class Game;
class MapRotation;

struct ServerParts {
  Context& context;
  Console& console;
  Game& game;
  Clients& clients;
  MapRotation& rotation;
};

/// The slots as browsers count them, without the private ones.
struct PublicSlots {
  int used = 0;
  int all = 0;
  int humans = 0;  ///< Those of `used` that no bot has.
};

class MatchHost {
 public:
  virtual ~MatchHost() = default;

  // Levels.

  /// Before the level is replaced. If the next fails to open, this one goes on.
  virtual void end_level() = 0;
  /// Returns the map as the next level is to play it, and may change that level's settings. Throws `InputError`.
  virtual Map prepare_level(const Map& map, std::vector<KeyValue>& /*settings*/, bool /*is_restart*/) { return map; }
  /// After the level's first frame. It writes the log's lines after `InitGame`.
  virtual void begin_level(std::string_view server_info) = 0;
  /// The game paths of files that clients need for this level, beside the map, models and sounds.
  [[nodiscard]] virtual std::vector<std::string> files_in_use() const { return {}; }
  /// Whether the rotation is to go on, though the level has not asked for that.
  [[nodiscard]] virtual bool is_over() const { return false; }
  /// Whether the map has to be loaded anew.
  [[nodiscard]] virtual bool needs_reload() const { return false; }
  /// What is tried in turn, until the level changes, before `nextmap` is.
  [[nodiscard]] virtual std::vector<Statement> next_steps() const { return {}; }

  // Frames.

  /// Outside any frame, before those that are due.
  virtual void before_frames() = 0;
  /// Once the game's commands of a frame have been queued for the clients.
  virtual void after_frame() {}

  // Clients.

  /// Why a client with this user info cannot play here. Empty if it can.
  [[nodiscard]] virtual std::string why_unfit(std::span<const KeyValue> /*user_info*/) const { return {}; }
  /// The slot has a new client.
  virtual void admitted(const ClientSlot& slot) = 0;
  /// The client is on its way out. The reason follows its name, as in "Ann timed out".
  virtual void dropped(const ClientSlot& slot, std::string_view reason) = 0;
  /// Adds what the client keeps from the last level.
  virtual void prepare_join(const ClientSlot& slot, input::Join& join) = 0;
  /// The client's player has joined the level.
  virtual void entered(ClientSlot& slot) = 0;
  /// A command that is not the server's own. `verb` is the first word in lower case. The client may still be loading.
  virtual void take_command(ClientSlot& slot, const std::string& verb, Words words) = 0;
  /// The user info key that is the server's own, and so is never taken from a client. May be empty.
  [[nodiscard]] virtual std::string_view reserved_user_key() const { return {}; }

  // Queries.

  /// Called when a setting has changed, with the keys that settings give to configstring 0.
  virtual void add_server_info(std::vector<KeyValue>& info) = 0;
  /// 0 for a client that is loading.
  [[nodiscard]] virtual int score_of(int client) const = 0;
  /// The answer to `getinfo`, less `challenge`, `protocol`, `gamename` and `hostname`.
  [[nodiscard]] virtual std::vector<KeyValue> info_keys(PublicSlots slots) const = 0;
  /// What `getstatus` shows beside the server info.
  [[nodiscard]] virtual std::vector<KeyValue> status_keys() const { return {}; }
  /// See `ServerQueries`.
  [[nodiscard]] virtual std::vector<std::string> maps() const { return {}; }
  [[nodiscard]] virtual std::vector<std::string> campaigns() const { return {}; }
  [[nodiscard]] virtual std::vector<std::string> list(std::string_view /*name*/) const { return {}; }
};

}  // namespace gentity::server
