#include "net/q3/text.hpp"

#include "engine/core/text.hpp"

namespace gentity::net::q3 {
namespace {

bool is_space(unsigned char letter) { return letter <= ' '; }

bool ends_word(std::string_view rest) {
  return is_space(rest.front()) || rest.front() == '"' || rest.starts_with("//") || rest.starts_with("/*");
}

/// Takes up to and including the separator from `text`, and returns what came before it.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
  return taken;
}

std::string info_safe(std::string text) {
  std::erase_if(text, [](unsigned char c) { return c < ' ' || c == 127 || c == '\\' || c == '"' || c == ';'; });
  return text;
}

}  // namespace

std::string cleaned(std::string_view text, bool keeps_high_bytes) {
  std::string clean(text);
  const unsigned char highest = keeps_high_bytes ? 255 : 127;
  std::ranges::replace_if(clean, [&](unsigned char c) { return c == 0 || c == '%' || c > highest; }, '.');
  return clean;
}

std::vector<std::string> split_command(std::string_view line) {
  std::vector<std::string> words;
  while (!line.empty() && !line.starts_with("//")) {
    if (is_space(line.front())) {
      line.remove_prefix(1);
    } else if (line.starts_with("/*")) {
      take_until(line, "*/");
    } else if (line.front() == '"') {
      line.remove_prefix(1);
      words.emplace_back(take_until(line, "\""));
    } else {
      std::size_t size = 1;
      while (size < line.size() && !ends_word(line.substr(size))) ++size;
      words.emplace_back(line.substr(0, size));
      line.remove_prefix(size);
    }
  }
  return words;
}

std::vector<KeyValue> read_info(std::string_view text) {
  if (text.starts_with('\\')) text.remove_prefix(1);
  std::vector<KeyValue> pairs;
  while (!text.empty()) {
    const std::string_view key = take_until(text, "\\");
    pairs.push_back({std::string(key), std::string(take_until(text, "\\"))});
  }
  return pairs;
}

std::string write_info(std::span<const KeyValue> pairs, std::size_t longest) {
  std::string text;
  for (const auto& [key, value] : pairs) {
    const std::string pair = '\\' + info_safe(key) + '\\' + info_safe(value);
    if (text.size() + pair.size() <= longest) text += pair;
  }
  return text;
}

std::string_view info_value(std::span<const KeyValue> pairs, std::string_view key) {
  for (const KeyValue& pair : pairs) {
    if (equal_ignoring_case(pair.key, key)) return pair.value;
  }
  return {};
}

}  // namespace gentity::net::q3
