#include "net/viewer.hpp"

namespace gentity::net {
namespace {

/// An event is taken off its entity after this, so that it does not fire for a client that starts to record.
constexpr Time event_display = 300ms;
constexpr Time event_room_hold = 10s;
/// What is shown already counts as this much nearer, so that nothing flickers at the cut.
constexpr float incumbent_factor = 0.7F;

std::vector<Candidate>& of_kind(Candidates& candidates, Kind kind) {
  return candidates[static_cast<std::size_t>(kind)];
}

/// The others use the event's parameter for something else.
bool carries_events(const NetState& net) { return net.type != EntityType::speaker && net.type != EntityType::portal; }

}  // namespace

Viewer::Viewer(int client, Number end) : client_(client), end_(end), numbers_(end), seats_(end) {}

void Viewer::start_over(const Scene& scene) {
  numbers_ = Numbers(end_);
  seats_.assign(end_, {});
  parcels_.clear();
  held_.clear();
  next_happening_ = scene.end_of_happenings();
}

const std::vector<Shown>& Viewer::compose(const Scene& scene, const SnapshotRoom& room) {
  const PlayerState& player = *scene.player(client_);
  now_ = scene.now();
  own_ = player.client & (max_clients - 1);
  ++composed_;
  collect_parcels(scene, player, room.entities);
  const std::size_t capacity = room.entities - unused_room_for_events(room.entities);
  visible_ = gather(scene, player, capacity);
  choose(candidates_, capacity, chosen_);
  seat(scene, room);
  return shown_;
}

/// Drops the events that have arrived or grown stale, and takes up the new ones.
void Viewer::collect_parcels(const Scene& scene, const PlayerState& player, std::size_t most) {
  std::erase_if(parcels_, [&](const Parcel& parcel) {
    if (parcel.delivered || (parcel.number && is_confirmed(seats_[*parcel.number].since))) return true;
    if (parcel.happening >= scene.first_happening()) return false;
    if (!parcel.number) ++left_out_.events_so_far;
    return true;
  });

  // A client that has only now entered is not told what happened while it loaded.
  std::uint64_t first = std::max(next_happening_, scene.first_happening());
  next_happening_ = scene.end_of_happenings();
  while (held_.empty() && first < next_happening_ && scene.happening(first).time < now_) ++first;

  std::vector<Candidate>& fresh = of_kind(candidates_, Kind::event);
  fresh.clear();
  for (std::uint64_t number = first; number < next_happening_; ++number) {
    const Happening& happening = scene.happening(number);
    if ((happening.audience & only(client_)) == 0 || (happening.predicted && happening.source.slot == own_)) continue;
    fresh.push_back({remoteness_of(happening, player), static_cast<std::uint32_t>(number - first)});
  }
  if (fresh.size() > most) {
    left_out_.events_so_far += fresh.size() - most;
    keep_best(fresh, most);
    std::ranges::sort(fresh, {}, &Candidate::index);
  }
  for (const Candidate candidate : fresh) parcels_.push_back({first + candidate.index});
}

/// The room that events needed lately stays theirs, or each would make the least important entity blink.
std::size_t Viewer::unused_room_for_events(std::size_t capacity) {
  const std::size_t needed = std::min(parcels_.size(), capacity / 4);
  if (needed >= event_room_ || now_ > event_room_until_) {
    event_room_ = needed;
    event_room_until_ = now_ + event_room_hold;
  }
  return event_room_ - needed;
}

bool Viewer::was_shown(Entity entity) const {
  const std::optional<Number> number = numbers_.find(entity);
  return number && seats_[*number].since != 0;
}

/// Returns how many entities are visible.
std::size_t Viewer::gather(const Scene& scene, const PlayerState& player, std::size_t capacity) {
  for (std::vector<Candidate>& list : candidates_) list.clear();
  const std::vector<Sendable>& entities = scene.entities();
  const std::vector<Audience>& audiences = scene.audiences();
  std::size_t visible = 0;
  for (std::uint32_t index = 0; index < entities.size(); ++index) {
    if ((audiences[index] & only(client_)) == 0 || entities[index].entity.slot == own_) continue;
    const Sendable& sendable = entities[index];
    const float remoteness = sendable.kind == Kind::player ? 0 : remoteness_of(sendable, player);
    of_kind(candidates_, sendable.kind).push_back({remoteness, index});
    ++visible;
  }
  if (visible + parcels_.size() > capacity) {
    for (std::vector<Candidate>& list : candidates_) {
      keep_best(list, 2 * capacity);
      for (Candidate& candidate : list) {
        if (was_shown(entities[candidate.index].entity)) candidate.remoteness *= incumbent_factor;
      }
    }
  }
  for (std::uint32_t index = 0; index < parcels_.size(); ++index) {
    const Parcel& parcel = parcels_[index];
    const float remoteness = parcel.number ? -1 : remoteness_of(scene.happening(parcel.happening), player);
    of_kind(candidates_, Kind::event).push_back({remoteness, index});
  }
  return visible;
}

/// Gives numbers to what was chosen, as far as there is room for newcomers.
void Viewer::seat(const Scene& scene, const SnapshotRoom& room) {
  std::size_t unconfirmed = std::ranges::count_if(
      held_, [&](Number number) { return number >= max_clients && !is_confirmed(seats_[number].since); });
  const auto admit = [&](Entity entity, bool is_urgent) -> std::optional<Number> {
    const std::optional<Number> known = numbers_.find(entity);
    if (known && seats_[*known].since != 0) return known;
    if (!is_urgent && unconfirmed >= room.unconfirmed) return std::nullopt;
    if (!is_urgent) ++unconfirmed;
    return numbers_.take(entity);
  };

  // Half of the room for newcomers is kept for events, which cannot wait. Entities go first, so that events can ride.
  const std::size_t kept = std::min(of_kind(candidates_, Kind::event).size(), room.unconfirmed / 2);
  unconfirmed += kept;
  shown_.assign(chosen_.size(), {});
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    if (chosen_[i].kind == Kind::event) continue;
    const Sendable& sendable = scene.entities()[chosen_[i].index];
    const std::optional<Number> number = admit(sendable.entity, chosen_[i].kind == Kind::player);
    if (!number) continue;
    shown_[i] = {.number = *number, .sendable = &sendable};
    seats_[*number].composed = composed_;
    seats_[*number].carries_events = carries_events(*sendable.net);
    expire_event(seats_[*number]);
  }
  seats_[own_].composed = composed_;
  seats_[own_].carries_events = true;
  expire_event(seats_[own_]);
  for (Parcel& parcel : parcels_) {
    if (!parcel.number) parcel.delivered = put_on_source(scene.happening(parcel.happening));
  }

  unconfirmed -= kept;
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    if (chosen_[i].kind != Kind::event) continue;
    Parcel& parcel = parcels_[chosen_[i].index];
    if (!parcel.delivered && !parcel.number) parcel.number = admit({}, false);
    if (!parcel.number) continue;
    shown_[i] = {.number = *parcel.number, .happening = &scene.happening(parcel.happening)};
    seats_[*parcel.number].composed = composed_;
  }
  std::erase_if(shown_, [](const Shown& shown) { return shown.sendable == nullptr && shown.happening == nullptr; });
}

void Viewer::expire_event(Seat& seat) const {
  if (seat.event.event != Event::none && is_confirmed(seat.event_since) && now_ > seat.event_time + event_display) {
    seat.event.event = Event::none;
  }
}

bool Viewer::put_on_source(const Happening& happening) {
  const std::optional<Number> number = numbers_.find(happening.source);
  if (!number) return false;
  Seat& seat = seats_[*number];
  if (seat.composed != composed_ || !seat.carries_events) return false;
  if (seat.event.event != Event::none && !is_confirmed(seat.event_since)) return false;
  seat.event.raise(happening.picture.carried.event, happening.picture.event.parameter);
  seat.event_since = 0;
  seat.event_time = now_;
  return true;
}

void Viewer::sent(std::uint32_t sequence, std::size_t count) {
  const auto stamp = [&](Seat& seat) {
    if (seat.since == 0) seat.since = sequence;
    if (seat.event_since == 0) seat.event_since = sequence;
  };
  stamp(seats_[own_]);
  std::size_t entities = 0;
  for (std::size_t i = 0; i < shown_.size(); ++i) {
    Seat& seat = seats_[shown_[i].number];
    if (i >= count) {
      seat.composed = 0;
      held_.push_back(shown_[i].number);
    } else {
      stamp(seat);
      if (shown_[i].sendable != nullptr) ++entities;
    }
  }

  for (Parcel& parcel : parcels_) {
    if (parcel.number && seats_[*parcel.number].since == 0) parcel.number.reset();  // cut before it was ever sent
  }
  for (const Number number : held_) {
    Seat& seat = seats_[number];
    if (seat.composed == composed_) continue;
    // An entity that comes back into view would fire whatever event it still had.
    seat = {.event = {.counter = seat.event.counter}};
    numbers_.release(number, held_at_);
  }
  // An event that lost its place may have fired, so it is not sent again.
  std::erase_if(parcels_, [&](const Parcel& parcel) { return parcel.number && seats_[*parcel.number].since == 0; });

  held_.assign(1, own_);
  for (std::size_t i = 0; i < count; ++i) held_.push_back(shown_[i].number);
  held_at_ = now_;
  left_out_.entities = visible_ - entities;
  left_out_.entities_so_far += left_out_.entities;
}

void Viewer::acknowledge(std::uint32_t sequence, Time time) {
  if (sequence <= acknowledged_) return;
  acknowledged_ = sequence;
  numbers_.acknowledge(time);
}

std::optional<Number> Viewer::number_of(Entity entity) const {
  const std::optional<Number> number = numbers_.find(entity);
  return number && (*number < max_clients || seats_[*number].composed == composed_) ? number : std::nullopt;
}

}  // namespace gentity::net
