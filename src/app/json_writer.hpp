// Writes JSON straight into a string. The output of `run --frames` has too many numbers to build a document first.
#pragma once

#include <concepts>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>

#include "gentity/math.hpp"
#include "gentity/time.hpp"

namespace gentity {

class JsonWriter {
 public:
  /// Appends one value to `out`.
  explicit JsonWriter(std::string& out) : out_(out) {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  /// Appends text that is already JSON.
  JsonWriter& raw(std::string_view json);
  /// Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& value(std::string_view text);
  /// The shortest text that reads back as the same bits; null if it is not finite.
  JsonWriter& value(float number);
  JsonWriter& value(double number);
  JsonWriter& value(std::integral auto number) { return integer(static_cast<std::int64_t>(number)); }
  /// In milliseconds.
  JsonWriter& value(Time time) { return integer(time.count()); }
  JsonWriter& value(Vec3 vector) { return begin_array().value(vector.x).value(vector.y).value(vector.z).end_array(); }

  template <class Enum>
    requires std::is_enum_v<Enum>
  JsonWriter& value(Enum number) {
    return integer(static_cast<std::int64_t>(number));
  }

  template <std::ranges::range Range>
    requires(!std::convertible_to<Range, std::string_view>)
  JsonWriter& value(const Range& items) {
    begin_array();
    for (const auto& item : items) value(item);
    return end_array();
  }

  JsonWriter& member(std::string_view name, const auto& content) { return key(name).value(content); }

 private:
  JsonWriter& integer(std::int64_t number);
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);

  std::string& out_;
  bool after_value_ = false;
};

}  // namespace gentity
