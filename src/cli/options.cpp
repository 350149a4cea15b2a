#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include "app/input_script.hpp"
#include "cli/console.hpp"
#include "core/text.hpp"

namespace gentity::cli {
namespace {

/// CLI11 would only list the words that it did not expect.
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
    const Action keeps_the_targets = command.declare(options);
    CommandHelp& help =
        described.emplace_back(CommandHelp{std::string(command.name), std::string(command.help), parser.get_footer()});
    for (const CLI::Option* option : parser.get_options()) {
      help.options.push_back(
          {CLI::detail::split(option->get_name(!option->nonpositional(), option->nonpositional()), ','),
           option->get_type_name(), option->get_description()});
    }
  }
  return described;
}

std::string_view program_version() { return GENTITY_VERSION; }

Action parse_arguments(std::span<const Subcommand> commands, int argc, const char* const* argv) {
  CLI::App program("The entity system of Quake 3, OpenArena and Wolfenstein: Enemy Territory.");
  program.name(argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "gentity");
  program.set_version_flag("--version", "gentity " GENTITY_VERSION, "Print the version and exit");
  program.require_subcommand(0, 1)->allow_extras();

  std::vector<std::pair<const CLI::App*, Action>> actions;
  for (const Subcommand& command : commands) {
    CLI::App* parser = program.add_subcommand(std::string(command.name), std::string(command.help));
    Options options(*parser);
    actions.emplace_back(parser, command.declare(options));
  }
  program.footer(
      fmt::format("Start with '{0} run', which plays the built-in level.\n'{0} run --help' lists a command's options.",
                  program.get_name()));

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    return [answer = text.str()](const std::vector<Mod>& /*mods*/) {
      print_result(answer);
      return Status::done;
    };
  } catch (const CLI::ParseError&) {
    // A misspelt option is the better explanation of a missing one.
    if (program.remaining_size(true) == 0) throw;
  }
  if (program.remaining_size(true) > 0) refuse_stray_word(program);

  for (const auto& [parser, action] : actions) {
    if (parser->parsed()) return action;
  }
  return [help = program.help()](const std::vector<Mod>& /*mods*/) {
    print_aside(help);
    return Status::unusable;
  };
}

}  // namespace gentity::cli
