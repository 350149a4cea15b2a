#include "tools/inspector/request_arguments.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <charconv>

#include "engine/content/limits.hpp"
#include "engine/content/report.hpp"
#include "engine/core/text.hpp"

namespace gentity::inspector {
namespace {

/// Converts a JSON value to the text that it would have in a query string.
std::string plain_text(const std::string& name, const nlohmann::json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_primitive()) return value.dump();
  if (!value.is_array() || !std::ranges::all_of(value, &nlohmann::json::is_number)) {
    throw InputError(in_quotes(name) + " must be a text, a number or a list of numbers");
  }
  const std::string list = value.dump();
  return list.substr(1, list.size() - 2);
}

template <class Number>
std::optional<Number> number_in(std::string_view text, Number least, Number most) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !(number >= least && number <= most)) return std::nullopt;
  return number;
}

template <class Number>
std::optional<Number> checked(std::string_view name, const std::optional<std::string>& text, Number least,
                              Number most) {
  if (!text) return std::nullopt;
  if (const auto number = number_in(*text, least, most)) return number;
  throw InputError(fmt::format("{} needs a {}number from {} to {}, not {}", name,
                               std::is_integral_v<Number> ? "whole " : "", least, most, in_quotes(*text)));
}

}  // namespace

RequestArguments::RequestArguments(const HttpRequest& request) : given_(request.query) {
  if (request.body.empty()) return;
  const auto body = nlohmann::json::parse(request.body, nullptr, /*allow_exceptions=*/false);
  if (!body.is_object()) throw InputError("the body must be a JSON object");
  for (const auto& member : body.items()) {
    if (!member.value().is_null()) given_[member.key()] = plain_text(member.key(), member.value());
  }
}

std::optional<std::string> RequestArguments::text(std::string_view name) {
  known_.emplace_back(name);
  const auto found = given_.find(name);
  return found == given_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int64_t> RequestArguments::whole(std::string_view name, std::int64_t least, std::int64_t most) {
  return checked(name, text(name), least, most);
}

std::optional<double> RequestArguments::real(std::string_view name, double least, double most) {
  return checked(name, text(name), least, most);
}

std::optional<Vec3> RequestArguments::point(std::string_view name) {
  const std::optional<std::string> list = text(name);
  if (!list) return std::nullopt;
  Vec3 point;
  std::string_view rest = *list;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = axis < 2 ? rest.substr(0, rest.find(',')) : rest;
    const auto number = number_in<double>(word, -limits::coordinate, limits::coordinate);
    if (!number) {
      throw InputError(
          fmt::format("{} needs three numbers within {} of zero, not {}", name, limits::coordinate, in_quotes(*list)));
    }
    point[axis] = static_cast<float>(*number);
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return point;
}

std::optional<Team> RequestArguments::team(std::string_view name) {
  // The names alternate between `Team::red` and `Team::blue`.
  constexpr auto team_names = std::to_array<std::string_view>({"red", "blue", "axis", "allies"});
  const std::optional<std::size_t> position = choice(name, team_names);
  if (!position) return std::nullopt;
  return *position % 2 == 0 ? Team::red : Team::blue;
}

std::optional<std::size_t> RequestArguments::choice(std::string_view name, std::span<const std::string_view> words) {
  const std::optional<std::string> word = text(name);
  if (!word) return std::nullopt;
  const auto found = std::ranges::find(words, *word);
  if (found != words.end()) return found - words.begin();
  throw InputError(fmt::format("{} needs one of {}, not {}", name, fmt::join(words, ", "), in_quotes(*word)));
}

void RequestArguments::reject_unknown() const {
  for (const auto& [name, value] : given_) {
    if (std::ranges::find(known_, name) == known_.end()) {
      throw InputError(fmt::format("there is no argument {}{}", in_quotes(name), did_you_mean(name, known_)));
    }
  }
}

void refuse_missing(std::string_view name) { throw InputError(fmt::format("{} is missing", name)); }

}  // namespace gentity::inspector
