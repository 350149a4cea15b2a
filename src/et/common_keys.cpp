#include "et/common_keys.hpp"

#include "core/text.hpp"
#include "et/damage.hpp"
#include "game/client.hpp"

namespace gentity::et {
namespace {

struct AllowedTeams {
  static constexpr std::string_view part_name = "allowed_teams";

  std::string teams;

  void declare(Fields& fields) { fields.key("allowteams", teams, "Who may use it: any of axis, allies and cvops."); }
};

}  // namespace

void declare_common_keys(Registry& registry) {
  registry.add_common_keys(part<ScriptName>);
  registry.add_common_keys(part<DamageParent>);
  registry.add_common_keys(part<AllowedTeams>);
}

bool team_allowed(const Level& level, Entity entity, Entity activator) {
  const auto* allowed = level.find<AllowedTeams>(entity);
  const auto* client = level.find<Client>(activator);
  if (allowed == nullptr || client == nullptr || client->team == Team::spectator) return true;

  const std::string teams = lowercase(allowed->teams);
  const auto lists = [&](std::string_view team) { return teams.find(team) != std::string::npos; };
  const bool lists_nobody = !lists("axis") && !lists("allies") && !lists("cvops");
  return lists_nobody || lists(client->team == Team::red ? "axis" : "allies");
}

}  // namespace gentity::et
