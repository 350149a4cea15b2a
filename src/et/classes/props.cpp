// Furniture: solid, breakable, and some of it light enough to shove.
#include <utility>

#include "et/classes/classes.hpp"
#include "et/classes/items.hpp"
#include "et/entity_state.hpp"
#include "et/tick.hpp"
#include "game/classes/classes.hpp"
#include "game/physics.hpp"

namespace gentity::et {
namespace {

enum class Build : std::uint8_t { fixed, loose, decoration, locker };

struct PropType {
  std::string_view classname;
  Build build;
  int health;  ///< 0 if it cannot be broken.
  Bounds box;  ///< Empty for one that is drawn with brushes.
};

constexpr Bounds standing(float half_x, float half_y, float height) {
  return {{-half_x, -half_y, 0}, {half_x, half_y, height}};
}

constexpr Bounds chair = standing(12, 12, 48);
constexpr Bounds ornament = standing(8, 8, 16);

constexpr auto prop_types = std::to_array<PropType>({
    {"props_chair", Build::loose, 10, chair},
    {"props_chair_side", Build::loose, 10, chair},
    {"props_chair_hiback", Build::loose, 10, chair},
    {"props_chair_chat", Build::loose, 10, chair},
    {"props_chair_chatarm", Build::loose, 10, chair},
    {"props_desklamp", Build::loose, 10, standing(6, 6, 14)},
    {"props_box_32", Build::loose, 0, grown({}, 16)},
    {"props_box_48", Build::loose, 0, grown({}, 24)},
    {"props_box_64", Build::loose, 0, grown({}, 32)},
    {"props_crate_32", Build::loose, 20, standing(16, 16, 32)},
    {"props_crate_64", Build::loose, 20, standing(32, 32, 64)},
    {"props_flamebarrel", Build::loose, 20, standing(13, 13, 40)},
    {"props_crate_32x64", Build::fixed, 20, {}},
    {"props_bench", Build::fixed, 10, {}},
    {"props_radio", Build::fixed, 100, {}},
    {"props_radioSEVEN", Build::fixed, 100, {}},
    {"props_locker_tall", Build::fixed, 100, {}},
    {"props_58x112tablew", Build::fixed, 10, {}},
    {"props_flippy_table", Build::fixed, 0, {}},
    {"props_statue", Build::fixed, 1, ornament},
    {"props_statueBRUSH", Build::fixed, 1, {}},
    {"props_footlocker", Build::locker, 1, standing(12, 21, 24)},
    {"props_decoration", Build::decoration, 0, ornament},
    {"props_decoration_scale", Build::decoration, 0, ornament},
    {"props_decorBRUSH", Build::decoration, 0, {}},
});

struct Furniture {
  static constexpr std::string_view part_name = "furniture";
  static constexpr std::uint32_t starts_hidden = 1;

  std::string model;
  std::string skin;
  std::string noise;
  int shard = 0;
  std::string contents;
  Time shoved_until{};

  void declare(Fields& fields) {
    fields.key("model2", model, "A model in place of its own.");
    fields.key("skin", skin, "That model's skin.");
    fields.key("noise", noise, "A sound that it loops.");
    fields.key("shard", shard, "What it sounds like when it breaks: 0 glass, 1 wood, 2 metal.");
    fields.key("spawnitem", contents, "An item that falls out when it breaks or is opened.");
    fields.state("shoved_until", shoved_until);
  }
};

void spawn_prop(Level& level, Entity self) {
  const PropType& type = *std::ranges::find(prop_types, level.classname(self), &PropType::classname);
  const auto& furniture = level.get<Furniture>(self);
  if (level.health(self) == 0) level.set_health(self, type.health);
  level.set(self, Trait::damageable, level.health(self) > 0);
  show_model(level, self, furniture.model);
  level.net(self).loop_sound = level.sound_index(furniture.noise);

  const bool is_decoration = type.build == Build::decoration;
  if (level.shared(self).brush_model != 0) {
    level.net(self).type = EntityType::mover;
  } else if (!is_decoration || level.health(self) > 0) {
    make_solid(level, self, type.box);
  }
  if (is_decoration && has_flag(level, self, Furniture::starts_hidden)) return level.unlink(self);
  level.link(self);
}

void give_up_contents(Level& level, Entity self, Entity activator) {
  if (const std::string item = std::exchange(level.get<Furniture>(self).contents, {}); !item.empty()) {
    drop_named_item(level, self, item);
  }
  level.fire_targets(self, activator);
}

void break_up(Level& level, Entity self, Entity activator) {
  level.set(self, Trait::damageable, false);
  level.on_use(self, nullptr);
  level.unlink(self);
  level.temp_entity(center(level.shared(self).link.bounds), Event::debris, level.get<Furniture>(self).shard);
  level.think(self, remove_self, settling_frame);
  give_up_contents(level, self, activator);
}

void smash(Level& level, Entity self, const Hit& hit) { break_up(level, self, hit.attacker); }

/// One step away from the player, along the nearer of the axes, and then it falls if the floor has ended.
void shove(Level& level, Entity self, Entity player) {
  constexpr float step = 4;
  constexpr Vec3 lift{0, 0, 1};
  auto& furniture = level.get<Furniture>(self);
  const PlayerState* pusher = level.player_state(player);
  if (pusher == nullptr || pusher->ground == self || !is_in_play(level, self)) return;
  if (level.now() < furniture.shoved_until || !level.shared(self).link.linked) return;
  furniture.shoved_until = next_tick(level);

  const SharedState& prop = level.shared(self);
  const Vec3 away = prop.origin - pusher->origin;
  const int axis = std::fabs(away.x) >= std::fabs(away.y) ? 0 : 1;
  Vec3 move;
  move[axis] = std::copysign(step, away[axis]);
  const Trace slide = level.trace({prop.origin + lift, prop.origin + lift + move, prop.box, mask::player_solid}, self);
  if (slide.start_solid) return;
  const Trace floor = level.trace({slide.end, slide.end - lift * 2, prop.box, mask::solid}, self);
  level.set_origin(self, floor.end);
  if (floor.fraction == 1) {
    // Only from now on do movers push it: maps stand furniture where one would.
    make_physical(level, self, {.clip_mask = mask::solid});
    level.net(self).displaced = true;
  }
  level.link(self);
}

void use_decoration(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (!level.shared(self).link.linked) return level.link(self);
  break_up(level, self, activator);
}

void open_locker(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (std::exchange(level.net(self).frame, 1) == 0) give_up_contents(level, self, activator);
}

Class prop_class(const PropType& type) {
  Class prop{.name = std::string(type.classname),
             .help = "Furniture. With `health`, or its own, it can be broken, and then fires its targets.",
             .shape = type.box == Bounds{} ? Shape::brush : Shape::point,
             .parts = {part<Furniture>},
             .spawn = spawn_prop,
             .die = smash};
  if (type.build == Build::loose) {
    prop.help += " Players can shove it.";
    prop.touch = shove;
  } else if (type.build == Build::locker) {
    prop.help += " So does the use or activate key that opens it.";
    prop.use = open_locker;
  } else if (type.build == Build::decoration) {
    prop.help += " A use breaks it too.";
    prop.spawnflags = {{Furniture::starts_hidden, "startinvis", "Absent until its first use."}};
    prop.use = use_decoration;
  }
  return prop;
}

}  // namespace

void declare_props(Registry& registry) {
  for (const PropType& type : prop_types) registry.add(prop_class(type));
}

}  // namespace gentity::et
