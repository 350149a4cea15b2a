// Furniture: solid, breakable, and some of it light enough to shove.
#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/physics.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/script/given_keys.hpp"
#include "games/et/shown/materials.hpp"
#include "gentity/et/tick.hpp"

namespace gentity::et {
namespace {

enum class PropKind : std::uint8_t { fixed, loose, statue, decoration, locker };

struct PropType {
  std::string_view classname;
  PropKind kind;
  int health;  ///< 0 if the prop cannot be broken.
  Bounds box;  ///< Empty for a prop that is made of brushes.
  std::string_view model;
};

constexpr Bounds upright_box(float half_x, float half_y, float height) {
  return {{-half_x, -half_y, 0}, {half_x, half_y, height}};
}

constexpr Bounds chair_box = upright_box(12, 12, 48);

/// The size of a decoration or statue that is not drawn with brushes.
struct PropSize {
  static constexpr std::string_view part_name = "prop_size";

  float width = 4;
  float height = 4;

  [[nodiscard]] constexpr Bounds box() const { return upright_box(width / 2, width / 2, height); }
  void declare(Fields& fields) {
    fields.key("wide", width, "The whole width of its solid box.", Zero::is_default);
    fields.key("high", height, "That box's height.", Zero::is_default);
  }
};

constexpr Bounds default_prop_box = PropSize().box();

constexpr auto prop_types = std::to_array<PropType>({
    {"props_chair", PropKind::loose, 10, chair_box, "models/furniture/chair/chair_office3.md3"},
    {"props_chair_side", PropKind::loose, 10, chair_box, "models/furniture/chair/sidechair3.md3"},
    {"props_chair_hiback", PropKind::loose, 10, chair_box, "models/furniture/chair/hiback5.md3"},
    {"props_chair_chat", PropKind::loose, 10, chair_box},
    {"props_chair_chatarm", PropKind::loose, 10, chair_box},
    {"props_desklamp", PropKind::loose, 10, upright_box(6, 6, 14)},
    {"props_box_32", PropKind::loose, 0, grown({}, 16)},
    {"props_box_48", PropKind::loose, 0, grown({}, 24)},
    {"props_box_64", PropKind::loose, 0, grown({}, 32)},
    {"props_crate_32", PropKind::loose, 20, upright_box(16, 16, 32)},
    {"props_crate_64", PropKind::loose, 20, upright_box(32, 32, 64)},
    {"props_flamebarrel", PropKind::loose, 20, upright_box(13, 13, 40)},
    {"props_crate_32x64", PropKind::fixed, 20, {}},
    {"props_bench", PropKind::fixed, 10, {}},
    {"props_radio", PropKind::fixed, 100, {}},
    {"props_radioSEVEN", PropKind::fixed, 100, {}},
    {"props_locker_tall", PropKind::fixed, 100, {}},
    {"props_58x112tablew", PropKind::fixed, 10, {}},
    {"props_flippy_table", PropKind::fixed, 0, {}},
    {"props_statue", PropKind::statue, 1, default_prop_box},
    {"props_statueBRUSH", PropKind::fixed, 1, {}},
    {"props_footlocker", PropKind::locker, 1, upright_box(12, 21, 24)},
    {"props_decoration", PropKind::decoration, 0, default_prop_box},
    {"props_decoration_scale", PropKind::decoration, 0, default_prop_box},
    {"props_decorBRUSH", PropKind::decoration, 0, {}},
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
    fields.key("shard", shard, "What it sounds like when it breaks: 0 glass, 1 wood, 2 metal, 3 rubble.",
               {"0 1 2 3", "it names no material"});
    fields.key("spawnitem", contents, "An item that falls out when it breaks.");
    fields.state("shoved_until", shoved_until);
  }
};

struct PropAnimation {
  static constexpr std::string_view part_name = "prop_animation";
  static constexpr std::uint32_t animated = 4;
  static constexpr std::uint32_t loops = 32;

  int frames = 0;
  int first_frame = 0;
  int loop_frame = 0;

  void declare(Fields& fields) {
    fields.key("frames", frames, "The frame at which its animation ends.");
    fields.key("startonframe", first_frame, "The frame that it shows at first.");
    fields.key("loop", loop_frame, "The frame from which a looping animation starts again.");
  }
};

/// A script's `set` or a mod can leave a prop's callbacks on another class, which then counts as plain furniture.
const PropType& prop_type_of(const Level& level, Entity self) {
  const auto* const found = std::ranges::find(prop_types, level.classname(self), &PropType::classname);
  return found != prop_types.end() ? *found : prop_types.front();
}

Bounds prop_box(const Level& level, Entity self) {
  const auto* size = level.find<PropSize>(self);
  if (size == nullptr) return prop_type_of(level, self).box;
  return PropSize{std::fabs(size->width), std::fabs(size->height)}.box();
}

void spawn_prop(Level& level, Entity self) {
  const PropType& type = prop_type_of(level, self);
  const auto& furniture = level.get<Furniture>(self);
  if (level.health(self) == 0) level.set_health(self, type.health);
  level.set(self, Trait::damageable, level.health(self) > 0);
  show_model(level, self, furniture.model.empty() ? type.model : furniture.model);
  level.net(self).type = EntityType::mover;
  if (type.box == chair_box) level.add<NetExtras>(self).damage_flags = cursor_hint_number("HINT_CHAIR");
  level.net(self).loop_sound = level.sound_index(furniture.noise);

  if (const auto* animation = level.find<PropAnimation>(self)) level.net(self).frame = animation->first_frame;

  const bool is_decoration = type.kind == PropKind::decoration;
  if (level.shared(self).brush_model != 0) {
    level.net(self).model_index2 = std::exchange(level.net(self).model_index, level.shared(self).brush_model);
  } else if (!is_decoration || level.health(self) > 0) {
    make_solid(level, self, prop_box(level, self));
  }
  if (is_decoration && has_flag(level, self, Furniture::starts_hidden)) return level.unlink(self);
  level.link(self);
}

void show_shards(Level& level, Entity self) {
  constexpr std::array by_shard_key{Material::glass, Material::wood, Material::metal, Material::stone};
  constexpr int pieces = 12;
  const int shard = level.get<Furniture>(self).shard;
  const bool is_given = given_key(level, self, "shard") && shard >= 0 && shard < std::ssize(by_shard_key);
  const Material material = is_given ? by_shard_key.at(shard) : Material::wood;
  const Vec3 middle = center(level.shared(self).link.bounds);
  throw_shards(level, middle, material, pieces);
  level.temp_entity(middle, Event::break_sound, static_cast<int>(material));
}

void break_prop(Level& level, Entity self, const Hit& hit) {
  const PropKind kind = prop_type_of(level, self).kind;
  level.set(self, Trait::damageable, false);
  level.on_use(self, nullptr);
  level.unlink(self);
  show_shards(level, self);
  level.think(self, remove_self, stock_frame_time);
  if (const std::string item = std::exchange(level.get<Furniture>(self).contents, {}); !item.empty()) {
    drop_named_item(level, self, item);
  }
  if (kind != PropKind::locker) level.fire_targets(self, kind == PropKind::decoration ? Entity{} : hit.attacker);
}

/// Pushes the prop one step away from the player along the x or y axis. It falls if there is no floor there.
void push_prop(Level& level, Entity self, Entity player) {
  constexpr float step = 4;
  constexpr Vec3 lift{0, 0, 1};
  auto& furniture = level.get<Furniture>(self);
  const PlayerState* pusher = level.player_state(player);
  if (pusher == nullptr || pusher->ground == self || !is_in_play(level, self)) return;
  if (level.now() < furniture.shoved_until || !level.shared(self).link.linked) return;
  if (prop_type_of(level, self).box == chair_box && level.now() > furniture.shoved_until + 1s) {
    level.add_event(self, Event::general_sound, built_in_sound::chair_creak);
  }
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
    // Movers push a prop only once it has fallen, because maps place furniture in their way.
    make_physical(level, self, {.clip_mask = mask::solid});
    level.net(self).displaced = true;
  }
  level.link(self);
}

void step_prop_animation(Level& level, Entity self) {
  // A prop from an older save lacks the part.
  const auto& animation = level.add<PropAnimation>(self);
  int& frame = level.net(self).frame;
  const bool at_end = frame >= animation.frames;
  if (at_end && !has_flag(level, self, PropAnimation::loops)) return;
  frame = at_end ? animation.loop_frame : frame + 1;
  level.think_at(self, next_tick(level));
}

void use_decoration(Level& level, Entity self, Entity other, Entity activator) {
  if (!level.shared(self).link.linked || !has_flag(level, self, PropAnimation::animated)) {
    return toggle_presence(level, self, other, activator);
  }
  level.on_think(self, step_prop_animation);
  level.think_at(self, next_tick(level));
}

void use_footlocker(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  const CallScope aside(level);
  level.log("locked", self);
}

Class prop_class(const PropType& type) {
  Class prop{.name = std::string(type.classname),
             .help = "Furniture. With `health`, or its own, it can be broken, and then fires its targets.",
             .shape = type.box == Bounds{} ? Shape::brush : Shape::point,
             .parts = {part<Furniture>},
             .spawn = spawn_prop,
             .die = break_prop};
  const bool has_size = type.kind == PropKind::statue || type.kind == PropKind::decoration;
  if (has_size && prop.shape == Shape::point) prop.parts.push_back(part<PropSize>);
  if (type.kind == PropKind::loose) {
    prop.help += " Players can shove it.";
    prop.touch = push_prop;
  } else if (type.kind == PropKind::locker) {
    prop.help = "A chest whose `spawnitem` falls out when it is broken. A use only rattles it, and it never fires.";
    prop.use = use_footlocker;
  } else if (type.kind == PropKind::decoration) {
    prop.help =
        "A model that a use hides or shows. With `health` it is solid and can be broken, and then fires its targets "
        "with no activator.";
    prop.parts.push_back(part<PropAnimation>);
    prop.spawnflags = {{Furniture::starts_hidden, "startinvis", "Absent until its first use."},
                       {2, "debris", "Clients show debris when it breaks."},
                       {PropAnimation::animated, "animate", "A use plays its animation, and does not hide it."},
                       {PropAnimation::loops, "looping", "That animation repeats."}};
    prop.think = step_prop_animation;
    prop.use = use_decoration;
  }
  return prop;
}

}  // namespace

void declare_props(Registry& registry) {
  for (const PropType& type : prop_types) registry.add(prop_class(type));
}

}  // namespace gentity::et
