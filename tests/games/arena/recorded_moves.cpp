#include "recorded_moves.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "gentity/net_state.hpp"

namespace gentity::test {
namespace {

constexpr int no_entity = 1023;

// The walks are 30 MB of JSON in a fixed layout. Looking keys up in the text reads them many times faster than a JSON
// library does in an unoptimised build.

/// What follows the first `"key":`.
std::string_view at(std::string_view text, std::string_view key) {
  const std::string quoted = '"' + std::string(key) + "\":";
  const auto found = text.find(quoted);
  if (found == std::string_view::npos) throw std::runtime_error("the recording lacks " + quoted);
  return text.substr(found + quoted.size());
}

/// Takes the next number off the front of a value, however deep in lists or quotes it is.
template <class Number>
Number take(std::string_view& text) {
  text.remove_prefix(text.find_first_not_of("[],\""));
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{}) throw std::runtime_error("no number at " + std::string(text.substr(0, 20)));
  text.remove_prefix(end - text.data());
  return value;
}

int whole(std::string_view text) { return take<int>(text); }
Vec3 vector(std::string_view text) { return {take<float>(text), take<float>(text), take<float>(text)}; }
bool is_empty_list(std::string_view text) { return text.starts_with("[]"); }

template <class List>
void fill(List& list, std::string_view text) {
  for (auto& item : list) item = static_cast<typename List::value_type>(take<int>(text));
}

std::vector<int> wholes(std::string_view text, std::string_view closing) {
  std::vector<int> numbers;
  if (is_empty_list(text)) return numbers;
  while (!text.starts_with(closing)) numbers.push_back(take<int>(text));
  return numbers;
}

EventRing read_events(std::string_view player) {
  const std::vector<int> pairs = wholes(at(player, "events"), "]]");
  EventRing ring{.sequence = whole(at(player, "eventSequence")) - static_cast<int>(pairs.size() / 2)};
  for (std::size_t i = 0; i < pairs.size(); i += 2) ring.raise(static_cast<Event>(pairs[i]), pairs[i + 1]);
  return ring;
}

PlayerState read_player(std::string_view text) {
  PlayerState player;
  player.command_time = Time{whole(at(text, "commandTime"))};
  player.origin = vector(at(text, "origin"));
  player.velocity = vector(at(text, "velocity"));
  player.view_angles = vector(at(text, "viewangles"));
  fill(player.delta_angles, at(text, "delta_angles"));
  if (const int ground = whole(at(text, "groundEntityNum")); ground != no_entity) {
    player.ground = {static_cast<std::uint32_t>(ground), 1};
  }
  player.move_type = static_cast<MoveType>(whole(at(text, "pm_type")));
  player.move_flags = whole(at(text, "pm_flags"));
  player.move_time = whole(at(text, "pm_time"));
  player.flags = whole(at(text, "eFlags"));
  player.gravity = whole(at(text, "gravity"));
  player.speed = whole(at(text, "speed"));
  player.view_height = whole(at(text, "viewheight"));
  player.bob_cycle = whole(at(text, "bobCycle"));
  player.movement_direction = whole(at(text, "movementDir"));
  player.health = whole(at(text, "health"));
  player.weapons = whole(at(text, "weapons"));
  player.weapon = whole(at(text, "weapon"));
  player.weapon_state = static_cast<WeaponState>(whole(at(text, "weaponstate")));
  player.weapon_time = whole(at(text, "weaponTime"));
  fill(player.ammo, at(text, "ammo"));
  fill(player.powerups, at(text, "powerups"));
  player.events = read_events(text);
  return player;
}

Command read_command(std::string_view text) {
  Command command{.time = Time{whole(at(text, "serverTime"))},
                  .buttons = static_cast<std::uint16_t>(whole(at(text, "buttons"))),
                  .weapon = static_cast<std::uint8_t>(whole(at(text, "weapon"))),
                  .forward = static_cast<std::int8_t>(whole(at(text, "forward"))),
                  .right = static_cast<std::int8_t>(whole(at(text, "right"))),
                  .up = static_cast<std::int8_t>(whole(at(text, "up")))};
  fill(command.angles, at(text, "angles"));
  return command;
}

arena::ArenaMoveOptions read_options(std::string_view header) {
  return {.shared = {.fixed_slice_ms = whole(at(header, "pmove_fixed")) != 0 ? whole(at(header, "pmove_msec")) : 0,
                     .round_velocity = whole(at(header, "pmove_float")) == 0},
          .dmflags = whole(at(header, "dmflags"))};
}

/// The entities that a move could feel, though the fixed world knows nothing of them.
class Surroundings {
 public:
  void update(std::string_view frame) {
    for (const int number : wholes(at(frame, "freed"), "]")) bounds_.erase(number);
    for (std::string_view rest = at(frame, "entities"); rest.find("\"number\":") != std::string_view::npos;) {
      rest = at(rest, "number");
      const int number = whole(rest);
      bounds_.erase(number);
      if (at(rest, "classname").starts_with("\"hook")) hook_ = vector(at(rest, "currentOrigin"));
      if (number == 0 || whole(at(rest, "linked")) == 0) continue;
      const auto contents = static_cast<Contents>(whole(at(rest, "contents")));
      const bool pushes = at(rest, "classname").starts_with("\"trigger_push");
      if (pushes || (contents & (mask::player_solid | mask::liquid)) != 0) {
        bounds_[number] = {vector(at(rest, "absmin")), vector(at(rest, "absmax"))};
      }
    }
  }

  [[nodiscard]] bool within_reach(const RecordedMove& move) const {
    const Bounds reach = reach_of(move);
    return std::ranges::any_of(bounds_, [&](const auto& entry) { return overlap(entry.second, reach); });
  }

  [[nodiscard]] Vec3 hook() const { return hook_; }

 private:
  std::map<int, Bounds> bounds_;
  Vec3 hook_;
};

bool has_push_event(const RecordedMove& move) {
  return move.after.events.sequence != move.before.events.sequence &&
         move.after.events.event(move.after.events.sequence - 1) == Event::jump_pad;
}

bool was_disturbed(const RecordedMove& move, std::string_view frame) {
  if ((move.after.move_flags & move_flag::knockback) != 0 && move.after.move_time >= move.before.move_time) return true;
  return !is_empty_list(at(frame, "inputs")) || !is_empty_list(at(frame, "log")) || has_push_event(move) ||
         ((move.before.flags ^ move.after.flags) & entity_flag::teleport) != 0 ||
         ((move.before.move_flags ^ move.after.move_flags) & move_flag::grapple_pull) != 0;
}

std::ostream& operator<<(std::ostream& out, Vec3 v) { return out << v.x << ' ' << v.y << ' ' << v.z; }

}  // namespace

Bounds reach_of(const RecordedMove& move) {
  // The player's box, a step up, the test for a drop, and the reach of a water jump.
  constexpr Bounds around{{-32, -32, -90}, {32, 32, 52}};
  return merged(around + move.before.origin, around + move.after.origin);
}

RecordedMoves read_recorded_moves(std::string_view recording) {
  const auto next_line = [&] {
    const std::string_view line = recording.substr(0, recording.find('\n'));
    recording.remove_prefix(std::min(line.size() + 1, recording.size()));
    return line;
  };
  RecordedMoves all{.options = read_options(next_line())};
  Surroundings surroundings;
  std::optional<PlayerState> previous;
  while (!recording.empty()) {
    const std::string_view frame = next_line();
    const std::string_view player = at(frame, "players");
    if (is_empty_list(player)) {
      surroundings.update(frame);
      continue;
    }
    RecordedMove move{.before = previous.value_or(PlayerState{}),
                      .command = read_command(at(frame, "cmds")),
                      .after = read_player(player),
                      .water_level = whole(at(player, "waterlevel")),
                      .water_type = static_cast<Contents>(whole(at(player, "watertype")))};
    // The server sets these just before the move, and with fixed slices it rounds the command's time up.
    move.before.speed = move.after.speed;
    move.before.gravity = move.after.gravity;
    move.command.time = move.after.command_time;
    move.before.grapple_point = surroundings.hook();

    const bool was_near = surroundings.within_reach(move);
    surroundings.update(frame);
    if (!previous || was_near || surroundings.within_reach(move) || was_disturbed(move, frame)) {
      ++all.left_out;
    } else {
      all.moves.push_back(move);
    }
    previous = move.after;
  }
  return all;
}

std::string differences(const RecordedMove& recorded, const PlayerState& played, const MoveResult& result) {
  std::string found;
  const auto compare = [&](const char* name, const auto& ours, const auto& stock) {
    if (ours == stock) return;
    std::ostringstream line;
    line.precision(9);
    line << name << ": " << ours << ", stock " << stock << '\n';
    found += line.str();
  };
  const PlayerState& after = recorded.after;
  compare("origin", played.origin, after.origin);
  compare("velocity", played.velocity, after.velocity);
  compare("view angles", played.view_angles, after.view_angles);
  compare("pitch delta", played.delta_angles[0], after.delta_angles[0]);
  compare("ground", played.ground.slot, after.ground.slot);
  compare("move flags", played.move_flags, after.move_flags);
  compare("move time", played.move_time, after.move_time);
  constexpr std::uint32_t set_by_movement = entity_flag::firing | entity_flag::talk;
  compare("flags", played.flags & set_by_movement, after.flags & set_by_movement);
  compare("view height", played.view_height, after.view_height);
  compare("bob cycle", played.bob_cycle, after.bob_cycle);
  compare("movement direction", played.movement_direction, after.movement_direction);
  compare("water level", result.water_level, recorded.water_level);
  // Its other bits can come from any entity at the player's feet.
  compare("water type", result.water_type & mask::liquid, recorded.water_type & mask::liquid);
  compare("weapon", played.weapon, after.weapon);
  compare("weapon state", static_cast<int>(played.weapon_state), static_cast<int>(after.weapon_state));
  compare("weapon time", played.weapon_time, after.weapon_time);
  for (std::size_t i = 0; i < after.ammo.size(); ++i) compare("ammo", played.ammo[i], after.ammo[i]);
  compare("event count", played.events.sequence, after.events.sequence);
  for (int i = std::max(recorded.before.events.sequence, after.events.sequence - 2); i < after.events.sequence; ++i) {
    compare("event", static_cast<int>(played.events.event(i)), static_cast<int>(after.events.event(i)));
  }
  return found;
}

}  // namespace gentity::test
