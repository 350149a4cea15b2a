#include "games/et/shown/materials.hpp"

#include "engine/core/direction.hpp"
#include "engine/core/text.hpp"

namespace gentity::et {
namespace {

constexpr auto hint_numbers = std::to_array<std::pair<std::string_view, int>>({
    {"hint_none", 1},      {"hint_activate", 3},  {"hint_door", 4},           {"hint_door_locked", 6},
    {"hint_breakable", 9}, {"hint_chair", 11},    {"hint_knife", 15},         {"hint_ladder", 16},
    {"hint_button", 17},   {"hint_water", 18},    {"hint_build", 38},         {"hint_disarm", 39},
    {"hint_revive", 40},   {"hint_dynamite", 41}, {"hint_constructible", 42}, {"hint_uniform", 43},
    {"hint_landmine", 44}, {"hint_tank", 45},     {"hint_satchelcharge", 46},
});

}  // namespace

Material material_named(std::string_view name) {
  std::string_view words = material_names.words;
  for (int number = 0; !words.empty(); ++number) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (equal_ignoring_case(word, name)) return static_cast<Material>(number);
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return Material::wood;
}

void throw_shards(Level& level, Vec3 origin, Material material, int count) {
  constexpr int most_shards = 64;
  const Entity shards = level.temp_entity(origin, Event::shards, direction_byte({0, 0, 1}));
  if (!shards) return;
  level.net(shards).frame = std::clamp(count, 0, most_shards);
  level.add<NetExtras>(shards).density = static_cast<int>(material);
}

void show_leak(Level& level, const Trace& impact) {
  if (!level.alive(impact.entity) || level.classname(impact.entity) != "func_leaky") return;
  if (const Entity leak = level.temp_entity(impact.end, Event::leak)) level.net(leak).origin2 = impact.plane.normal;
}

int cursor_hint_number(std::string_view name) {
  const auto* const found =
      std::ranges::find_if(hint_numbers, [&](const auto& row) { return equal_ignoring_case(row.first, name); });
  return found != hint_numbers.end() ? found->second : 0;
}

}  // namespace gentity::et
