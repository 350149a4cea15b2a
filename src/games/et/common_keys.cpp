#include "games/et/common_keys.hpp"

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/damage.hpp"
#include "games/et/player.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

struct AllowedTeams {
  static constexpr std::string_view part_name = "allowed_teams";

  std::string teams;

  void declare(Fields& fields) {
    fields.key("allowteams", teams, "Who may use it; `cvops` also admits a disguised enemy.",
               {"axis allies cvops", "everybody may use it", Choices::Match::contained});
  }
};

}  // namespace

void MessageKey::declare(Fields& fields) {
  fields.key("message", text, "What players are told that it is called.");
  for (const char* name : {"popup", "book", "shortname"}) fields.key(name, text, "Another name for `message`.");
}

bool has_message(const Level& level, Entity entity, std::string_view text) {
  const auto* message = level.find<MessageKey>(entity);
  return message != nullptr && equal_ignoring_case(message->text, text);
}

Entity first_with_message(const Level& level, std::string_view text) {
  for (const Entity entity : level.entities()) {
    if (has_message(level, entity, text)) return entity;
  }
  return {};
}

void declare_common_keys(Registry& registry) {
  registry.add_common_keys(part<MessageKey>);
  registry.add_common_keys(part<ScriptName>);
  registry.add_common_keys(part<DamageParent>);
  registry.add_common_keys(part<AllowedTeams>);
}

bool allows_team(const Level& level, Entity entity, Team team) {
  const auto* allowed = level.find<AllowedTeams>(entity);
  if (allowed == nullptr || (team != axis && team != allies)) return true;

  const std::string teams = lowercase(allowed->teams);
  const auto lists = [&](std::string_view name) { return teams.find(name) != std::string::npos; };
  const bool lists_nobody = !lists("axis") && !lists("allies") && !lists("cvops");
  return lists_nobody || lists(team == axis ? "axis" : "allies");
}

bool team_allowed(const Level& level, Entity entity, Entity activator) {
  const auto* client = level.find<Client>(activator);
  if (client == nullptr || allows_team(level, entity, client->team)) return true;
  return lowercase(level.get<AllowedTeams>(entity).teams).find("cvops") != std::string::npos &&
         is_disguised(level, activator);
}

}  // namespace gentity::et
