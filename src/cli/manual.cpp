// `gentity manual`: the man page and shell completions, made from the commands' own declarations.
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "engine/core/text.hpp"

namespace gentity::cli {
namespace {

using CommandHelpList = std::span<const CommandHelp>;

std::string escaped(std::string_view text, std::string_view specials, std::string_view escape = "\\") {
  std::string result;
  for (const char letter : text) {
    if (specials.find(letter) != std::string_view::npos) result += escape;
    result += letter;
  }
  return result;
}

std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char letter : escaped(text, "\\-")) result += letter == '\n' ? "\n.br\n\\&" : std::string(1, letter);
  return result;
}

std::string man_page(CommandHelpList commands) {
  std::string page = fmt::format(R"(.TH GENTITY 1 "" "gentity {}"
.SH NAME
gentity \- run, lint, test, inspect and serve the maps of OpenArena and Enemy Territory
.SH SYNOPSIS
.B gentity
.I COMMAND
.RI [ OPTION ]...
.SH DESCRIPTION
A MAP is a .bsp, .map or .pk3 file, or a name that is looked up in the
.B \-\-data
folders and then in an installed OpenArena.
Results go to standard output, and progress and warnings to standard error.
.SH COMMANDS
)",
                                 program_version());
  for (const CommandHelp& command : commands) {
    page += fmt::format(".SS gentity {}\n{}.\n", command.name, roff(command.help));
    for (const OptionHelp& option : command.options) {
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(joined(option.names, ", ")), roff(option.value),
                          roff(option.help));
    }
    if (!command.footer.empty()) page += fmt::format(".PP\n{}\n", roff(command.footer));
  }
  return page + R"(.SH EXIT STATUS
0 if done; 1 if a check, test or replay found a fault; 2 if the call or an input is unusable; 3 if replay
could not verify a recording of another simulation version.
.SH SEE ALSO
The manual in share/doc/gentity, beside the folder of this program.
)";
}

std::string bash_completion(CommandHelpList commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> words{"--help"};
    for (const OptionHelp& option : command.options) {
      if (!option.is_positional()) words.push_back(joined(option.names, " "));
    }
    cases += fmt::format("    {}) words='{}' ;;\n", command.name, joined(words, " "));
  }
  return fmt::format(R"(# shellcheck shell=bash
_gentity() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [ "$COMP_CWORD" = 1 ]; then
    words='{} --help --version'
  elif [[ $word != -* ]]; then
    words=
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _gentity gentity
)",
                     cases, joined(names, " "));
}

std::string zsh_completion(CommandHelpList commands) {
  const auto quoted = [](std::string_view text) { return '"' + escaped(text, "\\\"$`") + '"'; };
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += fmt::format("    {}\n", quoted(command.name + ':' + command.help));
    cases += fmt::format("    {}) _arguments '*:file:_files'", command.name);
    for (const OptionHelp& option : command.options) {
      if (option.is_positional()) continue;
      const std::string_view action = option.value == "FILE" ? "_files" : option.value == "DIR" ? "_files -/" : " ";
      const std::string value = option.value.empty() ? "" : fmt::format(":{}:{}", escaped(option.value, ":"), action);
      const std::string spec = fmt::format("*{}[{}]{}", option.names.back(), escaped(option.help, "[]:"), value);
      cases += " \\\n      " + quoted(spec);
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef gentity
if ((CURRENT == 2)); then
  local -a choices=(
{}  )
  _describe command choices
else
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
fi
)",
                     names, cases);
}

std::string fish_completion(CommandHelpList commands) {
  std::string text;
  for (const CommandHelp& command : commands) {
    text += fmt::format("complete -c gentity -f -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                        escaped(command.help, "\\'"));
    for (const OptionHelp& option : command.options) {
      if (option.is_positional()) continue;
      text +=
          fmt::format("complete -c gentity -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n", command.name,
                      option.names.back().substr(2), option.value.empty() ? "" : " -r", escaped(option.help, "\\'"));
    }
  }
  return text;
}

struct ManualFormat {
  std::string_view name;
  std::string (*write)(CommandHelpList commands);
};
constexpr auto manual_formats = std::to_array<ManualFormat>(
    {{"man", man_page}, {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}});

struct ManualOptions {
  const ManualFormat* format = nullptr;
  std::optional<std::string> out;
};

}  // namespace

CommandFunction declare_manual(Options& options) {
  const auto chosen = std::make_shared<ManualOptions>();
  options.text("FORMAT", "", "man, or the shell to complete for: bash, zsh or fish", [chosen](const std::string& text) {
    chosen->format = std::ranges::find(manual_formats, text, &ManualFormat::name);
    if (chosen->format == manual_formats.end())
      throw InputError("FORMAT is man, bash, zsh or fish, not " + in_quotes(text));
  });
  options.require("FORMAT");
  options.output("--out", OutputKind::manual, "Where it goes; by default standard output", chosen->out);
  return [chosen](const std::vector<Mod>& /*mods*/) {
    write_result(chosen->format->write(describe(subcommands())), chosen->out);
    return ExitStatus::done;
  };
}

}  // namespace gentity::cli
