// The arguments of a request: a GET's query, or the members of a POST's JSON object.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gentity/input.hpp"
#include "gentity/math.hpp"
#include "tools/inspector/http.hpp"

namespace gentity::inspector {

/// The largest whole number that a browser holds exactly.
inline constexpr std::int64_t largest_whole = (std::int64_t{1} << 53) - 1;

/// Each accessor returns nothing for an absent argument, and throws `InputError` for an unusable one.
class RequestArguments {
 public:
  explicit RequestArguments(const HttpRequest& request);

  std::optional<std::string> text(std::string_view name);
  std::optional<std::int64_t> whole(std::string_view name, std::int64_t least = 0, std::int64_t most = largest_whole);
  std::optional<double> real(std::string_view name, double least, double most);
  std::optional<Vec3> point(std::string_view name);
  /// One of the two teams, by either game's name for it.
  std::optional<Team> team(std::string_view name);
  /// The argument's position among the words.
  std::optional<std::size_t> choice(std::string_view name, std::span<const std::string_view> words);

  /// Throws for an argument that nothing has asked for, which is most likely misspelt.
  void reject_unknown() const;

 private:
  std::map<std::string, std::string, std::less<>> given_;
  std::vector<std::string> known_;
};

[[noreturn]] void refuse_missing(std::string_view name);

/// The value of an argument that must be given.
template <class T>
T required(std::optional<T> value, std::string_view name) {
  if (!value) refuse_missing(name);
  return *std::move(value);
}

}  // namespace gentity::inspector
