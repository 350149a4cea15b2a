#include "map_test/results.hpp"

#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "core/text.hpp"

namespace gentity::map_test {
namespace {

std::size_t count(std::span<const Result> results, Verdict verdict) {
  return std::ranges::count(results, verdict, &Result::verdict);
}

std::string summary_of(const Failure& failure) {
  return failure.expected.empty() ? failure.instead : fmt::format("expected {}; {}", failure.expected, failure.instead);
}

/// The length of the character at the front, if it is UTF-8 and XML allows it; else 0.
std::size_t xml_character(std::string_view text) {
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return first >= ' ' || first == '\n' || first == '\t' ? 1 : 0;
  const std::size_t size = std::countl_one(first);
  if (size < 2 || size > 4 || size > text.size()) return 0;
  char32_t point = first & (0x7F >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    point = point << 6 | (next & 0x3F);
  }
  const bool is_allowed = point < 0xD800 || (point >= 0xE000 && point < 0xFFFE) || (point > 0xFFFF && point < 0x110000);
  return point >= least.at(size) && is_allowed ? size : 0;
}

std::string xml(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t size = xml_character(text);
    if (size == 0) {
      escaped += "\xEF\xBF\xBD";
    } else if (std::string_view("<>&\"'").find(text.front()) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(text.front()));
    } else {
      escaped += text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return escaped;
}

std::string totals(std::span<const Result> results) {
  double seconds = 0;
  for (const Result& result : results) seconds += result.seconds;
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="0" time="{:.3f}")", results.size(),
                     count(results, Verdict::failed), count(results, Verdict::unusable), seconds);
}

std::string test_case(const Result& result) {
  std::string text =
      fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}" time="{3:.3f}">)",
                  xml(result.name.empty() ? result.file : result.name), xml(result.file), result.line, result.seconds);
  if (result.failure) {
    text +=
        fmt::format("\n      <{0} message=\"{1}\">{2}</{0}>", result.verdict == Verdict::failed ? "failure" : "error",
                    xml(printable(summary_of(*result.failure))), xml(explain(result)));
  }
  std::string output;
  for (const std::string& line : result.printed) output += printable(line) + '\n';
  for (const Diagnostic& warning : result.warnings) output += to_string(warning) + '\n';
  if (!output.empty()) text += fmt::format("\n      <system-out>{}</system-out>", xml(output));
  return text + "\n    </testcase>\n";
}

void write(JsonWriter& json, const Result& result) {
  constexpr auto verdicts = std::to_array<std::string_view>({"passed", "failed", "unusable"});
  json.begin_object().member("file", result.file).member("name", result.name);
  json.member("status", verdicts.at(static_cast<std::size_t>(result.verdict)));
  json.member("line", result.failure ? result.failure->line : result.line).member("t", result.level_time);
  if (result.failure) {
    json.member("message", summary_of(*result.failure));
    if (!result.failure->expected.empty()) {
      json.member("expected", result.failure->expected).member("instead", result.failure->instead);
    }
  }
  if (!result.recording.empty()) json.member("recording", result.recording);
  json.member("printed", result.printed).key("warnings").begin_array();
  for (const Diagnostic& warning : result.warnings) json.value(to_string(warning));
  json.end_array().end_object();
}

}  // namespace

std::string in_seconds(Time time) { return fmt::format("{} s", std::chrono::duration<double>(time).count()); }

std::string explain(const Result& result) {
  const auto& [line, expected, instead] = result.failure.value();
  std::string text = printable(line > 0 ? fmt::format("{}:{}", result.file, line) : result.file) + ": error: ";
  text += printable(expected.empty() ? instead : "expected " + expected) + '\n';
  if (!result.source_line.empty()) text += fmt::format("{:5} | {}\n", line, printable(result.source_line));
  if (!expected.empty()) {
    text += fmt::format("  instead, at {}: {}\n", in_seconds(result.level_time), printable(instead));
  }
  if (!result.recording.empty()) text += fmt::format("  recording: {}\n", printable(result.recording));
  return text;
}

std::string as_json(std::span<const Result> results) {
  const std::size_t passed = count(results, Verdict::passed);
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("passed", passed).member("failed", results.size() - passed).key("tests").begin_array();
  for (const Result& result : results) write(json, result);
  json.end_array().end_object();
  return text + '\n';
}

std::string as_junit(std::span<const Result> results) {
  std::string text = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(results));
  for (auto first = results.begin(); first != results.end();) {
    const auto last = std::find_if(first, results.end(), [&](const Result& one) { return one.file != first->file; });
    text += fmt::format("  <testsuite name=\"{}\" {}>\n", xml(first->file), totals({first, last}));
    for (; first != last; ++first) text += test_case(*first);
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

}  // namespace gentity::map_test
