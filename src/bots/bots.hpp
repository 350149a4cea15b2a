// All the bots of one level, in either game. They only read the level, and play it through ordinary inputs, so a
// recording replays without them. The same level, knowledge and seeds give the same match on any machine.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bots/activity.hpp"
#include "gentity/level.hpp"

namespace gentity::bots {

struct Knowledge;

/// What bots know of a level's map: its graph, and the game's routes and plans. This can take seconds, and for a W:ET
/// map much longer; preparation.hpp does it on another thread. Any number of levels and threads can share the result,
/// if their map, game type, mods and movement settings are the same. Give it a level in which nobody has played yet.
std::shared_ptr<const Knowledge> prepare(const Level& level);
/// False once a setting such as `g_gravity` has changed how players move, so that the knowledge should be made anew.
bool still_holds(const Knowledge& knowledge, const Level& level);

inline constexpr float least_skill = 1;
inline constexpr float most_skill = 5;

struct BotOptions {
  std::optional<int> client;  ///< By default the lowest that is free.
  std::string name;           ///< By default "bot" and the client's number.
  std::vector<KeyValue> user_info;
  std::optional<Team> team;     ///< By default the game chooses.
  std::string player_class;     ///< W:ET only. By default the bots choose.
  float skill = 4;              ///< From 1 to 5, with any fraction.
  std::optional<int> handicap;  ///< Arena game: from 1 to 100. By default none, whatever the skill.
  std::uint32_t seed = 1;       ///< It is mixed with the client's number, so all of a match's bots can have the same.
};

struct BotStatus {
  Activity activity = Activity::out;
  std::string doing;          ///< For people, such as "fetch weapon_railgun".
  Entity goal;                ///< What the bot goes to, works on or guards; may be null.
  std::optional<Vec3> place;  ///< Where that is.
  Entity enemy;               ///< What it fights; may be null.
  float skill = 0;
};

/// Takes an input to the level. A server may do more with it, or hold it back.
using InputSink = std::function<void(const Input&)>;

/// It keeps no reference to a level, and is not saved with one. After `Level::restore` the bots play on with their
/// memories gone, and so differently from the first time.
class Bots {
 public:
  /// Until they have knowledge, bots stand where they are.
  explicit Bots(std::shared_ptr<const Knowledge> knowledge = nullptr);
  Bots(Bots&& other) noexcept;
  Bots& operator=(Bots&& other) noexcept;
  ~Bots();

  /// Gives the bots knowledge, or better knowledge. They forget what they were doing.
  void learn(std::shared_ptr<const Knowledge> knowledge);

  /// Joins a bot, and returns its client number. Throws `InputError` for a skill or handicap out of range, a full level
  /// or a refused join.
  int add(Level& level, const BotOptions& options = {});
  /// The join that `add` would apply, for a server that joins its clients itself and then calls `adopt`.
  input::Join join_request(const Level& level, const BotOptions& options);
  /// Plays a client that has joined. Throws `InputError` if it has not, or for a skill out of range.
  void adopt(const Level& level, int client, float skill, std::uint32_t seed);
  /// Makes a bot leave the level.
  void remove(Level& level, int client);
  /// Stops playing a client, and leaves it in the level. That also happens by itself to one that has left.
  void release(int client);

  /// Sends each bot's console commands and its move for the next frame. Call it once before each `Level::frame`.
  void play(Level& level);
  void play(const Level& level, const InputSink& send);

  /// In ascending order.
  [[nodiscard]] std::vector<int> clients() const;
  [[nodiscard]] bool has(int client) const;
  // These three tell of the latest `play`. The client must be a bot.
  [[nodiscard]] Activity activity(int client) const;
  [[nodiscard]] BotStatus status(int client) const;
  /// The origins along the rest of the bot's route.
  [[nodiscard]] std::vector<Vec3> route(int client) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace gentity::bots
