#include "engine/level/items.hpp"

#include "engine/level/map_data.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/teams.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

constexpr float deepest_drop = 4096;

void make_item_trigger(Level& level, Entity self, const Bounds& box) {
  NetState& net = level.net(self);
  net.type = EntityType::item;
  net.model_index = level.get<Item>(self).index;
  SharedState& shared = level.shared(self);
  shared.box = box;
  shared.contents = contents::trigger;
}

}  // namespace

void Item::declare(Fields& fields) {
  fields.key("count", count, "How much it gives, in place of the usual amount.");
  fields.key("wait", wait, "Seconds until it comes back, in place of the usual time; -1 is never.");
  fields.key("random", random, "Seconds by which that varies, either way.");
  fields.state("index", index, "Its place in the game's table of items.");
  fields.state("dropped", dropped, "A player dropped it, so it will not respawn.");
}

Class item_class(std::string name, std::string help) {
  return {.name = std::move(name),
          .help = std::move(help),
          .parts = {part<Item>},
          .spawnflags = {{Item::suspended, "suspended", "Hangs in the air."}}};
}

bool settle_item(Level& level, Entity self, const Bounds& box) {
  make_item_trigger(level, self, box);
  make_physical(level, self, {.bounce = 0.5F});
  if ((level.spawnflags(self) & Item::suspended) == 0) {
    const Vec3 origin = level.shared(self).origin;
    const Trace floor = level.trace({origin, origin - Vec3{0, 0, deepest_drop}, box, mask::solid}, self);
    if (floor.start_solid) {
      const MapContent& map = level.map().data().content();
      level.warn(self, "item-in-solid",
                 "starts in solid, and is left out" + guess_about_solid(map.guesses, map.geometry, box + origin));
      level.free(self);
      return false;
    }
    level.net(self).ground = floor.entity;
    level.set_origin(self, floor.end);
  }
  if (!is_team_slave(level, self) && level.targetname(self).empty()) return true;
  level.net(self).flags |= entity_flag::no_draw;
  level.shared(self).contents = 0;
  return false;
}

Entity show_item(Level& level, Entity self) {
  Entity shown = self;
  if (level.find<TeamMember>(self) != nullptr) {
    std::vector<Entity> choices;
    for_each_member(level, team_master(level, self), [&](Entity member) {
      if (level.find<Item>(member) != nullptr) choices.push_back(member);
    });
    if (!choices.empty()) shown = choices[level.random().pick(choices.size())];
  }
  reveal_item(level, shown);
  level.add_event(shown, Event::item_respawn);
  level.cancel_think(shown);
  return shown;
}

void reveal_item(Level& level, Entity self) {
  SharedState& shared = level.shared(self);
  shared.contents = contents::trigger;
  shared.server_flags &= ~server_flag::no_client;
  level.net(self).flags &= ~entity_flag::no_draw;
  level.link(self);
}

void hide_item(Level& level, Entity self) {
  SharedState& shared = level.shared(self);
  shared.contents = 0;
  shared.server_flags |= server_flag::no_client;
  level.net(self).flags |= entity_flag::no_draw;
}

std::optional<Time> retire_item(Level& level, Entity self, int usual_seconds) {
  const Item& item = level.get<Item>(self);
  hide_item(level, self);
  if (item.wait == -1) {
    level.set(self, Trait::unlink_after_event);
    return std::nullopt;
  }
  int seconds = item.wait != 0 ? to_int(item.wait) : usual_seconds;
  if (item.random != 0)
    seconds = std::max(to_int(static_cast<float>(seconds + level.random().spread() * item.random)), 1);
  if (item.dropped) level.set(self, Trait::free_after_event);
  level.cancel_think(self);
  level.link(self);
  return seconds > 0 ? std::optional<Time>(std::chrono::seconds(seconds)) : std::nullopt;
}

bool allows_pickup(Level& level, Entity item, Entity player) {
  return raise(level, hook::Pickup{player, item}) && level.alive(item) && level.health(player) > 0;
}

void throw_item(Level& level, Entity self, Vec3 velocity, const Bounds& box) {
  level.get<Item>(self).dropped = true;
  make_item_trigger(level, self, box);
  NetState& net = level.net(self);
  net.model_index2 = 1;
  net.flags |= entity_flag::bounce_half;
  net.pos = {
      .type = TrajectoryType::gravity, .time = level.now(), .base = level.shared(self).origin, .delta = velocity};
  make_physical(level, self, {});
  level.link(self);
}

}  // namespace gentity
