// The seam between the bots' core and a game's decisions. In each frame the core updates a bot's senses, the game's
// `Brain` steers the runner and states an `Intent`, and the core turns the view, moves the feet and pulls the trigger.
#pragma once

#include <memory>
#include <string>

#include "bots/activity.hpp"
#include "bots/knowledge.hpp"
#include "bots/senses.hpp"
#include "nav/runner.hpp"

namespace gentity::bots {

class GoalBoard;

/// How the weapon in hand has to be aimed.
struct Ballistics {
  float speed = 0;    ///< Of its missile; 0 if it hits at once.
  float gravity = 0;  ///< On its missile.
  float lob = 0;      ///< What the game adds to the upward part of the aim.
  float splash = 0;  ///< The radius of its blast, which is kept away from the bot. Such a missile is aimed at the feet.
  float range = 8192;      ///< Beyond this the bot holds its fire.
  float slack = 2;         ///< By how many degrees a shot may be off its target and still be worth firing.
  bool aims_high = false;  ///< At the head.
};

enum class Footwork : std::uint8_t {
  travel,  ///< Along the runner's route, weaving if there is an enemy. With no route, the bot stands.
  duel,    ///< Strafing, at about `Intent::distance` from the enemy.
  stand,   ///< Still, whatever comes.
};

/// It lasts from frame to frame, so a brain need change only what is new. A new life starts with a fresh one.
struct Intent {
  // For `BotStatus`. The core puts `waiting` or `idle` in place of `travelling` where they are truer.
  Activity activity = Activity::travelling;
  std::string doing;
  Entity goal;
  std::optional<Vec3> place;

  Footwork footwork = Footwork::travel;  ///< Unless it is `stand`, the bot also dodges hazards that it has seen.
  float distance = 400;

  /// A contact of the senses, or anything else that can be hurt. The bot aims at it, and fires when a shot is good.
  Entity enemy;
  Ballistics ballistics;
  bool holds_fire = false;
  /// Without an enemy, the bot looks at this point. Without that, it looks toward a noise, or where it is going.
  std::optional<Vec3> look_at;

  std::optional<std::uint8_t> weapon;  ///< By default the one in hand.
  std::uint16_t buttons = 0;
  std::uint16_t buttons_when_aimed = 0;  ///< Pressed while the view is within a degree of `look_at`.
  bool crouches = false;

  std::vector<std::string> console;  ///< Sent before the move, and then cleared.
};

/// All that goes into one bot's decision in one frame.
struct Turn {
  const Level& level;
  Entity player;
  const PlayerState& state;
  const Presence& self;
  Time now;
  Time span;  ///< Of the command.
  const Skill& skill;
  Random& random;  ///< The bot's own.
  const Surroundings& around;
  const Viewpoint& eyes;
  const Senses& senses;
  const Terrain& terrain;
  const nav::Navigator& navigator;  ///< For the bot's team, and at most a second old.
  nav::Runner& runner;
  GoalBoard& goals;  ///< For `GoalPursuit`.
  bool is_aimed;     ///< The last command left the view on `Intent::look_at`, or on the enemy.
};

/// One bot's decisions.
class Brain {
 public:
  virtual ~Brain() = default;

  /// The bot has spawned or been revived. Its intent, senses and runner are fresh.
  virtual void begin_life(const Turn& turn) = 0;
  /// Called in each frame in which the bot is on a team, dead or alive, but not in the intermission.
  virtual void decide(const Turn& turn, Intent& intent) = 0;
  /// The last word on the command, after the core has made it. The next turn of the view starts from its angles.
  virtual void amend(const Turn& /*turn*/, Command& /*command*/) {}
};

/// What all of a game's bots in one level share. It outlives their brains, and is made anew with new knowledge.
class Tactics {
 public:
  virtual ~Tactics() = default;

  /// Fills in what the options have left open, such as the class.
  virtual void complete(const Level& /*level*/, input::Join& /*request*/) {}
  /// Once a frame, before any bot decides. It keeps up the hazards and clouds, and may correct the players' presences.
  virtual void observe(const Level& level, Surroundings& around) = 0;
  virtual std::unique_ptr<Brain> make_brain(Entity player) = 0;
};

/// What a game gives the core. games.cpp lists them.
struct GameBots {
  /// May run on any thread, and should return soon once it is cancelled.
  std::shared_ptr<const GameKnowledge> (*study)(const Level&, const std::shared_ptr<const Terrain>&, const Cancelled&);
  /// On a server the knowledge may have no `game` yet. With no `terrain` either, only `complete` is called.
  std::unique_ptr<Tactics> (*make_tactics)(const Level&, const Knowledge&);
};

const GameBots& bots_of(GameKind game);

}  // namespace gentity::bots
