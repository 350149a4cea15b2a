#include "games/arena/game_types/obelisks.hpp"

#include "gentity/arena.hpp"
#include "gentity/entities.hpp"

namespace gentity::arena {
namespace {

constexpr std::string_view body_classname = "obelisk_body";
constexpr Bounds body_box{{-15, -15, 0}, {15, 15, 87}};

/// The drop starts a little higher, since mappers put an obelisk right on the floor.
void drop_body(Level& level, Entity body) {
  constexpr float deepest_drop = 4096;
  const Vec3 start = level.shared(body).origin + Vec3{0, 0, 1};
  const Trace floor = level.trace({start, start - Vec3{0, 0, deepest_drop}, body_box, mask::solid}, body);
  if (floor.start_solid) return;
  level.net(body).ground = floor.entity;
  level.set_origin(body, floor.end);
}

}  // namespace

void Obelisk::declare(Fields& fields) {
  fields.state("base", base, "The map's entity, which clients draw.");
  fields.state("team", team);
}

void declare_obelisks(Registry& registry) {
  registry.add({.name = std::string(body_classname),
                .help = "What players shoot of an obelisk in overload, and touch in harvester.",
                .shape = Shape::runtime,
                .parts = {part<Obelisk>}});
}

Entity raise_obelisk(Level& level, Entity base, Team team, Contents contents) {
  show_base(level, base, team);
  const Entity body = level.spawn(body_classname, level.shared(base).origin);
  if (!level.alive(body)) return {};
  level.add<Obelisk>(body) = {.base = base, .team = team};
  level.net(body).type = EntityType::general;
  level.shared(body).box = body_box;
  level.shared(body).contents = contents;
  level.set(body, Trait::no_knockback);
  if (!has_spawnflag(level, base, "suspended")) drop_body(level, body);
  level.link(body);
  return body;
}

Entity obelisk_body(const Level& level, Team team) {
  for (const Entity body : entities_of_class(level, body_classname)) {
    const auto* obelisk = level.find<Obelisk>(body);
    if (obelisk != nullptr && obelisk->team == team && level.alive(obelisk->base)) return body;
  }
  return {};
}

std::optional<Vec3> obelisk_base(const Level& level, Team team) {
  const Entity body = obelisk_body(level, team);
  return body ? std::optional(level.shared(level.get<Obelisk>(body).base).origin) : std::nullopt;
}

}  // namespace gentity::arena
