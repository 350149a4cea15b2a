// One command being played on one player: the state that the steps of a move share.
//
// A game writes its own slice as a sequence of the steps in this folder. They differ between games only through
// `MoveTuning`, their arguments and `Move::sweep`, and they return what happened, so that the game can animate it.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/level/movement/movement.hpp"

namespace gentity {

struct Posture {
  Bounds box;
  int view_height = 0;
};

/// How sums are grouped. A last-bit difference grows over a run, so each game follows its stock build.
enum class Arithmetic : std::uint8_t {
  regrouped,  ///< As the compiler of Debian's OpenArena has it, with denormal numbers flushed to zero.
  plain,
};

/// As `axes_of`, to the last bit of a game with this arithmetic.
Axes axes_of(Vec3 angles, Arithmetic arithmetic);

/// The movement constants in which the games differ.
struct MoveTuning {
  int longest_slice_ms = 0;
  Posture standing;
  Posture ducked;
  Posture dead;
  Contents blocks_water_jump = 0;   ///< Contents above a ledge that prevent a water jump.
  bool strafe_jumping = true;       ///< Off, acceleration steers toward the wished velocity, and cannot exceed it.
  bool vertical_overbounce = true;  ///< A fall straight down that ends just above the floor goes back up.
  bool edges_off_planes = false;    ///< A slide that keeps meeting one plane gets another try, then steps away from it.
  bool whole_steps = false;         ///< A step needs room for the whole rise, and comes down by as much.
  bool jump_event = true;
  bool landing_keeps_timer = false;  ///< A hard landing does not shorten a movement timer that is running.
  Arithmetic arithmetic = Arithmetic::regrouped;
};

/// What is under the player's feet.
struct GroundContact {
  bool on_plane = false;  ///< True also on a slope too steep to stand on.
  bool walking = false;
  Vec3 normal;
  SurfaceFlags surface_flags = 0;
};

/// A command is played in slices, so that a slow client cannot take one long step. This is the current one.
struct MoveSlice {
  int ms = 0;
  float seconds = 0;
  Vec3 start_origin;
  Vec3 start_velocity;
  GroundContact footing;
};

/// The state of one command's move, like the original's `pmove_t` and `pml_t`. It lives on the stack.
class Move {
 public:
  Move(const CollisionSpace& in_space, PlayerState& of_player, const Command& to_play, const MoveOptions& with_options,
       const MoveTuning& with_tuning);
  virtual ~Move() = default;
  Move(const Move&) = delete;
  Move& operator=(const Move&) = delete;

  /// Starts a slice and advances the player's command time over it. False once the command is used up.
  bool begin_slice();
  /// Ends a slice, and adjusts the command's keys for the next one.
  void end_slice();
  /// Rounds the velocity to whole numbers, which are cheap to send. This makes results depend on the slice's length: at
  /// 8 ms, jumps go higher.
  void round_velocity();

  /// Every trace of the player's body goes through here. A game whose players are more than one box overrides it.
  [[nodiscard]] virtual Trace sweep(Vec3 from, Vec3 to) const;
  /// Whether the player may be lowered from `from` to `to` after a step. A prone player's legs can prevent it.
  [[nodiscard]] virtual bool allows_descent(Vec3 /*from*/, Vec3 /*to*/) const { return true; }
  /// The trace by which the player is lowered after a step.
  [[nodiscard]] virtual Trace sweep_descent(Vec3 from, Vec3 to) const { return sweep(from, to); }
  /// Whether the player stays on the ground whatever their upward speed.
  [[nodiscard]] virtual bool hugs_ground() const { return false; }
  [[nodiscard]] Contents contents_at(Vec3 point, Contents wanted) const {
    return space.point_contents(point, options.pass.entity, wanted);
  }
  void touch(Entity entity);

  /// The axes of the player's view angles, computed when first needed.
  const Axes& view();
  /// The short trace under the feet.
  const Trace& probe_ground();
  /// For a game in which that trace depends on more than the origin and the box.
  void forget_ground_probe() { ground_.reset(); }
  /// Sets the water level and type in `result`.
  void sample_water();

  [[nodiscard]] bool flagged(std::uint32_t flags) const { return (player.move_flags & flags) != 0; }
  void set_flag(std::uint32_t flags, bool on) {
    player.move_flags = on ? player.move_flags | flags : player.move_flags & ~flags;
  }
  [[nodiscard]] bool pressed(std::uint16_t buttons) const { return (command.buttons & buttons) != 0; }

  const CollisionSpace& space;
  PlayerState& player;
  const MoveOptions& options;
  const MoveTuning& tuning;
  Command command;  ///< What one slice changes in it stays changed for the next.
  MoveSlice slice;
  MoveResult result;
  bool quick_view = false;  ///< The view's axes may be off in the last bit, which saves a sixth of a plain move's time.
  float ground_reach = 0.25F;  ///< How far below the feet ground still counts.

 private:
  // Cached results. Nothing else moves during a command, so a trace repeated from the same place has the same result.
  struct View {
    Vec3 angles;
    Axes axes;
  };
  struct GroundProbe {
    Vec3 origin;
    Bounds box;
    Trace trace;
  };
  struct WaterSample {
    Vec3 origin;
    int view_height = 0;
  };
  std::optional<View> view_;
  std::optional<GroundProbe> ground_;
  std::optional<WaterSample> water_;
};

}  // namespace gentity
