// The checks. Each looks for one family of faults.
#pragma once

#include "check/findings.hpp"
#include "check/flow.hpp"
#include "check/start_up.hpp"

namespace gentity::check {

struct Inspection {
  const Survey& survey;
  const Flow& flow;
  StartUp& start_up;
  Findings& findings;
};

void check_keys(const Inspection& inspection);
void check_targets(const Inspection& inspection);
void check_spawn_points(const Inspection& inspection);
void check_objectives(const Inspection& inspection);
void check_script_text(const Inspection& inspection);
void check_script_actions(const Inspection& inspection);
void check_script_flow(const Inspection& inspection);
std::vector<Usage> check_limits(const Inspection& inspection);

/// Takes in what the readers and the rehearsals have said, as far as the checks above have not said it better.
void adopt_diagnostics(const Inspection& inspection);

/// It sets things off in the rehearsals, so it comes last.
void check_loops(const Inspection& inspection);

/// The first entity that a use with no activator would crash the game in, from these on through relays. Null for none.
const Thing* needs_activator(const Survey& survey, const Things& used, bool by_script);

/// A level's message without the description of the entity that it begins with.
std::string bare_message(const Diagnostic& diagnostic);

}  // namespace gentity::check
