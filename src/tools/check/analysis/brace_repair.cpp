#include "tools/check/analysis/brace_repair.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

using et::ScriptToken;

/// No event has this many words before its `{`. The limit keeps the look-ahead from taking quadratic time.
constexpr std::size_t longest_header = 8;
constexpr std::string_view brace_rule = "script-brace";

struct TextEdit {
  std::size_t offset = 0;
  std::size_t order = 0;
  std::string_view inserted;
  bool erases = false;  ///< Whether the byte at `offset` is removed.
};

std::string apply_edits(std::string_view text, std::vector<TextEdit> edits) {
  std::ranges::sort(edits, {}, [](const TextEdit& edit) { return std::tuple(edit.offset, edit.erases, edit.order); });
  std::string result;
  std::size_t copied = 0;
  for (const TextEdit& edit : edits) {
    if (edit.offset < copied) continue;
    result.append(text.substr(copied, edit.offset - copied)).append(edit.inserted);
    copied = edit.offset + (edit.erases ? 1 : 0);
  }
  return result.append(text.substr(copied));
}

bool is_brace(const ScriptToken& token) { return token.opens() || token.closes(); }

/// The script split into tokens as the game does it. Tokenizing is slow, so it is repeated only after an edit.
struct TokenizedScript {
  explicit TokenizedScript(std::string_view text) : tokens(et::tokenize(text, diagnostics)) {}

  [[nodiscard]] bool has_diagnostic(std::initializer_list<std::string_view> rules) const {
    return std::ranges::any_of(diagnostics,
                               [&](const Diagnostic& diagnostic) { return is_one_of(diagnostic.rule, rules); });
  }

  std::vector<Diagnostic> diagnostics;
  std::vector<ScriptToken> tokens;
};

bool parses_without_diagnostics(std::string_view text) {
  return std::ranges::all_of(et::parse_script(text, "").blocks, [](const et::ScriptBlock& block) {
    return block.diagnostics.empty() && block.diagnostics_when_skipped.empty();
  });
}

/// Closes the first runaway quote. A quote may span lines, so it counts only if it upsets later braces or quotes.
std::string with_quote_closed(std::string text, const TokenizedScript& tokenized, std::vector<Diagnostic>& faults) {
  const auto swallows = [](const ScriptToken& token) { return token.text.find('\n') != std::string::npos; };
  const auto culprit = std::ranges::find_if(tokenized.tokens, swallows);
  if (culprit == tokenized.tokens.end()) return text;
  const bool swallows_braces = culprit->text.find_first_of("{}") != std::string::npos;
  const bool is_out_of_step = culprit + 1 != tokenized.tokens.end() && !(culprit + 1)->begins_line;
  if (!swallows_braces && !is_out_of_step && !tokenized.has_diagnostic({"script-open-quote"})) return text;
  faults.push_back(et::script_fatal("script-open-quote",
                                    "this quote is not closed on its line, and takes in what follows", culprit->line));
  return text.insert(text.find_first_of("\r\n", culprit->offset), "\"");
}

class BraceRepairer {
 public:
  BraceRepairer(RepairedScript& script, const TokenizedScript& tokenized, Edition edition)
      : text_(script.text), tokens_(tokenized.tokens), script_(script), edition_(edition) {
    for (const ScriptToken& token : tokens_) surplus_ += (token.opens() ? 1 : 0) - (token.closes() ? 1 : 0);
  }

  /// The game ends a word only at white space, and takes any word that begins with a brace for that brace.
  std::string separate_braces_from_words() {
    std::optional<bool> parses_cleanly;
    for (const ScriptToken& token : tokens_) {
      if (token.text.size() < 2 || is_quoted(token)) continue;
      if (is_brace(token) && loses_nothing(token)) {
        Diagnostic& fault =
            report(token.line, fmt::format("the game reads {} as a {}, and ignores the rest of the word",
                                           in_quotes(token.text), token.text.front()));
        fault.fatal = false;
        fault.severity = Severity::note;
        continue;
      }
      // A name or a message may end in a brace.
      if (!is_brace(token) && token.text.ends_with('}')) {
        if (!parses_cleanly) parses_cleanly = parses_without_diagnostics(text_);
        if (*parses_cleanly) continue;
      }
      if (is_brace(token)) add({.offset = token.offset + 1, .inserted = " "});
      const bool ends_in_brace = token.text.ends_with('{') || token.text.ends_with('}');
      if (ends_in_brace) add({.offset = token.offset + token.text.size() - 1, .inserted = " "});
      const bool is_lone_comment = is_brace(token) && token.text.compare(1, 2, "//") == 0 && ends_line(token);
      if ((is_brace(token) || ends_in_brace) && !is_lone_comment) {
        report(token.line,
               fmt::format("the game reads {} as one word; a brace needs spaces around it", in_quotes(token.text)));
      }
    }
    return apply_edits(text_, std::move(edits_));
  }

  std::string balance() {
    while (at_ < tokens_.size()) {
      switch (depth_) {
        case Depth::file: step_in_file(); break;
        case Depth::block: step_in_block(); break;
        case Depth::handler: step_in_handler(); break;
        case Depth::list: step_in_list(); break;
      }
    }
    while (depth_ != Depth::file) close_here();
    return apply_edits(text_, std::move(edits_));
  }

 private:
  enum class Depth : std::uint8_t { file, block, handler, list };

  void step_in_file() {
    const ScriptToken& name = tokens_[at_];
    if (name.opens() || equal_ignoring_case(name.text, "bot")) return skip_section();
    if (surplus_ < 0 && at_ > 0 && tokens_[at_ - 1].closes() && begins_handler(at_)) return reopen();
    ++at_;
    if (name.closes() || name.text.empty() || equal_ignoring_case(name.text, "entity")) return;
    block_ = name.text;
    if (opens_at(at_)) {
      ++at_;
      depth_ = Depth::block;
    } else if (begins_handler(at_) || (closes_at(at_) && surplus_ < 0)) {
      const et::EditionDiagnostic diagnostic = et::missing_opening_brace(block_, name.line);
      script_.faults_when_skipped.push_back(et::script_warning(brace_rule, diagnostic.message, diagnostic.line));
      script_.faults_when_skipped.back().fatal = diagnostic.editions(edition_);
      insert_opening_brace();
    }
  }

  void step_in_block() {
    const ScriptToken& name = tokens_[at_];
    if (name.closes()) return leave();
    if (name.opens()) {
      erase(at_++, "this { opens nothing; the game passes over it");
      script_.faults.back().fatal = false;
      return;
    }
    const bool is_event = et::find_event(name.text).has_value();
    const std::optional<std::size_t> brace = brace_after_header(at_);
    if (!brace && surplus_ < 0 && tokens_[at_ - 1].closes() && is_action(at_) && !is_event) return reopen();
    if (brace && !is_event && (begins_handler(*brace + 1) || (surplus_ > 0 && is_empty_block(name, *brace)))) {
      return close_here();
    }
    handler_ = name.text;
    for (++at_; at_ < tokens_.size() && !is_brace(tokens_[at_]) && (brace || !tokens_[at_].begins_line); ++at_) {
      if (handler_.size() < et::longest_text) handler_ += ' ' + tokens_[at_].text;
    }
    if (!brace) return open_here(name.line, fmt::format("the {{ after {} is missing", in_quotes(handler_)));
    ++at_;
    depth_ = Depth::handler;
  }

  void step_in_handler() {
    const ScriptToken& name = tokens_[at_];
    if (name.closes()) return leave();
    if (name.opens()) return erase(at_++, "this { stands where an action is due");
    const std::optional<std::size_t> verb = et::find_action(name.text);
    const std::optional<std::size_t> brace = brace_after_header(at_);
    if (begins_handler(at_) || (!verb && brace && begins_handler(*brace + 1))) return close_here();
    action_ = name.text;
    // Another mod's action may have a list too.
    if (brace && (!verb || takes_pairs(at_))) {
      at_ = *brace + 1;
      depth_ = Depth::list;
    } else if (takes_pairs(at_++)) {
      open_here(name.line, fmt::format("the {{ after {} is missing", in_quotes(action_)));
    } else {
      skip_arguments();
    }
  }

  /// An action at the start of a line shows that the list's `}` is missing. `wait` does not, since it is also a key.
  void step_in_list() {
    const ScriptToken& key = tokens_[at_];
    if (key.closes()) return leave();
    const bool looks_like_action = key.begins_line && is_action(at_) && !equal_ignoring_case(key.text, "wait");
    if (surplus_ > 0 && looks_like_action) return close_here();
    ++at_;
  }

  void skip_arguments() {
    int closed = 0;
    for (; at_ < tokens_.size() && !tokens_[at_].begins_line && !tokens_[at_].text.empty(); ++at_) {
      const ScriptToken& word = tokens_[at_];
      if (!is_brace(word)) continue;
      const bool was_meant = word.closes() && !is_quoted(word) && surplus_ >= 0;
      erase(at_, fmt::format("the game takes this {} for an argument of {}, yet counts it as a brace{}", word.text[0],
                             in_quotes(action_), was_meant ? "; give it a line of its own" : ""));
      closed += was_meant ? 1 : 0;
    }
    for (; closed > 0 && depth_ != Depth::file; --closed) insert_closing_brace();
  }

  void skip_section() {
    for (int open = 0; at_ < tokens_.size();) {
      const ScriptToken& token = tokens_[at_++];
      if (token.opens()) ++open;
      if (token.closes() && --open <= 0) return;
    }
  }

  void leave() {
    ++at_;
    change_depth(-1);
  }

  Diagnostic& report(int line, std::string message) {
    return script_.faults.emplace_back(et::script_fatal(brace_rule, std::move(message), line));
  }

  void open_here(int line, std::string message) {
    report(line, std::move(message));
    insert_opening_brace();
  }

  void insert_opening_brace() {
    insert(" { ");
    ++surplus_;
    change_depth(1);
  }

  void close_here() {
    const std::string what = depth_ == Depth::block     ? "the block " + in_quotes(block_)
                             : depth_ == Depth::handler ? "the handler " + in_quotes(handler_)
                                                        : "the list of " + in_quotes(action_);
    report(tokens_[at_ - 1].line, fmt::format("a }} is missing after this line, to end {}", what));
    insert_closing_brace();
  }

  void insert_closing_brace() {
    insert(at_ < tokens_.size() ? " } " : "\n}");
    --surplus_;
    change_depth(-1);
  }

  /// Removes the `}` that was just passed.
  void reopen() {
    erase(at_ - 1, "this } ends the " + std::string(depth_ == Depth::file ? "block" : "handler") + " too early");
    change_depth(1);
  }

  void erase(std::size_t index, std::string message) {
    const ScriptToken& token = tokens_[index];
    report(token.line, std::move(message));
    add({.offset = token.offset + (is_quoted(token) ? 1 : 0), .inserted = " ", .erases = true});
    surplus_ += token.opens() ? -1 : 1;
  }

  void insert(std::string_view text) {
    add({.offset = at_ < tokens_.size() ? tokens_[at_].offset : std::min(text_.find('\0'), text_.size()),
         .inserted = text});
  }

  void add(TextEdit edit) {
    edit.order = edits_.size();
    edits_.push_back(edit);
  }

  void change_depth(int inward) { depth_ = static_cast<Depth>(static_cast<int>(depth_) + inward); }

  [[nodiscard]] bool is_quoted(const ScriptToken& token) const { return text_[token.offset] == '"'; }
  [[nodiscard]] bool ends_line(const ScriptToken& token) const {
    return &token == &tokens_.back() || (&token + 1)->begins_line;
  }
  /// Whether what follows the brace in this word is junk, and neither a comment nor a word that the script needs.
  [[nodiscard]] bool loses_nothing(const ScriptToken& token) const {
    const std::string_view rest = std::string_view(token.text).substr(1);
    const bool names_something = opens_at(&token - tokens_.data() + 1) || et::find_event(rest) || et::find_action(rest);
    const bool is_first_key = token.opens() && !ends_line(token);
    return !names_something && !is_first_key && rest.find_first_of("{}\"") == std::string_view::npos &&
           !rest.starts_with("//") && (!rest.starts_with("/*") || rest.ends_with("*/"));
  }
  [[nodiscard]] bool opens_at(std::size_t index) const { return index < tokens_.size() && tokens_[index].opens(); }
  [[nodiscard]] bool closes_at(std::size_t index) const { return index < tokens_.size() && tokens_[index].closes(); }
  [[nodiscard]] bool is_action(std::size_t index) const { return et::find_action(tokens_[index].text).has_value(); }
  [[nodiscard]] bool takes_pairs(std::size_t index) const {
    const std::optional<std::size_t> verb = et::find_action(tokens_[index].text);
    return verb && et::action_definitions()[*verb].takes_pairs();
  }

  /// The position of the `{` that follows the words from `index` on, with no action in between.
  [[nodiscard]] std::optional<std::size_t> brace_after_header(std::size_t index) const {
    for (std::size_t next = index + 1; next < std::min(tokens_.size(), index + longest_header); ++next) {
      const ScriptToken& token = tokens_[next];
      if (token.opens() && !is_quoted(token)) return next;
      // Only between handlers can a word on another line be a parameter.
      const bool is_parameter = depth_ == Depth::block && !is_action(next) && next == index + 1;
      if (is_brace(token) || (token.begins_line && !is_parameter)) break;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool begins_handler(std::size_t index) const {
    return index < tokens_.size() && et::find_event(tokens_[index].text) && brace_after_header(index);
  }

  /// Tells an empty block from an empty handler whose event is misspelt.
  [[nodiscard]] bool is_empty_block(const ScriptToken& name, std::size_t brace) const {
    return closes_at(brace + 1) && did_you_mean(name.text, et::event_names()).empty();
  }

  std::string_view text_;
  const std::vector<ScriptToken>& tokens_;
  RepairedScript& script_;
  Edition edition_;
  std::vector<TextEdit> edits_;
  std::size_t at_ = 0;
  Depth depth_ = Depth::file;
  int surplus_ = 0;  ///< Opening braces minus closing ones, in the text as repaired so far.
  std::string block_;
  std::string handler_;
  std::string action_;
};

}  // namespace

RepairedScript repair_braces(std::string_view text, Edition edition) {
  RepairedScript repaired{.text = std::string(text)};
  TokenizedScript tokenized(text);
  const auto change_to = [&](std::string changed) {
    if (changed != repaired.text) tokenized = TokenizedScript(changed);
    repaired.text = std::move(changed);
  };
  change_to(with_quote_closed(repaired.text, tokenized, repaired.faults));
  // Where the game does not see all of the text, the braces are not to blame.
  if (tokenized.has_diagnostic({"script-line-ends", "script-nul", "script-open-quote", "script-open-comment"}))
    return repaired;
  change_to(BraceRepairer(repaired, tokenized, edition).separate_braces_from_words());
  repaired.text = BraceRepairer(repaired, tokenized, edition).balance();
  return repaired;
}

}  // namespace gentity::check
