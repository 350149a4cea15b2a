// A `.dm_71` or `.dm_84` demo, of any server, as frames that can be visited in any order.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gentity/game_kind.hpp"
#include "gentity/key_value.hpp"
#include "gentity/net_state.hpp"
#include "gentity/player_state.hpp"

namespace gentity::net {

struct DemoPlayer {
  int client = 0;
  std::string name;  ///< Without its colours.
  Team team = Team::free;
};

/// Its trajectories give finite positions, whatever the file holds.
struct DemoEntity {
  int number = 0;
  EntityType type = EntityType::general;  ///< Or else a player, item, missile or temporary entity.
  Trajectory pos;
  Trajectory apos;
  /// If not 0, it follows the map's spline of this number for the time of `pos`; backward if that is negative.
  int spline = 0;
  bool on_chords = false;
  int inline_model = 0;          ///< Unchecked. 0 for none.
  Bounds box;                    ///< Empty unless it is solid, or a player.
  std::optional<int> health;     ///< Known only of the dead, and of the player whose view it is.
  std::vector<KeyValue> fields;  ///< Those that are not 0, by the game's names.
};

struct DemoFrame {
  std::vector<DemoPlayer> players;
  std::vector<DemoEntity> entities;  ///< With the player whose view it is.
};

struct DemoEvent {
  std::size_t frame = 0;
  std::string_view kind;  ///< A literal: announce, chat, message, die, restart or round_end.
  std::string text;
  std::optional<int> client;  ///< Whom it happened to.
  std::string name;           ///< That client's.
};

struct DemoSummary {
  GameKind game = GameKind::arena;
  std::string map;
  std::vector<Time> times;  ///< Of each frame, rising. There is at least one.
  std::vector<DemoEvent> events;
  std::vector<int> numbers;  ///< Of all its entities, rising.
  std::string left_out;      ///< A sentence on why the frames end before the file does; usually empty.
};

class Demo {
 public:
  static constexpr std::size_t most_messages = 400'000;  ///< Over five hours.

  /// By the file's extension, which a `.gz` may follow. Nothing if that is not a demo's.
  static std::optional<GameKind> game_of(const std::filesystem::path& file);
  /// Reads as far as the first map lasts and the bytes are sound. Throws `InputError` if that is not even one frame.
  static std::unique_ptr<Demo> open(std::string bytes, GameKind game, std::string_view file_name);

  Demo() = default;
  Demo(const Demo&) = delete;
  Demo& operator=(const Demo&) = delete;
  virtual ~Demo() = default;

  [[nodiscard]] virtual const DemoSummary& summary() const = 0;
  /// Fastest for the frame after the last that was asked for.
  virtual DemoFrame frame(std::size_t index) = 0;
};

}  // namespace gentity::net
