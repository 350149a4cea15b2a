// A value in a line of an input script, read as the type that its key calls for. For input_reader.cpp alone.
#pragma once

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "gentity/math.hpp"

namespace gentity {

/// Each accessor throws `InputError`, naming the key, if the value does not fit.
class InputValue {
 public:
  using Json = nlohmann::ordered_json;

  InputValue(std::string_view key, const Json& json) : key_(key), json_(&json) {}

  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] const Json& json() const { return *json_; }

  [[nodiscard]] int whole(std::int64_t low, std::int64_t high) const {
    const double number = json_->is_number() ? json_->get<double>() : std::nan("");
    if (number != std::floor(number) || number < static_cast<double>(low) || number > static_cast<double>(high)) {
      expected(fmt::format("a whole number from {} to {}", low, high));
    }
    return static_cast<int>(number);
  }

  [[nodiscard]] bool flag() const {
    if (json_->is_boolean()) return json_->get<bool>();
    if (*json_ != 0 && *json_ != 1) expected("true or false");
    return *json_ == 1;
  }

  [[nodiscard]] double real() const {
    if (!is_modest_number(*json_)) expected("a number within ±1e9");
    return json_->get<double>();
  }

  [[nodiscard]] std::array<double, 3> triple() const {
    if (!json_->is_array() || json_->size() != 3 || !std::ranges::all_of(*json_, is_modest_number)) {
      expected("three numbers within ±1e9, such as [0, 90, 0]");
    }
    return json_->get<std::array<double, 3>>();
  }

  [[nodiscard]] Vec3 vector() const {
    const auto [x, y, z] = triple();
    return {narrowed(x), narrowed(y), narrowed(z)};
  }

  [[nodiscard]] const std::string& text() const {
    if (!json_->is_string()) expected("a text in quotes");
    return json_->get_ref<const std::string&>();
  }

  /// A number, a boolean or a string, as the text of a setting or of an entity's key.
  [[nodiscard]] std::string word() const {
    if (json_->is_boolean()) return flag() ? "1" : "0";
    if (json_->is_number()) return json_->dump();
    if (!json_->is_string()) expected("a number or a text");
    return text();
  }

  /// The position in `names` of the text, whose letter case does not matter.
  [[nodiscard]] int one_of(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, lowercase(text()));
    if (found == names.end()) refuse_name(key_, text(), names);
    return static_cast<int>(found - names.begin());
  }

  [[nodiscard]] std::vector<InputValue> members() const {
    require_object();
    std::vector<InputValue> all;
    for (auto member = json_->begin(); member != json_->end(); ++member) all.emplace_back(member.key(), *member);
    return all;
  }

  /// Requires an object with no other keys than these.
  void allow(std::span<const std::string_view> keys) const {
    require_object();
    for (auto member = json_->begin(); member != json_->end(); ++member) {
      if (std::ranges::find(keys, member.key()) == keys.end()) refuse_name("key", member.key(), keys);
    }
  }

  [[nodiscard]] std::optional<InputValue> find(std::string_view key) const {
    const auto found = json_->find(key);
    return found != json_->end() ? std::optional(InputValue(key, *found)) : std::nullopt;
  }

  [[nodiscard]] InputValue operator[](std::string_view key) const {
    const std::optional<InputValue> found = find(key);
    if (!found) throw InputError(fmt::format("'{}' needs '{}'", key_, key));
    return *found;
  }

  [[noreturn]] void expected(std::string_view what) const {
    constexpr std::size_t longest = 60;
    std::string shown = json_->dump(-1, ' ', true, Json::error_handler_t::replace);
    if (shown.size() > longest) shown = shown.substr(0, longest) + "...";
    throw InputError(fmt::format("{} must be {}, not {}", in_quotes(key_), what, shown));
  }

  [[noreturn]] static void refuse_name(std::string_view what, std::string_view name,
                                       std::span<const std::string_view> known) {
    const std::vector<std::string> names(known.begin(), known.end());
    std::string advice = did_you_mean(name, names);
    if (advice.empty()) advice = "; the choices are " + listed(names, names.size());
    throw InputError(fmt::format("unknown {} {}{}", what, in_quotes(name), advice));
  }

 private:
  static bool is_modest_number(const Json& json) { return json.is_number() && std::fabs(json.get<double>()) < 1e9; }

  /// Converts to float through nine decimal digits, which is how the stock game is handed a script's numbers. A plain
  /// cast of a longer number sometimes gives the neighbouring float.
  static float narrowed(double number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 9).ptr;
    float result = 0;
    std::from_chars(digits.data(), end, result);
    return result;
  }

  void require_object() const {
    if (!json_->is_object()) expected("an object in braces");
  }

  std::string_view key_;
  const Json* json_;
};

}  // namespace gentity
