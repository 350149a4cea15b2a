#include "replay/input_codec.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/content/report.hpp"
#include "engine/core/save_format.hpp"

namespace gentity::replay {
namespace {

/// The name of a kind of input, and then those of its members.
template <std::size_t count>
using InputNames = std::array<std::string_view, count + 1>;

/// Each input is taken apart with a structured binding, so that adding a member without listing it here fails to
/// compile.
template <class Visit>
struct InputMemberVisitor {
  Visit visit;

  template <class... Member>
  void all(const InputNames<sizeof...(Member)>& names, Member&... members) const {
    visit(names, members...);
  }

  void operator()(input::Join& input) const {
    auto& [client, name, team, player_class, main_weapon, in_transit, user_info, bot_skill] = input;
    all({"join", "client", "name", "team", "class", "main_weapon", "in_transit", "user_info", "bot_skill"}, client,
        name, team, player_class, main_weapon, in_transit, user_info, bot_skill);
  }
  void operator()(input::Leave& input) const {
    auto& [client] = input;
    all({"leave", "client"}, client);
  }
  void operator()(input::Place& input) const {
    auto& [client, origin, angles, velocity] = input;
    all({"place", "client", "origin", "angles", "velocity"}, client, origin, angles, velocity);
  }
  void operator()(input::Move& input) const {
    auto& [client, command] = input;
    all({"move", "client", "command"}, client, command);
  }
  void operator()(input::ClientCommand& input) const {
    auto& [client, text] = input;
    all({"client_command", "client", "text"}, client, text);
  }
  void operator()(input::Give& input) const {
    auto& [client, weapon, ammo] = input;
    all({"give", "client", "weapon", "ammo"}, client, weapon, ammo);
  }
  void operator()(input::Condition& input) const {
    auto& [client, health, armor, god] = input;
    all({"condition", "client", "health", "armor", "god"}, client, health, armor, god);
  }
  void operator()(input::Fire& input) const {
    auto& [client, missile, from, direction, velocity, fuse] = input;
    all({"fire", "client", "missile", "from", "direction", "velocity", "fuse"}, client, missile, from, direction,
        velocity, fuse);
  }
  void operator()(input::Set& input) const {
    auto& [name, value] = input;
    all({"set", "name", "value"}, name, value);
  }
  void operator()(input::Pause& input) const {
    auto& [paused] = input;
    all({"pause", "paused"}, paused);
  }
  void operator()(input::UserInfo& input) const {
    auto& [client, pairs] = input;
    all({"user_info", "client", "pairs"}, client, pairs);
  }
  void operator()(input::ConsoleCommand& input) const {
    auto& [text] = input;
    all({"console_command", "text"}, text);
  }
  void operator()(input::Spawn& input) const {
    auto& [keys] = input;
    all({"spawn", "keys"}, keys);
  }
  void operator()(input::Use& input) const {
    auto& [entity, activator] = input;
    all({"use", "entity", "activator"}, entity, activator);
  }
  void operator()(input::Damage& input) const {
    auto& [entity, amount, attacker, means] = input;
    all({"damage", "entity", "amount", "attacker", "means"}, entity, amount, attacker, means);
  }
  void operator()(input::Remove& input) const {
    auto& [entity] = input;
    all({"remove", "entity"}, entity);
  }
  void operator()(input::LoadMod& input) const {
    auto& [name, source] = input.mod;
    all({"load_mod", "name", "source"}, name, source);
  }
  void operator()(input::Answer& input) const {
    auto& [question, values, error] = input;
    all({"answer", "question", "values", "error"}, question, values, error);
  }
};
template <class Visit>
InputMemberVisitor(Visit) -> InputMemberVisitor<Visit>;

/// A save drops the sign of a zero, which an angle or a direction may depend on. So a vector is stored as raw bits.
void transfer(Fields& fields, std::string_view name, Vec3& vector) {
  auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(vector);
  fields.state(name, bits);
  vector = std::bit_cast<Vec3>(bits);
}

void transfer(Fields& fields, std::string_view name, std::optional<Vec3>& vector) {
  std::optional<std::array<std::uint32_t, 3>> bits;
  if (vector) bits = std::bit_cast<std::array<std::uint32_t, 3>>(*vector);
  fields.state(name, bits);
  vector = bits ? std::optional(std::bit_cast<Vec3>(*bits)) : std::nullopt;
}

void transfer(Fields& fields, std::string_view name, auto& member) { fields.state(name, member); }

void transfer_members(Fields& fields, Input& input) {
  const auto each = [&](const auto& names, auto&... members) {
    std::size_t index = 0;
    (transfer(fields, names.at(++index), members), ...);
  };
  std::visit(InputMemberVisitor{each}, input);
}

template <std::size_t index = 0>
Input blank_input(std::string_view kind) {
  if constexpr (index == std::variant_size_v<Input>) {
    throw InputError(fmt::format("has an input of the kind {}, which this gentity does not know", in_quotes(kind)));
  } else {
    Input input(std::in_place_index<index>);
    return kind_name(input) == kind ? input : blank_input<index + 1>(kind);
  }
}

constexpr std::size_t command_members = 12;
using CommandNumbers = std::array<std::int64_t, command_members>;

CommandNumbers numbers_of(const Command& command) {
  const auto& [time, angles, buttons, weapon, forward, right, up, double_tap, views_map, aimed_client] = command;
  return {time.count(),
          angles[0],
          angles[1],
          buttons,
          forward,
          right,
          up,
          weapon,
          angles[2],
          static_cast<std::int64_t>(double_tap),
          views_map ? 1 : 0,
          aimed_client};
}

Command command_of(const CommandNumbers& numbers) {
  const auto [time, pitch, yaw, buttons, forward, right, up, weapon, roll, double_tap, views_map, aimed_client] =
      numbers;
  return {
      .time = Time(time),
      .angles = {static_cast<std::uint16_t>(pitch), static_cast<std::uint16_t>(yaw), static_cast<std::uint16_t>(roll)},
      .buttons = static_cast<std::uint16_t>(buttons),
      .weapon = static_cast<std::uint8_t>(weapon),
      .forward = static_cast<std::int8_t>(forward),
      .right = static_cast<std::int8_t>(right),
      .up = static_cast<std::int8_t>(up),
      .double_tap = static_cast<DoubleTap>(double_tap),
      .views_map = views_map != 0,
      .aimed_client = static_cast<std::uint8_t>(aimed_client)};
}

struct SerializedMod : LuaMod {
  void declare(Fields& fields) {
    fields.state("name", name);
    fields.state("source", source);
  }
};

}  // namespace

std::string_view kind_name(const Input& input) {
  std::string_view name;
  Input copy = input;
  std::visit(InputMemberVisitor{[&](const auto& names, const auto&... /*members*/) { name = names.front(); }}, copy);
  return name;
}

void put_input(std::string& bytes, const Input& input) {
  SaveWriter writer(SaveWriter::Keep::bytes);
  Input copy = input;
  transfer_members(writer, copy);
  put_text(bytes, kind_name(input));
  put_text(bytes, writer.fields());
}

Input take_input(ByteReader& bytes) {
  Input input = blank_input(bytes.text());
  SaveReader reader = SaveReader::of_fields(bytes.text());
  transfer_members(reader, input);
  return input;
}

void MoveCodec::put(std::string& bytes, const input::Move& move) {
  const CommandNumbers before = numbers_of(std::exchange(latest_.at(move.client), move.command));
  const CommandNumbers now = numbers_of(move.command);
  std::uint64_t changed = 0;
  for (std::size_t i = 0; i < command_members; ++i) changed |= std::uint64_t{before[i] != now[i]} << i;
  put_change(bytes, std::exchange(latest_client_, move.client), move.client);
  put_number(bytes, changed);
  for (std::size_t i = 0; i < command_members; ++i) {
    if (before[i] != now[i]) put_change(bytes, before[i], now[i]);
  }
}

input::Move MoveCodec::take(ByteReader& bytes) {
  const std::int64_t client = bytes.changed(latest_client_);
  const std::uint64_t changed = bytes.number();
  if (client < 0 || client >= max_clients || changed >> command_members != 0) throw_malformed();
  latest_client_ = static_cast<int>(client);
  CommandNumbers numbers = numbers_of(latest_.at(client));
  for (std::size_t i = 0; i < command_members; ++i) {
    if ((changed >> i & 1) != 0) numbers[i] = bytes.changed(numbers[i]);
  }
  return {latest_client_, latest_.at(client) = command_of(numbers)};
}

void declare_mods(Fields& fields, std::vector<LuaMod>& mods) {
  std::vector<SerializedMod> declared;
  declared.reserve(mods.size());
  for (LuaMod& mod : mods) declared.push_back({std::move(mod)});
  fields.state("lua_mods", declared);
  mods.assign(std::move_iterator(declared.begin()), std::move_iterator(declared.end()));
}

}  // namespace gentity::replay
