// The bit stream of a message. Bits fill each byte from its lowest. A value is its lowest `width % 8` bits as they are,
// and then each further byte as a word of a fixed Huffman code.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace gentity::net::q3 {

struct HuffmanCode {
  std::uint16_t bits = 0;  ///< The first to be sent is the lowest.
  std::uint16_t length = 0;
};

/// By byte. The last is a symbol that is never sent.
extern const std::array<HuffmanCode, 257> huffman_codes;

class BitWriter {
 public:
  /// `count` is at most 56, and `bits` has none above those.
  [[gnu::always_inline]] void raw(std::uint64_t bits, int count) {
    if (size_ / 8 + 2 * sizeof(bits) > bytes_.size()) grow();
    // Little-endian, as all of gentity's targets are.
    const std::size_t start = std::exchange(size_, size_ + count);
    const std::uint64_t word = partial_ | bits << start % 8;
    partial_ = word >> (start % 8 + count) / 8 * 8;
    std::memcpy(&bytes_[start / 8], &word, sizeof(word));
  }

  /// The low `width` bits of the value, after `prefix_length` raw bits.
  void write(std::uint32_t value, int width, std::uint64_t prefix = 0, int prefix_length = 0) {
    const int odd = width % 8;
    std::uint64_t bits = prefix | std::uint64_t{value & ((1U << odd) - 1)} << prefix_length;
    int count = prefix_length + odd;
    for (int done = odd; done < width; done += 8) {
      const HuffmanCode word = huffman_codes[value >> done & 255];
      bits |= std::uint64_t{word.bits} << count;
      count += word.length;
    }
    raw(bits, count);
  }

  void bit(bool set) { raw(set ? 1 : 0, 1); }
  void byte(std::uint32_t value) { write(value, 8); }
  void integer(std::int32_t value) { write(static_cast<std::uint32_t>(value), 32); }
  /// The text must be `cleaned`.
  void text(std::string_view text);

  [[nodiscard]] std::size_t bit_count() const { return size_; }
  /// Goes back to an earlier `bit_count`.
  void rewind(std::size_t bit_count);
  /// With the spare byte that the client needs when the bits end on a boundary.
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), size_ / 8 + 1}; }

 private:
  void grow();

  std::string bytes_ = std::string(1, '\0');
  std::size_t size_ = 0;
  std::uint64_t partial_ = 0;  ///< The bits of the last, unfinished byte.
};

/// How many bits `BitWriter::text` takes.
std::size_t coded_bits(std::string_view text);

/// Those of a reader's faults that a client tells apart.
namespace fault {
inline constexpr std::string_view long_text = "a text that is too long";
inline constexpr std::string_view long_block = "a download block of more than 32768 bytes";
inline constexpr std::string_view configstring_index = "a configstring above 1023";
}  // namespace fault

/// Past the end, or after a word that is never sent, every value is 0 and `failed` is true.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint32_t read(int width);
  bool bit() { return read(1) != 0; }
  int byte() { return static_cast<int>(read(8)); }
  std::int32_t integer() { return static_cast<std::int32_t>(read(32)); }
  /// Cleaned. One that is longer than `longest` fails.
  std::string text(std::size_t longest, bool keeps_high_bytes = false);

  /// `found` is a literal, which says what the message holds that it should not.
  void fail(std::string_view found) {
    if (!std::exchange(failed_, true)) fault_ = found;
  }
  /// Why it failed first.
  [[nodiscard]] std::string_view fault() const { return fault_; }
  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::size_t bit_count() const { return position_; }

 private:
  std::string_view bytes_;
  std::size_t position_ = 0;
  bool failed_ = false;
  std::string_view fault_ = "too few bytes, or a code word that is never sent";
};

}  // namespace gentity::net::q3
