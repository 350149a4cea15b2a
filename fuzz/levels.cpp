// The files that say what happens in a level: entity text, scripts, their tags, and input scripts.
#include <fmt/core.h>

#include <utility>

#include "app/demo.hpp"
#include "app/input_script_player.hpp"
#include "engine/content/entity_text.hpp"
#include "engine/content/report.hpp"
#include "engine/content/samples.hpp"
#include "engine/content/speakers.hpp"
#include "engine/content/tags.hpp"
#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/level/level_access.hpp"
#include "fuzz/exercise.hpp"
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"
#include "games/et/script/action_table.hpp"
#include "games/et/script/events.hpp"
#include "gentity/gentity.hpp"
#include "platform/file.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"

namespace gentity::fuzz {
namespace {

/// A floor, and one brush model for any entity to take.
Map bare_map(GameKind game) {
  const std::string text = test::MapText().add("func_static", {}, Bounds{{0, 0, 0}, {64, 64, 64}}).text();
  return Map::from_source(text, "bare.map", game);
}

/// The class with all its keys, wired to a relay and a path that every seed has.
std::string entity_with_all_keys(const Class& declared, std::set<std::string>& words) {
  std::string keys = "\"targetname\" \"a\"\n\"target\" \"b\"\n\"spawnflags\" \"0\"\n\"health\" \"9\"\n";
  keys += declared.shape == Shape::brush ? "\"model\" \"*1\"\n" : "\"origin\" \"99 0 40\"\n";
  for (const PartType& type : declared.parts) {
    for (const KeyDescription& key : describe_keys(type)) {
      words.insert(fmt::format("\"{}\" \"", key.name));
      if (!key.default_value.empty()) keys += fmt::format("\"{}\" \"{}\"\n", key.name, key.default_value);
    }
  }
  words.insert(declared.name);
  return test::entity_text(declared.name, keys);
}

void add_entity_seeds(Target& target, const Map& map, std::string_view world_keys, std::set<std::string>& words) {
  constexpr std::size_t classes_per_seed = 4;
  const std::string start = test::entity_text("worldspawn", world_keys) +
                            test::entity_text("path_corner", "targetname b target c origin \"0 200 50\"\n") +
                            test::entity_text("path_corner", "targetname c target b origin \"0 400 50\"\n");
  const Level level = open_level(map);
  const Definitions& definitions = definitions_of(level);
  std::size_t count = 0;
  for (const Class& declared : definitions.classes()) {
    if (declared.shape == Shape::runtime || declared.name == "worldspawn") continue;
    if (count++ % classes_per_seed == 0) target.seeds.push_back(start);
    target.seeds.back() += entity_with_all_keys(declared, words);
  }
  for (const std::uint16_t type : definitions.common_parts()) {
    for (const KeyDescription& key : describe_keys(definitions.part_at(type))) words.insert('"' + key.name + "\" \"");
  }
}

/// One of each thing that a script's actions take as an argument.
std::string stage_source() {
  const Bounds box{{0, 0, 0}, {64, 64, 64}};
  const auto named = [](const char* name, std::vector<KeyValue> keys = {}) {
    keys.insert(keys.end(), {{"targetname", name}, {"scriptname", name}});
    return keys;
  };
  return test::MapText()
      .add("script_multiplayer")
      .add("team_CTF_redspawn", {{"origin", "500 0 24"}, {"spawnflags", "2"}})
      .add("team_CTF_bluespawn", {{"origin", "-500 0 24"}, {"spawnflags", "2"}})
      .add("script_mover", named("cart", {{"model2", "models/cart.md3"}, {"health", "90"}, {"spawnflags", "42"}}), box)
      .add("script_mover", named("turret"), box + Vec3{0, 0, 99})
      .add("func_constructible", named("nest", {{"spawnflags", "8"}}), box + Vec3{200, 0, 0})
      .add("trigger_objective_info", {{"target", "nest"}, {"track", "nest"}, {"spawnflags", "2"}}, box)
      .add("path_corner", named("stop", {{"origin", "0 300 0"}}))
      .add("info_train_spline_main", named("rail", {{"origin", "0 0 0"}, {"target", "end"}}))
      .add("info_train_spline_main", named("end", {{"origin", "300 300 0"}}))
      .text();
}

constexpr auto script_actions = std::to_array<std::string_view>({
    "gotomarker stop 900 accel turntotarget wait\nfaceangles 0 90 0 300 deccel\nsetposition stop\nhalt",
    "followspline 0 rail 900 wait length 32 roll 0 20 dampin\nfollowpath 1 rail 500\nabortmove",
    "setspeed 10 0 90 gravity\nsetrotation 0 90 0\nwait 100\nstoprotation\nwait random 50 200\nresetscript",
    "attachtotag turret tag_gun\nattatchtotrain turret 40\nchangemodel models/cart.md3\nsetmodelfrombrushmodel cart",
    "accum 0 set 7\naccum 0 inc 3\naccum 1 random 5\naccum 1 bitset 4\naccum 0 abort_if_less_than 2\nprintaccum 0",
    "globalaccum 2 trigger_if_equal 0 nest go\ncvar g_x set 3\ncvar g_x inc 1\ntrigger self go\ntrigger global go",
    "setstate nest invisible\nalertentity turret\nkill turret\nsetdamagable cart 1\nconstruct nest\nremove",
    "constructible_class 2\nconstructible_health 5\nconstructible_duration 9\nconstructible_chargebarreq 0.5",
    "create { classname func_fakebrush mins \"0 0 0\" maxs \"9 9 9\" contents 1 scriptname turret }\n"
    "set { origin \"1 2 3\" classname misc_gamemodel }\ndelete { targetname stop }",
    "wm_set_round_timelimit 0.05\nwm_axis_respawntime 2\nwm_number_of_objectives 2\nwm_objective_status 1 0 1\n"
    "wm_announce \"a b\"\nsetautospawn a 0\nsetchargetimefactor 0 soldier 0.5\nwm_setwinner 1\nwm_endround",
    "playsound a.wav looping volume 9\nplayanim 1 5 looping 200 rate 20\nstartanimation 0 9 15 noloop\n"
    "remapshader a b\nremapshaderflush\nsetglobalfog 0 9 ( 1 1 1 ) 900\nmu_start a 9\naddtankammo cart 5 9",
});

std::string tag_file(std::initializer_list<std::string> names) {
  constexpr std::size_t name_bytes = 64;
  std::string bytes = "TAG1" + test::words({1, static_cast<std::int32_t>(names.size()), 0});
  for (std::string name : names) {
    name.resize(name_bytes);
    const auto offset = std::bit_cast<std::int32_t>(24.F);
    bytes += name + test::words({offset, 0, offset, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  }
  return bytes;
}

/// Waiting finds nothing, so long gaps between lines are closed.
void hurry(InputScript& script) {
  Time previous{};
  Time hurried{};
  for (InputScript::Step& step : script.steps) {
    hurried += std::min(step.time - std::exchange(previous, step.time), 3 * script.frame_length);
    step.time = hurried;
  }
  script.length = hurried + 10 * script.frame_length;
}

}  // namespace

Target entities_target() {
  const Map arena = bare_map(GameKind::arena);
  const Map et = bare_map(GameKind::et);
  Target target{[arena, et](std::string_view text) {
    WarningList warnings;
    const std::vector<MapEntity> entities = read_entity_text(text, "a.ent", EntityTextSource::text_file, warnings);
    std::vector<EntityEdit> edits;
    for (const MapEntity& entity : entities) {
      EntityEdit& edit = edits.emplace_back();
      for (const auto& [key, value] : entity.pairs) edit.keys.emplace_back(key, value);
    }
    edits.front().index = 0;
    const Map& map = value_of(entities.front(), "mapcoordsmins").empty() ? arena : et;
    Level level = open_level(map.edited(edits), LevelOptions{.frame_length = long_frame});
    exercise(level);
  }};
  std::set<std::string> words{"\"team\" \"", "\"angle\" \"", "\"angles\" \"", "\"gravity\" \"", "\xEF\xBB\xBF", "/*",
                              "\\"};
  add_entity_seeds(target, arena, "", words);
  add_entity_seeds(target, et, "mapcoordsmins \"-999 999\" mapcoordsmaxs \"999 -999\"\n", words);
  target.words = awkward_numbers();
  target.words.insert(target.words.end(), words.begin(), words.end());
  return target;
}

Target script_target() {
  const Map map = Map::from_source(stage_source(), "stage.map", GameKind::et);
  Target target{[map](std::string_view text) {
    Level level = open_level(map.with_script(text, "a.script"), LevelOptions{.frame_length = long_frame});
    level.run(1s);
    for (const Entity entity : level.entities()) et::raise_event(level, entity, et::ScriptEvent::trigger, "go");
    exercise(level);
  }};
  target.seeds.push_back(read_file(test::source_file("assets/demo.script")));
  for (const std::string_view actions : script_actions) {
    for (const char* block : {"cart", "nest"}) {
      target.seeds.push_back(fmt::format("{} {{ spawn {{\n{}\n}}\ntrigger go {{\n{}\n}}\npain 50 {{ halt }} }}\n",
                                         block, actions.starts_with("create") ? actions : "wait 50", actions));
    }
  }
  for (const std::vector<std::string>& words : {awkward_numbers(), et::action_names(), et::event_names()}) {
    target.words.insert(target.words.end(), words.begin(), words.end());
  }
  target.words.insert(target.words.end(),
                      {"game_manager", "turret", "activator", "relative", "gototime", "bitreset", "abort_if_not_bitset",
                       "wait_while_equal", "untilreachmarker", "/*", "\r\n"});
  return target;
}

Target tags_target() {
  const auto folder = std::make_shared<const test::ScratchFolder>();
  const std::string map = folder->write("maps/stage.map", stage_source());
  folder->write("maps/stage.script",
                "turret { spawn {\nwait 50\nattachtotag cart tag_gun\n} }\n"
                "cart { spawn {\nwait 50\nsetrotation 0 90 0\n} }\n");
  const auto run = [folder, map](std::string_view bytes) {
    std::ignore = tag_files_named_in(bytes);
    // A level only warns of a bad tag file, and has no more to show then.
    read_tags(bytes, "cart.tag");
    folder->write("models/cart.tag", bytes);
    Level level = open_level(Map::load(map, {.game = GameKind::et}));
    level.run(1s);
    const Vec3 place = level.shared(level.named("turret").at(0)).origin;
    require(std::isfinite(place.x + place.y + place.z), "what hangs on a tag has a place");
  };
  return {run, {tag_file({"tag_gun"}), tag_file({"tag_seat", "TAG_GUN"})}, {"changemodel ", "model2 ", "*1", ".md3"}};
}

Target speakers_target() {
  const auto run = [](std::string_view text) {
    WarningList warnings;
    const std::vector<MapSpeaker> speakers = read_speakers(text, "a.sps", warnings);
    require(speakers.size() <= 256 && warnings.list().size() <= 1, "reading stops at the first fault");
    for (const MapSpeaker& speaker : speakers) {
      require(std::isfinite(speaker.origin.x) && std::isfinite(speaker.origin.y) && std::isfinite(speaker.origin.z),
              "a speaker has a place");
    }
  };
  Target target{run,
                {"speakerScript\n{\n speakerDef {\n noise \"a.wav\"\n origin 1 2 3\n targetname \"radio\"\n }\n}\n"},
                awkward_numbers()};
  target.words.insert(target.words.end(), {"speakerDef {", "}", "origin ", "targetname ", "\"", "/*", "//", "\r\n"});
  return target;
}

Target inputs_target() {
  const auto run = [arena = demo_map(GameKind::arena), et = demo_map(GameKind::et)](std::string_view text) {
    constexpr int most_frames = 80;
    InputScript script = read_input_script(text, "a.jsonl");
    hurry(script);
    Level level = open_level(text.starts_with("# arena") ? arena : et, script);
    InputScriptPlayer player(script);
    for (int frame = 0; frame < most_frames && !player.finished(level); ++frame) player.play_frame(level);
    check_invariants(level);
  };
  Target target{run, {read_file(test::source_file("assets/demo.jsonl"))}, awkward_numbers()};
  target.seeds.emplace_back(R"(# arena
{"settings":{"seconds":5,"frame_ms":100,"cmd_ms":50,"seed":7,"cvars":{"g_gravity":400,"g_gametype":3}}}
{"add_entity":{"classname":"item_health_mega","origin":"-560 0 40"}}
{"edit_entity":1,"set":{"speed":"900","wait":null}}
{"t":500,"name":"Sarge","team":"red","place":[-560,0,25],"angles":[0,0,0],"give":{"rocket":10,"hook":-1},"armor":100}
{"t":600,"cmd":{"weapon":"rocket","pitch":85,"up":127,"buttons":1},"set":{"g_speed":500}}
{"t":900,"client":1,"team":"blue","place":[-500,0,25],"velocity":[0,90,0],"health":5,"god":false}
{"t":2000,"fire":{"missile":"grenade","from":[-440,0,64],"dir":[1,0,0.3],"fuse":100},"command":"kill"}
{"t":2100,"client":1,"leave":true}
)");
  target.seeds.emplace_back(R"({"settings":{"frame_ms":200}}
{"t":900,"team":"axis","class":"soldier","main_weapon":"panzerfaust","give":{"mortar":9},"command":"recharge"}
{"t":2000,"cmd":{"weapon":"panzerfaust","buttons":["attack","prone"],"right":-128,"roll":9}}
{"t":3000,"fire":{"missile":"smoke_canister","from":[0,300,64],"velocity":[0,0,9]},"team":"allies","class":"medic"}
)");
  const Level level = open_level(demo_map(GameKind::arena));
  const Level other = open_level(demo_map(GameKind::et));
  for (const Definitions* definitions : {&definitions_of(level), &definitions_of(other)}) {
    for (const std::uint16_t type : definitions->settings_parts()) {
      for (const KeyDescription& key : describe_keys(definitions->part_at(type))) target.words.push_back(key.name);
    }
  }
  target.words.insert(target.words.end(),
                      {"spectator", "covertops", "prox", "bfg", "nailgun", "landmine", "satchel", "flamethrower",
                       "\"zoom\"", "\"activate\"", "team ", "null", "\\u0000", "\xEF\xBB\xBF", "\r\n"});
  return target;
}

}  // namespace gentity::fuzz
