#include "tools/test/results.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

#include "app/json_writer.hpp"
#include "app/map_json.hpp"
#include "engine/core/text.hpp"

namespace gentity::map_test {
namespace {

std::size_t count_with_status(std::span<const TestResult> results, TestStatus status) {
  return std::ranges::count(results, status, &TestResult::status);
}

std::string summary_of(const TestFailure& failure) {
  const std::string& message = failure.diagnostic.message;
  return failure.expected.empty() ? message : fmt::format("expected {}; {}", failure.expected, message);
}

/// Makes text safe for XML, which must be UTF-8 and cannot hold control characters.
std::string xml_line(std::string_view text) { return as_utf8(printable(text)); }

void add_totals(pugi::xml_node node, std::span<const TestResult> results) {
  double seconds = 0;
  for (const TestResult& result : results) seconds += result.seconds;
  node.append_attribute("tests") = results.size();
  node.append_attribute("failures") = count_with_status(results, TestStatus::failed);
  node.append_attribute("errors") = count_with_status(results, TestStatus::unusable);
  node.append_attribute("skipped") = 0;
  node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
}

void add_test_case(pugi::xml_node suite, const TestResult& result) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("name") = xml_line(result.name.empty() ? result.file : result.name).c_str();
  test.append_attribute("classname") = xml_line(result.file).c_str();
  test.append_attribute("file") = xml_line(result.file).c_str();
  test.append_attribute("line") = result.line;
  test.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
  if (result.failure) {
    pugi::xml_node failure = test.append_child(result.status == TestStatus::failed ? "failure" : "error");
    failure.append_attribute("message") = xml_line(summary_of(*result.failure)).c_str();
    failure.text() = as_utf8(explain(result)).c_str();
  }
  std::string output;
  for (const std::string& line : result.printed) output += xml_line(line) + '\n';
  for (const Diagnostic& warning : result.warnings) output += xml_line(to_string(warning)) + '\n';
  if (!output.empty()) test.append_child("system-out").text() = output.c_str();
}

void write_result(JsonWriter& json, const TestResult& result) {
  constexpr auto status_names = std::to_array<std::string_view>({"passed", "failed", "unusable"});
  json.begin_object().member("file", result.file).member("name", result.name);
  write_edition(json, result.game, result.edition);
  json.member("status", status_names.at(static_cast<std::size_t>(result.status)));
  json.member("line", result.failure ? result.failure->diagnostic.line : result.line).member("t", result.level_time);
  if (result.failure) {
    json.member("message", summary_of(*result.failure));
    if (!result.failure->expected.empty()) {
      json.member("expected", result.failure->expected).member("instead", result.failure->diagnostic.message);
    }
  }
  if (!result.recording.empty()) json.member("recording", result.recording);
  json.member("printed", result.printed).key("warnings").begin_array();
  for (const Diagnostic& warning : result.warnings) json.value(to_string(warning));
  json.end_array().end_object();
}

}  // namespace

std::string explain(const TestResult& result) {
  const auto& [fault, expected] = result.failure.value();
  std::string text =
      printable(fault.line > 0 ? fmt::format("{}:{}", result.file, fault.line) : result.file) + ": error: ";
  text += printable(expected.empty() ? fault.message : "expected " + expected) + '\n';
  if (!fault.excerpt.empty()) text += fmt::format("{:5} | {}\n", fault.line, printable(fault.excerpt));
  if (!expected.empty()) {
    text += fmt::format("  instead, at {}: {}\n", in_seconds(result.level_time), printable(fault.message));
  }
  if (!result.recording.empty()) text += fmt::format("  recording: {}\n", printable(result.recording));
  return text;
}

std::string as_json(std::span<const TestResult> results, const Coverage& coverage) {
  const std::size_t passed = count_with_status(results, TestStatus::passed);
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("passed", passed).member("failed", results.size() - passed);
  const auto first_of_et = std::ranges::find(results, GameKind::et, &TestResult::game);
  const TestResult& typical = first_of_et != results.end() ? *first_of_et : results.front();
  write_edition(json, typical.game, typical.edition).key("tests").begin_array();
  for (const TestResult& result : results) write_result(json, result);
  coverage.write(json.end_array().key("coverage"));
  json.end_object();
  return text + '\n';
}

std::string as_junit(std::span<const TestResult> results) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node suites = document.append_child("testsuites");
  add_totals(suites, results);
  for (auto first = results.begin(); first != results.end();) {
    const auto last =
        std::find_if(first, results.end(), [&](const TestResult& one) { return one.file != first->file; });
    pugi::xml_node suite = suites.append_child("testsuite");
    suite.append_attribute("name") = xml_line(first->file).c_str();
    add_totals(suite, {first, last});
    for (; first != last; ++first) add_test_case(suite, *first);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace gentity::map_test
