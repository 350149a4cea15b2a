// Each declares a command's options, and returns what runs it.
#pragma once

#include "cli/options.hpp"

namespace gentity::cli {

Action declare_run(Options& options);
Action declare_check(Options& options);
Action declare_test(Options& options);
Action declare_replay(Options& options);
Action declare_why(Options& options);
Action declare_view(Options& options);
Action declare_serve(Options& options);
Action declare_load(Options& options);
Action declare_graph(Options& options);
Action declare_classes(Options& options);
Action declare_trace(Options& options);
Action declare_maps(Options& options);
Action declare_manual(Options& options);

/// All of them, in the order that `--help` lists them.
std::span<const Subcommand> subcommands();

}  // namespace gentity::cli
