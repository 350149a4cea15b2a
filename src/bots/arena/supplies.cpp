#include "bots/arena/supplies.hpp"

#include <algorithm>
#include <utility>

#include "bots/arena/arsenal.hpp"
#include "bots/chance.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/items.hpp"
#include "games/arena/load_out.hpp"

namespace gentity::bots {
namespace {

using arena::ItemKind;

constexpr Time between_item_choices = 1s;
/// From further than this a player cannot make out whether an item is there.
constexpr float item_sight = 900;
/// The worth of merely going somewhere that the bot has not been for `tour_period`.
constexpr float worth_of_a_tour = 0.06F;
constexpr Time tour_period = 30s;

bool is_there(const Level& level, Entity item) {
  const NetState* net = level.find_net(item);
  return net != nullptr && (net->flags & entity_flag::no_draw) == 0 && level.shared(item).link.linked;
}

/// How soon a player expects an item back that they did not see taken.
Time guessed_absence(ItemKind kind) { return kind == ItemKind::weapon ? 4s : kind == ItemKind::powerup ? 30s : 15s; }

float ammo_worth(const PlayerState& player, int weapon) {
  const int ammo = player.ammo.at(weapon);
  const int ample = ample_ammo(weapon);
  if (ammo < 0 || ammo >= ample) return 0;
  const float lack = 1 - static_cast<float>(ammo) / static_cast<float>(ample);
  return weapon_worth(weapon) * lack * (arena::owns(player, weapon) ? 0.5F : 0.03F);
}

}  // namespace

const nav::FlowField* Stock::way_to(Entity item) const {
  const auto found = item ? std::ranges::find(items, item) : items.end();
  return found != items.end() ? &spots[static_cast<std::size_t>(found - items.begin())].way : nullptr;
}

float item_worth(const PlayerState& player, int item) {
  const arena::ItemType& type = arena::item_types()[item];
  const auto share = [&](int amount) {
    return static_cast<float>(amount) / static_cast<float>(std::max(player.max_health, 1));
  };
  switch (type.kind) {
    case ItemKind::weapon:
      if (arena::owns(player, type.tag)) return ammo_worth(player, type.tag);
      return weapon_worth(type.tag) * (weapon_worth(type.tag) > firepower(player) + 0.2F ? 1.2F : 0.4F);
    case ItemKind::ammo: return ammo_worth(player, type.tag);
    case ItemKind::armor:
      if (arena::has_rune(player, arena::powerup::scout)) return 0;
      return 0.9F * share(std::clamp(2 * player.max_health - player.armor, 0, type.amount));
    case ItemKind::health: {
      const int limit = player.max_health * (type.amount == 5 || type.amount == 100 ? 2 : 1);
      const float need = 1 + 4 * std::max(0.75F - share(player.health), 0.0F);
      return need * share(std::clamp(limit - player.health, 0, type.amount));
    }
    case ItemKind::powerup: return type.tag == arena::powerup::flight ? 0 : 1.5F;
    case ItemKind::holdable: return player.holdable_item == 0 && type.tag != arena::holdable::portal ? 0.4F : 0;
    case ItemKind::rune: return player.persistent_item == 0 ? 0.9F : 0;
    default: return 0;
  }
}

void Supplies::interrupt() {
  if (is_fetching()) next_choice_ = {};
  spot_.reset();
  loose_ = {};
}

bool Supplies::is_seen_missing(const Turn& turn, std::size_t spot) {
  const ItemSpot& place = stock_.spots[spot];
  const float distance = length(place.origin - turn.self.origin);
  if (turn.now < known_[spot].back_at || distance > item_sight || is_there(turn.level, stock_.items[spot]))
    return false;
  if (distance > 96 && !turn.eyes.sees(place.origin)) return false;
  known_[spot].back_at = turn.now + guessed_absence(arena::item_types()[place.item].kind);
  return true;
}

void Supplies::check_progress(const Turn& turn) {
  const nav::Runner::Status status = turn.runner.status();
  bool is_over = status != nav::Runner::Status::running;
  if (loose_) {
    is_over = is_over || !is_there(turn.level, loose_);
    if (is_over) shunned_loose_ = loose_;
  } else if (is_over) {
    Belief& belief = known_[*spot_];
    const Entity item = stock_.items[*spot_];
    belief.visited_at = turn.now;
    belief.back_at =
        std::max(belief.back_at, turn.now + guessed_absence(arena::item_types()[stock_.spots[*spot_].item].kind));
    // A good player counts the seconds from taking an item.
    const bool has_taken = status == nav::Runner::Status::arrived && was_there_ && turn.level.alive(item) &&
                           turn.level.next_think(item) > turn.now;
    if (has_taken && happens(turn.random, turn.skill.judgement)) belief.back_at = turn.level.next_think(item);
    belief.barred_until = turn.now + (status == nav::Runner::Status::arrived ? 3s : 45s);
  } else {
    was_there_ = is_there(turn.level, stock_.items[*spot_]);
    if (turn.now >= next_check_) {
      next_check_ = turn.now + 300ms;
      if (is_seen_missing(turn, *spot_)) next_choice_ = turn.now;
    }
  }
  if (!is_over) return;
  interrupt();
  whim_ = static_cast<std::uint32_t>(turn.random.next());
}

std::optional<std::size_t> Supplies::best_spot(const Turn& turn, const Wish& wish) const {
  // Under a load-out the map's items never appear, and every player knows that.
  if (arena::has_load_out(turn.level)) return std::nullopt;
  std::optional<std::size_t> best;
  float most = 0;
  const std::optional<float> direct =
      wish.onward != nullptr ? wish.onward->seconds_from(turn.runner.node()) : std::nullopt;
  const float fickleness = 1.6F - 1.2F * turn.skill.judgement;
  for (std::size_t spot = 0; spot < known_.size(); ++spot) {
    const ItemSpot& place = stock_.spots[spot];
    const Belief& belief = known_[spot];
    if (turn.now < belief.barred_until || (wish.needs_air && place.is_under_water)) continue;
    if (place.only_for.value_or(turn.self.team) != turn.self.team) continue;
    const float seconds = place.way.seconds_from(turn.runner.node()).value_or(2e9F);
    float cost = seconds;
    if (direct) {
      const float rest = wish.onward->seconds_from(place.node).value_or(2e9F);
      cost = std::max(seconds + rest - *direct, seconds / 8) / 2;
    }
    if (cost > wish.most_seconds * (spot == spot_ ? 1.5F : 1)) continue;
    float worth = turn.now + from_seconds(seconds) >= belief.back_at ? item_worth(turn.state, place.item) : 0;
    if (worth < wish.least_worth) continue;
    // A tour is better the further it leads, up to a point, so that a bot does not potter about in one corner.
    const float staleness = belief.visited_at == 0ms
                                ? 1
                                : std::min(to_seconds(turn.now - belief.visited_at) / to_seconds(tour_period), 1.0F);
    if (!place.is_under_water) worth += worth_of_a_tour * staleness * std::min(spot == spot_ ? 1 : seconds / 4, 1.0F);
    const float whim = static_cast<float>((whim_ + static_cast<std::uint32_t>(spot)) * 2654435761U >> 24) / 255;
    const float score = worth * (1 + fickleness * whim) * (spot == spot_ ? 1.4F : 1) / (seconds + 1.5F);
    if (score <= most) continue;
    most = score;
    best = spot;
  }
  return best;
}

bool Supplies::choose_loose(const Turn& turn, const Wish& wish) {
  for (const Entity item : stock_.loose) {
    if (item == shunned_loose_ || !is_there(turn.level, item)) continue;
    const Vec3 way = turn.level.shared(item).origin - turn.self.origin;
    if (length(way) > std::min(wish.most_seconds * 250, 400.0F) || std::fabs(way.z) > 64 ||
        item_worth(turn.state, turn.level.get<Item>(item).index) < std::max(wish.least_worth, 0.3F) ||
        !turn.level.find_net(item)->pos.is_stationary() || !turn.eyes.sees(turn.self.origin + way)) {
      continue;
    }
    spot_.reset();
    loose_ = item;
    turn.runner.go_to(nav::goal_of(turn.level, item));
    return true;
  }
  return false;
}

void Supplies::choose(const Turn& turn, const Wish& wish, Intent& intent) {
  next_choice_ = turn.now + between_item_choices;
  if (loose_) return;
  if (choose_loose(turn, wish)) {
    intent.place = turn.level.shared(loose_).origin;
    return;
  }
  std::optional<std::size_t> best = best_spot(turn, wish);
  if (best && is_seen_missing(turn, *best)) best = best_spot(turn, wish);
  if (best && best != spot_) turn.runner.go_to(stock_.spots[*best].way);
  was_there_ = was_there_ && best == spot_;
  spot_ = best;
}

bool Supplies::fetch(const Turn& turn, const Wish& wish, Intent& intent) {
  if (is_fetching()) check_progress(turn);
  // The way to each item is known only from a node.
  if (turn.now >= next_choice_ && turn.runner.node() != nav::no_id) choose(turn, wish, intent);
  if (!is_fetching()) return false;
  const Entity item = loose_ ? loose_ : stock_.items[*spot_];
  if (spot_) intent.place = stock_.spots[*spot_].origin;
  if (std::exchange(intent.goal, item) != item || !intent.doing.starts_with("fetch ")) {
    intent.doing = "fetch ";
    intent.doing +=
        arena::item_types()[loose_ ? turn.level.get<Item>(item).index : stock_.spots[*spot_].item].classname;
  }
  return true;
}

}  // namespace gentity::bots
