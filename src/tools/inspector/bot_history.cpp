#include "tools/inspector/bot_history.hpp"

#include <algorithm>

#include "engine/level/client.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

constexpr std::size_t most_notes_of_a_bot = 20'000;
/// A bot that goes on with the same thing gets a new note this often, for its route.
constexpr std::int64_t frames_between_notes = 20;
constexpr std::size_t most_route_points = 200;

bool is_same_task(const bots::BotStatus& a, const bots::BotStatus& b) {
  return a.activity == b.activity && a.doing == b.doing && a.goal == b.goal && a.enemy == b.enemy;
}

void write_mention(JsonWriter& json, std::string_view name, const Level& level, Entity entity) {
  if (!level.alive(entity)) return;
  write_summary(json.key(name).begin_object(), level, entity);
  json.end_object();
}

/// The route was noted up to a second ago, so the part that lies behind the bot is left out.
std::span<const Vec3> route_ahead(std::span<const Vec3> route, Vec3 origin) {
  std::size_t next = 0;
  while (next + 1 < route.size() && length(route[next + 1] - origin) <= length(route[next + 1] - route[next])) ++next;
  return route.subspan(next);
}

}  // namespace

void BotHistory::add(const Level& level, const bots::Bots& bots) {
  const std::int64_t frame = clock_of(level).frames;
  for (const int client : bots.clients()) {
    std::deque<Note>& notes = notes_[client];
    bots::BotStatus status = bots.status(client);
    const bool goes_on = !notes.empty() && is_same_task(notes.back().status, status);
    // A bot may find its route a few frames after it has chosen its goal.
    const bool awaits_route = goes_on && status.activity == bots::Activity::travelling && notes.back().route.empty();
    if (goes_on && !awaits_route && frame - notes.back().frame < frames_between_notes) continue;
    std::vector<Vec3> route = bots.route(client);
    if (awaits_route && route.empty()) continue;
    route.resize(std::min(route.size(), most_route_points));
    route.shrink_to_fit();
    notes.push_back({frame, goes_on ? notes.back().since : level.now(), std::move(status), std::move(route)});
    if (notes.size() > most_notes_of_a_bot) notes.pop_front();
  }
}

BotHistory BotHistory::drop_after(std::int64_t frame) {
  BotHistory future;
  for (auto& [client, notes] : notes_) {
    for (; !notes.empty() && notes.back().frame > frame; notes.pop_back()) {
      future.notes_[client].push_front(std::move(notes.back()));
    }
  }
  return future;
}

void BotHistory::replace_after(std::int64_t frame, BotHistory future) {
  drop_after(frame);
  for (auto& [client, notes] : future.notes_) std::ranges::move(notes, std::back_inserter(notes_[client]));
}

std::string BotHistory::document(const Level& level) const {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("bots").begin_array();
  for (const auto& [number, notes] : notes_) {
    const Entity player = level.player(number);
    const auto* client = level.find<Client>(player);
    const auto later = std::ranges::upper_bound(notes, clock_of(level).frames, {}, &Note::frame);
    if (client == nullptr || !client->is_bot() || later == notes.begin()) continue;
    const Note& note = *std::prev(later);
    write_summary(json.begin_object(), level, player);
    json.member("team", team_name(level.map().game(), client->team)).member("skill", note.status.skill);
    json.member("health", level.health(player)).member("activity", to_string(note.status.activity));
    json.member("doing", note.status.doing).member("since", note.since);
    write_mention(json, "goal", level, note.status.goal);
    write_mention(json, "enemy", level, note.status.enemy);
    if (note.status.place) json.member("place", *note.status.place);
    json.member("route", route_ahead(note.route, client->state.origin)).end_object();
  }
  json.end_array().end_object();
  return text;
}

}  // namespace gentity::inspector
