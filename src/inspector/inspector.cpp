#include "inspector/inspector.hpp"

#include <utility>

#include "app/game_names.hpp"
#include "game/client.hpp"
#include "inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

void write_players(JsonWriter& json, const Level& level) {
  json.key("players").begin_array();
  for (int number = 0; number < max_clients; ++number) {
    const auto* client = level.find<Client>(level.player(number));
    if (client == nullptr) continue;
    json.begin_object().member("client", number).member("name", client->name);
    json.member("team", team_name(level.map().game(), client->team)).end_object();
  }
  json.end_array();
}

}  // namespace

Inspector::Inspector(int port)
    : server_({.name = "the inspector", .port = port},
              [this](const Request& request) { return route(request, *this); }) {}

Inspector::~Inspector() { mailbox_.close(); }

void Inspector::begin_level(const Level& level) {
  // From the clock, so that a page that outlives one run of the program notices the next.
  const auto now = std::chrono::duration_cast<Time>(std::chrono::system_clock::now().time_since_epoch());
  level_id_ = std::max(level_id_ + 1, now.count());
  touch();
  const std::scoped_lock lock(atlas_mutex_);
  atlas_ = std::make_shared<const Atlas>(level);
}

void Inspector::serve(Driver& driver, std::chrono::nanoseconds budget) {
  driver_ = &driver;
  mailbox_.answer(budget);
  driver_ = nullptr;
  if (std::exchange(published_, revision_) != revision_) server_.publish(status_of(driver));
}

std::shared_ptr<const Atlas> Inspector::atlas() const {
  const std::scoped_lock lock(atlas_mutex_);
  if (!atlas_) throw Refusal(http_status::unavailable, "no level has begun yet");
  return atlas_;
}

Reply Inspector::ask(const Question& question) {
  return mailbox_.ask([&] { return question(*driver_); });
}

Reply Inspector::change(const std::function<void(Driver&)>& deed) {
  return ask([&](Driver& driver) {
    touch();
    deed(driver);
    return Reply{status_of(driver)};
  });
}

Reply Inspector::status() {
  return ask([this](Driver& driver) { return Reply{status_of(driver)}; });
}

std::string Inspector::status_of(const Driver& driver) const {
  const Level& level = driver.level();
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("level", level_id_).member("revision", revision_).member("map", level.map().name());
  json.member("game", gentity::name_of(level.map().game())).member("frame", clock_of(level).frames);
  json.member("t", level.now()).member("frame_ms", clock_of(level).frame_length);
  json.member("entities", level.entity_count()).member("warnings", level.diagnostics().size());
  write_players(json, level);
  if (const std::optional<Outcome> outcome = rules_of(level).outcome(level)) {
    json.key("outcome").begin_object().member("winner", outcome->winner).member("reason", outcome->reason);
    json.member("t", outcome->time).end_object();
  }
  driver.write_status(json);
  json.end_object();
  return text;
}

}  // namespace gentity::inspector
