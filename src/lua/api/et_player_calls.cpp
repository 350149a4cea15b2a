// A W:ET player's class, skills, charge and posture.
#include "gentity/et/player.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct EnumNames<et::PlayerClass> {
  static constexpr std::string_view type = "PlayerClass";
  static constexpr auto names = et::class_names;
};

template <>
struct EnumNames<et::Skill> {
  static constexpr std::string_view type = "Skill";
  static constexpr auto names = et::skill_names;
};

namespace {

void declare_skills(Api& api) {
  api.function(
      player_method("Entity:skill", {"skill"}, "skill_level", "A W:ET player's level of a skill, from 0 to 4."),
      et::skill_level);
  api.function(player_method("Entity:set_skill", {"skill", {"level", 0, et::highest_skill_level}}, "set_skill_level",
                             "Sets the level. The points stay."),
               et::set_skill_level);
  api.function(player_method("Entity:skill_points", {"skill"}, "skill_points_of", "The points earned in a skill."),
               et::skill_points_of);
  api.function(
      player_method("Entity:add_skill_points", {"skill", {"points", -largest_player_stat, largest_player_stat}},
                    "add_skill_points", "Adds to a skill and to the score. Levels come at 20, 50, 90 and 140 points."),
      [](Level& level, Entity self, et::Skill skill, float points) {
        if (!et::player_class_of(level, self)) throw LuaError("only W:ET's players have skills");
        et::add_skill_points(level, self, skill, points);
      });
}

}  // namespace

void declare_et_player_calls(Api& api) {
  const auto property = [](Argument value, std::string_view binds, std::string_view help) {
    return ApiProperty{
        .value = std::move(value), .on = EntityFilter::player, .binds = binds, .help = help, .changes_entity = false};
  };
  api.property(
      property("class", "player_class_of", "A W:ET player's class. Setting it replaces their weapons at once."),
      et::player_class_of,
      [](Level& level, Entity self, et::PlayerClass player_class) { et::set_player_class(level, self, player_class); });
  api.function(player_method("Entity:set_class", {"class", "main_weapon?"}, "set_player_class",
                             "Sets a W:ET player's class and main weapon, at once and for later lives."),
               et::set_player_class);
  declare_skills(api);
  api.property(property({"charge", 0, 1}, "charge_share set_charge_share", "How full a W:ET player's charge bar is."),
               et::charge_share, et::set_charge_share);
  api.property(property("is_standing", "is_standing", "W:ET: on a team, and neither wounded nor in limbo."),
               et::is_standing);
  api.property(property("is_wounded", "is_wounded", "W:ET: down, but a medic can still revive them."), et::is_wounded);
  api.property(property("is_in_limbo", "is_in_limbo", "W:ET: waiting for the team's next wave."), et::is_in_limbo);
  api.property(property("is_crouched", "is_crouched", "Whether a player crouches."), et::is_crouched);
  api.property(property("is_prone", "is_prone", "W:ET: lying down."), et::is_prone);
  api.property(property("is_disguised", "is_disguised", "W:ET: in an enemy's uniform."), et::is_disguised);
}

}  // namespace gentity::lua
