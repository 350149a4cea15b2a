#include "replay/chunk_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <fstream>
#include <system_error>

#include "platform/file.hpp"
#include "replay/bytes.hpp"

namespace gentity::replay {
namespace {

constexpr std::string_view magic = "gentity";
/// As in PNG, these bytes reveal a copy that has converted line ends.
constexpr std::string_view line_ends = "\r\n\x1a\n";
constexpr std::size_t format_offset = magic.size() + sizeof(FileKind) + line_ends.size();
constexpr std::size_t preamble_size = format_offset + sizeof(file_format);

struct ChunkHeader {
  std::uint64_t checksum = 0;  ///< Of the packed bytes.
  std::int64_t frame = 0;
  std::int64_t time = 0;
  std::uint64_t events = 0;
  ChunkKind kind = ChunkKind::block;
  std::uint32_t size = 0;
  std::uint32_t packed_size = 0;
  /// Covers the members above. Without it, a damaged length would pass for a file that is cut off.
  std::uint32_t own_checksum = 0;
};
static_assert(sizeof(ChunkHeader) == 48);

std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint32_t checksum_of(const ChunkHeader& header, std::uint64_t seed) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(&header, offsetof(ChunkHeader, own_checksum), seed));
}

[[noreturn]] void damaged_at(std::uint64_t offset, std::string_view cause) {
  throw InputError(fmt::format("is damaged: the part at byte {} {}", offset, cause));
}

std::optional<FileKind> kind_of(std::string_view first_bytes) {
  if (first_bytes.size() <= magic.size() || !first_bytes.starts_with(magic)) return std::nullopt;
  const auto kind = static_cast<FileKind>(first_bytes[magic.size()]);
  if (kind != FileKind::recording && kind != FileKind::saved_level) return std::nullopt;
  return kind;
}

}  // namespace

std::optional<FileKind> kind_of_file(const std::filesystem::path& path) {
  if (std::error_code error; !is_regular_file(path, error)) return std::nullopt;
  std::string start(preamble_size, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return kind_of(start);
}

ChunkFileWriter::ChunkFileWriter(FileKind kind, Sink sink) : sink_(std::move(sink)) {
  std::string preamble(magic);
  put_plain(preamble, kind);
  preamble += line_ends;
  put_plain(preamble, file_format);
  checksum_ = checksum_of(preamble, 0);
  sink_(preamble);
}

void ChunkFileWriter::write(const Chunk& chunk) {
  ChunkHeader header{.checksum = checksum_of(chunk.packed, checksum_),
                     .frame = chunk.end.frame,
                     .time = chunk.end.time.count(),
                     .events = chunk.end.events,
                     .kind = chunk.kind,
                     .size = chunk.size,
                     .packed_size = static_cast<std::uint32_t>(chunk.packed.size())};
  header.own_checksum = checksum_of(header, checksum_);
  checksum_ = header.checksum;
  std::string bytes;
  put_plain(bytes, header);
  sink_(bytes + chunk.packed);
}

ChunkFileReader::ChunkFileReader(const std::filesystem::path& path) {
  constexpr std::string_view gzip_magic = "\x1f\x8b";
  std::error_code error;
  if (path != "-" && is_regular_file(path, error)) {
    file_ = std::make_unique<SeekableFile>(path);
    size_ = file_size(path, error);
    if (read(0, std::min<std::size_t>(size_, gzip_magic.size())) == gzip_magic) file_.reset();
  }
  if (!file_) {
    whole_ = read_file(path);
    size_ = whole_.size();
  }
  check_preamble();
}

void ChunkFileReader::check_preamble() {
  const std::string preamble = read(0, std::min<std::size_t>(size_, preamble_size));
  const std::optional<FileKind> kind = kind_of(preamble);
  if (!kind) throw InputError(size_ == 0 ? "is empty" : "is not a gentity recording or saved level");
  kind_ = *kind;
  if (preamble.size() < preamble_size) throw InputError("is cut short before its first frame");
  if (!std::string_view(preamble).substr(0, format_offset).ends_with(line_ends)) {
    throw InputError("is damaged: its line ends have been converted, as if it were text");
  }
  const auto format = ByteReader(std::string_view(preamble).substr(format_offset)).plain<std::uint32_t>();
  if (format > file_format) {
    throw InputError(fmt::format("has the newer format {}, and this gentity reads up to {}", format, file_format));
  }
}

bool ChunkFileReader::scan(const std::function<void(Chunk, std::uint64_t)>& visit) const {
  std::uint64_t checksum = checksum_of(read(0, preamble_size), 0);
  std::uint64_t at = preamble_size;
  while (size_ - at >= sizeof(ChunkHeader)) {
    const auto header = ByteReader(read(at, sizeof(ChunkHeader))).plain<ChunkHeader>();
    if (header.own_checksum != checksum_of(header, checksum)) {
      // After a power cut, a file may end in zeros where data was never written.
      if (only_zeros_from(at)) return false;
      damaged_at(at, "fails its checksum");
    }
    if (!is_within_limits(header.kind, header.size, header.packed_size)) damaged_at(at, "claims an impossible size");
    const std::uint64_t offset = at + sizeof(ChunkHeader);
    if (header.packed_size > size_ - offset) return false;
    std::string packed = read(offset, header.packed_size);
    checksum = checksum_of(packed, checksum);
    if (checksum != header.checksum) damaged_at(at, "fails its checksum");
    visit({header.kind, {header.frame, Time(header.time), header.events}, header.size, std::move(packed)}, offset);
    at = offset + header.packed_size;
  }
  return at == size_;
}

bool ChunkFileReader::only_zeros_from(std::uint64_t offset) const {
  constexpr std::size_t stride = 1 << 16;
  for (; offset < size_; offset += stride) {
    if (read(offset, std::min(stride, size_ - offset)).find_first_not_of('\0') != std::string::npos) return false;
  }
  return true;
}

std::string ChunkFileReader::read(std::uint64_t offset, std::size_t count) const {
  return file_ ? file_->read(offset, count) : whole_.substr(offset, count);
}

}  // namespace gentity::replay
