// Calls the mods' functions when the level has something for them.
#include "lua/mods.hpp"

#include <fmt/core.h>

#include <cctype>

#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "game/diagnostics.hpp"
#include "game/mod_host.hpp"
#include "lua/arguments.hpp"
#include "lua/declarations.hpp"
#include "lua/handles.hpp"
#include "lua/tables.hpp"
#include "lua/take_over.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {

/// What a wrapper wraps.
struct Continuation {
  const Occasion& occasion;
  std::size_t stage = 0;
  std::size_t wrappers_left = 0;
  bool has_run = false;
};

namespace {

/// For one mod, in one frame or input. It ends a frame in which thinks keep spawning entities that think at once.
constexpr std::int64_t instructions_per_step = 50'000'000;
/// A short call ends before its instructions are first counted.
constexpr std::int64_t cost_of_call = 50;

constexpr auto no_arguments = [](lua_State* /*lua*/) {};
constexpr auto no_answer = no_arguments;

/// A part of the world: what the mods have been told of.
struct Told {
  static constexpr std::string_view part_name = "lua_told";

  std::array<std::int64_t, max_clients> lives{};  ///< By client; see `life_of`.
  bool finished = false;

  void declare(Fields& fields) {
    fields.state("lives", lives);
    fields.state("finished", finished);
  }
};

/// Differs after each spawn: a change of team starts the count again. 0 for someone who only watches.
std::int64_t life_of(const Client& client) {
  if (client.team == Team::spectator) return 0;
  return std::int64_t{client.state.standing.spawn_count} * 4 + static_cast<int>(client.team);
}

std::string report_key(const Script& script) { return fmt::format("mod-error {}\n", script.name); }

[[gnu::cold]] void report(Level& level, const Handler& handler, Failure failure) {
  LevelState& state = level.state();
  if (failure.line == 0) failure.line = handler.line;
  // One fault strikes many entities, whose numbers differ.
  std::string gist = failure.message;
  std::erase_if(gist, [](unsigned char c) { return std::isdigit(c) != 0; });
  if (has_room_for_diagnostics(state) &&
      state.reports.seen.insert(fmt::format("{}{} {}", report_key(*handler.script), failure.line, gist)).second) {
    state.reports.diagnostics.push_back(
        {.rule = "mod-error", .message = failure.message, .file = handler.script->name, .line = failure.line});
  }
  if (level.logging()) level.log("warning", {}, placed(handler.script->name, failure));
}

void set_field(lua_State* lua, const char* name, const Value& value) {
  push_value(lua, value);
  lua_setfield(lua, -2, name);
}

void push_hit(lua_State* lua, const Level& level, const Hit& hit) {
  const auto or_world = [&](Entity entity) { return level.alive(entity) ? entity : world_entity; };
  lua_createtable(lua, 0, 7);
  set_field(lua, "amount", std::int64_t{hit.amount});
  set_field(lua, "attacker", or_world(hit.attacker));
  set_field(lua, "inflictor", or_world(hit.inflictor));
  set_field(lua, "means", std::string(to_string(hit.means)));
  set_field(lua, "point", hit.point);
  set_field(lua, "splash", (hit.flags & damage_flag::radius) != 0);
  if (hit.direction) set_field(lua, "direction", *hit.direction);
}

void push_arguments(lua_State* lua, const Level& level, const Occasion& occasion, std::size_t stage) {
  push_entity(lua, occasion.self);
  if (stage == spawn_stage) return;
  const Callback which = occasion.which;
  if (which == Callback::blocked || which == Callback::touch || which == Callback::use)
    push_entity(lua, occasion.other);
  if (which == Callback::use) push_entity(lua, occasion.activator);
  if (occasion.hit != nullptr) push_hit(lua, level, *occasion.hit);
}

/// As a list. Quotes keep words together.
void push_words(lua_State* lua, std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  lua_newtable(lua);
  for (int count = 1; count <= most_values; ++count) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    if (text.empty()) break;
    const bool is_quoted = text.starts_with('"');
    if (is_quoted) text.remove_prefix(1);
    const std::string_view word = text.substr(0, text.find_first_of(is_quoted ? "\"" : spaces));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    push_text(lua, word);
    lua_rawseti(lua, -2, count);
  }
}

bool is_veto(lua_State* lua) { return lua_isboolean(lua, -1) && lua_toboolean(lua, -1) == 0; }

class Mods final : public ModHost {
 public:
  Mods(std::span<const LuaMod> mods, Catalog catalog, Registry& registry) {
    registry.add(part<Tables>);
    registry.add(part<Told>);
    declare_stand_ins(registry);
    all_.catalog = std::move(catalog);
    for (const LuaMod& mod : mods) all_.load(mod, registry, spawn_entity);
    tuning = all_.tuning;
  }

  void begin_level(Level& level) override {
    prepare_world(level);
    for (const Preset& preset : all_.presets) apply_preset(level, preset);
  }

  void start(Level& level) override {
    level.state().journal.cause = 0;
    if (all_.catalog.prepare_clients != nullptr) all_.catalog.prepare_clients(level);
    for (Script& script : all_.scripts) greet(level, script, Hook::start);
    end_step(level);
  }

  void take_over(Level& level, const ModHost* earlier, std::string_view name) override {
    prepare_world(level);
    fit_level(level, all_, earlier != nullptr ? &static_cast<const Mods*>(earlier)->all_ : nullptr, name);
    if (all_.catalog.prepare_clients != nullptr) all_.catalog.prepare_clients(level);
    // What happened before is no news.
    Told& told = level.get<Told>(world_entity);
    for_each_player(level, [&](Entity player, const Client& client) { told.lives.at(player.slot) = life_of(client); });
    told.finished = rules_of(level).outcome(level).has_value();
  }

  void resume(Level& level, const ModHost* earlier, std::string_view name) override {
    Script& script = *std::ranges::find(all_.scripts, name, &Script::name);
    std::erase_if(level.state().reports.seen,
                  [&](const std::string& key) { return key.starts_with(report_key(script)); });
    const bool is_new =
        earlier == nullptr || static_cast<const Mods*>(earlier)->all_.scripts.size() < all_.scripts.size();
    greet(level, script, is_new ? Hook::start : Hook::reload);
    end_step(level);
  }

  void frame(Level& level) override { tell(level, Hook::frame, no_arguments); }

  void end_step(Level& level) override {
    if (!hooks(Hook::player_spawn).empty()) tell_of_spawns(level);
    if (!hooks(Hook::finish).empty()) tell_of_finish(level);
    level.get<Tables>(world_entity).tidy(level);
    forget_step();
  }

  void call(Level& level, const Occasion& occasion) override {
    const bool may_kill = occasion.which == Callback::die && is_playing(level, occasion.self);
    run(level, occasion, static_cast<std::size_t>(occasion.which));
    if (!may_kill || is_playing(level, occasion.self)) return;
    tell(level, Hook::death, [&](lua_State* lua) {
      push_entity(lua, occasion.self);
      push_hit(lua, level, *occasion.hit);
    });
  }

  [[nodiscard]] std::string think_name(const Level& level, Entity entity) const override {
    const Members* own = own_members(level, entity);
    return own != nullptr ? fmt::format("{}.{}", level.classname(entity), own->think.empty() ? "think" : own->think)
                          : "";
  }

  bool allows_damage(Level& level, Entity target, Hit& hit) override {
    for (const Handler& handler : hooks(Hook::damage)) {
      if (!level.alive(target)) return false;
      bool vetoed = false;
      const auto push = [&](lua_State* lua) {
        push_entity(lua, target);
        push_hit(lua, level, hit);
      };
      invoke_aside(level, handler, push, [&](lua_State* lua) {
        vetoed = is_veto(lua);
        if (lua_type(lua, -1) != LUA_TNUMBER) return;
        const double amount = lua_tonumber(lua, -1);
        if (std::isnan(amount)) return report(level, handler, {0, "the `damage` hook returned NaN"});
        hit.amount = static_cast<int>(std::clamp(amount, 0.0, largest_number));
        vetoed = hit.amount == 0;
      });
      if (vetoed) return log_veto(level, handler, Hook::damage, target);
    }
    return true;
  }

  std::optional<std::string> refusal(Level& level, const input::Join& request) override {
    const auto push = [&](lua_State* lua) {
      lua_newtable(lua);
      set_field(lua, "client", std::int64_t{request.client});
      set_field(lua, "name", request.name);
      lua_newtable(lua);
      for (const auto& [key, value] : request.user_info) set_field(lua, lowercase(key).c_str(), value);
      lua_setfield(lua, -2, "user_info");
    };
    std::optional<std::string> reason;
    for (const Handler& handler : hooks(Hook::connect)) {
      if (reason) break;
      handler.script->may_change_level = false;
      invoke_aside(level, handler, push, [&](lua_State* lua) {
        constexpr std::size_t longest_reason = 200;
        if (is_veto(lua)) reason = printable(fmt::format("{} refuses this client", handler.script->name));
        if (lua_type(lua, -1) == LUA_TSTRING)
          reason = printable(std::string_view(lua_tostring(lua, -1)).substr(0, longest_reason));
      });
      handler.script->may_change_level = true;
    }
    // A refused input is not recorded, so it must not count either.
    if (reason) forget_step();
    return reason;
  }

  void joined(Level& level, Entity player) override {
    level.get<Told>(world_entity).lives.at(player.slot) = 0;
    tell_of(level, Hook::join, player);
  }
  void user_info_changed(Level& level, Entity player) override { tell_of(level, Hook::user_info, player); }
  void leaving(Level& level, Entity player) override { tell_of(level, Hook::leave, player); }

  bool allows_shot(Level& level, Entity player, std::string_view weapon) override {
    return allows(level, Hook::fire, player, [&](lua_State* lua) {
      push_entity(lua, player);
      push_text(lua, weapon);
    });
  }

  bool takes_command(Level& level, Entity player, std::string_view verb, std::string_view rest) override {
    const auto& commands = player ? all_.client_commands : all_.console_commands;
    const auto own = commands.find(verb);
    if (!player) {
      // It will be refused and so not recorded; no hook may act on it.
      if (own == commands.end()) return false;
      level.log("console", {}, fmt::format("{}{}{}", verb, rest.empty() ? "" : " ", rest));
    }
    const auto arguments = [&](bool with_verb) {
      return [&, with_verb](lua_State* lua) {
        if (player) push_entity(lua, player);
        if (with_verb) push_text(lua, verb);
        push_words(lua, rest);
      };
    };
    if (!allows(level, player ? Hook::command : Hook::console, player, arguments(true))) return true;
    if (player && !allows_chat(level, player, verb, rest)) return true;
    if (own != commands.end()) invoke_aside(level, own->second, arguments(false), no_answer);
    return own != commands.end();
  }

 private:
  static Mods& of(const Level& level) { return *static_cast<Mods*>(mod_host_of(level)); }

  static bool is_playing(const Level& level, Entity entity) {
    return entity.slot < max_clients && level.player_state(entity)->move_type != MoveType::dead;
  }

  [[nodiscard]] const std::vector<Handler>& hooks(Hook hook) const {
    return all_.hooks.at(static_cast<std::size_t>(hook));
  }

  void prepare_world(Level& level) const {
    level.add<Told>(world_entity);
    auto& tables = level.add<Tables>(world_entity);
    for (const Script& script : all_.scripts) tables.add_state(script.mod_number);
  }

  void forget_step() {
    for (Script& script : all_.scripts) script.instructions_in_step = 0;
  }

  void greet(Level& level, Script& script, Hook hook) {
    for (const std::string& line : script.printed_while_loading) script.print(level, line);
    for (const Handler& handler : hooks(hook)) {
      if (handler.script == &script) invoke_aside(level, handler, no_arguments, no_answer);
    }
  }

  /// Returns false, with a diagnostic, if the function fails. `read` finds its answer at the top of the stack.
  bool invoke(Level& level, const Handler& handler, const auto& push, const auto& read,
              Continuation* wrapped = nullptr) {
    Script& script = *handler.script;
    if (script.instructions_in_step > instructions_per_step) {
      report(level, handler,
             {0, fmt::format("skipped: a mod may run {} instructions in a frame", instructions_per_step)});
      return false;
    }
    const bool is_outermost = !script.is_running();
    script.use(level, all_.catalog);
    Call call(script);
    lua_State* lua = script.lua();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, handler.function);
    push(lua);
    Continuation* const outer = std::exchange(script.continuation, wrapped);
    const bool worked = call.run(1);
    script.continuation = outer;
    if (is_outermost) script.instructions_in_step += script.instructions_spent() + cost_of_call;
    worked ? read(lua) : report(level, handler, call.failure());
    return worked;
  }

  /// What the function logs is not the cause of what the game does next.
  void invoke_aside(Level& level, const Handler& handler, const auto& push, const auto& read) {
    const Nested nested(level.state());
    invoke(level, handler, push, read);
  }

  void tell(Level& level, Hook hook, const auto& push) {
    for (const Handler& handler : hooks(hook)) invoke_aside(level, handler, push, no_answer);
  }

  void tell_of(Level& level, Hook hook, Entity player) {
    tell(level, hook, [&](lua_State* lua) { push_entity(lua, player); });
  }

  void tell_of_spawns(Level& level) {
    Told& told = level.get<Told>(world_entity);
    for_each_player(level, [&](Entity player, const Client& client) {
      // One who follows another has that player's state.
      if ((client.state.move_flags & move_flag::following) != 0) return;
      const std::int64_t life = life_of(client);
      if (std::exchange(told.lives.at(player.slot), life) != life && life != 0)
        tell_of(level, Hook::player_spawn, player);
    });
  }

  void tell_of_finish(Level& level) {
    Told& told = level.get<Told>(world_entity);
    const std::optional<Outcome> outcome = told.finished ? std::nullopt : rules_of(level).outcome(level);
    if (!outcome) return;
    told.finished = true;
    tell(level, Hook::finish, [&](lua_State* lua) { push_text(lua, outcome->winner); });
  }

  static bool log_veto(Level& level, const Handler& handler, Hook hook, Entity subject) {
    const Nested nested(level.state());
    const std::string_view name = hook_names.at(static_cast<std::size_t>(hook));
    if (level.logging()) level.log("veto", subject, placed(handler.script->name, {handler.line, std::string(name)}));
    return false;
  }

  bool allows(Level& level, Hook hook, Entity subject, const auto& push) {
    for (const Handler& handler : hooks(hook)) {
      bool vetoed = false;
      invoke_aside(level, handler, push, [&](lua_State* lua) { vetoed = is_veto(lua); });
      if (vetoed) return log_veto(level, handler, hook, subject);
    }
    return true;
  }

  bool allows_chat(Level& level, Entity player, std::string_view verb, std::string_view text) {
    if (verb != "say" && verb != "say_team" && verb != "tell") return true;
    if (verb == "tell") text.remove_prefix(std::min(text.find_first_not_of(' ', text.find(' ')), text.size()));
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
    return allows(level, Hook::chat, player, [&](lua_State* lua) {
      push_entity(lua, player);
      push_text(lua, text);
      push_text(lua, verb);
    });
  }

  // The callbacks of classes.

  static void spawn_entity(Level& level, Entity self) { of(level).run(level, {.self = self}, spawn_stage); }

  /// A wrapper's last argument.
  static int original(lua_State* lua) {
    Script& script = Script::of(lua);
    Continuation* wrapped = script.continuation;
    if (wrapped == nullptr || std::exchange(wrapped->has_run, true))
      throw Mistake("`original` can be called only once");
    const Nested nested(script.level().state());
    of(script.level()).run(script.level(), wrapped->occasion, wrapped->stage, wrapped->wrappers_left);
    return 0;
  }

  /// Runs the outermost of the innermost `most_wrappers`, or with none the class's own callback.
  void run(Level& level, const Occasion& occasion, std::size_t stage, std::size_t most_wrappers = SIZE_MAX) {
    const Record* record = level.state().pool.find(occasion.self);
    if (record == nullptr) return;
    if (record->class_index >= all_.classes.size()) return call_own(level, occasion);
    const ClassHandlers& handlers = all_.classes[record->class_index];
    const std::size_t wrappers = std::min(most_wrappers, handlers.wrappers[stage].size());
    if (wrappers == 0) return run_unwrapped(level, handlers, occasion, stage);

    Continuation wrapped{occasion, stage, wrappers - 1};
    const auto push = [&](lua_State* lua) {
      push_arguments(lua, level, occasion, stage);
      lua_pushcfunction(lua, guarded<original>);
    };
    const bool worked = invoke(level, handlers.wrappers[stage][wrappers - 1], push, no_answer, &wrapped);
    // A broken mod must not break the door that it extends.
    if (!worked && !wrapped.has_run) run(level, occasion, stage, wrappers - 1);
  }

  void run_unwrapped(Level& level, const ClassHandlers& handlers, const Occasion& occasion, std::size_t stage) {
    if (stage != spawn_stage) {
      call_own(level, occasion);
    } else if (handlers.games_spawn != nullptr) {
      handlers.games_spawn(level, occasion.self);
    } else if (handlers.form == Form::brush || handlers.form == Form::trigger) {
      place_brushes(level, occasion.self, handlers.form);
    }
    if (handlers.schema == nullptr || !level.alive(occasion.self)) return;

    const bool picks_think = stage == static_cast<std::size_t>(Callback::think) && !handlers.thinks.empty();
    const Handler* handler = &handlers.own[stage];
    if (picks_think) {
      const std::vector<std::string>& names = handlers.schema->thinks;
      const auto named = std::ranges::find(names, own_members(level, occasion.self)->think);
      if (named != names.end()) handler = &handlers.thinks[named - names.begin()];
    }
    if (*handler)
      invoke(level, *handler, [&](lua_State* lua) { push_arguments(lua, level, occasion, stage); }, no_answer);
  }

  static void place_brushes(Level& level, Entity self, Form form) {
    SharedState& shared = level.shared(self);
    if (form == Form::trigger) {
      shared.contents = contents::trigger;
    } else if (shared.brush_model != 0) {
      level.net(self).type = EntityType::mover;
    }
    level.link(self);
  }

  Declarations all_;
};

}  // namespace

std::shared_ptr<ModHost> load_mods(std::span<const LuaMod> mods, Catalog catalog, Registry& registry) {
  return std::make_shared<Mods>(mods, std::move(catalog), registry);
}

std::vector<std::string> vocabulary() {
  std::vector<std::string> names;
  Script script;
  open_mod_functions(script, GameKind::arena);
  for (const char* table : {"mod", "level"}) {
    lua_getglobal(script.lua(), table);
    for (lua_pushnil(script.lua()); lua_next(script.lua(), -2) != 0; lua_pop(script.lua(), 1)) {
      names.push_back(fmt::format("{}.{}", table, lua_tostring(script.lua(), -2)));
    }
  }
  for (const Property& property : entity_properties()) names.push_back(fmt::format("Entity.{}", property.name));
  for (const luaL_Reg& method : entity_methods()) names.push_back(fmt::format("Entity.{}", method.name));
  for (const std::string& name : vector_names()) names.push_back("Vector." + name);
  for (const std::string_view hook : hook_names) names.push_back(fmt::format("hook.{}", hook));
  std::ranges::sort(names);
  return names;
}

}  // namespace gentity::lua
