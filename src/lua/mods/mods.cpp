// The `ModHost` of Lua mods: starts them, and passes the entities' callbacks to their classes and wrappers.
#include "lua/mods/mods.hpp"

#include <fmt/core.h>

#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/spawn.hpp"
#include "lua/mods/calls.hpp"
#include "lua/mods/class_callbacks.hpp"
#include "lua/mods/reload.hpp"
#include "lua/mods/think_budget.hpp"

namespace gentity::lua {
namespace {

/// Saves from before spawns and the round's end were events have this part on the world. Nothing reads it.
struct RetiredHookState {
  static constexpr std::string_view part_name = "lua_told";

  void declare(Fields& /*fields*/) {}
};

class LuaModHost final : public ModHost {
 public:
  LuaModHost(std::span<const LuaMod> mods, const Map& map, GearCatalog catalog, Registry& registry) {
    registry.add(part<StoredTables>);
    registry.add(part<RetiredHookState>);
    ThinkBudget::declare(registry);
    declare_placeholders(registry);
    declarations_.catalog = std::move(catalog);
    for (const LuaMod& file : mods) declarations_.load(file, map, registry, spawn_entity);
  }

  void begin_level(Level& level) override {
    prepare_world(level);
    for (const SettingPreset& preset : declarations_.presets) apply_preset(level, preset);
  }

  void start(Level& level) override {
    event_logger_of(level).cause = 0;
    if (declarations_.catalog.prepare_clients != nullptr) declarations_.catalog.prepare_clients(level);
    for (ModSandbox& mod : declarations_.mods) start_mod(level, mod, mod.start_hooks);
    end_step(level);
  }

  void take_over(Level& level, const ModHost* earlier, std::string_view name) override {
    prepare_world(level);
    migrate_level(level, declarations_, declarations_of(earlier), name);
    if (declarations_.catalog.prepare_clients != nullptr) declarations_.catalog.prepare_clients(level);
  }

  void resume(Level& level, const ModHost* earlier, std::string_view name) override {
    ModSandbox& mod = *std::ranges::find(declarations_.mods, name, &ModSandbox::name);
    forget_reports(level, mod);
    const ModDeclarations* before = declarations_of(earlier);
    const bool is_new = before == nullptr || before->mods.size() < declarations_.mods.size();
    start_mod(level, mod, is_new ? mod.start_hooks : mod.reload_hooks);
    end_step(level);
  }

  void drop_step() override { reset_budgets(); }

  void end_step(Level& level) override {
    run_late_spawns(level);
    level.get<StoredTables>(world_entity).collect_garbage(level);
    reset_budgets();
  }

  void call(Level& level, const CallbackArgs& args) override {
    const bool can_wait = args.which == Callback::think || args.which == Callback::reached;
    if (can_wait && think_budget_.defers(level, declarations_, args)) return;
    run_class_callback(level, declarations_, args, static_cast<std::size_t>(args.which));
  }

  [[nodiscard]] std::optional<WrappedSpawn> wrapped_spawn(const Level& level,
                                                          std::uint16_t class_index) const override {
    const std::optional<WrappedSpawn> inner = ModHost::wrapped_spawn(level, class_index);
    if (class_index >= declarations_.classes.size()) return inner;
    const ClassCallbacks& handlers = declarations_.classes[class_index];
    if (handlers.wrappers[spawn_callback].empty()) return inner;
    return WrappedSpawn{.games = inner ? inner->games : handlers.game_spawn, .mods = wrap_finished_spawn};
  }

  [[nodiscard]] std::string think_name(const Level& level, Entity entity) const override {
    const ModFields* own = own_class_fields(level, entity);
    return own != nullptr ? fmt::format("{}.{}", level.classname(entity), own->think.empty() ? "think" : own->think)
                          : "";
  }

 private:
  static void spawn_entity(Level& level, Entity self) {
    auto& mods = static_cast<LuaModHost&>(*mod_host_of(level));
    // Each map entity gets a fresh budget, or the last entities of a large map would miss their `spawn`.
    if (clock_of(level).frames == 0 && record_of(level, self).map_index >= 0) mods.reset_budgets();
    run_class_callback(level, mods.declarations_, {.self = self}, spawn_callback);
  }

  static void wrap_finished_spawn(Level& level, Entity self) {
    run_class_callback(level, static_cast<const LuaModHost*>(mod_host_of(level))->declarations_,
                       {.self = self, .is_set_up = true}, spawn_callback);
  }

  /// Null unless the host runs Lua mods.
  static const ModDeclarations* declarations_of(const ModHost* host) {
    const auto* lua_host = dynamic_cast<const LuaModHost*>(host);
    return lua_host != nullptr ? &lua_host->declarations_ : nullptr;
  }

  void prepare_world(Level& level) const {
    auto& tables = level.add<StoredTables>(world_entity);
    for (const ModSandbox& mod : declarations_.mods) tables.add_state(mod.mod_number);
  }

  void reset_budgets() {
    for (ModSandbox& mod : declarations_.mods) mod.instructions_in_step = 0;
    think_budget_.end_step();
  }

  static void start_mod(Level& level, ModSandbox& mod, std::span<const ModFunction> hooks) {
    if (mod.warning) report_error(level, {.mod = &mod}, *mod.warning);
    for (const std::string& line : mod.printed_while_loading) mod.print(level, line);
    for (const ModFunction& handler : hooks) invoke_in_scope(level, handler, no_arguments, ignore_result);
  }

  ModDeclarations declarations_;
  ThinkBudget think_budget_;
};

}  // namespace

std::shared_ptr<ModHost> load_mods(std::span<const LuaMod> mods, const Map& map, GearCatalog catalog,
                                   Registry& registry) {
  return std::make_shared<LuaModHost>(mods, map, std::move(catalog), registry);
}

}  // namespace gentity::lua
