#include "bots/et/class_choice.hpp"

#include "games/et/match/joining.hpp"

namespace gentity::bots {
namespace {

using enum et::PlayerClass;

// The places in a team, in the order in which they are filled. A larger team starts again at the top.
constexpr std::array attacking_classes{engineer, medic, engineer, field_ops, medic, covert_ops, soldier, medic};
constexpr std::array defending_classes{engineer, medic, field_ops, soldier, medic, engineer, covert_ops, medic};

/// The weapon of a team's player of this class who has this many like them.
et::Weapon weapon_for(et::PlayerClass player_class, int others) {
  constexpr std::array heavy{et::Weapon::panzerfaust, et::Weapon::flamethrower, et::Weapon::none};
  if (player_class == soldier) return heavy.at(static_cast<std::size_t>(others) % heavy.size());
  if (player_class == covert_ops) return others % 2 == 0 ? et::Weapon::fg42 : et::Weapon::none;
  return player_class == engineer && others % 3 == 2 ? et::Weapon::garand : et::Weapon::none;
}

}  // namespace

ClassPick pick_class(const Level& level, Entity player, Team team, const TeamNeeds& needs) {
  std::array<int, et::class_count> others{};
  std::size_t size = 1;
  for (const Entity mate : players(level)) {
    if (mate == player || et::team_of(level, mate) != team) continue;
    ++others.at(static_cast<std::size_t>(level.get<et::ClientPersistent>(mate).next_class));
    ++size;
  }
  const auto allows = [&](et::PlayerClass player_class, et::Weapon weapon) {
    return et::why_cannot_choose(level, player, team, player_class, weapon).empty();
  };

  // The places that the others leave open. There is at least one, unless the server's limits close it.
  const auto& usual = needs.attacks ? attacking_classes : defending_classes;
  std::vector<et::PlayerClass> places(size + usual.size());
  for (std::size_t place = 0; place < places.size(); ++place) places[place] = usual.at(place % usual.size());
  if (needs.specialist) places.insert(places.begin() + 1, *needs.specialist);
  std::erase_if(places, [&](et::PlayerClass player_class) { return !allows(player_class, et::Weapon::none); });
  places.resize(std::min(places.size(), size));
  std::array<int, et::class_count> unplaced = others;
  std::vector<et::PlayerClass> open;
  for (const et::PlayerClass place : places) {
    if (unplaced.at(static_cast<std::size_t>(place))-- <= 0) open.push_back(place);
  }

  const auto* own = level.find<et::ClientPersistent>(player);
  // The team cannot do without its only engineer or specialist.
  if (!open.empty() && (open.front() == engineer || open.front() == needs.specialist) &&
      others.at(static_cast<std::size_t>(open.front())) == 0)
    open.resize(1);
  if (own != nullptr && (open.empty() || std::ranges::count(open, own->next_class) > 0))
    return {own->next_class, own->next_weapon};
  const et::PlayerClass chosen = open.empty() ? soldier : open.front();
  const et::Weapon weapon = weapon_for(chosen, others.at(static_cast<std::size_t>(chosen)));
  return {chosen, allows(chosen, weapon) ? weapon : et::Weapon::none};
}

}  // namespace gentity::bots
