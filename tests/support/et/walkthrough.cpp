#include "support/et/walkthrough.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <utility>

#include "engine/level/level_access.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"
#include "games/et/queries.hpp"
#include "games/et/round.hpp"
#include "games/et/script/events.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/et/team.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using nlohmann::json;
using Kind = Deed::Kind;

/// Dynamite leaves the hand this long after a tap on fire. It is drawn well before that.
constexpr Time wind_up = 250ms;
constexpr Time drawing_time = 1500ms;
constexpr Time one_command = 50ms;
/// The recordings leave out what is freed while the level sets itself up.
constexpr Time set_up_time = 700ms;
constexpr Vec3 above_vehicle{0, 0, 150};
constexpr int fatal_damage = 150;

std::string milestone(Time time, std::string_view text) { return fmt::format("{:6} {}", time.count(), text); }

std::string rounded(Vec3 point) {
  return fmt::format("{} {} {}", std::lround(point.x), std::lround(point.y), std::lround(point.z));
}

std::string entity_name(std::string_view classname, std::string_view script_name, std::string_view targetname) {
  return fmt::format("{} '{}' '{}'", classname, script_name, targetname);
}

Vec3 vector_at(const json& line, const char* key) {
  Vec3 vector;
  if (!line.contains(key)) return vector;
  for (std::size_t axis = 0; axis < line[key].size(); ++axis) vector[static_cast<int>(axis)] = line[key][axis];
  return vector;
}

std::string text_at(const json& line, const char* key) {
  return line[key].is_null() ? "" : line[key].get<std::string>();
}

/// Empty for a line that tells of no outcome.
std::string outcome_of(const json& line) {
  const std::string kind = line["kind"];
  if (kind == "announce") return "announce " + text_at(line, "text");
  if (kind == "autospawn") return fmt::format("{} spawn: {}", text_at(line, "team"), text_at(line, "area"));
  if (kind == "winner") return line["team"] == 0 ? "winner: axis" : "winner: allies";
  if (kind == "round_end" || kind == "intermission") return kind + ": yes";
  if (kind == "blast")
    return fmt::format("{} explodes at {}", text_at(line, "classname"), rounded(vector_at(line, "origin")));
  if (kind == "objective") {
    return fmt::format("{} objective {}: {}", text_at(line, "team"), line["number"].get<int>(),
                       line["status"].get<int>());
  }
  if (kind == "state" || kind == "freed") {
    return fmt::format(
        "{}: {}", entity_name(text_at(line, "classname"), text_at(line, "scriptname"), text_at(line, "targetname")),
        kind == "freed" ? kind : text_at(line, "state"));
  }
  if (kind != "deed") return {};
  if (line["text"] == "throw dynamite") return "dynamite thrown from " + rounded(vector_at(line, "start"));
  return line["text"] == "armed" ? "dynamite armed" : "";
}

void add_deeds(std::vector<Deed>& deeds, const json& line) {
  const std::string text = line["text"];
  Deed deed{.time = Time(line["t"].get<int>()),
            .client = line["client"],
            .place = vector_at(line, "origin"),
            .view = vector_at(line, "view")};
  const auto add = [&](Kind kind, Time earlier = 0ms) {
    deeds.push_back(deed);
    deeds.back().kind = kind;
    deeds.back().time -= earlier;
  };
  constexpr std::string_view killed = "killed by client ";
  if (text == "join") {
    deed.team = line["team"] == "axis" ? et::axis : et::allies;
    deed.number = line["class"];
    add(Kind::join);
  } else if (text.starts_with(killed)) {
    deed.number = std::stoi(text.substr(killed.size()));
    add(Kind::die);
  } else if (text == "throw dynamite") {
    add(Kind::draw_dynamite, drawing_time);
    add(Kind::throw_dynamite, wind_up);
    add(Kind::let_go, wind_up - one_command);
    add(Kind::draw_pliers, -one_command);
  } else if (text == "start arming") {
    deed.place = vector_at(line, "dynamite");
    add(Kind::arm);
  } else if (text == "start building" || text == "stop building") {
    add(text.starts_with("start") ? Kind::build : Kind::let_go);
  } else if (text == "start escort" || text == "stop escort") {
    add(text.starts_with("start") ? Kind::start_escort : Kind::stop_escort);
  } else if (line.contains("origin")) {
    add(text.starts_with("walk") ? Kind::walk : Kind::go);
  } else if (text != "armed") {
    throw std::runtime_error("unknown deed: " + text);
  }
}

void look_along(Command& command, Vec3 angles) {
  for (int axis = 0; axis < 3; ++axis) command.angles.at(axis) = angle_to_short(angles[axis]);
}

}  // namespace

Walkthrough read_walkthrough(const std::string& map_name) {
  Walkthrough walkthrough;
  std::multimap<Time, Deed> in_order;
  std::map<std::string, int> moves;
  std::istringstream lines(read_file(reference_file("data/et-reference/walkthroughs/" + map_name + ".jsonl")));
  for (std::string text; std::getline(lines, text);) {
    const json line = json::parse(text);
    const Time time = walkthrough.end = Time(line["t"].get<int>());
    if (const std::string outcome = outcome_of(line); !outcome.empty()) {
      walkthrough.milestones.push_back(milestone(time, outcome));
    }
    if (line["kind"] == "deed") add_deeds(walkthrough.deeds, line);
    if (line["kind"] != "arrive") continue;
    const Arrival& arrival =
        walkthrough.arrivals.emplace_back(Arrival{time, line["scriptname"], vector_at(line, "origin")});
    if (++moves[arrival.script_name] > moves[walkthrough.vehicle]) walkthrough.vehicle = arrival.script_name;
  }
  for (const Deed& deed : std::exchange(walkthrough.deeds, {})) in_order.emplace(deed.time, deed);
  for (const auto& [time, deed] : in_order) walkthrough.deeds.push_back(deed);
  std::ranges::sort(walkthrough.milestones);
  return walkthrough;
}

EventLog Chronicle::listener() {
  return [this](const LogEvent& event) { hear(event); };
}

void Chronicle::hear(const LogEvent& event) {
  const auto note = [&](const std::string& text) { lines_.push_back(milestone(event.time, text)); };
  const std::string place = rounded(event.origin.value_or(Vec3{}));
  // The recordings have the script's announcements, and not the game's own.
  if (event.kind == "announce" && event.classname != "dynamite") note(fmt::format("announce {}", event.text));
  if (event.kind == "explode") note(fmt::format("{} explodes at {}", event.classname, place));
  if (event.classname != "dynamite") return;
  if (event.kind == "spawn") note("dynamite thrown from " + place);
  if (event.kind == "armed") note("dynamite armed");
}

void Chronicle::note_change(Time time, const std::string& subject, const std::string& value,
                            std::string_view at_first) {
  std::string& known = values_.try_emplace(subject, at_first).first->second;
  if (std::exchange(known, value) != value) lines_.push_back(milestone(time, subject + ": " + value));
}

void Chronicle::look_at_entities(const Level& level) {
  if (!watched_) {
    watched_.emplace();
    for (const Entity entity : level.entities()) {
      const std::string name =
          entity_name(level.classname(entity), et::script_name(level, entity), level.targetname(entity));
      if (record_of(level, entity).map_index > 0) watched_->push_back({entity, name, "default"});
    }
  }
  for (Watched& watched : *watched_) {
    const bool alive = level.alive(watched.entity);
    const std::string_view state = alive ? et::to_string(et::state_of(level, watched.entity)) : "freed";
    if (std::exchange(watched.state, state) == state || (!alive && level.now() < set_up_time)) continue;
    lines_.push_back(milestone(level.now(), fmt::format("{}: {}", watched.name, state)));
  }
}

void Chronicle::look_at_round(const Level& level) {
  const Time now = level.now();
  const et::RoundState& round = et::round_of(level);
  const auto& places = level.get<et::SpawnLists>(world_entity);
  note_change(now, "winner", round.winner ? std::string(et::side_name(*round.winner)) : "", "");
  note_change(now, "round_end", round.ended ? "yes" : "", "");
  note_change(now, "intermission", round.intermission ? "yes" : "", "");
  for (const Team team : {et::axis, et::allies}) {
    const std::string side(et::side_name(team));
    for (int i = 0; i < et::most_objectives; ++i) {
      const auto status = static_cast<int>(round.side(team).objectives.at(i));
      note_change(now, side + " objective " + std::to_string(i + 1), std::to_string(status), "0");
    }
    const int number = team == et::axis ? places.axis_area : places.allied_area;
    const auto* area = number != 0 ? level.find<et::SpawnArea>(places.areas.at(number - 1)) : nullptr;
    if (area != nullptr) note_change(now, side + " spawn", area->description, "");
  }
}

void Chronicle::look_at(const Level& level) {
  look_at_entities(level);
  look_at_round(level);
}

std::vector<std::string> Chronicle::milestones() const {
  std::vector<std::string> sorted = lines_;
  std::ranges::sort(sorted);
  return sorted;
}

void WalkthroughPlayer::act(Level& level, const Deed& deed) {
  constexpr std::array classes{"soldier", "medic", "engineer", "fieldops", "covertops"};
  if (deed.kind == Kind::join) {
    level.apply(input::Join{.client = deed.client, .team = deed.team, .player_class = classes.at(deed.number)});
    held_.push_back({deed.client, {.weapon = static_cast<std::uint8_t>(et::Weapon::pliers)}});
  }
  const Entity player = level.player(deed.client);
  Command& command = held_.at(deed.client).command;
  switch (deed.kind) {
    case Kind::join: break;
    case Kind::go:
    case Kind::walk:
      level.apply(input::Place{.client = deed.client, .origin = deed.place, .angles = deed.view});
      look_along(command, deed.view);
      command.forward = deed.kind == Kind::walk ? 127 : 0;
      command.buttons = 0;
      break;
    case Kind::die: {
      const Entity killer = level.player(deed.number);
      level.apply(input::Condition{.client = deed.client, .god = false});
      return level.damage(player, {.amount = fatal_damage, .attacker = killer, .inflictor = killer});
    }
    case Kind::draw_dynamite: command.weapon = static_cast<std::uint8_t>(et::Weapon::dynamite); break;
    case Kind::draw_pliers: command.weapon = static_cast<std::uint8_t>(et::Weapon::pliers); break;
    case Kind::arm: look_along(command, angles_of(deed.place - et::eye_of(level, player))); [[fallthrough]];
    case Kind::throw_dynamite:
    case Kind::build:
      et::fill_charge(level, player);
      command.buttons = button::attack;
      break;
    case Kind::let_go: command.buttons = 0; break;
    case Kind::start_escort: escort_ = deed.client; break;
    case Kind::stop_escort: escort_.reset(); break;
  }
  level.apply(input::Condition{.client = deed.client, .god = true});
}

void WalkthroughPlayer::play_frame(Level& level, Chronicle* chronicle) {
  const std::vector<Deed>& deeds = walkthrough_->deeds;
  for (; next_deed_ < deeds.size() && deeds[next_deed_].time <= level.now(); ++next_deed_)
    act(level, deeds[next_deed_]);
  if (escort_) {
    const Entity vehicle = et::script_named(level, walkthrough_->vehicle).at(0);
    level.apply(input::Place{.client = *escort_, .origin = level.shared(vehicle).origin + above_vehicle});
  }
  for (input::Move& move : held_) {
    move.command.time = level.next_frame_time();
    level.apply(move);
  }
  if (chronicle != nullptr) chronicle->look_at(level);
  level.frame();
  if (chronicle != nullptr) chronicle->look_at(level);
}

}  // namespace gentity::test
