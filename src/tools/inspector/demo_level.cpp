#include "tools/inspector/demo_level.hpp"

#include <algorithm>

#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/script/splines.hpp"
#include "gentity/gentity.hpp"

namespace gentity::inspector {
namespace {

/// A map finishes setting itself up in its first frames.
constexpr Time settling_span = 1s;

struct StandInClass {
  EntityType type;
  std::string_view name;
  std::string_view help;
};

constexpr std::array<StandInClass, 5> stand_in_classes{{
    {EntityType::general, "demo_entity", "An entity of the demo."},
    {EntityType::player, "demo_player", "A player of the demo."},
    {EntityType::item, "demo_item", "An item of the demo."},
    {EntityType::missile, "demo_missile", "A missile of the demo."},
    {EntityType::temporary, "demo_event", "An event of the demo."},
}};

void declare_stand_ins(Registry& registry) {
  for (const StandInClass& each : stand_in_classes) {
    registry.add(Class{.name = std::string(each.name),
                       .help = std::string(each.help),
                       .shape = Shape::runtime,
                       .parts = {part<SentEntity>}});
  }
}

/// Without what the demo will show in its place. Spawn points, triggers and the map's logic stay.
Level emptied_level(const Map& map) {
  Level level = open_level(map, {.mods = {declare_stand_ins}});
  level.run(settling_span);
  for (const Entity entity : level.entities()) {
    if (!level.alive(entity)) continue;
    const NetState* net = level.find_net(entity);
    const SharedState& shared = level.shared(entity);
    if (shared.brush_model != 0) {
      if (shared.contents != contents::trigger) level.unlink(entity);
    } else if (net != nullptr && shared.link.linked && net->type != EntityType::invisible) {
      level.free(entity);
    }
  }
  return level;
}

Vec3 within_the_world(Vec3 point) {
  constexpr float edge = 131'072;
  return {std::clamp(point.x, -edge, edge), std::clamp(point.y, -edge, edge), std::clamp(point.z, -edge, edge)};
}

}  // namespace

void SentEntity::declare(Fields& fields) {
  fields.state("number", number, "The entity's number in the demo.");
  fields.state("team", team);
  fields.state("health", health);
  // A level that has these is never saved, so the names may differ from one entity to the next.
  for (KeyValue& pair : values) fields.state(pair.key, pair.value);
}

DemoLevel::DemoLevel(const Map& map, const net::DemoSummary& summary)
    : start_(emptied_level(map)), level_(start_.clone()), numbers_(summary.numbers) {
  for (const Entity entity : start_.entities()) {
    if (const int model = start_.shared(entity).brush_model; model != 0) brushes_.emplace(model, entity);
  }
  handles_ = spawn_stand_ins({});
}

Entity DemoLevel::player(int client) const {
  const auto found = handles_.find(client);
  return found != handles_.end() ? found->second : Entity{};
}

/// One for every number of the demo, so that each gets the same slot in every frame.
std::map<int, Entity> DemoLevel::spawn_stand_ins(const net::DemoFrame& frame) {
  std::map<int, EntityType> types;
  for (const net::DemoEntity& sent : frame.entities) types[sent.number] = sent.type;
  std::map<int, Entity> spawned;
  for (const int number : numbers_) {
    const auto chosen = std::ranges::find(stand_in_classes, types[number], &StandInClass::type);
    spawned[number] = level_.spawn(Symbol(chosen->name));
  }
  return spawned;
}

void DemoLevel::show(const net::DemoFrame& frame, std::int64_t index, Time time) {
  level_ = start_.clone();
  std::map<int, Entity> unused = spawn_stand_ins(frame);
  set_clock(level_, time, index);
  for (const net::DemoEntity& sent : frame.entities) {
    // The map's own entity has the name, the keys and the wiring.
    const auto brush = brushes_.find(sent.inline_model);
    const bool is_of_the_map = brush != brushes_.end() && level_.find<SentEntity>(brush->second) == nullptr;
    const Entity entity = is_of_the_map ? brush->second : unused.extract(sent.number).mapped();
    SentEntity& shown =
        level_.add<SentEntity>(entity) = {.number = sent.number, .health = sent.health, .values = sent.fields};
    const auto player = std::ranges::find(frame.players, sent.number, &net::DemoPlayer::client);
    if (sent.type == EntityType::player && player != frame.players.end()) {
      shown.team = player->team;
      level_.set_targetname(entity, player->name);
    }
    if (!is_of_the_map) level_.net(entity).type = sent.type;
    if (sent.health) level_.set_health(entity, *sent.health);
    place(entity, sent);
  }
  for (const auto& [number, entity] : unused) level_.free(entity);
}

void DemoLevel::place(Entity entity, const net::DemoEntity& sent) {
  NetState& net = level_.net(entity);
  net.pos = sent.pos;
  net.apos = sent.apos;
  SharedState& shared = level_.shared(entity);
  shared.origin = within_the_world(sent.pos.position(level_.now()));
  shared.angles = sent.apos.angles(level_.now());
  const std::vector<BrushModel>& models = level_.map().data().content().geometry.models;
  if (sent.inline_model > 0 && sent.inline_model < std::ssize(models)) {
    shared.brush_model = sent.inline_model;
    shared.box = models[sent.inline_model].bounds;
  } else if (sent.box != Bounds{}) {
    shared.box = sent.box;
    shared.contents = contents::body;
  }
  if (sent.spline != 0) follow_spline(entity, sent);
  level_.link(entity);
}

/// It faces along the curve. The real client also looks ahead, and rolls.
void DemoLevel::follow_spline(Entity entity, const net::DemoEntity& sent) {
  const std::vector<et::SplineSegment>& curves = et::splines_of(level_).curves;
  const std::int64_t number = std::abs(std::int64_t{sent.spline});
  if (number > std::ssize(curves)) return;
  const et::SplineSegment& curve = curves[number - 1];
  const float share = to_seconds(level_.now() - sent.pos.time) / to_seconds(std::max(sent.pos.duration, 1ms));
  const float u = std::clamp(sent.spline > 0 ? share : 1 - share, 0.0F, 1.0F);
  SharedState& shared = level_.shared(entity);
  shared.origin = sent.on_chords ? curve.chord_point(u) : curve.point(u);
  const Vec3 direction = sent.on_chords ? curve.chord_direction(u) : curve.tangent(u);
  shared.angles = angles_of(direction);
}

}  // namespace gentity::inspector
