#include "bots/senses.hpp"

#include <algorithm>
#include <utility>

#include "bots/chance.hpp"
#include "engine/level/client.hpp"

namespace gentity::bots {
namespace {

/// The cosine of half the field of view, which is 120°.
constexpr float field_of_view = 0.5F;
/// A player who is this near is known to be there, whichever way the bot looks.
constexpr float within_touch = 56;
constexpr Time between_looks = 150ms;
/// An enemy who was seen this lately needs no new reaction.
constexpr Time still_expected = 700ms;
/// At this distance an enemy takes twice as long to notice.
constexpr float hard_to_spot = 2500;

bool passes_through(const Cloud& cloud, Vec3 from, Vec3 to) {
  const Vec3 line = to - from;
  const float share = std::clamp(dot(cloud.origin - from, line) / std::max(dot(line, line), 1.0F), 0.0F, 1.0F);
  return length(from + line * share - cloud.origin) < cloud.radius;
}

enum class Exposure : std::uint8_t { hidden, head, body };

Exposure exposure_of(const Viewpoint& eyes, const Presence& enemy, float distance, bool was_in_sight) {
  if (distance > enemy.seen_within || (distance > within_touch && !eyes.faces(enemy.chest))) return Exposure::hidden;
  const Trace line = eyes.level.trace({.start = eyes.self.eye, .end = enemy.chest});
  if (line.fraction == 1) return eyes.is_in_smoke(enemy.chest) ? Exposure::hidden : Exposure::body;
  const bool may_be_behind_cover = was_in_sight || distance * (1 - line.fraction) < 128;
  return may_be_behind_cover && eyes.has_line_to(enemy.eye) ? Exposure::head : Exposure::hidden;
}

float seconds_to_notice(const Viewpoint& eyes, const Presence& enemy, const Skill& skill) {
  constexpr float cosine_of_30_degrees = 0.866F;
  const Vec3 way = enemy.origin - eyes.self.origin;
  const bool is_awaited = eyes.self.is_braced && dot(way, eyes.forward) > cosine_of_30_degrees * length(way);
  return skill.reaction * (1 + length(way) / hard_to_spot) * (is_awaited ? 0.65F : 1) * (enemy.is_braced ? 1.2F : 1);
}

void track(Contact& contact, const Presence& enemy, const Skill& skill, Time now, float seconds) {
  contact.velocity += (enemy.velocity - contact.velocity) * (seconds / (seconds + skill.tracking_lag));
  // The eye goes on along the old course for a moment.
  Vec3 slip = (contact.velocity - enemy.velocity) * skill.tracking_lag;
  if (enemy.is_on_ground) slip.z = 0;
  contact.origin = enemy.origin + slip;
  contact.eye = enemy.eye + slip;
  contact.chest = (contact.shows_only_head ? enemy.eye : enemy.chest) + slip;
  contact.is_on_ground = enemy.is_on_ground;
  contact.sensed_at = contact.seen_at = now;
}

}  // namespace

bool Viewpoint::faces(Vec3 point) const {
  const Vec3 way = point - self.eye;
  return dot(way, forward) > field_of_view * length(way);
}

bool Viewpoint::is_in_smoke(Vec3 point) const {
  return std::ranges::any_of(around.clouds, [&](const Cloud& cloud) { return passes_through(cloud, self.eye, point); });
}

bool Viewpoint::has_line_to(Vec3 point, Entity target) const {
  const Trace line = level.trace({.start = self.eye, .end = point});
  return (line.fraction == 1 || (target && line.entity == target)) && !is_in_smoke(point);
}

const Contact* Senses::find(Entity player) const {
  const auto found = std::ranges::find(contacts_, player, &Contact::player);
  return found != contacts_.end() ? &*found : nullptr;
}

Contact& Senses::contact_for(Entity player) {
  const auto found = std::ranges::find(contacts_, player, &Contact::player);
  return found != contacts_.end() ? *found : contacts_.emplace_back(Contact{.player = player});
}

/// A sound or a hit gives a direction, and the distance only roughly.
void Senses::guess(const Viewpoint& eyes, const Presence& enemy, Random& random) {
  Contact& contact = contact_for(enemy.player);
  const Time now = eyes.level.now();
  if (contact.is_in_sight || (contact.sensed_at != 0ms && now - contact.sensed_at < 450ms)) return;
  const float doubt = length(enemy.origin - eyes.self.origin) / 8;
  const Vec3 error{between(random, -doubt, doubt), between(random, -doubt, doubt), 0};
  contact.origin = enemy.origin + error;
  contact.eye = enemy.eye + error;
  contact.chest = enemy.chest + error;
  contact.velocity = {};
  contact.sensed_at = now;
}

void Senses::feel(const Viewpoint& eyes, Random& random) {
  const PlayerState& state = player_state_of(eyes.level, eyes.self.player);
  const int vitality = state.health + state.armor;
  // A surplus of health and one of armor each run down by one in a second.
  const bool is_hurt = std::exchange(vitality_, vitality) > vitality + 2;
  const Presence* attacker = is_hurt ? eyes.around.find(state.standing.attacker) : nullptr;
  if (attacker == nullptr || !are_enemies(eyes.self, *attacker)) return;
  hurt_at_ = eyes.level.now();
  attacker_ = attacker->player;
  if (attacker->is_alive) guess(eyes, *attacker, random);
}

void Senses::update(const Viewpoint& eyes, const Skill& skill, Random& random) {
  const Time now = eyes.level.now();
  const Time before = std::exchange(updated_at_, now);
  const Presence& self = eyes.self;
  feel(eyes, random);

  // The bots take turns to look about, so that each frame has its share of the traces.
  const Time offset = 50ms * self.player.slot;
  const bool looks = (now + offset) / between_looks != (before + offset) / between_looks;
  for (const Presence& enemy : looks ? std::span(eyes.around.players) : std::span<const Presence>()) {
    if (!enemy.is_alive || !are_enemies(self, enemy)) continue;
    const Contact* known = find(enemy.player);
    const bool was_in_sight = known != nullptr && known->is_in_sight;
    const float distance = length(enemy.origin - self.origin);
    const Exposure exposure = exposure_of(eyes, enemy, distance, was_in_sight);
    if (exposure == Exposure::hidden) {
      if (was_in_sight) contact_for(enemy.player).is_in_sight = contact_for(enemy.player).is_noticed = false;
      if (distance < enemy.heard_within * skill.hearing) guess(eyes, enemy, random);
      continue;
    }
    Contact& contact = contact_for(enemy.player);
    contact.shows_only_head = exposure == Exposure::head;
    if (std::exchange(contact.is_in_sight, true)) continue;
    if (contact.seen_at == 0ms || now - contact.seen_at > still_expected) contact.sighted_at = now;
    contact.velocity = enemy.velocity;
  }

  const float seconds = to_seconds(std::min(now - before, Time(200)));
  std::erase_if(contacts_, [&](Contact& contact) {
    // Everyone is told of a death.
    const Presence* enemy = eyes.around.find(contact.player);
    if (enemy == nullptr || !enemy->is_alive || !are_enemies(self, *enemy)) return true;
    if (!contact.is_in_sight) return to_seconds(now - contact.sensed_at) > skill.memory;
    track(contact, *enemy, skill, now, seconds);
    contact.is_noticed =
        contact.is_noticed || to_seconds(now - contact.sighted_at) >= seconds_to_notice(eyes, *enemy, skill);
    return false;
  });
}

const Contact* Senses::most_pressing(Vec3 from, Entity present) const {
  const Contact* best = nullptr;
  float least = 0;
  for (const Contact& contact : contacts_) {
    if (!contact.is_noticed) continue;
    const float distance = length(contact.origin - from) * (contact.player == present ? 0.5F : 1) *
                           (contact.player == attacker_ ? 0.7F : 1);
    if (best != nullptr && distance >= least) continue;
    best = &contact;
    least = distance;
  }
  return best;
}

const Contact* Senses::latest() const {
  const auto found = std::ranges::max_element(contacts_, {}, &Contact::sensed_at);
  return found != contacts_.end() ? &*found : nullptr;
}

}  // namespace gentity::bots
