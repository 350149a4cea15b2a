#include "check/argument_reader.hpp"

#include <fmt/core.h>

#include <utility>

#include "check/words.hpp"
#include "core/text.hpp"

namespace gentity::check {

int ArgumentReader::number() const { return leading_int(last_); }

float ArgumentReader::fraction() const { return leading_float(last_); }

ArgumentReader& ArgumentReader::text() {
  last_ = at_end() ? "" : action_.words[at_];
  if (at_end()) object(Severity::error, fmt::format("an argument is missing; it takes {}", action_.form().arguments));
  ran_out_ = ran_out_ || at_end();
  ++at_;
  return *this;
}

ArgumentReader& ArgumentReader::rest() {
  text();
  last_ = action_.text;
  at_ = action_.words.size();
  return *this;
}

ArgumentReader& ArgumentReader::numbers(int count) {
  for (int i = 0; i < count; ++i) {
    text();
    if (!is_number(last_)) doubt(fmt::format("{} is no number; the game reads it as {}", in_quotes(last_), fraction()));
  }
  return *this;
}

ArgumentReader& ArgumentReader::within(std::string_view what, int least, int most) {
  numbers();
  if (number() >= least && number() <= most) return *this;
  return object(Severity::error, most == no_limit
                                     ? fmt::format("{} must be at least {}, not {}", what, least, number())
                                     : fmt::format("{} must be from {} to {}, not {}", what, least, most, number()));
}

ArgumentReader& ArgumentReader::lenient_team() {
  numbers();
  if (number() != 0 && number() != 1) doubt(fmt::format("the team is 0 (Axis) or 1 (Allies), not {}", number()));
  return *this;
}

ArgumentReader& ArgumentReader::choice(std::string_view what, std::string_view words, Severity severity) {
  text();
  const std::string given = std::exchange(last_, lowercase(last_));
  const std::vector<std::string_view> known = split(words, " ");
  if (std::ranges::find(known, last_) != known.end()) return *this;
  const std::string hint = did_you_mean(given, std::vector<std::string>(known.begin(), known.end()));
  return object(severity, fmt::format("unknown {} {}{}", what, in_quotes(given),
                                      hint.empty() ? "; it takes " + joined(known, ", ") : hint));
}

ArgumentReader& ArgumentReader::as(Sought sought) {
  if (!ran_out_) reading.mentions.push_back({sought, last_});
  return *this;
}

void ArgumentReader::trigger(Sought sought, const std::string& who) {
  text();
  if (!ran_out_) reading.mentions.push_back({sought, who, last_});
}

ArgumentReader& ArgumentReader::pace(Pace given) {
  reading.pace = given;
  return *this;
}

bool ArgumentReader::takes(std::string_view word) {
  const bool is_next = !at_end() && equal_ignoring_case(action_.words[at_], word);
  if (is_next) text();
  return is_next;
}

void ArgumentReader::options(std::string_view words, const std::function<void(std::string_view)>& then) {
  const std::vector<std::string_view> known = split(words, " ");
  while (!at_end()) {
    const auto found = std::ranges::find_if(known, [&](std::string_view word) { return takes(word); });
    if (found == known.end()) {
      text();
      ignore(last_, did_you_mean(last_, std::vector<std::string>(known.begin(), known.end())));
    } else if (then) {
      then(*found);
    }
  }
}

void ArgumentReader::finish() {
  if (at_end()) return;
  const std::string_view arguments = action_.form().arguments;
  ignore(joined(std::span(action_.words).subspan(at_)),
         arguments.empty() ? "; it takes no arguments" : fmt::format("; it takes {}", arguments));
}

ArgumentReader& ArgumentReader::refuse_if(bool wrong, std::string message) {
  return wrong ? object(Severity::error, std::move(message)) : *this;
}

ArgumentReader& ArgumentReader::object(Severity severity, std::string message) {
  if (!ran_out_) reading.objections.push_back({severity, "script-argument", std::move(message)});
  return *this;
}

void ArgumentReader::ignore(std::string_view words, std::string_view hint) {
  reading.objections.push_back(
      {Severity::warning, "script-ignored-word", fmt::format("the game ignores {}{}", in_quotes(words), hint)});
}

}  // namespace gentity::check
