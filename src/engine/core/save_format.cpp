#include "engine/core/save_format.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"
#include "gentity/symbol.hpp"

namespace gentity {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "gentsave";
constexpr std::uint32_t version = 1;
constexpr std::size_t header_size = magic.size() + sizeof(version);
/// The writer grows and hashes by this many bytes, which stay in the cache meanwhile.
constexpr std::size_t stride = 16 << 10;

/// The type byte of a saved field. The first five follow the alternatives of `Fields::Value`.
enum FieldType : std::uint8_t { wide_integer, real, vector, entity, text, group, small_integer, zero };

/// Whether the payload of this type is preceded by its length.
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

std::string_view checked_fields(std::string_view save) {
  if (!save.starts_with(magic)) throw InputError("this is not a gentity save");
  if (const auto found = read_at<std::uint32_t>(save, magic.size()); found > version) {
    throw InputError(fmt::format("the save has format {}, and this gentity reads up to {}", found, version));
  }
  if (save.size() < header_size + sizeof(std::uint64_t)) damaged();
  const std::size_t end = save.size() - sizeof(std::uint64_t);
  if (XXH3_64bits(save.data(), end) != read_at<std::uint64_t>(save, end)) damaged();
  return save.substr(header_size, end - header_size);
}

}  // namespace

SaveWriter::SaveWriter(Keep keep)
    : keep_(keep), hash_(XXH3_createState(), [](XXH3_state_s* state) { XXH3_freeState(state); }) {
  XXH3_64bits_reset(hash_.get());
  magic.copy(extend(magic.size()), magic.size());
  append(version);
}

// A level has millions of fields, and `std::string::append` would be most of the time of each.
inline char* SaveWriter::extend(std::size_t count) {
  if (bytes_.size() - size_ < count) [[unlikely]] {
    bytes_.resize(size_ + count + std::clamp<std::size_t>(size_, 256, stride));
  }
  return bytes_.data() + std::exchange(size_, size_ + count);
}

inline void SaveWriter::append(const auto&... plain) {
  char* out = extend((sizeof(plain) + ...));
  ((std::memcpy(out, &plain, sizeof(plain)), out += sizeof(plain)), ...);
}

void SaveWriter::value(const Field& field, Value member) {
  const std::uint32_t tag = tag_of(field);
  const auto write = [&](FieldType type, const auto& plain) {
    if (plain == std::remove_cvref_t<decltype(plain)>{}) return append(tag, zero);
    append(tag, type, plain);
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
      if (characters.empty()) return append(tag, zero);
      append(tag, text, static_cast<std::uint32_t>(characters.size()));
      characters.copy(extend(characters.size()), characters.size());
    }
  }
}

bool SaveWriter::enter(const Field& field) {
  append(tag_of(field), group, std::uint32_t{});
  open_lengths_.push_back(size_ - sizeof(std::uint32_t));
  return true;
}

void SaveWriter::leave() {
  const std::size_t at = open_lengths_.back();
  open_lengths_.pop_back();
  const auto length = static_cast<std::uint32_t>(size_ - at - sizeof(std::uint32_t));
  std::memcpy(&bytes_[at], &length, sizeof(length));
  if (open_lengths_.empty() && size_ - hashed_ >= stride) hash_pending();
}

std::size_t SaveWriter::list_size(std::size_t current) {
  state("size", current);
  return current;
}

void SaveWriter::hash_pending() {
  XXH3_64bits_update(hash_.get(), bytes_.data() + hashed_, size_ - hashed_);
  if (keep_ == Keep::hash_only) size_ = 0;
  hashed_ = size_;
}

std::uint64_t SaveWriter::hash() {
  hash_pending();
  return XXH3_64bits_digest(hash_.get());
}

std::string_view SaveWriter::fields() const {
  return std::string_view(bytes_).substr(header_size, size_ - header_size);
}

std::string SaveWriter::finish() && {
  append(hash());
  bytes_.resize(size_);
  return std::move(bytes_);
}

SaveReader::SaveReader(std::string_view save) : SaveReader(Scope{checked_fields(save)}) {}

// A field that is missing costs a search of its struct. A real save needs a small part of this allowance, and one that
// is made to be searched again and again is refused in time that grows only with its size.
SaveReader::SaveReader(Scope all) : scopes_{all}, search_budget_(100'000 + 16 * all.fields.size()) {}

// The search starts at the cursor and wraps round, so fields that share a name come back in order.
std::optional<SaveReader::Found> SaveReader::find(const Field& field) {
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
    if (search_budget_-- == 0) damaged();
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
    throw InputError(fmt::format("the save's field {} has another type than is declared now", in_quotes(field.name)));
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
  // Each element has a tag and a type, so a false size cannot make us allocate far more than the save holds.
  if (size > scopes_.back().fields.size() / (sizeof(std::uint32_t) + sizeof(FieldType))) damaged();
  return size;
}

bool SaveReader::present(const Field& field, bool /*current*/) { return find(field).has_value(); }

}  // namespace gentity
