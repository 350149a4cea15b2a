#include "et/common_keys.hpp"

#include "core/text.hpp"
#include "et/damage.hpp"
#include "et/player.hpp"
#include "et/team.hpp"
#include "game/client.hpp"

namespace gentity::et {
namespace {

struct AllowedTeams {
  static constexpr std::string_view part_name = "allowed_teams";

  std::string teams;

  void declare(Fields& fields) { fields.key("allowteams", teams, "Who may use it: any of axis, allies and cvops."); }
};

}  // namespace

void Message::declare(Fields& fields) {
  fields.key("message", text, "What players are told that it is called.");
  for (const char* name : {"popup", "book", "shortname"}) fields.key(name, text, "Another name for `message`.");
}

bool has_message(const Level& level, Entity entity, std::string_view text) {
  const auto* message = level.find<Message>(entity);
  return message != nullptr && equal_ignoring_case(message->text, text);
}

Entity first_with_message(const Level& level, std::string_view text) {
  for (const Entity entity : level.entities()) {
    if (has_message(level, entity, text)) return entity;
  }
  return {};
}

void declare_common_keys(Registry& registry) {
  registry.add_common_keys(part<Message>);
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
  return lists_nobody || lists(client->team == axis ? "axis" : "allies") ||
         (lists("cvops") && is_disguised(level, activator));
}

}  // namespace gentity::et
