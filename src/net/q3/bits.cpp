#include "net/q3/bits.hpp"

#include "net/q3/text.hpp"

namespace gentity::net::q3 {

// clang-format off
constexpr std::array<HuffmanCode, 257> huffman_codes{{
    {2, 2}, {27, 5}, {72, 7}, {108, 7}, {161, 8}, {17, 8}, {16, 7}, {63, 6}, {21, 5}, {52, 7}, {105, 7}, {11, 7},
    {19, 7}, {45, 6}, {57, 8}, {172, 9}, {37, 7}, {88, 9}, {496, 9}, {504, 9}, {477, 10}, {1011, 10}, {555, 10},
    {803, 10}, {244, 9}, {397, 10}, {171, 10}, {867, 10}, {491, 10}, {67, 8}, {79, 9}, {212, 8}, {55, 6}, {211, 10},
    {68, 9}, {717, 10}, {965, 10}, {1017, 10}, {781, 10}, {973, 10}, {148, 9}, {428, 10}, {51, 10}, {20, 10}, {625, 10},
    {752, 10}, {500, 9}, {120, 8}, {39, 7}, {195, 8}, {239, 8}, {407, 9}, {83, 8}, {177, 8}, {13, 9}, {353, 9}, {7, 9},
    {241, 9}, {409, 9}, {401, 10}, {291, 10}, {188, 9}, {324, 9}, {499, 10}, {207, 8}, {80, 7}, {124, 7}, {4, 7},
    {33, 8}, {81, 8}, {128, 9}, {112, 9}, {317, 9}, {99, 10}, {727, 10}, {881, 10}, {413, 9}, {683, 10}, {455, 10},
    {819, 10}, {300, 9}, {157, 10}, {363, 10}, {875, 10}, {467, 10}, {369, 10}, {483, 10}, {563, 10}, {215, 10},
    {715, 10}, {368, 9}, {168, 9}, {199, 9}, {261, 9}, {235, 9}, {216, 8}, {243, 9}, {60, 8}, {427, 9}, {399, 9},
    {151, 9}, {48, 7}, {65, 8}, {335, 9}, {28, 6}, {40, 8}, {189, 9}, {196, 9}, {152, 8}, {143, 9}, {12, 8}, {179, 8},
    {133, 8}, {140, 8}, {71, 8}, {121, 8}, {89, 7}, {64, 7}, {23, 8}, {25, 8}, {75, 8}, {225, 8}, {163, 8}, {115, 8},
    {111, 8}, {104, 7}, {8, 7}, {101, 7}, {31, 6}, {41, 7}, {76, 7}, {125, 7}, {15, 8}, {131, 8}, {1, 8}, {135, 8},
    {103, 8}, {231, 8}, {87, 8}, {116, 8}, {459, 9}, {452, 9}, {129, 9}, {77, 9}, {305, 9}, {355, 10}, {384, 9},
    {983, 10}, {43, 10}, {325, 10}, {107, 10}, {61, 10}, {811, 10}, {249, 10}, {227, 10}, {581, 10}, {299, 10},
    {49, 10}, {1003, 10}, {441, 10}, {276, 9}, {505, 10}, {307, 10}, {44, 10}, {733, 10}, {449, 10}, {797, 10},
    {465, 10}, {312, 9}, {97, 10}, {739, 10}, {837, 10}, {619, 10}, {205, 10}, {203, 10}, {333, 10}, {56, 9}, {961, 10},
    {573, 10}, {956, 10}, {197, 10}, {940, 10}, {995, 10}, {665, 10}, {979, 10}, {532, 10}, {515, 10}, {444, 10},
    {669, 10}, {897, 10}, {611, 10}, {141, 10}, {84, 8}, {259, 9}, {93, 8}, {32, 6}, {9, 7}, {967, 10}, {775, 10},
    {184, 8}, {497, 9}, {556, 10}, {69, 10}, {3, 10}, {285, 10}, {453, 10}, {845, 10}, {29, 10}, {0, 9}, {953, 10},
    {221, 10}, {385, 10}, {269, 10}, {185, 10}, {461, 10}, {916, 10}, {445, 10}, {404, 10}, {909, 10}, {344, 10},
    {957, 10}, {193, 10}, {989, 10}, {248, 10}, {209, 9}, {145, 9}, {153, 10}, {760, 10}, {35, 10}, {113, 10},
    {723, 10}, {913, 10}, {73, 7}, {561, 10}, {263, 10}, {609, 10}, {547, 10}, {24, 8}, {517, 10}, {705, 10}, {471, 10},
    {240, 10}, {709, 10}, {768, 10}, {977, 10}, {936, 10}, {541, 10}, {1280, 11}, {5, 10}, {856, 10}, {761, 10},
    {424, 10}, {697, 10}, {653, 10}, {47, 7}, {36, 6}, {256, 11}
}};
// clang-format on

namespace {

constexpr int longest_word = 11;

struct DecodedSymbol {
  std::uint16_t symbol = 0;
  std::uint16_t length = 0;
};

/// By the next `longest_word` bits.
constexpr auto decoding = [] {
  std::array<DecodedSymbol, 1 << longest_word> table{};
  for (std::size_t symbol = 0; symbol < huffman_codes.size(); ++symbol) {
    const HuffmanCode word = huffman_codes[symbol];
    for (std::size_t bits = word.bits; bits < table.size(); bits += std::size_t{1} << word.length) {
      table[bits] = {static_cast<std::uint16_t>(symbol), word.length};
    }
  }
  return table;
}();

}  // namespace

void BitWriter::grow() { bytes_.resize(2 * bytes_.size() + 256); }

void BitWriter::text(std::string_view text) {
  for (const unsigned char letter : text) byte(letter);
  byte(0);
}

void BitWriter::rewind(std::size_t bit_count) {
  size_ = bit_count;
  partial_ = static_cast<unsigned char>(bytes_[size_ / 8]) & ((1U << size_ % 8) - 1);
  raw(0, 0);
}

std::size_t coded_bits(std::string_view text) {
  std::size_t bits = huffman_codes[0].length;
  for (const unsigned char letter : text) bits += huffman_codes[letter].length;
  return bits;
}

std::uint32_t BitReader::read(int width) {
  if (failed_ || position_ / 8 >= bytes_.size()) {
    failed_ = true;
    return 0;
  }
  std::uint64_t bits = 0;
  if (const std::size_t left = bytes_.size() - position_ / 8; left >= sizeof(bits)) {
    std::memcpy(&bits, &bytes_[position_ / 8], sizeof(bits));
  } else {
    std::memcpy(&bits, &bytes_[position_ / 8], left);
  }
  bits >>= position_ % 8;

  int used = width % 8;
  std::uint32_t value = bits & ((1U << used) - 1);
  for (int done = used; done < width; done += 8) {
    const DecodedSymbol decoded = decoding[bits >> used & (decoding.size() - 1)];
    failed_ |= decoded.symbol > 255;
    value |= std::uint32_t{decoded.symbol} << done;
    used += decoded.length;
  }
  position_ += used;
  failed_ |= position_ > bytes_.size() * 8;
  return failed_ ? 0 : value;
}

std::string BitReader::text(std::size_t longest, bool keeps_high_bytes) {
  std::string text;
  for (int letter = byte(); letter != 0; letter = byte()) {
    if (text.size() == longest) fail(fault::long_text);
    text += static_cast<char>(letter);
  }
  return cleaned(text, keeps_high_bytes);
}

}  // namespace gentity::net::q3
