#include "inspector/scene.hpp"

#include "core/text.hpp"
#include "game/client.hpp"
#include "inspector/entity_summary.hpp"
#include "inspector/packet.hpp"

namespace gentity::inspector {
namespace {

constexpr Time trail_length = 800ms;
constexpr Time trail_step = 100ms;
constexpr Time blast_glow = 1200ms;

struct Dot {
  Entity entity;
  Vec3 origin;
  std::uint32_t look = 0;
};
static_assert(sizeof(Dot) == 24);

bool has_body(Look look) { return look >= Look::prop; }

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
  }
  json.end_object();
}

/// From the missile back to its latest bounce, or as far as `trail_length`.
void write_trail(JsonWriter& json, const Trajectory& flight, Time now) {
  const Time oldest = std::max(flight.time, now - trail_length);
  json.begin_array();
  for (Time time = now; time > oldest; time -= trail_step) json.value(flight.position(time));
  json.value(flight.position(oldest)).end_array();
}

void write_blasts(JsonWriter& json, const Level& level, const History& history) {
  const Clock& clock = clock_of(level);
  const FrameSpan recent{clock.frames - blast_glow / clock.frame_length, clock.frames};
  json.key("blasts").begin_array();
  for (const RecordedEvent* blast :
       history.select({.kind = "blast"}, recent, History::Order::newest_first, scene_limits::blasts)) {
    // The text begins "radius 250".
    const float radius = leading_float(std::string_view(blast->text).substr(blast->text.find(' ') + 1));
    json.begin_object().member("origin", blast->origin.value_or(Vec3{})).member("radius", radius);
    json.member("fade", to_seconds(level.now() - blast->time) / to_seconds(blast_glow)).end_object();
  }
  json.end_array();
}

}  // namespace

Reply scene_of(const Level& level, const History& history) {
  std::vector<Dot> dots;
  std::vector<Entity> bodies;
  std::vector<const Trajectory*> flights;
  dots.reserve(level.entity_count());
  for_each_entity(level, [&](Entity entity) {
    if (entity == world_entity) return;
    const Look look = look_of(level, entity);
    if (has_body(look) && bodies.size() < scene_limits::bodies) return bodies.push_back(entity);
    dots.push_back({entity, middle_of(level, entity), static_cast<std::uint32_t>(look)});
    const NetState* net =
        look == Look::missile && flights.size() < scene_limits::trails ? level.find_net(entity) : nullptr;
    if (net != nullptr && !net->pos.is_stationary()) flights.push_back(&net->pos);
  });

  std::string head;
  JsonWriter json(head);
  json.begin_object().member("frame", clock_of(level).frames).member("t", level.now()).member("dots", dots.size());
  json.member("looks", look_names).key("bodies").begin_array();
  for (const Entity body : bodies) write_body(json, level, body);
  json.end_array().key("trails").begin_array();
  for (const Trajectory* flight : flights) write_trail(json, *flight, level.now());
  json.end_array();
  write_blasts(json, level, history);
  json.end_object();
  return packet(std::move(head), {bytes_of<Dot>(dots)});
}

}  // namespace gentity::inspector
