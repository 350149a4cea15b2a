#include "games/et/objectives/rubble.hpp"

#include "engine/core/direction.hpp"
#include "engine/core/text.hpp"
#include "games/et/key_choices.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/materials.hpp"
#include "games/et/spawnflags.hpp"

namespace gentity::et {
namespace {

/// On a `func_explosive`, clients take this bit to mean that its rubble has its texture.
constexpr std::uint32_t textured_rubble = entity_flag::firing;

/// 0 lets the material choose, and -1 is silence.
int rubble_sound(Level& level, const RubbleKeys& keys) {
  return equal_ignoring_case(keys.noise, "nosound") ? -1 : level.sound_index(keys.noise);
}

int rubble_direction(const Level& level, Entity self) {
  const Vec3 angles = level.shared(self).angles;
  return direction_byte(angles == Vec3{} ? Vec3{0, 0, 1} : move_direction(angles));
}

void describe_rubble(Level& level, Entity carrier, const RubbleKeys& keys) {
  level.net(carrier).frame = static_cast<int>(material_named(keys.material));
  auto& extras = level.add<NetExtras>(carrier);
  extras.density = keys.mass;
  extras.intensity = rubble_sound(level, keys);
}

}  // namespace

void RubbleKeys::declare(Fields& fields) {
  fields.key("mass", mass, "How much rubble clients show.");
  fields.key("type", material, "What that is made of.", material_names);
  fields.key("noise", noise, "A sound in place of the material's; `nosound` for none.");
}

void RubbleScale::declare(Fields& fields) {
  fields.key("speed", speed, "How much faster the rubble flies.");
  fields.key("size", size, "How much larger it is.");
}

void BreakableHint::declare(Fields& fields) {
  fields.key("cursorhint", hint, "The icon that a player who looks at it is shown.", cursor_hints);
}

void EffectTexture::declare(Fields& fields) {
  fields.key("shader", shader, "The texture of the rubble, below `textures/`.");
}

void show_breakable(Level& level, Entity self) {
  NetState& net = level.net(self);
  net.type = EntityType::explosive;
  if (has_flag(level, self, rubble_flag::own_shader)) net.flags |= textured_rubble;
  level.add<NetExtras>(self) = {.intensity = rubble_sound(level, level.add<RubbleKeys>(self)),
                                .damage_flags = cursor_hint_number(level.add<BreakableHint>(self).hint)};
}

void show_breaking(Level& level, Entity self) {
  describe_rubble(level, self, level.add<RubbleKeys>(self));
  level.net(self).weapon = has_flag(level, self, rubble_flag::breakable_floats) ? 1 : 0;
  level.add_event(self, Event::explode, rubble_direction(level, self));
}

void show_rubble(Level& level, Entity self) {
  const Entity rubble = level.temp_entity(level.shared(self).origin, Event::rubble, rubble_direction(level, self));
  if (!rubble) return;
  const auto& scale = level.add<RubbleScale>(self);
  describe_rubble(level, rubble, level.add<RubbleKeys>(self));
  level.net(rubble).weapon = has_flag(level, self, rubble_flag::explosion_floats) ? 1 : 0;
  level.net(rubble).angles2 = {scale.speed, scale.size, 0};
}

void show_target_effect(Level& level, Entity self) {
  const int kinds = static_cast<int>(level.spawnflags(self) & 255);
  const Entity effect = level.temp_entity(level.shared(self).origin, Event::effect, kinds);
  if (!effect) return;
  describe_rubble(level, effect, level.add<RubbleKeys>(self));
  level.get<NetExtras>(effect).intensity = 0;
  const std::string& texture = level.add<EffectTexture>(self).shader;
  if (!texture.empty()) set_configstring(level, configstring::effect_texture, as_path(texture));
}

}  // namespace gentity::et
