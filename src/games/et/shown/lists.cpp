#include "games/et/shown/lists.hpp"

#include "engine/level/shader_swap.hpp"
#include "games/et/shown/fire_team_status.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/shader_swaps.hpp"

namespace gentity::et {
namespace {

/// Each is looked at for every snapshot.
constexpr std::size_t most_listed = 1024;

}  // namespace

void Attachment::declare(Fields& fields) {
  fields.state("child", child);
  fields.state("parent", parent);
}

void SightMarker::declare(Fields& fields) {
  fields.state("marker", marker);
  fields.state("subject", subject);
}

void Emitter::declare(Fields& fields) {
  fields.state("entity", entity);
  fields.state("event", event);
  fields.state("period", period);
}

void DebrisPiece::declare(Fields& fields) {
  fields.state("name", name);
  fields.state("target", target);
  fields.state("model", model);
  fields.state("speed", speed);
  fields.state("origin", origin);
  fields.state("velocity", velocity);
}

void ShownLists::declare(Fields& fields) {
  fields.state("numbered", numbered, "The entities that have the same number for every client.");
  fields.state("next_to_reuse", next_to_reuse);
  fields.state("objective_triggers", objective_triggers, "In the order in which clients number them.");
  fields.state("attachments", attachments);
  fields.state("sight_markers", sight_markers);
  fields.state("emitters", emitters);
  fields.state("debris", debris);
  fields.state("spawn_menu", spawn_menu);
}

ShownLists& shown_lists(Level& level) {
  auto* lists = level.find<ShownLists>(world_entity);
  return lists != nullptr ? *lists : level.add<ShownLists>(world_entity);
}

const ShownLists& shown_lists(const Level& level) {
  static const ShownLists none;
  const auto* lists = level.find<ShownLists>(world_entity);
  return lists != nullptr ? *lists : none;
}

void add_emitter(Level& level, const Emitter& emitter) {
  std::vector<Emitter>& emitters = shown_lists(level).emitters;
  std::erase_if(emitters,
                [&](const Emitter& each) { return each.entity == emitter.entity || !level.alive(each.entity); });
  if (emitters.size() < most_listed) emitters.push_back(emitter);
}

void add_sight_marker(Level& level, const SightMarker& marker) {
  std::vector<SightMarker>& markers = shown_lists(level).sight_markers;
  std::erase_if(markers, [&](const SightMarker& each) {
    return (each.marker == marker.marker && each.subject == marker.subject) || !level.alive(each.marker);
  });
  if (markers.size() < most_listed) markers.push_back(marker);
}

void declare_shown(Registry& registry) {
  registry.add(part<NetExtras>);
  registry.add(part<ShownLists>);
  registry.add(part<FireTeamStatus>);
  registry.on<ShaderSwapped>([](Level& level, const ShaderSwapped& swap) {
    note_shader_swap(level, swap.from, swap.to);
    publish_shader_swaps(level);
  });
}

void forget_shown_round(Level& level) {
  namespace cs = configstring;
  shown_lists(level) = {};
  for (const int index :
       {cs::map_info, cs::objective_status, cs::fog, cs::main_axis_objective, cs::main_allied_objective, cs::next_music,
        cs::mover_names, cs::construction_names, cs::global_fog, cs::shader_swaps}) {
    set_configstring(level, index, {});
  }
  for (const cs::Run run :
       {cs::spawn_areas, cs::objective_tracks, cs::objective_triggers, cs::light_styles, cs::attachments}) {
    for (int element = 0; element < run.count; ++element) set_configstring(level, run[element], {});
  }
}

}  // namespace gentity::et
