#include "server/context.hpp"

#include "content/report.hpp"
#include "core/text.hpp"

namespace gentity::server {

void Context::send(const net::Address& to, std::string_view datagram) {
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

void Context::tell(const Diagnostic& warning) const {
  if (outputs.warn) outputs.warn(to_string(warning) + '\n');
}

std::filesystem::path Context::home() const {
  const std::filesystem::path stock_home = variables.text("fs_homepath");
  return options.home.empty() && !stock_home.empty() ? stock_home / "baseoa" : options.home;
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
