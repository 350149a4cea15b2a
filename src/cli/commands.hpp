// Each declares a command's options, and returns what runs it.
#pragma once

#include "cli/options.hpp"

namespace gentity::cli {

CommandFunction declare_open(Options& options);
CommandFunction declare_run(Options& options);
CommandFunction declare_check(Options& options);
CommandFunction declare_test(Options& options);
CommandFunction declare_route(Options& options);
CommandFunction declare_explore(Options& options);
CommandFunction declare_playtest(Options& options);
CommandFunction declare_replay(Options& options);
CommandFunction declare_why(Options& options);
CommandFunction declare_view(Options& options);
CommandFunction declare_serve(Options& options);
CommandFunction declare_load(Options& options);
CommandFunction declare_graph(Options& options);
CommandFunction declare_classes(Options& options);
CommandFunction declare_editor(Options& options);
CommandFunction declare_trace(Options& options);
CommandFunction declare_maps(Options& options);
CommandFunction declare_manual(Options& options);

/// All commands, in the order that `--help` lists them.
std::span<const Subcommand> subcommands();

}  // namespace gentity::cli
