#include "engine/content/entity_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/content/lexer.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/parse_error.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

class EntityReader {
 public:
  EntityReader(std::string_view text, std::string_view file, EntityTextSource origin, WarningList& warnings)
      : lexer_(text.substr(0, text.find('\0')), LexerDialect::game), file_(file), origin_(origin), warnings_(warnings) {
    if (origin == EntityTextSource::text_file) warn_of_lost_text(text);
  }

  std::vector<MapEntity> read() {
    std::vector<MapEntity> entities;
    for (; const std::optional<LexerToken> opening = next(); ++index_) {
      if (!is_brace(*opening, '{')) fail(opening->line, "expected { but found " + in_quotes(opening->text));
      entities.push_back(read_block(opening->line));
    }
    if (entities.empty()) refuse(file_, "has no entities" + first_oddity_);
    require_worldspawn(entities.front(), file_);
    return entities;
  }

 private:
  void warn_of_lost_text(std::string_view text) {
    const std::string_view read = text.substr(0, text.find('\0'));
    const int last_line = 1 + static_cast<int>(std::ranges::count(read, '\n'));
    const auto warn = [&](const char* cause) {
      note(last_line, cause);
      warnings_.add({"lost-text", cause, std::string(file_), last_line});
    };
    if (text.find_first_of("{}", read.size()) != std::string_view::npos) warn("the game stops reading at a NUL byte");
    if (last_line == 1 && read.find("\r{", read.find("//")) != std::string_view::npos) {
      warn("lines end in a bare CR, so to the game a // comment runs to the end of the file");
    }
  }

  MapEntity read_block(int line) {
    pairs_.clear();
    pair_lines_.clear();
    for (;;) {
      require_within_limits(index_ + 1, pair_count_, file_, shown(line));
      const LexerToken key = next_in_block(line);
      if (is_brace(key, '}')) break;
      const LexerToken value = next_in_block(line);
      if (value.text.starts_with('}')) fail(key.line, fmt::format("the key {} has no value", in_quotes(key.text)));
      if (key.is("{")) oddity("stray-brace", key.line, "a { inside an entity is read as a key; is a } missing?");
      pairs_.push_back({kept(key), kept(value)});
      pair_lines_.push_back(key.line);
      ++pair_count_;
    }
    // A copy of a reused list is exactly as large as it needs to be.
    return {pairs_, index_, shown(line), pair_lines_};
  }

  std::optional<LexerToken> next() {
    const std::optional<LexerToken> token = lexer_.next();
    if (lexer_.skipped_letter_line() != 0 && !letters_reported_) {
      letters_reported_ = true;
      oddity("unquoted-letters", lexer_.skipped_letter_line(),
             "outside straight quotes, the game reads characters beyond ASCII as spaces");
    }
    if (token && token->text.find('\n') != std::string_view::npos) {
      oddity("multiline-string", token->line, "a string runs past the end of its line; is a quote missing?");
    }
    return token;
  }

  LexerToken next_in_block(int opening_line) {
    const std::optional<LexerToken> token = next();
    if (!token) fail(opening_line, "the text ends before this entity's closing }");
    return *token;
  }

  /// The game tells a brace by a token's first character only, even in quotes.
  bool is_brace(const LexerToken& token, char brace) {
    if (!token.text.starts_with(brace)) return false;
    if (token.text.size() > 1) {
      oddity("stray-brace", token.line,
             fmt::format("the game reads all of {} as {}; put a space after a brace", in_quotes(token.text), brace));
    }
    return true;
  }

  std::string kept(const LexerToken& token) {
    return std::string(cut_as_the_game_does(token.text, {file_, shown(token.line), index_}, warnings_));
  }

  [[nodiscard]] int shown(int line) const { return origin_ == EntityTextSource::text_file ? line : 0; }

  void oddity(const char* rule, int line, const std::string& message) {
    note(line, message);
    warnings_.add({rule, message, std::string(file_), shown(line), index_});
  }

  void note(int line, const std::string& message) {
    if (first_oddity_.empty()) first_oddity_ = fmt::format(" (line {}: {})", line, message);
  }

  /// An earlier oddity is often the real cause, so it is named too.
  [[noreturn]] void fail(int line, std::string_view cause) const {
    const std::string message = fmt::format("entity {}: {}{}", index_, cause, first_oddity_);
    const std::string place = shown(line) != 0 ? fmt::format("{}:{}", file_, line) : std::string(file_);
    throw ParseError(printable(fmt::format("{}: {}", place, message)),
                     {.message = message, .file = std::string(file_), .line = line, .entity = index_});
  }

  Lexer lexer_;
  std::string_view file_;
  EntityTextSource origin_;
  WarningList& warnings_;
  std::vector<KeyValue> pairs_;
  std::vector<int> pair_lines_;
  std::size_t pair_count_ = 0;
  int index_ = 0;
  std::string first_oddity_;
  bool letters_reported_ = false;
};

}  // namespace

std::vector<MapEntity> read_entity_text(std::string_view text, std::string_view file, EntityTextSource origin,
                                        WarningList& warnings) {
  if (origin == EntityTextSource::text_file && is_wide_text(text)) refuse(file, wide_text_fault);
  return EntityReader(text, file, origin, warnings).read();
}

void require_worldspawn(const MapEntity& first, std::string_view file) {
  const std::string_view classname = value_of(first, "classname");
  if (equal_ignoring_case(classname, "worldspawn")) return;
  refuse(file, first.line, "the first entity must be the worldspawn, but its classname is " + in_quotes(classname));
}

void require_within_limits(std::size_t entities, std::size_t pairs, std::string_view file, int line) {
  if (entities > limits::entities) refuse(file, line, fmt::format("has more than {} entities", limits::entities));
  if (pairs > limits::pairs) refuse(file, line, fmt::format("has more than {} keys", limits::pairs));
}

std::string_view cut_as_the_game_does(std::string_view token, const TextLocation& place, WarningList& warnings) {
  constexpr std::size_t longest = 1023;
  if (token.size() > longest) {
    warnings.add({"long-string", fmt::format("{} is cut to {} characters, as in the game", in_quotes(token), longest),
                  std::string(place.file), place.line, place.entity});
  }
  return token.substr(0, longest);
}

}  // namespace gentity
