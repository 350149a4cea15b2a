#include "tools/inspector/scene.hpp"

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "tools/inspector/binary_response.hpp"
#include "tools/inspector/demo_level.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

constexpr Time trail_length = 800ms;
constexpr Time trail_step = 100ms;
constexpr Time blast_glow = 1200ms;

struct EntityDot {
  Entity entity;
  Vec3 origin;
  std::uint32_t style = 0;
};
static_assert(sizeof(EntityDot) == 24);

bool has_body(DrawStyle style) { return style >= DrawStyle::prop; }

void write_body(JsonWriter& json, const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  json.begin_object();
  write_summary(json, level, entity);
  json.member("pivot", shared.origin).member("mins", shared.box.mins).member("maxs", shared.box.maxs);
  write_flag(json, "linked", shared.link.linked);
  if (shared.brush_model != 0) json.member("model", shared.brush_model).member("angles", shared.angles);
  if (const auto* client = level.find<Client>(entity)) {
    json.member("angles", client->state.view_angles).member("health", level.health(entity));
    json.member("team", team_name(level.map().game(), client->team));
  } else if (draw_style_of(level, entity) == DrawStyle::player) {
    const auto& sent = level.get<SentEntity>(entity);
    json.member("angles", shared.angles).member("team", team_name(level.map().game(), sent.team));
    if (sent.health) json.member("health", *sent.health);
  }
  json.end_object();
}

/// Writes the missile's path back to its latest bounce, for at most `trail_length`.
void write_trail(JsonWriter& json, const Trajectory& flight, Time now) {
  const Time oldest = std::max(flight.time, now - trail_length);
  json.begin_array();
  for (Time time = now; time > oldest; time -= trail_step) json.value(flight.position(time));
  json.value(flight.position(oldest)).end_array();
}

void write_blasts(JsonWriter& json, const Level& level, const EventHistory& events) {
  const LevelClock& clock = clock_of(level);
  const FrameSpan recent{clock.frames - blast_glow / clock.frame_length, clock.frames};
  json.key("blasts").begin_array();
  for (const RecordedEvent* blast :
       events.select({.kind = "blast"}, recent, EventHistory::Order::newest_first, scene_limits::blasts)) {
    // The text begins "radius 250".
    const float radius = leading_float(std::string_view(blast->text).substr(blast->text.find(' ') + 1));
    json.begin_object().member("origin", blast->origin.value_or(Vec3{})).member("radius", radius);
    json.member("fade", to_seconds(level.now() - blast->time) / to_seconds(blast_glow)).end_object();
  }
  json.end_array();
}

}  // namespace

HttpResponse scene_of(const Level& level, const EventHistory& events) {
  std::vector<EntityDot> dots;
  std::vector<Entity> bodies;
  std::vector<const Trajectory*> flights;
  dots.reserve(level.entity_count());
  for_each_entity(level, [&](Entity entity) {
    if (entity == world_entity) return;
    const DrawStyle style = draw_style_of(level, entity);
    if (has_body(style) && bodies.size() < scene_limits::bodies) return bodies.push_back(entity);
    dots.push_back({entity, visual_center(level, entity), static_cast<std::uint32_t>(style)});
    const NetState* net =
        style == DrawStyle::missile && flights.size() < scene_limits::trails ? level.find_net(entity) : nullptr;
    if (net != nullptr && !net->pos.is_stationary()) flights.push_back(&net->pos);
  });

  std::string head;
  JsonWriter json(head);
  json.begin_object().member("frame", clock_of(level).frames).member("t", level.now()).member("dots", dots.size());
  json.member("looks", draw_style_names).key("bodies").begin_array();
  for (const Entity body : bodies) write_body(json, level, body);
  json.end_array().key("trails").begin_array();
  for (const Trajectory* flight : flights) write_trail(json, *flight, level.now());
  json.end_array();
  write_blasts(json, level, events);
  json.end_object();
  return binary_response(std::move(head), {bytes_of<EntityDot>(dots)});
}

}  // namespace gentity::inspector
