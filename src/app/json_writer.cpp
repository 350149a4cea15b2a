#include "app/json_writer.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace gentity {
namespace {

JsonWriter& write_number(JsonWriter& writer, auto number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  return writer.raw({digits.data(), end});
}

JsonWriter& write_real(JsonWriter& writer, std::floating_point auto number) {
  if (!std::isfinite(number)) return writer.raw("null");
  // Most readers take "-0" for an integer, and lose its sign.
  if (number == 0 && std::signbit(number)) return writer.raw("-0.0");
  return write_number(writer, number);
}

bool needs_no_escape(unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

}  // namespace

JsonWriter& JsonWriter::raw(std::string_view json) {
  if (after_value_) out_ += ',';
  out_ += json;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  out_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (!std::ranges::all_of(text, needs_no_escape)) {
    constexpr bool only_ascii = true;
    return raw(nlohmann::json(text).dump(-1, ' ', only_ascii, nlohmann::json::error_handler_t::replace));
  }
  raw("\"");
  out_ += text;
  out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::value(float number) { return write_real(*this, number); }
JsonWriter& JsonWriter::value(double number) { return write_real(*this, number); }
JsonWriter& JsonWriter::integer(std::int64_t number) { return write_number(*this, number); }

JsonWriter& JsonWriter::open(char bracket) {
  raw({&bracket, 1});
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ += bracket;
  after_value_ = true;
  return *this;
}

}  // namespace gentity
