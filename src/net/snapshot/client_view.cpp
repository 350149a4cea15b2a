#include "net/snapshot/client_view.hpp"

#include <span>

namespace gentity::net {
namespace {

/// An event is taken off its entity after this, so that it does not fire for a client that starts to record.
constexpr Time event_display = 300ms;
constexpr Time event_room_hold = 10s;
/// What is shown already counts as this much nearer, so that nothing flickers at the cut.
constexpr float hysteresis_factor = 0.7F;

std::vector<SnapshotCandidate>& of_category(CandidateLists& candidates, EntityCategory category) {
  return candidates[static_cast<std::size_t>(category)];
}

/// The others use the event's parameter for something else.
bool carries_events(const NetState& net) { return net.type != EntityType::speaker && net.type != EntityType::portal; }

}  // namespace

ClientView::ClientView(int client, EntityNumber end, const ViewRules& rules)
    : client_(client),
      end_(end),
      rules_(rules),
      numbers_(end, rules.fixed_numbers),
      rings_(rules.event_rings ? end : 0),
      number_states_(end) {}

void ClientView::reset(const SnapshotScene& scene) {
  numbers_ = EntityNumberMap(end_, rules_.fixed_numbers);
  rings_.assign(rings_.size(), {});
  number_states_.assign(end_, {});
  pending_events_.clear();
  held_.clear();
  next_event_ = scene.end_of_events();
}

const std::vector<SnapshotEntity>& ClientView::build(const SnapshotScene& scene, const SnapshotLimits& limits) {
  const PlayerState& player = *scene.player(client_);
  now_ = scene.now();
  own_ = player.client & (max_clients - 1);
  ++build_count_;
  prefetch_numbers();
  update_pending_events(scene, player, limits.entities);
  const std::size_t capacity = limits.entities - unused_room_for_events(limits.entities);
  visible_ = gather(scene, player, capacity);
  choose(candidates_, capacity, chosen_);
  assign_numbers(scene, limits);
  return shown_;
}

/// A client's numbers have left the cache since its last snapshot, and fetching them together is much faster.
void ClientView::prefetch_numbers() const {
  constexpr std::ptrdiff_t usual_newcomers = 16;
  const auto prefetch = [&](EntityNumber number) {
    __builtin_prefetch(&number_states_[number]);
    numbers_.prefetch(number);
  };
  std::ranges::for_each(held_, prefetch);
  std::for_each_n(numbers_.idle().begin(), std::min(usual_newcomers, std::ssize(numbers_.idle())), prefetch);
}

/// Drops the events that have arrived or grown stale, and takes up the new ones.
void ClientView::update_pending_events(const SnapshotScene& scene, const PlayerState& player, std::size_t most) {
  std::erase_if(pending_events_, [&](const PendingEvent& pending) {
    if (pending.delivered || (pending.number && is_confirmed(number_states_[*pending.number].since))) return true;
    if (pending.queued_event >= scene.first_event()) return false;
    if (!pending.number) ++left_out_.events_so_far;
    return true;
  });

  // A client that has only now entered is not told what happened while it loaded.
  std::uint64_t first = std::max(next_event_, scene.first_event());
  next_event_ = scene.end_of_events();
  while (held_.empty() && first < next_event_ && scene.queued_event(first).time < now_) ++first;

  std::vector<SnapshotCandidate>& fresh = of_category(candidates_, EntityCategory::event);
  fresh.clear();
  for (std::uint64_t number = first; number < next_event_; ++number) {
    const QueuedEvent& queued_event = scene.queued_event(number);
    if ((queued_event.audience & client_bit(client_)) == 0 ||
        (queued_event.predicted && queued_event.source.slot == own_))
      continue;
    fresh.push_back({0, static_cast<std::uint32_t>(number - first)});
  }
  if (fresh.size() > most) {
    for (SnapshotCandidate& candidate : fresh) {
      candidate.priority_distance = priority_distance_of(scene.queued_event(first + candidate.index), player);
    }
    left_out_.events_so_far += fresh.size() - most;
    keep_best(fresh, most);
    std::ranges::sort(fresh, {}, &SnapshotCandidate::index);
  }
  for (const SnapshotCandidate candidate : fresh) pending_events_.push_back({first + candidate.index});
}

/// The room that events needed lately stays theirs, or each would make the least important entity blink.
std::size_t ClientView::unused_room_for_events(std::size_t capacity) {
  const std::size_t needed = std::min(pending_events_.size(), capacity / 4);
  if (needed >= event_room_ || now_ > event_room_until_) {
    event_room_ = needed;
    event_room_until_ = now_ + event_room_hold;
  }
  return event_room_ - needed;
}

bool ClientView::was_shown(Entity entity) const {
  const std::optional<EntityNumber> number = numbers_.find(entity);
  return number && number_states_[*number].since != 0;
}

/// Returns how many entities are visible.
std::size_t ClientView::gather(const SnapshotScene& scene, const PlayerState& player, std::size_t capacity) {
  for (std::vector<SnapshotCandidate>& list : candidates_) list.clear();
  const std::vector<SendableEntity>& entities = scene.entities();
  const std::vector<ClientMask>& audiences = scene.audiences();
  std::size_t visible = scene.still().visible_count(client_);
  if (visible != 0) gather_still(scene.still(), player, 2 * capacity);
  for (std::uint32_t index = 0; index < entities.size(); ++index) {
    if ((audiences[index] & client_bit(client_)) == 0 || entities[index].entity.slot == own_) continue;
    const SendableEntity& sendable = entities[index];
    if (sendable.category == EntityCategory::player || (sendable.essential_to & client_bit(client_)) != 0) {
      of_category(candidates_, EntityCategory::player).push_back({0, sendable.entity.slot});
    } else {
      of_category(candidates_, sendable.category)
          .push_back({priority_distance_of(sendable, player), sendable.entity.slot});
    }
    ++visible;
  }
  if (visible + pending_events_.size() > capacity) {
    keep_best(of_category(candidates_, EntityCategory::player), 2 * capacity);
    for (const EntityCategory category : {EntityCategory::solid, EntityCategory::missile, EntityCategory::scenery}) {
      std::vector<SnapshotCandidate>& list = of_category(candidates_, category);
      keep_best(list, 2 * capacity);
      const auto strangers =
          std::ranges::partition(list, [&](SnapshotCandidate candidate) { return numbers_.may_have(candidate.index); });
      const std::span known(list.begin(), strangers.begin());
      for (const SnapshotCandidate candidate : known) scene.still().prefetch_entry(candidate.index);
      for (SnapshotCandidate& candidate : known) {
        if (was_shown(scene.entity_in(candidate.index).entity)) candidate.priority_distance *= hysteresis_factor;
      }
    }
  }
  for (std::uint32_t index = 0; index < pending_events_.size(); ++index) {
    const PendingEvent& pending = pending_events_[index];
    const float priority_distance =
        pending.number ? -1 : priority_distance_of(scene.queued_event(pending.queued_event), player);
    of_category(candidates_, EntityCategory::event).push_back({priority_distance, index});
  }
  return visible;
}

/// Adds the best `count` of each category, and perhaps some more.
void ClientView::gather_still(const StillEntities& still, const PlayerState& player, std::size_t count) {
  for (const EntityCategory category : {EntityCategory::solid, EntityCategory::scenery}) {
    still.find_nearest(category, client_, eyes_of(player), count, of_category(candidates_, category));
  }
  // These two rank first at any distance.
  for (const Entity entity : {player.ground, player.jump_pad}) {
    if (!still.is_visible(entity, client_)) continue;
    const SendableEntity& sendable = *still.find(entity.slot);
    std::vector<SnapshotCandidate>& list = of_category(candidates_, sendable.category);
    std::erase_if(list, [&](SnapshotCandidate candidate) { return candidate.index == entity.slot; });
    list.push_back({priority_distance_of(sendable, player), entity.slot});
  }
}

/// Gives numbers to what was chosen, as far as there is room for newcomers.
void ClientView::assign_numbers(const SnapshotScene& scene, const SnapshotLimits& limits) {
  std::size_t unconfirmed = std::ranges::count_if(
      held_, [&](EntityNumber number) { return number >= max_clients && !is_confirmed(number_states_[number].since); });
  const auto admit = [&](Entity entity, bool is_urgent) -> std::optional<EntityNumber> {
    const std::optional<EntityNumber> known = numbers_.find(entity);
    if (known && number_states_[*known].since != 0) return known;
    if (!is_urgent && unconfirmed >= limits.unconfirmed) return std::nullopt;
    if (!is_urgent) ++unconfirmed;
    const std::optional<EntityNumber> taken = numbers_.take(entity);
    if (taken && !known && rules_.event_rings) rings_[*taken] = {};
    return taken;
  };

  // Half of the room for newcomers is kept for events, which cannot wait. Entities go first, so that events can ride.
  const std::size_t kept = std::min(of_category(candidates_, EntityCategory::event).size(), limits.unconfirmed / 2);
  unconfirmed += kept;
  shown_.assign(chosen_.size(), {});
  for (const ChosenCandidate chosen : chosen_) scene.still().prefetch_entry(chosen.index);
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    if (chosen_[i].category == EntityCategory::event) continue;
    const SendableEntity& sendable = scene.entity_in(chosen_[i].index);
    if (rules_.fixed_numbers != 0) numbers_.fix(sendable.entity, sendable.fixed_number);
    const std::optional<EntityNumber> number = admit(sendable.entity, chosen_[i].category == EntityCategory::player);
    if (!number) continue;
    shown_[i] = {.number = *number, .sendable = &sendable};
    if (sendable.entity.slot < scene.first_still_slot) continue;
    prefetch_bytes(sendable.net, sizeof(NetState));
    prefetch_bytes(sendable.shared, sizeof(SharedState));
  }
  for (const SnapshotEntity& shown : shown_) {
    if (shown.sendable == nullptr) continue;
    const NetState& net = *shown.sendable->net;
    NumberState& state = number_states_[shown.number];
    state.last_build = build_count_;
    state.carries_events = carries_events(net);
    state.is_corpse = net.type == EntityType::corpse && shown.sendable->shared->brush_model == 0;
    expire_event(state);
  }
  number_states_[own_].last_build = build_count_;
  number_states_[own_].carries_events = true;
  expire_event(number_states_[own_]);
  for (PendingEvent& pending : pending_events_) {
    if (pending.number) continue;
    const QueuedEvent& queued_event = scene.queued_event(pending.queued_event);
    pending.delivered = rules_.event_rings ? add_to_ring(queued_event) || !name_subjects(pending, queued_event)
                                           : attach_to_source(queued_event);
  }

  unconfirmed -= kept;
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    if (chosen_[i].category != EntityCategory::event) continue;
    PendingEvent& pending = pending_events_[chosen_[i].index];
    if (!pending.delivered && !pending.number) pending.number = admit({}, false);
    if (!pending.number) continue;
    shown_[i] = {.number = *pending.number,
                 .queued_event = &scene.queued_event(pending.queued_event),
                 .subjects = pending.subjects};
    number_states_[*pending.number].last_build = build_count_;
  }
  std::erase_if(shown_,
                [](const SnapshotEntity& shown) { return shown.sendable == nullptr && shown.queued_event == nullptr; });
}

void ClientView::expire_event(NumberState& state) const {
  if (state.event.event != Event::none && is_confirmed(state.event_since) && now_ > state.event_time + event_display) {
    state.event.event = Event::none;
  }
}

bool ClientView::attach_to_source(const QueuedEvent& queued_event) {
  const std::optional<EntityNumber> number = numbers_.find(queued_event.source);
  if (!number) return false;
  NumberState& state = number_states_[*number];
  if (state.last_build != build_count_ || !state.carries_events) return false;
  if (state.event.event != Event::none && !is_confirmed(state.event_since)) return false;
  state.event.raise(queued_event.temp_entity.carried.event, queued_event.temp_entity.event.parameter);
  state.event_since = 0;
  state.event_time = now_;
  return true;
}

/// Returns false if the event needs an entity of its own.
bool ClientView::add_to_ring(const QueuedEvent& queued_event) {
  const std::optional<EntityNumber> number = numbers_.find(queued_event.source);
  if (!number) return false;
  const NumberState& state = number_states_[*number];
  const bool is_shown = state.last_build == build_count_;
  RingState& ring = rings_[*number];
  std::uint32_t& place = ring.since[ring.events.sequence & 3];
  if (*number < max_clients) {
    if (!is_shown) return true;
  } else if (!is_shown || !is_confirmed(state.since) || (place != 0 && !is_confirmed(place))) {
    return false;
  }
  place = RingState::unsent;
  ring.events.raise(queued_event.temp_entity.carried.event, queued_event.temp_entity.event.parameter);
  ring.events.sequence &= 255;
  return true;
}

/// Returns false if the event means nothing to this client. A subject may have gone since the last snapshot.
bool ClientView::name_subjects(PendingEvent& pending, const QueuedEvent& queued_event) const {
  bool knows_one = false;
  bool knows_all = true;
  const auto name = [&](Entity subject) {
    const std::optional<EntityNumber> number = numbers_.find(subject);
    const bool is_known =
        number && (number_states_[*number].since != 0 || number_states_[*number].last_build == build_count_);
    const bool is_body = is_known && (*number < max_clients || number_states_[*number].is_corpse);
    knows_one |= is_body;
    knows_all &= is_body || !subject;
    return is_known || subject.slot < max_clients ? number : std::nullopt;
  };
  pending.subjects = {name(queued_event.temp_entity.other), name(queued_event.temp_entity.other2)};
  return (knows_one && knows_all) || !queued_event.needs_subject;
}

void ClientView::sent(std::uint32_t sequence, std::size_t count) {
  const auto stamp = [&](NumberState& state) {
    if (state.since == 0) state.since = sequence;
    if (state.event_since == 0) state.event_since = sequence;
  };
  stamp(number_states_[own_]);
  std::size_t entities = 0;
  for (std::size_t i = 0; i < shown_.size(); ++i) {
    NumberState& state = number_states_[shown_[i].number];
    if (i >= count) {
      state.last_build = 0;
      held_.push_back(shown_[i].number);
    } else {
      stamp(state);
      if (rules_.event_rings) std::ranges::replace(rings_[shown_[i].number].since, RingState::unsent, sequence);
      if (shown_[i].sendable != nullptr) ++entities;
    }
  }

  for (PendingEvent& pending : pending_events_) {
    if (pending.number && number_states_[*pending.number].since == 0)
      pending.number.reset();  // cut before it was ever sent
  }
  for (const EntityNumber number : held_) {
    NumberState& state = number_states_[number];
    if (state.last_build == build_count_) continue;
    // An entity that comes back into view would fire whatever event it still had.
    state = {.event = {.counter = state.event.counter}};
    numbers_.release(number, held_at_);
  }
  // An event that lost its place may have fired, so it is not sent again.
  std::erase_if(pending_events_, [&](const PendingEvent& pending) {
    return pending.number && number_states_[*pending.number].since == 0;
  });

  held_.assign(1, own_);
  for (std::size_t i = 0; i < count; ++i) held_.push_back(shown_[i].number);
  held_at_ = now_;
  left_out_.entities = visible_ - entities;
  left_out_.entities_so_far += left_out_.entities;
}

void ClientView::acknowledge(std::uint32_t sequence, Time time) {
  if (sequence <= acknowledged_) return;
  acknowledged_ = sequence;
  numbers_.acknowledge(time);
}

std::optional<EntityNumber> ClientView::number_of(Entity entity) const {
  const std::optional<EntityNumber> number = numbers_.find(entity);
  return number && (*number < max_clients || number_states_[*number].last_build == build_count_) ? number
                                                                                                 : std::nullopt;
}

}  // namespace gentity::net
