#include "server/bans/sanction_file.hpp"

#include <fmt/core.h>

#include <charconv>

#include "engine/content/report.hpp"

namespace gentity::server {
namespace {

/// The stock server matches a ban's address as a part of the client's, so operators also write "192.0.2." for a range.
std::optional<AddressRange> read_banned_addresses(std::string_view text) {
  if (const std::optional<AddressRange> range = AddressRange::parse(text)) return range;
  std::string host(text.substr(0, text.find(':')));
  while (host.ends_with('.') || host.ends_with('*')) host.pop_back();
  const auto parts = std::ranges::count(host, '.') + 1;
  for (auto i = parts; i < 4; ++i) host += ".0";
  return AddressRange::parse(fmt::format("{}/{}", host, parts * 8));
}

/// Without what would end the value, or begin a comment or a string for the stock server's reader.
std::string sanction_value(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string value;
  for (const char c : text.substr(0, longest)) {
    if (value.ends_with('/') && (c == '/' || c == '*')) value += ' ';
    value += c == '"' ? '\'' : static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return value;
}

}  // namespace

void SanctionFile::refresh(const std::string& name) {
  if (file_.refresh(name)) parse(true);
}

void SanctionFile::parse(bool warns) {
  entries_.clear();
  places_.clear();
  has_admins_ = false;
  WarningList warnings;
  const std::string heading = fmt::format("[{}]", section_);
  bool has_section = false;
  bool is_own = false;
  for (const TextLine& line : text_lines(file_.text())) {
    const std::string_view text = without_outer_spaces(line.text.substr(0, line.text.find("//")));
    std::string fault;
    if (text.starts_with('[')) {
      has_section = true;
      has_admins_ = has_admins_ || equal_ignoring_case(text, "[admin]") || equal_ignoring_case(text, "[command]");
      is_own = equal_ignoring_case(text, heading);
      if (is_own) {
        entries_.emplace_back();
        places_.push_back({line.begin, line.end, line.number});
      } else if (text.find(']') != text.size() - 1) {
        fault = fmt::format("this section is ignored; it should begin with a line such as {}", heading);
      }
    } else if (!text.empty() && is_own) {
      places_.back().end = line.end;
      fault = read_key(text, entries_.back());
    } else if (!text.empty() && !has_section) {
      fault = fmt::format("this line is ignored, since no line such as {} comes before it", heading);
    }
    if (!fault.empty()) warnings.add(file_.fault(line.number, "bad-ban", fault));
  }
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (!entries_[i].guid.empty() || entries_[i].addresses) continue;
    warnings.add(file_.fault(places_[i].line, "bad-ban", "this matches nobody, since it has no guid and no ip"));
  }
  if (!warns) return;
  for (const Diagnostic& warning : warnings.list()) context_.warn(warning);
}

std::string SanctionFile::read_key(std::string_view line, Sanction& entry) const {
  const std::size_t sign = line.find('=');
  if (sign == std::string_view::npos) return "this line is ignored, since it is not KEY = VALUE";
  const std::string key = lowercase(without_outer_spaces(line.substr(0, sign)));
  std::string_view value = without_outer_spaces(line.substr(sign + 1));
  if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
  if (key == "name") {
    entry.name = value;
  } else if (key == "guid") {
    entry.guid = value;
  } else if (key == "reason") {
    entry.reason = value;
  } else if (key == "made") {
    entry.made = value;
  } else if (key == author_key_) {
    entry.author = value;
  } else if (key == "ip") {
    entry.addresses = value.empty() ? std::nullopt : read_banned_addresses(value);
    if (!value.empty() && !entry.addresses) return fmt::format("{} is not an address", in_quotes(value));
  } else if (key == "expires") {
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), entry.expires);
    if (value.empty() || (error == std::errc() && end == value.data() + value.size())) return "";
    entry.expires = 0;
    return fmt::format("{} is not a Unix time, so this never expires", in_quotes(value));
  } else {
    return fmt::format("the key {} is ignored", in_quotes(key));
  }
  return "";
}

std::string SanctionFile::section_text(const Sanction& entry) const {
  const std::optional<AddressRange>& range = entry.addresses;
  const std::string ip = !range ? "" : range->is_one_address() ? range->host_text() : to_string(*range);
  const auto line = [](std::string_view key, std::string_view value) {
    return fmt::format("{:7} = {}\n", key, sanction_value(value));
  };
  return fmt::format("[{}]\n", section_) + line("name", entry.name) + line("guid", entry.guid) + line("ip", ip) +
         line("reason", entry.reason) + line("made", entry.made) + line("expires", std::to_string(entry.expires)) +
         line(author_key_, entry.author);
}

std::string SanctionFile::change(const std::function<bool(std::size_t)>& is_removed,
                                 const std::optional<Sanction>& added) {
  const std::string& old = file_.text();
  std::string text;
  std::size_t copied = 0;
  std::size_t kept = places_.size();
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (!is_removed(i)) continue;
    --kept;
    text.append(old, copied, places_[i].begin - copied);
    copied = std::min(old.find_first_not_of("\r\n", places_[i].end), old.size());
  }
  text.append(old, copied);
  if (added && kept >= most) throw InputError(fmt::format("there are {} {}s already", kept, section_));
  return save(added ? with_lines_added(std::move(text), section_text(*added) + '\n') : std::move(text));
}

std::string SanctionFile::set_expiry(std::size_t index, std::int64_t expires) {
  const Place& place = places_.at(index);
  const std::string& old = file_.text();
  const std::string new_line = fmt::format("expires = {}", expires);
  // Of several such lines, the last counts.
  std::string_view old_line;
  for (const TextLine& line : text_lines(old)) {
    const bool is_own = line.begin >= place.begin && line.end <= place.end;
    if (is_own && equal_ignoring_case(without_outer_spaces(line.text.substr(0, line.text.find('='))), "expires"))
      old_line = line.text;
  }
  if (old_line.empty())
    return save(with_lines_added(old.substr(0, place.end), new_line + '\n') + old.substr(place.end));
  return save(std::string(old).replace(old_line.data() - old.data(), old_line.size(), new_line));
}

std::string SanctionFile::save(std::string text) {
  std::string fault = file_.save(std::move(text));
  parse(false);
  return fault;
}

}  // namespace gentity::server
