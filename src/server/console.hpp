// Runs configs and typed commands: variables, `exec` and `vstr` by itself, and the commands that are added to it.
#pragma once

#include <set>
#include <utility>

#include "engine/content/store.hpp"
#include "server/context.hpp"
#include "server/ignored_settings.hpp"

namespace gentity::server {

struct ConsoleCommand {
  std::string_view name;
  std::string_view arguments;                ///< As `help` shows them. Those in brackets may be left out.
  std::string_view help;                     ///< Empty for a second name, which `help` leaves out.
  std::function<void(Words arguments)> run;  ///< May throw `InputError`.
  bool needs_level = true;                   ///< Before the server starts, it waits until then.
  bool yields_to_mods = false;               ///< A command of this name that the game or a mod has comes first.
};

struct ConsoleOutput {
  std::string text;
  std::string warnings;  ///< And errors.
};

class Console {
 public:
  static constexpr int deepest_nesting = 32;
  static constexpr int most_statements = 100'000;  ///< In one `run`, with all that they lead to.

  explicit Console(Context& context);

  void add(ConsoleCommand command);
  /// For a name that a mod may well have chosen too.
  void add_unless_modded(ConsoleCommand command);
  /// If it is set, it gets the output so far before each statement, and `run` returns only the rest.
  std::function<void(const ConsoleOutput&)> on_output;
  /// Hears of each value that has taken effect, and whether it differs from the one before.
  std::function<void(const Cvar&, bool is_new)> on_change;
  /// Is offered what is neither a command nor a variable. Returns false if it does not know it either.
  std::function<bool(Words words)> on_unknown;
  /// From the first `map` on, a change to a latched variable waits for the next.
  bool latching = false;
  IgnoredSettings ignored;

  /// Until the server has started, an error is thrown as `InputError`, and `take_output` has what came before it.
  /// Afterwards an error is part of the answer, and the next statement runs.
  ConsoleOutput run(std::span<const Statement> statements);
  /// As `run`, but neither the statement nor any text that a mod has put in a variable can touch a password.
  ConsoleOutput run_for_mod(const Statement& statement);
  ConsoleOutput take_output() { return std::exchange(output_, {}); }
  /// Before the start, a value that cannot be played with is no error yet, since a later statement may replace it.
  /// This throws `InputError` if one is left.
  void require_usable_settings();
  /// What waited for the start. It also warns of the variables set so far that nothing reads.
  ConsoleOutput run_postponed();
  /// Takes effect at once, latched or not.
  void force(const std::string& name, const std::string& value);
  /// The same, and until the start no statement changes the variable.
  void pin(const std::string& name, const std::string& value);

  /// How many statements have been run.
  [[nodiscard]] std::uint64_t progress() const { return progress_; }

  // For commands. Each takes one line, without its end.

  void print(std::string_view line);
  void warn(std::string_view line);
  /// Takes why a change could not be written to its file, or nothing.
  void warn_if_unsaved(std::string_view fault);
  /// Runs text of the operator's, with the operator's rights.
  void run_operators_text(std::string_view text) { run_all(parse_statements(text), {}, false); }

 private:
  struct ConfigLocation {
    std::filesystem::path file;  ///< Empty for what was typed.
    int line = 0;
  };
  struct PostponedStatement {
    Statement statement;
    ConfigLocation location;
  };

  // In variable_commands.cpp.
  void add_variable_commands();
  void toggle(Words words);
  void unset(const std::string& name);
  void list_variables(const std::string& pattern, bool only_modified);
  void write_config(const std::string& name);

  void add_own_commands();
  ConsoleOutput run(std::span<const Statement> statements, bool is_from_mod);
  void require_allowed(std::string_view variable) const;
  void run_all(std::span<const Statement> statements, const std::filesystem::path& file, bool is_from_mod);
  void run_one(const Statement& statement);
  void dispatch(const Statement& statement);
  void assign(Words words, bool is_shown);
  [[nodiscard]] bool accepts(const Cvar& cvar, const std::string& requested);
  [[nodiscard]] bool yields_to_command_line(const Cvar& cvar, const std::string& requested);
  void warn_if_fitted(const Cvar& cvar, const std::string& requested, const std::string& value);
  void describe(const Cvar& cvar);
  [[nodiscard]] std::optional<GameFile> find_config(const std::filesystem::path& name) const;
  void execute_file(const std::string& name);
  void execute_variable(const std::string& name);
  void warn_of_unread();
  /// Warns, or adds the name to a summary. `warning` is for a name of which nothing more is known.
  void ignore(std::string_view name, std::string_view value, std::string_view warning);
  void summarize_ignored();
  /// Whether the present statement comes from a running server's console, and not from a config.
  [[nodiscard]] bool is_typed() const { return !is_starting_ && location_.file.empty(); }
  [[nodiscard]] std::string where() const;
  [[nodiscard]] std::string suggestion(std::string_view word) const;

  Context& context_;
  std::map<std::string, ConsoleCommand, std::less<>> commands_;
  std::vector<std::filesystem::path> config_folders_;  ///< Of the configs that the server was started with.
  std::vector<PostponedStatement> postponed_;
  std::map<std::string, ConfigLocation> unread_;  ///< The operator's own variables that have just been made.
  std::set<std::string> executed_;                ///< Variables that `vstr` has run.
  std::set<std::string> pinned_;
  std::set<std::string> on_command_line_;  ///< Variables that it has set, of those that no config can then change.
  bool is_starting_ = true;                ///< Until the postponed statements have run.
  std::uint64_t progress_ = 0;
  std::map<std::string, std::string> unusable_;  ///< By variable: the error, with its place.

  // During `run`.
  ConsoleOutput output_;
  ConfigLocation location_;
  bool is_from_mod_ = false;  ///< A mod has written the present statement.
  int depth_ = 0;
  int statements_left_ = 0;
};

}  // namespace gentity::server
