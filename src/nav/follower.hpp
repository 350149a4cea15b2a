// Walks a player to a goal with ordinary commands.
#pragma once

#include <memory>
#include <string>

#include "gentity/controller.hpp"
#include "nav/goal.hpp"

namespace gentity::nav {

struct Graph;

/// It goes round other players, waits for lifts, works doors and switches, and finds a new route when the level changes
/// or a move fails. Its commands depend only on the level and on what `save` holds.
class Follower final : public Controller {
 public:
  enum class Status : std::uint8_t {
    walking,
    arrived,
    no_route,
    stuck,  ///< The player has died, or one route after another has failed.
  };

  /// With a graph, it is a runner's: it never waits for another graph to be built, and rehearses less.
  explicit Follower(Goal goal, std::shared_ptr<const Graph> graph = nullptr);
  Follower(Follower&& other) noexcept;
  Follower& operator=(Follower&& other) noexcept;
  ~Follower() override;

  /// Changes the goal. A jump that is under way is finished first.
  void go_to(Goal goal);

  /// Unless the status is `walking`, the command presses nothing. It keeps the weapon, except to shoot at a switch.
  Command next_command(const PlayerView& view) override;

  [[nodiscard]] Status status() const;
  /// How often it has looked for a new route to the same goal.
  [[nodiscard]] int replans() const;
  /// Whether the latest command's keys would not do with another view, as on a ladder.
  [[nodiscard]] bool needs_view() const;
  /// Whether it waits for a mover, or rides one.
  [[nodiscard]] bool is_waiting() const;
  /// Whether the player could be left to other keys now, with no jump or climb cut short.
  [[nodiscard]] bool may_leave() const;

  /// All but the goal. Save it beside the level, and `restore` it into a follower that has the same goal. `restore`
  /// throws `InputError` for damaged bytes, and then changes nothing.
  [[nodiscard]] std::string save() const;
  void restore(std::string_view bytes);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

/// Sends the follower's commands and runs frames, until it stops walking or `limit` has passed.
Follower::Status follow(Level& level, int client, Follower& follower, Time limit);

}  // namespace gentity::nav
