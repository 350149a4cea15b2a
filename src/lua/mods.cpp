// Tells the mods' hooks and commands of what happens in the level.
#include "lua/mods.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "game/lookup.hpp"
#include "game/mod_host.hpp"
#include "lua/arguments.hpp"
#include "lua/calls.hpp"
#include "lua/class_calls.hpp"
#include "lua/references.hpp"
#include "lua/take_over.hpp"

namespace gentity::lua {
namespace {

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
  constexpr int teams = 4;
  return std::int64_t{client.state.standing.spawn_count} * teams + static_cast<int>(client.team);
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
    forget_reports(level, script);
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
    run_stage(level, all_, occasion, static_cast<std::size_t>(occasion.which));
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
        if (std::isnan(amount)) return report(level, handler, {0, "the 'damage' hook returned NaN"});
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
      handler.script->why_read_only = "the 'connect' hook may only look, since a refused client must leave no trace";
      invoke_aside(level, handler, push, [&](lua_State* lua) {
        constexpr std::size_t longest_reason = 200;
        if (is_veto(lua)) reason = printable(fmt::format("{} refuses this client", handler.script->name));
        if (lua_type(lua, -1) == LUA_TSTRING)
          reason = printable(std::string_view(lua_tostring(lua, -1)).substr(0, longest_reason));
      });
      handler.script->why_read_only = nullptr;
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
  static void spawn_entity(Level& level, Entity self) {
    run_stage(level, static_cast<const Mods*>(mod_host_of(level))->all_, {.self = self}, spawn_stage);
  }

  static bool is_playing(const Level& level, Entity entity) {
    return entity.slot < max_clients && player_state_of(level, entity).move_type != MoveType::dead;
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

  Declarations all_;
};

}  // namespace

std::shared_ptr<ModHost> load_mods(std::span<const LuaMod> mods, Catalog catalog, Registry& registry) {
  return std::make_shared<Mods>(mods, std::move(catalog), registry);
}

}  // namespace gentity::lua
