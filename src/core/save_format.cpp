#include "core/save_format.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <bit>
#include <cstring>
#include <limits>

#include "gentity/diagnostic.hpp"
#include "gentity/symbol.hpp"

namespace gentity {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "gentsave";
constexpr std::uint32_t version = 1;
constexpr std::size_t header_size = magic.size() + sizeof(version);

/// The first five follow the alternatives of `Fields::Value`.
enum Type : std::uint8_t { wide_integer, real, vector, entity, text, group, small_integer, zero };

/// For these two types, the payload follows its length.
bool has_length(std::uint8_t type) { return type == text || type == group; }

std::uint32_t tag_of(const Field& field) { return static_cast<std::uint32_t>(Symbol(field.name).hash); }

[[noreturn]] void damaged() { throw InputError("the save is damaged or cut short"); }

template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T)) damaged();
  T plain;
  std::memcpy(&plain, bytes.data() + offset, sizeof(T));
  return plain;
}

std::size_t fixed_size(std::uint8_t type) {
  switch (type) {
    case wide_integer: return sizeof(std::int64_t);
    case real: return sizeof(float);
    case vector: return sizeof(Vec3);
    case entity: return sizeof(Entity);
    case small_integer: return sizeof(std::int16_t);
    case zero: return 0;
    default: damaged();
  }
}

/// Compilers differ in the sign that they leave on a zero or a NaN, which must not reach the hash.
float canonical(float value) { return std::isnan(value) ? std::numeric_limits<float>::quiet_NaN() : value + 0.0F; }

}  // namespace

SaveWriter::SaveWriter(Keep keep)
    : keep_(keep), hash_(XXH3_createState(), [](XXH3_state_s* state) { XXH3_freeState(state); }) {
  XXH3_64bits_reset(hash_.get());
  bytes_ = magic;
  append(version);
}

template <class T>
void SaveWriter::append(const T& plain) {
  bytes_.append(reinterpret_cast<const char*>(&plain), sizeof(T));
}

void SaveWriter::begin_field(const Field& field, std::uint8_t type) {
  const std::uint64_t tag_and_type = tag_of(field) | std::uint64_t{type} << 32;
  bytes_.append(reinterpret_cast<const char*>(&tag_and_type), sizeof(std::uint32_t) + sizeof(type));
}

void SaveWriter::value(const Field& field, Value member) {
  const auto write = [&](Type type, const auto& plain) {
    if (plain == std::remove_cvref_t<decltype(plain)>{}) return begin_field(field, zero);
    begin_field(field, type);
    append(plain);
  };
  switch (member.index()) {
    case wide_integer: {
      const std::int64_t number = *std::get<wide_integer>(member);
      const auto small = static_cast<std::int16_t>(number);
      return small == number ? write(small_integer, small) : write(wide_integer, number);
    }
    case real: return write(real, canonical(*std::get<real>(member)));
    case vector: {
      const Vec3 v = *std::get<vector>(member);
      return write(vector, Vec3{canonical(v.x), canonical(v.y), canonical(v.z)});
    }
    case entity: return write(entity, *std::get<entity>(member));
    default: {
      const std::string& characters = *std::get<text>(member);
      if (characters.empty()) return begin_field(field, zero);
      begin_field(field, text);
      append(static_cast<std::uint32_t>(characters.size()));
      bytes_ += characters;
    }
  }
}

bool SaveWriter::enter(const Field& field) {
  begin_field(field, group);
  open_lengths_.push_back(bytes_.size());
  append(std::uint32_t{});
  return true;
}

void SaveWriter::leave() {
  const std::size_t at = open_lengths_.back();
  open_lengths_.pop_back();
  const auto length = static_cast<std::uint32_t>(bytes_.size() - at - sizeof(std::uint32_t));
  std::memcpy(&bytes_[at], &length, sizeof(length));
  if (open_lengths_.empty()) hash_pending();
}

std::size_t SaveWriter::list_size(std::size_t current) {
  state("size", current);
  return current;
}

void SaveWriter::hash_pending() {
  XXH3_64bits_update(hash_.get(), bytes_.data() + hashed_, bytes_.size() - hashed_);
  if (keep_ == Keep::hash_only) bytes_.clear();
  hashed_ = bytes_.size();
}

std::uint64_t SaveWriter::hash() {
  hash_pending();
  return XXH3_64bits_digest(hash_.get());
}

std::string SaveWriter::finish() && {
  append(hash());
  return std::move(bytes_);
}

SaveReader::SaveReader(std::string_view save) {
  if (!save.starts_with(magic)) throw InputError("this is not a gentity save");
  if (const auto found = read_at<std::uint32_t>(save, magic.size()); found > version) {
    throw InputError(fmt::format("the save has format {}, and this gentity reads up to {}", found, version));
  }
  if (save.size() < header_size + sizeof(std::uint64_t)) damaged();
  const std::size_t end = save.size() - sizeof(std::uint64_t);
  if (XXH3_64bits(save.data(), end) != read_at<std::uint64_t>(save, end)) damaged();
  scopes_.push_back({save.substr(header_size, end - header_size)});
}

// The search starts at the cursor and wraps round, so fields that share a name come back in order.
std::optional<SaveReader::Found> SaveReader::find(const Field& field) const {
  const auto [fields, cursor] = scopes_.back();
  const std::uint32_t tag = tag_of(field);
  for (std::size_t passed = 0, at = cursor; passed < fields.size();) {
    if (at == fields.size()) at = 0;
    const auto type = read_at<std::uint8_t>(fields, at + sizeof(tag));
    std::size_t start = at + sizeof(tag) + sizeof(type);
    const std::size_t size = has_length(type) ? read_at<std::uint32_t>(fields, start) : fixed_size(type);
    if (has_length(type)) start += sizeof(std::uint32_t);
    if (size > fields.size() - start) damaged();
    if (read_at<std::uint32_t>(fields, at) == tag) return Found{type, fields.substr(start, size), start + size};
    passed += start + size - at;
    at = start + size;
  }
  return std::nullopt;
}

void SaveReader::value(const Field& field, Value member) {
  const std::optional<Found> found = find(field);
  if (!found) return;
  scopes_.back().cursor = found->end;
  const std::size_t stored = found->type == small_integer ? std::uint8_t{wide_integer} : found->type;
  if (stored != zero && stored != member.index()) {
    throw InputError(fmt::format("the save's field \"{}\" has another type than is declared now", field.name));
  }
  std::visit(
      [&]<class T>(T* target) {
        if (found->type == zero) {
          *target = T{};
        } else if constexpr (std::is_same_v<T, std::string>) {
          *target = found->payload;
        } else if constexpr (std::is_same_v<T, std::int64_t>) {
          *target =
              found->type == small_integer ? read_at<std::int16_t>(found->payload, 0) : read_at<T>(found->payload, 0);
        } else {
          *target = read_at<T>(found->payload, 0);
        }
      },
      member);
}

bool SaveReader::enter(const Field& field) {
  const std::optional<Found> found = find(field);
  if (!found || found->type != group) return false;
  scopes_.back().cursor = found->end;
  scopes_.push_back({found->payload});
  return true;
}

std::size_t SaveReader::list_size(std::size_t /*current*/) {
  std::size_t size = 0;
  state("size", size);
  // Each element takes at least a byte, so a false size cannot make us allocate far more than the save holds.
  if (size > scopes_.back().fields.size()) damaged();
  return size;
}

bool SaveReader::present(const Field& field, bool /*current*/) { return find(field).has_value(); }

}  // namespace gentity
