// The game reads a script once for each entity: it skips other blocks by counting braces, and parses only the entity's
// own. The two can disagree on where a block ends, and maps rely on both, so both are implemented.
#include "games/et/script/syntax.hpp"

#include <fmt/core.h>

#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "games/et/script/tokens.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t most_handlers = 196;
constexpr std::size_t most_actions = 195;
/// The cap on each list of diagnostics. The game stops at the first anyway.
constexpr std::size_t max_diagnostics = 100;

constexpr std::string_view syntax_rule = "script-syntax";

/// A position in the tokens, and the list that receives the diagnostics found there.
class TokenCursor {
 public:
  TokenCursor(std::span<const ScriptToken> tokens, std::vector<EditionDiagnostic>& diagnostics)
      : rest_(tokens), diagnostics_(&diagnostics) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::span<const ScriptToken> rest() const { return rest_; }
  [[nodiscard]] const ScriptToken& peek() const { return rest_.front(); }
  [[nodiscard]] bool line_goes_on() const { return !at_end() && !peek().begins_line; }
  [[nodiscard]] bool has_room_for_diagnostics() const { return diagnostics_->size() < max_diagnostics; }

  const ScriptToken& take() {
    const ScriptToken& token = peek();
    rest_ = rest_.subspan(1);
    return token;
  }

  /// Takes the next token, for the places where the game reads an empty one as the end of the file. Null at the real
  /// end.
  const ScriptToken* take_word() {
    while (!at_end() && peek().text.empty()) {
      refuse(syntax_rule, take().line, R"(the game takes an empty "" for the end of the file)");
    }
    return at_end() ? nullptr : &take();
  }

  /// Skips to the `}` that brings the depth of braces to 0.
  void skip_braces(int depth) {
    while (const ScriptToken* token = take_word()) {
      if (token->opens()) ++depth;
      if (token->closes() && --depth == 0) return;
    }
  }

  void note(EditionDiagnostic diagnostic) {
    if (has_room_for_diagnostics()) diagnostics_->push_back(std::move(diagnostic));
  }
  /// Adds a diagnostic at which the game stops.
  void refuse(std::string_view rule, int line, std::string message, Editions editions = both_editions) {
    note({script_fatal(rule, std::move(message), line), editions});
  }
  /// Adds a fatal diagnostic for the editions that lack an event or action. It stays in the parsed script, because
  /// saves refer to positions there.
  void require(Editions known_to, std::string_view kind, std::string_view rule, const ScriptToken& name) {
    for (const Edition edition : editions) {
      if (known_to(edition)) continue;
      refuse(rule, name.line, fmt::format("{} has no {} {}", title_of(edition), kind, in_quotes(name.text)),
             all_but(known_to));
    }
  }
  void report_to(std::vector<EditionDiagnostic>& diagnostics) { diagnostics_ = &diagnostics; }

 private:
  std::span<const ScriptToken> rest_;
  std::vector<EditionDiagnostic>* diagnostics_;
};

std::string never_closed(const ScriptBlock& block) {
  return fmt::format("the file ends inside the block {}; a }} is missing", in_quotes(block.name));
}

std::string as_written(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    text += word.find(' ') == std::string::npos ? word : '"' + word + '"';
  }
  return text;
}

/// The game keeps arguments as one text, and cuts that into words again when the action runs.
void read_line(TokenCursor& cursor, ScriptAction& action) {
  std::vector<std::string> words;
  while (cursor.line_goes_on()) {
    const ScriptToken& token = cursor.take();
    if (token.text.empty()) break;
    words.push_back(token.text);
  }
  action.text = as_written(words);
  action.text.resize(std::min(action.text.size(), longest_text));
  std::vector<Diagnostic> ignored;
  for (ScriptToken& token : tokenize(action.text, ignored)) action.words.push_back(std::move(token.text));
}

void read_pairs(TokenCursor& cursor, ScriptAction& action) {
  if (!cursor.at_end() && !cursor.take().opens()) {
    cursor.note({script_warning(syntax_rule, fmt::format("{} needs a {{ before its keys", action.definition().name),
                                action.line)});
  }
  while (!cursor.at_end() && !cursor.peek().closes()) {
    const ScriptToken& token = cursor.take();
    if (token.text.empty())
      cursor.refuse(syntax_rule, token.line, R"(the game cannot read an empty "" as a key or value)");
    if (action.words.size() % 2 == 0) action.pair_lines.push_back(token.line);
    action.words.push_back(token.text);
  }
  if (!cursor.at_end()) cursor.take();
  action.text = as_written(action.words);
}

void skip_unknown_action(TokenCursor& cursor, const ScriptToken& name) {
  if (cursor.has_room_for_diagnostics()) {
    const std::string hint =
        name.opens() || find_event(name.text) ? "; is a } missing above?" : did_you_mean(name.text, action_names());
    cursor.refuse("script-unknown-action", name.line, fmt::format("unknown action {}{}", in_quotes(name.text), hint));
  }
  if (name.opens()) return cursor.skip_braces(1);
  while (cursor.line_goes_on() && !cursor.peek().opens()) cursor.take();
  // Another mod's action may have a list, as `create` does.
  if (!cursor.at_end() && cursor.peek().opens()) cursor.skip_braces(0);
}

void read_actions(TokenCursor& cursor, ScriptHandler& handler) {
  for (const ScriptToken* name = cursor.take_word(); name != nullptr && !name->closes(); name = cursor.take_word()) {
    const std::optional<std::size_t> verb = find_action(name->text);
    if (!verb) {
      skip_unknown_action(cursor, *name);
      continue;
    }
    if (handler.actions.size() == most_actions) {
      cursor.refuse("script-limit", name->line, fmt::format("the game allows {} actions in a handler", most_actions));
    }
    ScriptAction& action = handler.actions.emplace_back(ScriptAction{.verb = *verb, .line = name->line});
    const ActionDefinition& definition = action.definition();
    cursor.require(definition.editions, "action", "script-unknown-action", *name);
    (definition.takes_pairs() ? read_pairs : read_line)(cursor, action);
    action.arguments = read_arguments(definition.parameters, definition.blocking, action.words, action.text);
  }
}

void read_handler(TokenCursor& cursor, const ScriptToken& name, ScriptBlock& block) {
  const std::optional<ScriptEvent> event = find_event(name.text);
  if (!event && cursor.has_room_for_diagnostics()) {
    cursor.refuse("script-unknown-event", name.line,
                  fmt::format("unknown event {}{}", in_quotes(name.text), did_you_mean(name.text, event_names())));
  }
  if (event) cursor.require(definition_of(*event).editions, "event", "script-unknown-event", name);
  ScriptHandler handler{.event = event.value_or(ScriptEvent::spawn), .line = name.line};
  for (const ScriptToken* word = cursor.take_word(); word != nullptr && !word->opens(); word = cursor.take_word()) {
    if (handler.parameter.size() < longest_text)
      handler.parameter += (handler.parameter.empty() ? "" : " ") + word->text;
  }
  handler.parameter.resize(std::min(handler.parameter.size(), longest_text));
  read_actions(cursor, handler);
  if (!event) return;
  if (block.handlers.size() == most_handlers) {
    cursor.refuse("script-limit", name.line, fmt::format("the game allows {} handlers in a block", most_handlers));
  }
  block.handlers.push_back(std::move(handler));
}

/// Parses a block from just after its name. Returns how many tokens it consumed.
std::size_t parse_block(std::span<const ScriptToken> tokens, ScriptBlock& block) {
  TokenCursor cursor(tokens, block.diagnostics);
  while (const ScriptToken* token = cursor.take_word()) {
    if (token->closes()) return tokens.size() - cursor.rest().size();
    if (!token->opens()) read_handler(cursor, *token, block);
  }
  cursor.refuse(syntax_rule, block.line, never_closed(block));
  return tokens.size();
}

/// Skips a block as the game does when it looks for another: any word counts as the start of a handler.
void skip_block(TokenCursor& cursor, const ScriptBlock& block) {
  if (!cursor.at_end() && !cursor.peek().opens()) cursor.note(missing_opening_brace(block.name, block.line));
  while (const ScriptToken* token = cursor.take_word()) {
    if (token->closes()) return;
    if (!token->opens()) cursor.skip_braces(0);
  }
  cursor.refuse(syntax_rule, block.line, never_closed(block));
}

/// Returns null at the end of the file.
const ScriptToken* next_block_name(TokenCursor& cursor) {
  while (const ScriptToken* token = cursor.take_word()) {
    if (token->opens() || token->closes()) {
      cursor.refuse(syntax_rule, token->line,
                    fmt::format("a {} stands where a block's name is due", token->text.front()));
      if (token->opens()) cursor.skip_braces(1);
    } else if (equal_ignoring_case(token->text, "bot")) {
      if (!cursor.at_end() && !cursor.peek().opens()) {
        cursor.refuse(syntax_rule, token->line, "ET: Legacy has no bot sections, and takes this for a block with no {",
                      only_legacy);
      }
      while (cursor.line_goes_on() && !cursor.peek().opens()) cursor.take();
      cursor.skip_braces(0);
    } else if (!equal_ignoring_case(token->text, "entity")) {
      return token;
    }
  }
  return nullptr;
}

}  // namespace

EditionDiagnostic missing_opening_brace(std::string_view block_name, int line) {
  return {script_fatal(syntax_rule,
                       fmt::format("the block {} has no {{, which W:ET 2.60 forgives and ET: Legacy does not",
                                   in_quotes(block_name)),
                       line),
          only_legacy};
}

std::optional<std::size_t> Script::find_block(std::string_view name) const {
  const auto found = first_of_name.find(lowercase(name));
  if (found == first_of_name.end()) return std::nullopt;
  return found->second;
}

Script parse_script(std::string_view text, std::string_view file_name) {
  Script script{.file = std::string(file_name)};
  std::vector<Diagnostic> misread;
  const std::vector<ScriptToken> tokens = tokenize(text, misread);
  for (Diagnostic& diagnostic : misread) script.diagnostics.push_back({std::move(diagnostic)});
  // A block with a missing brace is parsed on into later blocks. Past this many tokens in all, each block ends where
  // skipping ends it, so that parsing takes linear time.
  const std::size_t most_tokens_read = 4 * tokens.size();
  std::size_t tokens_read = 0;

  TokenCursor cursor(tokens, script.diagnostics);
  while (const ScriptToken* name = next_block_name(cursor)) {
    script.first_of_name.emplace(lowercase(name->text), script.blocks.size());
    ScriptBlock& block = script.blocks.emplace_back(ScriptBlock{.name = name->text, .line = name->line});
    const std::span<const ScriptToken> body = cursor.rest();
    cursor.report_to(block.diagnostics_when_skipped);
    skip_block(cursor, block);
    const std::size_t reach = body.size() - (tokens_read < most_tokens_read ? 0 : cursor.rest().size());
    tokens_read += parse_block(body.first(reach), block);
  }
  return script;
}

}  // namespace gentity::et
