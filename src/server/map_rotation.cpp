#include "server/map_rotation.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/demo.hpp"
#include "engine/content/map_finder.hpp"
#include "engine/core/text.hpp"
#include "engine/level/server_link.hpp"
#include "server/game_files.hpp"

namespace gentity::server {
namespace {

/// So many maps of a rotation may be missing in a row.
constexpr int most_attempts = 16;
constexpr Time pause_after_failure = 10s;
constexpr int longest_restart_delay = 3600;

bool has_latched_change(const CvarTable& cvars) {
  return std::ranges::any_of(cvars.all(), [](const auto& entry) { return entry.second.next.has_value(); });
}

}  // namespace

MapRotation::MapRotation(Context& context, Console& console, Game& game, Clients& clients,
                         std::function<void()> play_frame)
    : context_(context), console_(console), game_(game), clients_(clients), play_frame_(std::move(play_frame)) {
  console.add({"map", "MAP", "Changes the map.", [this](Words words) { change_map(words[0], false); }, false});
  console.add({"devmap", "MAP", "Changes the map, and allows cheats on it.",
               [this](Words words) { change_map(words[0], true); }, false});
  console.add({"map_restart", "[SECONDS]", "Starts the match again.", [this](Words words) { restart(words); }});
  console.add({next_map_command, "", "Goes on as after an intermission.", [this](Words) { wants_next_ = true; }});
}

void MapRotation::change_map(const std::string& name, bool with_cheats) {
  const bool is_overridden = !context_.started && context_.options.map;
  std::optional<replay::LocatedMap> map;
  if (!is_overridden) map = game_.find_map(context_.path_from(name).string());
  replace_level(std::move(map), with_cheats);
  // As on the stock server. A rotation sets `nextmap` after `map`.
  console_.force("nextmap", std::string(same_map_again));
}

void MapRotation::restart(Words delay) {
  if (restart_at_) return console_.print("A restart is being counted down already.");
  const std::optional<int> asked = delay.empty() ? std::nullopt : std::optional(leading_int(delay[0]));
  const int seconds = std::min(context_.protocol.restart_delay(context_.cvars, asked), longest_restart_delay);
  if (seconds > 0) {
    restart_at_ = context_.now + std::chrono::seconds(seconds);
    return game_.snapshot_source().set_countdown(game_.level().now() + std::chrono::seconds(seconds));
  }
  // Clients read the game type and the like only as they load a map.
  const bool reloads = has_latched_change(context_.cvars) || context_.match->needs_reload();
  replace_level(reloads ? std::optional(game_.map()) : std::nullopt, is_devmap_);
}

/// Without a map, it is a restart. Before the start, it only takes note.
void MapRotation::replace_level(std::optional<replay::LocatedMap> map, bool with_cheats) {
  CvarTable& cvars = context_.cvars;
  // So that what has happened since the last frame reaches the log and the clients.
  if (context_.started) play_frame_();
  const CvarTable before = cvars;
  cvars.apply_latched();
  if (with_cheats || is_devmap_) cvars.set("sv_cheats", with_cheats ? "1" : "0");
  if (const std::vector<ClientSlot*> slots = clients_.connected(); !slots.empty()) {
    cvars.set("sv_maxclients", std::to_string(std::max(cvars.number("sv_maxclients"), slots.back()->number + 1)));
  }

  if (context_.started) {
    context_.match->end_level();
    try {
      map ? game_.open(std::move(*map)) : game_.restart();
    } catch (const InputError&) {
      cvars = before;
      throw;
    }
    on_new_level();
    if (map && with_cheats) {
      for (ClientSlot* slot : clients_.connected()) {
        if (slot->is_bot) clients_.drop(*slot, "was kicked");
      }
    }
    clients_.begin_level();
  } else {
    first_map_ = std::move(map);
  }
  console_.latching = true;
  is_devmap_ = with_cheats;
  restart_at_.reset();
  next_attempt_ = {};
  wants_next_ = false;
}

void MapRotation::choose_first_map() {
  const ServerOptions& options = context_.options;
  if (options.map) {
    context_.cvars.apply_latched();
    first_map_ = game_.find_map(*options.map);
  }
  if (first_map_) return;
  const ProtocolFacts& facts = context_.protocol.facts;
  const std::string_view default_map = facts.default_map;
  SearchPath search_path;
  add_game_files(context_, search_path);
  if (std::ranges::count(map_names(search_path), default_map) != 0) {
    context_.note(
        fmt::format("No map was named, and clients do not have the built-in level, so this is {}.", default_map));
    first_map_ = game_.find_map(std::string(default_map));
  } else {
    context_.warn(
        fmt::format("no map was named and {} is not installed, so this is the built-in level, which only "
                    "'gentity load' can join: stock clients do not have it",
                    facts.title));
    first_map_ = replay::LocatedMap{demo_map(facts.game)};
  }
}

void MapRotation::open_first_map() {
  game_.open(*std::exchange(first_map_, {}));
  console_.latching = true;
}

ConsoleOutput MapRotation::restart_now() {
  restart_at_.reset();
  game_.snapshot_source().set_countdown({});
  return console_.run(parse_statements(same_map_again));
}

ConsoleOutput MapRotation::advance() {
  if ((restart_at_ && context_.now >= *restart_at_) || context_.match->needs_reload()) return restart_now();
  const bool is_over = wants_next_ || context_.match->is_over();
  if (restart_at_ || !is_over || context_.now < next_attempt_) return {};
  next_attempt_ = context_.now + pause_after_failure;
  return rotate();
}

/// A step whose map is missing is passed over. If the rotation leads nowhere, the same map is played again.
ConsoleOutput MapRotation::rotate() {
  ConsoleOutput answer;
  const std::uint64_t levels = context_.metrics.levels;
  const auto changes_level = [&](const std::vector<Statement>& statements) {
    const ConsoleOutput part = console_.run(statements);
    answer = {answer.text + part.text, answer.warnings + part.warnings};
    return context_.metrics.levels != levels || restart_at_;
  };
  for (const Statement& step : context_.match->next_steps()) {
    if (changes_level({step})) return answer;
  }
  std::string tried;
  for (int attempt = 0; attempt < most_attempts && tried != context_.cvars.server().next_map; ++attempt) {
    tried = context_.cvars.server().next_map;
    if (changes_level(parse_statements("vstr nextmap"))) return answer;
  }
  changes_level(parse_statements(same_map_again));
  return answer;
}

}  // namespace gentity::server
