#include "server/console.hpp"

#include <fmt/core.h>

#include <utility>

#include "content/file.hpp"
#include "content/lexer.hpp"
#include "content/report.hpp"
#include "core/text.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

/// Ends a whole `run`, with a message that already has its place.
class Abandoned : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::size_t required_count(std::string_view arguments) {
  const std::vector<Statement> required = parse_statements(arguments.substr(0, arguments.find('[')));
  return required.empty() ? 0 : required[0].words.size();
}

/// Whether a setting of a missing feature asks for it, as `sv_pure 0` does not.
bool asks_for_something(Words value) { return !value.empty() && !value[0].empty() && value[0] != "0"; }

bool is_plain_number(const std::string& text) { return text.find_first_not_of("+-.0123456789") == std::string::npos; }

/// Some settings name files, and some are read only once.
void check_change(const Context& context, const Variable& variable, const std::string& value) {
  if (!context.started || value == variable.value) return;
  if (variable.is(Variable::fixed)) refuse(variable.name, "can be set only when the server starts");
  if (variable.name == "g_log" && !value.empty() && context.path_from(value).extension() != ".log") {
    refuse(value, "the name of a log must end in .log");
  }
}

}  // namespace

Console::Console(Context& context) : context_(context) { add_own_commands(); }

void Console::add(ConsoleCommand command) {
  std::string name(command.name);
  commands_.emplace(std::move(name), std::move(command));
}

void Console::add_own_commands() {
  const auto own = [&](ConsoleCommand command) {
    command.needs_level = false;
    add(std::move(command));
  };
  const auto set = [this](Words words) { assign(words, false); };
  own({"set", "NAME [VALUE]", "Sets a variable, or shows it.", set});
  own({"seta", "NAME [VALUE]", "The same as set.", set});
  own({"sets", "NAME [VALUE]", "Sets a variable that queries show.", [this](Words words) { assign(words, true); }});
  own({"reset", "NAME", "Gives a variable its default.", [this](Words words) {
         const Variable* variable = context_.variables.find(words[0]);
         if (variable == nullptr) return warn(fmt::format("reset does nothing: {} is not set", in_quotes(words[0])));
         assign(std::array{words[0], variable->default_value}, false);
       }});
  own({"exec", "FILE", "Runs a config.", [this](Words words) { execute_file(words[0]); }});
  own({"vstr", "NAME", "Runs a variable's text.", [this](Words words) { execute_variable(words[0]); }});
  own({"echo", "[TEXT]", "Prints the text.", [this](Words words) { print(joined(words)); }});
  own({"wait", "[FRAMES]", "Does nothing: each command is complete before the next.", [](Words /*words*/) {}});
  own({"cvarlist", "[PREFIX]", "Lists the variables.", [this](Words words) {
         for (const auto& [key, variable] : context_.variables.all()) {
           if (key.starts_with(lowercase(joined(words))))
             print(fmt::format("{} \"{}\"", variable.name, variable.value));
         }
       }});
  own({"help", "", "Lists the commands.", [this](Words /*words*/) {
         for (const auto& [name, command] : commands_) {
           print(fmt::format("{:32} {}", fmt::format("{} {}", name, command.arguments), command.help));
         }
       }});
}

Answer Console::run(std::span<const Statement> statements) {
  statements_left_ = most_statements;
  depth_ = 0;
  place_ = {};
  try {
    run_all(statements, {});
  } catch (const Abandoned& error) {
    if (!context_.started) throw InputError(error.what());
    answer_.warnings += fmt::format("error: {}\n", printable(error.what()));
  }
  if (context_.started) warn_of_unread();
  place_ = {};
  return std::exchange(answer_, {});
}

Answer Console::run_postponed() {
  for (const Postponed& each : std::exchange(postponed_, {})) {
    place_ = each.place;
    run_one(each.statement);
  }
  return run({});
}

/// Without a file, the statements are at the place of the one that led to them.
void Console::run_all(std::span<const Statement> statements, const fs::path& file) {
  if (++depth_ > deepest_nesting) {
    throw Abandoned(
        fmt::format("{}exec and vstr are nested more than {} deep; do they form a loop?", where(), deepest_nesting));
  }
  const Place outer = place_;
  for (const Statement& statement : statements) {
    if (!file.empty()) place_ = {file, statement.line};
    if (--statements_left_ < 0)
      throw Abandoned(fmt::format("{}this leads to more than {} commands", where(), most_statements));
    run_one(statement);
  }
  place_ = outer;
  --depth_;
}

void Console::run_one(const Statement& statement) {
  try {
    if (!statement.oddity.empty()) warn(statement.oddity);
    dispatch(statement);
  } catch (const InputError& error) {
    if (!context_.started) throw Abandoned(where() + error.what());
    answer_.warnings += fmt::format("error: {}\n", printable(where() + error.what()));
  }
}

void Console::dispatch(const Statement& statement) {
  const Words words = statement.words;
  const auto command = commands_.find(lowercase(words[0]));
  const bool is_command = command != commands_.end();
  const std::string_view missing = missing_feature(words[0]);
  if (!is_command && context_.variables.find(words[0]) != nullptr) return assign(words, false);
  if (!is_command && !missing.empty()) {
    if (words.size() == 1 || asks_for_something(words.subspan(1)))
      warn(fmt::format("{} is ignored: {}", words[0], missing));
  } else if (!context_.started && (!is_command || command->second.needs_level)) {
    postponed_.push_back({{statement.words}, place_});
  } else if (!is_command) {
    if (!on_unknown(words)) {
      warn(fmt::format("{} is ignored: gentity has no such command or setting{}", in_quotes(words[0]),
                       suggestion(words[0])));
    }
  } else if (words.size() <= required_count(command->second.arguments)) {
    throw InputError(fmt::format("usage: {} {}", command->first, command->second.arguments));
  } else {
    command->second.run(words.subspan(1));
  }
}

void Console::assign(Words words, bool is_shown) {
  const Variable* known = context_.variables.find(words[0]);
  if (words.size() == 1) return known != nullptr ? describe(*known) : print(words[0] + " is not set");
  if (const std::string_view missing = missing_feature(words[0]); !missing.empty() && known == nullptr) {
    if (asks_for_something(words.subspan(1))) warn(fmt::format("{} is ignored: {}", words[0], missing));
    return;
  }

  Variable& variable = context_.variables.find_or_add(words[0]);
  const std::string wish = joined(words.subspan(1));
  const std::string value = fitted(variable, wish);
  check_change(context_, variable, value);
  if (variable.is(Variable::numeric) && (!is_plain_number(wish) || leading_float(wish) != leading_float(value))) {
    warn(fmt::format("{} needs a number from {} to {}, so {} counts as {}", variable.name, variable.low, variable.high,
                     in_quotes(wish), value));
  }
  if (variable.name == "dedicated" && value == "2")
    warn(fmt::format("dedicated 2 is ignored: {}", missing_feature("sv_master")));
  // Only the operator's own, so that no slip publishes a password.
  if (is_shown && variable.is(Variable::own)) variable.traits |= Variable::server_info;
  if (known == nullptr && variable.is(Variable::own)) unread_[lowercase(variable.name)] = place_;

  variable.is_given = true;
  variable.next.reset();
  const bool is_new = value != variable.value;
  if (latching && variable.is(Variable::latched) && is_new) {
    variable.next = value;
    const std::string delay = variable.name + " will be changed upon restarting.";
    return context_.started ? print(delay) : warn(delay + " To have it at once, set it before the map.");
  }
  variable.value = value;
  if (context_.started) on_change(variable, is_new);
}

void Console::force(const std::string& name, const std::string& value) {
  const bool was_latching = std::exchange(latching, false);
  assign(std::array{name, value}, false);
  latching = was_latching;
}

void Console::describe(const Variable& variable) {
  print(fmt::format(R"("{}" is:"{}^7" default:"{}^7")", variable.name, variable.value, variable.default_value));
  if (variable.next) print(fmt::format(R"(latched: "{}")", *variable.next));
}

void Console::execute_file(const std::string& name) {
  fs::path wanted = context_.path_from(name);
  if (!wanted.has_extension()) wanted += ".cfg";
  if (context_.started && !equal_ignoring_case(wanted.extension().native(), ".cfg")) {
    refuse(name, "the name of a config must end in .cfg");
  }
  std::vector<fs::path> folders{context_.home()};
  if (!context_.started) folders.emplace_back();
  if (!place_.file.empty()) folders.insert(folders.begin(), place_.file.parent_path());
  folders.insert(folders.end(), config_folders_.begin(), config_folders_.end());
  for (const fs::path& data : context_.options.data_folders) folders.insert(folders.end(), {data, data / "baseoa"});

  const auto folder = std::ranges::find_if(folders, [&](const fs::path& each) {
    std::error_code error;
    return fs::is_regular_file(each / wanted, error);
  });
  if (folder == folders.end()) {
    // As on the stock server, a config goes on without one that it names.
    if (place_.file.empty()) refuse(wanted.native(), "no such config");
    return warn(wanted.native() + ": no such config");
  }

  const fs::path file = *folder / wanted;
  const std::string text = read_file(file, longest_config);
  if (is_wide_text(text)) refuse(file.native(), wide_text_fault);
  if (text.empty()) warn(wanted.native() + " is empty");
  if (!context_.started && std::ranges::count(config_folders_, file.parent_path()) == 0) {
    config_folders_.push_back(file.parent_path());
  }
  run_all(parse_statements(text), file);
}

void Console::execute_variable(const std::string& name) {
  const Variable* variable = context_.variables.find(name);
  if (variable == nullptr) return warn(fmt::format("vstr does nothing: {} is not set", in_quotes(name)));
  executed_.insert(lowercase(name));
  run_all(parse_statements(variable->value), {});
}

/// A variable that is not the server's or the game's is either a step of a rotation, or a setting that gentity lacks.
void Console::warn_of_unread() {
  constexpr std::size_t most_suggestions = 200;
  if (unread_.empty()) return;
  for (const auto& [key, variable] : context_.variables.all()) {
    if (variable.is(Variable::server_info) || executed_.contains(key)) unread_.erase(key);
    for (const Statement& statement : parse_statements(variable.value)) {
      for (std::size_t i = 1; i < statement.words.size(); ++i) {
        if (equal_ignoring_case(statement.words[i - 1], "vstr")) unread_.erase(lowercase(statement.words[i]));
      }
    }
  }
  for (const auto& [key, place] : unread_) {
    place_ = place;
    warn(fmt::format("{} is ignored: gentity has no such setting{}", context_.variables.find(key)->name,
                     unread_.size() <= most_suggestions ? suggestion(key) : ""));
  }
  unread_.clear();
}

std::string Console::suggestion(std::string_view word) const {
  constexpr std::size_t longest_name = 40;
  if (word.size() > longest_name) return "";
  std::vector<std::string> names;
  names.reserve(commands_.size() + context_.variables.all().size());
  for (const auto& [name, command] : commands_) names.push_back(name);
  for (const auto& [key, variable] : context_.variables.all()) {
    if (!variable.is(Variable::own)) names.push_back(variable.name);
  }
  return did_you_mean(word, names);
}

std::string Console::where() const {
  return place_.file.empty() ? "" : fmt::format("{}:{}: ", place_.file.native(), place_.line);
}

void Console::print(std::string_view line) { answer_.text += printable(line) + '\n'; }

void Console::warn(std::string_view line) {
  answer_.warnings += printable(fmt::format("{}warning: {}", where(), line)) + '\n';
}

}  // namespace gentity::server
