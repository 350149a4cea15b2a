// Plays a round that was recorded in the real game: the same deeds at the same times, done with players' commands.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::test {

/// What a player does after the frame at `time`.
struct Deed {
  enum class Kind : std::uint8_t {
    join,
    go,    ///< They are put at `place`, and let go of all keys.
    walk,  ///< The same, and they run forward.
    die,
    draw_dynamite,
    throw_dynamite,
    draw_pliers,
    arm,  ///< They look at `place` and hold fire.
    build,
    let_go,
    start_escort,
    stop_escort,
  };

  Time time{};
  Kind kind = Kind::go;
  int client = 0;
  Vec3 place;
  Vec3 view;
  Team team = Team::free;
  int number = 0;  ///< The class of one who joins, or the client who kills.
};

/// Where a scripted move or turn ended.
struct Arrival {
  Time time{};
  std::string script_name;
  Vec3 origin;
};

struct Walkthrough {
  std::vector<Deed> deeds;
  /// All that the game made of them, in the words of `Chronicle`, sorted.
  std::vector<std::string> milestones;
  std::vector<Arrival> arrivals;
  std::string vehicle;  ///< The script name of what moves most often.
  Time end{};
};

/// Of the reference folder's recording for this map.
Walkthrough read_walkthrough(const std::string& map_name);

/// Notes a level's milestones: announcements, objectives, entity states, explosions, the winner and so on.
class Chronicle {
 public:
  /// For `LevelOptions::event_log`. This object must outlast the level, and stay where it is.
  EventLog listener();
  /// Notes what has changed since the last look.
  void look_at(const Level& level);
  [[nodiscard]] std::vector<std::string> milestones() const;

 private:
  struct Watched {
    Entity entity;
    std::string name;
    std::string_view state;
  };

  void hear(const LogEvent& event);
  void look_at_entities(const Level& level);
  void look_at_round(const Level& level);
  void note_change(Time time, const std::string& subject, const std::string& value, std::string_view at_first);

  std::vector<std::string> lines_;
  std::optional<std::vector<Watched>> watched_;
  std::map<std::string, std::string> values_;
};

/// A copy goes on from the same point, so it can follow a saved level.
class WalkthroughPlayer {
 public:
  explicit WalkthroughPlayer(const Walkthrough& walkthrough) : walkthrough_(&walkthrough) {}

  [[nodiscard]] bool finished(const Level& level) const { return level.now() >= walkthrough_->end; }
  [[nodiscard]] bool escorting() const { return escort_.has_value(); }
  /// The deeds that are due, a command from each player, and the frame.
  void play_frame(Level& level, Chronicle* chronicle = nullptr);

 private:
  void act(Level& level, const Deed& deed);

  const Walkthrough* walkthrough_;
  std::size_t next_deed_ = 0;
  std::vector<input::Move> held_;  ///< By client.
  std::optional<int> escort_;
};

}  // namespace gentity::test
