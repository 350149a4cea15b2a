// The game reads a script once for each entity: it passes other blocks by their braces alone, and reads only the
// entity's own with care. The two readings can disagree on where a block ends, and maps rely on both, so both are here.
#include "et/script/syntax.hpp"

#include <fmt/core.h>

#include "content/report.hpp"
#include "core/text.hpp"
#include "et/script/tokens.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t most_handlers = 196;
constexpr std::size_t most_actions = 195;
/// In each list. The game stops at the first.
constexpr std::size_t most_flaws = 100;

constexpr std::string_view syntax_rule = "script-syntax";

/// A place in the tokens, and the list that gets the flaws found there.
class Cursor {
 public:
  Cursor(std::span<const Token> tokens, std::vector<Flaw>& flaws) : rest_(tokens), flaws_(&flaws) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::span<const Token> rest() const { return rest_; }
  [[nodiscard]] const Token& peek() const { return rest_.front(); }
  [[nodiscard]] bool line_goes_on() const { return !at_end() && !peek().begins_line; }
  [[nodiscard]] bool has_room_for_flaws() const { return flaws_->size() < most_flaws; }

  const Token& take() {
    const Token& token = peek();
    rest_ = rest_.subspan(1);
    return token;
  }

  /// For where the game takes an empty token for the end of the file. Null at the real end.
  const Token* take_word() {
    while (!at_end() && peek().text.empty()) {
      note(syntax_rule, take().line, R"(the game takes an empty "" for the end of the file)");
    }
    return at_end() ? nullptr : &take();
  }

  /// To the `}` that brings the count of braces to 0.
  void skip_braces(int depth) {
    while (const Token* token = take_word()) {
      if (token->opens()) ++depth;
      if (token->closes() && --depth == 0) return;
    }
  }

  void note(std::string_view rule, int line, std::string message) {
    if (has_room_for_flaws()) flaws_->push_back({rule, std::move(message), line});
  }
  void send_flaws_to(std::vector<Flaw>& flaws) { flaws_ = &flaws; }

 private:
  std::span<const Token> rest_;
  std::vector<Flaw>* flaws_;
};

std::string never_closed(const Block& block) {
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
void read_arguments(Cursor& cursor, Action& action) {
  std::vector<std::string> words;
  while (cursor.line_goes_on()) {
    const Token& token = cursor.take();
    if (token.text.empty()) break;
    words.push_back(token.text);
  }
  action.text = as_written(words);
  action.text.resize(std::min(action.text.size(), longest_text));
  std::vector<Flaw> ignored;
  for (Token& token : cut_into_tokens(action.text, ignored)) action.words.push_back(std::move(token.text));
}

void read_pairs(Cursor& cursor, Action& action) {
  if (!cursor.at_end() && !cursor.take().opens()) {
    cursor.note(syntax_rule, action.line, fmt::format("{} needs a {{ before its keys", action.form().name));
  }
  while (!cursor.at_end() && !cursor.peek().closes()) {
    const Token& token = cursor.take();
    if (token.text.empty())
      cursor.note(syntax_rule, token.line, R"(the game cannot read an empty "" as a key or value)");
    if (action.words.size() % 2 == 0) action.pair_lines.push_back(token.line);
    action.words.push_back(token.text);
  }
  if (!cursor.at_end()) cursor.take();
  action.text = as_written(action.words);
}

void skip_unknown_action(Cursor& cursor, const Token& name) {
  if (cursor.has_room_for_flaws()) {
    const std::string hint =
        name.opens() || find_event(name.text) ? "; is a } missing above?" : did_you_mean(name.text, action_names());
    cursor.note("script-unknown-action", name.line, fmt::format("unknown action {}{}", in_quotes(name.text), hint));
  }
  if (name.opens()) return cursor.skip_braces(1);
  while (cursor.line_goes_on() && !cursor.peek().opens()) cursor.take();
  // Another mod's action may have a list, as `create` does.
  if (!cursor.at_end() && cursor.peek().opens()) cursor.skip_braces(0);
}

void read_actions(Cursor& cursor, Handler& handler) {
  for (const Token* name = cursor.take_word(); name != nullptr && !name->closes(); name = cursor.take_word()) {
    const std::optional<std::size_t> verb = find_verb(name->text);
    if (!verb) {
      skip_unknown_action(cursor, *name);
      continue;
    }
    if (handler.actions.size() == most_actions) {
      cursor.note("script-limit", name->line, fmt::format("the game allows {} actions in a handler", most_actions));
    }
    Action& action = handler.actions.emplace_back(Action{.verb = *verb, .line = name->line});
    (action.form().takes_pairs() ? read_pairs : read_arguments)(cursor, action);
  }
}

void read_handler(Cursor& cursor, const Token& name, Block& block) {
  const std::optional<ScriptEvent> event = find_event(name.text);
  if (!event && cursor.has_room_for_flaws()) {
    cursor.note("script-unknown-event", name.line,
                fmt::format("unknown event {}{}", in_quotes(name.text), did_you_mean(name.text, event_names())));
  }
  Handler handler{.event = event.value_or(ScriptEvent::spawn), .line = name.line};
  for (const Token* word = cursor.take_word(); word != nullptr && !word->opens(); word = cursor.take_word()) {
    if (handler.parameter.size() < longest_text)
      handler.parameter += (handler.parameter.empty() ? "" : " ") + word->text;
  }
  read_actions(cursor, handler);
  if (!event) return;
  if (block.handlers.size() == most_handlers) {
    cursor.note("script-limit", name.line, fmt::format("the game allows {} handlers in a block", most_handlers));
  }
  block.handlers.push_back(std::move(handler));
}

/// The careful reading, from just after the block's name. Returns how many tokens it took.
std::size_t read_block(std::span<const Token> tokens, Block& block) {
  Cursor cursor(tokens, block.flaws);
  while (const Token* token = cursor.take_word()) {
    if (token->closes()) return tokens.size() - cursor.rest().size();
    if (!token->opens()) read_handler(cursor, *token, block);
  }
  cursor.note(syntax_rule, block.line, never_closed(block));
  return tokens.size();
}

/// The hasty one, to which any word begins a handler.
void pass_block(Cursor& cursor, const Block& block) {
  while (const Token* token = cursor.take_word()) {
    if (token->closes()) return;
    if (!token->opens()) cursor.skip_braces(0);
  }
  cursor.note(syntax_rule, block.line, never_closed(block));
}

/// Null at the end of the file.
const Token* next_block_name(Cursor& cursor) {
  while (const Token* token = cursor.take_word()) {
    if (token->opens() || token->closes()) {
      cursor.note(syntax_rule, token->line,
                  fmt::format("a {} stands where a block's name is due", token->text.front()));
      if (token->opens()) cursor.skip_braces(1);
    } else if (equal_ignoring_case(token->text, "bot")) {
      while (cursor.line_goes_on() && !cursor.peek().opens()) cursor.take();
      cursor.skip_braces(0);
    } else if (!equal_ignoring_case(token->text, "entity")) {
      return token;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<std::size_t> Script::find_block(std::string_view name) const {
  const auto found = first_of_name.find(lowercase(name));
  if (found == first_of_name.end()) return std::nullopt;
  return found->second;
}

Script parse_script(std::string_view text, std::string_view file_name) {
  Script script{.file = std::string(file_name)};
  const std::vector<Token> tokens = cut_into_tokens(text, script.flaws);
  // A careful reading can run on over later blocks. After this much of that, none does, so that time stays linear.
  const std::size_t most_tokens_read = 4 * tokens.size();
  std::size_t tokens_read = 0;

  Cursor cursor(tokens, script.flaws);
  while (const Token* name = next_block_name(cursor)) {
    script.first_of_name.emplace(lowercase(name->text), script.blocks.size());
    Block& block = script.blocks.emplace_back(Block{.name = name->text, .line = name->line});
    const std::span<const Token> body = cursor.rest();
    cursor.send_flaws_to(block.flaws_on_way_on);
    pass_block(cursor, block);
    const std::size_t reach = body.size() - (tokens_read < most_tokens_read ? 0 : cursor.rest().size());
    tokens_read += read_block(body.first(reach), block);
  }
  return script;
}

}  // namespace gentity::et
