#include "protocols/openarena/spree_file.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::server::openarena {
namespace {

using Kind = arena::Spree::Kind;

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// A comment begins a line or follows a blank, so that an address in a message stays whole.
std::string_view without_spree_comment(std::string_view line) {
  if (without_blanks(line).starts_with("//")) return {};
  return without_blanks(line.substr(0, std::min(line.find(" //"), line.find("\t//"))));
}

class SpreeReader {
 public:
  explicit SpreeReader(std::string_view file_name) : file_name_(file_name) {}

  void read_line(std::string_view line) {
    ++line_;
    line = without_spree_comment(line);
    if (line.empty()) return;
    if (line.starts_with('[')) return begin_section(lowercase(line));
    const std::size_t sign = line.find('=');
    if (sign == std::string_view::npos) return warn(line_, fmt::format("{} is not 'key = value'", in_quotes(line)));
    if (section_line_ == 0) return warn(line_, "this stands before the first section");
    std::string_view value = without_blanks(line.substr(sign + 1));
    if (value.size() > 1 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
    if (spree_) set(lowercase(without_blanks(line.substr(0, sign))), value);
  }

  SpreeFile finish() {
    end_section();
    return std::move(file_);
  }

 private:
  void warn(int line, std::string_view text) {
    constexpr std::size_t most_warnings = 10;
    if (file_.warnings.size() < most_warnings)
      file_.warnings.push_back(fmt::format("{}:{}: {}", file_name_, line, text));
  }

  void begin_section(const std::string& name) {
    end_section();
    section_line_ = line_;
    if (name != "[kspree]" && name != "[dspree]" && name != "[mkill]")
      return warn(line_, fmt::format("{} is not [kspree], [dspree] or [mkill]", in_quotes(name)));
    spree_ = {.kind = name == "[kspree]" ? Kind::kills : name == "[dspree]" ? Kind::deaths : Kind::multikill};
  }

  [[nodiscard]] std::string_view level_key() const { return spree_->kind == Kind::multikill ? "kills" : "level"; }

  void set(const std::string& key, std::string_view value) {
    constexpr std::size_t longest_message = 255;
    constexpr std::size_t longest_path = 63;
    if (key == level_key()) {
      spree_->level = leading_int(value);
    } else if (key == "printpos") {
      spree_->is_centered = leading_int(value) == 1;
    } else if (key == "message") {
      if (value.size() > longest_message) warn(line_, fmt::format("the message is cut to {} bytes", longest_message));
      spree_->message = value.substr(0, longest_message);
      std::ranges::replace_if(spree_->message, [](unsigned char c) { return c < ' '; }, ' ');
    } else if (key != "sound") {
      warn(line_, fmt::format("{} is not {}, message, sound or printpos", in_quotes(key), level_key()));
    } else if (value.size() > longest_path || std::ranges::any_of(value, [](unsigned char c) { return c < ' '; })) {
      warn(line_, fmt::format("a sound's path has at most {} printable characters", longest_path));
    } else {
      spree_->sound = value;
      std::ranges::replace(spree_->sound, '\\', '/');
    }
  }

  void end_section() {
    if (!spree_) return;
    if (spree_->level < 1) {
      warn(section_line_, fmt::format("this section needs a '{}' of 1 or more", level_key()));
    } else if (file_.sprees.size() == most_sprees) {
      warn(section_line_, fmt::format("only the first {} sections count", most_sprees));
    } else {
      file_.sprees.push_back(std::move(*spree_));
    }
    spree_.reset();
  }

  std::string_view file_name_;
  int line_ = 0;
  int section_line_ = 0;
  std::optional<arena::Spree> spree_;  ///< Nothing in a section of an unknown kind.
  SpreeFile file_;
};

}  // namespace

SpreeFile read_sprees(std::string_view text, std::string_view file_name) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.size() > largest_spree_file)
    return {.warnings = {fmt::format("{}: is larger than {} KiB", file_name, largest_spree_file >> 10)}};
  if (text.find('\0') != std::string_view::npos)
    return {.warnings = {fmt::format("{}: is not plain text; save it as UTF-8, not UTF-16", file_name)}};
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  SpreeReader reader(file_name);
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    reader.read_line(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return reader.finish();
}

}  // namespace gentity::server::openarena
