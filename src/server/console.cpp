#include "server/console.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/content/lexer.hpp"
#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "platform/file.hpp"
#include "server/game_files.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

/// Ends a whole `run`, with a message that already has its place.
class ConsoleAbort : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::size_t required_count(std::string_view arguments) {
  const std::vector<Statement> required = parse_statements(arguments.substr(0, arguments.find('[')));
  return required.empty() ? 0 : required[0].words.size();
}

/// Whether a setting of a missing feature asks for it, as `bot_enable 0` does not.
bool asks_for_something(Words value) { return !value.empty() && !value[0].empty() && value[0] != "0"; }

bool is_plain_number(const std::string& text) { return text.find_first_not_of("+-.0123456789") == std::string::npos; }

/// Some settings name files, and some are read only once.
void check_change(const Context& context, const Cvar& cvar, const std::string& value) {
  if (!context.started || value == cvar.value) return;
  if (cvar.is(SettingRules::fixed)) refuse(cvar.name, "can be set only when the server starts");
  if (cvar.file_endings.empty() || value.empty()) return;
  if (std::ranges::count(cvar.file_endings, context.path_from(value).extension().string()) == 0) {
    refuse(value, fmt::format("the name in {} must end in {}", cvar.name, joined(cvar.file_endings, " or ")));
  }
}

}  // namespace

Console::Console(Context& context) : ignored(context.protocol.facts), context_(context) {
  add_own_commands();
  add_variable_commands();
}

void Console::add_unless_modded(ConsoleCommand command) {
  command.yields_to_mods = true;
  add(std::move(command));
}

void Console::add(ConsoleCommand command) {
  std::string name(command.name);
  commands_.emplace(std::move(name), std::move(command));
}

void Console::add_own_commands() {
  const auto own = [&](ConsoleCommand command) {
    command.needs_level = false;
    add(std::move(command));
  };
  own({"exec", "FILE", "Runs a config.", [this](Words words) { execute_file(words[0]); }});
  own({"execq", "FILE", "", [this](Words words) { execute_file(words[0]); }});
  own({"vstr", "NAME", "Runs a variable's text.", [this](Words words) { execute_variable(words[0]); }});
  own({"echo", "[TEXT]", "Prints the text.", [this](Words words) { print(joined(words)); }});
  own({"wait", "[FRAMES]", "Does nothing: each command is complete before the next.", [](Words /*words*/) {}});
  const auto help = [this](Words words) {
    for (const auto& [name, command] : commands_) {
      if (command.help.empty() || !matches_pattern(name, lowercase(joined(words)) + '*')) continue;
      print(fmt::format("{:32} {}", fmt::format("{} {}", name, command.arguments), command.help));
    }
  };
  own({"help", "[PATTERN]", "Lists the commands, or those that begin so.", help});
  own({"cmdlist", "[PATTERN]", "The same as help.", help});
}

ConsoleOutput Console::run(std::span<const Statement> statements) { return run(statements, false); }

ConsoleOutput Console::run_for_mod(const Statement& statement) { return run({&statement, 1}, true); }

ConsoleOutput Console::run(std::span<const Statement> statements, bool is_from_mod) {
  statements_left_ = most_statements;
  depth_ = 0;
  location_ = {};
  try {
    run_all(statements, {}, is_from_mod);
  } catch (const ConsoleAbort& error) {
    if (!context_.started) throw InputError(error.what());
    output_.warnings += fmt::format("error: {}\n", printable(error.what()));
  }
  if (context_.started) {
    warn_of_unread();
    summarize_ignored();
  }
  location_ = {};
  is_from_mod_ = false;
  return take_output();
}

void Console::require_usable_settings() {
  if (unusable_.empty()) return;
  warn_of_unread();
  throw InputError(unusable_.begin()->second);
}

ConsoleOutput Console::run_postponed() {
  for (const PostponedStatement& each : std::exchange(postponed_, {})) {
    location_ = each.location;
    run_one(each.statement);
  }
  ConsoleOutput output = run({});
  is_starting_ = false;
  return output;
}

/// Without a file, the statements are at the place of the one that led to them.
void Console::run_all(std::span<const Statement> statements, const fs::path& file, bool is_from_mod) {
  if (++depth_ > deepest_nesting) {
    throw ConsoleAbort(
        fmt::format("{}exec and vstr are nested more than {} deep; do they form a loop?", where(), deepest_nesting));
  }
  const ConfigLocation outer = location_;
  const bool was_from_mod = std::exchange(is_from_mod_, is_from_mod);
  for (const Statement& statement : statements) {
    if (!file.empty()) location_ = {file, statement.line};
    if (--statements_left_ < 0)
      throw ConsoleAbort(fmt::format("{}this leads to more than {} commands", where(), most_statements));
    ++progress_;
    run_one(statement);
  }
  location_ = outer;
  is_from_mod_ = was_from_mod;
  --depth_;
}

void Console::run_one(const Statement& statement) {
  // The statement may lead to output that does not pass through here, such as a new level's log.
  if (on_output) on_output(take_output());
  try {
    if (!statement.warning.empty()) warn(statement.warning);
    dispatch(statement);
  } catch (const InputError& error) {
    if (!context_.started) throw ConsoleAbort(where() + error.what());
    output_.warnings += fmt::format("error: {}\n", printable(where() + error.what()));
  }
}

void Console::dispatch(const Statement& statement) {
  const Words words = statement.words;
  const auto command = commands_.find(lowercase(words[0]));
  const bool is_command = command != commands_.end();
  if (!is_command && context_.cvars.find(words[0]) != nullptr) return assign(words, false);
  if (context_.started && (!is_command || command->second.yields_to_mods) && on_unknown(words)) return;
  const MissingFeature* const missing = is_command ? nullptr : context_.cvars.missing_feature(words[0]);
  // A mod may stand in for a whole feature, so its commands wait until the mods can be asked.
  if (missing != nullptr && (context_.started || !missing->is_told_once)) {
    if (is_typed() || words.size() == 1 || asks_for_something(words.subspan(1))) {
      ignore(words[0], joined(words.subspan(1)), "");
    }
  } else if (!context_.started && (!is_command || command->second.needs_level)) {
    postponed_.push_back({{statement.words}, location_});
  } else if (!is_command) {
    ignore(words[0], joined(words.subspan(1)),
           fmt::format("{} is ignored: gentity has no such command or setting{}", in_quotes(words[0]),
                       suggestion(words[0])));
  } else if (words.size() <= required_count(command->second.arguments)) {
    throw InputError(fmt::format("usage: {} {}", command->first, command->second.arguments));
  } else {
    command->second.run(words.subspan(1));
  }
}

void Console::require_allowed(std::string_view variable) const {
  const Cvar* const cvar = context_.cvars.find(variable);
  if (is_from_mod_ && (is_password_name(variable) || (cvar != nullptr && cvar->is_operators))) {
    refuse(variable, "is for the operator alone, and a mod's command cannot use it");
  }
}

void Console::assign(Words words, bool is_shown) {
  require_allowed(words[0]);
  const Cvar* known = context_.cvars.find(words[0]);
  if (words.size() == 1) return known != nullptr ? describe(*known) : print(words[0] + " is not set");
  if (known == nullptr && context_.cvars.missing_feature(words[0]) != nullptr) {
    if (asks_for_something(words.subspan(1))) ignore(words[0], joined(words.subspan(1)), "");
    return;
  }

  Cvar& cvar = context_.cvars.find_or_add(words[0]);
  const std::string requested = joined(words.subspan(1));
  // Only the operator's own, and not with its old value, so that no slip publishes a password.
  if (is_shown && cvar.owner == Cvar::Owner::user && requested.size() <= CvarTable::longest_value) {
    cvar.rules.flags |= SettingRules::server_info;
  }
  if (!accepts(cvar, requested)) return;
  const std::string value = fitted(cvar, requested);
  check_change(context_, cvar, value);
  warn_if_fitted(cvar, requested, value);
  if (known == nullptr && cvar.owner == Cvar::Owner::user) unread_[lowercase(cvar.name)] = location_;

  cvar.is_given = true;
  cvar.next.reset();
  const bool is_new = value != cvar.value;
  // The stock server takes `sv_fps` and `sv_pure` after `map` too, and the first level is not open yet.
  const bool can_wait = context_.started || cvar.owner != Cvar::Owner::server;
  if (latching && can_wait && cvar.is(SettingRules::latched) && is_new) {
    cvar.next = value;
    const std::string delay = cvar.name + " will be changed upon restarting.";
    return context_.started ? print(delay) : warn(delay + " To have it at once, set it before the map.");
  }
  context_.cvars.set(cvar.name, value);
  cvar.is_from_mod = is_from_mod_;
  if (cvar.owner == Cvar::Owner::level && !cvar.is_for_level()) {
    warn(cvar.name + " is kept from the game and its mods, since its text names a password");
  }
  if (context_.started) on_change(cvar, is_new);
}

void Console::warn_if_fitted(const Cvar& cvar, const std::string& requested, const std::string& value) {
  const float number = leading_float(requested);
  if (!cvar.is_number() || (is_plain_number(requested) && number == leading_float(value))) return;
  if (cvar.check && is_plain_number(requested) &&
      number == std::clamp<float>(number, cvar.rules.low, cvar.rules.high)) {
    return warn(fmt::format("{} {} is not for servers, so it counts as {}", cvar.name, requested, value));
  }
  warn(fmt::format("{} needs a number from {} to {}, so {} counts as {}", cvar.name, cvar.rules.low, cvar.rules.high,
                   in_quotes(requested), value));
}

/// The stock server settles its address, its folders and `dedicated` before it runs a config. So servers can share a
/// config and differ in those, and a config cannot open or list a server that the command line keeps private.
bool Console::yields_to_command_line(const Cvar& cvar, const std::string& requested) {
  if (!cvar.is(SettingRules::fixed) && cvar.name != "dedicated") return false;
  if (location_.file.empty()) on_command_line_.insert(cvar.name);
  if (location_.file.empty() || !on_command_line_.contains(cvar.name)) return false;
  if (requested != cvar.value) {
    print(fmt::format("{}{} stays {}, as the command line has it.", where(), cvar.name, in_quotes(cvar.value)));
  }
  return true;
}

/// If it returns false, it has said why, or left that to `require_usable_settings`.
bool Console::accepts(const Cvar& cvar, const std::string& requested) {
  const std::string key = lowercase(cvar.name);
  if (cvar.is(SettingRules::read_only)) {
    if (requested != cvar.value) warn(cvar.name + " is read only.");
    return false;
  }
  if (key == "fs_game") {
    const std::string_view folder = context_.protocol.facts.game_folder();
    if (requested.empty() || equal_ignoring_case(requested, folder)) return false;
    // Before the start it is told once, however often it is set.
    if (context_.started) {
      warn(other_mod_warning(context_, requested));
    } else {
      ignored.other_mod = requested;
    }
    return false;
  }
  if (context_.started) return true;
  if (pinned_.contains(key) || yields_to_command_line(cvar, requested)) return false;
  try {
    fitted(cvar, requested);
  } catch (const InputError& error) {
    unusable_[key] = where() + error.what();
    return false;
  }
  // After the `map` that chooses the first level, that level would still have had the unusable value.
  if (!latching || !cvar.is(SettingRules::latched) || context_.options.map) unusable_.erase(key);
  return true;
}

void Console::pin(const std::string& name, const std::string& value) {
  pinned_.erase(lowercase(name));
  force(name, value);
  pinned_.insert(lowercase(name));
}

void Console::force(const std::string& name, const std::string& value) {
  const bool was_latching = std::exchange(latching, false);
  assign(std::array{name, value}, false);
  latching = was_latching;
}

void Console::describe(const Cvar& cvar) {
  std::string line = fmt::format(R"("{}" is:"{}^7")", cvar.name, cvar.value);
  if (!cvar.is(SettingRules::read_only)) {
    const bool is_default = cvar.value == cvar.default_value;
    line += is_default ? ", the default" : fmt::format(R"( default:"{}^7")", cvar.default_value);
  }
  print(line);
  if (cvar.next) print(fmt::format(R"(latched: "{}")", *cvar.next));
}

std::optional<GameFile> Console::find_config(const fs::path& name) const {
  std::vector<fs::path> folders{context_.home()};
  if (!context_.started) folders.emplace_back();
  if (!location_.file.empty()) folders.insert(folders.begin(), location_.file.parent_path());
  folders.insert(folders.end(), config_folders_.begin(), config_folders_.end());
  // As on the stock server, the folder of another mod comes before the game's.
  const std::vector<fs::path> mod_folders = other_mod_folders(context_, ignored.other_mod);
  folders.insert(folders.begin() + (location_.file.empty() ? 0 : 1), mod_folders.begin(), mod_folders.end());
  for (const fs::path& folder : folders) {
    const fs::path file = folder / name;
    if (std::error_code error; fs::is_regular_file(file, error))
      return GameFile{file.string(), read_file(file, longest_config)};
  }
  return name.is_absolute() ? std::nullopt : read_game_config(context_, name.string());
}

void Console::execute_file(const std::string& name) {
  fs::path wanted = context_.path_from(name);
  if (!wanted.has_extension()) wanted += ".cfg";
  if (context_.started && !equal_ignoring_case(wanted.extension().string(), ".cfg")) {
    refuse(name, "the name of a config must end in .cfg");
  }
  const std::optional<GameFile> config = find_config(wanted);
  if (!config) {
    // As on the stock server, a config goes on without one that it names.
    if (location_.file.empty()) refuse(wanted.string(), "no such config; check its name, and fs_homepath or --home");
    return warn(wanted.string() + ": no such config");
  }

  const fs::path file = config->name;
  if (is_wide_text(config->bytes)) refuse(file.string(), wide_text_fault);
  if (config->bytes.empty()) warn(wanted.string() + " is empty");
  if (!context_.started && std::ranges::count(config_folders_, file.parent_path()) == 0) {
    config_folders_.push_back(file.parent_path());
  }
  run_all(parse_statements(config->bytes), file, false);
}

void Console::execute_variable(const std::string& name) {
  const Cvar* cvar = context_.cvars.find(name);
  if (cvar == nullptr) return warn(fmt::format("vstr does nothing: {} is not set", in_quotes(name)));
  require_allowed(name);
  executed_.insert(lowercase(name));
  // A mod may have chosen the default of a level's setting.
  run_all(parse_statements(cvar->value), {}, cvar->is_from_mod || cvar->owner == Cvar::Owner::level);
}

/// A variable that is not the server's or the game's is either a step of a rotation, or a setting that gentity lacks.
void Console::warn_of_unread() {
  constexpr std::size_t most_suggestions = 200;
  for (const std::string_view name : context_.protocol.facts.read_variables) unread_.erase(std::string(name));
  if (unread_.empty()) return;
  for (const auto& [key, cvar] : context_.cvars.all()) {
    if (cvar.is(SettingRules::server_info) || cvar.is_read_by_map || executed_.contains(key)) unread_.erase(key);
    for (const Statement& statement : parse_statements(cvar.value)) {
      for (std::size_t i = 1; i < statement.words.size(); ++i) {
        if (equal_ignoring_case(statement.words[i - 1], "vstr")) unread_.erase(lowercase(statement.words[i]));
      }
    }
  }
  for (const auto& [key, location] : unread_) {
    location_ = location;
    const Cvar* const cvar = context_.cvars.find(key);
    if (cvar == nullptr) continue;
    ignore(cvar->name, cvar->value,
           fmt::format("{} is ignored: gentity has no such setting{}", cvar->name,
                       unread_.size() <= most_suggestions ? suggestion(key) : ""));
  }
  unread_.clear();
}

/// What is typed at a running server always gets an answer of its own.
void Console::ignore(std::string_view name, std::string_view value, std::string_view warning) {
  const MissingFeature* const feature = context_.cvars.missing_feature(name);
  if (!is_typed() && ignored.summarize(name, value, feature)) return;
  if (const KeyValue* const fixed = ignored.fixed_setting(name)) {
    return warn(fmt::format("{} is ignored: gentity always plays as with {}", name, fixed->value));
  }
  warn(feature != nullptr ? fmt::format("{} is ignored: {}", name, feature->reason) : std::string(warning));
}

void Console::summarize_ignored() {
  location_ = {};
  if (const std::string note = ignored.take_note(); !note.empty()) print(note);
  for (const std::string& warning : ignored.take_warnings()) warn(warning);
}

std::string Console::suggestion(std::string_view word) const {
  constexpr std::size_t longest_name = 40;
  if (word.size() > longest_name) return "";
  std::vector<std::string> names;
  names.reserve(commands_.size() + context_.cvars.all().size());
  for (const auto& [name, command] : commands_) names.push_back(name);
  for (const auto& [key, cvar] : context_.cvars.all()) {
    if (cvar.owner != Cvar::Owner::user) names.push_back(cvar.name);
  }
  return did_you_mean(word, names);
}

std::string Console::where() const {
  return location_.file.empty() ? "" : fmt::format("{}:{}: ", location_.file.string(), location_.line);
}

void Console::print(std::string_view line) { output_.text += printable(line) + '\n'; }

void Console::warn_if_unsaved(std::string_view fault) {
  if (!fault.empty()) warn(fmt::format("this holds only until the server stops: {}", fault));
}

void Console::warn(std::string_view line) {
  output_.warnings += printable(fmt::format("{}warning: {}", where(), line)) + '\n';
}

}  // namespace gentity::server
