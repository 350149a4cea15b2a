#include "engine/content/speakers.hpp"

#include <fmt/core.h>

#include "engine/content/lexer.hpp"
#include "engine/content/report.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

/// A client keeps no more.
constexpr std::size_t most_speakers = 256;

/// Reads the tokens of a speaker file, in which a brace needs no space around it.
class SpeakerReader {
 public:
  SpeakerReader(std::string_view text, std::string_view file_name, WarningList& warnings)
      : lexer_(text, LexerDialect::game), file_name_(file_name), warnings_(warnings) {}

  std::vector<MapSpeaker> read() {
    std::vector<MapSpeaker> speakers;
    if (!advance() || !expect("speakerScript") || !expect("{")) return speakers;
    while (!token_.is("}") && expect("speakerDef") && expect("{")) {
      MapSpeaker speaker;
      if (!read_keys(speaker)) break;
      if (speakers.size() == most_speakers) {
        warn(fmt::format("a map can have {} speakers", most_speakers));
        break;
      }
      speakers.push_back(std::move(speaker));
      advance();
    }
    return speakers;
  }

 private:
  /// Returns false at the end of the text, where the token is empty.
  bool advance() {
    if (rest_.text.empty()) {
      const std::optional<LexerToken> next = lexer_.next();
      at_end_ = !next;
      rest_ = next.value_or(LexerToken{.line = token_.line});
    }
    token_ = rest_;
    const std::size_t brace = rest_.quoted ? std::string_view::npos : rest_.text.find_first_of("{}");
    token_.text = rest_.text.substr(0, std::max<std::size_t>(brace, 1));
    rest_.text.remove_prefix(token_.text.size());
    return !at_end_;
  }

  bool expect(std::string_view word) {
    if (!equal_ignoring_case(token_.text, word)) return missing(word);
    advance();
    return true;
  }

  /// Stops at the closing brace.
  bool read_keys(MapSpeaker& speaker) {
    for (; !token_.is("}"); advance()) {
      if (at_end_ || token_.is("{")) return missing("}");
      const std::string key = lowercase(token_.text);
      for (int value = 0; value < (key == "origin" ? 3 : 1); ++value) {
        if (!advance() || token_.is("}")) return warn(fmt::format("{} lacks a value", in_quotes(key)));
        if (token_.is("{")) return missing("}");
        if (key == "origin") speaker.origin[value] = leading_float(token_.text);
        if (key == "targetname") speaker.name = token_.text;
      }
    }
    return true;
  }

  bool missing(std::string_view word) {
    return warn(fmt::format("expected '{}', but found {}", word, at_end_ ? "the end" : in_quotes(token_.text)));
  }

  bool warn(const std::string& fault) {
    warnings_.add({.rule = "bad-speaker-file",
                   .message = fault + "; scripts cannot switch the speakers from here on",
                   .file = std::string(file_name_),
                   .line = token_.line});
    return false;
  }

  Lexer lexer_;
  std::string_view file_name_;
  WarningList& warnings_;
  LexerToken token_;
  LexerToken rest_;  ///< What is left of the lexer's latest token.
  bool at_end_ = false;
};

}  // namespace

std::vector<MapSpeaker> read_speakers(std::string_view text, std::string_view file_name, WarningList& warnings) {
  if (is_wide_text(text)) {
    warnings.add({.rule = "bad-speaker-file",
                  .message = fmt::format("the file {}", wide_text_fault),
                  .file = std::string(file_name)});
    return {};
  }
  return SpeakerReader(text, file_name, warnings).read();
}

}  // namespace gentity
