// A Lua call cannot harm the host, and a Lua entity is as good as any other.
#include <fmt/format.h>

#include "engine/core/keys.hpp"
#include "engine/level/level_state.hpp"
#include "games/arena/items.hpp"
#include "lua/mod_scene.hpp"
#include "lua/mods/mods.hpp"

namespace gentity::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

constexpr Bounds slab{{100, -50, 0}, {120, 50, 100}};

/// What would make OpenArena's client leave the server.
void expect_fit_for_stock_client(const Level& level) {
  constexpr int most_files = 255;
  const auto is_known = [](Event event) { return event <= Event::taunt && event != Event{39} && event != Event{55}; };
  for (const Entity entity : level.entities()) {
    const NetState* net = level.find_net(entity);
    if (net == nullptr) continue;
    SCOPED_TRACE(level.classname(entity));
    ASSERT_TRUE(is_known(net->event.event) && is_known(net->carried.event));
    ASSERT_LE(std::max(net->pos.type, net->apos.type), TrajectoryType::gravity);
    ASSERT_LE(net->weapon, 13);
    ASSERT_LE(std::max(net->model_index, net->loop_sound), most_files);
    ASSERT_TRUE(net->type != EntityType::item ||
                (net->model_index > 0 && net->model_index < std::ssize(arena::item_types())));
    ASSERT_TRUE(std::isfinite(length(net->pos.base) + length(net->pos.delta)));
  }
}

/// Each call of `abuse` tries functions and fields on entities of all sorts, with arguments of all sorts.
std::string abuser() {
  std::string functions;
  std::string members;
  for (const std::string& name : lua::api_names()) {
    if (name.starts_with("level.") || (name.starts_with("mod.") && name != "mod.game")) functions += name + ", ";
    if (name.starts_with("Entity.")) members += fmt::format("'{}', ", name.substr(name.find('.') + 1));
  }
  return fmt::format("local FUNCTIONS, MEMBERS = {{ {} }}, {{ {} }}", functions, members) + R"(
    local OPTIONS = { "attacker", "inflictor", "means", "direction", "point", "velocity", "gravity", "bounce", "weapon",
      "owner", "damage", "splash_radius", "hits", "pass", "mins", "maxs", "from", "normal", "origin", "spared" }
    local function any(list) return list[math.random(#list)] end
    local function anyone() return math.random(3) == 1 and any(level.find("toy")) or any(level.find()) end
    local function value(depth)
      local kind = math.random(depth and 6 or 8)
      if kind == 1 then return any({ 0, -1, 1, 50, 0.5, 1e6, -1e6, 1e300, 0 / 0, 1 / 0, math.maxinteger, math.mininteger })
      elseif kind == 2 then return any({ vec(), vec(60, 0, 30), vec(0, 0, -900), vec(1e6, 1e6, -1e6), vec(1e12, 0, 0) })
      elseif kind == 3 then return any({ "", "toy", "rocket", "knife", "explosion", "rail", "solid", "trigger", "half", "a.md3",
        "func_door", "item_health", "g_gravity", "hand_grenade", "\0\"\n", ("x"):rep(2000) })
      elseif kind == 4 then return anyone()
      elseif kind == 5 then return any({ state.dead, level.world(), level.player(0), true, false, print, state, {} })
      elseif kind > 6 then return { [any(OPTIONS)] = value(1), velocity = math.random(2) == 1 and vec(0, 90, 90) or nil } end
    end
    local function try()
      local target = math.random(9) == 1 and any({ state.dead, level.world(), level.player(0) }) or anyone()
      local name, count = any(MEMBERS), math.random(0, 4)
      local arguments = { value(), value(), value(), value() }
      if math.random(4) == 1 then return any(FUNCTIONS)(table.unpack(arguments, 1, count)) end
      if type(target[name]) == "function" then return target[name](target, table.unpack(arguments, 1, count)) end
      target[name] = arguments[1]
    end
    local function meddle() if math.random(8) == 1 then pcall(try) end end
    mod.class("toy", { think = meddle, touch = meddle, use = meddle, pain = meddle, die = meddle, free = meddle,
      reached = meddle, blocked = meddle })
    for _, event in ipairs({ "damage", "fire", "death", "player_spawn" }) do mod.on(event, meddle) end
    mod.on("start", function() state.dead, state.worked = level.spawn("toy"), 0 state.dead:free() end)
    mod.on("frame", function()
      for _, class in ipairs({ "toy", "item_health" }) do
        if #level.find(class) < 3 then level.spawn(class, vec(math.random(-90, 90), 0, 40)) end
      end
      for _ = 1, 100 do state.worked = state.worked + (pcall(try) and 1 or 0) end
      try()
    end)
    mod.console("worked", function() print(state.worked > 500) end))";
}

TEST(Pitfall17, NoCallHarmsTheHostOrTheOtherMods) {
  const MapText map = MapText()
                          .add("func_door", {{"targetname", "a"}}, slab)
                          .add("func_plat", {}, slab + Vec3{-300, 0, 0})
                          .add("trigger_multiple", {{"target", "a"}}, grown({}, 60))
                          .add("toy");
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    for (const std::uint32_t seed : {1, 2}) {
      SCOPED_TRACE(fmt::format("game {}, seed {}", static_cast<int>(game), seed));
      LevelOptions options{.seed = seed,
                           .lua_mods = {{"abuser.lua", abuser()},
                                        {"bystander.lua",
                                         "mod.on('frame', function() state.n = (state.n or 0) + 1 end) "
                                         "mod.console('frames', function() print(state.n) end)"}}};
      Scene scene(map_of(map, game), options);
      options.sleep = false;
      Scene oracle(scene.level.map(), options);
      for (int frame = 0; frame < 100; ++frame) {
        for (Scene* each : {&scene, &oracle}) {
          for (int client = 0; client < 2 && frame % 10 == 0; ++client) each->place(client, {-50.0F * client, 0, 0});
          each->keys[1].buttons = frame % 10 > 1 ? button::attack : 0;
          each->step();
        }
        if (game == GameKind::arena) expect_fit_for_stock_client(scene.level);
        ASSERT_EQ(scene.level.hash(), oracle.level.hash()) << "frame " << frame;
        if (frame == 50) oracle.level.restore(scene.level.save());
      }
      for (const char* command : {"worked", "frames"}) scene.level.apply(input::ConsoleCommand{command});
      EXPECT_THAT(printed(scene), ElementsAre("true", "100"));
      EXPECT_GT(mod_errors(scene).size(), 10);
      EXPECT_THAT(mod_errors(scene), Each(testing::MatchesRegex("abuser.lua:[0-9]+: warning: .*")));
    }
  }
}

TEST(Pitfall17, EveryKeyOfEveryClassTakesAnyValueInPlay) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    const Level plain = open_level(map_of({}, game));
    MapText map;
    std::string keys;
    for (const ClassDefinition& declared : definitions_of(plain).classes()) {
      if (declared.shape == Shape::runtime || declared.name == "worldspawn") continue;
      map.add(declared.name, {{"targetname", "all"}, {"target", "spot"}, {"origin", "0 0 30"}, {"scriptname", "s"}},
              declared.shape == Shape::brush ? std::optional(slab) : std::nullopt);
      keys += fmt::format("['{}'] = {{", declared.name);
      for (const PartType& type : declared.parts) {
        for (const KeyDescription& key : describe_keys(type)) keys += fmt::format("'{}', ", key.name);
      }
      keys += "}, ";
    }
    map.add("info_notnull", {{"targetname", "spot"}, {"origin", "200 0 200"}});
    for (const char* number : {"0", "-1", "1e6", "-1e6"}) {
      Scene scene(map_of(map, game), with_mod(fmt::format(R"(local KEYS, N = {{ {} }}, {}
        mod.console("go", function()
          local changed = 0
          for _, each in ipairs(level.find()) do
            for _, key in ipairs(KEYS[each.classname] or {{}}) do
              for _, value in ipairs({{ N, vec(N, N, N), "nonsense" }}) do
                if pcall(function() each[key] = value end) then changed = changed + 1 end
              end
            end
          end
          print(changed > 100)
        end)
        mod.console("poke", function()
          for _, each in ipairs(level.find()) do
            each:use(level.player(0))
            each:hurt(30, {{ attacker = level.player(0) }})
            pcall(each.think, each, 0)
          end
        end))",
                                                          keys, number)));
      scene.place(0, {80, 0, 0});
      scene.play(500ms);
      for (const char* command : {"go", "poke", "poke"}) {
        scene.level.apply(input::ConsoleCommand{command});
        scene.play(500ms);
        if (game == GameKind::arena) expect_fit_for_stock_client(scene.level);
      }
      EXPECT_THAT(printed(scene), ElementsAre("true")) << number;
      EXPECT_THAT(mod_errors(scene), IsEmpty()) << number;
    }
  }
}

TEST(Pitfall17, EveryKindOfDamageWorksWithNoHitPosition) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    const Means last = game == GameKind::arena ? Means::grapple : Means::landmine;
    Scene scene(map_of({}, game), with_mod(R"(
      mod.set("g_friendlyFire", 1)
      mod.console("hurt", function(words) level.player(0):hurt(500, { means = words[1], no_protection = true }) end))"));
    for (int means = 0; means <= static_cast<int>(last); ++means) {
      const Entity player = scene.place(0, {});
      scene.level.apply(input::ConsoleCommand{fmt::format("hurt {}", to_string(static_cast<Means>(means)))});
      EXPECT_LE(scene.level.health(player), 0) << means;
      scene.step();
    }
    EXPECT_THAT(mod_errors(scene), IsEmpty());
  }
}

TEST(Pitfall17, AnEndlessLoopInPcallEndsAndOtherModsCarryOn) {
  Scene scene(
      MapText(),
      {.lua_mods = {
           {"stuck.lua", "mod.on('frame', function()\nrepeat pcall(function() while true do end end) until false end)"},
           {"fine.lua", "mod.on('frame', function() print(level.now()) end)"}}});
  scene.play(100ms);
  EXPECT_THAT(mod_errors(scene), ElementsAre(StartsWith("stuck.lua:2: warning: stopped")));
  EXPECT_THAT(printed(scene), ElementsAre("50", "100"));
}

TEST(Pitfall17, EntitiesThatUseEachOtherForEverAreStopped) {
  EXPECT_THAT(
      outcome_of("level.spawn('echo'):use()", "mod.class('echo', { use = function(self) self:use() self:use() end })"),
      testing::HasSubstr("stopped"));
}

TEST(Pitfall18, LuaEntitiesAreTargetedShownInspectedAndReplayed) {
  const MapText map = MapText()
                          .add("totem", {{"targetname", "totems"}, {"origin", "0 0 24"}, {"worth", "2"}})
                          .add("target_relay", {{"targetname", "relay"}, {"target", "totems"}});
  const LevelOptions options = with_mod(R"(
    local function note(what) return function(self) self.seen[what] = self.worth end end
    mod.class("totem", { keys = { worth = 1 }, fields = { seen = false },
      spawn = function(self)
        self.seen, self.health, self.damageable = {}, 5, true
        self.mins, self.maxs, self.solid, self.model = vec(-8, -8, -8), vec(8, 8, 8), "trigger", "models/totem.md3"
        self:think(math.random(200))
      end,
      think = note("think"), touch = note("touch"), use = note("use"), die = note("die") })
    mod.console("raise", function() level.spawn("totem", { targetname = "totems", origin = vec(0, 9, 24), worth = 3 }) end)
    mod.console("show", function()
      for _, each in ipairs(level.named("totems")) do print(each.seen.think, each.seen.touch, each.seen.use, each.seen.die) end
    end))");
  const auto play = [](Scene& scene) {
    scene.place(0, {});
    scene.level.apply(input::Use{scene.named("relay")});
    for (const Entity totem : scene.level.named("totems")) scene.level.apply(input::Damage{totem, 9});
    scene.play(300ms);
    scene.level.apply(input::ConsoleCommand{"show"});
  };
  Scene scene(map, options);
  scene.level.apply(input::ConsoleCommand{"raise"});
  Scene resumed(map);
  resumed.level.restore_with_mods(scene.level.save());
  Scene again(map, options);
  again.level.apply(input::ConsoleCommand{"raise"});
  for (Scene* each : {&scene, &resumed, &again}) {
    play(*each);
    EXPECT_THAT(printed(*each), ElementsAre("2 2 2 2", "3 3 3 3"));
    EXPECT_EQ(each->level.hash(), scene.level.hash());
  }

  const LevelState& state = level_state(scene.level);
  for (const Entity totem : scene.level.named("totems")) {
    EXPECT_TRUE(scene.level.shared(totem).link.linked);
    EXPECT_EQ(state.networked.next(totem.slot), totem.slot);
    EXPECT_EQ(state.outbox.models.paths().at(scene.level.find_net(totem)->model_index - 1), "models/totem.md3");
    // What every tool reads an entity by.
    const detail::PartHeader* header = record_of(scene.level, totem).parts;
    EXPECT_EQ(describe_keys(state.definitions.part_at(header->type)).at(0).name, "worth");
  }
}

}  // namespace
}  // namespace gentity::test
