// From the lines of an input script to its settings, edits and steps.
#include "app/input_script.hpp"
#include "app/input_value.hpp"
#include "games/arena/gear.hpp"
#include "gentity/et/weapon.hpp"

namespace gentity {
namespace {

using namespace std::string_view_literals;
using Json = InputValue::Json;

constexpr std::array line_keys = {
    "t"sv,   "client"sv,   "place"sv,      "angles"sv,      "velocity"sv,    "give"sv,      "health"sv,  "armor"sv,
    "god"sv, "cmd"sv,      "fire"sv,       "team"sv,        "class"sv,       "name"sv,      "command"sv, "leave"sv,
    "set"sv, "settings"sv, "add_entity"sv, "edit_entity"sv, "main_weapon"sv, "user_info"sv, "console"sv};
constexpr std::array setting_keys = {"seconds"sv, "frame_ms"sv, "cmd_ms"sv, "seed"sv, "cvars"sv};
constexpr std::array angle_keys = {"pitch"sv, "yaw"sv, "roll"sv};
constexpr std::array command_keys = {"pitch"sv,   "yaw"sv,   "roll"sv, "buttons"sv,   "weapon"sv,
                                     "forward"sv, "right"sv, "up"sv,   "double_tap"sv};
constexpr std::array tap_names = {"none"sv, "left"sv,      "right"sv,      "forward"sv,
                                  "back"sv, "lean_left"sv, "lean_right"sv, "up"sv};
constexpr std::array fire_keys = {"missile"sv, "from"sv, "dir"sv, "velocity"sv, "fuse"sv};
constexpr std::array button_names = {"attack"sv,   "talk"sv, "use"sv,    "gesture"sv,   "walk"sv,       "sprint"sv,
                                     "activate"sv, "zoom"sv, "reload"sv, "lean_left"sv, "lean_right"sv, "prone"sv};
constexpr std::array named_buttons = {button::attack,  button::talk,      button::use_holdable, button::gesture,
                                      button::walking, button::sprint,    button::activate,     button::zoom,
                                      button::reload,  button::lean_left, button::lean_right,   button::prone};
constexpr std::array team_names = {"red"sv, "axis"sv, "blue"sv, "allies"sv, "spectator"sv};
constexpr std::array named_teams = {Team::red, Team::red, Team::blue, Team::blue, Team::spectator};
constexpr std::array class_names = {"soldier"sv, "medic"sv, "engineer"sv, "fieldops"sv, "covertops"sv};

constexpr int most_health = 1'000'000;

/// Converts degrees to a 16-bit angle. It rounds to the nearest, whereas the game's own conversion truncates.
std::uint16_t to_turns(double degrees) {
  return static_cast<std::uint16_t>(std::llrint(degrees * 65536 / 360) & 65535);
}

std::int8_t read_axis(const InputValue& value) { return static_cast<std::int8_t>(value.whole(INT8_MIN, INT8_MAX)); }

Time read_time(const InputValue& value, Time low, Time high) { return Time(value.whole(low.count(), high.count())); }

std::uint16_t read_buttons(const InputValue& value) {
  if (!value.json().is_array()) return value.whole(0, UINT16_MAX);
  std::uint16_t buttons = 0;
  for (const Json& name : value.json()) buttons |= named_buttons.at(InputValue("buttons", name).one_of(button_names));
  return buttons;
}

/// The two games have no weapon's name in common. Throws `InputError` if neither has this one.
int weapon_number(std::string_view name) {
  const auto weapon = et::weapon_named(name);
  return weapon ? static_cast<int>(*weapon) : arena::weapon_number(name);
}

std::uint8_t read_weapon(const InputValue& value) {
  return value.json().is_number() ? value.whole(0, UINT8_MAX) : weapon_number(lowercase(value.text()));
}

void change_command(Command& command, const InputValue& changes) {
  changes.allow(command_keys);
  for (std::size_t axis = 0; axis < angle_keys.size(); ++axis) {
    if (const auto angle = changes.find(angle_keys[axis])) command.angles[axis] = to_turns(angle->real());
  }
  if (const auto buttons = changes.find("buttons")) command.buttons = read_buttons(*buttons);
  if (const auto weapon = changes.find("weapon")) command.weapon = read_weapon(*weapon);
  if (const auto forward = changes.find("forward")) command.forward = read_axis(*forward);
  if (const auto right = changes.find("right")) command.right = read_axis(*right);
  if (const auto up = changes.find("up")) command.up = read_axis(*up);
  if (const auto tap = changes.find("double_tap")) command.double_tap = static_cast<DoubleTap>(tap->one_of(tap_names));
}

input::Fire read_shot(int client, const InputValue& fire) {
  fire.allow(fire_keys);
  input::Fire shot{.client = client, .missile = lowercase(fire["missile"].text()), .from = fire["from"].vector()};
  const auto direction = fire.find("dir");
  const auto velocity = fire.find("velocity");
  if (direction.has_value() == velocity.has_value()) throw InputError("'fire' needs either 'dir' or 'velocity'");
  if (direction) shot.direction = direction->vector();
  if (velocity) shot.velocity = velocity->vector();
  if (const auto fuse = fire.find("fuse")) shot.fuse = read_time(*fuse, 0ms, input_limits::latest);
  return shot;
}

bool has_only(const InputValue& line, std::initializer_list<std::string_view> keys) {
  const auto present = std::ranges::count_if(keys, [&](std::string_view key) { return line.find(key).has_value(); });
  return std::cmp_equal(present, line.json().size());
}

Json parse_line(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw InputError("this is not UTF-8 text: it has a zero byte");
  if (!text.starts_with('{')) throw InputError("expected a JSON object in braces, not " + in_quotes(text));
  if (text.size() > input_limits::line_bytes) {
    throw InputError(fmt::format("the line is longer than {} bytes", input_limits::line_bytes));
  }
  if (std::ranges::count_if(text, [](char c) { return c == '[' || c == '{'; }) > input_limits::brackets) {
    throw InputError(fmt::format("the line opens more than {} brackets", input_limits::brackets));
  }
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    // The library's message has an error number before the cause and a quotation after it; keep only the cause.
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    cause.remove_prefix(cause.find(" - ") + " - "sv.size());
    throw InputError(fmt::format("not valid JSON at column {}: {}", error.byte, cause));
  } catch (const Json::out_of_range&) {
    throw InputError("a number is too large");
  }
}

class InputScriptReader {
 public:
  explicit InputScriptReader(InputScript& script) : script_(script) {}

  void read(std::string_view text, int number) {
    text_ = text;
    number_ = number;
    const Json json = parse_line(text);
    const InputValue line("line", json);
    line.allow(line_keys);
    if (const auto settings = line.find("settings")) {
      if (!has_only(line, {"settings"})) throw InputError("'settings' needs a line of its own");
      read_settings(*settings);
    } else if (const auto added = line.find("add_entity")) {
      if (!has_only(line, {"add_entity"})) throw InputError("'add_entity' needs a line of its own");
      read_edit(std::nullopt, *added);
    } else if (const auto index = line.find("edit_entity")) {
      if (!has_only(line, {"edit_entity", "set"}) || !line.find("set")) {
        throw InputError("'edit_entity' needs 'set', and nothing else, on its line");
      }
      read_edit(index->whole(0, INT32_MAX), line["set"]);
    } else {
      read_timed(line);
    }
  }

 private:
  /// A client that has joined.
  struct ScriptedClient {
    Command held{.weapon = arena::weapon::machinegun};
    bool weapon_chosen = false;
    std::string name;
    std::string_view team;  ///< The team that the script has named last.
    std::vector<KeyValue> user_info;
  };

  void read_settings(const InputValue& settings) {
    settings.allow(setting_keys);
    if (const auto seconds = settings.find("seconds")) {
      const Time length(std::llrint(seconds->real() * 1000));
      if (length < 0ms || length > input_limits::latest) {
        seconds->expected(fmt::format("from 0 to {}", input_limits::latest / 1s));
      }
      script_.length = length;
    }
    if (const auto ms = settings.find("frame_ms"))
      script_.frame_length = read_time(*ms, 1ms, input_limits::longest_step);
    if (const auto ms = settings.find("cmd_ms"))
      script_.command_length = read_time(*ms, 1ms, input_limits::longest_step);
    if (const auto seed = settings.find("seed")) script_.seed = seed->whole(0, input_limits::largest_seed);
    if (const auto cvars = settings.find("cvars")) {
      for (const InputValue& cvar : cvars->members()) {
        script_.settings.push_back({{std::string(cvar.key()), cvar.word()}, number_});
      }
    }
  }

  void read_edit(std::optional<int> index, const InputValue& keys) {
    EntityEdit change{.index = index};
    for (const InputValue& pair : keys.members()) {
      change.keys.emplace_back(pair.key(), pair.json().is_null() ? std::nullopt : std::optional(pair.word()));
    }
    script_.edits.push_back({std::move(change), number_, std::string(text_)});
  }

  void read_timed(const InputValue& line) {
    if (const auto time = line.find("t")) advance_to(read_time(*time, 0ms, input_limits::latest));
    const auto named_client = line.find("client");
    const int client = named_client ? named_client->whole(0, max_clients - 1) : 0;
    std::optional<ScriptedClient>& scripted = clients_.at(client);

    if (!scripted || !has_only(line, {"t", "client", "cmd"}))
      script_.notes.push_back({script_.last_time, std::string(text_)});
    const auto settings = line.find("set");
    const auto console = line.find("console");
    if (settings) {
      for (const InputValue& pair : settings->members()) add(input::Set{std::string(pair.key()), pair.word()});
    }
    if (console) add(input::ConsoleCommand{console->text()});
    if ((settings || console) && has_only(line, {"t", "set", "console"})) return;

    if (scripted) {
      if (change_user_info(client, *scripted, line)) add(input::UserInfo{client, scripted->user_info});
      change_team(client, *scripted, line);
    } else {
      scripted = join(client, line);
    }
    place(client, *scripted, line);
    equip(client, line);
    if (const auto changes = line.find("cmd")) {
      change_command(scripted->held, *changes);
      if (changes->find("weapon")) scripted->weapon_chosen = true;
    }
    if (line.find("cmd") || line.find("place")) hold(client, *scripted);
    if (const auto fire = line.find("fire")) add(read_shot(client, *fire));
    if (const auto command = line.find("command")) add(input::ClientCommand{client, command->text()});
    if (const auto leave = line.find("leave"); leave && leave->flag()) {
      add(input::Leave{client});
      scripted.reset();
    }
  }

  void advance_to(Time time) {
    if (time < script_.last_time) {
      throw InputError(fmt::format("'t' goes back from {} to {}: lines must be in order of time",
                                   script_.last_time.count(), time.count()));
    }
    script_.last_time = time;
  }

  ScriptedClient join(int client, const InputValue& line) {
    input::Join request{.client = client, .in_transit = line.find("place").has_value()};
    if (const auto name = line.find("name")) request.name = name->text();
    ScriptedClient scripted{.name = request.name};
    if (change_user_info(client, scripted, line)) request.user_info = scripted.user_info;
    if (const auto team = line.find("team")) {
      const int index = team->one_of(team_names);
      request.team = named_teams.at(index);
      scripted.team = team_names.at(index);
    }
    if (const auto chosen = line.find("class")) request.player_class = class_names.at(chosen->one_of(class_names));
    if (const auto weapon = line.find("main_weapon")) request.main_weapon = lowercase(weapon->text());
    add(std::move(request));
    hold(client, scripted);
    return scripted;
  }

  /// Returns whether the line has any.
  static bool change_user_info(int client, ScriptedClient& scripted, const InputValue& line) {
    const auto changes = line.find("user_info");
    if (!changes) return false;
    std::vector<KeyValue>& pairs = scripted.user_info;
    if (pairs.empty()) pairs.push_back({"name", scripted.name.empty() ? fmt::format("p{}", client) : scripted.name});
    for (const InputValue& change : changes->members()) {
      std::erase_if(pairs, [&](const KeyValue& pair) { return equal_ignoring_case(pair.key, change.key()); });
      pairs.push_back({std::string(change.key()), change.word()});
    }
    return true;
  }

  void change_team(int client, ScriptedClient& scripted, const InputValue& line) {
    if (const auto name = line.find("name"); name && name->text() != scripted.name) {
      throw InputError(fmt::format("client {} has already joined: 'name' belongs on its first line", client));
    }
    const auto team = line.find("team");
    const auto player_class = line.find("class");
    const auto weapon = line.find("main_weapon");
    if (weapon && !player_class) throw InputError("a change of 'main_weapon' needs 'class' too");
    if (!team && !player_class) return;
    if (team) scripted.team = team_names.at(team->one_of(team_names));
    if (scripted.team.empty()) throw InputError("a change of 'class' needs 'team' too");
    std::string text = fmt::format("team {}", scripted.team);
    if (player_class) text += fmt::format(" {}", class_names.at(player_class->one_of(class_names)));
    if (weapon) text += fmt::format(" {}", weapon->text());
    add(input::ClientCommand{client, std::move(text)});
  }

  void place(int client, ScriptedClient& scripted, const InputValue& line) {
    const auto origin = line.find("place");
    const auto angles = line.find("angles");
    const auto velocity = line.find("velocity");
    if (!origin) {
      if (angles || velocity) throw InputError("'angles' and 'velocity' need 'place'");
      return;
    }
    add(input::Place{client, origin->vector(), angles ? angles->vector() : Vec3{},
                     velocity ? velocity->vector() : Vec3{}});
    std::ranges::transform(angles ? angles->triple() : std::array<double, 3>{}, scripted.held.angles.begin(), to_turns);
  }

  void equip(int client, const InputValue& line) {
    if (const auto gifts = line.find("give")) {
      for (const InputValue& gift : gifts->members()) {
        add(input::Give{client, lowercase(gift.key()), gift.whole(-1, INT16_MAX)});
      }
    }
    input::Condition condition{.client = client};
    if (const auto health = line.find("health")) condition.health = health->whole(1, most_health);
    if (const auto armor = line.find("armor")) condition.armor = armor->whole(0, most_health);
    if (const auto god = line.find("god")) condition.god = god->flag();
    if (condition.health || condition.armor || condition.god.has_value()) add(condition);
  }

  void hold(int client, const ScriptedClient& scripted) {
    add(input::Move{client, scripted.held});
    script_.steps.back().default_weapon = !scripted.weapon_chosen;
  }

  void add(Input input) { script_.steps.push_back({script_.last_time, number_, std::move(input)}); }

  InputScript& script_;
  std::array<std::optional<ScriptedClient>, max_clients> clients_;
  std::string_view text_;
  int number_ = 0;
};

/// Removes the surrounding space, and the byte-order mark that an editor may put before a file's first line.
std::string_view trim_line(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::string_view space = " \t";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  line.remove_prefix(std::min(line.find_first_not_of(space), line.size()));
  return line.substr(0, line.find_last_not_of(space) + 1);
}

/// Takes a line off the front of `text`, whether it ends in LF, CRLF or CR.
std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

}  // namespace

InputScript read_input_script(std::string_view text, std::string_view file) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) refuse(file, "is UTF-16 text: save it as UTF-8");
  InputScript script{.file = std::string(file)};
  InputScriptReader reader(script);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = trim_line(take_line(text));
    if (line.empty() || line.starts_with('#')) continue;
    try {
      reader.read(line, number);
    } catch (const InputError& error) {
      refuse(file, number, error.what());
    }
  }
  return script;
}

}  // namespace gentity
