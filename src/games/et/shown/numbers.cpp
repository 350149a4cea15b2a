#include "games/et/shown/numbers.hpp"

#include "games/et/shown/lists.hpp"

namespace gentity::et {

int find_fixed_number(const Level& level, Entity entity) {
  if (!level.alive(entity)) return no_fixed_number;
  if (entity.slot < max_clients) return static_cast<int>(entity.slot);
  const std::vector<Entity>& numbered = shown_lists(level).numbered;
  const auto place = std::ranges::find(numbered, entity) - numbered.begin();
  return place < std::min<std::ptrdiff_t>(std::ssize(numbered), fixed_number_count)
             ? first_fixed_number + static_cast<int>(place)
             : no_fixed_number;
}

int fixed_number(Level& level, Entity entity) {
  const int known = find_fixed_number(level, entity);
  if (known != no_fixed_number || !level.alive(entity) || entity == world_entity) return known;
  ShownLists& lists = shown_lists(level);
  if (std::ssize(lists.numbered) < fixed_number_count) {
    lists.numbered.push_back(entity);
    return find_fixed_number(level, entity);
  }
  // Taking the numbers in turn lets each rest for as long as possible.
  for (int tries = 0; tries < fixed_number_count; ++tries) {
    const int place = std::clamp(lists.next_to_reuse, 0, fixed_number_count - 1);
    lists.next_to_reuse = (place + 1) % fixed_number_count;
    if (level.alive(lists.numbered[place])) continue;
    lists.numbered[place] = entity;
    return first_fixed_number + place;
  }
  return no_fixed_number;
}

}  // namespace gentity::et
