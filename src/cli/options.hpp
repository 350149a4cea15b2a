// How a command declares its options. The parser behind this is slow to compile, so only options.cpp includes it.
#pragma once

#include <fmt/core.h>

#include <charconv>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/output_guard.hpp"
#include "engine/content/report.hpp"
#include "gentity/level.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own
class App;
}

namespace gentity::cli {

/// The program's exit status. A command reports unusable input by throwing `InputError`.
enum class ExitStatus : std::uint8_t { done = 0, fault_found = 1, unusable = 2, unverified = 3 };

/// Reads a decimal number. CLI11 would read 010 as octal.
template <class Number>
Number read_number(std::string_view option, std::string_view text, Number low, Number high) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !(number >= low && number <= high)) {
    throw InputError(fmt::format("{} needs a {}number from {} to {}, not {}", option,
                                 std::is_integral_v<Number> ? "whole " : "", low, high, in_quotes(text)));
  }
  return number;
}

/// A name without a dash is a positional argument. Each target must last until the command has run.
class Options {
 public:
  using Store = std::function<void(const std::string&)>;

  explicit Options(CLI::App& command) : command_(command) {}

  void text(const std::string& name, std::string_view value, std::string_view help, const Store& store);
  void repeated(const std::string& name, std::string_view value, std::string_view help, const Store& store);

  /// These two store the argument's text unchanged.
  void word(const std::string& name, std::string_view value, std::string_view help, auto& target) {
    text(name, value, help, [&target](const std::string& given) { target = given; });
  }
  void words(const std::string& name, std::string_view value, std::string_view help, auto& list) {
    repeated(name, value, help, [&list](const std::string& given) { list.emplace_back(given); });
  }

  void flag(const std::string& name, std::string_view help, bool& on);
  void json(bool& on) { flag("--json", "Print one JSON object", on); }
  void require(const std::string& name);
  /// Shown below the options in `--help`.
  void footer(std::string_view text);

  void file(const std::string& name, std::string_view help, auto& path) {
    text(name, "FILE", help, [name, &path](const std::string& given) {
      if (given.empty()) throw InputError(name + " needs the name of a file");
      path = given;
    });
  }

  /// A file that the command writes. Before the command runs, `guard_outputs` checks that it would overwrite no input
  /// or foreign file.
  void output(const std::string& name, OutputKind kind, std::string_view help, std::optional<std::string>& path) {
    file(name, help, path);
    outputs_.emplace(name, kind);
  }
  /// By the option's name.
  [[nodiscard]] const std::map<std::string, OutputKind>& outputs() const { return outputs_; }

  void whole(const std::string& name, std::string_view help, int low, int high, auto& number) {
    text(name, "N", help, [=, &number](const std::string& given) { number = read_number(name, given, low, high); });
  }

  void milliseconds(const std::string& name, std::string_view help, Time low, Time high, auto& time) {
    text(name, "MS", help,
         [=, &time](const std::string& given) { time = Time(read_number(name, given, low.count(), high.count())); });
  }

  void seconds(const std::string& name, std::string_view help, auto& time) {
    text(name, "S", help, [name, &time](const std::string& given) { time = read_seconds(name, given); });
  }

 private:
  static Time read_seconds(std::string_view name, std::string_view given);

  CLI::App& command_;
  std::map<std::string, OutputKind> outputs_;
};

/// Runs a command whose options have been read. The mods are those of the program's own `main`.
using CommandFunction = std::function<ExitStatus(const std::vector<Mod>& mods)>;

struct Subcommand {
  std::string_view name;
  std::string_view help;
  CommandFunction (*declare)(Options& options);
};

struct OptionHelp {
  std::vector<std::string> names;  ///< The long name comes last.
  std::string value;               ///< Empty for a flag.
  std::string help;
  std::optional<OutputKind> writes;

  [[nodiscard]] bool is_positional() const { return !names.front().starts_with('-'); }
};

struct CommandHelp {
  std::string name;
  std::string help;
  std::string footer;
  std::vector<OptionHelp> options;
};

std::vector<CommandHelp> describe(std::span<const Subcommand> commands);
std::string_view program_version();

/// Returns the command that the words choose, or one that prints the help. The first word is the program's name.
CommandFunction parse_arguments(std::span<const Subcommand> commands, std::span<const std::string> words);

}  // namespace gentity::cli
