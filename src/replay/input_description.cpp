#include "replay/input_description.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"

namespace gentity::replay {
namespace {

std::string keys_held(const Command& command, GameKind game) {
  std::string keys;
  const auto add = [&](bool held, std::string_view key) {
    if (held) (keys += keys.empty() ? "" : ", ") += key;
  };
  add((command.buttons & button::attack) != 0, "attack");
  add(game == GameKind::et && (command.buttons & button::activate) != 0, "activate");
  add(game == GameKind::arena && (command.buttons & button::use_holdable) != 0, "use");
  add(command.forward != 0, command.forward > 0 ? "forward" : "back");
  add(command.right != 0, command.right > 0 ? "right" : "left");
  add(command.up != 0, command.up > 0 ? "jump" : "crouch");
  return keys.empty() ? "no key" : keys;
}

struct InputDescriber {
  GameKind game;

  static std::string client(int number, std::string_view deed) { return fmt::format("client {} {}", number, deed); }
  static std::string poke(Entity entity, std::string_view deed) {
    return fmt::format("entity {} is {} from outside", entity.slot, deed);
  }

  std::string operator()(const input::Join& in) const { return client(in.client, "joins"); }
  std::string operator()(const input::Leave& in) const { return client(in.client, "leaves"); }
  std::string operator()(const input::Place& in) const {
    return client(in.client, "is placed at " + to_string(in.origin));
  }
  std::string operator()(const input::Move& in) const {
    return client(in.client, "sends a command, holding " + keys_held(in.command, game));
  }
  std::string operator()(const input::ClientCommand& in) const {
    return client(in.client, "types " + in_quotes(in.text));
  }
  std::string operator()(const input::Give& in) const { return client(in.client, "is given " + in_quotes(in.weapon)); }
  std::string operator()(const input::Condition& in) const { return client(in.client, "has its condition set"); }
  std::string operator()(const input::Fire& in) const { return client(in.client, "launches " + in_quotes(in.missile)); }
  std::string operator()(const input::Set& in) const {
    return fmt::format("the setting {} becomes {}", in_quotes(in.name), in_quotes(in.value));
  }
  std::string operator()(const input::Pause& in) const { return in.paused ? "a pause begins" : "a pause ends"; }
  std::string operator()(const input::UserInfo& in) const { return client(in.client, "changes its user info"); }
  std::string operator()(const input::ConsoleCommand& in) const { return "the console says " + in_quotes(in.text); }
  std::string operator()(const input::Spawn& /*in*/) const { return "an entity is spawned from outside"; }
  std::string operator()(const input::Use& in) const { return poke(in.entity, "used"); }
  std::string operator()(const input::Damage& in) const { return poke(in.entity, "damaged"); }
  std::string operator()(const input::Remove& in) const { return poke(in.entity, "removed"); }
  std::string operator()(const input::LoadMod& in) const {
    return fmt::format("the mod {} is loaded", in_quotes(in.mod.name));
  }
  std::string operator()(const input::Answer& in) const { return "a mod is answered " + in_quotes(in.question); }
};

}  // namespace

std::string describe(const Input& input, GameKind game) { return std::visit(InputDescriber{game}, input); }

}  // namespace gentity::replay
