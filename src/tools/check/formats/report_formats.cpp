#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "tools/check/check.hpp"
#include "tools/check/formats/edition_json.hpp"
#include "tools/check/rules.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

std::string counted(std::size_t count, std::string_view what) {
  return fmt::format("{} {}{}", count, what, count == 1 ? "" : "s");
}

/// A file's name as a URI reference.
std::string uri_of(std::string_view file) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  std::string uri = file.starts_with('/') ? "file://" : "";
  for (const char c : file) {
    uri += plain.find(c) != std::string_view::npos ? std::string(1, c)
                                                   : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

/// In a SARIF message a single brace marks a placeholder.
void write_message(JsonWriter& json, std::string_view key, std::string_view text) {
  const std::string doubled = replaced(replaced(std::string(text), "{", "{{"), "}", "}}");
  json.key(key).begin_object().member("text", doubled).end_object();
}

void write_sarif_rule(JsonWriter& json, const LintRule& rule) {
  json.begin_object().member("id", rule.name);
  write_message(json, "shortDescription", rule.summary);
  write_message(json, "help", rule.advice);
  json.key("defaultConfiguration").begin_object().member("level", to_string(rule.severity)).end_object();
  json.end_object();
}

void write_sarif_location(JsonWriter& json, const Diagnostic& finding) {
  json.key("locations").begin_array().begin_object().key("physicalLocation").begin_object();
  json.key("artifactLocation").begin_object().member("uri", uri_of(finding.file)).end_object();
  if (finding.line > 0) {
    json.key("region").begin_object().member("startLine", finding.line);
    if (!finding.excerpt.empty()) json.key("snippet").begin_object().member("text", finding.excerpt).end_object();
    json.end_object();
  }
  json.end_object();
  if (finding.entity) {
    json.key("logicalLocations").begin_array().begin_object();
    json.member("name", fmt::format("entity {}", *finding.entity)).member("kind", "object");
    json.end_object().end_array();
  }
  json.end_object().end_array();
}

}  // namespace

std::string as_text(const Diagnostic& finding) {
  std::string place = finding.file;
  if (finding.line > 0) place += fmt::format(":{}", finding.line);
  std::string text = escaped_text(fmt::format("{}{}{}: {} [{}]", place, place.empty() ? "" : ": ",
                                              to_string(finding.severity), finding.message, finding.rule));
  if (finding.excerpt.empty()) return text + '\n';
  std::string line = finding.excerpt;
  std::ranges::replace(line, '\t', ' ');
  line.erase(0, line.find_first_not_of(' '));
  return fmt::format("{}\n{:>6} | {}\n", text, finding.line > 0 ? std::to_string(finding.line) : "",
                     escaped_text(line));
}

std::string summary_of(const Report& report, bool shows_notes) {
  std::string text =
      fmt::format("{}: {}, {}", escaped_text(report.name), counted(report.count(Severity::error), "error"),
                  counted(report.count(Severity::warning), "warning"));
  if (const std::size_t notes = report.count(Severity::note); notes > 0) {
    text += fmt::format(", {}{}", counted(notes, "note"), shows_notes ? "" : " (see --notes)");
  }
  if (report.suppressed > 0) text += fmt::format(", {} suppressed", report.suppressed);
  if (report.in_baseline > 0) text += fmt::format(", {} in the baseline", report.in_baseline);
  return text + '\n';
}

void write_members(JsonWriter& json, const Diagnostic& finding) {
  json.member("severity", to_string(finding.severity)).member("rule", finding.rule);
  json.member("message", finding.message).member("file", finding.file);
  if (finding.line > 0) json.member("line", finding.line);
  if (finding.entity) json.member("entity", *finding.entity);
  if (!finding.excerpt.empty()) json.member("excerpt", finding.excerpt);
}

std::string as_text(const Report& report, ReportTextOptions options) {
  std::string text;
  for (const Diagnostic& finding : report.findings) {
    if (options.notes || finding.severity != Severity::note || finding.rule == stock_not_given_rule)
      text += as_text(finding);
  }
  for (const LimitUsage& usage : options.limits ? report.usage : std::vector<LimitUsage>()) {
    text +=
        fmt::format("{:>6} of {:<6}{:>4}%  {}\n", usage.used, usage.limit, 100 * usage.used / usage.limit, usage.what);
  }
  return text + summary_of(report, options.notes);
}

std::string as_json(std::span<const Report> reports) {
  std::string text;
  JsonWriter json(text);
  const auto total = [&](Severity severity) {
    std::size_t count = 0;
    for (const Report& report : reports) count += report.count(severity);
    return count;
  };
  std::size_t suppressed = 0;
  std::size_t in_baseline = 0;
  json.begin_object().key("findings").begin_array();
  for (const Report& report : reports) {
    suppressed += report.suppressed;
    in_baseline += report.in_baseline;
    for (const Diagnostic& finding : report.findings) {
      write_members(json.begin_object(), finding);
      json.end_object();
    }
  }
  json.end_array().member("errors", total(Severity::error)).member("warnings", total(Severity::warning));
  json.member("notes", total(Severity::note)).member("suppressed", suppressed).member("in_baseline", in_baseline);
  json.key("limits").begin_array();
  for (const Report& report : reports) {
    for (const LimitUsage& usage : report.usage) {
      json.begin_object().member("map", report.name).member("what", usage.what);
      json.member("used", usage.used).member("limit", usage.limit).end_object();
    }
  }
  write_edition(json.end_array(), first_edition(reports)).end_object();
  return text + '\n';
}

std::string as_sarif(std::span<const Report> reports) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("version", "2.1.0");
  json.member("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
  json.key("runs").begin_array().begin_object();
  json.key("tool").begin_object().key("driver").begin_object().member("name", "gentity").key("rules").begin_array();
  for (const LintRule& rule : rules()) write_sarif_rule(json, rule);
  json.end_array().end_object().end_object().key("results").begin_array();
  for (const Report& report : reports) {
    for (const Diagnostic& finding : report.findings) {
      json.begin_object().member("ruleId", finding.rule);
      if (const LintRule* rule = find_rule(finding.rule)) json.member("ruleIndex", rule - rules().data());
      json.member("level", to_string(finding.severity));
      write_message(json, "message", finding.message);
      if (!finding.file.empty()) write_sarif_location(json, finding);
      json.end_object();
    }
  }
  json.end_array().end_object().end_array().end_object();
  return text + '\n';
}

}  // namespace gentity::check
