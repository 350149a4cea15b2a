// Declared fields as bytes, for saves and hashes.
//
// A field is the low 32 bits of its name's hash, a type byte and a little-endian value; a struct or list is its length
// in bytes and then its fields. A reader looks each field up by name, so that it keeps the default of one that an older
// save lacks, and passes over one that it does not know.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gentity/fields.hpp"

struct XXH3_state_s;

namespace gentity {

class SaveWriter final : public Fields {
 public:
  enum class Keep : std::uint8_t { bytes, hash_only };

  explicit SaveWriter(Keep keep);

  /// The hash of all that was written.
  std::uint64_t hash();
  /// The fields alone, for a file that has its own header and checksums. Only with `Keep::bytes`.
  [[nodiscard]] std::string_view fields() const;
  /// The whole save: a header, the fields, and their hash.
  std::string finish() &&;

 private:
  void value(const Field& field, Value member) override;
  bool enter(const Field& field) override;
  void leave() override;
  std::size_t list_size(std::size_t current) override;

  char* extend(std::size_t count);
  void append(const auto&... plain);
  void hash_pending();

  Keep keep_;
  std::string bytes_;  ///< The buffer; only its first `size_` bytes are written.
  std::size_t size_ = 0;
  std::size_t hashed_ = 0;                 ///< How much of `bytes_` the hash has seen.
  std::vector<std::size_t> open_lengths_;  ///< Where the lengths of unfinished structs go.
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> hash_;
};

/// Reads declared fields from a save. Throws `InputError` for bytes that are not a whole save.
class SaveReader final : public Fields {
 public:
  explicit SaveReader(std::string_view save);
  /// Reads what `SaveWriter::fields` gave.
  static SaveReader of_fields(std::string_view fields) { return SaveReader(Scope{fields}); }

 private:
  /// The fields of one struct, and where the next is expected.
  struct Scope {
    std::string_view fields;
    std::size_t cursor = 0;
  };
  struct Found {
    std::uint8_t type = 0;
    std::string_view payload;
    std::size_t end = 0;
  };

  explicit SaveReader(Scope all);

  void value(const Field& field, Value member) override;
  bool enter(const Field& field) override;
  void leave() override { scopes_.pop_back(); }
  std::size_t list_size(std::size_t current) override;
  bool present(const Field& field, bool current) override;

  std::optional<Found> find(const Field& field);

  std::vector<Scope> scopes_;
  std::size_t search_budget_;  ///< How many more fields searches may pass over.
};

}  // namespace gentity
