#include "tools/check/baseline.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "platform/file.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr std::size_t most_baseline_bytes = std::size_t{64} << 20;
constexpr int deepest_baseline_nesting = 32;

struct FindingIdentity {
  std::string key;
  std::size_t repeats = 0;
};

bool starts_with_digit(std::string_view word) { return !word.empty() && word[0] >= '0' && word[0] <= '9'; }

/// Counts the places in " (likewise lines 3, 9 and 4 more)".
std::size_t count_repeats(std::string_view list) {
  const std::vector<std::string_view> words = split(list, " ,()");
  const std::size_t numbers = std::ranges::count_if(words, starts_with_digit);
  if (words.size() < 2 || words.back() != "more" || numbers == 0) return numbers;
  return numbers - 1 + static_cast<std::size_t>(std::max(leading_int(words[words.size() - 2]), 0));
}

/// Returns the words of a message, without the numbers that follow "line" and "entity".
std::string without_positions(std::string_view message) {
  std::vector<std::string_view> kept;
  for (const std::string_view word : split(message, " ()")) {
    if (kept.empty() || !is_one_of(kept.back(), {"line", "entity"}) || !starts_with_digit(word)) kept.push_back(word);
  }
  return joined(kept);
}

FindingIdentity identity_of(const Diagnostic& finding) {
  // JSON holds only UTF-8, so any other byte has to compare equal to the U+FFFD that stands for it there.
  const auto ascii = [](std::string text) {
    std::erase_if(text, [](unsigned char c) { return c > 127; });
    return text;
  };
  const std::string_view message = finding.message;
  const std::size_t list = std::min(message.rfind(" (likewise "), message.size());
  const std::string file = lowercase(finding.file.substr(finding.file.find_last_of("/\\") + 1));
  const std::string excerpt = joined(split(finding.excerpt.substr(0, finding.excerpt.find("//")), " \t\r"));
  return {ascii(fmt::format("{}\n{}\n{}\n{}\n{}", finding.rule, to_string(finding.severity), file,
                            without_positions(message.substr(0, list)), excerpt)),
          count_repeats(message.substr(list))};
}

Diagnostic finding_in(const nlohmann::json& object) {
  Diagnostic finding{.rule = object.at("rule"), .message = object.at("message"), .file = object.value("file", "")};
  finding.excerpt = object.value("excerpt", "");
  for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
    if (object.at("severity") == to_string(severity)) finding.severity = severity;
  }
  return finding;
}

}  // namespace

Baseline::Baseline(std::span<const Diagnostic> findings) {
  for (const Diagnostic& finding : findings) {
    auto [key, repeats] = identity_of(finding);
    repeats_[std::move(key)].insert(repeats);
  }
}

Baseline Baseline::read(const std::filesystem::path& file) {
  using Json = nlohmann::json;
  const std::string text = read_file(file, most_baseline_bytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    refuse(file.string(), "is UTF-16, as PowerShell's > writes it; save it as UTF-8");
  }
  const auto limit_nesting = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest_baseline_nesting) refuse(file.string(), "is no baseline: it is nested too deeply");
    return true;
  };
  std::vector<Diagnostic> findings;
  try {
    const Json document = Json::parse(text, limit_nesting);
    for (const Json& object : document.at("findings").get_ref<const Json::array_t&>()) {
      findings.push_back(finding_in(object));
    }
  } catch (const Json::parse_error& error) {
    refuse(file.string(), fmt::format("is no baseline: byte {} is not JSON; write one with --json", error.byte));
  } catch (const Json::exception&) {
    refuse(file.string(), "is no baseline: it lacks the 'findings' that --json gives, each with its rule and message");
  }
  return Baseline(findings);
}

bool Baseline::take(const Diagnostic& finding) {
  const FindingIdentity identity = identity_of(finding);
  const auto copies = repeats_.find(identity.key);
  if (copies == repeats_.end()) return false;
  const auto match = copies->second.lower_bound(identity.repeats);
  if (match == copies->second.end()) return false;
  copies->second.erase(match);
  return true;
}

std::size_t Baseline::remove_known(std::vector<Diagnostic>& findings) {
  return std::erase_if(findings, [this](const Diagnostic& finding) { return take(finding); });
}

}  // namespace gentity::check
