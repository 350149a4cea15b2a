#include "net/et/sent_facts.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "engine/core/text.hpp"
#include "games/et/configstrings.hpp"
#include "net/et/field_names.hpp"
#include "net/et/limits.hpp"
#include "net/q3/text.hpp"

namespace gentity::net::et {
namespace {

namespace cs = gentity::et::configstring;
using FactField = EntityField;

std::string_view type_name(int type) {
  static const std::map<int, std::string_view> names{
      {0, "general"},         {1, "player"},        {2, "item"},       {3, "missile"},
      {4, "mover"},           {7, "speaker"},       {10, "invisible"}, {12, "objective trigger"},
      {13, "destroy marker"}, {14, "explosive"},    {18, "flag pole"}, {19, "game model"},
      {32, "build marker"},   {33, "construction"}, {34, "crates"},    {38, "vehicle marker"},
      {41, "corpse"},         {42, "smoke"},        {44, "fixed gun"}, {49, "game manager"},
      {51, "health cabinet"}, {52, "ammo cabinet"}, {57, "fire team"}, {61, "plane"}};
  const auto found = names.find(type);
  return found != names.end() ? found->second : "";
}

bool is_among(int value, std::initializer_list<int> values) { return std::ranges::count(values, value) != 0; }

std::string text_at(const SentStrings& strings, int index) {
  const auto found = strings.find(index);
  return found != strings.end() ? found->second : fmt::format("(empty string {})", index);
}

std::string sound_name(int sound, const SentStrings& strings) {
  return sound < built_in_sounds ? std::to_string(sound) : text_at(strings, cs::sounds[sound - built_in_sounds]);
}

std::string vector_text(Vec3 vector) {
  const auto tenths = [](float value) { return std::round(value * 10) / 10 + 0.0F; };
  return fmt::format("{} {} {}", tenths(vector.x), tenths(vector.y), tenths(vector.z));
}

/// The value of a field that holds a choice; nothing for one that holds a time, an amount or an entity's number.
std::optional<std::string> choice_in(const WireEntity& entity, FactField field, const SentStrings& strings,
                                     bool exact) {
  const int type = entity.get(FactField::type);
  const int value = entity.get(field);
  const bool is_brush = entity.get(FactField::solid) == solid_brush;
  const bool is_person = is_among(type, {1, 10, 41});
  switch (field) {
    case FactField::model:
      if (!is_brush && is_among(type, {0, 4, 18, 19, 44, 50})) return text_at(strings, cs::models[value]);
      break;
    case FactField::model2:
      if (type == 19) return text_at(strings, cs::skins[value]);
      if (is_among(type, {2, 4, 34})) return text_at(strings, cs::models[value]);
      break;
    case FactField::loop_sound:
      if (type < first_event_type) return sound_name(value, strings);
      break;
    case FactField::event_parameter: return type == 7 ? std::optional(sound_name(value, strings)) : std::nullopt;
    case FactField::light_intensity:
      if (type == 14 && value > 0) return sound_name(value, strings);
      break;
    case FactField::frame:
      if (entity.get(FactField::torso_anim) != 0) return std::nullopt;
      break;
    case FactField::legs_anim:
    case FactField::torso_anim:
      if (is_person) return std::nullopt;
      break;
    case FactField::other:
    case FactField::other2:
      if (!is_among(type, {49, first_event_type + 123, first_event_type + 130})) return std::nullopt;
      break;
    case FactField::pos_time:
    case FactField::apos_time: return std::nullopt;
    case FactField::pos_duration:
    case FactField::apos_duration:
    case FactField::time:
    case FactField::time2:
    case FactField::on_fire_start:
    case FactField::on_fire_end:
    case FactField::effect1_time:
    case FactField::effect2_time:
    case FactField::effect3_time:
      if (!exact && std::abs(value) >= 16) return std::nullopt;
      break;
    case FactField::ground:
      if (value < q3::world_number) return std::nullopt;
      break;
    default: break;
  }
  return std::to_string(value);
}

/// A trajectory's time, duration and velocity say nothing while it stands still.
bool is_idle_part(const WireEntity& entity, FactField field) {
  const auto is_of = [&](FactField type) {
    const bool is_base = field >= WireEntity::after(type, 3) && field < WireEntity::after(type, 6);
    return entity.get(type) == 0 && field > type && field < WireEntity::after(type, 9) && !is_base;
  };
  return is_of(FactField::pos_type) || is_of(FactField::apos_type);
}

std::string named_entity(std::string_view number, const SentEntities& entities) {
  const auto found = entities.find(leading_int(number));
  return found != entities.end() ? identity_of(found->second) : "an entity that is not sent";
}

std::vector<std::string> info_facts(const std::string& name, int index, const SentStrings& strings,
                                    const SentEntities& entities) {
  std::vector<std::string> facts;
  for (auto [key, value] : q3::read_info(strings.at(index))) {
    if (cs::objective_triggers.has(index) && key == "e") value = named_entity(value, entities);
    if (key == "cix" || key == "cia") value = text_at(strings, cs::shaders[leading_int(value)]);
    if (index == cs::mover_names || index == cs::construction_names) key = named_entity(key, entities);
    facts.push_back(fmt::format("{}: {} = {}", name, key, value));
  }
  return facts;
}

}  // namespace

std::string kind_of(const WireEntity& entity) {
  const int type = entity.get(FactField::type);
  if (type >= first_event_type) return fmt::format("event {}", type - first_event_type);
  if (type == 2) return fmt::format("item {}", entity.get(FactField::model));
  if (type == 3) return fmt::format("missile {}", entity.get(FactField::weapon));
  if (type == 0 && entity.get(FactField::ai_state) != 0) return "bare player";
  if (type == 0 && entity.get(FactField::weapon) != 0)
    return fmt::format("spent missile {}", entity.get(FactField::weapon));
  return type_name(type).empty() ? fmt::format("type {}", type) : std::string(type_name(type));
}

std::string identity_of(const WireEntity& entity) {
  const int type = entity.get(FactField::type);
  if (entity.get(FactField::solid) == solid_brush)
    return fmt::format("{} *{}", kind_of(entity), entity.get(FactField::model));
  if (is_among(type, {13, 32, 38, 39})) return fmt::format("{} {}", kind_of(entity), entity.get(FactField::model2));
  return fmt::format("{} at {}", kind_of(entity), vector_text(entity.get_vector(FactField::pos_base_x)));
}

std::vector<std::string> entity_facts(const std::string& name, const WireEntity& entity, const SentStrings& strings,
                                      bool exact) {
  std::vector<std::string> facts{name};
  const int type = entity.get(FactField::type);
  // The fields of this type are one run of bits.
  if (type == 57) return facts;
  for (std::size_t index = 1; index < entity_widths.size(); ++index) {
    const auto field = static_cast<FactField>(index);
    const std::string_view label = entity_field_names.at(index);
    const bool is_event = field >= FactField::event && field <= FactField::event_parameter_3;
    const bool is_speakers_sound = type == 7 && field == FactField::event_parameter;
    if ((is_event && !is_speakers_sound) || is_idle_part(entity, field)) continue;
    if (entity_widths.at(index) == real) {
      const std::string text = vector_text(entity.get_vector(field));
      const std::string_view vector_label = label.substr(0, label.find('['));
      if (text != "0 0 0") facts.push_back(fmt::format("{}: {}{}", name, vector_label, exact ? " = " + text : ""));
      index += 2;
    } else if (field == FactField::flags || field == FactField::powerups) {
      for (int bit = 1; bit <= entity.get(field); bit *= 2) {
        if ((entity.get(field) & bit) != 0) facts.push_back(fmt::format("{}: {} {:#x}", name, label, bit));
      }
    } else if (entity.get(field) != 0) {
      const std::optional<std::string> choice = choice_in(entity, field, strings, exact);
      facts.push_back(fmt::format("{}: {}{}", name, label, choice ? " = " + *choice : ""));
    }
  }
  return facts;
}

std::string flight_fact(const WireEntity& missile) {
  return fmt::format("{}: from {} at {}", kind_of(missile), vector_text(missile.get_vector(FactField::pos_base_x)),
                     vector_text(missile.get_vector(FactField::pos_delta_x)));
}

std::string event_fact(const SentEvent& event, const SentStrings& strings) {
  const std::string name = fmt::format("{} {}", event.in_own_state ? "own event" : "event", event.number);
  if (is_among(event.number, {50, 51, 52, 53, 54})) return name + " of " + sound_name(event.parameter, strings);
  const bool has_choice = is_among(event.number, {1, 28, 29, 30, 39, 40, 68, 82, 130, 132, 133});
  return has_choice ? fmt::format("{} of {}", name, event.parameter) : name;
}

std::string command_fact(const std::string& command) {
  static const std::set<std::string_view> with_text{"cp", "cpm", "print", "chat", "tchat", "gamechat", "xpgain"};
  std::vector<std::string> words = q3::split_command(command);
  static const std::set<std::string_view> free_of_chance{"aft",  "aftc",       "getspawnpt",   "impkd0", "impkd1",
                                                         "imws", "invitation", "portalcampos", "sc0"};
  if (!words.empty() && !with_text.contains(words.front()) && !free_of_chance.contains(words.front())) words.resize(1);
  return "command " + printable(joined(words));
}

std::vector<std::string> configstring_facts(int index, const SentStrings& strings, const SentEntities& entities) {
  const std::string name = fmt::format("string {}", index);
  if (!strings.contains(index)) return {name + " is emptied"};
  const std::string& text = strings.at(index);
  for (const auto& [run, kind] : {std::pair(cs::models, "model"),
                                  {cs::sounds, "sound"},
                                  {cs::shaders, "shader"},
                                  {cs::skins, "skin"},
                                  {cs::popup_names, "pop-up name"}}) {
    if (run.has(index)) return {fmt::format("{} {}", kind, text)};
  }
  std::vector<std::string> words = q3::split_command(text);
  if (cs::attachments.has(index) || cs::light_styles.has(index)) {
    words.at(0) = named_entity(words.at(0), entities);
    if (cs::attachments.has(index)) words.at(1) = named_entity(words.at(1), entities);
    return {(cs::attachments.has(index) ? "attachment " : "light style ") + joined(words, ", ")};
  }
  if (index == cs::shader_swaps) {
    return {fmt::format("{}: {} for {}", name,
                        text_at(strings, cs::shaders[leading_int(text.substr(text.find('=') + 1))]),
                        text_at(strings, cs::shaders[leading_int(text)]))};
  }
  if (text.starts_with('\\') || cs::players.has(index)) return info_facts(name, index, strings, entities);
  // Each server draws its own waves.
  return {index == cs::reinforcements ? name : fmt::format("{} = {}", name, text)};
}

std::map<std::string, std::string> compare_facts(const SentFacts& recorded, const SentFacts& ours,
                                                 std::optional<Time> tolerance) {
  std::map<std::string, std::string> lines;
  for (const auto& [fact, time] : recorded) {
    const auto found = ours.find(fact);
    if (found == ours.end()) {
      lines["missing: " + fact] = std::to_string(time.count());
    } else if (tolerance && fact.find(": ") == std::string::npos &&
               std::chrono::abs(found->second - time) > *tolerance) {
      lines[(found->second > time ? "late: " : "early: ") + fact] =
          fmt::format("{}, recorded at {}", found->second.count(), time.count());
    }
  }
  for (const auto& [fact, time] : ours) {
    if (!recorded.contains(fact)) lines["extra: " + fact] = std::to_string(time.count());
  }
  return lines;
}

}  // namespace gentity::net::et
