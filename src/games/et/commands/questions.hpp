// Questions that a player answers with `vote`: whether to complain of a team kill, and those about fire teams.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

enum class Question : std::uint8_t {
  complaint,
  application,  ///< To a leader: may `subject` join?
  invitation,   ///< Will you join the fire team that `subject` leads?
  proposition,  ///< To a leader: shall `subject` be invited?
  make_private,
  create_fire_team,
  join_fire_team,
};

struct OpenQuestion {
  Question kind = Question::complaint;
  Entity subject;
  Entity proposer;
  Time closes_at{};

  void declare(Fields& fields);
};

/// The questions that a player has been asked, at most one of each kind.
struct OpenQuestions {
  static constexpr std::string_view part_name = "questions";

  std::vector<OpenQuestion> list;

  void declare(Fields& fields) { fields.state("list", list); }
};

void declare_questions(Registry& registry);

/// Sends the command that shows the question, and waits 20 seconds for the answer.
void ask(Level& level, Entity player, OpenQuestion question, std::string command);

/// Takes a `vote` as the answer to the player's first open question, in the order of `Question`. Returns false if there
/// is none.
bool answer_question(Level& level, Entity player, bool yes);

/// Asks the victim of a team kill whether to complain.
void offer_complaint(Level& level, Entity victim, Entity killer);

}  // namespace gentity::et
