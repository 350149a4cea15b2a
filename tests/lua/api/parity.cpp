// Lua is a binding of the public C++ API: whatever one language can do, the other can.
#include <filesystem>
#include <set>
#include <sstream>

#include "engine/core/text.hpp"
#include "lua/mod_scene.hpp"
#include "lua/mods/mod_api.hpp"
#include "lua/mods/mods.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Names = std::set<std::string>;

struct Exception {
  std::string_view names;  ///< Separated by spaces.
  std::string_view reason;
};

constexpr auto only_in_cpp = std::to_array<Exception>({
    {"Level::apply Level::frame Level::run Level::save Level::restore Level::restore_with_mods Level::hash "
     "Level::clone "
     "Level::digest Level::diagnostics Level::unknown_classes send_command server_requests",
     "A program that hosts a level calls these. A mod runs inside the level."},
    {"Level::add Level::find Level::get Registry::add_common_keys",
     "A Lua class has keys and fields in place of parts."},
    {"Level::on_free Level::on_reached Level::on_blocked Level::on_touch Level::on_use Level::on_pain Level::on_die",
     "A Lua class keeps its callbacks, which can branch on a field."},
    {"Level::add_event Level::temp_entity", "They take any number. Lua has level.effect, which cannot crash a client."},
    {"send_server_command set_configstring", "Nothing checks their text, and wrong text can crash a client."},
    {"precache_item", "With a Lua mod, clients load every item."},
    {"team_state", "It is a part for capture the flag's bonuses. A Lua mod keeps such times in a player's fields."},
    {"Level::random random_offset random_time", "Lua's math.random draws from the level's generator."},
    {"team_mates team_size", "Shorthands for comparing players' `team`."},
    {"Level::log Level::logging entity_label log_done_by",
     "What a Lua mod does is logged for it, and `print` adds to that."},
    {"raise", "Lua mods share no values, so they cannot declare hooks for each other."},
});

constexpr auto only_in_lua = std::to_array<Exception>({
    {"number level.world", "In C++ these are data: Entity::slot and world_entity."},
    {"hook.reload", "Only Lua code can be reloaded."},
});

Names words_of(std::string_view text) {
  std::istringstream words{std::string(text)};
  return {std::istream_iterator<std::string>(words), {}};
}

Names names_of(std::span<const Exception> exceptions) {
  Names all;
  for (const Exception& each : exceptions) all.merge(words_of(each.names));
  return all;
}

Names without(const Names& names, const Names& others) {
  Names rest;
  std::ranges::set_difference(names, others, std::inserter(rest, rest.end()));
  return rest;
}

/// The name that a line declares as a function; empty if it declares none.
std::string declared_function(std::string_view line) {
  const std::size_t open = line.find('(');
  if (open == std::string_view::npos || line.substr(0, open).find_first_of("=/") != std::string_view::npos) return {};
  const std::size_t start = line.find_last_of(" &*", open) + 1;
  const bool has_result = line.find_first_not_of(' ') < start && !line.substr(0, start).ends_with("explicit ");
  return has_result ? std::string(line.substr(start, open - start)) : "";
}

/// Adds the header's hooks, its functions that take a level or a registry, and the public methods of those two.
void read_header(const std::string& text, Names& names) {
  std::istringstream lines(text);
  std::string owner;
  bool is_internal = false;
  for (std::string line; std::getline(lines, line);) {
    if (line == "class Level {" || line == "class Registry {") owner = line.substr(6, line.size() - 8) + "::";
    if (line == " private:" || line == "};" || line == "  // For gentity's own layers.") owner.clear();
    if (line == "namespace detail {" || line == "}  // namespace detail") is_internal = line.front() != '}';
    if (line.find("hook_name = \"") != std::string::npos && line.find("//") != 0) {
      names.insert("hook." + line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1));
    }
    const std::size_t indent = line.find_first_not_of(' ');
    const std::string name = indent == (owner.empty() ? 0 : 2) && !is_internal ? declared_function(line) : "";
    if (name.empty() || name.find("::") != std::string::npos) continue;
    const std::string_view parameters = std::string_view(line).substr(line.find('(') + 1);
    const auto takes = [&](std::string_view type) { return parameters.starts_with(type); };
    if (!owner.empty() || takes("Level&") || takes("const Level&") || takes("Registry&")) names.insert(owner + name);
  }
}

Names cpp_names() {
  Names names;
  for (const auto& file : std::filesystem::recursive_directory_iterator(source_file("include/gentity"))) {
    const bool is_public = file.is_regular_file() && file.path().parent_path().filename() != "detail";
    if (is_public) read_header(read_file(file.path(), std::size_t{1} << 20), names);
  }
  return names;
}

/// The C++ names that Lua binds. `unbound` gets the Lua names that bind nothing.
Names bound_names(Names& unbound) {
  Names names;
  const auto add = [&](std::string_view name, std::string_view binds) {
    binds.empty() ? static_cast<void>(unbound.emplace(name)) : names.merge(words_of(binds));
  };
  for (const lua::ApiFunction& each : lua::mod_api().functions) add(each.name, each.binds);
  for (const lua::ApiProperty& each : lua::mod_api().properties) add(each.value.name, each.binds);
  for (const lua::ApiHook& each : lua::mod_api().hooks) names.insert("hook." + std::string(each.name));
  return names;
}

TEST(Parity, EveryPublicCallAndHookIsBound) {
  Names unbound;
  const Names lacking = without(cpp_names(), bound_names(unbound));
  EXPECT_EQ(joined(without(lacking, names_of(only_in_cpp))), "") << "bind these, or list them with a reason";
  EXPECT_EQ(joined(without(names_of(only_in_cpp), lacking)), "") << "these are no longer exceptions";
}

TEST(Parity, EveryLuaNameBindsAPublicOne) {
  Names unbound;
  unbound.merge(without(bound_names(unbound), cpp_names()));
  EXPECT_EQ(unbound, names_of(only_in_lua));
}

TEST(Parity, NoLuaNameIsDeclaredTwice) {
  const Lines names = lua::api_names();
  const auto twice = std::ranges::adjacent_find(names);
  EXPECT_TRUE(twice == names.end()) << *twice;
}

TEST(TypeDefinitions, AreCurrent) {
  EXPECT_TRUE(text_of("assets/mods/types/gentity.lua") == lua::type_definitions())
      << "run: gentity classes --format lua > assets/mods/types/gentity.lua";
  for (const std::string& name : lua::vector_names()) {
    EXPECT_THAT(lua::type_definitions(),
                HasSubstr(name.size() == 1 ? "---@field " + name + ' ' : "function Vector:" + name + '('));
  }
}

TEST(Manual, MentionsEveryName) {
  std::string manual;
  for (const auto& file : std::filesystem::directory_iterator(source_file("docs"))) {
    const bool is_page = file.path().extension() == ".md" && file.path().filename() != "classes.md";
    if (is_page) manual += read_file(file.path(), std::size_t{1} << 20);
  }
  Lines missing;
  for (const std::string& name : lua::api_names()) {
    const std::string member = name.substr(name.find('.') + 1);
    const auto has = [&](const std::string& text) { return manual.find(text) != std::string::npos; };
    const bool is_global = !name.starts_with("Entity.") && !name.starts_with("Vector.") && !name.starts_with("hook.");
    const bool found = is_global ? has(name) : has('`' + member) || has(':' + member + '(') || has('.' + member + '`');
    if (!found) missing.push_back(name);
  }
  EXPECT_THAT(missing, IsEmpty());
}

TEST(WrongArgument, IsNamedWithWhatWouldDo) {
  for (const auto& [code, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"p:give('rocket')", "'ammo' of give must be a number from -1 to 32767, but is missing"},
           {"p:give('roket', 1)", "there is no weapon 'roket'; did you mean rocket?"},
           {"p:tell('hi', 'top')", "'place' of tell must be one of center, chat, console, but is 'top'"},
           {"level.near(vec(), 'far')", "'radius' of level.near must be a number from 0 to 1000000, but is 'far'"},
           {"p:hurt(1, 2)", "'options' of hurt must be a table with attacker, inflictor"},
           {"p:hurt(1, { no_armor = 1 })", "'no_armor' must be true or false, but is 1"},
           {"p.team = 'axis'", "'team' must be one of free, red, blue, spectator, but is 'axis'"},
           {"p.move_type = 'dead'", "can be set to normal, frozen, spectating or noclip"},
           {"p.give('rocket', 1)", "call a method with a colon"},
           {"level.world():respawn()", "'respawn' is for players, not for the world"},
           {"level.after(1, 'later')", "there is no timer 'later'; declare it with mod.timer"}}) {
    EXPECT_THAT(outcome_of(std::string("local p = level.player(0) ") + code), HasSubstr(message));
  }
}

}  // namespace
}  // namespace gentity::test
