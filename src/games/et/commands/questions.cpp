#include "games/et/commands/questions.hpp"

#include <fmt/core.h>

#include "engine/level/client.hpp"
#include "games/et/commands/command_settings.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_status.hpp"
#include "gentity/server.hpp"

namespace gentity::et {
namespace {

/// The client shows a question for this long.
constexpr Time question_time = 20s;

void answer_complaint(Level& level, Entity victim, Entity killer, bool complains) {
  send_command(level, victim, complains ? "complaint -1" : "complaint -2");
  if (!is_player(level, killer)) return;
  if (!complains) return popup_line(level, killer, "No complaint was filed against you");
  const int count = ++status_of(level, killer).complaints;
  const int limit = command_settings(level).complaint_limit;
  popup_line(level, killer,
             fmt::format("^1Warning^7: {}^7 has filed a complaint against you ({} of {})", player_name(level, victim),
                         count, limit));
  if (limit > 0 && count >= limit) kick(level, killer, "too many complaints");
}

}  // namespace

void OpenQuestion::declare(Fields& fields) {
  fields.state("kind", kind);
  fields.state("subject", subject);
  fields.state("proposer", proposer);
  fields.state("closes_at", closes_at);
}

void declare_questions(Registry& registry) { registry.add(part<OpenQuestions>); }

void ask(Level& level, Entity player, OpenQuestion question, std::string command) {
  std::vector<OpenQuestion>& open = level.add<OpenQuestions>(player).list;
  std::erase_if(open, [&](const OpenQuestion& earlier) { return earlier.kind == question.kind; });
  question.closes_at = level.now() + question_time;
  open.push_back(question);
  send_command(level, player, std::move(command));
}

bool answer_question(Level& level, Entity player, bool yes) {
  auto* open = level.find<OpenQuestions>(player);
  if (open == nullptr) return false;
  std::erase_if(open->list, [&](const OpenQuestion& question) { return question.closes_at <= level.now(); });
  const auto first = std::ranges::min_element(open->list, {}, &OpenQuestion::kind);
  if (first == open->list.end()) return false;
  const OpenQuestion question = *first;
  open->list.erase(first);
  if (question.kind == Question::complaint) {
    answer_complaint(level, player, question.subject, yes);
  } else {
    answer_about_fire_team(level, player, question, yes);
  }
  return true;
}

void offer_complaint(Level& level, Entity victim, Entity killer) {
  if (command_settings(level).complaint_limit == 0 || !is_remote(level, victim)) return;
  ask(level, victim, {.kind = Question::complaint, .subject = killer}, fmt::format("complaint {}", killer.slot));
}

}  // namespace gentity::et
