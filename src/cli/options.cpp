#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include "app/input_script.hpp"
#include "cli/console.hpp"
#include "engine/core/text.hpp"

namespace gentity::cli {
namespace {

/// Reports the first unexpected argument with a suggestion, which CLI11's own message lacks.
[[noreturn]] void refuse_stray_word(const CLI::App& program) {
  const std::string word = program.remaining(true).at(0);
  const CLI::App& scope = program.get_subcommands().empty() ? program : *program.get_subcommands().front();
  std::vector<std::string> known;
  std::string_view what = "unexpected argument";
  if (word.starts_with('-')) {
    what = "unknown option";
    for (const CLI::Option* option : scope.get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  } else if (&scope == &program) {
    what = "unknown command";
    for (const CLI::App* command : program.get_subcommands({})) known.push_back(command->get_name());
  }
  std::string advice = did_you_mean(word.substr(0, word.find('=')), known);
  if (advice.empty()) advice = "; --help lists the choices";
  throw InputError(fmt::format("{} {}{}", what, in_quotes(word), advice));
}

std::optional<OutputKind> kind_written(const Options& declared, const CLI::Option& option) {
  const auto found = declared.outputs().find(option.get_name());
  return found != declared.outputs().end() ? std::optional(found->second) : std::nullopt;
}

void guard_outputs_of(const CLI::App& command, const Options& declared) {
  std::vector<OutputArgument> outputs;
  std::vector<std::string> others;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& given : option->results()) {
      if (const std::optional<OutputKind> kind = kind_written(declared, *option)) {
        outputs.push_back({option->get_name(), given, *kind});
      } else {
        others.push_back(given == "-" ? "/dev/stdin" : given);
      }
    }
  }
  guard_outputs(outputs, others);
}

struct DeclaredCommand {
  const CLI::App* parser;
  Options options;
  CommandFunction action;
};

}  // namespace

void Options::text(const std::string& name, std::string_view value, std::string_view help, const Store& store) {
  CLI::Option* option = command_.add_option_function<std::string>(name, store, std::string(help));
  option->type_name(std::string(value));
  // A value in brackets may be left out, and is then stored as empty.
  if (value.starts_with('[')) option->expected(0, 1);
}

void Options::repeated(const std::string& name, std::string_view value, std::string_view help, const Store& store) {
  const auto store_each = [store](const std::vector<std::string>& texts) { std::ranges::for_each(texts, store); };
  command_.add_option_function<std::vector<std::string>>(name, store_each, std::string(help))
      ->type_name(std::string(value))
      ->allow_extra_args(!name.starts_with('-'));
}

void Options::flag(const std::string& name, std::string_view help, bool& on) {
  command_.add_flag(name, on, std::string(help));
}

void Options::require(const std::string& name) { command_.get_option(name)->required(); }

void Options::footer(std::string_view text) { command_.footer(std::string(text)); }

Time Options::read_seconds(std::string_view name, std::string_view given) {
  return Time(std::llrint(read_number<double>(name, given, 0, input_limits::latest / 1s) * 1000));
}

std::vector<CommandHelp> describe(std::span<const Subcommand> commands) {
  std::vector<CommandHelp> described;
  for (const Subcommand& command : commands) {
    CLI::App parser;
    parser.set_help_flag();
    Options options(parser);
    const CommandFunction keeps_the_targets = command.declare(options);
    CommandHelp& help =
        described.emplace_back(CommandHelp{std::string(command.name), std::string(command.help), parser.get_footer()});
    for (const CLI::Option* option : parser.get_options()) {
      help.options.push_back(
          {CLI::detail::split(option->get_name(!option->nonpositional(), option->nonpositional()), ','),
           option->get_type_name(), option->get_description(), kind_written(options, *option)});
    }
  }
  return described;
}

std::string_view program_version() { return GENTITY_VERSION; }

CommandFunction parse_arguments(std::span<const Subcommand> commands, std::span<const std::string> words) {
  CLI::App program("The entity system of Quake 3, OpenArena and Wolfenstein: Enemy Territory.");
  program.name(std::filesystem::path(words.front()).filename().string());
  program.set_version_flag("--version", "gentity " GENTITY_VERSION, "Print the version and exit");
  program.require_subcommand(0, 1)->allow_extras();

  std::vector<DeclaredCommand> declared;
  for (const Subcommand& command : commands) {
    CLI::App* parser = program.add_subcommand(std::string(command.name), std::string(command.help));
    Options options(*parser);
    CommandFunction action = command.declare(options);
    declared.push_back({parser, std::move(options), std::move(action)});
  }
  program.footer(
      fmt::format("Start with '{0} MAP', or with '{0} run', which plays the built-in level.\n"
                  "'{0} run --help' lists a command's options.",
                  program.get_name()));

  try {
    program.parse(std::vector(words.rbegin(), words.rend() - 1));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    return [answer = text.str()](const std::vector<Mod>& /*mods*/) {
      print_result(answer);
      return ExitStatus::done;
    };
  } catch (const CLI::ParseError&) {
    // A misspelt option is the better explanation of a missing one.
    if (program.remaining_size(true) == 0) throw;
  }
  if (program.remaining_size(true) > 0) refuse_stray_word(program);

  for (const auto& [parser, options, action] : declared) {
    if (!parser->parsed()) continue;
    guard_outputs_of(*parser, options);
    return action;
  }
  return [help = program.help()](const std::vector<Mod>& /*mods*/) {
    print_to_stderr(help);
    return ExitStatus::unusable;
  };
}

}  // namespace gentity::cli
