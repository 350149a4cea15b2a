#include "check/braces.hpp"

#include <fmt/core.h>

#include "check/words.hpp"
#include "core/text.hpp"
#include "et/script/tokens.hpp"

namespace gentity::check {
namespace {

using et::Token;

/// More words than any event has before its `{`. It keeps looking ahead from taking quadratic time.
constexpr std::size_t longest_header = 8;

struct Edit {
  std::size_t offset = 0;
  std::size_t order = 0;
  std::string_view inserted;
  bool erases = false;  ///< The one byte there.
};

std::string edited(std::string_view text, std::vector<Edit> edits) {
  std::ranges::sort(edits, {}, [](const Edit& edit) { return std::tuple(edit.offset, edit.erases, edit.order); });
  std::string result;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    if (edit.offset < copied) continue;
    result.append(text.substr(copied, edit.offset - copied)).append(edit.inserted);
    copied = edit.offset + (edit.erases ? 1 : 0);
  }
  return result.append(text.substr(copied));
}

bool is_brace(const Token& token) { return token.opens() || token.closes(); }

/// The text as the game reads it. That takes long, so it is done again only after a change.
struct Cut {
  explicit Cut(std::string_view text) : tokens(et::cut_into_tokens(text, flaws)) {}

  [[nodiscard]] bool has_flaw(std::initializer_list<std::string_view> rules) const {
    return std::ranges::any_of(flaws, [&](const et::Flaw& flaw) { return is_one_of(flaw.rule, rules); });
  }

  std::vector<et::Flaw> flaws;
  std::vector<Token> tokens;
};

/// A quote may span lines, so one that does is suspect only if it has put the later ones out of step.
std::string with_quote_closed(std::string text, const Cut& cut, std::vector<Slip>& slips) {
  const auto swallows = [](const Token& token) { return token.text.find('\n') != std::string::npos; };
  const auto culprit = std::ranges::find_if(cut.tokens, swallows);
  if (culprit == cut.tokens.end()) return text;
  const bool swallows_braces = culprit->text.find_first_of("{}") != std::string::npos;
  const bool is_out_of_step = culprit + 1 != cut.tokens.end() && !(culprit + 1)->begins_line;
  if (!swallows_braces && !is_out_of_step && !cut.has_flaw({"script-open-quote"})) return text;
  const Slip slip{.line = culprit->line,
                  .message = "this quote is not closed on its line, and takes in what follows",
                  .rule = "script-open-quote"};
  slips.push_back(slip);  // Moving it draws a false -Warray-bounds from g++ 12.
  return text.insert(text.find_first_of("\r\n", culprit->offset), "\"");
}

class Mender {
 public:
  Mender(std::string_view text, const Cut& cut, std::vector<Slip>& slips)
      : text_(text), tokens_(cut.tokens), slips_(slips) {
    for (const Token& token : tokens_) surplus_ += (token.opens() ? 1 : 0) - (token.closes() ? 1 : 0);
  }

  /// To the game a word goes on to the next space, and is a brace if it begins with one.
  std::string part_braces_from_words() {
    for (const Token& token : tokens_) {
      if (token.text.size() < 2 || is_quoted(token)) continue;
      if (is_brace(token)) add({.offset = token.offset + 1, .inserted = " "});
      const bool ends_in_brace = token.text.ends_with('{') || token.text.ends_with('}');
      if (ends_in_brace) add({.offset = token.offset + token.text.size() - 1, .inserted = " "});
      const bool is_lone_comment = is_brace(token) && token.text.compare(1, 2, "//") == 0 && ends_line(token);
      if ((is_brace(token) || ends_in_brace) && !is_lone_comment) {
        slips_.push_back({token.line, fmt::format("the game reads {} as one word; a brace needs spaces around it",
                                                  in_quotes(token.text))});
      }
    }
    return edited(text_, std::move(edits_));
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
    return edited(text_, std::move(edits_));
  }

 private:
  enum class Depth : std::uint8_t { file, block, handler, list };

  void step_in_file() {
    const Token& name = tokens_[at_];
    if (name.opens() || equal_ignoring_case(name.text, "bot")) return skip_section();
    if (surplus_ < 0 && at_ > 0 && tokens_[at_ - 1].closes() && begins_handler(at_)) return reopen();
    ++at_;
    if (name.closes() || name.text.empty() || equal_ignoring_case(name.text, "entity")) return;
    block_ = name.text;
    if (opens_at(at_)) {
      ++at_;
      depth_ = Depth::block;
    } else if (begins_handler(at_) || (closes_at(at_) && surplus_ < 0)) {
      open_here(name.line, fmt::format("the block {} has no {{, which W:ET 2.60 forgives and ET: Legacy does not",
                                       in_quotes(block_)));
      slips_.back().harmless = true;
    }
  }

  void step_in_block() {
    const Token& name = tokens_[at_];
    if (name.closes()) return leave();
    if (name.opens()) {
      erase(at_++, "this { opens nothing; the game passes over it");
      slips_.back().harmless = true;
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
    const Token& name = tokens_[at_];
    if (name.closes()) return leave();
    if (name.opens()) return erase(at_++, "this { stands where an action is due");
    const std::optional<std::size_t> verb = et::find_verb(name.text);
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
      pass_arguments();
    }
  }

  /// Keys begin their lines, and of the actions only `wait` is a key too.
  void step_in_list() {
    const Token& key = tokens_[at_];
    if (key.closes()) return leave();
    const bool looks_like_action = key.begins_line && is_action(at_) && !equal_ignoring_case(key.text, "wait");
    if (surplus_ > 0 && looks_like_action) return close_here();
    ++at_;
  }

  void pass_arguments() {
    int closed = 0;
    for (; at_ < tokens_.size() && !tokens_[at_].begins_line && !tokens_[at_].text.empty(); ++at_) {
      const Token& word = tokens_[at_];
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
      const Token& token = tokens_[at_++];
      if (token.opens()) ++open;
      if (token.closes() && --open <= 0) return;
    }
  }

  void leave() {
    ++at_;
    go(-1);
  }

  void open_here(int line, std::string message) {
    slips_.push_back({line, std::move(message)});
    insert(" { ");
    ++surplus_;
    go(1);
  }

  void close_here() {
    const std::string what = depth_ == Depth::block     ? "the block " + in_quotes(block_)
                             : depth_ == Depth::handler ? "the handler " + in_quotes(handler_)
                                                        : "the list of " + in_quotes(action_);
    slips_.push_back({tokens_[at_ - 1].line, fmt::format("a }} is missing after this line, to end {}", what)});
    insert_closing_brace();
  }

  void insert_closing_brace() {
    insert(at_ < tokens_.size() ? " } " : "\n}");
    --surplus_;
    go(-1);
  }

  /// Takes back the `}` just passed.
  void reopen() {
    erase(at_ - 1, "this } ends the " + std::string(depth_ == Depth::file ? "block" : "handler") + " too early");
    go(1);
  }

  void erase(std::size_t index, std::string message) {
    const Token& token = tokens_[index];
    slips_.push_back({token.line, std::move(message)});
    add({.offset = token.offset + (is_quoted(token) ? 1 : 0), .inserted = " ", .erases = true});
    surplus_ += token.opens() ? -1 : 1;
  }

  void insert(std::string_view text) {
    add({.offset = at_ < tokens_.size() ? tokens_[at_].offset : std::min(text_.find('\0'), text_.size()),
         .inserted = text});
  }

  void add(Edit edit) {
    edit.order = edits_.size();
    edits_.push_back(edit);
  }

  void go(int inward) { depth_ = static_cast<Depth>(static_cast<int>(depth_) + inward); }

  [[nodiscard]] bool is_quoted(const Token& token) const { return text_[token.offset] == '"'; }
  [[nodiscard]] bool ends_line(const Token& token) const {
    return &token == &tokens_.back() || (&token + 1)->begins_line;
  }
  [[nodiscard]] bool opens_at(std::size_t index) const { return index < tokens_.size() && tokens_[index].opens(); }
  [[nodiscard]] bool closes_at(std::size_t index) const { return index < tokens_.size() && tokens_[index].closes(); }
  [[nodiscard]] bool is_action(std::size_t index) const { return et::find_verb(tokens_[index].text).has_value(); }
  [[nodiscard]] bool takes_pairs(std::size_t index) const {
    const std::optional<std::size_t> verb = et::find_verb(tokens_[index].text);
    return verb && et::action_forms()[*verb].takes_pairs();
  }

  /// The position of the `{` that follows the words from `index` on, with no action in between.
  [[nodiscard]] std::optional<std::size_t> brace_after_header(std::size_t index) const {
    for (std::size_t next = index + 1; next < std::min(tokens_.size(), index + longest_header); ++next) {
      const Token& token = tokens_[next];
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

  /// It could also be an empty handler whose event is misspelt.
  [[nodiscard]] bool is_empty_block(const Token& name, std::size_t brace) const {
    return closes_at(brace + 1) && did_you_mean(name.text, et::event_names()).empty();
  }

  std::string_view text_;
  const std::vector<Token>& tokens_;
  std::vector<Slip>& slips_;
  std::vector<Edit> edits_;
  std::size_t at_ = 0;
  Depth depth_ = Depth::file;
  int surplus_ = 0;  ///< Opening braces less closing ones, over the whole text as mended so far.
  std::string block_;
  std::string handler_;
  std::string action_;
};

}  // namespace

Mended mend_braces(std::string_view text) {
  Mended mended{.text = std::string(text)};
  Cut cut(text);
  const auto change_to = [&](std::string changed) {
    if (changed != mended.text) cut = Cut(changed);
    mended.text = std::move(changed);
  };
  change_to(with_quote_closed(mended.text, cut, mended.slips));
  // Where the game does not see all of the text, the braces are not to blame.
  if (cut.has_flaw({"script-line-ends", "script-nul", "script-open-quote", "script-open-comment"})) return mended;
  change_to(Mender(mended.text, cut, mended.slips).part_braces_from_words());
  mended.text = Mender(mended.text, cut, mended.slips).balance();
  return mended;
}

}  // namespace gentity::check
