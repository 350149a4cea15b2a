#include "server/home_file.hpp"

#include "engine/content/lexer.hpp"
#include "engine/content/report.hpp"
#include "platform/file.hpp"
#include "server/game_files.hpp"

namespace gentity::server {

bool HomeFile::refresh(const std::string& name) {
  std::filesystem::path path;
  std::string bytes;
  if (!name.empty()) {
    if (!context_.writable_home().empty()) path = context_.writable_home() / name;
    if (std::error_code error; std::filesystem::exists(path, error)) {
      bytes = read_file(path, longest_config);
    } else if (std::optional<GameFile> file = read_home_file(context_, name)) {
      path = file->name;
      bytes = std::move(file->bytes);
    }
  }
  if (is_wide_text(bytes)) refuse(path.string(), wide_text_fault);
  if (path == path_ && bytes == on_disk_) return false;
  path_ = std::move(path);
  text_ = on_disk_ = std::move(bytes);
  return true;
}

std::string HomeFile::save(std::string text) {
  text_ = std::move(text);
  if (path_.empty()) return "there is no file to keep it in";
  try {
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    OutputFile file(path_);
    file.write(text_);
    file.commit();
  } catch (const InputError& error) {
    return error.what();
  }
  on_disk_ = text_;
  return "";
}

std::vector<TextLine> text_lines(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::vector<TextLine> lines;
  for (std::size_t begin = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; begin < text.size();) {
    const std::size_t stop = std::min(text.find_first_of("\r\n", begin), text.size());
    const std::size_t end = std::min(stop + (text.substr(stop).starts_with("\r\n") ? 2 : 1), text.size());
    lines.push_back(
        {without_outer_spaces(text.substr(begin, stop - begin)), static_cast<int>(lines.size()) + 1, begin, end});
    begin = end;
  }
  return lines;
}

std::string_view without_outer_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string with_lines_added(std::string text, std::string_view lines) {
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text.append(lines);
}

}  // namespace gentity::server
