#include "server/context.hpp"

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "server/game_files.hpp"

namespace gentity::server {

void Context::send(const net::q3::Address& to, std::string_view datagram) {
  ++metrics.datagrams_sent;
  metrics.bytes_sent += datagram.size();
  if (outputs.send) outputs.send(to, datagram);
}

void Context::note(std::string_view line) const {
  if (outputs.note) outputs.note(printable(line) + '\n');
}

void Context::warn(std::string_view line) const {
  if (outputs.warn) outputs.warn("warning: " + printable(line) + '\n');
}

void Context::warn(const Diagnostic& warning) const {
  if (outputs.warn) outputs.warn(to_string(warning) + '\n');
}

std::filesystem::path Context::home() const { return has_stock_home() ? writable_home() : options.home; }

std::filesystem::path Context::writable_home() const {
  const std::filesystem::path stock = stock_home_path();
  if (!options.home.empty() || stock.empty()) return options.home;
  const std::filesystem::path existing = child_folder(stock, protocol.facts.game_folder());
  return existing.empty() ? stock / protocol.facts.game_folder() : existing;
}

std::filesystem::path Context::stock_home_path() const {
  std::filesystem::path folder = cvars.server().home_path;
  if (folder.empty() && !options.user_folder.empty()) folder = options.user_folder / cvars.server().home_name;
  return folder;
}

bool Context::has_stock_home() const {
  return !cvars.server().home_path.empty() || cvars.all().at("com_homepath").is_given;
}

std::filesystem::path Context::path_from(std::string name) const {
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
  if (started && (path.is_absolute() || (!path.empty() && *path.begin() == ".."))) {
    refuse(name, "a running server takes only paths that stay within its own folders");
  }
  return path;
}

}  // namespace gentity::server
