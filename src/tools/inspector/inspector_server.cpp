#include "tools/inspector/inspector_server.hpp"

#include <utility>

#include "app/map_json.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {

void LevelDriver::write_players(JsonWriter& json) const {
  for (int number = 0; number < max_clients; ++number) {
    if (const auto* client = level().find<Client>(level().player(number))) {
      write_player(json, level().map().game(), number, client->name, client->team);
    }
  }
}

InspectorServer::InspectorServer(int port)
    : server_({.name = "the inspector", .port = port},
              [this](const HttpRequest& request) { return route(request, *this); }) {}

InspectorServer::~InspectorServer() { requests_.close(); }

void InspectorServer::begin_level(const Level& level, const replay::MapOrigin& origin) {
  begin_timeline();
  searches_.cancel();
  const std::scoped_lock lock(map_info_mutex_);
  map_info_ = std::make_shared<const MapInfo>(level, origin, level_id_);
}

void InspectorServer::begin_timeline() {
  // The id comes from the clock, so that a page that outlives one run of the program notices the next.
  const auto now = std::chrono::duration_cast<Time>(std::chrono::system_clock::now().time_since_epoch());
  level_id_ = std::max(level_id_ + 1, now.count());
  touch();
}

void InspectorServer::serve(LevelDriver& driver, std::chrono::nanoseconds budget) {
  driver_ = &driver;
  requests_.answer(budget);
  driver_ = nullptr;
  if (std::exchange(published_, revision_) != revision_) server_.publish(status_of(driver));
}

std::shared_ptr<const MapInfo> InspectorServer::map_info() const {
  const std::scoped_lock lock(map_info_mutex_);
  if (!map_info_) throw HttpError(http_status::unavailable, "no level has begun yet");
  return map_info_;
}

HttpResponse InspectorServer::ask(const LevelQuery& query) {
  return requests_.ask([&] { return query(*driver_); });
}

HttpResponse InspectorServer::change(const std::function<void(LevelDriver&)>& action) {
  return ask([&](LevelDriver& driver) {
    touch();
    action(driver);
    return HttpResponse{status_of(driver)};
  });
}

HttpResponse InspectorServer::status() {
  return ask([this](LevelDriver& driver) { return HttpResponse{status_of(driver)}; });
}

std::string InspectorServer::status_of(const LevelDriver& driver) const {
  const Level& level = driver.level();
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("level", level_id_).member("revision", revision_);
  write_map_members(json, level.map()).member("frame", clock_of(level).frames);
  write_flag(json, "air_strike", has_air_strike(level));
  json.member("t", level.now()).member("frame_ms", clock_of(level).frame_length);
  json.member("entities", level.entity_count()).member("warnings", level.diagnostics().size());
  driver.write_players(json.key("players").begin_array());
  json.end_array();
  if (const std::optional<GameOutcome> outcome = rules_of(level).outcome(level)) {
    json.key("outcome").begin_object().member("winner", outcome->winner).member("reason", outcome->reason);
    json.member("t", outcome->time).end_object();
  }
  driver.write_status(json);
  json.end_object();
  return text;
}

}  // namespace gentity::inspector
