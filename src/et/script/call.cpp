#include "et/script/call.hpp"

#include <fmt/core.h>

#include "content/report.hpp"
#include "core/text.hpp"
#include "et/team.hpp"
#include "game/level_state.hpp"

namespace gentity::et {

const std::string& Call::word(std::size_t index) const {
  if (index < size()) return action.words[index];
  throw ActionFault("script-argument", fmt::format("an argument is missing; it takes {}", action.form().arguments));
}

const std::string& Call::whole() const { return action.text.empty() ? word(0) : action.text; }

int Call::integer(std::size_t index) const { return leading_int(word(index)); }

int Call::integer(std::size_t index, std::string_view what, int least, int most) const {
  const int value = integer(index);
  if (value < least || value > most) {
    refuse(most == no_limit ? fmt::format("{} must be at least {}, not {}", what, least, value)
                            : fmt::format("{} must be from {} to {}, not {}", what, least, most, value));
  }
  return value;
}

float Call::real(std::size_t index) const { return leading_float(word(index)); }

Vec3 Call::integers(std::size_t first) const {
  Vec3 vector;
  for (int i = 0; i < 3; ++i) vector[i] = static_cast<float>(integer(first + i));
  return vector;
}

Team Call::team(std::size_t index) const { return integer(index, "the team", 0, 1) == 0 ? axis : allies; }

bool Call::is(std::size_t index, std::string_view option) const {
  return index < size() && equal_ignoring_case(action.words[index], option);
}

std::optional<std::size_t> Call::find(std::string_view option, std::size_t first) const {
  for (std::size_t index = first; index < size(); ++index) {
    if (is(index, option)) return index;
  }
  return std::nullopt;
}

Entity Call::target(std::size_t index) const {
  const Names::Slots* bearers = level.state().names.find_bearers(word(index));
  if (bearers == nullptr || bearers->empty()) not_found("entity with the targetname", word(index));
  return level.state().pool.at(*bearers->begin());
}

Step Call::block_until(Time time) const {
  own.progress.due = time;
  return Step::blocks;
}

void Call::warn(std::string_view rule, const std::string& message) const {
  const std::string text = fmt::format("{}: {}", action.form().name, message);
  level.log("warning", self, text);
  report(level, self, {rule, text, action.line});
}

void Call::refuse(const std::string& message) const { throw ActionFault("script-argument", message); }

void Call::not_found(std::string_view what, std::string_view name) const {
  const char* hint = script_world(level).loading ? "; later entities exist only after a wait" : "";
  throw ActionFault("script-bad-reference", fmt::format("there is no {} {}{}", what, in_quotes(name), hint));
}

}  // namespace gentity::et
