// Mods' storage: the entries in memory, and the calls that read and write them.
#include "gentity/storage.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/host_link.hpp"

namespace gentity {
namespace {

std::size_t entry_bytes(std::string_view key, std::optional<std::string_view> value) {
  return value ? storage_limits::bytes_of_entry + key.size() + value->size() : 0;
}

void require_storage_name(std::string_view what, std::string_view text, std::size_t shortest = 1) {
  if (text.size() >= shortest && text.size() <= storage_limits::longest_key) return;
  throw CallError(fmt::format("{} must have from {} to {} bytes, but has {}", what, shortest,
                              storage_limits::longest_key, text.size()));
}

void require_access(const HostLink& link, Storage::Access access) {
  const std::string fault = link.storage->fault(access);
  if (!fault.empty()) throw CallError(fault);
}

/// The value as the present step has left it.
std::optional<std::string_view> current_value(const HostLink& link, std::string_view mod, std::string_view key) {
  const auto written = link.writes.find({std::string(mod), std::string(key)});
  if (written != link.writes.end()) return written->second;
  const Storage::Entries& entries = link.storage->entries(mod);
  const auto stored = entries.find(key);
  if (stored == entries.end()) return std::nullopt;
  return stored->second;
}

/// A write that frees space is always allowed, so that a mod can recover from a full storage.
void require_room(const HostLink& link, std::string_view mod, std::int64_t more) {
  if (more <= 0) return;
  std::int64_t own = more + static_cast<std::int64_t>(link.storage->bytes(mod));
  std::int64_t all = more + static_cast<std::int64_t>(link.storage->bytes());
  for (const auto& [name, bytes] : link.growth) {
    if (name == mod) own += bytes;
    all += bytes;
  }
  if (own > std::int64_t{storage_limits::bytes_of_mod}) {
    throw CallError(fmt::format("the storage is full: a mod may keep {} MiB", storage_limits::bytes_of_mod >> 20));
  }
  if (all > std::int64_t{storage_limits::bytes_in_all}) {
    throw CallError(
        fmt::format("the storage is full: all mods together may keep {} MiB", storage_limits::bytes_in_all >> 20));
  }
}

void write_entry(Level& level, std::string_view mod, std::string_view key, std::optional<std::string_view> value) {
  require_storage_name("the mod's name", mod);
  require_storage_name("the key", key);
  HostLink& link = host_link_of(level);
  link.charge(level, mod, entry_bytes(key, value));
  // Whether a write succeeds depends on what is stored, so it is a question too. A replay has the answer, and so writes
  // nothing.
  link.ask(level, mod, fmt::format("write {}", mod), [&] {
    const auto more = static_cast<std::int64_t>(entry_bytes(key, value)) -
                      static_cast<std::int64_t>(entry_bytes(key, current_value(link, mod, key)));
    require_access(link, Storage::Access::write);
    require_room(link, mod, more);
    link.writes[{std::string(mod), std::string(key)}] = value;
    link.growth[std::string(mod)] += more;
    return HostLink::Values();
  });
  if (!is_in_step(level)) link.commit();
  const CallScope aside(level);
  if (level.logging())
    level.log("storage", {}, fmt::format("{} {} {}", mod, value ? "sets" : "erases", in_quotes(key)));
}

}  // namespace

const Storage::Entries& Storage::entries(std::string_view mod) const {
  const auto found = sections_.find(mod);
  return found != sections_.end() ? found->second.entries : none_;
}

std::size_t Storage::bytes(std::string_view mod) const {
  const auto found = sections_.find(mod);
  return found != sections_.end() ? found->second.bytes : 0;
}

void Storage::commit(const Changes& changes) {
  for (const auto& [place, value] : changes) {
    const auto& [mod, key] = place;
    Section& section = sections_[mod];
    const auto old = section.entries.extract(key);
    const std::size_t freed = old ? entry_bytes(key, old.mapped()) : 0;
    section.bytes = section.bytes - freed + entry_bytes(key, value);
    bytes_ = bytes_ - freed + entry_bytes(key, value);
    if (value) section.entries.emplace(key, *value);
  }
}

std::optional<std::string> storage_get(const Level& level, std::string_view mod, std::string_view key) {
  require_storage_name("the mod's name", mod);
  require_storage_name("the key", key);
  HostLink& link = host_link_of(level);
  HostLink::Values values = link.ask(level, mod, fmt::format("get {} {}", mod, key), [&] {
    require_access(link, Storage::Access::read);
    const std::optional<std::string_view> value = current_value(link, mod, key);
    return value ? HostLink::Values{std::string(*value)} : HostLink::Values();
  });
  if (values.empty()) return std::nullopt;
  return std::move(values.front());
}

void storage_set(Level& level, std::string_view mod, std::string_view key, std::string_view value) {
  if (value.size() > storage_limits::longest_value) {
    throw CallError(
        fmt::format("the value may have {} bytes, but has {}", storage_limits::longest_value, value.size()));
  }
  write_entry(level, mod, key, value);
}

void storage_erase(Level& level, std::string_view mod, std::string_view key) {
  write_entry(level, mod, key, std::nullopt);
}

std::vector<std::string> storage_keys(const Level& level, std::string_view mod, std::string_view prefix,
                                      std::string_view after) {
  require_storage_name("the mod's name", mod);
  require_storage_name("the prefix", prefix, 0);
  require_storage_name("the key to start after", after, 0);
  HostLink& link = host_link_of(level);
  return link.ask(level, mod, fmt::format("keys {} {} {}", mod, prefix, after), [&] {
    require_access(link, Storage::Access::read);
    const std::string first = std::max(std::string(prefix), std::string(after) + '\0');
    HostLink::Values keys;
    const Storage::Entries& entries = link.storage->entries(mod);
    for (auto entry = entries.lower_bound(first); entry != entries.end(); ++entry) {
      if (!entry->first.starts_with(prefix) || keys.size() == storage_limits::keys_listed) break;
      if (!link.writes.contains({std::string(mod), entry->first})) keys.push_back(entry->first);
    }
    for (auto write = link.writes.lower_bound({std::string(mod), first}); write != link.writes.end(); ++write) {
      if (write->first.first != mod || !write->first.second.starts_with(prefix)) break;
      if (write->second) keys.push_back(write->first.second);
    }
    std::ranges::sort(keys);
    keys.resize(std::min(keys.size(), storage_limits::keys_listed));
    return keys;
  });
}

}  // namespace gentity
