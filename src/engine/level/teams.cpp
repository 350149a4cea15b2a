#include "engine/level/teams.hpp"

#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/trait_bits.hpp"

namespace gentity {

void TeamMember::declare(Fields& fields) {
  fields.key("team", name, "Entities with the same team act together.");
  fields.state("master", master, "The member that acts for them all.");
  fields.state("members", members, "Kept by the master: itself, then the others.");
}

void form_teams(Level& level) {
  std::map<std::string_view, Entity> masters;
  for (const Entity entity : level.entities()) {
    auto* member = level.find<TeamMember>(entity);
    if (member == nullptr) continue;
    member->master = masters.try_emplace(member->name, entity).first->second;
    level.get<TeamMember>(member->master).members.push_back(entity);
    if (member->master == entity) continue;

    record_of(level, entity).traits |= mark::team_slave;
    if (!level.targetname(entity).empty()) {
      level.set_targetname(member->master, level.targetname(entity));
      if (!rules_of(level).keeps_name_in_team(level, entity)) level.set_targetname(entity, "");
    }
  }
  for (const auto& [name, master] : masters) {
    std::vector<Entity>& members = level.get<TeamMember>(master).members;
    std::reverse(members.begin() + 1, members.end());
  }
}

Entity team_master(const Level& level, Entity entity) {
  const auto* member = level.find<TeamMember>(entity);
  return member != nullptr && level.alive(member->master) ? member->master : entity;
}

bool is_team_slave(const Level& level, Entity entity) {
  return (record_of(level, entity).traits & mark::team_slave) != 0;
}

}  // namespace gentity
