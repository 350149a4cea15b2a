#include "server/rate_limit.hpp"

#include <xxhash.h>

#include "server/secrets.hpp"

namespace gentity::server {
namespace {

constexpr std::size_t table_size = 16384;
constexpr std::size_t network_bytes = 8;

}  // namespace

LeakyBucketTable::LeakyBucketTable()
    : seed_(std::uint64_t{random_number()} << 32 | random_number()), entries_(table_size) {}

LeakyBucket& LeakyBucketTable::of(const net::q3::Address& source) {
  const std::size_t length = source.is_v4() ? source.host.size() : network_bytes;
  const std::uint64_t hash = XXH64(source.host.data(), length, seed_);
  Entry& entry = entries_[hash % table_size];
  if (entry.source != hash) entry = {.source = hash};
  return entry.bucket;
}

}  // namespace gentity::server
