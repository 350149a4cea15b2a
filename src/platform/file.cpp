#include "platform/file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cerrno>
#include <system_error>

#include "gentity/diagnostic.hpp"
#include "platform/descriptors.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

using GzFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

constexpr unsigned chunk_bytes = 1U << 16;

[[noreturn]] void refuse_file(std::string_view name, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", name, cause));
}

[[noreturn]] void refuse_as_unreadable(std::string_view name) {
  refuse_file(name, "cannot be read: " + os::error_text(errno));
}

/// zlib closes the descriptor with the stream. It passes through what is not compressed.
GzFile open_stream(int descriptor) { return {descriptor >= 0 ? gzdopen(descriptor, "rb") : nullptr, gzclose}; }

bool is_gzip_name(const fs::path& path) {
  const fs::path ending = path.extension();
  return ending == ".gz" || ending == ".GZ" || ending == ".Gz" || ending == ".gZ";
}

}  // namespace

void refuse_as_too_large(std::string_view file, std::size_t most_bytes) {
  refuse_file(file, fmt::format("is too large: the limit is {} bytes, unpacked", most_bytes));
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const bool standard = path == "-";
  const std::string name = standard ? "standard input" : path.string();
  std::string bytes;
  std::error_code error;
  if (!standard && fs::is_directory(path, error)) refuse_file(name, "is a directory, not a file");
  if (const std::uintmax_t size = fs::file_size(path, error); !standard && !error) {
    if (size > most_bytes) refuse_as_too_large(name, most_bytes);
    bytes.reserve(size);
  }

  const GzFile file = open_stream(standard ? os::duplicate(os::standard_input) : os::open_to_read(path));
  if (!file) refuse_as_unreadable(name);
  std::string chunk(chunk_bytes, '\0');
  for (int count = 0; (count = gzread(file.get(), chunk.data(), chunk_bytes)) > 0;) {
    if (bytes.size() + count > most_bytes) refuse_as_too_large(name, most_bytes);
    bytes.append(chunk, 0, count);
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_ERRNO) refuse_as_unreadable(name);
  if (status == Z_BUF_ERROR) refuse_file(name, "is cut short: the compressed data ends early");
  if (status != Z_OK) refuse_file(name, "is damaged: the compressed data is not valid");
  return bytes;
}

std::string read_start(const fs::path& path, std::size_t count) {
  const GzFile file = open_stream(os::open_to_read(path));
  if (!file) refuse_as_unreadable(path.string());
  std::string bytes(count, '\0');
  bytes.resize(gzfread(bytes.data(), 1, count, file.get()));
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (bytes.empty() && status != Z_OK) refuse_file(path.string(), "is damaged: the compressed data is not valid");
  return bytes;
}

std::int64_t write_stamp(const fs::path& path) { return os::write_stamp(path); }

// zlib's own writer of files goes through the C library, which on Windows loses the cause of a failure.
OutputFile::OutputFile(const fs::path& path) : file_(path) {
  if (!is_gzip_name(path)) return;
  constexpr int gzip_window_bits = MAX_WBITS + 16;
  constexpr int memory_level = 8;
  compression_.reset(new z_stream{});
  if (deflateInit2(compression_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

void OutputFile::EndCompression::operator()(z_stream_s* stream) const {
  deflateEnd(stream);
  delete stream;
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, chunk_bytes - buffer_.size());
    buffer_ += part;
    bytes.remove_prefix(part.size());
    if (buffer_.size() == chunk_bytes) flush(false);
  }
}

void OutputFile::flush(bool is_last) {
  if (compression_) {
    z_stream& stream = *compression_;
    std::string packed(chunk_bytes, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(buffer_.data());
    stream.avail_in = static_cast<uInt>(buffer_.size());
    do {
      stream.next_out = reinterpret_cast<Bytef*>(packed.data());
      stream.avail_out = chunk_bytes;
      deflate(&stream, is_last ? Z_FINISH : Z_NO_FLUSH);
      file_.write(std::string_view(packed).substr(0, chunk_bytes - stream.avail_out));
    } while (stream.avail_out == 0);
  } else {
    file_.write(buffer_);
  }
  buffer_.clear();
}

void OutputFile::commit() {
  flush(true);
  // A network disk may report a failed write only when a descriptor of the file is closed.
  if (!os::close_descriptor(os::duplicate(file_.descriptor()))) file_.fail();
  file_.publish();
}

}  // namespace gentity
