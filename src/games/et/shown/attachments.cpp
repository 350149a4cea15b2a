#include "games/et/shown/attachments.hpp"

#include <fmt/core.h>

#include "games/et/script/scripted_motion.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/numbers.hpp"

namespace gentity::et {
namespace {

/// The stock server leaves the first string empty.
constexpr int most_attachments = configstring::attachments.count - 1;
/// A chain that is longer than this counts as a circle.
constexpr int longest_chain = 64;

bool is_in_force(const Level& level, const Attachment& attachment) {
  if (!level.alive(attachment.parent) || attachment.parent.slot < max_clients) return false;
  if (const PlayerState* player = level.player_state(attachment.child)) {
    return (player->flags & entity_flag::on_tag) != 0;
  }
  const auto* motion = level.find<SplineState>(attachment.child);
  return motion != nullptr && motion->parent == attachment.parent;
}

Entity published_parent(const Level& level, Entity child) {
  const std::vector<Attachment>& attachments = shown_lists(level).attachments;
  const auto found = std::ranges::find(attachments, child, &Attachment::child);
  return found != attachments.end() && is_in_force(level, *found) ? found->parent : Entity{};
}

bool is_on_its_way(const Level& level, Entity entity) {
  const NetState* net = level.find_net(entity);
  if (net == nullptr || net->pos.type != TrajectoryType::interpolate) return false;
  const SharedState& shared = level.shared(entity);
  return shared.link.linked && (shared.server_flags & server_flag::no_client) == 0 &&
         find_fixed_number(level, entity) != no_fixed_number;
}

}  // namespace

void publish_attachment(Level& level, Entity child, Entity parent, std::string_view tag) {
  const int child_number = fixed_number(level, child);
  const int parent_number = fixed_number(level, parent);
  if (child_number == no_fixed_number || parent_number == no_fixed_number) return;

  std::vector<Attachment>& attachments = shown_lists(level).attachments;
  auto place = std::ranges::find_if(attachments, [&](const Attachment& each) { return each.child.slot == child.slot; });
  if (place == attachments.end()) {
    place = std::ranges::find_if(attachments, [&](const Attachment& each) { return !is_in_force(level, each); });
  }
  if (place - attachments.begin() >= most_attachments) return;
  if (place == attachments.end()) place = attachments.emplace(place);
  *place = {child, parent};
  set_configstring(level, configstring::attachments[1 + static_cast<int>(place - attachments.begin())],
                   fmt::format("{} {} {}", child_number, parent_number, as_word(tag)));
}

Entity shown_parent(const Level& level, Entity child) {
  const Entity parent = published_parent(level, child);
  Entity ancestor = parent;
  for (int steps = 0; ancestor && steps < longest_chain; ++steps) ancestor = published_parent(level, ancestor);
  return ancestor ? Entity{} : parent;
}

Entity shown_leader(const Level& level, Entity wagon) {
  Entity leader;
  Entity each = wagon;
  for (int steps = 0; steps < longest_chain && is_on_its_way(level, each); ++steps) {
    const auto* motion = level.find<SplineState>(each);
    if (motion == nullptr || level.alive(motion->parent)) break;
    if (!motion->leader)
      return motion->on_chords && client_spline_number(level, motion->curve) != 0 ? leader : Entity{};
    each = motion->leader;
    if (!leader) leader = each;
  }
  return {};
}

}  // namespace gentity::et
