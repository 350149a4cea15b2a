// Runs configs and typed commands: variables, `exec` and `vstr` by itself, and the commands that are added to it.
#pragma once

#include <set>

#include "server/context.hpp"

namespace gentity::server {

struct ConsoleCommand {
  std::string_view name;
  std::string_view arguments;  ///< As `help` shows them. Those in brackets may be left out.
  std::string_view help;
  std::function<void(Words arguments)> run;  ///< May throw `InputError`.
  bool needs_level = true;                   ///< Before the server starts, it waits until then.
};

struct Answer {
  std::string text;
  std::string warnings;  ///< And errors.
};

class Console {
 public:
  static constexpr int deepest_nesting = 32;
  static constexpr int most_statements = 100'000;  ///< In one `run`, with all that they lead to.
  static constexpr std::size_t longest_config = std::size_t{4} << 20;

  explicit Console(Context& context);

  void add(ConsoleCommand command);
  /// Hears of each value that has taken effect, and whether it differs from the one before.
  std::function<void(const Variable&, bool is_new)> on_change;
  /// Is offered what is neither a command nor a variable. Returns false if it does not know it either.
  std::function<bool(Words words)> on_unknown;
  /// From the first `map` on, a change to a latched variable waits for the next.
  bool latching = false;

  /// Until the server has started, an error is thrown as `InputError`. Afterwards it is part of the answer, and the
  /// next statement runs.
  Answer run(std::span<const Statement> statements);
  /// What waited for the start. It also warns of the variables set so far that nothing reads.
  Answer run_postponed();
  /// Takes effect at once, latched or not.
  void force(const std::string& name, const std::string& value);

  // For commands. Each takes one line, without its end.

  void print(std::string_view line);
  void warn(std::string_view line);

 private:
  struct Place {
    std::filesystem::path file;  ///< Empty for what was typed.
    int line = 0;
  };
  struct Postponed {
    Statement statement;
    Place place;
  };

  void add_own_commands();
  void run_all(std::span<const Statement> statements, const std::filesystem::path& file);
  void run_one(const Statement& statement);
  void dispatch(const Statement& statement);
  void assign(Words words, bool is_shown);
  void describe(const Variable& variable);
  void execute_file(const std::string& name);
  void execute_variable(const std::string& name);
  void warn_of_unread();
  [[nodiscard]] std::string where() const;
  [[nodiscard]] std::string suggestion(std::string_view word) const;

  Context& context_;
  std::map<std::string, ConsoleCommand, std::less<>> commands_;
  std::vector<std::filesystem::path> config_folders_;  ///< Of the configs that the server was started with.
  std::vector<Postponed> postponed_;
  std::map<std::string, Place> unread_;  ///< The operator's own variables that have just been made.
  std::set<std::string> executed_;       ///< Variables that `vstr` has run.

  // During `run`.
  Answer answer_;
  Place place_;
  int depth_ = 0;
  int statements_left_ = 0;
};

}  // namespace gentity::server
